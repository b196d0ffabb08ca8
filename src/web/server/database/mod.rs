//! The file that holds the rooms, in redb. Only its owner can read it, since it has the seats' secrets.

mod tables;
#[cfg(test)]
mod tests;

use std::fs::{DirBuilder, File};
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use redb::ReadableDatabase;

use super::limit::{Limit, Shortage};
use super::visitor::Visitor;
use crate::files::Lock;
pub(super) use tables::SWEEP_INTERVAL;
use tables::Tables;

const FILE_NAME: &str = "rooms.redb";
const CACHE_BYTES: usize = 16 << 20;

/// Tells by a room's name whether someone is in it. Such a room is never deleted.
pub(super) type IsOccupied<'a> = &'a dyn Fn(&str) -> bool;

/// A room to be written.
pub(super) struct Change {
    pub name: String,
    pub json: String,
    pub has_moves: bool,
    /// If the room is new, it counts towards this visitor's share.
    pub by: Visitor,
}

pub(super) struct Database {
    path: PathBuf,
    limit: Limit,
    /// After a failure redb refuses everything until it is opened again.
    open: Option<redb::Database>,
    /// Keeps a second server out, also while the file is closed.
    _lock: Lock,
}

pub(super) fn is_data_folder(folder: &Path) -> bool {
    folder.join(FILE_NAME).exists()
}

impl Database {
    pub fn open(folder: &Path, limit: Limit) -> Result<Self> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        builder.mode(0o700);
        let created = builder.recursive(true).create(folder);
        created.with_context(|| format!("cannot create {}", folder.display()))?;
        let path = folder.join(FILE_NAME);
        let mut database = Self {
            _lock: Lock::beside(&path)?,
            path,
            limit,
            open: None,
        };
        database.write(tables::upgrade)?;
        Ok(database)
    }

    pub fn load(&mut self, name: &str) -> Result<Option<String>> {
        self.with(|database| tables::load(&database.begin_read()?, name))
    }

    /// Writes them in one durable step. A shortage is for a new room that found no place.
    pub fn save(
        &mut self,
        changes: &[Change],
        now: SystemTime,
        is_occupied: IsOccupied,
    ) -> Result<Vec<Result<(), Shortage>>> {
        let limit = self.limit;
        self.write(|transaction| {
            let mut tables = Tables::open(transaction)?;
            let save = |change| tables.save(change, seconds(now), limit, is_occupied);
            changes.iter().map(save).collect()
        })
    }

    /// Deletes the rooms that have been idle for too long.
    pub fn expire(&mut self, now: SystemTime, is_occupied: IsOccupied) -> Result<()> {
        self.write(|transaction| Tables::open(transaction)?.expire(seconds(now), is_occupied))
    }

    fn write<Output>(
        &mut self,
        work: impl FnOnce(&redb::WriteTransaction) -> Result<Output>,
    ) -> Result<Output> {
        self.with(|database| {
            let transaction = database.begin_write()?;
            let output = work(&transaction)?;
            transaction.commit()?;
            Ok(output)
        })
    }

    fn with<Output>(
        &mut self,
        work: impl FnOnce(&redb::Database) -> Result<Output>,
    ) -> Result<Output> {
        let attempt = || -> Result<Output> {
            let database = match self.open.take() {
                Some(database) => database,
                None => {
                    make_private(&self.path)?;
                    let mut builder = redb::Database::builder();
                    builder.set_cache_size(CACHE_BYTES).create(&self.path)?
                }
            };
            let output = work(&database)?;
            self.open = Some(database);
            Ok(output)
        };
        attempt().with_context(|| self.path.display().to_string())
    }
}

/// Creates the file if need be. On Windows it has its folder's permissions.
fn make_private(path: &Path) -> Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    options.mode(0o600);
    options.append(true).create(true).open(path)?;
    #[cfg(unix)]
    if path.metadata()?.permissions().mode() & 0o077 != 0 {
        let changed = std::fs::set_permissions(path, PermissionsExt::from_mode(0o600));
        changed.context("others can read it, and its mode cannot be changed")?;
    }
    Ok(())
}

fn seconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH)
        .unwrap_or_default()
        .as_secs()
}
