//! Several solves of one world: the comparison of objectives, and the trade-off curves.
//!
//! Each solve is a [`Variant`] that can be sent to another worker.

mod compare;
mod sweep;

pub use compare::{Comparison, Contender, Row, compare};
use serde::{Deserialize, Serialize};
pub use sweep::{Curve, Point, Sweep, Vary, sweep};

use crate::{Objective, Problem, Reach};

/// An objective and limits, to put in place of a problem's own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Variant {
    /// What to optimise.
    pub objective: Objective,
    /// The least probability of reaching a target. None means `"max"`.
    pub reach: Option<f64>,
    /// The most expected steps.
    pub max_steps: Option<f64>,
}

impl Variant {
    /// A problem's own limits, under an objective.
    pub fn of(problem: &Problem, objective: Objective) -> Self {
        Self { objective, reach: problem.task().reach.number(), max_steps: problem.task().max_steps }
    }

    /// The same world and observer, posed this way. Policies carry over between the two.
    pub fn pose(&self, problem: &Problem) -> Problem {
        problem.restated(self.objective, self.reach.map_or(Reach::Max, Reach::AtLeast), self.max_steps)
    }
}
