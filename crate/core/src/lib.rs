//! Certified least inferable policies for Markov decision processes.

mod error;
mod formats;
mod model;
mod scenario;

pub use error::{Error, Result};
pub use model::{Action, GateGroup, Mdp, MdpBuilder, Objective, Policy, Problem, Reach, State, Task};
pub use scenario::Scenario;
pub use scenario::policy::PolicyTable;
