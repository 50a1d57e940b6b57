//! Whether a region's policies can meet the limits, and with how much room.

use std::sync::Arc;

use super::arena::Arena;
use super::board::Board;
use super::delays::Delays;
use super::program::{Goal, LOSS, Program};
use super::reach::BestReach;
use super::region::Region;
use super::search::Found;
use super::step_limit::{MARGIN, NEAR, StepLimit, slower_actions};
use super::{explain, frank_wolfe};
use crate::model::graph::Incoming;
use crate::{Action, Problem, Reach};

/// The share to which the most reach and the fewest steps are found.
pub(super) const TIGHT: f64 = 1e-12;

/// A limit that leaves no room is eased by this share. What a policy gains by that counts towards its gap.
pub(super) const EASED: f64 = 3e-13;

/// The status `infinite` disregards an action that a sliver of room lets a policy take no more times than this.
pub(super) const HARDLY_EVER: f64 = 1e-9;

/// Whether the limits can be met.
pub(super) enum Room {
    Some,
    /// They cannot. With the fewest steps that meet `reach`, if that can be met.
    None(f64),
    /// Rounding hides the answer.
    Unknown,
}

/// A region with the limits that its policies must meet.
#[derive(Clone)]
pub(super) struct Feasible {
    pub region: Region,
    best: Arc<BestReach>,
    reach: f64,
    /// How much more reach may be lost than `reach` allows.
    easing: f64,
    steps: Option<StepLimit>,
    /// Actions for which a limit leaves no room, or only a sliver, each with the most times that a policy can take it.
    wasteful: Vec<(Action, f64)>,
    /// Whether the region has lost an action for which there is a sliver of room.
    pub is_rounded: bool,
}

impl Feasible {
    pub fn new(problem: &Problem, region: Region, best: BestReach, reach: f64) -> Self {
        let region = if reach == 1.0 { best.sure.clone() } else { region };
        Self {
            region,
            best: Arc::new(best),
            reach,
            easing: 0.0,
            steps: problem.task().max_steps.map(StepLimit::new),
            wasteful: Vec::new(),
            is_rounded: false,
        }
    }

    /// Gives a program the limits. One that no policy can break is left out.
    pub fn limit(&self, problem: &Problem, mut program: Program) -> Program {
        if self.reach > 0.0 && self.reach < 1.0 {
            let losses = program.arena.per_action(|state, action| self.best.loss(problem, state, action));
            if losses.iter().any(|&loss| loss > 0.0) {
                program.limits[LOSS] = Some(self.best.budget(problem, self.reach) + self.easing);
                (program.losses, program.easing[LOSS]) = (losses, self.easing);
            }
        }
        if let Some(steps) = self.steps.as_ref().filter(|_| program.goal != Goal::Steps) {
            steps.impose(&mut program);
        }
        program
    }

    /// The same without the easing of limits that have a sliver of room of their own, if there are any.
    pub fn uneased(&self) -> Option<Self> {
        let steps = self.steps.as_ref().and_then(StepLimit::uneased);
        let easing = if self.best.value > self.reach { 0.0 } else { self.easing };
        (steps.is_some() || easing < self.easing).then(|| Self {
            easing,
            steps: steps.or_else(|| self.steps.clone()),
            ..self.clone()
        })
    }

    /// Takes out of the region the actions that can be taken at most so many times. Returns whether there were any.
    pub fn apply_tight_limits(&mut self, problem: &Problem, incoming: &Incoming, times: f64) -> bool {
        self.wasteful.retain(|&(_, most)| most <= times);
        self.is_rounded |= self.wasteful.iter().any(|&(_, most)| most > 0.0);
        let any = !self.wasteful.is_empty();
        if any {
            self.region.forbid(problem, incoming, self.wasteful.drain(..).map(|(action, _)| action));
        }
        any
    }

    /// Checks both limits after the region has shrunk.
    pub async fn recheck(&mut self, board: &Board, incoming: &Incoming) -> Room {
        let problem = &*board.problem;
        if !self.region.holds_start(problem) {
            return Room::None(f64::INFINITY);
        }
        if self.reach > 0.0 && self.reach < 1.0 {
            self.best = Arc::new(BestReach::find(board, incoming, &self.region, Reach::AtLeast(self.reach)).await);
            let (budget, rounding) = (self.best.budget(problem, self.reach), TIGHT * self.reach);
            if self.best.value < self.reach - rounding {
                return if budget < 0.0 { Room::None(f64::INFINITY) } else { Room::Unknown };
            }
            if self.best.value <= self.reach + rounding && !self.best.is_certain {
                if budget > 10.0 * rounding {
                    return Room::Unknown;
                }
                let states = self.region.reachable(problem).order.into_iter().map(|state| state as usize);
                let pairs =
                    states.flat_map(|state| self.region.actions(problem, state).map(move |action| (state, action)));
                let losses = pairs.map(|(state, action)| (action, self.best.loss(problem, state, action)));
                let risky = losses.filter(|&(_, loss)| loss > 20.0 * rounding);
                let sliver = (self.best.value - self.reach).max(0.0);
                self.wasteful = risky.map(|(action, loss)| (action, sliver / loss)).collect();
                self.easing = (self.reach - self.best.value).max(0.0) + EASED * self.reach;
                if sliver == 0.0 && !self.wasteful.is_empty() {
                    board.note(explain::NO_ROOM_IN_REACH);
                }
            }
        }
        self.check_steps(board).await
    }

    /// Checks `max_steps`, and leaves an admissible policy on the board.
    pub async fn check_steps(&mut self, board: &Board) -> Room {
        let (problem, Some(before)) = (&*board.problem, self.steps.clone()) else { return Room::Some };
        let limit = before.eased();
        let (program, found) = self.quickest(board, &before).await;
        let (fewest, arena) = (found.cost(), &program.arena);
        let Some(mix) = found.mix.as_ref().filter(|_| before.admits(&found)) else {
            return if before.is_refuted_by(&found) { Room::None(fewest) } else { Room::Unknown };
        };
        arena.export(problem, &mix.policy(arena), &mut board.findings().fallback);
        let delays =
            (fewest >= limit * (1.0 - NEAR)).then(|| Delays::new(problem, &self.best, self.reach, &program, &found));
        let after = before.fitted(&program, mix, found.bound, delays.flatten());
        if after.has_no_room() && !before.has_no_room() {
            board.findings().min_steps.get_or_insert(fewest);
            let slower = slower_actions(&program, &found).into_iter();
            self.wasteful.extend(slower.map(|(action, delay)| (action, after.sliver / delay)));
            if after.sliver == 0.0 {
                board.note(explain::NO_ROOM_IN_STEPS);
            }
        }
        self.steps = Some(after);
        Room::Some
    }

    /// Minimises the steps until they are well within a limit. Where they end up at it, that is done again more finely.
    async fn quickest(&self, board: &Board, steps: &StepLimit) -> (Program, Found) {
        let (limit, gap) = (steps.eased(), |found: &Found| found.cost() - found.bound);
        let (program, found) = self.fewest_steps(board, TIGHT, |found| found.cost() < limit * (1.0 - NEAR)).await;
        if steps.admits(&found) && found.cost() > limit * (1.0 - TIGHT) && gap(&found) > MARGIN * limit {
            let finer = self.fewest_steps(board, MARGIN, |_| false).await;
            if gap(&finer.1) < gap(&found) {
                return finer;
            }
        }
        (program, found)
    }

    /// Minimises the steps subject to `reach`, until `enough` holds.
    pub async fn fewest_steps(
        &self,
        board: &Board,
        tolerance: f64,
        enough: impl Fn(&Found) -> bool,
    ) -> (Program, Found) {
        let problem = &*board.problem;
        let arena = Arc::new(Arena::new(problem, &self.region, |_| false));
        let program = self.limit(problem, Program::new(problem, arena, Goal::Steps, tolerance));
        let found = frank_wolfe::minimise(&program, board.start(&self.region, &program, |_| None), enough).await;
        (program, found)
    }

    /// A quick lower bound on the steps: a run that ends at a target has gone at least the distance to it.
    pub fn steps_at_least(&self, problem: &Problem) -> f64 {
        let nearest = problem.task().initial.iter().map(|&(state, _)| self.region.distance_to_target(state)).min();
        let leaves = problem.task().initial.iter().filter(|start| !problem.is_terminal(start.0)).map(|start| start.1);
        leaves.sum::<f64>().max(self.reach * f64::from(nearest.unwrap_or(0)))
    }
}
