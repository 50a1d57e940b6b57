//! The best odds on placements, against an agent who knows the odds but not the draw.
//!
//! Any odds have a value of at least their reply's certified bound. Any mix of replies is a cut, and no odds get more
//! against it than the best placement does. A matrix game proposes both.

use super::climb::Climb;
use super::cuts::Cuts;
use super::layout::{Layout, Odds, SpotSet};
use super::matrix_game::{Equilibrium, MatrixGame};
use super::response::Response;
use super::tree::{Finding, Tree};
use super::{Best, Next};

/// How far the odds to solve lie from the best so far, towards the matrix game's. Those alone would jump about. The
/// later strides are for workers that would otherwise wait.
const STRIDES: [f64; 4] = [0.25, 0.5, 0.1, 0.8];

/// At the end, placements less likely than these are left out in turn, until the gap allows it.
const UNLIKELY: [f64; 3] = [1e-5, 1e-4, 1e-2];

/// Rounding has won if this many replies, and some more for each placement in play, do not narrow the gap by a tenth.
const PATIENCE: usize = 100;

/// The share of the tolerance that the replies get.
pub const TOLERANCE_SHARE: f64 = 0.1;

pub enum Purpose {
    /// The odds, and their part that is not the spread.
    Try(Odds, Odds),
    /// Simpler odds, which replace the best if they are about as good.
    Tidy(Odds),
}

/// The work on one equilibrium.
struct Round {
    equilibrium: Equilibrium,
    /// Its cut alone.
    cuts: Cuts,
    /// The searches for a placement that the game lacks.
    climbs: Vec<Climb>,
    tree: Option<Tree>,
    strides: usize,
}

pub struct Random {
    tolerance: f64,
    pub best: Best,
    /// What no odds exceed, whatever is pending.
    pub bound: f64,
    /// Odds that see every site that can be seen. A little of them is in all odds solved, which keeps the replies
    /// finite everywhere. If any odds are infinite, these are.
    spread: Odds,
    /// The best odds without the spread.
    centre: Odds,
    game: MatrixGame,
    round: Option<Round>,
    /// Odds to tidy up with, the last first, once the search is over.
    tidier: Option<Vec<Odds>>,
    /// The gap when it last narrowed, and the replies since.
    stall: (f64, usize),
}

/// `(1 − share) a + share b`.
fn blend(a: &Odds, b: &Odds, share: f64) -> Odds {
    let mut odds: Odds = a.iter().map(|(placement, p)| (placement.clone(), (1.0 - share) * p)).collect();
    b.iter().for_each(|(placement, p)| *odds.entry(placement.clone()).or_default() += share * p);
    odds
}

/// The odds without the placements that are less likely than `least` times the likeliest.
fn without_unlikely(odds: &Odds, least: f64) -> Odds {
    let least = least * odds.values().copied().fold(0.0, f64::max);
    let total: f64 = odds.values().filter(|&&p| p >= least).sum();
    odds.iter().filter(|&(_, &p)| p >= least).map(|(placement, p)| (placement.clone(), p / total)).collect()
}

impl Random {
    pub fn new(layout: &Layout, tolerance: f64) -> Self {
        let (spread, mut game) = (layout.spread(layout.watchable()), MatrixGame::default());
        spread.keys().take(1).for_each(|placement| game.add_placement(layout, placement.clone()));
        Self {
            best: Best { odds: spread.clone(), value: 0.0, reply: None },
            bound: f64::INFINITY,
            centre: Odds::new(),
            round: None,
            tidier: None,
            stall: (f64::INFINITY, 0),
            tolerance,
            spread,
            game,
        }
    }

    /// Solves the matrix game.
    fn begin_round(&mut self, layout: &Layout) -> Option<Round> {
        let (equilibrium, mut cuts) = (self.game.solve(self.best.value, &self.centre)?, Cuts::default());
        self.bound = self.bound.min(cuts.add(layout, equilibrium.cut.clone()));
        // While the game's own gap is wide, a placement must add a good part of that to be worth a new solution.
        let (value, scale) = (equilibrium.value, self.best.value.max(1.0));
        let threshold = value + (value - self.best.value).max(self.tolerance * scale / 4.0) / 2.0;
        let climb = |placement: &SpotSet| Climb::new(placement, equilibrium.cut.at(&layout.seen(placement)), 0);
        let climbs = equilibrium.odds.keys().map(climb).collect();
        let is_worth_proving = threshold - self.best.value < (self.bound - self.best.value) / 2.0
            || (threshold <= self.best.plus(self.tolerance / 2.0));
        let tree = is_worth_proving.then(|| Tree::new(layout, threshold));
        Some(Round { equilibrium, cuts, climbs, tree, strides: 0 })
    }

    /// Looks for a placement that the game lacks: by climbing, and then by a proof that there is none. Returns whether
    /// there was any of that left to do.
    fn price(&mut self, layout: &Layout) -> bool {
        let Some(round) = &mut self.round else { return false };
        let value = round.equilibrium.value;
        let mut found = None;
        if let Some(climb) = round.climbs.last_mut() {
            if !climb.step(layout, &round.cuts, &|_| true) {
                let margin = (value - self.best.value).max(self.tolerance * self.best.value.max(1.0)) / 10.0;
                found = (climb.height > value + margin).then(|| climb.placement());
                round.climbs.pop();
            }
        } else if let Some(tree) = &mut round.tree {
            match tree.step(layout, &round.cuts, &|_| true) {
                Finding::Above(placement) => found = Some(placement),
                Finding::Exhausted => (self.bound, round.tree) = (self.bound.min(tree.threshold), None),
                Finding::Working => {}
            }
        } else {
            return false;
        }
        if let Some(placement) = found {
            self.game.add_placement(layout, placement);
            self.round = None;
        }
        true
    }

    fn is_over(&self) -> bool {
        self.bound <= self.best.plus(self.tolerance / 2.0) || self.stall.1 > PATIENCE + 10 * self.centre.len()
    }

    /// Does a bounded piece of work, while `pending` of its requests are being solved.
    pub fn step(&mut self, layout: &Layout, pending: usize) -> Next<Purpose> {
        let ask = |purpose: Purpose| {
            let (Purpose::Try(odds, _) | Purpose::Tidy(odds)) = &purpose;
            let chances = layout.chances(odds);
            Next::Ask(purpose, chances)
        };
        if self.best.reply.is_none() {
            return if pending == 0 { ask(Purpose::Try(self.spread.clone(), self.spread.clone())) } else { Next::Idle };
        }
        if self.tidier.is_some() || self.is_over() {
            if pending > 0 {
                return Next::Idle;
            }
            let tidier = self.tidier.get_or_insert_with(|| {
                let mut all = UNLIKELY.map(|least| without_unlikely(&self.centre, least)).to_vec();
                all.dedup();
                all.retain(|odds| !odds.is_empty() && odds.len() < self.best.odds.len());
                all
            });
            return tidier.pop().map_or(Next::Idle, |odds| ask(Purpose::Tidy(odds)));
        }
        if self.round.is_none() {
            self.round = self.begin_round(layout);
            return if self.round.is_some() { Next::Working } else { Next::Idle };
        }
        if self.price(layout) {
            return Next::Working;
        }
        let Some(round) = self.round.as_mut().filter(|round| round.strides < STRIDES.len()) else { return Next::Idle };
        let (Equilibrium { odds, value, .. }, stride) = (&round.equilibrium, STRIDES[round.strides]);
        round.strides += 1;
        let centre = without_unlikely(&blend(&self.centre, odds, stride), self.tolerance * 1e-3);
        // The value is concave and not negative, so the spread costs at most its share of it.
        let share = ((value - self.best.value) / value.max(1.0)).clamp(self.tolerance, 1.0) / 20.0;
        ask(Purpose::Try(blend(&centre, &self.spread, share), centre))
    }

    pub fn record(&mut self, layout: &Layout, purpose: Purpose, reply: Response) {
        match purpose {
            Purpose::Try(odds, centre) if self.best.is_beaten_by(&reply) => {
                self.best = Best { odds, value: reply.least, reply: Some(reply.found) };
                self.centre = centre;
            }
            Purpose::Try(..) => {}
            Purpose::Tidy(odds) => {
                let tidy = Best { odds, value: reply.least, reply: Some(reply.found) };
                if tidy.value >= self.best.value || self.bound <= tidy.plus(0.99 * self.tolerance) {
                    self.best = tidy;
                    self.tidier = Some(Vec::new());
                }
                return;
            }
        }
        if reply.least == f64::INFINITY {
            let mut blamed = vec![false; layout.names.len()];
            reply.blamed.iter().for_each(|&site| blamed[site] = true);
            self.tidier = Some(vec![layout.spread(blamed)]);
        }
        if let Some(mut cut) = reply.cut {
            // Where no camera can look, the reply may well be infinite.
            cut.gains.iter_mut().zip(layout.watchable()).filter(|(_, seen)| !seen).for_each(|(gain, _)| *gain = 0.0);
            if cut.gains.iter().sum::<f64>() + cut.base < f64::INFINITY {
                self.game.add_cut(cut);
                self.round = None;
            }
        }
        let gap = self.bound - self.best.value;
        self.stall = if gap < 0.9 * self.stall.0 { (gap, 0) } else { (self.stall.0, self.stall.1 + 1) };
    }
}
