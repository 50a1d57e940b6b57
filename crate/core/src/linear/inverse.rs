//! The diagonal of (I − P)⁻¹ from the factors, at about the cost of computing them (Takahashi's selected inverse).

use super::factor::{Factors, add_multiple, dot};

impl Factors {
    /// For each state, the expected visits of a run that starts there.
    ///
    /// With Z the inverse and R the later states of pivot j: `Z_jR = U_jR Z_RR / D_j`, `Z_Rj = Z_RR M_Rj` and
    /// `Z_jj = (1 + U_jR Z_Rj) / D_j`. Each front finds its `Z_RR` in its parent's block of Z.
    pub fn inverse_diagonal(&self) -> Vec<f64> {
        let mut diagonal = vec![0.0; self.plan.order.len()];
        let mut parents: Vec<(Vec<f64>, usize, usize)> = Vec::new();
        let mut multipliers = Vec::new();
        for front in self.plan.fronts.iter().rev() {
            let (k, size, rest) = (front.pivots.len(), front.size(), front.later.len());
            let mut z = vec![0.0; size * size];
            if let Some((parent, width, children)) = parents.last_mut().filter(|_| rest > 0) {
                let at = &self.plan.in_parent[front.later.clone()];
                for (row, &i) in z[k * size..].chunks_exact_mut(size).zip(at) {
                    row[k..].iter_mut().zip(at).for_each(|(z, &j)| *z = parent[i as usize * *width + j as usize]);
                }
                *children -= 1;
            }
            parents.pop_if(|parent| parent.2 == 0);
            let (rows, later_multipliers) = self.blocks(front);
            for j in (0..k).rev() {
                multipliers.clear();
                multipliers.extend((j + 1..k).map(|i| rows[i * size + j]));
                multipliers.extend_from_slice(&later_multipliers[j * rest..][..rest]);
                let reciprocal = self.reciprocals[front.pivots.start + j];
                let (own, below) = z[j * size..].split_at_mut(size);
                own[j] = reciprocal;
                for (row, u) in below.chunks_exact_mut(size).zip(&rows[j * size + j + 1..]) {
                    row[j] = dot(&multipliers, &row[j + 1..]);
                    add_multiple(&mut own[j..], u * reciprocal, &row[j..]);
                }
                diagonal[self.plan.order[front.pivots.start + j] as usize] = own[j];
            }
            parents.extend((front.children > 0).then_some((z, size, front.children)));
        }
        diagonal
    }
}
