//! A scenario's states, whichever kind of world it has.

use std::borrow::Cow;

use super::grid::{Cells, cell_name};
use super::map::composed;
use super::{Explicit, Scenario};
use crate::error::{bail, nearest, quoted};
use crate::{Error, Result, State};

/// Turns names into states and back.
pub(crate) enum States<'a> {
    Grid(Cells<'a>),
    Explicit(&'a Explicit),
}

impl Scenario {
    pub(crate) fn states(&self) -> Result<States<'_>> {
        match (&self.grid, &self.mdp) {
            (Some(grid), None) => grid.cells().map(States::Grid).map_err(|error| error.under("grid")),
            (None, Some(mdp)) => Ok(States::Explicit(mdp)),
            (None, None) => bail!("a scenario needs a \"grid\" or an \"mdp\""),
            _ => Err(Error::new("a scenario has either a \"grid\" or an \"mdp\", not both").under("mdp")),
        }
    }
}

impl States<'_> {
    pub fn count(&self) -> usize {
        match self {
            Self::Grid(cells) => cells.state_count(),
            Self::Explicit(mdp) => mdp.transitions.states().len(),
        }
    }

    pub fn name(&self, state: State) -> Cow<'_, str> {
        match self {
            Self::Grid(cells) => {
                let (row, column) = cells.place(state);
                cell_name(row, column).into()
            }
            Self::Explicit(mdp) => Cow::Borrowed(&mdp.transitions.states()[state]),
        }
    }

    pub fn get(&self, name: &str) -> Option<State> {
        match self {
            Self::Grid(cells) => cells.find(name).ok(),
            Self::Explicit(mdp) => mdp.transitions.states().get_index_of(&*composed(name)),
        }
    }

    /// The state of a name, or an error that offers the nearest one.
    pub fn find(&self, name: &str) -> Result<State> {
        match self {
            Self::Grid(cells) => cells.find(name),
            Self::Explicit(mdp) => self.get(name).ok_or_else(|| {
                let known = mdp.transitions.states().iter().map(|name| &**name);
                Error::new(format!("there is no state {}{}", quoted(name), nearest(name, known)))
            }),
        }
    }

    /// The distinct states of a list, in ascending order.
    pub fn find_all(&self, names: &[String]) -> Result<Vec<State>> {
        let found = names.iter().enumerate().map(|(index, name)| self.find(name).map_err(|error| error.under(index)));
        let mut states = found.collect::<Result<Vec<State>>>()?;
        states.sort_unstable();
        states.dedup();
        Ok(states)
    }

    /// For each state, whether it is one of some.
    pub fn flags(&self, states: &[State]) -> Vec<bool> {
        let mut flags = vec![false; self.count()];
        states.iter().for_each(|&state| flags[state] = true);
        flags
    }
}
