//! The minimal automaton that decides a mission at the first moment when it is met, or can no longer be.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;

use super::formula::{Formula, Label};
use super::progression;
use super::progression::{FAILURE, Guard, Moves, SUCCESS};
use crate::Result;
use crate::limits;
use crate::words::counted;

/// A state of the automaton.
pub(crate) type Stage = usize;

/// Stages are numbered in the order of their histories. Success and failure come last, whether or not they can occur.
pub struct Automaton {
    /// They lead to stages.
    guards: Vec<Guard>,
    /// For each stage under way, its first guard and its history.
    stages: Vec<(usize, History)>,
}

/// The simplest trace that leads to a stage: the shortest, then with the fewest labels, then with the first ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct History {
    length: usize,
    count: usize,
    /// Each label that is present, after its moment.
    present: Vec<(usize, Label)>,
}

impl Automaton {
    pub fn new(formula: &Formula) -> Result<Self> {
        let moves = progression::moves(formula)?;
        let class = equivalence(&moves)?;
        let under_way = simplest_histories(&moves, &class);
        let mut number = vec![under_way.len() + 1; class.len()];
        number[class[SUCCESS]] = under_way.len();
        under_way.iter().enumerate().for_each(|(stage, &(state, _))| number[class[state]] = stage);
        let renumbered = |&guard| if let Guard::Go(state) = guard { Guard::Go(number[class[state]]) } else { guard };
        let stages = under_way.into_iter().map(|(state, history)| (moves.first[state], history)).collect();
        Ok(Self { guards: moves.guards.iter().map(renumbered).collect(), stages })
    }

    /// The stage before the trace begins. It is failure if no trace meets the mission.
    pub fn start(&self) -> Stage {
        if self.stages.is_empty() { self.failure() } else { 0 }
    }

    pub fn success(&self) -> Stage {
        self.stages.len()
    }

    pub fn failure(&self) -> Stage {
        self.stages.len() + 1
    }

    /// The stage after one more moment, at which the labels that `holds` accepts are present.
    pub fn next(&self, stage: Stage, holds: impl Fn(Label) -> bool) -> Stage {
        let Some(&(mut guard, _)) = self.stages.get(stage) else { return stage };
        loop {
            match self.guards[guard] {
                Guard::Ask(label, then) => guard = then[usize::from(holds(label))],
                Guard::Go(next) => return next,
            }
        }
    }

    /// The history of each stage under way.
    pub fn histories(&self) -> impl Iterator<Item = &History> {
        self.stages.iter().map(|(_, history)| history)
    }
}

/// For each state, a number that it shares with just those that no trace tells from it (Moore's refinement).
///
/// States from which success cannot be reached end in the class of failure.
fn equivalence(moves: &Moves) -> Result<Vec<usize>> {
    let mut class: Vec<usize> = (0..moves.first.len()).map(|state| usize::from(state == SUCCESS)).collect();
    let (mut count, mut work) = (2, 0);
    loop {
        work += moves.guards.len();
        limits::MINIMISING_WORK.check(work)?;
        // Guards in terms of classes are reduced diagrams again, so those that mean the same get the same number.
        let (mut distinct, mut reduced) = (HashMap::default(), Vec::<usize>::with_capacity(moves.guards.len()));
        for &guard in &moves.guards {
            reduced.push(match guard {
                Guard::Ask(_, [no, yes]) if reduced[no] == reduced[yes] => reduced[no],
                Guard::Ask(label, then) => numbered(&mut distinct, Guard::Ask(label, then.map(|next| reduced[next]))),
                Guard::Go(state) => numbered(&mut distinct, Guard::Go(class[state])),
            });
        }
        let mut classes = HashMap::default();
        class = class
            .iter()
            .zip(&moves.first)
            .map(|(&old, &first)| numbered(&mut classes, (old, reduced[first])))
            .collect();
        if std::mem::replace(&mut count, classes.len()) == classes.len() {
            return Ok(class);
        }
    }
}

/// Numbers keys in the order in which they first come.
fn numbered<K: Eq + std::hash::Hash>(numbers: &mut HashMap<K, usize>, key: K) -> usize {
    let fresh = numbers.len();
    *numbers.entry(key).or_insert(fresh)
}

/// A state of each class under way with its history, in the order of those (Dijkstra's search through the guards).
fn simplest_histories(moves: &Moves, class: &[usize]) -> Vec<(usize, History)> {
    let (mut found, mut passed, mut has_history) =
        (Vec::new(), vec![false; moves.guards.len()], vec![false; class.len()]);
    (has_history[class[SUCCESS]], has_history[class[FAILURE]]) = (true, true);
    let mut open = BinaryHeap::new();
    let mut arrive = |state: usize, history: History| {
        (!std::mem::replace(&mut has_history[class[state]], true)).then(|| {
            found.push((state, history.clone()));
            Reverse((History { length: history.length + 1, ..history }, moves.first[state]))
        })
    };
    open.extend(arrive(moves.start, History::default()));
    while let Some(Reverse((mut history, guard))) = open.pop() {
        match moves.guards[guard] {
            _ if std::mem::replace(&mut passed[guard], true) => {}
            Guard::Go(state) => open.extend(arrive(state, history)),
            Guard::Ask(label, [no, yes]) => {
                open.push(Reverse((history.clone(), no)));
                history.count += 1;
                history.present.push((history.length - 1, label));
                open.push(Reverse((history, yes)));
            }
        }
    }
    found
}

impl History {
    pub fn has(&self, label: Label) -> bool {
        self.present.iter().any(|&(_, present)| present == label)
    }

    /// In words: "After pickup and bank, then 2 steps".
    pub fn describe(&self, formula: &Formula) -> String {
        const SHOWN: usize = 6;
        let steps = |count: usize| counted(&count.to_string(), "step");
        let (mut events, mut now) = (Vec::new(), 0);
        for labels in self.present.chunk_by(|a, b| a.0 == b.0) {
            events.extend((labels[0].0 > now + 1).then(|| steps(labels[0].0 - now - 1)));
            events.push(labels.iter().map(|&(_, label)| &*formula.labels[label].0).collect::<Vec<_>>().join(" and "));
            now = labels[0].0;
        }
        events.extend((self.length > now + 1).then(|| steps(self.length - now - 1)));
        if events.len() > SHOWN {
            events.splice(..=events.len() - SHOWN, ["…".to_owned()]);
        }
        events.extend((events.is_empty() && self.length > 0).then(|| steps(0)));
        if events.is_empty() { "At the start".to_owned() } else { format!("After {}", events.join(", then ")) }
    }
}
