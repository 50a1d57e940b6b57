//! The master problem: the cheapest convex mix of the atoms so far. Its duals are the next prices.
//!
//! It has the program's rows. A row need not balance: what is over is bought at the most that its price may be, and
//! what is under is sold at the least. So the master is always feasible, and its duals stay in range.

mod box_step;
mod bundle;
mod lp;
mod newton;
mod patterns;
mod scaling;

use std::sync::Arc;

pub use box_step::BoxStep;
use lp::Column;
use patterns::Patterns;
use scaling::Scaling;

use crate::job::pause;
use crate::linear::dot;
use crate::solve::program::{Atom, Mix, Prices, Program};
use crate::solve::tuning::master::*;
use crate::solve::tuning::step::{LEAST_MOVE, NEWTON_BOXES, NEWTON_GAIN};
use crate::solve::tuning::tolerance::FOR_VALID_PRICES;
use crate::solve::tuning::{MOST_FLOATS, ray};

/// The optimum of the restricted master.
pub struct Restricted {
    pub mix: Mix,
    /// The price of each row. Those of the coupling terms are valid.
    pub prices: Vec<f64>,
    /// The mix's cost, with what it pays or is paid for unbalanced rows.
    pub value: f64,
    /// By how much the coupling terms exceed what the LP paid for its patterns.
    pub unpaid: f64,
    /// Whether no price is held back by its range.
    pub is_balanced: bool,
}

pub struct Master<'a> {
    program: &'a Program,
    /// Each with the number of solves since it had weight.
    atoms: Vec<(Arc<Atom>, usize)>,
    patterns: Vec<Patterns<'a>>,
    /// What each column of the last solution put into the rows.
    parts: Vec<Vec<f64>>,
    /// By how much that solution cost more than the best atom's Lagrangian.
    gap: f64,
}

impl<'a> Master<'a> {
    pub fn new(program: &'a Program) -> Self {
        let patterns = program.terms.iter().map(Patterns::new).collect();
        Self { program, atoms: Vec::new(), patterns, parts: Vec::new(), gap: f64::INFINITY }
    }

    /// Adds an atom, and forgets the one that has been idle longest if memory requires. Rays and other atoms never
    /// crowd each other out.
    pub fn add(&mut self, atom: Arc<Atom>) {
        let rows = self.program.rows.len();
        let room = ATOMS_PER_ROW.0 * rows + (ATOMS_PER_ROW.1 * rows).min(MOST_FLOATS / (atom.policy.len() + 1));
        let kin = || (0..self.atoms.len()).rev().filter(|&index| self.atoms[index].0.is_ray == atom.is_ray);
        if let Some(idlest) = kin().max_by_key(|&index| self.atoms[index].1).filter(|_| kin().count() > room) {
            self.atoms.remove(idlest);
        }
        self.atoms.push((atom, 0));
    }

    pub fn into_atoms(self) -> Vec<Arc<Atom>> {
        self.atoms.into_iter().map(|(atom, _)| atom).collect()
    }

    /// A ray whose cycle costs less than nothing at the prices, so that the oracle need not be asked.
    pub fn negative_ray(&self, prices: &Prices, other: &Atom) -> Option<Arc<Atom>> {
        self.rays().find(|ray| prices.height(ray, ray::CUT_OFF.0, other, self.program) < 0.0).cloned()
    }

    /// For each row, the most that any ray uses of it.
    pub fn most_usage_of_rays(&self) -> Vec<f64> {
        (0..self.program.rows.len()).map(|row| self.rays().map(|ray| ray.usage[row]).fold(0.0, f64::max)).collect()
    }

    fn rays(&self) -> impl Iterator<Item = &Arc<Atom>> {
        self.atoms.iter().map(|(atom, _)| atom).filter(|atom| atom.is_ray)
    }

    /// The least Lagrangian of the atoms so far, which the dual function is not above.
    fn least_lagrangian(&self, prices: &Prices) -> f64 {
        self.atoms.iter().map(|(atom, _)| prices.of(atom, self.program)).fold(f64::INFINITY, f64::min)
    }

    /// The prices of a Newton step on the dual, unless the atoms so far show that it would gain too little.
    pub async fn newton(
        &self,
        centre: &Prices,
        ranges: &[(f64, f64)],
        atom: &Atom,
        curvature: &[Vec<f64>],
    ) -> Option<Prices> {
        let program = self.program;
        let now = centre.of(atom, program);
        let mut shrunk = ranges.to_vec();
        for &share in if program.terms.is_empty() { &NEWTON_BOXES[..1] } else { &NEWTON_BOXES } {
            for ((shrunk, (least, most)), price) in
                shrunk.iter_mut().zip(ranges).zip(&centre.rows).filter(|_| share < 1.0)
            {
                *shrunk = (price + share * (least - price), price + share * (most - price));
            }
            let Some(mut rows) = newton::step(program, &centre.rows, &shrunk, &atom.usage, curvature).await else {
                continue;
            };
            self.make_valid(&mut rows, atom.cost, &atom.usage);
            let prices = Prices { rows, ..*centre };
            let first_order = prices.of(atom, program) - now;
            if first_order > 0.0 && self.least_lagrangian(&prices) - now >= NEWTON_GAIN * first_order {
                return Some(prices);
            }
        }
        None
    }

    /// The prices of a Newton step that stops at the kinks which the atoms show.
    pub fn bundle(
        &self,
        centre: &Prices,
        ranges: &[(f64, f64)],
        atom: &Atom,
        curvature: &[Vec<f64>],
    ) -> Option<Prices> {
        let program = self.program;
        let now = centre.of(atom, program);
        let plane = |atom: &Atom| bundle::Plane {
            height: centre.of(atom, program) - now,
            slopes: atom.usage.iter().zip(&program.rows).map(|(used, row)| used - row.bound).collect(),
        };
        let planes: Vec<_> = self.atoms.iter().rev().map(|(atom, _)| plane(atom)).collect();
        let steps: Vec<_> =
            ranges.iter().zip(&centre.rows).map(|((least, most), price)| (least - price, most - price)).collect();
        let moves = bundle::step(&planes, &steps, curvature)?;
        let rows =
            centre.rows.iter().zip(moves).zip(ranges).map(|((price, by), range)| (price + by).max(range.0)).collect();
        Some(Prices { rows, ..*centre })
    }

    /// Makes the coupling terms' prices valid, with a margin that costs a point of the polytope next to nothing.
    fn make_valid(&self, prices: &mut [f64], cost: f64, usage: &[f64]) {
        let program = self.program;
        let scale = program.scale(cost);
        let size = scale + dot(&prices[program.limits()], usage).abs();
        let margin = FOR_VALID_PRICES.0 * program.tolerance * (FOR_VALID_PRICES.1 * scale / size).min(1.0);
        program.make_valid(prices, margin);
    }

    /// Offers each coupling term the pattern of some usage, and returns its gradient there, as rows with their prices.
    pub fn linearise(&mut self, usage: &[f64]) -> Vec<(usize, f64)> {
        let mut prices = Vec::new();
        for patterns in &mut self.patterns {
            let term = patterns.term;
            let total = term.sum(usage);
            let shares: Vec<f64> = term.part_of(usage).iter().map(|used| used / total).collect();
            let gradient = term.function.gradient(&shares);
            if gradient.iter().all(|price| price.is_finite()) {
                prices.extend(term.rows.clone().zip(gradient));
                patterns.offer(shares);
            }
        }
        prices
    }

    /// Solves with each price within its range. A gap below `finest` does not matter. `None` if the LP solver fails.
    ///
    /// The LP is scaled by the gap that it finds, so the first try goes by the last one.
    pub async fn solve(&mut self, centre: &Prices, ranges: &[(f64, f64)], finest: f64) -> Option<Restricted> {
        let lagrangians = self.atoms.iter().map(|(atom, _)| (centre.of(atom, self.program), atom));
        let (least, best) = lagrangians.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let imbalance = |i: usize| (best.usage[i] - self.program.rows[i].bound).abs() * (ranges[i].1 - ranges[i].0);
        let widest = (0..ranges.len()).map(imbalance).sum::<f64>().max(finest);
        let mut unit = self.gap.clamp(finest, widest);
        let mut solved = None;
        for _ in 0..MOST_UNITS {
            solved = self.solve_with_patterns(centre, ranges, unit).await.or(solved);
            self.gap =
                solved.as_ref().map_or(UNIT_GROWTH * unit, |solved| (solved.value - least).clamp(finest, widest));
            if (unit / UNIT_RANGE..unit * UNIT_RANGE).contains(&self.gap) {
                break;
            }
            unit = self.gap;
        }
        solved
    }

    /// Solves to a small fraction of `gap`, offering more patterns for as long as they pay.
    async fn solve_with_patterns(&mut self, centre: &Prices, ranges: &[(f64, f64)], gap: f64) -> Option<Restricted> {
        let mut solved = self.solve_once(centre, ranges, gap)?;
        for _ in 0..MOST_PATTERNS {
            if self.patterns.is_empty() || !self.offer_patterns(&solved, centre, gap) {
                break;
            }
            pause().await;
            let Some(better) = self.solve_once(centre, ranges, gap) else { break };
            solved = better;
        }
        self.make_valid(&mut solved.prices, solved.mix.cost, &solved.mix.usage);
        for (atom, idle) in &mut self.atoms {
            *idle = if solved.mix.parts.iter().any(|part| Arc::ptr_eq(&part.0, atom)) { 0 } else { *idle + 1 };
        }
        pause().await;
        Some(solved)
    }

    /// Offers its best pattern to each term whose prices would cost too much to make valid: at the mix, or at some other
    /// atom, which may use its rows far more. Returns whether there is one.
    fn offer_patterns(&mut self, solved: &Restricted, centre: &Prices, gap: f64) -> bool {
        let program = self.program;
        let mut prices = Prices { rows: solved.prices.clone(), ..*centre };
        let before = self.least_lagrangian(&prices);
        program.make_valid(&mut prices.rows, 0.0);
        let is_dear = before - self.least_lagrangian(&prices) > gap;
        let enough = PATTERN_GAIN * gap / self.patterns.len() as f64;
        let mut offered = false;
        for patterns in &mut self.patterns {
            let term = patterns.term;
            let (shares, excess) = term.function.best_pattern(term.part_of(&solved.prices));
            let paid = dot(term.part_of(&solved.prices), term.part_of(&solved.mix.usage)).abs();
            if excess * (paid + solved.mix.cost.abs().min(1.0)).max(gap) > enough
                || (is_dear && excess > LEAST_EXCESS * program.tolerance)
            {
                patterns.offer(shares);
                offered = true;
            }
        }
        offered
    }

    /// The atoms, the patterns, and then the slack variables. Costs are reduced costs at the present prices, so that
    /// nothing large cancels in the LP.
    fn columns(&self, centre: &Prices, ranges: &[(f64, f64)], least: f64) -> Vec<Column> {
        let program = self.program;
        let mut columns = Vec::new();
        let mut add = |cost, weight, entry: &dyn Fn(usize) -> f64| {
            columns.push(Column { cost, weight, entries: (0..ranges.len()).map(entry).collect() });
        };
        for (atom, _) in &self.atoms {
            let entry = |row: usize| atom.usage[row] - program.rows[row].bound;
            add(centre.of(atom, program) - least, 1.0, &entry);
        }
        for Patterns { term, columns: patterns } in &self.patterns {
            for pattern in patterns {
                let cost = (pattern.cost - dot(&pattern.shares, term.part_of(&centre.rows))).max(0.0);
                add(cost, 0.0, &|row| {
                    if term.rows.contains(&row) { -pattern.shares[row - term.rows.start] } else { 0.0 }
                });
            }
        }
        for (own, (least, most)) in ranges.iter().enumerate() {
            add(most - centre.rows[own], 0.0, &|row| -f64::from(row == own));
            add(centre.rows[own] - least, 0.0, &|row| f64::from(row == own));
        }
        for (own, other, rate) in program.linked_slacks() {
            let cost = centre.rows[own] + rate * centre.rows[other];
            add(cost, 0.0, &|row| f64::from(row == own) + rate * f64::from(row == other));
        }
        columns
    }

    /// One LP.
    fn solve_once(&mut self, centre: &Prices, ranges: &[(f64, f64)], gap: f64) -> Option<Restricted> {
        let program = self.program;
        let least = self.least_lagrangian(centre);
        let columns = self.columns(centre, ranges, least);
        let mut scaling = Scaling::new(&ranges.iter().map(|(least, most)| gap / (most - least)).collect::<Vec<_>>());
        self.parts.iter().for_each(|part| scaling.take_in(part.clone()));
        let (amounts, changes) = lp::solve(&columns, &scaling, gap)?;

        let parts: Vec<_> =
            self.atoms.iter().zip(&amounts).filter(|p| *p.1 > 0.0).map(|(a, &w)| (a.0.clone(), w)).collect();
        let mix = (!parts.is_empty()).then(|| Mix::new(program, parts))?;
        let moved = |row: usize| (centre.rows[row] + changes[row]).max(ranges[row].0).min(ranges[row].1);
        let mut prices: Vec<f64> = (0..ranges.len()).map(moved).collect();
        program.linked_slacks().for_each(|(own, other, rate)| prices[other] = prices[other].max(-prices[own] / rate));
        let mut bought = &amounts[self.atoms.len()..];
        let mut unpaid = 0.0;
        for patterns in &mut self.patterns {
            let (own, rest) = bought.split_at(patterns.columns.len());
            let paid: f64 = patterns.columns.iter().zip(own).map(|(pattern, amount)| pattern.cost * amount).sum();
            unpaid += patterns.term.value(&mix.usage) - paid;
            patterns.thin(own);
            bought = rest;
        }
        let used = columns.iter().zip(&amounts).filter(|(_, amount)| **amount > 0.0);
        self.parts = used.clone().map(|(column, amount)| column.entries.iter().map(|e| amount * e).collect()).collect();
        let is_balanced = prices.iter().zip(ranges).all(|(&price, (least, most))| {
            price == 0.0 || (least + LEAST_MOVE * price.abs() < price && price + LEAST_MOVE * price.abs() < *most)
        });
        let value = least + used.map(|(column, amount)| column.cost * amount).sum::<f64>();
        Some(Restricted { mix, prices, value, unpaid, is_balanced })
    }
}
