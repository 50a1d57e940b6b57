//! Guesses at a program's optimum and its prices, by a primal-dual barrier method.
//!
//! The master needs about one atom for each row that binds, and its LP is dense. A barrier moves all rows at once, in a
//! few dozen sparse factorisations. Nothing here is trusted: the loop measures the policy, and proves the bound.

mod form;
mod normal;
mod path;
#[cfg(test)]
mod tests;
mod turn;

use std::sync::Arc;

pub use form::Form;
use path::{Barrier, Step};
pub use turn::Turn;

use super::frank_wolfe::{LOG_TARGET, Oracle, Start};
use super::program::{Atom, Prices, Program};
use super::tuning::barrier::{FOR_TIES, LAST_GAP, MISSING, MOST_STEPS, RELAPSE};
use crate::job::pause;

/// Where the central path ends.
pub struct Guess {
    /// The policies, with their visits, that seem to be within the tolerance of the optimum. The nearest is last. It
    /// also has the least slack, so rounding is likeliest to take it over a limit.
    points: Vec<(Vec<f64>, Vec<f64>)>,
    /// Those of a coupling term need not be valid.
    pub prices: Prices,
}

impl Barrier<'_> {
    /// Follows the path to its end. `None` if there seems to be no optimum.
    async fn guess(mut self) -> Option<Guess> {
        let (program, mut guess) = (self.form.program, Guess { points: Vec::new(), prices: Prices::default() });
        let (mut breaks_ties, mut tie, mut aim, mut least_gap) = (true, 0.0, 0.0, f64::INFINITY);
        for number in 1..=MOST_STEPS {
            pause().await;
            let Some(Step { value, gap, missing }) = self.step(tie, aim) else { break };
            log::debug!(target: LOG_TARGET, "{number:>4}  barrier {value:<13.6e} gap {gap:.1e} missing {missing:.1e}");
            let (tolerance, steps) = (program.tolerance * program.scale(value), self.form.steps(&self.at.x).max(1.0));
            if gap <= tolerance && missing <= MISSING.0 * steps {
                guess.points.extend(breaks_ties.then(|| self.form.policy(&self.at.x)));
                guess.prices = Prices { tie, ..self.form.prices(&self.at.y, LAST_GAP * tolerance) };
            }
            // Where no policy meets the limits, the prices grow without end, and the gap with them.
            least_gap = least_gap.min(gap.max(tolerance));
            if gap > RELAPSE * least_gap {
                break;
            }
            // A cycle may need the price on ties to break even, and no proof can use that. So the path goes on without it.
            let has_ended = missing <= MISSING.1 * steps && gap <= LAST_GAP * tolerance;
            if has_ended && !(std::mem::take(&mut breaks_ties) && program.may_have_rays) {
                break;
            }
            tie = if breaks_ties { FOR_TIES * tolerance / steps } else { 0.0 };
            aim = 0.5 * LAST_GAP * tolerance;
        }
        (!guess.points.is_empty()).then_some(guess)
    }
}

impl Guess {
    /// Its policies, measured in a program on the same polytope, the nearest first.
    pub fn atoms(self, program: &Program) -> impl Iterator<Item = Arc<Atom>> {
        let measure = |(policy, visits)| Oracle::new(program, Start::at(policy, visits)).measure(0.0).ok();
        self.points.into_iter().rev().filter_map(measure).map(Arc::new)
    }
}
