//! A solve that JavaScript runs step by step.

use veilwalk::{Problem, Settings, Solution, Solver, Summary};
use veilwalk_boundary::{Fault, to_js};
use wasm_bindgen::prelude::*;

use crate::outcome::Outcome;
use crate::scene::Scene;

pub(crate) fn settings(tolerance: Option<f64>) -> Result<Settings, Fault> {
    Ok(tolerance.map_or(Ok(Settings::default()), |gap| Settings::default().with_tolerance(gap))?)
}

/// A solve under way.
#[wasm_bindgen]
pub struct Search {
    problem: Problem,
    settings: Settings,
    solver: Solver,
}

#[wasm_bindgen]
impl Search {
    /// Sets up a solve of a scene.
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &Scene, tolerance: Option<f64>) -> Result<Self, Fault> {
        let problem = scene.problem()?.clone();
        let settings = settings(tolerance)?;
        Ok(Self { solver: Solver::new(&problem, settings), problem, settings })
    }

    /// Before the first step: starts from the solution of a similar problem.
    #[wasm_bindgen(js_name = warmStart)]
    pub fn warm_start(&mut self, earlier: &Found) {
        self.solver.warm_start(&earlier.solution);
    }

    /// Does a bounded piece of work, and returns whether more remains.
    pub fn step(&mut self) -> bool {
        self.solver.step()
    }

    /// How far the solve has come.
    #[wasm_bindgen(unchecked_return_type = "import('../types.js').Progress")]
    pub fn progress(&self) -> Result<JsValue, Fault> {
        to_js(&self.solver.progress())
    }

    /// The solution, or before the last step the best so far.
    pub fn found(&self) -> Found {
        Found { problem: self.problem.clone(), settings: self.settings, solution: self.solver.solution() }
    }
}

/// A solution, without the solver's working memory.
#[wasm_bindgen]
pub struct Found {
    problem: Problem,
    settings: Settings,
    solution: Solution,
}

#[wasm_bindgen]
impl Found {
    /// The solution in arrays. The core has no clock, so the caller says how long the solve took.
    #[wasm_bindgen(unchecked_return_type = "import('../types.js').Outcome")]
    pub fn outcome(&self, seconds: f64) -> Result<JsValue, Fault> {
        let summary = Summary::new(&self.problem, self.settings, &self.solution, seconds);
        let evaluated = self.solution.answer.as_ref().map(|answer| (&answer.policy, &answer.evaluation));
        to_js(&Outcome::new(&self.problem, summary, evaluated, &self.solution.blamed))
    }
}
