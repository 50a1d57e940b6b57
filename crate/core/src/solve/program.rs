//! A convex program over an arena's occupancy polytope. Every objective is posed as a minimum.

use std::sync::Arc;

use super::arena::Arena;
use super::local::Cost;
use crate::measure::formulas::flow_information;
use crate::measure::gates::Gates;
use crate::{Problem, State};

/// What is minimised.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Goal {
    Information,
    NegativeEntropy,
    Steps,
    /// Minus the probability of success, given for each action as the probability that it wins at once.
    NegativeReach(Vec<f64>),
}

/// The master's row for the reach that a policy loses. The rows of the gates follow these two.
pub(super) const LOSS: usize = 0;
/// The master's row for the steps, or for the delays if a program has them.
pub(super) const STEPS: usize = 1;

/// The share of a limit by which rounding may make a mix miss it.
const ROUNDING: f64 = 1e-11;

/// A group of gates: its weight, and its gates' rows.
#[derive(Clone, Debug)]
pub(super) struct Group {
    pub weight: f64,
    pub rows: std::ops::Range<usize>,
}

impl Group {
    /// The group's term, given a figure for every row of the master.
    pub fn term(&self, usage: &[f64]) -> f64 {
        self.weight * flow_information(&usage[self.rows.clone()])
    }
}

/// The problem that one run of the Frank-Wolfe loop solves.
pub(super) struct Program {
    pub arena: Arc<Arena>,
    pub goal: Goal,
    /// What a step from each state costs, beside any fixed amount.
    pub costs: Vec<Cost>,
    /// For each action, by how much it lowers the best probability of reaching a target. Empty without that limit.
    pub losses: Vec<f64>,
    /// For each action, its [delay](super::delays). Empty unless the step limit is near the fewest steps.
    pub delays: Vec<f64>,
    /// The delay that a unit of spare reach counts as. The price of reach may be that many prices of delay below 0.
    pub rate: f64,
    pub max_steps: Option<f64>,
    /// For each row, how much of it is free of charge: a limit if it is set, and 0 for a gate.
    pub limits: Vec<Option<f64>>,
    /// The part of each of the two limits that the user did not grant.
    pub easing: [f64; 2],
    pub groups: Vec<Group>,
    /// An action, a gate's row, and the probability that the one enters the other.
    pub entrances: Vec<(usize, usize, f64)>,
    pub tolerance: f64,
}

impl Program {
    /// A program without limits.
    pub fn new(problem: &Problem, arena: Arc<Arena>, goal: Goal, tolerance: f64) -> Self {
        let cost = |&state: &u32| match goal {
            Goal::Information if problem.task().observed[state as usize] => Cost::Information,
            Goal::NegativeEntropy => Cost::NegativeEntropy,
            _ => Cost::Nothing,
        };
        let costs = arena.states.iter().map(cost).collect();
        let mut program = Self {
            arena,
            goal,
            costs,
            losses: vec![],
            delays: vec![],
            rate: 0.0,
            max_steps: None,
            limits: vec![None; 2],
            easing: [0.0; 2],
            groups: vec![],
            entrances: vec![],
            tolerance,
        };
        if program.goal == Goal::Information && !problem.task().gate_groups.is_empty() {
            program.add_gates(problem);
        }
        program
    }

    /// Keeps only the gates that can be entered: the others' terms are fixed, and their prices would mean nothing.
    fn add_gates(&mut self, problem: &Problem) {
        let (gates, arena) = (Gates::new(problem.task()), &self.arena);
        let mut entrances = vec![Vec::new(); gates.count];
        for (state, &from) in arena.states.iter().enumerate() {
            for action in arena.actions_of(state) {
                for (next, p) in problem.mdp().transitions(arena.actions[action] as usize) {
                    gates.entered(from as State, next).for_each(|gate| entrances[gate].push((action, p)));
                }
            }
        }
        let by_group = Gates::by_group(problem.task(), &entrances.iter().collect::<Vec<_>>());
        for (group, gates) in problem.task().gate_groups.iter().zip(by_group) {
            let first = self.limits.len();
            let open: Vec<_> = gates.into_iter().filter(|gate| !gate.is_empty()).collect();
            for (gate, entrances) in (first..).zip(&open) {
                self.entrances.extend(entrances.iter().map(|&(action, p)| (action, gate, p)));
            }
            self.limits.resize(first + open.len(), Some(0.0));
            self.groups
                .extend((!open.is_empty()).then_some(Group { weight: group.weight, rows: first..self.limits.len() }));
        }
    }

    /// The rows in use, each with its limit.
    pub fn rows(&self) -> impl Iterator<Item = (usize, f64)> + '_ {
        self.limits.iter().enumerate().filter_map(|(row, limit)| Some((row, (*limit)?)))
    }

    /// By how much some usage is over each of the two limits, or under it.
    fn excess(&self, usage: &[f64]) -> [f64; 2] {
        let [loss, steps] = [LOSS, STEPS].map(|row| self.limits[row].map_or(0.0, |limit| usage[row] - limit));
        let spare = self.spare(usage);
        [loss + spare, steps + self.rate * spare]
    }

    /// The reach that some usage has to spare, beyond rounding.
    pub fn spare(&self, usage: &[f64]) -> f64 {
        self.limits[LOSS].map_or(0.0, |limit| (limit * (1.0 - ROUNDING) - usage[LOSS]).max(0.0))
    }

    /// Whether some usage is within the limits, but for rounding.
    pub fn allows(&self, usage: &[f64]) -> bool {
        self.excess(usage).iter().zip(&self.limits).all(|(&over, limit)| over <= ROUNDING * limit.unwrap_or(0.0))
    }

    /// What some usage gains, at the prices, by missing the limits.
    pub fn gained(&self, usage: &[f64], prices: &Prices) -> f64 {
        self.excess(usage).iter().zip(&prices.rows).map(|(over, price)| (price * over).max(0.0)).sum()
    }

    /// The fixed cost of every step.
    pub fn step_cost(&self) -> f64 {
        if self.goal == Goal::Steps { 1.0 } else { 0.0 }
    }

    /// Whether a step from a state costs at least 1, so that a small error there is a small relative error in all.
    pub fn is_costly(&self, state: usize) -> bool {
        self.goal == Goal::Steps || self.costs[state] == Cost::Information
    }

    /// What a gap is measured against.
    pub fn scale(&self, value: f64) -> f64 {
        value.abs().max(if matches!(self.goal, Goal::NegativeReach(_)) { 1e-280 } else { 1.0 })
    }

    /// The most entropy that one step can have.
    pub fn widest_step(&self) -> f64 {
        ((0..self.arena.size()).map(|state| self.arena.successors(state).len()).max().unwrap_or(1) as f64).log2()
    }

    /// The bound that holds before any work.
    pub fn plain_bound(&self) -> f64 {
        match self.goal {
            Goal::Information | Goal::Steps => 0.0,
            Goal::NegativeEntropy => self.max_steps.map_or(f64::NEG_INFINITY, |steps| -steps * self.widest_step()),
            Goal::NegativeReach(_) => -self.arena.start.iter().sum::<f64>(),
        }
    }

    /// Whether rounds are worth spending to take the quickest of tied policies. Only a user's objective is.
    pub fn minds_ties(&self) -> bool {
        matches!(self.goal, Goal::Information | Goal::NegativeEntropy)
    }

    /// Whether an atom is so far over the step limit that it must have found a cycle that pays.
    pub fn runs_away(&self, atom: &Atom) -> bool {
        self.max_steps.is_some_and(|limit| atom.steps > 100.0 * limit)
    }

    /// Whether a cycle can pay at some prices, so that the oracle has no minimum there.
    pub fn may_pay(&self) -> bool {
        self.goal == Goal::NegativeEntropy || !self.groups.is_empty()
    }
}

/// One policy's occupancy measure, with its exact figures: a point of the polytope.
#[derive(Debug)]
pub(super) struct Atom {
    pub policy: Vec<f64>,
    pub visits: Vec<f64>,
    /// The objective, without the gate terms.
    pub cost: f64,
    pub steps: f64,
    /// What it uses of each row: the reach it loses, its steps or delays, and its entries into each gate.
    pub usage: Vec<f64>,
    /// The prices of the rows at which the oracle made it. Empty for the first.
    pub prices: Vec<f64>,
}

/// The prices of what ties the states together.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Prices {
    /// λ for each unit of reach lost, τ for each step, and one for each entry into each gate. A group's entries at their
    /// prices never cost more than the group's term.
    pub rows: Vec<f64>,
    /// A tiny price on every step, which breaks ties. No bound depends on it.
    pub haste: f64,
}

impl Prices {
    /// The Lagrangian: what an atom costs at these prices, less what the limits allow.
    pub fn of(&self, atom: &Atom, program: &Program) -> f64 {
        let charges = program.rows().map(|(row, limit)| self.rows[row] * (atom.usage[row] - limit));
        atom.cost + self.haste * atom.steps + charges.sum::<f64>()
    }

    /// The prices of the two limits.
    pub fn limits(&self) -> [f64; 2] {
        [self.rows[LOSS], self.rows[STEPS]]
    }
}
