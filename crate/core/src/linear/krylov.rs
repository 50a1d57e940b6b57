//! BiCGSTAB on I − P, preconditioned by a modified incomplete LU that changes only the diagonal.
//!
//! It pays where runs drift towards lower-numbered states or mix fast. Its answers are proposals: the caller checks them.

use super::Matrix;
use super::factor::{add_multiple, dot};

/// The share of the dropped fill that is taken off the diagonal. At 1 the preconditioner conserves probability, which
/// keeps the iterations few on long routes; the remainder keeps its pivots away from 0.
const CONSERVED: f64 = 0.99;

/// One strict triangle of the matrix, with its rows divided by the pivots.
#[derive(Debug, Default)]
struct Triangle {
    first: Vec<u32>,
    entries: Vec<(u32, f32)>,
}

/// The matrix as `D ((I − L) + (I − U) + K)`, with the preconditioner `D (I − L)(I − U)` (Eisenstat's form).
#[derive(Debug, Default)]
pub(super) struct Krylov {
    lower: Triangle,
    upper: Triangle,
    reciprocals: Vec<f64>,
    remainder: Vec<f64>,
}

impl Krylov {
    pub fn prepare(&mut self, matrix: &Matrix) {
        let n = matrix.size();
        self.reciprocals.clear();
        self.remainder.clear();
        for triangle in [&mut self.lower, &mut self.upper] {
            triangle.first.clear();
            triangle.first.push(0);
            triangle.entries.clear();
        }
        // The probability that a move out of a state ends the run before it returns to a later one.
        let mut ends = vec![0.0; n];
        for row in 0..n {
            let (mut ending, mut onward) = (matrix.exit[row], 0.0);
            for (next, flow) in matrix.row(row).filter(|&(_, flow)| flow > 0.0) {
                if next > row {
                    onward += flow;
                } else {
                    let back = self.upper.row(next).iter().find(|e| e.0 as usize == row).map_or(0.0, |e| e.1 as f64);
                    ending += flow * (CONSERVED * ends[next] + (1.0 - CONSERVED) * (1.0 - back));
                }
            }
            let reciprocal = 1.0 / (ending + onward);
            ends[row] = ending * reciprocal;
            let mut leave = matrix.exit[row] * reciprocal;
            for (next, flow) in matrix.row(row).filter(|&(_, flow)| flow > 0.0) {
                let share = (flow * reciprocal) as f32;
                leave += share as f64;
                if next > row { &mut self.upper } else { &mut self.lower }.entries.push((next as u32, share));
            }
            self.reciprocals.push(reciprocal);
            self.remainder.push(leave - 2.0);
            self.lower.first.push(self.lower.entries.len() as u32);
            self.upper.first.push(self.upper.entries.len() as u32);
        }
    }

    /// Replaces `b` by a solution whose residual is about `reduction` times as large, spending iterations from `budget`.
    pub fn solve(&self, b: &mut [f64], transposed: bool, reduction: f64, budget: &mut usize) {
        let n = b.len();
        let scale = |b: &mut [f64]| b.iter_mut().zip(&self.reciprocals).for_each(|(b, r)| *b *= r);
        if !transposed {
            scale(b);
        }
        self.forward(b, transposed);
        let mut r = b.to_vec();
        b.fill(0.0);
        // A fixed irregular shadow vector: the residual itself is often one point, and orthogonal to all that follow.
        let shadow: Vec<f64> =
            (0..n as u32).map(|i| 1.0 + (i.wrapping_mul(2_654_435_761) >> 24) as f64 / 256.0).collect();
        let (mut p, mut v, mut t, mut spare) = (r.clone(), vec![0.0; n], vec![0.0; n], vec![0.0; n]);
        let (goal, mut rho) = (reduction * reduction * dot(&r, &r), dot(&shadow, &r));
        while *budget > 0 {
            *budget -= 1;
            self.apply(&p, &mut v, &mut spare, transposed);
            let alpha = rho / dot(&shadow, &v);
            if !alpha.is_finite() {
                break;
            }
            add_multiple(b, alpha, &p);
            add_multiple(&mut r, -alpha, &v);
            if dot(&r, &r) <= goal {
                break;
            }
            self.apply(&r, &mut t, &mut spare, transposed);
            let omega = dot(&t, &r) / dot(&t, &t);
            if !omega.is_normal() {
                break;
            }
            add_multiple(b, omega, &r);
            add_multiple(&mut r, -omega, &t);
            if dot(&r, &r) <= goal {
                break;
            }
            let previous = std::mem::replace(&mut rho, dot(&shadow, &r));
            let beta = rho / previous * alpha / omega;
            p.iter_mut().zip(&r).zip(&v).for_each(|((p, r), v)| *p = r + beta * (*p - omega * v));
        }
        self.backward(b, transposed);
        if transposed {
            scale(b);
        }
    }

    /// The preconditioned matrix times `v`: with `t = (I − U)⁻¹ v`, it is `t + (I − L)⁻¹ (v + K t)`.
    fn apply(&self, v: &[f64], product: &mut [f64], t: &mut [f64], transposed: bool) {
        t.copy_from_slice(v);
        self.backward(t, transposed);
        product.iter_mut().zip(v).zip(t.iter().zip(&self.remainder)).for_each(|((w, v), (t, k))| *w = v + k * t);
        self.forward(product, transposed);
        add_multiple(product, 1.0, t);
    }

    fn forward(&self, v: &mut [f64], transposed: bool) {
        if transposed { self.upper.push(v, 0..v.len()) } else { self.lower.pull(v, 0..v.len()) }
    }

    fn backward(&self, v: &mut [f64], transposed: bool) {
        if transposed { self.lower.push(v, (0..v.len()).rev()) } else { self.upper.pull(v, (0..v.len()).rev()) }
    }
}

impl Triangle {
    #[inline]
    fn row(&self, row: usize) -> &[(u32, f32)] {
        &self.entries[self.first[row] as usize..self.first[row + 1] as usize]
    }

    fn pull(&self, v: &mut [f64], rows: impl Iterator<Item = usize>) {
        for row in rows {
            v[row] = self.row(row).iter().fold(v[row], |sum, &(next, share)| sum + share as f64 * v[next as usize]);
        }
    }

    fn push(&self, v: &mut [f64], rows: impl Iterator<Item = usize>) {
        for row in rows {
            let own = v[row];
            self.row(row).iter().for_each(|&(next, share)| v[next as usize] += share as f64 * own);
        }
    }
}
