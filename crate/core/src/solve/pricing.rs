//! Steers the prices. The master's duals jump about while it has few atoms, so each price moves within a trust region
//! that widens for as long as the duals press on its edge.

use super::master::Plan;
use super::program::{Atom, Goal, LOSS, Prices, Program, STEPS};
use crate::linear::add_multiple;

/// The share of the tolerance that breaking ties may use up.
const TIES: f64 = 0.05;

/// The trust region of one price.
#[derive(Clone, Copy, Debug)]
struct Trust {
    radius: f64,
    /// How many moves in a row have ended on the edge: up if positive, down if negative.
    streak: i32,
}

impl Trust {
    fn new(radius: f64) -> Self {
        Self { radius, streak: 0 }
    }

    fn after(mut self, change: f64, growth: f64) -> Self {
        let direction = if change.abs() >= 0.9 * self.radius { change.signum() as i32 } else { 0 };
        self.streak = if self.streak.signum() == direction { self.streak + direction } else { direction };
        self.radius = match self.streak.abs() {
            0 => (2.0 * change.abs()).max(0.5 * self.radius),
            streak => (self.radius * growth.powi((streak - 2).clamp(1, 3))).min(1e150),
        };
        self
    }
}

pub(super) struct Pricing<'a> {
    program: &'a Program,
    pub prices: Prices,
    trust: Vec<Option<Trust>>,
    /// Scales the price that breaks ties. It shrinks when that price may hide a real gain.
    pub patience: f64,
    /// The gap before the last move, if that was a secant step.
    secant_gap: Option<f64>,
}

impl<'a> Pricing<'a> {
    /// The limits start at their earlier prices, if they have any, and otherwise at 0, except that entropy starts with
    /// steps so dear that no cycle pays. Gates start at the prices of even traffic.
    pub fn new(program: &'a Program, earlier: Option<&Prices>) -> Self {
        let (mut rows, mut trust) = (vec![0.0; program.limits.len()], vec![None; program.limits.len()]);
        let mut start = |row: usize, price: f64, share: f64| {
            if program.limits[row].is_some() && price > 0.0 {
                (rows[row], trust[row]) = (price, Some(Trust::new(share * price)));
            }
        };
        if program.goal == Goal::NegativeEntropy {
            start(STEPS, program.widest_step(), 0.05);
        }
        earlier.into_iter().flat_map(Prices::limits).enumerate().for_each(|(row, price)| start(row, price, 0.004));
        for group in &program.groups {
            let gates = group.rows.len() as f64;
            group.rows.clone().for_each(|row| start(row, group.weight * gates / (gates - 1.0), 0.2));
        }
        let haste = earlier.filter(|_| program.goal != Goal::Steps).map_or(0.0, |earlier| earlier.haste);
        Self { program, prices: Prices { rows, haste }, trust, patience: 1.0, secant_gap: None }
    }

    /// Takes note of a new atom. Sets the price that breaks ties, so that all of the atom's steps together cost a small
    /// part of the tolerance.
    pub fn observe(&mut self, atom: &Atom) {
        let program = self.program;
        // Giving up saves about what going on costs. The first atom is all for reach, so it costs a few times that.
        if self.trust[LOSS].is_none() && program.limits[LOSS].is_some() {
            let price = 0.35 * program.scale(atom.cost);
            (self.prices.rows[LOSS], self.trust[LOSS]) = (price, Some(Trust::new(price)));
        }
        // For information the certificate turns this amount into a relative error, so it must be small outright.
        let scale = if program.goal == Goal::Information { 1.0 } else { program.scale(atom.cost) };
        let steps = program.max_steps.map_or(atom.steps, |limit| limit.min(atom.steps)).max(1.0);
        let haste = TIES * self.patience * program.tolerance * scale / steps;
        if program.goal != Goal::Steps && !(0.2 * haste..2.0 * haste).contains(&self.prices.haste) {
            self.prices.haste = haste;
        }
    }

    /// The size of the terms of an atom's Lagrangian, which may be far larger than their sum.
    pub fn size(&self, atom: &Atom) -> f64 {
        atom.cost.abs() + self.prices.rows.iter().zip(&atom.usage).map(|(price, used)| price.abs() * used).sum::<f64>()
    }

    /// Lets the price of each limit that an atom may break move far enough to change the Lagrangian by `least`.
    pub fn loosen_limits(&mut self, atom: &Atom, least: f64) {
        let (program, least) = (self.program, least.max(1e-9 * self.prices.of(atom, self.program).abs()));
        for (row, limit) in program.rows().filter(|&(row, _)| row <= STEPS) {
            if atom.usage[row] > limit || program.rate > 0.0 {
                self.loosen(atom, row, least / atom.usage[row].max(limit));
            }
        }
    }

    /// The same for the gates, at some traffic.
    pub fn loosen_gates(&mut self, atom: &Atom, usage: &[f64], least: f64) {
        for rows in self.program.groups.iter().map(|group| group.rows.clone()) {
            let traffic: f64 = usage[rows.clone()].iter().sum();
            rows.filter(|_| traffic > 0.0).for_each(|row| self.loosen(atom, row, least / traffic));
        }
    }

    /// Puts a price somewhere else altogether.
    pub fn jump(&mut self, row: usize, price: f64) {
        (self.prices.rows[row], self.trust[row]) = (price, Some(Trust::new(0.2 * price.abs().max(1e-100))));
    }

    /// The master cannot see a move too small to matter, and would leave the price where it is for ever.
    fn loosen(&mut self, atom: &Atom, row: usize, radius: f64) {
        if self.trust(row, atom).radius < radius {
            self.trust[row] = Some(Trust::new(radius.min(1e150)));
        }
    }

    /// Where each price may go next. A limit's price is never negative, except as far as [`Program::rate`] allows.
    pub fn ranges(&self, atom: &Atom) -> Vec<(f64, f64)> {
        let range = |(row, &price): (usize, &f64)| {
            let radius = self.trust(row, atom).radius.max(1e-9 * price.abs());
            (price - radius, price + radius)
        };
        let mut ranges: Vec<_> = self.prices.rows.iter().enumerate().map(range).collect();
        ranges[STEPS].0 = ranges[STEPS].0.max(0.0);
        ranges[LOSS].0 = ranges[LOSS].0.max(0.0 - self.program.rate * ranges[STEPS].1);
        ranges
    }

    /// The first radius is about what the atom pays for all that it uses.
    fn trust(&self, row: usize, atom: &Atom) -> Trust {
        let usage = atom.usage[row].max(self.program.limits[row].unwrap_or(1.0)).max(1e-100);
        self.trust[row]
            .unwrap_or(Trust::new(if row == LOSS { 1.0 } else { 0.25 } * self.program.scale(atom.cost) / usage))
    }

    /// Moves to the master's duals, or to a better guess. A price falls with care where that could make a cycle pay.
    ///
    /// The duals only bisect. Where the atoms respond smoothly to the prices, the mix of the prices that made them is a
    /// secant step, which converges faster. It is taken for as long as the gap falls faster than by bisection.
    pub fn follow(&mut self, plan: &Plan, atom: &Atom, gap: f64) {
        let mut duals = plan.prices.clone();
        let mut secant = vec![0.0; duals.len()];
        let known = plan.mix.parts.iter().all(|(atom, _)| !atom.prices.is_empty() && !self.program.runs_away(atom));
        plan.mix.parts.iter().for_each(|(atom, weight)| add_multiple(&mut secant, *weight, &atom.prices));
        let spread = |row: usize| {
            plan.mix.parts.iter().map(|(atom, _)| (atom.prices[row] - duals[row]).abs()).fold(0.0, f64::max)
        };
        let near = known && (0..duals.len()).all(|row| spread(row) <= 0.6 * duals[row].abs());
        let gaining = self.secant_gap.take().is_none_or(|before| gap < 0.2 * before);
        if near && gaining && plan.is_balanced && self.program.groups.is_empty() {
            duals.iter_mut().zip(secant).for_each(|(dual, secant)| *dual = 0.02 * *dual + 0.98 * secant);
            self.secant_gap = Some(gap);
        }
        for (row, &dual) in duals.iter().enumerate() {
            let change = dual - std::mem::replace(&mut self.prices.rows[row], dual);
            let risky = row > STEPS || (row == STEPS && change < 0.0 && self.program.may_pay());
            if change != 0.0 {
                self.trust[row] = Some(self.trust(row, atom).after(change, if risky { 1.7 } else { 4.0 }));
            }
        }
    }
}
