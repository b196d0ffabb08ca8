//! The scripts that spread work over hosts, run on this machine alone. `.ci/run` includes them.
#![cfg(all(unix, feature = "tools"))]

use std::fs;
use std::path::Path;
use std::process::Command;

/// Text that a shell or GNU parallel would take for code.
const AWKWARD_FOLDER: &str = "my {} $work";

fn script(name: &str, folder: &Path) -> Command {
    let mut command = Command::new(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("scripts")
            .join(name),
    );
    command
        .current_dir(folder)
        .env("FIVESTONE", env!("CARGO_BIN_EXE_fivestone"));
    command
}

#[track_caller]
fn printed(command: &mut Command, code: i32) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(code), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs GNU parallel"]
fn a_spread_match_has_each_game_once_however_often_it_is_run() {
    let folder = tempfile::tempdir().unwrap();
    let mut spread = script("spread", folder.path());
    spread.args([
        "2/:",
        "3",
        AWKWARD_FOLDER,
        "easy",
        "medium",
        "--games",
        "12",
    ]);
    assert_eq!(printed(&mut spread, 0), printed(&mut spread, 0));
    let shards = fs::read_dir(folder.path().join(AWKWARD_FOLDER)).unwrap();
    let games = shards.map(|shard| {
        fs::read_to_string(shard.unwrap().path())
            .unwrap()
            .lines()
            .count()
            - 1
    });
    assert_eq!(games.collect::<Vec<_>>(), [4, 4, 4]);
}
