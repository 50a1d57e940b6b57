//! A program in standard form: minimise a sum of convex functions of blocks of `x ≥ 0`, subject to `J x = right`.

use std::ops::Range;

use crate::model::graph::Lists;
use crate::solve::program::cost::{Expansion, Mixer};
use crate::solve::program::{Prices, Program};

/// The variables are the occupancy, and then one for each row: a limit's slack, or a coupling term's total. The
/// equations are the flow of each state, and then the rows.
pub struct Form<'a> {
    pub(super) program: &'a Program,
    /// How many of the variables are the occupancy.
    pub(super) actions: usize,
    /// For each variable, its equations with its coefficients there.
    pub(super) columns: Lists<(u32, f64)>,
    pub(super) right: Vec<f64>,
    pub(super) linear: Vec<f64>,
    pub(super) blocks: Vec<(Range<usize>, Function)>,
}

/// The function of a block, besides its linear cost.
#[derive(Clone, Copy)]
pub(super) enum Function {
    Zero,
    State(usize),
    Coupling(usize),
}

impl<'a> Form<'a> {
    /// Minimises a program's goal.
    pub fn new(program: &'a Program) -> Self {
        Self::with_columns(program, &[])
    }

    /// Minimises the most by which any of some rows is exceeded, in a program whose goal is 0.
    ///
    /// That would take a variable in all those rows, which makes the normal equations dense. So it sends as many runs
    /// as it can, until an excess is 1. The start and every bound are multiples of their number.
    pub fn least_excess(program: &'a Program, rows: Range<usize>) -> Self {
        let runs = (0..).zip(right(program)).filter(|&(_, own)| own != 0.0).map(|(equation, own)| (equation, -own));
        let mut form = Self::with_columns(program, &[(runs.collect(), -1.0)]);
        form.right.fill(0.0);
        form.right[program.polytope.size()..][rows].fill(1.0);
        form
    }

    /// With further variables, each a column and its cost.
    fn with_columns(program: &'a Program, further: &[(Vec<(u32, f64)>, f64)]) -> Self {
        let polytope = &program.polytope;
        let (states, actions) = (polytope.size(), polytope.actions.len());
        let first_further = actions + program.rows.len();
        let columns = Lists::new(first_further + further.len(), |add| {
            for state in 0..states {
                for (own, action) in polytope.actions_of(state).enumerate() {
                    let onward = polytope.moves(state, own).filter(|&(next, _)| (next as usize) < states);
                    onward.for_each(|(next, p)| add(action, (next, -p)));
                    add(action, (state as u32, polytope.leave(state, own)));
                }
            }
            for (index, row) in program.rows.iter().enumerate() {
                let equation = (states + index) as u32;
                row.coefficients.iter().for_each(|&(action, own)| add(action as usize, (equation, own)));
                add(actions + index, (equation, if program.limits().contains(&index) { 1.0 } else { -1.0 }));
            }
            for (variable, (column, _)) in (first_further..).zip(further) {
                column.iter().for_each(|&entry| add(variable, entry));
            }
        });
        let mut linear = program.goal.linear.clone();
        linear.resize(first_further, 0.0);
        linear.extend(further.iter().map(|&(_, cost)| cost));

        let single = program.limits().map(|row| actions + row).chain(first_further..linear.len());
        let totals = program.terms.iter().map(|term| actions + term.rows.start..actions + term.rows.end);
        let blocks = (0..states)
            .map(|state| (polytope.actions_of(state), Function::State(state)))
            .chain(totals.zip((0..).map(Function::Coupling)))
            .chain(single.map(|variable| (variable..variable + 1, Function::Zero)))
            .collect();
        Self { program, actions, columns, right: right(program).collect(), linear, blocks }
    }

    /// One visit to each state, with even shares, and as much slack as that uses.
    pub(super) fn first_point(&self) -> Vec<f64> {
        let (polytope, mut x) = (&self.program.polytope, vec![1.0; self.linear.len()]);
        for actions in (0..polytope.size()).map(|state| polytope.actions_of(state)) {
            x[actions.clone()].fill(1.0 / actions.len() as f64);
        }
        for (index, row) in self.program.rows.iter().enumerate() {
            x[self.actions + index] = Some(row.usage(&x).1 + row.bound.abs()).filter(|&size| size > 0.0).unwrap_or(1.0);
        }
        x
    }

    /// The gradient and the Hessian of a block's function, at its variables.
    pub(super) fn expand(&self, function: Function, x: &[f64], mixer: &mut Mixer, into: &mut Expansion) {
        match function {
            Function::Zero => into.clear(x.len()),
            Function::State(state) => into.set(self.program.convex(state), x, mixer),
            Function::Coupling(term) => self.program.terms[term].function.expand(x, into),
        }
    }

    /// `right − J x`.
    pub(super) fn missing(&self, x: &[f64]) -> Vec<f64> {
        let mut missing = self.right.clone();
        self.add_product(-1.0, x, &mut missing);
        missing
    }

    /// `sums += factor · J x`.
    pub(super) fn add_product(&self, factor: f64, x: &[f64], sums: &mut [f64]) {
        for (variable, x) in x.iter().enumerate() {
            self.columns.of(variable).iter().for_each(|&(equation, own)| sums[equation as usize] += factor * x * own);
        }
    }

    /// `sums += factor · Jᵀ y`.
    pub(super) fn add_transposed(&self, factor: f64, y: &[f64], sums: &mut [f64]) {
        for (variable, sum) in sums.iter_mut().enumerate() {
            let terms = self.columns.of(variable).iter().map(|&(equation, own)| own * y[equation as usize]);
            *sum += factor * terms.sum::<f64>();
        }
    }

    /// The expected steps at a point.
    pub(super) fn steps(&self, x: &[f64]) -> f64 {
        x[..self.actions].iter().sum()
    }

    /// The policy at a point, and its visits.
    pub(super) fn policy(&self, x: &[f64]) -> (Vec<f64>, Vec<f64>) {
        let (polytope, mut policy) = (&self.program.polytope, x[..self.actions].to_vec());
        let normalise = |state| {
            let mix = &mut policy[polytope.actions_of(state)];
            let visits: f64 = mix.iter().sum();
            mix.iter_mut().for_each(|share| *share /= visits);
            visits
        };
        let visits = (0..polytope.size()).map(normalise).collect();
        (policy, visits)
    }

    /// The rows' prices, from the multipliers of the equations. Limits that are worth less than `least` in all have none.
    pub(super) fn prices(&self, y: &[f64], least: f64) -> Prices {
        let (program, states) = (self.program, self.program.polytope.size());
        let mut rows: Vec<f64> = y[states..].iter().map(|y| -y).collect();
        for row in program.limits() {
            let worth = rows[row] * program.rows[row].size.max(self.right[states + row]);
            rows[row] = if worth * (rows.len() as f64) < least { 0.0 } else { rows[row] };
        }
        Prices { rows, ..Prices::default() }
    }
}

fn right(program: &Program) -> impl Iterator<Item = f64> {
    program.polytope.start.iter().copied().chain(program.rows.iter().map(|row| row.bound))
}
