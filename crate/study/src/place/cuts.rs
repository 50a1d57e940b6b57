//! The replies so far, as bounds on every placement.

use std::collections::VecDeque;

use super::layout::{Layout, SpotSet};
use veilwalk_core::State;

/// The oldest cuts are forgotten once they hold this many numbers in all.
const MEMORY: usize = 20_000_000;

/// An admissible policy leaks `base + Σ gains` over the sites that a placement sees. The best reply leaks no more.
#[derive(Clone, Debug)]
pub struct Cut {
    pub base: f64,
    /// Not negative, and infinite where the policy's move is certain.
    pub gains: Vec<f64>,
}

impl Cut {
    pub fn gain(&self, sites: impl IntoIterator<Item = State>) -> f64 {
        sites.into_iter().map(|site| self.gains[site]).sum()
    }

    /// The leak where some distinct sites are seen.
    pub fn at(&self, sites: &[State]) -> f64 {
        self.base + self.gain(sites.iter().copied())
    }
}

/// The sum of the `count` largest values, which it moves to the front, with the least of them last.
pub fn largest(values: &mut [f64], count: usize) -> f64 {
    values.select_nth_unstable_by(count - 1, |a, b| b.total_cmp(a));
    values[..count].iter().sum()
}

#[derive(Default)]
pub struct Cuts {
    /// Each with its gain from each useful spot alone.
    all: VecDeque<(Cut, Vec<f64>)>,
    /// How many have ever been added.
    pub version: usize,
}

impl Cuts {
    /// Adds a cut, and returns what it allows no placement to exceed: the leak if the best views did not overlap.
    pub fn add(&mut self, layout: &Layout, cut: Cut) -> f64 {
        let alone: Vec<f64> = (0..layout.useful as u32).map(|spot| cut.gain(layout.view(spot))).collect();
        let ceiling = cut.base + largest(&mut alone.clone(), layout.cameras).min(cut.gains.iter().sum());
        if self.all.len() * (cut.gains.len() + alone.len()) > MEMORY {
            self.all.pop_front();
        }
        self.all.push_back((cut, alone));
        self.version += 1;
        ceiling
    }

    /// Each cut's leak where some distinct sites are seen.
    pub fn totals(&self, sites: &[State]) -> Vec<f64> {
        self.all.iter().map(|(cut, _)| cut.at(sites)).collect()
    }

    /// The totals once some more sites are seen.
    pub fn extended(&self, totals: &[f64], sites: &[State]) -> Vec<f64> {
        self.all.iter().zip(totals).map(|((cut, _), total)| total + cut.gain(sites.iter().copied())).collect()
    }

    /// What a placement's value does not exceed.
    pub fn bound(&self, layout: &Layout, placement: &[u32]) -> f64 {
        self.totals(&layout.seen(placement)).into_iter().fold(f64::INFINITY, f64::min)
    }

    /// What a spot adds to a cut, given the sites of its view that are `fresh`.
    pub fn gain(&self, layout: &Layout, cut: usize, spot: u32, fresh: &[State]) -> f64 {
        let (cut, alone) = &self.all[cut];
        let is_all_fresh = fresh.len() == layout.views[spot as usize].len();
        if is_all_fresh { alone[spot as usize] } else { cut.gain(fresh.iter().copied()) }
    }

    /// The placement with the highest bound above `floor` that one of some spots completes, of those that are `allowed`.
    pub fn best_completion(
        &self,
        partial: &Partial,
        (totals, spots): (&[f64], &[u32]),
        mut floor: f64,
        allowed: &dyn Fn(&SpotSet) -> bool,
    ) -> Option<(u32, f64)> {
        let mut order: Vec<usize> = (0..totals.len()).collect();
        order.sort_unstable_by(|&a, &b| totals[a].total_cmp(&totals[b]));
        let (mut best, mut fresh) = (None, Vec::new());
        for &spot in spots {
            let mut low = order.iter().take_while(|&&cut| totals[cut] <= floor);
            if low.any(|&cut| totals[cut] + self.all[cut].1[spot as usize] <= floor) {
                continue;
            }
            partial.fresh(spot, &mut fresh);
            let mut bound = f64::INFINITY;
            for &cut in &order {
                if totals[cut] >= bound || bound <= floor {
                    break;
                }
                bound = bound.min(totals[cut] + self.gain(partial.layout, cut, spot, &fresh));
            }
            if bound > floor && allowed(&partial.with(spot)) {
                (best, floor) = (Some((spot, bound)), bound);
            }
        }
        best
    }
}

/// Some of a placement's spots.
pub struct Partial<'a> {
    pub layout: &'a Layout,
    pub spots: &'a [u32],
    /// For each site, how many of them see it.
    pub viewers: &'a [u16],
}

impl Partial<'_> {
    /// The sites that another spot adds.
    pub fn fresh(&self, spot: u32, sites: &mut Vec<State>) {
        sites.clear();
        sites.extend(self.layout.view(spot).filter(|&site| self.viewers[site] == 0));
    }

    pub fn with(&self, spot: u32) -> SpotSet {
        let mut placement = [self.spots, &[spot]].concat();
        placement.sort_unstable();
        placement
    }
}
