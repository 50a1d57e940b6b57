//! Programs that are small enough to work by hand, for the tests of the solver's parts.

use std::sync::Arc;

use super::program::{Goal, Name, Polytope, Program, Row};
use crate::map::Map;
use crate::{MdpBuilder, Objective, Problem, Task};

/// Going with probability p leaks 1 / (2p²(1 − p)), which is least at p = 2/3: 27/8.
pub const WAIT_OR_GO: &str = r#"{"s": {"go": {"g": 1}, "wait": {"s": 1}}, "g": {}}"#;

/// A coefficient for each action's name, and a bound.
pub type Limit<'a> = (&'a dyn Fn(&str) -> f64, f64);

/// A problem from state → action → successor → probability. Runs go from the first state to those without actions, and a
/// state is observed unless its name begins with `_`.
pub fn problem(transitions: &str, objective: Objective) -> Problem {
    let states: Map<Map<Map<f64>>> = serde_json::from_str(transitions).unwrap();
    let mut mdp = MdpBuilder::default();
    for (name, actions) in states.iter() {
        mdp.state(name);
        for (action, row) in actions.iter() {
            mdp.action(action, row.iter().map(|(next, &p)| (states.get_index_of(next).unwrap(), p)));
        }
    }
    let target = states.values().map(Map::is_empty).collect();
    let observed = states.names().map(|name| !name.starts_with('_')).collect();
    Problem::new(mdp.finish(), Task { initial: vec![(0, 1.0)], target, observed, objective, ..Task::default() })
        .unwrap()
}

/// The information over all actions of a model.
pub fn program(transitions: &str, rows: &[Limit]) -> Program {
    program_of(problem(transitions, Objective::Information), rows)
}

pub fn program_of(problem: Problem, rows: &[Limit]) -> Program {
    let open = problem.mdp().states().filter(|&state| !problem.is_terminal(state)).map(|state| state as u32).collect();
    let polytope = Arc::new(Polytope::new(&problem, &vec![true; problem.mdp().action_count()], open));
    let rows = rows.iter().map(|(of, bound)| {
        Row::new(Name::Steps, polytope.per_action(|_, action| of(problem.mdp().action_name(action))), *bound)
    });
    Program::new(polytope.clone(), Goal::objective(&problem, &polytope), rows.collect(), 1e-6)
}
