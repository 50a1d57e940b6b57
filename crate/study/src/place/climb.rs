//! Raising a placement's bound by moving one camera at a time.

use super::cuts::{Cuts, Partial};
use super::layout::{Layout, SpotSet};

pub struct Climb {
    spots: Vec<u32>,
    /// The bound to beat.
    pub height: f64,
    /// Whether a camera has moved.
    pub has_moved: bool,
    /// How many cameras are still to be tried.
    untried: usize,
}

impl Climb {
    /// Starts with the camera whose `turn` it is.
    pub fn new(placement: &[u32], height: f64, turn: usize) -> Self {
        let mut spots = placement.to_vec();
        spots.rotate_left(turn % placement.len());
        Self { untried: spots.len(), spots, height, has_moved: false }
    }

    /// Moves the next camera to its best `allowed` spot, if that is higher. Returns whether any is left to try.
    pub fn step(&mut self, layout: &Layout, cuts: &Cuts, allowed: &dyn Fn(&SpotSet) -> bool) -> bool {
        let (others, mut viewers) = (&self.spots[1..], vec![0; layout.names.len()]);
        let (seen, mut free) = (layout.seen(others), layout.choices());
        seen.iter().for_each(|&site| viewers[site] = 1);
        free.retain(|spot| !self.spots.contains(spot));
        let partial = Partial { layout, spots: others, viewers: &viewers };
        if let Some((spot, height)) = cuts.best_completion(&partial, (&cuts.totals(&seen), &free), self.height, allowed)
        {
            (self.spots[0], self.height, self.has_moved, self.untried) = (spot, height, true, self.spots.len());
        }
        self.spots.rotate_left(1);
        self.untried -= 1;
        self.untried > 0
    }

    pub fn placement(&self) -> SpotSet {
        let mut placement = self.spots.clone();
        placement.sort_unstable();
        placement
    }
}
