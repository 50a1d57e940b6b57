//! One state's problem: the mix μ of its actions that minimises `cost(p_μ) + q·μ`, by an active-set method.
//!
//! With the cost's tangent plane c, `min_a (c_a + q_a)` bounds that minimum from below, however the mix was found.

use super::face::Face;
use super::{Choices, Convex, Hessian, StateCost};
use crate::linear::{ROUNDING, add_multiple, dot};
use crate::solve::tuning::mixer::*;

/// The value of a state's problem before and after solving it.
#[derive(Clone, Copy, Debug)]
pub struct Descent {
    pub before: f64,
    pub after: f64,
    /// The part of `after` that is the convex cost.
    pub cost: f64,
}

/// Finds the best mix of one state after another, in the same memory.
#[derive(Debug, Default)]
pub struct Mixer {
    /// The successor distribution of the last mix.
    pub p: Vec<f64>,
    /// The tangent plane at the last mix.
    pub tangent: Vec<f64>,
    /// The actions that the next step may use.
    pub(super) face: Face,
    // Memory for the costs to work in.
    pub(super) per_successor: Vec<f64>,
    pub(super) roots: Vec<f64>,
    pub(super) target: Vec<f64>,
    pub(super) trial: Vec<f64>,
    pub(super) model: Vec<f64>,
    pub(super) shift: Vec<f64>,
    hessian: Hessian,
}

impl Mixer {
    /// Sets [`Self::tangent`] for a mix, and [`Self::p`] if the cost is curved. Returns the cost.
    #[inline]
    pub fn linearise(&mut self, convex: Convex, mix: &[f64]) -> f64 {
        let Some(cost) = convex.cost else {
            self.tangent.clear();
            self.tangent.resize(mix.len(), 0.0);
            return 0.0;
        };
        let value = self.touch(cost, convex.choices, mix);
        self.weigh_tangent(convex.weight);
        convex.weight * value
    }

    /// Improves `mix` until the tangent shows it to be within `tolerance` of the minimum or, unless that is 0, much
    /// nearer than it was. It leaves the tangent of the final mix. `None` if the cost is linear.
    #[inline]
    pub fn minimise(&mut self, convex: Convex, q: &[f64], mix: &mut [f64], tolerance: f64) -> Option<Descent> {
        let Convex { choices, cost, weight } = convex;
        if weight == 1.0 {
            return Some(self.descend(cost?, choices, q, mix, tolerance));
        }
        let cost = cost?;
        let q: Vec<f64> = q.iter().map(|q| q / weight).collect();
        let Descent { before, after, cost } = self.descend(cost, choices, &q, mix, tolerance / weight);
        self.weigh_tangent(weight);
        Some(Descent { before: weight * before, after: weight * after, cost: weight * cost })
    }

    /// Moves `mix` to where its tangent gives the best bound on the minimum, and leaves that tangent.
    pub fn tighten(&mut self, convex: Convex, q: &[f64], mix: &mut [f64]) {
        self.minimise(convex, q, mix, 0.0);
        if convex.cost.is_some_and(|cost| cost.shift_for_bound(mix)) {
            self.linearise(convex, mix);
        }
    }

    /// Prepares [`Self::respond`] at a best mix. Returns the actions in use, unless the mix cannot respond smoothly.
    pub fn factorise_hessian(&mut self, convex: Convex, mix: &[f64]) -> Option<&[usize]> {
        self.face.choose_used(mix, LEAST_RESPONDING);
        let cost = convex.cost.filter(|_| self.face.members.len() > 1)?;
        convex.choices.blend(mix, &mut self.p);
        self.hessian = cost.hessian(convex.choices, mix, self)?;
        self.hessian.scale *= convex.weight;
        Some(&self.face.members)
    }

    /// Takes a rise in q of each action in use but the first, relative to the first, and replaces it by how much that
    /// action's share of the best mix falls. That is the inverse of the Hessian.
    pub fn respond(&self, rises: &mut [f64]) {
        let Hessian { scale, rank_one } = self.hessian;
        self.face.solve(rises);
        if rank_one > 0.0 {
            let (b, solved) = (&self.model, &self.shift);
            add_multiple(rises, -dot(b, rises) / (1.0 / rank_one + dot(b, solved)), solved);
        }
        rises.iter_mut().for_each(|rise| *rise /= scale);
    }

    #[inline]
    fn touch(&mut self, cost: &dyn StateCost, choices: Choices, mix: &[f64]) -> f64 {
        choices.blend(mix, &mut self.p);
        cost.tangent(choices, self)
    }

    #[inline]
    fn weigh_tangent(&mut self, weight: f64) {
        if weight != 1.0 {
            self.tangent.iter_mut().for_each(|slope| *slope *= weight);
        }
    }

    /// The active-set method, on a cost of weight 1.
    fn descend(
        &mut self,
        cost: &dyn StateCost,
        choices: Choices,
        q: &[f64],
        mix: &mut [f64],
        tolerance: f64,
    ) -> Descent {
        let mut own = self.touch(cost, choices, mix);
        let before = own + dot(q, mix);
        let least_size = cost.least_size();
        let mut value = before;
        let mut idle = 0;
        let mut least_gap = f64::INFINITY;
        let mut enough = None;
        for _ in 0..MOST_PASSES {
            let rounding = ROUNDING * q.iter().zip(&*mix).fold(own.abs() + least_size, |sum, (q, m)| sum + q.abs() * m);
            let gap = value - self.tangent.iter().zip(q).fold(f64::INFINITY, |least, (c, q)| least.min(c + q));
            let enough = *enough.get_or_insert(if tolerance > 0.0 { tolerance.max(LEFT * gap.min(1.0)) } else { 0.0 });
            if gap <= enough + rounding || idle > MOST_IDLE_PASSES || gap.is_nan() {
                break;
            }
            // Bringing in many actions at once is quicker, but only one at a time is sure to descend.
            let more = |used: usize| if idle == 0 { used + 1 } else { 1 };
            self.face.choose(mix, |a| self.tangent[a] + q[a], value - tolerance - rounding, more);
            cost.step(choices, q, mix, value + rounding, self);
            normalise(mix);
            own = self.touch(cost, choices, mix);
            let previous = std::mem::replace(&mut value, own + dot(q, mix));
            idle = if value < previous - rounding || gap < PROGRESS * least_gap { 0 } else { idle + 1 };
            least_gap = least_gap.min(gap);
        }
        Descent { before, after: value, cost: own }
    }

    /// `cost + q·mix`.
    pub(super) fn objective(cost: &dyn StateCost, choices: Choices, q: &[f64], mix: &[f64], p: &mut Vec<f64>) -> f64 {
        choices.blend(mix, p);
        cost.value(choices, p) + dot(q, mix)
    }
}

pub(super) fn normalise(mix: &mut [f64]) {
    let scale = 1.0 / mix.iter().sum::<f64>();
    mix.iter_mut().for_each(|share| *share *= scale);
}
