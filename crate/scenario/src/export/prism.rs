//! PRISM's explicit files.

use std::borrow::Cow;

use foldhash::HashSet;
use veilwalk_core::error::listed;
use veilwalk_core::map::{Map, unused_name};
use veilwalk_prism::Value;

use super::model::{Model, Numbering};
use super::spelling::{Renamed, spelled_apart, unreserved};
use super::{INIT, SIGNATURE, put};

/// Each file with its suffix. PRISM looks for one reward in `m.srew`, and for several in `m1.srew`, `m2.srew` and so on.
///
/// Only the rewards have headings, which name them. PRISM 4.10.1 refuses one on any other file.
pub(super) fn separate(model: &mut Model) -> Vec<(String, String)> {
    let (parts, rewards) = sections(model);
    let extension = if model.is_chain { "srew" } else { "trew" };
    let suffixes: Vec<String> = match rewards.len() {
        1 => vec![format!(".{extension}")],
        count => (1..=count).map(|number| format!("{number}.{extension}")).collect(),
    };
    [".tra", ".sta", ".lab"]
        .map(str::to_owned)
        .into_iter()
        .zip(parts)
        .chain(suffixes.into_iter().zip(rewards))
        .collect()
}

pub(super) fn combined(model: &mut Model) -> String {
    let (parts, rewards) = sections(model);
    let headings = [if model.is_chain { "Transitions (DTMC)" } else { "Transitions (MDP)" }, "States", "Labels"];
    let parts = headings.into_iter().zip(parts).map(|(heading, text)| format!("# {heading}\n{text}"));
    parts.chain(rewards).collect::<Vec<_>>().join("\n")
}

/// The transitions, the states and the labels, and then the rewards.
fn sections(model: &mut Model) -> ([String; 3], Vec<String>) {
    let numbering = model.numbering();
    let parts = [transitions(model, &numbering), states(model, &numbering), labels(model, &numbering)];
    (parts, rewards(model, &numbering))
}

fn transitions(model: &mut Model, numbering: &Numbering) -> String {
    let (mut rows, mut choices, mut transitions, mut renamed) = (String::new(), 0, 0, Renamed::default());
    for number in 0..numbering.states.len() {
        for (index, (name, branches)) in model.choices(numbering, number).into_iter().enumerate() {
            let index = if model.is_chain { String::new() } else { format!(" {index}") };
            name.inspect(|name| renamed.record(name, &unreserved(name)));
            let name = name.map(|name| format!(" {}", unreserved(name))).unwrap_or_default();
            branches.iter().for_each(|(next, p)| put!(rows, "{number}{index} {next} {p:?}{name}\n"));
            (choices, transitions) = (choices + 1, transitions + branches.len());
        }
    }
    model.notes.extend(renamed.note("action"));
    let choices = if model.is_chain { String::new() } else { format!(" {choices}") };
    rows.insert_str(0, &format!("{}{choices} {transitions}\n", numbering.states.len()));
    rows
}

/// PRISM knows a state by its values, each true, false or a 32-bit integer. Where those do not tell the states apart,
/// the state's number is a variable too.
fn states(model: &mut Model, numbering: &Numbering) -> String {
    let all_names = model.variable_names();
    let rows: Vec<_> = numbering.states.iter().map(|&state| model.values(state?)).collect();
    // A state that the export adds has no values of its own, and borrows those of another.
    let filler = rows.iter().flatten().next();
    let rows: Vec<&[Value]> = rows.iter().map(|row| row.as_ref().or(filler).map_or(&[][..], |row| row)).collect();
    let is_truth = |value: &Value| matches!(value, Value::Truth(_));
    let is_int = |value: &Value| matches!(value, Value::Integer(integer) if i32::try_from(*integer).is_ok());
    let is_all =
        |variable: usize, test: &dyn Fn(&Value) -> bool| rows.iter().all(|row| row.get(variable).is_some_and(test));
    let (kept, lost): (Vec<usize>, _) = (0..all_names.len()).partition(|&v| is_all(v, &is_truth) || is_all(v, &is_int));
    let mut names: Map<()> = kept.iter().map(|&variable| (all_names[variable].to_owned(), ())).collect();
    let mut tuples: Vec<Vec<String>> =
        rows.iter().map(|row| kept.iter().map(|&v| row[v].to_string()).collect()).collect();
    let lost = listed(lost.iter().map(|&variable| all_names[variable]), 5);
    if kept.is_empty() || tuples.iter().collect::<HashSet<_>>().len() < tuples.len() {
        let number = unused_name("s", &names);
        names.insert(number, ());
        tuples.iter_mut().enumerate().for_each(|(number, tuple)| tuple.push(number.to_string()));
    }
    if !lost.is_empty() {
        model.notes.push(format!("PRISM's variables are whole numbers, true or false, so these are left out: {lost}."));
    }
    let mut text = format!("({})\n", spelled_apart(&names, unreserved, "variable", &mut model.notes).join(","));
    tuples.iter().enumerate().for_each(|(number, tuple)| put!(text, "{number}:({})\n", tuple.join(",")));
    text
}

/// No query can name a label that is a keyword, but for `"init"`.
fn label_name(name: &str) -> Cow<'_, str> {
    if name == INIT { name.into() } else { unreserved(name) }
}

fn labels(model: &mut Model, numbering: &Numbering) -> String {
    model.labels.entry(SIGNATURE.to_owned()).or_default();
    let (names, labels) = (model.label_names(label_name), model.labels_by_state());
    let declared: Vec<String> = names.iter().enumerate().map(|(index, name)| format!("{index}=\"{name}\"")).collect();
    let mut text = declared.join(" ") + "\n";
    for (number, state) in numbering.states.iter().enumerate() {
        if let Some(labels) = state.map(|state| &labels[state]).filter(|labels| !labels.is_empty()) {
            put!(text, "{number}:{}\n", labels.iter().fold(String::new(), |text, label| text + &format!(" {label}")));
        }
    }
    text
}

/// A chain's rewards are its states'. An MDP's are its choices', which PRISM repeats on each of their transitions.
fn rewards(model: &mut Model, numbering: &Numbering) -> Vec<String> {
    let names = model.reward_names(unreserved);
    let (mut rows, mut choices) = (vec![String::new(); names.len()], 0);
    for (number, &state) in numbering.states.iter().enumerate().take_while(|_| !names.is_empty()) {
        for (index, (_, branches)) in model.choices(numbering, number).into_iter().enumerate() {
            choices += 1;
            for (rows, reward) in rows.iter_mut().zip(model.earned(state, index)).filter(|row| row.1 != 0.0) {
                match model.is_chain {
                    true => put!(*rows, "{number} {reward:?}\n"),
                    false => branches.iter().for_each(|(next, _)| put!(*rows, "{number} {index} {next} {reward:?}\n")),
                }
            }
        }
    }
    let (kind, choices) = if model.is_chain { ("State", String::new()) } else { ("Transition", format!(" {choices}")) };
    let section = |(name, rows): (&String, String)| {
        let (states, count) = (numbering.states.len(), rows.lines().count());
        format!("# Reward structure \"{name}\"\n# {kind} rewards\n{states}{choices} {count}\n{rows}")
    };
    names.iter().zip(rows).map(section).collect()
}
