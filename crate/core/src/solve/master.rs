//! The master LP: the cheapest convex mix of the atoms so far. Its duals are the next prices.

use std::sync::Arc;

use good_lp::solvers::{DualValues, SolutionWithDual};
use good_lp::{Expression, ProblemVariables, Solution, SolverModel, constraint, microlp, variable};

use super::cuts::Cuts;
use super::mix::Mix;
use super::program::{Atom, Prices, Program};
use crate::linear::dot;

/// The most LPs solved for one set of atoms, with more gate planes each time.
const MOST_CUTS: usize = 60;

/// A column whose entries exceed this is scaled down to it.
const LARGEST_ENTRY: f64 = 1e3;

/// The least and the most that each limit may be priced at. A mix may break a limit, and then pays the most.
pub(super) type Ranges = [(f64, f64); 2];

/// The master's answer.
pub(super) struct Plan {
    pub mix: Mix,
    pub prices: Prices,
    /// The mix's cost, with what it pays or is paid for the limits.
    pub value: f64,
}

pub(super) struct Master<'a> {
    program: &'a Program,
    /// Each with the number of solves since it had weight.
    atoms: Vec<(Arc<Atom>, usize)>,
    cuts: Vec<Cuts>,
    /// The size of each limit's entries among the atoms that matter.
    units: [f64; 2],
}

impl<'a> Master<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { program, atoms: Vec::new(), cuts: program.groups.iter().map(Cuts::new).collect(), units: [0.0; 2] }
    }

    /// The gate prices of even traffic.
    pub fn even_gate_prices(&self) -> Vec<f64> {
        self.cuts.iter().flat_map(|cuts| cuts.planes[0].clone()).collect()
    }

    /// Adds an atom, and forgets those that have long been idle, as far as memory requires.
    pub fn add(&mut self, atom: Arc<Atom>) {
        let rows = self.program.limits.iter().flatten().count() + self.program.gate_count();
        let room = 3 * rows + (8 * rows).min(20_000_000 / (atom.policy.len() + 1));
        while self.atoms.len() > room {
            let idlest = (0..self.atoms.len()).max_by_key(|&index| self.atoms[index].1);
            self.atoms.remove(idlest.unwrap_or(0));
        }
        self.atoms.push((atom, 0));
    }

    /// Solves the LP to a small fraction of `gap`, with the limits priced within `ranges`. `None` if the LP solver fails.
    pub fn solve(&mut self, centre: &Prices, ranges: &Ranges, gap: f64) -> Option<Plan> {
        for attempt in 1.. {
            let (weights, plane_weights, prices) = self.solve_lp(centre, ranges, gap)?;
            let parts = self.atoms.iter().zip(&weights).filter(|(_, w)| **w > 0.0);
            let mut mix = Mix::new(parts.map(|((atom, _), &weight)| (atom.clone(), weight)).collect());
            let (mut separated, slack) = (false, 0.02 * gap / self.cuts.len() as f64);
            for (cuts, weights) in self.cuts.iter_mut().zip(&plane_weights) {
                cuts.thin(weights);
                separated |= attempt < MOST_CUTS && cuts.separate(&mix.entries, slack);
                mix.cost += cuts.term(&mix.entries);
            }
            if separated {
                continue;
            }
            self.atoms.iter_mut().zip(&weights).for_each(|((_, idle), &w)| *idle = if w > 0.0 { 0 } else { *idle + 1 });
            let mut value = mix.value(centre.haste);
            for (i, limit) in self.program.limits.iter().enumerate().filter_map(|(i, limit)| Some((i, (*limit)?))) {
                self.units[i] = mix.parts.iter().map(|(atom, weight)| weight * (atom.usage[i] - limit).abs()).sum();
                let excess = mix.usage[i] - limit;
                value += excess * if excess > 0.0 { ranges[i].1 } else { ranges[i].0 };
            }
            return Some(Plan { mix, prices, value });
        }
        None
    }

    /// The LP is posed in differences from the present prices and in units of the gap, so that the LP solver's own
    /// tolerance is a small fraction of what is left to gain. Returns the atoms' weights, the planes' and the prices.
    fn solve_lp(&self, centre: &Prices, ranges: &Ranges, gap: f64) -> Option<(Vec<f64>, Vec<Vec<f64>>, Prices)> {
        let limits = &self.program.limits;
        let atoms = || self.atoms.iter().map(|(atom, _)| atom);
        let least = atoms().map(|atom| centre.of(atom, limits)).fold(f64::INFINITY, f64::min);
        let costs: Vec<f64> = atoms().map(|atom| (centre.of(atom, limits) - least) / gap).collect();
        let active: Vec<(usize, f64, f64)> = (0..2)
            .filter_map(|i| Some((i, limits[i]?, self.units[i].max(gap / ranges[i].1.max(f64::MIN_POSITIVE)))))
            .collect();
        let limit_rows: Vec<Vec<f64>> = active
            .iter()
            .map(|&(i, limit, unit)| atoms().map(|atom| (atom.usage[i] - limit) / unit).collect())
            .collect();
        let plane_rows: Vec<Vec<Vec<f64>>> = self.cuts.iter().map(|cuts| self.plane_rows(cuts, centre, gap)).collect();
        let shrink = |k: usize| {
            let largest = limit_rows.iter().fold(costs[k].abs(), |most, row| most.max(row[k].abs()));
            let gates = dot(&centre.gates.iter().map(|g| g.abs()).collect::<Vec<_>>(), &self.atoms[k].0.entries);
            (LARGEST_ENTRY / largest.max(gates / self.program.scale(least))).min(1.0)
        };
        let shrinks: Vec<f64> = (0..costs.len()).map(shrink).collect();
        let all_rows = limit_rows.iter().chain(plane_rows.iter().flatten()).chain([&costs, &shrinks]);
        if all_rows.flatten().any(|entry| !entry.is_finite()) {
            return None;
        }

        let mut variables = ProblemVariables::new();
        let weights = variables.add_vector(variable().min(0), costs.len());
        let over = variables.add_vector(variable().min(0), active.len());
        let under = variables.add_vector(variable().min(0), active.len());
        let terms = variables.add_vector(variable(), self.cuts.len());
        let sum = |row: &[f64]| -> Expression { (0..row.len()).map(|k| row[k] * shrinks[k] * weights[k]).sum() };
        let mut objective = sum(&costs) + terms.iter().sum::<Expression>();
        for (row, &(i, _, unit)) in active.iter().enumerate() {
            objective += ((ranges[i].1 - centre.limits[i]) * unit / gap).min(1e12) * over[row];
            objective += ((centre.limits[i] - ranges[i].0) * unit / gap).min(1e12) * under[row];
        }
        let mut lp = variables.minimise(objective).using(microlp).set_presolve(false);
        lp.add_constraint(constraint!(sum(&vec![1.0; costs.len()]) == 1));
        let mut limit_constraints = Vec::new();
        for (row, entries) in limit_rows.iter().enumerate() {
            limit_constraints.push(lp.add_constraint(constraint!(sum(entries) - over[row] + under[row] == 0)));
        }
        let mut plane_constraints = Vec::new();
        for (rows, &term) in plane_rows.iter().zip(&terms) {
            plane_constraints
                .push(rows.iter().map(|row| lp.add_constraint(constraint!(sum(row) <= term))).collect::<Vec<_>>());
        }

        let mut solution = lp.solve().ok()?;
        let weights: Vec<f64> = weights.iter().zip(&shrinks).map(|(&w, s)| (solution.value(w) * s).max(0.0)).collect();
        let duals = solution.compute_dual();
        let mut prices = centre.clone();
        for (&(i, _, unit), row) in active.iter().zip(limit_constraints) {
            prices.limits[i] = (centre.limits[i] - duals.dual(row) * gap / unit).max(ranges[i].0).min(ranges[i].1);
        }
        let plane_weights: Vec<Vec<f64>> = plane_constraints
            .into_iter()
            .map(|rows| rows.into_iter().map(|row| (-duals.dual(row)).max(0.0)).collect())
            .collect();
        for (cuts, weights) in self.cuts.iter().zip(&plane_weights) {
            prices.gates[cuts.group.gates.clone()].copy_from_slice(&cuts.slopes(weights)?);
        }
        (weights.iter().sum::<f64>() > 0.5).then_some((weights, plane_weights, prices))
    }

    /// For each plane and atom, how far the plane lies above the present prices at the atom's entries.
    fn plane_rows(&self, cuts: &Cuts, centre: &Prices, gap: f64) -> Vec<Vec<f64>> {
        let gates = cuts.group.gates.clone();
        let row = |plane: &Vec<f64>| {
            let tilt: Vec<f64> = plane.iter().zip(&centre.gates[gates.clone()]).map(|(slope, g)| slope - g).collect();
            self.atoms.iter().map(|(atom, _)| dot(&tilt, &atom.entries[gates.clone()]) / gap).collect()
        };
        cuts.planes.iter().map(row).collect()
    }
}
