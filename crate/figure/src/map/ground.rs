//! The world that is drawn on, and a panel's numbers in its terms.

use std::borrow::Cow;

use veilwalk::{Action, Mdp, Problem, Result, Scenario, State, Task};
use veilwalk_core::model::Stages;

use super::path::Point;
use super::spec::Panel;
use super::style::STYLE;

/// The longest valuation that is written out in full.
const SHORT_NAME: usize = 24;

/// A scenario's world, without the stages of a mission.
pub struct Ground<'a> {
    pub(super) scenario: &'a Scenario,
    pub(super) rows: Option<&'a [String]>,
    pub(super) mdp: Cow<'a, Mdp>,
    pub(super) task: Cow<'a, Task<f64>>,
    pub(super) product: Option<(&'a Problem, &'a Stages)>,
    /// For each of the user's states, which leaves out the one that hiding leads to.
    pub(super) terminal: Vec<bool>,
    /// For each of them, its chance of being watched.
    pub(super) coverage: Vec<f64>,
    /// For each of them its position, if the model is drawn as a map.
    pub(super) positions: Option<Vec<Point>>,
}

impl<'a> Ground<'a> {
    /// The ground of a scenario. It has no problem while it lacks a start or a target.
    pub fn new(scenario: &'a Scenario, problem: Option<&'a Problem>) -> Result<Self> {
        let rows = scenario.grid_rows();
        let product = problem.and_then(|problem| Some((problem, problem.stages()?)));
        if let Some(problem) = problem.filter(|_| product.is_none()) {
            let states = 0..problem.hidden_state().unwrap_or(problem.mdp().state_count());
            let (terminal, coverage) = states.map(|s| (problem.is_terminal(s), problem.coverage(s))).unzip();
            let (mdp, task) = (Cow::Borrowed(problem.mdp()), Cow::Borrowed(problem.task()));
            return Ok(Self { scenario, rows, mdp, task, product, terminal, coverage, positions: None }.placed());
        }
        let (mdp, task) = scenario.outline()?;
        // A mission's runs may pass through a target.
        let ends = |state| mdp.actions(state).is_empty() || (task.target[state] && product.is_none());
        let (terminal, coverage) = mdp.states().map(|state| (ends(state), task.observed[state])).unzip();
        let (mdp, task) = (Cow::Owned(mdp), Cow::Owned(task));
        Ok(Self { scenario, rows, mdp, task, product, terminal, coverage, positions: None }.placed())
    }

    /// A model is a map if every state has a position, and it says that those are real places, has cameras, or is too
    /// large for a diagram.
    fn placed(mut self) -> Self {
        let is_meant = self.scenario.map.is_some() || !self.scenario.cameras.is_empty() || !self.is_small();
        if self.rows.is_none() && is_meant && self.size() <= STYLE.thresholds.most_map_states {
            self.positions = (0..self.size()).map(|state| self.position(state).map(Point::of_position)).collect();
        }
        self
    }

    /// Where the user put a state.
    pub(super) fn position(&self, state: State) -> Option<[f64; 2]> {
        self.scenario.positions.get(self.mdp.state_name(state)).copied()
    }

    pub(super) fn size(&self) -> usize {
        self.terminal.len()
    }

    /// Whether a diagram has room for all its states and actions.
    pub(super) fn is_small(&self) -> bool {
        self.size() <= STYLE.thresholds.most_states && self.mdp.transition_count() <= STYLE.thresholds.most_transitions
    }

    /// What a drawing calls an action: its direction, if the map gives it one.
    pub(super) fn action_label<'n>(&self, name: &'n str) -> &'n str {
        self.scenario.map.as_ref().and_then(|map| map.directions.get(name)).map_or(name, |direction| direction.name())
    }

    /// A name for a small space.
    pub(super) fn short_name(&self, state: State) -> String {
        let name = self.mdp.state_name(state);
        if self.scenario.prism.is_some() { short_valuation(name, self.mdp.state_name(0)) } else { name.into() }
    }
}

/// Long valuations all begin alike, so those give only what differs from the first state's.
pub fn short_valuation(name: &str, first: &str) -> String {
    let terms = name.split('&').zip(first.split('&'));
    let changed: Vec<&str> = terms.clone().filter(|(term, first)| term != first).map(|(term, _)| term).collect();
    match changed.len() {
        count if name.len() <= SHORT_NAME || count == terms.count() => name.into(),
        0 => "initial".into(),
        _ => format!("…{}", changed.join("&")),
    }
}

/// A panel, asked about by the states of the ground.
pub struct Shown<'a> {
    pub ground: &'a Ground<'a>,
    pub panel: &'a Panel,
    /// At one stage of a mission, the product and each state's copy in it.
    staged: Option<(&'a Problem, &'a Stages, Vec<Option<State>>)>,
}

impl<'a> Shown<'a> {
    pub fn new(ground: &'a Ground, panel: &'a Panel) -> Self {
        let staged = ground.product.filter(|_| panel.stage.is_some()).map(|(problem, stages)| {
            let mut copies = vec![None; ground.size()];
            for state in problem.mdp().states().filter(|&state| stages.stage(state) == panel.stage) {
                if let Some(copy) = stages.origin(state).and_then(|origin| copies.get_mut(origin)) {
                    *copy = Some(state);
                }
            }
            (problem, stages, copies)
        });
        Self { ground, panel, staged }
    }

    /// The panel's number for a state from which a run moves on.
    fn acting(&self, state: State) -> Option<State> {
        match &self.staged {
            Some((problem, _, copies)) => copies[state].filter(|&copy| !problem.is_terminal(copy)),
            None => (!self.ground.terminal[state]).then_some(state),
        }
    }

    /// The state of the ground for one of the panel's. The hidden state has none.
    fn origin(&self, number: State) -> Option<State> {
        let origin = self.staged.as_ref().map_or(Some(number), |(_, stages, _)| stages.origin(number));
        origin.filter(|&state| state < self.ground.size())
    }

    pub fn value(&self, state: State) -> Option<f64> {
        self.panel.values.get(self.acting(state)?).copied().filter(|value| !value.is_nan())
    }

    pub fn is_rare(&self, state: State) -> bool {
        self.acting(state)
            .and_then(|number| self.panel.visits.get(number))
            .is_some_and(|&visits| visits < STYLE.thresholds.rare_visits)
    }

    /// A state's actions with their probabilities. Those of the ground come first, in their order.
    pub fn policy(&self, state: State) -> impl Iterator<Item = (&str, f64)> {
        let mdp = self.staged.as_ref().map_or(&*self.ground.mdp, |(problem, ..)| problem.mdp());
        let actions = self.acting(state).into_iter().flat_map(move |number| mdp.actions(number));
        actions.filter_map(move |action| {
            Some((self.ground.action_label(mdp.action_name(action)), *self.panel.policy.get(action)?))
        })
    }

    /// The probability of one of a state's actions in the ground.
    pub fn taken(&self, state: State, action: Action) -> Option<f64> {
        let own = self.staged.as_ref().map_or(&*self.ground.mdp, |(problem, ..)| problem.mdp());
        let same = own.actions(self.acting(state)?).nth(action - self.ground.mdp.actions(state).start)?;
        self.panel.policy.get(same).copied()
    }

    /// A state's entry in the panel's `moves` or `estimates`.
    pub fn moves(&self, all: &[Vec<(State, f64)>], state: State) -> Vec<(Option<State>, f64)> {
        let moves = self.acting(state).and_then(|number| all.get(number)).into_iter().flatten();
        moves.map(|&(next, probability)| (self.origin(next), probability)).collect()
    }

    pub fn blamed(&self) -> impl Iterator<Item = State> {
        self.panel.blamed.iter().filter_map(|&number| self.origin(number))
    }

    /// Which stage this is, in words.
    pub fn stage_title(&self) -> Option<String> {
        let (_, stages) = self.ground.product?;
        match self.panel.stage {
            Some(stage) => Some(format!("Stage {stage}: {}", stages.descriptions().get(stage)?)),
            None => (!self.panel.values.is_empty()).then(|| "All stages together".into()),
        }
    }
}
