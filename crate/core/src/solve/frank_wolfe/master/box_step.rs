//! The box step. The master's duals jump about while it has few atoms, so each price moves within a box that widens for
//! as long as the duals press on its edge.

use std::ptr;

use super::Restricted;
use crate::linear::{ROUNDING, add_multiple, dot};
use crate::solve::frank_wolfe::log::Rule;
use crate::solve::program::{Atom, FirstPrice, Prices, Program};
use crate::solve::tuning::ray::CUT_OFF;
use crate::solve::tuning::step::*;

/// How far one price may move.
#[derive(Clone, Copy, Debug)]
struct Radius {
    length: f64,
    /// How many moves in a row have ended on the edge: up if positive, down if negative.
    streak: i32,
}

impl Radius {
    fn new(length: f64) -> Self {
        Self { length, streak: 0 }
    }

    fn after(mut self, change: f64, growth: f64) -> Self {
        let direction = if change.abs() >= EDGE * self.length { change.signum() as i32 } else { 0 };
        self.streak = if self.streak.signum() == direction { self.streak + direction } else { direction };
        self.length = match self.streak.abs() {
            0 => (FIT * change.abs()).max(self.length / FIT),
            // The factor is squared from the fourth such move on, and cubed from the fifth.
            streak => (self.length.max(change.abs()) * growth.powi((streak - 2).clamp(1, 3))).min(RADIUS_RANGE.1),
        };
        self
    }
}

pub struct BoxStep<'a> {
    program: &'a Program,
    /// The centre of the box.
    pub prices: Prices,
    radii: Vec<Option<Radius>>,
    /// The gap before the last move, if that was a secant step.
    secant_gap: Option<f64>,
    /// The centre and the radii before each move.
    earlier: Vec<(Vec<f64>, Vec<Option<Radius>>)>,
}

impl<'a> BoxStep<'a> {
    /// A row starts at its earlier price if that is not 0, and otherwise at its own guess.
    pub fn new(program: &'a Program, earlier: Option<&Prices>) -> Self {
        let first = |row: usize| match (earlier.map_or(0.0, |earlier| earlier.rows[row]), program.rows[row].first_price)
        {
            (price, _) if price != 0.0 => (price, Some(Radius::new(WARM_RADIUS * price.abs()))),
            (_, FirstPrice::Fixed(price)) if price > 0.0 => (price, Some(Radius::new(COLD_RADIUS * price))),
            _ => (0.0, None),
        };
        let (rows, radii) = (0..program.rows.len()).map(first).unzip();
        Self {
            program,
            prices: Prices { rows, tie: earlier.map_or(0.0, |earlier| earlier.tie) },
            radii,
            secant_gap: None,
            earlier: Vec::new(),
        }
    }

    /// Takes note of a new atom. The price of each limit that it may break gets room to change the Lagrangian by `least`.
    pub fn open(&mut self, atom: &Atom, least: f64) {
        let program = self.program;
        let least = least.max(LEAST_MOVE * self.prices.of(atom, program).abs());
        let is_linked = program.linked_slacks().next().is_some();
        for (index, row) in program.rows[program.limits()].iter().enumerate() {
            if let (None, FirstPrice::ShareOfCost(share)) = (self.radii[index], row.first_price) {
                let price = share * program.scale(atom.cost);
                self.prices.rows[index] = price;
                self.radii[index] = Some(Radius::new(GUESSED_RADIUS * price));
            }
            if atom.usage[index] > row.bound || is_linked {
                self.widen(atom, index, least / atom.usage[index].abs().max(row.size));
            }
        }
    }

    /// The same room for the coupled rows, at some usage, or at that of a ray which uses a row more.
    pub fn open_coupled(&mut self, atom: &Atom, usage: &[f64], of_rays: &[f64], least: f64) {
        for term in &self.program.terms {
            let total = term.sum(usage);
            term.rows
                .clone()
                .filter(|_| total > 0.0)
                .for_each(|row| self.widen(atom, row, least / total.max(of_rays[row])));
        }
    }

    fn remember(&mut self) {
        self.earlier.push((self.prices.rows.clone(), self.radii.clone()));
    }

    /// Puts some rows' prices somewhere else altogether.
    pub fn jump(&mut self, prices: impl IntoIterator<Item = (usize, f64)>) {
        self.remember();
        for (row, price) in prices {
            self.prices.rows[row] = price;
            self.radii[row] = Some(Radius::new(JUMPED_RADIUS * price.abs().max(RADIUS_RANGE.0)));
        }
    }

    /// Forgets all moves, and starts from some prices or the first. A limit's that is worth at most `least` is no guide
    /// to its radius.
    pub fn restart(&mut self, prices: Option<&Prices>, least: f64) {
        let program = self.program;
        let tie = self.prices.tie;
        *self = Self::new(program, None);
        self.prices.tie = tie;
        self.jump(prices.iter().flat_map(|prices| prices.rows.iter().copied().enumerate()));
        for row in program.limits() {
            self.radii[row].take_if(|_| self.prices.rows[row].abs() * program.rows[row].size <= least);
        }
    }

    /// Moves back towards the latest prices at which a ray is not negative, to where it breaks even, and takes their
    /// box. Returns whether it had to and could.
    pub fn backtrack(&mut self, ray: &Atom, point: &Atom) -> bool {
        let program = self.program;
        let tie = self.prices.tie;
        let height = |rows: &[f64], share: f64| Prices { rows: rows.into(), tie }.height(ray, share, point, program);
        let is_safe = |rows: &[f64]| height(rows, CUT_OFF.0) >= 0.0;
        let latest = self.earlier.iter().rposition(|(rows, _)| is_safe(rows));
        let Some(latest) = latest.filter(|_| !is_safe(&self.prices.rows)) else { return false };
        self.earlier.truncate(latest + 1);
        let (safe, radii) = &self.earlier[latest];
        let above = height(safe, 0.0).max(0.0);
        let share = above / (above - height(&self.prices.rows, 0.0));
        if !(0.0..=1.0).contains(&share) {
            return false;
        }
        for (row, price) in self.prices.rows.iter_mut().enumerate() {
            let parts = [(1.0 - share) * safe[row], share * *price];
            *price = parts[0] + parts[1];
            let mut most = f64::INFINITY;
            if let (false, FirstPrice::Fixed(first)) = (program.limits().contains(&row), program.rows[row].first_price)
            {
                // A mix of valid prices is valid, and so is any lower price.
                *price -= ROUNDING * (parts[0].abs() + parts[1].abs());
                most = price.abs().max(first);
            }
            self.radii[row] = radii[row].map(|radius| Radius::new(radius.length.min(most)));
        }
        self.secant_gap = None;
        true
    }

    /// The master cannot see a move too small to matter, and would leave the price where it is for ever.
    fn widen(&mut self, atom: &Atom, row: usize, length: f64) {
        if self.radius(row, atom).length < length {
            self.radii[row] = Some(Radius::new(length.min(RADIUS_RANGE.1)));
        }
    }

    /// Where each price may go next.
    pub fn ranges(&self, atom: &Atom) -> Vec<(f64, f64)> {
        let range = |(row, &price): (usize, &f64)| {
            let radius = self.radius(row, atom).length.max(LEAST_MOVE * price.abs());
            (price - radius, price + radius)
        };
        self.signed(self.prices.rows.iter().enumerate().map(range).collect())
    }

    /// Ranges in which the limits' prices are so free that the master meets the limits if it can.
    pub fn wide_ranges(&self, atom: &Atom) -> Vec<(f64, f64)> {
        let mut ranges = self.ranges(atom);
        for (least, most) in &mut ranges[self.program.limits()] {
            *most = WIDE * most.max(-*least);
            *least = -*most;
        }
        self.signed(ranges)
    }

    /// A limit's price is never negative, except as far as a linked slack variable allows.
    fn signed(&self, mut ranges: Vec<(f64, f64)>) -> Vec<(f64, f64)> {
        for row in self.program.limits() {
            let floor = self.program.rows[row].slack_in.map_or(0.0, |(other, rate)| -rate * ranges[other].1);
            ranges[row].0 = ranges[row].0.max(floor);
        }
        ranges
    }

    /// The first radius is a part of what the atom pays for all that it uses.
    fn radius(&self, row: usize, atom: &Atom) -> Radius {
        let usage = atom.usage[row].abs().max(self.program.rows[row].size).max(RADIUS_RANGE.0);
        self.radii[row].unwrap_or(Radius::new(FIRST_RADIUS * self.program.scale(atom.cost) / usage))
    }

    /// Moves to the master's duals, or to a better guess.
    ///
    /// The duals only bisect. Where the atoms respond smoothly to the prices, the mix of the prices that made them is a
    /// secant step, which converges faster. It is taken for as long as the gap falls faster than by bisection.
    pub fn follow(&mut self, solved: &Restricted, atom: &Atom, gap: f64) -> Rule {
        let mut duals = solved.prices.clone();
        let parts = &solved.mix.parts;
        let is_near = |made: &[f64]| {
            !made.is_empty()
                && made.iter().zip(&duals).all(|(made, dual)| (made - dual).abs() <= SECANT_NEEDS.0 * dual.abs())
        };
        let near = parts.iter().all(|(atom, _)| is_near(&atom.prices));
        let gaining = self.secant_gap.take().is_none_or(|before| gap < SECANT_NEEDS.1 * before);
        if near && gaining && solved.is_balanced && self.program.terms.is_empty() {
            duals.iter_mut().for_each(|dual| *dual *= SECANT_KEEPS);
            for (part, weight) in parts {
                add_multiple(&mut duals, (1.0 - SECANT_KEEPS) * weight, &answered_by(part, atom, solved));
            }
            self.secant_gap = Some(gap);
        }
        self.move_to(&duals, atom);
        if self.secant_gap.is_some() { Rule::Secant } else { Rule::Duals }
    }

    /// Moves the centre, and fits each radius to its move.
    pub fn move_to(&mut self, prices: &[f64], atom: &Atom) {
        self.remember();
        for (row, &price) in prices.iter().enumerate() {
            let change = price - std::mem::replace(&mut self.prices.rows[row], price);
            let wary = self.program.may_have_rays && (change < 0.0 || !self.program.limits().contains(&row));
            if change != 0.0 {
                self.radii[row] = Some(self.radius(row, atom).after(change, if wary { WARY_GROWTH } else { GROWTH }));
            }
        }
        for (row, other) in self.program.limits().filter_map(|row| Some((row, self.program.rows[row].opposite?))) {
            let common = self.prices.rows[row].min(self.prices.rows[other]);
            [row, other].into_iter().for_each(|end| self.prices.rows[end] -= common);
        }
    }
}

/// The prices to which a part of the master's mix is the best reply. The duals of two parts lie between theirs. An older
/// part that was made on the newest one's side of them was a rough reply, and belongs as far on the other side.
fn answered_by(part: &Atom, newest: &Atom, solved: &Restricted) -> Vec<f64> {
    let beyond =
        |atom: &Atom| -> Vec<f64> { solved.prices.iter().zip(&atom.prices).map(|(d, made)| d - made).collect() };
    let is_older = match &solved.mix.parts[..] {
        [(a, _), (b, _)] => !ptr::eq(part, newest) && (ptr::eq(&**a, newest) || ptr::eq(&**b, newest)),
        _ => false,
    };
    if is_older && dot(&beyond(newest), &beyond(part)) > 0.0 {
        return solved.prices.iter().zip(beyond(newest)).map(|(dual, by)| dual + by).collect();
    }
    part.prices.clone()
}
