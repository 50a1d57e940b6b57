//! What a solve has found so far.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::warm::Memory;
use super::{Progress, Settings, Solution, Status};
use crate::Problem;

#[derive(Default)]
pub(super) struct Findings {
    pub earlier: Option<Arc<Memory>>,
    pub progress: Progress,
    pub reach: Option<f64>,
}

#[derive(Clone)]
pub(super) struct Board(Arc<Mutex<Findings>>);

impl Board {
    pub fn new(_: &Problem, _: Settings) -> Self {
        Self(Arc::default())
    }

    pub fn read(&self) -> MutexGuard<'_, Findings> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn interrupted(&self) -> Solution {
        let explanation = Some("The search was stopped before it found a policy.".into());
        Solution {
            status: Status::Stopped,
            explanation,
            blamed: vec![],
            max_reach: None,
            reach: None,
            min_steps: None,
            notes: vec![],
            answer: None,
            rounds: 0,
            memory: None,
        }
    }
}
