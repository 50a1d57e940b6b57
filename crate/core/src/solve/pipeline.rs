//! The stages of a solve, in the order in which the statuses are decided.

use std::sync::Arc;

use super::arena::Arena;
use super::board::Board;
use super::feasible::{Feasible, HARDLY_EVER, Room};
use super::frank_wolfe;
use super::mix::Mix;
use super::program::{Goal, Program};
use super::reach::BestReach;
use super::region::Region;
use super::search::Found;
use super::steps::pause;
use super::warm::Trace;
use super::{Solution, Status, explain, ties};
use crate::model::graph::{self, Incoming, NO_COMPONENT};
use crate::{Objective, Problem, State};

/// A stage either lets the solve go on, or ends it.
type Stage<T> = Result<T, Box<Solution>>;

/// An optimal policy that takes this many times the fewest steps gets a note.
const DAWDLING: f64 = 100.0;

const ROUNDING: &str = "Rounding ended the search before the gap closed.";

pub(super) async fn run(board: Board) -> Solution {
    stages(&board).await.unwrap_or_else(|outcome| *outcome)
}

async fn stages(board: &Board) -> Stage<Solution> {
    let (problem, task) = (&*board.problem, board.problem.task());
    let incoming = Incoming::new(problem.mdp(), |state, _| !problem.is_terminal(state));
    pause().await;
    let whole = admissible(board, &incoming).await?;
    let feasible = narrowed(board, &incoming, &whole).await?;
    drop(incoming);
    if task.objective == Objective::Entropy && task.max_steps.is_none() {
        bounded(board, &feasible)?;
    }
    pause().await;

    let mut solution = optimise(board, &feasible).await;
    // Easing keeps routes tied that differ only by rounding. Where it is worth too much, a sliver of room can do without.
    if let Some(uneased) = feasible.uneased().filter(|_| solution.status != Status::Optimal) {
        let again = optimise(board, &uneased).await;
        solution = if again.status == Status::Optimal { again } else { solution };
    }
    if let Some(answer) = solution.answer.as_ref().filter(|_| solution.status == Status::Optimal) {
        let limits = solution.reach.zip(solution.max_reach);
        solution.notes.extend(limits.and_then(|(reach, most)| explain::steep(answer, reach, most)));
        solution.notes.extend(explain::last_digit(problem, answer, board.settings.tolerance()));
        let steps = answer.evaluation.expected_steps;
        if task.objective != Objective::Steps && steps > DAWDLING * whole.steps_at_least(problem) {
            let fewest = whole.fewest_steps(board, 1e-6, |found| DAWDLING * found.bound >= steps).await.1.cost();
            if steps > DAWDLING * fewest {
                solution.min_steps = Some(fewest);
                solution.notes.push(explain::dawdling(steps, fewest, task.max_steps.is_some()));
            }
        }
    }
    Ok(solution)
}

/// Resolves `reach`, and decides `infeasible`.
async fn admissible(board: &Board, incoming: &Incoming) -> Stage<Feasible> {
    let (problem, wanted) = (&*board.problem, board.problem.task().reach);
    let region = Region::whole(problem, incoming);
    pause().await;
    let best = BestReach::find(board, incoming, &region, wanted).await;
    let resolved = best.resolve(wanted);
    {
        let mut findings = board.findings();
        findings.max_reach = Some(best.value);
        findings.traces[0] = best.trace.clone();
        findings.fallback = best.policy.clone();
        findings.reach = resolved.as_ref().map(|&(reach, _)| reach).or(wanted.number());
        findings.notes.extend(resolved.as_ref().and_then(|(_, note)| note.clone()));
        findings.notes.extend(explain::hiding(problem, &region, best.value));
        let hopeless = problem.task().initial.iter().all(|&(state, _)| !region.is_hopeful(state));
        findings.notes.extend((hopeless && resolved.is_some()).then(|| explain::NO_WAY.into()));
    }
    let end = |status, explanation| Err(Box::new(board.outcome(status, explanation, Vec::new())));
    let reach = match resolved {
        Some((reach, _)) if best.is_proved || reach < best.value * (1.0 - 2e-6) => reach,
        None if best.budget(problem, wanted.number().unwrap_or(1.0)) < 0.0 => {
            return end(Status::Infeasible, explain::out_of_reach(wanted.number().unwrap_or(1.0), best.value));
        }
        _ => return end(Status::Stopped, explain::UNPROVED_REACH.into()),
    };
    pause().await;
    let mut feasible = Feasible::new(problem, region, best, reach);
    match feasible.check_steps(board).await {
        Room::None(fewest) => {
            board.findings().min_steps = Some(fewest);
            end(Status::Infeasible, explain::out_of_time(problem, reach, fewest))
        }
        Room::Unknown => Err(Box::new(board.conclude(ROUNDING))),
        Room::Some => Ok(feasible),
    }
}

/// The policies that matter. Decides `infinite`.
///
/// A sliver of room that only keeps the information finite by a hair is taken for rounding, as in 1.3 − 1 − 0.3. A bound
/// must hold for the policies that use it, since even a very rare action can be worth a lot.
async fn narrowed(board: &Board, incoming: &Incoming, whole: &Feasible) -> Stage<Feasible> {
    if board.problem.task().objective == Objective::Information {
        let notes = board.findings().notes.len();
        let feasible = narrow(board, incoming, whole, HARDLY_EVER).await?;
        if !feasible.is_rounded {
            return Ok(feasible);
        }
        board.findings().notes.truncate(notes);
    }
    narrow(board, incoming, whole, 0.0).await
}

/// Narrows the region, without the actions that the limits allow at most `times` times.
///
/// While the limits leave room, any admissible policy can be mixed with one that takes every action left, so the
/// graph decides. A limit that leaves none rules out more actions, and the graph is asked again.
async fn narrow(board: &Board, incoming: &Incoming, whole: &Feasible, times: f64) -> Stage<Feasible> {
    let (problem, mut feasible) = (&*board.problem, whole.clone());
    let finite = problem.task().objective == Objective::Information;
    loop {
        let mut changed = feasible.apply_tight_limits(problem, incoming, times);
        changed |= finite && feasible.region.keep_finite(problem, incoming);
        pause().await;
        match if changed { feasible.recheck(board, incoming).await } else { return Ok(feasible) } {
            Room::Some => {}
            Room::None(_) if finite && !feasible.region.revealing.is_empty() => {
                if feasible.is_rounded {
                    board.note(explain::SLIVER);
                }
                let (explanation, blamed) = explain::infinite(board, &feasible.region.revealing);
                return Err(Box::new(board.outcome(Status::Infinite, explanation, blamed)));
            }
            _ => return Err(Box::new(board.conclude(ROUNDING))),
        }
    }
}

/// Decides `unbounded`.
fn bounded(board: &Board, feasible: &Feasible) -> Stage<()> {
    let (problem, region): (&Problem, _) = (&board.problem, &feasible.region);
    let reachable = region.reachable(problem);
    let components =
        graph::end_components(problem.mdp(), |state, action| region.allowed[action] && reachable.reached(state));
    let blamed: Vec<State> = problem.mdp().states().filter(|&state| components[state] != NO_COMPONENT).collect();
    if blamed.is_empty() {
        return Ok(());
    }
    Err(Box::new(board.outcome(Status::Unbounded, explain::unbounded(problem, &blamed), blamed)))
}

/// Runs the loop on the user's objective, and concludes from what it finds.
async fn optimise(board: &Board, feasible: &Feasible) -> Solution {
    let (problem, objective, tolerance) = (&*board.problem, board.problem.task().objective, board.settings.tolerance());
    let (goal, tolerance) = match objective {
        Objective::Information => (Goal::Information, tolerance),
        Objective::Entropy => (Goal::NegativeEntropy, tolerance),
        // Ties between actions only show once the values have converged.
        Objective::Steps => (Goal::Steps, tolerance.min(1e-8)),
    };
    let arena = Arc::new(Arena::new(problem, &feasible.region, |_| false));
    let program = Arc::new(feasible.limit(problem, Program::new(problem, arena, goal, tolerance)));
    pause().await;
    let start = board.start(&feasible.region, &program, |memory| {
        memory.main.as_ref().filter(|_| memory.problem.task().objective == objective)
    });
    pause().await;
    let post = |found: &Found| board.findings().best = Some((program.clone(), found.clone()));
    let mut found = frank_wolfe::minimise(&program, start, |found| {
        post(found);
        false
    })
    .await;
    board.findings().traces[1] = Trace::new(&program, &mut found);
    if objective == Objective::Steps {
        let even = found.mix.as_ref().and_then(|mix| ties::split(&program, mix));
        found.mix = even.map(|atom| Mix::new(&program, vec![(atom, 1.0)])).or(found.mix);
        board.findings().min_steps = found.mix.as_ref().map(|mix| mix.cost);
    }
    post(&found);
    drop(found);
    pause().await;
    board.conclude(ROUNDING)
}
