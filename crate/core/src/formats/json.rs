//! JSON as people type it, with errors that say where and why.

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use crate::error::{nearest, quoted};
use crate::scenario::map::Map;
use crate::{Error, Result};

/// Turns comments and trailing commas into blanks, so that everything else keeps its line and column.
pub(super) fn strict(text: &str) -> Cow<'_, str> {
    let bytes = text.as_bytes();
    let (mut blanks, mut at, mut previous, mut comma) = (Vec::new(), 0, b'[', None);
    while let Some(&byte) = bytes.get(at) {
        let until = |end: &str| text[at + 2..].find(end).map(|length| at + 2 + length + end.len());
        let comment_end = match (byte, bytes.get(at + 1)) {
            (b'/', Some(b'/')) => until("\n").or(Some(text.len())),
            (b'/', Some(b'*')) => until("*/"),
            (b'#', _) => text[at..].find('\n').map(|length| at + length).or(Some(text.len())),
            _ => None,
        };
        if let Some(end) = comment_end {
            blanks.push(at..end);
            at = end;
            continue;
        }
        if byte == b'/' {
            break;
        }
        if !byte.is_ascii_whitespace() {
            blanks.extend(comma.filter(|_| matches!(byte, b']' | b'}')).map(|comma| comma..comma + 1));
            comma = (byte == b',' && !matches!(previous, b'[' | b'{')).then_some(at);
            previous = byte;
        }
        at = if byte == b'"' { string_end(bytes, at) } else { at + 1 };
    }
    if blanks.is_empty() {
        return text.into();
    }
    let mut bytes = bytes.to_vec();
    blanks.into_iter().flatten().for_each(|at| bytes[at] = if bytes[at] == b'\n' { b'\n' } else { b' ' });
    String::from_utf8(bytes).expect("whole characters were blanked").into()
}

/// The offset after the string that opens at `start`.
fn string_end(bytes: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while at < bytes.len() && bytes[at] != b'"' {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(at + 1)
}

/// Reads strict JSON.
pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    parse_part(text, text)
}

/// Reads a slice of a text, and places an error in the whole.
pub(super) fn parse_part<'a, T: Deserialize<'a>>(part: &'a str, whole: &str) -> Result<T> {
    serde_json::from_str(part).map_err(|error| {
        let (message, offset) = explained(&error, part);
        Error::new(message).at_offset(whole, part.as_ptr().addr() - whole.as_ptr().addr() + offset)
    })
}

/// The cause of an error, and its offset.
fn explained(error: &serde_json::Error, text: &str) -> (String, usize) {
    let full = error.to_string();
    let message = full.rsplit_once(" at line ").map_or(&*full, |(message, _)| message);
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let offset = line_start + error.column().saturating_sub(1);
    let found = text.get(offset..).and_then(|rest| rest.chars().next());
    let message = match found {
        _ if error.is_eof() => "the text ends too soon: a closing bracket or quote is missing".to_owned(),
        Some('\'' | '“' | '”' | '‘' | '’') if error.is_syntax() => {
            "JSON needs straight double quotes (\")".to_owned()
        }
        // Where a key takes one of a few words, serde says this of any sound value that is not text.
        _ if message == "expected value" && text.get(offset..).is_some_and(starts_with_value) => {
            "expected a word in double quotes".to_owned()
        }
        _ => reworded(message),
    };
    (message, offset)
}

fn starts_with_value(text: &str) -> bool {
    serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>().next().is_some_and(|value| value.is_ok())
}

/// Puts serde's messages in the user's terms.
fn reworded(message: &str) -> String {
    for (opening, noun) in [("unknown field `", "key"), ("unknown variant `", "value")] {
        if let Some((wrong, valid)) = message.strip_prefix(opening).and_then(|rest| rest.rsplit_once("`, expected ")) {
            if let Some((key, home)) = misplaced(wrong).filter(|_| valid.contains("`grid`")) {
                return format!("unknown {noun} {}: \"{key}\" belongs inside \"{home}\"", quoted(wrong));
            }
            return format!("unknown {noun} {}{}", quoted(wrong), nearest(wrong, valid.split('`').skip(1).step_by(2)));
        }
    }
    let key = |opening| message.strip_prefix(opening).map(|rest: &str| quoted(rest.trim_end_matches('`')));
    if let Some(key) = key("duplicate field `") {
        return format!("the key {key} is given twice");
    }
    if let Some(key) = key("missing field `") {
        return format!("the key {key} is missing");
    }
    match message.strip_prefix("invalid type: ").and_then(|rest| rest.rsplit_once(", expected ")) {
        Some((found, expected)) => {
            let expected = match expected {
                "f64" => "a number",
                "u32" | "u64" => "a whole number",
                "a sequence" => "a list",
                "a string" => "text in quotes",
                other => other,
            };
            let found: String = found.replace("sequence", "a list").replace('`', "").chars().take(80).collect();
            format!("expected {expected}, but found {}", if found == "map" { "an object" } else { &found })
        }
        None if matches!(message, "expected value" | "expected ident") => {
            "expected a finite number, text in double quotes, true, false, a list or an object".to_owned()
        }
        None if message == "key must be a string" => "a key must be in double quotes".to_owned(),
        None if message.starts_with("recursion limit") => "brackets are nested too deeply: the limit is 127".to_owned(),
        None => message.to_owned(),
    }
}

/// The key of a model that a key at the top of a scenario is probably meant for, with the model's own key.
fn misplaced(wrong: &str) -> Option<(&'static str, &'static str)> {
    let grid = ["rows", "slip", "slip_to", "stay", "bump"].map(|key| (key, "grid"));
    let mdp = ["initial", "transitions"].map(|key| (key, "mdp"));
    grid.into_iter().chain(mdp).find(|(key, _)| wrong.len() < 20 && strsim::osa_distance(wrong, key) <= 1)
}

/// Gives an error that has a path of keys and indices the line and column of that place.
pub(super) fn located(error: Error, text: &str) -> Error {
    let mut value = text;
    for step in error.path() {
        let inner = match parse::<Map<&RawValue>>(value) {
            Ok(object) => object.get(step).copied(),
            Err(_) => {
                parse::<Vec<&RawValue>>(value).ok().and_then(|list| list.get(step.parse::<usize>().ok()?).copied())
            }
        };
        let Some(inner) = inner else { break };
        value = inner.get();
    }
    match value.as_ptr().addr() - text.as_ptr().addr() {
        0 => error,
        offset => error.at_offset(text, offset),
    }
}

/// Spaces out compact JSON. `one_a_line(key, bracket)` picks the containers whose items each get a line.
pub(super) fn laid_out(compact: &str, one_a_line: impl Fn(&str, u8) -> bool) -> String {
    let bytes = compact.as_bytes();
    let (mut out, mut broken, mut key, mut at) = (String::new(), Vec::new(), "", 0);
    let new_line = |out: &mut String, depth| out.extend(["\n"].into_iter().chain(std::iter::repeat_n("  ", depth)));
    while let Some(&byte) = bytes.get(at) {
        let end = if byte == b'"' { string_end(bytes, at) } else { at + 1 };
        if matches!(byte, b'}' | b']') && broken.pop() == Some(true) {
            new_line(&mut out, broken.len());
        }
        out.push_str(&compact[at..end]);
        match byte {
            b'"' => key = &compact[at + 1..end - 1],
            b'{' | b'[' => {
                let wanted = broken.last().is_none_or(|&outer| outer && bytes[at - 1] == b':' && one_a_line(key, byte));
                broken.push(wanted && !matches!(bytes[end], b'}' | b']'));
            }
            _ => {}
        }
        match byte {
            b'{' | b'[' | b',' if broken.last() == Some(&true) => new_line(&mut out, broken.len()),
            b',' | b':' => out.push(' '),
            _ => {}
        }
        at = end;
    }
    out + "\n"
}
