//! The weights after each epoch, kept beside the output so that a killed run can go on.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::engine::nnue::Weights;
use crate::files;

/// Each is an ordinary weights file, named `OUT.FINGERPRINT-EPOCH`. The last epoch's is `OUT`.
pub(crate) struct Checkpoints<'a> {
    pub out: &'a Path,
    /// Of the games and settings: a run never goes on from another's checkpoint.
    pub fingerprint: u64,
    pub epochs: usize,
}

impl Checkpoints<'_> {
    /// Fails now if saving would fail after the first epoch.
    pub fn check(&self) -> Result<()> {
        let trial = self.out.with_added_extension("unfinished");
        fs::write(&trial, [])
            .and_then(|()| fs::remove_file(&trial))
            .with_context(|| format!("cannot write {}", self.out.display()))
    }

    /// The newest, and its epoch.
    pub fn newest(&self) -> Result<Option<(Weights, usize)>> {
        let epoch = (1..self.epochs).rfind(|&epoch| self.path(epoch).exists());
        epoch
            .map(|epoch| Ok((files::read_weights(&self.path(epoch))?, epoch)))
            .transpose()
    }

    /// Takes the place of the one before.
    pub fn save(&self, weights: &Weights, epoch: usize) -> Result<()> {
        let path = self.path(epoch);
        files::write(&path, weights.encode())?;
        if epoch > 1 {
            let older = self.path(epoch - 1);
            fs::remove_file(&older)
                .unwrap_or_else(|error| log::warn!("{}: {error}", older.display()));
        }
        Ok(())
    }

    fn path(&self, epoch: usize) -> PathBuf {
        if epoch == self.epochs {
            self.out.to_owned()
        } else {
            self.out
                .with_added_extension(format!("{:016x}-{epoch}", self.fingerprint))
        }
    }
}
