//! Problems on which the oracle meets negative cycles, or probabilities far below any number of digits.

mod common;

use common::solved;
use rand::SeedableRng;
use rand_pcg::Pcg64;
use serde_json::{Map, Value, json};
use veilwalk::Status;
use veilwalk_peer::{build, case, conic, extras, judge, ordinary};

#[test]
fn gates_and_lower_budgets_reach_a_conic_solvers_optimum() {
    let optima = [
        ("gates-on-a-budget", 3.928_048),
        ("eight-cells", 14.542_14),
        ("two-gate-groups", 10.077_56),
        ("four-budgets-lp", 34.124_73),
        ("long-atom-at-gates", 17.084_12),
        ("reward-that-cancels", 4.180_8),
        ("wanderer-on-a-wage", 0.061_383_2),
    ];
    for (name, optimum) in optima {
        let solution = solved(&case(&format!("tough/{name}")));
        assert_ne!(solution.status, Status::Stopped, "{name}");
        let value = judge::value(&solution).unwrap();
        assert!((value / optimum - 1.0).abs() < 1e-5, "{name}: {value}");
    }
}

#[test]
fn prices_that_creep_and_mixes_that_the_master_cannot_see_still_end_in_a_proof() {
    for name in ["creeping-gates", "free-laps-meet-budgets", "steep-gates-under-a-cap"] {
        let scenario = case(&format!("tough/{name}"));
        let (problem, solution) = (build(&scenario), solved(&scenario));
        assert!(solution.status == Status::Optimal && solution.rounds < 1000, "{name}: {} rounds", solution.rounds);
        let opinion = conic::solve(&problem, solution.reach.unwrap());
        let rivals = judge::rivals(&problem, &solution, Some(&opinion), 1, &mut Pcg64::seed_from_u64(1));
        assert_eq!(judge::withstands(&problem, &solution, &rivals), Ok(()), "{name}");
    }
}

#[test]
fn small_worlds_with_gates_and_a_lower_budget_never_stop() {
    for seed in 0..30 {
        let scenario = extras::with(ordinary::drawn_up_to(seed, 8, false).1, &["gates", "lower-budgets"], seed);
        assert_ne!(solved(&scenario).status, Status::Stopped, "seed {seed}");
    }
}

/// A walk along a river, from beside `home`. The chance of striking a mine falls off as a Gaussian, to 1e-241.
fn river(target: &str, onward: f64) -> Value {
    let place = |km: i32| if km == 0 { "home".into() } else { format!("km{}", km.min(40)) };
    let mut transitions = Map::from_iter([("home".into(), json!({})), ("mine".into(), json!({}))]);
    for km in 1..=40 {
        let mine = 0.5 * 0.5f64.powf(f64::from(km * km) / 2.0);
        let moves =
            json!({ "mine": mine, place(km + 1): (1.0 - mine) * onward, place(km - 1): (1.0 - mine) * (1.0 - onward) });
        transitions.insert(place(km), json!({ "drift": moves }));
    }
    json!({ "mdp": { "initial": "km1", "transitions": transitions }, "targets": [target], "observed": ["km1", "km2"] })
}

#[test]
fn a_gaussian_tail_of_probabilities_is_certified() {
    for onward in [0.2, 0.4, 0.5] {
        let [home, mine] = ["home", "mine"].map(|target| solved(&river(target, onward)));
        assert_eq!([home.status, mine.status], [Status::Optimal; 2], "{onward}");
        assert!((home.max_reach.unwrap() + mine.max_reach.unwrap() - 1.0).abs() < 1e-12);
    }
}
