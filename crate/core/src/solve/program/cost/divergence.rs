//! The divergence `KL(p ‖ p̄)` from the successors p̄ of an expected policy, in bits.
//!
//! Doing as expected is free, so a gain of 1e-20 a step can last 1e20 steps. Everything here is therefore written in
//! terms that vanish with `p − p̄`.

use std::f64::consts::{LN_2, LOG2_E};

use super::entropy::{NegativeEntropy, RAREST};
use super::{BestStep, Choices, Hessian, LinearCosts, Mixer, OwnBound, StateCost};
use crate::linear::{ROUNDING, dot};
use crate::measure::Chain;
use crate::solve::program::polytope::Polytope;
use crate::{Policy, Problem, State};

/// The own bound applies where no successor's cost differs from their mean by more than this share of the weight. The
/// higher terms of its series then add less than this share to the second.
const LEVEL: f64 = 1e-5;

/// The best step goes this much further than is possible, which leaves the inequality some slack.
const OVERSTEP: f64 = 1.0 + 100.0 * LEVEL;

/// The own bound applies where the expected mix pays at most this share of the weight more than the cheapest action.
const ALIKE: f64 = 1e-12;

#[derive(Debug)]
pub struct Divergence {
    /// p̄, for each successor of each state.
    reference: Vec<f64>,
    /// At each state's first successor: the part of p̄ that goes where no action of the polytope does.
    missing: Vec<f64>,
    /// The expected policy. It is 0 at a state that lacks one of its actions.
    policy: Vec<f64>,
}

impl Divergence {
    pub fn new(problem: &Problem, polytope: &Polytope, expected: &Policy) -> Self {
        let chain = Chain::new(problem, expected);
        let weights = undominated(problem, expected);
        let mut policy = polytope.per_action(|_, action| weights[action]);
        let (mut reference, mut missing) = (Vec::new(), Vec::new());
        for (index, successors) in polytope.problem_successors(problem).enumerate() {
            let state = polytope.states[index] as State;
            let mut left: Vec<(State, f64)> = chain.transitions(state).collect();
            let first = reference.len();
            for next in successors {
                let p = left.binary_search_by_key(&next, |edge| edge.0).map(|at| std::mem::take(&mut left[at].1));
                reference.push(p.unwrap_or(0.0).max(f64::MIN_POSITIVE));
            }
            missing.resize(reference.len(), 0.0);
            missing[first] = left.iter().map(|edge| edge.1).sum();

            let used = |mix: &[f64]| mix.iter().filter(|&&share| share > 0.0).count();
            let mix = &mut policy[polytope.actions_of(index)];
            if used(mix) < used(&weights[problem.mdp().actions(state)]) {
                mix.fill(0.0);
            }
        }
        Self { reference, missing, policy }
    }

    /// A divergence, plus a constant, for a state that has the first few of some successors.
    #[cfg(test)]
    pub fn of_one_state(reference: Vec<f64>) -> Self {
        Self { missing: vec![1.0; reference.len()], reference, policy: Vec::new() }
    }
}

/// A policy's weights, with each dominated action's moved to the action that has the same successors.
pub fn undominated(problem: &Problem, policy: &Policy) -> Vec<f64> {
    let mut weights = policy.probabilities().to_vec();
    for (action, better) in problem.dominated_actions() {
        weights[better] += std::mem::take(&mut weights[action]);
    }
    weights
}

/// `ln(p / p̄)`, to its own last digits.
fn log_ratio(p: f64, reference: f64) -> f64 {
    if p > 0.5 * reference { ((p - reference) / reference).ln_1p() } else { (p / reference).ln() }
}

impl StateCost for Divergence {
    /// The sum of `p ln(p / p̄) − (p − p̄)`, of which none is negative.
    fn value(&self, choices: Choices, p: &[f64]) -> f64 {
        let term = |(&p, &usual): (&f64, &f64)| if p > 0.0 { p * log_ratio(p, usual) - (p - usual) } else { usual };
        LOG2_E
            * (p.iter().zip(choices.part_of(&self.reference)).map(term).sum::<f64>()
                + choices.part_of(&self.missing)[0])
    }

    fn least(&self, _: Choices) -> f64 {
        0.0
    }

    /// `c_a = Σ_q P_aq ln(p_q / p̄_q) − Σ_q (p_q − p̄_q)`, which holds for any positive p. It is rounded down.
    fn tangent(&self, choices: Choices, mixer: &mut Mixer) -> f64 {
        let Mixer { p, per_successor: slopes, tangent, .. } = mixer;
        let down = |term: f64| term - 2.0 * ROUNDING * term.abs();
        let mut value = choices.part_of(&self.missing)[0];
        let mut offset = down(value);
        slopes.clear();
        for (&p, &usual) in p.iter().zip(choices.part_of(&self.reference)) {
            let touched = p + RAREST;
            let slope = log_ratio(touched, usual);
            slopes.push(down(slope));
            offset += down(usual - touched);
            value += p * slope - (p - usual);
        }
        choices.expect_each(|slot| [slopes[slot]], |mean| LOG2_E * (mean + offset), [tangent]);
        LOG2_E * value
    }

    fn step(&self, choices: Choices, q: &[f64], mix: &mut [f64], ceiling: f64, mixer: &mut Mixer) {
        mixer.entropic_step(self, |slot| choices.part_of(&self.reference)[slot], choices, q, mix, ceiling);
    }

    fn hessian(&self, choices: Choices, mix: &[f64], mixer: &mut Mixer) -> Option<Hessian> {
        NegativeEntropy.hessian(choices, mix, mixer)
    }

    fn curvatures(&self, p: &[f64], diagonal: &mut Vec<f64>) -> f64 {
        NegativeEntropy.curvatures(p, diagonal)
    }

    fn shift_for_bound(&self, mix: &mut [f64]) -> bool {
        NegativeEntropy.shift_for_bound(mix)
    }

    /// The last digit of p moves a slope by about the last digit of 1, however small the cost is.
    fn least_size(&self) -> f64 {
        4.0
    }

    fn own_bound(&self) -> Option<&dyn OwnBound> {
        Some(self)
    }
}

impl OwnBound for Divergence {
    fn free_policy(&self) -> &[f64] {
        &self.policy
    }

    /// For costs r of the successors and any p, `w KL(p ‖ p̄) + p·r ≥ −w log₂ Σ p̄ 2^(−r/w)` (Donsker and Varadhan).
    /// Where r is all but level, that is its mean less a multiple of its variance, and no term is larger than r.
    fn best_step(&self, weight: f64, costs: &LinearCosts, p: &mut [f64]) -> Option<BestStep> {
        let LinearCosts { free_mix, per_action, per_successor, rises } = *costs;
        let least = per_action.iter().copied().fold(f64::MAX, f64::min);
        (dot(free_mix, per_action) - least <= ALIKE * weight).then_some(())?;

        let mean_of = |p: &[f64], of: &dyn Fn(usize) -> f64| (0..p.len()).map(|q| p[q] * of(q)).sum::<f64>();
        let mean = mean_of(p, &|slot| rises[slot] + per_successor[slot]);
        let excess = |slot: usize| (rises[slot] + per_successor[slot] - mean) / weight;
        (0..p.len()).all(|slot| excess(slot).abs() <= LEVEL).then_some(())?;

        let divergence = 0.5 * LN_2 * weight * mean_of(p, &|slot| excess(slot) * excess(slot));
        let size = least.abs() + mean_of(p, &|slot| rises[slot].abs() + per_successor[slot].abs());
        let shortfall = (1.0 + LEVEL) * divergence - least - mean - ROUNDING * size;
        p.iter_mut().enumerate().for_each(|(slot, p)| *p *= 1.0 - OVERSTEP * LN_2 * excess(slot));
        let cost = least + mean_of(p, &|slot| per_successor[slot]) + OVERSTEP * divergence;
        Some(BestStep { cost, change: least + mean - OVERSTEP * divergence, shortfall })
    }
}
