//! For `scripts/site`: writes the JavaScript that goes with the WebAssembly build, and a smaller
//! build that can only play.
//!
//! wasm-bindgen's own program would have to be installed in exactly the version of `Cargo.lock`.

use std::path::Path;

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
        .generate(folder)?;

    let folder = Path::new(folder);
    let mut playing = walrus::Module::from_file(folder.join("fivestone_bg.wasm"))?;
    playing.exports.remove("answerAny")?;
    walrus::passes::gc::run(&mut playing);
    playing.emit_wasm_file(folder.join("play.wasm"))
}
