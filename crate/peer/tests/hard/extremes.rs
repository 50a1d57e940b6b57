//! Probabilities, runs and numbers of actions at their extremes.

use serde_json::{Value, json};
use veilwalk::Status;

use crate::{assert_optimal, solved, with};

/// From `w0` the agent can toss a coin in view, or wait for several one-in-a-trillion events in a row that lead to `prize`.
fn lottery(draws: usize, prize: Value) -> Value {
    let mut transitions =
        json!({ "toss": { "a": { "g1": 1 }, "b": { "g2": 1 } }, "prize": { "take": prize }, "trap": {} });
    for draw in 0..draws {
        let next = if draw + 1 == draws { "prize".into() } else { format!("w{}", draw + 1) };
        transitions[format!("w{draw}")] = json!({ "wait": { "back": 1.0 - 1e-12, next: 1e-12 }, "go": { "toss": 1 } });
    }
    transitions["back"] = json!({ "again": { "w0": 1 }, "go": { "toss": 1 } });
    json!({ "version": 1, "mdp": { "initial": "w0", "transitions": transitions }, "targets": ["g1", "g2"], "observed": ["toss"] })
}

#[test]
fn a_gain_far_below_rounding_is_found_when_it_can_be_collected_for_ever() {
    for draws in 1..=4 {
        assert_optimal(&lottery(draws, json!({ "g1": 1 })), 0.0);
    }
}

#[test]
fn so_is_such_a_gain_in_reach() {
    for draws in 1..=3 {
        let scenario = with(lottery(draws, json!({ "g1": 0.75, "trap": 0.25 })), "targets", json!(["g1"]));
        let mut scenario = with(scenario, "reach", json!(0.1));
        scenario["mdp"]["transitions"]["toss"] = json!({ "a": { "g1": 0.5, "trap": 0.5 } });
        assert!((solved(&scenario).max_reach.unwrap() - 0.75).abs() < 1e-9, "{draws} draws");
    }
}

#[test]
fn a_trillion_steps_round_a_cycle_are_certified() {
    let transitions = json!({ "a": { "on": { "b": 1 } }, "b": { "on": { "a": 1.0 - 1e-12, "goal": 1e-12 } } });
    let mdp = json!({ "initial": "a", "transitions": transitions });
    assert_optimal(&json!({ "version": 1, "mdp": mdp, "targets": ["goal"], "objective": "steps" }), 2e12);
}

#[test]
fn the_bound_on_entropy_holds_for_leaks_of_any_size() {
    for (quick, slow) in [(1e-20, 1e-25), (1e-37, 0.999e-37), (1e-45, 1e-60), (1e-30, 1e-60)] {
        let actions = json!({ "a": { "s": 1, "g": quick }, "b": { "s": 1, "g": slow } });
        let mdp = json!({ "initial": "s", "transitions": { "s": actions } });
        let solution = solved(&json!({ "mdp": mdp, "targets": ["g"], "objective": "entropy" }));
        let most = std::f64::consts::LOG2_E - f64::log2(slow);
        assert!(solution.answer.unwrap().bound >= most * (1.0 - 1e-12), "{quick} and {slow}");
    }
}

#[test]
fn a_gate_that_alone_can_be_entered_is_infinite() {
    let grid = json!({ "rows": ["S.G#."], "slip": 0.2 });
    let scenario = json!({ "version": 1, "grid": grid, "gate_groups": [{ "gates": [["r0c1"], ["r0c4"]] }] });
    assert_eq!(solved(&scenario).status, Status::Infinite);
}

#[test]
fn a_tiny_max_reach_keeps_its_digits() {
    let row = format!("S{}G", ".".repeat(59));
    let grid = json!({ "rows": ["X".repeat(61), row, "X".repeat(61)], "slip": 0.5, "slip_to": "sideways" });
    let solution = solved(&json!({ "version": 1, "grid": grid }));
    assert_eq!(solution.status, Status::Optimal);
    assert!((solution.max_reach.unwrap() / 0.5f64.powi(60) - 1.0).abs() < 1e-9);
}

#[test]
fn thousands_of_certain_actions_are_mixed_evenly() {
    let goals: Vec<String> = (0..3000).map(|i| format!("g{i}")).collect();
    let actions: Value = goals.iter().map(|goal| (goal.clone(), json!({ goal: 1 }))).collect();
    let scenario =
        json!({ "version": 1, "mdp": { "initial": "s", "transitions": { "s": actions } }, "targets": goals });
    assert_optimal(&scenario, 3000.0 / 2999.0);
    assert_optimal(&with(scenario, "objective", json!("entropy")), 3000f64.log2());
}

/// The door costs 3 bits. Behind a corridor that an even choice passes once in 2^length tries, the goal costs none.
fn waiting_room(length: usize) -> Value {
    let room = json!({ "quit": { "trap": 1 }, "try": { "c0": 1 }, "door": { "d0": 1 } });
    let (mut transitions, mut observed) = (json!({ "room": room, "trap": {} }), Vec::new());
    for (way, length, off) in [("c", length, "room"), ("d", 3, "trap")] {
        for cell in 0..length {
            let next = if cell + 1 == length { "goal".into() } else { format!("{way}{}", cell + 1) };
            transitions[format!("{way}{cell}")] = json!({ "on": { next: 1 }, "off": { off: 1 } });
            observed.push(format!("{way}{cell}"));
        }
    }
    let mdp = json!({ "initial": "room", "transitions": transitions });
    json!({ "mdp": mdp, "targets": ["goal"], "observed": observed, "expects": "even" })
}

#[test]
fn doing_as_expected_is_free_however_long_it_takes() {
    for length in [10, 45, 60, 200] {
        assert_optimal(&waiting_room(length), 0.0);
    }
}

#[test]
fn a_rare_move_of_an_action_that_nobody_expects_keeps_its_surprise() {
    // A decoy's policy gives odds as low as these. It then expects the move back to `s` with 3e-309.
    let transitions = json!({
        "s": { "a0": { "decoy": 0.5, "way": 0.5 }, "a1": { "way": 1.0 - 3e-9, "s": 3e-9 } },
        "way": { "on": { "goal": 1 } }, "decoy": { "stay": { "decoy": 1 } }, "goal": {},
    });
    let policies = json!([{ "name": "errand", "base": "even", "states": { "s": { "a0": 1, "a1": 1e-300 } } }]);
    let scenario =
        json!({ "mdp": { "initial": "s", "transitions": transitions }, "targets": ["goal"], "observed": ["s"] });
    let scenario = with(with(scenario, "policies", policies), "expects", json!("errand"));
    let (on, back) = (1.0 - 3e-9f64, 3e-9);
    let bits = (on * (2.0 * on).log2() + back * 300.0 * 10f64.log2()) / on;
    let value = solved(&scenario).answer.unwrap().value;
    assert!((value - bits).abs() < 1e-12, "{value} is not {bits}");
}
