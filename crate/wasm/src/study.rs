//! What the analyses need beside a plan: spots for cameras, hand-made policies, and the verdict on the observer.

use veilwalk_boundary::{Fault, from_js, to_js};
use veilwalk_study::{Choice, Row, compare, place};
use wasm_bindgen::prelude::*;

use crate::scene::Scene;

#[wasm_bindgen]
impl Scene {
    /// Every camera that `PlaceOptions` allow.
    #[wasm_bindgen(unchecked_return_type = "import('../types.js').Spot[]")]
    pub fn spots(&self, options: JsValue) -> Result<JsValue, Fault> {
        to_js(&place::spots(self.problem()?, Some(&self.scenario), &from_js(options)?)?)
    }

    /// The text of the scenario with a `PlaceChoice` in it.
    #[wasm_bindgen(js_name = withCameras)]
    pub fn with_cameras(&self, choice: JsValue) -> Result<String, Fault> {
        Ok(from_js::<Choice>(choice)?.added_to(&self.scenario)?.to_json())
    }

    /// The weights of one of the scenario's own policies that does not build on the optimum.
    #[wasm_bindgen(js_name = ownPolicy)]
    pub fn own_policy(&self, name: &str) -> Result<Vec<f64>, Fault> {
        Ok(self.scenario.policy(name, self.problem()?, || None)?.probabilities().to_vec())
    }
}

/// One sentence on the observer's error alone, given the `Row`s of a comparison.
#[wasm_bindgen(js_name = observerVerdict)]
pub fn observer_verdict(rows: JsValue) -> Result<String, Fault> {
    Ok(compare::observer_verdict(&from_js::<Vec<Row>>(rows)?))
}
