//! ROS `map_server` maps: a YAML file and an image, cropped and coarsened into a grid.

use std::ops::Range;

use super::image::{self, Image};
use super::{File, Imported, ReadOptions, base_name, grid_text};
use crate::error::{Question, bail, quoted};
use crate::formats::text::{content, each};
use crate::scenario::grid::{Grid, displaced, tidy};
use crate::scenario::limits;
use crate::scenario::map::{Map, given_twice};
use crate::{Error, Result};

/// Without a cell size, a map is coarsened until it has about this many states at most.
const USUAL_STATES: f64 = 65_536.0;

#[derive(Clone, Copy, PartialEq)]
enum Space {
    Free,
    Wall,
    Unknown,
}

pub(super) fn read(text: &str, images: &[&File], options: &ReadOptions) -> Result<Imported> {
    let yaml = Yaml::parse(text)?;
    let resolution = yaml.number("resolution", None)?;
    if !(1e-9..=1e9).contains(&resolution) {
        return Err(yaml.wrong("resolution", "a positive number of metres"));
    }
    let (origin, judge) = (yaml.origin()?, yaml.judge()?);
    let file = find_image(yaml.text("image").unwrap_or_default(), images)?;
    let image = file.read(|_| image::decode(file.bytes, judge))?;
    let is_open = |space| space == Space::Free || (space == Space::Unknown && options.unknown_is_free);
    let is_kept = |space| if options.unknown_is_free { space != Space::Unknown } else { space == Space::Free };
    let Some((rows, columns)) = bounds(&image, is_kept) else { bail!("the map has no free space") };
    let open =
        rows.clone().flat_map(|row| &image.pixels[row * image.width..][columns.clone()]).filter(|&&s| is_open(s));
    let scale = match options.cell_size {
        None => (open.count() as f64 / USUAL_STATES).sqrt().ceil(),
        Some(metres) if metres > 0.0 => (metres / resolution).round().min(limits::CELLS.most as f64),
        Some(metres) => bail!("the cell size must be a positive number of metres, not {metres}"),
    };
    let scale = scale.max(1.0) as usize;
    let cell_size = tidy(resolution * scale as f64);
    let cells = coarsened(&image, &rows, &columns, scale, is_open);
    if !cells.iter().any(|row| row.contains('.')) {
        bail!("no cell of {cell_size} m is wholly free; choose a smaller cell size");
    }
    // The image's bottom left corner is the origin, and the map turns about it.
    let (right, up) = (columns.start as f64 * resolution, (image.height - rows.end) as f64 * resolution);
    let [x, y] = displaced(origin, right, up);
    let unknown = if options.unknown_is_free { "floor" } else { "wall" };
    let size = format!("{} rows and {} columns of {cell_size} m", cells.len(), cells[0].len());
    let note = format!("The map was cropped to {size}. Unknown space is {unknown}.");
    let grid = Grid { resolution: Some(cell_size), origin: Some([x, y, origin[2]]), ..Grid::new(cells) };
    Ok(Imported { pixel_size: Some(resolution), ..grid_text::imported(grid, "ROS map", vec![note]) })
}

fn find_image<'a>(path: &str, images: &[&'a File<'a>]) -> Result<&'a File<'a>> {
    if path.is_empty() {
        bail!("the key \"image\" is missing");
    }
    match (images.iter().find(|file| base_name(file.name) == base_name(path)), images) {
        (Some(file), _) | (None, [file]) => Ok(file),
        _ => {
            let message = format!("the map needs its image {} too, as PGM or PNG", quoted(path));
            Err(Error::new(message).asking(Question::File { name: path.to_owned() }))
        }
    }
}

/// The rows and columns that hold every pixel of some kind.
fn bounds(image: &Image<Space>, wanted: impl Fn(Space) -> bool) -> Option<(Range<usize>, Range<usize>)> {
    let found = (0..image.pixels.len()).filter(|&at| wanted(image.pixels[at]));
    let boxes = found.map(|at| (at / image.width, at % image.width)).map(|(r, c)| (r..r + 1, c..c + 1));
    boxes.reduce(|(rows, columns), (r, c)| (rows.start..r.end, columns.start.min(c.start)..columns.end.max(c.end)))
}

/// Joins squares of pixels, counted from the bottom left. A cell is floor only if all its pixels are open.
fn coarsened(
    image: &Image<Space>,
    rows: &Range<usize>,
    columns: &Range<usize>,
    scale: usize,
    is_open: impl Fn(Space) -> bool,
) -> Vec<String> {
    let cell = |bottom: usize, left: usize| {
        let open_row = |row: usize| image.pixels[row * image.width + left..][..scale].iter().all(|&s| is_open(s));
        let inside = bottom >= scale && left + scale <= image.width;
        if inside && (bottom - scale..bottom).all(open_row) { '.' } else { '#' }
    };
    let row = |up: usize| columns.clone().step_by(scale).map(|left| cell(rows.end - up * scale, left)).collect();
    (0..rows.len().div_ceil(scale)).rev().map(row).collect()
}

/// The flat YAML of a map: each key with its line and its value. A list's items are joined by commas.
struct Yaml(Map<(usize, String)>);

impl Yaml {
    fn parse(text: &str) -> Result<Self> {
        let mut keys = Map::<(usize, String)>::default();
        for (number, line) in
            content(text).filter(|(_, line)| !matches!(*line, "---" | "...") && !line.starts_with('%'))
        {
            each([(number, without_comment(line))].into_iter(), |line| {
                match (line.split_once(':'), keys.last_mut()) {
                    (Some((key, value)), _) => {
                        let key = key.trim_matches(['"', '\'', '{', ' ']);
                        if keys.insert(key.to_owned(), (number, value.to_owned())).is_some() {
                            bail!("{}", given_twice(key));
                        }
                    }
                    (None, Some((_, (_, value)))) => *value += &format!(",{}", line.strip_prefix("- ").unwrap_or(line)),
                    (None, None) if line == "{" => {}
                    (None, None) => bail!("expected \"key: value\", not {}", quoted(line)),
                }
                Ok(())
            })?;
        }
        Ok(Self(keys))
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(|(_, value)| value.trim_matches(|c: char| c.is_whitespace() || "\"',}".contains(c)))
    }

    fn wrong(&self, key: &str, expected: &str) -> Error {
        match (self.0.get(key), self.text(key)) {
            (Some(&(line, _)), Some(found)) => {
                Error::new(format!("\"{key}\" must be {expected}, not {}", quoted(found))).on_line(line)
            }
            _ => Error::new(format!("the key \"{key}\" is missing")),
        }
    }

    fn number(&self, key: &str, default: Option<f64>) -> Result<f64> {
        self.text(key).map_or(default, number).ok_or_else(|| self.wrong(key, "a number"))
    }

    fn origin(&self) -> Result<[f64; 3]> {
        let items =
            self.text("origin").unwrap_or_default().split([',', '[', ']']).filter(|item| !item.trim().is_empty());
        let origin = items.map(number).collect::<Option<Vec<f64>>>().and_then(|origin| origin.try_into().ok());
        origin.ok_or_else(|| self.wrong("origin", "[x, y, yaw]"))
    }

    /// What a pixel's brightness stands for.
    fn judge(&self) -> Result<impl Fn(Option<f64>) -> Space> {
        let (occupied, free) = (self.number("occupied_thresh", None)?, self.number("free_thresh", None)?);
        let negate = match &*self.text("negate").unwrap_or("0").to_lowercase() {
            "0" | "0.0" | "false" | "no" | "off" => false,
            "1" | "1.0" | "true" | "yes" | "on" => true,
            _ => return Err(self.wrong("negate", "0 or 1")),
        };
        let raw = match &*self.text("mode").unwrap_or("trinary").to_lowercase() {
            "trinary" | "scale" => false,
            "raw" => true,
            _ => return Err(self.wrong("mode", "trinary, scale or raw")),
        };
        let occupancy = move |brightness: f64| match (raw, negate) {
            (true, _) => (brightness * 255.0).round() / 100.0,
            (_, true) => brightness,
            (_, false) => 1.0 - brightness,
        };
        Ok(move |brightness: Option<f64>| match brightness.map(occupancy).filter(|&occupancy| occupancy <= 1.0) {
            Some(occupancy) if occupancy >= occupied => Space::Wall,
            Some(occupancy) if occupancy <= free => Space::Free,
            _ => Space::Unknown,
        })
    }
}

fn number(text: &str) -> Option<f64> {
    text.trim().trim_matches(['"', '\'']).parse().ok().filter(|number: &f64| number.abs() < 1e15)
}

fn without_comment(line: &str) -> &str {
    let after_quotes = line.split_once(':').and_then(|(key, value)| {
        let quote = value.trim_start().chars().next().filter(|c| "\"'".contains(*c))?;
        Some(key.len() + 1 + value.match_indices(quote).nth(1)?.0)
    });
    let start = after_quotes.unwrap_or(0);
    line[start..].find(" #").or_else(|| line[start..].find("\t#")).map_or(line, |at| &line[..start + at])
}
