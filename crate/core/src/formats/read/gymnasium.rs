//! Gymnasium's `P` tables: state to action to a list of `[probability, next, reward, terminated]`.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::Imported;
use super::model::Model;
use crate::error::{bail, quoted};
use crate::formats::json;
use crate::scenario::map::Map;
use crate::scenario::probability::Probability;
use crate::scenario::transitions::integer;
use crate::{Error, Result};

#[derive(Deserialize)]
#[serde(expecting = "[probability, next state, reward, terminated]")]
struct Outcome(Probability, Scalar, Scalar, Scalar);

/// A number or a truth value. `json.dump(..., default=str)` puts NumPy's in quotes.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number, true or false")]
enum Scalar {
    Number(f64),
    Truth(bool),
    Text(String),
}

impl Scalar {
    fn number(&self) -> Result<f64> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Truth(truth) => Ok(f64::from(*truth)),
            Self::Text(text) if text.eq_ignore_ascii_case("true") => Ok(1.0),
            Self::Text(text) if text.eq_ignore_ascii_case("false") => Ok(0.0),
            Self::Text(text) => text.parse().map_err(|_| Error::new(format!("{} is not a number", quoted(text)))),
        }
    }

    fn state(&self) -> Result<u32> {
        let number = self.number()?;
        if f64::from(number as u32) != number {
            bail!("the next state must be a whole number, not {number}");
        }
        Ok(number as u32)
    }
}

type Actions = Map<Vec<Outcome>>;

/// Reads a table that is `part` of a text.
pub(super) fn read_object(part: &str, text: &str) -> Result<Imported> {
    read(json::parse_part(part, text)?)
}

/// Reads a table whose states are a list.
pub(super) fn read_list(part: &str, text: &str) -> Result<Imported> {
    let states: Vec<Actions> = json::parse_part(part, text)?;
    read(states.into_iter().enumerate().map(|(state, actions)| (state.to_string(), actions)).collect())
}

fn read(table: Map<Actions>) -> Result<Imported> {
    let (mut terminated, mut rewarded) = (BTreeSet::new(), BTreeSet::new());
    for Outcome(probability, next, reward, ends) in table.values().flat_map(|actions| actions.values().flatten()) {
        if probability.value > 0.0 && ends.number()? != 0.0 {
            terminated.insert(next.state()?);
            rewarded.extend((reward.number()? > 0.0).then_some(next.state()?));
        }
    }
    let mut model = Model::default();
    for (label, states) in [("terminated", &terminated), ("rewarded", &rewarded)] {
        for name in states.iter().map(u32::to_string) {
            model.declare(&name)?;
            model.label(label).push(name);
        }
    }
    for (name, actions) in table.iter() {
        let state = model.declare(name)?;
        // An episode ends on entering such a state, whatever actions the table gives it.
        if integer(name).is_some_and(|number| terminated.contains(&number)) {
            continue;
        }
        let mut actions: Vec<_> = actions.iter().collect();
        actions.sort_by_key(|(name, _)| integer(name).unwrap_or(u32::MAX));
        for (index, (action, outcomes)) in actions.into_iter().enumerate() {
            let choice = model.choice(state, index, action)?;
            for Outcome(probability, next, ..) in outcomes {
                let next = model.state(&next.state()?.to_string())?;
                model.transition(choice, next, probability.value)?;
            }
        }
    }
    model.finish("Gymnasium table")
}
