//! Steers the prices. The master's duals jump about while it has few atoms, so each price moves within a trust region
//! that widens for as long as the duals press on its edge.

use super::master::Ranges;
use super::program::{Atom, Goal, LOSS, Prices, Program, STEPS};

/// The share of the tolerance that breaking ties may use up, and likewise keeping the gate prices safe.
const SHARE: f64 = 0.05;

/// The trust region of one price, or of one group's gate prices.
#[derive(Clone, Copy, Debug)]
struct Trust {
    radius: f64,
    /// How many moves in a row have ended on the edge: up if positive, down if negative.
    streak: i32,
}

impl Trust {
    fn after(&mut self, change: f64, growth: f64) {
        let direction = if change.abs() >= 0.999 * self.radius { change.signum() as i32 } else { 0 };
        self.streak = if self.streak.signum() == direction { self.streak + direction } else { direction };
        self.radius = match self.streak.abs() {
            0 if change == 0.0 => self.radius,
            0 => (2.0 * change.abs()).max(0.5 * self.radius),
            streak => (self.radius * growth.powi((streak - 2).max(1))).min(1e150),
        };
    }
}

pub(super) struct Pricing<'a> {
    program: &'a Program,
    pub prices: Prices,
    limits: [Option<Trust>; 2],
    groups: Vec<Trust>,
    /// Scales the price that breaks ties. It shrinks when that price hides a real gain.
    pub patience: f64,
}

impl<'a> Pricing<'a> {
    /// Starts from earlier prices of the limits, if there are any. Otherwise they start at 0, except that entropy
    /// starts with steps so dear that no cycle pays.
    pub fn new(program: &'a Program, gates: Vec<f64>, earlier: Option<[f64; 2]>) -> Self {
        let (mut prices, mut limits) = (Prices { gates, ..Prices::default() }, [None; 2]);
        let mut start = |i: usize, price: f64, share: f64| {
            if program.limits[i].is_some() && price > 0.0 {
                (prices.limits[i], limits[i]) = (price, Some(Trust { radius: share * price, streak: 0 }));
            }
        };
        if program.goal == Goal::NegativeEntropy {
            start(STEPS, program.widest_step(), 0.05);
        }
        earlier.into_iter().flatten().enumerate().for_each(|(i, price)| start(i, price, 0.004));
        let groups = program.groups.iter().map(|group| Trust { radius: 0.3 * group.weight, streak: 0 }).collect();
        Self { program, prices, limits, groups, patience: 1.0 }
    }

    /// Sets the price that breaks ties, so that all of an atom's steps together cost a small part of the tolerance.
    pub fn hasten(&mut self, atom: &Atom) {
        let program = self.program;
        // For information the certificate turns this amount into a relative error, so it must be small outright.
        let scale = if program.goal == Goal::Information { 1.0 } else { program.scale(atom.cost) };
        let steps = program.limits[STEPS].map_or(atom.usage[STEPS], |limit| limit.min(atom.usage[STEPS])).max(1.0);
        let haste = SHARE * self.patience * program.tolerance * scale / steps;
        if program.goal != Goal::Steps && !(0.2 * haste..2.0 * haste).contains(&self.prices.haste) {
            self.prices.haste = haste;
        }
    }

    /// Where the limits' prices may go next. The first radius is about what the atom pays for all it uses.
    pub fn ranges(&self, atom: &Atom) -> Ranges {
        [LOSS, STEPS].map(|i| {
            let (price, radius) = (self.prices.limits[i], self.trust(i, atom).radius);
            ((price - radius).max(0.0), price + radius)
        })
    }

    fn trust(&self, i: usize, atom: &Atom) -> Trust {
        let usage = atom.usage[i].max(self.program.limits[i].unwrap_or(1.0)).max(1e-100);
        self.limits[i].unwrap_or(Trust { radius: [1.0, 0.25][i] * self.program.scale(atom.cost) / usage, streak: 0 })
    }

    /// Moves to the master's duals, which lie within [`Self::ranges`], and towards its gate prices.
    pub fn follow(&mut self, duals: &Prices, atom: &Atom) {
        for i in [LOSS, STEPS] {
            let change = duals.limits[i] - self.prices.limits[i];
            if change != 0.0 {
                let (mut trust, risky) = (self.trust(i, atom), self.program.may_pay() && i == STEPS && change < 0.0);
                trust.after(change, if risky { 1.5 } else { 4.0 });
                (self.limits[i], self.prices.limits[i]) = (Some(trust), duals.limits[i]);
            }
        }
        // Shrinking a plane towards `weight · Σz`, which also lies below the term, makes a cycle that just breaks
        // even at the master's prices cost a little.
        let safety = SHARE * self.program.tolerance;
        for (group, trust) in self.program.groups.iter().zip(&mut self.groups) {
            let (prices, duals) = (&mut self.prices.gates[group.gates.clone()], &duals.gates[group.gates.clone()]);
            let goals = || duals.iter().map(|dual| dual + safety * (group.weight - dual));
            let distance = goals().zip(&*prices).map(|(goal, price)| (goal - price).abs()).fold(0.0, f64::max);
            let share = (trust.radius / distance).min(1.0);
            prices.iter_mut().zip(goals()).for_each(|(price, goal)| *price = (1.0 - share) * *price + share * goal);
            trust.after(share * distance, 1.5);
        }
    }
}
