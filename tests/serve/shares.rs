//! No visitor can take all that the server has.

use serde_json::json;
use tempfile::tempdir;

use crate::server::{Server, code};

const BEHIND_A_PROXY: [&str; 2] = ["--visitor-header", "X-Forwarded-For"];
const GREEDY: &str = "192.0.2.1";
const OTHER: &str = "192.0.2.2";

/// The code of the refusal, if any.
fn make_and_play(server: &Server, visitor: &str, room: u32) -> String {
    let (mut host, mut reply) = server.join_from(visitor, room, 1);
    if code(&reply).is_empty() {
        reply = host.play("h8", 0);
    }
    code(&reply).to_owned()
}

#[test]
fn a_share_of_rooms_outlasts_a_restart_and_leaves_some_for_others() {
    let data = tempdir().unwrap();
    let options = [BEHIND_A_PROXY, ["--max-rooms", "4"]].concat();
    let server = Server::start(data.path(), &options);
    let refusals = [1, 2, 3, 4].map(|room| make_and_play(&server, GREEDY, room));
    assert_eq!(refusals, ["", "", "", "too-many-rooms"]);
    drop(server);

    let server = Server::start(data.path(), &options);
    let disguised = format!("{OTHER}, {GREEDY}");
    assert_eq!(make_and_play(&server, &disguised, 4), "too-many-rooms");
    assert_eq!(make_and_play(&server, OTHER, 4), "");
    assert_eq!(server.join_from(GREEDY, 4, 2).1["result"]["you"], "O");
}

#[test]
fn a_header_that_the_host_did_not_name_is_not_believed() {
    for header in [&[][..], &["--visitor-header", "X-Real-IP"]] {
        let data = tempdir().unwrap();
        let server = Server::start(data.path(), &[header, &["--visitor-rooms", "1"]].concat());
        assert_eq!(make_and_play(&server, GREEDY, 1), "");
        assert_eq!(make_and_play(&server, OTHER, 2), "too-many-rooms");
    }
}

#[test]
fn a_connection_past_the_share_is_told_why_and_others_get_in() {
    let data = tempdir().unwrap();
    let server = Server::start(
        data.path(),
        &[BEHIND_A_PROXY, ["--visitor-connections", "2"]].concat(),
    );
    let held = [1, 2, 3].map(|room| server.join_from(GREEDY, room, 1));
    assert_eq!(
        held.each_ref().map(|(_, reply)| code(reply)),
        ["", "", "too-many-connections"]
    );
    assert_eq!(code(&server.join_from(OTHER, 3, 1).1), "");
}

#[test]
fn one_visitor_cannot_hold_every_search_unless_the_host_says_so() {
    let position = "v=1&size=15&rule=caro&moves=h8i9";
    for (share, second) in [(&[][..], 503), (&["--visitor-searches", "2"], 200)] {
        let data = tempdir().unwrap();
        let server = Server::start(
            data.path(),
            &[&BEHIND_A_PROXY, &["--max-searches", "2"], share].concat(),
        );
        let analyze = |visitor: &str| {
            let request =
                server.post(json!({ "type": "analyze", "position": position }).to_string());
            request
                .with_header("x-forwarded-for", visitor)
                .send_lazy()
                .unwrap()
        };
        let searches = [GREEDY, GREEDY, OTHER].map(analyze);
        let third = if second == 200 { 503 } else { 200 };
        assert_eq!(
            searches.map(|search| search.status_code),
            [200, second, third]
        );
    }
}

#[test]
fn a_classroom_of_40_on_one_address_fits() {
    // macOS starts a process with 256.
    rlimit::increase_nofile_limit(1024).unwrap();
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    // Each pupil makes a room and joins a neighbour's, and has a browser's spare connections.
    let mut held = Vec::new();
    for pupil in 0..40 {
        let (mut host, _) = server.join(pupil, 1);
        assert_eq!(code(&host.play("h8", 0)), "");
        let (guest, reply) = server.join(pupil, 2);
        assert_eq!(reply["result"]["you"], "O");
        held.push((host, guest, [(); 3].map(|()| server.stream())));
    }
    assert_eq!(server.get("/").status_code, 200);
}
