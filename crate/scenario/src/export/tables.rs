//! CSV: a model's transitions, a policy, and sampled runs.

use super::model::Model;
use super::spelling::{as_word, quotable};
use crate::Scenario;
use crate::export::cell::escape;
use crate::states::States;
use veilwalk_core::model::Stages;
use veilwalk_core::observe::{Ending, Run};
use veilwalk_core::{Policy, Problem, State};

struct Sheet(csv::Writer<Vec<u8>>);

impl Sheet {
    fn new<'a>(headings: impl IntoIterator<Item = &'a str>) -> Self {
        let mut sheet = Self(csv::Writer::from_writer(Vec::new()));
        sheet.row(headings);
        sheet
    }

    fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<[u8]>>) {
        self.0.write_record(cells).expect("every row is as long as the header");
    }

    fn finish(self) -> String {
        String::from_utf8(self.0.into_inner().expect("memory takes every write")).expect("every cell is text")
    }
}

/// A state's labels stand in its first row. A state with no actions has a row for that alone.
pub(super) fn transitions(model: &mut Model) -> String {
    let costs: Vec<String> = model.reward_names(quotable).iter().map(|name| format!("cost:{}", escape(name))).collect();
    let (names, labels, mdp) = (model.label_names(quotable), model.labels_by_state(), &model.mdp);
    let headings = ["state", "action", "next_state", "probability", "labels"];
    let mut sheet = Sheet::new(headings.into_iter().chain(costs.iter().map(String::as_str)));
    for state in mdp.states() {
        let name = escape(mdp.state_name(state));
        let mut labels = labels[state].iter().map(|&label| as_word(&names[label])).collect::<Vec<_>>().join(" ");
        if mdp.actions(state).is_empty() {
            sheet.row([&name, "", "", "", &labels].into_iter().chain(costs.iter().map(|_| "")));
        }
        for (index, action) in mdp.actions(state).enumerate() {
            let earned: Vec<String> = model.earned(Some(state), index).map(|cost| format!("{cost:?}")).collect();
            for (next, p) in mdp.transitions(action) {
                let (action, next) = (escape(mdp.action_name(action)), escape(mdp.state_name(next)));
                let cells = [&*name, &action, &next, &format!("{p:?}"), &std::mem::take(&mut labels)];
                sheet.row(cells.into_iter().chain(earned.iter().map(String::as_str)));
            }
        }
    }
    sheet.finish()
}

/// The columns that say where a state is: its row and column on a grid, its centre in metres on a map, and the values
/// of its variables. Under a mission its stage comes first.
struct Places<'a> {
    scenario: &'a Scenario,
    states: Option<States<'a>>,
    stages: Option<&'a Stages>,
    headings: Vec<String>,
}

impl<'a> Places<'a> {
    /// A variable whose name is among the table's own headings gets an underscore after it.
    fn of(scenario: &'a Scenario, problem: &'a Problem, own: &[&str]) -> Self {
        let (states, stages) = (scenario.states().ok(), problem.stages());
        let count = scenario.grid.as_ref().map_or(0, |grid| if grid.resolution.is_some() { 4 } else { 2 });
        let mut headings: Vec<String> = ["row", "column", "x_metres", "y_metres"].map(Into::into)[..count].to_vec();
        headings.splice(..0, stages.map(|_| "stage".to_owned()));
        let count = headings.len();
        for variable in states.iter().flat_map(|states| scenario.variable_names(states)) {
            let is_taken = own.contains(&variable) || headings[..count].iter().any(|heading| heading == variable);
            headings.push(escape(&quotable(variable)).into_owned() + if is_taken { "_" } else { "" });
        }
        Self { scenario, states, stages, headings }
    }

    fn sheet(&self, own: &[&str]) -> Sheet {
        Sheet::new(own.iter().copied().chain(self.headings.iter().map(String::as_str)))
    }

    fn cells(&self, state: State) -> Vec<String> {
        let mut row = Vec::from_iter(self.stages.and_then(|stages| stages.stage(state)).map(|stage| stage.to_string()));
        let origin = self.stages.map_or(Some(state), |stages| stages.origin(state));
        if let Some((states, state)) =
            self.states.as_ref().zip(origin).filter(|(states, state)| *state < states.count())
        {
            if let States::Grid(cells) = states {
                row.extend(<[usize; 2]>::from(cells.place(state)).map(|index| index.to_string()));
                row.extend(cells.metres(state).into_iter().flatten().map(|metres| metres.to_string()));
            }
            row.extend(self.scenario.values(states, state).unwrap_or_default().iter().map(ToString::to_string));
        }
        row.resize(self.headings.len(), String::new());
        row
    }
}

/// A policy as CSV, with a row for each action that it takes.
pub fn policy_csv(scenario: &Scenario, problem: &Problem, policy: &Policy) -> String {
    let headings = ["state", "action", "probability"];
    let (mdp, places) = (problem.mdp(), Places::of(scenario, problem, &headings));
    let mut sheet = places.sheet(&headings);
    for state in mdp.states() {
        let (name, place) = (escape(mdp.state_name(state)), places.cells(state));
        for action in mdp.actions(state).filter(|&action| policy.probability(action) > 0.0) {
            let (action, p) = (escape(mdp.action_name(action)), format!("{:?}", policy.probability(action)));
            sheet.row([&*name, &action, &p].into_iter().chain(place.iter().map(String::as_str)));
        }
    }
    sheet.finish()
}

/// Runs as CSV, with a row for each state on the way. A run's last row has its ending in place of an action.
pub fn runs_csv(scenario: &Scenario, problem: &Problem, runs: impl IntoIterator<Item = Run>) -> String {
    let mut headings = vec!["run", "step", "state", "action", "observed", "information_so_far", "ending"];
    headings.extend(problem.expected().map(|_| "evidence_so_far"));
    let (mdp, places) = (problem.mdp(), Places::of(scenario, problem, &headings));
    let mut sheet = places.sheet(&headings);
    for (index, run) in runs.into_iter().enumerate() {
        for (step, (&state, leaked)) in run.states.iter().zip(&run.leaked).enumerate() {
            let action = run.actions.get(step).map(|&action| escape(mdp.action_name(action)));
            let ending = match run.ending {
                _ if action.is_some() => "",
                Ending::Target => "target",
                Ending::Trap => "trap",
                Ending::Hidden => "hidden",
                Ending::Cut => "cut",
            };
            let cells = [
                index.to_string(),
                step.to_string(),
                escape(mdp.state_name(state)).into(),
                action.unwrap_or_default().into(),
                run.watched[step].to_string(),
                format!("{leaked:?}"),
                ending.to_owned(),
            ];
            let evidence = run.evidence.get(step).map(|bits| format!("{bits:?}"));
            sheet.row(cells.into_iter().chain(evidence).chain(places.cells(state)));
        }
    }
    sheet.finish()
}
