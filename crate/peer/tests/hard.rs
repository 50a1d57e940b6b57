//! Small problems on which rounding would mislead a careless solver.

use rand::SeedableRng;
use rand_pcg::Pcg64;
use serde_json::{Value, json};
use veilwalk::{Settings, Solution, Status, solve};
use veilwalk_peer::{build, case, conic, extras, judge, ordinary, random};

fn solved(scenario: &Value) -> Solution {
    let problem = build(scenario);
    let solution = solve(&problem, Settings::default());
    judge::attains(&problem, &solution).unwrap();
    solution
}

fn assert_optimal(scenario: &Value, value: f64) {
    let solution = solved(scenario);
    assert_eq!(solution.status, Status::Optimal, "{:?}", solution.explanation);
    let found = solution.answer.unwrap().value;
    assert!((found - value).abs() <= 1e-6 * value.max(1.0), "{found} is not {value}");
}

/// The optimum is proved, but meets a budget by a loop that all but no run enters.
fn assert_rare_loop(scenario: &Value, value: f64) {
    let solution = solved(scenario);
    assert_eq!(solution.status, Status::Unbounded, "{:?}", solution.explanation);
    let found = judge::value(&solution).unwrap();
    assert!((found - value).abs() <= 1e-6, "{found} is not {value}");
}

fn with(mut scenario: Value, key: &str, value: Value) -> Value {
    scenario[key] = value;
    scenario
}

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

#[test]
fn an_optimum_that_hangs_on_ties_below_rounding_is_not_called_optimal() {
    let solution = solved(&random::hard(3550).1);
    assert_eq!(solution.status, Status::Stopped);
    assert!(solution.explanation.unwrap().to_string().contains("last digits of the step limit"));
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

/// Each of these problems of the soak once ended `stopped` or with a false bound.
#[test]
fn faults_that_the_soak_found_stay_fixed() {
    let seeds = [
        (109, "a price of 1e17 on steps"),
        (127, "gates, while no mix is finite yet"),
        (189, "a free cycle that costs less than the certificate's margin"),
        (266, "a gate with very little traffic"),
        (302, "a chain whose best action mostly stays put"),
        (701, "200 dependent actions"),
        (1022, "a paying self-loop at the trial price of entropy"),
        (1151, "200 dependent actions under entropy"),
        (300, "rough visits, with a price of 1e10 on steps"),
        (500, "rough visits, with a max_reach of 6e-9"),
        (1047, "entropy of 1e31, and a price of reach that starts at 1"),
        (1260, "no room in steps, and a route taken once in 1e8 runs"),
        (1269, "both limits, with a price of 1e18 on steps"),
        (1577, "a gate term that only a trace of traffic keeps finite"),
        (1756, "a transition information of 1e13, lowered by its own rounding"),
        (1774, "entropy with an action taken once in 1e11 steps"),
        (3711, "no room in 3e9 steps"),
        (5308, "values of 1e32 whose neighbours differ by 1"),
        (7063, "a master whose last gap was far too large a unit"),
        (7196, "gate prices of 1e14, far outside the trust region"),
        (7412, "no room in steps, and routes that tie in steps against reach"),
        (7650, "gates with too little traffic to iterate on"),
        (9693, "a value of 1e11 lowered by its own rounding"),
        (9789, "two limits whose rows nearly coincide"),
        (10147, "no room in steps, and an old atom that is slow where it hardly goes"),
        (12343, "gates, with a price of reach far above the value"),
        (14800, "a rough atom that understates the reach it loses"),
        (19414, "a limit whose 22nd digit counts, after 3e10 steps"),
        (19645, "gate prices of 1e23 that are invalid by their rounding"),
        (19750, "a plateau of reach that drifts by 1e-13 a lap"),
        (23243, "a gate whose price of 1e37 is all rounding to the others"),
        (25350, "no room in steps, where the last digit of reach takes 1e-7 of them"),
        (28420, "no room in steps, and a policy that would like to spare reach"),
    ];
    for (seed, what) in seeds {
        let scenario = random::hard(seed).1;
        let (problem, solution) = (build(&scenario), solved(&scenario));
        assert_ne!(solution.status, Status::Stopped, "{what}");
        let opinion = conic::solve(&problem, solution.reach.unwrap());
        let rivals = judge::rivals(&problem, &solution, Some(&opinion), 10, &mut Pcg64::seed_from_u64(seed));
        assert_eq!(judge::withstands(&problem, &solution, &rivals), Ok(()), "{what}");
    }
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
fn free_laps_that_lead_nowhere_do_not_keep_a_divergence_from_its_proof() {
    let drawn = |seed, features: &[&str]| extras::with(ordinary::drawn(seed).1, features, seed);
    assert_optimal(&drawn(92, &["coverage", "expects"]), 0.135_643);
    assert_optimal(&drawn(417, &["coverage", "expects"]), 0.005_215_3);
    assert_optimal(&drawn(188, &["expects"]), 1.186_784);
    assert_optimal(&extras::with(random::hard(246).1, &["expects"], 246), 2.599_303);
}

#[test]
fn a_trace_of_a_risky_action_does_not_stall_the_price_of_reach() {
    assert_eq!(solved(&extras::with(ordinary::drawn(567).1, &["budgets"], 567)).status, Status::Optimal);
}

#[test]
fn a_free_lap_that_earns_does_not_break_even_at_a_price_too_small_to_see() {
    let world = ordinary::drawn_up_to(100_636, 12, false).1;
    assert_rare_loop(&extras::with(world, &["coverage", "expects", "budgets"], 100_636), 0.016_348_3);
}

#[test]
fn a_free_lap_that_only_just_pays_is_followed_as_a_ray() {
    let world = ordinary::drawn_up_to(44_542, 12, false).1;
    let drawn = extras::with(world, &["coverage", "expects", "budgets"], 44_542);
    // Drawn budgets follow what one of several optima spends.
    let budgets = json!({ "c0": 660.332_583_707_312_1, "c1": { "at_least": 367.261_839_897_931_3 } });
    assert_rare_loop(&with(drawn, "budgets", budgets), 0.001_367_4);
}

#[test]
fn prices_that_stall_within_the_tolerance_still_get_their_proof() {
    let world = ordinary::drawn_up_to(48_869, 12, true).1;
    assert_eq!(solved(&extras::with(world, &["coverage", "budgets"], 48_869)).status, Status::Optimal);
}

#[test]
fn a_deadline_which_leaves_no_cycle_is_certified() {
    assert_optimal(&ordinary::drawn_with_mission(278).1, 20.660_2);
}

#[test]
fn a_budget_is_not_met_by_the_rounding_of_costs_that_cancel() {
    // Its best mix pays and earns 1e25, of which rounding leaves far more than the budget of 2.4.
    let problem = build(&extras::with(random::hard(1047).1, &["budgets"], 1047));
    let solution = solve(&problem, Settings::default());
    assert_eq!(solution.status, Status::Stopped);
    assert!(solution.answer.is_none_or(|answer| answer.evaluation.expected_steps < 1e20));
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
