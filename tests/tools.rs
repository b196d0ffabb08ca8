//! `bench`, `selfplay` and `train`, through the real binary.
#![cfg(feature = "tools")]

mod release;
mod tool;

use std::fs;
use std::path::Path;

use tool::{expect, run};

/// At depth 11, to keep the test short. A change that alters play changes this,
/// and says so in its commit. A refactor keeps it.
const BENCH_NODES: u64 = 34_051;

#[test]
fn the_bench_count_is_the_same_on_every_machine() {
    expect(
        Path::new("."),
        "bench --depth 11",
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
            &format!("{} games", 3 * shard),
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
    let weights = fs::read(folder.join("weights")).unwrap();
    expect(folder, "train games --out weights", 2, "--force");
    assert!(fs::read(folder.join("weights")).unwrap() == weights);
    expect(
        folder,
        "train games --epochs 1 --out weights --force",
        0,
        "epoch 1",
    );
    expect(folder, "train games --out games --force", 2, "reads it");
    expect(folder, "train games --out no/weights", 2, "cannot write");
    expect(folder, "train next --out more", 2, "at least 20");
}

#[test]
fn the_study_tools_use_given_weights_and_older_ones_know_no_draw() {
    let folder = tempfile::tempdir().unwrap();
    let folder = &release::folder_of_learn(folder.path());
    let best_line = |options: &str| {
        let (code, printed) = run(
            folder,
            &format!("analyze h8i9 --rule caro --nodes 1000 --json{options}"),
        );
        assert_eq!(code, 0, "{printed}");
        serde_json::from_str::<serde_json::Value>(&printed).unwrap()["lines"][0].clone()
    };
    let (built_in, older) = (best_line(""), best_line(" --weights latest.weights"));
    assert!(older["draw_chance"].is_null() && older["score"] != built_in["score"]);
    let [score, draw] = [
        &built_in["score"]["winning_chance"],
        &built_in["draw_chance"],
    ]
    .map(|chance| chance.as_f64().unwrap());
    assert!(draw > 0.0 && draw / 2.0 <= score.min(1.0 - score) + 0.001);
    expect(
        folder,
        "analyze h8i9 --rule caro --nodes 1000",
        0,
        "% chance of a draw",
    );

    let solve = "solve h8a1i8a15j8o1 --rule caro --weights latest.weights";
    expect(folder, solve, 0, "wins by");
    expect(
        folder,
        &format!("{solve} --force --sgf latest.weights"),
        2,
        "reads it",
    );
    for command in ["analyze h8", "solve h8", "play h8", "play --rule freestyle"] {
        let command = format!("{command} --weights latest.weights");
        expect(folder, &command, 2, "but the rule is freestyle");
    }
}
