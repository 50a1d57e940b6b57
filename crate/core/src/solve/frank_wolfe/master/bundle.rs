//! A bundle-Newton step: the move Δ of the prices, within a box, that maximises `min_i plane_i(Δ) − Δᵀ C Δ / 2`.
//!
//! The planes are the atoms' Lagrangians, which hold the dual's kinks, and C is its curvature between them.

use crate::linear::{dot, solve_dense};
use crate::solve::tuning::step::{BUNDLE_CHANGES, LEAST_CURVATURE, RADIUS_RANGE};

/// An atom's Lagrangian, relative to the newest atom's at the present prices.
pub struct Plane {
    pub height: f64,
    pub slopes: Vec<f64>,
}

/// What stops a move.
#[derive(Clone, Copy, PartialEq)]
enum Constraint {
    Plane(usize),
    /// A row, and the direction in which it has met the box.
    Edge(usize, f64),
}

/// A primal active-set method on Δ and the level v, subject to `v ≤ plane_i(Δ)`. `None` unless it ends, with a gain.
pub fn step(planes: &[Plane], steps: &[(f64, f64)], curvature: &[Vec<f64>]) -> Option<Vec<f64>> {
    let n = steps.len();
    // Each constraint as `normal · (Δ, v) ≤ room`.
    let constraint = |stop| -> (Vec<f64>, f64) {
        match stop {
            Constraint::Plane(i) => {
                (planes[i].slopes.iter().map(|slope| -slope).chain([1.0]).collect(), planes[i].height)
            }
            Constraint::Edge(row, way) => (
                (0..=n).map(|i| way * f64::from(i == row)).collect(),
                if way > 0.0 { steps[row].1 } else { -steps[row].0 },
            ),
        }
    };
    let stops = (0..planes.len())
        .map(Constraint::Plane)
        .chain((0..n).flat_map(|row| [-1.0, 1.0].map(|way| Constraint::Edge(row, way))));
    let constraints: Vec<_> = stops.map(constraint).collect();
    let lowest = (0..planes.len()).min_by(|&a, &b| planes[a].height.total_cmp(&planes[b].height))?;
    let (mut point, mut active) = ([vec![0.0; n], vec![planes[lowest].height]].concat(), vec![lowest]);
    // Most prices that are 0 stay so, and each would otherwise take a linear solve to meet its edge.
    let is_idle = |&row: &usize| steps[row].0 == 0.0 && planes[lowest].slopes[row] < 0.0;
    active.extend((0..n).filter(is_idle).map(|row| planes.len() + 2 * row));
    for _ in 0..BUNDLE_CHANGES * (n + 1) {
        let size = n + 1 + active.len();
        let mut system = vec![vec![0.0; size + 1]; size];
        for (row, equation) in system[..n].iter_mut().enumerate() {
            equation[..n].copy_from_slice(&curvature[row]);
            equation[row] +=
                LEAST_CURVATURE * (planes[0].slopes[row].abs() + RADIUS_RANGE.0) / (steps[row].1 - steps[row].0);
        }
        system[n][size] = 1.0;
        for (index, (normal, room)) in (n + 1..).zip(active.iter().map(|&i| &constraints[i])) {
            normal.iter().enumerate().for_each(|(i, &entry)| (system[i][index], system[index][i]) = (entry, entry));
            system[index][size] = *room;
        }
        let solved = solve_dense(system)?;
        let way: Vec<f64> = solved.iter().zip(&point).map(|(goal, now)| goal - now).collect();
        let meets = |i: usize| {
            let ((normal, room), speed) = (&constraints[i], dot(&constraints[i].0, &way));
            (speed > 0.0 && !active.contains(&i)).then(|| (i, ((room - dot(normal, &point)) / speed).max(0.0)))
        };
        let blocker = (0..constraints.len())
            .filter_map(meets)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .filter(|b| b.1 < 1.0 && active.len() <= n);
        point.iter_mut().zip(&way).for_each(|(now, way)| *now += blocker.map_or(1.0, |blocker| blocker.1) * way);
        if let Some((blocker, _)) = blocker {
            active.push(blocker);
        } else if let Some(loose) = solved[n + 1..].iter().position(|&multiplier| multiplier < 0.0) {
            active.remove(loose);
        } else {
            return (point.pop()? > planes[lowest].height).then_some(point);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_follows_a_kink_to_the_top_of_the_parabola_or_to_the_box() {
        // min(2a + b, 1 − 2a + b) − (a² + b²) / 2 is highest at a = 1/4 and b = 1.
        let planes = [Plane { height: 0.0, slopes: vec![2.0, 1.0] }, Plane { height: 1.0, slopes: vec![-2.0, 1.0] }];
        for (most, b) in [(5.0, 1.0), (0.5, 0.5)] {
            let found = step(&planes, &[(-most, most); 2], &[vec![1.0, 0.0], vec![0.0, 1.0]]).unwrap();
            assert!((found[0] - 0.25).abs() < 1e-9 && (found[1] - b).abs() < 1e-5, "{found:?}");
        }
    }
}
