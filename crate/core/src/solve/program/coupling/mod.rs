//! The terms of a goal that tie states together: convex functions of a few linear totals z of the occupancy.

mod gates;

use std::fmt::Debug;
use std::ops::Range;
use std::sync::Arc;

pub use gates::gate_terms;

use super::cost::Expansion;

/// A function f that is convex and homogeneous on `z ≥ 0`. A *pattern* is a z whose entries sum to 1.
///
/// Prices λ of z are *valid* if `λ·z ≤ f(z)` for all z, so that no pattern has a negative reduced cost. The certificate
/// trusts that those of [`Self::first_prices`], [`Self::gradient`] and [`Self::make_valid`] are.
pub trait Coupling: Debug + Send + Sync {
    fn value(&self, totals: &[f64]) -> f64;

    /// Valid prices, from which the loop starts.
    fn first_prices(&self, count: usize) -> Vec<f64>;

    /// The valid prices at which a pattern has no reduced cost.
    fn gradient(&self, pattern: &[f64]) -> Vec<f64>;

    /// The pattern of the least reduced cost at some prices, and about the share by which they are too high.
    fn best_pattern(&self, prices: &[f64]) -> (Vec<f64>, f64);

    /// For each total, how the best pattern changes as its price rises. That is the inverse of the Hessian.
    fn response(&self, pattern: &[f64]) -> Vec<Vec<f64>>;

    /// Its gradient and Hessian at some positive totals.
    fn expand(&self, totals: &[f64], into: &mut Expansion);

    /// Moves prices until they are valid, and then the share `margin` of the way to ones at which no step earns.
    fn make_valid(&self, prices: &mut [f64], margin: f64);

    /// Whether f is too far from a parabola, at some totals, for Newton's method.
    fn is_steep(&self, totals: &[f64]) -> bool;
}

/// A coupling function, and for each of its totals the actions that add to it, with their coefficients.
#[derive(Clone, Debug)]
pub struct Term {
    pub function: Arc<dyn Coupling>,
    pub totals: Vec<Vec<(u32, f64)>>,
}

/// A term in a program, whose totals are the usage of some rows.
#[derive(Clone, Debug)]
pub struct Coupled {
    pub function: Arc<dyn Coupling>,
    pub rows: Range<usize>,
}

impl Coupled {
    /// Its part of a list with an entry for each row.
    pub fn part_of<'a>(&self, all: &'a [f64]) -> &'a [f64] {
        &all[self.rows.clone()]
    }

    /// Its value, given the usage of every row.
    pub fn value(&self, usage: &[f64]) -> f64 {
        self.function.value(self.part_of(usage))
    }

    /// The sum of its totals.
    pub fn sum(&self, usage: &[f64]) -> f64 {
        self.part_of(usage).iter().sum()
    }
}
