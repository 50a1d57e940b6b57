//! What is to be solved: an MDP, a task on it, and policies.

pub(crate) mod graph;
mod mdp;
mod policy;
mod problem;
mod task;

pub use mdp::{Action, Mdp, MdpBuilder, State};
pub use policy::Policy;
pub use problem::Problem;
pub use task::{GateGroup, Objective, Reach, Task};
