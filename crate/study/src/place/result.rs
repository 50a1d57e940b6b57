//! How a search stands: the best placement so far, and what no placement exceeds.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use veilwalk_core::words::{Direction, toward};
use veilwalk_core::{ExtendedReal, Note, Objective, Reason, Report, Status};

use super::{Phase, Placer, Spot};
use crate::request::Found;

/// The observer's best choice, and the agent's reply to it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Placement {
    /// The cameras.
    #[serde(flatten)]
    pub choice: Choice,
    /// The reply. Its status, value, bound and gap are the search's: no choice forces more than the bound.
    #[serde(flatten)]
    pub reply: Report,
}

/// One of the placements that odds are on.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Draw {
    /// The chance that a run meets these cameras.
    pub probability: f64,
    /// The cameras.
    pub cameras: Vec<Spot>,
}

/// What the observer should do.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "PlaceChoice"))]
#[non_exhaustive]
pub struct Choice {
    /// The placement, unless it is random.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cameras: Option<Vec<Spot>>,
    /// A random placement's draws, the likeliest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placements: Option<Vec<Draw>>,
    /// A random placement's chance of seeing each state that is not always observed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<std::collections::BTreeMap<String, f64>>"))]
    pub coverage: Option<IndexMap<String, f64>>,
    /// How many different cameras there were to choose from.
    #[serde(default)]
    pub candidates: usize,
    /// How many replies have been solved.
    #[serde(default)]
    pub solves: usize,
}

impl Placer {
    pub(super) fn placement(&self) -> Placement {
        let posed = self.layout.variant(&self.layout.chances(&self.best().odds)).pose(&self.layout.problem);
        let Found { summary, evaluated, .. } = self.reply();
        Placement { choice: self.choice(), reply: Report::from_parts(&posed, summary, evaluated) }
    }

    /// The best choice so far.
    pub fn choice(&self) -> Choice {
        let mut choice = Choice { candidates: self.layout.spots.len(), solves: self.solves, ..Choice::default() };
        let odds = &self.best().odds;
        let cameras = |spots: &Vec<u32>| spots.iter().map(|&spot| self.layout.spots[spot as usize].clone()).collect();
        match self.random {
            _ if self.infeasible.is_some() => {}
            None => choice.cameras = odds.keys().next().map(cameras),
            Some(_) => {
                let draw = |(placement, &probability)| Draw { probability, cameras: cameras(placement) };
                let mut draws: Vec<Draw> = odds.iter().map(draw).collect();
                draws.sort_by(|a, b| b.probability.total_cmp(&a.probability));
                let chances = self.layout.names.iter().zip(self.layout.chances(odds));
                choice.coverage = Some(chances.filter(|&(_, p)| p > 0.0).map(|(name, p)| (name.clone(), p)).collect());
                choice.placements = Some(draws);
            }
        }
        choice
    }

    /// The agent's reply to that choice, with the search's own status and certificate in place of the solve's.
    pub fn reply(&self) -> Found {
        let reply = self.infeasible.as_ref().or(self.best().reply.as_ref());
        let mut reply = reply.cloned().unwrap_or_else(|| Found::unsolved(&self.layout.problem, self.settings));
        let summary = &mut reply.summary;
        summary.objective = Objective::Information;
        summary.maximised = false;
        summary.tolerance = Some(self.settings.tolerance());
        summary.horizon_bound = None;
        summary.seconds = self.started.elapsed().as_secs_f64();
        summary.notes.splice(..0, self.notes().into_iter().map(Note::from));
        if !matches!(summary.status, Some(Status::Infeasible | Status::Unbounded)) {
            summary.value = Some(ExtendedReal(self.best().value));
            summary.bound = Some(ExtendedReal(self.bound()));
            summary.gap = Some(ExtendedReal(self.gap()));
        }
        // The solve explains the other statuses itself.
        if matches!(summary.status, Some(Status::Optimal | Status::Stopped)) {
            let is_proved = self.is_proved();
            summary.status = Some(if is_proved { Status::Optimal } else { Status::Stopped });
            summary.explanation = (!is_proved).then(|| Reason::SearchStopped { why: self.why_stopped() });
        }
        reply
    }

    fn why_stopped(&self) -> String {
        let cause = match self.phase {
            Phase::Over if self.met_rare_loop => "Replies that meet a budget by a rare loop ended the search",
            Phase::Over => "Rounding ended the search",
            _ => "The search was stopped",
        };
        let least = toward(self.best().value, 7, Direction::Down);
        if self.bound().is_finite() {
            let most = toward(self.bound(), 7, Direction::Up);
            format!("{cause}. This placement forces at least {least}, and none more than {most}.")
        } else {
            format!("{cause} before it had a bound. This placement forces at least {least}.")
        }
    }

    /// Whether all that new cameras could see is observed already.
    pub fn adds_nothing(&self) -> bool {
        self.layout.views.iter().all(Vec::is_empty)
    }

    /// What the user should know about the search.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.adds_nothing() {
            let why = "every state that they could see is observed already, or ends a run";
            notes.push(format!("The new cameras add nothing: {why}. Leave \"observed\" out to use cameras alone."));
        }
        if !self.layout.problem.task().objective.is_leak() {
            notes.push("The agent replies with its least inferable policy, whatever the scenario's objective.".into());
        }
        notes
    }
}
