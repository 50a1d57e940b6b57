//! A cost as the objective, the least suspicion and the cap on ambush: their statuses, and Clarabel's opinion.

mod common;

use common::solved;
use rand::SeedableRng;
use rand_pcg::Pcg64;
use serde_json::{Map, Value, json};
use veilwalk::study::{Vary, sweep};
use veilwalk::{Attacks, Note, Reason, Report, Scenario, Settings, Solver, Status, solve};
use veilwalk_peer::{build, case, conic, extras, judge, ordinary};

fn with(mut scenario: Value, more: Value) -> Value {
    scenario.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    scenario
}

#[test]
fn clarabel_agrees_on_each_defence_alone_and_beside_missions_budgets_and_coverage() {
    let sets: [&[&str]; 7] = [
        &["cost"],
        &["destinations"],
        &["ambush"],
        &["cost", "budgets"],
        &["destinations", "coverage"],
        &["destinations", "ambush"],
        &["ambush", "budgets", "coverage"],
    ];
    let mut optimal = 0;
    for (seed, features) in (0..42).zip(sets.into_iter().cycle()) {
        let scenario = extras::with(ordinary::drawn_up_to(seed, 9, seed % 3 == 0).1, features, seed);
        let (problem, solution) = (build(&scenario), solved(&scenario));
        let opinion = conic::solve(&problem, solution.reach.unwrap());
        let rivals = judge::rivals(&problem, &solution, Some(&opinion), 10, &mut Pcg64::seed_from_u64(seed));
        let agrees = judge::agrees(&solution, &opinion, 1e-4)
            .or_else(|fault| (opinion.status == Status::Stopped).then_some(()).ok_or(fault));
        assert_eq!(judge::withstands(&problem, &solution, &rivals).and(agrees), Ok(()), "{seed} {features:?}");
        assert_ne!(solution.status, Status::Stopped, "{seed} {features:?}");
        if let Some((cap, answer)) = problem.task().max_ambush.zip(solution.answer.as_ref()) {
            assert!(Attacks::new(&problem, &answer.policy).unwrap().ambush.unwrap_or(0.0) <= cap + 1e-9);
        }
        optimal += usize::from(solution.status == Status::Optimal);
    }
    assert!(optimal > 25, "{optimal}");
}

/// A ring of two states, from either of which the run can end.
fn ring(there: f64, back: f64) -> Value {
    json!({"mdp": {"initial": "a", "transitions": {
        "a": {"on": {"b": 1}, "out": {"goal": 1}}, "b": {"on": {"a": 1}, "out": {"goal": 1}}
    }}, "targets": ["goal"], "objective": "cost:pay", "costs": {
        "pay": {"better": "higher", "actions": {"a": {"on": there}, "b": {"on": back}}}, "fuel": {"default": 1}
    }})
}

#[test]
fn a_total_is_unbounded_just_where_a_cycle_gains_and_no_limit_stops_it() {
    for (there, back) in [(1.0, 0.0), (3.0, -2.0), (-2.0, 2.001)] {
        let solution = solved(&ring(there, back));
        assert_eq!(solution.status, Status::Unbounded, "{there} {back}");
        assert!(matches!(solution.explanation, Some(Reason::EndlessGain { .. })) && !solution.blamed.is_empty());
    }
    for (scenario, best) in [
        (ring(2.0, -3.0), 2.0),
        (ring(2.0, -2.0), 2.0),
        (with(ring(3.0, -2.0), json!({"max_steps": 10})), 7.0),
        (with(ring(3.0, -2.0), json!({"budgets": {"fuel": 10}})), 7.0),
    ] {
        let solution = solved(&scenario);
        assert_eq!(solution.status, Status::Optimal, "{scenario}");
        assert!((solution.answer.unwrap().value - best).abs() < 1e-5, "{scenario}");
    }
}

#[test]
fn the_objective_keeps_an_action_that_another_cost_would_rule_out() {
    let solution = solved(&json!({"mdp": {"initial": "s", "transitions": {"s": {"a": {"goal": 1}, "b": {"goal": 1}}}},
        "targets": ["goal"], "objective": "cost:plain", "costs": {
            "plain": {"actions": {"s": {"a": 5, "b": 2}}}, "time": {"better": "lower", "actions": {"s": {"b": 1}}}
    }}));
    assert!((solution.answer.unwrap().value - 2.0).abs() < 1e-9);
}

#[test]
fn a_best_total_that_leans_on_a_rare_loop_says_so() {
    let problem = build(&json!({"grid": {"rows": ["...S.G"], "slip": 0}, "max_steps": 20, "objective": "cost:pay",
        "costs": {"pay": {"better": "higher", "states": {"r0c0": 1}}}}));
    let report = Report::new(&problem, Settings::default(), &solve(&problem, Settings::default()), 0.0);
    assert!(report.summary.notes.iter().any(|note| matches!(note, Note::RareLoop { .. })), "{:?}", report.summary);
}

fn two_doors(cap: f64) -> Value {
    json!({"grid": {"rows": ["....#....", ".........", "S...#...G", ".........", "....#...."], "slip": 0}, "max_ambush": cap})
}

#[test]
fn a_cap_that_cannot_be_met_names_the_bottleneck_and_the_least_that_can() {
    let solution = solved(&two_doors(0.4));
    assert_eq!(solution.status, Status::Infeasible);
    let Some(Reason::OverAmbushCap { least, achievable, bottleneck, .. }) = &solution.explanation else { panic!() };
    assert!((least - 0.5).abs() < 1e-3 && (achievable - 0.5).abs() < 1e-3 && bottleneck.count == 2, "{solution:?}");
    assert!(solution.explanation.unwrap().to_string().contains("The least cap that can be met is 0.5."));
    let door = solved(&case("door-ambush")).explanation.unwrap().to_string();
    assert!(door.contains("\"r1c") && door.contains("which no cap allows") && door.contains("safe"), "{door}");
}

#[test]
fn a_cap_without_slack_is_met_or_makes_the_leak_infinite() {
    for more in [json!({"objective": "steps"}), json!({"observed": ["r1c4", "r3c4"]})] {
        assert_eq!(solved(&with(two_doors(0.5), more)).status, Status::Optimal);
    }
    // Whoever enters the cell before a door must go on through it, and there is no wall there to bump into.
    assert_eq!(solved(&two_doors(0.5)).status, Status::Infinite);
    // Without bumping, the only way to be unpredictable in a corridor is to turn back, and so enter a cell again.
    let corridor =
        json!({"grid": {"rows": ["S.......G"], "slip": 0, "bump": false}, "observed": ["r0c4"], "max_ambush": 1});
    assert_eq!(solved(&corridor).status, Status::Infinite);
}

#[test]
fn a_cap_of_one_forbids_turning_back_at_every_bottleneck_of_a_maze() {
    let rows =
        ["S#.........", ".#####.###.", "...#...#...", "##.#.######", "...#...#...", ".#####.#.#.", ".....#...#."];
    let rows = [&rows[..], &["####.#.###.", ".#...#.#...", ".#.#####.#.", ".........#G"]].concat();
    let maze = json!({"grid": {"rows": rows, "slip": 0}, "max_ambush": 1, "max_steps": 960});
    for more in [json!({"expects": "even"}), json!({"objective": "entropy"})] {
        let scenario = with(maze.clone(), more);
        let (problem, solution) = (build(&scenario), solved(&scenario));
        assert_eq!(solution.status, Status::Optimal);
        let rivals = judge::rivals(&problem, &solution, None, 10, &mut Pcg64::seed_from_u64(1));
        judge::withstands(&problem, &solution, &rivals).unwrap();
    }
}

#[test]
fn a_cap_of_one_keeps_runs_out_of_dead_ends_though_its_total_is_rounded() {
    let rows =
        ["S..#.......", "##.#.###.#.", ".#.#...#.#.", ".#.#.#.#.#.", ".#.#.#.#...", ".#.#.#.###.", "...#.#.#..."];
    let rows = [&rows[..], &[".#####.#.##", ".....#.#.#.", "####.#.#.#.", ".......#..G"]].concat();
    let states = json!({"r0c1": 3, "r10c2": 4, "r10c3": 1, "r10c8": 1, "r2c10": 2, "r2c4": 2, "r3c2": 2, "r3c6": 1, "r4c0": 2,
        "r4c9": 1, "r5c2": 4, "r5c4": 1, "r6c8": 1, "r8c8": 2});
    for total in [40.0, 60.1, 78.550_608_673_472_62] {
        let solution = solved(
            &json!({"grid": {"rows": rows, "slip": 0}, "max_ambush": 1, "max_steps": 251, "objective": "entropy",
            "costs": {"c": {"states": states}}, "budgets": {"c": {"at_least": total, "at_most": total}}}),
        );
        assert_eq!(solution.status, Status::Optimal, "{total}");
    }
}

/// One choice among routes that cost 1, 2, 3 and so on. They alone are far enough from both ends to be exposed.
fn parallel_routes(count: usize, cap: f64) -> Value {
    let routes = || (1..=count).map(|route| (format!("m{route}"), route));
    let mut transitions: Map<_, _> = routes().map(|(name, _)| (name, json!({"on": {"y": 1}}))).collect();
    for (from, to) in [("s", "a"), ("a", "b"), ("y", "z"), ("z", "goal")] {
        transitions.insert(from.into(), json!({"on": {to: 1}}));
    }
    transitions.insert("b".into(), routes().map(|(name, _)| (name.clone(), json!({name: 1}))).collect());
    let tolls: Map<_, _> = routes().map(|(name, toll)| (name, json!(toll))).collect();
    json!({"mdp": {"initial": "s", "transitions": transitions}, "targets": ["goal"], "max_ambush": cap,
        "objective": "cost:toll", "costs": {"toll": {"states": tolls}}})
}

#[test]
fn a_cap_may_bind_in_more_places_than_the_loop_has_rows() {
    let solution = solved(&parallel_routes(150, 0.008));
    let answer = solution.answer.unwrap();
    // The cheapest 125 routes are full, so a little more of each would replace the last or the next one.
    assert!(solution.status == Status::Optimal && (answer.value - 63.0).abs() < 1e-4, "{}", answer.value);
    assert!((7750.0..=7875.0).contains(&answer.ambush_price), "{}", answer.ambush_price);
}

#[test]
fn the_least_cap_of_many_routes_is_their_even_share() {
    let explanation = solved(&parallel_routes(150, 0.005)).explanation;
    let Some(Reason::OverAmbushCap { least, achievable, .. }) = explanation else { panic!("{explanation:?}") };
    assert!([least, achievable].iter().all(|cap| (150.0 * cap - 1.0).abs() < 1e-3), "{least} {achievable}");
}

#[test]
fn a_cap_on_runs_that_wander_takes_few_rounds_and_agrees_with_clarabel() {
    // Most entropy, a lower budget, an expected policy, and gates.
    for seed in [5_001_820, 5_003_477, 5_010_829, 5_013_125] {
        let scenario = extras::with(ordinary::drawn_up_to(seed, 12, false).1, &extras::some(seed), seed);
        let (problem, solution) = (build(&scenario), solved(&scenario));
        assert!(solution.status == Status::Optimal && solution.rounds < 100, "{seed}: {}", solution.rounds);
        assert_eq!(judge::agrees(&solution, &conic::solve(&problem, solution.reach.unwrap()), 1e-4), Ok(()), "{seed}");
    }
}

#[test]
fn a_cap_that_costs_nothing_leaves_the_route_quick() {
    let scenario = extras::with_cap(ordinary::world("clutter", 1, Some(50)), 0.85);
    let answer = solved(&scenario).answer.unwrap();
    assert!(answer.value < 1e-6, "{}", answer.value);
    assert!(answer.evaluation.expected_steps < 110.0, "{}", answer.evaluation.expected_steps);
}

#[test]
fn a_cap_ends_the_cycles_of_exposed_states_alone() {
    let hall = json!({"grid": {"rows": ["S.........G", "###.....###"], "slip": 0, "bump": false}, "objective": "cost:pay",
        "costs": {"pay": {"better": "higher", "states": {"r1c5": 1}}}});
    assert_eq!(solved(&hall).status, Status::Unbounded);
    let capped = with(hall, json!({"max_ambush": 1}));
    assert!((solved(&capped).answer.unwrap().value - 1.0).abs() < 1e-5);
    assert_eq!(solved(&with(capped, json!({"safe": ["r1c5", "r1c6"]}))).status, Status::Unbounded);
}

#[test]
fn a_solve_that_is_cut_short_shows_no_policy_that_breaks_the_cap() {
    let problem = build(&case("yard-ambush"));
    let best = solve(&problem, Settings::default()).answer.unwrap().value;
    let mut solver = Solver::new(&problem, Settings::default());
    while (0..7).all(|_| solver.step()) {
        assert!(solver.progress().value.is_none_or(|value| value >= best * (1.0 - 1e-6)));
        assert!(solver.progress().bound.is_none_or(|bound| bound <= best));
        judge::attains(&problem, &solver.solution()).unwrap();
    }
}

#[test]
fn a_sweep_tightens_the_cap_nearly_to_the_least() {
    let rows = ["S.......", "........", "........", "........", ".......G"];
    let yard = |cap: f64| json!({"grid": {"rows": rows}, "max_ambush": cap});
    let curve = sweep(&build(&yard(1.0)), Vary::Ambush, Settings::default()).unwrap();
    assert_eq!(solved(&yard(0.95 * curve.points[0].limit)).status, Status::Infeasible);
    let values: Vec<f64> = curve.points.iter().map(|point| point.value().unwrap()).collect();
    assert!(values.len() > 5 && values.windows(2).all(|pair| pair[0] >= pair[1] * (1.0 - 2e-6)), "{values:?}");
    assert!(curve.verdict.unwrap().starts_with("Tightening the cap on ambush"));
}

#[test]
fn a_target_out_of_reach_is_no_fault_of_the_destinations() {
    let walled_off = json!({"grid": {"rows": ["S..#G"]}, "reach": 1, "destinations": {"others": [["r0c2"]]}});
    assert_eq!(solved(&walled_off).status, Status::Infeasible);
}

#[test]
fn bad_input_is_named_with_its_place() {
    let many: Vec<_> = (0..21).map(|_| ["r0c1"]).collect();
    for (more, words) in [
        (json!({"objective": "cost:tmie", "costs": {"time": {}}}), ["objective", "the nearest is \"time\""]),
        (json!({"objective": "cost:suspicion"}), ["objective", "needs destinations"]),
        (json!({"destinations": {"others": [["r0c1"]]}, "costs": {"suspicion": {}}}), ["costs", "rename it"]),
        (json!({"destinations": {"others": [["r0c1"], ["r0c4"]]}}), ["others", "\"r0c4\" cannot be reached"]),
        (json!({"destinations": {"others": [[]]}}), ["others", "destination 1 has no state"]),
        (json!({"destinations": {"others": many}}), ["others", "the limit is 20"]),
        (json!({"destinations": {"others": [["r0c1"]], "temperature": 0}}), ["temperature", "above 0"]),
        (json!({"max_ambush": 0}), ["max_ambush", "above 0 and at most 1"]),
        (json!({"max_ambush": 40}), ["max_ambush", "not 40"]),
        (json!({"safe": ["r9c9"]}), ["safe", "r9c9"]),
    ] {
        let text = with(json!({"grid": {"rows": ["S.G#."]}}), more).to_string();
        let error = Scenario::from_json(&text).and_then(|scenario| scenario.build()).unwrap_err();
        assert!(error.path().iter().any(|key| key == words[0]) && error.message().contains(words[1]), "{error:?}");
    }
}
