//! The database's file. Only its owner can read it, since it has the seats' secrets.

use std::fs::{DirBuilder, File};
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Instant, SystemTime};

use anyhow::{Context, Result};
use redb::{ReadableDatabase, WriteTransaction};

use super::tables::{self, Admission, IsOccupied, RoomTables, RoomUpdate};
use crate::files::Lock;
use crate::web::server::quota::Quota;
use crate::web::server::uptime::{StoredUptime, Uptime};

const FILE_NAME: &str = "rooms.redb";
const CACHE_BYTES: usize = 16 << 20;

pub(crate) struct Database {
    path: PathBuf,
    quota: Quota,
    uptime: Uptime,
    stored_uptime: StoredUptime,
    /// `None` after a failure, since redb then refuses everything until it is opened again.
    open: Option<redb::Database>,
    /// Keeps a second server out, also while the file is closed.
    _lock: Lock,
}

pub(crate) fn is_data_folder(folder: &Path) -> bool {
    folder.join(FILE_NAME).exists()
}

impl Database {
    pub fn open(folder: &Path, quota: Quota) -> Result<Self> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        builder.mode(0o700);
        let created = builder.recursive(true).create(folder);
        created.with_context(|| format!("cannot create {}", folder.display()))?;
        let path = folder.join(FILE_NAME);
        let mut database = Self {
            _lock: Lock::beside(&path)?,
            path,
            quota,
            uptime: Uptime::resume(StoredUptime::default(), Instant::now()),
            stored_uptime: StoredUptime::default(),
            open: None,
        };
        database.write(tables::upgrade)?;
        database.stored_uptime = database.write(tables::read_uptime)?;
        database.uptime = Uptime::resume(database.stored_uptime, Instant::now());
        Ok(database)
    }

    pub(in crate::web::server) fn uptime(&self) -> Uptime {
        self.uptime
    }

    /// Whether a clock may have run since the last save.
    pub(super) fn has_running_clocks(&self) -> bool {
        self.stored_uptime.has_running_clocks()
    }

    pub(super) fn load(&mut self, name: &str) -> Result<Option<String>> {
        self.with_open(|database| tables::load(&database.begin_read()?, name))
    }

    /// Writes all the updates, and the uptime, in one durable transaction.
    pub(super) fn save(
        &mut self,
        updates: &[RoomUpdate],
        now: SystemTime,
        is_occupied: IsOccupied,
    ) -> Result<Vec<Admission>> {
        let deadlines = updates.iter().filter_map(|update| update.deadline);
        self.stored_uptime = StoredUptime {
            reached: self.uptime.at(Instant::now()),
            last_deadline: deadlines.fold(self.stored_uptime.last_deadline, Ord::max),
        };
        let (quota, uptime) = (self.quota, self.stored_uptime);
        self.write(|transaction| {
            tables::write_uptime(transaction, uptime)?;
            let mut tables = RoomTables::open(transaction, is_occupied)?;
            let save = |update| tables.save(update, seconds(now), quota);
            updates.iter().map(save).collect()
        })
    }

    /// Deletes the rooms that have been idle for too long.
    pub(super) fn expire(&mut self, now: SystemTime, is_occupied: IsOccupied) -> Result<()> {
        self.write(|transaction| RoomTables::open(transaction, is_occupied)?.expire(seconds(now)))
    }

    pub(super) fn write<T>(
        &mut self,
        work: impl FnOnce(&WriteTransaction) -> Result<T>,
    ) -> Result<T> {
        self.with_open(|database| {
            let transaction = database.begin_write()?;
            let output = work(&transaction)?;
            transaction.commit()?;
            Ok(output)
        })
    }

    fn with_open<T>(&mut self, work: impl FnOnce(&redb::Database) -> Result<T>) -> Result<T> {
        let attempt = || -> Result<T> {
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

/// Creates the file if it is missing. On Windows it has its folder's permissions.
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
    let since_1970 = time.duration_since(SystemTime::UNIX_EPOCH);
    since_1970.unwrap_or_default().as_secs()
}
