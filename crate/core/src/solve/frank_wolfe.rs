//! The loop: fully corrective Frank-Wolfe over the occupancy polytope.

use std::sync::Arc;

use super::certificate::{Certificate, Effort, certify};
use super::improve::Gain;
use super::master::{Master, Plan};
use super::mix::Mix;
use super::oracle::Oracle;
use super::pricing::Pricing;
use super::program::{Atom, LOSS, Prices, Program, STEPS};
use super::start::Start;
use super::steps::pause;
use crate::linear::Wide;

/// The rounds without progress after which rounding is taken to have ended the search.
const MOST_IDLE: f64 = 60.0;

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
    /// The oracle's last policy and values, for a warm start.
    pub last: Option<(Arc<Atom>, Vec<Wide>)>,
}

impl Found {
    pub fn cost(&self) -> f64 {
        self.mix.as_ref().map_or(f64::INFINITY, |mix| mix.cost)
    }
}

/// Minimises a program. `watch` sees every round, and returns whether what has been found is enough.
pub(super) async fn minimise(program: &Program, start: Start, mut watch: impl FnMut(&Found) -> bool) -> Found {
    let mut search = Search::new(program, start);
    while let Some(atom) = search.measure().await {
        // Master: mix the atoms, and take its duals as prices once the oracle has little left to gain at the old ones.
        let plan = search.mix(&atom);
        let priced = search.reprice(&atom, plan);
        pause().await;

        // Oracle: one round of policy iteration at those prices.
        if search.oracle.appraise(&atom, &search.pricing.prices, search.precision()).is_err() {
            search.oracle.retreat(0.5);
            search.idle += 5.0;
            continue;
        }
        pause().await;
        search.gain = search.oracle.improve(&atom, &search.pricing.prices, search.precision());
        pause().await;

        // Bound: when neither has anything left to gain, prove it.
        let closed = if priced && search.has_settled(&atom) { search.prove(&atom) } else { search.estimate(&atom) };
        search.found.rounds += 1;
        if watch(&search.found) || closed {
            break;
        }
        pause().await;
    }
    Found { last: search.oracle.atom.map(|atom| (atom, search.oracle.values)), ..search.found }
}

struct Search<'a> {
    program: &'a Program,
    oracle: Oracle<'a>,
    master: Master<'a>,
    pricing: Pricing<'a>,
    found: Found,
    /// An atom that enters every gate, once one has been needed.
    explorer: Option<Option<Arc<Atom>>>,
    gain: Gain,
    /// How far the master's mix was from the oracle's atom, at the last prices.
    gap: f64,
    /// Shrinks each time a proof falls short.
    care: f64,
    /// The rounds spent on ties alone, which the gap does not need.
    tidying: usize,
    /// Whether the oracle's policy has just taken a failed proof's hints.
    hinted: bool,
    idle: f64,
    /// The value of the best mix when it last fell by enough to count as progress.
    record: f64,
    /// The same for the rise of the Lagrangian, at prices at which the oracle had nothing to gain.
    floor: f64,
}

impl<'a> Search<'a> {
    fn new(program: &'a Program, start: Start) -> Self {
        let master = Master::new(program);
        let pricing = Pricing::new(program, start.prices);
        // After a warm start it is the prices that are furthest out, so they need not wait for the oracle.
        let gain = if start.prices.is_some() { Gain { expected: 0.0, ..Gain::UNKNOWN } } else { Gain::UNKNOWN };
        let (bound, prices) = (program.plain_bound(), pricing.prices.clone());
        Self {
            program,
            oracle: Oracle::new(program, start),
            master,
            pricing,
            found: Found { mix: None, bound, certificate: None, prices, rounds: 0, last: None },
            explorer: None,
            gain,
            gap: f64::INFINITY,
            care: 1.0,
            tidying: 0,
            hinted: false,
            idle: 0.0,
            record: f64::INFINITY,
            floor: f64::NEG_INFINITY,
        }
    }

    /// The next atom, or `None` when the search has stalled. Where a cycle pays, the oracle's policy can run for so
    /// long that its figures mean nothing, and is then pulled back.
    async fn measure(&mut self) -> Option<Arc<Atom>> {
        let before = self.oracle.atom.as_ref().filter(|_| self.program.may_pay()).map(|atom| atom.usage[STEPS]);
        let longest = before.map_or(f64::INFINITY, |steps| 1e6 * steps.max(1.0) / self.care);
        let lost = self.roughness();
        while self.idle < MOST_IDLE {
            let (hinted, prices) = (std::mem::take(&mut self.hinted), &self.pricing.prices);
            let measured = self.oracle.measure(lost);
            let worse = |atom: &Atom| self.oracle.atom.as_ref().is_some_and(|old| prices.of(atom, self.program) > prices.of(old, self.program) + 1e3 * self.tolerance(old));
            match measured {
                Ok(atom) if hinted && worse(&atom) => self.oracle.retreat(1.0),
                Ok(atom) if atom.usage[STEPS] <= longest => return Some(atom),
                _ => self.oracle.retreat(0.5),
            }
            self.idle += 0.5;
            pause().await;
        }
        None
    }

    /// Adds an atom to the master, and keeps the best mix that meets the limits.
    fn mix(&mut self, atom: &Arc<Atom>) -> Option<Plan> {
        self.pricing.observe(atom);
        self.master.add(atom.clone());
        let finest = 0.05 * self.tolerance(atom);
        let least = finest.max(1e-9 * self.pricing.prices.of(atom, self.program).abs());
        for (row, limit) in self.program.rows().filter(|&(row, limit)| row <= STEPS && atom.usage[row] > limit) {
            self.pricing.loosen(atom, row..row + 1, atom.usage[row].max(limit), least);
        }
        let (prices, ranges) = (&self.pricing.prices, self.pricing.ranges(atom));
        let plan = self.master.solve(prices, &ranges, finest);
        let mut mixes: Vec<Mix> = plan.iter().map(|plan| plan.mix.clone()).collect();
        if plan.as_ref().is_none_or(|plan| !plan.mix.meets(self.program)) {
            let mut wide = ranges.clone();
            wide[..=STEPS].iter_mut().for_each(|range| *range = (0.0, 1e3 * range.1));
            mixes.extend(self.master.solve(prices, &wide, finest).map(|plan| plan.mix));
        }
        let lopsided = plan.as_ref().filter(|plan| plan.unpaid > finest);
        if let Some(plan) = lopsided {
            let explorer = self.explorer.get_or_insert_with(|| self.oracle.explore(atom));
            mixes.extend(explorer.iter().flat_map(|explorer| plan.mix.tinged(self.program, explorer)));
        }
        self.idle += if self.gain.largest > self.program.tolerance { 0.15 } else { 0.5 };
        for mix in mixes.into_iter().filter(|mix| mix.meets(self.program) && mix.cost.is_finite()) {
            let best = self.found.mix.as_ref().map_or(f64::INFINITY, |best| best.value(prices, self.program));
            if mix.value(prices, self.program) < self.record - 0.01 * self.tolerance(atom) {
                (self.idle, self.record) = (0.0, mix.value(prices, self.program));
            }
            if mix.value(prices, self.program) <= best * (1.0 + 1e-15 * best.signum()) {
                self.found.mix = Some(mix);
            }
        }
        for (plan, group) in lopsided.iter().flat_map(|plan| self.program.groups.iter().map(move |group| (plan, group))) {
            let traffic = plan.mix.usage[group.rows.clone()].iter().sum();
            if self.found.cost() - plan.value > 4.0 * finest {
                self.pricing.loosen(atom, group.rows.clone(), traffic, finest);
            }
        }
        plan
    }

    /// Returns whether the present prices already show the best mix to be optimal, if the oracle cannot beat its atom.
    fn reprice(&mut self, atom: &Atom, plan: Option<Plan>) -> bool {
        let prices = &self.pricing.prices;
        let lagrangian = prices.of(atom, self.program);
        let best = self.found.mix.as_ref().map_or(f64::INFINITY, |mix| mix.value(prices, self.program));
        let priced = best - lagrangian <= 0.4 * self.tolerance(atom);
        let gained = lagrangian - self.floor;
        if self.gain.largest <= self.program.tolerance && lagrangian < self.found.cost() && gained > (0.02 * (best - lagrangian)).max(self.tolerance(atom)) {
            (self.idle, self.floor) = (0.0, lagrangian);
        }
        self.gap = plan.as_ref().map_or(self.gap, |plan| (plan.value - lagrangian).abs());
        // An oracle that has found a cycle that pays would never be done.
        let runaway = self.program.runs_away(atom);
        let ripe = self.gap > 0.1 * self.gain.expected || self.gain.largest <= self.program.tolerance || runaway;
        trace!("r{} L={lagrangian:.9e} best={best:.9e} gap={:.1e} use={} gain={:.1e}/{:.1e} pr={} plan={} idle={:.0}", self.found.rounds, self.gap, atom.usage.iter().zip(&self.program.limits).map(|(u, l)| format!("{:.3e}", u - l.unwrap_or(0.0))).collect::<Vec<_>>().join(","), self.gain.expected, self.gain.largest, prices.rows.iter().map(|u| format!("{u:.5e}")).collect::<Vec<_>>().join(","), plan.as_ref().map_or("NONE".into(), |p| format!("{}:{}:{:.6e}", p.mix.parts.len(), p.is_balanced, p.mix.cost)), self.idle);
        if let Some(plan) = plan.filter(|_| !priced && ripe) {
            self.pricing.follow(&plan, atom, self.gap);
            self.gain.largest = self.gain.largest.max((self.gap / self.program.scale(atom.cost)).sqrt());
        }
        self.found.prices = self.pricing.prices.clone();
        priced
    }

    /// The gap to aim for. Below a cost of 1 it stays relative, so that ties are broken even where all costs are 0.
    fn tolerance(&self, atom: &Atom) -> f64 {
        let own = atom.cost.abs().max(self.pricing.prices.of(atom, self.program).abs());
        let cost = self.found.cost().abs().min(own);
        let size = cost.abs() + self.pricing.prices.haste * atom.usage[STEPS];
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

    fn has_settled(&mut self, atom: &Atom) -> bool {
        let close = self.gain.largest <= 0.25 * self.care * self.program.tolerance * self.unit(atom)
            && self.gain.expected <= 10.0 * self.program.tolerance * self.program.scale(atom.cost);
        let tidy = !self.program.minds_ties() || self.gain.expected <= 1e-4 * self.pricing.prices.haste * atom.usage[STEPS];
        self.tidying += usize::from(close);
        (close && (tidy || self.tidying > 4)) || self.idle > 0.5 * MOST_IDLE
    }

    /// What a gain at one state is compared with.
    fn unit(&self, atom: &Atom) -> f64 {
        self.program.scale(atom.cost).min(1.0)
    }

    /// Tries for a bound that closes the gap. If it falls short, the search goes on with more care.
    fn prove(&mut self, atom: &Atom) -> bool {
        let (slack, margin) = (0.3 * self.program.tolerance, 0.25 * self.pricing.prices.haste);
        let sweeps = (100.0 / self.care.powf(0.25)).min(3000.0) as usize;
        let leap = if self.care < 1.0 { 3.0 * slack * self.care * self.program.scale(atom.cost) } else { 0.0 };
        let hints = self.bound(atom, Effort { slack, margin, tilt: 0.01 * self.care, leap, sweeps });
        trace!("  prove bound={:.9e} cost={:.9e} hints={}", self.found.bound, self.found.cost(), hints.len());
        if self.found.mix.is_some()
            && self.found.cost() - self.found.bound
                <= 0.95 * self.program.tolerance * self.program.scale(self.found.cost())
        {
            return true;
        }
        self.hinted = !hints.is_empty();
        for (state, action) in hints {
            let mix = &mut self.oracle.policy[self.program.arena.actions_of(state)];
            mix.fill(0.0);
            mix[action] = 1.0;
        }
        self.care *= 0.1;
        self.pricing.patience *= if self.program.minds_ties() { 0.03 } else { 1e-6 };
        self.idle += 5.0;
        false
    }

    /// Now and then finds a rough bound, so that a solve that is cut short has one.
    fn estimate(&mut self, atom: &Atom) -> bool {
        if self.program.arena.size() <= 800 || self.found.rounds % 8 == 5 {
            let slack = self.gain.largest.max(self.program.tolerance);
            let margin = (0.1 * self.gain.largest / atom.usage[STEPS].max(1.0)).max(0.25 * self.pricing.prices.haste);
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
}
