//! When a search asks the barrier. Most are quicker without it, so each first spends about as much as it would cost.

use super::path::Barrier;
use super::{Form, Guess};
use crate::solve::tuning::barrier::DUE;

/// The one turn that a search gives the barrier. Work is counted in rounds of the loop.
pub struct Turn {
    spent: usize,
    /// `None` once it has been taken.
    due: Option<usize>,
}

impl Turn {
    pub const FRESH: Self = Self { spent: 0, due: Some(DUE) };
    pub const TAKEN: Self = Self { spent: 0, due: None };

    pub fn spend(&mut self, work: usize) {
        self.spent = self.spent.saturating_add(work);
    }

    pub fn is_due(&self) -> bool {
        self.due.is_some_and(|due| self.spent >= due)
    }

    pub fn is_taken(&self) -> bool {
        self.due.is_none()
    }

    /// The barrier's guess, unless it has none, or turns out to cost more than has been spent. It is then due later.
    pub async fn take(&mut self, form: Form<'_>) -> Option<Guess> {
        self.due = None;
        let barrier = Barrier::new(form)?;
        if barrier.work() > self.spent {
            self.due = Some(barrier.work());
            return None;
        }
        barrier.guess().await
    }
}
