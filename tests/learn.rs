//! `fivestone learn`, through the real binary.
#![cfg(feature = "tools")]

mod tool;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Stdio};

use tool::{command, expect, run};

const SMALL: &str = "--rule caro --size 9 --nodes 100";

/// A process that is killed when this is dropped.
struct Running(Child);

impl Running {
    fn start(folder: &Path, arguments: &str) -> Self {
        Self(
            command(folder, arguments)
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        )
    }

    #[track_caller]
    fn until(mut self, text: &str) -> Self {
        let mut lines = BufReader::new(self.0.stderr.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains(text)), "no {text}");
        self
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn read(folder: &Path, name: &str) -> Vec<u8> {
    fs::read(folder.join(name)).unwrap()
}

#[test]
fn a_killed_run_ends_with_the_weights_of_an_unbroken_one() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let learn = |name| {
        format!("learn {name} --rule caro,renju --size 9,10x8 --from random --cycle 20 --games 90")
    };
    let (code, printed) = run(folder, &learn("whole"));
    assert!(
        code == 0 && printed.contains(" 90 games") && printed.contains("value loss"),
        "{printed}"
    );
    let is_latest_best = read(folder, "whole/best.weights") == read(folder, "whole/latest.weights");
    assert_eq!(
        is_latest_best,
        printed.ends_with(", promoted\n"),
        "{printed}"
    );

    for gate in ["gate 1:", "gate 2:"] {
        drop(Running::start(folder, &learn("killed")).until(gate));
    }
    expect(folder, &learn("killed"), 0, " 90 games");
    for name in ["best.weights", "latest.weights"] {
        assert!(
            read(&folder.join("killed"), name) == read(&folder.join("whole"), name),
            "{name}"
        );
    }
    assert!(read(folder, "whole/curve.svg").starts_with(b"<svg"));
    let play = "selfplay --rule renju --size 9 --nodes 100 --games 1 --weights whole/best.weights --out next";
    expect(folder, play, 0, "1 games");
}

#[test]
fn a_folder_takes_one_run_and_only_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let first = Running::start(folder, &format!("learn work {SMALL} --cycle 1")).until("gate 1");
    expect(folder, "learn work", 2, "another run is using work");
    drop(first);
    expect(folder, "learn work --rule renju", 2, "its run learns caro");
    expect(
        folder,
        "learn work --from random",
        2,
        "began from the built-in",
    );
    expect(folder, "learn . --games 1", 2, "holds work but no run");
    expect(folder, "learn absent --worker", 2, "no folder absent");
    expect(folder, "learn work --minutes soon", 2, "must be a number");

    let mut snapshot = read(folder, "work/run.snapshot");
    snapshot[5000] ^= 1;
    fs::write(folder.join("work/run.snapshot"), &snapshot).unwrap();
    expect(folder, "learn work", 2, "run.snapshot: it is damaged");
    assert!(read(folder, "work/run.snapshot") == snapshot);
}

/// A limit on the size of files makes a write fail half way, as a full disk does.
#[test]
#[cfg(unix)]
fn a_full_disk_stops_the_run_and_damages_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let learn = |name, games| format!("learn {name} {SMALL} --games {games}");
    for name in ["roomy", "full"] {
        expect(folder, &learn(name, 2), 0, " 2 games");
    }
    let kept = || ["full/run.snapshot", "full/best.weights"].map(|name| read(folder, name));
    let before = kept();
    // In blocks of 512 bytes: room for weights and games, but not for a snapshot.
    let limited = format!(
        "trap '' XFSZ; ulimit -f 6000; exec \"$0\" {}",
        learn("full", 60)
    );
    let output = std::process::Command::new("sh")
        .args(["-c", &limited, env!("CARGO_BIN_EXE_fivestone")])
        .current_dir(folder)
        .output()
        .unwrap();
    let printed = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{printed}");
    assert!(
        printed.contains("cannot write full/run.snapshot") && kept() == before,
        "{printed}"
    );

    for name in ["roomy", "full"] {
        expect(folder, &learn(name, 60), 0, " 60 games");
    }
    assert!(read(folder, "full/latest.weights") == read(folder, "roomy/latest.weights"));
}

#[test]
fn games_from_workers_and_files_are_taken_in_once() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    expect(
        folder,
        &format!("selfplay {SMALL} --games 5 --out old"),
        0,
        "5 games",
    );
    expect(
        folder,
        "selfplay --size 9 --nodes 100 --games 1 --out other",
        0,
        "1 games",
    );
    expect(
        folder,
        &format!("selfplay {SMALL} --games 2 --out old"),
        0,
        "5 games are in",
    );
    // A wrong file starts no run, whose rules would then stay.
    expect(folder, "learn work --take missing", 2, "missing");
    let learn = format!("learn work {SMALL} --take old --games");
    for new_games in [5, 0] {
        expect(
            folder,
            &format!("{learn} 0"),
            0,
            &format!("--take: {new_games}"),
        );
        assert_eq!(
            read(folder, "work/games/000000-caro-9x9-100.games").len(),
            read(folder, "old").len()
        );
    }
    let state = read(folder, "work/run.snapshot");
    assert!(String::from_utf8_lossy(&state).contains(r#""draws":10,"#));
    // Files that share games add each of them once.
    let own = "work/games/000000-caro-9x9-100.games";
    expect(
        folder,
        &format!("selfplay {SMALL} --games 6 --out old"),
        0,
        "6 games",
    );
    expect(
        folder,
        &format!("learn both {SMALL} --take old {own} --games 0"),
        0,
        "--take: 6",
    );
    expect(
        folder,
        "learn work --take other",
        2,
        "other holds freestyle games",
    );

    let killed = Running::start(folder, "learn work --worker");
    expect(
        folder,
        "learn work --worker --games 7",
        0,
        "7 games delivered",
    );
    drop(killed);
    fs::write(folder.join("work/inbox/bad.games"), "my notes").unwrap();
    let (code, printed) = run(folder, &format!("{learn} 1"));
    assert!(
        code == 0 && printed.contains("not a Fivestone self-play file"),
        "{printed}"
    );
    let (games, _) = printed
        .rsplit_once("%: ")
        .unwrap()
        .1
        .split_once(' ')
        .unwrap();
    assert!(games.parse::<u32>().unwrap() >= 7, "{printed}");
    assert_eq!(read(folder, "work/inbox/bad.games.rejected"), b"my notes");
    let left = folder
        .join("work/inbox")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    assert_eq!(
        left.filter(|path| path.extension().unwrap() == "games")
            .count(),
        0
    );
}
