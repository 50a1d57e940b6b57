//! Which reason goes with a status, and which notes with an answer.

use super::solution::{Answer, Solution};
use crate::error::quoted;
use crate::measure::ALLOWANCE;
use crate::model::Budget;
use crate::model::graph::{self, NO_COMPONENT};
use crate::solve::frank_wolfe::Stop;
use crate::solve::presolve::{Blame, LeastCap, Region};
use crate::solve::program::Name;
use crate::{Brisk, Constraint, ExtendedReal, InfiniteCause, Note, Objective, Problem, Reach, Reason, Remedy, State};

pub fn constraint(problem: &Problem, name: Name) -> Constraint {
    match name {
        Name::Budget(budget) => Constraint::Budget(budget.named(problem.costs())),
        Name::Steps => Constraint::Steps,
        Name::Ambush(_) | Name::Ambushes(_) => Constraint::Ambush,
        Name::Reach | Name::Coupled => Constraint::Reach,
    }
}

pub fn out_of_reach(problem: &Problem, wanted: f64, most: f64) -> Reason {
    if most == 0.0 {
        Reason::NoRoute { has_mission: problem.stages().is_some() }
    } else {
        Reason::OutOfReach { wanted, most }
    }
}

pub fn over_limit(problem: &Problem, reach: f64, name: Name, least: f64, clashes_with: &[Name]) -> Reason {
    let Name::Budget(budget) = name else {
        return Reason::OverStepLimit { reach, limit: problem.task().max_steps.unwrap_or(least), fewest: least };
    };
    let clashes_with = clashes_with.iter().map(|&other| constraint(problem, other)).collect();
    Reason::OverBudget { budget: budget.named(problem.costs()), best: budget.sign * least, clashes_with }
}

/// The reason, and the states at the bottleneck.
pub fn over_cap(problem: &Problem, known: &LeastCap) -> (Reason, Vec<State>) {
    let mut odds = known.odds.clone();
    odds.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut is_bottleneck = vec![false; problem.world().state_count()];
    odds.iter().for_each(|&(place, _)| is_bottleneck[place] = true);
    let reason = Reason::OverAmbushCap {
        cap: problem.task().max_ambush.unwrap_or(1.0),
        least: known.least,
        achievable: known.achievable.max(known.least),
        bottleneck: odds.iter().map(|&(place, _)| problem.world().state_name(place)).collect(),
    };
    let is_blamed = |&state: &State| problem.exposed_place(state).is_some_and(|place| is_bottleneck[place]);
    (reason, problem.mdp().states().filter(is_blamed).collect())
}

pub fn endless(problem: &Problem, states: &[State]) -> Reason {
    let states = problem.name_states(states);
    match problem.task().objective.cost() {
        Some(cost) => Reason::EndlessGain { cost: cost.into(), states },
        None => Reason::EndlessEntropy { states },
    }
}

pub fn infinite(problem: &Problem, blame: &Blame) -> Reason {
    let cause = match problem.task().objective {
        _ if blame.is_gate => InfiniteCause::OneGateOnly,
        Objective::Divergence => InfiniteCause::UnexpectedMove,
        _ => InfiniteCause::CertainMove,
    };
    Reason::Infinite { cause, states: problem.name_states(&blame.states) }
}

pub fn blame_notes(blame: &Blame) -> impl Iterator<Item = Note> {
    blame
        .is_rounded
        .then_some(Note::SlackTakenForRounding)
        .into_iter()
        .chain((!blame.is_minimal).then_some(Note::BlameNotMinimal))
}

/// If an optimum meets a budget only by what it gathers in a loop that all but no run enters: the reason, and the states
/// where it gathers that, the most first.
pub fn rare_loop(problem: &Problem, answer: &Answer, tolerance: f64) -> Option<(Reason, Vec<State>)> {
    let evaluation = &answer.evaluation;
    Budget::all(problem.costs()).find_map(|budget| {
        let cost = &problem.costs()[budget.cost];
        let help = |state: State| {
            -budget.sign * evaluation.visits[state] * cost.per_step(problem.mdp(), &answer.policy, state)
        };
        let excess_without = budget.excess(evaluation.costs[budget.cost])
            + evaluation.rare_loop.iter().map(|&state| help(state)).sum::<f64>();
        let mut states: Vec<State> = evaluation.rare_loop.iter().copied().filter(|&state| help(state) > 0.0).collect();
        states.sort_by(|&a, &b| help(b).total_cmp(&help(a)));
        let reason = Reason::RareLoop {
            budget: budget.named(problem.costs()),
            states: problem.name_states(&states),
            value: answer.value,
        };
        (excess_without > tolerance.max(ALLOWANCE) * budget.size()).then_some((reason, states))
    })
}

/// Why the gap is open, what is known all the same, and what would help.
pub fn stopped(problem: &Problem, stop: Stop, answer: Option<&Answer>, tolerance: f64) -> Reason {
    let was_interrupted = stop == Stop::Interrupted;
    let remedy = answer.and_then(|answer| match problem.task().max_steps {
        Some(limit) if 1e-12 * limit * answer.step_price > tolerance * answer.value.abs().max(1.0) => {
            Some(Remedy::LooserStepLimit)
        }
        None if problem.expected().is_some() && !was_interrupted => Some(Remedy::StepLimit),
        None if answer.evaluation.expected_steps > 1e15 => Some(Remedy::StepLimit),
        _ => None,
    });
    let gap = answer.map(|answer| ExtendedReal(answer.gap));
    Reason::Stopped { was_interrupted, gap, horizon_bound: answer.and_then(|answer| answer.horizon_bound), remedy }
}

/// Says that an optimum takes far more than the fewest steps, and what it would be under a sensible limit.
pub fn note_dawdling(problem: &Problem, solution: &mut Solution, fewest: f64, brisk: Option<Brisk>) {
    let Some(answer) = &mut solution.answer else { return };
    let objective = &problem.task().objective;
    let measure = (!objective.is_leak()).then(|| objective.cost().map_or(objective.to_string(), quoted));
    let taken = answer.evaluation.expected_steps;
    solution.notes.push(Note::Dawdles { taken, fewest, value: answer.value, measure, brisk });
    solution.min_steps = Some(fewest).filter(|_| limits_reach_alone(problem));
    answer.brisk = brisk;
}

/// Whether `reach` is all that the fewest steps depend on.
pub fn limits_reach_alone(problem: &Problem) -> bool {
    Budget::all(problem.costs()).next().is_none() && problem.task().max_ambush.is_none()
}

/// A note if a tenth or more of the optimum is owed to how near the maximum `reach` is.
pub fn steep(answer: &Answer, reach: f64, most: f64) -> Option<Note> {
    let near = most - reach <= 2e-6 * most;
    (near && answer.reach_price * (most - reach) > 0.1 * answer.value.abs().max(1.0)).then_some(Note::SteepInReach)
}

/// A note if the last digit of `max_steps` is worth more than the tolerance.
pub fn last_digit(problem: &Problem, answer: &Answer, tolerance: f64) -> Option<Note> {
    let share = f64::EPSILON * problem.task().max_steps? * answer.step_price / answer.value.abs().max(1.0);
    (share > tolerance).then_some(Note::LastDigitOfStepLimit { share })
}

/// How the task's `reach` was taken, and what else would meet it.
pub fn reach_notes(problem: &Problem, region: &Region, reach: f64, most: f64) -> impl Iterator<Item = Note> {
    let wanted = problem.task().reach.number().filter(|&wanted| wanted != reach);
    let taken = wanted.map(|wanted| Note::ReachTakenAsMax { wanted, reach, most });
    taken.into_iter().chain(hiding(problem, region, most)).chain((most == 0.0).then_some(Note::NoRoute))
}

/// A note if the agent could do with hiding but may not.
fn hiding(problem: &Problem, region: &Region, max_reach: f64) -> Option<Note> {
    let task = problem.task();
    let spare = matches!(task.reach, Reach::AtLeast(reach) if reach + 1e-9 < max_reach);
    if task.may_hide || !task.objective.is_leak() || !spare {
        return None;
    }
    let reachable = region.reachable(problem);
    let unseen = |state: State, action| !task.is_observed(state) && reachable.reached(state) && region.allowed[action];
    let places = graph::end_components(problem.mdp(), unseen);
    let place = places.iter().position(|&place| place != NO_COMPONENT)?;
    Some(Note::CouldHide { states: problem.name_states(&[place]) })
}
