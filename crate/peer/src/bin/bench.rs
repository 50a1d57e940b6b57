//! Timing.
fn main() {
    for name in std::env::args().skip(1) {
        let s = if name.contains(':') {
            let p: Vec<&str> = name.split(':').collect();
            if p[0] == "hard" {
                veilwalk_peer::random::hard(p[1].parse().unwrap()).1
            } else if p[0] == "tame" {
                veilwalk_peer::random::tame(p[1].parse().unwrap())
            } else {
                veilwalk_peer::families::world(p[0], p[1].parse().unwrap(), 1).unwrap()
            }
        } else {
            veilwalk_peer::case(&name)
        };
        let problem = veilwalk_peer::build(&s);
        eprintln!("=====");
        let t = std::time::Instant::now();
        let r = veilwalk::solve(&problem, Default::default());
        println!(
            "{name} {:?} {:?} rounds {} {:.1} ms",
            r.status,
            r.answer.map(|a| (a.value, a.gap, a.evaluation.expected_steps)),
            r.rounds,
            t.elapsed().as_secs_f64() * 1e3
        );
    }
}
