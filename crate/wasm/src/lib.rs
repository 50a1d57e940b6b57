//! The boundary between the core and JavaScript.

use wasm_bindgen::prelude::*;

/// The program's version.
#[wasm_bindgen]
pub fn version() -> String {
    env!("CARGO_PKG_VERSION").into()
}
