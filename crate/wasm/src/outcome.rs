//! A result with its per-state parts in typed arrays.

use serde::Serialize;
use veilwalk::{Evaluation, Policy, Problem, Settings, State, Summary};
use veilwalk_boundary::{Float64Array, Uint32Array};
use veilwalk_figure::MapOptions;

/// What a solve or an evaluation found.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Outcome<'a> {
    summary: Summary,
    /// What a saved map or chart calls its policy.
    title: String,
    /// Null when there is no policy.
    evaluation: Option<Arrays<'a>>,
    /// The states that make the information infinite or the entropy unbounded.
    blamed: Uint32Array,
}

/// A policy and its numbers by state, which may be `Infinity`.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Evaluation"))]
struct Arrays<'a> {
    /// For each action, its probability.
    policy: Float64Array,
    visits: Float64Array,
    transition_information: Float64Array,
    /// For each state, `KL(p ‖ expected p)` in bits. It is empty if the observer expects no policy.
    departure: Float64Array,
    /// For each state, its part of the information or of the divergence. All are 0 if the solver cannot tell their sum
    /// from that.
    leaks: Float64Array,
    /// For each gate of each group, the expected number of transitions into it.
    gate_entries: &'a [Vec<f64>],
    /// The states that a run can reach and then never leaves.
    never_ends: Uint32Array,
}

impl<'a> Outcome<'a> {
    pub fn new(
        problem: &Problem,
        summary: Summary,
        evaluated: Option<(&Policy, &'a Evaluation)>,
        blamed: &[State],
    ) -> Self {
        let evaluation = evaluated.map(|(policy, evaluation)| Arrays {
            policy: policy.probabilities().into(),
            visits: evaluation.visits[..].into(),
            transition_information: evaluation.transition_information[..].into(),
            departure: evaluation.departure[..].into(),
            leaks: leaks(problem, evaluation),
            gate_entries: &evaluation.gate_entries,
            never_ends: evaluation.never_ends.iter().copied().collect(),
        });
        let title = MapOptions::of(&summary).subject.unwrap_or_default();
        Self { summary, title, evaluation, blamed: blamed.iter().copied().collect() }
    }
}

fn leaks(problem: &Problem, evaluation: &Evaluation) -> Float64Array {
    let mut leaks = evaluation.leaks(problem);
    if leaks.iter().sum::<f64>() <= Settings::default().tolerance() {
        leaks.fill(0.0);
    }
    leaks[..].into()
}
