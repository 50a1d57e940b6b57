//! How large an input may be. WebAssembly has 4 GB of memory at most, so it gets the lower number of each pair.
#![allow(missing_docs, reason = "each limit says what it counts")]

use crate::{Error, Result};

/// The most there may be of something.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// The largest count allowed.
    pub most: usize,
    what: &'static str,
}

const fn limit(native: usize, wasm: usize, what: &'static str) -> Limit {
    Limit { most: if cfg!(target_family = "wasm") { wasm } else { native }, what }
}

/// The size of a file, after unpacking.
pub const FILE_BYTES: Limit = limit(2_000_000_000, 250_000_000, "bytes in a file");
pub const LINK_BYTES: Limit = limit(32_000_000, 32_000_000, "bytes of scenario in a link");
pub const STATES: Limit = limit(10_000_000, 600_000, "states");
pub const ACTIONS: Limit = limit(50_000_000, 5_000_000, "actions");
pub const TRANSITIONS: Limit = limit(150_000_000, 15_000_000, "transitions");
pub const CELLS: Limit = limit(100_000_000, 25_000_000, "cells or pixels in a map");
pub const CAMERAS: Limit = limit(1_000, 1_000, "cameras");
pub const CAMERA_RANGE: Limit = limit(300, 300, "cells of a camera's range");
pub const SIGHTINGS: Limit = limit(50_000_000, 10_000_000, "candidates times cells in a camera's range");
pub const COSTS: Limit = limit(1_000, 1_000, "costs or rewards");
pub const BUDGETS: Limit = limit(40, 40, "budgets");
/// Each gate is a row of the master LP, and past this many one LP takes seconds, which no time limit can interrupt.
pub const GATES: Limit = limit(500, 500, "gates");
pub const DESTINATIONS: Limit = limit(20, 20, "other destinations");
/// The rows that a solve generates for a cap on ambush. Like gates, each is a row of the master LP.
pub const AMBUSH_ROWS: Limit = limit(100, 100, "rows for the cap on ambush");
pub const COST_ENTRIES: Limit = limit(250_000_000, 25_000_000, "costs times actions");
pub const ARRAY_ENTRIES: Limit = limit(250_000_000, 30_000_000, "numbers in an array");
pub const EDGE_ATTRIBUTES: Limit = limit(1_000, 1_000, "attributes of edges");
pub const XML_NESTING: Limit = limit(100, 100, "XML elements inside one another");
pub const MEMBERS: Limit = limit(10_000, 10_000, "files in an archive");
pub const SOURCE_BYTES: Limit = limit(50_000_000, 10_000_000, "bytes of PRISM source");
pub const NESTING: Limit = limit(400, 400, "levels of brackets, operators and formulas inside one another");
pub const TERMS: Limit = limit(20_000_000, 4_000_000, "terms once formulas and copied modules are written out");
pub const MODULES: Limit = limit(1_000, 1_000, "modules");
pub const VARIABLES: Limit = limit(10_000, 10_000, "variables");
pub const NAME_BYTES: Limit = limit(2_000_000_000, 250_000_000, "bytes in the names of states");
pub const INITIAL_WORK: Limit = limit(1_000_000_000, 200_000_000, "steps in the search for initial states");
pub const STOPS: Limit = limit(250, 250, "stops");
pub const FORMULA_BYTES: Limit = limit(100_000, 100_000, "bytes in a formula");
pub const FORMULA_NESTING: Limit = limit(100, 100, "brackets and operators inside one another");
pub const FORMULA_LABELS: Limit = limit(500, 500, "labels in a formula");
pub const OBLIGATIONS: Limit = limit(1_000, 1_000, "temporal operators in a mission, where F<=k counts as k");
pub const STAGES: Limit = limit(50_000, 50_000, "stages in a mission");
pub const DIAGRAM_WORK: Limit = limit(900_000, 900_000, "cases to tell apart in a mission's automaton");
pub const MINIMISING_WORK: Limit = limit(30_000_000, 30_000_000, "steps to minimise a mission's automaton");
pub const PRODUCT_STATES: Limit = limit(2_000_000, 600_000, "states over all stages of a mission");

impl Limit {
    /// Refuses a count that is past the limit.
    pub fn check(self, count: usize) -> Result<()> {
        if count > self.most { Err(self.refusal()) } else { Ok(()) }
    }

    pub fn refusal(self) -> Error {
        let hint = if cfg!(target_family = "wasm") { " in the browser" } else { "" };
        Error::new(format!("too many {}: the limit{hint} is {}", self.what, self.most))
    }
}
