//! Cameras on a grid or a map, each with its field of view.

use serde::Serialize;
use veilwalk::Scenario;
use veilwalk_scenario::camera::Camera;

use super::grid::{cell_named, symbol_at};
use super::path::{FARTHEST, Path, Point, at};
use super::sheet::Sheet;
use super::style::INKS;
use super::svg::{Svg, stroke};
use super::symbols::{Symbol, camera};

/// The most rays that the fields of view of all cameras share.
const RAYS: usize = 20_000;

/// A camera's field of view, where a cell is one unit wide, or in the unit of a model's positions.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CameraOutline {
    eye: Point,
    /// Where it points, in radians and clockwise.
    angle: f64,
    corners: Vec<Point>,
}

/// The outlines of the cameras. Without rows they stand at their states' positions, and nothing blocks their view.
pub fn camera_outlines(rows: &[String], scenario: &Scenario) -> Vec<CameraOutline> {
    let most_rays = RAYS / scenario.cameras.len().max(1);
    let outline = |lens: &Camera| {
        let cell = cell_named(rows, &lens.cell);
        let eye = match cell {
            Some((row, column)) => at(column as f64 + 0.5, row as f64 + 0.5),
            None => Point::of_position(*scenario.positions.get(&lens.cell).filter(|_| rows.is_empty())?),
        };
        let heading = lens.heading % 360.0;
        let rays = ((2.0 * lens.field_of_view) as usize + 1).min(most_rays);
        let edge = (0..=rays).map(|ray| {
            let angle = -(heading + lens.field_of_view * (ray as f64 / rays as f64 - 0.5)).to_radians();
            eye.toward(angle, cell.map_or(lens.range.min(FARTHEST), |cell| sight(rows, cell, angle, lens.range)))
        });
        let corners = (lens.field_of_view < 360.0).then_some(eye).into_iter().chain(edge).collect();
        Some(CameraOutline { eye, angle: -heading.to_radians(), corners })
    };
    scenario.cameras.iter().filter_map(outline).collect()
}

/// `on_sheet` turns the outlines' points into the sheet's.
pub(super) fn draw_views(svg: &mut Svg, rows: &[String], scenario: &Scenario, on_sheet: impl Fn(Point) -> Point) {
    for CameraOutline { corners, .. } in camera_outlines(rows, scenario) {
        let view = Path::of(|path| path.polygon(corners.into_iter().map(&on_sheet)));
        svg.paint(stroke(INKS.camera, 1.0).dashed("2 4").faded(0.6), &view);
    }
}

pub(super) fn draw_eyes(
    sheet: &mut Sheet,
    rows: &[String],
    scenario: &Scenario,
    side: f64,
    on_sheet: impl Fn(Point) -> Point,
) {
    for CameraOutline { eye, angle, .. } in camera_outlines(rows, scenario) {
        camera(&mut sheet.svg, on_sheet(eye), side, angle);
        sheet.key(Symbol::Camera);
    }
}

/// How far one sees from a cell's centre: to the range, a wall or the edge.
fn sight(rows: &[String], (mut row, mut column): (usize, usize), angle: f64, range: f64) -> f64 {
    let (dy, dx) = angle.sin_cos();
    // The distances at which the ray leaves its column and its row.
    let (mut across, mut down) = (0.5 / dx.abs(), 0.5 / dy.abs());
    while across.min(down) < range {
        let reached = across.min(down);
        if across < down {
            (column, across) = (column.wrapping_add_signed(dx.signum() as isize), across + dx.abs().recip());
        } else {
            (row, down) = (row.wrapping_add_signed(dy.signum() as isize), down + dy.abs().recip());
        }
        if symbol_at(rows, (row, column)).is_none_or(|symbol| symbol == b'#') {
            return reached;
        }
    }
    range
}
