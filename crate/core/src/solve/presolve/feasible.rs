//! Whether a region's policies can meet the limits, and with how much slack.
//!
//! The limits are taken in turn: `reach`, `max_steps`, then each budget. The loop minimises a limit's own total under the
//! limits before it, until that has slack or is proved to have none.

use std::sync::Arc;

use super::delays::Delays;
use super::least_cap::LeastCap;
use super::limit::{Limit, MARGIN, NEAR, RELAXED, TIGHT, wasteful_actions};
use super::reach::BestReach;
use super::region::Region;
use super::start::first_policy;
use crate::job::pause;
use crate::model::graph::Incoming;
use crate::solve::ambush::{Capped, Odds};
use crate::solve::frank_wolfe;
use crate::solve::frank_wolfe::{Found, Start};
use crate::solve::program::{FirstPrice, Goal, Mix, Name, Polytope, Program, Row};
use crate::solve::search::search;
use crate::{Action, Objective, Problem, Reach};

/// First guesses at the price of reach, as shares of the first atom's cost. Giving up saves about what going on costs.
/// Where little may be lost, all of that is worth a few per cent of the cost.
const GIVING_UP: f64 = 0.6;
const LAST_RISKS: f64 = 0.02;

/// Why the limits were not found to be met.
#[derive(Clone, Debug)]
pub enum Overrun {
    /// The region holds no policy that meets `reach`.
    Reach,
    /// The least total of a limit is beyond it, because of some earlier limits.
    Limit { name: Name, least: f64, clashes_with: Vec<Name> },
    /// The least cap on ambush is above the task's.
    Ambush(LeastCap),
    /// Rounding hides the answer.
    Unknown,
}

/// A region with the limits that its policies must meet.
#[derive(Clone)]
pub struct Feasible {
    pub region: Region,
    pub reach: f64,
    /// Weights for every action: a sensible way on from each state, and admissible once the limits have been checked.
    pub policy: Arc<Vec<f64>>,
    /// The weights that come nearest to the cap on ambush too, once it is known that the cap is not out of reach.
    pub within_cap: Option<Arc<Vec<f64>>>,
    /// The limits that leave no slack at all, and are taken to be exactly what can be achieved.
    pub exact: Vec<Name>,
    /// The fewest steps, if `max_steps` is that.
    pub min_steps: Option<f64>,
    /// Whether the region has lost an action for which there is a tiny slack.
    pub is_rounded: bool,
    best: Arc<BestReach>,
    /// How much more reach may be lost than `reach` allows.
    relaxation: f64,
    limits: Vec<Limit>,
    /// Actions for which a limit leaves no slack, or only a tiny one, each with the most times that a policy can take it.
    wasteful: Vec<(Action, f64)>,
}

impl Feasible {
    pub fn new(problem: &Problem, region: Region, best: BestReach, reach: f64) -> Self {
        let region = if reach == 1.0 { Region::clone(&best.sure) } else { region };
        Self {
            region,
            reach,
            policy: best.policy.clone(),
            within_cap: None,
            exact: Vec::new(),
            min_steps: None,
            is_rounded: false,
            best: Arc::new(best),
            relaxation: 0.0,
            limits: Limit::all(problem),
            wasteful: Vec::new(),
        }
    }

    /// Before any check: the same region, under the step limit and the budgets of another problem.
    pub fn under_limits_of(self, problem: &Problem) -> Self {
        Self { limits: Limit::all(problem), ..self }
    }

    /// Adds a limit on the mean entries into some places, which is yet to be checked.
    pub(super) fn add_ambushes(&mut self, odds: Odds, cap: f64) {
        self.limits.push(Limit::ambushes(self.limits.len(), odds, cap));
    }

    pub fn polytope(&self, problem: &Problem) -> Arc<Polytope> {
        self.region.polytope(problem).clone()
    }

    /// A goal under `reach`, unless no policy can break that, and under those other limits that `applies` picks.
    pub fn program(
        &self,
        problem: &Problem,
        polytope: &Arc<Polytope>,
        goal: Goal,
        tolerance: f64,
        applies: impl Fn(Name) -> bool,
    ) -> Program {
        let limits = || self.limits.iter().filter(|limit| applies(limit.name));
        let mut rows: Vec<Row> = limits().map(|limit| limit.row(problem, polytope)).collect();
        if self.reach > 0.0 && self.reach < 1.0 {
            let losses = polytope.per_action(|state, action| self.best.loss(problem, state, action));
            let row = Row::new(Name::Reach, losses, self.best.budget(problem, self.reach) + self.relaxation);
            let slack_in = (1..).zip(limits()).find_map(|(row, limit)| Some((row, limit.delays.as_ref()?.rate)));
            let first_price = FirstPrice::ShareOfCost(GIVING_UP.max(LAST_RISKS / row.size.max(1e-7)));
            let by_successor =
                if goal.own_bound().is_some() { self.best.losses(problem, polytope) } else { Vec::new() };
            let slack_in = slack_in.filter(|link| link.1 > 0.0);
            let row = Row { relaxation: self.relaxation, slack_in, first_price, by_successor, ..row };
            rows.splice(..0, (!row.coefficients.is_empty()).then_some(row));
        }
        let mut program = Program::new(polytope.clone(), goal, rows, tolerance);
        for (low, high) in limits().zip(limits().skip(1)).filter(|(low, high)| low.faces(high)) {
            program
                .row_named(low.name)
                .into_iter()
                .zip(program.row_named(high.name))
                .for_each(|(low, high)| program.rows[low].opposite = Some(high));
        }
        if let Some((row, steps)) = program.row_named(Name::Steps).zip(limits().find(|limit| limit.name == Name::Steps))
        {
            // At this price no cycle is negative.
            program.rows[row].first_price = FirstPrice::Fixed(program.most_earned);
            program.horizon = Some(steps.relaxed());
            program.needs_exact_visits |= steps.delays.is_some();
        }
        // With no other limit, entropy is only asked for where there is no cycle.
        let has_limits = !self.limits.is_empty() || problem.task().max_ambush.is_some();
        program.may_have_rays &= has_limits || problem.task().objective != Objective::Entropy;
        program
    }

    /// The same without the relaxation of limits that have a tiny slack of their own, if there are any.
    pub fn unrelaxed(&self) -> Option<Self> {
        let relaxation = if self.best.value > self.reach { 0.0 } else { self.relaxation };
        let limits = self.limits.iter().map(|limit| limit.unrelaxed().unwrap_or_else(|| limit.clone())).collect();
        let differs = relaxation < self.relaxation || self.limits.iter().any(|limit| limit.unrelaxed().is_some());
        differs.then(|| Self { relaxation, limits, ..self.clone() })
    }

    /// Reduces the region to the policies that leak a finite amount to an observer of some states, if one is given, and
    /// drops the actions that the limits allow at most `times` times. Returns whether any policy is left, unless
    /// rounding hides that.
    ///
    /// While the limits leave slack, any admissible policy can be mixed with one that takes every action left, so the
    /// graph decides. A limit that leaves none rules out more actions, and the graph is asked again.
    pub async fn reduce(
        &mut self,
        problem: &Problem,
        incoming: &Incoming,
        observed: Option<&[bool]>,
        times: f64,
    ) -> Option<bool> {
        loop {
            let mut changed = self.apply_tight_limits(problem, incoming, times);
            changed |= observed.is_some_and(|observed| self.region.keep_finite(problem, incoming, observed));
            pause().await;
            match if changed { self.recheck(problem, incoming).await } else { return Some(true) } {
                Ok(()) => {}
                Err(Overrun::Unknown) => return None,
                Err(_) => return (self.region.revealing.len() + self.region.lone_gates.len() > 0).then_some(false),
            }
        }
    }

    /// Takes out of the region the actions that can be taken at most so many times. Returns whether there were any.
    fn apply_tight_limits(&mut self, problem: &Problem, incoming: &Incoming, times: f64) -> bool {
        self.wasteful.retain(|&(_, most)| most <= times);
        self.is_rounded |= self.wasteful.iter().any(|&(_, most)| most > 0.0);
        let any = !self.wasteful.is_empty();
        if any {
            self.region.forbid(problem, incoming, self.wasteful.drain(..).map(|(action, _)| action));
        }
        any
    }

    /// Checks all limits after the region has shrunk.
    async fn recheck(&mut self, problem: &Problem, incoming: &Incoming) -> Result<(), Overrun> {
        if !self.region.holds_start(problem) {
            return Err(Overrun::Reach);
        }
        if self.reach > 0.0 && self.reach < 1.0 {
            self.best =
                Arc::new(BestReach::find(problem, incoming, &self.region, Reach::AtLeast(self.reach), None).await.0);
            let (budget, rounding) = (self.best.budget(problem, self.reach), TIGHT * self.reach);
            if self.best.value < self.reach - rounding {
                return Err(if budget < 0.0 { Overrun::Reach } else { Overrun::Unknown });
            }
            if self.best.value <= self.reach + rounding && !self.best.is_certain {
                if budget > 10.0 * rounding {
                    return Err(Overrun::Unknown);
                }
                let states = self.region.reachable(problem).order.into_iter().map(|state| state as usize);
                let pairs =
                    states.flat_map(|state| self.region.actions(problem, state).map(move |action| (state, action)));
                let losses = pairs.map(|(state, action)| (action, self.best.loss(problem, state, action)));
                let risky = losses.filter(|&(_, loss)| loss > 20.0 * rounding);
                let tiny_slack = (self.best.value - self.reach).max(0.0);
                self.wasteful = risky.map(|(action, loss)| (action, tiny_slack / loss)).collect();
                self.relaxation = (self.reach - self.best.value).max(0.0) + RELAXED * self.reach;
                self.exact.extend((tiny_slack == 0.0 && !self.wasteful.is_empty()).then_some(Name::Reach));
            }
        }
        self.check(problem).await
    }

    /// Checks the limits besides `reach`, and finds a policy that meets them.
    pub async fn check(&mut self, problem: &Problem) -> Result<(), Overrun> {
        for index in 0..self.limits.len() {
            self.check_limit(problem, &self.polytope(problem), index).await?;
        }
        Ok(())
    }

    async fn check_limit(&mut self, problem: &Problem, polytope: &Arc<Polytope>, index: usize) -> Result<(), Overrun> {
        let before = self.limits[index].clone();
        let (program, found, first) = self.least_total(problem, polytope, index).await;
        let Some(mix) = found.mix.as_ref().filter(|_| before.admits(&program, &found)) else {
            let priced = program.rows.iter().zip(&found.proved_prices().rows).filter(|(_, price)| **price > 0.0);
            let overrun = Overrun::Limit {
                name: before.name,
                least: found.cost(),
                clashes_with: priced.map(|p| p.0.name).collect(),
            };
            return Err(if before.is_refuted_by(&program, &found) { overrun } else { Overrun::Unknown });
        };
        let moderate = first.and_then(|first| before.moderated(problem, &program, &first, mix));
        polytope.export(
            problem,
            &moderate.as_ref().unwrap_or(mix).policy(polytope),
            &mut Arc::make_mut(&mut self.policy)[..],
        );
        let is_near = before.name == Name::Steps && !before.has_slack(mix.cost);
        let delays = is_near.then(|| Delays::new(problem, &self.best, self.reach, &program, &found)).flatten();
        let after = before.fitted(&program, mix, found.bound, delays);
        if after.is_tight() && !before.is_tight() {
            self.min_steps = self.min_steps.or((before.name == Name::Steps).then_some(mix.cost));
            let wasteful = wasteful_actions(&program, &found).into_iter();
            self.wasteful.extend(wasteful.map(|(action, waste)| (action, after.tiny_slack / waste)));
            self.exact.extend((after.tiny_slack == 0.0).then_some(after.name));
        }
        self.limits[index] = after;
        Ok(())
    }

    /// Minimises a limit's total until it is well within the limit. Where it ends up at it, that is done again more finely.
    /// Also returns the first mix that met the earlier limits.
    async fn least_total(
        &self,
        problem: &Problem,
        polytope: &Arc<Polytope>,
        index: usize,
    ) -> (Program, Found, Option<Mix>) {
        let (limit, gap, mut first) = (&self.limits[index], |found: &Found| found.cost() - found.bound, None);
        let is_earlier = |name| self.limits[..index].iter().any(|other| other.name == name && !limit.faces(other));
        let goal = Goal::linear(limit.coefficients(problem, polytope));
        let mut program = self.program(problem, polytope, goal, TIGHT, is_earlier);
        if program.goal.floor.is_none() {
            let found = self.minimise(problem, &program, |_| true).await;
            if limit.has_slack(found.cost()) {
                return (program, found, None);
            }
            // A cycle can lower the total without end. A floor well within the limit keeps the mixes moderate.
            let below = Row::new(
                limit.name,
                program.goal.linear.iter().map(|cost| -cost).collect(),
                2.0 * limit.size - limit.relaxed(),
            );
            program.rows.push(Row { size: limit.size, ..below });
            program.tolerance = NEAR;
            let rough = self.minimise(problem, &program, |found| limit.has_slack(found.cost())).await;
            if limit.has_slack(rough.cost()) {
                return (program, rough, found.mix);
            }
            program.tolerance = TIGHT;
        }
        let found = self
            .minimise(problem, &program, |found| {
                first = first.take().or_else(|| found.mix.clone());
                limit.has_slack(found.cost())
                    || (limit.is_refuted_by(&program, found) && gap(found) < 1e-3 * NEAR * limit.size)
            })
            .await;
        if limit.admits(&program, &found)
            && found.cost() > limit.relaxed() - TIGHT * limit.size
            && gap(&found) > MARGIN * limit.size
        {
            program.tolerance = MARGIN;
            let finer = self.minimise(problem, &program, |_| false).await;
            if gap(&finer) < gap(&found) {
                return (program, finer, first);
            }
        }
        (program, found, first)
    }

    /// Runs the loop on one of the region's programs, until `enough` holds.
    pub async fn minimise(&self, problem: &Problem, program: &Program, enough: impl FnMut(&Found) -> bool) -> Found {
        frank_wolfe::minimise(program, self.start(problem, program), enough).await
    }

    /// The same under the cap on ambush too.
    pub async fn minimise_capped(
        &self,
        problem: &Problem,
        program: Program,
        mut enough: impl FnMut(&Found) -> bool,
    ) -> Found {
        let start = self.start(problem, &program);
        let mut capped = Capped::new(problem, program, Vec::new());
        search(&mut capped, start, self.within_cap.is_some(), |_, found| enough(found)).await
    }

    /// Where the loop starts on one of the region's programs. If the search for the best reach had to factorise, so will it.
    pub fn start(&self, problem: &Problem, program: &Program) -> Start {
        let order = self.best.order_for(problem, &program.polytope);
        Start { order, ..first_policy(problem, &self.region, program, &self.policy) }
    }

    /// The fewest steps that meet the other limits, if they are below some number.
    pub async fn fewest_steps(&self, problem: &Problem, below: f64) -> Option<f64> {
        // A run that ends at a target has gone at least the distance to it.
        let starts = || problem.task().initial.iter();
        let nearest = starts().map(|&(state, _)| self.region.distance_to_target(state)).min().unwrap_or(0);
        let leaves: f64 = starts().filter(|start| !problem.is_terminal(start.0)).map(|start| start.1).sum();
        if leaves.max(self.reach * f64::from(nearest)) >= below {
            return None;
        }
        let polytope = self.polytope(problem);
        let goal = Goal::linear(vec![1.0; polytope.actions.len()]);
        let program = self.program(problem, &polytope, goal, 1e-6, |name| name != Name::Steps);
        Some(self.minimise_capped(problem, program, |found| found.bound >= below).await.cost())
            .filter(|&fewest| fewest < below)
    }
}
