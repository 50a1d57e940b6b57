//! Policy improvement: each state takes the mix that is best given its successors' values.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::linear::{DoubleDouble, dot};
use crate::solve::frank_wolfe::advantage::Advantages;
use crate::solve::program::cost::Mixer;
use crate::solve::program::{Program, StepCosts};
use crate::solve::tuning::oracle::{CHASED, EXTRA_WORK, LEAST_FALL, PARTS, WIDESPREAD};
use crate::solve::tuning::warm;
use crate::threads;

/// What a round of improvement gained.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gain {
    /// The most that any state's value fell, relative to its own cost where that is large.
    pub largest: f64,
    /// The gains weighted by the visits: what the Lagrangian will fall by, to first order.
    pub expected: f64,
    /// The part of that at states of linear cost. Only those can have tied mixes: a curved cost is strictly convex.
    pub among_ties: f64,
}

impl Gain {
    pub const UNKNOWN: Self = Self { largest: f64::INFINITY, expected: f64::INFINITY, among_ties: f64::INFINITY };
    pub const REFITTED: Self = Self { largest: warm::GAIN.0, expected: warm::GAIN.1, among_ties: warm::GAIN.1 };
}

/// One round of improvement. Each value is lowered at once, so that the states that come later see the gain.
pub struct Improvement<'a> {
    pub program: &'a Program,
    /// The state with which `policy` and `convex` begin.
    pub first: usize,
    pub policy: &'a mut [f64],
    pub values: &'a mut [DoubleDouble],
    /// Each state's convex cost under the policy.
    pub convex: &'a mut [f64],
    pub visits: &'a [f64],
    /// Each action's linear cost at the prices.
    pub linear: &'a [f64],
    /// The price on ties.
    pub tie: f64,
    /// A gain below this is an error in the values.
    pub noise: f64,
    /// A mix within this of the best is kept.
    pub tolerance: f64,
    /// Whether the values are another model's, so that some may be too low.
    pub may_rise: bool,
}

/// The memory and the tally of a round.
#[derive(Default)]
struct Scratch {
    mixer: Mixer,
    advantages: Advantages,
    gain: Gain,
}

impl Improvement<'_> {
    /// Sweeps all states, nearest the end first. A better route that runs against that order would spread by one state
    /// a round, so the notable gains are then chased to the states that lead to them, lowest value first.
    pub fn run(mut self) -> Gain {
        let polytope = &self.program.polytope;
        let scratch = &mut Scratch::default();
        let gains = self.sweep(scratch);

        let notable = (CHASED.0 * gains.iter().copied().fold(0.0, f64::max)).max(self.program.tolerance * CHASED.1);
        let mut changed: Vec<bool> = gains.iter().map(|&gain| gain > notable).collect();
        // Where every step costs, routes follow the order of the sweep, and a chase of many gains only repeats it.
        let is_widespread =
            changed.iter().filter(|&&changed| changed).count() > WIDESPREAD.0 + polytope.size() / WIDESPREAD.1;
        if is_widespread && self.program.step_costs >= StepCosts::Costly {
            return scratch.gain;
        }
        let mut queue = BinaryHeap::new();
        let mut queued = changed.clone();
        let key = |state: usize, values: &[DoubleDouble]| Reverse((ordinal(values[state].get()), state));
        queue.extend((0..polytope.size()).filter(|&state| changed[state]).map(|state| key(state, self.values)));
        let mut budget = EXTRA_WORK + polytope.size();
        while let Some(Reverse((_, cause))) = queue.pop().filter(|_| budget > 0) {
            queued[cause] = false;
            for state in
                polytope.sources().of(cause).iter().map(|&state| state as usize).filter(|&state| state != cause)
            {
                let (fall, gained) = self.improve(state, scratch);
                changed[state] |= gained > notable;
                budget = budget.saturating_sub(1);
                if changed[state] && fall > notable && !std::mem::replace(&mut queued[state], true) {
                    queue.push(key(state, self.values));
                }
            }
        }
        scratch.gain
    }

    /// Improves each state once, and returns what each gained. A large model is cut into parts, which threads can share
    /// because each sees the others' values as they were before.
    fn sweep(&mut self, scratch: &mut Scratch) -> Vec<f64> {
        let (program, size) = (self.program, self.program.polytope.size());
        let length = size.div_ceil(1 << (size / PARTS.0).clamp(1, PARTS.1).ilog2()).max(1);
        if length >= size {
            return (0..size).map(|state| self.improve(state, scratch).1).collect();
        }
        let Self { visits, linear, tie, noise, tolerance, may_rise, .. } = *self;
        let (mut policy, before) = (&mut *self.policy, &*self.values);
        let parts = (0..size).step_by(length).zip(self.convex.chunks_mut(length)).filter_map(|(first, convex)| {
            let actions = |state| program.polytope.actions_of(state);
            Some((first, policy.split_off_mut(..actions(first + convex.len() - 1).end - actions(first).start)?, convex))
        });
        let swept = threads::map(parts, |(first, policy, convex)| {
            let (states, values, mut scratch) = (first..first + convex.len(), &mut before.to_vec(), Scratch::default());
            let mut part =
                Improvement { program, first, policy, values, convex, visits, linear, tie, noise, tolerance, may_rise };
            let gains: Vec<f64> = states.clone().map(|state| part.improve(state, &mut scratch).1).collect();
            (gains, values[states].to_vec(), scratch.gain)
        });
        let (mut gains, gain) = (Vec::new(), &mut scratch.gain);
        for (own, values, Gain { largest, expected, among_ties }) in swept {
            self.values[gains.len()..][..own.len()].copy_from_slice(&values);
            gains.extend(own);
            gain.largest = gain.largest.max(largest);
            gain.expected += expected;
            gain.among_ties += among_ties;
        }
        gains
    }

    /// Before a warm start's first round: improves the states whose values no longer fit the model, and follows that
    /// outwards. Returns whether the change was local. If not, nothing is done.
    pub fn refit(mut self) -> bool {
        let polytope = &self.program.polytope;
        let scratch = &mut Scratch::default();
        let notable = warm::MISFIT * self.program.tolerance;
        let mut misfit = |state: usize| {
            scratch.advantages.compute(polytope, state, self.values, self.linear, self.tie);
            (self.convex[state] + dot(&self.policy[polytope.actions_of(state)], &scratch.advantages.q)).abs() > notable
        };
        let stale: Vec<bool> = (0..polytope.size()).map(&mut misfit).collect();
        let is_local = stale.iter().filter(|&&stale| stale).count() <= polytope.size() / warm::REFIT.0;
        if is_local {
            self.spread(stale, notable, warm::REFIT.1, scratch);
        }
        is_local
    }

    /// A sweep that goes on where values still fall, until the certificate can repair what is left. After a local
    /// change that saves a round, provided that every step is costly and the measured policy is already good enough.
    pub fn settle(mut self) -> Gain {
        let polytope = &self.program.polytope;
        let scratch = &mut Scratch::default();
        let fine = warm::SETTLED * self.program.tolerance;
        let stale: Vec<bool> = (0..polytope.size()).map(|state| self.improve(state, scratch).0 > fine).collect();
        let is_good = scratch.gain.expected <= fine * self.visits.iter().sum::<f64>();
        let is_local = stale.iter().filter(|&&stale| stale).count() <= polytope.size() / warm::SETTLE.0;
        if is_good && is_local && self.spread(stale, fine, warm::SETTLE.1, scratch) {
            return Gain { largest: fine, ..Gain::default() };
        }
        scratch.gain
    }

    /// Improves the stale states, and makes stale those that lead to one whose value moves notably. Returns whether
    /// that came to an end within so many sweeps' work.
    fn spread(&mut self, mut stale: Vec<bool>, notable: f64, sweeps: f64, scratch: &mut Scratch) -> bool {
        let sources = self.program.polytope.sources();
        let mut work = 0;
        while work as f64 <= sweeps * stale.len() as f64 {
            let mut settled = true;
            for state in 0..self.visits.len() {
                if std::mem::take(&mut stale[state]) {
                    work += 1;
                    if self.improve(state, scratch).0.abs() > notable {
                        sources.of(state).iter().for_each(|&source| stale[source as usize] = true);
                        settled = false;
                    }
                }
            }
            if settled {
                return true;
            }
            work += stale.len() / warm::PASSED_OVER;
        }
        false
    }

    /// Returns how far the state's value fell, and how much of that its new mix gained.
    fn improve(&mut self, state: usize, Scratch { mixer, advantages, gain }: &mut Scratch) -> (f64, f64) {
        let program = self.program;
        let convex = program.convex(state);
        let (actions, own_cost) = (program.polytope.actions_of(state), &mut self.convex[state - self.first]);
        let mix = &mut self.policy[actions.start - program.polytope.actions_of(self.first).start..][..actions.len()];
        advantages.compute(&program.polytope, state, self.values, self.linear, self.tie);
        // The value first follows its successors under the old mix, or actions that stay put would look too dear.
        let mut leave = dot(mix, &advantages.leaves);
        let followed = if leave > 0.0 { -(*own_cost + dot(mix, &advantages.q)) / leave } else { 0.0 };
        advantages.lower(followed);
        let mut gained = 0.0;
        if let Some(descent) = mixer.minimise(convex, &advantages.q, mix, self.tolerance) {
            gained = (descent.before - descent.after).max(0.0);
            leave = advantages.leave(&mixer.p);
            *own_cost = descent.cost;
        } else if let Some(best) = advantages.best_move(mix).filter(|best| best.change + self.noise < 0.0) {
            mix.fill(0.0);
            mix[best.action] = 1.0;
            gained = -advantages.q[best.action];
            leave = best.leave;
        }
        let fall = followed + gained / leave;
        // A fall by rounding alone could be far more than rounding to the states that lead here.
        let step = (fall * leave).abs();
        let is_rounding = step <= LEAST_FALL * self.values[state].get().abs() && step <= advantages.rounding(mix);
        if is_rounding || !fall.is_finite() || (fall < 0.0 && !self.may_rise) {
            return (0.0, 0.0);
        }
        self.values[state] = self.values[state].plus(-fall);
        let felt = if program.is_costly(state) { fall * leave / own_cost.max(1.0) } else { fall };
        if felt > gain.largest {
            gain.largest = gain.largest.max(felt - advantages.rounding(mix));
        }
        gain.expected += self.visits[state] * gained;
        gain.among_ties += if convex.is_curved() { 0.0 } else { self.visits[state] * gained };
        (fall, gained / leave)
    }
}

/// An integer that is ordered as the number is.
fn ordinal(number: f64) -> i64 {
    let bits = number.to_bits() as i64;
    bits ^ ((bits >> 63) as u64 >> 1) as i64
}
