//! A long seeded campaign of hard problems. It fails on any refuted answer, panic or hang, or if 0.1% are `stopped`.

use std::collections::BTreeMap;
use std::process::ExitCode;

use clap::Parser;
use rand::SeedableRng;
use rand_pcg::Pcg64;
use rayon::prelude::*;
use veilwalk::{Problem, Settings, Solver, Status};
use veilwalk_peer::{build, conic, judge, random};

/// A solve of more steps than this counts as a hang.
const MOST_STEPS: usize = 100_000;

#[derive(Parser)]
#[command(about = "Holds Veilwalk's answers to hard random problems against Clarabel's and against other policies")]
struct Options {
    /// How many problems
    #[arg(long, default_value_t = 20_000)]
    count: u64,
    /// The seed of the first
    #[arg(long, default_value_t = 0)]
    first: u64,
    /// Print the first problem's scenario and stop
    #[arg(long)]
    show: bool,
}

/// What became of one problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    /// Clarabel has the same status and value.
    Agreed,
    /// Clarabel differs or gives up, and its policy does not refute ours.
    Upheld,
    Stopped,
    Refuted,
}

fn main() -> ExitCode {
    let options = Options::parse();
    if options.show {
        println!("{}", random::hard(options.first).1);
        return ExitCode::SUCCESS;
    }
    let mut counts: BTreeMap<&str, [u64; 4]> = BTreeMap::new();
    let outcomes: Vec<_> = (options.first..options.first + options.count).par_bridge().map(trial).collect();
    for (regime, outcome) in outcomes {
        ["all", regime].into_iter().for_each(|row| counts.entry(row).or_default()[outcome as usize] += 1);
    }
    println!("| Regime | Agreed | Upheld | Stopped | Refuted |\n|---|--:|--:|--:|--:|");
    counts.iter().for_each(|(regime, [a, u, s, r])| println!("| {regime} | {a} | {u} | {s} | {r} |"));
    let [_, _, stopped, refuted] = counts.get("all").copied().unwrap_or_default();
    if refuted == 0 && 1000 * stopped < options.count { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// One problem's regime and outcome. A bad outcome is printed at once.
fn trial(seed: u64) -> (&'static str, Outcome) {
    let (regime, scenario) = random::hard(seed);
    let tried = std::panic::catch_unwind(|| attempt(&build(&scenario), seed));
    let outcome = tried.unwrap_or_else(|_| Err("panic".into())).unwrap_or_else(|fault| {
        println!("seed {seed} ({regime}): {fault:.400}");
        Outcome::Refuted
    });
    (regime, outcome)
}

fn attempt(problem: &Problem, seed: u64) -> Result<Outcome, String> {
    let mut solver = Solver::new(problem, Settings::default());
    if (0..MOST_STEPS).all(|_| solver.step()) {
        return Err("hang".into());
    }
    let (solution, states) = (solver.solution(), problem.mdp().state_count());
    judge::attains(problem, &solution)?;
    let opinion = solution.reach.map(|reach| conic::solve(problem, reach));
    let tries = if states < 100 { 60 } else { 1 };
    let rivals = judge::rivals(problem, &solution, opinion.as_ref(), tries, &mut Pcg64::seed_from_u64(seed));
    judge::withstands(problem, &solution, &rivals)?;
    if solution.status == Status::Stopped {
        println!("seed {seed}: {}", solution.explanation.unwrap_or_default());
        return Ok(Outcome::Stopped);
    }
    Ok(match opinion.map(|opinion| judge::agrees(&solution, &opinion, 1e-5)) {
        Some(Ok(())) => Outcome::Agreed,
        _ => Outcome::Upheld,
    })
}
