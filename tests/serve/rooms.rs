//! Rooms: who may do what, and what lasts.

use serde_json::json;
use tempfile::tempdir;
use tungstenite::Message;

use crate::server::{Server, code, token};

#[test]
fn bad_input_is_refused_by_cause_and_changes_nothing() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let [mut host, mut guest, mut stranger] = [1, 2, 3].map(|secret| server.join(1, secret).0);
    let position = host.play("h8", 0)["result"]["position"].clone();

    assert_eq!(code(&host.play("i9", 1)), "out-of-turn");
    assert_eq!(code(&stranger.play("i9", 1)), "watching");
    assert_eq!(code(&guest.play("h8", 1)), "taken");
    assert_eq!(code(&guest.play("z9", 1)), "malformed");
    assert_eq!(code(&guest.play("i9", 7)), "not-now");
    stranger.send(&json!("resign"));
    assert_eq!(stranger.refusal(), "watching");
    guest.send(&json!({ "agree": "undo" }));
    assert_eq!(guest.refusal(), "not-now");
    for message in [
        Message::text("{"),
        Message::text("[]"),
        Message::binary(vec![255, 0]),
    ] {
        guest.0.send(message).unwrap();
        assert_eq!(guest.refusal(), "malformed");
    }

    let (_, seen) = server.join(1, 4);
    assert_eq!(
        (&seen["result"]["position"], &seen["result"]["you"]),
        (&position, &json!(null))
    );
    assert!(
        !seen.to_string().contains(&token(1)),
        "a secret is never sent"
    );
    assert_eq!(code(&guest.play("i9", 1)), "");
}

#[test]
fn a_room_is_entered_only_by_its_whole_name_and_with_a_secret() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    assert_eq!(server.connect("lobby", None).err(), Some(400));
    for (greeting, cause) in [
        (json!({ "join": { "secret": token(1) } }), "no-such-room"),
        (json!({ "join": { "secret": "1234" } }), "malformed"),
        (json!("resign"), "malformed"),
    ] {
        let mut client = server.connect(&token(1), None).unwrap();
        client.send(&greeting);
        assert_eq!(client.refusal(), cause);
    }
}

#[test]
fn seats_moves_and_offers_outlast_a_kill() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let [mut host, mut guest] = [1, 2].map(|secret| server.join(1, secret).0);
    host.play("h8", 0);
    guest.play("i9", 1);
    guest.send(&json!({ "ask": "undo" }));
    let before = host.until(|view| view["offer"].is_object())["result"].clone();
    drop(server);

    let server = Server::start(data.path(), &[]);
    assert!(server.join(1, 3).1["result"]["you"].is_null());
    let (mut host, after) = server.join(1, 1);
    for key in ["board", "you", "offer"] {
        assert_eq!(after["result"][key], before[key]);
    }
    assert_eq!(after["result"]["players"][1]["isHere"], false);
    host.send(&json!({ "agree": "undo" }));
    assert_eq!(
        host.until(|view| view["offer"].is_null())["result"]["board"]["ply"],
        1
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_refuses_the_move_and_keeps_all_that_was_acknowledged() {
    let data = tempdir().unwrap();
    let mut shell = std::process::Command::new("sh");
    shell.args([
        "-c",
        "trap '' XFSZ; exec \"$0\" \"$@\"",
        crate::server::PROGRAM,
    ]);
    let server = Server::through(shell, data.path(), &[]);
    let limit_files = |bytes| {
        let limits = Some((bytes, rlimit::INFINITY));
        rlimit::prlimit(
            server.process.id() as i32,
            rlimit::Resource::FSIZE,
            limits,
            None,
        )
        .unwrap();
    };
    server.join(1, 1).0.play("h8", 0);
    let (mut guest, _) = server.join(1, 2);
    // Every write past the file's header fails.
    limit_files(4096);
    let reply = guest.play("i9", 1);
    assert_eq!(code(&reply), "storage", "{reply}");
    assert_eq!(server.join(1, 1).1["result"]["board"]["ply"], 1);
    assert_eq!(code(&server.join(2, 1).1), "storage");

    limit_files(rlimit::INFINITY);
    assert_eq!(code(&guest.play("j9", 1)), "");
    drop(server);
    let server = Server::start(data.path(), &[]);
    assert_eq!(
        server.join(1, 1).1["result"]["position"],
        "v=1&size=15x15&rule=caro&moves=h8j9"
    );
}
