//! The oracle: the point of the polytope that is best at given prices, by policy iteration.
//!
//! It solves `V(s) = min over mixes μ of [convex(p_μ) + linear·μ + p_μ·V]`. A round has three parts: [`Oracle::measure`]
//! and [`Oracle::evaluate`] are one linear solve each, and [`Oracle::improve`] is one small convex problem a state.

mod curvature;
mod exact;
mod improve;
mod ray;

use std::sync::Arc;

pub use exact::ExactIteration;
pub use improve::Gain;
use improve::Improvement;

use crate::linear::{DoubleDouble, EliminationOrder, System, Unsolved, add_multiple, dot};
use crate::solve::program::{Accuracy, Atom, Prices, Program, StepCosts, usage};
use crate::solve::tuning::oracle::{ESCAPE, RANDOMNESS, ROUGH};
use crate::solve::tuning::warm;

/// A first policy, and guesses at its visits and values.
pub struct Start {
    /// It need not end its runs.
    pub policy: Vec<f64>,
    /// A policy that is sure to end its runs, at finite cost.
    pub proper: Vec<f64>,
    pub visits: Vec<f64>,
    pub values: Vec<DoubleDouble>,
    /// Those at which a warm start's values were found.
    pub prices: Option<Prices>,
    pub order: Option<EliminationOrder>,
    /// The policy of an earlier proof, which pays nothing for its steps.
    pub patient: Option<Vec<f64>>,
    /// Atoms of this program that are known already.
    pub atoms: Vec<Arc<Atom>>,
}

impl Start {
    /// At a policy that ends its runs, with a guess at its visits.
    pub fn at(policy: Vec<f64>, visits: Vec<f64>) -> Self {
        let values = vec![DoubleDouble::default(); visits.len() + 1];
        let (proper, atoms) = (policy.clone(), Vec::new());
        Self { proper, policy, visits, values, prices: None, order: None, patient: None, atoms }
    }
}

/// Policy iteration on one program.
pub struct Oracle<'a> {
    pub program: &'a Program,
    /// The policy to measure next.
    pub policy: Vec<f64>,
    /// V for each state, and last a 0 for the end of the run.
    pub values: Vec<DoubleDouble>,
    /// The atom last evaluated. Before the first, it has only a proper policy and a guess at the visits.
    pub last: Arc<Atom>,
    /// Each action's linear cost at the present prices, without the price on ties.
    pub linear: Vec<f64>,
    pub system: System,
    /// Whether the policy last measured had a cycle that it never left, so that it had to be given a way out.
    pub was_improper: bool,
    /// Each state's convex cost under the policy that the linear system holds.
    convex: Vec<f64>,
    /// The same with the goal's linear cost.
    costs: Vec<f64>,
    /// The convex costs as the last improvement left them.
    improved: Vec<f64>,
    residual: f64,
    prices: Vec<f64>,
}

impl<'a> Oracle<'a> {
    pub fn new(program: &'a Program, start: Start) -> Self {
        let Start { policy, proper, visits, values, prices, order, .. } = start;
        Self {
            program,
            policy,
            values,
            last: Arc::new(Atom { policy: proper, visits, ..Atom::default() }),
            linear: Vec::new(),
            system: program.polytope.system().following(order.as_ref()).exact_if(program.needs_exact_visits),
            convex: vec![0.0; program.polytope.size()],
            costs: vec![0.0; program.polytope.size()],
            improved: Vec::new(),
            was_improper: false,
            residual: 0.0,
            prices: prices.map_or(Vec::new(), |prices| prices.rows),
        }
    }

    /// Makes the present policy an atom. `lost` is the probability that its visits may leave unaccounted for.
    pub fn measure(&mut self, lost: f64) -> Result<Atom, Unsolved> {
        let program = self.program;
        let polytope = &program.polytope;
        self.load(0..polytope.size(), 0.0);
        let stuck = self.system.matrix().stuck_states();
        self.was_improper = !stuck.is_empty();
        stuck.iter().for_each(|&state| self.retreat_at(state, ESCAPE));
        self.load(stuck.into_iter(), 0.0);
        let mut visits = self.last.visits.clone();
        let unaccounted = self.system.visits(&polytope.start, &mut visits, lost)?;

        // A rough atom is made to look a little worse than it is, so that the master never prefers it for its errors,
        // and a mix that seems to meet the limits does.
        let error = unaccounted.map_or(0.0, |residual| residual.iter().map(|r| r.abs()).sum());
        let margin = match program.goal.accuracy {
            _ if error > ROUGH.0 => ROUGH.1 * error,
            Accuracy::Relative => error,
            Accuracy::Mixed => 0.0,
        };
        let occupancy = polytope.occupancy(&self.policy, &visits);
        let usage = usage(&program.rows, &occupancy, margin);
        let cost = dot(&visits, &self.costs);
        let cost = cost + margin * cost.abs().max(1.0);
        let steps = visits.iter().sum();
        if !cost.is_finite() {
            return Err(Unsolved);
        }
        Ok(Atom {
            policy: self.policy.clone(),
            visits,
            cost,
            steps,
            usage,
            margin,
            prices: self.prices.clone(),
            is_ray: false,
        })
    }

    /// An atom like the given one that takes every action now and then.
    pub fn interior_atom(&self, atom: &Atom) -> Option<Arc<Atom>> {
        let polytope = &self.program.polytope;
        let mut policy = atom.policy.clone();
        for actions in (0..polytope.size()).map(|state| polytope.actions_of(state)) {
            let even = 1.0 / actions.len() as f64;
            policy[actions].iter_mut().for_each(|share| *share += RANDOMNESS * (even - *share));
        }
        Oracle::new(self.program, Start::at(policy, atom.visits.clone())).measure(0.0).ok().map(Arc::new)
    }

    /// Puts the policy's rows into the linear system, with a further chance of ending the run at each step.
    fn load(&mut self, states: impl ExactSizeIterator<Item = usize>, discount: f64) {
        if states.len() == 0 {
            return;
        }
        let program = self.program;
        let matrix = self.system.reload();
        let mut p = Vec::new();
        for state in states {
            let convex = program.convex(state);
            let actions = program.polytope.actions_of(state);
            convex.choices.blend(&self.policy[actions.clone()], &mut p);
            program.polytope.fill_row(matrix, state, &p);
            matrix.exit[state] += discount;
            self.convex[state] = convex.value(&p);
            self.costs[state] = self.convex[state] + dot(&self.policy[actions.clone()], &program.goal.linear[actions]);
        }
    }

    /// Moves the policy back towards the last one that was evaluated.
    pub fn retreat(&mut self, share: f64) {
        (0..self.program.polytope.size()).for_each(|state| self.retreat_at(state, share));
    }

    fn retreat_at(&mut self, state: usize, share: f64) {
        for action in self.program.polytope.actions_of(state) {
            self.policy[action] = (1.0 - share) * self.policy[action] + share * self.last.policy[action];
        }
    }

    /// Finds V of the measured policy at the prices, to a residual of `precision` a step.
    pub fn evaluate(&mut self, atom: &Arc<Atom>, prices: &Prices, precision: f64) -> Result<(), Unsolved> {
        self.solve_values(prices, precision)?;
        self.last = atom.clone();
        self.prices.clone_from(&prices.rows);
        Ok(())
    }

    fn solve_values(&mut self, prices: &Prices, precision: f64) -> Result<(), Unsolved> {
        self.linear = self.program.priced_rows(prices);
        let mut costs = self.program.polytope.means(&self.policy, &self.linear);
        costs.iter_mut().zip(&self.costs).for_each(|(cost, own)| *cost = own + *cost + prices.tie);
        add_multiple(&mut self.linear, 1.0, &self.program.goal.linear);
        self.residual = self.system.values(&costs, &mut self.values[..costs.len()], precision)?;
        Ok(())
    }

    /// Fits a warm start's policy and values to the model where it has changed. Returns whether that was in few places.
    pub fn refit(&mut self, prices: &Prices) -> bool {
        self.linear = self.program.priced(prices);
        self.load(0..self.program.polytope.size(), 0.0);
        let last = self.last.clone();
        let improvement = self.improvement(&last.visits, prices, self.program.tolerance);
        Improvement { noise: warm::NOISE * prices.tie, may_rise: true, ..improvement }.refit()
    }

    /// Gives each state its best mix, unless its own is within `tolerance` of that. `refitted` says that the atom
    /// is a warm start's, after a local change.
    pub fn improve(&mut self, atom: &Atom, prices: &Prices, tolerance: f64, refitted: bool) -> Gain {
        let may_settle = refitted && self.program.step_costs == StepCosts::AtLeastOne;
        let improvement = self.improvement(&atom.visits, prices, tolerance);
        let gain = if may_settle { improvement.settle() } else { improvement.run() };
        // Rough values may hide a gain as large as their residual.
        Gain { largest: gain.largest.max(self.residual.min(tolerance)), ..gain }
    }

    fn improvement<'b>(&'b mut self, visits: &'b [f64], prices: &Prices, tolerance: f64) -> Improvement<'b> {
        self.improved.clone_from(&self.convex);
        let Self { program, policy, values, improved: convex, linear, residual: noise, .. } = self;
        Improvement {
            program,
            first: 0,
            policy,
            values,
            convex,
            visits,
            linear,
            tie: prices.tie,
            noise: *noise,
            tolerance,
            may_rise: false,
        }
    }
}
