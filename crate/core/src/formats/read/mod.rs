//! Reading any supported file into a scenario.

mod arrays;
mod detect;
mod drn;
mod explicit;
mod grid_text;
mod gymnasium;
mod image;
mod model;
mod moving_ai;
mod policy;
mod prism;
mod ros;
mod storm;
mod transition_table;

use serde::{Deserialize, Serialize};

pub use arrays::ArrayOrder;
use detect::Kind;
pub(super) use drn::NO_NAME;
pub(super) use model::INIT;

use super::text;
use crate::error::{Question, bail, listed};
use crate::scenario::overrides::START_NOTE;
use crate::{Error, Overrides, Problem, Result, Scenario};

/// What a file cannot say for itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The order of a transition array's indices. It is needed only when the shape and the sums leave it open.
    pub array_order: Option<ArrayOrder>,
    /// The number of an array's first state and action. The default is 1 in MATLAB's order, and otherwise 0.
    pub number_from: Option<u8>,
    /// The side of a ROS map's cells in metres. The default is the finest that gives about 65,000 states at most.
    pub cell_size: Option<f64>,
    /// Whether a ROS map's unknown space is floor, and not wall.
    pub unknown_is_free: bool,
}

/// A scenario read from files.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Imported {
    /// The scenario.
    pub scenario: Scenario,
    /// The name of the format, for people.
    pub format: String,
    /// What the user should know about how the files were read.
    pub notes: Vec<String>,
    /// Whether a start must be chosen before solving.
    pub needs_start: bool,
    /// Whether a target must be chosen before solving.
    pub needs_target: bool,
    /// For a ROS map, the side of a pixel in metres. The cell size is a multiple of it.
    pub pixel_size: Option<f64>,
}

impl Imported {
    fn new(scenario: Scenario, format: &str, notes: Vec<String>) -> Self {
        Self { scenario, format: format.to_owned(), notes, needs_start: false, needs_target: false, pixel_size: None }
    }

    /// Completes or overrides the scenario.
    pub fn apply(&mut self, overrides: &Overrides) -> Result<()> {
        let notes = self.scenario.apply(overrides)?;
        self.notes.retain(|note| overrides.initial.is_none() || !note.starts_with(START_NOTE));
        self.notes.extend(notes);
        self.check()
    }

    /// The scenario's problem, with the notes on reading among its own.
    pub fn build(&self) -> Result<Problem> {
        let mut problem = self.scenario.build()?;
        self.notes.iter().for_each(|note| problem.add_note(note.clone()));
        Ok(problem)
    }

    fn check(&mut self) -> Result<()> {
        let task = self.scenario.check()?;
        (self.needs_start, self.needs_target) = (task.initial.is_empty(), self.scenario.lacks_target(&task));
        Ok(())
    }
}

/// One of the files given, with its kind known. An image has no text.
struct File<'a> {
    name: &'a str,
    kind: Kind,
    bytes: &'a [u8],
    text: std::borrow::Cow<'a, str>,
}

impl File<'_> {
    /// Reads the text, and gives an error the file's name.
    fn read<'a, T>(&'a self, read: impl FnOnce(&'a str) -> Result<T>) -> Result<T> {
        read(&self.text).map_err(|error| error.in_file(self.name))
    }
}

/// Reads one model from files, each a name and its bytes. The format is detected by content.
///
/// A model in several files, such as PRISM's `.tra` and `.lab` or a ROS map and its image, is given all at once.
/// When more is needed, the error has a [`Question`].
pub fn read(files: &[(&str, &[u8])], options: &ReadOptions) -> Result<Imported> {
    let unpacked = files.iter().map(|&(name, bytes)| text::unpack(bytes).map_err(|error| error.in_file(name)));
    let unpacked = unpacked.collect::<Result<Vec<_>>>()?;
    let files = files.iter().zip(&unpacked).map(|(&(name, _), bytes)| open(name, bytes).map_err(|e| e.in_file(name)));
    let files = files.collect::<Result<Vec<File>>>()?;
    let (models, companions): (Vec<&File>, Vec<&File>) = files.iter().partition(|file| file.kind.is_model());
    let model = match (&models[..], companions.first()) {
        ([model], _) => model,
        ([], Some(companion)) => return Err(lone(companion).in_file(companion.name)),
        ([], None) => bail!("no file was given"),
        _ => bail!("give one model at a time: {} are separate", listed(models.iter().map(|file| file.name), 5)),
    };
    let (companions, unused): (Vec<&File>, _) = companions.iter().partition(|file| file.kind.goes_with(model.kind));
    let mut imported = model.read(|text| read_model(model.kind, text, &companions, options))?;
    imported.check().map_err(|error| error.in_file(model.name))?;
    if !unused.is_empty() {
        imported.notes.push(format!("Not used: {}.", listed(unused.iter().map(|file| file.name), 5)));
    }
    Ok(imported)
}

fn open<'a>(name: &'a str, bytes: &'a [u8]) -> Result<File<'a>> {
    if image::is_image(bytes) {
        return Ok(File { name, kind: Kind::Image, bytes, text: "".into() });
    }
    let text = text::decode(bytes)?;
    Ok(File { name, kind: detect::kind(name, &text)?, bytes, text })
}

fn read_model(kind: Kind, text: &str, companions: &[&File], options: &ReadOptions) -> Result<Imported> {
    match kind {
        Kind::Link => Ok(Imported::new(Scenario::from_link(text)?, "link", Vec::new())),
        Kind::Json => detect::read_json(text, options),
        Kind::Drn => drn::read(text),
        Kind::PrismTransitions => prism::read(text, companions),
        Kind::StormTransitions => storm::read(text, companions),
        Kind::MovingAi => moving_ai::read(text, companions),
        Kind::Ros => ros::read(text, companions, options),
        Kind::Grid => grid_text::read(text),
        _ => transition_table::read(text),
    }
}

/// The error for a companion without its model.
fn lone(file: &File) -> Error {
    let name = base_name(file.name).trim_end_matches(".gz").trim_end_matches(".xz");
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let (holds, wanted) = match file.kind {
        Kind::Image => ("a map's image, which needs its YAML file", format!("{stem}.yaml")),
        Kind::MovingAiTasks => ("starts and goals, which need their map", moving_ai::map_name(&file.text).to_owned()),
        _ => ("only labels, variables or rewards, which need their transitions", format!("{stem}.tra")),
    };
    Error::new(format!("this file holds {holds}: give {wanted} too")).asking(Question::File { name: wanted })
}

/// The last part of a path, from any system.
fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
