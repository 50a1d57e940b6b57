//! Sampled runs, for the agents that walk through the picture.

use serde::Serialize;
use veilwalk_boundary::{Fault, Float64Array, Uint32Array, to_js};
use veilwalk_core::observe::{Ending, Sampler};
use wasm_bindgen::prelude::*;

use crate::scene::Scene;

/// A sampled run.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Run {
    /// One more than the actions. A run that hides ends with its hiding place twice.
    states: Uint32Array,
    actions: Uint32Array,
    /// For each of `states`, the information leaked on arrival there.
    leaked: Float64Array,
    /// For each of `states`, the evidence in bits on arrival there. It is empty if the observer expects no policy.
    evidence: Float64Array,
    ending: Ending,
}

#[wasm_bindgen]
impl Scene {
    /// `count` runs of a seed, from its run `first` on, each cut after `most_steps`.
    #[wasm_bindgen(unchecked_return_type = "import('../types.js').Run[]")]
    pub fn sample(
        &self,
        weights: Vec<f64>,
        seed: u32,
        first: u32,
        count: u32,
        most_steps: usize,
    ) -> Result<JsValue, Fault> {
        let sampler = Sampler::new(self.problem()?, &self.policy(weights)?);
        let runs = (u64::from(first)..).take(count as usize).map(|index| sampler.run(seed.into(), index, most_steps));
        let runs = runs.map(|run| Run {
            states: run.states.into_iter().collect(),
            actions: run.actions.into_iter().collect(),
            leaked: run.leaked[..].into(),
            evidence: run.evidence[..].into(),
            ending: run.ending,
        });
        to_js(&runs.collect::<Vec<_>>())
    }
}
