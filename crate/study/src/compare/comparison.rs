//! The table of a comparison, and what it comes to.

use serde::{Deserialize, Serialize};
use veilwalk_core::measure::ALLOWANCE;
use veilwalk_core::words::rounded;
use veilwalk_core::{Attacks, Evaluation, ExtendedReal, Note, Observation, Policy, Problem, Report, Status, Summary};

use super::verdict::{self, Standing};
use crate::table::{Cell, Table, total_information};

/// Steps count as equal within this fraction.
const EQUAL_STEPS: f64 = 0.01;

/// One line of the table.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Row {
    /// What it is, and how it fares against the observer.
    #[serde(flatten)]
    pub rival: Rival,
    /// Its numbers. If the observer could not be simulated, a note says why.
    #[serde(flatten)]
    pub summary: Summary,
    /// The policy with its numbers by state, if there is one.
    #[serde(skip)]
    pub evaluated: Option<(Policy, Evaluation)>,
}

/// Where a row's policy comes from. The table has them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "RivalKind"))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// The least information.
    LeastInferable,
    /// The fewest steps.
    Shortest,
    /// The most entropy within a step limit.
    Entropy,
    /// The shortest route, mixed with an even choice of actions.
    Noisy,
    /// The best total of a cost.
    BestByCost,
    /// The user's own.
    Own,
    /// The user's own route to a decoy. It gets no observer.
    Decoy,
}

impl Kind {
    /// What a sentence calls a matched rival.
    pub(super) fn noun(self) -> &'static str {
        if self == Self::Noisy { "noisy shortest route" } else { "maximum entropy" }
    }
}

/// What a row has besides the keys of a result.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Rival {
    /// What the table calls it.
    pub name: String,
    /// Where its policy comes from.
    pub kind: Kind,
    /// Whether it is held to the least inferable policy's expected steps.
    pub matched: bool,
    /// For the noisy shortest route, the probability of choosing an action evenly.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub even_share: Option<f64>,
    /// The information with the gate terms.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total_information: Option<ExtendedReal>,
    /// How each attack fares against it, exactly.
    #[serde(flatten)]
    pub attacks: Attacks,
    /// How well the simulated observer learns it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub observer: Option<Observation>,
}

impl Rival {
    pub(super) fn new(kind: Kind, name: &str) -> Self {
        Self {
            name: name.into(),
            kind,
            matched: false,
            even_share: None,
            total_information: None,
            attacks: Attacks::default(),
            observer: None,
        }
    }

    pub(super) fn matched(kind: Kind) -> Self {
        Self { matched: true, ..Self::new(kind, &format!("{}, equal steps", kind.noun())) }
    }
}

impl Row {
    pub(super) fn steps(&self) -> Option<f64> {
        self.summary.expected_steps.map(|steps| steps.0)
    }

    pub(super) fn lasts(&self, steps: f64) -> bool {
        self.steps().is_some_and(|own| (own - steps).abs() <= EQUAL_STEPS * steps)
    }

    /// Whether it owes its expected steps to a loop that almost no run enters, so that its runs are in truth shorter.
    pub(super) fn leans_on_rare_loop(&self) -> bool {
        self.summary.notes.iter().any(|note| matches!(note, Note::RareLoop { .. }))
    }

    pub(super) fn policy(&self) -> Option<&Policy> {
        self.evaluated.as_ref().map(|(policy, _)| policy)
    }

    /// Says why a matched row does not take the steps that it was meant to.
    fn mismatch(&self, steps: f64) -> Option<String> {
        let own = self.steps().filter(|_| self.rival.matched && !self.lasts(steps))?;
        let why = match (self.rival.even_share, own < steps) {
            (Some(_), true) => "no amount of noise makes its runs last longer before a target or a trap ends them",
            (Some(_), false) => "no amount of noise makes its runs shorter",
            (None, _) => "it has no use for more",
        };
        Some(format!("It takes {} steps, not {}: {why}.", rounded(own, 3), rounded(steps, 3)))
    }
}

/// The table of policies.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Comparison {
    /// Least inferable, shortest route, maximum entropy at each step limit and at equal steps, the noisy shortest route at
    /// equal steps, the best policy by each cost, and the user's own policies.
    pub policies: Vec<Row>,
    /// What it comes to.
    #[serde(flatten)]
    pub conclusion: Conclusion,
}

/// What a comparison comes to.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Conclusion {
    /// How the least inferable policy does against each rival.
    pub standings: Vec<Standing>,
    /// The same in a few sentences.
    pub verdict: String,
    /// What concerns no single row.
    pub notes: Vec<String>,
    /// It is false if the comparison was stopped.
    pub complete: bool,
}

impl Comparison {
    /// Judges the rows, of which the first is the least inferable policy's.
    pub(super) fn new(mut rows: Vec<Row>, mut notes: Vec<String>, complete: bool) -> Self {
        let steps = rows[0].steps();
        let ours_leans = rows[0].leans_on_rare_loop();
        let most_steps = rows[0].summary.max_steps.map_or(f64::INFINITY, |limit| limit * (1.0 + ALLOWANCE));
        for row in &mut rows {
            row.rival.total_information = total_information(&row.summary).map(ExtendedReal);
            // A rival is solved within all of the problem's limits but that on steps.
            let in_time = row.steps().is_some_and(|steps| steps <= most_steps);
            row.summary.admissible.get_or_insert(in_time);
            row.summary.notes.extend(steps.and_then(|steps| row.mismatch(steps)).map(Note::from));
            if let Some(steps) = row.steps().filter(|_| row.rival.matched && (ours_leans || row.leans_on_rare_loop())) {
                row.rival.name = format!("{}, {} expected steps", row.rival.kind.noun(), rounded(steps, 3));
            }
        }
        notes.extend((!complete).then(|| "The comparison was stopped, so the table is not complete.".into()));
        let standings = verdict::standings(&rows);
        let verdict = verdict::overall(&rows);
        Self { policies: rows, conclusion: Conclusion { standings, verdict, notes, complete } }
    }

    /// Every row.
    pub fn rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.policies.iter()
    }

    /// Whether it is complete, and its solves are optimal. Those that nobody asked for do not count.
    pub fn is_optimal(&self) -> bool {
        let is_fine = |row: &Row| {
            row.rival.matched
                || row.rival.kind == Kind::BestByCost
                || row.summary.status.is_none_or(|is| is == Status::Optimal)
        };
        self.conclusion.complete && self.rows().all(is_fine)
    }

    /// The notes that every solve has. They are about the problem.
    pub fn common_notes(&self) -> impl Iterator<Item = &Note> {
        let solves = || self.rows().filter(|row| row.summary.status.is_some());
        let is_common = move |note: &&Note| solves().all(|row| row.summary.notes.contains(note));
        self.policies[0].summary.notes.iter().filter(is_common)
    }

    /// A row's notes without the common ones.
    pub fn own_notes<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = &'a Note> {
        row.summary.notes.iter().filter(|&note| self.common_notes().all(|common| common != note))
    }

    /// The comparison as JSON carries it: a row without a status has all the keys of an evaluation, its policy too.
    pub fn report<'a>(&'a self, problem: &'a Problem) -> impl Serialize + 'a {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Line<'a> {
            Solved(&'a Row),
            Evaluated {
                #[serde(flatten)]
                rival: &'a Rival,
                #[serde(flatten)]
                report: Box<Report>,
            },
        }
        #[derive(Serialize)]
        struct Lines<'a> {
            policies: Vec<Line<'a>>,
            #[serde(flatten)]
            conclusion: &'a Conclusion,
        }
        let line = |row: &'a Row| match row.summary.status {
            None => {
                let report = Report::from_parts(problem, row.summary.clone(), row.evaluated.clone());
                Line::Evaluated { rival: &row.rival, report: Box::new(report) }
            }
            Some(_) => Line::Solved(row),
        };
        Lines { policies: self.rows().map(line).collect(), conclusion: &self.conclusion }
    }

    /// The main numbers as CSV, with a line for each row.
    pub fn to_csv(&self) -> String {
        self.table().to_csv()
    }

    #[doc(hidden)]
    pub fn table(&self) -> Table {
        let mut table = Table::default();
        table.add("name", self.rows().map(|row| &*row.rival.name));
        table.add("matched", self.rows().map(|row| Cell::word(row.rival.matched)));
        table.add("admissible", self.rows().map(|row| Cell::word(row.summary.admissible)));
        table.add_summaries(&self.rows().map(|row| &row.summary).collect::<Vec<_>>());
        let attacks = || self.rows().map(|row| &row.rival.attacks);
        table.add("runs_to_learn", attacks().map(|attacks| attacks.runs_to_learn));
        table.add("next_move", attacks().map(|attacks| attacks.next_move));
        table.add("ambush", attacks().map(|attacks| attacks.ambush));
        table.add("ambush_state", attacks().map(|attacks| attacks.ambush_state.as_deref()));
        if attacks().any(|attacks| attacks.suspicion.is_some()) {
            table.add("suspicion", attacks().map(|attacks| attacks.suspicion));
        }
        let mut observed = |heading, measure: fn(&Observation) -> Option<f64>| {
            table.add(heading, self.rows().map(|row| row.rival.observer.as_ref().and_then(measure)));
        };
        observed("median_steps", |seen| Some(seen.median_steps as f64));
        observed("steps_95th_percentile", |seen| Some(seen.steps_95th_percentile as f64));
        observed("observations_per_run", |seen| Some(seen.observations_per_run));
        observed("paths", |seen| Some(seen.trial.paths as f64));
        observed("repeats", |seen| Some(seen.trial.repeats as f64));
        observed("learning_error", |seen| Some(seen.learning_error));
        observed("learning_error_standard_error", |seen| seen.learning_error_standard_error);
        observed("weighted_error", |seen| Some(seen.weighted_error));
        observed("weighted_error_standard_error", |seen| seen.weighted_error_standard_error);
        if self.rows().any(|row| row.summary.divergence.is_some()) {
            observed("alarm_share", |seen| Some(seen.alarms?.alarm_share));
            observed("alarm_share_standard_error", |seen| seen.alarms?.alarm_share_standard_error);
            observed("caught_share", |seen| Some(seen.alarms?.caught_share));
        }
        table
    }
}
