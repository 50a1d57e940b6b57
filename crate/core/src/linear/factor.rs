//! Multifrontal LU factors of I − P by the rule of Grassmann, Taksar and Heyman.
//!
//! Eliminating a state reroutes the flows into it, and its pivot is the sum of its remaining outflows. Nothing is ever
//! subtracted, so every entry, and every solution for a non-negative right-hand side, is accurate to its own last digits
//! however long the runs are. General sparse LU cannot do that: it loses a leak of 1e-12 in forming a pivot.

use std::sync::Arc;

use super::Matrix;
use super::elimination::{Elimination, Remainders};
use super::symbolic::{Front, Plan};
use crate::threads;

/// `I − P = (I − M)(D − U)` within each strongly connected component, with M, D and U non-negative.
#[derive(Debug)]
pub(super) struct Factors {
    pub plan: Arc<Plan>,
    pub entries: Vec<f64>,
    /// 1/D, by place.
    pub reciprocals: Vec<f64>,
}

impl Factors {
    pub fn new(plan: Arc<Plan>) -> Self {
        Self { entries: Vec::new(), reciprocals: vec![0.0; plan.order.len()], plan }
    }

    /// Factorises a matrix that has the plan's pattern: first the branches, which need nothing of one another.
    pub fn compute(&mut self, matrix: &Matrix) {
        let plan = &*self.plan;
        self.entries.resize(plan.factor_size, 0.0);
        let mut exit: Vec<f64> = plan.order.iter().map(|&state| matrix.exit[state as usize]).collect();
        plan.crossings.iter().for_each(|&(row, _, entry)| exit[row as usize] += matrix.flow[entry as usize]);
        let (mut entries, mut reciprocals) = (&mut self.entries[..], &mut self.reciprocals[..]);
        let stretches = plan.stretches.iter().filter_map(|stretch| {
            let fronts = &plan.fronts[stretch.fronts.clone()];
            let (first, last) = (fronts.first()?, fronts.last()?);
            let entries = entries.split_off_mut(..last.offset + last.factor_size() - first.offset)?;
            let reciprocals = reciprocals.split_off_mut(..last.pivots.end - first.pivots.start)?;
            Some((stretch.is_branch, Elimination { plan, matrix, exit: &exit, fronts, entries, reciprocals }))
        });
        let (branches, trunk): (Vec<_>, Vec<_>) = stretches.partition(|&(is_branch, _)| is_branch);
        let mut left = threads::map(branches.into_iter(), |(_, branch)| branch.run(Remainders::default())).into_iter();
        let (mut trunk, mut remainders) = (trunk.into_iter(), Remainders::default());
        for stretch in &plan.stretches {
            if let Some(left) = stretch.is_branch.then(|| left.next()).flatten() {
                remainders.fronts.extend(left.fronts);
                remainders.flows.extend(left.flows);
            } else if let Some((_, part)) = trunk.next() {
                remainders = part.run(remainders);
            }
        }
    }

    /// A front's pivot rows (multipliers left of the diagonal, U right of it), and each pivot's later multipliers.
    pub fn blocks(&self, front: &Front) -> (&[f64], &[f64]) {
        let k = front.pivots.len();
        self.entries[front.offset..][..front.factor_size()].split_at(k * front.size())
    }

    /// Solves `(I − P) v = b` in place.
    pub fn solve(&self, matrix: &Matrix, b: &mut [f64]) {
        let mut v: Vec<f64> = self.plan.order.iter().map(|&state| b[state as usize]).collect();
        let mut crossings = self.plan.crossings.iter().peekable();
        let mut gathered = Vec::new();
        for tree in self.plan.fronts.split_inclusive(|front| front.later.is_empty()) {
            let end = tree[tree.len() - 1].pivots.end;
            while let Some(&(row, column, entry)) = crossings.next_if(|crossing| (crossing.0 as usize) < end) {
                v[row as usize] += matrix.flow[entry as usize] * v[column as usize];
            }
            for front in tree {
                let ((rows, multipliers), first) = (self.blocks(front), front.pivots.start);
                let later = &self.plan.later[front.later.clone()];
                for (i, row) in rows.chunks_exact(front.size()).enumerate() {
                    let own = v[first + i] + dot(&row[..i], &v[first..first + i]);
                    v[first + i] = own;
                    later.iter().zip(&multipliers[i * later.len()..]).for_each(|(&q, m)| v[q as usize] += m * own);
                }
            }
            for front in tree.iter().rev() {
                self.gather(front, &v, &mut gathered);
                for (i, row) in self.blocks(front).0.chunks_exact(front.size()).enumerate().rev() {
                    let place = front.pivots.start + i;
                    gathered[i] = (gathered[i] + dot(&row[i + 1..], &gathered[i + 1..])) * self.reciprocals[place];
                    v[place] = gathered[i];
                }
            }
        }
        self.plan.order.iter().zip(v).for_each(|(&state, value)| b[state as usize] = value);
    }

    /// The same for `count` right-hand sides, which lie side by side for each state.
    pub fn solve_many(&self, matrix: &Matrix, b: &mut [f64], count: usize) {
        let span =
            |place: usize| self.plan.order[place] as usize * count..(self.plan.order[place] as usize + 1) * count;
        let add = |b: &mut [f64], to: usize, factor: f64, from: usize| {
            if let Ok([to, from]) = b.get_disjoint_mut([span(to), span(from)]) {
                add_multiple(to, factor, from);
            }
        };
        let mut crossings = self.plan.crossings.iter().peekable();
        for tree in self.plan.fronts.split_inclusive(|front| front.later.is_empty()) {
            let end = tree[tree.len() - 1].pivots.end;
            while let Some(&(row, column, entry)) = crossings.next_if(|crossing| (crossing.0 as usize) < end) {
                add(b, row as usize, matrix.flow[entry as usize], column as usize);
            }
            let later = |front: &Front| self.plan.later[front.later.clone()].iter().map(|&q| q as usize);
            for front in tree {
                let (rows, multipliers) = self.blocks(front);
                for (i, (own, row)) in front.pivots.clone().zip(rows.chunks_exact(front.size())).enumerate() {
                    (front.pivots.start..own).zip(row).for_each(|(earlier, &m)| add(b, own, m, earlier));
                    later(front).zip(&multipliers[i * front.later.len()..]).for_each(|(q, &m)| add(b, q, m, own));
                }
            }
            for front in tree.iter().rev() {
                for (own, row) in front.pivots.clone().zip(self.blocks(front).0.chunks_exact(front.size())).rev() {
                    let onward = (own + 1..front.pivots.end).chain(later(front));
                    onward.zip(&row[own + 1 - front.pivots.start..]).for_each(|(q, &u)| add(b, own, u, q));
                    b[span(own)].iter_mut().for_each(|value| *value *= self.reciprocals[own]);
                }
            }
        }
    }

    /// Solves `(I − P)ᵀ x = b` in place.
    pub fn solve_transposed(&self, matrix: &Matrix, b: &mut [f64]) {
        let mut x: Vec<f64> = self.plan.order.iter().map(|&state| b[state as usize]).collect();
        let mut crossings = self.plan.crossings.iter().rev().peekable();
        let mut gathered = Vec::new();
        for tree in self.plan.fronts.split_inclusive(|front| front.later.is_empty()).rev() {
            for front in tree {
                let (k, first) = (front.pivots.len(), front.pivots.start);
                let later = &self.plan.later[front.later.clone()];
                for (i, row) in self.blocks(front).0.chunks_exact(front.size()).enumerate() {
                    let own = x[first + i] * self.reciprocals[first + i];
                    x[first + i] = own;
                    if own != 0.0 {
                        add_multiple(&mut x[first + i + 1..first + k], own, &row[i + 1..k]);
                        later.iter().zip(&row[k..]).for_each(|(&q, u)| x[q as usize] += u * own);
                    }
                }
            }
            for front in tree.iter().rev() {
                let ((rows, multipliers), k) = (self.blocks(front), front.pivots.len());
                self.gather(front, &x, &mut gathered);
                for (i, row) in rows.chunks_exact(front.size()).enumerate().rev() {
                    let own = gathered[i] + dot(&gathered[k..], &multipliers[i * front.later.len()..]);
                    x[front.pivots.start + i] = own;
                    add_multiple(&mut gathered[..i], own, &row[..i]);
                }
            }
            let begin = tree[0].pivots.start;
            while let Some(&(row, column, entry)) = crossings.next_if(|crossing| crossing.0 as usize >= begin) {
                x[column as usize] += matrix.flow[entry as usize] * x[row as usize];
            }
        }
        self.plan.order.iter().zip(x).for_each(|(&state, value)| b[state as usize] = value);
    }

    fn gather(&self, front: &Front, from: &[f64], into: &mut Vec<f64>) {
        into.clear();
        into.extend(from[front.pivots.clone()].iter().copied());
        into.extend(self.plan.later[front.later.clone()].iter().map(|&q| from[q as usize]));
    }
}

/// The dot product over the length of `a`, in running sums that vectorise: eight, so that a long one never waits for
/// the last addition, and then four.
#[inline]
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_eights, a), (b_eights, b)) = (a.as_chunks::<8>(), b[..a.len()].as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a_eights.iter().zip(b_eights) {
        sums = std::array::from_fn(|t| sums[t] + a[t] * b[t]);
    }
    let mut sums: [f64; 4] = std::array::from_fn(|t| sums[t] + sums[t + 4]);
    let (a_four, b_four) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    if let Some((a, b)) = a_four.0.first().zip(b_four.0.first()) {
        sums = std::array::from_fn(|t| sums[t] + a[t] * b[t]);
    }
    a_four.1.iter().zip(b_four.1).fold((sums[0] + sums[2]) + (sums[1] + sums[3]), |sum, (a, b)| sum + a * b)
}

/// `into += factor · from`.
#[inline]
pub(crate) fn add_multiple(into: &mut [f64], factor: f64, from: &[f64]) {
    into.iter_mut().zip(from).for_each(|(into, from)| *into += factor * from);
}
