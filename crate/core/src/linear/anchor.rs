//! Values of runs that last so long that even 32 digits cannot tell neighbouring states apart.
//!
//! Such a run spends nearly all its time near one state, the anchor. The values are found as the anchor's, which is one
//! float, and each state's offset from it, which a [`DoubleDouble`] then holds in full however small it is.

use super::factor::Factors;
use super::{DoubleDouble, Matrix};

/// A change in the anchor's value below this share of it is left out, since it would swamp the offsets.
const NEGLIGIBLE: f64 = 1e-13;

/// A chain whose runs are cut at the anchor.
pub(super) struct Anchored<'a> {
    uncut: &'a Matrix,
    cut: Matrix,
    factors: Factors,
    anchor: usize,
    /// For each state, the probability that the run ends before it is at the anchor.
    escapes: Vec<f64>,
}

impl<'a> Anchored<'a> {
    /// Takes the factors of the uncut chain.
    pub fn new(uncut: &'a Matrix, factors: &Factors) -> Self {
        let mut visits = vec![1.0; uncut.size()];
        factors.solve_transposed(uncut, &mut visits);
        let anchor = (0..visits.len()).max_by(|&a, &b| visits[a].total_cmp(&visits[b])).unwrap_or(0);
        let (mut cut, mut escapes) = (uncut.clone(), uncut.exit.clone());
        cut.flow[uncut.span(anchor)].fill(0.0);
        (cut.exit[anchor], escapes[anchor]) = (1.0, 0.0);
        let mut factors = Factors::new(factors.plan.clone());
        factors.compute(&cut);
        factors.solve(&cut, &mut escapes);
        Self { uncut, cut, factors, anchor, escapes }
    }

    /// Adds the values of a cost. With `a` the cost until the anchor or the end, and `e` the escapes, those are
    /// `V(anchor) + a − e V(anchor)`.
    pub fn add_values(&self, cost: &mut [f64], values: &mut [DoubleDouble]) {
        let own = std::mem::take(&mut cost[self.anchor]);
        self.factors.solve(&self.cut, cost);
        let onward = |values: &[f64]| self.uncut.row(self.anchor).map(|(q, p)| p * values[q]).sum::<f64>();
        let base = (own + onward(cost)) / (self.uncut.exit[self.anchor] + onward(&self.escapes));
        let old = values[self.anchor].get();
        let base = if base.abs() > NEGLIGIBLE * old.abs() { (old + base) - old } else { 0.0 };
        for ((value, until), escape) in values.iter_mut().zip(cost).zip(&self.escapes) {
            *value = value.plus(base).plus(*until - escape * base);
        }
    }
}
