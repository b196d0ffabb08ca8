//! Each stated limit, and who may connect.

use std::io::{Read, Write};
use std::process::Command;

use serde_json::json;
use tempfile::tempdir;
use tungstenite::Message;

use crate::server::{PROGRAM, Server, code, token};

#[test]
fn past_the_limits_on_rooms_and_connections_newcomers_are_refused_and_play_goes_on() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &["--max-rooms", "1"]);
    let (mut host, _) = server.join(1, 1);
    assert_eq!(code(&server.join(2, 1).1), "full");
    let _others: Vec<_> = (2..53).map(|secret| server.join(1, secret)).collect();
    assert_eq!(code(&server.join(1, 99).1), "full");
    assert_eq!(server.join(1, 2).1["result"]["you"], "O");
    assert_eq!(code(&host.play("h8", 0)), "");
    drop(server);

    let server = Server::start(data.path(), &["--max-connections", "1"]);
    let (mut guest, _) = server.join(1, 2);
    assert_eq!(server.connect(&token(1), None).err(), Some(503));
    assert_eq!(code(&guest.play("i9", 1)), "");
}

#[test]
fn a_flood_or_a_long_message_ends_only_its_own_connection() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let [mut host, mut flooder, mut talker] = [1, 2, 3].map(|secret| server.join(1, secret).0);
    for _ in 0..1000 {
        flooder.0.write(Message::Pong(Vec::new().into())).unwrap();
    }
    flooder.0.flush().unwrap();
    assert_eq!(flooder.refusal(), "too-fast");
    assert!(matches!(flooder.0.read(), Ok(Message::Close(_))));

    talker.send(&json!("x".repeat(2000)));
    let reply = talker.until(|_| false);
    assert!(
        reply["refusal"]["message"]
            .as_str()
            .unwrap()
            .contains("1024"),
        "{reply}"
    );
    assert_eq!(code(&host.play("h8", 0)), "");
}

#[test]
fn a_huge_request_is_refused_before_it_is_sent() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let mut stream = server.stream();
    stream
        .write_all(b"POST /engine HTTP/1.1\r\nhost: localhost\r\ncontent-length: 20000000\r\n\r\n")
        .unwrap();
    let mut status = [0; 12];
    stream.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 413");
}

#[test]
fn searches_past_the_limit_are_refused_until_one_is_cancelled() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &["--max-searches", "1"]);
    let position = "v=1&size=15&rule=caro&moves=h8i9";
    let analysis = server.post(json!({ "type": "analyze", "position": position }).to_string());
    let analysis = analysis.send_lazy().unwrap();
    let think = json!({ "type": "think", "position": position, "level": "easy" });
    assert_eq!(code(&server.ask(&think)), "busy");
    assert_eq!(code(&server.ask(&json!({ "type": "play" }))), "");
    drop(analysis);
    // Each refusal takes half a second, and the analysis would have gone on for thirty.
    assert!((0..40).any(|_| code(&server.ask(&think)).is_empty()));
}

#[test]
fn only_its_own_pages_and_those_of_allowed_sites_may_connect() {
    let data = tempdir().unwrap();
    let server = Server::start(
        data.path(),
        &["--origin", "https://Friend.example:443/caro/"],
    );
    for (origin, is_welcome) in [
        (&*format!("http://{}", server.host), true),
        ("https://friend.example", true),
        ("http://friend.example", false),
        ("https://friend.example.org", false),
        ("http://127.0.0.1", false),
        ("null", false),
    ] {
        let refused = (!is_welcome).then_some(403);
        assert_eq!(
            server.connect(&token(1), Some(origin)).err(),
            refused,
            "{origin}"
        );
        let request = server
            .post(r#"{"type": "play"}"#)
            .with_header("origin", origin);
        assert_eq!(
            request.send().unwrap().status_code,
            i32::from(refused.unwrap_or(200))
        );
    }
}

#[test]
fn it_answers_only_to_its_own_names_and_tells_a_host_how_to_add_one() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &["--origin", "https://caro.example"]);
    for (host, is_own) in [
        ("LocalHost:8080", true),
        ("[::1]:5515", true),
        ("caro.example", true),
        ("caro.example:443", true),
        ("foreign.example", false),
        ("localhost.foreign.example", false),
        ("127.0.0.1.foreign.example:5515", false),
    ] {
        let origin = format!("https://{host}");
        let handshake = server.connect_with(&token(1), &[("host", host), ("origin", &origin)]);
        assert_eq!(handshake.err(), (!is_own).then_some(403), "{host}");
        let (mut stream, mut response) = (server.stream(), String::new());
        write!(stream, "GET / HTTP/1.0\r\nhost: {host}\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        let wanted = if is_own {
            "<html"
        } else {
            &format!("--origin {origin}")
        };
        assert!(response.contains(wanted), "{response}");
    }
}

#[test]
fn a_server_that_cannot_start_says_why() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let other = tempdir().unwrap();
    std::fs::write(other.path().join("rooms.redb"), "not a database").unwrap();
    let other = other.path().to_str().unwrap();
    for (arguments, cause) in [
        (&["--listen", &server.host][..], "cannot listen on"),
        (&["--listen", "127.0.0.1:0"], "another run is using"),
        (&["--listen", "127.0.0.1:0", "--data", other], "rooms.redb"),
        (&["--site", other], "is not a site"),
    ] {
        let mut command = Command::new(PROGRAM);
        let output = command
            .arg("serve")
            .args(arguments)
            .env("FIVESTONE_HOME", data.path())
            .output()
            .unwrap();
        let printed = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(2) && printed.contains(cause),
            "{printed}"
        );
    }
    assert_eq!(
        std::fs::read(format!("{other}/rooms.redb")).unwrap(),
        b"not a database"
    );
}
