//! A gate group's term `weight · f(z)`, as the master sees it.
//!
//! f is convex and homogeneous, so z can be bought as a sum of patterns of shares s at `weight · f(s)` a unit. Gate
//! prices g are valid, `g·z ≤ weight · f(z)` for all z, when no pattern is a bargain at them. The best bargain solves
//! the problem of an observed state whose actions are the gates.

use super::local::{Choices, Cost, Local};
use super::program::Group;
use crate::measure::formulas::flow_information;

/// How many patterns a group keeps for each of its gates.
const KEPT_PER_GATE: usize = 10;

/// Shares of a group's traffic, and what a unit of such traffic costs.
#[derive(Clone, Debug)]
pub(super) struct Pattern {
    pub shares: Vec<f64>,
    pub cost: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Traffic {
    pub group: Group,
    pub patterns: Vec<Pattern>,
}

impl Traffic {
    pub fn new(group: &Group) -> Self {
        let mut traffic = Self { group: group.clone(), patterns: Vec::new() };
        traffic.offer(vec![1.0 / group.rows.len() as f64; group.rows.len()]);
        traffic
    }

    pub fn offer(&mut self, shares: Vec<f64>) {
        let cost = self.group.weight * flow_information(&shares);
        self.patterns.extend(cost.is_normal().then_some(Pattern { shares, cost }));
    }

    /// The pattern that is the best bargain at some prices, and at most how much a unit of any pattern saves.
    pub fn bargain(&self, prices: &[f64]) -> (Vec<f64>, f64) {
        let q: Vec<f64> = prices[self.group.rows.clone()].iter().map(|price| -price / self.group.weight).collect();
        let (indices, ones): (Vec<u32>, _) = ((0..=q.len() as u32).collect(), vec![1.0; q.len()]);
        let (mut shares, mut local) = (vec![1.0 / q.len() as f64; q.len()], Local::default());
        local.minimise(Cost::Information, Choices::new(&indices, &indices, &ones, q.len()), &q, &mut shares, 0.0);
        let saving = local.tangent.iter().zip(&q).map(|(c, q)| -(c + q)).fold(0.0, f64::max);
        (shares, self.group.weight * saving)
    }

    /// Makes prices valid by moving them towards the weight, at which every pattern has `weight / (gates − 1)` to spare.
    /// `safety` moves them further, so that a cycle which just breaks even at the master's prices costs a little.
    pub fn validate(&self, prices: &mut [f64], safety: f64) {
        let (weight, saving) = (self.group.weight, self.bargain(prices).1);
        let share = (saving / (saving + weight / (self.group.rows.len() - 1) as f64) + safety).min(1.0);
        prices[self.group.rows.clone()].iter_mut().for_each(|price| *price = (1.0 - share) * *price + share * weight);
    }

    /// Forgets the oldest patterns of which nothing was bought.
    pub fn thin(&mut self, bought: &[f64]) {
        let (mut surplus, mut bought) =
            (self.patterns.len().saturating_sub(KEPT_PER_GATE * self.group.rows.len()), bought.iter());
        self.patterns.retain(|_| {
            let forgotten = bought.next() == Some(&0.0) && surplus > 0;
            surplus -= usize::from(forgotten);
            !forgotten
        });
    }
}
