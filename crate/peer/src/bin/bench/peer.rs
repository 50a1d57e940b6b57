//! Against Clarabel.

use veilwalk::{Problem, Status};
use veilwalk_peer::conic;

use crate::{time, value};

/// The values must agree to this relative error before a ratio counts.
const AGREEMENT: f64 = 1e-5;

pub fn race(title: &str, problems: impl Iterator<Item = (String, Problem)>) -> Result<(), String> {
    println!("\n| {title} | States | Value | Rounds | Veilwalk | Clarabel | Ratio |\n|---|--:|--:|--:|--:|--:|--:|");
    let (mut ratios, mut faults) = (Vec::new(), Vec::new());
    for (name, problem) in problems {
        let (solution, ours) = time(&problem, None).map_err(|fault| format!("{name}: {fault}"))?;
        let (opinion, value) = (conic::solve(&problem, solution.reach.unwrap_or(1.0)), value(&solution));
        let agrees = (opinion.value - value).abs() <= AGREEMENT * value.max(1.0);
        let ratio = match (agrees, opinion.status) {
            (true, _) => format!("{:.1}×", opinion.seconds / ours),
            (false, Status::Stopped) => "Clarabel gave up".into(),
            (false, _) => format!("Clarabel has {}", opinion.value),
        };
        let (states, rounds) = (problem.mdp().state_count(), solution.rounds);
        println!(
            "| {name} | {states} | {value:.4} | {rounds} | {:.1} ms | {:.2} s | {ratio} |",
            1e3 * ours,
            opinion.seconds
        );
        ratios.extend(agrees.then_some(opinion.seconds / ours));
        faults
            .extend((if agrees { opinion.seconds < ours } else { opinion.status != Status::Stopped }).then_some(name));
    }
    if !ratios.is_empty() {
        println!("\nGeometric mean: {:.1}×", (ratios.iter().map(|r| r.ln()).sum::<f64>() / ratios.len() as f64).exp());
    }
    if faults.is_empty() {
        Ok(())
    } else {
        Err(format!("slower than Clarabel, or another value: {}", faults.join(", ")))
    }
}
