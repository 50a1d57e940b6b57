//! How `max_steps` is taken where it is near the fewest steps.

use std::sync::Arc;

use super::certificate::Certificate;
use super::delays::Delays;
use super::feasible::{EASED, TIGHT};
use super::mix::Mix;
use super::outlook::{Outlook, ROUNDING};
use super::program::{Atom, LOSS, Program, STEPS};
use super::search::Found;
use crate::Action;

/// A limit within this share of the fewest steps is restated in delays.
pub(super) const NEAR: f64 = 1e-6;

/// A limit within this share of the fewest steps leaves no room: the difference is rounding.
const NO_ROOM: f64 = 2e-15;

/// A limit in delays that leaves no room is eased by this share, so that routes which tie but for rounding stay tied.
pub(super) const MARGIN: f64 = 1e-14;

/// A limit without room rules out the actions that are slower by this share.
const SLOWER: f64 = 1e-11;

/// A limit that is short by no more than this share can be met within the result's allowance.
const SHORT: f64 = 2e-10;

#[derive(Clone, Debug)]
pub(super) struct StepLimit {
    given: f64,
    /// If the limit leaves no room: what it lacks of the fewest steps, which it is taken to be.
    raise: Option<f64>,
    /// What it then has beyond the fewest steps. That may be rounding, or it may be meant.
    pub sliver: f64,
    /// How many more steps the loop may use. What a policy gains by them counts towards its gap.
    easing: f64,
    delays: Option<Arc<Delays>>,
    /// Whether it has been fitted to all policies, so that any shortfall now is owed to narrowing.
    is_fitted: bool,
}

impl StepLimit {
    pub fn new(given: f64) -> Self {
        Self { given, raise: None, sliver: 0.0, easing: 0.0, delays: None, is_fitted: false }
    }

    pub fn has_no_room(&self) -> bool {
        self.raise.is_some()
    }

    /// The limit as it was given, if it is eased and has a sliver of room without that.
    pub fn uneased(&self) -> Option<Self> {
        (self.sliver > 0.0 && self.easing > 0.0).then(|| Self { easing: 0.0, ..self.clone() })
    }

    /// The steps that the loop may use.
    pub fn eased(&self) -> f64 {
        self.given + self.more()
    }

    fn more(&self) -> f64 {
        self.raise.unwrap_or(0.0) + self.easing
    }

    /// Whether only rounding can keep the quickest mix found from meeting the limit.
    pub fn admits(&self, found: &Found) -> bool {
        let allowed = if self.is_fitted { 2.0 * TIGHT } else { SHORT };
        found.cost() - self.noise(found) <= self.eased() * (1.0 + allowed)
    }

    /// Whether a search has proved that no policy meets the limit.
    pub fn is_refuted_by(&self, found: &Found) -> bool {
        found.cost().is_finite() && found.bound - self.noise(found) > self.eased()
    }

    /// Each search rounds reach anew, and so may differ from the last by the steps that its last digit takes.
    fn noise(&self, found: &Found) -> f64 {
        if self.is_fitted { ROUNDING * found.prices.rows[LOSS] } else { 0.0 }
    }

    /// The limit so that it has a little room for a quickest mix. No policy takes fewer steps than `bound`.
    pub fn fitted(&self, program: &Program, quickest: &Mix, bound: f64, delays: Option<Delays>) -> Self {
        let (over, margin) = match &delays {
            Some(delays) => (delays.overrun(program, quickest), MARGIN * self.given),
            None => (quickest.cost - self.given, EASED * self.given),
        };
        let lack = if self.is_fitted { 0.0 } else { (bound - self.given).min(over).max(0.0) };
        let raise = self.raise.or((over > -NO_ROOM * self.given).then_some(lack));
        let easing = raise.map_or(0.0, |raise| (over + margin - raise).max(0.0));
        let sliver = raise.map_or(0.0, |_| (-over).max(0.0));
        Self { given: self.given, raise, sliver, easing, delays: delays.map(Arc::new), is_fitted: true }
    }

    /// Gives a program the limit.
    pub fn impose(&self, program: &mut Program) {
        (program.max_steps, program.easing[STEPS]) = (Some(self.eased()), self.easing);
        program.limits[STEPS] = Some(self.delays.as_ref().map_or(self.given, |delays| delays.room) + self.more());
        if let Some(delays) = &self.delays {
            (program.delays, program.rate) = (program.arena.per_action(|_, action| delays.of[action]), delays.rate);
        }
    }
}

/// The actions that no policy of the fewest steps takes, with their reduced costs, which are more than rounding.
pub(super) fn slower_actions(program: &Program, found: &Found) -> Vec<(Action, f64)> {
    let proof =
        found.certificate.as_ref().filter(|_| found.cost() - found.bound <= 100.0 * TIGHT * found.cost().max(1.0));
    let Some((certificate, mix)) = proof.zip(found.mix.as_ref()) else { return Vec::new() };
    let (arena, mut outlook, mut delays, mut shares) = (&program.arena, Outlook::default(), Vec::new(), Vec::new());
    let mut tolls: Vec<f64> = program.losses.iter().map(|loss| certificate.prices.rows[LOSS] * loss).collect();
    tolls.resize(arena.actions.len(), 0.0);
    for state in 0..arena.size() {
        outlook.look(program, state, &certificate.values, &tolls, 1.0);
        delays.extend_from_slice(&outlook.q);
        shares.extend(outlook.q.iter().map(|q| q / certificate.values[state].get().abs().max(1.0)));
    }
    let noticeable = SLOWER.max(10.0 * doubt(program, certificate, mix, &shares));
    (0..shares.len()).filter(|&a| shares[a] > noticeable).map(|a| (arena.actions[a] as Action, delays[a])).collect()
}

/// By how much the reduced costs may be off, because a route that the mix takes very rarely hardly fixes the price of
/// reach. That route's own reduced cost shows it, and so does the change of price that would take an atom to the bound.
fn doubt(program: &Program, certificate: &Certificate, mix: &Mix, shares: &[f64]) -> f64 {
    let Some(budget) = program.limits[LOSS].filter(|_| certificate.prices.rows[LOSS] > 0.0) else { return 0.0 };
    let (arena, policy, visits) = (&program.arena, mix.policy(&program.arena), mix.visits());
    let taken = (0..arena.size()).filter(|&state| visits[state] > 0.0).flat_map(|state| arena.actions_of(state));
    let in_delay = taken.filter(|&action| policy[action] > 0.0).map(|action| shares[action]).fold(0.0, f64::max);
    let change = |atom: &Atom| (certificate.prices.of(atom, program) - certificate.bound) / (atom.usage[LOSS] - budget);
    let changes = || mix.parts.iter().map(|(atom, _)| change(atom));
    let brackets = changes().any(|change| change > 0.0) && changes().any(|change| change < 0.0);
    if brackets { in_delay.min(changes().map(f64::abs).fold(0.0, f64::max)) } else { in_delay }
}
