//! The numbers of a result that are not per state.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::measure::given_up;
use crate::{
    Brisk, Evaluation, ExtendedReal, HorizonBound, Limits, Note, NoteKeys, Objective, Problem, Reason, ReasonKeys,
    Settings, Solution, State, Status,
};

/// A result without its per-state parts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Summary {
    /// What the problem turned out to be. An evaluation of the user's own policy has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
    /// Why, unless the status is `optimal`.
    #[serde(flatten, with = "ReasonKeys")]
    #[cfg_attr(feature = "schema", schemars(with = "ReasonKeys"))]
    pub explanation: Option<Reason>,
    /// What was optimised. The divergence is called `information` here, as it is in a scenario.
    pub objective: Objective,
    /// Whether more of it is better, so that `bound` is an upper one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub maximised: bool,
    /// The objective's value under the policy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<ExtendedReal>,
    /// No admissible policy is better than this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<ExtendedReal>,
    /// `|value − bound| / max(1, |value|)`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gap: Option<ExtendedReal>,
    /// The expected total information, without the gate terms.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub information: Option<ExtendedReal>,
    /// The sum of the gate terms.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gate_information: Option<ExtendedReal>,
    /// Where the observer expects a policy: the expected total divergence from it in bits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub divergence: Option<ExtendedReal>,
    /// The path entropy in bits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entropy: Option<ExtendedReal>,
    /// The probability of reaching a target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reach_probability: Option<f64>,
    /// The expected number of steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_steps: Option<ExtendedReal>,
    /// The expected total of each cost.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub costs: BTreeMap<String, ExtendedReal>,
    /// The standard deviation of a run's steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps_standard_deviation: Option<ExtendedReal>,
    /// The standard deviation of a run's total of each cost.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub cost_standard_deviations: BTreeMap<String, ExtendedReal>,
    /// For each gate of each group, the expected number of transitions into it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gate_entries: Vec<Vec<ExtendedReal>>,
    /// Whether the user's own policy ends its runs and meets the limits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub admissible: Option<bool>,
    /// The highest probability of reaching a target, whatever `max_steps` is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_reach: Option<f64>,
    /// The fewest expected steps that meet `reach`, where the solve had to find them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_steps: Option<f64>,
    /// The least probability of reaching a target, as a number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reach: Option<f64>,
    /// The most expected steps: the task's own limit, or under a decoy its default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_steps: Option<f64>,
    /// The cap on ambush.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_ambush: Option<f64>,
    /// Under a cap on ambush, the most expected entries into any one exposed state.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most_entries: Option<ExtendedReal>,
    /// About how much better the optimum gets for each unit more of `max_ambush`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ambush_price: Option<f64>,
    /// About how much worse the optimum gets for each unit more of `reach`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reach_price: Option<f64>,
    /// About how much better the optimum gets for each step more of `max_steps`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step_price: Option<f64>,
    /// For each cost with a budget, about how much better the optimum gets for each unit by which that is loosened.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub budget_prices: BTreeMap<String, f64>,
    /// Where the search was cut short before `bound` said anything: a bound for the policies that do not dawdle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub horizon_bound: Option<HorizonBound>,
    /// Where the optimum dawdles: what a sensible `max_steps` would cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub brisk: Option<Brisk>,
    /// Whether the agent may hide.
    pub may_hide: bool,
    /// How many states are observed.
    pub observed_states: usize,
    /// The largest gap that counts as `optimal`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<f64>,
    /// The states that make the information infinite or the problem unbounded, or the bottleneck of a cap on ambush.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blamed_states: Vec<String>,
    /// The states that the user's own policy can reach and then never leaves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub never_ends: Vec<String>,
    /// What the user should know.
    #[serde(flatten, with = "NoteKeys")]
    #[cfg_attr(feature = "schema", schemars(with = "NoteKeys"))]
    pub notes: Vec<Note>,
    /// The rounds of the Frank-Wolfe loop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounds: Option<usize>,
    /// The time from the built model to the evaluated result.
    pub seconds: f64,
    /// The version of Veilwalk.
    pub version: String,
}

impl Summary {
    /// The summary of a solve that took `seconds`.
    pub fn new(problem: &Problem, settings: Settings, solution: &Solution, seconds: f64) -> Self {
        let mut summary = Self {
            status: Some(solution.status),
            explanation: solution.explanation.clone(),
            tolerance: Some(settings.tolerance()),
            blamed_states: names(problem, &solution.blamed),
            rounds: Some(solution.rounds),
            min_steps: solution.min_steps,
            notes: solution.notes.clone(),
            ..Self::of_problem(problem, solution.limits(), seconds)
        };
        if let Some(answer) = &solution.answer {
            summary.add_evaluation(problem, &answer.evaluation);
            let priced = problem.costs().iter().zip(&answer.budget_prices);
            let budgeted = priced.filter(|(cost, _)| cost.has_budget());
            summary.budget_prices = budgeted.map(|(cost, &price)| (cost.name.clone(), price)).collect();
            (summary.horizon_bound, summary.brisk) = (answer.horizon_bound, answer.brisk);
            (summary.bound, summary.gap) = (Some(ExtendedReal(answer.bound)), Some(ExtendedReal(answer.gap)));
            (summary.reach_price, summary.step_price) = (Some(answer.reach_price), Some(answer.step_price));
            summary.ambush_price = summary.max_ambush.map(|_| answer.ambush_price);
            summary.notes.extend(
                solution.max_reach.and_then(|most| given_up::note(problem, &answer.policy, &answer.evaluation, most)),
            );
        } else if let Some(Reason::TooManyRows { bound, .. }) = solution.explanation {
            summary.bound = Some(bound);
        }
        summary
    }

    /// The summary of the user's own policy, judged by the problem's limits as numbers.
    pub fn of_policy(problem: &Problem, limits: Limits, evaluation: &Evaluation, seconds: f64) -> Self {
        let mut summary = Self { notes: problem.notes().to_vec(), ..Self::of_problem(problem, limits, seconds) };
        summary.add_evaluation(problem, evaluation);
        summary.blamed_states = names(problem, &evaluation.certain_at);
        summary.never_ends = names(problem, &evaluation.never_ends);
        let faults = evaluation.faults(&problem.with_step_limit(limits.max_steps), limits.reach.unwrap_or(0.0));
        summary.admissible = Some(faults.is_empty());
        summary.notes.extend(faults);
        if !evaluation.certain_at.is_empty() {
            summary.notes.push(Note::CertainMove { states: problem.name_states(&evaluation.certain_at) });
        }
        if evaluation.gate_information == f64::INFINITY && evaluation.never_ends.is_empty() {
            summary.notes.push(Note::OneGateOnly);
        }
        summary
    }

    fn of_problem(problem: &Problem, limits: Limits, seconds: f64) -> Self {
        let task = problem.task();
        Self {
            objective: if task.objective.is_leak() { Objective::Information } else { task.objective.clone() },
            maximised: problem.sign() < 0.0,
            max_reach: limits.max_reach,
            reach: limits.reach,
            max_steps: limits.max_steps,
            max_ambush: task.max_ambush,
            may_hide: task.may_hide,
            observed_states: task.observed.iter().filter(|&&chance| chance > 0.0).count(),
            seconds,
            version: env!("CARGO_PKG_VERSION").into(),
            ..Self::default()
        }
    }

    fn add_evaluation(&mut self, problem: &Problem, evaluation: &Evaluation) {
        let by_name = |numbers: &[f64]| {
            problem
                .costs()
                .iter()
                .zip(numbers)
                .map(|(cost, &number)| (cost.name.clone(), ExtendedReal(number)))
                .collect()
        };
        self.costs = by_name(&evaluation.costs);
        self.cost_standard_deviations = by_name(&evaluation.cost_standard_deviations);
        self.steps_standard_deviation = Some(ExtendedReal(evaluation.steps_standard_deviation));
        if !evaluation.rare_loop.is_empty() {
            let states = problem.name_states(&evaluation.rare_loop);
            self.notes.push(Note::RareLoop {
                states,
                steps_there: evaluation.rare_steps(),
                expected_steps: evaluation.expected_steps,
            });
        }
        self.value = Some(ExtendedReal(evaluation.value(problem)));
        self.information = Some(ExtendedReal(evaluation.information));
        self.gate_information = Some(ExtendedReal(evaluation.gate_information));
        self.most_entries = evaluation.most_entered.map(|(_, entries)| ExtendedReal(entries));
        self.divergence = evaluation.divergence.map(ExtendedReal);
        self.entropy = Some(ExtendedReal(evaluation.entropy));
        self.reach_probability = Some(evaluation.reach_probability);
        self.expected_steps = Some(ExtendedReal(evaluation.expected_steps));
        self.gate_entries =
            evaluation.gate_entries.iter().map(|z| z.iter().copied().map(ExtendedReal).collect()).collect();
    }
}

fn names(problem: &Problem, states: &[State]) -> Vec<String> {
    states.iter().map(|&state| problem.mdp().state_name(state).to_owned()).collect()
}
