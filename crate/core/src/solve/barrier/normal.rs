//! A Newton step's equations, `K Δx = Jᵀ Δy + pull` and `J Δx = missing`. K is the Hessian with the barrier's, and has
//! one small block for each state. That leaves the sparse normal equations `J K⁻¹ Jᵀ` in Δy.

use super::form::Form;
use crate::linear::{Cholesky, Symmetric, add_multiple, dot};
use crate::model::graph::Lists;
use crate::solve::program::cost::{Expansion, Mixer};
use crate::solve::tuning::MOST_FLOATS;
use crate::solve::tuning::barrier::{MOST_PASSES, RAISED};

pub struct Normal {
    /// For each block, its part of K.
    blocks: Vec<Cholesky>,
    /// Each block's equations are a clique.
    system: Symmetric,
}

impl Normal {
    /// `None` if the blocks or the factors would be too large.
    pub fn new(form: &Form) -> Option<Self> {
        let mut cliques = Lists::in_order(form.blocks.len(), |block, list| {
            let entries = form.blocks[block].0.clone().flat_map(|variable| form.columns.of(variable));
            list.extend(entries.map(|&(equation, _)| equation));
        });
        cliques.sort_and_dedup();
        let sizes = (0..).zip(&form.blocks).map(|(block, (variables, _))| variables.len() + cliques.of(block).len());
        (sizes.map(|size| (size as f64).powi(2)).sum::<f64>() <= MOST_FLOATS as f64).then_some(())?;
        let system = Symmetric::new(form.right.len(), cliques)?;
        Some(Self { blocks: vec![Cholesky::default(); form.blocks.len()], system })
    }

    /// What a factorisation takes.
    pub fn multiplications(&self) -> f64 {
        self.system.multiplications()
    }

    /// Factorises at a point, given the barrier's curvature in each variable, and a further one for each state over its
    /// visits. Returns the gradient of the objective.
    pub fn factorise(&mut self, form: &Form, x: &[f64], barrier: &[f64], proximal: f64) -> Vec<f64> {
        let (mut mixer, mut expansion, mut rows) = (Mixer::default(), Expansion::default(), Vec::new());
        let (mut gradient, mut slots) = (form.linear.clone(), vec![0; form.right.len()]);
        self.system.clear();
        for (block, ((variables, function), factor)) in form.blocks.iter().zip(&mut self.blocks).enumerate() {
            let (count, own) = (variables.len(), &x[variables.clone()]);
            form.expand(*function, own, &mut mixer, &mut expansion);
            add_multiple(&mut gradient[variables.clone()], 1.0, &expansion.gradient);
            let proximal = if variables.end <= form.actions { proximal / own.iter().sum::<f64>() } else { 0.0 };
            for (diagonal, barrier) in expansion.hessian.iter_mut().step_by(count + 1).zip(&barrier[variables.clone()])
            {
                *diagonal += RAISED * *diagonal + barrier + proximal;
            }
            factor.compute(&expansion.hessian, count);

            let equations = self.system.clique(block);
            equations.iter().enumerate().for_each(|(slot, &equation)| slots[equation as usize] = slot);
            rows.clear();
            rows.resize(equations.len() * count, 0.0);
            for (i, column) in variables.clone().map(|variable| form.columns.of(variable)).enumerate() {
                column.iter().for_each(|&(equation, own)| rows[slots[equation as usize] * count + i] += own);
            }
            rows.chunks_exact_mut(count).for_each(|row| factor.solve_lower(row));
            self.system.add(block, |i, j| dot(&rows[i * count..][..count], &rows[j * count..]));
        }
        self.system.factorise(RAISED);
        gradient
    }

    /// Δx and Δy, which leave at most `error` of all that is missing, unless rounding prevents it.
    ///
    /// Near the optimum the factors lose the few directions in which runs are long. Conjugate gradients find those.
    pub fn solve(&self, form: &Form, pull: Vec<f64>, missing: &[f64], error: f64) -> (Vec<f64>, Vec<f64>) {
        let (mut x, mut y, mut left) = (pull, vec![0.0; missing.len()], missing.to_vec());
        self.divide(form, &mut x);
        form.add_product(-1.0, &x, &mut left);
        let (mut direction, mut before) = (y.clone(), f64::INFINITY);
        let (mut best, mut least) = ((x.clone(), y.clone()), f64::INFINITY);
        for _ in 0..MOST_PASSES {
            let mut next = left.clone();
            self.system.solve(&mut next);
            let size = dot(&next, &left);
            add_multiple(&mut next, size / std::mem::replace(&mut before, size), &direction);
            direction = next;

            let mut pulled = vec![0.0; x.len()];
            form.add_transposed(1.0, &direction, &mut pulled);
            let mut moved = pulled.clone();
            self.divide(form, &mut moved);
            let length = size / dot(&pulled, &moved);
            add_multiple(&mut x, length, &moved);
            add_multiple(&mut y, length, &direction);
            form.add_product(-length, &moved, &mut left);
            let total: f64 = left.iter().map(|left| left.abs()).sum();
            if total <= error {
                return (x, y);
            } else if total < least {
                (best, least) = ((x.clone(), y.clone()), total);
            }
        }
        best
    }

    /// Replaces `b` by `K⁻¹ b`.
    fn divide(&self, form: &Form, b: &mut [f64]) {
        for ((variables, _), factor) in form.blocks.iter().zip(&self.blocks) {
            factor.solve(&mut b[variables.clone()]);
        }
    }
}
