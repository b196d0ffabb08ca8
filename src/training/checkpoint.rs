//! A run of `train`, which is saved beside its output after each epoch so that it can go on.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::dataset::{Dataset, Epoch};
use super::model::Model;
use super::snapshot;
use crate::engine::nnue::Weights;
use crate::files::{self, Lock};

/// Runs the epochs that are left, and tells `progress` of each, with its number.
///
/// An epoch leaves its weights as `OUT.FINGERPRINT-EPOCH` and the model as
/// `OUT.FINGERPRINT.snapshot`. The last leaves only `OUT`.
pub(crate) fn train(
    dataset: &Dataset,
    from: Option<&Weights>,
    out: &Path,
    mut progress: impl FnMut(usize, Epoch),
) -> Result<()> {
    let _lock = Lock::beside(out)?;
    // A run never goes on from one with other games or settings.
    let fingerprint = fxhash::hash64(&(dataset.fingerprint, from.map(Weights::checksum)));
    let beside = |ending: String| out.with_added_extension(format!("{fingerprint:016x}{ending}"));
    let (snapshot, weights_of) = (beside(".snapshot".into()), |epoch| {
        beside(format!("-{epoch}"))
    });
    let new_model = |start| Model::new(&dataset.rules, start, 0);

    let newest = (1..dataset.epochs).rfind(|&epoch| weights_of(epoch).exists());
    let (finished, mut model) = match newest {
        _ if snapshot.exists() => snapshot::read(&snapshot, |_| new_model(None))?,
        Some(epoch) => (
            epoch,
            Model::new(
                &dataset.rules,
                Some(&files::read_weights(&weights_of(epoch))?),
                0,
            ),
        ),
        None => (0, new_model(from)),
    };
    for number in finished + 1..=dataset.epochs {
        let epoch = dataset.train(&mut model, number, from.is_some());
        let weights = model.export().encode();
        if number < dataset.epochs {
            files::write(&weights_of(number), weights)?;
            snapshot::write(&snapshot, &number, &mut model)?;
        } else {
            files::write(out, weights)?;
            discard(snapshot.clone());
        }
        discard(weights_of(number - 1));
        progress(number, epoch);
    }
    Ok(())
}

fn discard(path: PathBuf) {
    if let Err(error) = fs::remove_file(&path) {
        log::debug!("{}: {error}", path.display());
    }
}
