//! What a solve has found so far, from which its caller can have a solution at any time.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::solution::{Answer, Limits, Progress, Solution, Status};
use super::{answer, explain};
use crate::job::Job;
use crate::measure::Guess;
use crate::solve::frank_wolfe::{Found, Stop};
use crate::solve::presolve::{BestReach, Blame, Feasible, Overrun, Region};
use crate::solve::program::cost::undominated;
use crate::solve::program::{Name, Program};
use crate::solve::warm::Memory;
use crate::threads::{self, Offered};
use crate::{ExtendedReal, Note, Objective, Problem, Reason, State};

/// Why a solve ends before the loop.
pub enum Verdict {
    OutOfReach,
    /// Rounding hides whether `reach` can be met.
    UnprovedReach,
    Overrun(Overrun),
    Infinite(Blame),
    Unbounded(Vec<State>),
}

impl Verdict {
    /// Takes the states among which a policy can wander for as long as it likes.
    pub fn bounded(endless: Vec<State>) -> Result<(), Self> {
        if endless.is_empty() { Ok(()) } else { Err(Self::Unbounded(endless)) }
    }
}

impl From<Option<Blame>> for Verdict {
    fn from(blame: Option<Blame>) -> Self {
        blame.map_or(Self::Overrun(Overrun::Unknown), Self::Infinite)
    }
}

/// The findings, as the stages and their caller share them.
#[derive(Clone)]
pub struct Shared(Arc<Mutex<Findings>>);

impl Shared {
    pub fn new(findings: Findings) -> Self {
        Self(Arc::new(Mutex::new(findings)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Findings> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Leaves the search for `max_reach` to another thread. With none it ends the search now, so that a solve which is
    /// cut short has its result.
    pub async fn seek_max_reach(&self, search: Job<BestReach>) {
        self.lock().max_reach_search = Some(Offered::new(search));
        if !threads::has_helpers() {
            self.await_max_reach().await;
        }
    }

    pub async fn await_max_reach(&self) {
        let Some(search) = self.lock().max_reach_search.take() else { return };
        let best = search.result().await;
        self.lock().post_max_reach(&best);
    }
}

pub struct Findings {
    pub tolerance: f64,
    /// What an earlier solve left for this one, and what this one leaves.
    pub earlier: Option<Arc<Memory>>,
    pub memory: Memory,
    pub reach: Option<f64>,
    /// The main loop's program and its latest state.
    pub search: Option<(Arc<Program>, Found)>,
    max_reach: Option<f64>,
    max_reach_search: Option<Offered<BestReach>>,
    min_steps: Option<f64>,
    notes: Vec<Note>,
    /// The limits that were taken to leave no slack.
    exact: Vec<Name>,
    /// Weights for every action, which stand in where the loop has none.
    fallback: Arc<Vec<f64>>,
}

impl Findings {
    pub fn new(problem: &Problem, tolerance: f64) -> Self {
        Self {
            tolerance,
            earlier: None,
            memory: Memory { problem: problem.clone(), reach: None, objective: None },
            reach: None,
            search: None,
            max_reach: None,
            max_reach_search: None,
            min_steps: None,
            notes: problem.notes().to_vec(),
            exact: Vec::new(),
            fallback: Arc::default(),
        }
    }

    pub fn post_max_reach(&mut self, best: &BestReach) {
        self.max_reach = Some(best.value);
        self.memory.reach = best.checkpoint.clone();
    }

    /// Takes what is known of the best reach, and returns the task's `reach` as a number if it can be met.
    pub fn post_reach(&mut self, region: &Region, best: &BestReach) -> Result<f64, Verdict> {
        let (problem, wanted) = (&self.memory.problem, self.memory.problem.task().reach);
        let resolved = best.resolve(wanted);
        self.reach = resolved.or(wanted.number());
        self.notes.extend(resolved.iter().flat_map(|&reach| explain::reach_notes(problem, region, reach, best.value)));
        let is_beyond = best.budget(problem, wanted.number().unwrap_or(f64::MIN_POSITIVE)) < 0.0;
        self.fallback = best.policy.clone();
        match resolved {
            Some(reach) if best.is_proved || reach < best.value * (1.0 - 2e-6) => Ok(reach),
            None if is_beyond => Err(Verdict::OutOfReach),
            _ => Err(Verdict::UnprovedReach),
        }
    }

    /// Takes the default step limit, and returns the problem under it.
    pub fn post_step_limit(&mut self, limit: f64, fewest: f64) -> Problem {
        self.notes.push(Note::DefaultStepLimit { limit, fewest });
        self.memory.problem = self.memory.problem.with_step_limit(Some(limit));
        self.memory.problem.clone()
    }

    pub fn limits(&self) -> Limits {
        Limits { max_reach: self.max_reach, reach: self.reach, max_steps: self.memory.problem.task().max_steps }
    }

    /// Takes what checking the limits has found.
    pub fn post_limits(&mut self, feasible: &Feasible) {
        self.fallback = feasible.within_cap.as_ref().unwrap_or(&feasible.policy).clone();
        self.exact.clone_from(&feasible.exact);
        self.min_steps = feasible.min_steps;
    }

    pub fn progress(&self) -> Progress {
        let Some((_, found)) = &self.search else { return Progress::default() };
        let shown = |cost: f64| cost.is_finite().then_some(self.memory.problem.sign() * cost + 0.0);
        Progress { round: found.rounds, value: shown(found.cost()), bound: shown(found.bound) }
    }

    /// The solution of a solve that ends before the loop.
    pub fn refuse(&mut self, verdict: Verdict) -> Solution {
        let (problem, reach) = (&self.memory.problem, self.reach.unwrap_or(0.0));
        let (status, explanation, blamed) = match verdict {
            Verdict::UnprovedReach => (Status::Stopped, Reason::UnprovedReach, Vec::new()),
            Verdict::OutOfReach => {
                (Status::Infeasible, explain::out_of_reach(problem, reach, self.max_reach.unwrap_or(0.0)), Vec::new())
            }
            Verdict::Overrun(Overrun::Limit { name, least, clashes_with }) => {
                self.min_steps = (name == Name::Steps).then_some(least);
                (Status::Infeasible, explain::over_limit(problem, reach, name, least, &clashes_with), Vec::new())
            }
            Verdict::Overrun(Overrun::Ambush(known)) => {
                let (reason, bottleneck) = explain::over_cap(problem, &known);
                (Status::Infeasible, reason, bottleneck)
            }
            Verdict::Overrun(_) => return self.solution(Stop::Stalled),
            Verdict::Unbounded(states) => (Status::Unbounded, explain::endless(problem, &states), states),
            Verdict::Infinite(blame) => {
                self.notes.extend(explain::blame_notes(&blame));
                self.exact.clone_from(&blame.exact);
                (Status::Infinite, explain::infinite(problem, &blame), blame.states)
            }
        };
        Solution { explanation: Some(explanation), blamed, ..self.bare(status) }
    }

    /// The solution with the best admissible policy so far.
    pub fn conclude(&self) -> Solution {
        self.solution(self.search.as_ref().map_or(Stop::Interrupted, |(_, found)| found.stop))
    }

    /// Only the fresh evaluation of its policy can make a solution `optimal`.
    fn solution(&self, stop: Stop) -> Solution {
        let (problem, weights) = (&self.memory.problem, || self.fallback.to_vec());
        let mut best = self.reach.and_then(|reach| {
            let own = self
                .search
                .as_ref()
                .and_then(|(program, found)| answer::judge_mix(problem, reach, weights(), program, found));
            // Rounding over a very long run can make a mix far worse than it looked.
            let is_as_found = |own: &Answer| {
                self.progress().value.is_none_or(|found| problem.sign() * (own.value - found) <= found.abs() + 1.0)
            };
            let other = (!own.as_ref().is_some_and(is_as_found))
                .then(|| answer::judge(problem, reach, weights(), &Guess::default()));
            own.into_iter()
                .chain(other.flatten())
                .min_by(|a, b| (problem.sign() * a.value).total_cmp(&(problem.sign() * b.value)))
        });
        if let Some((best, (program, found))) = best.as_mut().zip(self.search.as_ref()) {
            answer::certify(problem, best, program, found, self.tolerance);
        }
        // The expected policy itself diverges by nothing, but may run for longer than the loop can resolve.
        if let Some((reach, expected)) = self
            .reach
            .zip(problem.expected())
            .filter(|_| stop != Stop::Interrupted && !best.as_ref().is_some_and(|best| best.gap <= self.tolerance))
        {
            let own = answer::judge(problem, reach, undominated(problem, expected), &Guess::default());
            best = own.filter(|own| own.gap <= self.tolerance).or(best);
        }
        let Some(optimum) = best.as_ref().filter(|best| best.gap <= self.tolerance) else {
            let explanation = Some(match self.search.as_ref().filter(|_| stop == Stop::TooManyRows) {
                Some((program, found)) => Reason::TooManyRows {
                    rows: program.rows.iter().filter(|row| row.name.is_ambush()).count(),
                    bound: ExtendedReal(problem.sign() * found.bound),
                },
                None => explain::stopped(problem, stop, best.as_ref(), self.tolerance),
            });
            return Solution { explanation, answer: best, ..self.bare(Status::Stopped) };
        };
        if let Some((reason, blamed)) = explain::rare_loop(problem, optimum, self.tolerance) {
            return Solution { explanation: Some(reason), blamed, ..self.bare(Status::Unbounded) };
        }
        let mut solution = self.bare(Status::Optimal);
        if problem.task().objective == Objective::Steps && explain::limits_reach_alone(problem) {
            solution.min_steps = self.search.as_ref().map(|(_, found)| found.cost()).filter(|steps| steps.is_finite());
        }
        solution
            .notes
            .extend(self.reach.zip(self.max_reach).and_then(|(reach, most)| explain::steep(optimum, reach, most)));
        solution.notes.extend(explain::last_digit(problem, optimum, self.tolerance));
        Solution { answer: best, ..solution }
    }

    fn bare(&self, status: Status) -> Solution {
        let mut notes = self.notes.clone();
        notes.extend(
            self.exact
                .iter()
                .map(|&name| Note::NoSlack { constraint: explain::constraint(&self.memory.problem, name) }),
        );
        notes.dedup();
        Solution {
            status,
            explanation: None,
            blamed: Vec::new(),
            max_reach: self.max_reach,
            reach: self.reach,
            max_steps: self.memory.problem.task().max_steps,
            min_steps: self.min_steps,
            notes,
            answer: None,
            rounds: self.search.as_ref().map_or(0, |(_, found)| found.rounds),
            memory: Some(Arc::new(self.memory.clone())),
        }
    }
}
