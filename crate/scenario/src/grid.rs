//! Grid worlds.
#![allow(missing_docs, reason = "only the other crates of Veilwalk see these names, and a plain one needs no comment")]

use serde::{Deserialize, Deserializer, Serialize};

use crate::is_default;
use veilwalk_core::error::{bail, quoted};
use veilwalk_core::limits;
use veilwalk_core::probability::Probability;
use veilwalk_core::{Error, Mdp, MdpBuilder, Result, State};

pub(crate) const FLOOR: u8 = b'.';
pub(crate) const WALL: u8 = b'#';
pub(crate) const START: u8 = b'S';
pub(crate) const TARGET: u8 = b'G';
pub(crate) const TRAP: u8 = b'X';

/// The moves, with their change of row and column. `index ^ 1` is the opposite move.
const MOVES: [(&str, isize, isize); 4] = [("up", -1, 0), ("down", 1, 0), ("left", 0, -1), ("right", 0, 1)];

/// Every action that a cell can have.
pub const ACTIONS: [&str; 5] = [MOVES[0].0, MOVES[1].0, MOVES[2].0, MOVES[3].0, "stay"];

const NO_STATE: u32 = u32::MAX;

/// A grid world. Its states are named `r{row}c{column}`, from 0 at the top left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object with \"rows\"")]
pub struct Grid {
    /// Rows of equal length: `.` floor, `#` wall, `S` start, `G` target, `X` trap.
    pub rows: Vec<String>,
    /// The probability of not moving as intended.
    #[serde(default = "usual_slip", deserialize_with = "read_slip")]
    pub slip: f64,
    /// Where a slip goes. The default is `"others"`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slip_to: SlipTo,
    /// Whether there is an action `stay`, which never slips.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stay: bool,
    /// Whether the agent may aim at a wall or the edge. The default is true.
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub bump: bool,
    /// The side of a cell in metres.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resolution: Option<f64>,
    /// The bottom left corner of the grid as `[x, y, yaw]`, in metres and radians.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<[f64; 3]>,
}

/// Evenly to the three `"others"`, or `"sideways"` to the two directions at right angles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum SlipTo {
    #[default]
    Others,
    Sideways,
}

fn usual_slip() -> f64 {
    0.2
}

fn yes() -> bool {
    true
}

fn read_slip<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<f64, D::Error> {
    Probability::deserialize(deserializer).map(|slip| slip.value)
}

impl Grid {
    pub fn new(rows: Vec<String>) -> Self {
        let (slip, slip_to) = (usual_slip(), SlipTo::Others);
        Self { rows, slip, slip_to, stay: false, bump: true, resolution: None, origin: None }
    }

    /// Checks the grid and numbers its states, row by row.
    pub fn cells(&self) -> Result<Cells<'_>> {
        if !(0.0..=1.0).contains(&self.slip) {
            return Err(Error::new(format!("slip must be from 0 to 1, not {}", self.slip)).under("slip"));
        }
        if self.resolution.is_some_and(|metres| !(1e-9..1e18).contains(&metres)) {
            return Err(Error::new("the resolution must be a positive number of metres").under("resolution"));
        }
        if self.origin.iter().flatten().any(|metres| metres.abs() >= 1e18) {
            return Err(Error::new("the origin is too far away").under("origin"));
        }
        let (height, width) = (self.rows.len(), self.rows.first().map_or(0, |row| row.chars().count()));
        limits::CELLS.check(height.saturating_mul(width))?;
        for (index, row) in self.rows.iter().enumerate() {
            check_row(row, index, width).map_err(|error| error.under(index).under("rows"))?;
        }
        let symbols = || self.rows.iter().flat_map(|row| row.bytes());
        let count = symbols().filter(|&symbol| symbol != WALL).count();
        if count == 0 {
            return Err(Error::new("the grid has no open cell").under("rows"));
        }
        limits::STATES.check(count)?;
        let mut cells = Cells { grid: self, width, height, state: Vec::new(), cell: Vec::with_capacity(count) };
        for (cell, symbol) in symbols().enumerate() {
            cells.state.push(if symbol == WALL { NO_STATE } else { cells.cell.len() as u32 });
            cells.cell.extend((symbol != WALL).then_some(cell as u32));
        }
        Ok(cells)
    }

    /// The chance that a move goes in a direction.
    fn chance(&self, intended: usize, actual: usize) -> f64 {
        match self.slip_to {
            _ if actual == intended => 1.0 - self.slip,
            SlipTo::Others => self.slip / 3.0,
            SlipTo::Sideways if actual == intended ^ 1 => 0.0,
            SlipTo::Sideways => self.slip / 2.0,
        }
    }
}

fn check_row(row: &str, index: usize, width: usize) -> Result<()> {
    if let Some((column, symbol)) = row.char_indices().find(|(_, symbol)| !".#SGX".contains(*symbol)) {
        let (cell, symbol) = (cell_name(index, column), quoted(&symbol.to_string()));
        bail!("cell {cell} is {symbol}, but a grid has only . (floor), # (wall), S (start), G (target) and X (trap)");
    }
    if row.len() != width {
        bail!("row {index} of the grid has {} cells, but row 0 has {width}", row.len());
    }
    Ok(())
}

/// The point that lies some metres right of and up from an origin `[x, y, yaw]`, along its turned axes.
pub fn displaced([x, y, yaw]: [f64; 3], right: f64, up: f64) -> [f64; 2] {
    let (sin, cos) = yaw.sin_cos();
    [x + cos * right - sin * up, y + sin * right + cos * up].map(tidy)
}

/// Rounds to a nanometre, so that 3 × 0.05 is 0.15.
pub fn tidy(metres: f64) -> f64 {
    (metres * 1e9).round() / 1e9 + 0.0
}

pub fn cell_name(row: usize, column: usize) -> String {
    format!("r{row}c{column}")
}

/// The row and column in a name such as `r2c13`.
pub fn parse_cell(name: &str) -> Option<(usize, usize)> {
    let (row, column) = name.strip_prefix('r')?.split_once('c')?;
    let number = |text| super::transitions::integer(text).map(|number| number as usize);
    Some((number(row)?, number(column)?))
}

/// A checked grid with its states numbered.
pub struct Cells<'a> {
    pub grid: &'a Grid,
    pub width: usize,
    pub height: usize,
    state: Vec<u32>,
    cell: Vec<u32>,
}

impl Cells<'_> {
    pub fn state_count(&self) -> usize {
        self.cell.len()
    }

    /// The state in a cell. Walls and cells off the grid have none.
    pub fn state(&self, row: usize, column: usize) -> Option<State> {
        let state = (row < self.height && column < self.width).then(|| self.state[row * self.width + column])?;
        (state != NO_STATE).then_some(state as State)
    }

    /// A state's row and column.
    pub fn place(&self, state: State) -> (usize, usize) {
        (self.cell[state] as usize / self.width, self.cell[state] as usize % self.width)
    }

    pub fn symbol(&self, state: State) -> u8 {
        let (row, column) = self.place(state);
        self.grid.rows[row].as_bytes()[column]
    }

    /// The centre of a state's cell in metres, if the grid has a resolution.
    pub fn metres(&self, state: State) -> Option<[f64; 2]> {
        let (size, [x, y, yaw]) = (self.grid.resolution?, self.grid.origin.unwrap_or_default());
        let (row, column) = self.place(state);
        let (right, up) = ((column as f64 + 0.5) * size, ((self.height - row) as f64 - 0.5) * size);
        Some(displaced([x, y, yaw], right, up))
    }

    /// The states whose cells hold a symbol.
    pub fn marked(&self, symbol: u8) -> Vec<State> {
        (0..self.state_count()).filter(|&state| self.symbol(state) == symbol).collect()
    }

    /// The cell that a name stands for, which may be a wall.
    pub fn find_cell(&self, name: &str) -> Result<(usize, usize)> {
        let last = cell_name(self.height - 1, self.width - 1);
        match parse_cell(name) {
            Some((row, column)) if row < self.height && column < self.width => Ok((row, column)),
            Some((row, column)) => bail!("{name} is off the grid, which ends at {last}{}", self.swapped(row, column)),
            None => {
                bail!("there is no state {}: cells are named r{{row}}c{{column}}, from r0c0 to {last}", quoted(name))
            }
        }
    }

    pub fn find(&self, name: &str) -> Result<State> {
        let (row, column) = self.find_cell(name)?;
        self.state(row, column).ok_or_else(|| {
            let floor = self.place(self.nearest_floor(row as f64, column as f64));
            let (floor, swapped) = (cell_name(floor.0, floor.1), self.swapped(row, column));
            Error::new(format!("{name} is a wall{swapped}; the nearest floor is {floor}"))
        })
    }

    /// The state nearest to a place, which may be off the grid. Traps come last.
    pub fn nearest_floor(&self, row: f64, column: f64) -> State {
        let remoteness = |state: &State| {
            let (down, right) = (self.place(*state).0 as f64 - row, self.place(*state).1 as f64 - column);
            (self.symbol(*state) == TRAP, (down * down + right * right).to_bits())
        };
        (0..self.state_count()).min_by_key(remoteness).unwrap_or_default()
    }

    /// A hint for someone who gave x and y in place of row and column.
    fn swapped(&self, x: usize, y: usize) -> String {
        let hint = |_| format!(" (the row comes first: x = {x}, y = {y} is {})", cell_name(y, x));
        self.state(y, x).map(hint).unwrap_or_default()
    }

    pub fn to_mdp(&self) -> Mdp {
        let mut builder = MdpBuilder::default();
        for state in 0..self.state_count() {
            let (row, column) = self.place(state);
            builder.state(cell_name(row, column));
            if matches!(self.symbol(state), TARGET | TRAP) {
                continue;
            }
            let next = MOVES.map(|(_, down, right)| {
                self.state(row.wrapping_add_signed(down), column.wrapping_add_signed(right)).unwrap_or(state)
            });
            for aim in (0..4).filter(|&aim| self.grid.bump || next[aim] != state) {
                builder.action(MOVES[aim].0, (0..4).map(|actual| (next[actual], self.grid.chance(aim, actual))));
            }
            if self.grid.stay {
                builder.action(ACTIONS[4], [(state, 1.0)]);
            }
        }
        builder.finish()
    }
}
