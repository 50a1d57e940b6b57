//! Whether the cap can be met with slack, for a solve that has no policy to show it.

use std::sync::Arc;

use super::LeastCap;
use super::{Feasible, Overrun, facial_reduction};
use crate::measure::{ALLOWANCE, evaluate};
use crate::model::graph::Incoming;
use crate::{Policy, Problem};

impl Feasible {
    /// Whether its policy meets the cap exactly, as every route does that has to pass a bottleneck under a cap of 1.
    pub fn touches_cap(&self, problem: &Problem) -> bool {
        let Some(cap) = problem.task().max_ambush else { return false };
        let evaluation = evaluate(problem, &Policy::normalised(problem, self.policy.to_vec()));
        evaluation.ok().and_then(|found| found.most_entered).is_some_and(|(_, most)| (most - cap).abs() <= ALLOWANCE)
    }

    /// Finds a policy that meets the cap, if the task has one.
    ///
    /// Where the cap leaves no slack, to all policies or to those of a finite leak, the adversary's best odds become one
    /// more limit. The stages that follow then rule out what that limit does, as they would for a budget.
    pub async fn settle_cap(&mut self, problem: &Problem, incoming: &Incoming) -> Result<(), Overrun> {
        let Some(cap) = problem.task().max_ambush else { return Ok(()) };
        let of_all = LeastCap::find(problem, self, cap).await;
        if of_all.refutes(cap) {
            return Err(Overrun::Ambush(of_all));
        }
        self.heed(problem, cap, of_all).await?;
        match facial_reduction(problem, incoming, self).await {
            Ok(reduced) if reduced.region.allowed != self.region.allowed => {
                self.heed(problem, cap, LeastCap::find(problem, &reduced, cap).await).await
            }
            _ => Ok(()),
        }
    }

    async fn heed(&mut self, problem: &Problem, cap: f64, known: LeastCap) -> Result<(), Overrun> {
        if !known.has_slack(cap) && !known.odds.is_empty() {
            self.add_ambushes(known.odds.clone(), cap);
            self.check(problem).await.map_err(|overrun| match overrun {
                Overrun::Limit { least, .. } => Overrun::Ambush(LeastCap { least, ..known.clone() }),
                other => other,
            })?;
        }
        self.within_cap = Some(Arc::new(known.policy));
        Ok(())
    }
}
