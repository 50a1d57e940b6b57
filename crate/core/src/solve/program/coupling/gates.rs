//! A group of gates: `weight · f(z)` of the entries z into them. That is the information of an observed state whose
//! actions are the gates, so the same [`Mixer`] finds its best pattern.

use std::sync::Arc;

use super::{Coupling, Term};
use crate::linear::{ROUNDING, dot};
use crate::measure::formulas::flow_information;
use crate::measure::gates::Gates;
use crate::solve::program::choices::Blocks;
use crate::solve::program::cost::{Convex, Expansion, Information, Mixer};
use crate::solve::program::polytope::Polytope;
use crate::{Problem, State};

/// The ι above which a pattern is steep: all but a two-hundredth of its entries are into one gate.
const STEEP: f64 = 100.0;

/// A steep pattern is taken to keep this share of its reduced cost while the prices move towards the weight.
const KEPT: f64 = 0.25;

/// Prices are cut to a gradient only if that shortens their move to this share.
const SHORTER: f64 = 0.01;

/// A term for each group. It leaves out the gates that cannot be entered, whose prices would mean nothing.
pub fn gate_terms(problem: &Problem, polytope: &Polytope) -> Vec<Term> {
    let gates = Gates::new(problem.task());
    let mut entrances = vec![Vec::new(); gates.count];
    for (state, &from) in polytope.states.iter().enumerate().filter(|_| gates.count > 0) {
        for action in polytope.actions_of(state) {
            for (next, p) in problem.mdp().transitions(polytope.actions[action] as usize) {
                gates.entered(from as State, next).for_each(|gate| entrances[gate].push((action as u32, p)));
            }
        }
    }
    let mut entrances = entrances.into_iter();
    let terms = problem.task().gate_groups.iter().map(|group| {
        let totals: Vec<_> = entrances.by_ref().take(group.gates.len()).filter(|gate| !gate.is_empty()).collect();
        let mut state = Blocks::with_capacity(totals.len());
        state.push(totals.len(), (0..totals.len() as u32).map(|gate| std::iter::once((gate, 1.0))));
        Term { function: Arc::new(GateGroup { weight: group.weight, state }), totals }
    });
    terms.filter(|term| !term.totals.is_empty()).collect()
}

#[derive(Debug)]
struct GateGroup {
    weight: f64,
    /// One state whose actions are the gates.
    state: Blocks,
}

impl GateGroup {
    fn as_state(&self, gates: usize, weight: f64) -> Convex<'_> {
        Convex { choices: self.state.of(0, gates), cost: Some(&Information), weight }
    }

    /// The best pattern, and a bound on how far below 0 any pattern's reduced cost is.
    fn price(&self, prices: &[f64]) -> (Vec<f64>, f64) {
        let q: Vec<f64> = prices.iter().map(|price| -price / self.weight).collect();
        let mut pattern = vec![1.0 / q.len() as f64; q.len()];
        let mut mixer = Mixer::default();
        mixer.minimise(self.as_state(q.len(), 1.0), &q, &mut pattern, 0.0);
        let saving = mixer.tangent.iter().zip(&q).map(|(c, q)| -(c + q)).fold(0.0, f64::max);
        (pattern, self.weight * saving)
    }
}

impl Coupling for GateGroup {
    fn value(&self, entries: &[f64]) -> f64 {
        self.weight * flow_information(entries)
    }

    /// The gradient at even entries.
    fn first_prices(&self, gates: usize) -> Vec<f64> {
        vec![self.weight * gates as f64 / (gates as f64 - 1.0); gates]
    }

    fn gradient(&self, pattern: &[f64]) -> Vec<f64> {
        let mut mixer = Mixer::default();
        let iota = mixer.linearise(self.as_state(pattern.len(), 1.0), pattern);
        mixer.tangent.iter().map(|c| self.weight * (c - ROUNDING * (c.abs() + iota))).collect()
    }

    fn best_pattern(&self, prices: &[f64]) -> (Vec<f64>, f64) {
        let (pattern, saving) = self.price(prices);
        (pattern, saving * prices.len() as f64 / self.weight)
    }

    fn response(&self, pattern: &[f64]) -> Vec<Vec<f64>> {
        let mut response = vec![vec![0.0; pattern.len()]; pattern.len()];
        let mut mixer = Mixer::default();
        let used = mixer.factorise_hessian(self.as_state(pattern.len(), self.weight), pattern).map(<[usize]>::to_vec);
        for (first, others) in used.iter().filter_map(|used| used.split_first()) {
            for &gate in others.iter().chain([first]) {
                let unit = |other: usize| f64::from(other == gate);
                let mut rises: Vec<f64> = others.iter().map(|&other| unit(other) - unit(*first)).collect();
                mixer.respond(&mut rises);
                response[gate][*first] = -rises.iter().sum::<f64>();
                others.iter().zip(rises).for_each(|(&other, rise)| response[gate][other] = rise);
            }
        }
        response
    }

    fn expand(&self, entries: &[f64], into: &mut Expansion) {
        into.set(self.as_state(entries.len(), self.weight), entries, &mut Mixer::default());
    }

    /// Moves the prices towards the weight, at which every pattern has a reduced cost of `weight / (gates − 1)` or more.
    /// A steep one has far more, so the move may be shorter if the prices are then cut to a gradient.
    fn make_valid(&self, prices: &mut [f64], margin: f64) {
        let weight = self.weight;
        let (pattern, saving) = self.price(prices);
        let iota = flow_information(&pattern);
        let share = |saving: f64, slack: f64| (saving / (saving + weight * slack) + margin).min(1.0);
        let sure = share(saving, 1.0 / (prices.len() - 1) as f64);
        let short = share((dot(&pattern, prices) - weight * iota).max(0.0), KEPT * (iota - 1.0));
        let moved = |share: f64| prices.iter().map(|price| (1.0 - share) * price + share * weight).collect::<Vec<_>>();
        let cut = (iota > STEEP && short < SHORTER * sure).then(|| moved(short)).and_then(|mut cut| {
            let gradient = self.gradient(&self.price(&cut).0);
            cut.iter_mut().zip(&gradient).for_each(|(price, most)| *price = price.min(*most));
            gradient.iter().all(|most| most.is_finite()).then_some(cut)
        });
        let valid = cut.unwrap_or_else(|| moved(sure));
        prices.copy_from_slice(&valid);
    }

    fn is_steep(&self, entries: &[f64]) -> bool {
        self.value(entries) > STEEP * self.weight * entries.iter().sum::<f64>()
    }
}
