//! Runs wasm-bindgen's generator. As a member of the workspace it always has the version that `Cargo.lock` gives the
//! `wasm-bindgen` crate, which the generator requires, and nobody has to install it.
//!
//! It also writes `veilwalk_lean.wasm`: the same module, for the same bindings, without what the page's first solved
//! picture does not need.

use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

/// The charts, and the readers and writers of files.
const LOADED_LATER: [&str; 11] = [
    "drawChart",
    "chartSvg",
    "read",
    "scene_readPolicy",
    "scene_select",
    "scene_overridden",
    "scene_exportModel",
    "scene_exportChain",
    "scene_report",
    "scene_policyCsv",
    "scene_runsCsv",
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [compiled, folder] = arguments.as_slice() else {
        return Err("usage: veilwalk-bindgen MODULE.wasm FOLDER".into());
    };
    // Without a default path the bindings do not use `import.meta`, so they also run in a classic worker.
    let mut output = Bindgen::new()
        .input_path(compiled)
        .out_name("veilwalk")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate_output()?;
    output.emit(folder)?;

    let module = output.wasm_mut();
    for name in LOADED_LATER {
        module.exports.remove(name)?;
    }
    walrus::passes::gc::run(module);
    Ok(module.emit_wasm_file(Path::new(folder).join("veilwalk_lean.wasm"))?)
}
