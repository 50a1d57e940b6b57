//! Storm's direct encoding, DRN.

use super::model::Model;
use super::spelling::{Renamed, as_word, identifier, quotable, replaced};
use super::{DRN_HEADING, put};
use crate::export::NO_NAME;
use veilwalk_core::State;
use veilwalk_prism::Value;

pub(super) fn write(model: &mut Model) -> String {
    let (numbering, names, labels) = (model.numbering(), model.label_names(quotable), model.labels_by_state());
    let rewards = model.reward_names(identifier);
    let choices = numbering.states.iter().map(|state| state.map_or(1, |state| model.mdp.actions(state).len().max(1)));
    let mut text = format!(
        "{DRN_HEADING}\n@type: {}\n@parameters\n\n@reward_models\n{}\n@nr_states\n{}\n@nr_choices\n{}\n@model\n",
        if model.is_chain { "DTMC" } else { "MDP" },
        rewards.join(" "),
        numbering.states.len(),
        choices.sum::<usize>(),
    );
    let mut renamed = Renamed::default();
    for (number, &state) in numbering.states.iter().enumerate() {
        // A chain's rewards are its states', and an MDP's are its actions'.
        put!(text, "state {number}{}", list(model.earned(state.filter(|_| model.is_chain), 0)));
        state.iter().flat_map(|&state| &labels[state]).for_each(|&label| put!(text, " {}", as_word(&names[label])));
        text.push('\n');
        if let Some(state) = state {
            text += &comments(model, state, numbering.keeps_names || model.names_by_values());
        }
        for (index, (name, branches)) in model.choices(&numbering, number).into_iter().enumerate() {
            let name = name.unwrap_or(NO_NAME);
            let spelled = replaced(name, |c| c.is_whitespace() || c == '[');
            renamed.record(name, &spelled);
            let earned = if model.is_chain { String::new() } else { list(model.earned(state, index)) };
            put!(text, "\taction {spelled}{earned}\n");
            // Storm's reader needs the blanks round the colon.
            branches.iter().for_each(|(next, p)| put!(text, "\t\t{next} : {p:?}\n"));
        }
    }
    model.notes.extend(renamed.note("action"));
    text
}

fn list(rewards: impl Iterator<Item = f64>) -> String {
    let rewards: Vec<String> = rewards.map(|reward| format!("{reward:?}")).collect();
    if rewards.is_empty() { String::new() } else { format!(" [{}]", rewards.join(", ")) }
}

/// A state's valuation, and its name where the number is not that.
fn comments(model: &Model, state: State, keeps_names: bool) -> String {
    let mut text = String::new();
    if let Some(values) = model.values(state) {
        let terms = model.variable_names().into_iter().map(identifier).zip(values.iter()).map(|term| match term {
            (name, Value::Truth(truth)) => format!("{}{name}", if *truth { "" } else { "!" }),
            (name, value) => format!("{name}={value}"),
        });
        put!(text, "//[{}]\n", terms.collect::<Vec<_>>().join("\t& "));
    }
    if !keeps_names {
        put!(text, "// name: {}\n", quotable(model.mdp.state_name(state)));
    }
    text
}
