//! What only larger models and more threads make the solver do.

use rayon::ThreadPoolBuilder;
use serde_json::Value;
use veilwalk::{Settings, Solver, Status, solve};
use veilwalk_peer::{build, conic, families, judge, placing, threaded};

fn without_times(mut result: Value) -> Value {
    match &mut result {
        Value::Object(keys) => {
            keys.remove("seconds");
            keys.values_mut().for_each(|value| *value = without_times(value.take()));
        }
        Value::Array(items) => items.iter_mut().for_each(|value| *value = without_times(value.take())),
        _ => {}
    }
    result
}

#[test]
fn no_digit_depends_on_the_number_of_threads() {
    for (work, scenario) in [
        // The first has its sweeps cut into parts, and the second its factorisations into branches.
        ("solve", families::world("open", 201)),
        ("solve", families::world("traps", 80)),
        ("sweep", families::world("traps", 16)),
        ("compare", families::world("traps", 16)),
        ("place", placing::museum(false)),
    ] {
        let work_on = threaded::prepare(work, &scenario);
        let (alone, shared) = (without_times(work_on(1)), without_times(work_on(3)));
        assert!(!alone.is_null() && alone == shared, "{work}: {alone} and {shared}");
    }
}

#[test]
fn max_reach_is_the_same_whether_it_is_sought_beside_the_solve_or_before_it() {
    let mut scenario = families::world("traps", 40);
    let spare = build(&scenario);
    scenario["reach"] = "max".into();
    let most = solve(&build(&scenario), Settings::default()).max_reach.unwrap();
    let pool = ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let beside = pool.install(|| solve(&spare, Settings::default())).max_reach;
    assert!(most < 1.0 && (beside.unwrap() - most).abs() <= 1e-8, "{beside:?} is not {most}");

    // One thread has it before its first round, so that a solve which is cut short reports it.
    let mut solver = Solver::new(&spare, Settings::default());
    while solver.progress().round == 0 && solver.step() {}
    assert_eq!(solver.solution().max_reach, beside);
}

#[test]
fn a_protocol_with_rare_restarts_agrees_with_clarabel() {
    let problem = build(&families::world("protocol", 32));
    let solution = solve(&problem, Settings::default());
    assert_eq!(solution.status, Status::Optimal);
    judge::attains(&problem, &solution).unwrap();
    judge::agrees(&solution, &conic::solve(&problem, 0.9), 1e-5).unwrap();
}
