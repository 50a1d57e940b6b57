use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;

/// Random actions over a few successors, with repeats, certain moves and rare ones. Every successor is used.
fn actions(rng: &mut Pcg64, rare: bool) -> (Vec<u32>, Vec<u32>, Vec<f64>, usize) {
    let (width, extra) = (rng.random_range(2..7), [0, 0, 2, 30][rng.random_range(0..4)]);
    let (mut first, mut slots, mut probabilities) = (vec![0], Vec::new(), Vec::new());
    for action in 0..width + extra {
        let mut row = vec![0.0; width];
        row[action % width] = 1.0;
        for _ in 0..rng.random_range(0..3) {
            let weight = if rare { 10f64.powi(-rng.random_range(0..13)) } else { rng.random_range(1..4) as f64 };
            row[rng.random_range(0..width)] += weight;
        }
        normalise(&mut row);
        slots.extend((0..width as u32).filter(|&slot| row[slot as usize] > 0.0));
        probabilities.extend(row.iter().filter(|&&p| p > 0.0));
        first.push(slots.len() as u32);
    }
    (first, slots, probabilities, width)
}

/// How many of many random problems end with the tangent's bound further than 1e-8 from the value.
fn failures(cost: Cost, rare: bool, scale: f64) -> usize {
    let (mut rng, mut local) = (Pcg64::seed_from_u64(7), Local::default());
    let fails = |_: &usize| {
        let (first, slots, probabilities, width) = actions(&mut rng, rare);
        let choices = Choices::new(&first, &slots, &probabilities, width);
        let mut mix = vec![1.0 / choices.count() as f64; choices.count()];
        // The second solve starts from the answer to another problem, as the oracle's do.
        (0..2).any(|_| {
            let values: Vec<f64> = (0..width).map(|_| scale * rng.random::<f64>()).collect();
            let q: Vec<f64> = (0..choices.count()).map(|action| choices.expect(action, &values)).collect();
            let descent = local.minimise(cost, choices, &q, &mut mix, 1e-10);
            let bound = local.tangent.iter().zip(&q).map(|(c, q)| c + q).fold(f64::INFINITY, f64::min);
            assert!(mix.iter().all(|&share| share >= 0.0) && (mix.iter().sum::<f64>() - 1.0).abs() < 1e-12);
            assert!(descent.after <= descent.before + 1e-12 * descent.before.abs().max(1.0));
            descent.after - bound > 1e-8 * descent.cost.abs().max(1.0) + 1e-12 * scale
        })
    };
    (0..1000).filter(fails).count()
}

#[test]
fn every_solve_closes_its_own_gap() {
    let mut failed = Vec::new();
    for cost in [Cost::Information, Cost::NegativeEntropy] {
        for rare in [false, true] {
            for scale in [0.0, 1.0, 30.0, 1e4, 1e9, 1e20] {
                failed.push((cost, rare, scale, failures(cost, rare, scale)));
            }
        }
    }
    failed.retain(|case| case.3 > 0);
    assert_eq!(failed, []);
}
