//! `rooms.redb`: who can read it, and what becomes of an older one.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use redb::ReadableTable;
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::server::{Server, code, token};

/// The rooms in the file that version 0.1.0 left when it was killed.
const PLAYED: u32 = 1;
const NEVER_JOINED: u32 = 2;
const UNDONE: u32 = 3;

fn schema_1(hours_idle: u64) -> TempDir {
    let data = tempdir().unwrap();
    let path = data.path().join("rooms.redb");
    fs::write(&path, include_bytes!("../fixtures/rooms-1.redb")).unwrap();
    set_last_change(&path, SystemTime::now() - Duration::from_hours(hours_idle));
    data
}

fn set_last_change(path: &Path, time: SystemTime) {
    let second = time
        .duration_since(SystemTime::UNIX_EPOCH)
        .unwrap()
        .as_secs();
    let database = redb::Database::open(path).unwrap();
    let transaction = database.begin_write().unwrap();
    let rooms = redb::TableDefinition::<&str, (u64, &str)>::new("rooms");
    let mut rooms = transaction.open_table(rooms).unwrap();
    for name in [PLAYED, NEVER_JOINED, UNDONE].map(token) {
        let json = rooms.get(&*name).unwrap().unwrap().value().1.to_owned();
        rooms.insert(&*name, (second, &*json)).unwrap();
    }
    drop(rooms);
    transaction.commit().unwrap();
}

/// The first reply, without making the room.
fn enter(server: &Server, room: u32, secret: u32) -> Value {
    let mut client = server.connect(&token(room), None).unwrap();
    client.send(&json!({ "join": { "secret": token(secret) } }));
    client.until(|_| true)
}

fn refusals(server: &Server) -> [String; 3] {
    [PLAYED, NEVER_JOINED, UNDONE].map(|room| code(&enter(server, room, 1)).to_owned())
}

#[test]
fn a_database_of_schema_1_opens_whole() {
    let data = schema_1(1);
    for _start in 0..2 {
        let server = Server::start(data.path(), &[]);
        let view = &enter(&server, PLAYED, 2)["result"];
        assert_eq!(
            view["position"],
            "v=1&size=19x19&rule=renju&moves=h8i9&result=B%2BR"
        );
        let wins = [0, 1].map(|player| &view["players"][player]["wins"]);
        assert_eq!(
            json!([view["you"], view["resigned"], view["offer"], wins]),
            json!(["X", "O", { "by": "X", "kind": "rematch" }, [1, 1]])
        );
        assert_eq!(refusals(&server), ["", "", ""]);
    }
}

#[test]
fn of_its_rooms_only_the_unplayed_one_expires_after_a_day_or_gives_way() {
    let data = schema_1(24);
    assert_eq!(
        refusals(&Server::start(data.path(), &[])),
        ["", "no-such-room", ""]
    );

    let data = schema_1(1);
    let server = Server::start(data.path(), &["--max-rooms", "3"]);
    let (_waiting, reply) = server.join(4, 1);
    assert_eq!(code(&reply), "");
    assert_eq!(code(&server.join(5, 1).1), "full");
    assert_eq!(refusals(&server), ["", "no-such-room", ""]);
}

#[test]
#[cfg(unix)]
fn only_its_owner_can_read_a_new_database_or_an_older_one() {
    use std::os::unix::fs::PermissionsExt;

    let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
    let old = schema_1(1);
    fs::set_permissions(
        old.path().join("rooms.redb"),
        PermissionsExt::from_mode(0o644),
    )
    .unwrap();
    let new = old.path().join("new");
    for data in [old.path(), &new] {
        let _server = Server::start(data, &[]);
        assert_eq!(mode(&data.join("rooms.redb")), 0o600);
    }
    assert_eq!(mode(&new), 0o700);
}
