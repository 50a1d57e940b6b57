//! The order of the states in a system, and of their elimination.

use std::sync::Arc;

use super::SMALL;
use crate::model::graph::{self, Lists};
use crate::{Action, Mdp, State};

/// What a system that had to be factorised passes on to a similar one.
#[derive(Clone, Debug, Default)]
pub(crate) struct EliminationOrder {
    /// Each state's turn. States may share one.
    pub(super) turns: Arc<[u32]>,
    /// The entries of one triangle of the factors, when the order was last chosen afresh.
    pub(super) fill: usize,
}

impl EliminationOrder {
    /// For another system, given each of its states' twin here. Those without one go first.
    pub fn renumbered(&self, twins: impl Iterator<Item = Option<usize>>) -> Self {
        Self { turns: twins.map(|twin| twin.map_or(0, |twin| self.turns[twin])).collect(), fill: self.fill }
    }
}

/// A move is rare if no action gives it this probability.
const RARE: f64 = 0.125;

/// Puts each state after those that its likely moves lead to, wherever only rare moves lead back. That is the order in
/// which sweeps are quickest. Otherwise the states keep the order given.
pub(crate) fn sort_by_flow(states: &mut [State], mdp: &Mdp, is_used: impl Fn(State, Action) -> bool) {
    if states.len() > SMALL {
        let likely = Lists::in_order(mdp.state_count(), |state, list| {
            for action in mdp.actions(state).filter(|&action| is_used(state, action)) {
                mdp.transitions(action).filter(|&(_, p)| p >= RARE).for_each(|(next, _)| list.push(next as u32));
            }
        });
        let onward = |state| likely.of(state).iter().map(|&next| next as State);
        let component = graph::components(mdp.state_count(), states.iter().copied(), onward).of;
        states.sort_by_key(|&state| component[state]);
    }
}
