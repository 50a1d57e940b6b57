//! The corrective step: the best mix of the atoms so far, and the next prices.

use std::sync::Arc;

use super::Rounds;
use crate::solve::frank_wolfe::log::Rule;
use crate::solve::frank_wolfe::master::Restricted;
use crate::solve::program::{Atom, Mix, Prices, StepCosts};
use crate::solve::tuning::master::{INTERIOR_SHARES, UNPAID};
use crate::solve::tuning::ray::RUNAWAY;
use crate::solve::tuning::stall::{BUSY_ROUND, EMPTY_ROUND, PROGRESS};
use crate::solve::tuning::step::{DUE, WARILY_DUE};
use crate::solve::tuning::tolerance::{CLOSED, FOR_PRICES, FOR_TIES, RESOLUTION};
use crate::solve::tuning::{VALUE_ROUNDING, ties};

impl Rounds<'_> {
    /// Adds an atom to the master, keeps the best mix, and moves the prices if that is due. Returns
    /// whether the present prices already show the best mix to be optimal, should the oracle not beat its atom.
    pub async fn correct(&mut self, atom: &Arc<Atom>) -> bool {
        let program = self.program;
        let converged = self.gain.largest <= program.tolerance;
        self.stall.count(if converged { EMPTY_ROUND } else { BUSY_ROUND });
        let is_open = self.best_value() - self.step.prices.of(atom, program) > self.tolerance(atom);
        if is_open && self.stall.calls_for_a_restart() {
            self.restart(atom);
            return false;
        }
        self.price_ties(atom);
        self.step.open(atom, RESOLUTION * self.tolerance(atom));
        self.master.add(atom.clone());
        self.keep_mix(Mix::of(program, atom.clone()), atom);

        // Where the atom alone meets the limits and Newton's method has a step, the LP has nothing to add.
        let newton = self.newton(atom).await;
        let is_enough = newton.is_some() && program.allows(&atom.usage) && !program.terms.is_empty();
        let solved = if is_enough { None } else { self.mix(atom).await };

        let lagrangian = self.step.prices.of(atom, program);
        let gap = self.best_value() - lagrangian;
        let tolerance = self.tolerance(atom);
        // Rather than give up, the prices may use whatever part of the tolerance the proof can spare.
        let priced = gap <= if self.stall.is_near() { CLOSED } else { FOR_PRICES } * tolerance;
        if converged && lagrangian < self.found.cost() {
            self.stall.note_lagrangian(lagrangian, tolerance.max(PROGRESS.1 * gap));
        }
        let promised =
            solved.as_ref().map(|solved| solved.value).or(newton.as_ref().map(|step| step.0.of(atom, program)));
        self.gap = promised.map_or(self.gap, |promised| (promised - lagrangian).abs());
        // An oracle that has found a negative cycle would never converge.
        let is_runaway = program.horizon.is_some_and(|horizon| atom.steps > RUNAWAY * horizon);
        let due = if program.may_have_rays { WARILY_DUE } else { DUE };
        let is_due = converged || self.gap > due * self.gain.expected || is_runaway;
        let rule = match (newton, solved) {
            _ if priced => Rule::Priced,
            _ if !is_due => Rule::Wait,
            (Some((prices, rule)), _) => {
                self.step.move_to(&prices.rows, atom);
                rule
            }
            (None, Some(solved)) => self.step.follow(&solved, atom, self.gap),
            (None, None) => Rule::NoMaster,
        };
        self.fired.push(rule);
        if !priced && is_due && promised.is_some() {
            self.gain.largest = self.gain.largest.max((self.gap / program.scale(atom.cost)).sqrt());
        }
        self.found.prices = self.step.prices.clone();
        priced
    }

    /// The prices after a Newton step, where there is one that may still gain something. One price alone is left to the
    /// secant step, which needs no linear solve, unless a move too far can find a ray.
    async fn newton(&mut self, atom: &Atom) -> Option<(Prices, Rule)> {
        let program = self.program;
        let centre = &self.step.prices;
        let is_active = |&row: &usize| centre.rows[row] != 0.0 || atom.usage[row] > program.rows[row].bound;
        let active: Vec<usize> = (0..program.rows.len()).filter(is_active).collect();
        let is_open = self.best_value() - centre.of(atom, program) > FOR_PRICES * self.tolerance(atom);
        let is_smooth = program.linked_slacks().next().is_none()
            && !program.terms.iter().any(|term| term.function.is_steep(term.part_of(&atom.usage)));
        let fewest = if program.may_have_rays { 1 } else { 2 };
        if !(active.len() >= fewest && is_open && is_smooth && self.stall.is_moving() && self.gain.expected.is_finite())
        {
            return None;
        }
        let curvature = self.oracle.curvature(atom, &active).await?;
        let ranges = self.step.ranges(atom);
        if let Some(prices) = self.master.newton(centre, &ranges, atom, &curvature).await {
            return Some((prices, Rule::Newton));
        }
        // With one or two limits, the LP finds a kink in fewer rounds.
        let has_many = active.len() > 2 && program.terms.is_empty();
        Some((has_many.then(|| self.master.bundle(centre, &ranges, atom, &curvature))??, Rule::Bundle))
    }

    /// Sets the price on ties so that all steps of the atom, or of any in the best mix, cost a small part of the tolerance.
    fn price_ties(&mut self, atom: &Atom) {
        let program = self.program;
        let parts = self.found.mix.iter().flat_map(|mix| &mix.parts);
        let longest = parts
            .map(|(atom, weight)| if atom.is_ray { weight * atom.steps } else { atom.steps })
            .fold(atom.steps, f64::max);
        let steps = program.horizon.map_or(longest, |horizon| horizon.min(longest)).max(1.0);
        // Where a certificate turns this price into a relative error, it must be small outright.
        let most = if self.found.bound < 0.0 { -self.found.bound } else { self.found.cost().abs() };
        let scale = if program.step_costs == StepCosts::Free { program.scale(atom.cost.abs().min(most)) } else { 1.0 };
        let cut = if program.goal.breaks_ties { ties::CUT } else { ties::CUT_UNSEEN }.powi(self.failed_proofs);
        let tie = FOR_TIES * cut * program.tolerance * scale / steps;
        if !program.goal.breaks_ties && !program.may_have_rays && program.step_costs >= StepCosts::Costly {
            self.step.prices.tie = 0.0;
        } else if !(ties::KEPT.0 * tie..ties::KEPT.1 * tie).contains(&self.step.prices.tie) {
            self.step.prices.tie = tie;
        }
    }

    /// Solves the master, and keeps the best mix that meets the limits. A steep coupling term can call for prices that no
    /// box would get to. They then jump to its gradient at the best mix, and the master's own are dropped.
    pub(super) async fn mix(&mut self, atom: &Atom) -> Option<Restricted> {
        let program = self.program;
        let finest = RESOLUTION * self.tolerance(atom);
        let solved = self.master.solve(&self.step.prices, &self.step.ranges(atom), finest).await;
        let mut mixes: Vec<Mix> = solved.iter().map(|solved| solved.mix.clone()).collect();
        if solved.as_ref().is_none_or(|solved| !program.allows(&solved.mix.usage)) {
            let wide = self.master.solve(&self.step.prices, &self.step.wide_ranges(atom), finest).await;
            mixes.extend(wide.map(|wide| wide.mix));
        }
        let steep = solved.as_ref().filter(|solved| solved.unpaid > finest);
        if let Some(solved) = steep {
            mixes.extend(self.with_interior(&solved.mix, atom));
        }
        mixes.into_iter().for_each(|mix| self.keep_mix(mix, atom));
        if let Some(solved) = steep.filter(|solved| self.found.cost() - solved.value > UNPAID * finest) {
            self.step.open_coupled(atom, &solved.mix.usage, &self.master.most_usage_of_rays(), finest);
            if let Some(best) = self.found.mix.as_ref().filter(|_| self.stall.calls_for_a_jump()) {
                self.step.jump(self.master.linearise(&best.usage));
                self.fired.push(Rule::Jump);
                return None;
            }
        }
        solved
    }

    /// A coupling term can be infinite where one of its totals is 0, and the right total can be far too small for the
    /// master to see. These are a mix with ever smaller shares of an atom that takes every action.
    fn with_interior(&mut self, mix: &Mix, atom: &Atom) -> Vec<Mix> {
        let Some(interior) = self.interior.get_or_insert_with(|| self.oracle.interior_atom(atom)) else {
            return Vec::new();
        };
        let with = |share| Mix::new(self.program, [&mix.parts[..], &[(interior.clone(), share)]].concat());
        let (powers, base) = INTERIOR_SHARES;
        powers.map(|power| with(base.powi(power))).collect()
    }

    /// Keeps a mix that is no worse than the best, but for rounding.
    fn keep_mix(&mut self, mix: Mix, atom: &Atom) {
        if self.program.allows(&mix.usage) && mix.cost.is_finite() {
            let value = mix.value(&self.step.prices, self.program);
            let best = self.best_value();
            self.stall.note_value(value, PROGRESS.0 * self.tolerance(atom));
            if value <= best * (1.0 + VALUE_ROUNDING * best.signum()) {
                self.found.mix = Some(mix);
            }
        }
    }
}
