//! What one camera forces at each spot.

use indexmap::IndexMap;
use serde::Serialize;
use veilwalk_core::{ExtendedReal, Problem, Result, Settings, Status};
use veilwalk_scenario::Scenario;

use super::layout::{Layout, Odds};
use super::{PlaceOptions, Spot};
use crate::plan::{Plan, Step};
use crate::request::Reply;

/// The spots for one camera, by the leak that they force.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RankedSpots {
    /// The best heading at each state where a camera may stand, the highest value first.
    pub ranked: Vec<RankedSpot>,
    /// How many solves ended without a proof. They are left out.
    pub unproved: usize,
}

/// A camera, and the least leak against it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RankedSpot {
    /// The camera.
    pub spot: Spot,
    /// The least leak.
    pub value: ExtendedReal,
}

/// The plan that solves for every spot alone. A request's number is its spot's.
pub struct SpotRanker {
    layout: Layout,
    tolerance: f64,
    /// For each spot that has been asked about, its value if that is in.
    values: Vec<Option<f64>>,
    unproved: usize,
}

impl SpotRanker {
    /// Finds what each candidate would see.
    ///
    /// # Errors
    /// As for [`place`](super::place).
    pub fn new(
        problem: &Problem,
        scenario: Option<&Scenario>,
        options: &PlaceOptions,
        settings: Settings,
    ) -> Result<Self> {
        let layout = Layout::new(scenario, problem, options)?;
        Ok(Self { layout, tolerance: settings.tolerance(), values: Vec::new(), unproved: 0 })
    }
}

impl Plan for SpotRanker {
    type Output = RankedSpots;

    fn step(&mut self) -> Step {
        let spot = self.values.len();
        if spot == self.layout.spots.len() {
            return Step::Idle;
        }
        self.values.push(None);
        let chances = self.layout.chances(&Odds::from([(vec![spot as u32], 1.0)]));
        Step::Ask(spot, self.layout.request(&chances, self.tolerance))
    }

    fn record(&mut self, spot: usize, reply: Reply) {
        let Reply::Found(found) = reply else { return };
        match found.summary.status {
            Some(Status::Optimal) => self.values[spot] = found.summary.value.map(|value| value.0),
            Some(Status::Infinite) => self.values[spot] = Some(f64::INFINITY),
            Some(Status::Infeasible) => {}
            Some(Status::Stopped | Status::Unbounded) | None => self.unproved += 1,
        }
    }

    fn result(&self) -> RankedSpots {
        let solved = self.layout.spots.iter().zip(&self.values).filter_map(|(spot, value)| Some((spot, (*value)?)));
        let mut solved: Vec<(&Spot, f64)> = solved.collect();
        solved.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut stands = IndexMap::new();
        for (spot, value) in solved {
            stands.entry(spot.stand()).or_insert_with(|| RankedSpot { spot: spot.clone(), value: ExtendedReal(value) });
        }
        RankedSpots { ranked: stands.into_values().collect(), unproved: self.unproved }
    }

    fn size(&self) -> Option<usize> {
        Some(self.layout.spots.len())
    }
}
