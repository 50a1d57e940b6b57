use super::*;
use crate::job::finish;
use crate::solve::fixtures::*;
use crate::solve::program::Goal;

fn guess(form: Form) -> Option<Guess> {
    finish(Barrier::new(form).unwrap().guess())
}

#[test]
fn a_guess_has_the_optimum_and_the_price_of_its_limit() {
    // In M = 1/p steps the leak is M³ / (2(M − 1)). At M = 1.25 that is 3.90625, and its slope is −6.25.
    let program = program(WAIT_OR_GO, &[(&|_| 1.0, 1.25)]);
    let guess = guess(Form::new(&program)).unwrap();
    assert!((guess.prices.rows[0] - 6.25).abs() < 1e-4, "{:?}", guess.prices);
    let atom = guess.atoms(&program).next().unwrap();
    assert!(program.allows(&atom.usage) && (atom.cost - 3.90625).abs() < 1e-6, "{atom:?}");
}

#[test]
fn there_is_no_guess_where_no_policy_meets_the_limits() {
    assert!(guess(Form::new(&program(WAIT_OR_GO, &[(&|_| 1.0, 0.5)]))).is_none());
}

#[test]
fn the_least_excess_is_shared_among_the_rows_that_the_other_limits_leave() {
    let routes = r#"{"s": {"a": {"g": 1}, "b": {"g": 1}, "c": {"g": 1}}, "g": {}}"#;
    let taken = ["a", "b", "c"].map(|route| move |action: &str| f64::from(action == route));
    let mut program = program(routes, &[(&taken[0], 0.1), (&taken[1], 0.0), (&taken[2], 0.2)]);
    program.goal = Goal::linear(vec![0.0; 3]);
    let guess = guess(Form::least_excess(&program, 1..3)).unwrap();
    let usage = guess.atoms(&program).next().unwrap().usage.clone();
    assert!(usage.iter().zip([0.1, 0.35, 0.55]).all(|(used, right)| (used - right).abs() < 1e-5), "{usage:?}");
}
