//! Numbers, tables and paragraphs.

use serde::Serialize;
use veilwalk::{ExtendedReal, Summary};
pub use veilwalk_core::words::rounded;

pub fn number(value: f64) -> String {
    rounded(value, 7)
}

pub fn amount(figure: Option<ExtendedReal>) -> String {
    figure.map_or_else(|| "-".to_owned(), |figure| rounded(figure.0, 6))
}

/// The name that a status or an objective has in JSON.
pub fn word(value: &impl Serialize) -> String {
    serde_json::to_value(value).ok().and_then(|value| value.as_str().map(str::to_owned)).unwrap_or_default()
}

/// Rows in aligned columns, indented.
pub fn table<Line: AsRef<[String]>>(rows: impl IntoIterator<Item = Line>) -> String {
    let rows: Vec<Line> = rows.into_iter().collect();
    let width = |column: usize| rows.iter().map(|row| row.as_ref()[column].chars().count()).max().unwrap_or(0).min(60);
    let widths: Vec<usize> = (0..rows.first().map_or(0, |row| row.as_ref().len())).map(width).collect();
    let line = |row: &Line| {
        let cells: Vec<String> =
            row.as_ref().iter().zip(&widths).map(|(cell, width)| format!("{cell:<width$}")).collect();
        format!("  {}\n", cells.join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

/// A heading, and what to write under it for each item.
pub type Column<'a, Item> = (&'a str, Box<dyn Fn(&Item) -> String + 'a>);

pub fn column<'a, Item>(heading: &'a str, cell: impl Fn(&Item) -> String + 'a) -> Column<'a, Item> {
    (heading, Box::new(cell))
}

/// A row for each item, under the headings. With no items there is no table.
pub fn listing<'a, Item: 'a>(columns: &[Column<Item>], items: impl IntoIterator<Item = &'a Item>) -> String {
    let line = |item| columns.iter().map(|(_, cell)| cell(item)).collect::<Vec<_>>();
    let lines: Vec<_> = items.into_iter().map(line).collect();
    let header = (!lines.is_empty()).then(|| columns.iter().map(|&(heading, _)| heading.to_owned()).collect());
    table(header.into_iter().chain(lines))
}

/// A column for each cost.
pub fn cost_columns<'a, Item: 'a>(
    mut items: impl Iterator<Item = &'a Item>,
    summary: fn(&Item) -> &Summary,
) -> impl Iterator<Item = Column<'a, Item>> {
    let costs = items.find_map(|item| Some(&summary(item).costs).filter(|costs| !costs.is_empty()));
    let names = costs.into_iter().flat_map(|costs| costs.keys());
    names.map(move |name| column(name, move |item| amount(summary(item).costs.get(name).copied())))
}

/// Paragraphs, with a blank line between those that are not empty.
pub fn page(paragraphs: impl IntoIterator<Item = String>) -> String {
    paragraphs.into_iter().filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Each distinct note once.
pub fn notes(notes: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    let mut distinct = Vec::new();
    for note in notes {
        distinct.extend(Some(format!("Note: {note}\n")).filter(|line| !distinct.contains(line)));
    }
    distinct.concat()
}
