//! Where the loop starts.

use super::local::Cost;
use super::program::{LOSS, Prices, Program};
use super::region::Region;
use crate::linear::{Precedent, Wide};
use crate::measure::formulas::spread;
use crate::{Problem, State};

/// The most that an observed state's first mix gives to its other actions.
const VARIETY: f64 = 0.4;

/// A first policy, and guesses at its figures.
pub(super) struct Start {
    /// It need not end its runs.
    pub policy: Vec<f64>,
    /// A policy that is sure to end its runs, at finite cost.
    pub proper: Vec<f64>,
    pub visits: Vec<f64>,
    pub values: Vec<Wide>,
    /// Those at which a warm start's values were found.
    pub prices: Option<Prices>,
    pub precedent: Option<Precedent>,
}

impl Start {
    /// Heads for the nearest target, or where reach is limited follows `guide`, which are weights that achieve it.
    pub fn cold(problem: &Problem, region: &Region, program: &Program, guide: &[f64]) -> Self {
        let (arena, mut route) = (&program.arena, vec![0.0; problem.mdp().action_count()]);
        region.route(problem, &mut route);
        let mut start = Self::at(varied(problem, region, program, &route), vec![0.0; arena.size()]);
        if program.limits[LOSS].is_some() {
            for actions in arena.states.iter().map(|&state| problem.mdp().actions(state as State)) {
                if actions.clone().all(|action| region.allowed[action] || guide[action] == 0.0) {
                    route[actions.clone()].copy_from_slice(&guide[actions]);
                }
            }
            start.policy = varied(problem, region, program, &route);
        }
        start
    }

    /// At a policy that ends its runs, with a guess at its visits.
    pub fn at(policy: Vec<f64>, visits: Vec<f64>) -> Self {
        let values = vec![Wide::default(); visits.len() + 1];
        Self { proper: policy.clone(), policy, visits, values, prices: None, precedent: None }
    }
}

/// The arena's policy for some weights. An observed state whose move is nearly certain mixes in its other actions, but
/// no more than lets runs still drift towards the end.
fn varied(problem: &Problem, region: &Region, program: &Program, weights: &[f64]) -> Vec<f64> {
    let arena = &program.arena;
    let (mut policy, mut p) = (arena.per_action(|_, action| weights[action]), Vec::new());
    for index in (0..arena.size()).filter(|&index| program.costs[index] == Cost::Information) {
        let (mix, actions) = (&mut policy[arena.actions_of(index)], &arena.actions[arena.actions_of(index)]);
        arena.choices(index).blend(mix, &mut p);
        if spread(&p) < 0.1 {
            let drift = |&action: &u32| region.drift(problem, arena.states[index] as State, action as usize).max(0.0);
            let regress = actions.iter().map(drift).sum::<f64>() / actions.len() as f64;
            let variety = VARIETY.min(0.25 / regress);
            mix.iter_mut().for_each(|share| *share += variety * (1.0 / actions.len() as f64 - *share));
        }
    }
    policy
}
