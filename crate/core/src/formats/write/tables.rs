//! CSV: a model's transitions, a policy, and sampled runs.

use super::model::{Model, as_word, quotable};
use crate::formats::cell::escape;
use crate::observe::{Ending, Run};
use crate::scenario::grid::Cells;
use crate::{Policy, Problem, Scenario, State};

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
    let (names, labels, mdp) = (model.label_names(quotable), model.labels_by_state(), &model.mdp);
    let mut sheet = Sheet::new(["state", "action", "next_state", "probability", "labels"]);
    for state in mdp.states() {
        let name = escape(mdp.state_name(state));
        let mut labels = labels[state].iter().map(|&label| as_word(&names[label])).collect::<Vec<_>>().join(" ");
        if mdp.actions(state).is_empty() {
            sheet.row([&name, "", "", "", &labels]);
        }
        for action in mdp.actions(state) {
            for (next, p) in mdp.transitions(action) {
                let (action, next) = (escape(mdp.action_name(action)), escape(mdp.state_name(next)));
                sheet.row([&*name, &action, &next, &format!("{p:?}"), &std::mem::take(&mut labels)]);
            }
        }
    }
    sheet.finish()
}

/// The columns that say where a state is: its row and column on a grid, and its centre in metres on a map.
struct Places<'a>(Option<Cells<'a>>);

impl<'a> Places<'a> {
    fn of(scenario: &'a Scenario) -> Self {
        Self(scenario.grid.as_ref().and_then(|grid| grid.cells().ok()))
    }

    fn headings(&self) -> impl Iterator<Item = &'static str> {
        let count = self.0.as_ref().map_or(0, |cells| if cells.grid.resolution.is_some() { 4 } else { 2 });
        ["row", "column", "x_metres", "y_metres"].into_iter().take(count)
    }

    fn cells(&self, state: State) -> Vec<String> {
        let Some(cells) = self.0.as_ref().filter(|cells| state < cells.state_count()) else {
            return self.headings().map(|_| String::new()).collect();
        };
        let (row, column) = cells.place(state);
        let metres = cells.metres(state).into_iter().flatten().map(|metres| metres.to_string());
        [row.to_string(), column.to_string()].into_iter().chain(metres).collect()
    }
}

/// A policy as CSV, with a row for each action that it takes.
pub fn policy_csv(scenario: &Scenario, problem: &Problem, policy: &Policy) -> String {
    let (mdp, places) = (problem.mdp(), Places::of(scenario));
    let mut sheet = Sheet::new(["state", "action", "probability"].into_iter().chain(places.headings()));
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
    let (mdp, places) = (problem.mdp(), Places::of(scenario));
    let headings = ["run", "step", "state", "action", "observed", "information_so_far", "ending"];
    let mut sheet = Sheet::new(headings.into_iter().chain(places.headings()));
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
                problem.task().observed[state].to_string(),
                format!("{leaked:?}"),
                ending.to_owned(),
            ];
            sheet.row(cells.into_iter().chain(places.cells(state)));
        }
    }
    sheet.finish()
}
