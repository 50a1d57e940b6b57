//! Results by name, as JSON carries them.

mod summary;

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};
pub use summary::Summary;

use crate::model::Stages;
use crate::{Evaluation, ExtendedReal, Limits, Policy, Problem, Settings, Solution, State};

/// The result of a solve, or of evaluating a policy. It serialises as the command line's JSON.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The problem that it answers, with a default step limit filled in.
    pub problem: Problem,
    /// The numbers that are not per state.
    pub summary: Summary,
    /// The policy with its numbers by state, if there is one.
    pub evaluated: Option<(Policy, Evaluation)>,
}

impl Report {
    /// The result of a solve that took `seconds`.
    pub fn new(problem: &Problem, settings: Settings, solution: &Solution, seconds: f64) -> Self {
        let evaluated = solution.answer.as_ref().map(|answer| (answer.policy.clone(), answer.evaluation.clone()));
        Self::from_parts(problem, Summary::new(problem, settings, solution, seconds), evaluated)
    }

    /// The result of evaluating the user's own policy, judged by the problem's limits as numbers.
    pub fn of_policy(problem: &Problem, limits: Limits, policy: Policy, evaluation: Evaluation, seconds: f64) -> Self {
        Self::from_parts(problem, Summary::of_policy(problem, limits, &evaluation, seconds), Some((policy, evaluation)))
    }

    /// A result whose summary has been made already.
    pub fn from_parts(problem: &Problem, summary: Summary, evaluated: Option<(Policy, Evaluation)>) -> Self {
        let problem = summary.max_steps.map_or_else(|| problem.clone(), |limit| problem.with_step_limit(Some(limit)));
        Self { problem, summary, evaluated }
    }

    /// The policy and its numbers.
    pub fn shown(&self) -> Option<(&Policy, &Evaluation)> {
        self.evaluated.as_ref().map(|(policy, evaluation)| (policy, evaluation))
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let keys = Keys {
            summary: &self.summary,
            stages: self.shown().and(self.problem.stages()).map(Stages::descriptions),
            policy: self.shown().map(|(policy, _)| Named(&self.problem, policy)),
            states: self.shown().map(|(_, evaluation)| Named(&self.problem, evaluation)),
        };
        keys.serialize(to)
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Report {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Report".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Keys::json_schema(generator)
    }
}

/// A result's JSON: the summary, `policy` and `states`.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Keys<'a> {
    #[serde(flatten)]
    summary: &'a Summary,
    /// Under a mission, a few words on each stage. States are then named `state@stage`.
    #[serde(skip_serializing_if = "Option::is_none")]
    stages: Option<&'a [String]>,
    /// State → action → probability, at every state that is not terminal.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<Map<Map<f64>>>"))]
    policy: Option<Named<'a, Policy>>,
    /// The numbers of every state that is not terminal.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<Map<StateNumbers>>"))]
    states: Option<Named<'a, Evaluation>>,
}

#[cfg(feature = "schema")]
type Map<T> = std::collections::BTreeMap<String, T>;

/// What a policy does at one state.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct StateNumbers {
    /// The expected number of steps taken from the state.
    visits: ExtendedReal,
    /// `ι = 1 / Σ p(1 − p)` over its successors.
    transition_information: ExtendedReal,
    /// Where the observer expects a policy: `KL(p ‖ expected p)` over its successors, in bits.
    #[serde(skip_serializing_if = "Option::is_none")]
    departure: Option<ExtendedReal>,
    /// With destinations: the observer's belief there that the agent is bound for the targets.
    #[serde(skip_serializing_if = "Option::is_none")]
    belief: Option<f64>,
}

struct Named<'a, T>(&'a Problem, &'a T);

impl<T> Named<'_, T> {
    fn each_state<S: Serializer, V: Serialize>(&self, to: S, value: impl Fn(State) -> V) -> Result<S::Ok, S::Error> {
        let states = self.0.mdp().states().filter(|&state| !self.0.is_terminal(state));
        to.collect_map(states.map(|state| (self.0.mdp().state_name(state), value(state))))
    }
}

impl Serialize for Named<'_, Policy> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.each_state(to, |state| Actions(self, state))
    }
}

impl Serialize for Named<'_, Evaluation> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.each_state(to, |state| StateNumbers {
            visits: ExtendedReal(self.1.visits[state]),
            transition_information: ExtendedReal(self.1.transition_information[state]),
            departure: self.1.departure.get(state).copied().map(ExtendedReal),
            belief: self.0.belief(state),
        })
    }
}

/// The actions that a policy takes at one state.
struct Actions<'a>(&'a Named<'a, Policy>, State);

impl Serialize for Actions<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(Named(problem, policy), state) = *self;
        let mut map = to.serialize_map(None)?;
        for action in problem.mdp().actions(state).filter(|&action| policy.probability(action) > 0.0) {
            map.serialize_entry(problem.mdp().action_name(action), &policy.probability(action))?;
        }
        map.end()
    }
}
