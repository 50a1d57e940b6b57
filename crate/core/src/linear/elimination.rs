//! The arithmetic of a factorisation, front by front.

use super::Matrix;
use super::symbolic::{Front, Plan};

/// How many pivot rows are applied together, so that they stay in the cache.
const PANEL: usize = 32;

/// The flows among later states that some fronts have left for their parents, the latest last.
#[derive(Default)]
pub(super) struct Remainders<'a> {
    pub fronts: Vec<&'a Front>,
    pub flows: Vec<f64>,
}

/// Consecutive fronts that are yet to be eliminated, and their part of the factors.
pub(super) struct Elimination<'a> {
    pub plan: &'a Plan,
    pub matrix: &'a Matrix,
    /// By place, the probability of leaving the component.
    pub exit: &'a [f64],
    pub fronts: &'a [Front],
    pub entries: &'a mut [f64],
    pub reciprocals: &'a mut [f64],
}

impl<'a> Elimination<'a> {
    /// Eliminates the fronts. Each takes its children's remainders, and leaves its own.
    pub fn run(self, Remainders { fronts: mut waiting, mut flows }: Remainders<'a>) -> Remainders<'a> {
        let (plan, fronts, mut dense) = (self.plan, self.fronts, Vec::new());
        for front in fronts {
            // A front has one more column than rows, for the probability of leaving the component.
            let (k, size, width) = (front.pivots.len(), front.size(), front.size() + 1);
            dense.clear();
            dense.resize(size * width, 0.0);
            for &(entry, at) in &plan.entries[front.entries.clone()] {
                dense[at as usize] = self.matrix.flow[entry as usize];
            }
            front.pivots.clone().enumerate().for_each(|(i, place)| dense[i * width + size] = self.exit[place]);
            for child in waiting.drain(waiting.len() - front.children..).rev() {
                let at = &plan.in_parent[child.later.clone()];
                let begin = flows.len() - at.len() * (at.len() + 1);
                for (&i, from) in at.iter().zip(flows[begin..].chunks_exact(at.len() + 1)) {
                    let row = &mut dense[i as usize * width..][..width];
                    at.iter().zip(from).for_each(|(&j, flow)| row[j as usize] += flow);
                    row[size] += from[at.len()];
                }
                flows.truncate(begin);
            }
            eliminate(&mut dense, width, &mut self.reciprocals[front.pivots.start - fronts[0].pivots.start..][..k]);

            let (pivot_rows, later_rows) = dense.split_at(k * width);
            let (rows, multipliers) = self.entries[front.offset - fronts[0].offset..].split_at_mut(k * size);
            for (kept, row) in rows.chunks_exact_mut(size).zip(pivot_rows.chunks_exact(width)) {
                kept.copy_from_slice(&row[..size]);
            }
            for (i, row) in later_rows.chunks_exact(width).enumerate() {
                (0..k).for_each(|j| multipliers[j * (size - k) + i] = row[j]);
                flows.extend_from_slice(&row[k..]);
            }
            waiting.extend((size > k).then_some(front));
        }
        Remainders { fronts: waiting, flows }
    }
}

/// Eliminates the leading states of a dense front, one for each reciprocal. The diagonal is never read.
fn eliminate(dense: &mut [f64], width: usize, reciprocals: &mut [f64]) {
    for begin in (0..reciprocals.len()).step_by(PANEL) {
        let end = reciprocals.len().min(begin + PANEL);
        for i in begin..width - 1 {
            let (above, rest) = dense.split_at_mut(i * width);
            let row = &mut rest[..width];
            let mut j = begin;
            while j < end.min(i) {
                j += match end.min(i) - j {
                    1 => reroute::<1>(row, above, reciprocals, j),
                    2 | 3 => reroute::<2>(row, above, reciprocals, j),
                    _ => reroute::<4>(row, above, reciprocals, j),
                };
            }
            if i < end {
                reciprocals[i] = 1.0 / row[i + 1..].iter().sum::<f64>();
            }
        }
    }
}

/// Replaces a row's flows into the `N` pivots from `first` by multipliers, and sends them on as those pivots would.
#[inline(always)]
fn reroute<const N: usize>(row: &mut [f64], above: &[f64], reciprocals: &[f64], first: usize) -> usize {
    let width = row.len();
    let pivots: [&[f64]; N] = std::array::from_fn(|t| &above[(first + t) * width..][..width]);
    let mut multipliers = [0.0; N];
    for t in 0..N {
        let flow = (0..t).fold(row[first + t], |flow, s| flow + multipliers[s] * pivots[s][first + t]);
        multipliers[t] = flow * reciprocals[first + t];
        row[first + t] = multipliers[t];
    }
    if multipliers != [0.0; N] {
        let rest = &mut row[first + N..];
        let pivots = pivots.map(|pivot| &pivot[first + N..][..rest.len()]);
        for (j, entry) in rest.iter_mut().enumerate() {
            *entry = (0..N).fold(*entry, |sum, t| sum + multipliers[t] * pivots[t][j]);
        }
    }
    N
}
