//! Growing a map's walls by a robot's radius, so that its centre can go wherever there is floor.

use crate::grid::{START, TARGET, WALL, cell_name, parse_cell};
use crate::{Observed, Scenario};
use veilwalk_core::Result;
use veilwalk_core::error::bail;

/// For each cell, whether its centre is within some cells of a wall's centre. The map's edge is no wall.
pub fn near_walls(is_wall: &[bool], width: usize, radius: f64) -> Vec<bool> {
    // How many rows away the nearest wall of the same column is.
    let mut rows: Vec<u32> = is_wall.iter().map(|&is_wall| if is_wall { 0 } else { u32::MAX }).collect();
    (width..rows.len()).for_each(|cell| rows[cell] = rows[cell].min(rows[cell - width].saturating_add(1)));
    (width..rows.len())
        .rev()
        .for_each(|cell| rows[cell - width] = rows[cell - width].min(rows[cell].saturating_add(1)));
    // That wall covers √(radius² − rows²) columns to either side. The factor keeps 0.15 / 0.05 from falling short of 3.
    let squared = (radius * (1.0 + 1e-9)).powi(2);
    let columns = |rows: u32| if rows == u32::MAX { -1.0 } else { (squared - f64::from(rows).powi(2)).sqrt() };
    let mut near = vec![false; rows.len()];
    for (near, rows) in near.chunks_mut(width.max(1)).zip(rows.chunks(width.max(1))) {
        let cover = |left: f64, (near, &rows): (&mut bool, &u32)| {
            let left = (left - 1.0).max(columns(rows));
            *near |= left >= 0.0;
            left
        };
        near.iter_mut().zip(rows).fold(-1.0, cover);
        near.iter_mut().zip(rows).rev().fold(-1.0, cover);
    }
    near
}

impl Scenario {
    /// Grows a grid's walls, and gives a note. What was said of the cells that become wall is dropped.
    pub fn grow_walls(&mut self, metres: f64) -> Result<String> {
        let Some(grid) = &mut self.grid else { bail!("a robot's radius needs a map, and this model is none") };
        let (width, symbols) = (grid.rows[0].len(), grid.rows.concat().into_bytes());
        let is_wall: Vec<bool> = symbols.iter().map(|&symbol| symbol == WALL).collect();
        let near = near_walls(&is_wall, width, metres / grid.resolution.unwrap_or(1.0));
        let is_kept = |name: &String| parse_cell(name).is_none_or(|(row, column)| !near[row * width + column]);
        let ends = (0..symbols.len()).filter(|&cell| matches!(symbols[cell], START | TARGET));
        let mut ends =
            ends.map(|cell| cell_name(cell / width, cell % width)).chain(self.targets.clone().unwrap_or_default());
        if let Some(decoy) = self.policies.iter().flat_map(|policy| &policy.decoy).find(|decoy| !is_kept(decoy)) {
            bail!("the decoy {decoy} is within the robot's radius of a wall");
        }
        let mut others = self.destinations.iter().flat_map(|destinations| destinations.others.iter().flatten());
        if let Some(other) = others.find(|other| !is_kept(other)) {
            bail!("the destination {other} is within the robot's radius of a wall");
        }
        if let Some(end) = ends.find(|end| !is_kept(end)) {
            bail!("the start or target {end} is within the robot's radius of a wall");
        }
        if !near.contains(&false) {
            bail!("no floor is more than {metres} m from a wall");
        }
        let grown: Vec<char> =
            symbols.iter().zip(&near).map(|(&s, &near)| if near { WALL } else { s }.into()).collect();
        grid.rows = grown.chunks(width).map(String::from_iter).collect();
        let scale = if grid.resolution.is_none() { " The map has no scale, so a cell was taken as 1 m." } else { "" };
        let gates = self.gate_groups.iter_mut().flat_map(|group| &mut group.gates);
        let observed = if let Some(Observed::States(names)) = &mut self.observed { Some(names) } else { None };
        let lists = gates.chain(observed).chain(self.labels.values_mut()).chain(&mut self.stops);
        lists.chain([&mut self.avoid, &mut self.safe]).for_each(|names| names.retain(is_kept));
        self.coverage.retain(|name, _| is_kept(name));
        self.positions.retain(|name, _| is_kept(name));
        self.variables.iter_mut().for_each(|variables| variables.values.retain(|name, _| is_kept(name)));
        for table in self.costs.values_mut() {
            table.states.retain(|name, _| is_kept(name));
            std::sync::Arc::make_mut(&mut table.actions).retain(|name, _| is_kept(name));
        }
        Ok(format!("Walls were grown by the robot's radius, {metres} m.{scale}"))
    }
}
