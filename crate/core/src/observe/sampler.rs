//! Runs of a policy, step by step.

use serde::Serialize;

use super::watched::WatchedStates;
use super::{draw, generator};
use crate::measure::{Chain, formulas};
use crate::{Action, Policy, Problem, State};

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// At a target.
    Target,
    /// At another terminal state.
    Trap,
    /// In hiding.
    Hidden,
    /// It was still going at the step limit.
    Cut,
}

/// One run.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// The states, from the start. A run that hides ends with its hiding place twice.
    pub states: Vec<State>,
    /// The action of each step: one fewer than the states.
    pub actions: Vec<Action>,
    /// The information leaked on arrival at each state: the sum of ι over the watched steps before it.
    pub leaked: Vec<f64>,
    /// Whether each state is watched during this run.
    pub watched: Vec<bool>,
    /// The evidence on arrival at each state, in bits. It is empty if the observer expects no policy.
    pub evidence: Vec<f64>,
    /// How it ended.
    pub ending: Ending,
}

/// Draws runs of a policy. A seed and an index always give the same run.
#[derive(Clone, Debug)]
pub struct Sampler {
    problem: Problem,
    policy: Policy,
    chain: Chain,
    expected: Option<Chain>,
    draws_watched: bool,
}

impl Sampler {
    /// Prepares to draw runs.
    pub fn new(problem: &Problem, policy: &Policy) -> Self {
        let expected = Chain::expected(problem);
        let (chain, draws_watched) = (Chain::new(problem, policy), WatchedStates::varies(problem));
        Self { problem: problem.clone(), policy: policy.clone(), chain, expected, draws_watched }
    }

    /// The `index`th run of a seed, cut after `most_steps`.
    pub fn run(&self, seed: u64, index: u64, most_steps: usize) -> Run {
        let (mdp, task, rng) = (self.problem.mdp(), self.problem.task(), &mut generator(seed, index));
        let watched_now = if self.draws_watched { WatchedStates::draw(rng) } else { WatchedStates::default() };
        let (mut state, mut leaked, mut bits) = (draw(rng, task.initial.iter().copied()), 0.0, 0.0);
        let (actions, watched, evidence) = (Vec::new(), Vec::new(), self.expected.iter().map(|_| bits).collect());
        let mut run =
            Run { states: vec![state], actions, leaked: vec![leaked], watched, evidence, ending: Ending::Cut };
        while !self.problem.is_terminal(state) && run.actions.len() < most_steps {
            let action = draw(rng, mdp.actions(state).map(|action| (action, self.policy.probability(action))));
            let is_watched = watched_now.watches(&self.problem, state);
            if is_watched {
                leaked += formulas::transition_information(self.chain.probabilities(state));
            }
            let next = draw(rng, mdp.transitions(action));
            run.states.push(if self.problem.is_hide(action) { state } else { next });
            run.actions.push(action);
            run.leaked.push(leaked);
            run.watched.push(is_watched);
            if let Some(expected) = self.expected.as_ref() {
                bits += if is_watched { self.chain.evidence(expected, state, next) } else { 0.0 };
                run.evidence.push(bits);
            }
            state = next;
        }
        run.watched.push(watched_now.watches(&self.problem, state));
        run.ending = match self.problem.is_terminal(state) {
            false => Ending::Cut,
            true if task.target[state] => Ending::Target,
            true if self.problem.hidden_state() == Some(state) => Ending::Hidden,
            true => Ending::Trap,
        };
        run
    }
}
