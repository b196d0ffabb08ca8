//! The schema, and which rooms keep their place. Times are in seconds since 1970.

use std::time::Duration;

use anyhow::{Result, ensure};
use redb::{
    MultimapTable, MultimapTableDefinition, ReadTransaction, ReadableMultimapTable, ReadableTable,
    ReadableTableMetadata, Table, TableDefinition, WriteTransaction,
};

use super::{Change, IsOccupied};
use crate::session::room::{Player, Room};
use crate::web::server::limit::{Limit, Shortage};

pub(super) const VERSION: u64 = 2;
pub(super) const SCHEMA: TableDefinition<&str, u64> = TableDefinition::new("schema");
/// By name: when it last changed, and the room.
const ROOMS: TableDefinition<&str, (u64, &str)> = TableDefinition::new("rooms");
/// The rooms in which no move was ever played, by last change and name.
const UNPLAYED: TableDefinition<(u64, &str), ()> = TableDefinition::new("unplayed");
/// By name: the visitor who made it.
const MAKERS: TableDefinition<&str, &str> = TableDefinition::new("makers");
/// The same, by visitor.
const SHARES: MultimapTableDefinition<&str, &str> = MultimapTableDefinition::new("shares");

/// How often `expire` is to be called.
pub(crate) const SWEEP_INTERVAL: Duration = Duration::from_secs(600);
const DAY: u64 = 24 * 3600;
const MAX_IDLE: u64 = 7 * DAY;
/// The last sweep within the day takes the room.
const MAX_IDLE_UNPLAYED: u64 = DAY - SWEEP_INTERVAL.as_secs();

pub(super) struct Tables<'a> {
    rooms: Table<'a, &'static str, (u64, &'static str)>,
    unplayed: Table<'a, (u64, &'static str), ()>,
    makers: Table<'a, &'static str, &'static str>,
    shares: MultimapTable<'a, &'static str, &'static str>,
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
    let mut tables = Tables::open(transaction)?;
    if version == 1 {
        // It had only `rooms`. Once a guest has come, an empty board may follow an undo or a draw.
        let is_unplayed =
            |room: Room| room.game().moves().is_empty() && !room.has_joined(Player::Guest);
        for row in tables.rooms.iter()? {
            let (name, content) = row?;
            let (changed, json) = content.value();
            if Room::load(json).is_ok_and(is_unplayed) {
                tables.unplayed.insert((changed, name.value()), ())?;
            }
        }
    }
    Ok(())
}

pub(super) fn load(transaction: &ReadTransaction, name: &str) -> Result<Option<String>> {
    let rooms = transaction.open_table(ROOMS)?;
    Ok(rooms.get(name)?.map(|row| row.value().1.to_owned()))
}

impl<'a> Tables<'a> {
    pub fn open(transaction: &'a WriteTransaction) -> Result<Self> {
        Ok(Self {
            rooms: transaction.open_table(ROOMS)?,
            unplayed: transaction.open_table(UNPLAYED)?,
            makers: transaction.open_table(MAKERS)?,
            shares: transaction.open_multimap_table(SHARES)?,
        })
    }

    pub fn save(
        &mut self,
        change: &Change,
        now: u64,
        limit: Limit,
        is_occupied: IsOccupied,
    ) -> Result<Result<(), Shortage>> {
        let name = change.name.as_str();
        let was_unplayed = match self.last_change(name)? {
            Some(changed) => self.unplayed.remove((changed, name))?.is_some(),
            None => {
                let maker = change.by.to_string();
                if let Err(shortage) = self.make_way(&maker, limit, is_occupied)? {
                    return Ok(Err(shortage));
                }
                self.makers.insert(name, maker.as_str())?;
                self.shares.insert(maker.as_str(), name)?;
                true
            }
        };
        if was_unplayed && !change.has_moves {
            self.unplayed.insert((now, name), ())?;
        }
        self.rooms.insert(name, (now, change.json.as_str()))?;
        Ok(Ok(()))
    }

    pub fn expire(&mut self, now: u64, is_occupied: IsOccupied) -> Result<()> {
        let mut expired = Vec::new();
        for row in self.rooms.iter()? {
            let (name, content) = row?;
            let (name, changed) = (name.value(), content.value().0);
            let idle = now.saturating_sub(changed);
            if idle > MAX_IDLE || (idle >= MAX_IDLE_UNPLAYED && self.is_unplayed(changed, name)?) {
                expired.push(name.to_owned());
            }
        }
        expired.retain(|name| !is_occupied(name));
        expired.iter().try_for_each(|name| self.delete(name))
    }

    /// Finds a place for a new room, if need be that of an unplayed one. A visitor who has used
    /// their share displaces only their own, and so cannot flush out everyone's invitations.
    fn make_way(
        &mut self,
        maker: &str,
        limit: Limit,
        is_occupied: IsOccupied,
    ) -> Result<Result<(), Shortage>> {
        let own = self.shares.get(maker)?.len() as usize;
        let Err(shortage) = limit.admit(self.rooms.len()? as usize, own) else {
            return Ok(Ok(()));
        };
        let displaced = if own >= limit.share {
            self.oldest_unplayed_of(maker, is_occupied)?
        } else {
            self.oldest_unplayed(is_occupied)?
        };
        match displaced {
            Some(name) => self.delete(&name).map(Ok),
            None => Ok(Err(shortage)),
        }
    }

    fn oldest_unplayed(&self, is_occupied: IsOccupied) -> Result<Option<String>> {
        for row in self.unplayed.iter()? {
            let (key, _) = row?;
            let (_, name) = key.value();
            if !is_occupied(name) {
                return Ok(Some(name.to_owned()));
            }
        }
        Ok(None)
    }

    fn oldest_unplayed_of(&self, maker: &str, is_occupied: IsOccupied) -> Result<Option<String>> {
        let mut candidates = Vec::new();
        for name in self.shares.get(maker)? {
            let name = name?.value().to_owned();
            if let Some(changed) = self.last_change(&name)?
                && self.is_unplayed(changed, &name)?
                && !is_occupied(&name)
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
