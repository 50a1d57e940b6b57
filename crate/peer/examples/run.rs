#![allow(missing_docs)]
use rand::SeedableRng;
use veilwalk::*;
use veilwalk_peer::*;
fn load(a: &str) -> serde_json::Value {
    match a.split_once(':') {
        Some(("hard", s)) => random::hard(s.parse().unwrap()).1,
        Some(("tame", s)) => random::tame(s.parse().unwrap()),
        Some((f, s)) => families::world(f, s.parse().unwrap()),
        None => {
            if a.contains('/') {
                serde_json::from_str(&std::fs::read_to_string(a).unwrap()).unwrap()
            } else if a.parse::<u64>().is_ok() {
                random::hard(a.parse().unwrap()).1
            } else {
                case(a)
            }
        }
    }
}
fn main() {
    let n: usize = std::env::var("N").map_or(1, |s| s.parse().unwrap());
    let most: usize = std::env::var("STEPS").map_or(30000, |s| s.parse().unwrap());
    let mut earlier = None;
    for a in std::env::args().skip(1) {
        if let Some(w) = a.strip_prefix("w=") {
            earlier = Some(solve(&build(&load(w)), Settings::default()));
            continue;
        }
        let sc = load(&a);
        let p = build(&sc);
        if std::env::var("SHOW").is_ok() {
            println!("{sc}");
        }
        eprint!("{}", if std::env::var("TRACE").is_ok() { "=======\n" } else { "" });
        let mut best = 1e9f64;
        let mut sol = None;
        for _ in 0..n {
            let t = std::time::Instant::now();
            let mut s = Solver::new(&p, Settings::default());
            if let Some(e) = &earlier {
                s.warm_start(e)
            };
            let mut k = 0;
            while k < most && s.step() {
                k += 1
            }
            sol = Some(s.solution());
            best = best.min(t.elapsed().as_secs_f64());
        }
        let s = sol.unwrap();
        let mut verdict = String::new();
        if p.mdp().state_count() < 1500 {
            let op = s.reach.map(|r| conic::solve(&p, r));
            let rv = judge::rivals(
                &p,
                &s,
                op.as_ref(),
                if p.mdp().state_count() < 100 { 60 } else { 1 },
                &mut rand_pcg::Pcg64::seed_from_u64(a.parse().unwrap_or(0)),
            );
            verdict = judge::attains(&p, &s).and(judge::withstands(&p, &s, &rv)).err().unwrap_or_default();
        }
        println!(
            "{a} n={} {:?} {:?}{} r{} {:.1}ms {} reach={:?}/{:?} ms={:?}/{:?} {verdict:.200}",
            p.mdp().state_count(),
            s.status,
            p.task().objective,
            if p.task().gate_groups.is_empty() { "" } else { "+g" },
            s.rounds,
            best * 1e3,
            s.answer.as_ref().map_or("".into(), |a| format!(
                "v={:.9e} gap={:.1e} st={:.3e} pr={:.1e},{:.1e}",
                a.value, a.gap, a.evaluation.expected_steps, a.reach_price, a.step_price
            )),
            s.reach,
            s.max_reach,
            p.task().max_steps,
            s.min_steps
        );
    }
}
