//! The loop: fully corrective Frank-Wolfe over the occupancy polytope.

use super::program::Program;
use super::search::{Found, Search};
use super::start::Start;
use super::steps::pause;

/// Minimises a program. `watch` sees every round, and returns whether what has been found is enough.
pub(super) async fn minimise(program: &Program, start: Start, mut watch: impl FnMut(&Found) -> bool) -> Found {
    let mut search = Search::new(program, start);

    // Atom: the occupancy measure of the oracle's policy, which is a point of the polytope.
    while let Some(atom) = search.measure().await {
        // Master: mix the atoms, and take its duals as prices once the oracle has little left to gain at the old ones.
        let plan = search.mix(&atom);
        let priced = search.reprice(&atom, plan);
        pause().await;

        // Oracle: one round of policy iteration at those prices.
        if !search.appraise(&atom) {
            continue;
        }
        pause().await;
        search.improve(&atom);
        pause().await;

        // Bound: when neither has anything left to gain, prove it.
        let closed = if priced && search.has_settled(&atom) { search.prove(&atom) } else { search.estimate(&atom) };
        search.found.rounds += 1;
        if watch(&search.found) || closed {
            break;
        }
        pause().await;
    }
    search.finish()
}
