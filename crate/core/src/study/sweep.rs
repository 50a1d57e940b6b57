//! The price of secrecy: the least information against `reach`, or against `max_steps`.
//!
//! The curve is convex, and each solve gives its slope as a price. Between two points it lies in the triangle of their
//! chord and tangents, so the next point goes to the apex of the tallest triangle.

use serde::{Deserialize, Serialize};

use super::Variant;
use crate::{Figure, Objective, Problem, Settings, Solution, Status, Summary};

/// The most points on a curve.
const MOST_POINTS: usize = 25;

/// A triangle is flat enough at this height, with the whole curve scaled to a unit square.
const FLAT: f64 = 0.002;

/// The curve is followed to within this share of its width of where it stops being finite.
const EDGE: f64 = 0.004;

/// The limit that a curve varies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Vary {
    /// The least probability of reaching a target.
    Reach,
    /// The most expected steps.
    MaxSteps,
}

/// One solve on a curve.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Point {
    /// The value of the varied limit.
    pub limit: f64,
    /// The result there.
    #[serde(flatten)]
    pub summary: Summary,
}

/// A trade-off curve.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Curve {
    /// The limit that varies.
    pub vary: Vary,
    /// By ascending limit.
    pub points: Vec<Point>,
    /// What the user should know.
    pub notes: Vec<String>,
}

/// Chooses the points of a curve. Ask for variants with [`Self::propose`], solve them in any order, and [`Self::record`]
/// each result. The curve is complete when nothing is proposed and nothing is outstanding.
#[derive(Clone, Debug)]
pub struct Sweep {
    curve: Curve,
    base: Variant,
    queued: Vec<Variant>,
    outstanding: Vec<Variant>,
    /// For `max_steps`: the steps of the shortest route, and of the optimum without a limit.
    range: (Option<f64>, Option<f64>),
}

impl Sweep {
    /// Begins with the two ends of the curve.
    pub fn new(problem: &Problem, vary: Vary) -> Self {
        let base = Variant::of(problem, Objective::Information);
        let unlimited = Variant { max_steps: None, ..base };
        let queued = match vary {
            Vary::Reach => vec![Variant { reach: None, ..base }, Variant { reach: Some(0.0), ..base }],
            Vary::MaxSteps => vec![unlimited, Variant { objective: Objective::Steps, ..unlimited }],
        };
        let curve = Curve { vary, points: Vec::new(), notes: Vec::new() };
        Self { curve, base, queued, outstanding: Vec::new(), range: (None, None) }
    }

    /// The next variant to solve, if one can be chosen from the results so far.
    pub fn propose(&mut self) -> Option<Variant> {
        let variant = self.queued.pop().or_else(|| self.next_limit().map(|limit| self.at(limit)))?;
        self.outstanding.push(variant);
        Some(variant)
    }

    /// Takes the result of a proposed variant.
    pub fn record(&mut self, variant: Variant, summary: Summary) {
        self.outstanding.retain(|&other| other != variant);
        let limit = match self.curve.vary {
            Vary::Reach => variant.reach.or(summary.reach),
            Vary::MaxSteps => variant.max_steps,
        };
        let Some(limit) = limit else { return self.record_range(variant.objective, summary) };
        if variant == self.at(0.0) {
            // The curve is flat up to what the optimum achieves unasked.
            let knee = summary.reach_probability.filter(|&r| r > 1e-3 && r < summary.max_reach.unwrap_or(0.0) - 1e-3);
            self.queued.extend(knee.map(|reach| self.at(reach)));
        }
        let place = self.curve.points.partition_point(|point| point.limit < limit);
        self.curve.points.insert(place, Point { limit, summary });
    }

    /// Whether every proposed variant has been recorded.
    pub fn is_idle(&self) -> bool {
        self.outstanding.is_empty()
    }

    /// The curve so far.
    pub fn curve(&self) -> Curve {
        let mut curve = self.curve.clone();
        let values: Vec<f64> = curve.points.iter().filter_map(value).collect();
        let level = |v: &f64| (v - values[0]).abs() <= 1e-5 * v.max(1.0);
        if values.len() > 1 && values.len() == curve.points.len() && values.iter().all(level) {
            curve.notes.push("The curve is flat: this limit costs no information here.".into());
        }
        curve
    }

    fn at(&self, limit: f64) -> Variant {
        match self.curve.vary {
            Vary::Reach => Variant { reach: Some(limit), ..self.base },
            Vary::MaxSteps => Variant { max_steps: Some(limit), ..self.base },
        }
    }

    fn record_range(&mut self, objective: Objective, summary: Summary) {
        let steps = summary.expected_steps.map(|steps| steps.0);
        *if objective == Objective::Steps { &mut self.range.0 } else { &mut self.range.1 } = steps;
        if let Some(why) = summary.explanation.filter(|why| steps.is_none() && !self.curve.notes.contains(why)) {
            self.curve.notes.push(why);
        }
        if let (Some(fewest), Some(free)) = self.range {
            // With hiding, the least inferable policy can be shorter than the shortest route.
            let (fewest, knee) = (fewest.min(free), free.min(100.0 * fewest));
            let width = (knee - fewest).max(0.01 * fewest).max(1e-3);
            let mut limits = vec![fewest + 1e-3 * width, knee.max(fewest + 1e-3 * width), knee + 0.25 * width];
            limits.dedup();
            self.queued = limits.into_iter().map(|limit| self.at(limit)).collect();
        }
    }

    fn next_limit(&self) -> Option<f64> {
        let points = &self.curve.points;
        if points.len() + self.outstanding.len() >= MOST_POINTS {
            return None;
        }
        let width = points.last()?.limit - points.first()?.limit;
        let (low, high) = points.iter().filter_map(value).fold((f64::MAX, 0.0), |(l, h), v| (v.min(l), v.max(h)));
        let height = (high - low).max(1e-3 * high).max(1e-3);
        let pending = |a: &Point, b: &Point| {
            let limit = |v: &Variant| if self.curve.vary == Vary::Reach { v.reach } else { v.max_steps };
            self.outstanding.iter().filter_map(limit).any(|limit| (a.limit..=b.limit).contains(&limit))
        };
        let gaps = points.windows(2).filter(|pair| !pending(&pair[0], &pair[1]));
        let candidates = gaps.filter_map(|pair| self.apex(&pair[0], &pair[1], width, height));
        candidates.filter(|&(bend, _)| bend > FLAT).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, limit)| limit)
    }

    /// How far the curve may stray from the chord between two points, and where.
    fn apex(&self, a: &Point, b: &Point, width: f64, height: f64) -> Option<(f64, f64)> {
        let run = b.limit - a.limit;
        let (left, right) = match (value(a), value(b)) {
            (Some(left), Some(right)) => (left, right),
            (None, None) => return None,
            _ => return (run > EDGE * width).then_some((1.0, a.limit + 0.5 * run)),
        };
        let slope = |point: &Point| match self.curve.vary {
            Vary::Reach => point.summary.reach_price,
            Vary::MaxSteps => point.summary.step_price.map(|price| -price),
        };
        let chord = (right - left) / run;
        // Reach 1 is met on the graph alone and has no price. The curve may be as steep as it likes there.
        let slope = |point: &Point| {
            slope(point)
                .map(|slope| if point.limit >= 1.0 && self.curve.vary == Vary::Reach { 1e9 * chord } else { slope })
        };
        let (below, above) = ((chord - slope(a)?).max(0.0), (slope(b)? - chord).max(0.0));
        let share = above / (below + above);
        let bend = below * share * run / height / (chord * width / height).hypot(1.0);
        bend.is_finite().then(|| (bend, a.limit + share.clamp(0.1, 0.9) * run))
    }
}

fn value(point: &Point) -> Option<f64> {
    let solved = matches!(point.summary.status, Some(Status::Optimal | Status::Stopped));
    point.summary.value.map(|Figure(value)| value).filter(|value| solved && value.is_finite())
}

/// Solves a whole curve. `solve` runs one solve, warm from the solution given, and returns its solution and the seconds
/// it took, or `None` to end the sweep early.
pub fn sweep(
    problem: &Problem,
    settings: Settings,
    vary: Vary,
    mut solve: impl FnMut(&Problem, Option<&Solution>) -> Option<(Solution, f64)>,
) -> Curve {
    let (mut sweep, mut last) = (Sweep::new(problem, vary), None);
    while let Some(variant) = sweep.propose() {
        let posed = variant.pose(problem);
        let Some((solution, seconds)) = solve(&posed, last.as_ref()) else { break };
        sweep.record(variant, Summary::new(&posed, settings, &solution, seconds));
        last = solution.answer.is_some().then_some(solution).or(last);
    }
    sweep.curve()
}
