//! Transition arrays, and their form as nested JSON lists.

use crate::json_shape::depth;
use crate::model::Model;
use crate::rewards::Earner;
use crate::{Imported, ReadOptions};
use veilwalk_core::error::{Question, bail};
use veilwalk_core::probability::Sums;
use veilwalk_core::{ArrayOrder, Better, Error, Result, probability};
use veilwalk_scenario::json;

const FORMAT: &str = "transition array";

use ArrayOrder::{ActionStateNext, StateActionNext, StateNextAction};

/// Which index is the state, which the action and which the next state.
fn axes(order: ArrayOrder) -> [usize; 3] {
    match order {
        ActionStateNext => [1, 0, 2],
        StateNextAction => [0, 2, 1],
        StateActionNext => [0, 1, 2],
    }
}

fn formula(order: ArrayOrder) -> &'static str {
    match order {
        ActionStateNext => "P[action][state][next]",
        StateNextAction => "P[state][next][action]",
        StateActionNext => "P[state][action][next]",
    }
}

/// Numbers in any number of dimensions.
pub(super) struct Array {
    shape: Vec<usize>,
    strides: Vec<usize>,
    entries: Vec<f64>,
}

impl Array {
    /// The last index changes fastest, or in Fortran's order the first.
    pub fn new(shape: Vec<usize>, entries: Vec<f64>, is_fortran: bool) -> Self {
        let stride = |axis: usize| if is_fortran { &shape[..axis] } else { &shape[axis + 1..] }.iter().product();
        Self { strides: (0..shape.len()).map(stride).collect(), shape, entries }
    }

    /// Reads nested lists that are `part` of a text.
    fn parse(name: &str, part: &str, text: &str) -> Result<Self> {
        let list = |entries: Vec<f64>| Ok(Self::new(vec![entries.len()], entries, false));
        let stack = |path: String, parts: Vec<Result<Self>>| {
            let parts = parts.into_iter().collect::<Result<Vec<Self>>>()?;
            let Some(odd) = parts.iter().position(|part| part.shape != parts[0].shape) else {
                return Self::stacked(parts);
            };
            let size = |part: &Self| part.shape.iter().map(usize::to_string).collect::<Vec<_>>().join(" by ");
            bail!("{path}[{odd}] has {} entries, but {path}[0] has {}", size(&parts[odd]), size(&parts[0]))
        };
        let matrix = |path: String, rows: Vec<Vec<f64>>| stack(path, rows.into_iter().map(list).collect());
        match depth(part) {
            0 | 1 => list(json::parse_part(part, text)?),
            2 => matrix(name.to_owned(), json::parse_part(part, text)?),
            _ => {
                let matrices = json::parse_part::<Vec<_>>(part, text)?.into_iter().enumerate();
                stack(name.to_owned(), matrices.map(|(index, rows)| matrix(format!("{name}[{index}]"), rows)).collect())
            }
        }
    }

    /// Arrays of one shape, under one more index that comes first.
    pub fn stacked(parts: Vec<Self>) -> Result<Self> {
        let inner = parts.first().map(|part| part.shape.clone()).unwrap_or_default();
        if let Some(odd) = parts.iter().find(|part| part.shape != inner) {
            bail!("the matrices of all actions must have one shape, not {inner:?} and {:?}", odd.shape);
        }
        let entries = parts.iter().flat_map(|part| part.indices().map(|index| part.at(&index))).collect();
        Ok(Self::new([vec![parts.len()], inner].concat(), entries, false))
    }

    fn at(&self, index: &[usize]) -> f64 {
        self.entries[index.iter().zip(&self.strides).map(|(index, stride)| index * stride).sum::<usize>()]
    }

    /// Every index of up to three dimensions, with the last changing fastest.
    fn indices(&self) -> impl Iterator<Item = [usize; 3]> {
        let [_, rows, columns] = [0, 1, 2].map(|axis| self.shape.get(axis).copied().unwrap_or(1));
        (0..self.entries.len()).map(move |at| [at / columns / rows, at / columns % rows, at % columns])
    }

    /// Checks that these are probabilities in three dimensions. A single matrix becomes a Markov chain.
    fn into_transitions(mut self) -> Result<Self> {
        if self.entries.is_empty() {
            bail!("the array is empty");
        }
        if !is_square(&self.shape) {
            bail!(
                "an array of shape {:?} is not a transition array. That has a probability for each action, state and \
                next state, so two of its three dimensions have one size. A square matrix is a Markov chain",
                self.shape
            );
        }
        for index in self.indices() {
            let place = || index[..self.shape.len()].iter().map(|index| format!("[{index}]")).collect::<String>();
            probability::checked(self.at(&index)).map_err(|error| Error::new(format!("P{}: {error}", place())))?;
        }
        if self.shape.len() == 2 {
            self = Self::stacked(vec![self])?;
        }
        self.entries.iter_mut().for_each(|entry| *entry = entry.max(0.0));
        Ok(self)
    }

    fn fits(&self, order: ArrayOrder) -> bool {
        let [state, _, next] = axes(order);
        self.shape[state] == self.shape[next]
    }

    /// Every state and action, with its probability for each next state.
    fn rows(&self, order: ArrayOrder) -> impl Iterator<Item = (usize, usize, impl Iterator<Item = f64> + Clone)> {
        let axes = axes(order);
        let [states, actions, nexts] = axes.map(|axis| self.shape[axis]);
        (0..states * actions).map(move |pair| {
            let (state, action) = (pair / actions, pair % actions);
            let row = (0..nexts).map(move |next| {
                let mut at = [0; 3];
                (at[axes[0]], at[axes[1]], at[axes[2]]) = (state, action, next);
                self.at(&at)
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
        let &(fewest, best) = scored.iter().min_by_key(|(bad, _)| bad).expect("two of the sizes are equal");
        let orders: Vec<ArrayOrder> = scored.iter().filter(|(bad, _)| *bad == 0).map(|&(_, order)| order).collect();
        if fewest > 0 || orders.len() == 1 {
            return Ok(best);
        }
        let forms: Vec<&str> = orders.iter().copied().map(formula).collect();
        let message = format!("an array of shape {:?} could be {}; say which", self.shape, forms.join(" or "));
        Err(Error::new(message).asking(Question::ArrayOrder { orders }))
    }
}

/// Whether a shape has two or three sizes, of which two are equal.
pub(super) fn is_square<T: PartialEq>(shape: &[T]) -> bool {
    matches!(shape, [a, b] | [a, b, _] | [a, _, b] | [_, a, b] if a == b)
}

/// Reads an array that is `part` of a text, perhaps with another part for its rewards.
pub(super) fn read(part: &str, rewards: Option<&str>, text: &str, options: &ReadOptions) -> Result<Imported> {
    import(Array::parse("P", part, text)?, &[], rewards.map(|part| Array::parse("R", part, text)), FORMAT, options)
}

/// Reads an object of actions, each with its matrix.
pub(super) fn read_matrices(part: &str, rewards: Option<&str>, text: &str, options: &ReadOptions) -> Result<Imported> {
    let matrices = json::entries(part, text)?;
    let stack = matrices.iter().map(|(name, matrix)| Array::parse(name, matrix, text)).collect::<Result<_>>()?;
    let actions: Vec<String> = matrices.keys().cloned().collect();
    import(Array::stacked(stack)?, &actions, rewards.map(|part| Array::parse("R", part, text)), FORMAT, options)
}

/// Makes a model of an array. If its actions have names, they are its first index.
pub(super) fn import(
    array: Array,
    actions: &[String],
    rewards: Option<Result<Array>>,
    format: &str,
    options: &ReadOptions,
) -> Result<Imported> {
    let given = options.array_order.filter(|_| array.shape.len() == 3);
    let array = array.into_transitions()?;
    let order = if actions.is_empty() { given.map_or_else(|| array.order(), Ok)? } else { ActionStateNext };
    if !array.fits(order) {
        bail!("an array of shape {:?} cannot be {}", array.shape, formula(order));
    }
    let first = usize::from(options.number_from.unwrap_or(u8::from(order == StateNextAction)));
    let mut model = Model::default();
    let states = (0..array.shape[axes(order)[0]]).map(|state| model.declare(&(first + state).to_string()));
    let states = states.collect::<Result<Vec<u32>>>()?;
    let rewards = rewards.filter(|rewards| !rewards.as_ref().is_ok_and(|rewards| rewards.entries.is_empty()));
    let rewards =
        rewards.map(|rewards| rewards.and_then(|rewards| Ok((reward_axes(&rewards, &array, order)?, rewards))));
    let reward = rewards.as_ref().map(|_| model.rewards.declare("", Some(Better::Higher))).transpose()?;
    for (state, action, row) in array.rows(order) {
        let choice = model.choice(states[state], first + action, actions.get(action).map_or("", |name| name))?;
        for (next, probability) in row.enumerate().filter(|&(_, probability)| probability > 0.0) {
            model.transition(choice, states[next], probability)?;
            if let (Some(reward), Some(rewards)) = (reward, &rewards) {
                let amount =
                    |(axes, rewards): &([usize; 3], Array)| rewards.at(&axes.map(|a| [state, action, next][a]));
                let amount = rewards.as_ref().map(amount).map_err(Clone::clone);
                model.rewards.add(reward, Earner::Branch(choice, probability), amount);
            }
        }
    }
    let numbered = if actions.is_empty() { "states and actions" } else { "states" };
    model
        .notes
        .push(format!("The array was read as {}, with {numbered} numbered from {first}.", formula(order)).into());
    model.finish(format)
}

/// What each index of an array of rewards is: 0 the state, 1 the action or 2 the next state.
///
/// As in the MDP toolboxes it is `R[state]`, `R[state][action]`, or has the indices of the transitions.
fn reward_axes(rewards: &Array, transitions: &Array, order: ArrayOrder) -> Result<[usize; 3]> {
    let [states, actions, _] = axes(order).map(|axis| transitions.shape[axis]);
    match &rewards.shape[..] {
        shape if shape == [states] || shape == [states, actions] => Ok([0, 1, 2]),
        shape if shape == [actions, states] => Ok([1, 0, 2]),
        shape if shape == [states, states] && actions == 1 => Ok([0, 2, 1]),
        shape if shape == transitions.shape => {
            Ok([0, 1, 2].map(|axis| axes(order).iter().position(|&a| a == axis).unwrap_or(0)))
        }
        shape => bail!("its shape {shape:?} does not fit {states} states and {actions} actions"),
    }
}
