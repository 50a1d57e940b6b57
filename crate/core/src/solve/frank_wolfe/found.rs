//! What a run of the loop ends with.

use std::sync::Arc;

use super::certificate::Certificate;
use crate::linear::{DoubleDouble, EliminationOrder};
use crate::solve::program::{Atom, Mix, Prices};

/// Why the loop ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stop {
    /// Its caller had enough, or it is still running.
    #[default]
    Interrupted,
    /// The gap closed.
    Closed,
    /// Neither the value nor the bound moved any more.
    Stalled,
    /// The limits call for more rows than a program may have.
    TooManyRows,
}

/// What the loop has found.
#[derive(Clone, Debug, Default)]
pub struct Found {
    /// The cheapest mix that meets the limits.
    pub mix: Option<Mix>,
    /// No policy that meets the limits costs less.
    pub bound: f64,
    /// What proves the bound, unless that is the program's plain one.
    pub certificate: Option<Arc<Certificate>>,
    /// The best certificate for policies that take about as many steps as the atoms do.
    pub provisional: Option<Arc<Certificate>>,
    pub prices: Prices,
    /// The last atom's, at those prices. It estimates the optimum, and proves nothing.
    pub lagrangian: f64,
    pub rounds: usize,
    pub stop: Stop,
    /// The oracle's order of elimination, if it factorises.
    pub order: Option<EliminationOrder>,
    /// The master's atoms, and the oracle's values and policy, when the loop ended. After a proof the policy is that proof's.
    pub atoms: Vec<Arc<Atom>>,
    pub values: Vec<DoubleDouble>,
    pub policy: Vec<f64>,
}

impl Found {
    pub fn cost(&self) -> f64 {
        self.mix.as_ref().map_or(f64::INFINITY, |mix| mix.cost)
    }

    /// The prices that go with the bound.
    pub fn proved_prices(&self) -> &Prices {
        self.certificate.as_ref().map_or(&self.prices, |certificate| &certificate.prices)
    }
}
