//! Re-solving after one edit, against solving the edited world cold.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};
use veilwalk_peer::{build, case};

use crate::{median, time, value};

const PAINTED_CELLS: usize = 9;

pub fn run() -> Result<(), String> {
    println!("\n| World | Edit | Cold | Warm | Median ratio |\n|---|---|--:|--:|--:|");
    let (rng, mut all) = (&mut Pcg64::seed_from_u64(1), Vec::new());
    for name in ["open100", "traps100", "blind100-no-slip"] {
        let scenario = case(name);
        let earlier = time(&build(&scenario), None)?.0;
        let painted = (0..PAINTED_CELLS).map(|_| paint(scenario.clone(), rng)).collect();
        for (edit, scenarios) in [("a wall", painted), ("a slider by 0.01", slide(&scenario))] {
            let (mut colds, mut warms, mut ratios) = (Vec::new(), Vec::new(), Vec::new());
            for problem in scenarios.iter().map(build) {
                let ((cold, cold_time), (warm, warm_time)) = (time(&problem, None)?, time(&problem, Some(&earlier))?);
                if (value(&cold) - value(&warm)).abs() > 1e-6 * value(&cold) {
                    return Err(format!("{name}: the warm value is {}, the cold one {}", value(&warm), value(&cold)));
                }
                colds.push(1e3 * cold_time);
                warms.push(1e3 * warm_time);
                ratios.push(cold_time / warm_time);
            }
            let (cold, warm) = (median(&mut colds), median(&mut warms));
            println!("| {name} | {edit} | {cold:.0} ms | {warm:.0} ms | {:.1}× |", median(&mut ratios));
            all.extend(ratios);
        }
    }
    println!("\nMedian of all {} edits: {:.1}×", all.len(), median(&mut all));
    Ok(())
}

/// Turns a random floor cell into a wall.
fn paint(mut scenario: Value, rng: &mut Pcg64) -> Value {
    loop {
        let (row, column) = (&mut scenario["grid"]["rows"][rng.random_range(0..100)], rng.random_range(0..100));
        let mut cells = row.as_str().unwrap_or_default().to_owned();
        if cells.as_bytes()[column] == b'.' {
            cells.replace_range(column..=column, "#");
            *row = json!(cells);
            return scenario;
        }
    }
}

/// Moves slip, and reach where it binds, a notch each way.
fn slide(scenario: &Value) -> Vec<Value> {
    let mut edited = Vec::new();
    for (pointer, notch) in ["/grid/slip", "/reach"].into_iter().flat_map(|pointer| [(pointer, 0.01), (pointer, -0.01)])
    {
        let mut scenario = scenario.clone();
        let Some(slider) = scenario.pointer_mut(pointer) else { continue };
        if let Some(moved) =
            slider.as_f64().filter(|&now| now < 1.0).map(|now| now + notch).filter(|&moved| moved > 0.0)
        {
            *slider = json!(moved);
            edited.push(scenario);
        }
    }
    edited
}
