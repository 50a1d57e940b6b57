//! Cameras on a grid or on a model with positions, and the states that they see.

use serde::{Deserialize, Serialize};

use crate::Scenario;
use crate::grid::{Cells, Grid, cell_name, parse_cell, tidy};
use crate::select::Selector;
use crate::states::States;
use crate::watching::check_chance;
use veilwalk_core::error::{bail, quoted};
use veilwalk_core::limits;
use veilwalk_core::map::composed;
use veilwalk_core::{Error, Result, State};
use veilwalk_prism::parser::outer_end;

/// A camera sees a state that is in range, in its field of view, and not behind a grid's wall.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object with \"cell\" and \"range\"")]
pub struct Camera {
    /// The cell it stands in, such as `"r2c3"`. That may be a wall. In a model with positions it is a state.
    pub cell: String,
    /// How far it sees: in cells, or in the unit of the positions.
    pub range: f64,
    /// Where it points, in degrees: 0 is right and 90 is up.
    #[serde(default)]
    pub heading: f64,
    /// How wide it sees, in degrees.
    #[serde(default = "all_round")]
    pub field_of_view: f64,
    /// Its chance, from 0 to 1, of being on during a run. The default is 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    duty: Option<f64>,
}

fn all_round() -> f64 {
    360.0
}

/// Keeps a cell that lies exactly on the edge of the view inside it, on every machine.
const EDGE: f64 = 1e-9;

/// How many cells far a camera sees that is given or placed without a range.
pub const USUAL_RANGE: f64 = 4.0;

impl Scenario {
    /// Refuses a world in which a camera has nowhere to stand.
    pub(super) fn require_places(&self) -> Result<()> {
        if self.grid.is_none() && self.positions.is_empty() {
            bail!("cameras need a grid, or a model whose states have positions");
        }
        Ok(())
    }
}

/// What cameras look at.
pub enum Sights<'a> {
    /// A grid, whose walls block the view.
    Grid(&'a Cells<'a>),
    /// Each state's position, if it has one.
    Placed(&'a States<'a>, Vec<Option<[f64; 2]>>),
}

impl<'a> Sights<'a> {
    /// Looks the positions up once for all cameras.
    pub fn new(scenario: &Scenario, states: &'a States<'a>) -> Self {
        if let States::Grid(cells) = states {
            return Self::Grid(cells);
        }
        let mut places = vec![None; if scenario.positions.is_empty() { 0 } else { states.count() }];
        for (name, &place) in scenario.positions.iter() {
            states.get(name).into_iter().for_each(|state| places[state] = Some(place));
        }
        Self::Placed(states, places)
    }
}

/// A range that is written in metres, such as `2.5m`, in the unit that a scenario keeps.
fn from_metres(metres: f64, scenario: &Scenario) -> Result<f64> {
    match (&scenario.grid, &scenario.map) {
        (Some(Grid { resolution: Some(side), .. }), _) => Ok(tidy(metres / side)),
        (None, Some(map)) if map.directions.is_empty() => Ok(metres),
        _ => bail!("a range in metres needs a map with a resolution, or a road network; leave the \"m\" out"),
    }
}

/// The cell or the state that some text picks for a camera to stand in.
fn stand(text: &str, scenario: &Scenario, states: &States) -> Result<String> {
    // A camera may hang on a wall, which no other option picks.
    if states.get(text).is_some() || (scenario.grid.is_some() && parse_cell(text).is_some()) {
        return Ok(text.to_owned());
    }
    if let Some((row, column)) = Selector::new(scenario, states).cell_at_point(text) {
        return Ok(cell_name(row, column));
    }
    let kind = if scenario.grid.is_some() { "cells" } else { "states" };
    match &scenario.pick(text, false)?[..] {
        [name] => Ok(name.clone()),
        names => bail!("{} picks {} {kind}, and a camera stands in one", quoted(text), names.len()),
    }
}

impl Camera {
    /// A camera that is always on. Without a heading and a field of view it sees all round.
    pub fn new(cell: String, range: f64, aim: Option<(f64, f64)>) -> Self {
        let (heading, field_of_view) = aim.unwrap_or((0.0, all_round()));
        Self { cell, range, heading, field_of_view, duty: None }
    }

    /// Reads `PLACE:RANGE:HEADING:FIELD:DUTY`, from which numbers may be left off the end. Commas do as well as colons.
    pub(super) fn parse(text: &str, scenario: &Scenario, states: &States) -> Result<Self> {
        // A state's own name may hold a colon or a comma.
        let ends = text.match_indices([':', ',']).map(|(at, _)| at).chain([text.len()]);
        let end = ends.rev().take(5).find(|&end| states.get(text[..end].trim()).is_some());
        let (place, rest) = text.split_at(end.unwrap_or_else(|| outer_end(text, &[":", ","])));
        let cell = stand(place.trim(), scenario, states)?;
        if rest.is_empty() && scenario.grid.is_none() {
            bail!("give its range too, in the unit of the positions, as in {}", quoted(&format!("{text}:100")));
        }
        let mut numbers = [USUAL_RANGE, 0.0, all_round(), 1.0];
        for (index, part) in rest.split([':', ',']).skip(1).map(str::trim).enumerate() {
            let metres = part.strip_suffix('m').filter(|_| index == 0);
            match (numbers.get_mut(index), metres.unwrap_or(part).trim().parse::<f64>()) {
                (Some(number), Ok(given)) if given.is_finite() => {
                    *number = if metres.is_some() { from_metres(given, scenario)? } else { given };
                }
                _ => bail!("give a camera as CELL:RANGE:HEADING:FIELD:DUTY, such as r2c5:4 or r2c5:6:90:60"),
            }
        }
        let [range, heading, field_of_view, duty] = numbers;
        Ok(Self { cell, range, heading, field_of_view, duty: (duty != 1.0).then_some(duty) })
    }

    /// Refuses a camera whose numbers make no sense, or that has nowhere to stand.
    pub fn check(&self, scenario: &Scenario, states: &States) -> Result<()> {
        if self.range < 0.0 {
            bail!("a camera's range cannot be negative");
        }
        if !(0.0..=360.0).contains(&self.field_of_view) {
            bail!("a camera's field of view must be from 0 to 360 degrees, not {}", self.field_of_view);
        }
        check_chance("a camera's duty", self.duty()).map_err(|error| error.under("duty"))?;
        if let States::Grid(cells) = states {
            limits::CAMERA_RANGE.check(self.range.ceil() as usize)?;
            return cells.find_cell(&self.cell).map(drop).map_err(|error| error.under("cell"));
        }
        scenario.require_places()?;
        states.find(&self.cell).map_err(|error| error.under("cell"))?;
        if !scenario.positions.contains_key(&*composed(&self.cell)) {
            let message = format!("a camera cannot stand at {}, which has no position", quoted(&self.cell));
            return Err(Error::new(message).under("cell"));
        }
        Ok(())
    }

    /// Its chance of being on during a run.
    pub(super) fn duty(&self) -> f64 {
        self.duty.unwrap_or(1.0)
    }

    /// The states that it sees, of those that matter.
    pub fn view(&self, sights: &Sights, matters: impl Fn(State) -> bool) -> Result<Vec<State>> {
        let (states, places) = match sights {
            Sights::Grid(cells) => return self.view_on_grid(cells, matters),
            Sights::Placed(states, places) => (states, places),
        };
        let Some([x, y]) = places.get(states.find(&self.cell)?).copied().flatten() else { return Ok(Vec::new()) };
        let sees = |&state: &State| places[state].is_some_and(|to| self.covers(to[0] - x, y - to[1])) && matters(state);
        Ok((0..places.len()).filter(sees).collect())
    }

    fn view_on_grid(&self, cells: &Cells, matters: impl Fn(State) -> bool) -> Result<Vec<State>> {
        let (from, mut seen) = (cells.find_cell(&self.cell)?, Vec::new());
        let range = (self.range + EDGE) as usize;
        let span = |centre: usize, size: usize| centre.saturating_sub(range)..size.min(centre + range + 1);
        for row in span(from.0, cells.height) {
            for column in span(from.1, cells.width) {
                let (up, right) = (from.0 as f64 - row as f64, column as f64 - from.1 as f64);
                let sees = |&s: &State| matters(s) && self.covers(right, up) && in_sight(cells, from, (row, column));
                seen.extend(cells.state(row, column).filter(sees));
            }
        }
        Ok(seen)
    }

    fn covers(&self, right: f64, up: f64) -> bool {
        let turn = || (up.atan2(right).to_degrees() - self.heading + 180.0).rem_euclid(360.0) - 180.0;
        let distance = right.hypot(up);
        distance == 0.0 || (distance <= self.range + EDGE && turn().abs() <= self.field_of_view / 2.0 + EDGE)
    }
}

/// Whether the line between two cells' centres enters no wall, and passes between no two that meet at a corner.
fn in_sight(cells: &Cells, from: (usize, usize), to: (usize, usize)) -> bool {
    let (rows, columns) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
    let toward = |from: usize, to: usize, steps: usize| if to >= from { from + steps } else { from - steps };
    let open = |i, j| cells.state(toward(from.0, to.0, i), toward(from.1, to.1, j)).is_some();
    let (mut i, mut j) = (0, 0);
    while (i, j) != (rows, columns) {
        // The line leaves its row at (i + ½) / rows of its length, and its column at (j + ½) / columns.
        let (row_ends, column_ends) = ((2 * i + 1) * columns, (2 * j + 1) * rows);
        if row_ends == column_ends && !open(i + 1, j) && !open(i, j + 1) {
            return false;
        }
        i += usize::from(row_ends <= column_ends);
        j += usize::from(column_ends <= row_ends);
        if !open(i, j) {
            return false;
        }
    }
    true
}
