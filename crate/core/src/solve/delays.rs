//! A step limit near the fewest steps, restated so that nothing cancels.
//!
//! Take any rate κ, and any potential Z that is −κ at targets and 0 at other ends. With an action's delay
//! `d = 1 + Σ p (Z(next) − Z(s))`, every policy has `steps = Z(start) + κ reach + Σ x d`. Where Z is about the least of
//! `steps − κ reach`, the quickest actions have no delay, and the limit leaves a little room for the others'. Delays and
//! room are found to 32 digits, so each is known to its own last digit, however small it is beside the steps.

use super::mix::Mix;
use super::program::{LOSS, Program};
use super::reach::BestReach;
use super::search::Found;
use crate::linear::{Wide, dot};
use crate::{Problem, State};

/// The limit `Σ x d + rate · (spare reach) ≤ room`.
#[derive(Debug)]
pub(super) struct Delays {
    /// For each action of the problem. None is negative.
    pub of: Vec<f64>,
    /// κ: the steps that a unit of reach takes.
    pub rate: f64,
    /// What `max_steps` leaves.
    pub room: f64,
}

impl Delays {
    /// Takes the potential from a search for the fewest steps that meet `reach`. `None` if that has no certificate,
    /// or if it saves steps by an eased `reach`.
    pub fn new(problem: &Problem, best: &BestReach, reach: f64, program: &Program, found: &Found) -> Option<Self> {
        let (mdp, arena, max_steps) = (problem.mdp(), &program.arena, problem.task().max_steps?);
        let proof = found.certificate.as_ref()?;
        let rate = proof.prices.rows[LOSS];
        if rate > 0.0 && program.easing[LOSS] > 0.0 {
            return None;
        }
        let mut potential: Vec<Wide> = best.potential.iter().map(|&u| Wide::new(0.0).plus_multiple(rate, u)).collect();
        for (&state, &value) in arena.states.iter().zip(&proof.values) {
            potential[state as usize] = potential[state as usize].plus_multiple(1.0, value);
        }
        // Taking differences makes it as if the probabilities summed to exactly 1.
        let mean_rise = |to: &mut dyn Iterator<Item = (State, f64)>, from: Wide| {
            let rise = |next: State| potential[next].plus_multiple(-1.0, from);
            to.fold(Wide::new(0.0), |sum, (next, p)| sum.plus_multiple(p, rise(next))).get()
        };
        let delays =
            arena.per_action(|state, action| mean_rise(&mut mdp.transitions(action), potential[state].plus(-1.0)));
        let granted = Wide::new(max_steps).plus_multiple(-rate, Wide::new(reach));
        let room = -mean_rise(&mut problem.task().initial.iter().copied(), granted);

        // Counting every step a little more, and the limit too, makes up for a potential that is a little too high.
        let extra = -delays.iter().copied().fold(0.0, f64::min);
        let mut of = vec![0.0; mdp.action_count()];
        arena.actions.iter().zip(delays).for_each(|(&action, delay)| of[action as usize] = delay + extra);
        Some(Self { of, rate, room: room + extra * max_steps })
    }

    /// By how many steps a mix of a program's exceeds `max_steps`.
    pub fn overrun(&self, program: &Program, mix: &Mix) -> f64 {
        let (arena, policy) = (&program.arena, mix.policy(&program.arena));
        let delays = arena.per_action(|_, action| self.of[action]);
        let at = |state| dot(&policy[arena.actions_of(state)], &delays[arena.actions_of(state)]);
        let delay: f64 = mix.visits().iter().enumerate().map(|(state, x)| x * at(state)).sum();
        delay + self.rate * program.spare(&mix.usage) - self.room
    }
}
