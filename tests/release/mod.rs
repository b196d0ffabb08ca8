//! Files that release 0.1.0 wrote.

use std::path::{Path, PathBuf};
use std::process::Command;

/// Unpacks a short run of `learn` on Caro and Renju into `parent`. Its weights are of version 3.
pub fn folder_of_learn(parent: &Path) -> PathBuf {
    let archive = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/learn-2.tar.xz");
    let mut tar = Command::new("tar");
    assert!(
        tar.args(["-xf", archive])
            .current_dir(parent)
            .status()
            .unwrap()
            .success()
    );
    parent.join("work")
}
