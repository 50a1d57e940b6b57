//! The least inferable policy beside the shortest route and the policies of maximum entropy.

use serde::{Deserialize, Serialize};

use super::Variant;
use crate::observe::{Observation, Trial, observe};
use crate::{Objective, Problem, Settings, Solution, Summary};

/// Where the user gives no step limit, entropy gets these multiples of the shortest route's steps.
const ENTROPY_ALLOWANCES: [f64; 2] = [1.5, 4.5];

/// A policy to compare.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Contender {
    /// What the table calls it.
    pub name: String,
    /// The problem that it is optimal for.
    pub variant: Variant,
}

impl Contender {
    /// The least inferable policy within the problem's limits.
    pub fn least_inferable(problem: &Problem) -> Self {
        Self { name: "least inferable".into(), variant: Variant::of(problem, Objective::Information) }
    }

    /// The shortest route within the problem's limits.
    pub fn shortest(problem: &Problem) -> Self {
        Self { name: "shortest route".into(), variant: Variant::of(problem, Objective::Steps) }
    }

    /// The policy of maximum entropy within a step limit.
    pub fn maximum_entropy(problem: &Problem, max_steps: f64) -> Self {
        let variant = Variant { max_steps: Some(max_steps), ..Variant::of(problem, Objective::Entropy) };
        Self { name: format!("maximum entropy, {max_steps} steps"), variant }
    }

    /// The step limits for entropy where the user chose none: the problem's own, or else a tight and a loose one.
    pub fn entropy_limits(problem: &Problem, shortest_steps: f64) -> Vec<f64> {
        let two_digits = |limit: f64| format!("{:.1e}", limit.max(1.0)).parse().unwrap_or(limit);
        let mut limits = match problem.task().max_steps {
            Some(limit) => vec![limit],
            None => ENTROPY_ALLOWANCES.iter().map(|factor| two_digits(factor * shortest_steps)).collect(),
        };
        limits.dedup();
        limits
    }
}

/// One line of the table.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Row {
    /// The contender's name.
    pub name: String,
    /// Its figures. If the observer could not be simulated, a note says why.
    #[serde(flatten)]
    pub summary: Summary,
    /// How well the observer learns it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub observer: Option<Observation>,
}

impl Row {
    /// Lets the observer watch a contender. `posed` is the contender's own problem.
    pub fn new(name: String, posed: &Problem, mut summary: Summary, solution: &Solution, trial: Trial) -> Self {
        let observed = solution.answer.as_ref().map(|answer| observe(posed, &answer.policy, trial));
        let observer = observed.and_then(|o| o.inspect_err(|e| summary.notes.push(format!("No observer: {e}."))).ok());
        Self { name, summary, observer }
    }
}

/// The whole table.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Comparison {
    /// Least inferable, shortest route, then maximum entropy at each step limit.
    pub policies: Vec<Row>,
}

/// Solves and observes every contender. `solve` runs one solve, and returns its solution and the seconds it took.
pub fn compare(
    problem: &Problem,
    settings: Settings,
    entropy_limits: &[f64],
    trial: Trial,
    mut solve: impl FnMut(&Problem) -> (Solution, f64),
) -> Comparison {
    let mut row = |contender: Contender| {
        let posed = contender.variant.pose(problem);
        let (solution, seconds) = solve(&posed);
        Row::new(contender.name, &posed, Summary::new(&posed, settings, &solution, seconds), &solution, trial)
    };
    let mut policies = vec![row(Contender::least_inferable(problem)), row(Contender::shortest(problem))];
    let limits = match policies[1].summary.expected_steps {
        Some(shortest) if entropy_limits.is_empty() => Contender::entropy_limits(problem, shortest.0),
        _ => entropy_limits.to_vec(),
    };
    policies.extend(limits.into_iter().map(|limit| row(Contender::maximum_entropy(problem, limit))));
    Comparison { policies }
}
