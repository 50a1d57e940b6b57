//! Certified least inferable policies for Markov decision processes.
//!
//! An agent must reach a target while an observer estimates its transition probabilities. Veilwalk finds the policy that
//! leaks least information, and a bound that no admissible policy beats.
//!
//! ```
//! use veilwalk::{Scenario, Settings, Status, solve};
//!
//! // Waiting makes each step less telling, but shows the observer more of them.
//! let scenario = Scenario::from_json(r#"{
//!     "mdp": {"initial": "here", "transitions": {"here": {"go": {"goal": 1}, "wait": {"here": 1}}}},
//!     "targets": ["goal"]
//! }"#)?;
//! let problem = scenario.build()?;
//! let solution = solve(&problem, Settings::default());
//! assert_eq!(solution.status, Status::Optimal);
//!
//! let (mdp, answer) = (problem.mdp(), solution.answer.expect("an optimal solution has a policy"));
//! for action in mdp.actions(0) {
//!     println!("{}: {:.3}", mdp.action_name(action), answer.policy.probability(action));
//! }
//! // Going with probability p leaks 1 / (2p²(1 − p)), which is least at p = 2/3.
//! assert!((answer.value - 27.0 / 8.0).abs() < 1e-5);
//! # Ok::<(), veilwalk::Error>(())
//! ```
//!
//! [`read`] takes other tools' models and maps, [`evaluate`] judges a policy of your own, [`observe`] simulates the
//! observer, and [`Solver`] runs a solve step by step. [`Problem::new`] takes a model that your program has built, and
//! [`study`] compares policies, traces trade-offs and places cameras.

pub use veilwalk_core::{
    Action, Alarms, Answer, ArrayOrder, Attacks, Better, Brisk, Constant, ConstantType, Constraint, Cost, Destinations,
    Error, ErrorBounds, Evaluation, Exposure, ExtendedReal, GateGroup, HorizonBound, InfiniteCause, Limits, Mdp,
    MdpBuilder, NamedBudget, Note, Objective, Observation, Policy, Problem, Progress, Question, Reach, Reason, Remedy,
    Report, Result, Settings, Side, Solution, Solver, SomeStates, State, Status, Summary, Task, Trial, evaluate,
    observe, solve,
};
pub use veilwalk_formats::{Coordinates, Imported, ReadOptions, UnknownSpace, read, read_policy};
pub use veilwalk_scenario::mission::StopOrder;
pub use veilwalk_scenario::overrides::{Limit, Selection, StepCost, TextOr};
pub use veilwalk_scenario::{Exported, Format, Overrides, PolicyTable, Scenario, TextFile};
pub use veilwalk_study as study;

/// The manual's example is a test.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
