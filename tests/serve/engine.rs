//! The embedded page, and the engine behind it.

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::server::{Server, code};

#[test]
fn the_page_is_embedded_and_comes_with_its_policy() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    for (path, kind) in [("/", "text/html"), ("/engine/ask.js", "text/javascript")] {
        let response = server.get(path);
        assert_eq!(response.headers["content-type"], kind);
        assert!(response.headers["content-security-policy"].starts_with("default-src 'self'"));
    }
    assert_eq!(server.get("/../Cargo.toml").status_code, 404);
}

#[test]
fn a_whole_game_is_played_and_reviewed_by_messages_alone() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let result = |request: Value| server.ask(&request)["result"].clone();
    let mut view =
        result(json!({ "type": "play", "command": { "configure": { "level": "hard" } } }));
    while view["board"]["isOver"] == false {
        let (command, level) = match view["mayPlay"].as_bool().unwrap() {
            true => ("play", &json!("beginner")),
            false => ("answer", &view["search"]["level"]),
        };
        let think = json!({ "type": "think", "position": view["position"], "level": level, "seed": 1, "nodes": 5000 });
        let point = &result(think)["point"];
        view =
            result(json!({ "type": "play", "own": view["saved"], "command": { command: point } }));
    }
    assert_eq!(
        view["score"],
        json!({ "wins": 0, "losses": 1, "X": 0, "O": 0 })
    );

    let review = result(json!({ "type": "review", "position": view["position"] }));
    let edit = json!({ "review": { "sgf": review["sgf"], "rows": "top" } });
    let study = result(json!({ "type": "study", "position": view["position"], "edit": edit }));
    let chances = review["chances"].as_array().unwrap();
    assert_eq!(
        json!([chances.len() - 1, chances.last()]),
        json!([view["board"]["ply"], 0.0])
    );
    assert_eq!(study["view"]["review"]["remarks"], review["remarks"]);
    let remarks = review["remarks"].as_array().unwrap();
    assert!(!remarks.is_empty());
    for remark in remarks {
        let edit = json!({ "remark": { "number": remark["number"], "isRefutation": false } });
        let shown = result(json!({ "type": "study", "sgf": study["sgf"], "edit": edit }));
        let index = remark["number"].as_u64().unwrap() as usize - 1;
        assert_eq!(shown["view"]["moves"][index], remark["line"][0]["point"]);
        assert_eq!(shown["view"]["game"], study["view"]["game"]);
    }
}

#[test]
fn a_faulty_request_is_refused_by_cause() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let open =
        |bytes| json!({ "type": "open", "index": 0, "bytes": bytes, "size": "15", "rule": "caro" });
    let won = "v=1&size=15&rule=caro&moves=a1a2b1b2c1c2d1d2e1";
    for (request, cause) in [
        (json!({ "type": "dance" }), "malformed"),
        (
            json!({ "type": "play", "command": { "configure": { "size": "99" } } }),
            "malformed",
        ),
        (
            json!({ "type": "play", "command": { "answer": "h8" } }),
            "not-now",
        ),
        (
            json!({ "type": "play", "command": "undo" }),
            "nothing-to-undo",
        ),
        (json!({ "type": "play", "own": "{" }), "damaged-save"),
        (
            json!({ "type": "play", "latest": r#"{"version": 4}"# }),
            "newer-save",
        ),
        (
            json!({ "type": "analyze", "position": "moves=h8" }),
            "bad-position",
        ),
        (
            json!({ "type": "think", "position": won, "level": "easy" }),
            "game-over",
        ),
        (
            json!({ "type": "study", "position": won, "edit": { "size": "5x4" } }),
            "malformed",
        ),
        (open("!"), "malformed"),
        (open("AAAA"), "bad-file"),
    ] {
        assert_eq!(code(&server.ask(&request)), cause, "{request}");
    }
}

#[test]
fn given_weights_think_under_their_own_rules_and_under_no_other() {
    let data = tempdir().unwrap();
    let weights = crate::release::folder_of_learn(data.path()).join("latest.weights");
    let server = Server::start(data.path(), &["--weights", weights.to_str().unwrap()]);
    let review = |rule| {
        let command = json!({ "configure": { "rule": rule } });
        let view = server.ask(&json!({ "type": "play", "command": command }));
        server.ask(&json!({ "type": "review", "position": view["result"]["position"] }))
    };
    assert!(review("caro")["result"].is_object());
    assert_eq!(code(&review("standard")), "no-weights");
}

#[test]
fn a_position_is_exported_as_the_manual_shows() {
    let data = tempdir().unwrap();
    let position = "v=1&size=15&rule=caro&moves=h8i9";
    let request = json!({ "type": "export", "format": "sgf", "position": position });
    let reply = Server::start(data.path(), &[]).ask(&request);
    assert!(
        include_str!("../../docs/hosting.md").contains(&reply.to_string()),
        "{reply}"
    );
}
