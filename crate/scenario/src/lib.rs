//! The scenario: everything a user brought or made, in the shape of its JSON file.

pub mod build;
pub mod camera;
pub mod clearance;
pub mod costs;
mod destinations;
pub mod export;
mod file;
pub mod grid;
pub mod json;
pub mod keys;
pub mod link;
pub mod mission;
pub mod overrides;
pub mod places;
pub mod policy;
mod positions;
pub mod prism;
pub mod select;
pub mod states;
pub mod transitions;
mod transitions_json;
mod watching;

use serde::{Deserialize, Serialize};

use camera::Camera;
use costs::{Budget, CostTable};
pub use destinations::Destinations;
pub use export::{Exported, Format, TextFile};
use grid::Grid;
pub use keys::{Initial, Observed, Rule};
use mission::StopOrder;
pub use overrides::Overrides;
use places::MapKind;
use policy::HandMadePolicy;
pub use policy::PolicyTable;
use prism::Prism;
use transitions::Transitions;
use veilwalk_core::map::Map;
use veilwalk_core::{Objective, Reach};
use veilwalk_prism::Value;

/// The newest version of the format.
pub const VERSION: u32 = 1;

/// A world, a task in it and an observer. It has exactly one of `grid`, `mdp` and `prism`.
///
/// A scenario may lack a start or a target: it can be saved and drawn, but not solved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a scenario, which is a JSON object")]
pub struct Scenario {
    /// The address of the JSON Schema, for editors.
    #[serde(rename = "$schema", default, skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// The version of the format, 1.
    #[serde(default = "first_version", deserialize_with = "read_version")]
    pub version: u32,
    /// A title.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What to notice and what to try.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// A grid world.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grid: Option<Grid>,
    /// A general MDP.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mdp: Option<Explicit>,
    /// A model in the PRISM language.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prism: Option<Prism>,
    /// The target states. On a grid they add to the `G` cells.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub targets: Option<Vec<String>>,
    /// Stops to make before a target counts. Each is a list of states, of which any one will do.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stops: Vec<Vec<String>>,
    /// In which order the stops are made. The default is `"listed"`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stop_order: StopOrder,
    /// States that end a run as a failure, as traps do.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub avoid: Vec<String>,
    /// In place of `stops`, a formula of linear temporal logic on finite traces, such as `!yard U (bank & F target)`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mission: Option<String>,
    /// The states whose transitions the observer sees in every run. Without it, cameras, coverage or a placement alone
    /// say what is watched, and where there are none, `observed_by_default` does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub observed: Option<Observed>,
    /// What is watched while nothing else says so. The default is `"all"`, and an imported model has `"choices"`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub observed_by_default: Rule,
    /// Cameras, on a grid or on a model with positions. The states that they see add to `observed`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cameras: Vec<Camera>,
    /// State to its chance, from 0 to 1, of being watched during a run. It adds to `observed` and the cameras.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub coverage: Map<f64>,
    /// The policy that the observer expects: `"even"`, or the name of one of `policies`. The objective `information`
    /// is then the divergence from it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expects: Option<String>,
    /// Where else the observer thinks that the agent may be bound. That adds the cost `suspicion`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub destinations: Option<Destinations>,
    /// The least probability of reaching a target. The default is `"max"`.
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(serialize_with = "keys::write_reach", deserialize_with = "keys::read_reach")]
    #[cfg_attr(feature = "schema", schemars(schema_with = "keys::reach_schema"))]
    pub reach: Reach,
    /// The most expected steps.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_steps: Option<f64>,
    /// The most expected entries into any one exposed state, above 0 and at most 1. No ambush meets a larger share of runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_ambush: Option<f64>,
    /// The states where nobody can lie in wait.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub safe: Vec<String>,
    /// What steps cost, by name. A PRISM model's rewards are costs too.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub costs: Map<CostTable>,
    /// Limits on the expected totals of costs.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub budgets: Map<Budget>,
    /// What to optimise. The default is `"information"`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub objective: Objective,
    /// Whether the agent may stay for ever among unobserved states.
    #[serde(default, skip_serializing_if = "is_default")]
    pub may_hide: bool,
    /// Groups of gates. The observer learns which gate of a group the agent takes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gate_groups: Vec<Gates>,
    /// Named sets of states.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub labels: Map<Vec<String>>,
    /// The values of a model's variables in its states.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variables: Option<Variables>,
    /// Where states are drawn: state to `[x, y]`, with y downwards.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub positions: Map<[f64; 2]>,
    /// Says that the positions are real places, so that the model is drawn as a map however small it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub map: Option<MapKind>,
    /// Policies made by hand.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub policies: Vec<HandMadePolicy>,
}

/// An MDP given by its transitions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "ExplicitMdp"))]
#[serde(deny_unknown_fields, expecting = "an object with \"initial\" and \"transitions\"")]
pub struct Explicit {
    /// Where runs start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub initial: Option<Initial>,
    /// State to action to successor to probability. A successor with no entry has no actions.
    #[cfg_attr(feature = "schema", schemars(with = "Map<Map<Map<veilwalk_core::probability::Probability>>>"))]
    // Copies of a scenario share them, so that applying options does not double a large model.
    pub transitions: std::sync::Arc<Transitions>,
}

/// A group of gates. It counts once two of its gates have states.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "GateGroup"))]
#[serde(deny_unknown_fields, expecting = "an object with \"gates\"")]
pub struct Gates {
    /// The positive factor on the group's term.
    #[serde(default = "unit_weight")]
    pub weight: f64,
    /// The gates, each a list of states.
    pub gates: Vec<Vec<String>>,
}

/// The variables of a model, by which conditions such as `t=1` pick states.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object with \"names\" and \"values\"")]
pub struct Variables {
    /// The variables' names.
    pub names: Vec<String>,
    /// State to its values, in the order of `names`.
    pub values: Map<Vec<Value>>,
}

impl Scenario {
    /// The rows of the grid, if the world is one.
    #[doc(hidden)]
    pub fn grid_rows(&self) -> Option<&[String]> {
        self.grid.as_ref().map(|grid| &grid.rows[..])
    }

    /// A scenario with no world yet and every default.
    pub fn blank() -> Self {
        serde_json::from_str("{}").expect("every key has a default")
    }
}

fn first_version() -> u32 {
    1
}

/// JSON has one kind of number, and some programs write 1 as 1.0.
fn read_version<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let version = f64::deserialize(deserializer)?;
    let wrong = || serde::de::Error::custom(format!("the version must be a whole number, not {version}"));
    Some(version as u32).filter(|&whole| f64::from(whole) == version).ok_or_else(wrong)
}

fn unit_weight() -> f64 {
    1.0
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
