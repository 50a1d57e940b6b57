//! Points of the polytope, their convex mixes, and the prices at which they are judged.

use std::sync::Arc;

use super::{Name, Polytope, Program, Row};
use crate::linear::add_multiple;
use crate::solve::tuning::{SMALLEST, ray, tolerance};

/// One policy's occupancy measure, with its totals.
#[derive(Clone, Debug, Default)]
pub struct Atom {
    pub policy: Vec<f64>,
    pub visits: Vec<f64>,
    /// The goal, without the coupling terms.
    pub cost: f64,
    pub steps: f64,
    /// What it uses of each row.
    pub usage: Vec<f64>,
    /// The share by which its cost and its usage were raised, because its visits are rough.
    pub margin: f64,
    /// The prices of the rows at which the oracle made it. Empty if it is not their best reply.
    pub prices: Vec<f64>,
    /// Whether it goes round a cycle so often that it stands for a ray of the polytope.
    pub is_ray: bool,
}

/// What an occupancy uses of each of some rows, raised by a margin.
pub fn usage(rows: &[Row], occupancy: &[f64], margin: f64) -> Vec<f64> {
    rows.iter().map(|row| row.usage(occupancy)).map(|(used, size)| used + margin * size.max(1.0)).collect()
}

/// The multipliers of the Lagrangian.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prices {
    /// One for each row. Those of a coupling term are valid.
    pub rows: Vec<f64>,
    /// A tiny price on every step, which breaks ties. No bound depends on it.
    pub tie: f64,
}

impl Prices {
    /// The Lagrangian: what an atom costs at these prices, less what the limits allow.
    ///
    /// A ray gets a margin instead of paying the price on ties. So where it breaks even, its cycle really costs a little.
    /// One whose cycle is all but free pays its share of that price instead, or the master would use it without need.
    pub fn of(&self, atom: &Atom, program: &Program) -> f64 {
        let priced = program.rows.iter().enumerate().map(|(i, row)| self.rows[i] * (atom.usage[i] - row.bound));
        let ties = self.tie * atom.steps * if atom.is_ray { ray::TIE_SHARE } else { 1.0 };
        let has_margin = atom.is_ray && self.size(atom) > ray::ALL_BUT_FREE * ties;
        atom.cost + if has_margin { -self.margin(atom, program) } else { ties } + priced.sum::<f64>()
    }

    /// By how much a ray's Lagrangian, with a share of its margin given back, is above both 0 and a point's.
    pub fn height(&self, ray: &Atom, share: f64, point: &Atom, program: &Program) -> f64 {
        self.of(ray, program) + share * self.margin(ray, program) - self.of(point, program).min(0.0)
    }

    /// A small share of the tolerance, on the terms of an atom's Lagrangian.
    pub fn margin(&self, atom: &Atom, program: &Program) -> f64 {
        tolerance::FOR_RAYS * program.tolerance * self.size(atom)
    }

    /// The size of the terms of an atom's Lagrangian, which may be far larger than their sum.
    pub fn size(&self, atom: &Atom) -> f64 {
        atom.cost.abs() + self.rows.iter().zip(&atom.usage).map(|(price, used)| (price * used).abs()).sum::<f64>()
    }

    /// What a unit less of a limit would cost, or 0 if the program does not have it.
    pub fn marginal(&self, name: Name, program: &Program) -> f64 {
        let through_slack =
            |row: usize| program.rows[row].slack_in.map_or(0.0, |(other, rate)| rate * self.rows[other]);
        program.row_named(name).map_or(0.0, |row| self.rows[row] + through_slack(row))
    }
}

/// A convex mix of atoms.
#[derive(Clone, Debug)]
pub struct Mix {
    pub parts: Vec<(Arc<Atom>, f64)>,
    /// The mix of the atoms' costs, and the coupling terms. By convexity the policy costs no more.
    pub cost: f64,
    pub steps: f64,
    pub usage: Vec<f64>,
}

impl Mix {
    /// Takes one or more atoms with positive weights.
    pub fn new(program: &Program, mut parts: Vec<(Arc<Atom>, f64)>) -> Self {
        let total: f64 = parts.iter().map(|part| part.1).sum();
        parts.iter_mut().for_each(|part| part.1 /= total);
        let mut cost: f64 = parts.iter().map(|(atom, weight)| weight * atom.cost).sum();
        let steps = parts.iter().map(|(atom, weight)| weight * atom.steps).sum();
        let mut usage = vec![0.0; program.rows.len()];
        for (atom, weight) in &parts {
            add_multiple(&mut usage, *weight, &atom.usage);
        }
        cost += program.terms.iter().map(|term| term.value(&usage)).sum::<f64>();
        Self { parts, cost, steps, usage }
    }

    /// One atom alone.
    pub fn of(program: &Program, atom: Arc<Atom>) -> Self {
        Self::new(program, vec![(atom, 1.0)])
    }

    /// Its cost with the price on ties, and with a fine for what rounding lets it overstep the limits by: more than
    /// that gains it. However long it is, its steps count for no more than a part of the tolerance.
    pub fn value(&self, prices: &Prices, program: &Program) -> f64 {
        let ties =
            (prices.tie * self.steps).min(tolerance::MOST_FOR_TIES * program.tolerance * program.scale(self.cost));
        self.cost + ties + tolerance::FINE * program.gained(&self.usage, prices)
    }

    pub fn visits(&self) -> Vec<f64> {
        let mut visits = vec![0.0; self.parts[0].0.visits.len()];
        self.parts.iter().for_each(|(atom, weight)| add_multiple(&mut visits, *weight, &atom.visits));
        visits
    }

    /// `π(s,a) = x_sa / x_s`. Where no atom goes, their policies count by their weights.
    pub fn policy(&self, polytope: &Polytope) -> Vec<f64> {
        let mut policy = vec![0.0; polytope.actions.len()];
        for (state, total) in self.visits().into_iter().enumerate() {
            for (atom, weight) in &self.parts {
                let share = if total > SMALLEST { weight * atom.visits[state] / total } else { *weight };
                add_multiple(&mut policy[polytope.actions_of(state)], share, &atom.policy[polytope.actions_of(state)]);
            }
        }
        policy
    }
}
