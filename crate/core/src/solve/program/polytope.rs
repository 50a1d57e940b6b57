//! The occupancy polytope: the states and actions whose flows it balances, renumbered and packed for sweeps.

use std::ops::Range;
use std::sync::OnceLock;

use super::choices::{Blocks, Choices};
use crate::linear::{Matrix, SharedPlan, System, dot, sort_by_flow};
use crate::model::graph;
use crate::model::graph::Lists;
use crate::{Action, Mdp, Problem, State};

/// The states that policies can visit, each after the states it mostly leads to. All states at which the
/// run ends share the number [`Self::size`].
#[derive(Clone, Debug)]
pub struct Polytope {
    /// The problem's state for each of the polytope's.
    pub states: Vec<u32>,
    /// The problem's action for each of the polytope's.
    pub actions: Vec<u32>,
    /// The probability of starting at each state.
    pub start: Vec<f64>,
    first_action: Vec<u32>,
    transitions: Blocks,
    first_successor: Vec<u32>,
    successors: Vec<u32>,
    sources: OnceLock<Lists<u32>>,
    plan: SharedPlan,
}

impl Polytope {
    /// Takes the `allowed` actions of the `open` states, which are listed nearest the end first. Runs end at all others.
    pub fn new(problem: &Problem, allowed: &[bool], open: Vec<u32>) -> Self {
        let mdp = problem.mdp();
        let neighbours = neighbours(mdp, allowed, &open);
        let states = ordered_states(problem, allowed, open, &neighbours);
        let mut index = vec![states.len() as u32; mdp.state_count()];
        (0..).zip(&states).for_each(|(i, &state)| index[state as usize] = i);
        let mut polytope = Self {
            actions: Vec::with_capacity(mdp.action_count()),
            start: vec![0.0; states.len()],
            first_action: vec![0],
            transitions: Blocks::with_capacity(neighbours.parts().1.len()),
            first_successor: vec![0],
            successors: Vec::new(),
            sources: OnceLock::new(),
            plan: SharedPlan::default(),
            states: Vec::new(),
        };
        let (mut slot_of, mut listed) = (vec![0; mdp.state_count()], Vec::new());
        for &state in &states {
            listed.extend(neighbours.of(state as usize).iter().map(|&next| (index[next as usize], next)));
            listed.sort_unstable();
            for (slot, (successor, next)) in (0..).zip(listed.drain(..)) {
                polytope.successors.push(successor);
                slot_of[next as usize] = slot;
            }
            let actions = mdp.actions(state as State).filter(|&action| allowed[action]);
            let edges = |action| mdp.transitions(action).map(|(next, p)| (slot_of[next], p));
            polytope.transitions.push(neighbours.of(state as usize).len(), actions.clone().map(edges));
            polytope.actions.extend(actions.map(|action| action as u32));
            polytope.first_action.push(polytope.actions.len() as u32);
            polytope.first_successor.push(polytope.successors.len() as u32);
        }
        for &(state, p) in &problem.task().initial {
            polytope.start.get_mut(index[state] as usize).into_iter().for_each(|start| *start += p);
        }
        Self { states, ..polytope }
    }

    /// A copy that plans its factorisation for itself. Threads that shared a plan would race to choose it.
    pub fn unplanned(&self) -> Self {
        Self { plan: SharedPlan::default(), ..self.clone() }
    }

    pub fn size(&self) -> usize {
        self.states.len()
    }

    /// The polytope's number for each of the model's states that it has.
    pub fn rows(&self, mdp: &Mdp) -> Vec<Option<usize>> {
        let mut rows = vec![None; mdp.state_count()];
        self.states.iter().enumerate().for_each(|(row, &state)| rows[state as usize] = Some(row));
        rows
    }

    #[inline]
    pub fn actions_of(&self, state: usize) -> Range<usize> {
        self.first_action[state] as usize..self.first_action[state + 1] as usize
    }

    /// The successors of all of a state's actions, ascending. The ends of the run come last, one entry each.
    #[inline]
    pub fn successors(&self, state: usize) -> &[u32] {
        &self.successors[self.first_successor[state] as usize..self.first_successor[state + 1] as usize]
    }

    /// How many successors all states have together.
    pub fn successor_count(&self) -> usize {
        self.successors.len()
    }

    #[inline(always)]
    pub fn choices(&self, state: usize) -> Choices<'_> {
        self.transitions.of(state, self.actions_of(state).len())
    }

    /// Where one of a state's actions, counted from 0, may lead other than back to the state, with the probabilities.
    pub fn moves(&self, state: usize, action: usize) -> impl Iterator<Item = (u32, f64)> {
        let edges = self.choices(state).edges(action).map(move |(slot, p)| (self.successors(state)[slot], p));
        edges.filter(move |&(next, _)| next as usize != state)
    }

    /// The probability of those moves.
    pub fn leave(&self, state: usize, action: usize) -> f64 {
        self.moves(state, action).map(|(_, p)| p).sum()
    }

    /// A number for each action, from its state and action in the problem.
    pub fn per_action(&self, of: impl Fn(State, Action) -> f64) -> Vec<f64> {
        let pairs = (0..self.size()).flat_map(|state| self.actions_of(state).map(move |action| (state, action)));
        pairs.map(|(state, action)| of(self.states[state] as State, self.actions[action] as Action)).collect()
    }

    /// For each state, the problem's states that [`Self::successors`] stands for.
    pub fn problem_successors(&self, problem: &Problem) -> impl Iterator<Item = impl Iterator<Item = State>> {
        let rows = self.rows(problem.mdp());
        (0..self.size()).map(move |state| {
            let edges =
                self.actions[self.actions_of(state)].iter().flat_map(|&a| problem.mdp().transitions(a as Action));
            let mut listed: Vec<(u32, u32)> =
                edges.map(|(next, _)| (rows[next].unwrap_or(self.size()) as u32, next as u32)).collect();
            listed.sort_unstable();
            listed.dedup();
            listed.into_iter().map(|(_, next)| next as State)
        })
    }

    /// How often each action is taken: `x_sa = x_s π(s,a)`.
    pub fn occupancy(&self, policy: &[f64], visits: &[f64]) -> Vec<f64> {
        let mut occupancy = policy.to_vec();
        (0..self.size()).for_each(|s| occupancy[self.actions_of(s)].iter_mut().for_each(|x| *x *= visits[s]));
        occupancy
    }

    /// For each state, the mean under a policy of a number for each action.
    pub fn means(&self, policy: &[f64], numbers: &[f64]) -> Vec<f64> {
        (0..self.size()).map(|state| dot(&policy[self.actions_of(state)], &numbers[self.actions_of(state)])).collect()
    }

    /// Writes a policy of the polytope over the weights of the problem's actions.
    pub fn export(&self, problem: &Problem, policy: &[f64], weights: &mut [f64]) {
        self.states.iter().for_each(|&state| weights[problem.mdp().actions(state as State)].fill(0.0));
        self.actions.iter().zip(policy).for_each(|(&action, &p)| weights[action as usize] = p);
    }

    /// A system with a place for every transition of any policy.
    pub fn system(&self) -> System {
        let mut matrix = Matrix::new();
        for state in 0..self.size() {
            let others = self.successors(state).iter().filter(|&&q| q as usize != state && (q as usize) < self.size());
            matrix.push_row(others.map(|&next| (next, 0.0)), 0.0);
        }
        System::new(matrix).sharing(&self.plan)
    }

    /// Writes a state's row of its matrix, given the probability of each successor.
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

/// For each open state, the successors of all its actions, once each. The others have none.
fn neighbours(mdp: &Mdp, allowed: &[bool], open: &[u32]) -> Lists<u32> {
    let (mut is_open, mut seen_by) = (vec![false; mdp.state_count()], vec![State::MAX; mdp.state_count()]);
    open.iter().for_each(|&state| is_open[state as usize] = true);
    Lists::in_order(mdp.state_count(), |state, list| {
        for action in mdp.actions(state).filter(|&action| is_open[state] && allowed[action]) {
            let successors = mdp.successors(action..action + 1).iter();
            list.extend(successors.filter(|&&next| std::mem::replace(&mut seen_by[next as usize], state) != state));
        }
    })
}

/// The open states that a run can visit: by strongly connected component, later ones first, and within one by flow.
fn ordered_states(problem: &Problem, allowed: &[bool], open: Vec<u32>, neighbours: &Lists<u32>) -> Vec<u32> {
    let roots = problem.task().initial.iter().map(|&(state, _)| state);
    let successors = |state| neighbours.of(state).iter().map(|&next| next as State);
    let component = graph::components(problem.mdp().state_count(), roots, successors).of;
    let mut states: Vec<State> = open.into_iter().map(|state| state as State).collect();
    states.retain(|&state| component[state] != graph::NO_COMPONENT);
    states.sort_by_key(|&state| component[state]);
    sort_by_flow(&mut states, problem.mdp(), |state, action| allowed[action] && !neighbours.of(state).is_empty());
    states.into_iter().map(|state| state as u32).collect()
}
