//! Exact policy iteration: the oracle run to its end, without the price on ties, until V breaks no inequality.
//!
//! Where steps are free no violation is small, since a gain of 1e-12 a step can last 1e12 steps. But far from any cost,
//! the values differ by less than any fixed number of digits can hold. So a state whose value comes within noise of a
//! successor's is *merged* with it, and takes exactly its value. Plateaus are then exactly level, and sink as one.
//!
//! A step that leaks, with a probability of 1e-100 say, to a lower value tilts its plateau by less than the last digit.
//! Such a state is never merged. It gets a slack of a few last digits instead, and so does any that would merge with it.

use std::collections::VecDeque;

use crate::job::pause;
use crate::linear::{DoubleDouble, System, Unsolved, dot};
use crate::solve::frank_wolfe::certificate::Inequality;
use crate::solve::program::Accuracy;
use crate::solve::tuning::MOST_ITERATIONS;
use crate::solve::tuning::oracle::EXTRA_WORK;
use crate::solve::tuning::proof::*;

pub struct ExactIteration<'a, 'b> {
    inequality: &'b mut Inequality<'a>,
    pub values: Vec<DoubleDouble>,
    pub policy: Vec<f64>,
    /// For each state that is merged, the successor's place in its list.
    merges: Vec<Option<u32>>,
    /// For each state, and last for the end, whether its plateau is tilted.
    tilted: Vec<bool>,
    /// Taken off a curved cost that can be 0, so that a tangent's own rounding breaks no inequality.
    slack: f64,
    /// Values that agree to this share are merged.
    noise: f64,
    /// The places, among its successors, to which the last state's best step leads.
    slots: Vec<usize>,
}

impl<'a, 'b> ExactIteration<'a, 'b> {
    pub fn new(inequality: &'b mut Inequality<'a>, values: Vec<DoubleDouble>, policy: Vec<f64>, slack: f64) -> Self {
        let noise = match inequality.program.goal.accuracy {
            Accuracy::Mixed => MERGED,
            Accuracy::Relative => MERGED_AT_MOST,
        };
        Self {
            tilted: vec![false; values.len()],
            merges: vec![None; values.len() - 1],
            inequality,
            values,
            policy,
            slack,
            noise,
            slots: Vec::new(),
        }
    }

    /// Starts from an earlier proof's mix at each state of linear cost where that is worse by no more than the price on
    /// ties can explain. Most iterations go on finding such detours, and an edit leaves most of them as they were.
    pub fn adopt(&mut self, patient: &[f64], explained: f64) {
        let Inequality { program, linear, advantages, .. } = &mut *self.inequality;
        for state in (0..self.merges.len()).filter(|&state| !program.convex(state).is_curved()) {
            let actions = program.polytope.actions_of(state);
            let (own, earlier) = (&mut self.policy[actions.clone()], &patient[actions]);
            if own != earlier {
                advantages.compute(&program.polytope, state, &self.values, linear, 0.0);
                if dot(earlier, &advantages.q) <= explained {
                    own.copy_from_slice(earlier);
                }
            }
        }
    }

    /// Iterates from a policy of about so many steps.
    pub async fn run(&mut self, system: &mut System, steps: f64) {
        for i in 0..MOST_ITERATIONS {
            if self.evaluate(system, 1.0 / (LONGEST_RUN * steps.max(1.0))).is_err() {
                return;
            }
            pause().await;
            if self.improve() {
                return;
            }
            self.noise = (self.noise * if i > MERGE_MORE.0 { MERGE_MORE.1 } else { 1.0 }).min(MERGED_AT_MOST);
            pause().await;
        }
    }

    /// The slack at a step of some cost. Where that can be 0, the slack is too small to make a free cycle negative.
    fn slack(&self, state: usize, cost: f64) -> f64 {
        let program = self.inequality.program;
        let convex = program.convex(state);
        match convex.cost.filter(|_| !program.is_costly(state)) {
            Some(curved) if curved.own_bound().is_some() => {
                self.slack.min(SLACK_NEAR_ZERO.0 * cost.abs()).max(SLACK_NEAR_ZERO.1 * convex.weight)
            }
            Some(_) => self.slack,
            None => 0.0,
        }
    }

    /// Finds the values of the policy and its merges. At each step a run stops, and pays the old value, with the chance
    /// `damping`. That keeps the solve accurate, even where runs would never end.
    fn evaluate(&mut self, system: &mut System, damping: f64) -> Result<(), Unsolved> {
        let program = self.inequality.program;
        let polytope = &program.polytope;
        let n = polytope.size();
        let matrix = system.reload();
        let mut p = Vec::new();
        let mut costs = vec![0.0; n];
        let mut precision = self.values.iter().fold(0.0, |most, value| (PRECISION * value.get().abs()).max(most));
        for (state, cost) in costs.iter_mut().enumerate() {
            let actions = polytope.actions_of(state);
            polytope.choices(state).blend(&self.policy[actions.clone()], &mut p);
            if let Some(slot) = self.merges[state] {
                p.fill(0.0);
                p[slot as usize] = 1.0;
            } else if let Some(step) = self.inequality.own_bound(state, &self.values) {
                p.clone_from(&self.inequality.mixer.p);
                *cost = step.cost;
            } else {
                let linear = dot(&self.policy[actions.clone()], &self.inequality.linear[actions]);
                *cost = program.convex(state).value(&p) + linear;
                let tilt = if self.tilted[state] { LEAK.1 * self.values[state].get().abs() } else { 0.0 };
                let slack = self.slack(state, *cost).max(tilt);
                *cost -= slack;
                precision = if slack > 0.0 { precision.min(0.5 * slack) } else { precision };
            }
            polytope.fill_row(matrix, state, &p);
            matrix.exit[state] += damping;
            *cost += damping * self.values[state].get();
        }
        // Iterating cannot reach the last digits of every value.
        system.stop_iterating().ok();
        system.values(&costs, &mut self.values[..n], precision)?;
        let mut path = Vec::new();
        let mut seen = vec![false; n];
        for first in 0..n {
            let mut state = first;
            while let Some(slot) = self.merges.get(state).copied().flatten().filter(|_| !seen[state]) {
                seen[state] = true;
                path.push(state);
                state = polytope.successors(state)[slot as usize] as usize;
            }
            path.drain(..).for_each(|merged| self.values[merged] = self.values[state]);
        }
        Ok(())
    }

    /// Lowers values, and then those that lead to them, for a few sweeps' work. Returns whether that came to an end.
    fn improve(&mut self) -> bool {
        let n = self.merges.len();
        let sources = self.inequality.program.polytope.sources();
        let mut queue: VecDeque<usize> = (0..n).collect();
        let mut queued = vec![true; n];
        for _ in 0..SWEEPS * (n + EXTRA_WORK) {
            let Some(state) = queue.pop_front() else { return true };
            queued[state] = false;
            if self.lower(state) {
                // Its own fall was rounded, and may leave a violation that matters beside its new, smaller rises.
                let stale = sources.of(state).iter().map(|&source| source as usize).chain([state]);
                queue.extend(stale.filter(|&source| !std::mem::replace(&mut queued[source], true)));
            }
        }
        false
    }

    /// Merges a state, or gives it the highest value at which it meets the inequality. Returns whether that is lower.
    fn lower(&mut self, state: usize) -> bool {
        let holds = self.inequality.violation(state, &self.values, &self.policy).absolute == 0.0;
        let Some((fall, earns)) = self.best_fall(state, holds).filter(|best| best.0.is_finite()) else { return false };
        let Inequality { program, advantages, .. } = &*self.inequality;
        let own = self.values[state];
        let noise = own.get().abs() * self.noise;
        let drops = self.slots.iter().map(|&slot| (slot, -advantages.rises[slot]));
        let level =
            drops.filter(|&(_, drop)| drop > 0.0 && drop >= fall * (1.0 - FALL_ROUNDING) && drop - fall <= noise);
        let lowest = level.max_by(|a, b| a.1.total_cmp(&b.1));
        let lowest = lowest.map(|(slot, _)| (slot, program.polytope.successors(state)[slot] as usize));
        let joins_tilt = !holds && lowest.is_some_and(|(_, next)| self.tilted[next]);
        if let Some((slot, next)) = lowest.filter(|_| !earns && !joins_tilt && !self.tilted[state]) {
            self.merges[state] = Some(slot as u32);
            self.values[state] = self.values[next];
        } else if holds {
            return false;
        } else {
            let action = self.policy[program.polytope.actions_of(state)].iter().position(|&share| share > 0.0);
            let leaks = |action| program.polytope.choices(state).edges(action).any(|(_, p)| p < LEAK.0);
            self.tilted[state] |= fall <= noise && (joins_tilt || action.is_some_and(leaks));
            self.merges[state] = None;
            self.values[state] = own.plus(-fall).plus(-own.grain());
        }
        true
    }

    /// Gives the state last checked its best step, and lists that step's slots. Returns how far it lowers the value, and
    /// whether it costs less than nothing.
    fn best_fall(&mut self, state: usize, holds: bool) -> Option<(f64, bool)> {
        let Inequality { program, linear, advantages, mixer, mix, own_step, .. } = &*self.inequality;
        let actions = program.polytope.actions_of(state);
        let is_curved = program.convex(state).is_curved();
        self.slots.clear();
        if let Some((step, bound)) = own_step.zip(program.goal.own_bound()) {
            self.policy[actions.clone()].copy_from_slice(&bound.free_policy()[actions]);
            self.slots.extend(0..mixer.p.len());
            return Some((-step.change / advantages.leave(&mixer.p), step.cost < 0.0));
        }
        if holds && (is_curved || program.is_costly(state)) {
            return None;
        }
        let cost = |a: usize| mixer.tangent[a] + linear[actions.start + a];
        let slack = if is_curved { self.slack(state, (0..mix.len()).map(|a| mix[a] * cost(a)).sum()) } else { 0.0 };
        let shares = &mut self.policy[actions.clone()];
        let fall = |a: usize| (slack - (mixer.tangent[a] + advantages.q[a])) / advantages.leaves[a];
        let shortfalls = self.inequality.shortfalls(state, 0.0).enumerate();
        let matter = shortfalls.filter(|&(a, shortfall)| if holds { shares[a] > 0.0 } else { shortfall > 0.0 });
        let steepest = matter.map(|(a, _)| (a, fall(a))).max_by(|a, b| a.1.total_cmp(&b.1));
        let (action, mut fall) = steepest.filter(|steepest| steepest.1.is_finite())?;
        if is_curved {
            shares.copy_from_slice(mix);
            // A value below what its own mix achieves could lure the states that lead here into a lap that costs.
            let own = (slack - dot(mix, &mixer.tangent) - dot(mix, &advantages.q)) / advantages.leave(&mixer.p);
            fall = if own > 0.0 { own.min(fall) } else { fall };
        } else if !holds {
            shares.fill(0.0);
            shares[action] = 1.0;
        }
        self.slots.extend(program.polytope.choices(state).edges(action).map(|(slot, _)| slot));
        Some((fall, cost(action) < 0.0))
    }
}
