//! Each part of the loop alone, on problems small enough to work by hand.

use std::sync::Arc;

use super::certificate::Inequality;
use super::master::Master;
use super::oracle::ExactIteration;
use super::*;
use crate::Objective;
use crate::job::finish;
use crate::linear::DoubleDouble;
use crate::solve::fixtures::*;
use crate::solve::program::{Atom, Prices};

fn even(program: &Program) -> Start {
    let polytope = &program.polytope;
    let shares = |state| polytope.actions_of(state).map(move |_| 1.0 / polytope.actions_of(state).len() as f64);
    Start::at((0..polytope.size()).flat_map(shares).collect(), vec![0.0; polytope.size()])
}

fn certificate(program: &Program, values: &[f64], policy: &[f64]) -> Certificate {
    let values = values.iter().chain(&[0.0]).map(|&value| DoubleDouble::new(value)).collect();
    Certificate::new(&mut Inequality::new(program, &Prices::default(), 3e-7), values, policy)
}

#[test]
fn no_v_however_wrong_proves_more_than_the_optimum() {
    let program = program(WAIT_OR_GO, &[]);
    assert!((certificate(&program, &[3.375], &[2.0 / 3.0, 1.0 / 3.0]).bound(None) - 3.375).abs() < 1e-12);
    for value in [0.0, 3.0, 3.375 + 1e-9, 3.4, 10.0, 1e9] {
        for go in [0.01, 0.5, 2.0 / 3.0, 0.999] {
            assert!(certificate(&program, &[value], &[go, 1.0 - go]).bound(None) <= 3.375, "{value}, {go}");
        }
    }
}

/// A coin is tossed in view, unless the agent waits unseen for one chance in a trillion.
const LOTTERY: &str = r#"{"_w": {"go": {"toss": 1}, "wait": {"_w": 0.999999999999, "g": 1e-12}},
    "toss": {"flip": {"g": 0.5, "h": 0.5}}, "g": {}, "h": {}}"#;

#[test]
fn a_tiny_violation_at_a_free_state_bounds_only_short_runs() {
    let program = program(LOTTERY, &[]);
    let hasty = certificate(&program, &[2.0, 2.0], &[1.0, 1.0, 0.0]);
    assert_eq!(hasty.bound(None), f64::NEG_INFINITY);
    assert!((hasty.bound(Some(1e9)) - 1.998).abs() < 1e-6);
}

#[test]
fn exact_iteration_finds_the_gain_that_lasts_a_trillion_steps() {
    let (bound, policy) = finish(async {
        let program = program(LOTTERY, &[]);
        let mut inequality = Inequality::new(&program, &Prices::default(), 3e-7);
        let mut exact =
            ExactIteration::new(&mut inequality, vec![DoubleDouble::default(); 3], vec![1.0, 1.0, 0.0], 0.0);
        exact.run(&mut Oracle::new(&program, even(&program)).system, 2.0).await;
        let ExactIteration { values, policy, .. } = exact;
        (Certificate::new(&mut inequality, values, &policy).bound(None), policy)
    });
    assert!(bound.abs() < 1e-12 && policy == [1.0, 0.0, 1.0], "{bound} by {policy:?}");
}

#[test]
fn the_master_mixes_three_atoms_and_prices_the_limit_by_their_slope() {
    let program = program(WAIT_OR_GO, &[(&|_| 1.0, 2.5)]);
    let mut master = Master::new(&program);
    for (cost, steps) in [(10.0, 1.0), (4.0, 2.0), (3.0, 4.0)] {
        master.add(Arc::new(Atom { cost, steps, usage: vec![steps], ..Atom::default() }));
    }
    let centre = Prices { rows: vec![1.0], tie: 0.0 };
    let free = finish(master.solve(&centre, &[(0.0, 9.0)], 1e-9)).unwrap();
    assert!((free.mix.cost - 3.75).abs() < 1e-9 && (free.prices[0] - 0.5).abs() < 1e-9 && free.is_balanced);
    // A box that keeps the price high makes steps worth saving.
    let boxed = finish(master.solve(&centre, &[(0.8, 1.2)], 1e-9)).unwrap();
    assert!((boxed.mix.steps - 2.0).abs() < 1e-9 && (boxed.prices[0] - 0.8).abs() < 1e-9 && !boxed.is_balanced);
}

#[test]
fn the_curvature_is_that_of_finite_differences() {
    let yard = r#"{
        "a": {"right": {"b": 0.8, "c": 0.1, "a": 0.1}, "down": {"c": 0.8, "b": 0.1, "a": 0.1}, "up": {"a": 0.8, "b": 0.1, "c": 0.1}},
        "b": {"right": {"b": 0.8, "g": 0.1, "a": 0.1}, "down": {"g": 0.8, "b": 0.1, "a": 0.1}, "left": {"a": 0.8, "b": 0.1, "g": 0.1}},
        "c": {"right": {"g": 0.8, "c": 0.1, "a": 0.1}, "down": {"c": 0.8, "g": 0.1, "a": 0.1}, "up": {"a": 0.8, "g": 0.1, "c": 0.1}},
        "g": {}}"#;
    let program = program(yard, &[(&|_| 1.0, 1.0), (&|name| f64::from(name == "down"), 1.0)]);
    let mut oracle = Oracle::new(&program, even(&program));
    let mut reply = |rows: [f64; 2]| {
        let prices = Prices { rows: rows.into(), tie: 0.0 };
        for _ in 0..20 {
            let atom = Arc::new(oracle.measure(0.0).unwrap());
            oracle.evaluate(&atom, &prices, 1e-14).unwrap();
            oracle.improve(&atom, &prices, 0.0, false);
        }
        let atom = oracle.measure(0.0).unwrap();
        (finish(oracle.curvature(&atom, &[0, 1])).unwrap(), atom.usage)
    };
    let ((curvature, _), (_, above), (_, below)) = (reply([0.3, 0.2]), reply([0.3, 0.2001]), reply([0.3, 0.1999]));
    for row in 0..2 {
        let fall = (below[row] - above[row]) / 0.0002;
        assert!((curvature[row][1] / fall - 1.0).abs() < 1e-3, "{curvature:?} against {fall}");
    }
}

#[test]
fn a_ray_goes_round_the_most_negative_cycle() {
    // Staying in `a` earns one bit a step, and staying in `b` log₂ 3.
    let rooms = r#"{
        "a1": {"1": {"a1": 1}, "2": {"a2": 1}}, "a2": {"1": {"a1": 1}, "2": {"a2": 1}, "on": {"b1": 1}},
        "b1": {"1": {"b1": 1}, "2": {"b2": 1}, "3": {"b3": 1}}, "b2": {"1": {"b1": 1}, "2": {"b2": 1}, "3": {"b3": 1}},
        "b3": {"1": {"b1": 1}, "2": {"b2": 1}, "3": {"b3": 1}, "end": {"g": 1}}, "g": {}}"#;
    let rays = finish(async move {
        let (program, mut rates) = (program_of(problem(rooms, Objective::Entropy), &[(&|_| 1.0, 100.0)]), Vec::new());
        for price in [0.5, 1.7] {
            let (mut oracle, prices) = (Oracle::new(&program, even(&program)), Prices { rows: vec![price], tie: 1e-8 });
            let atom = Arc::new(oracle.measure(0.0).unwrap());
            oracle.evaluate(&atom, &prices, 1e-12).unwrap();
            rates.push(oracle.ray(&prices).await.map(|ray| -ray.cost / ray.steps));
        }
        rates
    });
    assert!((rays[0].unwrap() - 3f64.log2()).abs() < 1e-7 && rays[1].is_none(), "{rays:?}");
}

#[test]
fn the_loop_closes_the_gap_under_a_row_of_either_sign() {
    // At most 1.25 steps means going with probability 4/5, and at least 2 means going with 1/2.
    for (sign, bound, optimum) in [(1.0, 1.25, 125.0 / 32.0), (-1.0, -2.0, 4.0)] {
        let found = finish(async move {
            let mut program = program(WAIT_OR_GO, &[(&|_| sign, bound)]);
            program.rows[0].size = 1.0;
            minimise(&program, even(&program), |_| false).await
        });
        assert_eq!(found.stop, Stop::Closed);
        assert!(found.bound <= optimum && optimum <= found.cost() * (1.0 + 1e-9) && found.cost() < optimum + 4e-6);
    }
}
