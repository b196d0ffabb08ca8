//! For `scripts/site`: writes the JavaScript that goes with the WebAssembly build.
//!
//! wasm-bindgen's own program would have to be installed in exactly the version of `Cargo.lock`.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: glue MODULE FOLDER");
    };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .remove_name_section(true)
        .generate(folder)
}
