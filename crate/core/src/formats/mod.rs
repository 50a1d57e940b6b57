//! Reading and writing: the scenario's own JSON and links, and other tools' formats.

mod json;
mod link;
mod scenario;
