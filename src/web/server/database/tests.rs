use std::time::{Duration, SystemTime};

use tempfile::{TempDir, tempdir};

use super::Database;
use super::tables::{self, RoomUpdate, SWEEP_INTERVAL};
use crate::web::server::quota::{Quota, QuotaExceeded};
use crate::web::server::visitor::Visitor;

const DAY: u64 = 24;

/// Someone is in every room whose name begins with "occupied".
fn is_occupied(name: &str) -> bool {
    name.starts_with("occupied")
}

fn at(hour: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_hours(hour)
}

fn open(total: usize, share: usize) -> (Database, TempDir) {
    let folder = tempdir().unwrap();
    let quota = Quota {
        total,
        share,
        share_refusal: "used",
    };
    (Database::open(folder.path(), quota).unwrap(), folder)
}

impl Database {
    fn put(
        &mut self,
        hour: u64,
        visitor: u8,
        name: &str,
        has_moves: bool,
    ) -> Result<(), QuotaExceeded> {
        let update = RoomUpdate {
            name: name.into(),
            json: "{}".into(),
            has_moves,
            deadline: None,
            by: Visitor::at([192, 0, 2, visitor].into()),
        };
        self.save(&[update], at(hour), &is_occupied).unwrap()[0]
    }

    fn has<const COUNT: usize>(&mut self, names: [&str; COUNT]) -> [bool; COUNT] {
        names.map(|name| self.load(name).unwrap().is_some())
    }
}

#[test]
fn an_idle_room_lasts_a_week_or_a_day_if_no_move_was_ever_played() {
    let (mut database, _folder) = open(9, 9);
    let names = ["unplayed", "undone", "played", "lively", "occupied"];
    for name in names {
        database.put(0, 1, name, false).unwrap();
    }
    for (hour, name, has_moves) in [
        (0, "undone", true),
        (0, "undone", false),
        (0, "played", true),
        (1, "lively", true),
    ] {
        database.put(hour, 1, name, has_moves).unwrap();
    }
    for (now, kept) in [
        (at(DAY - 1), [true; 5]),
        (at(DAY) - SWEEP_INTERVAL, [false, true, true, true, true]),
        (at(7 * DAY), [false, true, true, true, true]),
        (at(7 * DAY + 1), [false, false, false, true, true]),
    ] {
        database.expire(now, &is_occupied).unwrap();
        assert_eq!(database.has(names), kept);
    }
}

#[test]
fn on_a_full_server_the_oldest_unplayed_room_that_nobody_is_in_gives_way() {
    let (mut database, _folder) = open(4, 4);
    let names = ["played", "occupied", "older", "newer"];
    for (hour, name) in (0..).zip(names) {
        database.put(hour, 1, name, name == "played").unwrap();
    }
    database.put(5, 2, "first", true).unwrap();
    assert_eq!(database.has(names), [true, true, false, true]);
    database.put(5, 2, "second", true).unwrap();
    assert_eq!(database.put(5, 2, "third", true), Err(QuotaExceeded::Total));
    assert_eq!(database.put(5, 2, "played", true), Ok(()));
    assert_eq!(database.has(names), [true, true, false, false]);
}

#[test]
fn past_its_share_a_visitor_displaces_only_its_own_rooms_until_one_expires() {
    let (mut database, _folder) = open(9, 3);
    let names = ["another's", "occupied", "older", "newer"];
    for ((hour, name), visitor) in (0..).zip(names).zip([2, 1, 1, 1]) {
        database.put(hour, visitor, name, false).unwrap();
    }
    database.put(5, 1, "first", true).unwrap();
    assert_eq!(database.has(names), [true, true, false, true]);
    database.put(5, 1, "second", true).unwrap();
    assert_eq!(
        database.put(5, 1, "third", true),
        Err(QuotaExceeded::Share("used"))
    );
    assert_eq!(database.has(names), [true, true, false, false]);
    database.expire(at(8 * DAY), &is_occupied).unwrap();
    assert_eq!(database.put(8 * DAY, 1, "third", true), Ok(()));
}

#[test]
fn a_newer_schema_is_refused_and_left_as_it_is() {
    let (mut database, folder) = open(1, 1);
    let make_newer = |transaction: &redb::WriteTransaction| {
        transaction
            .open_table(tables::SCHEMA)?
            .insert("version", tables::VERSION + 1)?;
        Ok(())
    };
    database.write(make_newer).unwrap();
    drop(database);
    for _ in 0..2 {
        let error = Database::open(folder.path(), Quota::new(1)).err().unwrap();
        assert!(format!("{error:#}").contains("schema is version 4"));
    }
}
