//! The rooms on disk, in redb. `docs/hosting.md` gives the schema.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use redb::{ReadableDatabase, ReadableTable, ReadableTableMetadata, TableDefinition};

use crate::files::Lock;

const VERSION: u64 = 1;
const SCHEMA: TableDefinition<&str, u64> = TableDefinition::new("schema");
/// By name: when it last changed, in seconds since 1970, and the room.
const ROOMS: TableDefinition<&str, (u64, &str)> = TableDefinition::new("rooms");

const EXPIRY: Duration = Duration::from_secs(7 * 24 * 3600);
const CACHE_BYTES: usize = 16 << 20;

pub(super) struct Database {
    path: PathBuf,
    most_rooms: u64,
    /// After a failure redb refuses everything until it is opened again.
    open: Option<redb::Database>,
    /// Keeps a second server out, also while the file is closed.
    _lock: Lock,
}

impl Database {
    pub fn open(folder: &Path, most_rooms: u64) -> Result<Self> {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let path = folder.join("rooms.redb");
        let mut database = Self {
            _lock: Lock::beside(&path)?,
            path,
            most_rooms,
            open: None,
        };
        database.with(check_version)?;
        Ok(database)
    }

    pub fn load(&mut self, name: &str) -> Result<Option<String>> {
        self.with(|database| {
            let table = database.begin_read()?.open_table(ROOMS)?;
            Ok(table.get(name)?.map(|row| row.value().1.to_owned()))
        })
    }

    /// Writes these names and rooms in one durable step. False is for a new one that found no place.
    pub fn save<'a>(
        &mut self,
        rooms: impl Iterator<Item = (&'a str, &'a str)>,
        now: SystemTime,
    ) -> Result<Vec<bool>> {
        let most_rooms = self.most_rooms;
        self.with(|database| {
            let (transaction, mut fitted) = (database.begin_write()?, Vec::new());
            let mut table = transaction.open_table(ROOMS)?;
            for (name, room) in rooms {
                let fits = table.len()? < most_rooms || table.get(name)?.is_some();
                if fits {
                    table.insert(name, (seconds(now), room))?;
                }
                fitted.push(fits);
            }
            drop(table);
            transaction.commit()?;
            Ok(fitted)
        })
    }

    /// Deletes the rooms that have been idle for a week.
    pub fn expire(&mut self, now: SystemTime) -> Result<()> {
        let oldest = seconds(now).saturating_sub(EXPIRY.as_secs());
        self.with(|database| {
            let transaction = database.begin_write()?;
            transaction
                .open_table(ROOMS)?
                .retain(|_, (changed, _)| changed >= oldest)?;
            Ok(transaction.commit()?)
        })
    }

    fn with<Output>(
        &mut self,
        work: impl FnOnce(&redb::Database) -> Result<Output>,
    ) -> Result<Output> {
        let attempt = || -> Result<Output> {
            let database = match self.open.take() {
                Some(database) => database,
                None => redb::Database::builder()
                    .set_cache_size(CACHE_BYTES)
                    .create(&self.path)?,
            };
            let output = work(&database)?;
            self.open = Some(database);
            Ok(output)
        };
        attempt().with_context(|| self.path.display().to_string())
    }
}

fn check_version(database: &redb::Database) -> Result<()> {
    let transaction = database.begin_write()?;
    let mut schema = transaction.open_table(SCHEMA)?;
    let version = schema
        .insert("version", VERSION)?
        .map_or(VERSION, |found| found.value());
    ensure!(
        version == VERSION,
        "its schema is version {version}, and this program reads {VERSION}"
    );
    drop(schema);
    transaction.open_table(ROOMS)?;
    Ok(transaction.commit()?)
}

fn seconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH)
        .unwrap_or_default()
        .as_secs()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_room_expires_a_week_after_its_last_change_and_frees_its_place() {
        let folder = tempfile::tempdir().unwrap();
        let mut database = Database::open(folder.path(), 2).unwrap();
        let day = |count: u64| SystemTime::UNIX_EPOCH + Duration::from_secs(count * 24 * 3600);
        let mut save = |names: &[&str], when| {
            database.expire(day(when)).unwrap();
            database
                .save(names.iter().map(|&name| (name, "{}")), day(when))
                .unwrap()
        };
        assert_eq!(save(&["idle", "lively", "late"], 10), [true, true, false]);
        assert_eq!(save(&["lively", "late"], 17), [true, false]);
        assert_eq!(save(&["late"], 18), [true]);
        let kept = ["idle", "lively"].map(|name| database.load(name).unwrap().is_some());
        assert_eq!(kept, [false, true]);
    }

    #[test]
    fn a_newer_schema_is_refused_and_left_as_it_is() {
        let folder = tempfile::tempdir().unwrap();
        let make_newer = |database: &redb::Database| {
            let transaction = database.begin_write()?;
            transaction
                .open_table(SCHEMA)?
                .insert("version", VERSION + 1)?;
            Ok(transaction.commit()?)
        };
        Database::open(folder.path(), 1)
            .unwrap()
            .with(make_newer)
            .unwrap();
        for _ in 0..2 {
            let error = Database::open(folder.path(), 1).err().unwrap();
            assert!(format!("{error:#}").contains("schema is version 2"));
        }
    }
}
