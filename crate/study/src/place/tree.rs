//! Branch and bound: finds a placement that every cut puts above a threshold, or proves that there is none.
//!
//! Cuts may be added and the threshold raised on the way, since neither revives what has been ruled out.

use super::cuts::{Cuts, Partial, largest};
use super::layout::{Layout, SpotSet};

/// A node weighs the cuts that need most: at most so many, with at most so many shares between them.
const MOST_CUTS: usize = 48;
const MOST_SHARES: usize = 1_000_000;

/// The rounds of multiplicative weights in which a node looks for a mix of cuts that rules it out.
const ROUNDS: usize = 24;

/// Shares that sum to 1 but for rounding are enough.
const ENOUGH: f64 = 1.0 - 1e-12;

pub enum Finding {
    /// It is found again until a cut rules it out or it is no longer allowed.
    Above(SpotSet),
    Working,
    /// No allowed placement is above the threshold.
    Exhausted,
}

/// The placements that add some `spots` to those chosen on the way here.
struct Node {
    spots: Vec<u32>,
    /// Each placement worth a look has one of so many first spots.
    branches: usize,
    taken: usize,
    /// Each cut's leak to the chosen spots, for the version of the cuts that the node was last held against.
    totals: Vec<f64>,
    version: Option<usize>,
}

pub struct Tree {
    pub threshold: f64,
    /// About how many spots it has looked at.
    pub work: usize,
    path: Vec<Node>,
    chosen: Vec<u32>,
    viewers: Vec<u16>,
}

impl Tree {
    pub fn new(layout: &Layout, threshold: f64) -> Self {
        let root = Node { spots: layout.choices(), branches: 0, taken: 0, totals: Vec::new(), version: None };
        Self { threshold, work: 0, path: vec![root], chosen: Vec::new(), viewers: vec![0; layout.names.len()] }
    }

    /// Visits one node.
    pub fn step(&mut self, layout: &Layout, cuts: &Cuts, allowed: &dyn Fn(&SpotSet) -> bool) -> Finding {
        let Some(node) = self.path.last_mut() else { return Finding::Exhausted };
        let partial = Partial { layout, spots: &self.chosen, viewers: &self.viewers };
        let left = layout.cameras - self.chosen.len();
        if node.version != Some(cuts.version) {
            (node.totals, node.version) = (cuts.totals(&layout.seen(&self.chosen)), Some(cuts.version));
            self.work += node.narrow(&partial, cuts, self.threshold);
        }
        if left == 1 {
            self.work += node.spots.len();
            if let Some((spot, _)) =
                cuts.best_completion(&partial, (&node.totals, &node.spots), self.threshold, allowed)
            {
                return Finding::Above(partial.with(spot));
            }
        } else if node.taken < node.branches {
            let (spot, mut fresh) = (node.spots[node.taken], Vec::new());
            node.taken += 1;
            partial.fresh(spot, &mut fresh);
            let (spots, totals) = (node.spots[node.taken..].to_vec(), cuts.extended(&node.totals, &fresh));
            let mut child = Node { spots, branches: 0, taken: 0, totals, version: node.version };
            self.chosen.push(spot);
            layout.view(spot).for_each(|site| self.viewers[site] += 1);
            let partial = Partial { layout, spots: &self.chosen, viewers: &self.viewers };
            self.work += child.narrow(&partial, cuts, self.threshold);
            self.path.push(child);
            return Finding::Working;
        }
        self.path.pop();
        self.chosen.pop().into_iter().flat_map(|spot| layout.view(spot)).for_each(|site| self.viewers[site] -= 1);
        Finding::Working
    }
}

impl Node {
    /// Drops the spots that cannot help, and orders the others for few branches. Returns the work done.
    ///
    /// A cut below the threshold *needs* the difference. A spot's *share* is the part of that need which it would meet,
    /// and at most 1. Overlaps only lose, so the shares of a placement above the threshold sum to 1 or more, for every
    /// cut and so for every mix of cuts.
    fn narrow(&mut self, partial: &Partial, cuts: &Cuts, threshold: f64) -> usize {
        let left = partial.layout.cameras - partial.spots.len();
        self.spots.drain(..std::mem::take(&mut self.taken));
        self.branches = (self.spots.len() + 1).saturating_sub(left);
        let mut needy: Vec<usize> = (0..self.totals.len()).filter(|&cut| self.totals[cut] < threshold).collect();
        if left == 1 || self.branches == 0 || needy.is_empty() {
            return 0;
        }
        needy.sort_unstable_by(|&a, &b| self.totals[a].total_cmp(&self.totals[b]));
        needy.truncate((MOST_SHARES / self.spots.len()).clamp(1, MOST_CUTS));
        let (mut shares, mut fresh) = (vec![Vec::with_capacity(self.spots.len()); needy.len()], Vec::new());
        for &spot in &self.spots {
            partial.fresh(spot, &mut fresh);
            for (row, &cut) in shares.iter_mut().zip(&needy) {
                row.push((cuts.gain(partial.layout, cut, spot, &fresh) / (threshold - self.totals[cut])).min(1.0));
            }
        }
        let work = self.spots.len() * needy.len();
        let mut ranked: Vec<(f64, u32)> = rank(&shares, left).into_iter().map(|(s, at)| (s, self.spots[at])).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let is_enough = |best: &&[(f64, u32)]| best.iter().map(|&(share, _)| share).sum::<f64>() >= ENOUGH;
        self.branches = ranked.windows(left).take_while(is_enough).count();
        self.spots = ranked.into_iter().map(|(_, spot)| spot).collect();
        work
    }
}

/// The columns that may be among `left` whose shares are enough in every row, each with its share in the mix of rows
/// that leaves fewest branches.
fn rank(shares: &[Vec<f64>], left: usize) -> Vec<(f64, usize)> {
    let mut sieve = Sieve { left, kept: (0..shares[0].len()).collect(), best: Vec::new(), branches: usize::MAX };
    if shares.iter().any(|row| sieve.sift(row).is_none()) {
        return Vec::new();
    }
    let (mut weights, mut mixed) = (vec![1.0; shares.len()], vec![0.0; shares[0].len()]);
    for round in 1..=if shares.len() > 1 { ROUNDS } else { 0 } {
        let total: f64 = weights.iter().sum();
        mixed.fill(0.0);
        for (row, weight) in shares.iter().zip(&mut weights) {
            *weight /= total;
            mixed.iter_mut().zip(row).for_each(|(mixed, share)| *mixed += *weight * share);
        }
        let Some(least) = sieve.sift(&mixed) else { return Vec::new() };
        let top: Vec<usize> = sieve.kept.iter().copied().filter(|&column| mixed[column] >= least).take(left).collect();
        for (row, weight) in shares.iter().zip(&mut weights) {
            let met: f64 = top.iter().map(|&column| row[column]).sum();
            *weight *= (-2.0 * met.min(2.0) / (round as f64).sqrt()).exp();
        }
    }
    sieve.kept.iter().map(|&column| (sieve.best[column], column)).collect()
}

struct Sieve {
    left: usize,
    kept: Vec<usize>,
    /// The shares that have left fewest `branches`.
    best: Vec<f64>,
    branches: usize,
}

impl Sieve {
    /// Drops the columns that are not enough even with the best others. Returns the least of the best shares, unless
    /// those are not enough either.
    fn sift(&mut self, shares: &[f64]) -> Option<f64> {
        let mut values: Vec<f64> = self.kept.iter().map(|&column| shares[column]).collect();
        let (most, least) = (largest(&mut values, self.left), values[self.left - 1]);
        if most < ENOUGH {
            return None;
        }
        self.kept.retain(|&column| shares[column] >= least || most - least + shares[column] >= ENOUGH);
        let branches = values.iter().filter(|&&share| share * self.left as f64 >= ENOUGH).count();
        if branches < self.branches {
            self.branches = branches;
            shares.clone_into(&mut self.best);
        }
        Some(least)
    }
}
