//! The keys `stops`, `stop_order`, `avoid` and `mission`, and the problem that they state.

use serde::{Deserialize, Serialize};

use crate::Scenario;
use crate::grid::{FLOOR, Grid, TARGET};
use crate::states::States;
use veilwalk_core::error::{nearest, quoted};
use veilwalk_core::limits;
use veilwalk_core::map::composed;
use veilwalk_core::mission::{Automaton, Formula, World};
use veilwalk_core::model::graph::Search;
use veilwalk_core::model::{Stages, closed_class_note, terminal_states, with_hiding};
use veilwalk_core::words::series;
use veilwalk_core::{Cost, Error, Mdp, MdpBuilder, Note, Problem, Reach, Result, SomeStates, State, Task};

/// The label of the scenario's targets.
const TARGET_LABEL: &str = "target";

/// Stops are made as `"listed"`, or in `"any"` order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum StopOrder {
    /// In the order of the list.
    #[default]
    Listed,
    /// In any order.
    Any,
}

/// A formula with the states of each of its labels.
struct Mission {
    formula: Formula,
    labelled: Vec<Vec<State>>,
}

impl Scenario {
    /// Whether the problem is a product with stages.
    #[doc(hidden)]
    pub fn has_mission(&self) -> bool {
        self.mission.is_some() || !self.stops.is_empty()
    }

    /// Checks a formula against the scenario's labels. An error has its line and column in the formula.
    #[doc(hidden)]
    pub fn check_formula(&self, text: &str) -> Result<()> {
        self.read_formula(text, &self.states()?, &[]).map(drop)
    }

    /// Checks the keys, without building an automaton.
    pub(super) fn check_mission(&self, states: &States, targets: &[State], notes: &mut Vec<Note>) -> Result<()> {
        let avoided = states.find_all(&self.avoid).map_err(|error| error.under("avoid"))?;
        let both: SomeStates =
            targets.iter().filter(|s| avoided.binary_search(s).is_ok()).map(|&s| states.name(s)).collect();
        notes.extend((both.count > 0).then_some(Note::AvoidedTarget { states: both }));
        if self.has_mission() { self.resolve_mission(states, targets).map(drop) } else { Ok(()) }
    }

    /// Whether there is a formula that does without the scenario's targets.
    pub(super) fn needs_no_target(&self) -> bool {
        let Some(text) = self.mission.as_ref() else { return false };
        let Ok(states) = self.states() else { return false };
        self.read_formula(text, &states, &[]).is_ok_and(|Mission { formula, labelled }| {
            formula.labels.iter().zip(labelled).all(|((name, _), states)| name != TARGET_LABEL || !states.is_empty())
        })
    }

    /// The world as the keys change it: a run ends at what is to be avoided, and under a mission a `G` is floor.
    pub(super) fn world_for_mission(&self, states: &States, mut mdp: Mdp) -> Result<Mdp> {
        if let Some(grid) = self.grid.as_ref().filter(|_| self.has_mission()) {
            let floor = char::from(FLOOR).to_string();
            let rows = grid.rows.iter().map(|row| row.replace(char::from(TARGET), &floor)).collect();
            mdp = Grid { rows, ..*grid }.cells()?.to_mdp();
        }
        if self.avoid.is_empty() {
            return Ok(mdp);
        }
        let (avoided, mut builder) = (states.flags(&states.find_all(&self.avoid)?), MdpBuilder::default());
        for state in mdp.states() {
            builder.state(mdp.state_name(state));
            for action in mdp.actions(state).filter(|_| !avoided[state]) {
                builder.action(mdp.action_name(action), mdp.transitions(action));
            }
        }
        Ok(builder.finish())
    }

    /// The product of the world with the mission's automaton.
    pub(super) fn product(
        &self,
        mdp: Mdp,
        task: &Task<f64>,
        notes: &mut Vec<Note>,
    ) -> Result<(Mdp, Task<f64>, Stages)> {
        let states = self.states()?;
        let mut targets: Vec<State> = mdp.states().filter(|&state| task.target[state]).collect();
        let Mission { formula, labelled } = self.resolve_mission(&states, &targets)?;
        if targets.is_empty() {
            targets = self.label(&states, TARGET_LABEL)?.unwrap_or_default();
        }
        notes.extend(formula.bracketed.clone().map(|bracketed| Note::MissionBrackets { bracketed }));
        let automaton = Automaton::new(&formula)?;
        let fatal = fatal_states(&mdp, &states.flags(&targets), &labelled);
        notes.extend(closed_class_note(&mdp, |state| fatal[state]));
        let stops = labelled[..self.stops.len()].concat();
        let world = World { fatal, mdp, task, labelled: &labelled, targets: targets.clone(), stops };
        let (mdp, mut task, stages) = world.product(&automaton, self.describe_stages(&formula, &automaton))?;
        if automaton.start() == automaton.failure() {
            notes.push(Note::MissionContradictsItself);
            // Not even a reach of 0 makes that a task.
            task.reach = task.reach.number().filter(|&reach| reach > 0.0).map_or(Reach::Max, Reach::AtLeast);
        }
        if let Some(text) = self.mission.as_ref().filter(|_| task.initial.iter().all(|&(start, _)| task.target[start]))
        {
            let start = |&(start, _): &(State, f64)| stages.origin(start).is_some_and(|start| targets.contains(&start));
            let goal = if task.initial.iter().all(start) { "X F target" } else { "F target" };
            let mended = quoted(&format!("({}) & {goal}", text.trim()));
            let message = format!(
                "every run meets the mission at its start, and so ends there; add where it must go with \"& {goal}\", as in {mended}"
            );
            return Err(Error::new(message));
        }
        Ok((mdp, task, stages))
    }

    /// The costs for a problem's actions. In a product each costs what it does in the world.
    pub(super) fn costs_at_every_stage(&self, problem: &Problem) -> Result<Vec<Cost>> {
        let (states, mdp) = (self.states()?, problem.mdp());
        let Some(stages) = problem.stages() else { return self.costs(&states, mdp) };
        // Going into hiding is a step too.
        let hiding = problem.hidden_state().map(|_| with_hiding(stages.world(), &vec![0; states.count()]));
        let world = hiding.as_ref().unwrap_or(stages.world());
        let mut costs = self.costs(&states, world)?;
        limits::COST_ENTRIES.check(costs.len().saturating_mul(mdp.action_count()))?;
        let originals = |state| Some(world.actions(stages.origin(state)?).take(mdp.actions(state).len()));
        for cost in &mut costs {
            cost.per_action = mdp.states().filter_map(originals).flatten().map(|a| cost.per_action[a]).collect();
        }
        Ok(costs)
    }

    fn resolve_mission(&self, states: &States, targets: &[State]) -> Result<Mission> {
        match &self.mission {
            Some(_) if !self.stops.is_empty() => {
                Err(Error::new("a scenario has either \"stops\" or a \"mission\", not both").under("mission"))
            }
            Some(text) => self.read_formula(text, states, targets).map_err(|error| in_formula(&error).under("mission")),
            None => self.read_stops(states, targets).map_err(|error| error.under("stops")),
        }
    }

    fn read_stops(&self, states: &States, targets: &[State]) -> Result<Mission> {
        limits::STOPS.check(self.stops.len())?;
        let mut labelled = Vec::new();
        for (index, stop) in self.stops.iter().enumerate() {
            if stop.is_empty() {
                return Err(Error::new(format!("stop {} has no state", index + 1)).under(index));
            }
            labelled.push(states.find_all(stop).map_err(|error| error.under(index))?);
        }
        labelled.push(targets.to_vec());
        Ok(Mission { formula: Formula::stops(self.stops.len(), self.stop_order == StopOrder::Listed), labelled })
    }

    /// A name in a formula is the targets, a label, or failing that a state; in a PRISM model, an expression.
    fn read_formula(&self, text: &str, states: &States, targets: &[State]) -> Result<Mission> {
        let formula = Formula::parse(text)?;
        let resolve = |(name, at): &(String, usize)| match self.label(states, &composed(name))? {
            _ if name == TARGET_LABEL && !targets.is_empty() => Ok(targets.to_vec()),
            Some(members) => Ok(members),
            None if name == TARGET_LABEL => Ok(Vec::new()),
            None => states.find_item(name).map_err(|_| self.no_label(states, name).at_offset(text, *at)),
        };
        Ok(Mission { labelled: formula.labels.iter().map(resolve).collect::<Result<_>>()?, formula })
    }

    fn no_label(&self, states: &States, name: &str) -> Error {
        let known = || self.label_names(states).into_iter().chain([TARGET_LABEL]);
        let operand = name.trim_start_matches(['F', 'G', 'X']);
        let hint = match operand.len() < name.len() && (operand.is_empty() || known().any(|label| label == operand)) {
            true => "; put a space after each operator".to_owned(),
            false => nearest(name, known()),
        };
        Error::new(format!("there is no label or state {}{hint}", quoted(name)))
    }

    fn describe_stages(&self, formula: &Formula, automaton: &Automaton) -> Vec<String> {
        let under_way = automaton.histories().map(|history| {
            let left = (0..self.stops.len()).filter(|&stop| !history.has(stop));
            let mut left: Vec<String> = left.map(|stop| (stop + 1).to_string()).collect();
            left.truncate(if self.stop_order == StopOrder::Listed { 1 } else { left.len() });
            match left.len() {
                _ if self.mission.is_some() => history.describe(formula),
                0 => "To the target".to_owned(),
                1 => format!("To stop {}", left[0]),
                _ => format!("To stops {}", series(left)),
            }
        });
        under_way.chain(["Success", "Failure"].map(String::from)).collect()
    }
}

/// Moves an error's place into its message, since a formula is only a part of a file or of a command.
pub(crate) fn in_formula(error: &Error) -> Error {
    let line = error.line().filter(|&line| line > 1).map(|line| format!(", line {line}")).unwrap_or_default();
    let column = error.column().map(|column| format!(", column {column}")).unwrap_or_default();
    Error::new(format!("in the mission{line}{column}: {}", error.message()))
}

/// The states at which a run ends whatever its stage: those without actions, and the terminal ones that are no targets.
///
/// A closed class of several states is ordinary if the mission names one of them, since a run may still have to get there.
fn fatal_states(mdp: &Mdp, target: &[bool], labelled: &[Vec<State>]) -> Vec<bool> {
    let terminal = terminal_states(mdp, target);
    let is_dead_end = |state: State| terminal[state] && !target[state];
    let named = labelled.iter().flatten().copied().filter(|&state| is_dead_end(state) && mdp.can_leave(state));
    let successors = |state| mdp.successors(mdp.actions(state)).iter().map(|&next| next as State);
    let needed = Search::new(mdp.state_count(), named, successors);
    mdp.states().map(|state| is_dead_end(state) && !needed.reached(state) || mdp.actions(state).is_empty()).collect()
}
