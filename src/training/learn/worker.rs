//! A worker plays what the learner orders, with its latest weights. It may be killed at any time.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;

use super::folder::Folder;
use super::inbox;
use super::orders::Orders;
use super::schedule::RunLimits;
use crate::training::selfplay::play_itself;
use crate::{files, jobs};

/// Rounds to a file.
const ROUNDS: u64 = 2;
const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// `progress` hears of the games so far after each file, and of `None` when a wait begins.
pub(crate) fn work(
    root: &Path,
    limits: &RunLimits,
    mut progress: impl FnMut(Option<u64>),
) -> Result<()> {
    ensure!(root.is_dir(), "there is no folder {}", root.display());
    let folder = Folder::at(root);
    let (mut played, mut is_waiting, mut last) = (0, false, Duration::ZERO);
    while limits.games_left(played) > 0 && !limits.must_stop_before(last) {
        if !folder.orders.exists() || inbox::is_full(&folder.inbox)? {
            if !std::mem::replace(&mut is_waiting, true) {
                progress(None);
            }
            std::thread::sleep(POLL_INTERVAL);
            continue;
        }
        let (started, clock) = (Instant::now(), ProcessTime::now());
        let orders = Orders::read(&folder.orders)?;
        let weights = Arc::new(files::read_weights(&folder.latest)?);
        let header = orders.header(RandomState::new().hash_one(std::process::id()), 0);
        ensure!(
            weights.rules().contains(&header.rule),
            "{} is not for {}",
            folder.latest.display(),
            header.rule
        );
        let count = (ROUNDS * limits.round(header.nodes)).min(limits.games_left(played));
        let games = jobs::map(limits.threads, 0..count, |number| {
            play_itself(header, number, &weights)
        })?;
        inbox::deliver(&folder.inbox, header, &games, clock.elapsed())?;
        (played, is_waiting, last) = (played + count, false, started.elapsed());
        progress(Some(played));
    }
    Ok(())
}
