//! Runs the loop on a program whose cap on ambush, if it has one, gets its rows as they are needed. Where the loop is
//! slow or stalls, it is given one guess of the barrier method to prove.
//!
//! A bound for fewer rows, or for their mean, holds for all of them. So the certificate is that of the last pass.

use std::sync::Arc;

use super::ambush::Capped;
use super::barrier::{Form, Guess, Turn};
use super::frank_wolfe::{Found, Rounds, Start, Stop, minimise, run};
use super::program::{Mix, Program};
use super::tuning::ambush::{NEAR, PATIENCE};
use super::tuning::barrier::FOR_PROOF;
use super::tuning::tolerance::CLOSED;

/// Minimises under every row of the cap. `watch` is as for the loop, and sees no mix that breaks the cap.
///
/// Unless the cap is known to be within reach, it soon gives up where no mix meets the rows, or the barrier fails.
pub async fn search(
    capped: &mut Capped,
    mut start: Start,
    can_be_met: bool,
    watch: impl FnMut(&Arc<Program>, &Found) -> bool,
) -> Found {
    // Without rows the loop is Newton's method itself, and the barrier has nothing to add.
    let barrier = if capped.has_cap() || !capped.program.rows.is_empty() { Turn::FRESH } else { Turn::TAKEN };
    let is_in_doubt = capped.has_cap() && !can_be_met;
    let mut search = Search { capped, is_in_doubt, watch, has_enough: false, rounds: 0, barrier };
    loop {
        let mut found = search.pass(start).await;
        search.rounds += found.rounds;
        found.rounds = search.rounds;
        let Some(mix) = found.mix.take_if(|mix| !search.capped.allows(mix)) else { return found };
        if search.has_enough {
            return Found { stop: Stop::Interrupted, ..found };
        } else if !search.capped.has_room() {
            return Found { stop: Stop::TooManyRows, ..found };
        }
        start = search.capped.add_rows_for(&mix, found);
    }
}

struct Search<'a, W> {
    capped: &'a mut Capped,
    /// Whether there is a cap that may be out of reach.
    is_in_doubt: bool,
    watch: W,
    /// What `watch` last said.
    has_enough: bool,
    /// Those of the passes that have ended.
    rounds: usize,
    barrier: Turn,
}

impl<W: FnMut(&Arc<Program>, &Found) -> bool> Search<'_, W> {
    /// Runs the loop on the rows so far. If the barrier's turn comes to nothing, the loop goes on where it was, unless
    /// the cap is in doubt.
    async fn pass(&mut self, start: Start) -> Found {
        let program = self.capped.program.clone();
        let (mut rounds, mut last_cost, mut is_over) = (Rounds::new(&program, start), f64::INFINITY, false);
        loop {
            let stop = run(&mut rounds, |found| {
                is_over = self.ends_pass(found, std::mem::replace(&mut last_cost, found.cost()));
                self.barrier.spend(1 + self.capped.count());
                // Where the cap may be out of reach, that is quicker to find out.
                is_over || (self.barrier.is_due() && (found.mix.is_some() || !self.is_in_doubt))
            })
            .await;
            let is_slow = stop == Stop::Interrupted && !is_over;
            if stop == Stop::Stalled {
                self.barrier.spend(usize::MAX);
            }
            if (is_slow || stop == Stop::Stalled) && self.barrier.is_due() {
                let whole = self.capped.with_every_row();
                if let Some(guess) = self.barrier.take(Form::new(&whole)).await
                    && let Some(found) = prove(guess, &whole, self.capped).await
                {
                    return Found { rounds: rounds.found.rounds + found.rounds, ..found };
                } else if self.is_in_doubt && self.barrier.is_taken() {
                    return Found { mix: None, ..rounds.finish(stop) };
                }
            }
            if !is_slow {
                return rounds.finish(stop);
            }
        }
    }

    /// Shows a round to `watch`. A pass also ends once its mix is good enough to show which rows it lacks.
    fn ends_pass(&mut self, found: &Found, last_cost: f64) -> bool {
        let (capped, cost) = (&*self.capped, found.cost());
        let is_broken = found.mix.as_ref().is_some_and(|mix| !capped.allows(mix));
        let mix = found.mix.clone().filter(|_| !is_broken);
        self.has_enough =
            (self.watch)(&capped.program, &Found { mix, rounds: self.rounds + found.rounds, ..found.clone() });
        let is_near = (last_cost - cost).max(cost - found.lagrangian) <= NEAR * capped.program.scale(cost);
        let is_lost = self.is_in_doubt && found.mix.is_none() && found.rounds >= PATIENCE;
        self.has_enough || is_lost || (is_broken && is_near && capped.has_room())
    }
}

/// Starts the loop at a guess for the `whole` program. The cap is then one row: the mean entries at the guessed prices,
/// which has the same optimum. If the gap closes, `capped` is left with that row.
async fn prove(guess: Guess, whole: &Program, capped: &mut Capped) -> Option<Found> {
    let (mut program, mut prices) = capped.with_mean_row(whole, &guess.prices);
    let tolerance = program.tolerance;
    program.tolerance *= FOR_PROOF;
    program.make_valid(&mut prices.rows, 0.0);

    let atoms: Vec<_> = guess.atoms(&program).collect();
    let is_admissible = |mix: &Mix| program.allows(&mix.usage) && capped.allows(mix);
    let guessed = atoms.iter().map(|atom| Mix::of(&program, atom.clone())).find(is_admissible);
    let closes = |mix: &Mix, bound: f64| mix.cost - bound <= CLOSED * tolerance * program.scale(mix.cost);

    // An unbounded program may have a guess too, and its loop must not go on for ever.
    let guessed_cost = Mix::of(&program, atoms.first()?.clone()).cost;
    let is_refuted = |found: &Found| found.cost() < guessed_cost - NEAR * program.scale(guessed_cost);

    let start = Start::at(atoms[0].policy.clone(), atoms[0].visits.clone());
    let mut found = minimise(&program, Start { prices: Some(prices), atoms, ..start }, |found| {
        is_refuted(found) || guessed.as_ref().is_some_and(|mix| closes(mix, found.bound))
    })
    .await;
    let own = found.mix.take().filter(is_admissible);
    let mix = guessed.into_iter().chain(own).find(|mix| closes(mix, found.bound))?;
    capped.program = Arc::new(program);
    Some(Found { mix: Some(mix), stop: Stop::Closed, ..found })
}
