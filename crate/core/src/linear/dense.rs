//! Small dense systems.

use super::{add_multiple, dot};

/// Solves the system whose rows each end with their right-hand side, by elimination with partial pivoting.
pub(crate) fn solve_dense(mut rows: Vec<Vec<f64>>) -> Option<Vec<f64>> {
    let n = rows.len();
    for i in 0..n {
        let largest = (i..n).max_by(|&a, &b| rows[a][i].abs().total_cmp(&rows[b][i].abs()))?;
        rows.swap(i, largest);
        let pivot = std::mem::take(&mut rows[i]);
        for row in rows.iter_mut().filter(|row| row.get(i).is_some_and(|&entry| entry != 0.0)) {
            let factor = -row[i] / pivot[i];
            add_multiple(&mut row[i..], factor, &pivot[i..]);
        }
        rows[i] = pivot;
    }
    rows.iter().enumerate().map(|(i, row)| Some(row[n] / row[i]).filter(|x| x.is_finite())).collect()
}

/// `L Lᵀ` of a positive definite matrix, by rows of the triangle, with reciprocals on the diagonal.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cholesky(Vec<f64>);

impl Cholesky {
    /// Reads the lower triangle of a square table.
    pub fn compute(&mut self, table: &[f64], size: usize) {
        self.0.clear();
        let mut row = Vec::new();
        for (i, own) in table.chunks_exact(size).enumerate() {
            row.clear();
            row.extend_from_slice(&own[..i]);
            self.solve_lower(&mut row);
            self.0.extend_from_slice(&row);
            self.0.push((own[i] - dot(&row, &row)).sqrt().recip());
        }
    }

    /// Replaces `b` by `L⁻¹ b`.
    pub fn solve_lower(&self, b: &mut [f64]) {
        for i in 0..b.len() {
            b[i] = (b[i] - dot(&b[..i], self.row(i))) * self.row(i)[i];
        }
    }

    /// Solves in place.
    pub fn solve(&self, b: &mut [f64]) {
        self.solve_lower(b);
        for i in (0..b.len()).rev() {
            b[i] *= self.row(i)[i];
            let own = b[i];
            add_multiple(&mut b[..i], -own, self.row(i));
        }
    }

    fn row(&self, i: usize) -> &[f64] {
        &self.0[i * (i + 1) / 2..][..=i]
    }
}
