//! The cap on ambush. It is a row for each exposed place, of which few may bind, so rows are generated as they are needed.

mod capped;
mod entries;

pub use capped::Capped;
pub use entries::{Entries, Odds, odds};
