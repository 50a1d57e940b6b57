//! Warm starts.

#[derive(Debug)]
pub(super) struct Memory;
