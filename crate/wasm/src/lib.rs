//! The engine: the WebAssembly module with all that a scenario or a link needs, and the charts. It only converts.
//!
//! Requests and summaries cross through `serde-wasm-bindgen`, per-state data as typed arrays, and whatever a user
//! wrote as text, so that the core's own parser reads it.

mod figure;
mod library;
mod measure;
mod mission;
mod model;
mod outcome;
mod plan;
mod rules;
mod runs;
mod scene;
#[cfg(feature = "schema")]
pub mod schema;
mod search;
mod study;
mod text;
mod watch;
