//! A state's actions seen through the values of their successors, always as differences so that nothing cancels.

use super::local::Choices;
use super::program::Program;
use crate::linear::Wide;

/// The relative error allowed for in a sum of products.
pub(super) const ROUNDING: f64 = 8.0 * f64::EPSILON;

/// How one state's actions compare, given V.
#[derive(Debug, Default)]
pub(super) struct Outlook {
    /// `V(next) − V(s)` for each successor.
    pub rises: Vec<f64>,
    /// 1 for each successor but the state itself.
    pub away: Vec<f64>,
    /// `toll + Σ p (V(next) − V(s))` for each action.
    pub q: Vec<f64>,
}

/// An action repeated until it leaves its state.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub action: usize,
    pub leave: f64,
    /// The change in the state's value, rounded up.
    pub change: f64,
}

impl Outlook {
    #[inline]
    pub fn look(&mut self, program: &Program, state: usize, values: &[Wide], tolls: &[f64], step: f64) {
        let (arena, own) = (&program.arena, values[state]);
        let (choices, successors) = (arena.choices(state), arena.successors(state));
        self.rises.clear();
        self.rises.extend(successors.iter().map(|&next| values[next as usize].minus(own)));
        self.away.clear();
        self.away.extend(successors.iter().map(|&next| if next as usize == state { 0.0 } else { 1.0 }));
        self.q.clear();
        let tolls = tolls[arena.actions_of(state)].iter().enumerate();
        self.q.extend(tolls.map(|(action, toll)| toll + step + choices.expect(action, &self.rises)));
    }

    /// The most that rounding can have put into an action's q.
    #[inline]
    pub fn error(&self, choices: Choices, action: usize) -> f64 {
        let size = choices.edges(action).fold(0.0, |sum, (slot, p)| sum + p * self.rises[slot].abs());
        ROUNDING * (size + self.q[action].abs())
    }

    pub fn rounding(&self, choices: Choices, mix: &[f64]) -> f64 {
        (0..mix.len()).filter(|&action| mix[action] > 0.0).map(|action| mix[action] * self.error(choices, action)).sum()
    }

    pub fn leave_under(&self, choices: Choices, mix: &[f64]) -> f64 {
        (0..mix.len()).filter(|&a| mix[a] > 0.0).map(|a| mix[a] * choices.expect(a, &self.away)).sum()
    }

    /// The action that lowers the state's value most, if any does. A gain is judged against the probability of
    /// leaving, because a gain of 1e-12 a step can last 1e12 steps.
    pub fn best_move(&self, choices: Choices) -> Option<Move> {
        let moves = (0..self.q.len()).filter(|&action| self.q[action] < 0.0).map(|action| {
            let leave = choices.expect(action, &self.away);
            Move { action, leave, change: (self.q[action] + self.error(choices, action)) / leave }
        });
        moves.filter(|best| best.leave > 0.0).min_by(|a, b| a.change.total_cmp(&b.change))
    }
}
