//! One observer's counts of transitions, and how wrong they leave it.

use std::ops::Range;

use rand_pcg::Pcg64;

use super::evidence::Evidence;
use super::lengths::Lengths;
use super::overruns::Overruns;
use super::watched::WatchedStates;
use super::{draw, generator};
use crate::measure::Chain;
use crate::{Exposure, Policy, Problem, State};

/// What there is to learn: each state's true probability for every successor that the MDP allows.
#[derive(Clone, Debug)]
pub(super) struct Truth {
    pub problem: Problem,
    policy: Policy,
    /// The observed states that the policy can reach.
    pub watched: Vec<State>,
    pub exposure: Exposure,
    pub transitions: Vec<(State, f64)>,
    first: Vec<usize>,
    /// For each transition, `log₂(p / expected p)`. It is empty if the observer expects nothing.
    evidence: Vec<f64>,
    draws_watched: bool,
}

impl Truth {
    pub fn new(problem: &Problem, policy: &Policy, exposure: Exposure) -> Self {
        let (mdp, chain) = (problem.mdp(), Chain::new(problem, policy));
        let visited = chain.visited(problem);
        let watched =
            mdp.states().filter(|&state| problem.task().is_observed(state) && visited.reached(state)).collect();
        let expected = Chain::expected(problem);
        let (transitions, evidence, draws_watched) = (Vec::new(), Vec::new(), WatchedStates::varies(problem));
        let mut truth = Self {
            problem: problem.clone(),
            policy: policy.clone(),
            watched,
            exposure,
            transitions,
            first: vec![0],
            evidence,
            draws_watched,
        };
        for state in mdp.states() {
            if visited.reached(state) && !problem.is_terminal(state) {
                let allowed = mdp.allowed_successors(state);
                let mut taken = chain.transitions(state).peekable();
                let with_probability = |next| (next, taken.next_if(|e| e.0 == next).map_or(0.0, |e| e.1));
                truth.transitions.extend(allowed.iter().map(|&next| next as State).map(with_probability));
                if let Some(expected) = &expected {
                    truth.evidence.extend(allowed.iter().map(|&next| chain.evidence(expected, state, next as State)));
                }
            }
            truth.first.push(truth.transitions.len());
        }
        truth
    }

    pub fn span(&self, state: State) -> Range<usize> {
        self.first[state]..self.first[state + 1]
    }
}

/// An observer's squared errors.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Errors {
    pub learning: f64,
    pub weighted: f64,
    pub total: f64,
    pub unseen: f64,
    pub unseen_states: f64,
    /// See [`Evidence::shares`].
    pub evidence: [f64; 3],
}

/// The transitions that one observer has counted.
#[derive(Clone, Debug)]
pub(super) struct Tally {
    counts: Vec<u32>,
    rng: Pcg64,
    /// Where the run in progress is.
    at: Option<State>,
    /// How many steps it has taken.
    steps: u64,
    watched_now: WatchedStates,
    pub runs: u64,
    pub evidence: Evidence,
    pub overruns: Overruns,
}

impl Tally {
    pub fn new(truth: &Truth, seed: u64, repeat: u64) -> Self {
        let rng = generator(seed, repeat);
        let overruns = Overruns::new(&truth.problem, generator(!seed, repeat));
        let (watched_now, evidence) = Default::default();
        Self {
            counts: vec![0; truth.transitions.len()],
            rng,
            at: None,
            steps: 0,
            watched_now,
            runs: 0,
            evidence,
            overruns,
        }
    }

    /// Watches until it has seen `runs` whole runs, or `work` steps are used up.
    pub fn watch(&mut self, truth: &Truth, runs: u64, work: &mut u64, lengths: &mut Lengths) {
        while self.runs < runs && *work > 0 {
            *work -= 1;
            let next = match self.at {
                None => {
                    if truth.draws_watched {
                        self.watched_now = WatchedStates::draw(&mut self.rng);
                    }
                    draw(&mut self.rng, truth.problem.task().initial.iter().copied())
                }
                Some(state) => {
                    let taken = draw(&mut self.rng, truth.span(state).map(|index| (index, truth.transitions[index].1)));
                    if self.watched_now.watches(&truth.problem, state) {
                        self.counts[taken] += 1;
                        truth.evidence.get(taken).inspect(|&&bits| self.evidence.add(bits));
                    }
                    self.steps += 1;
                    self.overruns.step(&truth.problem, &truth.policy, state, truth.transitions[taken]);
                    truth.transitions[taken].0
                }
            };
            self.at = (!truth.problem.is_terminal(next)).then_some(next);
            if self.at.is_none() {
                self.runs += 1;
                self.evidence.end_run();
                self.overruns.end_run(&truth.problem);
                lengths.add(std::mem::take(&mut self.steps));
            }
        }
    }

    /// How many transitions out of a state it saw.
    pub fn seen(&self, truth: &Truth, state: State) -> f64 {
        self.counts[truth.span(state)].iter().map(|&count| f64::from(count)).sum()
    }

    /// Its estimate of each allowed successor's probability: the frequency, or an even guess if it saw nothing.
    pub fn estimate(&self, truth: &Truth, state: State) -> impl Iterator<Item = f64> + '_ {
        let (seen, counts) = (self.seen(truth, state), &self.counts[truth.span(state)]);
        counts.iter().map(move |&count| if seen > 0.0 { f64::from(count) / seen } else { 1.0 / counts.len() as f64 })
    }

    pub fn error_at(&self, truth: &Truth, state: State) -> f64 {
        self.estimate(truth, state).zip(&truth.transitions[truth.span(state)]).map(|(e, t)| (e - t.1).powi(2)).sum()
    }

    pub fn errors(&self, truth: &Truth) -> Errors {
        let mut errors = Errors { evidence: self.evidence.shares(self.runs), ..Errors::default() };
        let mut observations = 0.0;
        for watched in &truth.exposure.states {
            let (seen, error) = (self.seen(truth, watched.state), self.error_at(truth, watched.state));
            observations += seen;
            errors.weighted += seen * error;
            errors.total += error;
            errors.learning += watched.share * if seen > 0.0 { error } else { watched.ignorance };
            if seen == 0.0 {
                errors.unseen += error;
                errors.unseen_states += 1.0;
            }
        }
        Errors { weighted: errors.weighted / observations.max(1.0), ..errors }
    }
}
