//! A model that is a grid in all but its form, as Gymnasium's are: its states are cells, and its actions have directions.

use super::ground::Ground;
use super::path::{Point, bounds};

/// A lattice with more cells than this for each state is mostly holes, and is better drawn by its links.
const MOST_CELLS_A_STATE: f64 = 4.0;

pub struct Lattice {
    /// As a scenario has them. A cell that no run can be in is a wall, and one where runs fail is a trap.
    pub rows: Vec<String>,
    /// For each state, its cell in the order of reading, unless no run can be in it.
    pub cells: Vec<Option<usize>>,
}

impl Lattice {
    /// There is none unless the map gives directions, and the positions are columns and rows from 0.
    pub fn new(ground: &Ground, positions: &[Point]) -> Option<Self> {
        ground.scenario.map.as_ref().filter(|map| !map.directions.is_empty())?;
        let (_, far) = bounds(positions.iter().copied());
        let is_index = |value: f64| value >= 0.0 && value.fract() == 0.0;
        let is_dense = (far.x + 1.0) * (far.y + 1.0) <= MOST_CELLS_A_STATE * positions.len() as f64;
        if !is_dense || !positions.iter().all(|place| is_index(place.x) && is_index(place.y)) {
            return None;
        }
        let (mdp, columns) = (&ground.mdp, far.x as usize + 1);
        let mut is_entered = vec![ground.task.initial.is_empty(); mdp.state_count()];
        ground.task.initial.iter().for_each(|&(state, _)| is_entered[state] = true);
        for state in 0..ground.size() {
            let others = mdp.successors(mdp.actions(state)).iter().filter(|&&next| next as usize != state);
            others.for_each(|&next| is_entered[next as usize] = true);
        }
        let cell =
            |(place, &is_entered): (&Point, &bool)| is_entered.then_some(place.y as usize * columns + place.x as usize);
        let cells: Vec<Option<usize>> = positions.iter().zip(&is_entered).map(cell).collect();
        let mut symbols = vec!['#'; columns * (far.y as usize + 1)];
        for (state, cell) in cells.iter().enumerate().filter_map(|(state, cell)| Some((state, (*cell)?))) {
            let fails = ground.terminal[state] && !ground.task.target[state];
            symbols[cell] = if fails && symbols[cell] != '.' { 'X' } else { '.' };
        }
        Some(Self { rows: symbols.chunks(columns).map(String::from_iter).collect(), cells })
    }
}
