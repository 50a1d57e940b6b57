//! PRISM's explicit files.

use super::model::{Model, Numbering, Renamed, identifier};
use super::put;

/// A file's extension, the heading that it has in a `.pexp`, and its text.
type Section = (&'static str, String, String);

/// The files without headings, which versions of PRISM before 4.10 do not expect. One `.srew` holds one reward.
pub(super) fn separate(model: &mut Model) -> Vec<(&'static str, String)> {
    sections(model).into_iter().take(4).map(|(extension, _, text)| (extension, text)).collect()
}

pub(super) fn combined(model: &mut Model) -> String {
    let sections = sections(model).into_iter().map(|(_, heading, text)| format!("# {heading}\n{text}"));
    sections.collect::<Vec<_>>().join("\n")
}

fn sections(model: &mut Model) -> Vec<Section> {
    let numbering = model.numbering();
    let heading = format!("Transitions ({})", if model.is_chain { "DTMC" } else { "MDP" });
    let mut sections = vec![
        ("tra", heading, transitions(model, &numbering)),
        ("sta", "States".to_owned(), states(model, &numbering)),
        ("lab", "Labels".to_owned(), labels(model, &numbering)),
    ];
    for (name, values) in &model.rewards {
        sections.push(("srew", format!("Reward structure \"{name}\"\n# State rewards"), rewards(values, &numbering)));
    }
    sections
}

fn transitions(model: &mut Model, numbering: &Numbering) -> String {
    let (mut rows, mut choices, mut transitions, mut renamed) = (String::new(), 0, 0, Renamed::default());
    for number in 0..numbering.states.len() {
        for (index, (name, branches)) in model.choices(numbering, number).into_iter().enumerate() {
            let index = if model.is_chain { String::new() } else { format!(" {index}") };
            name.inspect(|name| renamed.record(name, &identifier(name)));
            let name = name.map(|name| format!(" {}", identifier(name))).unwrap_or_default();
            branches.iter().for_each(|(next, p)| put!(rows, "{number}{index} {next} {p:?}{name}\n"));
            (choices, transitions) = (choices + 1, transitions + branches.len());
        }
    }
    model.notes.extend(renamed.note("action"));
    let choices = if model.is_chain { String::new() } else { format!(" {choices}") };
    rows.insert_str(0, &format!("{}{choices} {transitions}\n", numbering.states.len()));
    rows
}

/// PRISM needs values for every state. Where some are missing, the one variable is the state's number.
fn states(model: &Model, numbering: &Numbering) -> String {
    let values = numbering.states.iter().map(|&state| model.values(state?)).collect::<Option<Vec<_>>>();
    let Some(values) = values.filter(|_| !model.variable_names().is_empty()) else {
        return (0..numbering.states.len())
            .fold("(s)\n".to_owned(), |text, number| text + &format!("{number}:({number})\n"));
    };
    let mut text = format!("({})\n", model.variable_names().into_iter().map(identifier).collect::<Vec<_>>().join(","));
    for (number, values) in values.iter().enumerate() {
        put!(text, "{number}:({})\n", values.iter().map(ToString::to_string).collect::<Vec<_>>().join(","));
    }
    text
}

fn labels(model: &mut Model, numbering: &Numbering) -> String {
    let (names, labels) = (model.label_names(identifier), model.labels_by_state());
    let declared: Vec<String> = names.iter().enumerate().map(|(index, name)| format!("{index}=\"{name}\"")).collect();
    let mut text = declared.join(" ") + "\n";
    for (number, state) in numbering.states.iter().enumerate() {
        if let Some(labels) = state.map(|state| &labels[state]).filter(|labels| !labels.is_empty()) {
            put!(text, "{number}:{}\n", labels.iter().fold(String::new(), |text, label| text + &format!(" {label}")));
        }
    }
    text
}

fn rewards(values: &[f64], numbering: &Numbering) -> String {
    let rewards =
        numbering.states.iter().enumerate().filter_map(|(number, &state)| Some((number, *values.get(state?)?)));
    let rows: Vec<String> = rewards.filter(|&(_, r)| r != 0.0).map(|(number, r)| format!("{number} {r:?}\n")).collect();
    format!("{} {}\n{}", numbering.states.len(), rows.len(), rows.concat())
}
