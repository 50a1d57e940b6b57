//! Why a result is not `optimal`.
#![allow(missing_docs, reason = "the sentence of each reason, below, says what its fields are")]

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::note::NO_ROUTE;
use super::phrases::{Constraint, NamedBudget, Side, SomeStates, Worded, key};
use super::words::{Direction, ExtendedReal, limit_and_best, short, steps, toward};

/// The share to which the least cap on ambush is found, where the task's cap is below it.
pub(crate) const LEAST_CAP_GAP: f64 = 1e-3;

/// Why a result is not `optimal`. Programs read its kind and its data, and people its `Display`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    // `infeasible`
    NoRoute {
        has_mission: bool,
    },
    OutOfReach {
        wanted: f64,
        most: f64,
    },
    OverStepLimit {
        reach: f64,
        limit: f64,
        fewest: f64,
    },
    OverBudget {
        budget: NamedBudget,
        best: f64,
        clashes_with: Vec<Constraint>,
    },
    /// No cap below `least` can be met, and `achievable` can. An adversary forces that by waiting at the `bottleneck`.
    OverAmbushCap {
        cap: f64,
        least: f64,
        achievable: f64,
        bottleneck: SomeStates,
    },

    // `infinite`
    Infinite {
        cause: InfiniteCause,
        states: SomeStates,
    },

    // `unbounded`
    EndlessEntropy {
        states: SomeStates,
    },
    EndlessGain {
        cost: String,
        states: SomeStates,
    },
    /// `value` is the optimum that policies approach as they enter the loop ever more rarely.
    RareLoop {
        budget: NamedBudget,
        states: SomeStates,
        value: f64,
    },

    // `stopped`
    UnprovedReach,
    /// There is a `gap` if a policy was found that meets the limits.
    Stopped {
        was_interrupted: bool,
        gap: Option<ExtendedReal>,
        horizon_bound: Option<HorizonBound>,
        remedy: Option<Remedy>,
    },
    /// No admissible policy is better than `bound`.
    TooManyRows {
        rows: usize,
        bound: ExtendedReal,
    },
    /// A search over many solves ended early.
    SearchStopped {
        why: String,
    },
}

/// What the observer sees that tells it infinitely much.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum InfiniteCause {
    CertainMove,
    OneGateOnly,
    UnexpectedMove,
}

/// What would let a stopped solve finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Remedy {
    LooserStepLimit,
    StepLimit,
}

/// A bound that holds only for policies whose runs are not too long.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct HorizonBound {
    /// The most expected steps of the policies that it holds for.
    pub steps: f64,
    /// None of them that is admissible is better than this.
    pub bound: f64,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let step_limit = format!("step limit{}", key(f, "max_steps"));
        match self {
            Self::NoRoute { has_mission: true } => f.write_str("No run can meet the mission."),
            Self::NoRoute { has_mission: false } => f.write_str(NO_ROUTE),
            Self::OutOfReach { wanted, most } => {
                let (wanted, most) = limit_and_best(*wanted, *most);
                write!(f, "No policy reaches a target with probability {wanted}. The best any policy can do is {most}.")
            }
            Self::OverStepLimit { reach, limit, fewest } => {
                let (limit, fewest) = limit_and_best(*limit, *fewest);
                write!(
                    f,
                    "No policy reaches a target with probability {} in {}. The fewest that do are {fewest}.",
                    short(*reach),
                    steps(&limit)
                )
            }
            Self::OverBudget { budget, best, clashes_with } => {
                write!(f, "No policy meets {budget}")?;
                for (index, other) in clashes_with.iter().enumerate() {
                    write!(f, " {} {}", if index == 0 { "together with" } else { "and" }, other.words(f))?;
                }
                let end = if budget.side == Side::AtMost { "least" } else { "most" };
                write!(f, ". The {end} that can be achieved is {}.", limit_and_best(budget.limit, *best).1)
            }
            Self::OverAmbushCap { cap, least, achievable, bottleneck } => {
                let limit = Constraint::Ambush.words(f);
                write!(f, "No policy meets {limit} of {}: the bottleneck is {bottleneck}. ", short(*cap))?;
                let enough = toward(*achievable, 4, Direction::Up);
                if *least > 1.0 + 1e-9 {
                    write!(
                        f,
                        "Runs enter there {} times on average, which no cap allows.",
                        limit_and_best(1.0, *least).1
                    )?;
                } else if achievable - least <= LEAST_CAP_GAP * achievable {
                    write!(f, "The least cap that can be met is {enough}.")?;
                } else {
                    write!(
                        f,
                        "The least cap that can be met is between {} and {enough}.",
                        toward(*least, 4, Direction::Down)
                    )?;
                }
                write!(f, " If nobody can lie in wait there, call those states safe{}.", key(f, "safe"))
            }
            Self::Infinite { cause, states } => {
                let (fault, remedy) = match cause {
                    InfiniteCause::OneGateOnly => {
                        ("enters one gate of a group and no other", "open the way to another gate")
                    }
                    InfiniteCause::UnexpectedMove => {
                        ("is seen to make a move that the expected policy never makes", "stop observing there")
                    }
                    InfiniteCause::CertainMove => ("makes a certain move at an observed state", "stop observing there"),
                };
                write!(
                    f,
                    "Every policy that meets the limits leaks infinite information: it {fault}. That is forced at \
                     {states}. Loosen the limits, or {remedy}."
                )
            }
            Self::EndlessEntropy { states } => write!(
                f,
                "The entropy has no maximum: a policy can wander among {states} for as long as it likes. Set a {step_limit}."
            ),
            Self::EndlessGain { cost, states } => write!(
                f,
                "The total of \"{cost}\" has no best value: a policy gains by staying among {states} for as long as it \
                 likes. Set a {step_limit}."
            ),
            Self::RareLoop { budget, states, .. } => write!(
                f,
                "The best way to meet {budget} is to enter a loop at {states} ever more rarely, and to stay there ever \
                 longer. That meets it on average, but no run that you would see goes there. To make runs go there, \
                 put a stop there in place of the budget."
            ),
            Self::UnprovedReach => f.write_str(
                "Rounding hides the highest probability of reaching a target, so the one given is what the best policy \
                 found achieves. Ask for less than that.",
            ),
            Self::Stopped { was_interrupted, gap, horizon_bound, remedy } => {
                let cause = if *was_interrupted { "The search was stopped" } else { "Rounding ended the search" };
                write!(f, "{cause} before it had a proof. ")?;
                let Some(ExtendedReal(gap)) = gap else {
                    return f.write_str("No policy that meets the limits had been found.");
                };
                f.write_str("This policy meets the limits, ")?;
                match horizon_bound {
                    Some(within) => write!(
                        f,
                        "and none of at most {} does better than {}.",
                        steps(&short(within.steps)),
                        short(within.bound)
                    )?,
                    None if *gap < 1.0 => {
                        write!(f, "and is within {}% of the best.", toward(100.0 * gap, 2, Direction::Up))?
                    }
                    None => f.write_str("but may be far from the best.")?,
                }
                match remedy {
                    Some(Remedy::LooserStepLimit) => {
                        write!(f, " The optimum hangs on the last digits of the {step_limit}: allow a little more.")
                    }
                    Some(Remedy::StepLimit) => {
                        write!(f, " The best policy may wait all but for ever: set a {step_limit}.")
                    }
                    None => Ok(()),
                }
            }
            Self::TooManyRows { rows, bound } => write!(
                f,
                "The cap on ambush binds at too many states: the search ended at its limit of {rows} rows. No admissible \
                 policy does better than {}. Raise the cap.",
                short(bound.0)
            ),
            Self::SearchStopped { why } => f.write_str(why),
        }
    }
}

/// The two keys that a result gives its reason. For a field with `#[serde(flatten, with = "ReasonKeys")]`.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ReasonKeys {
    /// Why, unless the status is `optimal`.
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<String>,
    /// The same, with its kind and its data.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Worded<Reason>>,
}

impl ReasonKeys {
    pub fn serialize<S: Serializer>(reason: &Option<Reason>, to: S) -> Result<S::Ok, S::Error> {
        let explanation = reason.as_ref().map(Reason::to_string);
        Serialize::serialize(&Self { explanation, reason: reason.as_ref().map(Worded::from) }, to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Reason>, D::Error> {
        let keys: Self = Deserialize::deserialize(from)?;
        Ok(keys.reason.map(|reason| reason.data))
    }
}
