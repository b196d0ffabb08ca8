//! Openings: from files, built in, and generated.

use std::collections::BTreeSet;

use serde_json::json;

use crate::workspace::{IDLE, MATCH, Workspace, column};

#[test]
fn every_format_reads_alike_however_it_was_saved() {
    let workspace = Workspace::new();
    for clean in [
        "# offsets\n0,0, 1,-1, -2,3\n",
        "0;0;1;-1;-2;3;;\n",
        "h8i7f11 # pos\n",
        "Piskvorky 15x15, 11:11, 0\n8,8,5\n9,7,0\n6,11,9\none.exe\ntwo.exe\n0\n",
    ] {
        let untidy = format!(
            "\u{feff}\r\n{}",
            clean.to_uppercase().replace('\n', " \t\r\n\r\n")
        );
        let wide: Vec<_> = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for content in [clean.as_bytes(), untidy.as_bytes(), &wide] {
            workspace.write("book.txt", content);
            let games = workspace.play("--games 2 --draw-after 4 --pause 0", &[IDLE, IDLE]);
            assert_eq!(
                column(&games, "moves"),
                json!(["h8i7f11a1", "h8i7f11a1"]),
                "{clean}"
            );
        }
    }
}

#[test]
fn a_finished_game_gives_its_first_stones() {
    let workspace = Workspace::new();
    workspace.write(
        "book.txt",
        "Piskvorky 15x15\n1,9\n1,8\n2,9\n2,8\n3,9\n3,8\n4,9\n4,8\n5,9\n",
    );
    for (option, stones) in [("", 5), ("--opening-stones 2", 2)] {
        let games = workspace.play(&format!("--games 2 --draw-after 6 {option}"), &[IDLE, IDLE]);
        assert_eq!(games[0]["opening"], stones);
    }
}

#[test]
fn a_bad_opening_is_named_by_file_and_line() {
    let workspace = Workspace::new();
    for (content, cause) in [
        (
            "h8\n\nh8i9h8",
            "book.txt: line 3: move 3 (h8): its point is already taken",
        ),
        (
            "0,0\r0,0, 8,0",
            "book.txt: line 2: move 2: the offset 8,0 is off the 15x15 board",
        ),
        ("0,0, 1", "line 1: its last offset has an x but no y"),
        ("7,7 8,8", "could be points or offsets"),
        ("a1a2b1b2c1c2d1d2e1", "line 1: its last move ends the game"),
        ("Piskvorky 20x20, 1:1, 0\n1,1,0", "add --size 20x20"),
        ("Piskvorky 15x15, 1:1, 0\n16,1,0", "book.txt: line 2"),
        ("# nothing", "no openings"),
        ("h\x008\x00", "not text"),
        (&"h8\n".repeat(3 << 20), "over the limit of 8 MiB"),
    ] {
        workspace.write("book.txt", content);
        workspace.refuse(MATCH, &[IDLE, IDLE], cause);
    }
}

#[test]
fn levels_play_each_built_in_opening_from_both_sides() {
    for size in ["15", "7x9"] {
        let workspace = Workspace::new();
        let line =
            format!("match Medium easy --rule caro --games 4 --tolerance 600000 --size {size}");
        let summary = workspace.summary(0, &line, &[]);
        assert_eq!(
            column(summary["players"].as_array().unwrap(), "forfeits"),
            json!([{}, {}])
        );
        let games = workspace.games("match-1.jsonl");
        assert_eq!(
            column(&games, "black"),
            json!(["medium", "easy", "medium", "easy"])
        );
        let start = |index: usize| &games[index]["moves"].as_str().unwrap()[..6];
        assert_eq!((start(0), start(2)), (start(1), start(3)));
        assert_ne!(start(0), start(2));
    }
}

#[test]
fn generated_openings_follow_their_seed_and_load_in_either_notation() {
    let workspace = Workspace::new();
    for size in ["15", "30x9"] {
        let line = format!("openings --rule renju --size {size} --count 3 --stones 4 --nodes 1000");
        let pos = workspace.run(0, &line, &[]);
        assert_eq!(pos.lines().collect::<BTreeSet<_>>().len(), 3);
        assert_ne!(workspace.run(0, &line, &["--seed=2"]), pos);
        for content in [pos.clone(), workspace.run(0, &line, &["--offsets"])] {
            workspace.write("book.txt", content);
            let options = format!("--size {size} --games 6 --draw-after 5 --pause 0");
            let games = workspace.play(&options, &[IDLE, IDLE]);
            for (pair, opening) in games.chunks(2).zip(pos.lines()) {
                assert!(pair[0]["moves"].as_str().unwrap().starts_with(opening));
            }
        }
    }
}

#[test]
fn the_generator_skips_mirror_images_and_tilted_positions() {
    let workspace = Workspace::new();
    // One step round the centre there are nine points, but only three kinds.
    let line = "openings --stones 1 --radius 1 --nodes 1000";
    workspace.refuse(line, &["--margin=5000"], "found only 3 balanced");
    workspace.refuse(line, &["--margin=0"], "found only 0 balanced");
}
