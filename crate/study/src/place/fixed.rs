//! The best placement that stays put.

use std::collections::{BTreeMap, HashSet};

use super::climb::Climb;
use super::cuts::Cuts;
use super::layout::{Layout, Odds, SpotSet};
use super::response::Response;
use super::tree::{Finding, Tree};
use super::{Best, Next};

/// A reply is careless where nobody looks, and so bounds little there: without slip, nothing. So a placement is first
/// solved with a *background* coverage: every other site is seen with this chance. Only if that reply does not rule it
/// out is it solved as it is.
const BACKGROUND: f64 = 0.03;

/// How often the sites that make the background infinite are taken out of it, before it is given up.
const BACKGROUND_TRIES: usize = 8;

/// The share of the tolerance that the replies get.
pub const TOLERANCE_SHARE: f64 = 0.25;

/// The proof gets this many times the work that goes into lowering the bound meanwhile.
const PROOF_SHARE: usize = 3;

pub enum Purpose {
    Background,
    WithBackground(SpotSet),
    Exact(SpotSet),
}

pub struct Fixed {
    tolerance: f64,
    pub best: Best,
    /// Whether a placement has been sent to be solved.
    has_begun: bool,
    cuts: Cuts,
    background: Vec<f64>,
    /// 0 once the background is settled.
    background_tries: usize,
    /// The trees pass over these.
    asked: HashSet<SpotSet>,
    /// Those of them that may still be better than the best, each with its bound.
    open: BTreeMap<SpotSet, f64>,
    /// Those that the background has not ruled out.
    due: Vec<SpotSet>,
    /// A search among the best placement's neighbours, until none is left that may be better.
    nearby: Option<Climb>,
    /// A placement from a tree, on its way to a higher bound.
    climb: Option<Climb>,
    /// Looks for anything better than the best.
    proof: Tree,
    /// Looks for something much better, which is soon done, and so lowers the bound step by step.
    descent: Option<Tree>,
    descent_work: usize,
    /// No placement exceeds this, unless it has been asked.
    proved: f64,
    /// No placement at all exceeds this, and so no odds on placements do.
    pub ceiling: f64,
}

impl Fixed {
    pub fn new(layout: &Layout, tolerance: f64) -> Self {
        let best = Best { odds: Odds::from([(layout.widest(), 1.0)]), value: 0.0, reply: None };
        Self {
            proof: Tree::new(layout, best.plus(tolerance / 2.0)),
            background: layout.watchable().into_iter().map(|seen| if seen { BACKGROUND } else { 0.0 }).collect(),
            background_tries: BACKGROUND_TRIES,
            proved: f64::INFINITY,
            ceiling: f64::INFINITY,
            tolerance,
            best,
            has_begun: false,
            cuts: Cuts::default(),
            asked: HashSet::new(),
            open: BTreeMap::new(),
            due: Vec::new(),
            nearby: None,
            climb: None,
            descent: None,
            descent_work: 0,
        }
    }

    /// From now on, only a placement that beats this is of interest.
    pub fn must_beat(&mut self, rival: &Best) {
        self.proof.threshold = self.proof.threshold.max(rival.plus(self.tolerance / 2.0));
    }

    /// Asks about a new placement, unless the cuts have ruled it out since it was found.
    fn ask(&mut self, layout: &Layout, placement: SpotSet) -> Next<Purpose> {
        let bound = self.cuts.bound(layout, &placement);
        if !self.asked.insert(placement.clone()) || bound <= self.proof.threshold {
            return Next::Working;
        }
        self.open.insert(placement.clone(), bound);
        let (seen, mut chances) = (layout.seen(&placement), self.background.clone());
        seen.iter().for_each(|&site| chances[site] = 1.0);
        // The first is solved as it is, so that there is soon something to show.
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        let has_background = !is_first && chances.iter().filter(|&&chance| chance > 0.0).count() > seen.len();
        if has_background { Next::Ask(Purpose::WithBackground(placement), chances) } else { exactly(layout, placement) }
    }

    fn look_nearby(&mut self) {
        let from = self.best.odds.keys().next();
        self.nearby = from.map(|placement| Climb::new(placement, self.proof.threshold, self.asked.len()));
    }

    /// Visits a node of the tree whose turn it is.
    fn branch(&mut self, layout: &Layout) {
        let (floor, bound) = (self.proof.threshold, self.proved.min(self.ceiling));
        let allowed = |placement: &SpotSet| !self.asked.contains(placement);
        let is_descending = PROOF_SHARE * self.descent_work < self.proof.work;
        self.descent.take_if(|tree| tree.threshold <= floor);
        let halfway = floor.midpoint(bound).min(2.0 * floor.max(1.0));
        let tree = match is_descending {
            true => self.descent.get_or_insert_with(|| Tree::new(layout, halfway)),
            false => &mut self.proof,
        };
        let (before, finding) = (tree.work, tree.step(layout, &self.cuts, &allowed));
        self.descent_work += if is_descending { 1 + tree.work - before } else { 0 };
        match finding {
            Finding::Above(placement) => {
                self.climb = Some(Climb::new(&placement, self.cuts.bound(layout, &placement), 0));
            }
            Finding::Exhausted => (self.proved, self.descent) = (self.proved.min(tree.threshold), None),
            Finding::Working => {}
        }
    }

    /// Takes the reply to the background alone.
    fn settle_background(&mut self, reply: &Response) {
        let is_in_it = |site: &usize| self.background[*site] > 0.0;
        if reply.least != f64::INFINITY {
            self.background_tries = 0;
        } else if self.background_tries > 1 && reply.blamed.iter().any(is_in_it) {
            self.background_tries -= 1;
            reply.blamed.iter().for_each(|&site| self.background[site] = 0.0);
        } else {
            self.background_tries = 0;
            self.background.fill(0.0);
        }
    }
}

fn exactly(layout: &Layout, placement: SpotSet) -> Next<Purpose> {
    let chances = layout.chances(&Odds::from([(placement.clone(), 1.0)]));
    Next::Ask(Purpose::Exact(placement), chances)
}

impl Fixed {
    /// Does a bounded piece of work, while `pending` of its requests are being solved.
    pub fn step(&mut self, layout: &Layout, pending: usize) -> Next<Purpose> {
        if self.background_tries > 0 {
            return if pending == 0 { Next::Ask(Purpose::Background, self.background.clone()) } else { Next::Idle };
        }
        let is_settled = self.proved.min(self.ceiling) <= self.proof.threshold;
        if !self.has_begun && (is_settled || self.cuts.version == 0) {
            // With nothing to choose by, the widest views are solved.
            let placement = layout.widest();
            self.has_begun = true;
            self.asked.insert(placement.clone());
            self.open.insert(placement.clone(), self.cuts.bound(layout, &placement));
            return exactly(layout, placement);
        }
        // Without an admissible policy there is nothing to go by.
        if self.cuts.version == 0 || self.best.value == f64::INFINITY {
            return Next::Idle;
        }
        if let Some(placement) = self.due.pop() {
            return if self.open.contains_key(&placement) { exactly(layout, placement) } else { Next::Working };
        }
        if is_settled {
            return Next::Idle;
        }
        let allowed = |placement: &SpotSet| !self.asked.contains(placement);
        if let Some(climb) = &mut self.climb {
            if !climb.step(layout, &self.cuts, &allowed) {
                let placement = climb.placement();
                self.climb = None;
                return self.ask(layout, placement);
            }
        } else if let Some(nearby) = &mut self.nearby {
            let has_more = nearby.step(layout, &self.cuts, &allowed);
            if nearby.has_moved {
                let placement = nearby.placement();
                self.look_nearby();
                return self.ask(layout, placement);
            }
            self.nearby.take_if(|_| !has_more);
        } else {
            self.branch(layout);
        }
        Next::Working
    }

    pub fn record(&mut self, layout: &Layout, purpose: Purpose, reply: Response) {
        match purpose {
            Purpose::Background => self.settle_background(&reply),
            Purpose::WithBackground(placement) => self.due.push(placement),
            Purpose::Exact(placement) if self.best.is_beaten_by(&reply) => {
                self.best = Best { odds: Odds::from([(placement, 1.0)]), value: reply.least, reply: Some(reply.found) };
                self.proof.threshold = self.proof.threshold.max(self.best.plus(self.tolerance / 2.0));
                self.look_nearby();
            }
            Purpose::Exact(_) => {}
        }
        if let Some(cut) = reply.cut {
            self.open.iter_mut().for_each(|(placement, bound)| *bound = bound.min(cut.at(&layout.seen(placement))));
            self.ceiling = self.ceiling.min(self.cuts.add(layout, cut));
        }
        self.open.retain(|_, bound| *bound > self.proof.threshold);
    }

    /// What no placement exceeds, whatever is pending.
    pub fn bound(&self) -> f64 {
        self.open.values().fold(self.proved.max(self.proof.threshold), |most, &bound| most.max(bound)).min(self.ceiling)
    }
}
