//! Where the loop starts.

use super::region::Region;
use crate::solve::frank_wolfe::Start;
use crate::solve::program::{Name, Program};
use crate::{Problem, State};

/// The most that an observed state's first mix gives to its other actions.
const VARIETY: f64 = 0.4;

/// Heads for the nearest target. Where more than the steps are limited it follows `guide`, which meets those limits.
pub fn first_policy(problem: &Problem, region: &Region, program: &Program, guide: &[f64]) -> Start {
    let (polytope, mut route) = (&program.polytope, vec![0.0; problem.mdp().action_count()]);
    region.route(problem, &mut route);
    let mut start = Start::at(varied(problem, region, program, &route), vec![0.0; polytope.size()]);
    if program.rows[program.limits()].iter().any(|row| row.name != Name::Steps) || !problem.costs().is_empty() {
        for actions in polytope.states.iter().map(|&state| problem.mdp().actions(state as State)) {
            if actions.clone().all(|action| region.allowed[action] || guide[action] == 0.0) {
                route[actions.clone()].copy_from_slice(&guide[actions]);
            }
        }
        start.policy = varied(problem, region, program, &route);
    }
    start
}

/// The polytope's policy for some weights. A state whose cost is steep there mixes in its other actions, but
/// no more than lets runs still drift towards the end.
fn varied(problem: &Problem, region: &Region, program: &Program, weights: &[f64]) -> Vec<f64> {
    let polytope = &program.polytope;
    let (mut policy, mut p) = (polytope.per_action(|_, action| weights[action]), Vec::new());
    for index in (0..polytope.size()).filter(|&index| program.convex(index).is_curved()) {
        let (mix, actions) = (&mut policy[polytope.actions_of(index)], &polytope.actions[polytope.actions_of(index)]);
        polytope.choices(index).blend(mix, &mut p);
        if program.convex(index).cost.is_some_and(|cost| cost.is_steep(&p)) {
            let drift =
                |&action: &u32| region.drift(problem, polytope.states[index] as State, action as usize).max(0.0);
            let regress = actions.iter().map(drift).sum::<f64>() / actions.len() as f64;
            let variety = VARIETY.min(0.25 / regress);
            mix.iter_mut().for_each(|share| *share += variety * (1.0 / actions.len() as f64 - *share));
        }
    }
    policy
}
