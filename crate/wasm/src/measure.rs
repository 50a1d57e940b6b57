//! The numbers of a given policy, which crosses as one weight for each action.

use serde::Serialize;
use veilwalk::{Attacks, ErrorBounds, Exposure, PolicyTable, Report, Summary, evaluate};
use veilwalk_boundary::{Fault, Float64Array, from_js, to_js, to_json};
use wasm_bindgen::prelude::*;

use crate::model::at_states;
use crate::outcome::Outcome;
use crate::scene::Scene;

/// The least error of an unbiased observer.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Bounds {
    /// Each state's own bound, or 0 if it is not observed or never visited.
    states: Float64Array,
    #[serde(flatten)]
    sums: ErrorBounds,
}

/// How each attack fares against a policy.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Attacked {
    #[serde(flatten)]
    attacks: Attacks,
    /// For each state, the share of runs that an ambush at its place meets, or 0 if that is not exposed.
    ambushes: Float64Array,
}

/// The few numbers of a policy that a lesson plots. The bounds are for one run.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Surveyed {
    information: f64,
    expected_steps: f64,
    #[serde(flatten)]
    bounds: ErrorBounds,
}

/// A policy read from a file, and what the user should know about it.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ReadPolicy {
    policy: Float64Array,
    notes: Vec<String>,
}

pub(crate) fn policy_table(json: &str) -> Result<PolicyTable, Fault> {
    serde_json::from_str(json).map_err(Fault::new)
}

#[wasm_bindgen]
impl Scene {
    /// The weights of a `PolicyTable` in JSON, which must give every state that it can reach.
    #[wasm_bindgen(js_name = checkPolicy, unchecked_return_type = "import('../types.js').ReadPolicy")]
    pub fn check_policy(&self, table: &str) -> Result<JsValue, Fault> {
        let (policy, notes) = policy_table(table)?.to_complete_policy(self.problem()?)?;
        to_js(&ReadPolicy { policy: policy.probabilities().into(), notes })
    }

    /// The weights of a `PolicyTable` in JSON. The states that it leaves out follow `base`, or act evenly.
    #[wasm_bindgen(js_name = completePolicy)]
    pub fn complete_policy(&self, table: &str, base: Option<Vec<f64>>) -> Result<Vec<f64>, Fault> {
        let base = base.map(|weights| self.policy(weights)).transpose()?;
        Ok(policy_table(table)?.to_policy(self.problem()?, base.as_ref())?.probabilities().to_vec())
    }

    /// Every number of a policy.
    #[wasm_bindgen(unchecked_return_type = "import('../types.js').Outcome")]
    pub fn evaluate(&self, weights: Vec<f64>) -> Result<JsValue, Fault> {
        let (problem, policy) = (self.problem()?, self.policy(weights)?);
        let evaluation = evaluate(problem, &policy)?;
        let summary = Summary::of_policy(problem, self.limits()?, &evaluation, 0.0);
        to_js(&Outcome::new(problem, summary, Some((&policy, &evaluation)), &evaluation.certain_at))
    }

    /// The command line's JSON for a `Summary` and the policy that it is about, if there is one.
    pub fn report(&self, summary: JsValue, weights: Option<Vec<f64>>) -> Result<String, Fault> {
        let problem = self.problem()?;
        let summary: Summary = from_js(summary)?;
        let Some(weights) = weights else { return to_json(&summary) };
        let policy = self.policy(weights)?;
        let evaluation = evaluate(problem, &policy)?;
        to_json(&Report::from_parts(problem, summary, Some((policy, evaluation))))
    }

    /// A policy's error bounds after some runs.
    #[wasm_bindgen(unchecked_return_type = "import('../types.js').Bounds")]
    pub fn bounds(&self, weights: Vec<f64>, runs: u32) -> Result<JsValue, Fault> {
        let exposure = Exposure::new(self.problem()?, &self.policy(weights)?)?;
        to_js(&Bounds { states: exposure.state_bounds(runs.into())[..].into(), sums: exposure.bounds(runs.into()) })
    }

    /// The attacks on a policy.
    #[wasm_bindgen(unchecked_return_type = "import('../types.js').Attacked")]
    pub fn attacks(&self, weights: Vec<f64>) -> Result<JsValue, Fault> {
        let problem = self.problem()?;
        let exposure = Exposure::new(problem, &self.policy(weights)?)?;
        to_js(&Attacked { attacks: exposure.attacks(problem), ambushes: at_states(problem, exposure.ambushes()) })
    }

    /// The numbers of a policy that a lesson plots.
    #[wasm_bindgen(unchecked_return_type = "import('../types.js').Surveyed")]
    pub fn survey(&self, weights: Vec<f64>) -> Result<JsValue, Fault> {
        let (problem, policy) = (self.problem()?, self.policy(weights)?);
        let (evaluation, bounds) = (evaluate(problem, &policy)?, Exposure::new(problem, &policy)?.bounds(1));
        to_js(&Surveyed { information: evaluation.information, expected_steps: evaluation.expected_steps, bounds })
    }
}
