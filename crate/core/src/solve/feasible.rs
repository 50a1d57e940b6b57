//! Whether a region's policies can meet the limits, and with how much room.

use std::sync::Arc;

use super::arena::Arena;
use super::board::Board;
use super::outlook::Outlook;
use super::program::{Goal, LOSS, Program, STEPS};
use super::reach::BestReach;
use super::region::Region;
use super::search::Found;
use super::{explain, frank_wolfe};
use crate::model::graph::Incoming;
use crate::{Action, Problem, Reach};

/// The share to which the most reach and the fewest steps are found.
const TIGHT: f64 = 1e-12;

/// A step limit within this share of the fewest steps leaves no room: the difference is rounding.
const NO_ROOM: f64 = 2e-14;

/// A limit that leaves no room is eased by this share. What a policy gains by that counts towards its gap.
const EASED: f64 = 3e-13;

/// A step limit that is short by no more than this share can be met within the result's allowance.
const SHORT: f64 = 2e-10;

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
    max_steps: Option<f64>,
    /// Actions that no admissible policy takes, because a limit leaves no room for them.
    wasteful: Vec<Action>,
}

impl Feasible {
    pub fn new(problem: &Problem, region: Region, best: BestReach, reach: f64) -> Self {
        let region = if reach == 1.0 { best.sure.clone() } else { region };
        Self {
            region,
            best: Arc::new(best),
            reach,
            easing: 0.0,
            max_steps: problem.task().max_steps,
            wasteful: Vec::new(),
        }
    }

    /// Gives a program the limits. One that no policy can break is left out.
    pub fn limit(&self, problem: &Problem, mut program: Program) -> Program {
        if self.reach > 0.0 && self.reach < 1.0 {
            let losses = program.arena.per_action(|state, action| self.best.loss(problem, state, action));
            if losses.iter().any(|&loss| loss > 0.0) {
                (program.losses, program.limits[LOSS]) =
                    (losses, Some(self.best.budget(problem, self.reach) + self.easing));
                program.easing = self.easing;
            }
        }
        program.limits[STEPS] = self.max_steps.filter(|_| program.goal != Goal::Steps);
        program
    }

    /// Takes the wasteful actions out of the region. Returns whether there were any.
    pub fn apply_tight_limits(&mut self, problem: &Problem, incoming: &Incoming) -> bool {
        let any = !self.wasteful.is_empty();
        if any {
            self.region.forbid(problem, incoming, self.wasteful.drain(..));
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
                let wastes = |&(state, action): &_| self.best.loss(problem, state, action) > 20.0 * rounding;
                self.wasteful = pairs.filter(wastes).map(|(_, action)| action).collect();
                self.easing = (self.reach - self.best.value).max(0.0) + EASED * self.reach;
                self.note_tight(board, explain::NO_ROOM_IN_REACH);
            }
        }
        self.check_steps(board).await
    }

    /// Checks `max_steps`, and leaves an admissible policy on the board.
    pub async fn check_steps(&mut self, board: &Board) -> Room {
        let Some(limit) = self.max_steps else { return Room::Some };
        let problem = &*board.problem;
        let (program, found) =
            self.fewest_steps(board, TIGHT, |found| found.cost() < limit * (1.0 - 100.0 * TIGHT)).await;
        let (fewest, arena) = (found.cost(), &program.arena);
        let Some(mix) = found.mix.as_ref().filter(|_| fewest <= limit * (1.0 + SHORT)) else {
            return if found.bound > limit && fewest.is_finite() { Room::None(fewest) } else { Room::Unknown };
        };
        arena.export(problem, &mix.policy(arena), &mut board.findings().fallback);
        if fewest > limit * (1.0 - NO_ROOM) && self.max_steps == problem.task().max_steps {
            board.findings().min_steps.get_or_insert(fewest);
            self.wasteful.extend(slower_actions(&program, &found));
            self.max_steps = Some(limit.max(fewest) * (1.0 + EASED));
            self.note_tight(board, explain::NO_ROOM_IN_STEPS);
        }
        Room::Some
    }

    fn note_tight(&self, board: &Board, note: &str) {
        let notes = &mut board.findings().notes;
        if !self.wasteful.is_empty() && !notes.iter().any(|known| known == note) {
            notes.push(note.into());
        }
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

/// The actions that no policy of the fewest steps takes: those whose reduced cost is more than rounding.
fn slower_actions(program: &Program, found: &Found) -> Vec<Action> {
    let proof =
        found.certificate.as_ref().filter(|_| found.cost() - found.bound <= 100.0 * TIGHT * found.cost().max(1.0));
    let Some((certificate, mix)) = proof.zip(found.mix.as_ref()) else { return Vec::new() };
    let (arena, mut outlook, mut delays) = (&program.arena, Outlook::default(), Vec::new());
    let mut tolls: Vec<f64> = program.losses.iter().map(|loss| certificate.prices.rows[LOSS] * loss).collect();
    tolls.resize(arena.actions.len(), 0.0);
    for state in 0..arena.size() {
        outlook.look(program, state, &certificate.values, &tolls, 1.0);
        delays.extend(outlook.q.iter().map(|q| q / certificate.values[state].get().abs().max(1.0)));
    }
    // A route that the mix takes very rarely hardly fixes the price of reach. Its own reduced cost shows by how little.
    let (policy, visits) = (mix.policy(arena), mix.visits());
    let taken = (0..arena.size()).filter(|&state| visits[state] > 0.0).flat_map(|state| arena.actions_of(state));
    let doubt = taken.filter(|&action| policy[action] > 0.0).map(|action| delays[action]).fold(0.0, f64::max);
    let noticeable = if certificate.prices.rows[LOSS] > 0.0 { (10.0 * doubt).max(1e-9) } else { 1e-9 };
    arena.actions.iter().zip(delays).filter(|&(_, delay)| delay > noticeable).map(|(&a, _)| a as Action).collect()
}
