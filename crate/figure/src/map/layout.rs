//! Chooses the states of a graph to draw, and gives them places.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use dagre::graph::{Graph, GraphOptions};
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, RankDir};
use veilwalk::State;

use super::action_nodes::Places;
use super::ground::Ground;
use super::path::{Point, at, bounds};
use super::style::STYLE;

/// How many states of a large graph are drawn.
const EXCERPT: usize = 18;

/// From one layer to the next.
const STRIDE: f64 = 206.0;

/// The most layers in a row. More are folded.
const LAYERS: usize = 6;

/// `taken` is the probability of each of the ground's actions, and `visits` is for each state. Both may be empty.
pub(super) fn places(ground: &Ground, taken: &[f64], visits: &[f64]) -> Places {
    let is_small = ground.is_small();
    if let Some(places) = is_small.then(|| chosen(ground)).flatten() {
        return places;
    }
    let start = ground.task.initial.first().map_or(0, |&(state, _)| state);
    let successors = |state| successors(ground, if is_small { &[] } else { taken }, state);
    let states = if is_small {
        [start].into_iter().chain((0..ground.size()).filter(|&state| state != start)).collect()
    } else {
        busiest(ground, visits, successors)
    };
    lay_out(&states.into_iter().map(|state| (state, successors(state))).collect::<Vec<_>>(), false)
}

/// Places states, each given with its successors. `tight` suits a neighbourhood, where few actions are drawn.
pub fn lay_out(states: &[(State, BTreeSet<State>)], tight: bool) -> Places {
    folded(layered(states, if tight { 34.0 } else { 110.0 }))
}

/// The user's places, if every state has one. They are spread out if there is no room for the actions.
fn chosen(ground: &Ground) -> Option<Places> {
    let position = |state| ground.position(state).map(|[x, y]| (state, at(x, y)));
    let places: Places = (0..ground.size()).map(position).collect::<Option<_>>()?;
    let distances = places.values().flat_map(|a| places.values().map(|&b| a.distance(b)));
    let nearest = distances.filter(|&distance| distance > 1e-9).fold(f64::MAX, f64::min);
    let factor = if nearest < STYLE.sizes.state_radius { STRIDE / nearest } else { 1.0 };
    let (corner, _) = bounds(places.values().copied());
    Some(places.into_iter().map(|(s, p)| (s, at(factor * (p.x - corner.x), factor * (p.y - corner.y)))).collect())
}

fn successors(ground: &Ground, taken: &[f64], state: State) -> BTreeSet<State> {
    let is_taken = |&action: &usize| {
        !ground.terminal[state] && taken.get(action).is_none_or(|&taken| taken >= STYLE.thresholds.rare_action)
    };
    let outcomes = ground.mdp.actions(state).filter(is_taken).flat_map(|action| ground.mdp.transitions(action));
    outcomes.map(|(next, _)| next).filter(|&next| next < ground.size()).collect()
}

/// Grows a set from the busiest start, each time by the most visited state that it leads to, or else by the first found.
fn busiest(ground: &Ground, visits: &[f64], successors: impl Fn(State) -> BTreeSet<State>) -> Vec<State> {
    let weight = |state: State| {
        if ground.task.target[state] { f64::INFINITY } else { visits.get(state).copied().unwrap_or(0.0) }
    };
    let heaviest = |states: &[State]| states.iter().copied().min_by(|&a, &b| weight(b).total_cmp(&weight(a)));
    let mut frontier: Vec<State> =
        heaviest(&ground.task.initial.iter().map(|start| start.0).collect::<Vec<_>>()).into_iter().collect();
    let mut chosen = Vec::new();
    while let Some(next) = heaviest(&frontier).filter(|_| chosen.len() < EXCERPT) {
        chosen.push(next);
        frontier.extend(successors(next));
        frontier.retain(|state| !chosen.contains(state));
    }
    chosen
}

/// In layers from left to right. Only edges that lead away from the first state decide them, so the drawing reads
/// outwards from it.
fn layered(states: &[(State, BTreeSet<State>)], nodesep: f64) -> Places {
    let successors: BTreeMap<State, _> = states.iter().map(|(state, next)| (*state, next)).collect();
    let mut graph = Graph::with_options(GraphOptions { directed: true, multigraph: true, compound: true });
    for (state, _) in states {
        graph.set_node(state.to_string(), Some(NodeLabel { width: 56.0, height: 56.0, ..NodeLabel::default() }));
    }
    let mut found = BTreeMap::new();
    for &(root, _) in states {
        let mut queue: VecDeque<State> = (!found.contains_key(&root)).then_some(root).into_iter().collect();
        found.entry(root).or_insert((root, 0));
        while let Some(from) = queue.pop_front() {
            let depth = found[&from].1;
            for &to in successors[&from].iter().filter(|to| successors.contains_key(to)) {
                let (its_root, its_depth) = *found.entry(to).or_insert_with(|| {
                    queue.push_back(to);
                    (root, depth + 1)
                });
                if its_root != root || its_depth > depth {
                    graph.set_edge(from.to_string(), to.to_string(), Some(EdgeLabel::default()), None);
                }
            }
        }
    }
    let (rankdir, ranksep) = (RankDir::LR, STRIDE - 56.0);
    let options = LayoutOptions { rankdir, ranksep, nodesep, edgesep: 10.0, ..LayoutOptions::default() };
    dagre::layout(&mut graph, Some(options));
    let place = |state: &State| graph.node(&state.to_string()).and_then(|node| Some((*state, at(node.x?, node.y?))));
    successors.keys().filter_map(place).collect()
}

/// Folds a long row of layers, so that it runs to and fro down the page.
fn folded(mut places: Places) -> Places {
    let (corner, far) = bounds(places.values().copied());
    let layer = |place: &Point| ((place.x - corner.x) / STRIDE).round() as usize;
    let (layers, mut top) = (layer(&far) + 1, 0.0);
    if layers <= LAYERS + 1 {
        return places;
    }
    let original = places.clone();
    for row in 0..layers.div_ceil(LAYERS) {
        let members = || original.iter().filter(|(_, place)| layer(place) / LAYERS == row);
        let (low, high) = bounds(members().map(|(_, &place)| place));
        for (&state, place) in members() {
            let column = if row % 2 == 0 { layer(place) % LAYERS } else { LAYERS - 1 - layer(place) % LAYERS };
            places.insert(state, at(STRIDE * column as f64, top + place.y - low.y));
        }
        top += high.y - low.y + STRIDE;
    }
    places
}
