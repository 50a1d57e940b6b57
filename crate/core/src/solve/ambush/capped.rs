//! A program with some of the rows of a cap on ambush.

use std::sync::Arc;

use super::{Entries, odds};
use crate::solve::frank_wolfe::{Found, Start};
use crate::solve::program::{Atom, Mix, Name, Prices, Program, Row, usage};
use crate::solve::tuning::LIMIT_ROUNDING;
use crate::solve::tuning::ambush::NEW_ROWS;
use crate::{Problem, State, limits};

/// How much the loop may exceed the cap by, so that a cap with no slack can be met. What a policy gains by it counts
/// towards its gap.
const RELAXED: f64 = 1e-11;

pub struct Capped {
    /// With the rows of the cap so far.
    pub program: Arc<Program>,
    /// Without any.
    bare: Arc<Program>,
    /// Nothing, if the task has no cap.
    cap: Option<(f64, Entries)>,
}

impl Capped {
    /// Begins with the rows of those of some places that are exposed.
    pub fn new(problem: &Problem, program: Program, mut places: Vec<State>) -> Self {
        let cap = problem.task().max_ambush.map(|cap| (cap, Entries::new(problem, &program.polytope)));
        let program = Arc::new(program);
        let mut capped = Self { bare: program.clone(), program, cap };
        places.retain(|&place| capped.has_cap() && problem.exposed()[place]);
        if !places.is_empty() {
            capped.add(&places, &[]);
        }
        capped
    }

    pub fn has_cap(&self) -> bool {
        self.cap.is_some()
    }

    /// Whether a mix that meets the program's rows meets the whole cap.
    pub fn allows(&self, mix: &Mix) -> bool {
        self.broken(mix).is_empty()
    }

    /// Whether the program may have more rows.
    pub fn has_room(&self) -> bool {
        self.count() < limits::AMBUSH_ROWS.most
    }

    /// How many of the program's rows are the cap's.
    pub fn count(&self) -> usize {
        self.program.rows.len() - self.bare.rows.len()
    }

    /// The places that a mix enters too often, the busiest first.
    fn broken(&self, mix: &Mix) -> Vec<State> {
        let Some((cap, entries)) = &self.cap else { return Vec::new() };
        let entries = entries.of(&self.program.polytope, mix);
        let is_over = |&place: &State| entries[place] > cap + RELAXED + LIMIT_ROUNDING * (cap + RELAXED);
        let mut broken: Vec<State> = (0..entries.len()).filter(is_over).collect();
        broken.sort_by(|&a, &b| entries[b].total_cmp(&entries[a]));
        broken
    }

    /// Adds the rows that the last pass's mix breaks most, and returns where that pass ended, in the new program.
    pub fn add_rows_for(&mut self, mix: &Mix, found: Found) -> Start {
        let (broken, first) = (self.broken(mix), self.program.limits().end);
        let room = limits::AMBUSH_ROWS.most - self.count() - 1;
        let wanted = NEW_ROWS.0.max((NEW_ROWS.1 * self.count() as f64) as usize);
        let (worst, rest) = broken.split_at(wanted.min(room).max(1).min(broken.len()));
        self.add(worst, if room > 0 { rest } else { &[] });

        let (polytope, added) = (&self.program.polytope, &self.program.rows[first..self.program.limits().end]);
        let widened = |numbers: &[f64], more: &[f64]| [&numbers[..first], more, &numbers[first..]].concat();
        let no_prices = vec![0.0; added.len()];
        let atom = |atom: &Arc<Atom>| {
            let occupancy = polytope.occupancy(&atom.policy, &atom.visits);
            let usage = widened(&atom.usage, &usage(added, &occupancy, atom.margin));
            let prices = if atom.prices.is_empty() { Vec::new() } else { widened(&atom.prices, &no_prices) };
            Arc::new(Atom { usage, prices, ..Atom::clone(atom) })
        };
        Start {
            values: found.values,
            prices: Some(Prices { rows: widened(&found.prices.rows, &no_prices), ..found.prices }),
            order: found.order,
            atoms: found.atoms.iter().map(atom).collect(),
            ..Start::at(mix.policy(polytope), mix.visits())
        }
    }

    /// Adds a row for each of some places, and one for the mean of some others. Where routes tie, that one row moves a
    /// whole route aside, which the rows of single places would do only a few states at a time.
    fn add(&mut self, singly: &[State], together: &[State]) {
        let row = |places: &[State]| {
            let name =
                if let &[place] = places { Name::Ambush(place) } else { Name::Ambushes(self.program.rows.len()) };
            let odds: Vec<_> = places.iter().map(|&place| (place, 1.0 / places.len() as f64)).collect();
            self.row(name, &odds)
        };
        let rows = singly.chunks(1).chain([together]).filter_map(row).collect();
        self.program = Arc::new(self.program.with_limits(rows));
    }

    /// The limit on the mean entries at some odds, unless there are none.
    fn row(&self, name: Name, odds: &[(State, f64)]) -> Option<Row> {
        let (cap, entries) = self.cap.as_ref().filter(|_| !odds.is_empty())?;
        Some(Row { relaxation: RELAXED, ..Row::new(name, entries.coefficients(odds), cap + RELAXED) })
    }

    /// The program with the whole cap.
    pub fn with_every_row(&self) -> Program {
        self.bare.with_limits(
            self.cap.iter().flat_map(|(cap, entries)| entries.rows(&self.bare.polytope, cap + RELAXED)).collect(),
        )
    }

    /// The program with one row for the cap: the mean of the rows of `whole`, weighted by their prices. Also returns
    /// the prices that mean the same there.
    pub fn with_mean_row(&self, whole: &Program, prices: &Prices) -> (Program, Prices) {
        let (own, (odds, total)) = (self.bare.limits().end..whole.limits().end, odds(whole, prices));
        let mean = self.row(Name::Ambushes(own.start), &odds);
        let mut prices = prices.clone();
        prices.rows.splice(own, mean.iter().map(|_| total));
        (self.bare.with_limits(mean.into_iter().collect()), prices)
    }
}
