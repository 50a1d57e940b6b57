//! What an adversary can do against a policy. `docs/attacks.md` defines each measure.

use serde::{Deserialize, Serialize};

use super::Exposure;
use crate::{ExtendedReal, Policy, Problem, Result};

/// An observer has learnt the moves once its squared error at a watched step is down to this.
const LEARNT: f64 = 0.01;

/// How each attack fares against a policy. A measure that has no states to run over is left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Attacks {
    /// How many runs an observer needs before its squared error at a watched step is 0.01. It is infinite if nothing is
    /// ever seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runs_to_learn: Option<ExtendedReal>,
    /// The share of watched steps that an observer who has learnt the policy calls right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_move: Option<f64>,
    /// The share of runs that an adversary meets by waiting at the best exposed state.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ambush: Option<f64>,
    /// That state.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ambush_state: Option<String>,
    /// With destinations, about the number of watched steps at which the observer names the right one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suspicion: Option<f64>,
}

impl Attacks {
    /// Computes the measures exactly. A policy whose runs may never end has none.
    ///
    /// # Errors
    /// As for [`evaluate`](crate::evaluate).
    pub fn new(problem: &Problem, policy: &Policy) -> Result<Self> {
        Ok(Exposure::new(problem, policy)?.attacks(problem))
    }
}

impl Exposure {
    /// The attacks on the policy of the problem that this was made from.
    pub fn attacks(&self, problem: &Problem) -> Attacks {
        if self.never_ends {
            return Attacks::default();
        }
        let places = problem.world().states().filter(|&place| problem.exposed()[place]);
        let best = places.rev().max_by(|&a, &b| self.ambushes[a].total_cmp(&self.ambushes[b]));
        let suspected = self.states.iter().map(|seen| seen.steps * problem.belief(seen.state).unwrap_or(0.0));
        let called: f64 = self.states.iter().map(|seen| seen.share * seen.likeliest).sum();
        Attacks {
            runs_to_learn: Some(ExtendedReal(self.runs_to_learn())),
            next_move: (!self.states.is_empty()).then_some(called.min(1.0)),
            ambush: best.map(|place| self.ambushes[place]),
            ambush_state: best.map(|place| problem.world().state_name(place).to_owned()),
            suspicion: problem.task().destinations.as_ref().map(|_| suspected.fold(0.0, |sum, term| sum + term)),
        }
    }

    /// For each state of the world, the share of runs that an ambush there meets, or 0 if it is not exposed.
    pub fn ambushes(&self) -> &[f64] {
        &self.ambushes
    }

    /// `E(N)`: the squared error at a watched step of a fresh run, after N runs. It is that of a guess where the state
    /// was never shown, and the state's Cramér-Rao bound where it was.
    pub fn learning_error(&self, runs: f64) -> f64 {
        let errors = self.states.iter().map(|seen| {
            let shown = seen.shown_within(runs);
            seen.share * ((1.0 - shown) * seen.ignorance + seen.bound(shown, runs))
        });
        errors.fold(0.0, |sum, error| sum + error)
    }

    /// The least whole N with `E(N) ≤ 0.01`, by doubling and then bisection.
    fn runs_to_learn(&self) -> f64 {
        if self.states.is_empty() {
            return f64::INFINITY;
        }
        let mut too_few = 0.0;
        let mut enough = 1.0f64;
        while enough.is_finite() && self.learning_error(enough) > LEARNT {
            too_few = enough;
            enough *= 2.0;
        }
        loop {
            let middle = f64::midpoint(too_few, enough).floor();
            if middle <= too_few || middle >= enough {
                return enough;
            }
            *if self.learning_error(middle) > LEARNT { &mut too_few } else { &mut enough } = middle;
        }
    }
}
