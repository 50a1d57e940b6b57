//! The master problem: the cheapest convex mix of the atoms so far. Its duals are the next prices.
//!
//! It has a row for each limit and each gate. A row need not balance: what is over is bought at the most that its
//! price may be, and what is under is sold at the least. So the master is always feasible, and its duals stay in range.

use std::sync::Arc;

use super::frame::Frame;
use super::lp::{self, Column};
use super::mix::Mix;
use super::program::{Atom, LOSS, Prices, Program, STEPS};
use super::traffic::Traffic;
use crate::linear::dot;

/// The most LPs solved for one set of atoms, with more patterns of gate traffic each time.
const MOST_PATTERNS: usize = 12;

/// The master's answer.
pub(super) struct Plan {
    pub mix: Mix,
    /// The price of each row. Those of the gates are valid.
    pub prices: Vec<f64>,
    /// The mix's cost, with what it pays or is paid for unbalanced rows.
    pub value: f64,
    /// By how much the gate terms exceed what the LP paid for its patterns.
    pub unpaid: f64,
    /// Whether no price is held back by its range.
    pub is_balanced: bool,
}

pub(super) struct Master<'a> {
    program: &'a Program,
    /// Each with the number of solves since it had weight.
    atoms: Vec<(Arc<Atom>, usize)>,
    traffic: Vec<Traffic>,
    /// What each column of the last solution put into the rows.
    parts: Vec<Vec<f64>>,
    /// By how much that solution cost more than the best atom's Lagrangian.
    gap: f64,
}

impl<'a> Master<'a> {
    pub fn new(program: &'a Program) -> Self {
        let traffic = program.groups.iter().map(Traffic::new).collect();
        Self { program, atoms: Vec::new(), traffic, parts: Vec::new(), gap: f64::INFINITY }
    }

    /// Adds an atom, and forgets those that have long been idle, as far as memory requires.
    pub fn add(&mut self, atom: Arc<Atom>) {
        let rows = self.program.rows().count();
        let room = 3 * rows + (8 * rows).min(20_000_000 / (atom.policy.len() + 1));
        while self.atoms.len() > room {
            let idlest = (0..self.atoms.len()).rev().max_by_key(|&index| self.atoms[index].1);
            self.atoms.remove(idlest.unwrap_or(0));
        }
        self.atoms.push((atom, 0));
    }

    /// Offers each group the pattern of some traffic, and gives the prices of the gates at which that breaks even.
    pub fn linearise(&mut self, usage: &[f64]) -> Vec<(usize, f64)> {
        let mut prices = Vec::new();
        for traffic in &mut self.traffic {
            let (rows, total) = (traffic.group.rows.clone(), usage[traffic.group.rows.clone()].iter().sum::<f64>());
            let shares: Vec<f64> = usage[rows.clone()].iter().map(|entries| entries / total).collect();
            let tangent = traffic.tangent(&shares);
            if tangent.iter().all(|price| price.is_finite()) {
                prices.extend(rows.zip(tangent));
                traffic.offer(shares);
            }
        }
        prices
    }

    /// Solves with each price within its range. A gap below `finest` does not matter. `None` if the LP solver fails.
    ///
    /// The LP is scaled by the gap that it finds, so the first try goes by the last one.
    pub fn solve(&mut self, centre: &Prices, ranges: &[(f64, f64)], finest: f64) -> Option<Plan> {
        let lagrangians = self.atoms.iter().map(|(atom, _)| (centre.of(atom, self.program), atom));
        let (least, best) = lagrangians.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let imbalance = |(row, limit): (usize, f64)| (best.usage[row] - limit).abs() * (ranges[row].1 - ranges[row].0);
        let widest = self.program.rows().map(imbalance).sum::<f64>().max(finest);
        let (mut unit, mut plan) = (self.gap.clamp(finest, widest), None);
        for _ in 0..4 {
            plan = self.solve_with_patterns(centre, ranges, unit).or(plan);
            self.gap = plan.as_ref().map_or(1e4 * unit, |plan| (plan.value - least).clamp(finest, widest));
            if (1e-3 * unit..1e3 * unit).contains(&self.gap) {
                break;
            }
            unit = self.gap;
        }
        plan
    }

    /// Solves to a small fraction of `gap`, offering more patterns of gate traffic for as long as they pay.
    fn solve_with_patterns(&mut self, centre: &Prices, ranges: &[(f64, f64)], gap: f64) -> Option<Plan> {
        let mut plan = self.solve_once(centre, ranges, gap)?;
        for _ in 0..MOST_PATTERNS {
            let (mut offered, slack) = (false, 0.2 * gap / self.traffic.len() as f64);
            for traffic in &mut self.traffic {
                // Making the prices valid would cost the bound about this much.
                let ((shares, saving), group) = (traffic.bargain(&plan.prices), &traffic.group);
                let term = dot(&plan.prices[group.rows.clone()], &plan.mix.usage[group.rows.clone()]).abs();
                if saving * group.rows.len() as f64 / group.weight * (term + plan.mix.cost.abs().min(1.0)).max(gap)
                    > slack
                {
                    traffic.offer(shares);
                    offered = true;
                }
            }
            let Some(better) = offered.then(|| self.solve_once(centre, ranges, gap)).flatten() else { break };
            plan = better;
        }
        // The limits' prices pass on what the gates' safety costs, and may be worth far more than the mix.
        let scale = self.program.scale(plan.mix.cost);
        let size = scale + dot(&plan.prices[..=STEPS], &plan.mix.usage).abs();
        let safety = 0.05 * self.program.tolerance * (4.0 * scale / size).min(1.0);
        self.traffic.iter().for_each(|traffic| traffic.validate(&mut plan.prices, safety));
        for (atom, idle) in &mut self.atoms {
            *idle = if plan.mix.parts.iter().any(|part| Arc::ptr_eq(&part.0, atom)) { 0 } else { *idle + 1 };
        }
        Some(plan)
    }

    /// One LP, posed in differences from the present prices so that nothing large cancels in it.
    fn solve_once(&mut self, centre: &Prices, ranges: &[(f64, f64)], gap: f64) -> Option<Plan> {
        let (program, rows): (_, Vec<(usize, f64)>) = (self.program, self.program.rows().collect());
        let least = self.atoms.iter().map(|(atom, _)| centre.of(atom, program)).fold(f64::INFINITY, f64::min);
        let column = |cost, weight, entry: &dyn Fn(usize, f64) -> f64| Column {
            cost,
            weight,
            entries: rows.iter().map(|&(row, limit)| entry(row, limit)).collect(),
        };
        let mut columns = Vec::new();
        for (atom, _) in &self.atoms {
            columns.push(column(centre.of(atom, program) - least, 1.0, &|row, limit| atom.usage[row] - limit));
        }
        for (gates, pattern) in self.traffic.iter().flat_map(|t| t.patterns.iter().map(|p| (&t.group.rows, p))) {
            let cost = (pattern.cost - dot(&pattern.shares, &centre.rows[gates.clone()])).max(0.0);
            columns.push(column(cost, 0.0, &|row, _| {
                if gates.contains(&row) { -pattern.shares[row - gates.start] } else { 0.0 }
            }));
        }
        for &(own, _) in &rows {
            columns.push(column(ranges[own].1 - centre.rows[own], 0.0, &|row, _| -f64::from(row == own)));
            columns.push(column(centre.rows[own] - ranges[own].0, 0.0, &|row, _| f64::from(row == own)));
        }
        if program.rate > 0.0 {
            // Spare reach, which counts as delay.
            let spare = centre.rows[LOSS] + program.rate * centre.rows[STEPS];
            columns.push(column(spare, 0.0, &|row, _| [1.0, program.rate].get(row).copied().unwrap_or(0.0)));
        }
        let mut frame =
            Frame::new(&rows.iter().map(|&(row, _)| gap / (ranges[row].1 - ranges[row].0)).collect::<Vec<_>>());
        self.parts.iter().for_each(|part| frame.take_in(part.clone()));
        let (amounts, changes) = lp::solve(&columns, &frame, gap)?;

        let parts: Vec<_> =
            self.atoms.iter().zip(&amounts).filter(|p| *p.1 > 0.0).map(|(a, &w)| (a.0.clone(), w)).collect();
        let (mix, mut prices) = ((!parts.is_empty()).then(|| Mix::new(program, parts))?, centre.rows.clone());
        for (&(row, _), change) in rows.iter().zip(changes) {
            prices[row] = (prices[row] + change).max(ranges[row].0).min(ranges[row].1);
        }
        if prices[LOSS] < 0.0 {
            prices[STEPS] = prices[STEPS].max(-prices[LOSS] / program.rate);
        }
        let (mut bought, mut unpaid) = (&amounts[self.atoms.len()..], 0.0);
        for traffic in &mut self.traffic {
            let (own, rest) = bought.split_at(traffic.patterns.len());
            unpaid +=
                traffic.group.term(&mix.usage) - traffic.patterns.iter().zip(own).map(|(p, x)| p.cost * x).sum::<f64>();
            traffic.thin(own);
            bought = rest;
        }
        let used = columns.iter().zip(&amounts).filter(|(_, amount)| **amount > 0.0);
        self.parts = used.clone().map(|(column, amount)| column.entries.iter().map(|e| amount * e).collect()).collect();
        let is_balanced = rows.iter().all(|&(row, _)| {
            prices[row] == 0.0
                || (ranges[row].0 + 1e-9 * prices[row].abs() < prices[row]
                    && prices[row] + 1e-9 * prices[row].abs() < ranges[row].1)
        });
        Some(Plan {
            mix,
            prices,
            unpaid,
            is_balanced,
            value: least + used.map(|(column, amount)| column.cost * amount).sum::<f64>(),
        })
    }
}
