//! A long seeded campaign. It fails on any refuted answer, panic or hang, if any ordinary world is `stopped`, or if
//! more hard problems are than a rate of 0.1% explains.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::builder::PossibleValuesParser;
use clap::{Parser, ValueEnum};
use log::LevelFilter;
use rand::SeedableRng;
use rand_pcg::Pcg64;
use rayon::prelude::*;
use serde_json::Value;
use veilwalk::{Problem, Settings, Solver, Status};
use veilwalk_peer::{build, conic, extras, judge, ordinary, random, read};

/// A solve of more steps than this counts as a hang.
const MOST_STEPS: usize = 100_000;

/// The share of the hard problems that may end `stopped`.
const STOP_RATE: f64 = 1e-3;

/// Clarabel takes most of a soak's time, and most of that on the larger worlds.
const QUICK_STATES: usize = 300;

#[derive(Parser)]
#[command(about = "Holds Veilwalk's answers to random problems against Clarabel's and against other policies")]
struct Options {
    /// Draw ordinary worlds in place of hard problems
    #[arg(long)]
    ordinary: bool,
    /// Of those, try only these families
    #[arg(long, requires = "ordinary", value_delimiter = ',', value_parser = PossibleValuesParser::new(ordinary::NAMES))]
    family: Vec<String>,
    /// Give each of those stops or a formula
    #[arg(long, requires = "ordinary")]
    missions: bool,
    /// Draw those with sides from 7 to this [default: 40, or 20 with --missions]
    #[arg(long, requires = "ordinary", value_parser = clap::value_parser!(u16).range(7..))]
    widest: Option<u16>,
    /// Give each problem these too
    #[arg(long, value_delimiter = ',', value_parser = PossibleValuesParser::new(extras::NAMES))]
    with: Vec<String>,
    /// Give each problem a few of those, drawn at random
    #[arg(long, conflicts_with = "with")]
    mixed: bool,
    /// How many seeds [default: 20000, or 6000 with --ordinary]
    #[arg(long)]
    count: Option<u64>,
    /// The first seed
    #[arg(long, default_value_t = 0)]
    first: u64,
    /// How hard to try to refute each answer [default: full, or quick with --ordinary]
    #[arg(long)]
    judge: Option<Judge>,
    /// Cut a solve short after so many seconds. What it has by then is still judged
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<u64>,
    /// Print the first problem's scenario and stop
    #[arg(long)]
    show: bool,
    /// Try this scenario in place of drawn ones
    #[arg(long, conflicts_with_all = ["ordinary", "count"])]
    file: Option<PathBuf>,
    /// Print a line for each round of the solver
    #[arg(long)]
    log: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Judge {
    /// Only count the solves that stop, hang or panic
    None,
    /// Evaluate the policy and two rivals separately
    Plain,
    /// The same with more rivals, and ask Clarabel up to 300 states
    Quick,
    /// The same, and ask Clarabel always
    Full,
}

/// What became of one problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    /// Clarabel has the same status and value.
    Agreed,
    /// Clarabel differs or gives up, and its policy does not refute ours.
    Upheld,
    /// Clarabel was not asked.
    Unasked,
    /// It met the time limit, and nothing refutes what it had.
    CutShort,
    Stopped,
    Refuted,
}

fn main() -> ExitCode {
    let options = Options::parse();
    let (count, judge) = if options.ordinary { (6_000, Judge::Quick) } else { (20_000, Judge::Full) };
    let count = if options.file.is_some() { 1 } else { options.count.unwrap_or(count) };
    let judge = options.judge.unwrap_or(judge);
    let draw = |seed| {
        let (regime, scenario) = match (&options.file, options.widest) {
            (Some(path), _) => ("file", read(path)),
            (_, Some(widest)) => ordinary::drawn_up_to(seed, widest.into(), options.missions),
            _ if options.missions => ordinary::drawn_with_mission(seed),
            _ if options.ordinary => ordinary::drawn(seed),
            _ => random::hard(seed),
        };
        let features =
            if options.mixed { extras::some(seed) } else { options.with.iter().map(|name| &**name).collect() };
        (regime, extras::with(scenario, &features, seed))
    };
    if options.show {
        println!("{}", draw(options.first).1);
        return ExitCode::SUCCESS;
    }
    if options.log {
        env_logger::Builder::new().filter_module("veilwalk::rounds", LevelFilter::Debug).format_target(false).init();
    }
    let problems = (options.first..options.first + count).par_bridge().map(|seed| (seed, draw(seed)));
    let outcomes: Vec<_> = problems
        .filter(|(_, (regime, _))| options.family.is_empty() || options.family.iter().any(|family| family == regime))
        .map(|(seed, (regime, scenario))| (regime, trial(seed, regime, &scenario, judge, options.time_limit)))
        .collect();
    let mut counts: BTreeMap<&str, ([u64; 6], usize)> = BTreeMap::new();
    for (regime, (outcome, rounds)) in outcomes {
        for row in ["all", regime] {
            let row = counts.entry(row).or_default();
            row.0[outcome as usize] += 1;
            row.1 += rounds;
        }
    }
    println!(
        "| Regime | Agreed | Upheld | Clarabel not asked | Cut short | Stopped | Refuted | Rounds |\n|---|--:|--:|--:|--:|--:|--:|--:|"
    );
    for (regime, ([agreed, upheld, unasked, cut, stopped, refuted], rounds)) in &counts {
        println!("| {regime} | {agreed} | {upheld} | {unasked} | {cut} | {stopped} | {refuted} | {rounds} |");
    }
    let ([.., stopped, refuted], _) = counts.get("all").copied().unwrap_or_default();
    // A count of rare events strays from its mean by about the root of that.
    let mean = if options.ordinary { 0.0 } else { STOP_RATE * count as f64 };
    let few_stopped = stopped as f64 <= mean + 3.0 * mean.sqrt();
    if refuted == 0 && few_stopped { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// One problem's outcome, and the rounds that it took. A bad one is printed at once.
fn trial(seed: u64, regime: &str, scenario: &Value, judge: Judge, seconds: Option<u64>) -> (Outcome, usize) {
    let tell = |what: &str| println!("seed {seed} ({regime}): {what:.400}");
    let tried = std::panic::catch_unwind(|| attempt(&build(scenario), seed, judge, seconds, tell));
    tried.unwrap_or_else(|_| Err("panic".into())).unwrap_or_else(|fault| {
        tell(&format!("REFUTED: {fault}"));
        (Outcome::Refuted, 0)
    })
}

fn attempt(
    problem: &Problem,
    seed: u64,
    judge: Judge,
    seconds: Option<u64>,
    tell: impl Fn(&str),
) -> Result<(Outcome, usize), String> {
    let (mut solver, started) = (Solver::new(problem, Settings::default()), Instant::now());
    let is_late = || seconds.is_some_and(|seconds| started.elapsed().as_secs() >= seconds);
    if (0..MOST_STEPS).all(|_| solver.step() && !is_late()) {
        return Err("hang".into());
    }
    let is_cut_short = solver.step();
    let (solution, states) = (solver.solution(), problem.mdp().state_count());
    let asks = judge == Judge::Full || judge == Judge::Quick && states <= QUICK_STATES;
    let opinion = solution.reach.filter(|_| asks).map(|reach| conic::solve(problem, reach));
    if judge != Judge::None {
        judge::attains(problem, &solution)?;
        let tries = if states < 100 && judge != Judge::Plain { 60 } else { 1 };
        let rivals = judge::rivals(problem, &solution, opinion.as_ref(), tries, &mut Pcg64::seed_from_u64(seed));
        judge::withstands(problem, &solution, &rivals)?;
    }
    if is_cut_short {
        tell("cut short by the time limit");
        return Ok((Outcome::CutShort, solution.rounds));
    }
    if solution.status == Status::Stopped {
        tell(&solution.explanation.map(|why| why.to_string()).unwrap_or_default());
        return Ok((Outcome::Stopped, solution.rounds));
    }
    let outcome = match opinion.map(|opinion| judge::agrees(&solution, &opinion, 1e-5)) {
        Some(Ok(())) => Outcome::Agreed,
        Some(Err(_)) => Outcome::Upheld,
        None => Outcome::Unasked,
    };
    Ok((outcome, solution.rounds))
}
