//! A user's policy: a JSON object, a whole result, or a table.

use serde::de::IgnoredAny;

use crate::table::{ACTION, PROBABILITY, STATE, Table, with_title_limit};
use crate::text;
use veilwalk_core::error::{bail, quoted};
use veilwalk_core::map::{Map, composed};
use veilwalk_core::{Error, Result};
use veilwalk_scenario::{PolicyTable, json};

/// Reads a JSON object of states, a whole result, or CSV with the columns `state`, `action` and `probability`.
pub fn read_policy(bytes: &[u8]) -> Result<PolicyTable> {
    let bytes = text::unpack(bytes)?;
    let text = text::decode(&bytes)?;
    let is_json = text::content(&text).next().is_some_and(|(_, line)| line.starts_with('{') || line.starts_with("/*"));
    if is_json { from_json(&json::strict(&text)) } else { from_table(&text) }
}

fn from_json(text: &str) -> Result<PolicyTable> {
    let top = json::entries(text, text)?;
    let is_text = |key: &str| top.get(key).is_some_and(|value| value.starts_with('"'));
    // A state may be called "policy", but then its values are probabilities and not objects.
    let holds_states = |value: &str| serde_json::from_str::<Map<Map<IgnoredAny>>>(value).is_ok();
    match top.get("policy").filter(|value| holds_states(value)) {
        Some(policy) => json::parse_part(policy, text),
        None if is_text("status") => bail!("this result has no policy: its status is {}", top["status"]),
        None if top.contains_key("version") && (top.contains_key("grid") || top.contains_key("mdp")) => {
            bail!("this is a scenario, not a policy")
        }
        None => json::parse(text),
    }
}

fn from_table(text: &str) -> Result<PolicyTable> {
    let unknown = || Error::new("a policy is a JSON object, a result, or CSV with the header state,action,probability");
    let table = Table::find(text, &[STATE, ACTION, PROBABILITY]).or_else(|error| {
        // Two columns alone are a deterministic policy.
        let plain = Table::find(text, &[STATE, ACTION]).ok().filter(|table| table.heading_count() == 2);
        plain.ok_or_else(|| with_title_limit(error.unwrap_or_else(unknown), text))
    })?;
    let column = |index| table.own_column(&[STATE, ACTION, PROBABILITY], index);
    let (state, action, probability) = (column(0)?, column(1)?, column(2)?);
    let mut policy = PolicyTable::default();
    table.each_row(|row| {
        let (Some(state), Some(action)) = (row.name(state), row.name(action)) else {
            // A cut row that passes for a remark leaves its state's sum short or its state out, which is caught later.
            return row.remark().map(drop).ok_or_else(|| Error::new("the state or the action is missing"));
        };
        let probability = probability.map_or(Ok(1.0), |column| row.probability(column))?;
        if policy
            .0
            .entry(composed(&state).into())
            .or_default()
            .insert(composed(&action).into(), probability.into())
            .is_some()
        {
            bail!("state {}, action {} is given twice", quoted(&state), quoted(&action));
        }
        Ok(())
    })?;
    Ok(policy)
}
