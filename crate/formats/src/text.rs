//! From the bytes of a file to plain text, however it was saved, and the small pieces that line formats share.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::bufread::MultiGzDecoder;
use lzma_rust2::XzReader;

use veilwalk_core::error::{bail, quoted};
use veilwalk_core::limits::FILE_BYTES;
use veilwalk_core::{Error, Result};
use veilwalk_scenario::export::cell::is_digits;

/// The most that a packed file may grow. Models shrink about 50-fold at best; more is a fault or a trap.
const MOST_GROWTH: usize = 500;

/// What any packed file may grow to, since a small map of blank cells does shrink that much.
const ALWAYS_UNPACKED: usize = 32_000_000;

/// Twice the memory that `xz -9` needs to unpack, in kB.
const XZ_MEMORY: u32 = 140_000;

/// Unpacks gzip and xz. Any other file is returned as it is.
pub(super) fn unpack(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    FILE_BYTES.check(bytes.len())?;
    if bytes.starts_with(b"\x1f\x8b") {
        inflate(bytes, MultiGzDecoder::new, |reader| reader.get_ref().len()).map(Cow::Owned)
    } else if bytes.starts_with(b"\xfd7zXZ\0") {
        inflate(bytes, |bytes| XzReader::new_mem_limit(bytes, true, XZ_MEMORY), |r| r.inner().len()).map(Cow::Owned)
    } else {
        Ok(bytes.into())
    }
}

/// Unpacks twice: first only to measure, so that a file past a limit takes no memory.
fn inflate<'a, R: Read>(bytes: &'a [u8], open: fn(&'a [u8]) -> R, unread: fn(&R) -> usize) -> Result<Vec<u8>> {
    let damaged = |error| Error::new(format!("the compressed file is damaged or was cut short ({error})"));
    let (mut reader, mut size, mut piece) = (open(bytes), 0, vec![0; 1 << 16]);
    while let length @ 1.. = reader.read(&mut piece).map_err(damaged)? {
        size += length;
        check_growth(size, bytes.len() - unread(&reader))?;
    }
    let mut unpacked = Vec::with_capacity(size);
    open(bytes).read_to_end(&mut unpacked).map_err(damaged)?;
    Ok(unpacked)
}

/// Refuses the size that some packed bytes unpack to, if it is past a limit.
pub(super) fn check_growth(size: usize, packed: usize) -> Result<()> {
    FILE_BYTES.check(size)?;
    if size > ALWAYS_UNPACKED && size / MOST_GROWTH > packed {
        bail!("the file unpacks to over {MOST_GROWTH} times its size, which is the limit; unpack it yourself first");
    }
    Ok(())
}

/// Decodes UTF-8, UTF-16 or Windows-1252, without the byte order mark. Every line then ends with LF or CRLF.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    refuse_binary(bytes)?;
    let mut text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, _, 0, ..] => utf16(bytes, UTF_16LE)?,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, ..] => utf16(bytes, UTF_16BE)?,
        _ => eight_bit(bytes)?,
    };
    // DOS ended a file with Ctrl-Z.
    let padding = ['\u{feff}', '\u{1a}', '\0'];
    text = match text {
        Cow::Borrowed(text) => text.trim_matches(padding).into(),
        Cow::Owned(text) => text.trim_matches(padding).to_owned().into(),
    };
    if text.contains('\0') {
        bail!("this is a binary file, not a model in text");
    }
    if text.match_indices('\r').any(|(at, _)| !text[at + 1..].starts_with('\n')) {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into();
    }
    Ok(without_fence(&text).map_or(text, Cow::Owned))
}

/// The text inside a Markdown code fence, as it comes when copied from a chat or a README. Lines keep their numbers.
fn without_fence(text: &str) -> Option<String> {
    let (blank, rest) = text.split_at(text.len() - text.trim_start().len());
    let (_, inside) = rest.strip_prefix("```")?.trim_end().strip_suffix("```")?.split_once('\n')?;
    Some(format!("{blank}\n{inside}"))
}

fn refuse_binary(bytes: &[u8]) -> Result<()> {
    let advice = match bytes {
        [b'P', b'K', 3, 4, ..] => "a workbook or a nested ZIP archive; save the sheet as CSV, or unpack it",
        [0xd0, 0xcf, 0x11, 0xe0, ..] => "an Excel workbook; save the sheet as CSV",
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => "a NumPy array, which cannot be read here; save it as JSON or CSV",
        [0x80, 2..=5, ..] => "a Python pickle; save the table or array with json.dump",
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => "a TIFF image; save a map as PGM or PNG",
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => "a GIF image; save a map as PGM or PNG",
        _ if bytes.starts_with(b"MATLAB ") && bytes.contains(&0) => "a MATLAB file; save jsonencode(P) as text",
        _ => return Ok(()),
    };
    bail!("this is {advice}")
}

fn utf16<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Result<Cow<'a, str>> {
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
    text.ok_or_else(|| Error::new("the file's UTF-16 text is damaged"))
}

fn eight_bit(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let valid = match std::str::from_utf8(bytes) {
        Ok(text) => return Ok(text.into()),
        Err(error) => &bytes[..error.valid_up_to()],
    };
    if !valid.is_ascii() && !bytes.contains(&0) {
        let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
        return Err(Error::new("the file mixes UTF-8 with another encoding; save it again as UTF-8").on_line(line));
    }
    Ok(WINDOWS_1252.decode_without_bom_handling(bytes).0)
}

/// A line's number, from 1, and its text without the blanks round it.
pub(super) type Line<'a> = (usize, &'a str);

/// The lines that are not blank.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// The lines that are neither blank nor comments.
pub(super) fn content(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    lines(text).filter(|(_, line)| !is_comment(line))
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with('#') || line.starts_with("//")
}

/// Reads lines one by one, and gives an error the number of its line.
pub(super) fn each<'a>(
    mut lines: impl Iterator<Item = Line<'a>>,
    mut read: impl FnMut(&'a str) -> Result<()>,
) -> Result<()> {
    lines.try_for_each(|(number, line)| read(line).map_err(|error| error.on_line(number)))
}

/// Reads a count or an index. `what` names it for the message.
pub(super) fn unsigned(word: Option<&str>, what: &str) -> Result<usize> {
    let Some(word) = word.map(str::trim).filter(|word| !word.is_empty()) else { bail!("{what} is missing") };
    if !is_digits(word) {
        bail!("{what} must be a whole number, not {}", quoted(word));
    }
    // A number too long to hold is past every limit, and is refused there.
    Ok(word.parse().unwrap_or(usize::MAX))
}

/// The words of a line. Double quotes hold a word with blanks together.
pub(super) fn words(line: &str) -> Result<Vec<&str>> {
    let parts: Vec<&str> = line.split('"').collect();
    if parts.len().is_multiple_of(2) {
        bail!("a closing quote is missing");
    }
    Ok(parts.chunks(2).flat_map(|pair| pair[0].split_whitespace().chain(pair.get(1).copied())).collect())
}
