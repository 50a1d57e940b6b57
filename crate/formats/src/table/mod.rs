//! Tables as spreadsheets save them: finding the header and the separator, and reading the rows.

mod columns;
mod numbers;

use std::borrow::Cow;
use std::cell::OnceCell;

use columns::key;
pub(super) use columns::{ACTION, Column, LABELS, NEXT, OUTCOME, PROBABILITY, SOURCE, STATE, TARGET};
use csv::{ReaderBuilder, StringRecord};
use numbers::{bare_number, decimal_mark, has_thousands};

use crate::rewards;
use veilwalk_core::error::{bail, listed, quoted};
use veilwalk_core::{Better, Error, Note, Result, probability};
use veilwalk_scenario::export::cell::{is_blank, unescape};

/// How far down the header may be.
const TITLE_LINES: usize = 100;

/// Adds the limit on titles to the error for a missing header, if the text is long enough for that to be the cause.
pub(super) fn with_title_limit(error: Error, text: &str) -> Error {
    if text.lines().nth(TITLE_LINES).is_none() {
        return error;
    }
    let limit = TITLE_LINES - 1;
    let longer = Error::new(format!("{}. The limit on lines above a table's header is {limit}", error.message()));
    error.line().into_iter().fold(longer, Error::on_line)
}

/// The note on the rows that were skipped as remarks, if any was.
pub(super) fn note_on_remarks(remarks: &[String]) -> Option<Note> {
    let skipped = listed(remarks.iter().map(String::as_str), 3);
    (!remarks.is_empty()).then(|| format!("Rows with one cell were skipped: {skipped}.").into())
}

const SEPARATORS: [u8; 5] = [b',', b';', b'\t', b'|', b' '];

/// A table whose header has been found.
pub(super) struct Table<'a> {
    body: &'a str,
    /// The line of the header.
    line: usize,
    separator: u8,
    headings: Vec<String>,
    keys: Vec<String>,
    /// The columns of numbers, unless they are those of probabilities and rewards.
    number_columns: Option<Vec<usize>>,
    /// The decimal marks that its numbers show beyond doubt, once a number has needed them.
    decimal_marks: OnceCell<Vec<char>>,
}

impl<'a> Table<'a> {
    /// Finds the first line that has all of some columns. Otherwise the error says what the nearest line lacks.
    pub fn find(text: &'a str, needed: &[Column]) -> std::result::Result<Self, Option<Error>> {
        let (mut start, mut nearest) = (0, None);
        for (line, header) in (1..=TITLE_LINES).zip(text.split_inclusive('\n')) {
            start += header.len();
            // NumPy writes its header as a comment.
            let header = header.strip_prefix("# ").unwrap_or(header);
            for separator in SEPARATORS.into_iter().filter(|&separator| may_be_header(header, separator, needed)) {
                let record = records(header, separator).next().and_then(|record| record.ok()).unwrap_or_default();
                let headings: Vec<String> = filled(&record, separator).into_iter().map(str::to_owned).collect();
                let keys: Vec<String> = headings.iter().map(|heading| key(heading)).collect();
                let lacking: Vec<_> = needed.iter().filter(|c| c.matches(&keys).is_empty()).map(|c| c.name).collect();
                // With blanks as separators, a title such as "From a state to the next" could pass for a header.
                let prose = separator == b' ' && (header.contains([',', ';', '\t']) || !has_row(&text[start..], &keys));
                if lacking.is_empty() && !prose {
                    return Ok(Self {
                        body: &text[start..],
                        line,
                        separator,
                        headings,
                        keys,
                        number_columns: None,
                        decimal_marks: OnceCell::new(),
                    });
                }
                if lacking.len() < needed.len() && separator != b' ' && nearest.is_none() {
                    let found = listed(headings.iter().map(String::as_str), 12);
                    let message = format!("the table has no column {}; it has {found}", listed(lacking, 4));
                    nearest = Some(Error::new(message).on_line(line));
                }
            }
        }
        Err(nearest)
    }

    /// Where a column is, if the table has it.
    pub fn column(&self, column: Column) -> Result<Option<usize>> {
        match column.matches(&self.keys)[..] {
            [first, second, ..] => {
                let both = listed([&*self.headings[first], &*self.headings[second]], 2);
                Err(self.header_error(format!("{both} could both be the column \"{}\"; rename one", column.name)))
            }
            ref found => Ok(found.first().copied()),
        }
    }

    /// Where two columns are. Headings that belong together come first, so `source` may be any column beside `u` and `v`.
    pub fn pair(&self, columns: [Column; 2]) -> Result<[usize; 2]> {
        let only = |heading: &str| {
            let mut found = (0..self.keys.len()).filter(|&at| self.keys[at] == heading);
            found.next().filter(|_| found.next().is_none())
        };
        let [first, second] = columns.map(|column| column.headings.split_whitespace());
        match first.zip(second).find_map(|(one, other)| Some([only(one)?, only(other)?])) {
            Some(pair) => Ok(pair),
            None => Ok([self.column(columns[0])?, self.column(columns[1])?].map(Option::unwrap_or_default)),
        }
    }

    /// Whether blanks separate its cells, as they do the words of a sentence.
    pub fn has_blanks_between_cells(&self) -> bool {
        self.separator == b' '
    }

    /// All that could be a column.
    pub fn columns(&self, column: Column) -> impl Iterator<Item = usize> {
        column.matches(&self.keys).into_iter()
    }

    /// How many columns there are, with a heading or without.
    pub fn column_count(&self) -> usize {
        self.headings.len()
    }

    pub fn heading(&self, column: usize) -> &str {
        &self.headings[column]
    }

    /// Says which columns may hold numbers, from which the table's decimal mark follows.
    pub fn set_number_columns(&mut self, columns: Vec<usize>) {
        self.number_columns = Some(columns);
    }

    /// Where a column is. Ours come first, so the headings after them may be anything, such as a variable `s`.
    pub fn own_column(&self, columns: &[Column], index: usize) -> Result<Option<usize>> {
        let are_ours = self.headings.iter().take(columns.len()).eq(columns.iter().map(|column| column.name));
        if are_ours { Ok(Some(index)) } else { self.column(columns[index]) }
    }

    /// The columns of rewards and costs, each with its name and its better side.
    ///
    /// `cost:energy` has no such side, because that is how we export a cost of any kind.
    pub fn rewards(&self) -> impl Iterator<Item = (usize, Cow<'_, str>, Option<Better>)> {
        self.headings.iter().zip(&self.keys).enumerate().filter_map(|(column, (heading, key))| {
            let has = |word| key.starts_with(word) || key.ends_with(word);
            let (name, better) = match heading.split_once(':').map(|(kind, name)| (kind.to_lowercase(), name)) {
                Some((kind, name)) if kind == "cost" => (unescape(name.trim_start()), None),
                Some((kind, name)) if kind == "reward" => (unescape(name.trim_start()), Some(Better::Higher)),
                _ if ["r", "reward", "rewards"].contains(&&**key) => ("reward".into(), Some(Better::Higher)),
                _ if key == "cost" => ("cost".into(), Some(Better::Lower)),
                _ if has("reward") => (heading.into(), Some(Better::Higher)),
                _ if has("cost") => (heading.into(), Some(Better::Lower)),
                _ => return None,
            };
            Some((column, name, better))
        })
    }

    /// Whether the one mark of a number such as `1,250` is its decimal mark, if the table's other numbers tell.
    fn is_decimal_mark(&self, mark: char) -> Option<bool> {
        let marks = self.decimal_marks.get_or_init(|| {
            let usual = || self.rewards().map(|reward| reward.0).chain(self.columns(PROBABILITY)).collect();
            let columns: Vec<usize> = self.number_columns.clone().unwrap_or_else(usual);
            let mut marks = Vec::new();
            for record in records(self.body, self.separator).flatten() {
                let cells = filled(&record, self.separator);
                let numbers = columns.iter().filter_map(|&column| Some(bare_number(cells.get(column)?)));
                // The point in a street's name says nothing.
                let numbers =
                    numbers.filter(|number| number.chars().all(|c| c.is_ascii_digit() || ".,+-eE%/".contains(c)));
                marks.extend(numbers.filter_map(|number| decimal_mark(&number)));
            }
            ['.', ','].into_iter().filter(|mark| marks.contains(mark)).collect()
        });
        let usual = if self.separator == b';' { ',' } else { '.' };
        match marks[..] {
            [only] => Some(only == mark),
            _ => (mark == usual).then_some(true),
        }
    }

    pub fn header_error(&self, message: impl Into<String>) -> Error {
        Error::new(message).on_line(self.line)
    }

    /// How many columns have a heading.
    pub fn heading_count(&self) -> usize {
        self.keys.iter().filter(|key| !key.is_empty()).count()
    }

    /// Reads each row but for blank ones, rules, comments and repeats of the header.
    pub fn each_row(&self, mut read: impl FnMut(&Row) -> Result<()>) -> Result<()> {
        let (mut reader, mut record) = (reader(self.body, self.separator), StringRecord::new());
        while reader.read_record(&mut record).map_err(|error| Error::new(error.to_string()))? {
            let row = Row { table: self, cells: filled(&record, self.separator) };
            if !row.is_filler() {
                row.check(&record).and_then(|()| read(&row)).map_err(|error| error.on_line(self.line_of(&record)))?;
            }
        }
        Ok(())
    }

    fn line_of(&self, record: &StringRecord) -> usize {
        let (before, rest) = self.body.as_bytes().split_at(record.position().map_or(0, |at| at.byte() as usize));
        let blank = rest.iter().take_while(|byte| matches!(byte, b'\r' | b'\n'));
        self.line + 1 + before.iter().chain(blank).filter(|&&byte| byte == b'\n').count()
    }
}

/// A quick look for any of some headings, because a CSV reader is costly to set up.
fn may_be_header(line: &str, separator: u8, columns: &[Column]) -> bool {
    let separator = char::from(separator);
    let keys = || line.split(separator).map(key).collect::<Vec<String>>();
    line.len() < 20_000 && line.contains(separator) && columns.iter().any(|column| !column.matches(&keys()).is_empty())
}

/// Whether the next line has as many words as a header.
fn has_row(body: &str, keys: &[String]) -> bool {
    super::text::lines(body).next().is_some_and(|(_, row)| row.split_whitespace().count() == keys.len())
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = csv::Result<StringRecord>> {
    reader(text, separator).into_records()
}

/// A record's trimmed cells, up to the last that holds something.
fn filled(record: &StringRecord, separator: u8) -> Vec<&str> {
    let cells = record.iter().map(|cell| {
        // After a blank, the CSV reader leaves a cell's quotes on.
        let padded = cell.starts_with(' ').then(|| cell.trim().strip_prefix('"')?.strip_suffix('"')).flatten();
        padded.unwrap_or(cell).trim_matches(is_blank)
    });
    let mut cells: Vec<&str> = cells.filter(|cell| separator != b' ' || !cell.is_empty()).collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// A row of a table.
pub(super) struct Row<'a> {
    table: &'a Table<'a>,
    cells: Vec<&'a str>,
}

impl Row<'_> {
    /// A cell's text, which is empty if the row or the table lacks the column.
    pub fn text(&self, column: Option<usize>) -> &str {
        column.and_then(|column| self.cells.get(column)).copied().unwrap_or_default()
    }

    /// The name in a cell, unless it is empty.
    pub fn name(&self, column: Option<usize>) -> Option<Cow<'_, str>> {
        Some(self.text(column)).filter(|cell| !cell.is_empty()).map(unescape)
    }

    /// The probability in a cell, which may have a decimal comma or be a percentage.
    pub fn probability(&self, column: usize) -> Result<f64> {
        let cell = self.text(Some(column));
        if cell.is_empty() {
            bail!("the probability is missing");
        }
        let mut number = Cow::Borrowed(cell.trim_start_matches(['\'', '=']).trim_matches('"'));
        if number.contains(',') {
            number = number.replace(',', ".").into();
        }
        let in_percent = self.table.headings[column].contains('%') || self.table.keys[column].starts_with("percent");
        if in_percent && !number.ends_with('%') {
            number.to_mut().push('%');
        }
        let wrong = |_| format!("{} is not a probability: write it as 0.25, 25% or 1/4", quoted(cell));
        probability::parse(&number).map_err(wrong).map_err(Error::new)
    }

    /// The reward in a cell, which may have a decimal comma and marks for thousands. An empty cell has none.
    ///
    /// The outer error is for a number with two meanings, and the inner one for a cell that is no number.
    pub fn reward(&self, column: usize) -> Result<Result<f64>> {
        let cell = self.text(Some(column));
        let mut number = bare_number(cell);
        let mut decimal = decimal_mark(&number);
        if let Some(mark) = number.chars().find(|c| matches!(c, '.' | ',')).filter(|_| decimal.is_none()) {
            let Some(is_decimal) = self.table.is_decimal_mark(mark) else {
                bail!("{} could have decimals or thousands; write it without a mark for thousands", quoted(cell));
            };
            decimal = is_decimal.then_some(mark);
        }
        let integer_part = number.split(|c| Some(c) == decimal).next().unwrap_or_default();
        if has_thousands(integer_part) {
            number.retain(|c| Some(c) == decimal || !matches!(c, '.' | ','));
        }
        let wrong = |_| Error::new(format!("{} is not a plain number", quoted(cell)));
        Ok(if cell.is_empty() { Ok(0.0) } else { rewards::parse(&number.replace(',', ".")).map_err(wrong) })
    }

    /// The text of a row that has only one cell filled, such as a remark under the table.
    pub fn remark(&self) -> Option<&str> {
        let mut filled = self.cells.iter().filter(|cell| !cell.is_empty());
        filled.next().filter(|_| filled.next().is_none()).copied()
    }

    fn is_filler(&self) -> bool {
        let has_number =
            || (1..self.table.keys.len().min(self.cells.len())).any(|column| self.probability(column).is_ok());
        self.cells
            .iter()
            .all(|cell| cell.is_empty() || (cell.contains("--") && cell.bytes().all(|b| b"-:+".contains(&b))))
            || (super::text::is_comment(self.cells[0]) && !self.cells[0].contains('\n') && !has_number())
            || self.cells.iter().eq(&self.table.headings)
    }

    fn check(&self, record: &StringRecord) -> Result<()> {
        if self.cells.iter().skip(self.table.headings.len()).any(|cell| !cell.is_empty() && !cell.starts_with('#')) {
            bail!("the row has more cells than the header; a cell that holds the separator needs quotes round it");
        }
        // An open quote swallows all that follows, separators too.
        if self.remark().is_some() && record.iter().next_back().is_some_and(|cell| cell.trim_end().contains('\n')) {
            bail!("a closing quote is missing");
        }
        Ok(())
    }
}
