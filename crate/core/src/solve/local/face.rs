//! A face of the simplex of mixes, and the quadratic form on it.

use super::Choices;
use crate::linear::dot;
use crate::measure::formulas::others;

/// A pivot is at least this share of its diagonal entry. Dependent actions then give a long step along which the cost
/// is linear, and the step ends where it drops one of them.
const LEAST_PIVOT: f64 = 1e-13;

/// Some actions, of which the first is the reference r, and the Gram matrix K of the others' differences `P_b − P_r`.
#[derive(Debug, Default)]
pub(super) struct Face {
    pub members: Vec<usize>,
    reference: Vec<f64>,
    differences: Vec<f64>,
    weighted: Vec<f64>,
    /// `K = L D Lᵀ` by rows, with 1/D on the diagonal. For disjoint actions, each member's `1 / |P_a|²`.
    factors: Vec<f64>,
    disjoint: bool,
}

impl Face {
    /// Takes the actions in use, and up to as many again of those whose slope is below `level`, steepest first.
    pub fn choose(&mut self, mix: &[f64], slope: impl Fn(usize) -> f64, level: f64) {
        self.members.clear();
        self.members.extend((0..mix.len()).filter(|&a| mix[a] > 0.0));
        let used = self.members.len();
        self.members.extend((0..mix.len()).filter(|&a| mix[a] == 0.0 && slope(a) < level));
        if self.members.len() > 2 * used + 1 {
            self.members[used..].sort_unstable_by(|&a, &b| slope(a).total_cmp(&slope(b)));
            self.members.truncate(2 * used + 1);
        }
    }

    /// Makes the likeliest member the reference, and factorises K with a weight for each successor, or with 1.
    pub fn factorise(&mut self, choices: Choices, mix: &[f64], weights: Option<&[f64]>) {
        let likeliest =
            (0..self.members.len()).fold(0, |i, j| if mix[self.members[j]] > mix[self.members[i]] { j } else { i });
        self.members.swap(0, likeliest);
        let (width, size) = (choices.width, self.members.len() - 1);
        self.reference.clear();
        self.reference.resize(width, 0.0);
        choices.edges(self.members[0]).for_each(|(slot, p)| self.reference[slot] = p);
        self.factors.clear();
        self.disjoint = choices.are_disjoint();
        if self.disjoint {
            let norm = |a| choices.edges(a).map(|(slot, p)| p * p * weights.map_or(1.0, |w| w[slot])).sum::<f64>();
            return self.factors.extend(self.members.iter().map(|&action| 1.0 / norm(action)));
        }
        self.set_differences(choices);
        self.factors.resize(size * size, 0.0);
        for (i, difference) in self.differences.chunks_exact(width).enumerate() {
            let weighted = weights.map_or(difference, |weights| {
                self.weighted.clear();
                self.weighted.extend(difference.iter().zip(weights).map(|(d, w)| d * w));
                &self.weighted
            });
            let (above, row) = self.factors.split_at_mut(i * size);
            for (j, other) in self.differences.chunks_exact(width).take(i).enumerate() {
                row[j] = dot(weighted, other) - dot(&row[..j], &above[j * size..]);
            }
            let diagonal = dot(weighted, difference);
            let mut pivot = diagonal;
            for j in 0..i {
                let multiplier = row[j] * above[j * size + j];
                pivot -= multiplier * std::mem::replace(&mut row[j], multiplier);
            }
            row[i] = 1.0 / pivot.max(LEAST_PIVOT * diagonal).max(1e-100);
        }
    }

    /// At the reference's likeliest successor the difference is minus the sum of the others, which does not cancel.
    fn set_differences(&mut self, choices: Choices) {
        let top = self.reference.iter().position(|&p| p > 0.99);
        self.differences.clear();
        for &action in &self.members[1..] {
            let begin = self.differences.len();
            self.differences.extend(self.reference.iter().map(|p| -p));
            let difference = &mut self.differences[begin..];
            choices.edges(action).for_each(|(slot, p)| difference[slot] += p);
            top.into_iter().for_each(|top| difference[top] = -others(difference, top));
        }
    }

    /// The reference's distribution.
    pub fn reference(&self) -> &[f64] {
        &self.reference
    }

    /// `−P_r · (P_b − P_r)` for the `i`th member after the reference.
    pub fn overlap(&self, i: usize) -> f64 {
        if self.disjoint {
            1.0 / self.factors[0]
        } else {
            -dot(&self.reference, &self.differences[i * self.reference.len()..])
        }
    }

    /// Replaces `b` by `K⁻¹ b`.
    pub fn solve(&self, b: &mut [f64]) {
        if self.disjoint {
            // K is diagonal plus a constant (Sherman and Morrison).
            let mean = dot(b, &self.factors[1..]) / self.factors.iter().sum::<f64>();
            return b.iter_mut().zip(&self.factors[1..]).for_each(|(b, reciprocal)| *b = (*b - mean) * reciprocal);
        }
        let size = b.len();
        (1..size).for_each(|i| b[i] -= dot(&b[..i], &self.factors[i * size..]));
        (0..size).for_each(|i| b[i] *= self.factors[i * size + i]);
        for i in (1..size).rev() {
            let (earlier, own) = b.split_at_mut(i);
            earlier.iter_mut().zip(&self.factors[i * size..]).for_each(|(b, multiplier)| *b -= multiplier * own[0]);
        }
    }

    /// Drops the unused members that a step would make negative. Returns whether there were any.
    pub fn reject(&mut self, mix: &[f64], step: &[f64]) -> bool {
        let (before, mut step) = (self.members.len(), step.iter());
        self.members.retain(|&action| step.next().is_some_and(|&change| mix[action] > 0.0 || change >= 0.0));
        self.members.len() < before
    }

    /// The longest share of a step, up to all of it, that keeps the mix non-negative, and the member that ends it.
    pub fn room(&self, mix: &[f64], step: &[f64]) -> (f64, Option<usize>) {
        let limits = self.members.iter().zip(step).filter(|&(_, &change)| change < 0.0);
        limits.fold(
            (1.0, None),
            |least, (&a, change)| if mix[a] <= -change * least.0 { (mix[a] / -change, Some(a)) } else { least },
        )
    }
}
