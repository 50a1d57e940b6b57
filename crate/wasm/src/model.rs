//! A built scenario in flat arrays, for drawing.

use std::collections::HashMap;

use serde::Serialize;
use veilwalk::{Mdp, Problem, Scenario, State, Task};
use veilwalk_boundary::{Fault, Float64Array, Int32Array, Uint8Array, Uint32Array, to_js};
use veilwalk_scenario::Observed;
use wasm_bindgen::prelude::*;

use crate::mission::Mission;
use crate::scene::Scene;

/// A built scenario in flat arrays. States are numbered from 0, and actions are counted through all states.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Model<'a> {
    /// Empty on a grid, where a state is named after its cell.
    state_names: Vec<&'a str>,
    /// State `s` has the actions from `first_action[s]` up to `first_action[s + 1]`.
    first_action: Uint32Array,
    /// Action `a` is called `action_names[name_of_action[a]]`.
    action_names: Vec<&'a str>,
    name_of_action: Uint32Array,
    /// Action `a` has the `successors` and `probabilities` from `first_edge[a]` up to `first_edge[a + 1]`.
    first_edge: Uint32Array,
    successors: Uint32Array,
    probabilities: Float64Array,
    /// For each state, the probability that a run starts there.
    initial: Float64Array,
    target: Uint8Array,
    terminal: Uint8Array,
    /// The cells that cameras see are included.
    observed: Uint8Array,
    /// Whether `observed`, or its default, covers a state by itself, though runs may end there. It is empty in a product.
    always_observed: Uint8Array,
    /// For each state, its chance of being seen by a camera. It is empty without cameras, and in a product.
    filmed: Float64Array,
    /// What is taken for `observed`, if the scenario does not give it.
    #[serde(skip_serializing_if = "Option::is_none")]
    default_observed: Option<Observed>,
    /// What must be chosen before it can be solved.
    lacks: Vec<End>,
    /// For each state, its chance of being watched during a run. It is left out if `observed` says it all.
    #[serde(skip_serializing_if = "Option::is_none")]
    coverage: Option<Float64Array>,
    /// For each action, its probability under the policy that the observer expects, if it expects one.
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<Float64Array>,
    /// For the targets and then each other destination, the observer's belief in it at each state.
    beliefs: Vec<Float64Array>,
    /// With `may_hide`, the extra last state that `(hide)` leads to.
    hidden_state: Option<State>,
    grid: Option<GridCells>,
    /// For a PRISM model, what its states can be picked by.
    prism: Option<Vocabulary>,
    /// Under a mission this model is the product, and its states are named `state@stage`.
    #[serde(skip_serializing_if = "Option::is_none")]
    mission: Option<Mission<'a>>,
}

/// The names that only the core can find in a PRISM model's source.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Vocabulary {
    /// The scenario's own labels are among them.
    labels: Vec<Label>,
    variables: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Label {
    name: String,
    states: Uint32Array,
}

impl Vocabulary {
    pub fn of(scenario: &Scenario) -> veilwalk::Result<Option<Self>> {
        let Some((labels, variables)) = scenario.prism_vocabulary()? else { return Ok(None) };
        let labels = labels.into_iter().map(|(name, states)| Label { name, states: states.into_iter().collect() });
        Ok(Some(Self { labels: labels.collect(), variables }))
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum End {
    Start,
    Target,
}

/// Cells are numbered row by row.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct GridCells {
    rows: usize,
    columns: usize,
    /// -1 at a wall. In a product it is the cell's state at its first stage, or -1 if no run gets there.
    state_of_cell: Int32Array,
    cell_of_state: Uint32Array,
}

impl GridCells {
    pub fn new(rows: &[String]) -> Self {
        Self::with_cells(rows, open_cells(rows))
    }

    /// The cells of a product, whose states come from these states of the grid.
    pub fn of_product(rows: &[String], origins: &[State]) -> Self {
        let open = open_cells(rows);
        Self::with_cells(rows, origins.iter().map(|&origin| open[origin]).collect())
    }

    fn with_cells(rows: &[String], cells: Vec<usize>) -> Self {
        let columns = rows.first().map_or(0, String::len);
        let mut states = vec![-1; rows.len() * columns];
        cells.iter().enumerate().rev().for_each(|(state, &cell)| states[cell] = state as i32);
        Self { rows: rows.len(), columns, state_of_cell: states[..].into(), cell_of_state: cells.into_iter().collect() }
    }
}

fn open_cells(rows: &[String]) -> Vec<usize> {
    let symbols = rows.iter().flat_map(|row| row.bytes());
    symbols.enumerate().filter(|&(_, symbol)| symbol != b'#').map(|(cell, _)| cell).collect()
}

impl<'a> Model<'a> {
    pub fn of_problem(problem: &'a Problem, grid: Option<GridCells>) -> Self {
        Self {
            hidden_state: problem.hidden_state(),
            beliefs: problem.beliefs().iter().map(|by_place| at_states(problem, by_place)).collect(),
            expected: problem.expected().map(|policy| policy.probabilities().into()),
            ..Self::new(problem.mdp(), problem.task(), grid, |state| problem.is_terminal(state))
        }
    }

    /// Adds what the page edits a world by. The task is that of the world without stages.
    pub fn for_editing(self, scenario: &Scenario, task: &Task<f64>) -> veilwalk::Result<Self> {
        let missing = [(End::Start, task.initial.is_empty()), (End::Target, scenario.lacks_target(task))];
        Ok(Self {
            always_observed: always_observed(scenario, Some(task))?.into_iter().collect(),
            filmed: filmed(scenario, task)?[..].into(),
            default_observed: scenario.observed.is_none().then(|| scenario.always_observed().into_owned()),
            lacks: missing.into_iter().filter_map(|(end, is_missing)| is_missing.then_some(end)).collect(),
            prism: Vocabulary::of(scenario)?,
            ..self
        })
    }

    pub fn with_mission(self, mission: Mission<'a>) -> Self {
        Self { mission: Some(mission), ..self }
    }

    /// A world that still lacks a start or a target, or one without its stages. A mission's runs may pass through a target.
    pub fn of_outline(mdp: &'a Mdp, task: &'a Task<f64>, grid: Option<GridCells>, has_mission: bool) -> Self {
        Self::new(mdp, task, grid, |state| (task.target[state] && !has_mission) || mdp.actions(state).is_empty())
    }

    fn new(mdp: &'a Mdp, task: &'a Task<f64>, grid: Option<GridCells>, terminal: impl Fn(State) -> bool) -> Self {
        let actions = || 0..mdp.action_count();
        let transitions = || actions().flat_map(|action| mdp.transitions(action));
        let (action_names, name_of_action) = interned(actions().map(|action| mdp.action_name(action)));
        let mut initial = vec![0.0; mdp.state_count()];
        task.initial.iter().for_each(|&(state, probability)| initial[state] = probability);
        Self {
            state_names: mdp.states().filter(|_| grid.is_none()).map(|state| mdp.state_name(state)).collect(),
            first_action: offsets(mdp.states().map(|state| mdp.actions(state).len())),
            action_names,
            name_of_action,
            first_edge: offsets(actions().map(|action| mdp.transitions(action).len())),
            successors: transitions().map(|(successor, _)| successor).collect(),
            probabilities: transitions().map(|(_, probability)| probability).collect(),
            initial: initial[..].into(),
            target: task.target.iter().copied().collect(),
            terminal: mdp.states().map(&terminal).collect(),
            observed: mdp.states().map(|state| task.is_observed(state) && !terminal(state)).collect(),
            coverage: task.observed.iter().any(|chance| chance.fract() > 0.0).then(|| task.observed[..].into()),
            expected: None,
            beliefs: Vec::new(),
            hidden_state: None,
            always_observed: Uint8Array::from(&[][..]),
            filmed: Float64Array::from(&[][..]),
            default_observed: None,
            lacks: Vec::new(),
            grid,
            prism: None,
            mission: None,
        }
    }
}

#[wasm_bindgen]
impl Scene {
    /// The model, even if it still lacks a start or a target.
    #[wasm_bindgen(unchecked_return_type = "import('../types.js').Model")]
    pub fn describe(&self) -> Result<JsValue, Fault> {
        let scenario = &self.scenario;
        let grid = scenario.grid_rows().map(GridCells::new);
        let problem = self.problem().ok();
        if let Some(problem) = problem.filter(|problem| problem.stages().is_none()) {
            return to_js(&Model::of_problem(problem, grid).for_editing(scenario, problem.task())?);
        }
        let (mdp, task) = scenario.outline()?;
        let world = Model::of_outline(&mdp, &task, grid, scenario.has_mission()).for_editing(scenario, &task)?;
        match problem.and_then(|problem| Some((problem, problem.stages()?))) {
            Some((problem, stages)) => to_js(&Mission::product(problem, stages, world, scenario.grid_rows())),
            None => to_js(&world),
        }
    }
}

/// For each state, whether `observed` or its default covers it. The scenario's task, if given, may spare building the MDP.
pub fn always_observed(scenario: &Scenario, task: Option<&Task<f64>>) -> veilwalk::Result<Vec<bool>> {
    if *scenario.always_observed() != Observed::CHOICES {
        return Ok(scenario.check()?.observed_flags());
    }
    if let Some(task) = task.filter(|_| scenario.cameras.is_empty() && scenario.coverage.is_empty()) {
        return Ok(task.observed_flags());
    }
    Ok(Scenario { cameras: Vec::new(), coverage: Default::default(), ..scenario.clone() }.outline()?.1.observed_flags())
}

/// For each state, its chance of being watched if the cameras were all that watches.
fn filmed(scenario: &Scenario, task: &Task<f64>) -> veilwalk::Result<Vec<f64>> {
    if scenario.cameras.is_empty() {
        return Ok(Vec::new());
    }
    if scenario.observed.is_none() && scenario.coverage.is_empty() {
        return Ok(task.observed.clone());
    }
    Ok(Scenario { observed: None, coverage: Default::default(), ..scenario.clone() }.outline()?.1.observed)
}

/// A number for each place, at each of its states.
pub fn at_states(problem: &Problem, by_place: &[f64]) -> Float64Array {
    problem.mdp().states().map(|state| problem.place(state).map_or(0.0, |place| by_place[place])).collect()
}

/// Where each of a series of runs begins, and where the last ends.
pub fn offsets(lengths: impl Iterator<Item = usize>) -> Uint32Array {
    let ends = lengths.scan(0, |total, length| {
        *total += length;
        Some(*total)
    });
    std::iter::once(0).chain(ends).collect()
}

/// The distinct names, and the index of each given one among them.
fn interned<'a>(names: impl Iterator<Item = &'a str>) -> (Vec<&'a str>, Uint32Array) {
    let (mut distinct, mut known) = (Vec::new(), HashMap::new());
    let indices = names
        .map(|name| {
            *known.entry(name).or_insert_with(|| {
                distinct.push(name);
                distinct.len() - 1
            })
        })
        .collect();
    (distinct, indices)
}
