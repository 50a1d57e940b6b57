//! The steps of a round, and how exactly each is taken. Early rounds are rough, and only the proof has to be exact.

mod correct;
mod prove;
mod reply;

use std::sync::Arc;

use reply::RaySearches;
pub use reply::Reply;

use super::found::{Found, Stop};
use super::log::{Rule, TARGET};
use super::master::{BoxStep, Master};
use super::oracle::{Gain, Oracle, Start};
use super::stall::Stall;
use crate::solve::program::{Atom, Program};
use crate::solve::tuning::oracle::RETREAT;
use crate::solve::tuning::precision::*;
use crate::solve::tuning::stall::FAILURE;
use crate::solve::tuning::{SMALLEST, ties};

/// What the loop carries from one round to the next.
pub struct Rounds<'a> {
    pub found: Found,
    program: &'a Program,
    oracle: Oracle<'a>,
    master: Master<'a>,
    step: BoxStep<'a>,
    stall: Stall,
    /// An atom that takes every action, once one has been asked for.
    interior: Option<Option<Arc<Atom>>>,
    gain: Gain,
    /// How far the master's mix was from the oracle's atom, at the last prices.
    gap: f64,
    /// How many proofs have fallen short.
    failed_proofs: i32,
    rays: RaySearches,
    /// The rounds spent on ties alone, which the gap does not need.
    tie_rounds: usize,
    /// The policy of an earlier solve's proof, until this one's first proof starts from it.
    patient: Option<Vec<f64>>,
    /// Whether the oracle's policy is that of a proof which fell short.
    from_proof: bool,
    /// The rules that have fired in this round.
    fired: Vec<Rule>,
}

impl<'a> Rounds<'a> {
    pub fn new(program: &'a Program, mut start: Start) -> Self {
        super::log::begin(program);
        let step = BoxStep::new(program, start.prices.as_ref());
        let is_warm = start.prices.is_some();
        let mut master = Master::new(program);
        start.atoms.drain(..).for_each(|atom| master.add(atom));
        let patient = start.patient.take();
        let mut oracle = Oracle::new(program, start);
        let refitted = is_warm && oracle.refit(&step.prices);
        Self {
            found: Found { bound: program.plain_bound(), prices: step.prices.clone(), ..Found::default() },
            program,
            oracle,
            master,
            step,
            stall: Stall::FRESH,
            interior: None,
            gain: if refitted { Gain::REFITTED } else { Gain::UNKNOWN },
            gap: if refitted { 0.0 } else { f64::INFINITY },
            failed_proofs: 0,
            rays: RaySearches::default(),
            tie_rounds: 0,
            patient,
            from_proof: false,
            fired: refitted.then_some(Rule::Refit).into_iter().collect(),
        }
    }

    /// Counts a round, and logs it.
    pub fn end_round(&mut self, atom: &Atom) {
        self.found.rounds += 1;
        self.found.order = self.oracle.system.elimination_order();
        self.found.lagrangian = self.step.prices.of(atom, self.program);
        log::debug!(
            target: TARGET,
            "{:>4}  value {:<15.8e} bound {:<15.8e} atom {:<15.8e} steps {:<8.2e} gain {:<8.1e} idle {:<5.1} {:?} {:?}",
            self.found.rounds,
            self.found.cost(),
            self.found.bound,
            self.found.lagrangian,
            atom.steps,
            self.gain.largest,
            self.stall.idle,
            self.fired,
            self.step.prices.rows,
        );
        self.fired.clear();
    }

    /// Starts the master afresh from the best mix, and the box from the best bound's prices. That drops atoms which are
    /// too long for the LP to resolve, and radii that have collapsed.
    fn restart(&mut self, atom: &Atom) {
        let best = self.found.provisional.as_ref().map(|certificate| &certificate.prices);
        self.step.restart(best, self.tolerance(atom));
        self.master = Master::new(self.program);
        self.found.mix.iter().flat_map(|mix| &mix.parts).for_each(|(atom, _)| self.master.add(atom.clone()));
        self.gain = Gain::UNKNOWN;
        self.rays = RaySearches::default();
        self.fired.push(Rule::Restart);
    }

    pub fn finish(self, stop: Stop) -> Found {
        log::debug!(target: TARGET, "end: {stop:?} {:?}", self.fired);
        let Oracle { policy, values, .. } = self.oracle;
        Found { stop, policy, values, atoms: self.master.into_atoms(), ..self.found }
    }

    /// Finds the atom's values at the prices. If that fails, the policy is pulled back.
    pub fn evaluate(&mut self, atom: &Arc<Atom>) -> bool {
        let solved = self.oracle.evaluate(atom, &self.step.prices, self.precision()).is_ok();
        if !solved {
            self.retreat(RETREAT);
            self.stall.count(FAILURE);
        }
        solved
    }

    pub fn improve(&mut self, atom: &Atom) {
        self.gain = self.oracle.improve(atom, &self.step.prices, self.precision(), self.fired.contains(&Rule::Refit));
    }

    fn retreat(&mut self, share: f64) {
        self.oracle.retreat(share);
        self.fired.push(Rule::Retreat);
    }

    fn best_value(&self) -> f64 {
        self.found.mix.as_ref().map_or(f64::INFINITY, |mix| mix.value(&self.step.prices, self.program))
    }

    fn refinement(&self) -> f64 {
        REFINEMENT.powi(self.failed_proofs)
    }

    /// The gap to aim for. Below a cost of 1 it stays relative, so that ties are broken even where all costs are 0.
    fn tolerance(&self, atom: &Atom) -> f64 {
        let own = atom.cost.abs().max(self.step.prices.of(atom, self.program).abs());
        let cost = self.found.cost().abs().min(own);
        let size = cost.abs() + self.step.prices.tie * atom.steps;
        let breaks_ties = self.tie_rounds < ties::MOST_ROUNDS.1 && !self.stall.is_near();
        self.program.tolerance * if breaks_ties { size.max(SMALLEST) } else { self.program.scale(cost) }
    }

    /// The residual that the oracle's next round may leave.
    fn precision(&self) -> f64 {
        let tie = self.step.prices.tie;
        let gain = self.gain.largest.min(1.0);
        let finest = if tie > 0.0 { OF_TIE * tie } else { OF_GAIN * self.program.tolerance * self.refinement() };
        finest.max(OF_GAIN * gain * gain * self.refinement())
    }

    /// The probability that the next atom's visits may leave unaccounted for: well below the gap expected of it.
    fn roughness(&self) -> f64 {
        let program = self.program;
        let last = &self.oracle.last;
        let scale = if last.steps > 0.0 { program.scale(last.cost) } else { 1.0 };
        let gain = (self.gain.expected / scale).min(1.0);
        let room = program.rows[program.limits()].iter().fold(1.0, |room, row| row.size.min(room));
        let share = OF_GAIN * room * (gain * gain).max(OF_GAP * self.gap.min(scale) / scale);
        let least = (program.tolerance * LEAST_LOST.0 * self.refinement()).clamp(LEAST_LOST.1, LEAST_LOST.2);
        // Lost probability takes with it what a run would pay from there on, or all of a tiny reach.
        let stake = self.step.prices.size(last).max(1.0);
        share.clamp(least, MOST_LOST) * (HIGH_STAKE * scale / stake).min(1.0)
    }
}
