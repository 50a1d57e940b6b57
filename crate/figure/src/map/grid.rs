//! A grid world: its cells, what is observed, and its ends.

use std::collections::HashMap;

use veilwalk::State;
use veilwalk_scenario::grid::parse_cell;

use super::ground::{Ground, Shown};
use super::lattice::Lattice;
use super::marks::Surface;
use super::path::{Path, Point, at};
use super::raster::{MOST_RUNS, Raster};
use super::sheet::{Sheet, tint};
use super::style::{INKS, STYLE};
use super::svg::{fill, stroke};
use super::symbols::{Symbol, WASH};
use super::{arrows, cameras};

/// The most pixels a cell.
const LARGEST: f64 = 72.0;

/// The row and column of a name such as `r2c3`, if the grid has that cell.
pub fn cell_named(rows: &[String], name: &str) -> Option<(usize, usize)> {
    parse_cell(name).filter(|&cell| symbol_at(rows, cell).is_some())
}

pub fn symbol_at(rows: &[String], (row, column): (usize, usize)) -> Option<u8> {
    rows.get(row)?.as_bytes().get(column).copied()
}

pub struct Grid<'a> {
    pub rows: &'a [String],
    columns: usize,
    /// Each state's cell, unless it is not drawn. Cells are numbered row by row.
    cells: Vec<Option<usize>>,
    /// A lattice's states by their names. A grid's are named after their cells, and come in their order.
    names: Option<HashMap<&'a str, State>>,
    pub corner: Point,
    /// A cell's side in pixels.
    pub side: f64,
}

impl<'a> Grid<'a> {
    /// Fits a grid into a square of `room` pixels.
    pub fn new(rows: &'a [String], room: f64) -> Self {
        let columns = rows.first().map_or(1, String::len).max(1);
        let symbols = rows.iter().flat_map(|row| row.bytes()).enumerate();
        let cells = symbols.filter(|&(_, symbol)| symbol != b'#').map(|(cell, _)| Some(cell)).collect();
        let longest = columns.max(rows.len()) as f64;
        // A somewhat larger figure is worth it, if the policy then shows.
        let side = if STYLE.sizes.detailed_side * longest <= 1.6 * room {
            (room / longest).clamp(STYLE.sizes.detailed_side, LARGEST).floor()
        } else {
            room / longest
        };
        Self { rows, columns, cells, names: None, corner: Point::default(), side }
    }

    pub fn of_lattice(ground: &'a Ground, lattice: &'a Lattice, room: f64) -> Self {
        let names = (0..ground.size()).map(|state| (ground.mdp.state_name(state), state)).collect();
        Self { cells: lattice.cells.clone(), names: Some(names), ..Self::new(&lattice.rows, room) }
    }

    pub fn size(&self) -> (f64, f64) {
        (self.side * self.columns as f64, self.side * self.rows.len() as f64)
    }

    /// The states that are drawn, each with its row and column.
    pub fn states(&self) -> impl Iterator<Item = (State, (usize, usize))> {
        (0..self.cells.len()).filter_map(|state| Some((state, self.cell(state)?)))
    }

    fn cell(&self, state: State) -> Option<(usize, usize)> {
        self.cells.get(state)?.map(|cell| (cell / self.columns, cell % self.columns))
    }

    pub fn centre(&self, (row, column): (usize, usize)) -> Point {
        self.on_sheet(at(column as f64 + 0.5, row as f64 + 0.5))
    }

    pub fn on_sheet(&self, Point { x, y }: Point) -> Point {
        self.corner.shifted(self.side * x, self.side * y)
    }

    fn mask(&self, states: &[State]) -> Raster {
        let mut cells = vec![0; self.rows.len() * self.columns];
        states.iter().filter_map(|&state| *self.cells.get(state)?).for_each(|cell| cells[cell] = 1);
        Raster { columns: self.columns, cells }
    }

    fn tint(&self, sheet: &mut Sheet, symbol: Symbol, states: &[State]) {
        sheet.key_tint(symbol);
        self.mask(states).draw(&mut sheet.svg, self.corner, self.side, &[symbol.meaning().1], tint(symbol));
    }

    pub fn draw(&self, sheet: &mut Sheet, shown: &Shown) {
        let ground = shown.ground;
        let states = || self.states().take(ground.size()).map(|(state, _)| state);
        let those = |test: &dyn Fn(State) -> bool| states().filter(|&state| test(state)).collect::<Vec<_>>();
        let is_trap = |state| self.cell(state).and_then(|cell| symbol_at(self.rows, cell)) == Some(b'X');
        self.draw_cells(sheet, shown);
        // Whichever cells are the fewer are marked.
        let is_floor = |state: State| !ground.terminal[state] && !ground.task.target[state];
        let seen = those(&|state| is_floor(state) && ground.coverage[state] > 0.0);
        let blind = those(&|state| is_floor(state) && ground.coverage[state] == 0.0);
        if !seen.is_empty() && seen.len() < blind.len() {
            self.draw_veil(sheet, Symbol::Observed, &seen);
        } else if !blind.is_empty() {
            self.draw_veil(sheet, Symbol::Unobserved, &blind);
        }
        self.mark(sheet, Symbol::Trap, &those(&is_trap));
        self.mark(sheet, Symbol::Target, &those(&|state| ground.task.target[state]));
        if self.side >= STYLE.sizes.detailed_side {
            arrows::draw(sheet, self, shown);
        }
        self.mark(sheet, Symbol::Start, &ground.task.initial.iter().map(|&(state, _)| state).collect::<Vec<_>>());
        // A lattice's positions are its cells' centres, and its cameras see through walls.
        let (walls, shift) = if self.names.is_some() { (&[][..], 0.5) } else { (self.rows, 0.0) };
        let (on_sheet, (width, height)) = (|point: Point| self.on_sheet(point.shifted(shift, shift)), self.size());
        sheet.svg.clipped(self.corner.shifted(-2.0, -2.0), width + 4.0, height + 4.0, |svg| {
            cameras::draw_views(svg, walls, ground.scenario, on_sheet);
        });
        cameras::draw_eyes(sheet, walls, ground.scenario, self.side.clamp(18.0, 40.0), on_sheet);
    }

    fn draw_cells(&self, sheet: &mut Sheet, shown: &Shown) {
        let palette: Vec<_> =
            [INKS.wall, INKS.trap_ground, INKS.floor].into_iter().chain(sheet.ramp.iter().copied()).collect();
        let mut cells = vec![1; self.rows.len() * self.columns];
        for (state, (row, column)) in self.states().take(shown.ground.size()) {
            let plain = if symbol_at(self.rows, (row, column)) == Some(b'X') { 2 } else { 3 };
            // A state shares its cell with its endings, which have no value.
            let cell = &mut cells[row * self.columns + column];
            *cell = sheet.shade(shown.value(state)).map_or(plain, |shade| 4 + shade as u8).max(*cell);
        }
        let ((width, height), raster) = (self.size(), Raster { columns: self.columns, cells });
        raster.draw(&mut sheet.svg, self.corner, self.side, &palette, 1.0);
        if self.side >= STYLE.sizes.detailed_side {
            let [across, down] = [self.columns, self.rows.len()].map(|count| count as f64);
            sheet.svg.shape(stroke(INKS.rule, 1.0).faded(0.4), |path| {
                let mut rule = |from, to| path.line(self.on_sheet(from), self.on_sheet(to));
                (1..self.columns).for_each(|column| rule(at(column as f64, 0.0), at(column as f64, down)));
                (1..self.rows.len()).for_each(|row| rule(at(0.0, row as f64), at(across, row as f64)));
            });
        }
        if raster.cells.contains(&1) {
            *sheet.key(Symbol::Wall) = if self.names.is_some() { "No run stays here" } else { "Wall" }.into();
            let walls = raster.cells.iter().enumerate().filter(|&(_, &entry)| entry == 1 && self.side >= 16.0);
            let centres: Vec<_> =
                walls.map(|(cell, _)| self.centre((cell / self.columns, cell % self.columns))).collect();
            sheet.mark(Symbol::Wall, &centres, self.side);
        }
        sheet.svg.shape(stroke(INKS.rule, 1.0), |path| path.rect(self.corner, width, height));
    }

    /// Washes the observed cells or hatches the others. A line on a pale ground shows where sight ends, whatever the
    /// colours under it.
    fn draw_veil(&self, sheet: &mut Sheet, symbol: Symbol, states: &[State]) {
        let mask = self.mask(states);
        let has_edge = self.side >= STYLE.sizes.detailed_side / 2.0;
        if mask.runs().nth(MOST_RUNS).is_some() || (symbol == Symbol::Observed && !has_edge) {
            return self.tint(sheet, symbol, states);
        }
        sheet.key(symbol);
        let cells = |path: &mut Path| {
            mask.runs().for_each(|(_, first, length)| path.rect(self.on_sheet(first), length * self.side, self.side));
        };
        if symbol == Symbol::Observed {
            sheet.svg.shape(fill(INKS.watched).faded(WASH), cells);
        } else {
            sheet.svg.hatch(cells);
        }
        if !has_edge {
            return;
        }
        let is_marked = |row: usize, column: usize| {
            row < self.rows.len() && column < self.columns && mask.cells[row * self.columns + column] == 1
        };
        let mut edge = Path::default();
        for (row, column) in (0..=self.rows.len()).flat_map(|row| (0..=self.columns).map(move |column| (row, column))) {
            let corner = self.on_sheet(at(column as f64, row as f64));
            if is_marked(row, column) != is_marked(row.wrapping_sub(1), column) {
                edge.line(corner, corner.shifted(self.side, 0.0));
            }
            if is_marked(row, column) != is_marked(row, column.wrapping_sub(1)) {
                edge.line(corner, corner.shifted(0.0, self.side));
            }
        }
        if self.side >= 24.0 {
            sheet.svg.paint(stroke(INKS.paper, 4.0).faded(0.7), &edge);
        }
        sheet.svg.paint(stroke(INKS.camera, if self.side >= 24.0 { 2.0 } else { 1.25 }), &edge);
    }
}

impl Surface for Grid<'_> {
    fn side(&self) -> f64 {
        self.side
    }

    fn find(&self, name: &str) -> Option<State> {
        if let Some(names) = &self.names {
            return names.get(name).copied();
        }
        let (row, column) = cell_named(self.rows, name)?;
        self.cells.binary_search(&Some(row * self.columns + column)).ok()
    }

    fn place(&self, state: State) -> Option<Point> {
        self.cell(state).map(|cell| self.centre(cell))
    }

    fn mark(&self, sheet: &mut Sheet, symbol: Symbol, states: &[State]) {
        let stands_out = matches!(symbol, Symbol::Start | Symbol::Target | Symbol::Decoy | Symbol::Blamed);
        let is_sparse = matches!(symbol, Symbol::Gate | Symbol::Stop | Symbol::Avoid)
            && states.len() <= 50 * STYLE.thresholds.most_enlarged;
        if stands_out && states.len() <= STYLE.thresholds.most_enlarged {
            sheet.mark(symbol, &self.places(states), self.side.max(20.0));
        } else if self.side >= STYLE.sizes.detailed_side || is_sparse {
            sheet.mark(symbol, &self.places(states), self.side);
        } else if !states.is_empty() {
            self.tint(sheet, symbol, states);
        }
    }
}
