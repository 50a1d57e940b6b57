//! Prints the JSON Schema from which the JavaScript types are generated.

fn main() {
    println!("{:#}", veilwalk_wasm::schema::boundary());
}
