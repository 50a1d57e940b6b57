//! Sparse positive definite systems, by the elimination that solves a chain's.
//!
//! A matrix is read as `I − P` for "probabilities" of either sign. The factors are then as accurate as Cholesky's,
//! provided that the diagonal is scaled to 1.

use std::sync::Arc;

use super::Matrix;
use super::factor::Factors;
use super::symbolic::Plan;
use crate::model::graph::Lists;

/// A sum of small dense matrices, each on a clique of the unknowns.
pub(crate) struct Symmetric {
    matrix: Matrix,
    factors: Factors,
    /// For each clique, its unknowns, and the matrix entry for each pair of different ones.
    cliques: Lists<u32>,
    entries: Lists<u32>,
    /// The diagonal, and once factorised its reciprocal square roots.
    diagonal: Vec<f64>,
}

impl Symmetric {
    /// Takes each clique's unknowns, ascending. `None` if the factors would not fit in memory.
    pub fn new(size: usize, cliques: Lists<u32>) -> Option<Self> {
        let count = cliques.parts().0.len() - 1;
        let pairs = |clique: usize| {
            let own = cliques.of(clique);
            own.iter().flat_map(move |&i| own.iter().filter(move |&&j| j != i).map(move |&j| (i as usize, j)))
        };
        let mut links = Lists::new(size, |add| (0..count).flat_map(pairs).for_each(|(i, j)| add(i, j)));
        links.sort_and_dedup();
        let mut matrix = Matrix::new();
        (0..size).for_each(|row| matrix.push_row(links.of(row).iter().map(|&column| (column, 0.0)), 0.0));
        let entry = |(i, j): (usize, u32)| matrix.first[i] + links.of(i).partition_point(|&column| column < j) as u32;
        let entries = Lists::in_order(count, |clique, list| list.extend(pairs(clique).map(entry)));
        let factors = Factors::new(Arc::new(Plan::new(&matrix, None)?));
        Some(Self { matrix, factors, cliques, entries, diagonal: vec![0.0; size] })
    }

    pub fn clique(&self, clique: usize) -> &[u32] {
        self.cliques.of(clique)
    }

    /// What a factorisation takes.
    pub fn multiplications(&self) -> f64 {
        self.factors.plan.multiplications
    }

    pub fn clear(&mut self) {
        self.matrix.flow.fill(0.0);
        self.diagonal.fill(0.0);
    }

    /// Adds a clique's matrix, whose entries are given by places in the clique.
    pub fn add(&mut self, clique: usize, entry: impl Fn(usize, usize) -> f64) {
        let (unknowns, entries) = (self.cliques.of(clique), self.entries.of(clique));
        let others = unknowns.len().saturating_sub(1);
        for (i, &unknown) in unknowns.iter().enumerate() {
            self.diagonal[unknown as usize] += entry(i, i);
            for j in 0..i {
                let own = entry(i, j);
                self.matrix.flow[entries[i * others + j] as usize] -= own;
                self.matrix.flow[entries[j * others + i - 1] as usize] -= own;
            }
        }
    }

    /// Factorises the sum, with its diagonal raised by a share.
    pub fn factorise(&mut self, raise: f64) {
        let Self { matrix, diagonal: scales, .. } = self;
        scales.iter_mut().for_each(|scale| *scale = scale.sqrt().recip());
        for (row, &own) in scales.iter().enumerate() {
            matrix.exit[row] = 1.0 + raise;
            for entry in matrix.span(row) {
                matrix.flow[entry] *= own * scales[matrix.column[entry] as usize];
                matrix.exit[row] -= matrix.flow[entry];
            }
        }
        self.factors.compute(matrix);
    }

    /// Solves in place.
    pub fn solve(&self, b: &mut [f64]) {
        let scale = |b: &mut [f64]| b.iter_mut().zip(&self.diagonal).for_each(|(b, scale)| *b *= scale);
        scale(b);
        self.factors.solve(&self.matrix, b);
        scale(b);
    }
}
