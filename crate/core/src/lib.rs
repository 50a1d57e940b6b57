//! Certified least inferable policies for Markov decision processes.

mod error;
mod model;

pub use error::{Error, Result};
pub use model::{Action, GateGroup, Mdp, MdpBuilder, Objective, Policy, Problem, Reach, State, Task};
