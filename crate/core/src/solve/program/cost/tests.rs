use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::linear::{add_multiple, dot};
use crate::solve::program::choices::Blocks;

/// Random actions over a few successors, with repeats, certain moves and rare ones. Every successor is used.
fn actions(rng: &mut Pcg64, rare: bool) -> Vec<Vec<f64>> {
    let (width, extra) = (rng.random_range(2..7), [0, 0, 2, 30][rng.random_range(0..4)]);
    let mut rows = Vec::new();
    for action in 0..width + extra {
        let mut row = vec![0.0; width];
        row[action % width] = 1.0;
        for _ in 0..rng.random_range(0..3) {
            let weight = if rare { 10f64.powi(-rng.random_range(0..13)) } else { rng.random_range(1..4) as f64 };
            row[rng.random_range(0..width)] += weight;
        }
        normalise(&mut row);
        rows.push(row);
    }
    rows
}

/// Packs states whose actions are rows of probabilities.
fn pack(states: &[&[Vec<f64>]]) -> Blocks {
    let mut blocks = Blocks::with_capacity(0);
    for rows in states {
        let edges = |row: &Vec<f64>| (0..).zip(row.clone()).filter(|edge| edge.1 > 0.0);
        blocks.push(rows[0].len(), rows.iter().map(edges));
    }
    blocks
}

#[test]
fn packed_actions_have_the_means_and_blends_of_their_rows() {
    let mut rng = Pcg64::seed_from_u64(3);
    let states: Vec<_> = (0..200).map(|_| actions(&mut rng, false)).collect();
    let blocks = pack(&states.iter().map(Vec::as_slice).collect::<Vec<_>>());
    let (mut means, mut p) = (Vec::new(), Vec::new());
    for (state, rows) in states.iter().enumerate() {
        let choices = blocks.of(state, rows.len());
        let [numbers, mix] = [rows[0].len(), rows.len()].map(|n| (0..n).map(|_| rng.random()).collect::<Vec<f64>>());
        choices.expect_each(|slot| [numbers[slot]], |mean| mean, [&mut means]);
        choices.blend(&mix, &mut p);
        assert_eq!((means.len(), p.len()), (mix.len(), numbers.len()));
        for (action, row) in rows.iter().enumerate() {
            let mut unpacked = vec![0.0; row.len()];
            choices.edges(action).for_each(|(slot, p)| unpacked[slot] += p);
            assert_eq!(&unpacked, row);
            assert!((means[action] - dot(row, &numbers)).abs() < 1e-14);
            add_multiple(&mut p, -mix[action], row);
        }
        assert!(p.iter().all(|left| left.abs() < 1e-13), "{p:?}");
        let uses = |slot: usize| rows.iter().filter(|row| row[slot] > 0.0).count();
        assert_eq!(choices.are_disjoint, (0..numbers.len()).all(|slot| uses(slot) == 1));
    }
}

/// Every cost, for a state with up to six successors.
fn costs() -> [Box<dyn StateCost>; 3] {
    let reference = vec![0.1, 0.25, 0.05, 0.2, 0.15, 0.25];
    [Box::new(Information), Box::new(NegativeEntropy), Box::new(Divergence::of_one_state(reference))]
}

/// How many of many random problems end with the tangent's bound further than 1e-8 from the value.
fn failures(cost: &dyn StateCost, rare: bool, scale: f64) -> usize {
    let (mut rng, mut mixer) = (Pcg64::seed_from_u64(7), Mixer::default());
    let fails = |_: &usize| {
        let rows = actions(&mut rng, rare);
        let (blocks, width) = (pack(&[&rows]), rows[0].len());
        let choices = blocks.of(0, rows.len());
        let mut mix = vec![1.0 / choices.count as f64; choices.count];
        // The second solve starts from the answer to another problem, as the oracle's do.
        (0..2).any(|_| {
            let values: Vec<f64> = (0..width).map(|_| scale * rng.random::<f64>()).collect();
            let q: Vec<f64> = (0..choices.count).map(|action| choices.expect(action, &values)).collect();
            let descent = mixer.minimise(Convex { choices, cost: Some(cost), weight: 1.0 }, &q, &mut mix, 0.0).unwrap();
            let bound = mixer.tangent.iter().zip(&q).map(|(c, q)| c + q).fold(f64::INFINITY, f64::min);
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
    for cost in costs() {
        for rare in [false, true] {
            for scale in [0.0, 1.0, 30.0, 1e4, 1e9, 1e20] {
                failed.push((format!("{cost:.30?}"), rare, scale, failures(&*cost, rare, scale)));
            }
        }
    }
    failed.retain(|case| case.3 > 0);
    assert!(failed.is_empty(), "{failed:?}");
}

/// Three actions over four successors, a q at which the best mix uses them all, and each curved cost with a weight.
fn at_an_inner_minimum(check: impl Fn(Convex, &[f64], &[f64])) {
    let blocks = pack(&[&[vec![0.7, 0.2, 0.1, 0.0], vec![0.0, 0.8, 0.0, 0.2], vec![0.1, 0.0, 0.6, 0.3]]]);
    let choices = blocks.of(0, 3);
    for cost in costs() {
        let convex = Convex { choices, cost: Some(&*cost), weight: 0.4 };
        let (q, mut mix) = ([0.02, 0.05, 0.0], [1.0 / 3.0; 3]);
        Mixer::default().minimise(convex, &q, &mut mix, 0.0);
        assert!(mix.iter().all(|&share| share > 0.05), "{mix:?}");
        check(convex, &q, &mix);
    }
}

#[test]
fn the_tangent_has_the_slopes_of_finite_differences() {
    at_an_inner_minimum(|convex, _, mix| {
        let (mut mixer, h) = (Mixer::default(), 1e-6);
        let mut moved = |by: f64| mixer.linearise(convex, &[mix[0] + by, mix[1] - by, mix[2]]);
        let (slope, value) = ((moved(h) - moved(-h)) / (2.0 * h), moved(0.0));
        assert!((mixer.tangent[0] - mixer.tangent[1] - slope).abs() < 1e-8 && slope.abs() > 0.01);
        assert!((dot(&mixer.tangent, mix) - value).abs() < 1e-14);
    });
}

#[test]
fn the_response_is_that_of_finite_differences() {
    at_an_inner_minimum(|convex, q, mix| {
        let (mut mixer, h) = (Mixer::default(), 1e-5);
        let members = mixer.factorise_hessian(convex, mix).unwrap().to_vec();
        let mut falls = [1.0, 0.0];
        mixer.respond(&mut falls);
        let (mut q, mut moved) = (q.to_vec(), mix.to_vec());
        q[members[1]] += h;
        mixer.minimise(convex, &q, &mut moved, 0.0);
        for (&action, fall) in members[1..].iter().zip(falls) {
            assert!(((mix[action] - moved[action]) / h / fall - 1.0).abs() < 1e-3, "{:?}", convex.cost);
        }
    });
}

#[test]
fn no_mix_costs_less_than_a_tangent_or_the_least_cost() {
    let mut rng = Pcg64::seed_from_u64(5);
    for cost in costs() {
        for rare in [false, true].repeat(300) {
            let rows = actions(&mut rng, rare);
            let blocks = pack(&[&rows]);
            let convex = Convex { choices: blocks.of(0, rows.len()), cost: Some(&*cost), weight: 1.0 };
            let [touched, other] = [(); 2].map(|()| {
                let mut mix: Vec<f64> = rows.iter().map(|_| rng.random::<f64>().powi(8)).collect();
                normalise(&mut mix);
                mix
            });
            let mut mixer = Mixer::default();
            mixer.linearise(convex, &touched);
            convex.choices.blend(&other, &mut mixer.p);
            let value = convex.value(&mixer.p);
            assert!(dot(&mixer.tangent, &other) <= value + 1e-12 * value.abs(), "{cost:?}");
            assert!(convex.least() <= value + 1e-12, "{cost:?}");
        }
    }
}

#[test]
fn a_face_that_drops_members_solves_as_one_that_never_had_them() {
    let mut rng = Pcg64::seed_from_u64(5);
    let rows: Vec<Vec<f64>> = (0..9).map(|_| (0..14).map(|_| rng.random::<f64>() / 14.0).collect()).collect();
    let (blocks, scales) = (pack(&[&rows]), (0..14).map(|slot| 3f64.powi(slot)).collect::<Vec<_>>());
    for dropped in [&[1][..], &[8], &[2, 3, 6], &[0, 4]] {
        let [mut shrunk, mut fresh] = [(); 2].map(|()| face::Face::default());
        let mut mix = vec![0.1; 9];
        shrunk.choose_used(&mix, 0.0);
        assert!(shrunk.factorise(blocks.of(0, 9), &mix, Some(&scales), &mut Vec::new()));
        dropped.iter().for_each(|&action| mix[action] = 0.0);
        assert!(shrunk.drop(|_, action| mix[action] == 0.0));
        fresh.choose_used(&mix, 0.0);
        let [found, expected] = [shrunk, fresh].map(|mut face| {
            assert!(face.factorise(blocks.of(0, 9), &mix, Some(&scales), &mut Vec::new()));
            let mut solved = face.overlaps.clone();
            face.solve(&mut solved);
            solved
        });
        assert_eq!(found.len(), 8 - dropped.len());
        assert!(found.iter().zip(&expected).all(|(a, b)| (a / b - 1.0).abs() < 1e-8), "{found:?} is not {expected:?}");
    }
}

#[test]
fn an_expansion_has_the_derivatives_of_its_own_value() {
    at_an_inner_minimum(|convex, _, _| {
        let expand = |occupancy: &[f64]| {
            let (mut expansion, mut mixer) = (Expansion::default(), Mixer::default());
            expansion.set(convex, occupancy, &mut mixer);
            (dot(occupancy, &expansion.gradient), expansion)
        };
        let (occupancy, step) = ([0.5, 2.0, 1.2], 1e-5);
        let own = expand(&occupancy).1;
        for j in 0..3 {
            let moved = |by: f64| expand(&std::array::from_fn::<_, 3, _>(|i| occupancy[i] + by * f64::from(i == j)));
            let (above, below) = (moved(step), moved(-step));
            assert!(((above.0 - below.0) / (2.0 * step) - own.gradient[j]).abs() < 1e-7, "{:?}", convex.cost);
            for i in j..3 {
                let rise = (above.1.gradient[i] - below.1.gradient[i]) / (2.0 * step);
                assert!((rise - own.hessian[3 * i + j]).abs() < 1e-7, "{:?}", convex.cost);
            }
        }
    });
}
