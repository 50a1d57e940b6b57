//! Stops, states to avoid and formulas, from the scenario to the exports.

use serde_json::{Value, json};
use veilwalk::{Format, Overrides, PolicyTable, Problem, ReadOptions, Report, Scenario, Settings, Status, read, solve};
use veilwalk_scenario::export::tables::policy_csv;

const TOWN: [&str; 3] = ["S..#.", ".X...", "....G"];

fn scenario(world: Value, keys: Value) -> Scenario {
    let mut whole = if world.is_array() { json!({ "grid": { "rows": world, "slip": 0.1 } }) } else { world };
    whole.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    Scenario::from_json(&whole.to_string()).unwrap()
}

fn town(keys: Value) -> Scenario {
    scenario(json!(TOWN), keys)
}

fn result(scenario: &Scenario) -> Value {
    let problem = scenario.build().unwrap();
    serde_json::to_value(Report::new(&problem, Settings::default(), &solve(&problem, Settings::default()), 0.0))
        .unwrap()
}

fn state(problem: &Problem, name: &str) -> usize {
    problem.mdp().states().find(|&s| problem.mdp().state_name(s) == name).unwrap_or_else(|| panic!("no {name}"))
}

#[track_caller]
fn assert_near(found: &Value, expected: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() <= 3e-6 * expected.max(1.0), "{found} is not {expected}");
}

/// Pushes the named policy's probability through the plain grid, with the errand's rules written out here.
#[test]
fn an_errands_policy_does_in_the_world_what_its_result_says() {
    let stops = ["r0c4", "r2c0"];
    let result = result(&town(json!({ "stops": stops.map(|stop| [stop]), "avoid": ["r0c2"], "reach": 0.7 })));
    assert_eq!(result["stages"], json!(["To stop 1", "To stop 2", "To the target", "Success", "Failure"]));
    let floor = scenario(json!(["S..#.", ".....", "....."]), json!({}));
    let (world, _) = floor.outline().unwrap();
    let (mut now, mut success, mut steps) = (vec![[0.0; 3]; world.state_count()], 0.0, 0.0);
    now[0][0] = 1.0;
    for _ in 0..2000 {
        let mut next = vec![[0.0; 3]; world.state_count()];
        for (from, made) in
            world.states().flat_map(|s| (0..3).map(move |made| (s, made))).filter(|&(s, m)| now[s][m] > 0.0)
        {
            steps += now[from][made];
            let row = &result["policy"][format!("{}@{made}", world.state_name(from))];
            for (action, (to, p)) in world.actions(from).flat_map(|a| world.transitions(a).map(move |edge| (a, edge))) {
                let flow = now[from][made] * row[world.action_name(action)].as_f64().unwrap_or(0.0) * p;
                match world.state_name(to) {
                    "r1c1" | "r0c2" => {}
                    "r2c4" if made == 2 => success += flow,
                    name => next[to][made + usize::from(stops.get(made) == Some(&name))] += flow,
                }
            }
        }
        now = next;
    }
    assert_near(&result["reach_probability"], success);
    assert_near(&result["expected_steps"], steps);
    assert!(success > 0.7 - 1e-9);
}

#[test]
fn keys_and_formulas_that_mean_the_same_have_the_same_optimum() {
    let labels = json!({ "a": ["r0c4"], "b": ["r2c0", "r2c1"], "yard": ["r0c2"] });
    let stops = json!([labels["a"], labels["b"]]);
    for (keys, formula) in [
        (json!({}), "F target"),
        (json!({ "avoid": ["r0c2"] }), "!yard U target"),
        (json!({ "stops": stops }), "F (r0c4 & F (b & F target))"),
        (json!({ "stops": stops, "stop_order": "any" }), "F (a & F (b & F target)) | F (b & F (a & F target))"),
    ] {
        let by_formula = town(json!({ "labels": labels, "mission": formula }));
        let [by_keys, by_formula] = [town(keys), by_formula].map(|mut scenario| {
            scenario.reach = veilwalk::Reach::AtLeast(0.7);
            result(&scenario)
        });
        assert_near(&by_formula["value"], by_keys["value"].as_f64().unwrap());
        assert_near(&by_formula["max_reach"], by_keys["max_reach"].as_f64().unwrap());
    }
}

#[test]
fn a_run_ends_where_the_contract_says() {
    let transitions = json!({
        "s": { "go": { "goal": 0.5, "pit": 0.25, "left": 0.125, "end": 0.125 } },
        "goal": { "on": { "s": 1 } }, "pit": { "stay": { "pit": 1 } }, "end": {},
        "left": { "on": { "right": 1 } }, "right": { "on": { "left": 1 } },
    });
    let world = json!({ "mdp": { "initial": "s", "transitions": transitions }, "observed": [] });
    let goal = json!({ "targets": ["goal"] });
    for (keys, formula, most) in [
        (&goal, "s & X true", 1.0),
        (&goal, "X (target & X X target)", 0.25),
        (&goal, "F pit", 0.5),
        (&goal, "F (pit & X pit)", 0.0),
        (&goal, "F right", 0.25),
        (&goal, "X (!s & !target & X !s)", 0.0),
        (&json!({}), "F right", 0.25),
        (&json!({ "targets": ["pit"] }), "F (target & X target)", 0.5),
        (&json!({ "targets": ["end"] }), "F (target & X true)", 0.0),
        (&json!({ "labels": { "target": ["goal"] } }), "X target", 0.5),
        (&json!({ "labels": { "target": ["goal"] }, "targets": ["pit"] }), "X target", 0.25),
        (&json!({ "targets": ["end"], "avoid": ["goal"] }), "F target", 0.125),
    ] {
        let mut keys = keys.clone();
        keys["mission"] = json!(formula);
        let found = result(&scenario(world.clone(), keys.clone()))["max_reach"].as_f64().unwrap();
        assert!((found - most).abs() < 1e-9, "{keys}: {found}");
    }
}

#[test]
fn a_mission_that_no_trace_can_meet_is_infeasible_and_says_so() {
    for reach in [json!("max"), json!(0.5), json!(0)] {
        let result = result(&town(json!({ "mission": "F target & G !target", "reach": reach })));
        assert!(result["status"] == "infeasible" && result["notes"].to_string().contains("No trace"), "{result}");
    }
}

#[test]
fn the_observer_gates_and_hiding_apply_at_every_stage() {
    let gates = json!([{ "gates": [["r0c1"], ["r1c0"]] }]);
    let cameras = json!([{ "cell": "r2c4", "range": 1 }]);
    let keys = json!({ "stops": [["r0c4"]], "observed": ["r0c0"], "cameras": cameras, "gate_groups": gates, "may_hide": true, "costs": { "time": { "default": 2 } } });
    let problem =
        scenario(json!({ "grid": { "rows": ["S....", ".....", "....G"], "slip": 0 } }), keys).build().unwrap();
    let (mdp, task, stages) = (problem.mdp(), problem.task(), problem.stages().unwrap());
    let names = |states: &[usize]| states.iter().map(|&s| mdp.state_name(s)).collect::<Vec<_>>().join(" ");
    let observed: Vec<usize> = mdp.states().filter(|&state| task.is_observed(state)).collect();
    assert_eq!(names(&observed), "r0c0@0 r1c4@0 r2c3@0 r2c4@0 r0c0@1 r1c4@1 r2c3@1");
    assert_eq!(names(&task.gate_groups[0].gates[1]), "r1c0@0 r1c0@1");
    let middle = state(&problem, "r1c2@1");
    assert_eq!((stages.origin(middle), stages.stage(middle)), (Some(7), Some(1)));
    assert_eq!(problem.costs()[0].per_action[mdp.actions(middle)], [2.0; 5], "four moves, and hiding");
    assert_eq!(solve(&problem, Settings::default()).status, Status::Optimal);
}

#[test]
fn a_hand_made_policy_holds_at_every_stage_that_has_no_entry_of_its_own() {
    let states =
        json!({ "r0c1": { "down": 1 }, "r0c1@1": { "left": 1 }, "r0c4@0": { "up": 1 }, "r0c3@2": { "up": 1 } });
    let policies = json!([{ "name": "mine", "base": "even", "states": states }]);
    let scenario = town(json!({ "stops": [["r0c4"], ["r2c0"]], "policies": policies }));
    let problem = scenario.build().unwrap();
    let policy = scenario.policy("mine", &problem, || None).unwrap();
    let table = serde_json::to_value(PolicyTable::of(&problem, &policy)).unwrap();
    let rows = ["r0c1@0", "r0c1@1", "r0c1@2"].map(|name| table[name].to_string());
    assert_eq!(rows, [r#"{"down":1}"#, r#"{"left":1}"#, r#"{"down":1}"#]);

    let csv = policy_csv(&scenario, &problem, &policy);
    assert!(
        csv.starts_with("state,action,probability,stage,row,column\n") && csv.contains("\nr0c1@1,left,1.0,1,0,1\n")
    );
    assert_eq!(veilwalk::read_policy(csv.as_bytes()).unwrap().to_complete_policy(&problem).unwrap().0, policy);
    let wrong = veilwalk::read_policy(br#"{"r0c1@9": {"up": 1}}"#).unwrap().to_policy(&problem, None).unwrap_err();
    assert!(wrong.message().contains("r0c1@9"));
}

#[test]
fn an_exported_model_is_the_product_and_a_saved_scenario_keeps_its_keys() {
    let keys =
        json!({ "stops": [["r0c4"], ["r2c0"]], "stop_order": "any", "avoid": ["r0c2"], "labels": { "inn": ["r2c2"] } });
    let mut scenario = town(keys);
    scenario.reach = veilwalk::Reach::AtLeast(0.7);
    assert_eq!(Scenario::from_link(&scenario.to_link().unwrap()).unwrap(), scenario);
    let mut overrides = Overrides::default();
    overrides.targets = Some("target".into());
    overrides.observed = Some("observed".into());
    overrides.reach = Some(scenario.reach);
    for format in [Format::Drn, Format::Pexp, Format::Csv] {
        let file = scenario.export(format).unwrap().files.remove(0);
        let name = format!("town{}", file.suffix);
        let mut imported = read(&[(&name, file.text.as_bytes())], &ReadOptions::default()).unwrap();
        imported.apply(&overrides).unwrap();
        assert_near(&result(&imported.scenario)["value"], result(&scenario)["value"].as_f64().unwrap());
        assert_eq!(imported.scenario.select("inn").unwrap().len(), 2, "the way there leads through stop 2");
    }
    let problem = scenario.build().unwrap();
    let policy = solve(&problem, Settings::default()).answer.unwrap().policy;
    let chain = scenario.export_chain(&problem, &policy, Format::Pexp).unwrap().files.remove(0).text;
    assert!(chain.contains("(row,column,stage)"), "{chain}");
}

#[test]
fn a_cost_applies_at_every_stage_and_on_a_target_that_is_passed() {
    let world = json!({ "grid": { "rows": ["SG."], "slip": 0 }, "objective": "steps", "stops": [["r0c2"], ["r0c0"]] });
    let toll = json!({ "default": 1, "states": { "r0c1": 10 }, "actions": { "r0c1": { "left": 100 } } });
    let scenario = scenario(world, json!({ "costs": { "toll": toll } }));
    assert_near(&result(&scenario)["costs"]["toll"], 1.0 + 10.0 + 1.0 + 110.0 + 1.0);
    let file = scenario.export(Format::Drn).unwrap().files.remove(0);
    let mut imported = read(&[("way.drn", file.text.as_bytes())], &ReadOptions::default()).unwrap();
    imported.apply(&serde_json::from_value(json!({ "target": "target", "objective": "steps" })).unwrap()).unwrap();
    assert_near(&result(&imported.scenario)["costs"]["toll"], 123.0);
}

#[test]
fn a_prism_models_labels_and_expressions_serve_in_a_formula() {
    let source = "mdp module m x:[0..3]; [up] x<3 -> (x'=x+1); [down] x>0 -> (x'=x-1); endmodule label \"top\" = x=3;";
    let world = json!({ "prism": { "source": source }, "objective": "steps" });
    assert_near(&result(&scenario(world, json!({ "mission": "F (top & F \"x<2\")" })))["value"], 5.0);
}

#[test]
fn stops_and_a_formula_replace_each_other_and_a_fault_changes_nothing() {
    let mut scenario = town(json!({ "mission": "F target", "labels": { "inn": ["r2c2"] } }));
    let mut apply = |overrides: Value| {
        let applied = scenario.apply(&serde_json::from_value(overrides).unwrap());
        let keys: Value = serde_json::from_str(&scenario.to_json()).unwrap();
        (applied.is_ok(), json!([keys["stops"], keys["stop_order"], keys["avoid"], keys["mission"]]))
    };
    let errand = json!([[["r2c2"], ["r0c4", "r1c4"]], "any", ["r0c1"], null]);
    let overrides = json!({ "stops": ["inn", "r0c4,r1c4"], "stop_order": "any", "avoid": "r0c1" });
    assert_eq!(apply(overrides), (true, errand.clone()));
    assert_eq!(apply(json!({ "avoid": "none", "mission": "F in" })), (false, errand.clone()));
    assert_eq!(apply(json!({ "stops": ["inn"], "mission": "F inn" })), (false, errand));
    assert_eq!(apply(json!({ "avoid": "none", "mission": "F inn" })), (true, json!([null, "any", null, "F inn"])));
    assert_eq!(apply(json!({ "stop_order": "listed", "mission": "none" })), (true, json!([null, null, null, null])));
}

#[test]
fn a_faulty_key_is_refused_with_its_place() {
    for (key, cause) in [
        (
            r#""mission": "F (bank & F bnak)""#,
            "column 13: there is no label or state \"bnak\" (the nearest is \"bank\")",
        ),
        (r#""mission": "GF bank""#, "column 4: formulas have no operator GF"),
        (r#""mission": "Fbank""#, "a space after each operator"),
        (r#""mission": "F bank", "stops": [["r0c1"]]"#, "not both"),
        (r#""stops": [["r0c1"], []]"#, "stop 2 has no state"),
        (r#""stops": [["r0c2"]]"#, "r0c2 is a wall"),
        (r#""stop_order": "all""#, "any"),
        (r#""avoid": ["r5c0"]"#, "off the grid"),
    ] {
        let text = format!("{{\"grid\": {{\"rows\": [\"S.#G\"]}}, \"labels\": {{\"bank\": [\"r0c1\"]}},\n{key}}}");
        let error = Scenario::from_json(&text).unwrap_err();
        assert!(error.line() == Some(2) && error.message().contains(cause), "{error}");
    }
    let unfinished = scenario(json!(["S.."]), json!({ "mission": "F target" }));
    assert!(unfinished.build().unwrap_err().message().contains("no target"));
    assert!(unfinished.export(Format::Drn).unwrap().notes[0].contains("left out"));
}

#[test]
fn ten_stops_in_any_order_fit_on_a_small_map_and_not_on_a_large_one() {
    let errand = |side: usize| {
        let mut rows = vec![".".repeat(side); side];
        rows[0].replace_range(..2, "SG");
        let stops: Vec<_> = (0..10).map(|stop| [format!("r{}c{}", 2 + stop / 3, 2 * (stop % 3))]).collect();
        scenario(json!(rows), json!({ "stops": stops, "stop_order": "any" })).build()
    };
    let small = errand(6).unwrap();
    let stages = small.stages().unwrap().descriptions();
    assert_eq!((stages.len(), &*stages[1022], &*stages[1012]), (1026, "To stop 1", "To stops 1 and 2"));
    assert!(errand(50).unwrap_err().message().contains("over all stages"));
}
