//! Budgets, coverage, gates, an expected policy and the defences against attacks, drawn for any scenario.

use std::collections::BTreeSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Map, Value, json};
use veilwalk::{Attacks, Scenario, Settings, solve};

use crate::build;
use crate::random::pick;

/// What can be added.
pub const NAMES: [&str; 8] =
    ["coverage", "gates", "expects", "budgets", "lower-budgets", "cost", "destinations", "ambush"];

/// A scenario with each of some features.
pub fn with(mut scenario: Value, features: &[impl AsRef<str>], seed: u64) -> Value {
    let (rng, has) = (&mut Pcg64::seed_from_u64(!seed), |name| features.iter().any(|feature| feature.as_ref() == name));
    if has("coverage") {
        let faintest = [0.5f64, 1e-2, 1e-6][rng.random_range(0..3)];
        let covered: Vec<String> = states(&scenario).into_iter().filter(|_| rng.random_bool(0.6)).collect();
        let covered = covered.into_iter().map(|state| (state, json!(faintest.powf(rng.random()))));
        scenario["coverage"] = covered.collect::<Map<_, _>>().into();
        scenario["observed"] = json!([]);
    }
    if has("gates") {
        add_gates(&mut scenario, rng);
    }
    if let Some(keys) = scenario.as_object_mut().filter(|_| has("expects")) {
        keys.remove("gate_groups");
        keys.extend([("objective".into(), json!("information")), ("expects".into(), json!("even"))]);
        let states = states(&scenario);
        if !states.is_empty() && rng.random_bool(0.5) {
            let (decoy, temperature) =
                (&states[rng.random_range(0..states.len())], [0.3, 1.0, 3.0][rng.random_range(0..3)]);
            scenario["policies"] =
                json!([{ "name": "errand", "base": "decoy", "decoy": [decoy], "temperature": temperature }]);
            scenario["expects"] = json!("errand");
            // A run can wait at a decoy for nothing, and for longer than a float resolves.
            limit_steps(&mut scenario);
        }
    }
    if has("budgets") || has("lower-budgets") {
        scenario = with_budgets(scenario, has("lower-budgets"), rng);
    }
    if has("cost") {
        add_cost_objective(&mut scenario, rng);
    }
    if has("destinations") {
        add_destinations(&mut scenario, rng);
    }
    if has("ambush") { with_cap(scenario, rng.random_range(0.55..1.05)) } else { scenario }
}

/// Each feature with a chance of one in five.
pub fn some(seed: u64) -> Vec<&'static str> {
    let mut rng = Pcg64::seed_from_u64(seed.rotate_left(32));
    NAMES.into_iter().filter(|_| rng.random_bool(0.2)).collect()
}

/// A time to save, which some states add to, or now and then a reward, which some states pay.
fn add_cost_objective(scenario: &mut Value, rng: &mut Pcg64) {
    let (better, default, amounts) = if rng.random_bool(0.7) { ("lower", 1, 0..10) } else { ("higher", -1, -5..2) };
    let special: Vec<String> = states(scenario).into_iter().filter(|_| rng.random_bool(0.3)).collect();
    let special = special.into_iter().map(|state| (state, json!(rng.random_range(amounts.clone()))));
    scenario["costs"]["own"] =
        json!({ "better": better, "default": default, "states": special.collect::<Map<_, _>>() });
    scenario["objective"] = json!("cost:own");
    if better == "higher" {
        // Against slip, a run can stay where it is paid for longer than a float resolves.
        limit_steps(scenario);
    }
}

/// Gives a scenario that has no step limit a generous one.
fn limit_steps(scenario: &mut Value) {
    scenario["max_steps"] = scenario.get("max_steps").cloned().unwrap_or(json!(states(scenario).len() + 100));
}

/// One to three other destinations, if they can be reached. Their suspicion is the objective, or has a budget.
fn add_destinations(scenario: &mut Value, rng: &mut Pcg64) {
    let mut with = with_destinations(scenario.clone(), rng);
    if with.get("destinations").is_some() && rng.random_bool(0.4) {
        let least = totals(&with).and_then(|totals| totals.last().copied());
        with["objective"] = scenario.get("objective").cloned().unwrap_or(json!("information"));
        let Some((least, usual)) = least.zip(totals(&with).and_then(|totals| totals.last().copied())) else { return };
        with["budgets"]["suspicion"] = json!(least + rng.random_range(0.05..1.0) * (usual - least));
    }
    *scenario = with;
}

/// The scenario with the least suspicion as its objective, unless the destinations drawn cannot be reached.
pub fn with_destinations(scenario: Value, rng: &mut Pcg64) -> Value {
    let (states, mut with) = (states(&scenario), scenario.clone());
    let others: Vec<_> = (0..rng.random_range(1..=3)).filter_map(|_| Some([states.choose(rng)?])).collect();
    with["destinations"] = json!({ "others": others, "temperature": pick(rng, &[0.5, 1.0, 1.0, 3.0]) });
    with["objective"] = json!("cost:suspicion");
    if Scenario::from_json(&with.to_string()).and_then(|with| with.build()).is_ok() { with } else { scenario }
}

/// A cap on ambush at a share of what the optimum without one allows, to two digits as a user would give it.
pub fn with_cap(mut scenario: Value, share: f64) -> Value {
    let problem = build(&scenario);
    let answer = solve(&problem, Settings::default()).answer;
    let ambush = answer.and_then(|answer| Attacks::new(&problem, &answer.policy).ok()?.ambush).unwrap_or(1.0);
    scenario["max_ambush"] = json!((100.0 * share * ambush).round().clamp(1.0, 100.0) / 100.0);
    scenario
}

/// One or two groups of two or three gates, each a single state anywhere.
fn add_gates(scenario: &mut Value, rng: &mut Pcg64) {
    let mut pool = states(scenario);
    let mut groups = Vec::new();
    for _ in 0..rng.random_range(1..=2).min(pool.len() / 4) {
        let gates: Vec<_> =
            (0..rng.random_range(2..=3)).map(|_| [pool.swap_remove(rng.random_range(0..pool.len()))]).collect();
        groups.push(json!({ "weight": pick(rng, &[1.0, 10.0]), "gates": gates }));
    }
    scenario["objective"] = json!("information");
    scenario["gate_groups"] = json!(groups);
}

/// The states of a scenario's world from which a run goes on.
fn states(scenario: &Value) -> Vec<String> {
    let problem = build(scenario);
    let names = problem
        .mdp()
        .states()
        .filter(|&state| !problem.is_terminal(state))
        .map(|state| problem.mdp().state_name(state));
    names.filter_map(|name| name.split('@').next().map(String::from)).collect::<BTreeSet<_>>().into_iter().collect()
}

/// Adds costs that charge at a share of the states, from `least` to 4.
fn add_costs(scenario: &mut Value, leasts: &[i32], rng: &mut Pcg64) {
    let states = states(scenario);
    for (index, &least) in leasts.iter().enumerate() {
        let charged: Vec<&String> = states.iter().filter(|_| rng.random_bool(0.3)).collect();
        let charged = charged.into_iter().map(|state| (state.clone(), json!(rng.random_range(least..=4))));
        scenario["costs"][format!("c{index}")] = json!({ "states": charged.collect::<Map<_, _>>() });
    }
}

/// Each cost's total under the optimum, or under a shortest route if there is none.
fn totals(scenario: &Value) -> Option<Vec<f64>> {
    let spent = |scenario: &Value| Some(solve(&build(scenario), Settings::default()).answer?.evaluation.costs);
    let mut shortest = scenario.clone();
    shortest["objective"] = json!("steps");
    spent(scenario).filter(|totals| totals.iter().all(|total| total.abs() < 1e4)).or_else(|| spent(&shortest))
}

/// One to three budgets of every kind, near what the optimum spends. Some are slack, and some cannot be met. With
/// `lower`, the first one asks for at least some total.
fn with_budgets(mut scenario: Value, lower: bool, rng: &mut Pcg64) -> Value {
    let leasts: Vec<i32> = (0..rng.random_range(1..=3)).map(|_| [1, 1, -3][rng.random_range(0..3)]).collect();
    add_costs(&mut scenario, &leasts, rng);
    for (index, total) in totals(&scenario).unwrap_or_default().into_iter().enumerate() {
        let change = rng.random_range(-0.05..0.25) * total.abs().max(1.0);
        scenario["budgets"][format!("c{index}")] = match if lower && index == 0 { 0 } else { rng.random_range(0..8) } {
            0 | 1 => json!({ "at_least": total + change }),
            2 => json!({ "at_least": total - change, "at_most": total - change + [0.0, 1.0][rng.random_range(0..2)] }),
            _ => json!(total - change),
        };
    }
    scenario
}

/// Budgets that each allow 95% of what the optimum spends.
pub fn with_binding_budgets(mut scenario: Value, count: usize, seed: u64) -> Value {
    add_costs(&mut scenario, &vec![1; count], &mut Pcg64::seed_from_u64(seed));
    for (index, total) in totals(&scenario).unwrap_or_default().into_iter().enumerate() {
        scenario["budgets"][format!("c{index}")] = json!(0.95 * total);
    }
    scenario
}
