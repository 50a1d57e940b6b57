//! The part of an MDP that the oracle works on, renumbered and packed for its sweeps.

use std::ops::Range;
use std::sync::OnceLock;

use super::local::Choices;
use super::region::Region;
use crate::linear::Matrix;
use crate::model::graph::{self, Lists, Search};
use crate::{Action, Problem, State};

/// The states that a region's policies can visit, each after the states it mostly leads to. All states at which the
/// run ends share the number [`Self::size`].
#[derive(Debug)]
pub(super) struct Arena {
    /// The problem's state for each of the arena's.
    pub states: Vec<u32>,
    /// The problem's action for each of the arena's.
    pub actions: Vec<u32>,
    /// The probability of starting at each state.
    pub start: Vec<f64>,
    first_action: Vec<u32>,
    /// Each action's transitions, as a place in its state's list of successors and a probability.
    first_edge: Vec<u32>,
    slots: Vec<u32>,
    probabilities: Vec<f64>,
    first_successor: Vec<u32>,
    successors: Vec<u32>,
    sources: OnceLock<Lists<u32>>,
}

impl Arena {
    /// Runs end at terminal states, and at those for which `settled` holds.
    pub fn new(problem: &Problem, region: &Region, settled: impl Fn(State) -> bool) -> Self {
        let mdp = problem.mdp();
        let open: Vec<bool> = mdp.states().map(|state| !problem.is_terminal(state) && !settled(state)).collect();
        let neighbours = neighbours(problem, region, &open);
        let states = ordered_states(problem, region, &open, &neighbours);
        let mut index = vec![states.len() as u32; mdp.state_count()];
        (0..).zip(&states).for_each(|(i, &state)| index[state as usize] = i);
        let mut arena = Self {
            actions: Vec::with_capacity(mdp.action_count()),
            start: vec![0.0; states.len()],
            first_action: vec![0],
            first_edge: vec![0],
            slots: Vec::with_capacity(mdp.transition_count()),
            probabilities: Vec::with_capacity(mdp.transition_count()),
            first_successor: vec![0],
            successors: Vec::new(),
            sources: OnceLock::new(),
            states: Vec::new(),
        };
        let (mut slot_of, mut listed) = (vec![0; mdp.state_count()], Vec::new());
        for &state in &states {
            listed.extend(neighbours.of(state as usize).iter().map(|&next| (index[next as usize], next)));
            listed.sort_unstable();
            for (slot, (successor, next)) in (0..).zip(listed.drain(..)) {
                arena.successors.push(successor);
                slot_of[next as usize] = slot;
            }
            for action in region.actions(problem, state as State) {
                for (next, p) in mdp.transitions(action) {
                    arena.slots.push(slot_of[next]);
                    arena.probabilities.push(p);
                }
                arena.first_edge.push(arena.slots.len() as u32);
                arena.actions.push(action as u32);
            }
            arena.first_action.push(arena.actions.len() as u32);
            arena.first_successor.push(arena.successors.len() as u32);
        }
        for &(state, p) in &problem.task().initial {
            arena.start.get_mut(index[state] as usize).into_iter().for_each(|start| *start += p);
        }
        Self { states, ..arena }
    }

    pub fn size(&self) -> usize {
        self.states.len()
    }

    #[inline]
    pub fn actions_of(&self, state: usize) -> Range<usize> {
        self.first_action[state] as usize..self.first_action[state + 1] as usize
    }

    pub fn state_of(&self, action: usize) -> usize {
        self.first_action.partition_point(|&first| first as usize <= action) - 1
    }

    /// The successors of all of a state's actions, ascending. The ends of the run come last, one entry each.
    #[inline]
    pub fn successors(&self, state: usize) -> &[u32] {
        &self.successors[self.first_successor[state] as usize..self.first_successor[state + 1] as usize]
    }

    #[inline]
    pub fn choices(&self, state: usize) -> Choices<'_> {
        let actions = self.actions_of(state);
        let first_edge = &self.first_edge[actions.start..=actions.end];
        Choices::new(first_edge, &self.slots, &self.probabilities, self.successors(state).len())
    }

    /// A figure for each action, from its state and action in the problem.
    pub fn per_action(&self, figure: impl Fn(State, Action) -> f64) -> Vec<f64> {
        let pairs = (0..self.size()).flat_map(|state| self.actions_of(state).map(move |action| (state, action)));
        pairs.map(|(state, action)| figure(self.states[state] as State, self.actions[action] as Action)).collect()
    }

    /// Writes a policy of the arena over the weights of the problem's actions.
    pub fn export(&self, problem: &Problem, policy: &[f64], weights: &mut [f64]) {
        self.states.iter().for_each(|&state| weights[problem.mdp().actions(state as State)].fill(0.0));
        self.actions.iter().zip(policy).for_each(|(&action, &p)| weights[action as usize] = p);
    }

    /// A matrix with a place for every transition of any policy.
    pub fn pattern(&self) -> Matrix {
        let mut matrix = Matrix::new();
        for state in 0..self.size() {
            let others = self.successors(state).iter().filter(|&&q| q as usize != state && (q as usize) < self.size());
            matrix.push_row(others.map(|&next| (next, 0.0)), 0.0);
        }
        matrix
    }

    /// Writes a state's row of such a matrix, given the probability of each successor.
    #[inline]
    pub fn fill_row(&self, matrix: &mut Matrix, state: usize, p: &[f64]) {
        let (mut entry, mut exit) = (matrix.first[state] as usize, 0.0);
        for (&next, &p) in self.successors(state).iter().zip(p) {
            if next as usize == self.size() {
                exit += p;
            } else if next as usize != state {
                matrix.flow[entry] = p;
                entry += 1;
            }
        }
        matrix.exit[state] = exit;
    }

    /// For each state, and last for the end, the states that some action leads there from.
    pub fn sources(&self) -> &Lists<u32> {
        self.sources.get_or_init(|| {
            Lists::new(self.size() + 1, |add| {
                (0..self.size()).for_each(|s| self.successors(s).iter().for_each(|&next| add(next as usize, s as u32)));
            })
        })
    }
}

/// For each open state, the successors of all its actions, once each.
fn neighbours(problem: &Problem, region: &Region, open: &[bool]) -> Lists<u32> {
    let (mdp, mut seen_by) = (problem.mdp(), vec![State::MAX; open.len()]);
    Lists::in_order(open.len(), |state, list| {
        for action in region.actions(problem, state).filter(|_| open[state]) {
            let successors = mdp.successors(action..action + 1).iter();
            list.extend(successors.filter(|&&next| std::mem::replace(&mut seen_by[next as usize], state) != state));
        }
    })
}

/// The open states that a run can visit: by strongly connected component, later ones first, and within one by distance
/// from the end.
fn ordered_states(problem: &Problem, region: &Region, open: &[bool], neighbours: &Lists<u32>) -> Vec<u32> {
    let roots = problem.task().initial.iter().map(|&(state, _)| state).filter(|&state| open[state]);
    let successors = |state| neighbours.of(state).iter().map(|&next| next as State).filter(|&next| open[next]);
    let component = graph::components(open.len(), roots, successors).of;
    let mut states = region.order.clone();
    states.retain(|&state| component[state as usize] != graph::NO_COMPONENT);
    states.sort_by_key(|&state| component[state as usize]);
    states
}

/// The states from which a chain never ends its run.
pub(super) fn stuck_states(matrix: &Matrix) -> Vec<usize> {
    let n = matrix.size();
    let moves = |state| matrix.row(state).filter(|&(_, flow)| flow > 0.0).map(|(next, _)| next);
    let mut ends = vec![false; n];
    (0..n).for_each(|state| ends[state] = matrix.exit[state] > 0.0 || moves(state).any(|next| ends[next]));
    let doubtful: Vec<usize> = (0..n).filter(|&state| !ends[state]).collect();
    if doubtful.is_empty() {
        return doubtful;
    }
    let sources = Lists::new(n, |add| doubtful.iter().for_each(|&s| moves(s).for_each(|next| add(next, s as u32))));
    let roots = doubtful.iter().copied().filter(|&state| moves(state).any(|next| ends[next]));
    let cleared = Search::new(n, roots, |state| sources.of(state).iter().map(|&source| source as usize));
    doubtful.iter().copied().filter(|&state| !cleared.reached(state)).collect()
}
