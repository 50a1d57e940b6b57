//! The transition information `ι = 1/D`, where D is the probability that two draws of the successor differ.

use super::{Choices, Hessian, Mixer, StateCost, normalise};
use crate::linear::{add_multiple, dot};
use crate::measure::formulas::{others, spread, transition_information};

/// Above this, `1 − p` is found as the sum of the other probabilities.
const LIKELY: f64 = 0.9;

/// It is steep where two draws differ with less than this probability.
const STEEP: f64 = 0.1;

/// The share of the old mix that a step keeps where it would otherwise end at a certain move.
const KEPT: f64 = 1e-3;

/// On a face of this many actions or more, a step tries to drop many at once.
const LARGE_FACE: usize = 8;

#[derive(Debug)]
pub struct Information;

impl StateCost for Information {
    fn value(&self, _: Choices, p: &[f64]) -> f64 {
        transition_information(p)
    }

    fn least(&self, _: Choices) -> f64 {
        1.0
    }

    /// `c_a = 3ι − 2ι² Σ_q P_aq (1 − p_q)`.
    fn tangent(&self, choices: Choices, mixer: &mut Mixer) -> f64 {
        let Mixer { p, per_successor: rest, tangent, .. } = mixer;
        rest.clear();
        rest.extend((0..p.len()).map(|slot| if p[slot] > LIKELY { others(p, slot) } else { 1.0 - p[slot] }));
        let iota = 1.0 / dot(p, rest);
        choices.expect_each(|slot| [rest[slot]], |mean| iota * (3.0 - 2.0 * iota * mean), [tangent]);
        iota
    }

    fn step(&self, choices: Choices, q: &[f64], mix: &mut [f64], _: f64, mixer: &mut Mixer) {
        mixer.minimise_on_face(choices, q, mix);
    }

    /// It is `2ι² (K + 4ι b bᵀ)`, with `b_i = (P_i − P_r) · p`.
    fn hessian(&self, choices: Choices, mix: &[f64], mixer: &mut Mixer) -> Option<Hessian> {
        let Mixer { p, face, target, model: b, shift: solved, .. } = mixer;
        face.factorise(choices, mix, None, target).then_some(())?;
        let overlap = |action| choices.expect(action, p);
        b.clear();
        b.extend(face.members[1..].iter().map(|&action| overlap(action) - overlap(face.members[0])));
        solved.clone_from(b);
        face.solve(solved);
        let iota = transition_information(p);
        Some(Hessian { scale: 2.0 * iota * iota, rank_one: 4.0 * iota })
    }

    fn curvatures(&self, p: &[f64], diagonal: &mut Vec<f64>) -> f64 {
        let iota = transition_information(p);
        diagonal.clear();
        diagonal.resize(p.len(), 2.0 * iota * iota);
        8.0 * iota.powi(3)
    }

    fn is_steep(&self, p: &[f64]) -> bool {
        spread(p) < STEEP
    }

    fn is_infinite_if_certain(&self) -> bool {
        true
    }
}

impl Mixer {
    /// Moves to the minimum over the chosen face, dropping the members that it has no use for.
    fn minimise_on_face(&mut self, choices: Choices, q: &[f64], mix: &mut [f64]) {
        while self.face.members.len() > 1 {
            if !self.face.factorise(choices, mix, None, &mut self.target) {
                if self.face.slide(mix, &mut self.target, |action| self.tangent[action] + q[action]) {
                    continue;
                }
                return;
            }
            if !self.affine_minimum(q) {
                return;
            }
            if self.target.iter().all(|&share| share >= 0.0) {
                return self.face.members.iter().zip(&self.target).for_each(|(&a, &share)| mix[a] = share);
            }
            if self.face.reject(mix, &self.target) || self.project(choices, q, mix) {
                continue;
            }
            self.face.members.iter().zip(&mut self.target).for_each(|(&a, share)| *share -= mix[a]);
            self.trial.clear();
            self.trial.extend_from_slice(mix);
            let dropped = self.face.advance(mix, &self.target, 1.0);
            if self.is_certain(choices, mix) {
                // The minimum is too near a certain move for rounding to show: go most of the way, and solve again.
                return add_multiple(mix, KEPT, &self.trial);
            }
            if !dropped {
                return;
            }
        }
    }

    fn is_certain(&mut self, choices: Choices, mix: &[f64]) -> bool {
        choices.blend(mix, &mut self.p);
        spread(&self.p) == 0.0
    }

    /// On a large face, drops all members with negative targets at once, if that is a descent.
    fn project(&mut self, choices: Choices, q: &[f64], mix: &mut [f64]) -> bool {
        if self.face.members.len() < LARGE_FACE {
            return false;
        }
        self.trial.clear();
        self.trial.resize(mix.len(), 0.0);
        self.face.members.iter().zip(&self.target).for_each(|(&a, share)| self.trial[a] = share.max(0.0));
        normalise(&mut self.trial);
        let mut objective = |mix: &[f64]| Self::objective(&Information, choices, q, mix, &mut self.p);
        let descends = objective(&self.trial) < objective(mix);
        if descends {
            mix.copy_from_slice(&self.trial);
            self.face.drop(|_, action| mix[action] == 0.0);
        }
        descends
    }

    /// Sets the target to the minimum over the face's plane, negative shares allowed. Returns whether it is finite.
    ///
    /// With y the shares of the members after the reference, `D = D_r + 2 g·y − yᵀKy`. The gradient vanishes at
    /// `y = K⁻¹g − (D²/2) K⁻¹Δq`, which leaves the quartic `D + n D⁴/4 = D₀`, with `n = Δqᵀ K⁻¹ Δq` and D₀ the largest D.
    fn affine_minimum(&mut self, q: &[f64]) -> bool {
        let (face, centre, slope) = (&self.face, &self.face.overlaps, &mut self.trial);
        let rise = |i: usize| q[face.members[i + 1]] - q[face.members[0]];
        let members = 0..face.members.len() - 1;
        slope.clear();
        slope.extend(members.clone().map(rise));
        self.target.clear();
        self.target.push(0.0);
        self.target.extend_from_slice(centre);
        let (y, own) = (&mut self.target[1..], spread(&face.reference));
        face.solve(y);
        face.solve(slope);
        let (widest, n) = (own + dot(y, centre), members.clone().map(|i| rise(i) * slope[i]).sum::<f64>().max(0.0));
        let d = quartic_root(n / 4.0, widest);
        add_multiple(y, -0.5 * d * d, slope);
        if d < 0.01 * widest {
            // y is a small difference of large terms, but D is accurate: one Newton step on D(y) restores y's digits.
            let reached = own + members.map(|i| y[i] * (centre[i] + 0.5 * d * d * rise(i))).sum::<f64>();
            add_multiple(y, (d - reached) / (d * d * n), slope);
        }
        self.target[0] = 1.0 - y.iter().sum::<f64>();
        self.target[0].is_finite()
    }
}

/// The positive root of `d + a d⁴ = b`, by Newton's method from above.
#[inline]
fn quartic_root(a: f64, b: f64) -> f64 {
    let mut d = if a * b * b * b > 1.0 { (b / a).sqrt().sqrt() } else { b };
    loop {
        let cubic = a * d * d * d;
        let next = (b + 3.0 * cubic * d) / (1.0 + 4.0 * cubic);
        if next < d * (1.0 - 1e-8) { d = next } else { return next }
    }
}
