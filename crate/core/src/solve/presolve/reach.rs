//! The best probability of reaching a target, and what each action loses of it.

use std::sync::{Arc, OnceLock};

use super::region::Region;
use super::start::first_policy;
use crate::job::{Job, pause};
use crate::linear::{DoubleDouble, EliminationOrder};
use crate::model::graph::Incoming;
use crate::solve::frank_wolfe::{self, Found};
use crate::solve::program::{Goal, Polytope, Program};
use crate::solve::warm::{Checkpoint, Memory};
use crate::{Action, Problem, Reach, State};

/// How far below the maximum `"max"` asks, as a share of it: the optimum keeps climbing in the last digits.
const MARGIN: f64 = 1e-6;

/// A number from this far below the maximum to that far above it is taken as `"max"`.
const NEAR: (f64, f64) = (1e-9, 1e-6);

/// A number that a policy exceeds by this much is well within reach, whatever the maximum is.
const SPARE: f64 = 1e-3;

/// The most that a region's policies achieve, or enough to show that the task's `reach` is well within that.
#[derive(Clone)]
pub struct BestReach {
    /// What `policy` achieves.
    pub value: f64,
    /// Whether the graph shows that 1 is achievable.
    pub is_certain: bool,
    /// Whether `value` is proved to be the most.
    pub is_proved: bool,
    /// The part of the region from which 1 is achievable.
    pub sure: Arc<Region>,
    /// Weights for the problem's actions, at every state of the region.
    pub policy: Arc<Vec<f64>>,
    /// For each state, minus an upper bound on its best probability. No action raises the expected bound.
    pub potential: Vec<DoubleDouble>,
    /// The polytope that was searched, with its order of elimination if it had to be factorised.
    order: Option<(Arc<Polytope>, EliminationOrder)>,
    pub checkpoint: Option<Checkpoint>,
}

impl BestReach {
    /// Where `wanted` is well within reach, the first policy to show that is enough, and only the graph bounds each
    /// state's best. The search for the maximum is then returned too, for whoever wants its result.
    pub async fn find(
        problem: &Problem,
        incoming: &Incoming,
        region: &Region,
        wanted: Reach,
        earlier: Option<Arc<Memory>>,
    ) -> (Self, Option<Job<Self>>) {
        let known = Self::on_graph(problem, incoming, region);
        if known.is_certain {
            return (known, None);
        }
        let polytope = region.polytope_until(problem, |s| known.sure.contains(s) || !region.leads_to_target(s));
        let enough = Arc::new(OnceLock::new());
        let mut search =
            Job::new(known.optimise(problem.clone(), region.clone(), polytope, wanted, earlier, enough.clone()));
        while search.step() && enough.get().is_none() {
            pause().await;
        }
        match enough.get() {
            Some(enough) => (enough.clone(), Some(search)),
            None => (search.finish(), None),
        }
    }

    fn on_graph(problem: &Problem, incoming: &Incoming, region: &Region) -> Self {
        let (mdp, sure) = (problem.mdp(), Arc::new(region.sure(problem, incoming)));
        let mut policy = vec![0.0; mdp.action_count()];
        if sure.order.len() < region.order.len() {
            region.route(problem, &mut policy);
        }
        sure.route(problem, &mut policy);
        let potential =
            mdp.states().map(|state| DoubleDouble::new(-f64::from(region.leads_to_target(state)))).collect();
        let is_certain = sure.holds_start(problem);
        let won = problem.task().initial.iter().filter(|start| sure.contains(start.0)).fold(0.0, |sum, s| sum + s.1);
        let value = if is_certain { 1.0 } else { won };
        let policy = Arc::new(policy);
        Self { value, is_certain, is_proved: true, sure, policy, potential, order: None, checkpoint: None }
    }

    /// Runs the loop on the states that are neither sure of a target nor cut off from all: roughly for a number, and
    /// finely if `wanted` is near the most.
    async fn optimise(
        mut self,
        problem: Problem,
        region: Region,
        polytope: Arc<Polytope>,
        wanted: Reach,
        earlier: Option<Arc<Memory>>,
        enough: Arc<OnceLock<Self>>,
    ) -> Self {
        if polytope.size() == 0 {
            return self;
        }
        let (problem, won) = (&problem, self.value);
        let wins = polytope
            .per_action(|_, a| problem.mdp().transitions(a).filter(|e| self.sure.contains(e.0)).map(|e| e.1).sum());
        let mut program = Program::new(polytope.clone(), Goal::success(&polytope, wins), Vec::new(), 1e-8);
        let is_enough = |value: f64| wanted.number().is_some_and(|reach| reach + SPARE < value);
        for tolerance in [1e-8, 1e-12].into_iter().skip(usize::from(wanted.number().is_none())) {
            program.tolerance = tolerance;
            let mut start = first_policy(problem, &region, &program, &self.policy);
            earlier.iter().for_each(|memory| memory.warm_reach(problem, &program, &mut start));
            self.checkpoint
                .iter()
                .for_each(|checkpoint| checkpoint.warm(problem.mdp(), problem.mdp(), &program, &mut start));
            let watch = |found: &Found| {
                // The second round shows whether iterating pays, which the next loop then need not find out again.
                if is_enough(won - found.cost()) && (found.order.is_some() || found.rounds > 1) {
                    enough.get_or_init(|| {
                        let mut so_far = Self { is_proved: false, ..self.clone() };
                        so_far.take(problem, &polytope, won, found);
                        so_far
                    });
                }
                false
            };
            let mut found = frank_wolfe::minimise(&program, start, watch).await;
            self.take(problem, &polytope, won, &found);
            self.checkpoint = Checkpoint::new(&program, &mut found);
            for certificate in found.certificate.iter() {
                polytope
                    .states
                    .iter()
                    .zip(&certificate.values)
                    .for_each(|(&s, &value)| self.potential[s as usize] = value);
            }
            self.is_proved = self.budget(problem, self.value) <= 1e-7 * self.value.max(1e-200);
            if matches!(wanted, Reach::AtLeast(reach) if reach < self.value * (1.0 - SPARE) - NEAR.0) {
                break;
            }
        }
        self
    }

    /// Takes the policy that a search has found, unless it is worse. `won` is the chance of starting where a target is sure.
    fn take(&mut self, problem: &Problem, polytope: &Arc<Polytope>, won: f64, found: &Found) {
        self.order = found.order.clone().map(|order| (polytope.clone(), order));
        if let Some(mix) = found.mix.as_ref().filter(|mix| won - mix.cost >= self.value - 1e-15) {
            self.value = (won - mix.cost).min(1.0);
            polytope.export(problem, &mix.policy(polytope), &mut Arc::make_mut(&mut self.policy)[..]);
        }
    }

    /// The order in which the search's system was factorised, for another polytope of the same problem.
    pub fn order_for(&self, problem: &Problem, polytope: &Polytope) -> Option<EliminationOrder> {
        let (searched, order) = self.order.as_ref()?;
        let rows = searched.rows(problem.mdp());
        Some(order.renumbered(polytope.states.iter().map(|&state| rows[state as usize])))
    }

    /// The number that the task's `reach` stands for. `None` if it is out of reach.
    pub fn resolve(&self, wanted: Reach) -> Option<f64> {
        match wanted {
            _ if self.value == 0.0 => wanted.number().filter(|&reach| reach == 0.0),
            Reach::AtLeast(reach) if reach < self.value - NEAR.0 => Some(reach),
            Reach::AtLeast(reach) if reach > self.value + NEAR.1 => None,
            _ => Some(if self.is_certain { 1.0 } else { self.value * (1.0 - MARGIN) }),
        }
    }

    /// How much a policy may lose in all and still reach a target with probability `reach`.
    pub fn budget(&self, problem: &Problem, reach: f64) -> f64 {
        let spare = |state: State| DoubleDouble::new(-reach).minus(self.potential[state]);
        problem.task().initial.iter().map(|&(state, p)| p * spare(state)).sum()
    }

    /// By how much an action lowers the expected bound. A policy's reach is the bound at the start less its losses.
    pub fn loss(&self, problem: &Problem, state: State, action: Action) -> f64 {
        let rises = problem.mdp().transitions(action).map(|(q, p)| p * self.potential[q].minus(self.potential[state]));
        rises.sum::<f64>().max(0.0)
    }

    /// By how much each move of a polytope lowers the bound.
    pub fn losses(&self, problem: &Problem, polytope: &Polytope) -> Vec<f64> {
        let states = polytope.states.iter().zip(polytope.problem_successors(problem));
        let loss = |state: u32, next: State| self.potential[next].minus(self.potential[state as State]);
        states.flat_map(|(&state, successors)| successors.map(move |next| loss(state, next))).collect()
    }
}
