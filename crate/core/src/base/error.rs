//! Bad input. What a well-formed problem turns out to be is a status, never an error.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What is wrong with an input, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Fault>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Fault {
    message: String,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    path: Vec<String>,
    question: Option<Question>,
}

/// What the user can supply so that reading succeeds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Question {
    /// In which order an array's indices come.
    ArrayOrder {
        /// The orders that fit.
        orders: Vec<ArrayOrder>,
    },
    /// Another file of the same model.
    File {
        /// Its likely name, relative to the file given.
        name: String,
    },
    /// Values for a PRISM model's constants.
    Constants {
        /// Those that have none yet.
        constants: Vec<Constant>,
    },
}

/// The order of a transition array's indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum ArrayOrder {
    /// `P[action][state][next]`, as in pymdptoolbox.
    ActionStateNext,
    /// `P(state, next, action)`, as in MATLAB and R.
    StateNextAction,
    /// `P[state][action][next]`, as in AI-Toolbox.
    StateActionNext,
}

/// A constant that a PRISM model's source gives no value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Constant {
    /// Its name.
    pub name: String,
    /// Its type.
    pub kind: ConstantType,
}

/// A type of the PRISM language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum ConstantType {
    /// A whole number.
    Int,
    /// Any number.
    Double,
    /// True or false.
    Bool,
}

/// A value, or what is wrong with the input.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// An error with no place yet.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Fault { message: message.into(), ..Fault::default() }))
    }

    /// Places the error on a line, unless it has one.
    pub fn on_line(mut self, line: usize) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    /// Places the error at a byte of a text.
    pub fn at_offset(mut self, text: &str, offset: usize) -> Self {
        let before = &text.as_bytes()[..offset.min(text.len())];
        let last_line = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        self.0.line = Some(1 + before.iter().filter(|&&byte| byte == b'\n').count());
        self.0.column = Some(1 + String::from_utf8_lossy(last_line).chars().count());
        self
    }

    /// Places the error in a file, unless it has one.
    pub fn in_file(mut self, name: &str) -> Self {
        if !name.is_empty() {
            self.0.file.get_or_insert_with(|| name.to_owned());
        }
        self
    }

    /// Places the error under a key or an index of the scenario's JSON. The innermost comes first.
    pub fn under(mut self, key: impl ToString) -> Self {
        self.0.path.insert(0, key.to_string());
        self
    }

    /// Says which answer would let reading go on.
    pub fn asking(mut self, question: Question) -> Self {
        self.0.question = Some(question);
        self
    }

    /// What to ask the user, if an answer would let reading go on.
    pub fn question(&self) -> Option<&Question> {
        self.0.question.as_ref()
    }

    /// The keys and indices of the JSON that lead to the fault, from the outermost.
    pub fn path(&self) -> &[String] {
        &self.0.path
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The name of the file at fault.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line of the text at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The column of the text at fault, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.column
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line().map(|line| format!("line {line}"));
        let column = self.column().map(|column| format!("column {column}"));
        let place: Vec<String> = [self.0.file.clone(), line, column].into_iter().flatten().collect();
        if !place.is_empty() {
            write!(f, "{}: ", place.join(", "))?;
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}

/// Returns an error with a formatted message.
#[macro_export]
#[doc(hidden)]
macro_rules! bail {
    ($($format:tt)*) => { return Err($crate::Error::new(format!($($format)*))) };
}
pub use bail;

/// Refuses a type of model, given as PRISM and Storm abbreviate it.
pub fn unsupported_type(name: &str) -> Error {
    unsupported(match &*name.to_lowercase() {
        "pomdp" | "ipomdp" => "a POMDP",
        "imdp" | "idtmc" | "umdp" | "udtmc" => "an interval model",
        "ctmc" => "a continuous-time Markov chain (CTMC)",
        "ctmdp" => "a continuous-time MDP (CTMDP)",
        "ma" | "markov automaton" => "a Markov automaton",
        "pta" | "popta" => "a probabilistic timed automaton (PTA)",
        "lts" => "a labelled transition system (LTS), which has no probabilities",
        "smg" | "stpg" | "csg" | "s2pg" | "tptg" => "a stochastic game",
        _ => return unsupported(&format!("a model of type {}", quoted(name))),
    })
}

/// Refuses a kind of model, given in words.
pub fn unsupported(what: &str) -> Error {
    Error::new(format!("this is {what}; Veilwalk reads only MDPs and Markov chains with known probabilities"))
}

/// A user's text for a message: in quotes, cut short, and without control characters.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    let shown: String = text.chars().take(SHOWN).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    format!("\"{shown}{}\"", if text.chars().nth(SHOWN).is_some() { "..." } else { "" })
}

/// The first few of some names for a message: `"a", "b" and 3 more`.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>, shown: usize) -> String {
    let mut names = names.into_iter();
    let first: Vec<&str> = names.by_ref().take(shown).collect();
    let count = first.len() + names.count();
    listed_of(first, count)
}

/// The same, from the first few names and the count of all.
pub(super) fn listed_of<'a>(first: impl IntoIterator<Item = &'a str>, count: usize) -> String {
    let mut items: Vec<String> = first.into_iter().map(quoted).collect();
    if count > items.len() {
        items.push(format!("{} more", count - items.len()));
    }
    super::words::series(items)
}

/// The end of a message that names the valid name nearest to a wrong one.
pub fn nearest<'a>(wrong: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    // An edit distance costs the product of two lengths, so both the lengths and the count are capped.
    let head = |name: &str| name.chars().take(32).flat_map(char::to_lowercase).collect::<String>();
    let wrong = head(wrong);
    let best = valid.into_iter().take(200_000).min_by_key(|name| strsim::osa_distance(&wrong, &head(name)));
    best.map(|name| format!(" (the nearest is {})", quoted(name))).unwrap_or_default()
}
