//! Picking states by name, by label or by a condition such as `t=1 & !done`.

use super::Scenario;
use super::Value;
use super::map::composed;
use super::states::States;
use crate::error::{bail, listed, nearest, quoted};
use crate::{Error, Result, State};

/// Longer signs come first, so that `<=` is not taken for `<`. Each has the orderings that it accepts.
const COMPARISONS: [(&str, [bool; 3]); 7] = [
    ("<=", [true, true, false]),
    (">=", [false, true, true]),
    ("!=", [true, false, true]),
    ("==", [false, true, false]),
    ("=", [false, true, false]),
    ("<", [true, false, false]),
    (">", [false, false, true]),
];

impl Scenario {
    /// The states that a comma-separated list picks, in the model's order.
    ///
    /// An item is a state, a label, or a comparison of a variable such as `t=1` or `x>=3`. `&` joins conditions and
    /// `!` negates one. A grid has the variables `row`, `column`, `x` and `y`.
    pub fn select(&self, list: &str) -> Result<Vec<String>> {
        let states = self.states()?;
        let picked = Selector { scenario: self, states: &states }.list(&composed(list))?;
        Ok(picked.into_iter().map(|state| states.name(state).into_owned()).collect())
    }
}

struct Selector<'a> {
    scenario: &'a Scenario,
    states: &'a States<'a>,
}

impl Selector<'_> {
    fn list(&self, list: &str) -> Result<Vec<State>> {
        let mut picked = Vec::new();
        for item in self.parts(list, &[',', '|']) {
            let mut terms = self.parts(item, &['&']).into_iter();
            let mut states = terms.next().map_or(Ok(Vec::new()), |term| self.term(term))?;
            for term in terms {
                let holds = self.states.flags(&self.term(term)?);
                states.retain(|&state| holds[state]);
            }
            picked.extend(states);
        }
        picked.sort_unstable();
        picked.dedup();
        Ok(picked)
    }

    /// Splits a text, but not a name, and not inside brackets or quotes: a state may be called `(0, 1)`.
    fn parts<'t>(&self, text: &'t str, separators: &[char]) -> Vec<&'t str> {
        if self.is_name(text) {
            return vec![text];
        }
        let (mut depth, mut in_quotes) = (0, false);
        let parts = text.split(|c| {
            in_quotes ^= c == '"';
            depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
            depth <= 0 && !in_quotes && separators.contains(&c)
        });
        parts.map(str::trim).filter(|part| !part.is_empty()).collect()
    }

    fn is_name(&self, text: &str) -> bool {
        self.states.get(text).is_some() || self.scenario.labels.contains_key(text)
    }

    fn term(&self, term: &str) -> Result<Vec<State>> {
        let Some(negated) = term.strip_prefix('!').filter(|_| !self.is_name(term)) else { return self.atom(term) };
        let holds = self.states.flags(&self.atom(negated.trim())?);
        Ok((0..holds.len()).filter(|&state| !holds[state]).collect())
    }

    fn atom(&self, atom: &str) -> Result<Vec<State>> {
        let inside = |open, close| atom.strip_prefix(open)?.strip_suffix(close).filter(|_| !self.is_name(atom));
        let name = inside('"', '"').unwrap_or(atom);
        let label =
            |name: &str| self.scenario.labels.get(name).map(|members| self.states.find_all(members)).transpose();
        match (self.states.get(name), label(name)?) {
            (Some(state), Some(members)) if members != [state] => {
                bail!("{} is both a state and a label; write state:{name} or label:{name}", quoted(name))
            }
            (Some(state), _) => return Ok(vec![state]),
            (_, Some(members)) => return Ok(members),
            _ => {}
        }
        match name.split_once(':') {
            Some(("state", name)) => Ok(vec![self.states.find(name)?]),
            Some(("label", name)) => label(name)?.ok_or_else(|| self.unknown(name)),
            _ => self.comparison(inside('(', ')').filter(|inner| inner.contains(['=', '<', '>'])).unwrap_or(name)),
        }
    }

    fn comparison(&self, text: &str) -> Result<Vec<State>> {
        let split = COMPARISONS.iter().find_map(|&(sign, accepts)| Some((text.split_once(sign)?, accepts)));
        // A variable alone holds where it is not 0 or false.
        let ((variable, value), accepts) = split.unwrap_or(((text, "0"), [true, false, true]));
        let Some((values, width)) = self.variable(variable.trim()) else {
            return Err(if split.is_some() { self.unknown_variable(variable.trim()) } else { self.unknown(text) });
        };
        let Some(wanted) = Value::parse(value.trim()).map(Value::number) else {
            bail!("in {}, {} is not a number, true or false", quoted(text), quoted(value.trim()));
        };
        // A cell's position equals every point in it. The shift keeps a point on an edge from rounding either way.
        let ordering = |value: f64| match (value - wanted) - 1e-6 * width {
            difference if difference < -width / 2.0 => 0,
            difference if difference > width / 2.0 => 2,
            _ => 1,
        };
        Ok(values.into_iter().filter(|&(_, value)| accepts[ordering(value)]).map(|(state, _)| state).collect())
    }

    /// A variable's value in each state that has one, and the width within which values count as equal.
    fn variable(&self, name: &str) -> Option<(Vec<(State, f64)>, f64)> {
        if let Some(variables) = &self.scenario.variables
            && let Some(index) = variables.names.iter().position(|known| known == name)
        {
            let values = variables.values.iter();
            let values =
                values.filter_map(|(state, values)| Some((self.states.get(state)?, values.get(index)?.number())));
            return Some((values.collect(), 0.0));
        }
        let States::Grid(cells) = self.states else { return None };
        let index = GRID_VARIABLES.iter().position(|&known| known == name)?;
        let values = (0..cells.state_count()).map(|state| {
            let (row, column) = cells.place(state);
            let [x, y] = cells.metres(state).unwrap_or([column as f64, row as f64]);
            (state, [row as f64, column as f64, x, y][index])
        });
        Some((values.collect(), cells.grid.resolution.filter(|_| index >= 2).unwrap_or(0.0)))
    }

    fn unknown(&self, name: &str) -> Error {
        let labels = &self.scenario.labels;
        match self.states {
            States::Explicit(mdp) if !labels.is_empty() => {
                let hint = nearest(name, labels.names().chain(mdp.transitions.states().iter().map(|name| &**name)));
                Error::new(format!("there is no state or label {}{hint}{}", quoted(name), self.scenario.vocabulary()))
            }
            _ => {
                let message = self.states.find(name).err().map(|error| error.message().to_owned()).unwrap_or_default();
                Error::new(message + &self.scenario.vocabulary())
            }
        }
    }

    fn unknown_variable(&self, name: &str) -> Error {
        let hint = match (self.states, &self.scenario.variables) {
            (States::Grid(_), None) => format!("; a grid has {}", listed(GRID_VARIABLES, 4)),
            (_, None) => "; the model has none, since they come from a .sta file or a DRN file's valuations".to_owned(),
            _ => self.scenario.vocabulary(),
        };
        Error::new(format!("there is no variable {}{hint}", quoted(name)))
    }
}

const GRID_VARIABLES: [&str; 4] = ["row", "column", "x", "y"];

impl Scenario {
    /// The end of a message that lists the labels and variables by which states can be picked.
    pub(super) fn vocabulary(&self) -> String {
        let variables = self.variables.iter().flat_map(|variables| &variables.names).map(String::as_str);
        let lists = [("labels", listed(self.labels.names(), 40)), ("variables", listed(variables, 40))];
        lists
            .iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(kind, names)| format!("; its {kind} are {names}"))
            .collect()
    }
}
