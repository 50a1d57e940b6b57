//! The negative entropy `Σ p log₂ p`, and the step that it shares with a divergence, which has the same Hessian.

use std::f64::consts::LOG2_E;

use super::{Choices, Hessian, Mixer, StateCost};
use crate::linear::{ROUNDING, dot};
use crate::measure::formulas::{entropy, log_probability};

/// A tangent adds this to the smallest probabilities, which keeps its slopes finite. Gibbs' inequality holds for any
/// distribution, so the sum is then scaled back to 1: even this little, gained at every step, can add up.
pub(super) const RAREST: f64 = 1e-40;

/// The probabilities that are small enough for that to change them.
const RARE: f64 = 1e-20;

/// A share below 2 to this power of the largest is 0. That is a little less than [`RAREST`].
const LEAST_EXPONENT: f64 = -140.0;

/// The most that a step may add to the natural logarithm of a share. Actions with a rare successor in common can
/// overshoot together, so a second try grows each by less.
const MOST_GROWTH: [f64; 2] = [600.0, 12.0];

/// A mix is far from the minimum if its gap is the first number of bits. A step without a Hessian must gain the second.
const FAR: (f64, f64) = (0.2, 0.02);

/// A step in the logarithm that is shorter than this is about the plain step.
const SHORT_STEP: f64 = 0.1;

/// A share below the first number is raised by the second share of itself before its tangent is trusted.
const OVERSHOOT: (f64, f64) = (1e-6, 1e-10);

#[derive(Debug)]
pub struct NegativeEntropy;

impl StateCost for NegativeEntropy {
    fn value(&self, _: Choices, p: &[f64]) -> f64 {
        -entropy(p)
    }

    fn least(&self, choices: Choices) -> f64 {
        -(choices.width() as f64).log2()
    }

    /// `c_a = Σ_q P_aq log₂ p_q`.
    fn tangent(&self, choices: Choices, mixer: &mut Mixer) -> f64 {
        let Mixer { p, per_successor: logs, tangent, .. } = mixer;
        logs.clear();
        logs.extend((0..p.len()).map(|q| if p[q] < RARE { (p[q] + RAREST).log2() } else { log_probability(p, q) }));
        let added = p.iter().filter(|&&p| p < RARE).count() as f64 * RAREST;
        choices.expect_each(|slot| [logs[slot]], |mean| mean - added * LOG2_E, [tangent]);
        dot(p, logs)
    }

    fn step(&self, choices: Choices, q: &[f64], mix: &mut [f64], ceiling: f64, mixer: &mut Mixer) {
        mixer.entropic_step(self, |_| 1.0, choices, q, mix, ceiling);
    }

    fn hessian(&self, choices: Choices, mix: &[f64], mixer: &mut Mixer) -> Option<Hessian> {
        mixer.diagonal_hessian(choices, mix, curvature)
    }

    fn curvatures(&self, p: &[f64], diagonal: &mut Vec<f64>) -> f64 {
        diagonal.clear();
        diagonal.extend(p.iter().map(|&p| curvature(p)));
        0.0
    }

    /// A rare action's slope cannot be met exactly. Overshooting it costs the others next to nothing.
    fn shift_for_bound(&self, mix: &mut [f64]) -> bool {
        let extra = |share: f64| if share < OVERSHOOT.0 { OVERSHOOT.1 * share } else { 0.0 };
        let total = 1.0 + mix.iter().map(|&share| extra(share)).sum::<f64>();
        mix.iter_mut().for_each(|share| *share = (*share + extra(*share)) / total);
        true
    }
}

fn curvature(p: f64) -> f64 {
    LOG2_E / (p + RAREST)
}

/// The minimum of `Σ p log₂ (p / reference) + q·μ`, up to scale, where no two actions share a successor.
fn softmax(choices: Choices, q: &[f64], mix: &mut [f64], reference: impl Fn(usize) -> f64) {
    for (action, share) in mix.iter_mut().enumerate() {
        *share = choices.edges(action).fold(-q[action], |sum, (slot, p)| sum - p * (p / reference(slot)).log2());
    }
    let highest = mix.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    for share in mix {
        *share = if *share < highest + LEAST_EXPONENT { 0.0 } else { (*share - highest).exp2() };
    }
}

impl Mixer {
    /// One step for `Σ p log₂ (p / reference)`. Near the minimum it is a Newton step on the chosen face: in logarithms if
    /// that descends, and otherwise along a line.
    pub(super) fn entropic_step(
        &mut self,
        cost: &dyn StateCost,
        reference: impl Fn(usize) -> f64,
        choices: Choices,
        q: &[f64],
        mix: &mut [f64],
        ceiling: f64,
    ) {
        if choices.are_disjoint {
            return softmax(choices, q, mix, reference);
        }
        if self.reweigh(cost, choices, q, mix) {
            return;
        }
        self.minimise_model(choices, q, mix, curvature);
        let descends =
            |most| self.step_in_logarithms(choices, mix, most) && self.accept(cost, choices, q, mix, ceiling);
        if !MOST_GROWTH.into_iter().any(descends) {
            self.line_search(cost, choices, q, mix, ceiling);
        }
    }

    /// Far from the minimum, takes the step of Blahut and Arimoto, which halves each share for every bit by which its
    /// slope is above the least. It needs no Hessian. Returns whether it has gained a fair part of the gap.
    fn reweigh(&mut self, cost: &dyn StateCost, choices: Choices, q: &[f64], mix: &mut [f64]) -> bool {
        let slope = |action: usize| self.tangent[action] + q[action];
        let least = (0..mix.len()).filter(|&action| mix[action] > 0.0).map(slope).fold(f64::INFINITY, f64::min);
        let now = dot(&self.tangent, mix) + dot(q, mix);
        if now - least <= FAR.0 {
            return false;
        }
        self.trial.clear();
        self.trial.extend((0..mix.len()).map(|action| mix[action] * (least - slope(action)).min(0.0).exp2()));
        let has_gained = self.accept(cost, choices, q, mix, now - FAR.1 - ROUNDING * now.abs());
        if !has_gained {
            choices.blend(mix, &mut self.p);
        }
        has_gained
    }

    /// Sets the trial to the step taken in the logarithm of each action's rarest successor, which crosses many orders
    /// of magnitude at once. Returns whether that differs much from the plain step.
    fn step_in_logarithms(&mut self, choices: Choices, mix: &[f64], most: f64) -> bool {
        let mut differs = false;
        self.trial.clone_from(&self.model);
        let larger = |top: f64, term: f64| if term > top { term } else { top };
        choices.fold_each(|slot| [self.per_successor[slot]], larger, |top| top, [&mut self.target]);
        for (action, share) in self.trial.iter_mut().enumerate().filter(|(_, share)| **share > 0.0) {
            let rarest = self.target[action];
            let exponent = (*share - mix[action]) * rarest / LOG2_E;
            if exponent.abs() > SHORT_STEP {
                *share = (mix[action] + LOG2_E / rarest * exponent.min(most).exp_m1()).min(1.0);
                differs = true;
            }
        }
        differs
    }
}
