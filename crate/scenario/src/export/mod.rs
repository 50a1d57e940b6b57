//! Writing models, policies and runs for other tools.

pub mod cell;
mod dot;
mod drn;
mod labels;
mod model;
mod prism;
mod product;
mod spelling;
pub mod tables;

use serde::{Deserialize, Serialize};

use crate::Scenario;
use crate::costs::CostTable;
pub use labels::{DRN_HEADING, SIGNATURE};
use model::Model;
use veilwalk_core::error::{bail, listed};
use veilwalk_core::model::SUSPICION;
use veilwalk_core::{Objective, Policy, Problem, Reach, Result};

/// How Storm's DRN writes an action without a name.
pub const NO_NAME: &str = "__NOLABEL__";

/// The label that marks initial states in PRISM's and Storm's files.
pub const INIT: &str = "init";

/// A format that Veilwalk writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// The scenario's JSON, which keeps everything.
    Scenario,
    /// Storm's direct encoding.
    Drn,
    /// PRISM's explicit files: `.tra`, `.lab`, `.sta`, and for each reward a `.trew`, or in a chain a `.srew`.
    Prism,
    /// The same in one file, `.pexp`, which PRISM 4.10.1 does not read yet.
    Pexp,
    /// A table with a row for each transition.
    Csv,
    /// A Graphviz drawing.
    Dot,
}

/// The files that an export makes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Exported {
    /// One file, or several that belong under the same name.
    pub files: Vec<TextFile>,
    /// What the format could not hold, and what was renamed.
    pub notes: Vec<String>,
}

/// A file to save.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TextFile {
    /// The end of its name, without a leading dot: `tra`, or `2.srew` for the second of several rewards.
    pub extension: String,
    /// What to put after the model's name so that the other tool finds it: `.tra`, but `2.srew`.
    pub suffix: String,
    /// Its content.
    pub text: String,
}

impl TextFile {
    fn new((suffix, text): (String, String)) -> Self {
        Self { extension: suffix.trim_start_matches('.').to_owned(), suffix, text }
    }
}

impl Scenario {
    /// Writes the scenario, or its MDP with labels, for another tool. The start and the target may be missing.
    pub fn export(&self, format: Format) -> Result<Exported> {
        if format == Format::Scenario {
            return Ok(Exported {
                files: vec![TextFile::new((".json".to_owned(), self.to_json()))],
                notes: Vec::new(),
            });
        }
        let (product, note) = self.has_mission().then(|| self.without_mission()).transpose()?.unzip();
        let plain = product.as_ref().unwrap_or(self);
        let with_suspicion = plain.destinations.is_some().then(|| plain.without_destinations());
        let mut model = Model::of_scenario(with_suspicion.as_ref().unwrap_or(plain))?;
        model.notes.splice(..0, note.map(str::to_owned).into_iter().chain(self.note_on_lost_keys()));
        write(model, format)
    }

    /// The same with `suspicion` as a cost like any other, or without it while it cannot be worked out.
    fn without_destinations(&self) -> Self {
        let mut plain = Self { destinations: None, objective: Objective::default(), ..self.clone() };
        plain.budgets.clear();
        if let Ok(problem) = self.build() {
            let suspicion = problem.costs().iter().filter(|cost| cost.name == SUSPICION);
            plain.costs.extend(suspicion.map(|cost| (cost.name.clone(), CostTable::of(&problem, cost))));
        }
        plain
    }

    /// Names the keys that bear on the answer, and that no other tool's format holds.
    fn note_on_lost_keys(&self) -> Option<String> {
        // Every key is named here, so that a new one does not compile until it is exported or noted as lost.
        #[rustfmt::skip]
        let Self {
            // `Model::of_scenario` writes these, and under a mission `product_scenario` carries them over.
            grid: _, mdp: _, prism: _, targets: _, avoid: _, observed: _, observed_by_default: _, cameras: _,
            labels: _, variables: _, stops: _, stop_order: _, mission: _,
            // These have no bearing on the answer.
            schema: _, version: _, name: _, description: _, positions: _, map: _, policies: _,
            coverage: _, expects, reach, max_steps, costs, budgets, objective, may_hide, gate_groups, destinations,
            max_ambush, safe,
        } = self;
        let keys = [
            ("coverage", self.has_coverage()),
            ("expects", expects.is_some()),
            ("destinations", destinations.is_some()),
            ("max_ambush", max_ambush.is_some()),
            ("safe", !safe.is_empty()),
            ("reach", *reach != Reach::Max),
            ("max_steps", max_steps.is_some()),
            ("better", costs.values().any(|cost| cost.better.is_some())),
            ("budgets", !budgets.is_empty()),
            ("objective", *objective != Objective::default()),
            ("may_hide", *may_hide),
            ("gate_groups", !gate_groups.is_empty()),
        ];
        let lost = listed(keys.iter().filter(|(_, is_set)| *is_set).map(|(key, _)| *key), keys.len());
        (!lost.is_empty()).then(|| format!("This format cannot hold the scenario's {lost}."))
    }

    /// Writes the Markov chain that a policy induces on the scenario's problem, so that a model checker can verify it.
    ///
    /// The chain has the labels `init`, `target`, `terminal` and `observed`, and as rewards `steps`, `information`,
    /// the costs, and `divergence` if the observer expects a policy.
    pub fn export_chain(&self, problem: &Problem, policy: &Policy, format: Format) -> Result<Exported> {
        let product = self.has_mission().then(|| self.product_scenario(problem)).transpose()?;
        write(Model::of_chain(product.as_ref().unwrap_or(self), problem, policy)?, format)
    }
}

fn write(mut model: Model, format: Format) -> Result<Exported> {
    let files = match format {
        Format::Scenario => bail!("a Markov chain cannot be written as a scenario"),
        Format::Drn => vec![(".drn".to_owned(), drn::write(&mut model))],
        Format::Prism => prism::separate(&mut model),
        Format::Pexp => vec![(".pexp".to_owned(), prism::combined(&mut model))],
        Format::Csv => vec![(".csv".to_owned(), tables::transitions(&mut model))],
        Format::Dot => vec![(".dot".to_owned(), dot::write(&model))],
    };
    let files = files.into_iter().map(TextFile::new).collect();
    Ok(Exported { files, notes: if format == Format::Dot { Vec::new() } else { model.notes } })
}

/// Appends formatted text to a string, which cannot fail.
macro_rules! put {
    ($text:expr, $($format:tt)*) => {{ _ = std::fmt::Write::write_fmt(&mut $text, format_args!($($format)*)); }};
}
use put;
