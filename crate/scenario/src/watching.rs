//! The keys `coverage` and `expects`: how often the observer watches, and what it expects to see.

use std::borrow::Cow;

use crate::camera::Sights;
use crate::policy::Base;
use crate::states::States;
use crate::{Observed, Scenario};
use veilwalk_core::error::{bail, nearest, quoted};
use veilwalk_core::{Error, Note, Policy, Problem, Result};

/// What `expects` calls the policy that takes every action evenly.
const EVEN: &str = "even";

/// Refuses what is not a chance of being watched.
pub(super) fn check_chance(what: &str, chance: f64) -> Result<()> {
    if !(0.0..=1.0).contains(&chance) {
        bail!("{what} must be from 0 to 1, not {chance:?}");
    }
    Ok(())
}

impl Scenario {
    /// The key `observed` with its default: the states that are watched in every run, beside those that cameras see.
    pub fn always_observed(&self) -> Cow<'_, Observed> {
        match &self.observed {
            Some(observed) => Cow::Borrowed(observed),
            None if self.cameras.is_empty() && self.coverage.is_empty() => {
                Cow::Owned(Observed::Rule(self.observed_by_default))
            }
            None => Cow::Owned(Observed::NONE),
        }
    }

    /// The scenario to which a placement adds its cameras. Like the scenario's own, they take the place of the default.
    pub fn for_placement(&self) -> Self {
        Self { observed: self.observed.clone().or(Some(Observed::NONE)), ..self.clone() }
    }

    /// Whether some state may be watched in some runs and not in others.
    pub(crate) fn has_coverage(&self) -> bool {
        !self.coverage.is_empty() || self.cameras.iter().any(|camera| camera.duty() < 1.0)
    }

    pub(super) fn check_watching(&self, states: &States, notes: &mut Vec<Note>) -> Result<()> {
        for (item, &chance) in self.coverage.iter() {
            let checked = states.find_item(item).and(check_chance("a coverage", chance));
            checked.map_err(|error| error.under(item).under("coverage"))?;
        }
        if !self.coverage.is_empty() && self.observed == Some(Observed::ALL) {
            notes.push(Note::AlreadyObserved { key: "coverage".into() });
        }
        for (index, policy) in self.policies.iter().enumerate() {
            policy.check_decoy(states).map_err(|error| error.under(index).under("policies"))?;
        }
        self.check_expects(notes).map_err(|error| error.under("expects"))
    }

    fn check_expects(&self, notes: &mut Vec<Note>) -> Result<()> {
        let Some(name) = self.expects.as_deref() else { return Ok(()) };
        if !self.gate_groups.is_empty() {
            bail!("gates measure what an observer learns, and do not go with one who expects a policy; remove either");
        }
        match self.policies.iter().find(|policy| policy.name == name) {
            Some(policy) if policy.base == Base::Optimum => bail!(
                "the observer cannot expect the policy {}: its base is \"optimum\", which depends on what the observer \
                 expects; give it the base \"even\" or \"decoy\"",
                quoted(name)
            ),
            Some(_) if name == EVEN => notes.push(Note::OwnEvenPolicy),
            None if name != EVEN => {
                let hint = nearest(name, self.policy_names().chain([EVEN]));
                bail!(
                    "\"expects\" is \"even\" or one of the scenario's policies, and there is no {}{hint}",
                    quoted(name)
                )
            }
            _ => {}
        }
        Ok(())
    }

    /// Adds the cameras and the coverage to each state's chance of being watched, as `1 − Π(1 − c)`.
    pub(super) fn add_coverage(&self, states: &States, chances: &mut [f64]) -> Result<()> {
        let combined = |old: f64, chance: f64| if chance == 1.0 { 1.0 } else { old + chance * (1.0 - old) };
        for (item, &chance) in self.coverage.iter() {
            states.find_item(item)?.into_iter().for_each(|state| chances[state] = combined(chances[state], chance));
        }
        let sights = Sights::new(self, states);
        for camera in &self.cameras {
            for state in camera.view(&sights, |state| chances[state] < 1.0)? {
                chances[state] = combined(chances[state], camera.duty());
            }
        }
        Ok(())
    }

    /// The policy that the observer expects, for a problem of this scenario.
    pub(super) fn expected_policy(&self, problem: &Problem) -> Result<Option<Policy>> {
        let Some(name) = self.expects.as_deref() else { return Ok(None) };
        if self.policy_names().all(|own| own != name) {
            return Ok(Some(Policy::normalised(problem, vec![0.0; problem.mdp().action_count()])));
        }
        let refused = |error: Error| Error::new(format!("cannot expect {}: {}", quoted(name), error.message()));
        self.policy(name, problem, || None).map(Some).map_err(refused)
    }
}
