//! Reading any supported file into a scenario.

pub mod archive;
mod arrays;
mod detect;
mod drn;
mod explicit;
mod graph;
mod grid_text;
mod gymnasium;
mod image;
mod json_shape;
mod language;
mod model;
mod moving_ai;
mod numpy;
mod policy;
mod prism;
mod reward_files;
mod rewards;
mod ros;
mod sparse;
mod storm;
mod table;
mod text;
mod transition_table;
mod umb;
mod yaml;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use detect::Kind;
pub use graph::Coordinates;
use graph::edge_list;
pub use policy::read_policy;
pub use ros::UnknownSpace;
pub use sparse::Sparse;
use veilwalk_core::ArrayOrder;

use veilwalk_core::error::{Question, bail, listed};
use veilwalk_core::{Error, Note, NoteKeys, Problem, Result};
use veilwalk_scenario::{Overrides, Scenario};

/// What a file cannot say for itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The order of a transition array's indices. It is needed only when the shape and the sums leave it open.
    #[cfg_attr(feature = "clap", arg(long, value_name = "ORDER"))]
    pub array_order: Option<ArrayOrder>,
    /// The number of an array's first state and action. The default is 1 in MATLAB's order, and otherwise 0.
    #[cfg_attr(feature = "clap", arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1)))]
    pub number_from: Option<u8>,
    /// The side of a ROS map's cells in metres. The default is the finest that gives about 65,000 states at most.
    #[cfg_attr(feature = "clap", arg(long, value_name = "METRES"))]
    pub cell_size: Option<f64>,
    /// What a ROS map's unknown space is. The default is wall, but for grey 205 where `free_thresh` makes that floor.
    #[cfg_attr(feature = "clap", arg(long, value_name = "KIND"))]
    pub unknown_space: Option<UnknownSpace>,
    /// A robot's radius in metres, by which a map's walls are grown.
    #[cfg_attr(feature = "clap", arg(long, value_name = "METRES"))]
    pub robot_radius: Option<f64>,
    /// Lets every edge of a graph be taken both ways.
    #[cfg_attr(feature = "clap", arg(long))]
    pub undirected: bool,
    /// What a graph's x and y are. The default follows its `crs`, or else how the numbers look.
    #[cfg_attr(feature = "clap", arg(long, value_name = "KIND"))]
    pub coordinates: Option<Coordinates>,
    /// Values for a PRISM model's constants, as in `A=1,B=2`.
    #[cfg_attr(feature = "clap", arg(long = "const", value_name = "A=1,B=2"))]
    pub constants: Option<String>,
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
    #[serde(flatten, with = "NoteKeys")]
    #[cfg_attr(feature = "schema", schemars(with = "NoteKeys"))]
    pub notes: Vec<Note>,
    /// Whether a start must be chosen before solving.
    pub needs_start: bool,
    /// Whether a target must be chosen before solving.
    pub needs_target: bool,
    /// For a ROS map, the side of a pixel in metres. The cell size is a multiple of it.
    pub pixel_size: Option<f64>,
}

impl Imported {
    fn new(scenario: Scenario, format: &str, notes: Vec<Note>) -> Self {
        Self { scenario, format: format.to_owned(), notes, needs_start: false, needs_target: false, pixel_size: None }
    }

    /// Completes or overrides the scenario.
    pub fn apply(&mut self, overrides: &Overrides) -> Result<()> {
        let notes = self.scenario.apply(overrides)?;
        if overrides.initial.is_some() {
            self.notes.retain(|note| !matches!(note, Note::SeveralStarts { .. } | Note::StartAtZero));
        }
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
        self.scenario.refuse_wildcards(&task)
    }
}

/// One of the files given, with its kind known. An image or a binary model has no text.
struct File<'a> {
    name: &'a str,
    kind: Kind,
    content: &'a Content<'a>,
    text: Cow<'a, str>,
}

enum Content<'a> {
    Bytes(Cow<'a, [u8]>),
    /// The files of an archive that is one model: UMB, or NumPy's arrays.
    Members(Vec<archive::Member>),
}

impl Content<'_> {
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Bytes(bytes) => bytes,
            Self::Members(_) => &[],
        }
    }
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
    let unpacked = files.iter().map(|&(name, bytes)| unpack(name, bytes).map_err(|error| error.in_file(name)));
    let unpacked = unpacked.collect::<Result<Vec<_>>>()?;
    let files = unpacked.iter().flatten().map(|(name, content)| open(name, content).map_err(|e| e.in_file(name)));
    let files = files.collect::<Result<Vec<File>>>()?;
    let (models, companions): (Vec<&File>, Vec<&File>) = files.iter().partition(|file| file.kind.is_model());
    let model = match (&models[..], companions.first()) {
        ([model], _) => model,
        ([], Some(companion)) => return Err(lone(companion).in_file(companion.name)),
        ([], None) => bail!("no file was given"),
        _ => bail!("give one model at a time: {} are separate", listed(models.iter().map(|file| file.name), 5)),
    };
    let (companions, unused): (Vec<&File>, _) = companions.iter().partition(|file| file.kind.goes_with(model.kind));
    let mut imported = model.read(|_| read_model(model, &companions, options))?;
    apply_options(&mut imported, options)?;
    imported.check().map_err(|error| error.in_file(model.name))?;
    if !unused.is_empty() {
        imported.notes.push(format!("Not used: {}.", listed(unused.iter().map(|file| file.name), 5)).into());
    }
    Ok(imported)
}

/// A file without its compression, or the files in an archive.
fn unpack<'a>(name: &str, bytes: &'a [u8]) -> Result<Vec<(String, Content<'a>)>> {
    let bytes = text::unpack(bytes)?;
    if let Some(members) = archive::members(&bytes)? {
        if members.is_empty() {
            bail!("the archive is empty");
        }
        if umb::Archive::of(&members).is_some() || members.iter().all(|(_, bytes)| numpy::is_array(bytes)) {
            return Ok(vec![(name.to_owned(), Content::Members(members))]);
        }
        let path = |path: String| if name.is_empty() { path } else { format!("{name}/{path}") };
        return Ok(members.into_iter().map(|(name, bytes)| (path(name), Content::Bytes(bytes.into()))).collect());
    }
    Ok(vec![(name.to_owned(), Content::Bytes(bytes))])
}

fn open<'a>(name: &'a str, content: &'a Content) -> Result<File<'a>> {
    let kind = match content {
        Content::Bytes(bytes) if image::is_image(bytes) => Kind::Image,
        Content::Bytes(bytes) if numpy::is_array(bytes) => Kind::Binary,
        Content::Members(_) => Kind::Binary,
        Content::Bytes(bytes) => {
            let text = text::decode(bytes)?;
            return Ok(File { name, kind: detect::kind(name, &text)?, content, text });
        }
    };
    Ok(File { name, kind, content, text: "".into() })
}

fn read_model(model: &File, companions: &[&File], options: &ReadOptions) -> Result<Imported> {
    let text = &*model.text;
    match model.kind {
        Kind::Link => {
            let scenario = Scenario::from_link_with(text, |scenario| language::set_constants(scenario, options))?;
            Ok(Imported::new(scenario, "link", Vec::new()))
        }
        Kind::Json => json_shape::read(text, options),
        Kind::Language => language::read(text, options),
        Kind::Binary => match model.content {
            Content::Bytes(bytes) => numpy::read(bytes, options),
            Content::Members(members) => match umb::Archive::of(members) {
                Some(archive) => archive.read(),
                None => numpy::read_archive(members, options),
            },
        },
        Kind::Drn => drn::read(text),
        Kind::PrismTransitions if companions.is_empty() && edge_list::may_lack_header(text) => {
            prism::read(text, companions).map_err(edge_list::with_hint_on_edges)
        }
        Kind::PrismTransitions => prism::read(text, companions),
        Kind::StormTransitions => storm::read(text, companions),
        Kind::MovingAi => moving_ai::read(model, companions),
        Kind::Ros => ros::read(text, companions, options),
        Kind::Grid => grid_text::read(text),
        Kind::Xml => graph::graphml::read(text, options),
        _ => match edge_list::find(text).filter(|_| !transition_table::is_table(text)) {
            Some(table) => edge_list::read(table, options),
            None => transition_table::read(text),
        },
    }
}

/// Refuses options that the model has no use for, and grows the walls of a map whose reader has not.
fn apply_options(imported: &mut Imported, options: &ReadOptions) -> Result<()> {
    if options.constants.as_ref().is_some_and(|list| !list.trim().is_empty()) && imported.scenario.prism.is_none() {
        bail!("only a model in the PRISM language has constants, and this is a {}", imported.format);
    }
    if (options.undirected || options.coordinates.is_some()) && !graph::FORMATS.contains(&&*imported.format) {
        let option = if options.undirected { "be read as undirected" } else { "have a kind of coordinates" };
        bail!("only a graph can {option}, and this is a {}", imported.format);
    }
    match options.robot_radius {
        Some(metres) if !(0.0..f64::INFINITY).contains(&metres) => {
            bail!("the robot's radius must be a number of metres from 0 up, not {metres}")
        }
        Some(metres) if imported.pixel_size.is_none() => {
            imported.scenario.check()?;
            imported.notes.push(imported.scenario.grow_walls(metres)?.into());
        }
        _ => {}
    }
    Ok(())
}

/// The error for a companion without its model.
fn lone(file: &File) -> Error {
    let name = unpacked_name(file.name);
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

/// The last part of a path, without the extension that compression adds.
fn unpacked_name(path: &str) -> &str {
    base_name(path).trim_end_matches(".gz").trim_end_matches(".xz")
}
