//! The lower bound.
//!
//! If `V(s) ≤ cost(p_μ) + toll·μ + p_μ·V` for every state and mix, then no admissible policy costs less than `V(start)`
//! minus the priced limits. The oracle's V meets that only nearly, and this module repairs it:
//!
//! - Where a step costs at least 1, a violation δ is repaired by dividing V and the prices by 1 + δ.
//! - Where steps are limited, it is repaired by raising their price by δ.
//! - Anywhere else no violation is small, because a run may collect it for ever. There V is lowered until none is left.

use super::local::{Cost, Local};
use super::oracle::Oracle;
use super::outlook::{Outlook, ROUNDING};
use super::program::{Atom, Goal, LOSS, Prices, Program, STEPS};
use crate::linear::Wide;

/// A value that has been lowered more often than this may leap.
const STUBBORN: u32 = 20;

/// How hard to try.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    /// The relative violation that is good enough.
    pub slack: f64,
    /// The most by which a value is lowered further than it must be, so that the lowering comes to an end.
    pub margin: f64,
    /// The same, as a share of how far the values of the action's successors are apart. A cycle whose true cost is a
    /// smaller share than this would sink for ever.
    pub tilt: f64,
    /// How much further a value may be lowered that has been lowered again and again. A run that waits a trillion steps
    /// for a rare event would otherwise take as many passes to show its gain.
    pub leap: f64,
    /// How many sweeps' worth of lowering to do before giving up.
    pub sweeps: usize,
}

/// A bound, and the V that proves it.
#[derive(Clone, Debug)]
pub(super) struct Certificate {
    pub bound: f64,
    pub values: Vec<Wide>,
    pub prices: Prices,
}

/// What an attempt to certify found.
pub(super) struct Verdict {
    pub certificate: Option<Certificate>,
    /// The states whose values had to be lowered, each with the action that did it. A policy that takes these actions
    /// collects gains that are too small for policy iteration to see.
    pub hints: Vec<(usize, usize)>,
}

pub(super) fn certify(oracle: &mut Oracle, atom: &Atom, prices: &Prices, effort: Effort) -> Verdict {
    let (program, step) = (oracle.program, oracle.step_price(prices));
    let states = 0..program.arena.size();
    let free: Vec<usize> = states.clone().filter(|&state| !program.is_costly(state)).collect();
    let (mut values, mut hints, mut surcharge) = (oracle.values.clone(), Vec::new(), 0.0);
    if let Some(steps) = program.max_steps.filter(|_| !free.is_empty()) {
        let mut checker = Checker::new(oracle, step);
        surcharge = steps * free.iter().map(|&state| checker.violation(state, &values, 1.0)).fold(0.0, f64::max);
    }
    let affordable = program.max_steps.is_some() && surcharge <= effort.slack * program.scale(atom.cost);
    if !free.is_empty() && !affordable {
        // Paying the measured policy a margin for each free step leaves room for rounding along all of its paths.
        let costs = oracle.costs(atom, |state| if program.is_costly(state) { step } else { step - effort.margin });
        let mut lowered = values.clone();
        let holds = oracle.system.values(&costs, &mut lowered[states.clone()], 0.25 * effort.margin).is_ok()
            && Checker::new(oracle, step).lower(&free, &mut lowered, effort, &mut hints);
        if holds {
            (values, surcharge) = (lowered, 0.0);
        } else if program.max_steps.is_none() {
            return Verdict { certificate: None, hints };
        }
    }
    let mut checker = Checker::new(oracle, step);
    let costly = states.filter(|&state| program.is_costly(state));
    let excess = costly.map(|state| checker.relative_violation(state, &values, effort.slack)).fold(0.0, f64::max);
    let allowed = |i: usize| program.limits[i].map_or(0.0, |limit| prices.rows[i] * limit);
    let terms = [oracle.start_value(&values), -allowed(LOSS), -allowed(STEPS), -surcharge];
    let bound = terms.iter().map(|term| term - 2.0 * f64::EPSILON * term.abs()).sum::<f64>() / (1.0 + excess);
    Verdict { certificate: bound.is_finite().then(|| Certificate { bound, values, prices: prices.clone() }), hints }
}

/// Checks the inequality one state at a time, through the tangent plane of the state's cost.
struct Checker<'a> {
    program: &'a Program,
    oracle: &'a Oracle<'a>,
    step: f64,
    local: Local,
    outlook: Outlook,
    mix: Vec<f64>,
}

impl<'a> Checker<'a> {
    fn new(oracle: &'a Oracle, step: f64) -> Self {
        Self {
            program: oracle.program,
            oracle,
            step,
            local: Local::default(),
            outlook: Outlook::default(),
            mix: vec![],
        }
    }

    fn look(&mut self, state: usize, values: &[Wide]) {
        let arena = &self.program.arena;
        self.outlook.look(self.program, state, values, &self.oracle.tolls, self.step);
        self.local.linearise(
            self.program.costs[state],
            arena.choices(state),
            &self.oracle.policy[arena.actions_of(state)],
        );
    }

    /// Moves the tangent to the mix that is best when the cost is multiplied by `weight`.
    fn sharpen(&mut self, state: usize, weight: f64) {
        self.mix.clear();
        self.mix.extend_from_slice(&self.oracle.policy[self.program.arena.actions_of(state)]);
        let q: Vec<f64> = self.outlook.q.iter().map(|q| q / weight).collect();
        self.local.minimise(self.program.costs[state], self.program.arena.choices(state), &q, &mut self.mix, 0.0);
        if self.program.costs[state] == Cost::NegativeEntropy {
            // A rare action's slope cannot be met exactly. Overshooting it costs the others next to nothing.
            let extra = |share: f64| if share < 1e-6 { 1e-10 * share } else { 0.0 };
            let total = 1.0 + self.mix.iter().map(|&share| extra(share)).sum::<f64>();
            self.mix.iter_mut().for_each(|share| *share = (*share + extra(*share)) / total);
            self.local.linearise(Cost::NegativeEntropy, self.program.arena.choices(state), &self.mix);
        }
    }

    /// By how much one action breaks the inequality, beyond rounding, with the cost multiplied by `weight`.
    fn shortfall(&self, state: usize, action: usize, weight: f64) -> f64 {
        let cost = weight * self.local.tangent[action];
        let shortfall = -(cost + self.outlook.q[action]);
        if shortfall <= 0.0 {
            return 0.0;
        }
        let beyond = shortfall - self.outlook.error(self.program.arena.choices(state), action) - ROUNDING * cost.abs();
        if !beyond.is_finite() { f64::INFINITY } else { beyond.max(0.0) }
    }

    fn largest_shortfall(&self, state: usize, weight: f64) -> f64 {
        (0..self.outlook.q.len()).map(|action| self.shortfall(state, action, weight)).fold(0.0, f64::max)
    }

    fn violation(&mut self, state: usize, values: &[Wide], weight: f64) -> f64 {
        self.look(state, values);
        self.largest_shortfall(state, weight)
    }

    /// A δ for which the inequality holds with the state's cost multiplied by 1 + δ.
    fn relative_violation(&mut self, state: usize, values: &[Wide], slack: f64) -> f64 {
        let plain = self.violation(state, values, 1.0);
        if plain <= slack || self.program.costs[state] != Cost::Information {
            return plain;
        }
        // Where ι is large, so is the room that δ makes. The tangent is taken a little further towards the rare
        // actions, whose slopes are too steep to be met exactly.
        self.sharpen(state, 1.0 + 1.25 * slack);
        plain.min(slack + self.largest_shortfall(state, 1.0 + slack))
    }

    /// Lowers the values of the free states until the inequality holds at all of them. Returns whether it got there.
    fn lower(&mut self, free: &[usize], values: &mut [Wide], effort: Effort, hints: &mut Vec<(usize, usize)>) -> bool {
        let (program, sources) = (self.program, self.program.arena.sources());
        // A constant that meets the inequality: the larger of it and V meets it wherever V does.
        let floor = Wide::new(match program.goal {
            Goal::NegativeReach(_) => -1.0,
            _ if program.may_pay() || program.rate > 0.0 => f64::NEG_INFINITY,
            _ => 0.0,
        });
        values.iter_mut().filter(|value| **value < floor).for_each(|value| *value = floor);
        let (mut stale, mut lowered_by) = (vec![true; values.len()], vec![None; values.len()]);
        let (mut work, mut settled, mut times) = (0, false, vec![0u32; values.len()]);
        while !settled && work < effort.sweeps * (free.len() + 200) {
            settled = true;
            work += 1 + free.len() / 64;
            for &state in free {
                if !std::mem::take(&mut stale[state]) {
                    continue;
                }
                work += 1;
                let leap = if times[state] > STUBBORN { effort.leap } else { 0.0 };
                if let Some((action, value)) = self.lowest(state, values, Effort { leap, ..effort }) {
                    times[state] += 1;
                    if !value.get().is_finite() {
                        return false;
                    }
                    values[state] = if value < floor { floor } else { value };
                    (lowered_by[state], stale[state], settled) = (Some(action), true, false);
                    sources.of(state).iter().for_each(|&source| stale[source as usize] = true);
                }
            }
        }
        let linear = free.iter().filter(|&&state| program.costs[state] == Cost::Nothing);
        hints.extend(linear.filter_map(|&state| Some((state, lowered_by[state]?))));
        settled
    }

    /// If some action breaks the inequality at a state: the one that asks for the lowest value, and that value.
    fn lowest(&mut self, state: usize, values: &[Wide], effort: Effort) -> Option<(usize, Wide)> {
        if self.violation(state, values, 1.0) == 0.0 {
            return None;
        }
        if self.program.costs[state] != Cost::Nothing {
            self.sharpen(state, 1.0);
        }
        let (arena, own) = (&self.program.arena, values[state]);
        let (choices, successors) = (arena.choices(state), arena.successors(state));
        let asked = |action: usize| {
            let others = choices.edges(action).filter(|&(slot, _)| successors[slot] as usize != state);
            let leave = self.outlook.leave_by(choices, action);
            let fall = -(self.local.tangent[action] + self.outlook.q[action]) / leave;
            let (mut best, mut spread) = (own, 0.0);
            for (slot, p) in others {
                let next = values[successors[slot] as usize];
                (best, spread) =
                    (if next < best { next } else { best }, spread + p * (self.outlook.rises[slot] + fall).abs());
            }
            // An action that costs nothing or more is never worth less than its best successor. Rounding down to that
            // makes the plateaus of free cycles exactly level, where they would otherwise only converge.
            let toll =
                self.oracle.tolls[arena.actions_of(state).start + action] + self.step + self.local.tangent[action];
            let leap = if toll >= 0.0 && best < own { effort.leap } else { 0.0 };
            let levels = toll >= 0.0 && best < own && own.minus(best) - fall <= effort.margin.max(leap);
            let extra = effort.margin.min(effort.tilt * spread / leave).max(own.grain()).max(leap);
            (action, if levels { best } else { own.plus(-fall).plus(-extra) })
        };
        let broken = (0..choices.count()).filter(|&action| self.shortfall(state, action, 1.0) > 0.0);
        broken.map(asked).reduce(|a, b| if b.1 < a.1 { b } else { a })
    }
}
