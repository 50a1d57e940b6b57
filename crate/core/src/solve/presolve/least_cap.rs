//! The least cap that can be met: the value of a game in which the agent picks a policy, and the adversary a place.
//!
//! An LP mixes the agent's replies so far, which bounds the value from above, and its duals are the adversary's odds. The
//! loop then finds the reply to those odds, and its certificate bounds the value from below.

use std::collections::BTreeMap;

use good_lp::solvers::{DualValues, SolutionWithDual};
use good_lp::{Expression, ProblemVariables, Solution, SolverModel, constraint, microlp, variable};

use super::Feasible;
use super::limit::{NEAR, TIGHT};
use crate::base::reason::LEAST_CAP_GAP;
use crate::job::pause;
use crate::linear::add_multiple;
use crate::measure::ALLOWANCE;
use crate::solve::ambush::{Entries, Odds, odds};
use crate::solve::barrier::{Form, Turn};
use crate::solve::frank_wolfe::minimise;
use crate::solve::program::{Goal, Mix, Polytope, Program};
use crate::solve::tuning::ambush::{CROWDING, MOST_REPLIES};
use crate::solve::warm::Checkpoint;
use crate::{Problem, State};

/// The least probability that is not the LP solver's rounding.
const NEGLIGIBLE: f64 = 1e-9;

/// What is known of the least cap of a region's policies, under the other limits.
#[derive(Clone, Debug)]
pub struct LeastCap {
    /// No policy meets the adversary less often than `least` at these odds.
    pub odds: Odds,
    pub least: f64,
    /// Weights for every action, of a policy that enters no exposed place more often than `achievable`.
    pub policy: Vec<f64>,
    pub achievable: f64,
}

impl LeastCap {
    /// Searches until a policy has slack under `cap`, or the least cap is known.
    pub async fn find(problem: &Problem, feasible: &Feasible, cap: f64) -> Self {
        let polytope = feasible.polytope(problem);
        let entries = Entries::new(problem, &polytope);
        let mut known = Self { odds: Vec::new(), least: 0.0, policy: feasible.policy.to_vec(), achievable: f64::MAX };
        let (mut game, mut barrier) = (Game::default(), Turn::FRESH);
        let mut last = None;
        let mut reply_to = async |odds: &Odds| {
            let goal = Goal::linear(entries.coefficients(odds));
            let program = feasible.program(problem, &polytope, goal, 0.1 * NEAR, |_| true);
            let mut start = feasible.start(problem, &program);
            last.iter().for_each(|last: &Checkpoint| last.warm(problem.mdp(), problem.mdp(), &program, &mut start));
            let mut found = minimise(&program, start, |_| false).await;
            last = Checkpoint::new(&program, &mut found);
            (program, found)
        };
        for turn in 0..MOST_REPLIES {
            // A reply to the duals alone avoids only their few places, and crowds the next ones.
            let is_plain = turn % 2 == 0;
            let odds = if is_plain { game.odds.clone() } else { game.odds_with_crowds() };
            let (program, found) = reply_to(&odds).await;
            if is_plain && found.bound > known.least {
                known.least = found.bound;
                known.odds = odds;
            }
            let Some(reply) = found.mix else { break };
            game.replies.push((entries.of(&polytope, &reply), reply));
            pause().await;
            let Some(mix) = game.solve(&program).await else { break };
            known.keep(problem, &polytope, &mix, &game.entries);
            let gap = if known.refutes(cap) { LEAST_CAP_GAP * known.achievable } else { NEAR };
            if known.has_slack(cap) || known.achievable - known.least <= gap {
                break;
            }
            barrier.spend(found.rounds + game.places.len());
            if barrier.is_due()
                && let Some((odds, mix)) = guess(problem, feasible, &entries, &mut barrier).await
            {
                mix.inspect(|mix| known.keep(problem, &polytope, mix, &entries.of(&polytope, mix)));
                // These odds are too rough to say which actions a cap without slack rules out.
                let least = reply_to(&odds).await.1.bound;
                if least > known.least.max(cap + ALLOWANCE) {
                    (known.least, known.odds) = (least, odds);
                }
            }
        }
        if !known.has_slack(cap) && !known.refutes(cap) {
            // The duals name one bottleneck of several, and facial reduction needs them all.
            let mut bottlenecks: Vec<State> = (0..game.entries.len()).collect();
            let is_full = |entries: f64| entries >= cap * (1.0 - TIGHT);
            bottlenecks.retain(|&place| game.replies.iter().all(|reply| is_full(reply.0[place])));
            let mut count = 0;
            while std::mem::replace(&mut count, bottlenecks.len()) != count && count > 0 {
                let odds = normalised(bottlenecks.iter().map(|&place| (place, 1.0)));
                let reply = reply_to(&odds).await.1.mix.map(|reply| entries.of(&polytope, &reply));
                bottlenecks.retain(|&place| reply.as_ref().is_some_and(|entries| is_full(entries[place])));
            }
            known.share_odds_with(&bottlenecks);
        }
        known
    }

    /// Takes a mix, with its entries into every place, if it is the best so far.
    fn keep(&mut self, problem: &Problem, polytope: &Polytope, mix: &Mix, entries: &[f64]) {
        let most = entries.iter().copied().fold(0.0, f64::max);
        if most < self.achievable {
            self.achievable = most;
            polytope.export(problem, &mix.policy(polytope), &mut self.policy);
        }
    }

    /// Gives some places up to half of the odds. Each one's share is a power of two, so that their sum is exact.
    fn share_odds_with(&mut self, places: &[State]) {
        let share = 0.5 / places.len().next_power_of_two() as f64;
        let kept = 1.0 - share * places.len() as f64;
        let mut odds: BTreeMap<State, f64> = self.odds.iter().map(|&(place, own)| (place, kept * own)).collect();
        places.iter().for_each(|&place| *odds.entry(place).or_default() += share);
        self.odds = odds.into_iter().collect();
    }

    pub fn has_slack(&self, cap: f64) -> bool {
        self.achievable < cap - NEAR
    }

    pub fn refutes(&self, cap: f64) -> bool {
        self.least > cap + ALLOWANCE
    }
}

/// The barrier method's guess at the adversary's odds, and at the agent's policy if that meets the other limits.
async fn guess(
    problem: &Problem,
    feasible: &Feasible,
    entries: &Entries,
    turn: &mut Turn,
) -> Option<(Odds, Option<Mix>)> {
    let polytope = feasible.polytope(problem);
    let goal = Goal::linear(vec![0.0; polytope.actions.len()]);
    let program = feasible.program(problem, &polytope, goal, 0.1 * LEAST_CAP_GAP, |_| true);
    let whole = program.with_limits(entries.rows(&polytope, 0.0).collect());
    let guess = turn.take(Form::least_excess(&whole, program.rows.len()..whole.rows.len())).await?;
    let odds = normalised(odds(&whole, &guess.prices).0.into_iter());
    let atom = guess.atoms(&program).find(|atom| program.allows(&atom.usage));
    Some((odds, atom.map(|atom| Mix::of(&program, atom))))
}

#[derive(Default)]
struct Game {
    /// Each with its entries into every place.
    replies: Vec<(Vec<f64>, Mix)>,
    /// The places that have a row in the LP.
    places: Vec<State>,
    /// The last solution's odds, and its mix's entries into every place.
    odds: Odds,
    entries: Vec<f64>,
}

impl Game {
    /// The mix of the replies whose busiest place is least busy. `None` if the LP solver fails.
    async fn solve(&mut self, program: &Program) -> Option<Mix> {
        let mut shares = vec![1.0 / self.replies.len() as f64; self.replies.len()];
        let mut value = f64::NEG_INFINITY;
        // Rows that did not bind come back if they are needed.
        self.places = self.odds.iter().map(|&(place, _)| place).collect();
        loop {
            self.entries = vec![0.0; self.replies[0].0.len()];
            self.replies.iter().zip(&shares).for_each(|(own, &share)| add_multiple(&mut self.entries, share, &own.0));
            let is_over = |place: &State| self.entries[*place] > value + NEGLIGIBLE && !self.places.contains(place);
            let mut over: Vec<State> = (0..self.entries.len()).filter(is_over).collect();
            if over.is_empty() && value.is_finite() {
                break;
            }
            over.sort_by(|&a, &b| self.entries[b].total_cmp(&self.entries[a]));
            over.truncate(self.replies.len());
            self.places.extend(over);
            (value, shares) = self.solve_once()?;
            pause().await;
        }
        let used = self.replies.iter().zip(shares).filter(|&(_, share)| share > 0.0);
        let parts = used.flat_map(|((_, mix), share)| mix.parts.iter().map(move |(atom, w)| (atom.clone(), w * share)));
        Some(Mix::new(program, parts.collect()))
    }

    /// `min t` such that no place with a row has more entries than t. Returns t and the replies' shares.
    fn solve_once(&mut self) -> Option<(f64, Vec<f64>)> {
        let mut variables = ProblemVariables::new();
        let most = variables.add(variable().min(0));
        let shares = variables.add_vector(variable().min(0), self.replies.len());
        let mut lp = variables.minimise(most).using(microlp).set_presolve(false);
        lp.add_constraint(constraint!(shares.iter().sum::<Expression>() == 1));
        let row = |&place: &State| {
            let terms = self.replies.iter().map(|reply| reply.0[place]).zip(&shares);
            let entries: Expression = terms.filter(|term| term.0 > NEGLIGIBLE).map(|(own, &share)| own * share).sum();
            lp.add_constraint(constraint!(entries <= most))
        };
        let rows: Vec<_> = self.places.iter().map(row).collect();
        let mut solution = lp.solve().ok()?;
        let value = solution.value(most);
        let shares: Vec<f64> = shares.iter().map(|&share| solution.value(share).max(0.0)).collect();
        let duals = solution.compute_dual();
        self.odds = normalised(self.places.iter().copied().zip(rows.into_iter().map(|row| duals.dual(row).abs())));
        let total: f64 = shares.iter().sum();
        total.is_normal().then(|| (value, shares.iter().map(|share| share / total).collect()))
    }

    /// The last odds, with a share for every place that is all but as busy.
    fn odds_with_crowds(&self) -> Odds {
        let most = self.entries.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        let mut weights: Vec<f64> = self.entries.iter().map(|entries| (entries / most).powi(CROWDING.1)).collect();
        let crowds: f64 = weights.iter().sum();
        self.odds.iter().for_each(|&(place, share)| weights[place] += share * crowds * (CROWDING.0.recip() - 1.0));
        normalised(weights.into_iter().enumerate())
    }
}

fn normalised(weights: impl Iterator<Item = (State, f64)>) -> Odds {
    let weights: Odds = weights.filter(|&(_, weight)| weight > NEGLIGIBLE).collect();
    let total: f64 = weights.iter().map(|&(_, weight)| weight).sum();
    weights.into_iter().map(|(place, weight)| (place, weight / total)).collect()
}
