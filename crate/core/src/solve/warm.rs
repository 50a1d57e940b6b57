//! Warm starts: what one solve leaves for the next, and how it is matched to a changed problem.

use std::sync::Arc;

use foldhash::HashMap;

use super::frank_wolfe::{Found, Start};
use super::program::{Mix, Name, Polytope, Prices, Program};
use crate::linear::{DoubleDouble, EliminationOrder};
use crate::measure::formulas::spread;
use crate::{Mdp, Problem, State};

/// The ends of a solve's loops.
#[derive(Clone, Debug)]
pub struct Memory {
    pub problem: Problem,
    pub reach: Option<Checkpoint>,
    pub objective: Option<Checkpoint>,
}

impl Memory {
    /// Warms the start of the search for the best reach.
    pub fn warm_reach(&self, problem: &Problem, program: &Program, start: &mut Start) {
        self.reach.iter().for_each(|checkpoint| checkpoint.warm(self.problem.mdp(), problem.mdp(), program, start));
    }

    /// Warms the start of the main search.
    pub fn warm_objective(&self, problem: &Problem, program: &Program, start: &mut Start) {
        if let Some(checkpoint) = self.main_search(problem) {
            checkpoint.warm(self.problem.mdp(), problem.mdp(), program, start);
        }
    }

    /// The places at which a cap on ambush is likely to bind again.
    pub fn capped_places(&self, problem: &Problem) -> Vec<State> {
        let places = |checkpoint: &Checkpoint| checkpoint.priced_places(self.problem.world(), problem.world());
        self.main_search(problem).map(places).unwrap_or_default()
    }

    /// The end of the main search, if the objective is the same.
    fn main_search(&self, problem: &Problem) -> Option<&Checkpoint> {
        self.objective.as_ref().filter(|_| self.problem.task().objective == problem.task().objective)
    }
}

/// Where one loop ended.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    polytope: Arc<Polytope>,
    mix: Mix,
    values: Vec<DoubleDouble>,
    patient: Vec<f64>,
    prices: Prices,
    names: Vec<Name>,
    order: Option<EliminationOrder>,
}

impl Checkpoint {
    pub fn new(program: &Program, found: &mut Found) -> Option<Self> {
        found.atoms.clear();
        let (mix, values) = (found.mix.clone()?, std::mem::take(&mut found.values));
        Some(Self {
            polytope: program.polytope.clone(),
            mix,
            values,
            patient: std::mem::take(&mut found.policy),
            prices: found.prices.clone(),
            names: program.rows.iter().map(|row| row.name).collect(),
            order: found.order.clone(),
        })
    }

    /// Gives each state the mix that it had, if it and the actions of that mix still exist and its cost stays finite.
    /// Another model altogether leaves the start cold.
    pub fn warm(&self, before: &Mdp, now: &Mdp, program: &Program, start: &mut Start) {
        let polytope = &program.polytope;
        let twins = self.twins(before, now, polytope);
        if 2 * twins.iter().flatten().count() < polytope.size().max(self.polytope.size()) {
            return;
        }
        start.order = self.order.as_ref().map(|order| order.renumbered(twins.iter().copied()));
        let (policy, visits) = (self.mix.policy(&self.polytope), self.mix.visits());
        let (mut patient, mut namesakes, mut p) = (start.policy.clone(), Vec::new(), Vec::new());
        let mut mix = Vec::new();
        for (state, twin) in twins.into_iter().enumerate().filter_map(|(state, twin)| Some((state, twin?))) {
            (start.visits[state], start.values[state]) = (visits[twin], self.values[twin]);
            let (old, new) = (self.polytope.actions_of(twin), polytope.actions_of(state));
            let namesake = |(offset, &action): (usize, &u32)| {
                let same = |&a: &usize| {
                    before.action_name(self.polytope.actions[a] as usize) == now.action_name(action as usize)
                };
                old.clone().skip(offset).take(1).chain(old.clone().take(16)).find(same)
            };
            namesakes.clear();
            namesakes.extend(polytope.actions[new.clone()].iter().enumerate().map(namesake));
            for (from, into) in [(&policy, &mut start.policy), (&self.patient, &mut patient)] {
                mix.clear();
                mix.extend(namesakes.iter().map(|namesake| namesake.map_or(0.0, |action| from[action])));
                let total: f64 = mix.iter().sum();
                let is_certain = program.convex(state).is_infinite_if_certain() && {
                    polytope.choices(state).blend(&mix, &mut p);
                    spread(&p) <= 1e-3
                };
                if total > 0.5 && !is_certain {
                    into[new.clone()].iter_mut().zip(&mix).for_each(|(share, old)| *share = old / total);
                }
            }
        }
        start.patient = Some(patient);
        let price = |name: Name| {
            self.names.iter().position(|own| own.is_like(name)).map_or(0.0, |row| self.prices.rows[row].max(0.0))
        };
        start.prices = Some(Prices { rows: program.rows.iter().map(|row| price(row.name)).collect(), ..self.prices });
    }

    /// The exposed places whose rows had a price, and that a changed world has under the same number.
    pub fn priced_places(&self, before: &Mdp, now: &Mdp) -> Vec<State> {
        let priced = self.names.iter().zip(&self.prices.rows).filter(|(_, price)| **price > 0.0);
        let places = priced.filter_map(|(name, _)| if let Name::Ambush(place) = *name { Some(place) } else { None });
        places.filter(|&place| place < now.state_count() && before.state_name(place) == now.state_name(place)).collect()
    }

    /// For each state of a polytope, the one here that has its name.
    fn twins(&self, before: &Mdp, now: &Mdp, polytope: &Polytope) -> Vec<Option<usize>> {
        let (own, namesakes) = (self.polytope.rows(before), namesakes(before, now));
        polytope.states.iter().map(|&state| own[namesakes[state as usize]?]).collect()
    }
}

/// For each state now, the earlier one of its name. An edit mostly leaves the first and the last states in their order.
fn namesakes(before: &Mdp, now: &Mdp) -> Vec<Option<State>> {
    let same = |&(old, new): &(State, State)| before.state_name(old) == now.state_name(new);
    let head = before.states().zip(now.states()).take_while(same).count();
    let (old, new) = (head..before.state_count(), head..now.state_count());
    let tail = old.clone().rev().zip(new.clone().rev()).take_while(same).count();
    let index: HashMap<&str, State> = (head..old.end - tail).map(|state| (before.state_name(state), state)).collect();
    let middle = (head..new.end - tail).map(|state| index.get(now.state_name(state)).copied());
    (0..head).map(Some).chain(middle).chain((old.end - tail..old.end).map(Some)).collect()
}
