//! An MDP or a chain with its labels, as the writers need it.

use std::borrow::Cow;

use super::labels::{NOTHING_OBSERVED, OBSERVED, PREFIX, TARGET, latest};
use super::spelling::spelled_apart;
use crate::export::INIT;
use crate::states::States;
use crate::transitions::integer;
use crate::{Observed, Scenario};
use veilwalk_core::error::{bail, quoted};
use veilwalk_core::map::Map;
use veilwalk_core::measure::Chain;
use veilwalk_core::{Action, Mdp, MdpBuilder, Policy, Problem, Result, State, Task, evaluate};
use veilwalk_prism::Value;

pub(super) struct Model<'a> {
    scenario: &'a Scenario,
    states: States<'a>,
    /// The scenario's states, then any that a chain adds.
    pub mdp: Mdp,
    pub task: Task<f64>,
    pub is_chain: bool,
    /// `init` comes first.
    pub labels: Map<Vec<State>>,
    /// For each reward, what each action earns.
    pub rewards: Map<Vec<f64>>,
    pub notes: Vec<String>,
}

impl<'a> Model<'a> {
    pub fn of_scenario(scenario: &'a Scenario) -> Result<Self> {
        let (mdp, task) = scenario.outline()?;
        let mut model = Self::new(scenario, mdp, task, false)?;
        // A label of the model's own must not pass for ours when the export is read.
        let has_own = |wanted| latest(wanted, model.labels.names()).is_some();
        let needs_target = has_own(TARGET) || model.task.target.contains(&true);
        let is_default = *scenario.always_observed() == Observed::CHOICES && scenario.coverage.is_empty();
        if has_own(OBSERVED) || !is_default || !scenario.cameras.is_empty() {
            model.add_observed();
        }
        if needs_target {
            model.add_label(TARGET, flagged(&model.task.target));
        }
        let costs = scenario.costs(&model.states, &model.mdp)?;
        model.rewards.extend(costs.into_iter().map(|cost| (cost.name, cost.per_action)));
        if model.task.initial.windows(2).any(|pair| pair[0].1 != pair[1].1) {
            model.notes.push("This format marks the initial states but cannot hold their probabilities.".to_owned());
        }
        Ok(model)
    }

    pub fn of_chain(scenario: &'a Scenario, problem: &Problem, policy: &Policy) -> Result<Self> {
        let (mdp, mut task) = (problem.mdp(), problem.task().clone());
        let own_states = problem.hidden_state().unwrap_or(mdp.state_count());
        if own_states != scenario.states()?.count() || policy.probabilities().len() != mdp.action_count() {
            bail!("the scenario, the problem and the policy do not belong together");
        }
        let (chain, evaluation) = (Chain::new(problem, policy), evaluate(problem, policy)?);
        let mut builder = MdpBuilder::default();
        for state in mdp.states() {
            builder.state(mdp.state_name(state));
            if !problem.is_terminal(state) {
                builder.action("0", chain.transitions(state));
            }
        }
        // Model checkers have no initial distribution, so one more state draws the start, at no reward.
        let draws_start = task.initial.len() > 1;
        if draws_start {
            let start = builder.state("(start)");
            builder.action("0", std::mem::replace(&mut task.initial, vec![(start, 1.0)]));
        }
        let mut model = Self::new(scenario, builder.finish(), task, true)?;
        model.add_label(TARGET, flagged(&model.task.target));
        model.add_label("terminal", mdp.states().filter(|&state| problem.is_terminal(state)).collect());
        model.add_observed();
        let per_step = |amount: &dyn Fn(State) -> f64| -> Vec<f64> {
            let steps = mdp.states().filter(|&state| !problem.is_terminal(state)).map(amount);
            steps.chain(draws_start.then_some(0.0)).collect()
        };
        model.rewards.insert("steps".to_owned(), per_step(&|_| 1.0));
        if evaluation.information.is_finite() {
            let iota = |state: State| Some(evaluation.transition_information[state]).filter(|iota| iota.is_finite());
            let leak = |state: State| problem.coverage(state) * iota(state).unwrap_or_default();
            model.rewards.insert("information".to_owned(), per_step(&leak));
        }
        if evaluation.divergence.is_some_and(f64::is_finite) {
            // Where it is infinite, no run is seen.
            let bits =
                |state: State| Some(evaluation.departure[state]).filter(|bits| bits.is_finite()).unwrap_or_default();
            model.rewards.insert("divergence".to_owned(), per_step(&|state| problem.coverage(state) * bits(state)));
        }
        for cost in problem.costs() {
            let mut name = cost.name.clone();
            while ["steps", "information"].contains(&&*name) || model.rewards.contains_key(&name) {
                name.insert_str(0, "cost_");
            }
            if name != cost.name {
                model.notes.push(format!("The cost {} is the chain's reward {}.", quoted(&cost.name), quoted(&name)));
            }
            model.rewards.insert(name, per_step(&|state| cost.per_step(mdp, policy, state)));
        }
        if draws_start {
            model.notes.push("The chain's last state is an extra one, which draws the start and has no reward.".into());
        }
        Ok(model)
    }

    fn new(scenario: &'a Scenario, mdp: Mdp, task: Task<f64>, is_chain: bool) -> Result<Self> {
        let states = scenario.states()?;
        let mut labels = Map::from_iter([(INIT.to_owned(), task.initial.iter().map(|&(state, _)| state).collect())]);
        for name in scenario.label_names(&states).into_iter().filter(|name| *name != INIT) {
            labels.insert(name.to_owned(), scenario.label(&states, name)?.unwrap_or_default());
        }
        Ok(Self { scenario, states, mdp, task, is_chain, labels, rewards: Map::default(), notes: Vec::new() })
    }

    /// Adds a label of ours, under another name if the user has one of that name for other states.
    fn add_label(&mut self, wanted: &str, states: Vec<State>) {
        let mut name = latest(wanted, self.labels.names()).unwrap_or(wanted).to_owned();
        while self.labels.get(&name).is_some_and(|theirs| *theirs != states) {
            name.insert_str(0, PREFIX);
        }
        if name != wanted {
            self.notes.push(format!("The model has its own label \"{wanted}\", so Veilwalk's is \"{name}\"."));
        }
        self.labels.insert(name, states);
    }

    fn add_observed(&mut self) {
        let observed = flagged(&self.task.observed_flags());
        if observed.is_empty() {
            self.labels.insert(NOTHING_OBSERVED.to_owned(), vec![0]);
        }
        self.add_label(OBSERVED, observed);
    }

    pub fn is_users_label(&self, name: &str) -> bool {
        self.scenario.labels.contains_key(name)
            || matches!(self.states, States::Prism(space, ..) if space.has_own_label(name))
    }

    /// For each state, the indices of its labels.
    pub fn labels_by_state(&self) -> Vec<Vec<usize>> {
        let mut of = vec![Vec::new(); self.mdp.state_count()];
        for (index, states) in self.labels.values().enumerate() {
            states.iter().for_each(|&state| of[state].push(index));
        }
        of
    }

    /// The labels' names in a format's alphabet, still distinct.
    pub fn label_names(&mut self, spell: fn(&str) -> Cow<str>) -> Vec<String> {
        spelled_apart(&self.labels, spell, "label", &mut self.notes)
    }

    /// The rewards' names in a format's alphabet, still distinct.
    pub fn reward_names(&mut self, spell: fn(&str) -> Cow<str>) -> Vec<String> {
        spelled_apart(&self.rewards, spell, "reward", &mut self.notes)
    }

    /// What a state's choice with an index earns of each reward. The loop of a state without actions earns nothing.
    pub fn earned(&self, state: Option<State>, index: usize) -> impl Iterator<Item = f64> {
        let action = state.and_then(|state| self.mdp.actions(state).nth(index));
        self.rewards.values().map(move |amounts| action.map_or(0.0, |action| amounts[action]))
    }

    /// The names of a state's actions as a model checker's file had them: without the `#index` that told repeats
    /// apart, and none where the name is only the index.
    pub fn action_names(&self, state: State) -> Vec<Option<&str>> {
        let actions = self.mdp.actions(state);
        let stem = |(index, action): (usize, Action)| {
            self.mdp.action_name(action).rsplit_once('#').filter(|(_, end)| integer(end) == Some(index as u32))
        };
        let stems: Vec<Option<&str>> = actions.clone().enumerate().map(|action| Some(stem(action)?.0)).collect();
        let mut sorted: Vec<&str> = stems.iter().flatten().copied().collect();
        sorted.sort_unstable();
        let repeats = |stem: &&str| sorted.get(sorted.partition_point(|other| other < stem) + 1) == Some(stem);
        let names =
            actions.zip(stems).map(|(action, stem)| stem.filter(repeats).unwrap_or(self.mdp.action_name(action)));
        names.enumerate().map(|(index, name)| Some(name).filter(|name| integer(name) != Some(index as u32))).collect()
    }

    /// Numbers the states. Those named by numbers keep them, with unreachable states in any gaps.
    pub fn numbering(&mut self) -> Numbering {
        let (own, count) = (self.states.count(), self.mdp.state_count());
        let kept = (0..own).map(|state| integer(self.mdp.state_name(state)).map(|number| number as usize));
        let kept =
            kept.collect::<Option<Vec<usize>>>().filter(|kept| kept.last().is_some_and(|&last| last < 2 * own + 1000));
        let keeps_names = kept.is_some();
        let mut numbers = kept.unwrap_or_else(|| (0..own).collect());
        let next = numbers.last().map_or(0, |last| last + 1);
        numbers.extend(next..next + count - own);
        let mut states = vec![None; next + count - own];
        numbers.iter().enumerate().for_each(|(state, &number)| states[number] = Some(state));
        if !keeps_names {
            self.notes.push(match self.states {
                States::Grid(_) => "Cells are numbered row by row, and have the variables row and column.".to_owned(),
                States::Prism(..) => "States are numbered as they are found, and keep their variables.".to_owned(),
                _ => "States are numbered from 0, in the order of the rows of the CSV export.".to_owned(),
            });
        }
        Numbering { numbers, states, keeps_names }
    }

    /// Whether a state's name is its valuation.
    pub fn names_by_values(&self) -> bool {
        matches!(self.states, States::Prism(..))
    }

    pub fn variable_names(&self) -> Vec<&str> {
        variable_names(self.scenario, &self.states)
    }

    pub fn values(&self, state: State) -> Option<Cow<'_, [Value]>> {
        values(self.scenario, &self.states, state)
    }

    /// A state's choices, with successors by number. Model checkers want a state with none to loop.
    pub fn choices<'s>(&'s self, numbering: &Numbering, number: usize) -> Vec<Choice<'s>> {
        let Some(state) = numbering.states[number].filter(|&state| !self.mdp.actions(state).is_empty()) else {
            return vec![(None, vec![(number, 1.0)])];
        };
        // PRISM takes a chain for a CTMC if a probability is above 1, even by rounding.
        let branch = |(next, p): (State, f64)| (numbering.numbers[next], p.min(1.0));
        let branches = |action| self.mdp.transitions(action).map(branch).collect();
        self.action_names(state).into_iter().zip(self.mdp.actions(state).map(branches)).collect()
    }
}

/// The names of a world's variables. A grid without any has `row` and `column`.
pub(super) fn variable_names<'a>(scenario: &'a Scenario, states: &States<'a>) -> Vec<&'a str> {
    match (&scenario.variables, states) {
        (None, States::Grid(_)) => vec!["row", "column"],
        _ => scenario.variable_names(states),
    }
}

/// The values of those variables in a state, if it has them.
pub(super) fn values<'a>(scenario: &'a Scenario, states: &States, state: State) -> Option<Cow<'a, [Value]>> {
    match (&scenario.variables, states) {
        (None, States::Grid(cells)) if state < states.count() => {
            Some(<[usize; 2]>::from(cells.place(state)).iter().map(|&index| Value::Integer(index as i64)).collect())
        }
        _ => scenario.values(states, state),
    }
}

/// A choice's name, and its successors with their probabilities.
pub(super) type Choice<'a> = (Option<&'a str>, Vec<(usize, f64)>);

pub(super) struct Numbering {
    /// For each state, its number.
    numbers: Vec<usize>,
    /// For each number, its state.
    pub states: Vec<Option<State>>,
    pub keeps_names: bool,
}

fn flagged(flags: &[bool]) -> Vec<State> {
    (0..flags.len()).filter(|&state| flags[state]).collect()
}
