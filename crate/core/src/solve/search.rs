//! The steps of the loop, and how exactly each is taken. Early rounds are rough, and only the proof has to be exact.

use std::sync::Arc;

use super::certificate::{Certificate, Effort, certify};
use super::improve::Gain;
use super::master::{Master, Plan};
use super::mix::Mix;
use super::oracle::Oracle;
use super::pricing::Pricing;
use super::program::{Atom, LOSS, Prices, Program, STEPS};
use super::stall::{Delay, Stall};
use super::start::Start;
use super::steps::pause;
use crate::linear::{Precedent, Wide};

/// What the loop has found.
#[derive(Clone, Debug)]
pub(super) struct Found {
    /// The cheapest mix that meets the limits.
    pub mix: Option<Mix>,
    /// No policy that meets the limits costs less.
    pub bound: f64,
    pub certificate: Option<Arc<Certificate>>,
    pub prices: Prices,
    pub rounds: usize,
    /// The oracle's values and order of elimination when the loop ended.
    pub values: Vec<Wide>,
    pub precedent: Option<Precedent>,
}

impl Found {
    pub fn cost(&self) -> f64 {
        self.mix.as_ref().map_or(f64::INFINITY, |mix| mix.cost)
    }
}

pub(super) struct Search<'a> {
    pub found: Found,
    program: &'a Program,
    oracle: Oracle<'a>,
    master: Master<'a>,
    pricing: Pricing<'a>,
    stall: Stall,
    /// An atom that enters every gate, once one has been asked for.
    explorer: Option<Option<Arc<Atom>>>,
    gain: Gain,
    /// How far the master's mix was from the oracle's atom, at the last prices.
    gap: f64,
    /// Shrinks each time a proof falls short.
    care: f64,
    /// The rounds spent on ties alone, which the gap does not need.
    tidying: usize,
    /// Whether the oracle's policy has just taken the hints of a proof that fell short.
    hinted: bool,
    /// Whether this is the first round after a local change.
    mended: bool,
}

impl<'a> Search<'a> {
    pub fn new(program: &'a Program, start: Start) -> Self {
        let pricing = Pricing::new(program, start.prices.as_ref());
        let (bound, prices) = (program.plain_bound(), pricing.prices.clone());
        let (warm, mut oracle) = (start.prices.is_some(), Oracle::new(program, start));
        let mended = warm && oracle.mend(&prices);
        let (gain, gap) = if mended { (Gain::SLIGHT, 0.0) } else { (Gain::UNKNOWN, f64::INFINITY) };
        Self {
            found: Found {
                mix: None,
                bound,
                certificate: None,
                prices,
                rounds: 0,
                values: Vec::new(),
                precedent: None,
            },
            program,
            oracle,
            master: Master::new(program),
            pricing,
            stall: Stall::FRESH,
            explorer: None,
            gain,
            gap,
            care: 1.0,
            tidying: 0,
            hinted: false,
            mended,
        }
    }

    pub fn finish(self) -> Found {
        Found { precedent: self.oracle.system.precedent(), values: self.oracle.values, ..self.found }
    }

    /// The next atom, or `None` when the search has stalled. Where a cycle pays, the oracle's policy can run for so
    /// long that its figures mean nothing, and is then pulled back. Hints that do harm are taken back.
    pub async fn measure(&mut self) -> Option<Arc<Atom>> {
        let (program, lost) = (self.program, self.roughness());
        let prices = Prices { haste: 0.0, ..self.pricing.prices.clone() };
        let (mut longest, mut dearest) = (f64::INFINITY, f64::INFINITY);
        if let Some(before) = &self.oracle.atom {
            if program.may_pay() {
                longest = 1e6 * before.steps.max(1.0) / self.care;
            }
            dearest = prices.of(before, program) + 1e3 * self.tolerance(before);
        }
        while !self.stall.is_reached() {
            let hinted = std::mem::take(&mut self.hinted);
            match self.oracle.measure(lost) {
                Ok(atom) if hinted && prices.of(&atom, program) > dearest => self.oracle.retreat(1.0),
                Ok(atom) if atom.steps <= longest => return Some(atom),
                _ => self.oracle.retreat(0.5),
            }
            self.stall.count(Delay::EmptyRound);
            pause().await;
        }
        None
    }

    /// Adds an atom to the master, and keeps the best mix that meets the limits. Lopsided traffic can call for prices
    /// that no trust region would get to. They then jump to the gradient at the best mix, and there is no plan.
    pub fn mix(&mut self, atom: &Arc<Atom>) -> Option<Plan> {
        let program = self.program;
        self.stall.count(if self.gain.largest > program.tolerance { Delay::BusyRound } else { Delay::EmptyRound });
        self.pricing.observe(atom);
        self.master.add(atom.clone());
        let finest = 0.05 * self.tolerance(atom);
        self.pricing.loosen_limits(atom, finest);
        let mut ranges = self.pricing.ranges(atom);
        let plan = self.master.solve(&self.pricing.prices, &ranges, finest);
        let mut mixes: Vec<Mix> = plan.iter().map(|plan| plan.mix.clone()).collect();
        if plan.as_ref().is_none_or(|plan| !plan.mix.meets(program)) {
            let most = [LOSS, STEPS].map(|row| 1e3 * ranges[row].1.max(-ranges[row].0));
            (ranges[LOSS], ranges[STEPS]) =
                ((-most[LOSS].min(program.rate * most[STEPS]), most[LOSS]), (0.0, most[STEPS]));
            mixes.extend(self.master.solve(&self.pricing.prices, &ranges, finest).map(|plan| plan.mix));
        }
        let lopsided = plan.as_ref().filter(|plan| plan.unpaid > finest);
        if let Some(plan) = lopsided {
            let explorer = self.explorer.get_or_insert_with(|| self.oracle.explore(atom));
            mixes.extend(explorer.iter().flat_map(|explorer| plan.mix.tinged(program, explorer)));
        }
        for mix in mixes.into_iter().filter(|mix| mix.meets(program) && mix.cost.is_finite()) {
            let (value, best) = (mix.value(&self.pricing.prices, program), self.best_value());
            self.stall.note_value(value, 0.01 * self.tolerance(atom));
            if value <= best * (1.0 + 1e-15 * best.signum()) {
                self.found.mix = Some(mix);
            }
        }
        if let Some(plan) = lopsided.filter(|plan| self.found.cost() - plan.value > 4.0 * finest) {
            self.pricing.loosen_gates(atom, &plan.mix.usage, finest);
            if let Some(best) = self.found.mix.as_ref().filter(|_| self.stall.calls_for_a_jump()) {
                self.master.linearise(&best.usage).into_iter().for_each(|(row, price)| self.pricing.jump(row, price));
                return None;
            }
        }
        plan
    }

    /// Returns whether the present prices already show the best mix to be optimal, if the oracle cannot beat its atom.
    pub fn reprice(&mut self, atom: &Atom, plan: Option<Plan>) -> bool {
        let (program, tolerance) = (self.program, self.tolerance(atom));
        let (lagrangian, best) = (self.pricing.prices.of(atom, program), self.best_value());
        let (priced, converged) = (best - lagrangian <= 0.4 * tolerance, self.gain.largest <= program.tolerance);
        if converged && lagrangian < self.found.cost() {
            self.stall.note_lagrangian(lagrangian, tolerance.max(0.02 * (best - lagrangian)));
        }
        self.gap = plan.as_ref().map_or(self.gap, |plan| (plan.value - lagrangian).abs());
        // An oracle that has found a cycle that pays would never converge.
        let ripe = self.gap > 0.1 * self.gain.expected || converged || program.runs_away(atom);
        if let Some(plan) = plan.filter(|_| !priced && ripe) {
            self.pricing.follow(&plan, atom, self.gap);
            self.gain.largest = self.gain.largest.max((self.gap / program.scale(atom.cost)).sqrt());
        }
        self.found.prices = self.pricing.prices.clone();
        priced
    }

    /// Finds the atom's values at the prices. If that fails, the policy is pulled back.
    pub fn appraise(&mut self, atom: &Arc<Atom>) -> bool {
        let solved = self.oracle.appraise(atom, &self.pricing.prices, self.precision()).is_ok();
        if !solved {
            self.oracle.retreat(0.5);
            self.stall.count(Delay::Failure);
        }
        solved
    }

    pub fn improve(&mut self, atom: &Atom) {
        let mended = std::mem::take(&mut self.mended);
        self.gain = self.oracle.improve(atom, &self.pricing.prices, self.precision(), mended);
    }

    /// Whether the oracle has nothing left to gain that the gap needs, nor many steps to save among ties.
    pub fn has_settled(&mut self, atom: &Atom) -> bool {
        let (tolerance, scale) = (self.program.tolerance, self.program.scale(atom.cost));
        let close = self.gain.largest <= 0.25 * self.care * tolerance * scale.min(1.0)
            && self.gain.expected <= 10.0 * tolerance * scale;
        let tidy = self.gain.expected <= 1e-4 * self.pricing.prices.haste * atom.steps;
        self.tidying += usize::from(close);
        (close && (tidy || self.tidying > 4 || !self.program.minds_ties())) || self.stall.is_near()
    }

    /// Tries for a bound that closes the gap. If it falls short, the search goes on with more care.
    pub fn prove(&mut self, atom: &Atom) -> bool {
        let (program, slack) = (self.program, 0.3 * self.program.tolerance);
        let effort = Effort {
            slack,
            margin: 0.25 * self.pricing.prices.haste,
            tilt: 0.01 * self.care,
            leap: if self.care < 1.0 { 3.0 * slack * self.care * program.scale(atom.cost) } else { 0.0 },
            sweeps: (100.0 / self.care.powf(0.25)).min(3000.0) as usize,
        };
        let (hints, cost) = (self.bound(atom, effort), self.found.cost());
        if cost.is_finite() && cost - self.found.bound <= 0.95 * program.tolerance * program.scale(cost) {
            return true;
        }
        self.hinted = !hints.is_empty();
        for (state, action) in hints {
            let mix = &mut self.oracle.policy[program.arena.actions_of(state)];
            mix.fill(0.0);
            mix[action] = 1.0;
        }
        self.care *= 0.1;
        self.pricing.patience *= if program.minds_ties() { 0.03 } else { 1e-6 };
        self.stall.count(Delay::Failure);
        false
    }

    /// Now and then finds a rough bound, so that a solve that is cut short has one. It never closes the gap.
    pub fn estimate(&mut self, atom: &Atom) -> bool {
        if self.program.arena.size() <= 800 || self.found.rounds % 8 == 5 {
            let slack = self.gain.largest.max(self.program.tolerance);
            let margin = (0.1 * self.gain.largest / atom.steps.max(1.0)).max(0.25 * self.pricing.prices.haste);
            self.bound(atom, Effort { slack: 2.0 * slack, margin, tilt: 0.1, leap: 0.0, sweeps: 10 });
        }
        false
    }

    fn bound(&mut self, atom: &Atom, effort: Effort) -> Vec<(usize, usize)> {
        let verdict = certify(&mut self.oracle, atom, &self.pricing.prices, effort);
        if let Some(certificate) = verdict.certificate.filter(|certificate| certificate.bound >= self.found.bound) {
            self.found.bound = certificate.bound;
            self.found.certificate = Some(Arc::new(certificate));
        }
        verdict.hints
    }

    fn best_value(&self) -> f64 {
        self.found.mix.as_ref().map_or(f64::INFINITY, |mix| mix.value(&self.pricing.prices, self.program))
    }

    /// The gap to aim for. Below a cost of 1 it stays relative, so that ties are broken even where all costs are 0.
    fn tolerance(&self, atom: &Atom) -> f64 {
        let own = atom.cost.abs().max(self.pricing.prices.of(atom, self.program).abs());
        let cost = self.found.cost().abs().min(own);
        let size = cost.abs() + self.pricing.prices.haste * atom.steps;
        self.program.tolerance * if self.tidying < 20 { size.max(1e-290) } else { self.program.scale(cost) }
    }

    /// The residual that the oracle's next round may leave.
    fn precision(&self) -> f64 {
        let haste = self.pricing.prices.haste;
        let finest = if haste > 0.0 { 1e-2 * haste } else { 1e-3 * self.program.tolerance * self.care };
        let largest = self.gain.largest.min(1.0);
        finest.max(1e-3 * largest * largest * self.care)
    }

    /// The probability that the next atom's visits may leave unaccounted for: well below the gap expected of it.
    fn roughness(&self) -> f64 {
        let scale = self.oracle.atom.as_ref().map_or(1.0, |atom| self.program.scale(atom.cost));
        let (gain, tight) = ((self.gain.expected / scale).min(1.0), self.program.tolerance * 1e-6 * self.care);
        let room = self.program.limits[LOSS].unwrap_or(1.0).min(1.0);
        let share = 1e-3 * room * (gain * gain).max(0.01 * self.gap.min(scale) / scale);
        // Lost probability takes with it what a run would pay from there on, or all of a tiny reach.
        let stake = self.oracle.atom.as_ref().map_or(1.0, |atom| self.pricing.size(atom).max(1.0));
        share.clamp(tight.clamp(1e-14, 1e-12), 1e-5) * (100.0 * scale / stake).min(1.0)
    }
}
