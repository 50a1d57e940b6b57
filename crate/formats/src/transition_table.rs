//! CSV and TSV tables with a row for each transition.

use crate::Imported;
use crate::graph::edge_list::with_hint_on_edges;
use crate::model::Model;
use crate::rewards::Earner;
use crate::table::{ACTION, LABELS, NEXT, OUTCOME, PROBABILITY, Row, STATE, Table, note_on_remarks, with_title_limit};
use crate::text::words;
use veilwalk_core::error::{bail, listed};
use veilwalk_core::map::Names;
use veilwalk_core::{Error, Note, Result};
use veilwalk_scenario::build::WILDCARD;

const UNKNOWN: &str = "the format is not recognised. Veilwalk reads scenarios and links, the PRISM language, UMB, \
    Storm DRN, PRISM and Storm explicit files, Gymnasium tables in JSON, transition arrays in JSON or from NumPy, \
    Moving AI and ROS maps, grids as text, GraphML, and CSV tables with the header state,action,next_state,probability \
    or, for a graph's edges, source,target";

const AS_EDGES: &str = "If it is an edge list, rename the column that reads as a probability";

/// What R's packages write for "every state".
const WILDCARDS: [&str; 2] = ["*", "NA"];

struct Reader {
    model: Model,
    state: Option<usize>,
    action: Option<usize>,
    next: Option<usize>,
    probability: usize,
    labels: Option<usize>,
    /// Each column of rewards, with the number of its reward.
    rewards: Vec<(usize, usize)>,
    /// The states with a wildcard's name that have actions.
    suspects: [Option<u32>; 2],
    /// The state and action of the row above, which merged cells leave blank.
    above: Option<(u32, String)>,
    filled_down: bool,
    remarks: Vec<String>,
}

/// Whether a text has a table's header, under whatever title.
pub(super) fn is_table(text: &str) -> bool {
    Table::find(text, &[STATE, NEXT, PROBABILITY]).is_ok()
}

pub(super) fn read(text: &str) -> Result<Imported> {
    let table = Table::find(text, &[STATE, ACTION, NEXT, PROBABILITY]).or_else(|error| {
        // Three columns alone are a Markov chain. With more, one is likely the action under a name of its own.
        let chain = Table::find(text, &[STATE, NEXT, PROBABILITY]).ok();
        match (chain, error) {
            (Some(chain), _) if chain.heading_count() == 3 + chain.rewards().count() => Ok(chain),
            (Some(table), Some(error)) => Err(table.header_error(format!("{}. {AS_EDGES}", error.message()))),
            (_, error) => Err(with_title_limit(error.map_or_else(|| Error::new(UNKNOWN), with_hint_on_edges), text)),
        }
    })?;
    if table.column(OUTCOME)?.is_some() {
        return Err(table.header_error("the column \"idoutcome\" marks a robust MDP; Veilwalk reads only plain MDPs"));
    }
    let mut model = Model::default();
    // No other tool has a column of labels.
    model.is_ours = true;
    let rewards = table.rewards().map(|(column, name, better)| Ok((column, model.rewards.declare(&name, better)?)));
    let mut reader = Reader {
        rewards: rewards.collect::<Result<_>>()?,
        suspects: [None; 2],
        model,
        state: table.column(STATE)?,
        action: table.column(ACTION)?,
        next: table.column(NEXT)?,
        probability: table.column(PROBABILITY)?.unwrap_or_default(),
        labels: table.column(LABELS)?,
        above: None,
        filled_down: false,
        remarks: Vec::new(),
    };
    table.each_row(|row| reader.row(row))?;
    for (name, state) in WILDCARDS.into_iter().zip(reader.suspects) {
        if state.is_some_and(|state| !reader.model.is_entered(state)) {
            reader.model.label(WILDCARD).push(name.to_owned());
        }
    }
    let notes = &mut reader.model.notes;
    if reader.filled_down {
        notes.push("Empty state and action cells were taken to repeat the row above.".into());
    }
    notes.extend(note_on_remarks(&reader.remarks));
    let mut imported = reader.model.finish("transition table")?;
    imported.notes.extend(imported.scenario.mdp.as_ref().and_then(|mdp| case_note(mdp.transitions.states())));
    Ok(imported)
}

/// Spreadsheets capitalise words unasked, which would make two states of one.
fn case_note(states: &Names) -> Option<Note> {
    let twin = |name: &str| states.get(&*name.to_lowercase()).filter(|lower| ***lower != *name);
    let (name, twin) = states.iter().find_map(|name| Some((name, twin(name)?)))?;
    Some(format!("{} differ only in case, and are two states.", listed([&**name, &**twin], 2)).into())
}

impl Reader {
    fn row(&mut self, row: &Row) -> Result<()> {
        let (state, action, next) = (row.name(self.state), row.name(self.action), row.name(self.next));
        let (state, action, next) = (state.as_deref(), action.as_deref(), next.as_deref());
        let only_state = action.is_none() && next.is_none() && row.text(Some(self.probability)).is_empty();
        if let (Some(state), Some(_)) = (state, self.labels) {
            self.model.declare(state)?;
            for label in words(row.text(self.labels))? {
                self.model.label(label).push(state.to_owned());
            }
            if only_state {
                return Ok(());
            }
        }
        if let Some(remark) = row.remark().filter(|_| only_state) {
            self.remarks.push(remark.to_owned());
            return Ok(());
        }
        let Some(next) = next else { bail!("the next state is missing; remove the row if it is a total or a remark") };
        let probability = row.probability(self.probability)?;
        self.filled_down |= state.is_none();
        if let Some(wildcard) = WILDCARDS.iter().position(|&wildcard| state == Some(wildcard)) {
            self.suspects[wildcard] = Some(self.model.state(WILDCARDS[wildcard])?);
        }
        let (state, action) = match (state, action, self.above.take()) {
            (Some(state), Some(action), _) => (self.model.state(state)?, action.to_owned()),
            (Some(state), None, _) if self.action.is_none() => (self.model.state(state)?, "0".to_owned()),
            (Some(_), None, _) => bail!("the action is missing"),
            (None, action, Some((state, above))) => (state, action.map_or(above, str::to_owned)),
            (None, _, None) => bail!("the state is missing"),
        };
        let (choice, next) = (self.model.named_choice(state, &action), self.model.state(next)?);
        self.above = Some((state, action));
        for &(column, reward) in &self.rewards {
            self.model.rewards.add(reward, Earner::Branch(choice, probability), row.reward(column)?);
        }
        self.model.transition(choice, next, probability)
    }
}
