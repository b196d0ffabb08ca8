//! The schema, and the rules for deleting rooms. Times are in seconds since 1970.

use std::time::Duration;

use anyhow::{Result, ensure};
use redb::{
    MultimapTable, MultimapTableDefinition, ReadTransaction, ReadableMultimapTable, ReadableTable,
    ReadableTableMetadata, Table, TableDefinition, WriteTransaction,
};

use crate::session::room::{Role, Room};
use crate::web::server::quota::{Quota, QuotaExceeded};
use crate::web::server::uptime::StoredUptime;
use crate::web::server::visitor::Visitor;

pub(super) const VERSION: u64 = 3;
/// Besides `version`, it has the two keys below, in milliseconds.
pub(super) const SCHEMA: TableDefinition<&str, u64> = TableDefinition::new("schema");
const UPTIME: &str = "uptime";
const LAST_DEADLINE: &str = "last_deadline";
/// By room name: when the room last changed, and its JSON.
const ROOMS: TableDefinition<&str, (u64, &str)> = TableDefinition::new("rooms");
/// The rooms in which no move was ever played, by last change and name.
const UNPLAYED: TableDefinition<(u64, &str), ()> = TableDefinition::new("unplayed");
/// By room name: the visitor who made the room.
const MAKERS: TableDefinition<&str, &str> = TableDefinition::new("makers");
/// By visitor: the names of the rooms that they made.
const SHARES: MultimapTableDefinition<&str, &str> = MultimapTableDefinition::new("shares");

/// How often `expire` is to be called.
pub(super) const SWEEP_INTERVAL: Duration = Duration::from_secs(600);
const DAY: u64 = 24 * 3600;
const MAX_IDLE: u64 = 7 * DAY;
/// One sweep short of a day, so that the room is gone before the day is over.
const MAX_IDLE_UNPLAYED: u64 = DAY - SWEEP_INTERVAL.as_secs();

/// Tells by a room's name whether someone is in it. Such a room is never deleted.
pub(super) type IsOccupied<'a> = &'a dyn Fn(&str) -> bool;

/// Whether a room was saved, or was new and exceeded the quota.
pub(super) type Admission = Result<(), QuotaExceeded>;

/// A room to be written.
pub(super) struct RoomUpdate {
    pub name: String,
    pub json: String,
    pub has_moves: bool,
    /// When its running clock runs out, in the server's uptime.
    pub deadline: Option<Duration>,
    /// If the room is new, it counts towards this visitor's share.
    pub by: Visitor,
}

pub(super) struct RoomTables<'a> {
    rooms: Table<'a, &'static str, (u64, &'static str)>,
    unplayed: Table<'a, (u64, &'static str), ()>,
    makers: Table<'a, &'static str, &'static str>,
    shares: MultimapTable<'a, &'static str, &'static str>,
    is_occupied: IsOccupied<'a>,
}

/// Brings a new or older database to this version.
pub(super) fn upgrade(transaction: &WriteTransaction) -> Result<()> {
    let mut schema = transaction.open_table(SCHEMA)?;
    let found = schema.insert("version", VERSION)?;
    let version = found.map_or(VERSION, |found| found.value());
    ensure!(
        version <= VERSION,
        "its schema is version {version}, and this program reads up to {VERSION}"
    );
    let mut tables = RoomTables::open(transaction, &|_| false)?;
    if version == 1 {
        // Version 1 did not record which rooms were unplayed. If a guest has joined, an empty
        // board may follow an undo or a rematch, so only rooms without one count as unplayed.
        let is_unplayed = |room: Room| {
            room.contest().game().moves().is_empty() && !room.seats.is_taken(Role::Guest)
        };
        for row in tables.rooms.iter()? {
            let (name, content) = row?;
            let (changed, json) = content.value();
            if serde_json::from_str(json).is_ok_and(is_unplayed) {
                tables.unplayed.insert((changed, name.value()), ())?;
            }
        }
    }
    Ok(())
}

pub(super) fn read_uptime(transaction: &WriteTransaction) -> Result<StoredUptime> {
    let schema = transaction.open_table(SCHEMA)?;
    let time = |key| -> Result<_> {
        Ok(Duration::from_millis(
            schema.get(key)?.map_or(0, |it| it.value()),
        ))
    };
    Ok(StoredUptime {
        reached: time(UPTIME)?,
        last_deadline: time(LAST_DEADLINE)?,
    })
}

pub(super) fn write_uptime(transaction: &WriteTransaction, uptime: StoredUptime) -> Result<()> {
    let mut schema = transaction.open_table(SCHEMA)?;
    for (key, time) in [
        (UPTIME, uptime.reached),
        (LAST_DEADLINE, uptime.last_deadline),
    ] {
        schema.insert(key, time.as_millis() as u64)?;
    }
    Ok(())
}

pub(super) fn load(transaction: &ReadTransaction, name: &str) -> Result<Option<String>> {
    let rooms = transaction.open_table(ROOMS)?;
    Ok(rooms.get(name)?.map(|row| row.value().1.to_owned()))
}

impl<'a> RoomTables<'a> {
    pub fn open(transaction: &'a WriteTransaction, is_occupied: IsOccupied<'a>) -> Result<Self> {
        Ok(Self {
            rooms: transaction.open_table(ROOMS)?,
            unplayed: transaction.open_table(UNPLAYED)?,
            makers: transaction.open_table(MAKERS)?,
            shares: transaction.open_multimap_table(SHARES)?,
            is_occupied,
        })
    }

    pub fn save(&mut self, update: &RoomUpdate, now: u64, quota: Quota) -> Result<Admission> {
        let name = update.name.as_str();
        let was_unplayed = match self.last_change(name)? {
            Some(changed) => self.unplayed.remove((changed, name))?.is_some(),
            None => {
                let maker = update.by.to_string();
                if let Err(exceeded) = self.make_space(&maker, quota)? {
                    return Ok(Err(exceeded));
                }
                self.makers.insert(name, maker.as_str())?;
                self.shares.insert(maker.as_str(), name)?;
                true
            }
        };
        if was_unplayed && !update.has_moves {
            self.unplayed.insert((now, name), ())?;
        }
        self.rooms.insert(name, (now, update.json.as_str()))?;
        Ok(Ok(()))
    }

    pub fn expire(&mut self, now: u64) -> Result<()> {
        let mut expired = Vec::new();
        for row in self.rooms.iter()? {
            let (name, content) = row?;
            let (name, changed) = (name.value(), content.value().0);
            let idle = now.saturating_sub(changed);
            if idle > MAX_IDLE || (idle >= MAX_IDLE_UNPLAYED && self.is_unplayed(changed, name)?) {
                expired.push(name.to_owned());
            }
        }
        expired.retain(|name| !(self.is_occupied)(name));
        expired.iter().try_for_each(|name| self.delete(name))
    }

    /// Makes space for a new room by deleting an unplayed one, if the quota requires it. A visitor
    /// past their share loses only their own rooms, and so cannot delete everyone's invitations.
    fn make_space(&mut self, maker: &str, quota: Quota) -> Result<Admission> {
        let own = self.shares.get(maker)?.len() as usize;
        let Err(exceeded) = quota.admit(self.rooms.len()? as usize, own) else {
            return Ok(Ok(()));
        };
        let displaced = if own >= quota.share {
            self.oldest_unplayed_of(maker)?
        } else {
            self.oldest_unplayed()?
        };
        match displaced {
            Some(name) => self.delete(&name).map(Ok),
            None => Ok(Err(exceeded)),
        }
    }

    fn oldest_unplayed(&self) -> Result<Option<String>> {
        for row in self.unplayed.iter()? {
            let (key, _) = row?;
            let (_, name) = key.value();
            if !(self.is_occupied)(name) {
                return Ok(Some(name.to_owned()));
            }
        }
        Ok(None)
    }

    fn oldest_unplayed_of(&self, maker: &str) -> Result<Option<String>> {
        let mut candidates = Vec::new();
        for name in self.shares.get(maker)? {
            let name = name?.value().to_owned();
            if let Some(changed) = self.last_change(&name)?
                && self.is_unplayed(changed, &name)?
                && !(self.is_occupied)(&name)
            {
                candidates.push((changed, name));
            }
        }
        Ok(candidates.into_iter().min().map(|(_, name)| name))
    }

    fn last_change(&self, name: &str) -> Result<Option<u64>> {
        Ok(self.rooms.get(name)?.map(|row| row.value().0))
    }

    fn is_unplayed(&self, changed: u64, name: &str) -> Result<bool> {
        Ok(self.unplayed.get((changed, name))?.is_some())
    }

    fn delete(&mut self, name: &str) -> Result<()> {
        if let Some(row) = self.rooms.remove(name)? {
            self.unplayed.remove((row.value().0, name))?;
        }
        if let Some(maker) = self.makers.remove(name)? {
            self.shares.remove(maker.value(), name)?;
        }
        Ok(())
    }
}
