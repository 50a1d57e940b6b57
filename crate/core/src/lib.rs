//! Certified least inferable policies for Markov decision processes.

mod error;
mod formats;
mod linear;
mod measure;
mod model;
mod observe;
mod report;
mod scenario;
mod solve;
mod study;

pub use error::{Error, Question, Result};
pub use formats::read::{ArrayOrder, Imported, ReadOptions, read};
pub use formats::write::{Exported, Format, TextFile};
pub use measure::{ErrorBounds, Evaluation, Exposure, evaluate};
pub use model::{Action, GateGroup, Mdp, MdpBuilder, Objective, Policy, Problem, Reach, State, Task};
pub use observe::{Observation, Trial, observe};
pub use report::{Figure, Report, Summary};
pub use scenario::Scenario;
pub use scenario::overrides::Overrides;
pub use scenario::policy::PolicyTable;
pub use solve::{Answer, Progress, Settings, Solution, Solver, Status, solve};

/// What the command line and the page need besides. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::formats::write::tables::{policy_csv, runs_csv};
    pub use crate::measure::Chain;
    pub use crate::observe::{Ending, Estimate, Observer, Run, Sampler};
    pub use crate::scenario::limits::FILE_BYTES;
    pub use crate::scenario::probability::parse as parse_probability;
    pub use crate::solve::resolve_reach;
    pub use crate::study::{Comparison, Contender, Curve, Point, Row, Sweep, Variant, Vary, compare, sweep};
}
