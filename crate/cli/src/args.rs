//! The commands and their options. The doc comments are the `--help` text.
//!
//! The options that the libraries have too are declared with their types: `Overrides`, `ReadOptions`, `Trial` and
//! `PlaceOptions`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser};
use veilwalk::study::{PlaceOptions, Vary};
use veilwalk::{Format, Overrides, ReadOptions, Trial};

use crate::figure_file::FigureFormat;
use crate::runner::SolveOptions;

const EXAMPLES: &str = "\
Examples:
  veilwalk solve lake.json --reach 0.9
  veilwalk solve robot.tra --target goal --policy-out policy.csv
  veilwalk solve queue.prism --const N=4 --target 'done & lost=0' --at-most time=20
  veilwalk compare arena.map --initial r3c3 --target r45c45

Exit codes: 0 done and optimal, 1 no optimal answer (the status says why), 2 bad input.";

const TASK: &str = "Task (STATES are states, labels or expressions such as 'x+y=3 & !done', separated by commas)";

/// Finds the policy of an MDP that an observer learns least from, with a certificate.
#[derive(Parser)]
#[command(name = "veilwalk", version, after_help = EXAMPLES)]
pub enum Command {
    /// Find the optimal policy
    Solve(Solve),
    /// Compute the same measures for your own policy
    Evaluate(Evaluate),
    /// Put the least inferable policy beside its rivals, and say how each attack fares against each
    Compare(Compare),
    /// Measure the attacks on a policy, and simulate an observer who tries to learn it
    Observe(Observe),
    /// Trace the least information against a limit
    Sweep(Sweep),
    /// Find where cameras learn most from an agent who knows where they are
    Place(Place),
    /// Write the model in another format
    Convert(Convert),
    /// Print a link that opens the scenario in the playground
    Link(Link),
}

#[derive(Args)]
pub struct Solve {
    /// Save the policy: as JSON if FILE ends in .json, and otherwise as CSV
    #[arg(long, value_name = "FILE")]
    pub policy_out: Option<PathBuf>,
    #[command(flatten)]
    pub files: PolicyFiles,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Evaluate {
    /// A policy as JSON or CSV, a full result, or the name of a policy in the scenario
    #[arg(long)]
    pub policy: PathBuf,
    #[command(flatten)]
    pub files: PolicyFiles,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct PolicyFiles {
    /// Save the policy's Markov chain: as DRN, unless FILE ends in .tra, .pexp, .csv or .dot
    #[arg(long, value_name = "FILE")]
    pub chain_out: Option<PathBuf>,
    /// Save a map of the policy: FILE ends in .svg, .pdf or .png
    #[arg(long, value_name = "FILE", value_parser = figure_path)]
    pub figure_out: Option<PathBuf>,
}

#[derive(Args)]
pub struct Compare {
    /// Save the table as CSV
    #[arg(long, value_name = "FILE")]
    pub csv_out: Option<PathBuf>,
    /// Step limits at which maximum entropy gets a row too, besides the one at equal steps
    #[arg(long, value_name = "STEPS,...", value_delimiter = ',', value_parser = amount)]
    pub entropy_steps: Vec<f64>,
    #[command(flatten, next_help_heading = "Observer")]
    pub trial: Trial,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Observe {
    /// The policy to watch, as for evaluate [default: the optimal one]
    #[arg(long)]
    pub policy: Option<PathBuf>,
    /// Save as many sampled runs as --paths says, as CSV
    #[arg(long, value_name = "FILE")]
    pub runs_out: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Observer")]
    pub trial: Trial,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Sweep {
    /// The limit to vary: reach, max-steps, ambush, or a cost's name for its budget
    #[arg(long, value_name = "LIMIT")]
    pub vary: Vary,
    /// Save the curve's points as CSV
    #[arg(long, value_name = "FILE")]
    pub csv_out: Option<PathBuf>,
    /// Save a chart of the curve: FILE ends in .svg, .pdf or .png
    #[arg(long, value_name = "FILE", value_parser = figure_path)]
    pub figure_out: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Place {
    #[command(flatten)]
    pub placing: PlaceOptions,
    /// Save a map of the cameras and the agent's reply: FILE ends in .svg, .pdf or .png
    #[arg(long, value_name = "FILE", value_parser = figure_path)]
    pub figure_out: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Convert {
    /// The format to write
    #[arg(long, value_name = "FORMAT", value_parser = format())]
    pub to: Format,
    /// Where to write [default: standard output]. PRISM's files need a name such as model.tra
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Args)]
pub struct Link {
    /// The address of the playground
    #[arg(long, value_name = "URL", env = "VEILWALK_PUBLIC_URL", default_value = "http://localhost:8080/")]
    pub base: String,
    #[command(flatten)]
    pub input: Input,
}

/// What every command takes that solves or evaluates.
#[derive(Args)]
pub struct Common {
    /// Print the full result as JSON
    #[arg(long, help_heading = None)]
    pub json: bool,
    #[command(flatten)]
    pub solving: SolveOptions,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Args)]
pub struct Input {
    /// A scenario, a model, a map or a link; - is standard input
    #[arg(help_heading = "Arguments", display_order = 0)]
    pub file: PathBuf,
    /// Its companion files, in place of those found beside it
    #[arg(help_heading = "Arguments")]
    pub companions: Vec<PathBuf>,
    #[command(flatten, next_help_heading = TASK)]
    pub overrides: Overrides,
    #[command(flatten, next_help_heading = "Reading")]
    pub reading: ReadOptions,
}

fn format() -> impl TypedValueParser<Value = Format> {
    let names = PossibleValuesParser::new(["scenario", "drn", "prism", "pexp", "csv", "dot"]);
    names.try_map(|name| serde_json::from_value(name.into()))
}

fn amount(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().ok().filter(|amount| (0.0..f64::INFINITY).contains(amount)).ok_or("expected a number from 0 up")
}

fn figure_path(text: &str) -> anyhow::Result<PathBuf> {
    FigureFormat::of(text.as_ref()).map(|_| text.into())
}
