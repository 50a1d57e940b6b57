//! Transition arrays as nested JSON lists.

use serde::{Deserialize, Serialize};

use super::model::Model;
use super::{Imported, ReadOptions};
use crate::error::{Question, bail};
use crate::formats::json;
use crate::scenario::probability::{self, Sums};
use crate::{Error, Result};

/// The order of a transition array's indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum ArrayOrder {
    /// `P[action][state][next]`, as in pymdptoolbox.
    ActionStateNext,
    /// `P(state, next, action)`, as in MATLAB and R.
    StateNextAction,
    /// `P[state][action][next]`, as in AI-Toolbox.
    StateActionNext,
}

use ArrayOrder::{ActionStateNext, StateActionNext, StateNextAction};

impl ArrayOrder {
    /// Which index is the state, which the action and which the next state.
    fn axes(self) -> [usize; 3] {
        match self {
            ActionStateNext => [1, 0, 2],
            StateNextAction => [0, 2, 1],
            StateActionNext => [0, 1, 2],
        }
    }

    fn formula(self) -> &'static str {
        match self {
            ActionStateNext => "P[action][state][next]",
            StateNextAction => "P[state][next][action]",
            StateActionNext => "P[state][action][next]",
        }
    }
}

struct Array {
    entries: Vec<Vec<Vec<f64>>>,
    shape: [usize; 3],
}

impl Array {
    fn new(entries: Vec<Vec<Vec<f64>>>) -> Result<Self> {
        let matrix = entries.first().map_or(&[][..], Vec::as_slice);
        let shape = [entries.len(), matrix.len(), matrix.first().map_or(0, Vec::len)];
        if shape.contains(&0) {
            bail!("the array is empty");
        }
        for (i, matrix) in entries.iter().enumerate() {
            if matrix.len() != shape[1] {
                bail!("P[{i}] has {} rows, but P[0] has {}", matrix.len(), shape[1]);
            }
            for (j, row) in matrix.iter().enumerate() {
                if row.len() != shape[2] {
                    bail!("P[{i}][{j}] has {} entries, but P[0][0] has {}", row.len(), shape[2]);
                }
                for (k, &entry) in row.iter().enumerate() {
                    probability::checked(entry).map_err(|error| Error::new(format!("P[{i}][{j}][{k}]: {error}")))?;
                }
            }
        }
        Ok(Self { entries, shape })
    }

    fn fits(&self, order: ArrayOrder) -> bool {
        let [state, _, next] = order.axes();
        self.shape[state] == self.shape[next]
    }

    /// Every state and action, with its probability for each next state.
    fn rows(&self, order: ArrayOrder) -> impl Iterator<Item = (usize, usize, impl Iterator<Item = f64> + Clone)> {
        let axes = order.axes();
        let [states, actions, nexts] = axes.map(|axis| self.shape[axis]);
        (0..states * actions).map(move |pair| {
            let (state, action) = (pair / actions, pair % actions);
            let row = (0..nexts).map(move |next| {
                let mut at = [0; 3];
                (at[axes[0]], at[axes[1]], at[axes[2]]) = (state, action, next);
                self.entries[at[0]][at[1]][at[2]]
            });
            (state, action, row)
        })
    }

    /// How many rows are neither a distribution nor all zero.
    fn bad_rows(&self, order: ArrayOrder) -> usize {
        let rows = self.rows(order).map(|(_, _, row)| row).filter(|row| row.clone().any(|p| p > 0.0));
        rows.filter(|row| Sums::default().divisor(row.clone(), String::new).is_err()).count()
    }

    /// The one order that the shape and the sums allow. If the sums allow none, the nearest, to report its rows.
    fn order(&self) -> Result<ArrayOrder> {
        let fitting = [ActionStateNext, StateNextAction, StateActionNext].into_iter().filter(|&order| self.fits(order));
        let scored: Vec<(usize, ArrayOrder)> = fitting.map(|order| (self.bad_rows(order), order)).collect();
        let Some(&(fewest, best)) = scored.iter().min_by_key(|(bad, _)| bad) else {
            bail!("an array of shape {:?} is not a transition array: two of its sizes must be equal", self.shape);
        };
        let orders: Vec<ArrayOrder> = scored.iter().filter(|(bad, _)| *bad == 0).map(|&(_, order)| order).collect();
        if fewest > 0 || orders.len() == 1 {
            return Ok(best);
        }
        let forms: Vec<&str> = orders.iter().map(|order| order.formula()).collect();
        let message = format!("an array of shape {:?} could be {}; say which", self.shape, forms.join(" or "));
        Err(Error::new(message).asking(Question::ArrayOrder { orders }))
    }
}

/// Reads an array that is `part` of a text. A single matrix is a Markov chain.
pub(super) fn read(part: &str, text: &str, options: &ReadOptions) -> Result<Imported> {
    let is_matrix = part.chars().filter(|c| !c.is_whitespace()).take_while(|&c| c == '[').count() == 2;
    let array =
        Array::new(if is_matrix { vec![json::parse_part(part, text)?] } else { json::parse_part(part, text)? })?;
    let order = options.array_order.filter(|_| !is_matrix).map_or_else(|| array.order(), Ok)?;
    if !array.fits(order) {
        bail!("an array of shape {:?} cannot be {}", array.shape, order.formula());
    }
    let first = usize::from(options.number_from.unwrap_or(u8::from(order == StateNextAction)));
    let mut model = Model::default();
    let states = (0..array.shape[order.axes()[0]]).map(|state| model.declare(&(first + state).to_string()));
    let states = states.collect::<Result<Vec<u32>>>()?;
    for (state, action, row) in array.rows(order) {
        let choice = model.choice(states[state], first + action, "")?;
        for (&next, probability) in states.iter().zip(row).filter(|&(_, probability)| probability > 0.0) {
            model.transition(choice, next, probability)?;
        }
    }
    model
        .notes
        .push(format!("The array was read as {}, with states and actions numbered from {first}.", order.formula()));
    model.finish("transition array")
}
