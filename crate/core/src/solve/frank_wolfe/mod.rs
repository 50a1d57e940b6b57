//! The loop: fully corrective Frank-Wolfe over the occupancy polytope, which is Dantzig-Wolfe column generation with a
//! box step on the duals. It knows no objective and no particular limit.

mod advantage;
mod certificate;
mod found;
mod log;
mod master;
mod oracle;
mod rounds;
mod stall;
#[cfg(test)]
mod tests;

pub use advantage::Advantages;
pub use certificate::Certificate;
pub use found::{Found, Stop};
pub use oracle::{Oracle, Start};
use rounds::Reply;
pub use rounds::Rounds;

pub use self::log::TARGET as LOG_TARGET;

use super::program::Program;
use crate::job::pause;

/// Minimises a program. `watch` sees every round, and returns whether what has been found is enough.
pub async fn minimise(program: &Program, start: Start, watch: impl FnMut(&Found) -> bool) -> Found {
    let mut rounds = Rounds::new(program, start);
    let stop = run(&mut rounds, watch).await;
    rounds.finish(stop)
}

/// The loop itself. After `watch` has interrupted it, it can be run again.
pub async fn run(rounds: &mut Rounds<'_>, mut watch: impl FnMut(&Found) -> bool) -> Stop {
    while let Some(reply) = rounds.ask_oracle().await {
        // Atom: the occupancy measure of the oracle's policy, unless that has found a cycle of negative cost.
        let atom = match reply {
            Reply::Point(atom) => atom,
            Reply::Ray(ray) => {
                rounds.cut_off(ray).await;
                continue;
            }
        };

        // Master: mix the atoms, and move the prices once the oracle has little left to gain at the old ones.
        let priced = rounds.correct(&atom).await;
        pause().await;

        // Oracle: one round of policy iteration at those prices.
        if !rounds.evaluate(&atom) {
            continue;
        }
        pause().await;
        rounds.improve(&atom);
        pause().await;

        // Certificate: when neither has anything left to gain, prove it.
        let closed =
            if priced && rounds.has_settled(&atom) { rounds.prove(&atom).await } else { rounds.estimate(&atom) };
        rounds.end_round(&atom);
        if watch(&rounds.found) || closed {
            return if closed { Stop::Closed } else { Stop::Interrupted };
        }
        pause().await;
    }
    Stop::Stalled
}
