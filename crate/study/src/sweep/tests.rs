use veilwalk_core::{ExtendedReal, Status};
use veilwalk_scenario::Scenario;

use super::*;
use crate::request::Found;

/// The result under a budget, where the optimum would spend 10 and a total t leaks `1 + (t − 10)²`. Totals from −3 to 14
/// are possible.
fn solved(fuel: &Cost) -> Reply {
    let least = fuel.at_least.unwrap_or(-3.0).max(-3.0);
    let most = fuel.at_most.unwrap_or(14.0).min(14.0);
    let mut summary = Summary::default();
    summary.status = Some(if least <= most { Status::Optimal } else { Status::Infeasible });
    if least <= most {
        let total = 10f64.clamp(least, most);
        summary.value = Some(ExtendedReal(1.0 + (total - 10.0).powi(2)));
        summary.costs.insert("fuel".into(), ExtendedReal(total));
    }
    Reply::Found(Box::new(Found { summary, evaluated: None, blamed: Vec::new(), is_cut_short: false }))
}

/// The curve of that cost, as some workers find it. The one that was asked last replies first.
fn curve(better: Option<Better>, at_least: Option<f64>, at_most: Option<f64>, workers: usize) -> Curve {
    let mut problem = Scenario::from_json(r#"{"grid": {"rows": ["SG"]}}"#).unwrap().build().unwrap();
    let mut fuel = Cost::new("fuel", vec![1.0; problem.mdp().action_count()]);
    fuel.better = better;
    fuel.at_least = at_least;
    fuel.at_most = at_most;
    problem.set_costs(vec![fuel]).unwrap();
    let mut plan = Sweeper::new(&problem, "fuel".into(), Settings::default()).unwrap();
    let mut pending = Vec::new();
    loop {
        match if pending.len() < workers { plan.step() } else { Step::Idle } {
            Step::Ask(id, Request::Solve { variant, .. }) => pending.push((id, variant.pose(&problem))),
            _ => match pending.pop() {
                Some((id, posed)) => plan.record(id, solved(&posed.costs()[0])),
                None => return plan.result(),
            },
        }
    }
}

fn limits(curve: &Curve) -> Vec<f64> {
    curve.points.iter().filter(|point| point.value().is_some()).map(|point| point.limit).collect()
}

#[test]
fn a_budget_is_tightened_towards_the_better_side_as_far_as_can_be_achieved() {
    for (better, at_least, at_most, ends) in [
        (None, None, None, [-3.0, 10.0]),
        (None, None, Some(-50.0), [-3.0, 10.0]),
        (None, Some(2.0), Some(5.0), [2.0, 10.0]),
        (None, Some(12.0), None, [10.0, 14.0]),
        (Some(Better::Higher), None, None, [10.0, 14.0]),
        (Some(Better::Higher), None, Some(12.0), [10.0, 12.0]),
        (Some(Better::Higher), Some(20.0), Some(13.0), [10.0, 13.0]),
        (Some(Better::Lower), Some(2.0), None, [2.0, 10.0]),
    ] {
        let curve = curve(better, at_least, at_most, 1);
        let limits = limits(&curve);
        let found = [limits[0], limits[limits.len() - 1]];
        assert!(found.iter().zip(ends).all(|(found, end)| (found - end).abs() < 2e-3), "{limits:?}");
        assert!(limits.windows(2).all(|pair| pair[1] - pair[0] <= WIDEST * (ends[1] - ends[0])), "{limits:?}");
        assert!(curve.verdict.unwrap().starts_with("Tightening the budget on \"fuel\" from 10 to"));
    }
}

#[test]
fn the_curve_does_not_depend_on_the_workers() {
    let alone = limits(&curve(None, None, None, 1));
    for workers in [2, 3, 8] {
        assert_eq!(limits(&curve(None, None, None, workers)), alone);
    }
}
