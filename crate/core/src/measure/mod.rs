//! The exact numbers of a policy.

mod attacks;
mod chain;
mod exposure;
pub mod formulas;
pub(crate) mod gates;
pub(crate) mod given_up;
mod spread;
mod visits;

pub use attacks::Attacks;
pub use chain::Chain;
pub use exposure::{ErrorBounds, Exposure};
use gates::Gates;
use serde::{Deserialize, Serialize};
use spread::Spread;
pub(crate) use visits::Guess;
use visits::Passage;

use crate::linear::Unsolved;
use crate::model::Budget;
use crate::{Cost, Error, ExtendedReal, Note, Objective, Policy, Problem, Result, State};

/// By how much rounding may make a policy miss `reach`, and by what fraction it may exceed `max_steps` or a budget.
pub const ALLOWANCE: f64 = 1e-9;

/// The share of two charges that cancel which rounding may leave in their sum.
const CANCELLING: f64 = 4.0 * f64::EPSILON;

/// What a policy leaks, achieves and costs. A number may be infinite, but is never NaN.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// The expected total information, without the gate terms.
    pub information: f64,
    /// The sum of the gate terms.
    pub gate_information: f64,
    /// Where the observer expects a policy: the expected total divergence from it in bits.
    pub divergence: Option<f64>,
    /// The path entropy in bits.
    pub entropy: f64,
    /// The probability of reaching a target.
    pub reach_probability: f64,
    /// The expected number of steps.
    pub expected_steps: f64,
    /// The expected total of each of the problem's costs.
    pub costs: Vec<f64>,
    /// The standard deviation of a run's steps.
    pub steps_standard_deviation: f64,
    /// The standard deviation of a run's total of each cost.
    pub cost_standard_deviations: Vec<f64>,
    /// The states of loops that all but no run enters and that last so long that they make a run's length, or its total
    /// of a cost that matters, stray by over 100 times its usual size. The busiest is first.
    pub rare_loop: Vec<State>,
    /// For each state, the expected number of steps taken from it.
    pub visits: Vec<f64>,
    /// For each state, observed or not, its transition information ι. Terminal states have 0.
    pub transition_information: Vec<f64>,
    /// For each state, observed or not, `KL(p ‖ expected p)` in bits. It is empty if the observer expects no policy.
    pub departure: Vec<f64>,
    /// For each gate of each group, the expected number of transitions into it.
    pub gate_entries: Vec<Vec<f64>>,
    /// Under a cap on ambush: the exposed state of the world that is entered most, and its expected entries.
    pub most_entered: Option<(State, f64)>,
    /// The states that a run can reach and then never leaves.
    pub never_ends: Vec<State>,
    /// The observed states that a run can reach and where its next state is certain.
    pub certain_at: Vec<State>,
    /// Whether a run can take the action `(hide)`.
    hides: bool,
    /// For each cost, how much of what is paid is earned back. The total is no more exact than this is.
    cancelled: Vec<f64>,
}

impl Evaluation {
    /// The number that the problem's objective optimises.
    pub fn value(&self, problem: &Problem) -> f64 {
        match problem.task().objective {
            Objective::Information => self.information + self.gate_information,
            Objective::Divergence => self.divergence.unwrap_or(f64::INFINITY),
            Objective::Entropy => self.entropy,
            Objective::Steps => self.expected_steps,
            Objective::Cost(_) => problem.optimised_cost().map_or(0.0, |cost| self.costs[cost]),
        }
    }

    /// The expected steps that are taken in [`Self::rare_loop`], and so by no run that one would see.
    pub fn rare_steps(&self) -> f64 {
        self.rare_loop.iter().fold(0.0, |sum, &state| sum + self.visits[state])
    }

    /// For each state, its part of the information, or of the divergence if the observer expects a policy.
    pub fn leaks(&self, problem: &Problem) -> Vec<f64> {
        let per_step = if self.departure.is_empty() { &self.transition_information } else { &self.departure };
        let leak = |state: State| {
            let factors = [problem.coverage(state), self.visits[state], per_step[state]];
            // Nothing times infinity is nothing.
            if factors.contains(&0.0) { 0.0 } else { factors.iter().product() }
        };
        problem.mdp().states().map(leak).collect()
    }

    /// Each way in which the policy is not admissible.
    pub(crate) fn faults(&self, problem: &Problem, reach: f64) -> Vec<Note> {
        let mut faults = Vec::new();
        if !self.never_ends.is_empty() {
            faults.push(Note::NeverEnds { states: problem.name_states(&self.never_ends) });
        }
        if self.reach_probability < reach - ALLOWANCE {
            faults.push(Note::MissesReach { reached: self.reach_probability, required: reach });
        }
        if let Some(limit) = problem.task().max_steps.filter(|limit| self.expected_steps > limit * (1.0 + ALLOWANCE)) {
            faults.push(Note::OverStepLimit { taken: ExtendedReal(self.expected_steps), limit });
        }
        for budget in Budget::all(problem.costs()) {
            let (total, cancelled) = (self.costs[budget.cost], self.cancelled[budget.cost]);
            if budget.excess(total) > ALLOWANCE * budget.size() {
                faults.push(Note::OverBudget { budget: budget.named(problem.costs()), total: ExtendedReal(total) });
            } else if budget.excess(total) + CANCELLING * cancelled > ALLOWANCE * budget.size() {
                faults.push(Note::BudgetUnproved {
                    budget: budget.named(problem.costs()),
                    cancelled: ExtendedReal(cancelled),
                });
            }
        }
        if let Some(((place, entries), cap)) = self.most_entered.zip(problem.task().max_ambush)
            && entries > cap + ALLOWANCE
        {
            let state = problem.world().state_name(place).to_owned();
            faults.push(Note::OverAmbushCap { state, entries: ExtendedReal(entries), cap });
        }
        if self.hides && !problem.task().objective.is_leak() {
            faults.push(Note::Hides);
        }
        faults
    }
}

/// Computes a policy's numbers from its Markov chain.
///
/// # Errors
/// If the runs end, but only after more steps than a floating-point number holds.
pub fn evaluate(problem: &Problem, policy: &Policy) -> Result<Evaluation> {
    Ok(evaluate_near(problem, policy, &Guess::default())?)
}

impl From<Unsolved> for Error {
    fn from(_: Unsolved) -> Self {
        Error::new(
            "the policy's visits cannot be computed: its runs last more than 1e300 steps, \
             or its chain is too densely connected to factorise in memory",
        )
    }
}

/// [`evaluate`], with a guess that saves work but does not change the accuracy.
pub(crate) fn evaluate_near(
    problem: &Problem,
    policy: &Policy,
    guess: &Guess,
) -> std::result::Result<Evaluation, Unsolved> {
    let (states, task) = (problem.mdp().states(), problem.task());
    let chain = Chain::new(problem, policy);
    let iota = |s| if problem.is_terminal(s) { 0.0 } else { formulas::transition_information(chain.probabilities(s)) };
    let transition_information: Vec<f64> = states.clone().map(iota).collect();
    let seen = |state, number: &dyn Fn() -> f64| {
        if task.is_observed(state) { problem.coverage(state) * number() } else { 0.0 }
    };
    let leak = |state: State| seen(state, &|| transition_information[state]);
    let expected = Chain::expected(problem);
    let departure = |expected: &Chain, state| seen(state, &|| chain.divergence(expected, state));
    let arrival = |state| chain.transitions(state).filter(|&(next, _)| task.target[next]).fold(0.0, |sum, e| sum + e.1);

    let mut passage = Passage::new(problem, policy, &chain, guess);
    let mut costs: Vec<Vec<f64>> = vec![
        passage.states.iter().map(|&state| if leak(state).is_finite() { leak(state) } else { 0.0 }).collect(),
        passage.states.iter().map(|&state| arrival(state)).collect(),
    ];
    costs.extend(expected.iter().map(|expected| {
        passage
            .states
            .iter()
            .map(|&state| departure(expected, state))
            .map(|d| if d.is_finite() { d } else { 0.0 })
            .collect()
    }));
    for cost in problem.costs() {
        costs.push(passage.states.iter().map(|&state| cost.per_step(problem.mdp(), policy, state).abs()).collect());
    }
    let found = passage.visits(guess, &costs)?;
    let mut visits = vec![0.0; states.len()];
    // A state that a run can reach keeps a positive number, however far it underflows.
    passage.states.iter().zip(found).for_each(|(&state, x)| visits[state] = x.max(f64::MIN_POSITIVE));
    passage.endless.iter().for_each(|&state| visits[state] = f64::INFINITY);

    let visited = || states.clone().filter(|&state| visits[state] > 0.0);
    let total = |cost: &dyn Fn(State) -> f64| {
        visited().map(|state| (visits[state], cost(state))).filter(|t| t.1 > 0.0).fold(0.0, |sum, (x, c)| sum + x * c)
    };
    let at_start = task.initial.iter().filter(|&&(state, _)| task.target[state]).fold(0.0, |sum, e| sum + e.1);
    let gate_entries = gate_entries(problem, &chain, &visits);
    let gate_terms = task.gate_groups.iter().zip(&gate_entries).map(|(group, z)| {
        if z.contains(&f64::INFINITY) { f64::INFINITY } else { group.weight * formulas::flow_information(z) }
    });
    let sides =
        |cost: &Cost| [1.0, -1.0].map(|sign| total(&|state| sign * cost.per_step(problem.mdp(), policy, state)));
    let sides: Vec<[f64; 2]> = problem.costs().iter().map(sides).collect();
    let length = Spread::new(problem, policy, &mut passage, &visits, |_| 1.0);
    let mut rare_loop: Vec<State> = length.rare_loop(1.0).collect();
    let mut cost_standard_deviations = Vec::new();
    for (index, cost) in problem.costs().iter().enumerate() {
        let spread = Spread::new(problem, policy, &mut passage, &visits, |action| cost.per_action[action]);
        cost_standard_deviations.push(spread.deviation);
        let as_objective = (problem.optimised_cost() == Some(index)).then_some(1.0);
        for limit in cost.at_least.iter().chain(&cost.at_most).chain(&as_objective) {
            rare_loop.extend(spread.rare_loop(limit.abs()));
        }
    }
    rare_loop.sort_by(|&a, &b| visits[b].total_cmp(&visits[a]).then(a.cmp(&b)));
    rare_loop.dedup();
    Ok(Evaluation {
        steps_standard_deviation: length.deviation,
        cost_standard_deviations,
        rare_loop,
        // Runs that never end can both pay and earn for ever. What they pay then decides.
        costs: sides.iter().map(|&[paid, earned]| if paid == f64::INFINITY { paid } else { paid - earned }).collect(),
        cancelled: sides.iter().map(|&[paid, earned]| paid.min(earned)).collect(),
        information: total(&leak),
        divergence: expected.as_ref().map(|expected| total(&|state| departure(expected, state))),
        departure: expected.iter().flat_map(|expected| states.clone().map(|s| chain.divergence(expected, s))).collect(),
        gate_information: gate_terms.fold(0.0, |sum, term| sum + term),
        entropy: total(&|state| formulas::entropy(chain.probabilities(state))),
        reach_probability: (at_start + total(&arrival)).min(1.0),
        expected_steps: total(&|_| 1.0),
        certain_at: visited().filter(|&state| leak(state) == f64::INFINITY).collect(),
        hides: problem.hidden_state().is_some_and(|hidden| visited().any(|s| chain.successors(s).any(|q| q == hidden))),
        most_entered: task.max_ambush.and_then(|_| most_entered(problem, &chain, &visits)),
        never_ends: passage.endless,
        visits,
        transition_information,
        gate_entries,
    })
}

fn most_entered(problem: &Problem, chain: &Chain, visits: &[f64]) -> Option<(State, f64)> {
    let mut entries = vec![0.0; problem.world().state_count()];
    for (state, &x) in visits.iter().enumerate().filter(|&(_, &x)| x > 0.0) {
        for (next, p) in chain.transitions(state).filter(|&(next, _)| next != state) {
            problem.exposed_place(next).into_iter().for_each(|place| entries[place] += x * p);
        }
    }
    entries.into_iter().enumerate().filter(|&(place, _)| problem.exposed()[place]).max_by(|a, b| a.1.total_cmp(&b.1))
}

fn gate_entries(problem: &Problem, chain: &Chain, visits: &[f64]) -> Vec<Vec<f64>> {
    if problem.task().gate_groups.is_empty() {
        return Vec::new();
    }
    let gates = Gates::new(problem.task());
    let mut entries = vec![0.0; gates.count];
    for (state, &x) in visits.iter().enumerate().filter(|&(_, &x)| x > 0.0) {
        for (next, p) in chain.transitions(state) {
            gates.entered(state, next).for_each(|gate| entries[gate] += x * p);
        }
    }
    Gates::by_group(problem.task(), &entries)
}
