//! `bench`, `selfplay` and `train`, through the real binary.
#![cfg(feature = "tools")]

mod tool;

use std::fs;
use std::path::Path;

use tool::{expect, run};

/// A change that alters play changes this, and says so in its commit. A refactor keeps it.
const BENCH_NODES: u64 = 53_558;

#[test]
fn the_bench_count_is_the_same_on_every_machine() {
    expect(
        Path::new("."),
        "bench",
        0,
        &format!("\nnodes {BENCH_NODES} nps "),
    );
}

const SELFPLAY: &str = "selfplay --rule caro --size 9 --nodes 100";

#[test]
fn selfplay_goes_on_after_a_kill_and_its_shards_add_up() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, read) = (folder.path(), |name| {
        fs::read(folder.path().join(name)).unwrap()
    });
    expect(
        folder,
        &format!("{SELFPLAY} --games 6 --out whole"),
        0,
        "6 games",
    );
    let whole = read("whole");
    fs::write(folder.join("cut"), &whole[..whole.len() / 2 + 1]).unwrap();
    expect(
        folder,
        &format!("{SELFPLAY} --games 6 --out cut"),
        0,
        "6 games",
    );
    assert_eq!(read("cut"), whole);

    for shard in [1, 2] {
        expect(
            folder,
            &format!("{SELFPLAY} --games 6 --shard {shard}/2 --out parts"),
            0,
            "3 games",
        );
    }
    assert_eq!(read("parts").len(), whole.len());

    expect(
        folder,
        &format!("{SELFPLAY} --seed 2 --out whole"),
        2,
        "other settings",
    );
    fs::write(folder.join("notes"), "my notes").unwrap();
    expect(
        folder,
        &format!("{SELFPLAY} --out notes"),
        2,
        "not a Fivestone self-play file",
    );
    let mut damaged = whole.clone();
    damaged[50] ^= 1;
    fs::write(folder.join("damaged"), &damaged).unwrap();
    expect(
        folder,
        &format!("{SELFPLAY} --out damaged"),
        2,
        "the game at byte 36",
    );
    assert_eq!(
        (read("whole"), read("notes"), read("damaged")),
        (whole, b"my notes".into(), damaged)
    );
}

#[test]
fn training_lowers_the_loss_and_gives_weights_that_play() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    expect(
        folder,
        &format!("{SELFPLAY} --games 60 --concurrency 2 --out games"),
        0,
        "60 games",
    );
    let (code, printed) = run(folder, "train games --epochs 8 --out weights");
    assert_eq!(code, 0, "{printed}");
    for name in ["value loss ", "policy loss "] {
        let losses: Vec<f64> = printed
            .split(name)
            .skip(1)
            .map(|rest| rest[..6].parse().unwrap())
            .collect();
        assert!(losses.len() == 8 && losses[7] < losses[0], "{printed}");
    }
    expect(
        folder,
        &format!("{SELFPLAY} --games 1 --weights weights --out next"),
        0,
        "1 games",
    );
    expect(
        folder,
        "selfplay --weights weights --out other",
        2,
        "is for caro",
    );
    expect(folder, "train games --out games", 2, "not a weights file");
    expect(folder, "train games --out no/weights", 2, "cannot write");
    expect(folder, "train next --out weights", 2, "at least 20");
}
