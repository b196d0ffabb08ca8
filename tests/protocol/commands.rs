//! Each command, and odd input.

use std::process::Command;

use crate::brain::{Brain, ENGINE, RACE, answers, is_move};

#[test]
fn about_begins_with_the_name() {
    assert!(answers("ABOUT")[0].starts_with("name=\"Fivestone\", version=\""));
}

#[test]
fn input_reads_the_same_however_it_was_saved() {
    let script = format!("START 15\nBOARD\n{RACE}DONE\n");
    let utf16 = format!("\u{feff}{script}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let variants: [Vec<u8>; 6] = [
        script.replace('\n', "\r").into(),
        script.replace('\n', " \r\n\r\n\t").to_lowercase().into(),
        script.replace(',', " , ").into(),
        format!("\u{feff}{}", script.trim_end()).into(),
        [b"INFO folder C:\\Hr\xe1\xe8\n", script.as_bytes()].concat(),
        utf16,
    ];
    for variant in variants {
        assert_eq!(answers(variant), ["OK", "4,0"]);
    }
}

#[test]
fn unknown_and_overlong_lines_get_one_short_answer_each() {
    let answers = answers(format!(
        "{} 1\n{}\nDONE\n",
        "FOO".repeat(1000),
        "A".repeat(1 << 20)
    ));
    assert_eq!(answers.len(), 3);
    assert!(
        answers
            .iter()
            .all(|answer| answer.starts_with("UNKNOWN ") && answer.len() < 100)
    );
}

#[test]
fn a_command_that_cannot_be_obeyed_names_the_cause_and_changes_nothing() {
    let faults = [
        ("START 4", "from 5 to 32"),
        ("RECTSTART 15,33", "from 5 to 32"),
        ("TURN 15,0", "off the 15x15 board"),
        ("TURN 0,0", "already taken"),
        ("TURN seven", "not a point"),
        ("PLAY 0,4", "already taken"),
        ("TAKEBACK 9,9", "no stone"),
        ("BOARD\n9,9,1\n9,9,2\nDONE", "two different fields"),
        ("BOARD\n9,9,4\nnonsense\nDONE", "\"9,9,4\""),
        ("YXBOARD\n20,9,1\nDONE", "off the 15x15 board"),
        ("SWAP2BOARD\n7,7\nDONE", "0, 3 or 5"),
        ("YXNBEST 0", "number of lines"),
    ];
    for (command, cause) in faults {
        let answers = answers(format!("START 15\nYXBOARD\n{RACE}DONE\n{command}\nBEGIN\n"));
        assert!(
            answers[1].starts_with("ERROR ") && answers[1].contains(cause),
            "{answers:?}"
        );
        assert_eq!(answers[2..], ["4,0"]);
    }
    for command in [
        "BEGIN",
        "RESTART",
        "TURN 7,7",
        "BOARD\nDONE",
        "YXSHOWFORBID",
    ] {
        assert!(answers(command)[0].contains("send START first"));
    }
}

#[test]
fn a_bad_info_value_is_named_before_the_next_move_and_the_old_one_stays() {
    let mut brain = Brain::new();
    brain.ask("INFO rule caro\nINFO rule chess\nINFO colour red\nINFO\nSTART 15\n");
    assert!(brain.messages.is_empty());
    brain.ask(format!("RESTART\nBOARD\n{RACE}DONE\n"));
    assert_eq!(brain.finish(), ["4,0"]);
    assert!(brain.messages[0].starts_with("ignored INFO rule: \"chess\""));
    assert_eq!(
        (brain.messages.len(), brain.reported("rule")),
        (2, Some("caro"))
    );
}

#[test]
fn takeback_removes_any_stone_and_play_forces_one() {
    let script =
        format!("RECTSTART 20,6\nYXBOARD\n{RACE}DONE\nTAKEBACK 1,0\nPLAY 19,5\nTURN 1,0\n");
    assert_eq!(answers(script), ["OK", "OK", "19,5", "4,4"]);
}

#[test]
fn a_dead_stone_acts_like_the_edge() {
    assert_eq!(
        answers(format!("START 15\nINFO rule 2\nBOARD\n{RACE}4,0,3\nDONE\n")),
        ["OK", "4,4"]
    );
}

#[test]
fn the_last_cell_is_played_even_as_a_foul_and_then_the_board_is_full() {
    let cell = |index: usize| (index % 6, index / 6);
    let stones = (1..36)
        .map(cell)
        .map(|(x, y)| format!("{x},{y},{}\n", if y == 0 { 1 } else { 3 }));
    let answers = answers(format!(
        "START 6\nINFO rule 4\nBOARD\n{}DONE\nBEGIN\n",
        stones.collect::<String>()
    ));
    assert_eq!(answers, ["OK", "0,0", "ERROR the board is full"]);
}

#[test]
fn renju_colours_come_from_the_counts_or_else_the_first_stone() {
    let threes = "5,7,1\n6,7,1\n7,5,1\n7,6,1\n";
    let forbidden = |stones: String| {
        answers(format!(
            "START 15\nINFO rule 4\nYXBOARD\n{stones}DONE\nYXSHOWFORBID\n"
        ))
        .remove(1)
    };
    let others = |count| {
        (0..count)
            .map(|index| format!("{},14,2\n", 3 * index))
            .collect::<String>()
    };
    assert_eq!(forbidden(others(4) + threes), "FORBID 0707.");
    assert_eq!(forbidden(threes.to_owned() + &others(5)), "FORBID .");
    assert_eq!(forbidden(threes.to_owned() + &others(2)), "FORBID 0707.");
    assert_eq!(forbidden(others(2) + threes), "FORBID .");
}

#[test]
fn swap2_proposes_three_stones_and_takes_the_better_colour() {
    let swap2 = |stones: &str| {
        answers(format!(
            "START 15\nINFO max_node 5000\nSWAP2BOARD\n{stones}DONE\n"
        ))
        .remove(1)
    };
    let proposal = swap2("");
    assert_eq!(
        proposal.split(' ').filter(|point| is_move(point)).count(),
        3,
        "{proposal}"
    );
    assert_eq!(swap2("7,7\n0,0\n8,8\n"), "SWAP");
    assert!(is_move(&swap2("0,0\n7,7\n14,0\n8,8\n0,14\n")));
}

#[test]
fn logs_go_only_where_they_were_asked_for() {
    let mut command = Command::new(ENGINE);
    command.env("RUST_LOG", "a=b=c");
    let mut brain = Brain::launch(command);
    brain.send("START 15\n");
    let lines = brain.finish();
    assert!(
        lines.len() > 1
            && lines
                .iter()
                .all(|line| line == "OK" || line.starts_with("DEBUG "))
    );

    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(ENGINE);
    command
        .env("RUST_LOG", "warn")
        .arg("--log")
        .arg(folder.path().join("log"));
    let mut brain = Brain::launch(command);
    brain.send("START 15\n");
    assert_eq!(brain.finish(), ["OK"]);
    assert!(
        std::fs::read_to_string(folder.path().join("log"))
            .unwrap()
            .contains("< START 15")
    );
}

#[test]
fn flags_print_or_are_refused_with_their_cause() {
    let run = |arguments: &[&str]| {
        let output = Command::new(ENGINE).args(arguments).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    };
    assert!(run(&["--help"]).1.contains("--level"));
    assert_eq!(
        run(&["--version"]),
        (
            0,
            format!("pbrain-fivestone {}\n", env!("CARGO_PKG_VERSION"))
        )
    );
    for (arguments, cause) in [
        (["--level", "tough"], "not a level"),
        (["--seed", "x"], "--seed"),
        (["--weights", "Cargo.toml"], "Cargo.toml"),
    ] {
        let (code, text) = run(&arguments);
        assert!(code == 2 && text.contains(cause), "{text}");
    }
}

#[test]
fn a_log_goes_on_from_a_log_and_from_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let launch = || {
        let mut command = Command::new(ENGINE);
        command.arg("--log").arg(&path);
        Brain::launch(command)
    };
    for _ in 0..2 {
        assert_eq!(launch().ask("START 15\n"), "OK");
    }
    let log = std::fs::read_to_string(&path).unwrap();
    assert_eq!(log.matches("< START 15").count(), 2);

    std::fs::write(&path, "(;B[hh])").unwrap();
    assert!(launch().line().unwrap().contains("is not a log"));
    assert_eq!(std::fs::read(&path).unwrap(), b"(;B[hh])");
}
