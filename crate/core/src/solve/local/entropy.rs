//! The negative entropy `Σ p log₂ p`.

use std::f64::consts::LOG2_E;

use super::{Choices, Cost, Local, normalise};
use crate::linear::dot;
use crate::measure::formulas::log_probability;

/// The tangent treats a rarer successor as this likely, which keeps its slopes finite. Gibbs' inequality holds for any
/// distribution, and these sum to 1 far within rounding.
const RAREST: f64 = 1e-40;

impl Local {
    /// `c_a = Σ_q P_aq log₂ p_q`.
    pub(super) fn entropy_tangent(&mut self, choices: Choices) -> f64 {
        let (p, logs) = (&self.p, &mut self.per_successor);
        logs.clear();
        logs.extend((0..p.len()).map(|slot| if p[slot] < RAREST { RAREST.log2() } else { log_probability(p, slot) }));
        self.tangent.extend((0..choices.count()).map(|action| choices.expect(action, logs)));
        dot(p, logs)
    }

    /// One Newton step on the chosen face, shortened until the objective is at most `ceiling`.
    pub(super) fn entropy_step(&mut self, choices: Choices, q: &[f64], mix: &mut [f64], ceiling: f64) {
        self.per_successor.iter_mut().zip(&self.p).for_each(|(curvature, p)| *curvature = LOG2_E / p.max(RAREST));
        loop {
            self.face.factorise(choices, mix, Some(&self.per_successor));
            let slope = |&action: &usize| self.tangent[action] + q[action];
            let level = slope(&self.face.members[0]);
            self.target.clear();
            self.target.extend(self.face.members.iter().map(|action| level - slope(action)));
            self.face.solve(&mut self.target[1..]);
            self.target[0] = -self.target[1..].iter().sum::<f64>();
            if !self.face.reject(mix, &self.target) {
                break;
            }
        }
        self.trial.clear();
        self.trial.resize(mix.len(), 0.0);
        let (room, blocker) = self.face.room(mix, &self.target);
        let bends = self.bend(choices, mix);
        if bends && self.accept(choices, q, mix, ceiling) {
            return;
        }
        for halvings in 0..50 {
            let length = room / (1u64 << halvings) as f64;
            self.face
                .members
                .iter()
                .zip(&self.target)
                .for_each(|(&a, d)| self.trial[a] = (mix[a] + length * d).max(0.0));
            blocker.filter(|_| halvings == 0).into_iter().for_each(|blocker| self.trial[blocker] = 0.0);
            if self.accept(choices, q, mix, ceiling) {
                return;
            }
        }
    }

    /// Takes the step in the logarithm of each action's rarest successor, which is exact for deterministic actions and
    /// crosses many orders of magnitude at once. Returns whether that differs from a plain step and stays in the simplex.
    fn bend(&mut self, choices: Choices, mix: &[f64]) -> bool {
        let mut furthest: f64 = 0.0;
        for (&action, change) in self.face.members.iter().zip(&self.target) {
            let scale =
                LOG2_E / choices.edges(action).fold(0.0, |most, (slot, p)| (p * self.per_successor[slot]).max(most));
            let exponent = change / scale;
            let share = (mix[action] - scale) + scale * exponent.min(600.0).exp();
            if share < -1e-15 * scale - RAREST * 1e13 {
                return false;
            }
            self.trial[action] = share.max(0.0);
            furthest = furthest.max(exponent.abs());
        }
        furthest > 0.3 || (choices.are_disjoint() && furthest > 1e-4)
    }

    fn accept(&mut self, choices: Choices, q: &[f64], mix: &mut [f64], ceiling: f64) -> bool {
        normalise(&mut self.trial);
        let descends = Self::objective(Cost::NegativeEntropy, choices, q, &self.trial, &mut self.p) <= ceiling;
        if descends {
            mix.copy_from_slice(&self.trial);
        }
        descends
    }
}
