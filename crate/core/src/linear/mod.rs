//! The linear systems of a Markov chain: values `(I − P) v = c` and visits `(I − P)ᵀ x = start`.
//!
//! Large systems are first tried iteratively, for no longer than a factorisation would take. Every iterative answer is
//! checked against the true residual, and the factorisation is the fall-back. Where runs all but only go one way through
//! the states, sweeps take the place of both.

mod anchor;
mod dense;
mod direct;
mod double_double;
mod elimination;
mod factor;
mod inverse;
mod krylov;
mod matrix;
mod order;
mod sweeps;
mod symbolic;
mod symmetric;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

pub(crate) use dense::{Cholesky, solve_dense};
use direct::{Direct, add_to, by_column};
pub(crate) use double_double::DoubleDouble;
use factor::Factors;
pub(crate) use factor::{add_multiple, dot};
use krylov::Krylov;
pub(crate) use matrix::Matrix;
pub(crate) use order::{EliminationOrder, sort_by_flow};
use symbolic::Plan;
pub(crate) use symmetric::Symmetric;

/// The relative error allowed for in a sum of products.
pub(crate) const ROUNDING: f64 = 8.0 * f64::EPSILON;

/// Up to this many states, factorising is always the cheaper way.
const SMALL: usize = 400;

/// The most iterations to spend on one system.
const MOST_ITERATIONS: usize = 5000;

/// Where iterating has not paid, it is tried again after factorisations that cost about so many iterations.
const PATIENCE: usize = 150;

/// One iterative pass gains no more digits than this, because the preconditioned matrix is held in single precision.
const BEST_REDUCTION: f64 = 1e-7;

/// Runs are so long that their values overflow, or the system is too large to factorise and too hard to iterate on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unsolved;

/// The plan of all systems with one pattern, once any of them has needed it. It is `None` if they are too large.
#[derive(Clone, Debug, Default)]
pub(crate) struct SharedPlan(Arc<OnceLock<Option<Arc<Plan>>>>);

#[derive(Debug)]
enum Planning {
    Unplanned,
    TooLarge,
    Planned(Box<Factors>),
}

/// A chain whose probabilities may change while its pattern stays.
#[derive(Debug)]
pub(crate) struct System {
    matrix: Matrix,
    shared: SharedPlan,
    planning: Planning,
    krylov: Krylov,
    factorised: bool,
    preconditioned: bool,
    /// Whether sweeps solve the present matrix, once that has been asked.
    is_swept: OnceLock<bool>,
    /// How many more matrices go straight to the factorisation, and how many will after the next failure to iterate.
    back_off: (usize, usize),
}

impl System {
    pub fn new(matrix: Matrix) -> Self {
        let (shared, planning, krylov) = (SharedPlan::default(), Planning::Unplanned, Krylov::default());
        let is_swept = OnceLock::new();
        Self { matrix, shared, planning, krylov, factorised: false, preconditioned: false, is_swept, back_off: (0, 2) }
    }

    /// Plans only once with the other systems of its pattern.
    pub fn sharing(mut self, plan: &SharedPlan) -> Self {
        self.shared = plan.clone();
        if plan.0.get().is_some() {
            self.plan(None);
        }
        self
    }

    /// Starts by factorising, in the order of a similar system on which iterating did not pay.
    pub fn following(mut self, earlier: Option<&EliminationOrder>) -> Self {
        if earlier.is_some() {
            self.plan(earlier);
            self.back_off.0 = PATIENCE / self.allowance();
        }
        self
    }

    /// The order of elimination, if the last matrix was factorised.
    pub fn elimination_order(&self) -> Option<EliminationOrder> {
        self.factors().ok().filter(|_| self.factorised).map(|factors| factors.plan.passed_on.clone())
    }

    /// Never iterates where it can factorise. Some costs depend on the digits of visits far too small to iterate on.
    pub fn exact_if(mut self, exact: bool) -> Self {
        if exact {
            self.make_exact();
        }
        self
    }

    /// The same, from now on.
    pub fn make_exact(&mut self) {
        self.plan(None);
        self.back_off.0 = usize::MAX;
    }

    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    /// The matrix, to change its probabilities.
    pub fn reload(&mut self) -> &mut Matrix {
        (self.factorised, self.preconditioned, self.is_swept) = (false, false, OnceLock::new());
        self.back_off.0 = self.back_off.0.saturating_sub(1);
        &mut self.matrix
    }

    /// Corrects `values` until no residual exceeds `precision`, or rounding prevents it. Returns the largest residual.
    pub fn values(&mut self, cost: &[f64], values: &mut [DoubleDouble], precision: f64) -> Result<f64, Unsolved> {
        let mut residual = vec![0.0; cost.len()];
        let (mut spent, mut previous) = (0, f64::INFINITY);
        while self.iterates() {
            let largest = self.matrix.value_residual(cost, values, &mut residual);
            if largest <= precision {
                return Ok(largest);
            }
            if !self.iterate(&mut residual, false, 0.3 * precision / largest, largest < previous, &mut spent) {
                break;
            }
            add_to(values, &residual);
            previous = largest;
        }
        self.direct()?.values(cost, values, precision)
    }

    /// Replaces `count` costs, which lie side by side for each state, by their values: to about three digits, or to all
    /// where the matrix is factorised.
    pub fn rough_values(&mut self, costs: &mut [f64], count: usize) -> Result<(), Unsolved> {
        if !by_column(costs, count, |column| self.iterates() && self.iterate(column, false, 1e-3, true, &mut 0)) {
            self.direct()?.many_values(costs, count);
        }
        Ok(())
    }

    /// Corrects `visits` until at most `lost` of probability is unaccounted for. Returns what is, state by state, or
    /// `None` when each is accurate to its own last digits.
    pub fn visits(&mut self, start: &[f64], visits: &mut [f64], lost: f64) -> Result<Option<Vec<f64>>, Unsolved> {
        let (mut spent, mut previous) = (0, f64::INFINITY);
        let mut residual = vec![0.0; start.len()];
        while self.iterates() {
            self.matrix.visit_residual(start, visits, &mut residual);
            let total: f64 = residual.iter().map(|r| r.abs()).sum();
            let rounding = f64::EPSILON * visits.iter().sum::<f64>();
            if total <= lost.max(rounding.min(100.0 * lost)) {
                return Ok(Some(residual));
            }
            if !self.iterate(&mut residual, true, 0.1 * lost / total, total < previous, &mut spent) {
                break;
            }
            visits.iter_mut().zip(&residual).for_each(|(x, d)| *x = (*x + d).max(0.0));
            previous = total;
        }
        visits.copy_from_slice(start);
        self.direct()?.visits(visits);
        if visits.iter().sum::<f64>().is_finite() { Ok(None) } else { Err(Unsolved) }
    }

    /// For each state, the expected visits of a run that starts there.
    pub fn returns(&mut self) -> Result<Vec<f64>, Unsolved> {
        self.factorise()?;
        Ok(self.factors()?.inverse_diagonal())
    }

    /// Has all systems of the present matrix solved to each number's own last digits.
    pub fn stop_iterating(&mut self) -> Result<(), Unsolved> {
        self.direct().map(drop)
    }

    fn direct(&mut self) -> Result<Direct<'_>, Unsolved> {
        if self.is_swept() {
            return Ok(Direct::Sweeps(&self.matrix));
        }
        self.factorise()?;
        Ok(Direct::Factors(&self.matrix, self.factors()?))
    }

    fn factorise(&mut self) -> Result<(), Unsolved> {
        self.plan(None);
        let Planning::Planned(factors) = &mut self.planning else { return Err(Unsolved) };
        if !std::mem::replace(&mut self.factorised, true) {
            factors.compute(&self.matrix);
        }
        Ok(())
    }

    fn factors(&self) -> Result<&Factors, Unsolved> {
        if let Planning::Planned(factors) = &self.planning { Ok(factors) } else { Err(Unsolved) }
    }

    fn plan(&mut self, earlier: Option<&EliminationOrder>) {
        if matches!(self.planning, Planning::Unplanned) {
            let plan = self.shared.0.get_or_init(|| Plan::new(&self.matrix, earlier).map(Arc::new)).clone();
            self.planning = plan.map_or(Planning::TooLarge, |plan| Planning::Planned(Box::new(Factors::new(plan))));
        }
    }

    fn is_swept(&self) -> bool {
        *self.is_swept.get_or_init(|| self.matrix.size() > SMALL && self.matrix.runs_downhill())
    }

    fn iterates(&self) -> bool {
        let must = matches!(self.planning, Planning::TooLarge);
        !self.is_swept() && (must || (!self.factorised && self.back_off.0 == 0 && self.matrix.size() > SMALL))
    }

    /// How many iterations cost as much as the factorisation does for one of the two systems it serves.
    fn allowance(&self) -> usize {
        let entries = (self.matrix.size() + self.matrix.column.len()) as f64;
        match &self.planning {
            Planning::Unplanned => 20 + self.matrix.size().isqrt() / 5,
            Planning::TooLarge => MOST_ITERATIONS,
            Planning::Planned(factors) => {
                MOST_ITERATIONS.min(8 + (factors.plan.multiplications / (20.0 * entries)) as usize)
            }
        }
    }

    /// Replaces a residual by an approximate correction, unless iterating has stopped paying.
    fn iterate(&mut self, b: &mut [f64], transposed: bool, reduction: f64, gaining: bool, spent: &mut usize) -> bool {
        if !gaining || *spent >= self.allowance() {
            self.plan(None);
        }
        let allowance = self.allowance();
        if *spent >= allowance || !b.iter().sum::<f64>().is_finite() {
            self.back_off = (self.back_off.1.max(PATIENCE / allowance), 2 * self.back_off.1.min(64));
            return false;
        }
        if !std::mem::replace(&mut self.preconditioned, true) {
            self.krylov.prepare(&self.matrix);
        }
        let mut budget = allowance - *spent;
        self.krylov.solve(b, transposed, reduction.clamp(BEST_REDUCTION, 0.1), &mut budget);
        *spent = allowance - budget;
        true
    }
}
