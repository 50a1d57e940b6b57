//! What the agent's reply to one placement says about all of them.

use veilwalk_core::measure::{Chain, formulas};
use veilwalk_core::{Evaluation, Policy, State, Status};

use super::cuts::Cut;
use super::layout::{Layout, sites};
use crate::request::Found;

pub struct Response {
    /// The solve's certified bound: no admissible policy leaks less against its cameras.
    pub least: f64,
    /// The leak of its admissible policy, if it has one.
    pub cut: Option<Cut>,
    /// The sites that make it infinite.
    pub blamed: Vec<State>,
    pub found: Found,
}

impl Response {
    pub fn new(layout: &Layout, found: Found) -> Self {
        let least = match found.summary.status {
            Some(Status::Infinite) => f64::INFINITY,
            _ => found.summary.bound.map_or(0.0, |bound| bound.0),
        };
        let cut = found.evaluated.as_ref().map(|(policy, evaluation)| cut(layout, policy, evaluation));
        let blamed = found.blamed.iter().filter_map(|&state| layout.problem.place(state)).collect();
        Self { least, cut, blamed, found }
    }
}

/// Splits a policy's leak at each state, `x ι` or `x KL`, into the share `c` that is seen already and the rest.
fn cut(layout: &Layout, policy: &Policy, evaluation: &Evaluation) -> Cut {
    let own = &layout.problem;
    let chains = Chain::expected(own).map(|expected| (Chain::new(own, policy), expected));
    let per_visit = |state: State| match &chains {
        Some((chain, expected)) => {
            let entropy = formulas::entropy(chain.probabilities(state));
            (expected.cross_entropy(state, chain.transitions(state)) - entropy).max(0.0)
        }
        None => evaluation.transition_information[state],
    };
    // Nothing times infinity is nothing.
    let times = |a: f64, b: f64| if a > 0.0 && b > 0.0 { a * b } else { 0.0 };
    let mut cut = Cut { base: evaluation.gate_information, gains: vec![0.0; layout.names.len()] };
    for (state, site) in sites(own) {
        let (leak, seen) = (times(evaluation.visits[state], per_visit(state)), own.coverage(state));
        cut.base += times(seen, leak);
        cut.gains[site] += times(1.0 - seen, leak);
    }
    cut
}
