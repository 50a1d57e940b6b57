//! How the least inferable policy does against its rivals, in ranks and in sentences.

use serde::Serialize;
use veilwalk_core::Status;
use veilwalk_core::error::quoted;
use veilwalk_core::words::{counted, digits_to_tell, rounded, series};

use super::measure::{Measure, Rank};
use super::{Kind, Row};

/// The least inferable policy against one rival. A measure that either of them lacks has no rank.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Standing {
    /// The name of the rival's row.
    pub rival: String,
    /// Whether the verdict ranks it: it is admissible, and owes no steps to a loop that almost no run enters.
    pub is_ranked: bool,
    /// Whether it also takes equal steps.
    pub like_for_like: bool,
    /// By the information with the gate terms, or by the divergence where the observer expects a policy.
    pub information: Option<Rank>,
    /// By the runs that an observer needs to learn the moves.
    pub runs_to_learn: Option<Rank>,
    /// By the share of next moves that it then calls right.
    pub next_move: Option<Rank>,
    /// By the share of runs that the best ambush meets.
    pub ambush: Option<Rank>,
    /// With destinations: by the suspicion.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suspicion: Option<Rank>,
    /// Where the observer expects a policy: by the share of runs that raise an alarm.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alarms: Option<Rank>,
}

/// The least inferable policy with the rivals that have been found. A search that was stopped ranks nothing.
struct Field<'a> {
    ours: &'a Row,
    steps: f64,
    rivals: Vec<&'a Row>,
}

impl<'a> Field<'a> {
    fn new(rows: &'a [Row]) -> Result<Self, &'static str> {
        let mut rows = rows.iter();
        let ours: &Row = rows.next().ok_or("There is nothing to rank.")?;
        let steps = match (ours.summary.status, ours.steps()) {
            _ if ours.leans_on_rare_loop() => {
                return Err(
                    "There is no ranking: the least inferable policy owes steps to a loop that almost no run enters.",
                );
            }
            (Some(Status::Optimal), Some(steps)) => steps,
            (Some(Status::Unbounded), _) => return Err("There is nothing to rank: no policy is least inferable."),
            (Some(Status::Infinite), _) => return Err("It is a tie: every admissible policy leaks without limit."),
            (Some(Status::Infeasible), _) => return Err("There is nothing to rank: no policy is admissible."),
            _ => return Err("There is no ranking: the search for the least inferable policy was stopped."),
        };
        let is_done = |row: &Row| row.steps().is_some() && row.summary.status.is_none_or(|s| s == Status::Optimal);
        let rivals: Vec<&Row> = rows.filter(|row| row.rival.kind != Kind::Decoy && is_done(row)).collect();
        if rivals.is_empty() {
            return Err("There is no ranking: no rival was found.");
        }
        Ok(Self { ours, steps, rivals })
    }

    /// Our number by a measure, and for each rank the rivals that give us that rank, with their numbers.
    fn ranking(&self, measure: Measure) -> Option<(String, Vec<(Rank, String)>)> {
        let own = measure.of(self.ours)?;
        let ranked = self.rivals.iter().filter(|row| why_unranked(row).is_none());
        let mut duels: Vec<(Rank, &Row, f64)> =
            ranked.filter_map(|&row| Some((measure.rank(self.ours, row)?, row, measure.of(row)?))).collect();
        duels.sort_by_key(|&(rank, ..)| rank);
        let decided = duels.iter().filter(|&&(rank, ..)| rank != Rank::Tie);
        let digits = digits_to_tell(&decided.map(|&(.., theirs)| (own, theirs)).collect::<Vec<_>>());
        let rival = |&(_, row, theirs): &(Rank, &Row, f64)| {
            let steps = row.steps().filter(|_| row.rival.matched && !row.lasts(self.steps));
            let steps = steps.map(|steps| format!(", in {}", counted(&rounded(steps, 3), "step")));
            format!("{} ({}{})", name(row), measure.written(theirs, digits), steps.unwrap_or_default())
        };
        let groups = duels.chunk_by(|a, b| a.0 == b.0).map(|alike| (alike[0].0, series(alike.iter().map(rival))));
        Some((measure.written(own, digits), groups.collect()))
    }

    /// What our number is, and how it ranks against every rival. The observer's measure calls our policy `subject`.
    fn sentence(&self, measure: Measure, subject: &str) -> Option<String> {
        let (own, groups) = self.ranking(measure)?;
        let statement = match measure {
            Measure::Leak if self.ours.summary.divergence.is_some() => {
                format!("The least inferable policy diverges by {own} bits")
            }
            Measure::Leak => format!("The least inferable policy leaks {own}"),
            Measure::Alarms => format!("Under {subject}, {own} of the runs raise an alarm"),
            _ if measure.of(self.ours) == Some(f64::INFINITY) => format!("An observer never sees {subject} move"),
            _ => format!("An observer needs {} to learn {subject}", counted(&own, "run")),
        };
        let ranks = groups.iter().map(|(rank, rivals)| match rank {
            Rank::Better => format!("better than {rivals}"),
            Rank::Tie => format!("a tie with {rivals}"),
            Rank::Worse => format!("worse than {rivals}"),
        });
        let ranks: Vec<String> = ranks.collect();
        Some(if ranks.is_empty() { format!("{statement}.") } else { format!("{statement}: {}.", ranks.join("; ")) })
    }

    /// Whom we lose to by a measure, if anyone.
    fn loss(&self, measure: Measure) -> Option<String> {
        let (own, groups) = self.ranking(measure)?;
        let (_, rivals) = groups.into_iter().find(|&(rank, _)| rank == Rank::Worse)?;
        Some(format!("By {} ({own}) it loses to {rivals}.", measure.noun()))
    }

    /// The measure of the observer that this problem has.
    fn of_observer(&self) -> Measure {
        if self.ours.summary.divergence.is_some() { Measure::Alarms } else { Measure::RunsToLearn }
    }

    fn unranked(&self) -> Option<String> {
        let out = self.rivals.iter().filter_map(|row| Some(format!("{} {}", name(row), why_unranked(row)?)));
        Some(format!("Not ranked: {}.", out.reduce(|all, next| format!("{all}; {next}"))?))
    }
}

fn why_unranked(row: &Row) -> Option<&'static str> {
    if row.summary.admissible != Some(true) {
        return Some("is not admissible");
    }
    row.leans_on_rare_loop().then_some("owes steps to a loop that almost no run enters")
}

fn name(row: &Row) -> String {
    match row.rival.kind {
        Kind::Entropy if row.rival.matched => row.rival.kind.noun().into(),
        Kind::Entropy => format!("maximum entropy in {}", counted(&rounded(row.steps().unwrap_or(0.0), 3), "step")),
        Kind::Noisy => format!("a {}", row.rival.kind.noun()),
        Kind::LeastInferable | Kind::Shortest | Kind::BestByCost => format!("the {}", row.rival.name),
        Kind::Own | Kind::Decoy => quoted(&row.rival.name),
    }
}

pub(super) fn standings(rows: &[Row]) -> Vec<Standing> {
    let Ok(field) = Field::new(rows) else { return Vec::new() };
    let standing = |&row: &&Row| Standing {
        rival: row.rival.name.clone(),
        is_ranked: why_unranked(row).is_none(),
        like_for_like: why_unranked(row).is_none() && row.lasts(field.steps),
        information: Measure::Leak.rank(field.ours, row),
        runs_to_learn: Measure::RunsToLearn.rank(field.ours, row),
        next_move: Measure::NextMove.rank(field.ours, row),
        ambush: Measure::Ambush.rank(field.ours, row),
        suspicion: Measure::Suspicion.rank(field.ours, row),
        alarms: Measure::Alarms.rank(field.ours, row),
    };
    field.rivals.iter().map(standing).collect()
}

/// The leak and the observer's measure against every rival, and then each other measure by which we lose.
pub(super) fn overall(rows: &[Row]) -> String {
    Field::new(rows).map_or_else(String::from, |field| {
        let in_full = [Measure::Leak, field.of_observer()];
        let mut sentences: Vec<String> =
            in_full.into_iter().filter_map(|measure| field.sentence(measure, "it")).collect();
        let others = Measure::ALL.into_iter().filter(|measure| !in_full.contains(measure));
        sentences.extend(others.filter_map(|measure| field.loss(measure)));
        let is_measured = |row: &&Row| row.rival.attacks.runs_to_learn.is_some() || why_unranked(row).is_some();
        let has_ranks = field.rivals.iter().any(|row| why_unranked(row).is_none());
        let is_complete = has_ranks && is_measured(&field.ours) && field.rivals.iter().all(is_measured);
        if is_complete && Measure::ALL.into_iter().all(|measure| field.loss(measure).is_none()) {
            sentences.push("It loses to no rival by any measure.".into());
        }
        sentences.extend(field.unranked());
        sentences.join(" ")
    })
}

/// A sentence on the runs that an observer needs, or on its alarms. The first row is the least inferable policy's.
pub fn observer_verdict(rows: &[Row]) -> String {
    Field::new(rows).map_or_else(String::from, |field| {
        let sentence = field.sentence(field.of_observer(), "the least inferable policy");
        let sentence = sentence.unwrap_or("There is no ranking without an observer.".into());
        field.unranked().into_iter().fold(sentence, |sentence, more| format!("{sentence} {more}"))
    })
}
