//! What several files of tests share.

use serde_json::Value;
use veilwalk::{Settings, Solution, solve};
use veilwalk_peer::{build, judge};

/// A scenario's solution, whose policy the judge has evaluated afresh.
pub fn solved(scenario: &Value) -> Solution {
    let problem = build(scenario);
    let solution = solve(&problem, Settings::default());
    judge::attains(&problem, &solution).unwrap();
    solution
}
