//! Rooms' clocks, claims, and seats that move.

use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::server::{Client, Server, token};

fn greet(server: &Server, secret: u32, clock: Option<&str>) -> (Client, Value) {
    let mut client = server.connect(&token(1), None).unwrap();
    let terms = json!({ "size": "15", "rule": "caro", "first": "host", "clock": clock });
    let look = clock.is_none();
    client.send(&json!({ "join": { "secret": token(secret), "terms": terms, "look": look } }));
    let view = client.until(|_| true)["result"].take();
    (client, view)
}

#[test]
fn time_while_the_server_is_down_is_charged_to_nobody() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let [mut host, _guest] = [1, 2].map(|secret| greet(&server, secret, Some("10+5")).0);
    let first_move = Instant::now();
    host.play("h8", 0);
    drop(server);
    let first_run = first_move.elapsed();
    thread::sleep(Duration::from_secs(1));

    let restart = Instant::now();
    let (_, view) = greet(&Server::start(data.path(), &[]), 2, None);
    let left = &view["contest"]["timeLeft"];
    let charged = Duration::from_millis(600_000 - left["O"].as_u64().unwrap());
    assert!(charged <= first_run + restart.elapsed(), "{charged:?}");
    assert_eq!(left["X"], 605_000);
    assert_eq!(view["contest"]["runningClock"], "O");
}

#[test]
fn a_loss_on_time_comes_unasked_and_is_stored() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let [mut host, _guest] = [1, 2].map(|secret| greet(&server, secret, Some("0.05+0")).0);
    host.play("h8", 0);
    host.until(|view| view["isOver"] == true);
    drop(server);
    let (_, view) = greet(&Server::start(data.path(), &[]), 2, None);
    assert_eq!(view["contest"]["earlyEnd"], "out-of-time");
    assert_eq!(view["players"][0]["wins"], 1);
}

#[test]
fn a_win_is_claimed_only_from_a_player_who_is_away_for_the_wait() {
    for (wait, is_won) in [("3600", false), ("0.1", true)] {
        let data = tempdir().unwrap();
        let server = Server::start(data.path(), &["--away-wait", wait]);
        let [mut host, mut guest] = [1, 2].map(|secret| server.join(1, secret).0);
        host.play("h8", 0);
        guest.play("i9", 1);
        host.send(&json!({ "claim": "win" }));
        assert_eq!(host.refusal(), "not-now");
        drop(guest);
        host.until(|view| match is_won {
            true => view["claims"] == json!(["win", "no-result", "seat"]),
            false => view["claimsIn"].is_number(),
        });
        host.send(&json!({ "claim": "win" }));
        let reply = host.until(|view| view["isOver"] == true);
        assert_eq!(reply["result"]["winner"] == "X", is_won, "{reply}");
    }
}

#[test]
fn a_seat_moves_only_by_its_key_which_nobody_else_is_sent() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let (mut host, own) = greet(&server, 1, None);
    let key = own["key"].as_str().unwrap();
    let (mut other, seen) = greet(&server, 2, None);
    assert!(seen["you"].is_null() && !seen.to_string().contains(key));

    other.send(&json!({ "sit": { "key": token(9) } }));
    assert_eq!(other.refusal(), "wrong-key");
    other.send(&json!({ "sit": { "key": key } }));
    assert_eq!(other.until(|view| view["you"] == "X")["result"]["key"], key);
    host.until(|view| view["you"].is_null());
    let (_guest, joined) = server.join(1, 3);
    assert!(!joined.to_string().contains(key));
    host.send(&json!({ "sit": {} }));
    assert_eq!(host.refusal(), "seats-taken");
}
