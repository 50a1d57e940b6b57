//! The boundary between the core and JavaScript, which only converts, and the charts.
//!
//! Requests and summaries cross through `serde-wasm-bindgen`, per-state data as typed arrays, and whatever a user
//! wrote as text, so that the core's own parser reads it.

mod chart;
mod convert;
mod files;
mod measure;
mod model;
mod outcome;
mod scene;
#[cfg(feature = "schema")]
pub mod schema;
mod search;
mod study;
