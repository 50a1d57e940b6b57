//! Names in the alphabets that other tools' formats allow.

use std::borrow::Cow;

use veilwalk_core::error::quoted;
use veilwalk_core::map::Map;
use veilwalk_prism::model::is_keyword;

/// The keys of a map in a format's alphabet, still distinct. A note gives the first that had to change.
pub(super) fn spelled_apart<T>(
    given: &Map<T>,
    spell: fn(&str) -> Cow<str>,
    what: &str,
    notes: &mut Vec<String>,
) -> Vec<String> {
    let (mut names, mut changed) = (Map::<()>::default(), Renamed::default());
    for (index, name) in given.names().enumerate() {
        let mut spelled = spell(name).into_owned();
        while spelled != name && (given.contains_key(&spelled) || names.contains_key(&spelled)) {
            spelled += &format!("_{index}");
        }
        changed.record(name, &spelled);
        names.insert(spelled, ());
    }
    notes.extend(changed.note(what));
    names.names().map(str::to_owned).collect()
}

/// The first name that a format could not spell.
#[derive(Default)]
pub(super) struct Renamed(Option<String>);

impl Renamed {
    pub fn record(&mut self, name: &str, spelled: &str) {
        if name != spelled && self.0.is_none() {
            self.0 = Some(format!("{} became {}", quoted(name), quoted(spelled)));
        }
    }

    pub fn note(self, what: &str) -> Option<String> {
        self.0.map(|example| format!("This format cannot spell every {what} name: {example}."))
    }
}

/// A name as letters, digits and underscores, not starting with a digit.
pub(super) fn identifier(name: &str) -> Cow<'_, str> {
    let spelled = replaced(name, |c| !c.is_ascii_alphanumeric() && c != '_');
    if spelled.starts_with(|c: char| c.is_ascii_digit()) { format!("_{spelled}").into() } else { spelled }
}

/// An identifier that is not one of PRISM's keywords.
pub(super) fn unreserved(name: &str) -> Cow<'_, str> {
    if is_keyword(name) { format!("{name}_").into() } else { identifier(name) }
}

/// A name that is not empty, with underscores for some characters and for every control character.
pub(super) fn replaced(name: &str, is_bad: impl Fn(char) -> bool) -> Cow<'_, str> {
    let is_bad = |c: char| c.is_control() || is_bad(c);
    match name {
        "" => "_".into(),
        _ if name.contains(is_bad) => name.replace(is_bad, "_").into(),
        _ => name.into(),
    }
}

/// A label as a word that quotes can hold.
pub(super) fn quotable(name: &str) -> Cow<'_, str> {
    replaced(name, |c| c == '"')
}

/// A label among others on a line, in quotes unless it is an identifier.
pub(super) fn as_word(name: &str) -> Cow<'_, str> {
    if identifier(name) == name { name.into() } else { format!("\"{name}\"").into() }
}
