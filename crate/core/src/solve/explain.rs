//! The sentences that go with a status or a note.

use super::Answer;
use super::board::Board;
use super::region::Region;
use crate::measure::Chain;
use crate::model::graph::{self, NO_COMPONENT};
use crate::{Objective, Policy, Problem, Reach, State};

pub(super) const UNPROVED_REACH: &str = "Rounding hides the highest probability of reaching a target: max_reach is \
    what the best policy found achieves. Ask for a reach below it.";

pub(super) const NO_ROOM_IN_STEPS: &str =
    "max_steps is the fewest steps, to within rounding, and is taken as exactly that: slower actions are ruled out.";

pub(super) const NO_ROOM_IN_REACH: &str = "reach is the most that the policies left can achieve, to within rounding, \
    and is taken as exactly that: riskier actions are ruled out.";

pub(super) const SLIVER: &str = "A limit has a sliver of room in its last digits, which is taken for rounding: the \
    actions that it would allow less than once in a billion runs are ruled out.";

pub(super) const NO_WAY: &str = "No policy can reach a target from the start.";

/// A number to about seven digits.
fn short(number: f64) -> String {
    let rounded: f64 = format!("{number:.6e}").parse().unwrap_or(number);
    if number != 0.0 && !(1e-4..1e9).contains(&number) { format!("{rounded:e}") } else { rounded.to_string() }
}

pub(super) fn out_of_reach(wanted: f64, most: f64) -> String {
    format!("No policy reaches a target with probability {wanted}. The best any policy can do is {}.", short(most))
}

pub(super) fn out_of_time(problem: &Problem, reach: f64, fewest: f64) -> String {
    let limit = problem.task().max_steps.unwrap_or(fewest);
    let fewest = if short(fewest) == short(limit) { fewest.to_string() } else { short(fewest) };
    format!(
        "No policy reaches a target with probability {} in {limit} expected steps. The fewest that do are {fewest}.",
        short(reach)
    )
}

/// Blames the revealing states that an admissible policy runs into, or failing that all of them.
pub(super) fn infinite(board: &Board, revealing: &[State]) -> (String, Vec<State>) {
    let problem = &*board.problem;
    let policy = Policy::normalised(problem, board.findings().fallback.clone());
    let visited = Chain::new(problem, &policy).visited(problem);
    let mut blamed = revealing.to_vec();
    if blamed.iter().any(|&state| visited.reached(state)) {
        blamed.retain(|&state| visited.reached(state));
    }
    let mut seen = vec![false; problem.mdp().state_count()];
    blamed.retain(|&state| !std::mem::replace(&mut seen[state], true));
    let gates = if problem.task().gate_groups.is_empty() { "" } else { ", or enters one gate of a group and no other" };
    let explanation = format!(
        "Every admissible policy leaks infinite information: it makes a certain move at an observed state{gates}. \
         That is forced at {}. Lower reach, allow more steps, or stop observing such states.",
        problem.name_states(&blamed)
    );
    (explanation, blamed)
}

pub(super) fn unbounded(problem: &Problem, blamed: &[State]) -> String {
    let states = problem.name_states(blamed);
    format!("The entropy has no maximum: a policy can wander among {states} for as long as it likes. Set max_steps.")
}

/// What would let the gap close, where the problem asks for more digits than a float has.
pub(super) fn remedy(problem: &Problem, answer: &Answer, tolerance: f64) -> &'static str {
    match problem.task().max_steps {
        Some(limit) if 1e-12 * limit * answer.step_price > tolerance * answer.value.max(1.0) => {
            " The optimum hangs on the last digits of max_steps: allow a little more."
        }
        None if answer.evaluation.expected_steps > 1e15 => " Its runs take over 1e15 steps: set max_steps.",
        _ => "",
    }
}

pub(super) fn dawdling(steps: f64, fewest: f64, limited: bool) -> String {
    let (steps, fewest, advice) = (short(steps), short(fewest), if limited { "Lower" } else { "Set" });
    format!("This policy takes {steps} expected steps, where {fewest} would do. {advice} max_steps for a quicker one.")
}

/// A note if a tenth or more of the optimum is owed to how near the maximum `reach` is.
pub(super) fn steep(answer: &Answer, reach: f64, most: f64) -> Option<String> {
    let near = most - reach <= 2e-6 * most;
    (near && answer.reach_price * (most - reach) > 0.1 * answer.value.max(1.0)).then(|| {
        "The optimum changes steeply as reach nears its maximum, and may have no finite limit there. \
         Lower reach for a figure that does not hang on its last digits."
            .into()
    })
}

/// A note if the last digit of `max_steps` is worth more than the tolerance.
pub(super) fn last_digit(problem: &Problem, answer: &Answer, tolerance: f64) -> Option<String> {
    let share = f64::EPSILON * problem.task().max_steps? * answer.step_price / answer.value.max(1.0);
    (share > tolerance).then(|| {
        format!(
            "max_steps is so near the fewest steps that its 16th digit moves the optimum by a share of {share:.0e}. \
             This is the optimum for its exact binary value. Allow a little more for a figure to quote."
        )
    })
}

/// A note if the agent could do with hiding but may not.
pub(super) fn hiding(problem: &Problem, region: &Region, max_reach: f64) -> Option<String> {
    let task = problem.task();
    let spare = matches!(task.reach, Reach::AtLeast(reach) if reach + 1e-9 < max_reach);
    if task.may_hide || task.objective != Objective::Information || !spare {
        return None;
    }
    let reachable = region.reachable(problem);
    let unseen = |state: State, action| !task.observed[state] && reachable.reached(state) && region.allowed[action];
    let places = graph::end_components(problem.mdp(), unseen);
    let place = places.iter().position(|&place| place != NO_COMPONENT)?;
    let place = problem.name_states(&[place]);
    Some(format!("The agent could stay unseen for ever around {place}. With may_hide, that may leak less."))
}
