//! The expected entries into the exposed places, as linear functions of the occupancy.

use crate::linear::add_multiple;
use crate::model::graph::Lists;
use crate::solve::program::{Mix, Name, Polytope, Prices, Program, Row};
use crate::{Action, Problem, State};

/// Where an adversary waits: distinct places, with probabilities that sum to 1. If no place is entered more often than
/// the cap allows, neither is their mean.
pub type Odds = Vec<(State, f64)>;

/// The odds in proportion to the prices of a program's rows for single places, and the sum of those prices.
pub fn odds(program: &Program, prices: &Prices) -> (Odds, f64) {
    let place = |(row, &price): (&Row, &f64)| match row.name {
        Name::Ambush(place) if price > 0.0 => Some((place, price)),
        _ => None,
    };
    let priced: Odds = program.rows.iter().zip(&prices.rows).filter_map(place).collect();
    let total: f64 = priced.iter().map(|&(_, price)| price).sum();
    (priced.into_iter().map(|(place, price)| (place, price / total)).collect(), total)
}

pub struct Entries {
    /// For each place, the polytope's actions that may enter it, with the probabilities.
    into: Lists<(u32, f64)>,
    /// For each place, the polytope's states there.
    within: Lists<u32>,
    places: usize,
    actions: usize,
}

impl Entries {
    pub fn new(problem: &Problem, polytope: &Polytope) -> Self {
        let places = problem.world().state_count();
        let into = Lists::new(places, |add| {
            for (index, &state) in polytope.states.iter().enumerate() {
                for own in polytope.actions_of(index) {
                    let entrances = problem.entrances(state as State, polytope.actions[own] as Action);
                    entrances.for_each(|(place, p)| add(place, (own as u32, p)));
                }
            }
        });
        let within = Lists::new(places, |add| {
            let exposed = |(index, &state)| Some((problem.exposed_place(state as State)?, index));
            (0..).zip(&polytope.states).filter_map(exposed).for_each(|(place, index)| add(place, index));
        });
        Self { into, within, places, actions: polytope.actions.len() }
    }

    /// For each action, the chance that it meets an adversary who waits at some odds.
    pub fn coefficients(&self, odds: &[(State, f64)]) -> Vec<f64> {
        let mut coefficients = vec![0.0; self.actions];
        for &(place, share) in odds {
            self.into.of(place).iter().for_each(|&(action, p)| coefficients[action as usize] += share * p);
        }
        coefficients
    }

    /// A cap's row for each place. It counts the moves out of the place, which are the entries and the starts there.
    /// Only the place's own actions are then in the row, so that a factorisation stays sparse.
    pub fn rows(&self, polytope: &Polytope, cap: f64) -> impl Iterator<Item = Row> {
        let exits = move |&state: &u32| {
            polytope
                .actions_of(state as usize)
                .enumerate()
                .map(move |(own, action)| (action as u32, polytope.leave(state as usize, own)))
        };
        (0..self.places).filter(|&place| !self.into.of(place).is_empty()).map(move |place| {
            let states = self.within.of(place);
            let starts: f64 = states.iter().map(|&state| polytope.start[state as usize]).sum();
            let coefficients = states.iter().flat_map(exits).filter(|&(_, leave)| leave > 0.0).collect();
            Row { coefficients, ..Row::new(Name::Ambush(place), Vec::new(), cap + starts) }
        })
    }

    /// For each place, a mix's entries. Like its usage of a row, they have a margin where its atoms are rough.
    pub fn of(&self, polytope: &Polytope, mix: &Mix) -> Vec<f64> {
        let mut occupancy = vec![0.0; self.actions];
        let mut margin = 0.0;
        for (atom, weight) in &mix.parts {
            add_multiple(&mut occupancy, *weight, &polytope.occupancy(&atom.policy, &atom.visits));
            margin += weight * atom.margin;
        }
        let entries = |place| self.into.of(place).iter().fold(0.0, |sum, &(a, p)| sum + p * occupancy[a as usize]);
        (0..self.places).map(entries).map(|sum| if sum > 0.0 { sum + margin * sum.max(1.0) } else { 0.0 }).collect()
    }
}
