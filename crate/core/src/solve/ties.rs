//! Splits a shortest route evenly among tied actions, which makes it the fair baseline.

use std::sync::Arc;

use super::mix::Mix;
use super::oracle::Oracle;
use super::outlook::Outlook;
use super::program::{Atom, LOSS, Program};
use super::start::Start;
use crate::linear::{Wide, dot};

/// Two actions tie if their steps to go differ by less than this.
const TIE: f64 = 1e-9;

/// The even policy, if it is admissible and as short. If splitting all ties in steps loses too much reach, only those
/// are split that tie in reach as well.
pub(super) fn split(program: &Program, mix: &Mix) -> Option<Arc<Atom>> {
    let (arena, policy) = (&program.arena, mix.policy(&program.arena));
    let mut oracle = Oracle::new(program, Start::at(policy.clone(), mix.visits()));
    oracle.measure(1e-12).ok()?;
    // Whether each action leaves the expected total of a figure as it is.
    let mut neutral = |tolls: &[f64], tie: f64| {
        let costs: Vec<f64> =
            (0..arena.size()).map(|s| dot(&policy[arena.actions_of(s)], &tolls[arena.actions_of(s)])).collect();
        let (mut ahead, mut outlook) = (vec![Wide::default(); arena.size() + 1], Outlook::default());
        oracle.system.values(&costs, &mut ahead[..costs.len()], 1e-3 * tie).ok()?;
        let mut neutral = Vec::with_capacity(tolls.len());
        for state in 0..arena.size() {
            outlook.look(program, state, &ahead, tolls, 0.0);
            neutral.extend(outlook.q.iter().map(|q| q.abs() <= tie));
        }
        Some(neutral)
    };
    let in_steps = neutral(&vec![1.0; policy.len()], TIE)?;
    let in_reach = program.limits[LOSS].and_then(|budget| neutral(&program.losses, 1e-13 * budget / mix.cost.max(1.0)));
    let in_both = in_reach.map(|in_reach| in_reach.iter().zip(&in_steps).map(|(a, b)| a & b).collect());
    [Some(in_steps), in_both].into_iter().flatten().find_map(|tied: Vec<bool>| {
        oracle.policy.copy_from_slice(&policy);
        for actions in (0..arena.size()).map(|state| arena.actions_of(state)) {
            if actions.clone().all(|action| tied[action] || policy[action] < 1e-12) {
                let share = 1.0 / actions.clone().filter(|&action| tied[action]).count() as f64;
                actions.for_each(|action| oracle.policy[action] = if tied[action] { share } else { 0.0 });
            }
        }
        let atom = oracle.measure(1e-12).ok()?;
        let as_good =
            atom.cost <= mix.cost * (1.0 + 2.0 * TIE) && Mix::new(program, vec![(atom.clone(), 1.0)]).meets(program);
        as_good.then_some(atom)
    })
}
