//! `max_steps`, one side of a budget or an ambush at some odds, and how it is taken where it leaves next to no slack.

use std::sync::Arc;

use super::delays::Delays;
use crate::linear::ROUNDING;
use crate::model::Budget;
use crate::solve::ambush::{Entries, Odds};
use crate::solve::frank_wolfe::{Advantages, Certificate, Found};
use crate::solve::program::{Atom, Mix, Name, Polytope, Program, Row};
use crate::{Action, Problem};

/// The share to which the most reach and a limit's least total are found.
pub const TIGHT: f64 = 1e-12;

/// A limit that leaves no slack is relaxed by this share. What a policy gains by that counts towards its gap.
pub const RELAXED: f64 = 3e-13;

/// A total within this share of its limit has little slack. A step limit is then restated in delays.
pub const NEAR: f64 = 1e-6;

/// A limit within this share of the least total leaves no slack: the difference is rounding.
const NO_SLACK: f64 = 2e-15;

/// A limit in delays that leaves no slack is relaxed by this share, so that routes which tie but for rounding stay tied.
pub const MARGIN: f64 = 1e-14;

/// A limit without slack rules out the actions that add this share to its total.
const WASTEFUL: f64 = 1e-11;

/// A limit that is short by no more than this share can be met within the result's allowance.
const SHORT: f64 = 2e-10;

/// `total ≤ given`.
#[derive(Clone, Debug)]
pub struct Limit {
    pub name: Name,
    given: f64,
    /// What the shares above are shares of.
    pub size: f64,
    /// If the limit leaves no slack: what it lacks of the least total, which it is taken to be.
    raise: Option<f64>,
    /// Its slack over the least total, which is then tiny. That may be rounding, or it may be meant.
    pub tiny_slack: f64,
    /// How much more the loop may use. What a policy gains by it counts towards its gap.
    relaxation: f64,
    pub delays: Option<Arc<Delays>>,
    /// Whether it has been fitted to all policies, so that any shortfall now is owed to facial reduction.
    is_fitted: bool,
    /// For an ambush, where the adversary waits.
    odds: Odds,
}

impl Limit {
    pub fn all(problem: &Problem) -> Vec<Self> {
        let steps = problem.task().max_steps.map(|steps| (Name::Steps, steps, steps));
        let budgets = Budget::all(problem.costs()).map(|b| (Name::Budget(b), b.sign * b.limit, b.size()));
        steps.into_iter().chain(budgets).map(|(name, given, size)| Self::new(name, given, size)).collect()
    }

    /// The cap, on the mean entries into some places.
    pub fn ambushes(number: usize, odds: Odds, cap: f64) -> Self {
        Self { odds, ..Self::new(Name::Ambushes(number), cap, 1.0) }
    }

    fn new(name: Name, given: f64, size: f64) -> Self {
        Self {
            name,
            given,
            size,
            raise: None,
            tiny_slack: 0.0,
            relaxation: 0.0,
            delays: None,
            is_fitted: false,
            odds: Vec::new(),
        }
    }

    /// What each action adds to the total.
    pub fn coefficients(&self, problem: &Problem, polytope: &Polytope) -> Vec<f64> {
        match self.name {
            Name::Budget(budget) => {
                polytope.per_action(|_, action| budget.sign * problem.costs()[budget.cost].per_action[action])
            }
            Name::Ambushes(_) => Entries::new(problem, polytope).coefficients(&self.odds),
            _ => vec![1.0; polytope.actions.len()],
        }
    }

    pub fn row(&self, problem: &Problem, polytope: &Polytope) -> Row {
        let row = match &self.delays {
            Some(delays) => {
                Row::new(self.name, polytope.per_action(|_, action| delays.of[action]), delays.slack + self.more())
            }
            None => {
                Row { size: self.size, ..Row::new(self.name, self.coefficients(problem, polytope), self.relaxed()) }
            }
        };
        Row { relaxation: self.relaxation, ..row }
    }

    /// Whether two limits are the ends of one range. If each can be met, then a mix meets both.
    pub fn faces(&self, other: &Self) -> bool {
        matches!((self.name, other.name), (Name::Budget(a), Name::Budget(b)) if a.cost == b.cost)
            && self.given + other.given >= 0.0
    }

    pub fn has_slack(&self, total: f64) -> bool {
        total < self.relaxed() - NEAR * self.size
    }

    pub fn is_tight(&self) -> bool {
        self.raise.is_some()
    }

    /// The limit as it was given, if it is relaxed and has a tiny slack without that.
    pub fn unrelaxed(&self) -> Option<Self> {
        (self.tiny_slack > 0.0 && self.relaxation > 0.0).then(|| Self { relaxation: 0.0, ..self.clone() })
    }

    /// The total that the loop may use.
    pub fn relaxed(&self) -> f64 {
        self.given + self.more()
    }

    fn more(&self) -> f64 {
        self.raise.unwrap_or(0.0) + self.relaxation
    }

    /// Whether only rounding can keep the least total found from meeting the limit.
    pub fn admits(&self, program: &Program, found: &Found) -> bool {
        let allowed = if self.is_fitted { 2.0 * TIGHT } else { SHORT };
        found.cost() - self.noise(program, found) <= self.relaxed() + allowed * self.size
    }

    /// Whether a search has proved that no policy meets the limit.
    pub fn is_refuted_by(&self, program: &Program, found: &Found) -> bool {
        found.cost().is_finite()
            && found.bound - self.noise(program, found) > self.relaxed()
            && !self.admits(program, found)
    }

    /// Each search rounds reach anew, and so may differ from the last by what its last digit takes.
    fn noise(&self, program: &Program, found: &Found) -> f64 {
        if self.is_fitted { ROUNDING * found.prices.marginal(Name::Reach, program) } else { 0.0 }
    }

    /// A search can overshoot a budget, even beyond its other end. This is the mix of its first and last finds that does
    /// not.
    pub fn moderated(&self, problem: &Problem, program: &Program, first: &Mix, last: &Mix) -> Option<Mix> {
        let other = Self::all(problem).into_iter().find(|other| other.name != self.name && self.faces(other));
        let aim = self.given - other.map_or(self.size, |other| self.size.min(0.5 * (self.given + other.given)));
        let share = (first.cost - aim) / (first.cost - last.cost);
        let part =
            |mix: &Mix, share: f64| -> Vec<_> { mix.parts.iter().map(|(atom, w)| (atom.clone(), w * share)).collect() };
        match share {
            _ if first.cost <= aim => Some(first.clone()),
            0.0..1.0 => Some(Mix::new(program, [part(first, 1.0 - share), part(last, share)].concat())),
            _ => None,
        }
    }

    /// The limit so that it has a little slack for the mix of the least total. No policy's total is below `bound`.
    pub fn fitted(&self, program: &Program, least: &Mix, bound: f64, delays: Option<Delays>) -> Self {
        let (over, margin) = match &delays {
            Some(delays) => (delays.overrun(program, least), MARGIN * self.size),
            None => (least.cost - self.given, RELAXED * self.size),
        };
        let lack = if self.is_fitted { 0.0 } else { (bound - self.given).min(over).max(0.0) };
        let raise = self.raise.or((over > -NO_SLACK * self.size).then_some(lack));
        let relaxation = raise.map_or(0.0, |raise| (over + margin - raise).max(0.0));
        // The odds of a cap on ambush are rounded themselves, so its tiny slack means nothing.
        let tiny_slack = raise.filter(|_| !self.name.is_ambush()).map_or(0.0, |_| (-over).max(0.0));
        Self { raise, tiny_slack, relaxation, delays: delays.map(Arc::new), is_fitted: true, ..self.clone() }
    }
}

/// The actions that no policy of the least total takes, with their reduced costs, which are more than rounding.
pub fn wasteful_actions(program: &Program, found: &Found) -> Vec<(Action, f64)> {
    let (polytope, gap) = (&program.polytope, found.cost() - found.bound);
    if gap > 100.0 * TIGHT * program.scale(found.cost()) {
        return Vec::new();
    }
    let (mut reduced, mut shares) = (program.goal.linear.clone(), program.goal.linear.clone());
    let mut noticeable = 0.0;
    // Where the least total is 0 and nothing is negative, the costs are their own reduced costs.
    if let Some((certificate, mix)) =
        found.certificate.as_ref().zip(found.mix.as_ref()).filter(|_| found.bound != 0.0 || program.most_earned > 0.0)
    {
        let (linear, mut advantages) = (program.priced(&certificate.prices), Advantages::default());
        for state in 0..polytope.size() {
            advantages.compute(polytope, state, &certificate.values, &linear, 0.0);
            for (action, &q) in polytope.actions_of(state).zip(&advantages.q) {
                (reduced[action], shares[action]) = (q, q / certificate.values[state].get().abs().max(1.0));
            }
        }
        noticeable = WASTEFUL.max(10.0 * price_error(program, certificate, mix, &shares));
    } else if found.cost() != 0.0 || program.most_earned > 0.0 {
        return Vec::new();
    }
    (0..shares.len()).filter(|&a| shares[a] > noticeable).map(|a| (polytope.actions[a] as Action, reduced[a])).collect()
}

/// By how much the reduced costs may be off, because a route that the mix takes very rarely hardly fixes a price. That
/// route's own reduced cost shows it. With one price, so does the change of it that would take an atom to the bound.
fn price_error(program: &Program, certificate: &Certificate, mix: &Mix, shares: &[f64]) -> f64 {
    let priced: Vec<usize> = program.limits().filter(|&row| certificate.prices.rows[row] > 0.0).collect();
    let (polytope, policy, visits) = (&program.polytope, mix.policy(&program.polytope), mix.visits());
    let taken = (0..polytope.size()).filter(|&state| visits[state] > 0.0).flat_map(|state| polytope.actions_of(state));
    let in_use = taken.filter(|&action| policy[action] > 0.0).map(|action| shares[action]).fold(0.0, f64::max);
    let [row] = priced[..] else { return if priced.is_empty() { 0.0 } else { in_use } };
    let change = |atom: &Atom| {
        (certificate.prices.of(atom, program) - certificate.bound(None)) / (atom.usage[row] - program.rows[row].bound)
    };
    let changes = || mix.parts.iter().map(|(atom, _)| change(atom));
    let brackets = changes().any(|change| change > 0.0) && changes().any(|change| change < 0.0);
    if brackets { in_use.min(changes().map(f64::abs).fold(0.0, f64::max)) } else { in_use }
}
