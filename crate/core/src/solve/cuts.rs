//! Tangent planes of a gate group's term `weight · f(z)`. The master sees the term as the highest of them.

use super::program::Group;
use crate::linear::dot;
use crate::measure::formulas::{flow_information, others, spread};

/// How many planes a group keeps for each of its gates.
const KEPT_PER_GATE: usize = 12;

/// The planes of one group. f is convex and homogeneous, so each is `slopes · z`, and any mix of them is one too.
#[derive(Clone, Debug)]
pub(super) struct Cuts {
    pub group: Group,
    pub planes: Vec<Vec<f64>>,
    /// The share of even traffic that is mixed into a point of contact, where f has no gradient at the point itself.
    evenness: f64,
}

impl Cuts {
    pub fn new(group: &Group) -> Self {
        let even = vec![1.0 / group.gates.len() as f64; group.gates.len()];
        Self { planes: vec![tangent(group.weight, &even)], group: group.clone(), evenness: 0.1 }
    }

    /// The group's term, given the entries of all gates.
    pub fn term(&self, entries: &[f64]) -> f64 {
        self.group.weight * flow_information(&entries[self.group.gates.clone()])
    }

    /// Adds a plane if the term exceeds all that there are by more than `slack`. Returns whether it did.
    pub fn separate(&mut self, entries: &[f64], slack: f64) -> bool {
        let (z, term) = (&entries[self.group.gates.clone()], self.term(entries));
        let height = self.planes.iter().map(|plane| dot(plane, z)).fold(f64::NEG_INFINITY, f64::max);
        if term <= height + slack {
            return false;
        }
        // Near one gate alone the tangent is nearly vertical. A flatter plane that still cuts well keeps the LP sound.
        let (total, goal) = (z.iter().sum::<f64>(), height + (0.7 * (term - height)).min(height.abs()));
        let mut evenness = self.evenness;
        loop {
            let shares: Vec<f64> = z.iter().map(|x| (1.0 - evenness) * x / total + evenness / z.len() as f64).collect();
            let plane = tangent(self.group.weight, &shares);
            if dot(&plane, z) >= goal || evenness < 1e-40 {
                self.planes.push(plane);
                return true;
            }
            evenness *= if term > 2.0 * height.abs() { 0.25 } else { 1e-4 };
        }
    }

    /// The mix of the planes with the given weights, or `None` if they have none.
    pub fn slopes(&self, weights: &[f64]) -> Option<Vec<f64>> {
        let total: f64 = weights.iter().sum();
        let slope = |gate: usize| self.planes.iter().zip(weights).map(|(plane, w)| w / total * plane[gate]).sum();
        (total > 0.0).then(|| (0..self.group.gates.len()).map(slope).collect())
    }

    /// Forgets the oldest planes that have no weight, except the first, which keeps the term positive.
    pub fn thin(&mut self, weights: &[f64]) {
        let (mut surplus, mut index) = (self.planes.len().saturating_sub(KEPT_PER_GATE * self.group.gates.len()), 0);
        self.planes.retain(|_| {
            let forgotten = surplus > 0 && index > 0 && weights.get(index) == Some(&0.0);
            (surplus, index) = (surplus - usize::from(forgotten), index + 1);
            !forgotten
        });
    }
}

/// The gradient of `weight · f` at shares that sum to 1: `3ι − 2ι² (1 − share)`.
fn tangent(weight: f64, shares: &[f64]) -> Vec<f64> {
    let iota = 1.0 / spread(shares);
    (0..shares.len()).map(|gate| weight * iota * (3.0 - 2.0 * iota * others(shares, gate))).collect()
}
