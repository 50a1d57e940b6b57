//! When to ask for a certificate, and what to do with it.

use std::sync::Arc;

use super::Rounds;
use crate::solve::frank_wolfe::certificate::{Certificate, Inequality};
use crate::solve::frank_wolfe::log::Rule;
use crate::solve::frank_wolfe::oracle::ExactIteration;
use crate::solve::program::{Atom, Prices, StepCosts};
use crate::solve::tuning::proof::{EARLY, ESTIMATE_ALLOWS, ESTIMATES, SETTLED, SLACK};
use crate::solve::tuning::stall::FAILURE;
use crate::solve::tuning::ties;
use crate::solve::tuning::tolerance::{CLOSED, FOR_VIOLATION, IDLE_PRICE};

impl Rounds<'_> {
    /// Whether the oracle has nothing left to gain that the gap needs, nor many steps to save among ties.
    pub fn has_settled(&mut self, atom: &Atom) -> bool {
        let tolerance = self.program.tolerance;
        let scale = self.program.scale(atom.cost);
        let is_early = self.failed_proofs == 0 && self.iterates_exactly();
        let close = self.gain.largest
            <= if is_early { EARLY } else { SETTLED.0 * self.refinement() } * tolerance * scale.min(1.0)
            && self.gain.expected <= SETTLED.1 * tolerance * scale;
        let untied = self.gain.among_ties <= ties::BROKEN.0 * self.step.prices.tie * atom.steps
            && self.gain.expected <= ties::BROKEN.1 * tolerance * scale;
        self.tie_rounds += usize::from(close);
        (close && (untied || self.tie_rounds > ties::MOST_ROUNDS.0 || !self.program.goal.breaks_ties))
            || self.stall.is_near()
    }

    /// Tries for a bound that closes the gap: from the oracle's V, and then from exact policy iteration. If both fall
    /// short, the search goes on more exactly, and from the policy of the latter, which sees gains that ties hid.
    pub async fn prove(&mut self, atom: &Atom) -> bool {
        let program = self.program;
        let cost = self.found.cost();
        self.fired.push(Rule::Proof);
        let needed = cost - CLOSED * program.tolerance * program.scale(cost);
        let mut inequality = Inequality::new(program, &self.without_idle_prices(), FOR_VIOLATION * program.tolerance);
        self.keep_bound(Certificate::new(&mut inequality, self.oracle.values.clone(), &self.oracle.policy), atom);
        if self.found.bound < needed && self.iterates_exactly() {
            self.fired.push(Rule::ExactIteration);
            let values = self.oracle.values.clone();
            let mut exact =
                ExactIteration::new(&mut inequality, values, self.oracle.policy.clone(), SLACK * self.step.prices.tie);
            if let Some(patient) = self.patient.take() {
                exact.adopt(&patient, self.step.prices.tie * atom.steps);
            }
            exact.run(&mut self.oracle.system, atom.steps).await;
            let ExactIteration { values, policy, .. } = exact;
            self.keep_bound(Certificate::new(&mut inequality, values, &policy), atom);
            self.oracle.policy = policy;
            self.from_proof = true;
        }
        if self.found.bound >= needed {
            self.fired.push(Rule::Closed);
            return true;
        }
        self.fired.push(Rule::Refine);
        self.failed_proofs += 1;
        self.stall.count(FAILURE);
        false
    }

    /// Whether some step is too cheap for the certificate to take its violation as a small share of it.
    fn iterates_exactly(&self) -> bool {
        self.program.step_costs != StepCosts::AtLeastOne
    }

    /// The prices, without those that add next to nothing to the bound but can make a free cycle negative. Such prices can
    /// also keep one another's cycles from being so, so every other proof keeps them.
    fn without_idle_prices(&self) -> Prices {
        let program = self.program;
        let mut prices = self.step.prices.clone();
        let idle = IDLE_PRICE * program.tolerance * program.scale(self.found.cost());
        for (price, row) in prices.rows.iter_mut().zip(&program.rows).filter(|_| self.failed_proofs % 2 == 0) {
            *price = if row.has_negative() && *price * row.size <= idle { 0.0 } else { *price };
        }
        prices
    }

    /// Now and then finds a rough bound, so that a solve that is cut short has one. It never closes the gap.
    pub fn estimate(&mut self, atom: &Atom) -> bool {
        if self.program.polytope.successor_count() <= ESTIMATES.0 || self.found.rounds % ESTIMATES.1 == ESTIMATES.1 / 2
        {
            let mut inequality = Inequality::new(
                self.program,
                &self.step.prices,
                ESTIMATE_ALLOWS * self.gain.largest.max(self.program.tolerance),
            );
            self.keep_bound(Certificate::new(&mut inequality, self.oracle.values.clone(), &self.oracle.policy), atom);
        }
        false
    }

    fn keep_bound(&mut self, certificate: Certificate, atom: &Atom) {
        let certificate = Arc::new(certificate);
        let steps = Some(atom.steps);
        let bound = certificate.bound(self.program.horizon);
        if bound >= self.found.bound && bound.is_finite() {
            self.found.bound = bound;
            self.found.certificate = Some(certificate.clone());
        }
        if self.found.provisional.as_ref().is_none_or(|best| certificate.bound(steps) > best.bound(steps)) {
            self.found.provisional = Some(certificate);
        }
    }
}
