//! The Markov chain that a policy induces.

use super::formulas::log_probability;
use crate::model::graph;
use crate::model::graph::{Lists, Search};
use crate::{Policy, Problem, State};

/// Each state's distribution over successors under a policy. Terminal states have none.
#[derive(Clone, Debug)]
pub struct Chain {
    first: Vec<u32>,
    successors: Vec<u32>,
    probabilities: Vec<f64>,
}

impl Chain {
    /// `p_s = Σ_a π(s,a) P(s,a,·)`.
    pub fn new(problem: &Problem, policy: &Policy) -> Self {
        Self::with_floor(problem, policy, f64::MIN_POSITIVE)
    }

    /// The chain of the policy that the observer expects. Only logarithms are taken of its probabilities, so they may be
    /// too small to divide by, as a rare move of an all but impossible action is.
    pub fn expected(problem: &Problem) -> Option<Self> {
        Some(Self::with_floor(problem, problem.expected()?, 0f64.next_up()))
    }

    fn with_floor(problem: &Problem, policy: &Policy, floor: f64) -> Self {
        let mdp = problem.mdp();
        let mut chain = Self { first: vec![0], successors: Vec::new(), probabilities: Vec::new() };
        let mut gathered = vec![0.0; mdp.state_count()];
        for state in mdp.states() {
            let begin = chain.successors.len();
            for action in mdp.actions(state).filter(|&action| policy.probability(action) > 0.0) {
                for (next, p) in mdp.transitions(action) {
                    if gathered[next] == 0.0 {
                        chain.successors.push(next as u32);
                    }
                    // A transition that exists must not underflow to one that does not.
                    gathered[next] += (policy.probability(action) * p).max(floor);
                }
            }
            chain.successors[begin..].sort_unstable();
            let successors = chain.successors[begin..].iter();
            chain.probabilities.extend(successors.map(|&next| std::mem::take(&mut gathered[next as usize])));
            chain.first.push(chain.successors.len() as u32);
        }
        chain
    }

    /// A state's successors, ascending, with their probabilities.
    pub fn transitions(&self, state: State) -> impl Iterator<Item = (State, f64)> + '_ {
        self.successors(state).zip(self.probabilities(state).iter().copied())
    }

    pub(crate) fn successors(&self, state: State) -> impl Iterator<Item = State> + '_ {
        self.successors[self.first[state] as usize..self.first[state + 1] as usize].iter().map(|&next| next as State)
    }

    /// The probabilities of a state's successors.
    pub fn probabilities(&self, state: State) -> &[f64] {
        &self.probabilities[self.first[state] as usize..self.first[state + 1] as usize]
    }

    /// `−Σ p log₂ p̄` of a distribution p, where p̄ is the state's own. It is infinite if p has a successor that p̄ lacks.
    pub fn cross_entropy(&self, state: State, p: impl Iterator<Item = (State, f64)>) -> f64 {
        let own = &self.successors[self.first[state] as usize..self.first[state + 1] as usize];
        let log = |slot| log_probability(self.probabilities(state), slot);
        p.fold(0.0, |sum, (next, p)| sum - p * own.binary_search(&(next as u32)).map_or(f64::NEG_INFINITY, log))
    }

    /// `KL(p ‖ p̄)` in bits at a state, where p̄ is the `expected` chain's. It is summed as `p ln(p / p̄) − (p − p̄)`, which
    /// is never negative, so that doing as expected costs nothing however long it lasts.
    pub(crate) fn divergence(&self, expected: &Self, state: State) -> f64 {
        let mut own = self.transitions(state).peekable();
        let mut term = |(next, usual): (State, f64)| match own.next_if(|own| own.0 == next) {
            Some((_, p)) if p > 0.5 * usual => p * ((p - usual) / usual).min(f64::MAX).ln_1p() - (p - usual),
            Some((_, p)) => p * (p / usual).ln() - (p - usual),
            None => usual,
        };
        let nats = expected.transitions(state).fold(0.0, |sum, edge| sum + term(edge).max(0.0));
        if own.peek().is_some() { f64::INFINITY } else { nats * std::f64::consts::LOG2_E }
    }

    /// `log₂(p / p̄)` of one of the chain's transitions, where p̄ is its probability in the `expected` chain.
    pub(crate) fn evidence(&self, expected: &Self, state: State, next: State) -> f64 {
        let surprise = |chain: &Self| chain.cross_entropy(state, std::iter::once((next, 1.0)));
        surprise(expected) - surprise(self)
    }

    /// The states that a run can visit.
    pub fn visited(&self, problem: &Problem) -> Search {
        let starts = problem.task().initial.iter().map(|&(state, _)| state);
        Search::new(self.first.len() - 1, starts, |state| self.successors(state))
    }

    /// Splits the states that a run can visit, terminal ones apart, into those that it leaves for good, nearest to the
    /// end first, and those that it never leaves once there.
    pub(crate) fn classify(&self, problem: &Problem) -> (Vec<State>, Vec<State>) {
        let (n, visited) = (self.first.len() - 1, self.visited(problem));
        let visited = || visited.order.iter().map(|&state| state as State);
        let sources = Lists::new(n, |add| visited().for_each(|s| self.successors(s).for_each(|q| add(q, s as u32))));
        let classes = graph::components(n, visited(), |state| self.successors(state));
        let mut closed = vec![true; classes.count];
        for state in visited() {
            closed[classes.of[state] as usize] &= self.successors(state).all(|q| classes.of[q] == classes.of[state]);
        }
        let is_end = |state: State| closed[classes.of[state] as usize];
        let mut endless: Vec<State> = visited().filter(|&s| is_end(s) && !problem.is_terminal(s)).collect();
        endless.sort_unstable();
        let ends: Vec<State> = visited().filter(|&state| is_end(state)).collect();
        let order = graph::downhill(problem.task(), &ends, n, |state| sources.of(state).iter().map(|&s| s as State));
        let mut passing: Vec<State> = order.into_iter().filter(|&state| !is_end(state)).collect();
        passing.sort_by_key(|&state| classes.of[state]);
        (passing, endless)
    }
}
