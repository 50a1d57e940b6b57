//! A face of the simplex of mixes, and the quadratic form on it.

use super::Choices;
use crate::linear::{add_multiple, dot};
use crate::measure::formulas::others;

/// An action depends on those before it if less than this share of its squared difference is its own.
const DEPENDENT: f64 = 1e-18;

const LEAST_PIVOT: f64 = 1e-200;
const NEARLY_CERTAIN: f64 = 0.99;

/// Some actions, of which the first is the reference r, and the Gram matrix K of the others' differences `P_b − P_r`.
#[derive(Debug, Default)]
pub struct Face {
    pub members: Vec<usize>,
    /// The reference's distribution.
    pub reference: Vec<f64>,
    /// `−P_r · (P_b − P_r)` for each member after the reference.
    pub overlaps: Vec<f64>,
    /// The differences, scaled and made orthogonal.
    basis: Vec<f64>,
    /// `K = L D Lᵀ` by rows of the triangle, with 1/D on the diagonal. For disjoint actions, each one's `1 / |P_a|²`.
    factors: Vec<f64>,
    disjoint: bool,
    /// Whether the triangle is that of the members, so that one which drops only has to be taken out of it.
    is_factorised: bool,
}

/// Where a row of a triangle begins.
fn row(i: usize) -> usize {
    i * (i + 1) / 2
}

impl Face {
    /// Takes the actions whose share is above `least`.
    pub fn choose_used(&mut self, mix: &[f64], least: f64) {
        self.members.clear();
        self.members.extend((0..mix.len()).filter(|&action| mix[action] > least));
        self.is_factorised = false;
    }

    /// Takes the actions in use, and up to `more` of those whose slope is below `level`, steepest first.
    pub fn choose(&mut self, mix: &[f64], slope: impl Fn(usize) -> f64, level: f64, more: impl Fn(usize) -> usize) {
        self.choose_used(mix, 0.0);
        let used = self.members.len();
        self.members.extend((0..mix.len()).filter(|&a| mix[a] == 0.0 && slope(a) < level));
        self.members[used..].sort_unstable_by(|&a, &b| slope(a).total_cmp(&slope(b)));
        self.members.truncate(used + more(used));
    }

    /// Makes the likeliest member the reference, and factorises K with a scale for each successor, or with 1. The
    /// scales must stay the same until members are chosen again.
    ///
    /// If the members' distributions are dependent, it writes a `step` that leaves the blend as it is, and returns false.
    pub fn factorise(&mut self, choices: Choices, mix: &[f64], scales: Option<&[f64]>, step: &mut Vec<f64>) -> bool {
        let likelier = |i: usize, j: usize| if mix[self.members[j]] > mix[self.members[i]] { j } else { i };
        let likeliest = (1..self.members.len()).fold(0, likelier);
        if self.is_factorised && likeliest == 0 {
            return true;
        }
        self.members[..=likeliest].rotate_right(1);
        self.reference.clear();
        self.reference.resize(choices.width(), 0.0);
        choices.column(self.members[0]).for_each(|(slot, p)| self.reference[slot] = p);
        self.factors.clear();
        self.overlaps.clear();
        self.basis.clear();
        self.disjoint = scales.is_none() && choices.are_disjoint;
        if self.disjoint {
            let norm = |action| choices.column(action).map(|(_, p)| p * p).sum::<f64>();
            self.factors.extend(self.members.iter().map(|&action| 1.0 / norm(action)));
            self.overlaps.resize(self.members.len() - 1, norm(self.members[0]));
            return true;
        }
        let dependent = (0..self.members.len() - 1).find(|&i| !self.extend(choices, i, scales));
        self.is_factorised = dependent.is_none();
        let Some(dependent) = dependent else { return true };
        step.clear();
        step.resize(self.members.len(), 0.0);
        step[dependent + 1] = 1.0;
        self.substitute_back(&mut step[1..dependent + 2]);
        step[0] = -step.iter().sum::<f64>();
        false
    }

    /// Adds the `i`th difference by modified Gram-Schmidt. Returns whether it is independent of those before it.
    fn extend(&mut self, choices: Choices, i: usize, scales: Option<&[f64]>) -> bool {
        self.basis.extend(self.reference.iter().map(|p| -p));
        let (earlier, own) = self.basis.split_at_mut(i * choices.width());
        choices.column(self.members[i + 1]).for_each(|(slot, p)| own[slot] += p);
        // At a nearly certain successor the difference is minus the sum of the others, which does not cancel.
        if let Some(top) = self.reference.iter().position(|&p| p > NEARLY_CERTAIN) {
            own[top] = -others(own, top);
        }
        self.overlaps.push(-dot(&self.reference, own));
        own.iter_mut().zip(scales.unwrap_or_default()).for_each(|(own, scale)| *own *= scale);
        let mut removed = 0.0;
        for (j, other) in earlier.chunks_exact(choices.width()).enumerate() {
            let product = dot(own, other);
            let multiplier = product * self.factors[row(j) + j];
            add_multiple(own, -multiplier, other);
            self.factors.push(multiplier);
            removed += multiplier * product;
        }
        let pivot = dot(own, own);
        self.factors.push(1.0 / pivot);
        pivot > DEPENDENT * (pivot + removed) && pivot > LEAST_PIVOT
    }

    /// Replaces `b` by `K⁻¹ b`.
    pub fn solve(&self, b: &mut [f64]) {
        if self.disjoint {
            // K is diagonal plus a constant (Sherman and Morrison).
            let mean = dot(b, &self.factors[1..]) / self.factors.iter().sum::<f64>();
            return b.iter_mut().zip(&self.factors[1..]).for_each(|(b, reciprocal)| *b = (*b - mean) * reciprocal);
        }
        (1..b.len()).for_each(|i| b[i] -= dot(&b[..i], &self.factors[row(i)..]));
        (0..b.len()).for_each(|i| b[i] *= self.factors[row(i) + i]);
        self.substitute_back(b);
    }

    fn substitute_back(&self, b: &mut [f64]) {
        for i in (1..b.len()).rev() {
            let (earlier, own) = b.split_at_mut(i);
            add_multiple(earlier, -own[0], &self.factors[row(i)..]);
        }
    }

    /// Drops the members for which a test of their place and their action holds. Returns whether there were any.
    pub fn drop(&mut self, is_dropped: impl Fn(usize, usize) -> bool) -> bool {
        let before = self.members.len();
        for place in (0..before).rev() {
            if is_dropped(place, self.members[place]) {
                self.members.remove(place);
                self.is_factorised &= place > 0;
                if self.is_factorised {
                    self.remove_difference(place - 1);
                }
            }
        }
        self.members.len() < before
    }

    /// Takes a row and its column out of the factors. The later rows take up what that column gave them, by the update of
    /// rank one of Gill, Golub, Murray and Saunders, which only adds to the pivots.
    fn remove_difference(&mut self, gone: usize) {
        let (factors, size) = (&mut self.factors, self.overlaps.len());
        let mut weight = 1.0 / factors[row(gone) + gone];
        for j in gone + 1..size {
            let (lead, old) = (factors[row(j) + gone], 1.0 / factors[row(j) + j]);
            let reciprocal = 1.0 / (old + weight * lead * lead);
            let (kept, taken) = (old * reciprocal, weight * lead * reciprocal);
            factors[row(j) + j] = reciprocal;
            weight *= kept;
            for later in (j + 1..size).map(row) {
                let (own, left) = (factors[later + j], factors[later + gone]);
                factors[later + j] = kept * own + taken * left;
                factors[later + gone] = left - lead * own;
            }
        }
        for i in gone + 1..size {
            factors.copy_within(row(i)..row(i) + gone, row(i - 1));
            factors.copy_within(row(i) + gone + 1..=row(i) + i, row(i - 1) + gone);
        }
        factors.truncate(row(size - 1));
        self.overlaps.remove(gone);
    }

    /// Drops the unused members that a step would make negative. Returns whether there were any.
    pub fn reject(&mut self, mix: &[f64], step: &[f64]) -> bool {
        self.drop(|place, action| !(mix[action] > 0.0 || step[place] >= 0.0))
    }

    /// Takes up to `most` times a step, stopping where a share reaches 0. Returns whether that dropped a member.
    pub fn advance(&mut self, mix: &mut [f64], step: &[f64], most: f64) -> bool {
        let limits = self.members.iter().zip(step).filter(|&(_, &change)| change < 0.0).map(|(&a, d)| (mix[a] / -d, a));
        let blocker = limits.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|blocker| blocker.0 <= most);
        let length = blocker.map_or(most, |blocker| blocker.0);
        if length.is_finite() {
            self.members.iter().zip(step).for_each(|(&a, change)| mix[a] = (mix[a] + length * change).max(0.0));
        }
        let Some((_, blocker)) = blocker else { return false };
        mix[blocker] = 0.0;
        self.drop(|_, action| action == blocker)
    }

    /// Follows a step along which the objective is linear, downhill, until a member drops.
    pub fn slide(&mut self, mix: &mut [f64], step: &mut [f64], slope: impl Fn(usize) -> f64) -> bool {
        let level = slope(self.members[0]);
        if self.members.iter().zip(&*step).map(|(&action, change)| change * (slope(action) - level)).sum::<f64>() >= 0.0
        {
            step.iter_mut().for_each(|change| *change = -*change);
        }
        self.advance(mix, step, f64::INFINITY)
    }
}
