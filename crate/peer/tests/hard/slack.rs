//! Limits that leave no slack, or next to none.

use serde_json::{Value, json};
use veilwalk::Status;
use veilwalk_peer::{build, case, judge};

use crate::{assert_optimal, solved, with};

#[test]
fn a_step_limit_with_no_room_is_decided_exactly() {
    let yard = case("yard-no-slip");
    assert_eq!(solved(&with(yard.clone(), "max_steps", json!(20))).status, Status::Infinite);
    assert_eq!(solved(&with(yard.clone(), "max_steps", json!(20.0 - 1e-6))).status, Status::Infeasible);
    assert_eq!(solved(&with(yard.clone(), "max_steps", json!(20.0 + 1e-6))).status, Status::Optimal);
    // All C(20, 10) shortest routes are then equally likely.
    assert_optimal(&with(with(yard, "max_steps", json!(20)), "objective", json!("entropy")), 184_756f64.log2());
}

#[test]
fn a_reach_that_only_certain_moves_meet_is_infinite() {
    let transitions = json!({
        "s": { "short": { "seen": 1 }, "long": { "fork": 1 } },
        "seen": { "on": { "goal": 1 } },
        "fork": { "even": { "goal": 0.5, "trap": 0.5 }, "worse": { "goal": 0.25, "trap": 0.75 } },
    });
    let mdp = json!({ "initial": "s", "transitions": transitions });
    let scenario = json!({ "version": 1, "mdp": mdp, "targets": ["goal"], "observed": ["seen", "fork"] });
    assert_optimal(&with(scenario.clone(), "reach", json!(0.5)), 2.0);
    assert_eq!(solved(&with(scenario, "reach", json!(0.500001))).status, Status::Infinite);
}

#[test]
fn a_rare_state_may_use_the_little_room_that_a_step_limit_leaves() {
    let transitions = json!({
        "s": { "on": { "g": 0.5, "h": 0.499_999_999_999_9, "rare": 1e-13 } },
        "rare": { "quick": { "g": 1, "h": 1e-16 }, "wait": { "rare": 0.5, "g": 0.5 } },
    });
    let scenario = json!({ "mdp": { "initial": "s", "transitions": transitions }, "targets": ["g", "h"] });
    assert_optimal(&with(scenario, "max_steps", json!(1.0 + 5e-13)), 2.0);
}

#[test]
fn nothing_is_gained_by_missing_reach_within_the_allowance() {
    let transitions = json!({
        "s": { "sure": { "seen": 1 }, "even": { "toss": 1 }, "short": { "g": 0.5 - 5e-12, "trap": 0.5 + 5e-12 } },
        "seen": { "on": { "g": 1 } },
        "toss": { "on": { "g": 0.5, "trap": 0.5 } },
    });
    let mdp = json!({ "initial": "s", "transitions": transitions });
    let solution = solved(&json!({ "mdp": mdp, "targets": ["g"], "observed": ["seen", "toss"], "reach": 0.5 }));
    let answer = solution.answer.unwrap();
    assert!(2.0 - answer.value <= answer.gap * 2.0 * (1.0 + 1e-3), "{} with gap {}", answer.value, answer.gap);
}

#[test]
fn notes_say_what_would_help_and_how_a_limit_was_taken() {
    let has_note =
        |scenario: Value, words: &str| solved(&scenario).notes.iter().any(|note| note.to_string().contains(words));
    assert!(has_note(json!({ "grid": { "rows": ["S#G"] }, "reach": 0 }), "No policy can reach a target"));
    assert!(has_note(with(case("yard-no-slip"), "max_steps", json!(20)), "taken as exactly that"));
    let actions = json!({ "a": { "g": 1 }, "b": { "trap": 1 } });
    let mdp = json!({ "initial": { "s": 0.5, "trap": 0.5 }, "transitions": { "s": actions, "trap": {} } });
    let cornered = json!({ "mdp": mdp, "targets": ["g"] });
    assert!(has_note(cornered.clone(), "steeply") && !has_note(with(cornered, "reach", json!(0.4)), "steeply"));
    let hurried = json!({ "grid": { "rows": ["S...G"], "slip": 0 }, "observed": [], "reach": 0.5, "max_steps": 3 });
    assert_eq!(solved(&hurried).status, Status::Infeasible);
    assert!(has_note(hurried, "may_hide"));
}

/// The agent gives up at once, or goes to a state where it is seen, and waits there for as long as the steps allow.
fn hurried(reach: f64, max_steps: f64) -> Value {
    let start = json!({ "quit": { "trap": 1 }, "on": { "seen": 1 } });
    let transitions = json!({ "s": start, "seen": { "go": { "g": 1 }, "wait": { "seen": 1 } } });
    let mdp = json!({ "initial": "s", "transitions": transitions });
    json!({ "mdp": mdp, "targets": ["g"], "observed": ["seen"], "reach": reach, "max_steps": max_steps })
}

#[test]
fn a_step_limit_keeps_its_last_digit() {
    for (reach, nearly) in [1.0, 0.3, 0.999_999].into_iter().flat_map(|reach| [1e-14, 1e-12, 1e-9].map(|r| (reach, r)))
    {
        let limit: f64 = 1.0 + reach + nearly;
        let room = (limit - 1.0) - reach;
        assert_optimal(&hurried(reach, limit), (reach + room).powi(3) / (2.0 * reach * room));
        assert_eq!(
            solved(&hurried(reach, limit)).notes.iter().any(|note| note.to_string().contains("16th digit")),
            nearly < 1e-10
        );
    }
    let rounded = solved(&hurried(0.3, 1.3));
    assert_eq!(rounded.status, Status::Infinite);
    assert!(rounded.notes.iter().any(|note| note.to_string().contains("taken for rounding")));
}

#[test]
fn a_tiny_slack_in_steps_is_used_by_an_action_that_is_hardly_slower() {
    let limit = 1.0 + 8.0 * f64::EPSILON;
    let slow = (limit - 1.0) / 2e-11;
    for stray in [0.0, 1e-6] {
        let actions = json!({ "fast": { "g": 1.0 - stray, "h": stray }, "slow": { "h": 1.0 - 2e-11, "t": 2e-11 } });
        let mdp = json!({ "initial": "s", "transitions": { "s": actions, "t": { "on": { "g": 1 } } } });
        let rare = slow + (1.0 - slow) * stray;
        let scenario = json!({ "mdp": mdp, "targets": ["g", "h"], "observed": ["s"], "max_steps": limit });
        assert_optimal(&scenario, 0.5 / (rare * (1.0 - rare)));
    }
}

#[test]
fn a_tiny_slack_in_reach_is_used_by_an_action_that_is_hardly_riskier() {
    let (risk, slack) = (0.5f64.powi(34), 0.5f64.powi(41));
    let transitions = json!({
        "s": { "sure": { "seen": 1 }, "other": { "fork": 1 } },
        "seen": { "on": { "g": 1 } },
        "fork": { "safe": { "u": 1 }, "risky": { "v": 1.0 - risk, "trap": risk } },
        "u": { "on": { "g": 0.5, "trap": 0.5 } },
        "v": { "on": { "g": 0.5, "trap": 0.5 } },
    });
    let mdp = json!({ "initial": "s", "transitions": transitions });
    let scenario = json!({ "mdp": mdp, "targets": ["g"], "observed": ["seen", "fork"], "reach": 0.5 - slack });
    let risky = 2.0 * slack / risk;
    assert_optimal(&scenario, 0.5 / (risky * (1.0 - risky)));
}

#[test]
fn the_judge_sees_the_last_digit_of_a_step_limit() {
    let limit = 1.3 + 1e-12;
    let solution = solved(&hurried(0.3, limit));
    for other in [f64::next_down(limit), f64::next_up(limit)] {
        assert!(judge::attains(&build(&hurried(0.3, other)), &solution).unwrap_err().contains("last digits"));
    }
}

#[test]
fn routes_that_tie_but_for_rounding_stay_tied_at_the_fewest_steps() {
    let transitions = json!({
        "s": { "left": { "a": 1 }, "right": { "b": 1 } },
        "a": { "on": { "g": 0.3, "a": 0.7 } },
        "b": { "on": { "g": 0.1, "h": 0.2, "b": 0.7 } },
    });
    let mdp = json!({ "initial": "s", "transitions": transitions });
    let free = json!({ "mdp": mdp, "targets": ["g", "h"], "objective": "entropy" });
    let most = solved(&free).answer.unwrap().value;
    for limit in [f64::next_down(13.0 / 3.0), 13.0 / 3.0, f64::next_up(13.0 / 3.0), 4.333_333_333_3] {
        assert_optimal(&with(free.clone(), "max_steps", json!(limit)), most);
    }
}

#[test]
fn a_step_limit_that_only_certain_moves_meet_is_infinite() {
    let transitions = json!({
        "s": { "short": { "seen": 1 }, "long": { "fork": 1 } },
        "seen": { "on": { "g": 1 } },
        "fork": { "on": { "g": 0.5, "h": 0.5 - 1e-10, "fork": 1e-10 } },
    });
    let mdp = json!({ "initial": "s", "transitions": transitions });
    let scenario = json!({ "mdp": mdp, "targets": ["g", "h"], "observed": ["seen", "fork"] });
    assert_eq!(solved(&with(scenario.clone(), "max_steps", json!(2.0 + 2e-11))).status, Status::Infinite);
    assert_optimal(&with(scenario, "max_steps", json!(2.0 + 2e-10)), 2.0);
}
