//! Warm starts: what one solve leaves for the next, and how it is matched to a changed problem.

use std::sync::Arc;

use foldhash::HashMap;

use super::arena::Arena;
use super::local::Cost;
use super::mix::Mix;
use super::program::{Prices, Program};
use super::search::Found;
use super::start::Start;
use crate::linear::{Precedent, Wide};
use crate::measure::formulas::spread;
use crate::{Mdp, Problem, State};

/// The ends of a solve's loops.
#[derive(Debug)]
pub(super) struct Memory {
    pub problem: Problem,
    pub reach: Option<Trace>,
    pub main: Option<Trace>,
}

/// Where one loop ended.
#[derive(Clone, Debug)]
pub(super) struct Trace {
    arena: Arc<Arena>,
    mix: Mix,
    values: Vec<Wide>,
    prices: Prices,
    precedent: Option<Precedent>,
}

impl Trace {
    pub fn new(program: &Program, found: &mut Found) -> Option<Self> {
        let (mix, values) = (found.mix.clone()?, std::mem::take(&mut found.values));
        Some(Self {
            arena: program.arena.clone(),
            mix,
            values,
            prices: found.prices.clone(),
            precedent: found.precedent.clone(),
        })
    }

    /// Gives each state the mix that it had, if it and the actions of that mix still exist and its cost stays finite.
    /// Another model altogether leaves the start cold.
    pub fn warm(&self, before: &Mdp, now: &Mdp, program: &Program, start: &mut Start) {
        let arena = &program.arena;
        let twins = self.twins(before, now, arena);
        if 2 * twins.iter().flatten().count() < arena.size().max(self.arena.size()) {
            return;
        }
        start.precedent = self.precedent.as_ref().map(|precedent| precedent.renumbered(twins.iter().copied()));
        let (policy, visits) = (self.mix.policy(&self.arena), self.mix.visits());
        let (mut mix, mut p) = (Vec::new(), Vec::new());
        for (state, twin) in twins.into_iter().enumerate().filter_map(|(state, twin)| Some((state, twin?))) {
            (start.visits[state], start.values[state]) = (visits[twin], self.values[twin]);
            let (old, new) = (self.arena.actions_of(twin), arena.actions_of(state));
            let share = |(offset, &action): (usize, &u32)| {
                let same =
                    |&a: &usize| before.action_name(self.arena.actions[a] as usize) == now.action_name(action as usize);
                let mut nearby = old.clone().skip(offset).take(1).chain(old.clone().take(16));
                nearby.find(same).map_or(0.0, |a| policy[a])
            };
            mix.clear();
            mix.extend(arena.actions[new.clone()].iter().enumerate().map(share));
            let total: f64 = mix.iter().sum();
            arena.choices(state).blend(&mix, &mut p);
            if total > 0.5 && (program.costs[state] != Cost::Information || spread(&p) > 1e-3) {
                start.policy[new].iter_mut().zip(&mix).for_each(|(share, old)| *share = old / total);
            }
        }
        start.prices = Some(self.prices.clone());
    }

    /// For each state of an arena, the one here that has its name.
    fn twins(&self, before: &Mdp, now: &Mdp, arena: &Arena) -> Vec<Option<usize>> {
        let mut own = vec![None; before.state_count()];
        self.arena.states.iter().enumerate().for_each(|(index, &state)| own[state as usize] = Some(index));
        let namesakes = namesakes(before, now);
        arena.states.iter().map(|&state| own[namesakes[state as usize]?]).collect()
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
