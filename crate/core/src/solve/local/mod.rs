//! One state's problem: the mix μ of its actions that minimises `cost(p_μ) + q·μ`, for a convex cost.
//!
//! Each cost has a tangent plane: a figure `c_a` for each action, with `cost(p_μ) ≥ c·μ` for every mix. So
//! `min_a (c_a + q_a)` bounds the minimum from below, however the mix was found. That is all the certificate relies on.

mod entropy;
mod face;
mod information;

use face::Face;

use crate::linear::dot;
use crate::measure::formulas;

/// What a step from a state costs, as a function of its successor distribution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cost {
    Nothing,
    Information,
    NegativeEntropy,
}

impl Cost {
    #[inline]
    pub fn of(self, p: &[f64]) -> f64 {
        match self {
            Self::Nothing => 0.0,
            Self::Information => formulas::transition_information(p),
            Self::NegativeEntropy => -formulas::entropy(p),
        }
    }
}

/// A state's actions, as distributions over its list of successors.
#[derive(Clone, Copy)]
pub(super) struct Choices<'a> {
    first_edge: &'a [u32],
    slots: &'a [u32],
    probabilities: &'a [f64],
    width: usize,
}

impl<'a> Choices<'a> {
    #[inline]
    pub fn new(first_edge: &'a [u32], slots: &'a [u32], probabilities: &'a [f64], width: usize) -> Self {
        Self { first_edge, slots, probabilities, width }
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.first_edge.len() - 1
    }

    #[inline]
    pub fn edges(&self, action: usize) -> impl Iterator<Item = (usize, f64)> + 'a {
        let span = self.first_edge[action] as usize..self.first_edge[action + 1] as usize;
        self.slots[span.clone()].iter().zip(&self.probabilities[span]).map(|(&slot, &p)| (slot as usize, p))
    }

    /// The mean, under one action, of a figure for each successor.
    #[inline(always)]
    pub fn expect(&self, action: usize, figures: &[f64]) -> f64 {
        self.edges(action).fold(0.0, |sum, (slot, p)| sum + p * figures[slot])
    }

    /// Writes the successor distribution of a mix.
    #[inline]
    pub fn blend(&self, mix: &[f64], p: &mut Vec<f64>) {
        p.clear();
        p.resize(self.width, 0.0);
        for (action, &share) in mix.iter().enumerate().filter(|&(_, &share)| share > 0.0) {
            self.edges(action).for_each(|(slot, probability)| p[slot] += share * probability);
        }
    }

    /// Whether no two actions share a successor.
    fn are_disjoint(&self) -> bool {
        (self.first_edge[self.count()] - self.first_edge[0]) as usize == self.width
    }
}

/// The value of a state's problem before and after solving it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Descent {
    pub before: f64,
    pub after: f64,
    /// The part of `after` that is the convex cost.
    pub cost: f64,
}

/// Solves one state's problem after another, in the same memory.
#[derive(Debug, Default)]
pub(super) struct Local {
    /// The successor distribution of the last mix.
    pub p: Vec<f64>,
    /// The tangent plane at the last mix.
    pub tangent: Vec<f64>,
    per_successor: Vec<f64>,
    face: Face,
    target: Vec<f64>,
    trial: Vec<f64>,
    model: Vec<f64>,
    shift: Vec<f64>,
}

impl Local {
    /// The most passes over one state. A solve that needs more goes on in the next round.
    const PASSES: usize = 100;

    /// Sets [`Self::p`] and [`Self::tangent`] for a mix, and returns its cost.
    #[inline]
    pub fn linearise(&mut self, cost: Cost, choices: Choices, mix: &[f64]) -> f64 {
        choices.blend(mix, &mut self.p);
        self.tangent.clear();
        match cost {
            Cost::Information => self.information_tangent(choices),
            Cost::NegativeEntropy => self.entropy_tangent(choices),
            Cost::Nothing => {
                self.tangent.resize(choices.count(), 0.0);
                0.0
            }
        }
    }

    /// Improves `mix` by an active-set method until the tangent shows it to be within `tolerance` of the minimum.
    /// It leaves the tangent of the final mix.
    pub fn minimise(&mut self, cost: Cost, choices: Choices, q: &[f64], mix: &mut [f64], tolerance: f64) -> Descent {
        let mut own = self.linearise(cost, choices, mix);
        let before = own + dot(q, mix);
        let (mut value, mut idle, mut least_gap) = (before, 0, f64::INFINITY);
        for _ in 0..Self::PASSES {
            let rounding = 8.0 * f64::EPSILON * q.iter().zip(&*mix).fold(own.abs(), |sum, (q, m)| sum + q.abs() * m);
            let gap = value - self.tangent.iter().zip(q).fold(f64::INFINITY, |least, (c, q)| least.min(c + q));
            if gap <= tolerance + rounding || idle > 6 || gap.is_nan() {
                break;
            }
            // Bringing in many actions at once is quicker, but only one at a time is sure to descend.
            let more = |used: usize| if idle == 0 { used + 1 } else { 1 };
            self.face.choose(mix, |a| self.tangent[a] + q[a], value - tolerance - rounding, more);
            match cost {
                Cost::NegativeEntropy => self.entropy_step(choices, q, mix, value + rounding),
                _ => self.information_step(choices, q, mix),
            }
            normalise(mix);
            own = self.linearise(cost, choices, mix);
            let previous = std::mem::replace(&mut value, own + dot(q, mix));
            idle = if value < previous - rounding || gap < 0.99 * least_gap { 0 } else { idle + 1 };
            least_gap = least_gap.min(gap);
        }
        Descent { before, after: value, cost: own }
    }

    /// `cost + q·mix`.
    fn objective(cost: Cost, choices: Choices, q: &[f64], mix: &[f64], p: &mut Vec<f64>) -> f64 {
        choices.blend(mix, p);
        cost.of(p) + dot(q, mix)
    }
}

fn normalise(mix: &mut [f64]) {
    let scale = 1.0 / mix.iter().sum::<f64>();
    mix.iter_mut().for_each(|share| *share *= scale);
}

#[cfg(test)]
mod tests;
