//! The static site: what building it may replace, and what serving it may show.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::{TempDir, tempdir};

use crate::server::{PROGRAM, Server};

fn put(path: &Path, content: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

/// A folder with stand-ins for the WebAssembly build, in `site/engine`.
fn workspace() -> TempDir {
    let folder = tempdir().unwrap();
    for name in [
        "fivestone.js",
        "fivestone_bg.wasm",
        "play.wasm",
        "licences.txt",
    ] {
        put(&folder.path().join("site/engine").join(name), name);
    }
    folder
}

/// The error is what it printed.
fn run(folder: &Path, arguments: &str) -> Result<(), String> {
    let mut command = Command::new(PROGRAM);
    let output = command
        .current_dir(folder)
        .args(arguments.split(' '))
        .output()
        .unwrap();
    let printed = String::from_utf8(output.stderr).unwrap();
    output.status.success().then_some(()).ok_or(printed)
}

#[test]
fn a_site_replaces_an_unchanged_one_and_no_file_of_the_users() {
    let folder = workspace();
    let build = |options| {
        run(
            folder.path(),
            &format!("site --engine site/engine {options}"),
        )
    };
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    build("public").unwrap();
    put(&folder.path().join("public/CNAME"), "mine");
    build("public --server https://first.example").unwrap();
    assert!(read("public/configuration.json").contains("first.example"));

    // The second folder only embeds the engine.
    for page in ["public/index.html", "site/index.html"] {
        put(&folder.path().join(page), "mine");
    }
    for options in ["public --server https://second.example", "site"] {
        assert!(build(options).unwrap_err().contains("--force"));
    }
    assert!(read("public/configuration.json").contains("first.example"));
    for name in ["public/index.html", "site/index.html", "public/CNAME"] {
        assert_eq!(read(name), "mine");
    }
    build("public --force").unwrap();
    assert!(read("public/index.html").contains("<html"));
}

#[test]
fn the_licence_notices_are_published_and_replaced_but_not_cached_for_offline_play() {
    let folder = workspace();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    for notices in ["first", "second"] {
        put(&folder.path().join("site/engine/licences.txt"), notices);
        run(folder.path(), "site --engine site/engine public").unwrap();
        assert_eq!(read("public/engine/licences.txt"), notices);
    }
    assert!(read("public/index.html").contains("licences.txt"));
    assert!(!read("public/service-worker.js").contains("licences.txt"));
}

#[test]
fn hidden_files_and_data_folders_are_not_served() {
    let folder = workspace();
    let site = folder.path().join("site");
    for name in [
        "index.html",
        "more/index.html",
        ".env",
        ".git/config",
        "more/.key",
        "data/play.json",
        "second/rooms.redb",
    ] {
        put(&site.join(name), "content");
    }
    let mut command = Command::new(PROGRAM);
    command.current_dir(folder.path());
    let server = Server::through(command, &site.join("data"), &["--site", "site"]);
    for path in ["/", "/more/", "/engine/fivestone.js"] {
        assert_eq!(server.get(path).status_code, 200, "{path}");
    }
    for path in [
        "/.env",
        "/%2eenv",
        "/.git",
        "/.git/config",
        "/more%2f.key",
        "/data",
        "/data/rooms.redb",
        "//data/./rooms.redb",
        "/DATA/rooms.redb",
        "/data/play.json",
        "/second/rooms.redb",
    ] {
        assert_eq!(server.get(path).status_code, 404, "{path}");
    }
    let printed = run(
        folder.path(),
        "serve --listen 127.0.0.1:0 --site site --data site/more/..",
    );
    assert!(printed.unwrap_err().contains("cannot hold both"));
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_only_to_a_public_file() {
    let folder = workspace();
    let path = |name: &str| folder.path().join(name);
    let link = |name, target| std::os::unix::fs::symlink(path(target), path(name)).unwrap();
    put(&path("outside/secret"), "secret");
    put(&path("site/.env"), "secret");
    link("current", "site");
    link("site/inside", "site/engine/fivestone.js");
    link("site/file", "outside/secret");
    link("site/folder", "outside");
    link("site/index.html", "outside/secret");
    link("site/hidden", "site/.env");
    link("site/database", "site/data/rooms.redb");
    let server = Server::start(
        &path("site/data"),
        &["--site", path("current").to_str().unwrap()],
    );
    assert_eq!(server.get("/inside").status_code, 200);
    for path in ["/file", "/folder/secret", "/", "/hidden", "/database"] {
        assert_eq!(server.get(path).status_code, 404, "{path}");
    }
}
