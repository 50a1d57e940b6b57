//! Results as rows and columns, for a spreadsheet or a data frame.

use serde::Serialize;

use veilwalk_core::{ExtendedReal, Summary};
use veilwalk_scenario::export::cell::escape;

/// An entry of a table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell {
    /// A number that does not apply.
    Blank,
    /// A number, which may be infinite.
    Number(f64),
    /// Yes or no.
    Truth(bool),
    /// A name or a word.
    Text(String),
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        if number.is_nan() { Self::Blank } else { Self::Number(number) }
    }
}

impl From<ExtendedReal> for Cell {
    fn from(ExtendedReal(number): ExtendedReal) -> Self {
        number.into()
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(entry: Option<T>) -> Self {
        entry.map_or(Self::Blank, Into::into)
    }
}

impl Cell {
    /// A status or a Boolean, as JSON writes it.
    pub(super) fn word(value: impl Serialize) -> Self {
        match serde_json::to_value(value).unwrap_or_default() {
            serde_json::Value::Null => Self::Blank,
            serde_json::Value::String(word) => Self::Text(word),
            serde_json::Value::Bool(truth) => Self::Truth(truth),
            other => Self::Text(other.to_string()),
        }
    }
}

/// Named columns of one length.
#[derive(Clone, Debug, Default)]
pub struct Table(Vec<(String, Vec<Cell>)>);

impl Table {
    /// Adds a column.
    pub fn add(&mut self, heading: &str, cells: impl IntoIterator<Item = impl Into<Cell>>) {
        self.0.push((heading.into(), cells.into_iter().map(Into::into).collect()));
    }

    /// Adds the numbers of results, one to a row. A cost's column is `cost:NAME`.
    pub(super) fn add_summaries(&mut self, summaries: &[&Summary]) {
        let each = || summaries.iter();
        self.add("status", each().map(|s| Cell::word(s.status)));
        self.add("total_information", each().map(|s| total_information(s)));
        self.add("information", each().map(|s| s.information));
        self.add("gate_information", each().map(|s| s.gate_information));
        if each().any(|s| s.divergence.is_some()) {
            self.add("divergence", each().map(|s| s.divergence));
        }
        self.add("entropy", each().map(|s| s.entropy));
        self.add("expected_steps", each().map(|s| s.expected_steps));
        self.add("reach_probability", each().map(|s| s.reach_probability));
        self.add("gap", each().map(|s| s.gap));
        for name in each().find(|s| !s.costs.is_empty()).into_iter().flat_map(|s| s.costs.keys()) {
            self.add(&format!("cost:{name}"), each().map(|s| s.costs.get(name).copied()));
        }
    }

    /// Each column with its heading.
    pub fn columns(&self) -> &[(String, Vec<Cell>)] {
        &self.0
    }

    /// The table as CSV. Numbers keep every digit, and a spreadsheet takes no text for a formula.
    pub fn to_csv(&self) -> String {
        let written = |cell: Option<&Cell>| match cell {
            Some(Cell::Number(number)) => format!("{number:?}"),
            Some(Cell::Truth(truth)) => truth.to_string(),
            Some(Cell::Text(text)) => escape(text).into(),
            Some(Cell::Blank) | None => String::new(),
        };
        let headings = self.0.iter().map(|(heading, _)| escape(heading).into()).collect::<Vec<String>>();
        let rows = (0..self.0.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0))
            .map(|row| self.0.iter().map(|(_, cells)| written(cells.get(row))).collect());
        let mut sheet = csv::Writer::from_writer(Vec::new());
        std::iter::once(headings).chain(rows).for_each(|row| sheet.write_record(row).expect("rows are of one length"));
        String::from_utf8_lossy(&sheet.into_inner().expect("memory takes every write")).into()
    }
}

/// The information with the gate terms.
pub(super) fn total_information(summary: &Summary) -> Option<f64> {
    Some(summary.information?.0 + summary.gate_information?.0)
}

/// What the least inferable policy minimises.
pub(super) fn leak(summary: &Summary) -> Option<f64> {
    summary.divergence.map(|bits| bits.0).or(total_information(summary))
}
