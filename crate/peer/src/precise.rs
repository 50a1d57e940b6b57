//! A policy's steps and reach to about 30 digits, for limits whose last digit decides the optimum.

use twofloat::TwoFloat;
use veilwalk::Problem;

use crate::plain;

/// The weights scaled to sum to exactly 1. They must nearly do so already.
fn exactly(weights: impl Iterator<Item = (usize, f64)> + Clone) -> impl Iterator<Item = (usize, TwoFloat)> {
    let total = weights.clone().fold(TwoFloat::from(0.0), |sum, (_, weight)| sum + weight);
    weights.map(move |(index, weight)| (index, (2.0 - total) * weight))
}

/// The expected steps and the probability of reaching a target, or `None` if some run never ends.
///
/// The plain arrivals are corrected by those of whatever they leave unbalanced.
pub fn steps_and_reach(problem: &Problem, policy: &[f64]) -> Option<(TwoFloat, TwoFloat)> {
    let (mdp, task, rows) = (problem.mdp(), problem.task(), plain::chain(problem, policy));
    let moving = || mdp.states().filter(|&state| !problem.is_terminal(state));
    let mut arrivals = vec![TwoFloat::from(0.0); rows.len()];
    for _ in 0..3 {
        // Each flow leaves one state just as it enters another, and its two halves are summed apart: what rounding lost
        // at each of many visits would be lost for the whole rest of the run.
        let mut lack = vec![[TwoFloat::from(0.0); 2]; rows.len()];
        let mut add = |state: usize, flow: TwoFloat| {
            lack[state][0] += flow.hi();
            lack[state][1] += flow.lo();
        };
        exactly(task.initial.iter().copied()).for_each(|(state, p)| add(state, p));
        mdp.states().filter(|&state| problem.is_terminal(state)).for_each(|state| add(state, -arrivals[state]));
        for state in moving() {
            for (action, share) in exactly(mdp.actions(state).map(|action| (action, policy[action]))) {
                for (next, p) in exactly(mdp.transitions(action)) {
                    let flow = arrivals[state] * share * p;
                    add(next, flow);
                    add(state, -flow);
                }
            }
        }
        let start: Vec<(usize, f64)> =
            lack.iter().map(|&[high, low]| (high + low).hi()).enumerate().filter(|entry| entry.1 != 0.0).collect();
        arrivals.iter_mut().zip(plain::arrivals(&rows, &start)?).for_each(|(x, correction)| *x += correction);
    }
    let add = |sum, state: usize| sum + arrivals[state];
    let reach = mdp.states().filter(|&state| task.target[state]).fold(TwoFloat::from(0.0), add);
    Some((moving().fold(TwoFloat::from(0.0), add), reach))
}
