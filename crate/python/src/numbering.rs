//! Which row and which column of an array a state and an action have: the input's own numbering.

use indexmap::IndexSet;
use veilwalk::{Action, Mdp, Policy, Problem, Result, Scenario, State};
use veilwalk_scenario::grid::ACTIONS as GRID_ACTIONS;
use veilwalk_scenario::select::ENDINGS;

pub struct Numbering {
    world: Mdp,
    /// The states. Numbered ones come first, in order, and a Gymnasium state's endings share its row.
    pub rows: IndexSet<String>,
    /// The actions, where they are numbered or are a grid's moves. Elsewhere a column is a place among a state's actions.
    columns: Option<IndexSet<String>>,
}

fn number(name: &str) -> Option<i64> {
    name.parse().ok()
}

fn without_ending(name: &str) -> &str {
    ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)).filter(|stem| number(stem).is_some()).unwrap_or(name)
}

impl Numbering {
    pub fn new(scenario: &Scenario, action_count: Option<usize>) -> Result<Self> {
        let (world, _) = scenario.outline()?;
        // Gymnasium tables write -1 for an ending in no state.
        let is_state = |&s: &State| !world.actions(s).is_empty() || without_ending(world.state_name(s)) != "-1";
        let mut rows: IndexSet<String> =
            world.states().filter(is_state).map(|state| without_ending(world.state_name(state)).into()).collect();
        rows.sort_by_cached_key(|name| number(name).unwrap_or(i64::MAX));

        let mut names: IndexSet<&str> = (0..world.action_count()).map(|action| world.action_name(action)).collect();
        names.sort_by_cached_key(|name| number(name));
        let columns = match action_count {
            Some(count) => Some((0..count).map(|action| action.to_string()).collect()),
            None if scenario.grid_rows().is_some() => {
                Some(GRID_ACTIONS.into_iter().filter(|name| names.contains(name)).map(String::from).collect())
            }
            None => names.iter().map(|&name| number(name).map(|_| name.to_owned())).collect(),
        };
        Ok(Self { world, rows, columns })
    }

    fn width(&self) -> usize {
        let widest = || self.world.states().map(|state| self.world.actions(state).len()).max().unwrap_or(0);
        self.columns.as_ref().map_or_else(widest, IndexSet::len)
    }

    fn row(&self, state: State) -> Option<usize> {
        self.rows.get_index_of(self.world.state_name(state))
    }

    /// The column of one of a state's actions, in the world or in a problem made of it. `(hide)` has none.
    fn column(&self, mdp: &Mdp, state: State, action: Action) -> Option<usize> {
        match &self.columns {
            Some(columns) => columns.get_index_of(mdp.action_name(action)),
            None => Some(action - mdp.actions(state).start),
        }
    }

    /// For each row and column, the action's name if the state has it.
    pub fn action_names(&self) -> Vec<Vec<Option<String>>> {
        let mut names = vec![vec![None; self.width()]; self.rows.len()];
        for (state, row) in self.world.states().filter_map(|state| Some((state, self.row(state)?))) {
            for action in self.world.actions(state) {
                if let Some(column) = self.column(&self.world, state, action) {
                    names[row][column] = Some(self.world.action_name(action).to_owned());
                }
            }
        }
        names
    }

    /// The shape of a policy's array, stages first, and the indices and values of its entries. Hiding is a last column.
    pub fn entries(&self, problem: &Problem, policy: &Policy) -> ([usize; 3], Vec<u64>, Vec<f64>) {
        let (mdp, stages, hidden) = (problem.mdp(), problem.stages(), problem.hidden_state());
        let (height, width) = (self.rows.len(), self.width() + usize::from(hidden.is_some()));
        let (mut indices, mut values) = (Vec::new(), Vec::new());
        for state in mdp.states().filter(|&state| !problem.is_terminal(state)) {
            let stage = stages.and_then(|stages| stages.stage(state)).unwrap_or(0);
            let Some(row) = self.row(problem.place(state).unwrap_or(state)) else { continue };
            for action in mdp.actions(state).filter(|&action| policy.probability(action) > 0.0) {
                let hides = mdp.transitions(action).all(|(next, _)| Some(next) == hidden);
                let Some(column) = hides.then_some(width - 1).or(self.column(mdp, state, action)) else { continue };
                indices.push(((stage * height + row) * width + column) as u64);
                values.push(policy.probability(action));
            }
        }
        ([stages.map_or(1, |stages| stages.descriptions().len()), height, width], indices, values)
    }
}
