//! Which reader a JSON text goes to, told by its shape.

use std::borrow::Cow;

use crate::graph::node_link;
use crate::{Imported, ReadOptions, arrays, gymnasium, language};
use veilwalk_core::Result;
use veilwalk_core::error::bail;
use veilwalk_scenario::export::cell::is_digits;
use veilwalk_scenario::{Scenario, json};

/// Reads JSON by its shape: a scenario, a graph, a Gymnasium table, or transition matrices, which may be under the key `P`.
pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Imported> {
    let written = &*json::strict(text);
    // Python writes infinity as a word that JSON lacks. This number has its length, and is as far past every cost.
    let text = &*if written.contains("Infinity") {
        written.replace("Infinity", "1e308   ").into()
    } else {
        Cow::from(written)
    };
    let first_key = text.trim_start().strip_prefix('{').map(str::trim_start);
    let top = match first_key.map(|key| (key, json::entries(text, text))) {
        // A fault in other objects is left to their own readers, which can say more about it.
        Some((key, top)) if key.starts_with("\"P\"") || key.starts_with("\"R\"") => Some(top?),
        other => other.and_then(|(_, top)| top.ok()),
    };
    let has = |key| top.as_ref().is_some_and(|top| top.contains_key(key));
    if has("status") && has("max_reach") {
        bail!("this is a result, not a model; give the scenario or model that it came from");
    }
    if has("nodes") && (has("edges") || has("links")) {
        return node_link::read(written, options);
    }
    let wrapped = top.as_ref().and_then(|top| top.get("P")).filter(|_| !has("mdp") && !has("grid"));
    let part = wrapped.copied().unwrap_or(text);
    let opening: String = part.chars().filter(|c| !c.is_whitespace()).take(16).collect();
    let numbered = |key: &str| key.split(['"', ':']).next().is_some_and(is_digits);
    let rewards = top.as_ref().and_then(|top| top.get("R")).filter(|_| wrapped.is_some()).copied();
    match opening.as_bytes() {
        [b'{', b'0'..=b'9', ..] => bail!("this is a Python dictionary, not JSON; save it with json.dump(P, file)"),
        [b'{', ..] if holds_matrices(part) => arrays::read_matrices(part, rewards, text, options),
        [b'{', b'"', ..] if numbered(&opening[2..]) => gymnasium::read(part, text),
        [b'{', ..] if wrapped.is_some() => arrays::read_matrices(part, rewards, text, options),
        [b'[', ..] if part.contains('{') || depth(part) > 3 => gymnasium::read(part, text),
        [b'[', ..] => arrays::read(part, rewards, text, options),
        _ => {
            let scenario = Scenario::from_json_with(written, |scenario| language::set_constants(scenario, options))?;
            Ok(Imported::new(scenario, "scenario", Vec::new()))
        }
    }
}

/// Whether an object's first value opens as a matrix of numbers does, which no key of a scenario takes.
fn holds_matrices(object: &str) -> bool {
    let value = object.trim_start()[1..].trim_start().get(1..).and_then(|key| key.split_once('"'));
    let opening: String = value.unwrap_or_default().1.chars().filter(|c| !c.is_whitespace()).take(4).collect();
    opening.strip_prefix(":[[").is_some_and(|entry| !entry.starts_with(['[', ']', '{', '"']))
}

/// How deeply a text's lists are nested.
pub(super) fn depth(text: &str) -> usize {
    let depths = text.bytes().scan(0usize, |depth, byte| {
        *depth = (*depth + usize::from(byte == b'[')).saturating_sub(usize::from(byte == b']'));
        Some(*depth)
    });
    depths.max().unwrap_or_default()
}
