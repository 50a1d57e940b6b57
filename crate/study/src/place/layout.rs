//! The spots, and the sites that each one sees.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{PlaceOptions, Spot};
use crate::request::{Change, Request, Variant};
use veilwalk_core::error::bail;
use veilwalk_core::model::SUSPICION;
use veilwalk_core::model::graph::Lists;
use veilwalk_core::{Objective, Problem, Result, State};
use veilwalk_scenario::Scenario;

/// Distinct spots, one for each camera, in ascending order.
pub type SpotSet = Vec<u32>;

/// Placements with their probabilities.
pub type Odds = BTreeMap<SpotSet, f64>;

pub struct Layout {
    /// The agent's problem before the new cameras.
    pub problem: Problem,
    pub cameras: usize,
    /// Those worth trying come first, the widest view first among them.
    pub spots: Vec<Spot>,
    /// For each spot, the sites where it would tell the observer more, in ascending order.
    pub views: Vec<Vec<u32>>,
    /// How many spots are worth trying, and at least `cameras`. Each of the others sees no more than one of these.
    pub useful: usize,
    pub names: Vec<String>,
}

impl Layout {
    pub fn new(scenario: Option<&Scenario>, problem: &Problem, options: &PlaceOptions) -> Result<Self> {
        if problem.task().may_hide {
            bail!("cameras cannot be placed with may_hide, since each one changes where the agent may hide");
        }
        if !problem.beliefs().is_empty() && problem.costs().iter().any(|c| c.name == SUSPICION && c.has_budget()) {
            bail!("cameras cannot be placed with a budget on suspicion, since each one changes which policies meet it");
        }
        let problem = &before_placing(scenario, problem)?;
        let world = problem.world();
        let mut passed = vec![false; world.state_count()];
        let mut ended = passed.clone();
        let mut matters = passed.clone();
        for (state, site) in sites(problem) {
            passed[site] |= !problem.is_terminal(state);
            ended[site] |= problem.is_terminal(state);
            matters[site] |= !problem.is_terminal(state) && problem.coverage(state) < 1.0;
        }
        // A mission's product leaves out the states that no run gets to.
        let is_usual = |site: State| passed[site] || (!ended[site] && world.can_leave(site));
        let mut all = match scenario {
            Some(scenario) => Spot::all(scenario, world, options, is_usual, &matters)?,
            None => Spot::in_states(world, options, is_usual, &matters)?,
        };
        all.sort_by_key(|(_, view)| Reverse(view.len()));
        let views: Vec<Vec<u32>> = all.iter().map(|(_, view)| view.iter().map(|&site| site as u32).collect()).collect();

        let outdone = outdone(&views, matters.len());
        let useful = outdone.iter().filter(|&&outdone| !outdone).count().max(options.cameras);
        let mut all: Vec<_> = outdone.into_iter().zip(all.into_iter().map(|(spot, _)| spot).zip(views)).collect();
        all.sort_by_key(|&(outdone, _)| outdone);
        let (spots, views) = all.into_iter().map(|(_, spot)| spot).unzip();
        let names = world.states().map(|site| world.state_name(site).to_owned()).collect();
        Ok(Self { problem: problem.clone(), cameras: options.cameras, spots, views, useful, names })
    }

    /// The agent's problem where the new cameras see each site with a chance. Chances combine as `1 − (1 − c)(1 − q)`.
    pub fn variant(&self, chances: &[f64]) -> Variant {
        let mut coverage = vec![0.0; self.problem.mdp().state_count()];
        for (state, site) in sites(&self.problem) {
            let own = self.problem.coverage(state);
            coverage[state] = (own + (1.0 - own) * chances[site]).min(1.0);
        }
        Variant::new(Objective::Information, Change::Coverage(coverage))
    }

    /// Asks for the agent's reply to those chances.
    pub fn request(&self, chances: &[f64], tolerance: f64) -> Request {
        Request::Solve { variant: self.variant(chances), tolerance: tolerance.max(f64::MIN_POSITIVE), warm: true }
    }

    pub fn view(&self, spot: u32) -> impl Iterator<Item = State> + '_ {
        self.views[spot as usize].iter().map(|&site| site as State)
    }

    /// The spots worth trying.
    pub fn choices(&self) -> Vec<u32> {
        (0..self.useful as u32).collect()
    }

    /// The spots with the widest views.
    pub fn widest(&self) -> SpotSet {
        (0..self.cameras as u32).collect()
    }

    /// The distinct sites that some spots see.
    pub fn seen(&self, spots: &[u32]) -> Vec<State> {
        let mut sites: Vec<State> = spots.iter().flat_map(|&spot| self.view(spot)).collect();
        sites.sort_unstable();
        sites.dedup();
        sites
    }

    /// For each site, whether any spot sees it.
    pub fn watchable(&self) -> Vec<bool> {
        let mut flags = vec![false; self.names.len()];
        self.views.iter().flatten().for_each(|&site| flags[site as usize] = true);
        flags
    }

    /// For each site, its chance of being seen.
    pub fn chances(&self, odds: &Odds) -> Vec<f64> {
        let mut chances = vec![0.0_f64; self.names.len()];
        for (placement, probability) in odds {
            self.seen(placement).into_iter().for_each(|site| chances[site] = (chances[site] + probability).min(1.0));
        }
        chances
    }

    /// Even odds on some placements that between them see all the `wanted` sites that can be seen.
    pub fn spread(&self, mut wanted: Vec<bool>) -> Odds {
        let adds = |&spot: &u32| self.view(spot).filter(|&site| std::mem::take(&mut wanted[site])).count() > 0;
        let mut needed: Vec<u32> = self.choices().into_iter().filter(adds).collect();
        needed.extend(needed.is_empty().then_some(0));
        let probability = 1.0 / needed.len().div_ceil(self.cameras) as f64;
        let mut odds = Odds::new();
        for some in needed.chunks(self.cameras) {
            let others = (0..self.useful as u32).filter(|spot| !some.contains(spot));
            let mut placement: SpotSet = some.iter().copied().chain(others).take(self.cameras).collect();
            placement.sort_unstable();
            *odds.entry(placement).or_default() += probability;
        }
        odds
    }
}

/// Where a scenario leaves what is observed to the default, the new cameras take the default's place. A coverage that
/// the caller has set on the problem since it was built is no default, and stays.
fn before_placing(scenario: Option<&Scenario>, problem: &Problem) -> Result<Problem> {
    let is_by_default = |scenario: &&Scenario| scenario.always_observed() != scenario.for_placement().always_observed();
    let built = scenario.filter(is_by_default).map(Scenario::build).transpose()?;
    let mut before = problem.clone();
    if built.is_some_and(|built| built.task().observed == problem.task().observed) {
        before.set_coverage(vec![0.0; problem.mdp().state_count()])?;
    }
    Ok(before)
}

/// Each state of a problem with its site.
pub fn sites(problem: &Problem) -> impl Iterator<Item = (State, State)> + '_ {
    problem.mdp().states().filter_map(|state| Some((state, problem.place(state)?)))
}

/// For each view, whether an earlier one holds it all. Seeing more never tells the observer less.
fn outdone(views: &[Vec<u32>], sites: usize) -> Vec<bool> {
    let viewers = Lists::new(sites, |add| {
        (0..).zip(views).for_each(|(spot, view)| view.iter().for_each(|&site| add(site as usize, spot)));
    });
    let is_outdone = |(spot, view): (u32, &Vec<u32>)| {
        let holds = |&other: &u32| {
            let sees = |site| views[other as usize].binary_search(site).is_ok();
            view.last().is_some_and(sees) && view.iter().all(sees)
        };
        let fewest = view.iter().map(|&site| viewers.of(site as usize)).min_by_key(|viewers| viewers.len());
        fewest.is_none_or(|viewers| viewers.iter().take_while(|&&other| other < spot).any(holds))
    };
    (0..).zip(views).map(is_outdone).collect()
}
