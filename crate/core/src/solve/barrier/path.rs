//! Follows the central path, on which each variable times its reduced cost is the same, by Mehrotra's predictor and
//! corrector. The first point meets none of the equations.

use super::form::Form;
use super::normal::Normal;
use crate::linear::{ROUNDING, add_multiple, dot};
use crate::solve::tuning::barrier::{BEHIND_RESIDUAL, FIRST_GAP, PER_ROUND, PROXIMAL, TO_BOUNDARY};

/// A point on the way to a form's optimum.
pub struct Barrier<'a> {
    pub(super) form: Form<'a>,
    normal: Normal,
    pub(super) at: Point,
}

/// The variables, the multipliers of the equations, and the reduced costs. A step has the same parts.
pub struct Point {
    pub x: Vec<f64>,
    pub y: Vec<f64>,
    z: Vec<f64>,
}

pub struct Step {
    /// The objective before it.
    pub value: f64,
    /// About how far the optimum is after it.
    pub gap: f64,
    /// By how much the equations are then missed, in all.
    pub missing: f64,
}

impl<'a> Barrier<'a> {
    /// `None` if a step would take too much memory.
    pub fn new(form: Form<'a>) -> Option<Self> {
        let (normal, x) = (Normal::new(&form)?, form.first_point());
        let paid = form.linear.iter().zip(&x).map(|(cost, x)| cost.abs() * x).sum::<f64>() / x.len() as f64;
        let z = x.iter().map(|x| FIRST_GAP * paid.max(1.0) / x).collect();
        Some(Self { at: Point { x, y: vec![0.0; form.right.len()], z }, form, normal })
    }

    /// About how many rounds of the loop take as long as all its factorisations.
    pub fn work(&self) -> usize {
        (self.normal.multiplications() / (PER_ROUND * self.form.program.polytope.successor_count() as f64)) as usize
    }

    /// Takes a step, with a price on ties, and aims at no gap below `least`. `None` where rounding has ended the path.
    pub(super) fn step(&mut self, tie: f64, least: f64) -> Option<Step> {
        let Self { form, normal, at } = self;
        let all = || 0..at.x.len();
        let barrier: Vec<f64> = all().map(|i| at.z[i] / at.x[i]).collect();
        // A step moves a state's actions by their costs over this, so ties need it no larger than their price.
        let proximal = if tie > 0.0 { PROXIMAL.min(tie) } else { PROXIMAL };
        let mut reduced = normal.factorise(form, &at.x, &barrier, proximal);
        // Every function is homogeneous, and so equals its tangent plane.
        let value = dot(&reduced, &at.x);
        reduced[..form.actions].iter_mut().for_each(|cost| *cost += tie);
        form.add_transposed(-1.0, &at.y, &mut reduced);
        let missing = form.missing(&at.x);
        let gap = dot(&at.x, &at.z);
        let residual: f64 = all().map(|i| at.x[i] * (reduced[i] - at.z[i]).abs()).sum();

        // Newton's step towards a point at which each x z is its target.
        let towards = |target: &dyn Fn(usize) -> f64, error| {
            let (x, y) = normal.solve(form, all().map(|i| target(i) / at.x[i] - reduced[i]).collect(), &missing, error);
            let z = all().map(|i| target(i) / at.x[i] - at.z[i] - barrier[i] * x[i]).collect();
            Point { x, y, z }
        };
        let bold = towards(&|_| 0.0, f64::INFINITY);
        let (primal, dual) = at.lengths(&bold, 1.0);
        let left: f64 = all().map(|i| (at.x[i] + primal * bold.x[i]) * (at.z[i] + dual * bold.z[i])).sum();
        // The functions are not parabolas, so the gap must not run ahead of the error in their gradient.
        let aim = ((left / gap).powi(3) * gap).max((BEHIND_RESIDUAL.0 * residual).min(BEHIND_RESIDUAL.1 * gap));
        let mean = aim.min(gap).max(least) / at.x.len() as f64;
        let step = towards(&|i| mean - primal.min(dual) * bold.x[i] * bold.z[i], ROUNDING * form.steps(&at.x));

        let (primal, dual) = at.lengths(&step, TO_BOUNDARY);
        add_multiple(&mut at.x, primal, &step.x);
        add_multiple(&mut at.y, dual, &step.y);
        add_multiple(&mut at.z, dual, &step.z);
        let gap = dot(&at.x, &at.z) + (1.0 - primal.min(dual)) * residual;
        (value + gap).is_finite().then_some(Step {
            value,
            gap,
            missing: form.missing(&at.x).iter().map(|missing| missing.abs()).sum(),
        })
    }
}

impl Point {
    /// How much of a step x can take, and how much z, if each may lose at most a share of itself.
    fn lengths(&self, step: &Self, share: f64) -> (f64, f64) {
        let length =
            |now: &[f64], by: &[f64]| share / now.iter().zip(by).map(|(now, by)| -by / now).fold(share, f64::max);
        (length(&self.x, &step.x), length(&self.z, &step.z))
    }
}
