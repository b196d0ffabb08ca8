//! Weights files.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::engine::nnue::Weights;

const MAX_WEIGHTS_MIB: u64 = 16;

pub(crate) fn read_weights(path: &Path) -> Result<Weights> {
    let read = || {
        let (mut bytes, limit) = (Vec::new(), MAX_WEIGHTS_MIB << 20);
        File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() as u64 <= limit,
            "it is larger than {MAX_WEIGHTS_MIB} MiB"
        );
        Ok(Weights::from_bytes(&bytes)?)
    };
    read().with_context(|| format!("cannot use the weights in {}", path.display()))
}
