//! Moving AI's `.map` files, and the starts and goals of their `.scen` files.

use crate::text::{content, each, unsigned};
use crate::{File, Imported, base_name, grid_text, unpacked_name};
use veilwalk_core::error::{bail, quoted};
use veilwalk_core::{Result, limits};
use veilwalk_scenario::Overrides;
use veilwalk_scenario::grid::{Grid, cell_name};

pub(super) fn read(map: &File, companions: &[&File]) -> Result<Imported> {
    let mut lines = content(&map.text);
    let (mut height, mut width) = (None, None);
    each(lines.by_ref().take_while(|(_, line)| !line.eq_ignore_ascii_case("map")), |line| {
        let line = line.to_lowercase();
        let mut words = line.split_whitespace();
        match (words.next(), words.next()) {
            (Some("type"), Some("hex")) => bail!("this is a hexagonal map; Veilwalk's grids are square"),
            (Some("type"), _) => {}
            (Some("height"), size) => height = Some(unsigned(size, "the height")?),
            (Some("width"), size) => width = Some(unsigned(size, "the width")?),
            _ => bail!("expected \"type\", \"height\", \"width\" or \"map\", not {}", quoted(&line)),
        }
        Ok(())
    })?;
    let (Some(height), Some(width)) = (height, width) else { bail!("the header must give the height and the width") };
    limits::CELLS.check(height.saturating_mul(width))?;
    let (mut rows, mut has_water) = (Vec::new(), false);
    each(lines, |line| {
        rows.push(line.chars().map(cell).collect::<Result<String>>()?);
        has_water |= line.contains('W');
        if line.len() != width {
            bail!("this row has {} cells, but the header says the width is {width}", line.len());
        }
        Ok(())
    })?;
    if rows.len() != height {
        bail!("the map has {} rows, but the header says the height is {height}", rows.len());
    }
    let notes = Vec::from_iter(has_water.then(|| "Water (W) cannot be entered from land, so it is wall.".into()));
    let mut imported = grid_text::imported(Grid::new(rows), "Moving AI map", notes);
    if let Some(file) = companions.first() {
        let take = |line| {
            check_task(line, map.name, [width, height], &mut imported).and_then(|()| take_task(line, &mut imported))
        };
        file.read(|text| each(content(text).skip(1).take(1), take))?;
    }
    Ok(imported)
}

/// `G` and `S` are ground and swamp here, not a goal and a start. Warehouses mark some floor with `E`.
fn cell(symbol: char) -> Result<char> {
    match symbol {
        '.' | 'G' | 'S' | 'E' => Ok('.'),
        '@' | 'O' | 'T' | 'W' => Ok('#'),
        _ => bail!("{} is not a cell of a Moving AI map, which has only . G S E @ O T W", quoted(&symbol.to_string())),
    }
}

/// A row is `bucket map width height ...`. Maps are often renamed, so only another size proves that it is another's.
fn check_task(line: &str, map: &str, size: [usize; 2], imported: &mut Imported) -> Result<()> {
    let fields: Vec<&str> = line.split_whitespace().collect();
    let [_, name @ .., width, height, _, _, _, _, _] = &fields[..] else { return Ok(()) };
    let (name, theirs) = (name.join(" "), [unsigned(Some(width), "the width")?, unsigned(Some(height), "the height")?]);
    let (name, map) = (base_name(&name), unpacked_name(map));
    if theirs != size {
        let name = quoted(name);
        bail!(
            "these tasks are for the map {name}, of {width} by {height} cells, but this one is {} by {}",
            size[0],
            size[1]
        );
    }
    if !map.is_empty() && map != name {
        imported
            .notes
            .push(format!("The .scen file is for the map {}, which has this one's size.", quoted(name)).into());
    }
    Ok(())
}

/// Takes the start and the goal from a row that ends `start-x start-y goal-x goal-y length`.
fn take_task(line: &str, imported: &mut Imported) -> Result<()> {
    let mut fields = line.split_whitespace().rev().skip(1);
    let mut cell = || -> Result<String> { Ok(cell_name(unsigned(fields.next(), "y")?, unsigned(fields.next(), "x")?)) };
    let (goal, start) = (cell()?, cell()?);
    imported.notes.push(format!("The first task of the .scen file goes from {start} to {goal}.").into());
    let mut ends = Overrides::default();
    ends.initial = Some(start.into());
    ends.targets = Some(goal.into());
    imported.apply(&ends)
}

/// The map that a `.scen` file is for.
pub(super) fn map_name(text: &str) -> &str {
    content(text).nth(1).and_then(|(_, line)| line.split_whitespace().nth(1)).map_or("the .map file", base_name)
}
