//! Problems that the soak draws, by their seeds.

use rand::SeedableRng;
use rand_pcg::Pcg64;
use serde_json::{Value, json};
use veilwalk::{Settings, Status, solve};
use veilwalk_peer::{build, conic, extras, judge, ordinary, random};

use crate::{assert_optimal, solved, with};

/// The optimum is proved, but meets a budget by a loop that all but no run enters.
fn assert_rare_loop(scenario: &Value, value: f64) {
    let solution = solved(scenario);
    assert_eq!(solution.status, Status::Unbounded, "{:?}", solution.explanation);
    let found = judge::value(&solution).unwrap();
    assert!((found - value).abs() <= 1e-6, "{found} is not {value}");
}

#[test]
fn an_optimum_that_hangs_on_ties_below_rounding_is_not_called_optimal() {
    let solution = solved(&random::hard(3550).1);
    assert_eq!(solution.status, Status::Stopped);
    assert!(solution.explanation.unwrap().to_string().contains("last digits of the step limit"));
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
