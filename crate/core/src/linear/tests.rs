use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;

/// A random chain in which every state leads to the one before it, or ends the run. Some have many components.
fn chain(rng: &mut Pcg64, n: usize) -> Matrix {
    let (mut matrix, back) = (Matrix::new(), rng.random_range(0..4) * n / 3);
    for row in 0..n {
        let mut columns: Vec<usize> = (0..3).map(|_| rng.random_range(0..n.min(row + back + 1))).collect();
        columns.push(row.saturating_sub(1));
        columns.sort_unstable();
        columns.dedup();
        let entries: Vec<_> =
            columns.iter().filter(|&&q| q != row).map(|&q| (q as u32, rng.random::<f64>() / 5.0)).collect();
        matrix.push_row(entries.into_iter(), if row % 7 == 0 { 0.1 } else { 0.0 });
    }
    matrix
}

#[test]
fn both_methods_solve_both_systems() {
    let mut rng = Pcg64::seed_from_u64(1);
    for n in (1..60).chain([150, 500, 900]) {
        for direct in [false, true] {
            let mut system = System::new(chain(&mut rng, n));
            if direct {
                system.factorise().unwrap();
            }
            let b: Vec<f64> = (0..n).map(|_| rng.random::<f64>() / n as f64).collect();
            let (mut v, mut x, mut residual) = (vec![DoubleDouble::default(); n], vec![0.0; n], vec![0.0; n]);
            system.values(&b, &mut v, 1e-13).unwrap();
            system.visits(&b, &mut x, 1e-12).unwrap();
            assert!(system.matrix.value_residual(&b, &v, &mut residual) <= 1e-13, "values of {n} states");
            system.matrix.visit_residual(&b, &x, &mut residual);
            assert!(residual.iter().all(|r| r.abs() < 1e-12), "visits of {n} states");
        }
    }
}

#[test]
fn costs_side_by_side_get_the_values_that_each_would_alone() {
    let mut rng = Pcg64::seed_from_u64(3);
    for (n, error) in [(1, 1e-12), (7, 1e-12), (150, 1e-12), (900, 0.1)] {
        let mut system = System::new(chain(&mut rng, n));
        let costs: Vec<f64> = (0..3 * n).map(|_| rng.random()).collect();
        let mut together = costs.clone();
        system.rough_values(&mut together, 3).unwrap();
        for column in 0..3 {
            let (cost, mut alone): (Vec<f64>, _) =
                (costs[column..].iter().step_by(3).copied().collect(), vec![DoubleDouble::default(); n]);
            system.values(&cost, &mut alone, 1e-13).unwrap();
            assert!((0..n).all(|state| (together[3 * state + column] / alone[state].get() - 1.0).abs() < error), "{n}");
        }
    }
}

#[test]
fn the_inverse_diagonal_agrees_with_one_solve_a_state() {
    let mut rng = Pcg64::seed_from_u64(2);
    for n in (1..40).chain([200]) {
        let mut system = System::new(chain(&mut rng, n));
        for (state, returns) in system.returns().unwrap().into_iter().enumerate() {
            let (mut start, mut x) = (vec![0.0; n], vec![0.0; n]);
            start[state] = 1.0;
            system.visits(&start, &mut x, 0.0).unwrap();
            assert!((x[state] / returns - 1.0).abs() < 1e-12, "state {state} of {n}");
        }
    }
}

#[test]
fn sweeps_agree_with_the_factors_in_every_digit_of_rare_visits() {
    // A ladder that runs climb down, and seldom restart. Every other rung is skipped but for a chance of 1e-30.
    let (n, mut matrix) = (2 * SMALL, Matrix::new());
    for row in 0..n as u32 {
        let restart = (row % 100 == 1).then_some((n as u32 - 1, 0.01));
        let down = (row > 1).then(|| [(row - 2, 0.5), (row - 1, if row % 2 == 1 { 1e-30 } else { 0.5 })]);
        matrix.push_row(down.into_iter().flatten().chain(restart), if row > 1 { 0.0 } else { 0.9 });
    }
    let mut system = System::new(matrix);
    let mut start = vec![0.0; n];
    start[n - 1] = 1.0;
    let (mut visits, mut values) = (vec![0.0; n], vec![DoubleDouble::default(); n]);
    assert!(system.visits(&start, &mut visits, 0.0).unwrap().is_none());
    system.values(&start, &mut values, 1e-15).unwrap();
    assert!(system.is_swept() && !system.factorised && visits[n - 2] < 1e-29);

    system.factorise().unwrap();
    let (mut x, mut v) = (start.clone(), start);
    system.factors().unwrap().solve_transposed(&system.matrix, &mut x);
    system.factors().unwrap().solve(&system.matrix, &mut v);
    assert!(visits.iter().zip(x).all(|(swept, x)| (swept / x - 1.0).abs() < 1e-13));
    assert!(values.iter().zip(v).all(|(swept, v)| (swept.get() - v).abs() <= 1e-13 * v));
}

#[test]
fn a_leak_far_below_rounding_is_not_lost() {
    let mut matrix = Matrix::new();
    matrix.push_row([(1, 1.0)].into_iter(), 0.0);
    matrix.push_row([(0, 1.0)].into_iter(), 1e-40);
    let mut x = [0.0; 2];
    System::new(matrix).visits(&[1.0, 0.0], &mut x, 0.0).unwrap();
    assert!((x[1] / 1e40 - 1.0).abs() < 1e-15);
}

#[test]
fn runs_that_all_end_alike_have_one_value_to_thirty_digits() {
    let mut rng = Pcg64::seed_from_u64(4);
    for n in 1..60 {
        let matrix = chain(&mut rng, n);
        let (cost, mut values) = (matrix.exit.clone(), vec![DoubleDouble::default(); n]);
        System::new(matrix).values(&cost, &mut values, 1e-32).unwrap();
        assert!(values.iter().all(|value| value.minus(DoubleDouble::new(1.0)).abs() < 1e-30), "{n} states: {values:?}");
    }
}

#[test]
fn a_sum_of_positive_definite_cliques_is_solved_whatever_its_signs_and_scales() {
    let mut rng = Pcg64::seed_from_u64(5);
    for n in [1, 2, 9, 200] {
        let mut cliques = crate::model::graph::Lists::in_order(n, |own, list| {
            list.extend([own as u32, rng.random_range(0..n as u32), rng.random_range(0..n as u32)]);
        });
        cliques.sort_and_dedup();
        let scales: Vec<f64> = (0..n).map(|_| 10f64.powi(rng.random_range(-9..9))).collect();
        let right: Vec<f64> = scales.iter().map(|scale| rng.random_range(-1.0..1.0) / scale).collect();
        let (mut system, mut b) = (Symmetric::new(n, cliques).unwrap(), vec![0.0; n]);
        for clique in 0..n {
            let unknowns: Vec<usize> = system.clique(clique).iter().map(|&unknown| unknown as usize).collect();
            let v: [f64; 3] = std::array::from_fn(|_| rng.random_range(-2.0..2.0));
            let entry =
                |i: usize, j: usize| (v[i] * v[j] + f64::from(i == j)) * scales[unknowns[i]] * scales[unknowns[j]];
            system.add(clique, entry);
            for (i, &row) in unknowns.iter().enumerate() {
                b[row] += unknowns.iter().enumerate().map(|(j, &column)| entry(i, j) * right[column]).sum::<f64>();
            }
        }
        system.factorise(0.0);
        system.solve(&mut b);
        assert!((0..n).all(|i| ((b[i] - right[i]) * scales[i]).abs() < 1e-12), "{n} unknowns");
    }
}
