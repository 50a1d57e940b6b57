//! CSV and TSV tables with a row for each edge.

use super::Graph;
use crate::table::{ACTION, PROBABILITY, SOURCE, TARGET, Table, note_on_remarks};
use crate::text::content;
use crate::{Imported, ReadOptions};
use veilwalk_core::error::{bail, quoted};
use veilwalk_core::{Error, Note, Result};

pub const FORMAT: &str = "edge list";

/// Another reader's error, for a file that may be an edge list without a header.
pub fn with_hint_on_edges(error: Error) -> Error {
    let hinted = Error::new(format!("{}. An edge list needs a header such as source,target", error.message()));
    error.line().into_iter().fold(hinted, Error::on_line)
}

/// Whether the first lines are all two or all three words, where PRISM's line of sizes is shorter than its rows.
pub fn may_lack_header(text: &str) -> bool {
    let counts: Vec<usize> = content(text).take(5).map(|(_, line)| line.split_whitespace().count()).collect();
    matches!(counts[..], [first @ (2 | 3), _, ..] if counts.iter().all(|&count| count == first))
}

/// The first table of a text that has two columns of ends. Many a sentence has "from" and "to", but not as its opening.
pub fn find(text: &str) -> Option<Table<'_>> {
    let is_prose =
        |table: &Table| table.has_blanks_between_cells() && table.pair([SOURCE, TARGET]).ok() != Some([0, 1]);
    Table::find(text, &[SOURCE, TARGET]).ok().filter(|table| !is_prose(table))
}

/// Where the two ends are. A table with actions or probabilities is refused, since reading it as a graph would lose them.
fn ends(table: &Table) -> Result<[usize; 2]> {
    let [from, to] = table.pair([SOURCE, TARGET])?;
    let heading = |column| table.columns(column).find(|at| ![from, to].contains(at)).map(|at| table.heading(at));
    let (has, lacks) = match (heading(ACTION), heading(PROBABILITY)) {
        (None, None) => return Ok([from, to]),
        (Some(action), None) => (action, "probability"),
        (_, Some(probability)) => (probability, "state"),
    };
    Err(table.header_error(format!(
        "the table has no column \"{lacks}\" for a transition table, and has a column {} that an edge list has not; \
         add the one, or rename the other",
        quoted(has)
    )))
}

pub fn read(mut table: Table, options: &ReadOptions) -> Result<Imported> {
    let [from, to] = ends(&table)?;
    let is_attribute = |&column: &usize| column != from && column != to && !table.heading(column).is_empty();
    let columns: Vec<usize> = (0..table.column_count()).filter(is_attribute).collect();
    let mut seen = foldhash::HashSet::default();
    if let Some(twice) = columns.iter().map(|&column| table.heading(column)).find(|name| !seen.insert(*name)) {
        return Err(table.header_error(format!("two columns are headed {}; rename one", quoted(twice))));
    }
    // Gephi says of each edge whether it is directed.
    let kind = columns.iter().copied().find(|&column| table.heading(column).eq_ignore_ascii_case("type"));
    table.set_number_columns(columns.clone());
    let (mut graph, mut remarks) = (Graph::default(), Vec::new());
    table.each_row(|row| {
        let (source, target) = match (row.name(Some(from)), row.name(Some(to)), row.remark()) {
            (Some(source), Some(target), _) => (source, target),
            (_, _, Some(remark)) => {
                remarks.push(remark.to_owned());
                return Ok(());
            }
            _ => bail!("an end of the edge is missing; remove the row if it is a total or a remark"),
        };
        let edge = graph.edge(&source, &target, !row.text(kind).eq_ignore_ascii_case("undirected"))?;
        for &column in columns.iter().filter(|&&column| !row.text(Some(column)).is_empty()) {
            let value = row.reward(column).map_err(|error| in_column(error, table.heading(column)))?;
            graph.weights.set(edge, table.heading(column), value.ok().filter(|value| !value.is_nan()))?;
        }
        Ok(())
    })?;
    graph.notes.extend(note_on_remarks(&remarks));
    let doubt = note_on_probabilities(&graph)?;
    graph.notes.extend(doubt);
    graph.finish(FORMAT, options)
}

fn in_column(error: Error, heading: &str) -> Error {
    Error::new(format!("under {}, {}", quoted(heading), error.message()))
}

/// A column of shares that sum to a whole number at every node is likely a transition table's, under an unusual heading.
fn note_on_probabilities(graph: &Graph) -> Result<Option<Note>> {
    let costs = graph.weights.costs(graph.edges.len(), |_| String::new(), &mut Vec::new())?;
    let are_probabilities = |amounts: &[f64]| {
        let mut sums = vec![0.0; graph.nodes.len()];
        graph.edges.iter().zip(amounts).for_each(|(edge, amount)| sums[edge.from as usize] += amount);
        amounts.iter().all(|amount| (0.0..=1.0).contains(amount))
            && amounts.iter().any(|amount| amount.fract() > 0.0)
            && sums.iter().all(|sum: &f64| (sum - sum.round()).abs() < 0.02)
    };
    Ok(costs.iter().find(|cost| are_probabilities(&cost.amounts)).map(|cost| {
        let name = quoted(cost.name);
        let remedy = "If it holds probabilities, head it \"probability\" to read a transition table";
        format!("The table was read as an edge list, with {name} as a cost. {remedy}.").into()
    }))
}
