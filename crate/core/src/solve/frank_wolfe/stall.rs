//! Tells when rounding has ended a search. There is no limit on rounds that make progress.

use crate::solve::tuning::stall::{CREEP, END, JUMP, LAST_TRIES, NO_NEWTON, RESTART};

pub struct Stall {
    pub idle: f64,
    /// The best mix's value, and the Lagrangian, when each last moved by enough to count.
    ceiling: f64,
    floor: f64,
    /// The ceiling when the prices last jumped, and when the master last restarted.
    jumped_at: f64,
    restarted_at: f64,
}

impl Stall {
    pub const FRESH: Self = Self {
        idle: 0.0,
        ceiling: f64::INFINITY,
        floor: f64::NEG_INFINITY,
        jumped_at: f64::NAN,
        restarted_at: f64::NAN,
    };

    /// Counts something that happened instead of progress.
    pub fn count(&mut self, idleness: f64) {
        self.idle += idleness;
    }

    /// Whether the last few rounds have made progress.
    pub fn is_moving(&self) -> bool {
        self.idle <= NO_NEWTON
    }

    /// A mix's value is progress if it is the lowest so far by more than `least`, and does not merely creep
    /// towards a Lagrangian that is far below.
    pub fn note_value(&mut self, value: f64, least: f64) {
        let creep = if self.floor.is_finite() { CREEP * (value - self.floor) } else { 0.0 };
        if value < self.ceiling - least.max(creep) {
            self.idle = 0.0;
            self.ceiling = value;
        }
    }

    /// A Lagrangian that the oracle cannot lower is progress if it is the highest so far by more than `least`.
    pub fn note_lagrangian(&mut self, lagrangian: f64, least: f64) {
        if lagrangian > self.floor + least {
            self.idle = 0.0;
            self.floor = lagrangian;
        }
    }

    /// Whether small moves of the prices have stopped paying. It says so once for each best mix.
    pub fn calls_for_a_jump(&mut self) -> bool {
        self.idle > JUMP && std::mem::replace(&mut self.jumped_at, self.ceiling) != self.ceiling
    }

    /// The same for a restart, which comes later.
    pub fn calls_for_a_restart(&mut self) -> bool {
        self.idle > RESTART && std::mem::replace(&mut self.restarted_at, self.ceiling) != self.ceiling
    }

    /// Whether it is time to try for a proof with what there is.
    pub fn is_near(&self) -> bool {
        self.idle > LAST_TRIES
    }

    pub fn is_reached(&self) -> bool {
        self.idle >= END
    }
}
