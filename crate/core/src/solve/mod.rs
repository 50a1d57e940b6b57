//! The solver: a fully corrective Frank-Wolfe loop over the occupancy polytope, with a certificate.
//!
//! Imports point one way: `outcome` → `presolve` → `search` → `ambush`, `barrier` and `warm` → `frank_wolfe` → `program` → `tuning`.

mod ambush;
mod barrier;
#[cfg(test)]
mod fixtures;
mod frank_wolfe;
mod outcome;
mod presolve;
mod program;
mod search;
mod tuning;
mod warm;

use std::sync::Arc;

use ambush::Capped;
use frank_wolfe::Stop;
pub use outcome::{Answer, Limits, Progress, Solution, Status};
use outcome::{Findings, Shared, Verdict};
use presolve::{BestReach, Feasible, Region};
use program::{Goal, Name};
use search::search;
use warm::{Checkpoint, Memory};

use crate::job::{Job, finish, pause};
use crate::model::graph::Incoming;
use crate::{Brisk, Error, Objective, Problem, Result};

/// An optimal policy dawdles if it takes this many times the fewest steps. A sensible limit is a tenth of that.
const DAWDLING: f64 = 100.0;

/// How exactly to solve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    tolerance: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { tolerance: 1e-6 }
    }
}

impl Settings {
    /// Sets the largest gap that counts as `optimal`. The default is 1e-6.
    ///
    /// # Errors
    /// Unless it is above 0 and below 1.
    pub fn with_tolerance(self, tolerance: f64) -> Result<Self> {
        if tolerance > 0.0 && tolerance < 1.0 {
            Ok(Self { tolerance })
        } else {
            Err(Error::new(format!("the tolerance must be above 0 and below 1, not {tolerance}")))
        }
    }

    /// The largest gap that counts as `optimal`.
    pub fn tolerance(self) -> f64 {
        self.tolerance
    }
}

/// Solves a problem to the end.
pub fn solve(problem: &Problem, settings: Settings) -> Solution {
    Solver::new(problem, settings).finish()
}

/// Finds only the limits as numbers, to judge a user's own policy by.
pub async fn resolve_limits(problem: &Problem) -> Limits {
    let findings = Shared::new(Findings::new(problem, Settings::default().tolerance));
    let incoming = moves_into(problem);
    // Limits that no policy meets are still what a policy is judged by.
    _ = pose(problem, &incoming, None, &findings).await;
    findings.await_max_reach().await;
    findings.lock().limits()
}

/// The least expected total of a cost, or unless `lower` the most, under every limit but that cost's own budget.
/// `None` if it has no end, or if those limits cannot be met.
pub fn best_total(problem: &Problem, cost: usize, lower: bool) -> Option<f64> {
    let mut costs = problem.costs().to_vec();
    let own = costs.get_mut(cost)?;
    own.at_least = None;
    own.at_most = None;
    // Actions that are worse in this cost count too.
    own.better = None;
    let mut problem = problem.clone();
    problem.set_costs(costs).ok()?;
    let findings = Shared::new(Findings::new(&problem, Settings::default().tolerance));
    let incoming = moves_into(&problem);
    let sign = if lower { 1.0 } else { -1.0 };
    finish(async {
        let (problem, mut feasible) = pose(&problem, &incoming, None, &findings).await.ok()?;
        feasible.check(&problem).await.ok()?;
        feasible.settle_cap(&problem, &incoming).await.ok()?;
        let polytope = feasible.polytope(&problem);
        let goal = Goal::linear(polytope.per_action(|_, action| sign * problem.costs()[cost].per_action[action]));
        let program = feasible.program(&problem, &polytope, goal, Settings::default().tolerance, |_| true);
        Some(sign * presolve::least_if_bounded(&problem, &feasible, program).await? + 0.0)
    })
}

/// A solve that its caller runs step by step, so that it can show progress, keep a clock, or give up.
pub struct Solver {
    findings: Shared,
    job: Job<Solution>,
}

impl Solver {
    /// Sets a solve up, without doing any of it.
    pub fn new(problem: &Problem, settings: Settings) -> Self {
        let findings = Shared::new(Findings::new(problem, settings.tolerance));
        let (problem, shared) = (problem.clone(), findings.clone());
        let work = async move {
            let outcome = stages(&problem, &shared).await;
            shared.await_max_reach().await;
            outcome.unwrap_or_else(|verdict| shared.lock().refuse(verdict))
        };
        Self { findings, job: Job::new(work) }
    }

    /// Before the first step: starts from the solution of a similar problem, whose states are matched by name.
    /// That changes the time taken, never the certificate.
    pub fn warm_start(&mut self, earlier: &Solution) {
        self.findings.lock().earlier = earlier.memory.clone();
    }

    /// Does a bounded piece of work: about one linear solve, or one pass over the model. Returns whether more remains.
    pub fn step(&mut self) -> bool {
        self.job.step()
    }

    /// How far the solve has come.
    pub fn progress(&self) -> Progress {
        self.findings.lock().progress()
    }

    /// The outcome. Before the last step it has the best admissible policy so far, which costs about a step to evaluate.
    pub fn solution(&self) -> Solution {
        self.job.result().cloned().unwrap_or_else(|| self.findings.lock().conclude())
    }

    /// Runs the remaining steps.
    pub fn finish(self) -> Solution {
        self.job.finish()
    }
}

/// The stages of a solve, in the order in which the statuses are decided. Each one's findings are posted at once, so
/// that a solve which is cut short can report them.
async fn stages(problem: &Problem, findings: &Shared) -> std::result::Result<Solution, Verdict> {
    let earlier = findings.lock().earlier.take();
    let incoming = moves_into(problem);
    pause().await;
    let (problem, mut unreduced) = pose(problem, &incoming, earlier.clone(), findings).await?;
    let problem = &problem;
    unreduced.check(problem).await.map_err(Verdict::Overrun)?;
    if unreduced.touches_cap(problem) {
        unreduced.settle_cap(problem, &incoming).await.map_err(Verdict::Overrun)?;
    }
    let mut outcome = reduce_and_optimise(problem, incoming, &unreduced, earlier.as_deref(), findings).await;

    // A policy that meets the cap on ambush shows that it can be met. Only without one is that worth a search of its own.
    let is_in_doubt = !outcome.as_ref().is_ok_and(|solution| solution.status != Status::Stopped);
    if problem.task().max_ambush.is_some() && unreduced.within_cap.is_none() && is_in_doubt {
        let incoming = moves_into(problem);
        unreduced.settle_cap(problem, &incoming).await.map_err(Verdict::Overrun)?;
        findings.lock().post_limits(&unreduced);
        let is_final = findings.lock().search.as_ref().is_some_and(|(_, found)| found.stop == Stop::TooManyRows);
        outcome = match is_final {
            true => Ok(findings.lock().conclude()),
            false => reduce_and_optimise(problem, incoming, &unreduced, None, findings).await,
        };
    }
    let mut solution = outcome?;
    price_dawdling(problem, &unreduced, &mut solution).await;
    Ok(solution)
}

fn moves_into(problem: &Problem) -> Incoming {
    Incoming::new(problem.mdp(), |state, _| !problem.is_terminal(state))
}

/// The stages from facial reduction to the fresh evaluation.
async fn reduce_and_optimise(
    problem: &Problem,
    incoming: Incoming,
    unreduced: &Feasible,
    earlier: Option<&Memory>,
    findings: &Shared,
) -> std::result::Result<Solution, Verdict> {
    findings.lock().post_limits(unreduced);
    let feasible = presolve::facial_reduction(problem, &incoming, unreduced).await.map_err(Verdict::from)?;
    findings.lock().post_limits(&feasible);
    drop(incoming);
    Verdict::bounded(presolve::endless_cycles(problem, &feasible).await)?;

    let solution = optimise(problem, &feasible, earlier, findings).await;
    // Relaxing keeps routes tied that differ only by rounding. Where that is worth too much, a tiny slack can do without.
    let Some(unrelaxed) = feasible.unrelaxed().filter(|_| solution.status == Status::Stopped) else {
        return Ok(solution);
    };
    let again = optimise(problem, &unrelaxed, None, findings).await;
    Ok(if again.status == Status::Stopped { solution } else { again })
}

/// Turns `reach` and a default step limit into numbers. Returns the problem under that step limit, and the region with
/// the limits yet to be checked.
async fn pose(
    problem: &Problem,
    incoming: &Incoming,
    earlier: Option<Arc<Memory>>,
    findings: &Shared,
) -> std::result::Result<(Problem, Feasible), Verdict> {
    let task = problem.task();
    let region = Region::new(problem, incoming);
    pause().await;
    let (best, search) = BestReach::find(problem, incoming, &region, task.reach, earlier).await;
    let reach = findings.lock().post_reach(&region, &best);
    match search {
        Some(search) => findings.seek_max_reach(search).await,
        None => findings.lock().post_max_reach(&best),
    }
    let reach = reach?;
    pause().await;
    let unreduced = Feasible::new(problem, region, best, reach);
    if task.max_steps.is_some() || !task.has_default_step_limit {
        return Ok((problem.clone(), unreduced));
    }
    let mut unlimited = unreduced.clone();
    unlimited.check(problem).await.map_err(Verdict::Overrun)?;
    unlimited.settle_cap(problem, incoming).await.map_err(Verdict::Overrun)?;
    let fewest = unlimited.fewest_steps(problem, f64::INFINITY).await.ok_or(Verdict::from(None))?;
    // The fewest steps are found to a millionth, and 12.000001 must not round up to 13.
    let limit = (2.0 * fewest * (1.0 - 2e-6)).ceil();
    let limited = findings.lock().post_step_limit(limit, fewest);
    let unreduced = unreduced.under_limits_of(&limited);
    Ok((limited, unreduced))
}

/// Runs the loop on the user's objective, and concludes from what it finds.
async fn optimise(problem: &Problem, feasible: &Feasible, earlier: Option<&Memory>, findings: &Shared) -> Solution {
    let is_shortest = problem.task().objective == Objective::Steps;
    let tolerance = findings.lock().tolerance;
    // Ties between the actions of a shortest route only show once the values have converged.
    let tolerance = if is_shortest { tolerance.min(1e-8) } else { tolerance };
    pause().await;
    let polytope = feasible.polytope(problem);
    let goal = Goal::objective(problem, &polytope);
    // The fewest steps are known to meet the step limit, unless a cap on ambush makes them more.
    let applies = |name| !is_shortest || name != Name::Steps || problem.task().max_ambush.is_some();
    let program = feasible.program(problem, &polytope, goal, tolerance, applies);
    let mut capped = Capped::new(problem, program, earlier.map_or(Vec::new(), |memory| memory.capped_places(problem)));
    pause().await;
    let mut start = feasible.start(problem, &capped.program);
    earlier.into_iter().for_each(|memory| memory.warm_objective(problem, &capped.program, &mut start));
    pause().await;
    let mut found = search(&mut capped, start, feasible.within_cap.is_some(), |program, found| {
        findings.lock().search = Some((program.clone(), found.clone()));
        false
    })
    .await;
    findings.lock().memory.objective = Checkpoint::new(&capped.program, &mut found);
    if is_shortest {
        let even = found.mix.as_ref().and_then(|mix| outcome::split_ties(&capped.program, mix));
        found.mix = even.filter(|even| capped.allows(even)).or(found.mix);
    }
    findings.lock().search = Some((capped.program, found));
    pause().await;
    findings.await_max_reach().await;
    findings.lock().conclude()
}

/// Where the optimum dawdles, solves again under a sensible step limit, and says what that costs.
async fn price_dawdling(problem: &Problem, unreduced: &Feasible, solution: &mut Solution) {
    let (task, optimum) = (problem.task(), solution.answer.as_ref().filter(|_| solution.status == Status::Optimal));
    let Some(answer) = optimum.filter(|_| task.objective != Objective::Steps) else { return };
    let Some(fewest) = unreduced.fewest_steps(problem, answer.evaluation.expected_steps / DAWDLING).await else {
        return;
    };
    let max_steps = outcome::round_up(0.1 * DAWDLING * fewest);
    let brisk = Solver::new(&problem.with_step_limit(Some(max_steps)), Settings::default()).job.rest().await;
    let brisk =
        brisk.answer.filter(|_| brisk.status == Status::Optimal).map(|answer| Brisk { max_steps, value: answer.value });
    outcome::note_dawdling(problem, solution, fewest, brisk);
}
