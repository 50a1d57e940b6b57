//! The game between the placements and the replies found so far.

use good_lp::solvers::{DualValues, SolutionWithDual};
use good_lp::{Expression, ProblemVariables, Solution, SolverModel, constraint, microlp, variable};

use super::cuts::Cut;
use super::layout::{Layout, Odds, SpotSet};
use veilwalk_core::State;

/// A placement or a reply is dropped once this many solutions in a row have not used it.
const PATIENCE: usize = 40;

/// The least probability that is not the LP solver's rounding.
const NEGLIGIBLE: f64 = 1e-12;

/// Both sides' best odds. The search checks what it takes from them, so they need not be exact.
pub struct Equilibrium {
    pub odds: Odds,
    /// The replies, mixed at the agent's odds. That is a cut too.
    pub cut: Cut,
    /// The most that any of the game's placements gets against that cut.
    pub value: f64,
}

#[derive(Default)]
pub struct MatrixGame {
    /// Each with the sites that it sees, and how long it has been idle.
    placements: Vec<(SpotSet, Vec<State>, usize)>,
    /// Each with how long it has been idle. They are finite.
    cuts: Vec<(Cut, usize)>,
}

impl MatrixGame {
    pub fn add_placement(&mut self, layout: &Layout, placement: SpotSet) {
        let seen = layout.seen(&placement);
        self.placements.push((placement, seen, 0));
    }

    pub fn add_cut(&mut self, cut: Cut) {
        self.cuts.push((cut, 0));
    }

    /// Solves `max v` such that each reply leaks at least `v` at the odds. `near` is about the value. It keeps the
    /// placements of some odds, however idle.
    pub fn solve(&mut self, near: f64, kept: &Odds) -> Option<Equilibrium> {
        self.placements.retain(|(placement, _, idle)| *idle < PATIENCE || kept.contains_key(placement));
        self.cuts.retain(|(_, idle)| *idle < PATIENCE);
        let sites = self.cuts.first()?.0.gains.len();
        let mut variables = ProblemVariables::new();
        let (value, shares) =
            (variables.add(variable()), variables.add_vector(variable().min(0), self.placements.len()));
        let mut lp = variables.maximise(value).using(microlp).set_presolve(false);
        lp.add_constraint(constraint!(shares.iter().sum::<Expression>() == 1));
        let row = |(cut, _): &(Cut, usize)| {
            let payoffs = self.placements.iter().map(|(_, seen, _)| (cut.at(seen) - near) / near.max(1.0));
            let leak: Expression = payoffs.zip(&shares).map(|(payoff, &share)| payoff * share).sum();
            lp.add_constraint(constraint!(leak >= value))
        };
        let rows: Vec<_> = self.cuts.iter().map(row).collect();
        let mut solution = lp.solve().ok()?;
        let shares = normalised(shares.iter().map(|&share| solution.value(share)).collect())?;
        let duals = solution.compute_dual();
        let weights = normalised(rows.into_iter().map(|row| duals.dual(row).abs()).collect())?;

        let (mut odds, mut mixed) = (Odds::new(), Cut { base: 0.0, gains: vec![0.0; sites] });
        for ((placement, _, idle), share) in self.placements.iter_mut().zip(shares) {
            *idle = if share > 0.0 { 0 } else { *idle + 1 };
            if share > 0.0 {
                *odds.entry(placement.clone()).or_default() += share;
            }
        }
        for ((cut, idle), weight) in self.cuts.iter_mut().zip(weights) {
            *idle = if weight > 0.0 { 0 } else { *idle + 1 };
            mixed.base += weight * cut.base;
            mixed.gains.iter_mut().zip(&cut.gains).for_each(|(mixed, gain)| *mixed += weight * gain);
        }
        let value = self.placements.iter().map(|(_, seen, _)| mixed.at(seen)).fold(0.0, f64::max);
        Some(Equilibrium { odds, cut: mixed, value })
    }
}

fn normalised(mut shares: Vec<f64>) -> Option<Vec<f64>> {
    shares.iter_mut().filter(|share| **share < NEGLIGIBLE).for_each(|share| *share = 0.0);
    let total: f64 = shares.iter().sum();
    total.is_normal().then(|| shares.into_iter().map(|share| share / total).collect())
}
