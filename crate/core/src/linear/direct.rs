//! The two ways to solve a system to each number's own last digits.

use super::factor::Factors;
use super::{DoubleDouble, Matrix, Unsolved, anchor::Anchored};

/// Values up to this many times the precision keep their differences in a [`DoubleDouble`].
const RESOLVED: f64 = 1e28;

pub(super) enum Direct<'a> {
    Sweeps(&'a Matrix),
    Factors(&'a Matrix, &'a Factors),
}

impl Direct<'_> {
    /// Finds values until no residual exceeds `precision`, or rounding prevents it. Returns the largest residual.
    pub fn values(&self, cost: &[f64], values: &mut [DoubleDouble], precision: f64) -> Result<f64, Unsolved> {
        let (Self::Sweeps(matrix) | Self::Factors(matrix, _)) = *self;
        let largest = refine(matrix, cost, values, precision, |residual, values| {
            match self {
                Self::Sweeps(matrix) => matrix.sweep(residual),
                Self::Factors(matrix, factors) => factors.solve(matrix, residual),
            }
            add_to(values, residual);
        })?;
        let is_lost = largest > precision && !values.iter().all(|value| value.get().abs() < RESOLVED * precision);
        let (true, Self::Factors(_, factors)) = (is_lost, self) else { return Ok(largest) };
        let (anchored, mut offset) = (Anchored::new(matrix, factors), values.to_vec());
        match refine(matrix, cost, &mut offset, precision, |residual, values| anchored.add_values(residual, values)) {
            Ok(finer) if finer < largest => {
                values.copy_from_slice(&offset);
                Ok(finer)
            }
            _ => Ok(largest),
        }
    }

    /// Replaces `count` costs, which lie side by side for each state, by their values.
    pub fn many_values(&self, costs: &mut [f64], count: usize) {
        match self {
            Self::Factors(matrix, factors) => factors.solve_many(matrix, costs, count),
            Self::Sweeps(matrix) => {
                by_column(costs, count, |column| {
                    matrix.sweep(column);
                    true
                });
            }
        }
    }

    /// Replaces the probabilities of starting at each state by the visits.
    pub fn visits(&self, start: &mut [f64]) {
        match self {
            Self::Sweeps(matrix) => matrix.sweep_transposed(start),
            Self::Factors(matrix, factors) => factors.solve_transposed(matrix, start),
        }
    }
}

pub(super) fn add_to(values: &mut [DoubleDouble], changes: &[f64]) {
    values.iter_mut().zip(changes).for_each(|(value, &change)| *value = value.plus(change));
}

/// Solves `count` columns that lie side by side, one at a time. Returns whether all could be, and otherwise changes none.
pub(super) fn by_column(costs: &mut [f64], count: usize, mut solve: impl FnMut(&mut [f64]) -> bool) -> bool {
    let solved = |first: usize| {
        let mut column: Vec<f64> = costs[first..].iter().step_by(count).copied().collect();
        solve(&mut column).then_some(column)
    };
    let Some(columns) = (0..count).map(solved).collect::<Option<Vec<_>>>() else { return false };
    costs.iter_mut().enumerate().for_each(|(at, cost)| *cost = columns[at % count][at / count]);
    true
}

/// Finds values from nothing by adding those of the residual again and again. Returns the largest residual left.
fn refine(
    matrix: &Matrix,
    cost: &[f64],
    values: &mut [DoubleDouble],
    precision: f64,
    add_values: impl Fn(&mut [f64], &mut [DoubleDouble]),
) -> Result<f64, Unsolved> {
    let (mut residual, mut largest) = (cost.to_vec(), f64::INFINITY);
    values.fill(DoubleDouble::default());
    loop {
        let before = values.to_vec();
        add_values(&mut residual, values);
        let now = matrix.value_residual(cost, values, &mut residual);
        if now <= precision {
            return Ok(now);
        }
        if now >= 0.5 * largest {
            values.copy_from_slice(&before);
            return if largest.is_finite() { Ok(largest) } else { Err(Unsolved) };
        }
        largest = now;
    }
}
