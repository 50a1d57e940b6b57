//! A simulated observer whose runs accumulate while the page shows what it has learnt.

use serde::Serialize;
use veilwalk_boundary::{Fault, Float64Array, Uint32Array, from_js, to_js};
use veilwalk_core::observe::Observer;
use wasm_bindgen::prelude::*;

use crate::model::offsets;
use crate::scene::Scene;

/// The moves out of the observed states that a policy can reach.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Moves {
    /// State `s` has the moves from `first[s]` up to `first[s + 1]`.
    first: Uint32Array,
    successors: Uint32Array,
    probabilities: Float64Array,
}

/// What the observer has learnt.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Beliefs {
    /// For each of the `Moves`, the first repeat's estimate of its probability; NaN at a state that it has not seen.
    estimates: Float64Array,
    /// For each state, the squared error as a mean over the repeats; NaN where there is nothing to estimate.
    errors: Float64Array,
}

/// A simulated observer whose runs accumulate.
#[wasm_bindgen]
pub struct Watch {
    observer: Observer,
    watched: Vec<bool>,
}

#[wasm_bindgen]
impl Watch {
    /// Prepares a `Trial` of a policy.
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &Scene, weights: Vec<f64>, trial: JsValue) -> Result<Self, Fault> {
        let problem = scene.problem()?.with_step_limit(scene.limits()?.max_steps);
        let observer = Observer::new(&problem, &scene.policy(weights)?, from_js(trial)?)?;
        let mut watched = vec![false; problem.mdp().state_count()];
        observer.watched().iter().for_each(|&state| watched[state] = true);
        Ok(Self { observer, watched })
    }

    /// Simulates up to `steps` steps, and returns whether every repeat has now seen `runs` runs.
    pub fn advance(&mut self, runs: u32, steps: u32) -> Result<bool, Fault> {
        Ok(self.observer.advance(runs.into(), steps.into())?)
    }

    /// The share of the trial's runs that has been simulated.
    pub fn progress(&self) -> f64 {
        self.observer.progress()
    }

    /// The errors and bounds so far.
    #[wasm_bindgen(unchecked_return_type = "import('../types.js').Observation")]
    pub fn observation(&self) -> Result<JsValue, Fault> {
        to_js(&self.observer.observation())
    }

    /// What there is to learn.
    #[wasm_bindgen(unchecked_return_type = "import('../types.js').Moves")]
    pub fn moves(&self) -> Result<JsValue, Fault> {
        let moves = || self.states().flatten().flat_map(|state| self.observer.estimates(state));
        to_js(&Moves {
            first: offsets(self.states().map(|state| state.map_or(0, |state| self.observer.estimates(state).count()))),
            successors: moves().map(|known| known.next).collect(),
            probabilities: moves().map(|known| known.truth).collect(),
        })
    }

    /// What has been learnt.
    #[wasm_bindgen(unchecked_return_type = "import('../types.js').Beliefs")]
    pub fn beliefs(&self) -> Result<JsValue, Fault> {
        let estimates = self.states().flatten().flat_map(|state| {
            let seen = self.observer.observations(state) > 0.0;
            self.observer.estimates(state).map(move |known| if seen { known.estimate } else { f64::NAN })
        });
        let errors = self.states().map(|state| state.map_or(f64::NAN, |state| self.observer.state_error(state)));
        to_js(&Beliefs { estimates: estimates.collect(), errors: errors.collect() })
    }
}

impl Watch {
    /// For each state in order, its index if it is watched.
    fn states(&self) -> impl Iterator<Item = Option<usize>> + '_ {
        self.watched.iter().enumerate().map(|(state, watched)| watched.then_some(state))
    }
}
