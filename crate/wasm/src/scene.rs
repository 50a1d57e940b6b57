//! A scenario that a worker holds between requests.

use std::cell::OnceCell;

use veilwalk::{Limits, Policy, Problem, Scenario};
use veilwalk_boundary::Fault;
use veilwalk_core::job::finish;
use veilwalk_core::solve::resolve_limits;
use wasm_bindgen::prelude::*;

/// A scenario, with what is built from it when first needed.
#[wasm_bindgen]
pub struct Scene {
    pub(crate) scenario: Scenario,
    problem: OnceCell<veilwalk::Result<Problem>>,
    limits: OnceCell<Limits>,
}

#[wasm_bindgen]
impl Scene {
    /// Reads a scenario's text.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Result<Self, Fault> {
        Ok(Self { scenario: Scenario::from_json(text)?, problem: OnceCell::new(), limits: OnceCell::new() })
    }

    /// Throws a fault that only building the problem shows. To lack a start or a target is none.
    pub fn check(&self) -> Result<(), Fault> {
        let Err(fault) = self.problem() else { return Ok(()) };
        let task = self.scenario.check()?;
        if task.initial.is_empty() || self.scenario.lacks_target(&task) { Ok(()) } else { Err(fault) }
    }
}

impl Scene {
    pub(crate) fn problem(&self) -> Result<&Problem, Fault> {
        self.problem.get_or_init(|| self.scenario.build()).as_ref().map_err(|error| error.clone().into())
    }

    /// `reach` and the step limit as numbers, and the highest reach that is achievable.
    pub(crate) fn limits(&self) -> Result<Limits, Fault> {
        let problem = self.problem()?;
        Ok(*self.limits.get_or_init(|| finish(resolve_limits(problem))))
    }

    pub(crate) fn policy(&self, weights: Vec<f64>) -> Result<Policy, Fault> {
        Ok(Policy::from_weights(self.problem()?, weights)?)
    }
}
