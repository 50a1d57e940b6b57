//! The oracle: the point of the polytope that is best at given prices, by policy iteration.
//!
//! It solves `V(s) = min over mixes μ of [cost(p_μ) + toll·μ + p_μ·V]`. A round has three parts: [`Oracle::measure`]
//! and [`Oracle::appraise`] are one linear solve each, and [`Oracle::improve`] is one small convex problem a state.

use std::sync::Arc;

use super::arena::stuck_states;
use super::improve::{Gain, Improvement};
use super::program::{Atom, Goal, LOSS, Prices, Program, STEPS};
use super::start::Start;
use crate::linear::{System, Unsolved, Wide, dot};

/// The share of the last policy that is kept where the new one would never end its runs.
const ESCAPE: f64 = 1.0 / 16.0;

/// The share of an explorer's choices that are made at random.
const CURIOSITY: f64 = 0.25;

/// Policy iteration on one program.
pub(super) struct Oracle<'a> {
    pub program: &'a Program,
    /// The policy to measure next.
    pub policy: Vec<f64>,
    /// V for each state, and last a 0 for the end of the run.
    pub values: Vec<Wide>,
    /// The policy that the linear system holds, once there is one.
    pub atom: Option<Arc<Atom>>,
    /// Each action's linear cost at the present prices, without the price of a step.
    pub tolls: Vec<f64>,
    pub system: System,
    /// Each state's convex cost under the measured policy.
    running: Vec<f64>,
    /// What the measured policy is mended with, and the visits to start the next solve from.
    fallback: (Vec<f64>, Vec<f64>),
    residual: f64,
    prices: Vec<f64>,
}

impl<'a> Oracle<'a> {
    pub fn new(program: &'a Program, start: Start) -> Self {
        let Start { policy, proper, visits, values, prices, precedent } = start;
        Self {
            program,
            policy,
            values,
            atom: None,
            tolls: vec![0.0; program.arena.actions.len()],
            system: System::new(program.arena.pattern())
                .following(precedent.as_ref())
                .exact_if(!(program.groups.is_empty() && program.delays.is_empty())),
            running: vec![0.0; program.arena.size()],
            fallback: (proper, visits),
            residual: 0.0,
            prices: prices.filter(|_| program.groups.is_empty()).map_or(Vec::new(), |prices| prices.limits().into()),
        }
    }

    /// Makes the present policy an atom. `lost` is the probability that its visits may leave unaccounted for.
    pub fn measure(&mut self, lost: f64) -> Result<Arc<Atom>, Unsolved> {
        let (program, arena) = (self.program, &self.program.arena);
        self.load(0..arena.size());
        let stuck = stuck_states(self.system.matrix());
        stuck.iter().for_each(|&state| self.retreat_at(state, ESCAPE));
        self.load(stuck.into_iter());
        let mut visits = self.atom.as_ref().map_or(&self.fallback.1, |atom| &atom.visits).clone();
        let unaccounted = self.system.visits(&arena.start, &mut visits, lost)?;
        let total = |figures: &[f64]| {
            let at = |state| dot(&self.policy[arena.actions_of(state)], &figures[arena.actions_of(state)]);
            visits.iter().enumerate().map(|(state, x)| x * at(state)).sum::<f64>()
        };
        let steps: f64 = visits.iter().sum();
        let cost = match &program.goal {
            Goal::NegativeReach(wins) => -total(wins),
            _ => dot(&visits, &self.running) + program.step_cost() * steps,
        };
        let loss = if program.limits[LOSS].is_some() { total(&program.losses) } else { 0.0 };
        let mut usage = vec![loss, if program.delays.is_empty() { steps } else { total(&program.delays) }];
        usage.resize(program.limits.len(), 0.0);
        for &(action, gate, p) in &program.entrances {
            usage[gate] += visits[arena.state_of(action)] * self.policy[action] * p;
        }
        // A rough atom is made to look a little worse than it is, so that the master never prefers it for its errors,
        // and a mix that seems to meet the limits does.
        let error = unaccounted.map_or(0.0, |residual| residual.iter().map(|r| r.abs()).sum());
        let doubt = if error > 1e-11 { 3.0 * error } else { 0.0 };
        usage[LOSS] += if program.limits[LOSS].is_some() { doubt } else { 0.0 };
        usage[STEPS] += doubt * steps;
        let cost =
            cost + if matches!(program.goal, Goal::NegativeReach(_)) { error } else { doubt * program.scale(cost) };
        if !cost.is_finite() {
            return Err(Unsolved);
        }
        Ok(Arc::new(Atom { policy: self.policy.clone(), visits, cost, steps, usage, prices: self.prices.clone() }))
    }

    /// An atom like the given one that takes every action now and then.
    pub fn explore(&self, atom: &Atom) -> Option<Arc<Atom>> {
        let (arena, mut policy) = (&self.program.arena, atom.policy.clone());
        for actions in (0..arena.size()).map(|state| arena.actions_of(state)) {
            let even = 1.0 / actions.len() as f64;
            policy[actions].iter_mut().for_each(|share| *share += CURIOSITY * (even - *share));
        }
        Oracle::new(self.program, Start::at(policy, atom.visits.clone())).measure(0.0).ok()
    }

    fn load(&mut self, states: impl ExactSizeIterator<Item = usize>) {
        if states.len() == 0 {
            return;
        }
        let (arena, matrix, mut p) = (&self.program.arena, self.system.reload(), Vec::new());
        for state in states {
            arena.choices(state).blend(&self.policy[arena.actions_of(state)], &mut p);
            arena.fill_row(matrix, state, &p);
            self.running[state] = self.program.costs[state].of(&p);
        }
    }

    /// Moves the policy back towards the last one that could be measured.
    pub fn retreat(&mut self, share: f64) {
        (0..self.program.arena.size()).for_each(|state| self.retreat_at(state, share));
    }

    fn retreat_at(&mut self, state: usize, share: f64) {
        let earlier = self.atom.as_ref().map_or(&self.fallback.0, |atom| &atom.policy);
        for action in self.program.arena.actions_of(state) {
            self.policy[action] = (1.0 - share) * self.policy[action] + share * earlier[action];
        }
    }

    /// Finds V of the measured policy at the prices, to a residual of `precision` a step.
    pub fn appraise(&mut self, atom: &Arc<Atom>, prices: &Prices, precision: f64) -> Result<(), Unsolved> {
        self.set_tolls(prices);
        let costs = self.costs(atom, |_| self.step_price(prices) + prices.haste);
        self.residual = self.system.values(&costs, &mut self.values[..costs.len()], precision)?;
        self.atom = Some(atom.clone());
        self.prices.clone_from(&prices.rows);
        self.fallback = Default::default();
        Ok(())
    }

    fn set_tolls(&mut self, prices: &Prices) {
        let program = self.program;
        match &program.goal {
            Goal::NegativeReach(wins) => self.tolls.iter_mut().zip(wins).for_each(|(toll, win)| *toll = -win),
            _ if program.losses.is_empty() => self.tolls.fill(0.0),
            _ => self.tolls.iter_mut().zip(&program.losses).for_each(|(toll, l)| *toll = prices.rows[LOSS] * l),
        }
        self.tolls.iter_mut().zip(&program.delays).for_each(|(toll, delay)| *toll += prices.rows[STEPS] * delay);
        program.entrances.iter().for_each(|&(action, gate, p)| self.tolls[action] += prices.rows[gate] * p);
    }

    /// Fits a warm start's policy and values to the model where it has changed. Returns whether that was in few places.
    pub fn mend(&mut self, prices: &Prices) -> bool {
        self.set_tolls(prices);
        self.load(0..self.program.arena.size());
        let (visits, tolerance) = (self.fallback.1.clone(), self.program.tolerance);
        Improvement { noise: 0.1 * prices.haste, may_rise: true, ..self.improvement(&visits, prices, tolerance) }.mend()
    }

    /// What every step costs at the prices, haste apart.
    pub fn step_price(&self, prices: &Prices) -> f64 {
        self.program.step_cost() + if self.program.delays.is_empty() { prices.rows[STEPS] } else { 0.0 }
    }

    /// What a step from each state costs under the measured policy.
    pub fn costs(&self, atom: &Atom, step: impl Fn(usize) -> f64) -> Vec<f64> {
        let toll = |actions: std::ops::Range<usize>| dot(&atom.policy[actions.clone()], &self.tolls[actions]);
        let cost = |(state, running)| running + toll(self.program.arena.actions_of(state)) + step(state);
        self.running.iter().enumerate().map(cost).collect()
    }

    /// Gives each state its best mix, unless its own is within `tolerance` of that. `mended` says that the atom
    /// is a warm start's, after a local change.
    pub fn improve(&mut self, atom: &Atom, prices: &Prices, tolerance: f64, mended: bool) -> Gain {
        let polish = mended && (0..atom.visits.len()).all(|state| self.program.is_costly(state));
        let improvement = self.improvement(&atom.visits, prices, tolerance);
        let gain = if polish { improvement.polish() } else { improvement.run() };
        // Rough values may hide a gain as large as their residual.
        Gain { largest: gain.largest.max(self.residual.min(tolerance)), ..gain }
    }

    fn improvement<'b>(&'b mut self, visits: &'b [f64], prices: &Prices, tolerance: f64) -> Improvement<'b> {
        let (step, running) = (self.step_price(prices) + prices.haste, self.running.clone());
        let Self { program, policy, values, tolls, residual: noise, .. } = self;
        Improvement { program, policy, values, running, visits, tolls, step, noise: *noise, tolerance, may_rise: false }
    }

    /// `V(start)`.
    pub fn start_value(&self, values: &[Wide]) -> f64 {
        self.program.arena.start.iter().zip(values).map(|(p, value)| p * value.get()).sum()
    }
}
