//! Small problems on which rounding would mislead a careless solver.

#[path = "../common/mod.rs"]
mod common;
mod extremes;
mod slack;
mod soaked;

use common::solved;
use serde_json::Value;
use veilwalk::Status;

fn assert_optimal(scenario: &Value, value: f64) {
    let solution = solved(scenario);
    assert_eq!(solution.status, Status::Optimal, "{:?}", solution.explanation);
    let found = solution.answer.unwrap().value;
    assert!((found - value).abs() <= 1e-6 * value.max(1.0), "{found} is not {value}");
}

fn with(mut scenario: Value, key: &str, value: Value) -> Value {
    scenario[key] = value;
    scenario
}
