//! The game on the board as a new .psq file.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::sitting::Sitting;
use crate::formats::psq::Psq;
use crate::formats::text;
use crate::rules::Side;

pub(super) fn write_psq(sitting: &Sitting, folder: &Path) -> Result<PathBuf> {
    let settings = sitting.settings;
    let name = |side| match settings.computer() {
        Some(computer) if computer == side => format!("Fivestone {}", settings.level),
        _ => "Human".to_owned(),
    };
    let moves = sitting.game.moves().iter();
    let psq = Psq {
        size: settings.size,
        moves: moves.map(|&point| (point, 0)).collect(),
        names: Some(Side::BOTH.map(name)),
    };
    let path = unused_path(folder, "fivestone", "psq");
    text::create(&path)?
        .write_all(psq.to_string().as_bytes())
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}

/// The first of `stem-1.extension`, `stem-2.extension`... that is not in `folder`.
pub(super) fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    (1_u64..)
        .map(|number| folder.join(format!("{stem}-{number}.{extension}")))
        .find(|path| path.symlink_metadata().is_err())
        .expect("a folder holds fewer files than there are numbers")
}
