//! A scenario's text and its link, and changes to it that only the core can make.

use serde::Serialize;
use veilwalk::Scenario;
use veilwalk_boundary::{Fault, from_js, to_js};
use wasm_bindgen::prelude::*;

use crate::scene::Scene;

/// A scenario's text after a change, and what the user should know about it.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Changed {
    scenario: String,
    notes: Vec<String>,
}

/// The text in a link, which has not been read yet.
#[wasm_bindgen(js_name = textInLink)]
pub fn text_in_link(link: &str) -> Result<String, Fault> {
    Ok(veilwalk_scenario::link::text(link)?)
}

/// A scenario as strict JSON, laid out for people. Its task may have faults.
#[wasm_bindgen]
pub fn tidied(text: &str) -> Result<String, Fault> {
    Ok(Scenario::from_json_leniently(text)?.to_json())
}

/// The fragment of a scenario's link. Its task may have faults.
#[wasm_bindgen(js_name = linkTo)]
pub fn link_to(text: &str) -> Result<String, Fault> {
    Ok(Scenario::from_json_leniently(text)?.to_link()?)
}

#[wasm_bindgen]
impl Scene {
    /// The scenario as strict JSON, laid out for people.
    pub fn text(&self) -> String {
        self.scenario.to_json()
    }

    /// The scenario with `Overrides` applied.
    #[wasm_bindgen(unchecked_return_type = "import('../types.js').Changed")]
    pub fn overridden(&self, overrides: JsValue) -> Result<JsValue, Fault> {
        let mut scenario = self.scenario.clone();
        let notes = scenario.apply(&from_js(overrides)?)?.iter().map(ToString::to_string).collect();
        to_js(&Changed { scenario: scenario.to_json(), notes })
    }
}
