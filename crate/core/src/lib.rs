//! The mathematics of Veilwalk: models, missions, the measures of a policy, the observer and the solver.
//!
//! Programs use the crate `veilwalk`, which re-exports what they need from here. Each module imports only from those
//! before it in this order: `base`, `model`, `linear`, `mission`, `measure`, `observe`, `solve`, `report`.

mod base;
mod linear;
pub mod measure;
pub mod mission;
pub mod model;
pub mod observe;
mod report;
pub mod solve;

pub use base::error::{ArrayOrder, Constant, ConstantType, Error, Question, Result};
pub use base::note::{Brisk, Note, NoteKeys};
pub use base::phrases::{Constraint, NamedBudget, Side, SomeStates, Worded};
pub use base::reason::{HorizonBound, InfiniteCause, Reason, ReasonKeys, Remedy};
pub use base::words::ExtendedReal;
pub use base::{error, job, limits, map, probability, threads, words};
pub use measure::{Attacks, ErrorBounds, Evaluation, Exposure, evaluate};
pub use model::{
    Action, Better, Cost, Destinations, GateGroup, Mdp, MdpBuilder, Objective, Policy, Problem, Reach, State, Task,
};
pub use observe::{Alarms, Observation, Trial, observe};
pub use report::{Report, Summary};
pub use solve::{Answer, Limits, Progress, Settings, Solution, Solver, Status, solve};
