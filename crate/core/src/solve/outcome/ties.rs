//! Splits a shortest route evenly among tied actions, which makes it the fair baseline.

use std::sync::Arc;

use crate::linear::DoubleDouble;
use crate::solve::frank_wolfe::{Advantages, Oracle, Start};
use crate::solve::program::{Mix, Program};

/// Two actions tie if their steps to go differ by less than this.
const TIE: f64 = 1e-9;

/// The even policy, if it meets the program's rows and is as short. If splitting all ties in steps breaks a limit, only
/// those are split that tie in every limit as well.
pub fn split_ties(program: &Program, mix: &Mix) -> Option<Mix> {
    let (polytope, policy) = (&program.polytope, mix.policy(&program.polytope));
    let mut oracle = Oracle::new(program, Start::at(policy.clone(), mix.visits()));
    oracle.measure(1e-12).ok()?;
    // Unties the actions that change the expected total of a number.
    let mut untie = |tied: &mut [bool], numbers: &[f64], tie: f64| {
        let (mut ahead, mut advantages) = (vec![DoubleDouble::default(); polytope.size() + 1], Advantages::default());
        oracle.system.values(&polytope.means(&policy, numbers), &mut ahead[..polytope.size()], 1e-3 * tie).ok()?;
        for state in 0..polytope.size() {
            advantages.compute(polytope, state, &ahead, numbers, 0.0);
            tied[polytope.actions_of(state)]
                .iter_mut()
                .zip(&advantages.q)
                .for_each(|(tied, q)| *tied &= q.abs() <= tie);
        }
        Some(())
    };
    let mut in_steps = vec![true; policy.len()];
    untie(&mut in_steps, &program.goal.linear, TIE)?;
    let mut in_all = in_steps.clone();
    for row in &program.rows {
        let mut numbers = vec![0.0; policy.len()];
        row.add_priced(1.0, &mut numbers);
        untie(&mut in_all, &numbers, 1e-13 * row.size / mix.cost.max(1.0));
    }
    [in_steps, in_all].into_iter().find_map(|tied| {
        oracle.policy.copy_from_slice(&policy);
        for actions in (0..polytope.size()).map(|state| polytope.actions_of(state)) {
            if actions.clone().all(|action| tied[action] || policy[action] < 1e-12) {
                let share = 1.0 / actions.clone().filter(|&action| tied[action]).count() as f64;
                actions.for_each(|action| oracle.policy[action] = if tied[action] { share } else { 0.0 });
            }
        }
        let even = Mix::of(program, Arc::new(oracle.measure(1e-12).ok()?));
        (even.cost <= mix.cost * (1.0 + 2.0 * TIE) && program.allows(&even.usage)).then_some(even)
    })
}
