//! What a file is, told by its content.

use crate::graph::{edge_list, graphml};
use crate::text::{content, lines};
use crate::{grid_text, language, transition_table, yaml};
use veilwalk_core::Result;
use veilwalk_core::error::bail;
use veilwalk_scenario::export::cell::is_digits;
use veilwalk_scenario::link;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Link,
    Json,
    Language,
    Xml,
    /// UMB, or NumPy's arrays.
    Binary,
    Drn,
    PrismTransitions,
    StormTransitions,
    MovingAi,
    Ros,
    Grid,
    /// Also whatever is not recognised, since this reader can say which column a near miss lacks.
    Table,
    PrismLabels,
    StormLabels,
    Variables,
    Rewards,
    MovingAiTasks,
    Image,
}

impl Kind {
    pub fn is_model(self) -> bool {
        use Kind::*;
        !matches!(self, PrismLabels | StormLabels | Variables | Rewards | MovingAiTasks | Image)
    }

    pub fn goes_with(self, model: Self) -> bool {
        use Kind::*;
        matches!(
            (self, model),
            (PrismLabels | StormLabels | Variables | Rewards, PrismTransitions | StormTransitions)
                | (MovingAiTasks, MovingAi)
                | (Image, Ros)
        )
    }
}

/// How many lines are looked at for a key that may come anywhere in a header.
const HEAD: usize = 200;

pub(super) fn kind(name: &str, text: &str) -> Result<Kind> {
    let Some((_, top)) = lines(text).next() else { bail!("the file is empty") };
    let first = content(text).next().map_or("", |(_, line)| line);
    let words: Vec<&str> = first.split_whitespace().take(6).collect();
    let starts = |word: &str| words.first().is_some_and(|first| first.eq_ignore_ascii_case(word));
    let has_line = |test: fn(&str) -> bool| lines(text).take(HEAD).any(|(_, line)| test(line));
    let is_link = |line: &str| !line.contains([' ', '"']) && link::payload(line).is_some();
    let plain_name = super::unpacked_name(name).to_lowercase();
    if graphml::is_xml(text) {
        return Ok(Kind::Xml);
    }
    refuse_others(name, text, &words)?;
    Ok(match words[..] {
        _ if is_link(top) => Kind::Link,
        _ if language::is_source(text) => Kind::Language,
        _ if top.starts_with('#') && lines(text).any(|(_, line)| line.starts_with("# Transitions (")) => {
            Kind::PrismTransitions
        }
        // Rewards have the layout of transitions, and older exports have no heading to tell them apart.
        _ if top.starts_with("# Reward") || top.ends_with(" rewards") && top.starts_with('#') => Kind::Rewards,
        _ if [".srew", ".trew", ".rew"].iter().any(|extension| plain_name.ends_with(extension)) => Kind::Rewards,
        _ if has_line(|line| line == "#DECLARATION") => Kind::StormLabels,
        _ if is_yaml_map(text) => Kind::Ros,
        _ if first.starts_with('{') || first.starts_with("/*") => Kind::Json,
        _ if opens_list(first) && !grid_text::is_grid(text) => Kind::Json,
        _ if first.starts_with('@') && has_line(|line| line.starts_with("@type") || line == "@model") => Kind::Drn,
        [_] if ["mdp", "dtmc", "ctmc", "ma", "pomdp"].into_iter().any(starts) && numbers_follow(text) => {
            Kind::StormTransitions
        }
        // SNAP's edge lists have their header in a comment.
        _ if top.starts_with('#') && edge_list::may_lack_header(text) && edge_list::find(text).is_some() => Kind::Table,
        [_, _, ..] if words.len() <= 4 && words.iter().all(|word| is_digits(word)) => Kind::PrismTransitions,
        _ if first.split_once("=\"").is_some_and(|(index, _)| is_digits(index)) => Kind::PrismLabels,
        _ if transition_table::is_table(text) || edge_list::find(text).is_some() => Kind::Table,
        _ if first.starts_with('(') && first.ends_with(')') && numbers_follow(text) => Kind::Variables,
        [_, _] if ["type", "height", "width"].into_iter().any(starts) => Kind::MovingAi,
        ["version", "1" | "1.0"] => Kind::MovingAiTasks,
        _ if grid_text::is_grid(text) => Kind::Grid,
        _ => Kind::Table,
    })
}

/// Whether the second line of content, if there is one, starts with a number and is not a row of CSV.
fn numbers_follow(text: &str) -> bool {
    content(text).nth(1).is_none_or(|(_, line)| line.split([' ', '\t', ':']).next().is_some_and(is_digits))
}

/// Whether a line starts a JSON list, and not a title in square brackets.
fn opens_list(line: &str) -> bool {
    line.strip_prefix('[').is_some_and(|rest| !rest.trim_start().starts_with(char::is_alphabetic))
}

fn is_yaml_map(text: &str) -> bool {
    let has = |key: &str| {
        let keys = content(text).take(HEAD).filter_map(|(_, line)| line.split_once(':'));
        keys.map(|(found, _)| found.trim_matches(['"', '\'', '{', ' '])).any(|found| found == key)
    };
    text.len() < 100_000 && !text.contains("\"transitions\"") && !text.contains("\"rows\"") && {
        yaml::KEYS.into_iter().filter(|key| has(key)).count() >= 2
    }
}

/// Refuses by name the formats that people may well try.
fn refuse_others(name: &str, text: &str, first_words: &[&str]) -> Result<()> {
    let file = if name.is_empty() { "MODEL" } else { super::base_name(name) };
    let keyword = first_words.iter().find(|word| **word != "strict").and_then(|word| word.split('{').next());
    if matches!(keyword, Some("digraph" | "graph")) && text.contains('{') && text.trim_end().ends_with('}') {
        bail!("this is a Graphviz DOT drawing, which does not define an MDP; give the model that it was drawn from");
    }
    if text.contains("\"jani-version\"") && text.contains("\"automata\"") {
        bail!(
            "this is a JANI model, which must be built first. Run\n  \
            storm --jani {file} --buildfull --buildstateval --buildchoicelab --exportbuild model.drn"
        );
    }
    let has =
        |key| content(text).take(HEAD).any(|(_, line)| line.split_once(':').is_some_and(|(k, _)| k.trim() == key));
    if has("discount") && has("observations") {
        bail!("this is a POMDP in Cassandra's format; Veilwalk reads only MDPs, whose agent knows its state");
    }
    if has("states") && has("actions") && (has("discount") || has("T")) {
        bail!(
            "this is an MDP in Cassandra's format, which Veilwalk does not read; write its T: lines as a transition table"
        );
    }
    Ok(())
}
