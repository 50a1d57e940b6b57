//! What the user should know beside an answer.
#![allow(missing_docs, reason = "the sentence of each note, below, says what its fields are")]

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::quoted;
use super::phrases::{Constraint, NamedBudget, SomeStates, Worded, key};
use super::words::{ExtendedReal, apart, digits, short, steps};

/// Something that the user should know. Programs read its kind and its data, and people its `Display`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Note {
    /// How a file was read or a study went. No program acts on it.
    Remark {
        remark: String,
    },

    // The files.
    StartAtZero,
    GreyIsFloor,

    // The task.
    SeveralStarts {
        states: SomeStates,
    },
    NoActions {
        states: SomeStates,
    },
    ClosedClass {
        states: SomeStates,
    },
    ObservedWhereRunsEnd {
        states: SomeStates,
    },
    AlreadyObserved {
        key: String,
    },
    TooFewGates {
        group: usize,
    },
    OwnEvenPolicy,
    AvoidedTarget {
        states: SomeStates,
    },
    MissionContradictsItself,
    MissionBrackets {
        bracketed: String,
    },

    // How the limits were taken.
    NoRoute,
    ReachTakenAsMax {
        wanted: f64,
        reach: f64,
        most: f64,
    },
    DefaultStepLimit {
        limit: f64,
        fewest: f64,
    },
    NoSlack {
        constraint: Constraint,
    },
    SlackTakenForRounding,
    CouldHide {
        states: SomeStates,
    },

    // The answer.
    BlameNotMinimal,
    Dawdles {
        taken: f64,
        fewest: f64,
        value: f64,
        /// What the objective measures, unless that is the leak.
        measure: Option<String>,
        brisk: Option<Brisk>,
    },
    SteepInReach,
    LastDigitOfStepLimit {
        share: f64,
    },
    GivesUpRuns {
        share: f64,
        most_from: SomeStates,
    },
    RareLoop {
        states: SomeStates,
        steps_there: f64,
        expected_steps: f64,
    },
    CertainMove {
        states: SomeStates,
    },
    OneGateOnly,

    // Why a policy is not admissible.
    NeverEnds {
        states: SomeStates,
    },
    MissesReach {
        reached: f64,
        required: f64,
    },
    OverStepLimit {
        taken: ExtendedReal,
        limit: f64,
    },
    OverBudget {
        budget: NamedBudget,
        total: ExtendedReal,
    },
    OverAmbushCap {
        state: String,
        entries: ExtendedReal,
        cap: f64,
    },
    BudgetUnproved {
        budget: NamedBudget,
        cancelled: ExtendedReal,
    },
    Hides,
}

/// The optimum under a step limit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Brisk {
    /// The limit.
    pub max_steps: f64,
    /// The objective's value under it.
    pub value: f64,
}

impl Note {
    /// The note that several initial states get.
    pub fn several_starts(names: impl IntoIterator<Item = impl Into<String>>) -> Option<Self> {
        let states: SomeStates = names.into_iter().collect();
        (states.count > 1).then_some(Self::SeveralStarts { states })
    }
}

impl From<String> for Note {
    fn from(remark: String) -> Self {
        Self::Remark { remark }
    }
}

impl From<&str> for Note {
    fn from(remark: &str) -> Self {
        remark.to_owned().into()
    }
}

pub(super) const NO_ROUTE: &str = "No policy can reach a target from the start.";

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let step_limit = format!("step limit{}", key(f, "max_steps"));
        match self {
            Self::Remark { remark } => f.write_str(remark),
            Self::StartAtZero => f.write_str("Runs start at state 0, as in PRISM, because no .lab file says otherwise."),
            Self::GreyIsFloor => write!(
                f,
                "Grey 205 usually marks unknown space, but this map's free_thresh is above 0.196, which makes it floor, as \
                 in nav2. To keep out of it, take unknown space as wall{}.",
                key(f, "--unknown-space wall")
            ),
            Self::SeveralStarts { states } => write!(f, "Runs start evenly at the {} initial states {states}.", states.count),
            Self::NoActions { states } => write!(f, "No actions are given for {states}, so a run ends there. Check the spelling."),
            Self::ClosedClass { states } => write!(f, "A run ends at {states}: they lie in a closed class, which no action leaves."),
            Self::ObservedWhereRunsEnd { states } => write!(f, "Runs end at {states}, so nothing is observed there."),
            Self::AlreadyObserved { key } => write!(
                f,
                "\"observed\" is \"all\", so the {key} can add nothing. Without it, the {key} alone would say what is watched."
            ),
            Self::TooFewGates { group } => write!(f, "Gate group {group} has fewer than two gates, so it does not count."),
            Self::OwnEvenPolicy => f.write_str("The observer expects the scenario's own policy \"even\"."),
            Self::AvoidedTarget { states } => write!(f, "A run can succeed at {states}: a target counts even where it is to be avoided."),
            Self::MissionContradictsItself => f.write_str("No trace can meet the mission, in this world or any other: it contradicts itself."),
            Self::MissionBrackets { bracketed } => write!(
                f,
                "With brackets, the mission is {bracketed}. PRISM lets F, G, X and U bind more loosely; add your own \
                 brackets if you mean that."
            ),
            Self::NoRoute => f.write_str(NO_ROUTE),
            Self::ReachTakenAsMax { wanted, reach, most } => {
                let (reach, most) = apart(*reach, *most);
                let wanted = digits(*wanted, 12);
                write!(f, "A reach of {wanted} is taken as \"max\", which is {reach}: the most achievable is {most}.")
            }
            Self::DefaultStepLimit { limit, fewest } => write!(
                f,
                "Waiting at a decoy is free, so the {step_limit} is {limit} unless you set one: twice the fewest steps, {}.",
                digits(*fewest, 4)
            ),
            Self::NoSlack { constraint } => {
                let worse = match constraint {
                    Constraint::Steps => "slower",
                    Constraint::Reach | Constraint::Ambush => "riskier",
                    Constraint::Budget(_) => "more wasteful",
                };
                write!(
                    f,
                    "T{} is the best that can be achieved, to within rounding, and is taken as exactly that: {worse} \
                     actions are ruled out.",
                    &constraint.words(f)[1..]
                )
            }
            Self::SlackTakenForRounding => f.write_str(
                "A limit has slack in its last digits alone, which is taken for rounding: the actions that it would allow \
                 less than once in a billion runs are ruled out.",
            ),
            Self::CouldHide { states } => write!(
                f,
                "The agent could stay unseen for ever around {states}. Letting it hide{} may leak less.",
                key(f, "may_hide")
            ),
            Self::BlameNotMinimal => f.write_str(
                "Not observing the blamed states makes the leak finite. They are too many to check that each is needed.",
            ),
            Self::Dawdles { taken, fewest, value, measure, brisk } => {
                write!(f, "This policy takes {}, where {} would do. ", steps(&digits(*taken, 4)), digits(*fewest, 4))?;
                let Some(brisk) = brisk else { return write!(f, "Set a lower {step_limit} for a quicker one.") };
                write!(
                    f,
                    "With a {step_limit} of {}, {} {} instead of {}.",
                    short(brisk.max_steps),
                    measure.as_ref().map_or("it would leak".into(), |measure| format!("its {measure} would be")),
                    digits(brisk.value, 4),
                    digits(*value, 4)
                )
            }
            Self::SteepInReach => f.write_str(
                "The optimum changes steeply as reach nears its maximum, and may have no finite limit there. Lower reach \
                 for a number that does not hang on its last digits.",
            ),
            Self::LastDigitOfStepLimit { share } => write!(
                f,
                "The {step_limit} is so near the fewest steps that its 16th digit moves the optimum by a share of \
                 {share:.0e}. This is the optimum for its exact binary value. Allow a little more for a number to quote."
            ),
            Self::GivesUpRuns { share, most_from } => write!(
                f,
                "The policy ends {}% of its runs in a trap on purpose, most often from {most_from}, because the required \
                 reach allows it. A higher reach leaves less room for that.",
                (1000.0 * share).round() / 10.0
            ),
            Self::RareLoop { states, steps_there, expected_steps } => write!(
                f,
                "{} of the {} come from a loop at {states}, which all but no run enters. The runs that you see will \
                 not show what that loop adds to the totals.",
                digits(*steps_there, 3),
                steps(&digits(*expected_steps, 3))
            ),
            Self::CertainMove { states } => write!(f, "The information is infinite: the observer sees a certain move at {states}."),
            Self::OneGateOnly => f.write_str("The gate information is infinite: the policy enters only one gate of a group."),
            Self::NeverEnds { states } => write!(f, "Some runs never end: they stay at {states} for ever."),
            Self::MissesReach { reached, required } => {
                let (reached, required) = apart(*reached, *required);
                write!(f, "The policy reaches a target with probability {reached}, not {required}.")
            }
            Self::OverStepLimit { taken, limit } => {
                let (taken, limit) = apart(taken.0, *limit);
                write!(f, "The policy takes {}, and the {step_limit} is {limit}.", steps(&taken))
            }
            Self::OverBudget { budget, total } => {
                let (total, _) = apart(total.0, budget.limit);
                write!(f, "The policy's expected \"{}\" is {total}, and must be {}.", budget.cost, budget.range())
            }
            Self::OverAmbushCap { state, entries, cap } => {
                let (entries, cap) = apart(entries.0, *cap);
                let limit = Constraint::Ambush.words(f);
                write!(f, "The policy enters {} {entries} times a run on average, and {limit} is {cap}.", quoted(state))
            }
            Self::BudgetUnproved { budget, cancelled } => write!(
                f,
                "The policy both pays and earns {} of \"{}\", so rounding hides whether the total is {}.",
                short(cancelled.0),
                budget.cost,
                budget.range()
            ),
            Self::Hides => f.write_str("The policy hides, which only the objective \"information\" allows."),
        }
    }
}

/// The two keys that a result gives its notes. For a field with `#[serde(flatten, with = "NoteKeys")]`.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct NoteKeys {
    /// What the user should know.
    notes: Vec<String>,
    /// The same notes, each with its kind and its data.
    note_details: Vec<Worded<Note>>,
}

impl NoteKeys {
    pub fn serialize<S: Serializer>(notes: &[Note], to: S) -> Result<S::Ok, S::Error> {
        let note_details = notes.iter().map(Worded::from).collect();
        Serialize::serialize(&Self { notes: notes.iter().map(Note::to_string).collect(), note_details }, to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Note>, D::Error> {
        let keys: Self = Deserialize::deserialize(from)?;
        Ok(keys.note_details.into_iter().map(|note| note.data).collect())
    }
}
