//! The convex costs of a state. Each is a [`StateCost`] in a file of its own.

mod divergence;
mod entropy;
mod expansion;
mod face;
mod information;
mod mixer;
mod newton;
#[cfg(test)]
mod tests;

use std::fmt::Debug;

pub use divergence::{Divergence, undominated};
pub use entropy::NegativeEntropy;
pub use expansion::Expansion;
pub use information::Information;
pub use mixer::Mixer;
use mixer::normalise;

use super::choices::Choices;

/// A convex function of the distribution p of a state's successors.
///
/// The certificate trusts [`Self::tangent`], [`Self::least`] and [`Self::own_bound`]. The rest decides only how fast
/// the best mix is found. `newton.rs` has a step and a Hessian for any cost that is a sum over the successors.
pub trait StateCost: Debug + Send + Sync {
    fn value(&self, choices: Choices, p: &[f64]) -> f64;

    /// No mix of the state's actions costs less.
    fn least(&self, choices: Choices) -> f64;

    /// Returns the value at `mixer.p`, and sets `mixer.tangent` to a plane that touches there: a slope `c_a` for each
    /// action, with `value(p_μ) ≥ c·μ` for every mix μ.
    fn tangent(&self, choices: Choices, mixer: &mut Mixer) -> f64;

    /// Moves `mix` towards the minimum of `value(p_μ) + q·μ` on `mixer.face`, and leaves that at most `ceiling`.
    fn step(&self, choices: Choices, q: &[f64], mix: &mut [f64], ceiling: f64, mixer: &mut Mixer);

    /// Factorises the Hessian on `mixer.face` at `mixer.p`. `None` if it is singular.
    fn hessian(&self, choices: Choices, mix: &[f64], mixer: &mut Mixer) -> Option<Hessian>;

    /// Its Hessian in p is a diagonal, which this writes, and a multiple of `p pᵀ`, which it returns.
    fn curvatures(&self, p: &[f64], diagonal: &mut Vec<f64>) -> f64;

    /// Whether it is so steep at a single action's successors that a first policy should mix.
    fn is_steep(&self, _p: &[f64]) -> bool {
        true
    }

    /// Whether it is infinite for a certain move, so that an earlier mix may be no start.
    fn is_infinite_if_certain(&self) -> bool {
        false
    }

    /// Moves a best mix to where its tangent gives a better bound. Returns whether it may have moved.
    fn shift_for_bound(&self, _mix: &mut [f64]) -> bool {
        false
    }

    /// Its slopes are rounded as if the value were at least this large.
    fn least_size(&self) -> f64 {
        0.0
    }

    /// A cost that is 0 at some mix needs a bound that is finer there than any tangent plane.
    fn own_bound(&self) -> Option<&dyn OwnBound> {
        None
    }
}

/// `scale · (K + rank_one · b bᵀ)`, with K factorised in `mixer.face`, b in `mixer.model` and `K⁻¹b` in `mixer.shift`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hessian {
    scale: f64,
    rank_one: f64,
}

/// A bound on all mixes of a state at once, near the one that is free.
pub trait OwnBound: Sync {
    /// A share for each action of the polytope: the mix that costs nothing, or all 0 at a state that has none.
    fn free_policy(&self) -> &[f64];

    /// The best step under a multiple of the cost, unless it is too far from the free mix. It moves `p` from that mix's
    /// successor distribution to its own.
    fn best_step(&self, weight: f64, costs: &LinearCosts, p: &mut [f64]) -> Option<BestStep>;
}

/// All that a step from one state pays besides its convex cost.
#[derive(Clone, Copy)]
pub struct LinearCosts<'a> {
    pub free_mix: &'a [f64],
    pub per_action: &'a [f64],
    pub per_successor: &'a [f64],
    /// `V(next) − V(s)` for each successor.
    pub rises: &'a [f64],
}

#[derive(Clone, Copy, Debug)]
pub struct BestStep {
    /// What it costs, a little less than it really does.
    pub cost: f64,
    /// That cost and the expected rise of V.
    pub change: f64,
    /// By how much any mix can break the certificate's inequality, beyond rounding.
    pub shortfall: f64,
}

/// One state's actions, and the part of their cost that is not linear in the mix.
#[derive(Clone, Copy)]
pub struct Convex<'a> {
    pub choices: Choices<'a>,
    /// `None` where the cost is linear.
    pub cost: Option<&'a dyn StateCost>,
    /// The positive multiple of it that the state pays.
    pub weight: f64,
}

impl Convex<'_> {
    pub fn is_curved(self) -> bool {
        self.cost.is_some()
    }

    #[inline]
    pub fn value(self, p: &[f64]) -> f64 {
        self.cost.map_or(0.0, |cost| self.weight * cost.value(self.choices, p))
    }

    pub fn least(self) -> f64 {
        self.cost.map_or(0.0, |cost| self.weight * cost.least(self.choices))
    }

    pub fn is_infinite_if_certain(self) -> bool {
        self.cost.is_some_and(|cost| cost.is_infinite_if_certain())
    }
}
