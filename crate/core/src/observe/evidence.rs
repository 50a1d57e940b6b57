//! The observer who expects a policy: it adds up a log-likelihood ratio, and raises an alarm when that gets high.

use serde::{Deserialize, Serialize};

use crate::ExtendedReal;

/// The most that the chance of an alarm may be for an agent who does as expected.
const FALSE_ALARM: f64 = 0.05;

/// For such an agent the likelihood ratio is a supermartingale from 1, so it reaches 1/α with a chance of α at most,
/// however long it is watched (Ville's inequality).
fn threshold() -> f64 {
    -FALSE_ALARM.log2()
}

/// What an observer who expects a policy makes of the simulated runs. Evidence is the sum of `log₂(p / expected p)` over
/// the transitions that it sees.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Alarms {
    /// The evidence, in bits, at which it raises an alarm.
    pub threshold: f64,
    /// The most that the chance of an alarm is for an agent who does as expected.
    pub false_alarm: f64,
    /// The mean evidence of a run. Its expectation is the divergence.
    pub evidence_per_run: ExtendedReal,
    /// The standard error of `evidence_per_run`, where that is finite.
    pub evidence_per_run_standard_error: Option<f64>,
    /// The share of the runs whose own evidence reaches the threshold at some step.
    pub alarm_share: f64,
    /// The standard error of `alarm_share`.
    pub alarm_share_standard_error: Option<f64>,
    /// The share of the repeats in which the evidence, carried on from run to run, has reached the threshold.
    pub caught_share: f64,
}

impl Alarms {
    /// From the means of [`Evidence::shares`] over the repeats, with their standard errors.
    pub(super) fn new([evidence, alarms, caught]: [(f64, Option<f64>); 3]) -> Self {
        Self {
            threshold: threshold(),
            false_alarm: FALSE_ALARM,
            // One transition that was thought impossible is proof.
            evidence_per_run: ExtendedReal(if evidence.0.is_finite() { evidence.0 } else { f64::INFINITY }),
            evidence_per_run_standard_error: evidence.1.filter(|error| error.is_finite()),
            alarm_share: alarms.0,
            alarm_share_standard_error: alarms.1,
            caught_share: caught.0,
        }
    }
}

/// One observer's evidence.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Evidence {
    of_run: f64,
    of_all: f64,
    /// The most that each of the two has been.
    peaks: [f64; 2],
    alarms: u64,
}

impl Evidence {
    pub fn add(&mut self, bits: f64) {
        self.of_run += bits;
        self.of_all += bits;
        self.peaks = [self.peaks[0].max(self.of_run), self.peaks[1].max(self.of_all)];
    }

    pub fn end_run(&mut self) {
        self.alarms += u64::from(self.peaks[0] >= threshold());
        (self.of_run, self.peaks[0]) = (0.0, 0.0);
    }

    /// The evidence per run, the share of runs with an alarm, and whether all runs together raised one.
    pub fn shares(&self, runs: u64) -> [f64; 3] {
        let runs = runs.max(1) as f64;
        [self.of_all / runs, self.alarms as f64 / runs, (self.peaks[1] >= threshold()).into()]
    }
}
