//! The five ways of choosing a level.

use std::collections::BTreeSet;
use std::process::Command;

use crate::brain::{Brain, ENGINE, RACE, answers};

fn level(command: Command, info: &str) -> String {
    let mut brain = Brain::launch(command);
    brain.send(format!("{info}\nSTART 15\nBOARD\n{RACE}DONE\n"));
    assert_eq!(brain.finish(), ["OK", "4,0"]);
    brain.reported("level").unwrap().into()
}

#[test]
fn info_outranks_the_flag_which_outranks_the_name_which_outranks_the_turn_time() {
    // A link, since running a file that another test's child may hold open for writing can fail.
    let folder = tempfile::Builder::new()
        .prefix("expert-")
        .tempdir_in(env!("CARGO_TARGET_TMPDIR"))
        .unwrap();
    let named = folder.path().join("PBRAIN-Fivestone-MEDIUM.exe");
    std::fs::hard_link(ENGINE, &named).unwrap();
    let with_flag = || {
        let mut command = Command::new(&named);
        command.args(["--force-utf8", "--level", "Easy"]);
        command
    };
    let human = "INFO game_type 0\nINFO timeout_turn 300";
    assert_eq!(
        level(with_flag(), &format!("{human}\nINFO level BEGINNER")),
        "beginner"
    );
    assert_eq!(level(with_flag(), human), "easy");
    assert_eq!(level(Command::new(&named), human), "medium");

    let tournament = folder.path().join("pbrain-fivestone64.exe");
    std::fs::hard_link(ENGINE, &tournament).unwrap();
    assert_eq!(level(Command::new(&tournament), human), "master");
}

#[test]
fn the_turn_time_picks_the_level_only_against_a_human_or_under_auto() {
    for (turn, picked) in [
        (0, "easy"),
        (1, "hard"),
        (400, "hard"),
        (401, "expert"),
        (700, "expert"),
        (701, "master"),
    ] {
        let with = |info| {
            level(
                Command::new(ENGINE),
                &format!("INFO timeout_turn {turn}\nINFO {info}"),
            )
        };
        assert_eq!(with("game_type 0"), picked);
        assert_eq!(with("level auto"), picked);
        assert_eq!(with("level auto\nINFO max_node 500"), picked);
        assert_eq!(with("game_type 0\nINFO max_node 0"), picked);
        assert_eq!(with("game_type 0\nINFO max_node 500"), "master");
        assert_eq!(with("game_type 0\nINFO max_depth 3"), "master");
        assert_eq!(with("game_type 1"), "master");
        assert_eq!(with("max_depth 3"), "master");
    }
}

#[test]
fn the_level_may_change_in_mid_game() {
    let mut brain = Brain::new();
    brain.ask("START 15\nINFO level easy\nTURN 7,7\nINFO level hard\nTURN 0,0\n");
    for level in ["easy", "hard"] {
        brain.answer();
        assert_eq!(brain.reported("level"), Some(level));
    }
}

#[test]
fn a_seed_repeats_a_game_and_without_one_games_differ() {
    let games = |seed| {
        answers(format!(
            "INFO level easy\n{seed}\n{}",
            "START 15\nTURN 7,7\nBEGIN\n".repeat(20)
        ))
    };
    assert_eq!(games("INFO seed 5"), games("INFO seed 5"));
    assert_ne!(games(""), games(""));
}

#[test]
fn a_rating_stands_wherever_a_level_can() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let named = |name: &str| {
        let path = folder.path().join(name);
        std::fs::hard_link(ENGINE, &path).ok();
        Command::new(path)
    };
    let copy = || named("pbrain-fivestone-ELO1800.exe");
    let with_flag = |flag: [&str; 2]| {
        let mut command = copy();
        command.args(flag);
        command
    };
    assert_eq!(level(copy(), "INFO game_type 0"), "elo1800");
    assert_eq!(level(copy(), "INFO elo 2400"), "elo2400");
    assert_eq!(level(copy(), "INFO elo 2401"), "elo1800");
    assert_eq!(level(with_flag(["--elo", "800"]), ""), "elo800");
    assert_eq!(level(with_flag(["--level", "elo999"]), ""), "elo999");
    assert_eq!(level(named("pbrain-elo_900.exe"), ""), "elo900");
    assert_eq!(level(named("pbrain-hard2.exe"), ""), "hard");
    for mut command in [with_flag(["--elo", "799"]), named("pbrain-elo70000.exe")] {
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("from 800 to 2400"));
    }
}

#[test]
fn master_varies_its_opening_against_a_person_alone() {
    let replies = |game_type| {
        let games = (0..12).map(|seed| format!("INFO seed {seed}\nSTART 15\nTURN 7,7\n"));
        let info = format!("INFO max_node 3000\nINFO game_type {game_type}\n");
        BTreeSet::from_iter(answers(info + &String::from_iter(games)))
    };
    // One of them is the `OK`.
    assert!(replies(0).len() > 3);
    assert_eq!(replies(1).len(), 2);

    let mut brain = Brain::new();
    brain.send("INFO game_type 0\nINFO timeout_turn 600000\nSTART 15\nBEGIN\n");
    assert_eq!(brain.finish(), ["OK", "7,7"]);
    assert_eq!(brain.reported("depth"), Some("1"));
}
