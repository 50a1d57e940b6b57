//! Finds and reads the files that a command names.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use veilwalk::internal::FILE_BYTES;
use veilwalk::{Imported, Overrides, Policy, PolicyTable, Problem, Question, ReadOptions};

use crate::args::Input;
use crate::watch::Watch;

/// A model as read and completed by the options.
pub struct Loaded {
    pub imported: Imported,
    /// The files that it came from.
    pub sources: Vec<PathBuf>,
}

struct Source {
    path: PathBuf,
    name: String,
    bytes: Vec<u8>,
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

impl Source {
    fn open(path: &Path) -> Result<Self> {
        let name = if is_standard_stream(path) { "standard input".to_owned() } else { path.display().to_string() };
        let (name, bytes) = match name.contains("#v") && !path.exists() {
            true => (String::new(), name.into_bytes()),
            false => (name.clone(), read_bytes(path).with_context(|| format!("cannot read {name}"))?),
        };
        Ok(Self { path: path.to_owned(), name, bytes })
    }
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let (stream, size): (Box<dyn Read>, u64) = if is_standard_stream(path) {
        (Box::new(io::stdin().lock()), 0)
    } else {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        (Box::new(file), size)
    };
    FILE_BYTES.check(size.try_into().unwrap_or(usize::MAX))?;
    let mut bytes = Vec::with_capacity(size as usize);
    stream.take(FILE_BYTES.most as u64 + 1).read_to_end(&mut bytes)?;
    FILE_BYTES.check(bytes.len())?;
    Ok(bytes)
}

/// A file that exists under this name, perhaps compressed.
fn existing(path: &Path) -> Option<PathBuf> {
    let forms = ["", ".gz", ".gzip", ".xz"].map(|packed| with_suffix(path, packed));
    forms.into_iter().find(|path| path.is_file())
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// Whether a path ends in an extension, in any case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The label and variable files beside a transition file.
fn siblings(path: &Path) -> Vec<PathBuf> {
    let is_packed = ["gz", "gzip", "xz"].iter().any(|packed| has_extension(path, packed));
    let plain = if is_packed { path.with_extension("") } else { path.to_owned() };
    let beside = |extension: &str| existing(&plain.with_extension(extension));
    let extensions = ["lab", "sta", "chlab"].into_iter().filter(|_| has_extension(&plain, "tra"));
    extensions.filter_map(|extension| beside(extension).or_else(|| beside(&extension.to_uppercase()))).collect()
}

/// Where a file that a model asks for is: as named, or moved into the model's own folder.
fn find_wanted(model: &Path, name: &str) -> Option<PathBuf> {
    let folder = model.parent().unwrap_or(Path::new(""));
    let moved = name.rsplit(['/', '\\']).next().unwrap_or(name);
    [name, moved, &moved.replace(".yaml", ".yml")].into_iter().find_map(|name| existing(&folder.join(name)))
}

fn add(sources: &mut Vec<Source>, paths: impl IntoIterator<Item = PathBuf>) -> Result<()> {
    for path in paths {
        if sources.iter().all(|source| source.path != path) {
            sources.push(Source::open(&path)?);
        }
    }
    Ok(())
}

impl Input {
    pub fn load(&self) -> Result<Loaded> {
        let mut sources = vec![Source::open(&self.file)?];
        add(&mut sources, if self.companions.is_empty() { siblings(&self.file) } else { self.companions.clone() })?;
        let mut imported = loop {
            let files: Vec<(&str, &[u8])> = sources.iter().map(|source| (&*source.name, &*source.bytes)).collect();
            let error = match veilwalk::read(&files, &self.read_options()) {
                Ok(imported) => break imported,
                Err(error) => error,
            };
            let count = sources.len();
            match error.question() {
                Some(Question::File { name }) => {
                    let wanted = find_wanted(&self.file, name);
                    add(&mut sources, wanted.iter().flat_map(|path| [vec![path.clone()], siblings(path)].concat()))?;
                }
                Some(Question::ArrayOrder { orders }) => {
                    let names = serde_json::to_string(orders)?.replace(['[', ']', '"'], "").replace('_', "-");
                    bail!("{error} with --array-order {}", names.replace(',', " or "));
                }
                _ => {}
            }
            if sources.len() == count {
                return Err(error.into());
            }
        };
        imported.apply(&self.overrides())?;
        imported.scenario.may_hide |= self.may_hide;
        Ok(Loaded { imported, sources: sources.into_iter().map(|source| source.path).collect() })
    }

    fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        (options.array_order, options.number_from) = (self.array_order, self.number_from);
        (options.cell_size, options.unknown_is_free) = (self.cell_size, self.unknown_is_free);
        options
    }

    fn overrides(&self) -> Overrides {
        let joined = |lists: &[String]| (!lists.is_empty()).then(|| lists.join(","));
        let mut overrides = Overrides::default();
        overrides.initial = joined(&self.initial);
        overrides.target = joined(&self.target);
        overrides.observed = joined(&self.observed);
        overrides.reach = self.reach.clone();
        (overrides.max_steps, overrides.objective, overrides.slip) = (self.max_steps, self.objective, self.slip);
        overrides
    }
}

impl Loaded {
    /// The problem, or an error that says which options would complete it.
    pub fn build(&self) -> Result<Problem> {
        let imported = &self.imported;
        let example = match (imported.scenario.grid_rows(), imported.pixel_size) {
            (_, Some(_)) => ": a cell such as r2c5, or a point in metres such as 'x=1.5&y=-0.5'",
            (Some(_), _) => ": a cell such as r2c5, which is row 2, column 5",
            _ => ": states, labels or conditions such as t=1, separated by commas",
        };
        imported.build().map_err(|error| match (imported.needs_start, imported.needs_target) {
            (true, true) => anyhow!("{error}\nGive --initial and --target{example}."),
            (true, false) => anyhow!("{error}\nGive --initial{example}."),
            (false, true) => anyhow!("{error}\nGive --target{example}."),
            (false, false) => error.into(),
        })
    }

    /// The user's policy, from a file or by its name in the scenario, with notes.
    pub fn policy(&self, path: &Path, problem: &Problem, watch: &Watch) -> Result<(Policy, Vec<String>)> {
        let (scenario, name) = (&self.imported.scenario, path.to_string_lossy());
        let is_named = scenario.policy_names().any(|known| known == name);
        if !path.is_file()
            && (is_named || scenario.policy_names().next().is_some() && path.extension().is_none())
            && !is_standard_stream(path)
        {
            let mut notes = Vec::new();
            let optimum = || {
                let (solution, _) = watch.solve(problem, None);
                notes.extend(
                    solution.explanation.map(|why| format!("The policy builds on a solve that ended early. {why}")),
                );
                solution.answer.map(|answer| answer.policy)
            };
            return Ok((scenario.policy(&name, problem, optimum)?, notes));
        }
        if is_standard_stream(path) && self.sources.iter().any(|source| is_standard_stream(source)) {
            bail!("the model and the policy cannot both come from standard input");
        }
        let source = Source::open(path)?;
        PolicyTable::read(&source.bytes).and_then(|table| table.to_complete_policy(problem)).context(source.name)
    }
}
