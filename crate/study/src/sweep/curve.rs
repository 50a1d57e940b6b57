//! A trade-off curve, and what it says.

use serde::{Deserialize, Serialize};

use crate::Table;
use veilwalk_core::words::{denoised, digits_to_tell, rounded};
use veilwalk_core::{ExtendedReal, Reason, ReasonKeys, Status, Summary};

/// Values within this fraction of each other, or of 1, are level.
const LEVEL: f64 = 1e-5;

/// The limit that a curve varies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Vary {
    /// The least probability of reaching a target.
    Reach,
    /// The most expected steps.
    MaxSteps,
    /// The cap on ambush.
    Ambush,
    /// The budget of the cost of this name: the limit that pushes it towards its better side. Where it has no better
    /// side, that is its upper limit, unless it has only a lower one.
    #[serde(untagged)]
    Budget(String),
}

impl From<&str> for Vary {
    fn from(name: &str) -> Self {
        match name {
            "reach" => Self::Reach,
            "max-steps" | "max_steps" => Self::MaxSteps,
            "ambush" | "max-ambush" | "max_ambush" => Self::Ambush,
            cost => Self::Budget(cost.into()),
        }
    }
}

/// One solve on a curve.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Point {
    /// The value of the varied limit.
    pub limit: f64,
    /// The result there.
    #[serde(flatten)]
    pub summary: Summary,
}

impl Point {
    /// The least information, where it is finite.
    pub fn value(&self) -> Option<f64> {
        let solved = matches!(self.summary.status, Some(Status::Optimal | Status::Stopped));
        self.summary.value.map(|ExtendedReal(value)| value).filter(|value| solved && value.is_finite())
    }
}

/// A trade-off curve.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Curve {
    /// The limit that varies.
    pub vary: Vary,
    /// Whether that is a lower limit, which tightens as it rises.
    pub at_least: bool,
    /// By ascending limit.
    pub points: Vec<Point>,
    /// Why its range could not be found.
    #[serde(flatten, with = "ReasonKeys")]
    #[cfg_attr(feature = "schema", schemars(with = "ReasonKeys"))]
    pub explanation: Option<Reason>,
    /// The curve in one sentence, once it is complete.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<String>,
    /// What the user should know.
    pub notes: Vec<String>,
}

impl Curve {
    /// The main numbers as CSV, with a line for each point.
    pub fn to_csv(&self) -> String {
        self.table().to_csv()
    }

    #[doc(hidden)]
    pub fn table(&self) -> Table {
        let mut table = Table::default();
        table.add("limit", self.points.iter().map(|point| point.limit));
        table.add_summaries(&self.points.iter().map(|point| &point.summary).collect::<Vec<_>>());
        table
    }

    /// What its values are.
    #[doc(hidden)]
    pub fn measure(&self) -> &'static str {
        if self.points.iter().any(|point| point.summary.divergence.is_some()) { "divergence" } else { "information" }
    }

    /// Sums up a complete curve.
    pub(super) fn conclude(&mut self) {
        let value = |point: &Point| Some(denoised(point.value()?, point.summary.tolerance.unwrap_or(0.0)));
        let mut solved: Vec<(f64, f64)> = self.points.iter().filter_map(|p| Some((p.limit, value(p)?))).collect();
        if !self.at_least {
            solved.reverse();
        }
        let (name, scale, unit) = match &self.vary {
            Vary::Reach => ("the required reach".into(), 100.0, "%"),
            Vary::MaxSteps => ("the step limit".into(), 1.0, ""),
            Vary::Ambush => ("the cap on ambush".into(), 100.0, "%"),
            Vary::Budget(cost) => (format!("the budget on \"{cost}\""), 1.0, ""),
        };
        let (Some(&(loosest, least)), Some(&(tightest, most))) = (solved.first(), solved.last()) else {
            self.verdict = Some(format!("There is no curve: no value of {name} allows a finite leak."));
            return;
        };
        let measure = self.measure();
        let level = solved.iter().take_while(|(_, value)| value - least <= LEVEL * value.max(1.0));
        let free = level.last().map_or(loosest, |point| point.0);
        let write = |a: f64, b: f64| {
            // A reach just short of certainty must not read as 100%.
            let digits = digits_to_tell(&[(scale * a, scale * b), (scale * b, scale)]);
            [a, b].map(|limit| rounded(scale * limit, digits) + unit)
        };
        self.verdict = Some(if free == tightest {
            if solved.len() > 1 && solved.len() == self.points.len() {
                self.notes.push(format!("The curve is flat: this limit costs no {measure} here."));
            }
            let [from, to] = write(loosest, tightest);
            let range = if from == to { format!("at {to}") } else { format!("from {from} to {to}") };
            format!("It is a tie: the least {measure} is {} with {name} {range}.", rounded(least, 3))
        } else {
            let ([free, tightest], digits) = (write(free, tightest), digits_to_tell(&[(least, most)]));
            let [least, most] = [least, most].map(|value| rounded(value, digits));
            format!(
                "Tightening {name} from {free} to {tightest} makes the least {measure} worse, from {least} to {most}."
            )
        });
    }
}
