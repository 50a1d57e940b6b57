//! A convex mix of atoms, and the policy that has its occupancy measure.

use std::sync::Arc;

use super::arena::Arena;
use super::program::{Atom, Prices, Program};
use crate::linear::add_multiple;

#[derive(Clone, Debug)]
pub(super) struct Mix {
    pub parts: Vec<(Arc<Atom>, f64)>,
    /// The mix of the atoms' costs, and the gate terms. By convexity the policy costs no more.
    pub cost: f64,
    pub usage: Vec<f64>,
}

impl Mix {
    /// Takes one or more atoms with positive weights.
    pub fn new(program: &Program, mut parts: Vec<(Arc<Atom>, f64)>) -> Self {
        let total: f64 = parts.iter().map(|part| part.1).sum();
        parts.iter_mut().for_each(|part| part.1 /= total);
        let (mut cost, mut usage) = (0.0, vec![0.0; parts[0].0.usage.len()]);
        for (atom, weight) in &parts {
            cost += weight * atom.cost;
            add_multiple(&mut usage, *weight, &atom.usage);
        }
        cost += program.groups.iter().map(|group| group.term(&usage)).sum::<f64>();
        Self { parts, cost, usage }
    }

    /// The mix with ever less of another atom added. A gate term can be infinite without a trace of traffic through a
    /// second gate, and the right trace can be far too small for the master to see.
    pub fn tinged<'a>(&'a self, program: &'a Program, atom: &'a Arc<Atom>) -> impl Iterator<Item = Self> + 'a {
        let weights = (2..120).map(|power| 0.25f64.powi(power));
        weights.map(|weight| Self::new(program, [&self.parts[..], &[(atom.clone(), weight)]].concat()))
    }

    /// Its cost with haste, and with a fine for what rounding lets it overstep the limits by: more than that gains it.
    pub fn value(&self, prices: &Prices, program: &Program) -> f64 {
        let steps: f64 = self.parts.iter().map(|(atom, weight)| weight * atom.steps).sum();
        self.cost + prices.haste * steps + 3.0 * program.gained(&self.usage, prices)
    }

    pub fn meets(&self, program: &Program) -> bool {
        program.allows(&self.usage)
    }

    pub fn visits(&self) -> Vec<f64> {
        let mut visits = vec![0.0; self.parts[0].0.visits.len()];
        self.parts.iter().for_each(|(atom, weight)| add_multiple(&mut visits, *weight, &atom.visits));
        visits
    }

    /// `π(s,a) = x_sa / x_s`. Where no atom goes, their policies count by their weights.
    pub fn policy(&self, arena: &Arena) -> Vec<f64> {
        let mut policy = vec![0.0; arena.actions.len()];
        for (state, total) in self.visits().into_iter().enumerate() {
            for (atom, weight) in &self.parts {
                let share = if total > 1e-290 { weight * atom.visits[state] / total } else { *weight };
                add_multiple(&mut policy[arena.actions_of(state)], share, &atom.policy[arena.actions_of(state)]);
            }
        }
        policy
    }
}
