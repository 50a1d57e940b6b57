//! What one run of the loop solves, as data: a convex goal over an occupancy polytope, under linear limits.

mod atom;
mod choices;
pub mod cost;
mod coupling;
mod goal;
mod polytope;
mod row;

use std::ops::Range;
use std::sync::Arc;

pub use atom::{Atom, Mix, Prices, usage};
use cost::Convex;
pub use coupling::Coupled;
pub use goal::{Accuracy, Goal};
pub use polytope::Polytope;
pub use row::{FirstPrice, Name, Row};

use crate::linear::add_multiple;
use crate::solve::tuning::{LEAST_SCALE, LIMIT_ROUNDING};

/// What is known of the cost of every step. Where steps are costly, a small error at each is a small share of the total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StepCosts {
    /// Every state may have a step that costs nothing, or some state has one that earns.
    Free,
    /// Some states have only steps that cost something.
    SomeCostly,
    /// All do.
    Costly,
    /// Every step costs 1 or more, which is the unit of the tolerance.
    AtLeastOne,
}

#[derive(Clone)]
pub struct Program {
    pub polytope: Arc<Polytope>,
    pub goal: Goal,
    /// The limits, and after them the arguments of the coupling terms.
    pub rows: Vec<Row>,
    pub terms: Vec<Coupled>,
    /// No policy that meets the limits takes more expected steps.
    pub horizon: Option<f64>,
    /// Whether the rows depend on the digits of visits far too small to iterate on.
    pub needs_exact_visits: bool,
    /// Whether a cycle can cost less than nothing at some prices, so that the oracle has no minimum there.
    pub may_have_rays: bool,
    pub tolerance: f64,
    /// For each state, the least that a step costs. All are 0 if some step can cost less than nothing.
    pub least_step: Vec<f64>,
    pub step_costs: StepCosts,
    /// The most that a step can earn.
    pub most_earned: f64,
}

impl Program {
    pub fn new(polytope: Arc<Polytope>, mut goal: Goal, mut rows: Vec<Row>, tolerance: f64) -> Self {
        let mut terms = Vec::new();
        for term in std::mem::take(&mut goal.terms) {
            let first = rows.len();
            for (price, coefficients) in term.function.first_prices(term.totals.len()).into_iter().zip(term.totals) {
                let first_price = FirstPrice::Fixed(price);
                rows.push(Row { coefficients, first_price, ..Row::new(Name::Coupled, Vec::new(), 0.0) });
            }
            terms.push(Coupled { function: term.function, rows: first..rows.len() });
        }
        let linear = |state| goal.linear[polytope.actions_of(state)].iter().copied().fold(f64::INFINITY, f64::min);
        let mut least_step: Vec<f64> =
            (0..polytope.size()).map(|state| convex(&polytope, &goal, state).least() + linear(state)).collect();
        let most_earned = -least_step.iter().copied().fold(0.0, f64::min);
        if most_earned > 0.0 {
            least_step.fill(0.0);
        }
        let step_costs = match least_step.iter().copied().fold(f64::INFINITY, f64::min) {
            least if least >= 1.0 => StepCosts::AtLeastOne,
            least if least > 0.0 => StepCosts::Costly,
            _ if least_step.iter().any(|&least| least > 0.0) => StepCosts::SomeCostly,
            _ => StepCosts::Free,
        };
        Self {
            horizon: None,
            needs_exact_visits: !terms.is_empty() || goal.own_bound().is_some(),
            may_have_rays: goal.floor.is_none() || !terms.is_empty() || rows.iter().any(Row::has_negative),
            polytope,
            goal,
            rows,
            terms,
            tolerance,
            least_step,
            step_costs,
            most_earned,
        }
    }

    /// The same with more limits after the others. None of their coefficients is negative.
    pub fn with_limits(&self, limits: Vec<Row>) -> Self {
        let (mut program, end, count) = (self.clone(), self.limits().end, limits.len());
        program.rows.splice(end..end, limits);
        program.terms.iter_mut().for_each(|term| term.rows = term.rows.start + count..term.rows.end + count);
        program
    }

    /// A state's actions and its convex cost.
    #[inline(always)]
    pub fn convex(&self, state: usize) -> Convex<'_> {
        convex(&self.polytope, &self.goal, state)
    }

    /// The rows that are limits.
    pub fn limits(&self) -> Range<usize> {
        0..self.terms.first().map_or(self.rows.len(), |term| term.rows.start)
    }

    pub fn row_named(&self, name: Name) -> Option<usize> {
        self.rows.iter().position(|row| row.name == name)
    }

    /// Each row whose slack variable is in another row, with that row and its coefficient there.
    pub fn linked_slacks(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        self.limits().filter_map(|row| self.rows[row].slack_in.map(|(other, rate)| (row, other, rate)))
    }

    /// What some usage leaves of a limit, beyond rounding.
    pub fn slack(&self, row: usize, usage: &[f64]) -> f64 {
        (self.rows[row].bound - LIMIT_ROUNDING * self.rows[row].size - usage[row]).max(0.0)
    }

    /// By how much some usage is over each limit, or under it.
    fn excess(&self, usage: &[f64]) -> Vec<f64> {
        let mut excess: Vec<f64> = self.limits().map(|row| usage[row] - self.rows[row].bound).collect();
        for (row, other, rate) in self.linked_slacks() {
            excess[row] += self.slack(row, usage);
            excess[other] += rate * self.slack(row, usage);
        }
        excess
    }

    /// Whether some usage is within the limits, but for rounding.
    pub fn allows(&self, usage: &[f64]) -> bool {
        self.excess(usage).iter().zip(&self.rows).all(|(&over, row)| over <= LIMIT_ROUNDING * row.size)
    }

    /// What some usage gains, at the prices, by missing the limits.
    pub fn gained(&self, usage: &[f64], prices: &Prices) -> f64 {
        self.excess(usage).iter().zip(&prices.rows).map(|(over, price)| (price * over).max(0.0)).sum()
    }

    /// Each action's linear cost with the rows at their prices, and without the price on ties.
    pub fn priced(&self, prices: &Prices) -> Vec<f64> {
        let mut costs = self.priced_rows(prices);
        add_multiple(&mut costs, 1.0, &self.goal.linear);
        costs
    }

    /// What each action pays for the rows alone.
    pub fn priced_rows(&self, prices: &Prices) -> Vec<f64> {
        let mut costs = vec![0.0; self.goal.linear.len()];
        let priced = self.rows.iter().zip(&prices.rows).filter(|(_, price)| **price != 0.0);
        priced.for_each(|(row, &price)| row.add_priced(price, &mut costs));
        costs
    }

    /// Makes the prices of each coupling term valid, with a margin.
    pub fn make_valid(&self, prices: &mut [f64], margin: f64) {
        self.terms.iter().for_each(|term| term.function.make_valid(&mut prices[term.rows.clone()], margin));
    }

    /// Whether every step from a state costs something.
    pub fn is_costly(&self, state: usize) -> bool {
        self.least_step[state] > 0.0
    }

    /// What a gap is measured against.
    pub fn scale(&self, value: f64) -> f64 {
        value.abs().max(match self.goal.accuracy {
            Accuracy::Mixed => 1.0,
            Accuracy::Relative => LEAST_SCALE,
        })
    }

    /// The bound that holds before any work.
    pub fn plain_bound(&self) -> f64 {
        self.goal.floor.or(self.horizon.map(|steps| -steps * self.most_earned)).unwrap_or(f64::NEG_INFINITY)
    }
}

#[inline(always)]
fn convex<'a>(polytope: &'a Polytope, goal: &'a Goal, state: usize) -> Convex<'a> {
    let weight = goal.weights.get(state).copied().unwrap_or(0.0);
    Convex { choices: polytope.choices(state), cost: goal.cost.as_deref().filter(|_| weight > 0.0), weight }
}
