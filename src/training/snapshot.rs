//! A model and how far its run has got, in one file. `docs/training.md` gives the layout.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::checksum::{checked_body, with_checksum};
use super::model::Model;
use crate::files;

const MAGIC: &[u8] = b"FIVESNAP";
const VERSION: u8 = 3;
/// Its value has one output.
const FIRST_VERSION: u8 = 2;

pub(super) fn write(path: &Path, progress: &impl Serialize, model: &mut Model) -> Result<()> {
    let progress = serde_json::to_vec(progress)?;
    let length = u32::try_from(progress.len())?.to_le_bytes();
    files::write(
        path,
        with_checksum([MAGIC, &[VERSION], &length, &progress, &model.save()].concat()),
    )
}

/// `blank` makes a model of the right rules, to be filled.
pub(super) fn read<Progress: DeserializeOwned>(
    path: &Path,
    blank: impl FnOnce(&Progress) -> Model,
) -> Result<(Progress, Model)> {
    let read = || {
        let bytes = fs::read(path)?;
        let Some(&[version, ..]) = bytes.strip_prefix(MAGIC) else {
            bail!("it is not a Fivestone snapshot");
        };
        ensure!(
            (FIRST_VERSION..=VERSION).contains(&version),
            "its format is version {version}, and this program reads {FIRST_VERSION} to {VERSION}"
        );
        let parts = checked_body(&bytes).and_then(|body| {
            let (&length, rest) = body.get(MAGIC.len() + 1..)?.split_first_chunk()?;
            rest.split_at_checked(u32::from_le_bytes(length) as usize)
        });
        let (progress, numbers) = parts.context("it is damaged")?;
        let progress = serde_json::from_slice(progress)?;
        let mut model = blank(&progress);
        model.restore(numbers, version == FIRST_VERSION)?;
        Ok((progress, model))
    };
    read().with_context(|| format!("cannot go on from {}", path.display()))
}
