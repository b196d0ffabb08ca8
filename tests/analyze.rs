//! `fivestone analyze` through the real binary. Only forced results are expected of the engine.
#![cfg(feature = "tools")]

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

/// O leaves an open three alone at move 6, and X makes five. The row lies on the edge, where two
/// stones are not yet a win.
const IGNORED_THREE: &str = "f15 h8 g15 c3 h15 a1 i15 e15 j15";
/// X has four in a row at move 9 but plays elsewhere, and O makes five.
const MISSED_FIVE: &str = "a1 a15 b1 b15 c1 c15 d1 d15 o8 e15";
const PSQ: &str = "Piskvorky 15x15, 11:11, 0\n6,15,0\n8,8,0\n7,15,0\n3,3,0\n8,15,0\n1,1,0\n\
                   9,15,0\n5,15,0\n10,15,0\n";

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, content) in files {
            fs::write(folder.path().join(name), content).unwrap();
        }
        Self(folder)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Returns stderr and then stdout.
    #[track_caller]
    fn run(&self, code: i32, line: &str) -> String {
        let output = Command::new(env!("CARGO_BIN_EXE_fivestone"))
            .current_dir(&self.0)
            .args(["analyze", "--nodes", "5000"])
            .args(line.split_whitespace())
            .output()
            .unwrap();
        let text = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
        assert_eq!(output.status.code(), Some(code), "{line}\n{text}");
        text
    }

    #[track_caller]
    fn expect(&self, code: i32, line: &str, phrases: &[&str]) {
        let text = self.run(code, line);
        for phrase in phrases {
            assert!(text.contains(phrase), "no {phrase:?} in\n{text}");
        }
    }
}

fn document(line: &str) -> Value {
    serde_json::from_str(&Folder::with(&[]).run(0, &format!("--json {line}"))).unwrap()
}

#[test]
fn a_position_gets_its_board_and_its_best_lines() {
    let position = "h8g8i8a1j8a3k8a5";
    let phrases = [
        "  5(O). .",
        "  8 . . . . . . O X X X X . . . .",
        "X to play move 9",
        "1.   wins in 1  l8",
    ];
    Folder::with(&[]).expect(0, position, &phrases);

    let found = document(&format!("{position} --lines 4"));
    let five =
        json!({"moves": ["l8"], "draw_chance": 0.0, "score": {"winning_chance": 1.0, "mate": 1}});
    assert_eq!(found["lines"][0], five);
    assert_eq!(found["lines"].as_array().unwrap().len(), 4);
    assert_eq!(
        (&found["version"], &found["to_move"]),
        (&json!(1), &json!("black"))
    );
}

#[test]
fn the_review_blames_the_last_chance_and_not_the_moves_after_it() {
    let found = document(&format!("{IGNORED_THREE} --review"));
    assert_eq!(found["result"], "black");
    assert_eq!(found["review"]["losing_move"], 6);
    assert_eq!(found["review"]["moves"][5]["after"]["mate"], -4);

    let unfinished = document(&format!("{IGNORED_THREE} --review --after 6"));
    assert_eq!(unfinished["result"], Value::Null);
    assert_eq!(unfinished["review"]["losing_move"], 6);
}

#[test]
fn the_review_names_a_missed_win() {
    let remark =
        "Move 9, X o8, missed a win and lost the game (loses in 1). Better: e1 (wins in 1).";
    Folder::with(&[]).expect(0, &format!("{MISSED_FIVE} --review"), &[remark]);
    let found = document(&format!("{MISSED_FIVE} --review"));
    assert!(
        found["review"]["missed_wins"]
            .as_array()
            .unwrap()
            .contains(&json!(9))
    );
}

#[test]
fn every_form_of_a_game_gives_the_same_account() {
    let windows = format!("\u{feff}{}\r\n", PSQ.to_uppercase().replace('\n', "\r\n"));
    let sgf = "(;GM[4]SZ[15];B[fo];W[hh];B[go];W[cc];B[ho];W[aa];B[io];W[eo];B[jo])";
    let files = [
        ("a.psq", PSQ),
        ("b.PSQ", &windows),
        ("c.sgf", sgf),
        ("d", IGNORED_THREE),
    ];
    let folder = Folder::with(&files);
    let account = folder.run(0, &format!("--review {IGNORED_THREE}"));
    assert!(account.contains("Move 6, O a1, lost the game"), "{account}");
    for (name, _) in files {
        assert_eq!(
            folder.run(0, &format!("--review {name}")),
            account,
            "{name}"
        );
    }
}

#[test]
fn the_output_says_which_rule_applied() {
    let two = "(;RU[Renju]SZ[9]PB[Ann\u{1b}[2J];B[aa])(;RU[Swap2];B[bb])";
    let folder = Folder::with(&[("a.psq", PSQ), ("two.sgf", two)]);
    folder.expect(0, "a.psq", &["rule freestyle (assumed", "X won at move 9"]);
    folder.expect(0, "a.psq --rule caro", &["rule caro (from --rule)"]);
    let phrases = [
        "9x9, rule renju (stated by the file)",
        "--rule is not used",
        "game 1 of 2",
        "X: Ann [2J",
    ];
    folder.expect(0, "two.sgf --rule caro", &phrases);
    folder.expect(2, "two.sgf --game 2", &["\"Swap2\" is unknown"]);
    folder.expect(0, "two.sgf --game 2 --rule caro", &["caro (from --rule)"]);
}

#[test]
fn bad_input_is_named() {
    let huge = " ".repeat((64 << 20) + 1);
    let files = [
        ("a.psq", PSQ),
        ("empty.psq", ""),
        ("note.txt", "Hello"),
        ("huge.sgf", &huge),
    ];
    let folder = Folder::with(&files);
    for (line, cause) in [
        ("h8i9h8", "move 3 (h8)"),
        ("h8 t1", "move 2 (t1)"),
        ("h8 zz", "move 2: \"zz\" is not a move"),
        ("f8a1g8a3h6a5h7a7h8a9 --rule renju", "move 9 (h8)"),
        ("a1a2b1b2c1c2d1d2e1e2", "move 10 (e2): the game is over"),
        ("gone.psq", "cannot read gone.psq"),
        ("empty.psq", "the file is empty"),
        ("note.txt", "it is not .psq, SGF, "),
        ("huge.sgf", "limit of 64 MiB"),
        ("a.psq h8", "files or moves"),
        ("a.psq --after 10", "ends at move 9"),
        ("a.psq --game 2", "there is no game"),
        ("h8 --svg a.psq", "a.psq exists"),
    ] {
        folder.expect(2, line, &[cause]);
    }
    assert_eq!(folder.read("a.psq"), PSQ);
}

#[test]
fn the_picture_numbers_every_stone_and_holds_no_text_of_the_input() {
    let folder = Folder::with(&[("a.psq", &format!("{PSQ}<script>\n&\n"))]);
    folder.expect(0, "a.psq --svg a.svg", &["X: <script>", "lost the game"]);
    let picture = folder.read("a.svg");
    for (number, ink) in (1..=9).zip(["white", "black"].iter().cycle()) {
        let (fill, label) = (format!("fill=\"{ink}\""), format!(">{number}"));
        let is_label = |text: &str| text.ends_with(&label) && text.contains(&fill);
        let mut texts = picture
            .split("<text")
            .filter_map(|rest| rest.split('<').next());
        assert!(
            texts.any(|text| is_label(&text.replace('\n', ""))),
            "{number}"
        );
    }
    assert!(picture.contains("Move 6, O a1, lost the game"));
    assert!(!picture.contains("script"));
}

#[test]
fn black_has_lost_when_only_fouls_are_left() {
    let found = document(
        "--rule renju --size 7x5 a1g1b1a2c1b2e1e2f1a3c2b3d2c3f2e3g2f3d3b4g3d4a4e4c4f4a5g4b5d5c5e5g5f5",
    );
    assert_eq!(
        (&found["result"], &found["to_move"]),
        (&json!("white"), &Value::Null)
    );
}

#[test]
fn a_game_may_end_in_a_foul() {
    let phrases = ["O won: move 9 is a foul (double-three).", "Move 9, X h8, "];
    Folder::with(&[]).expect(0, "f8a1g8a3h6a5h7a7h8 --rule renju --review", &phrases);
}

#[test]
fn rows_from_the_bottom_are_read_and_printed_so() {
    let phrases = ["  1 X X X X .", " 15 O O O(O).", "wins in 1  e1"];
    let folder = Folder::with(&[]);
    folder.expect(
        0,
        "1. a1 a15 2. b1 b15 3. c1 c15 4. d1 d15 --rows bottom",
        &phrases,
    );
    let link = document("https://gomocalc.com/#/a1b2");
    assert_eq!(link["moves"], json!(["a15", "b14"]));
}

#[test]
fn every_game_of_a_file_is_reviewed_into_one_sgf_though_one_is_faulty() {
    let lost = "(;B[fo];W[hh];B[go];W[cc];B[ho];W[aa];B[io];W[eo];B[jo])";
    let folder = Folder::with(&[("in.sgf", &format!("{lost}(;B[aa];W[aa]){lost}"))]);
    let phrases = [
        "Game 1 of 3",
        "error: in.sgf: game 2: ",
        "Game 3 of 3",
        "After a1: ",
    ];
    folder.expect(2, "in.sgf --game all --sgf out.sgf", &phrases);
    let remark = "W[aa]BM[2]C[Move 6, O a1, lost the game";
    assert_eq!(folder.read("out.sgf").matches(remark).count(), 2);
    folder.expect(0, "out.sgf --game 2", &["X won at move 9"]);
    folder.expect(0, "in.sgf --after 2 --sgf cut.sgf", &["past move 2"]);
}

#[test]
fn a_file_is_replaced_only_by_force_and_never_the_input() {
    let folder = Folder::with(&[
        ("a.sgf", "mine"),
        ("b.sgf", "(;B[hh])"),
        ("bad.sgf", "(;B[zz])"),
    ]);
    folder.expect(2, "--sgf a.sgf b.sgf", &["a.sgf exists", "--force"]);
    folder.expect(2, "b.sgf --sgf b.sgf --force", &["this command reads it"]);
    folder.expect(2, "b.sgf --sgf c --svg c", &["two outputs"]);
    folder.expect(
        2,
        "bad.sgf --game all --sgf a.sgf --force",
        &["bad.sgf: under"],
    );
    assert_eq!(folder.read("a.sgf"), "mine");
    folder.run(0, "b.sgf --sgf a.sgf --force");
    assert!(folder.read("a.sgf").contains("B[hh]"));
    for moves in ["h8", "h8i9"] {
        folder.run(0, &format!("{moves} --svg a.svg"));
    }
}

#[test]
fn a_closed_pipe_does_not_cut_the_file_short() {
    let folder = Folder::with(&[("games.txt", "h8i9\na1b2\nc3d4\n")]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = Command::new(env!("CARGO_BIN_EXE_fivestone"))
        .current_dir(&folder.0)
        .args("analyze games.txt --game all --nodes 1000 --sgf all.sgf".split(' '))
        .stdout(writer)
        .status();
    assert!(status.unwrap().success());
    assert_eq!(folder.read("all.sgf").matches("SZ[15]").count(), 3);
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_the_games_that_were_finished() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    // The first game takes no search, since it has no moves and its board is full.
    let folder = Folder::with(&[("two.sgf", "(;SZ[5]AB[aa:ee])(;B[hh];W[ii])")]);
    let mut child = Command::new(env!("CARGO_BIN_EXE_fivestone"))
        .current_dir(&folder.0)
        .args("analyze two.sgf --game all --time 3600 --json --sgf all.sgf".split(' '))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next();
    let kill = format!("kill -INT {}", child.id());
    Command::new("sh").args(["-c", &kill]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let written = folder.read("all.sgf");
    assert!(
        written.contains("SZ[5]") && !written.contains("SZ[15]"),
        "{written}"
    );
}

#[test]
fn a_lost_character_is_noted_and_an_error_prints_no_escape_code() {
    let folder = Folder::with(&[]);
    fs::write(folder.0.path().join("a.sgf"), b"(;PB[Andr\xe9];B[hh])").unwrap();
    folder.expect(
        0,
        "a.sgf",
        &["not in the encoding UTF-8", "X: Andr\u{fffd}"],
    );
    folder.expect(2, "a\u{1b}[2J.sgf", &["cannot read a [2J.sgf"]);
}

#[test]
fn the_defences_are_listed() {
    let found = document("a1o1b1o3c1o5d1 --defences");
    assert_eq!(found["defences"], json!(["e1"]));
    Folder::with(&[]).expect(0, "b1o1c1o3d1o5e1 --defences", &["O has no defence"]);
}

#[cfg(unix)]
#[test]
fn an_interrupt_prints_the_results_so_far() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let folder = Folder::with(&[("two.sgf", "(;B[hh];W[ii])(;B[aa])")]);
    let mut child = Command::new(env!("CARGO_BIN_EXE_fivestone"))
        .current_dir(&folder.0)
        .args([
            "analyze",
            "two.sgf",
            "--time",
            "3600",
            "--threads",
            "2",
            "--json",
        ])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The note on the two games comes once the program is ready for the signal.
    BufReader::new(child.stderr.take().unwrap()).lines().next();
    Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    let output = child.wait_with_output().unwrap();
    let found: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), &found["interrupted"]),
        (Some(130), &json!(true))
    );
}

#[test]
fn every_help_has_an_example() {
    let help = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fivestone"));
        String::from_utf8(command.args(arguments).output().unwrap().stdout).unwrap()
    };
    let overview = help(&["--help"]);
    assert!(overview.contains("\n  fivestone play"), "{overview}");
    let listed = overview.lines().skip_while(|&line| line != "Commands:");
    let names = listed
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let names: Vec<_> = names.filter(|&name| name != "help").collect();
    assert!(names.contains(&"analyze"));
    for name in names {
        let example = format!("\n  fivestone {name}");
        assert!(help(&[name, "--help"]).contains(&example), "{name}");
    }
}

/// Ann loses as O, wins as X, and resigns as X.
fn club() -> Folder {
    let lost = ";B[fo];W[hh];B[go];W[cc];B[ho];W[aa];B[io];W[eo];B[jo]";
    let folder = Folder::with(&[]);
    fs::create_dir_all(folder.0.path().join("club/june")).unwrap();
    for (name, content) in [
        (
            "club/a.sgf",
            format!("(;PB[Bob]PW[Ann]{lost})(;PB[ANN]PW[Cy]{lost})"),
        ),
        (
            "club/june/b.SGF",
            "(;RU[caro]PB[Ann]PW[Bob]RE[W+R];B[hh]C[mine];W[ii])".into(),
        ),
        ("club/c.psq", PSQ.into()),
        ("club/notes.md", "Hello".into()),
    ] {
        fs::write(folder.0.path().join(name), content).unwrap();
    }
    folder
}

#[test]
fn a_folder_is_analysed_alike_on_any_number_of_threads() {
    let folder = club();
    let account = folder.run(0, "club --review");
    assert_eq!(folder.run(0, "club --review --threads 3"), account);
    assert_eq!(account.matches("\nBoard ").count(), 4);
    for phrase in ["left out", "Game 2 of 2 in club", "O won by resignation."] {
        assert!(account.contains(phrase), "no {phrase} in {account}");
    }
    folder.expect(
        2,
        "club/c.psq gone.sgf",
        &["cannot read gone.sgf", "X won at move 9"],
    );
    folder.expect(2, "club --game 2", &["one file"]);
    folder.expect(
        2,
        "club --sgf club/a.sgf --force",
        &["this command reads it"],
    );
}

#[test]
fn a_player_gets_a_summary() {
    let folder = club();
    let text = folder.run(0, "club --player ann --json");
    let summary: Value = serde_json::from_str(text.lines().last().unwrap()).unwrap();
    let results =
        |games, wins, losses| json!({"games": games, "wins": wins, "draws": 0, "losses": losses});
    assert_eq!(
        (&summary["as_black"], &summary["as_white"]),
        (&results(2, 1, 1), &results(1, 0, 1))
    );
    assert_eq!(
        (&summary["faults"]["losing_moves"], &summary["moves"]),
        (&json!(1), &json!(10))
    );
    assert_eq!(
        (&summary["worst"][0]["played"], &summary["worst"][0]["game"]),
        (&json!("a1"), &json!(1))
    );
    folder.expect(
        0,
        "club --player Ann",
        &["Summary for Ann", "a.sgf: game 1\n    Move 6, O a1"],
    );
    folder.expect(
        2,
        "club --player Dan",
        &["\"Dan\" played none", "\"Bob\", \"Cy\""],
    );
}

#[test]
fn a_review_keeps_what_the_file_held_however_often_it_is_made() {
    let file = "(;RU[caro]PB[Ann]RE[W+R]XY[1];B[hh]C[mine](;W[ii])(;W[hi]C[better];B[gg]))";
    let folder = Folder::with(&[("a.sgf", file)]);
    folder.run(0, "a.sgf --sgf b.sgf");
    folder.run(0, "b.sgf --sgf c.sgf");
    let once = folder.read("b.sgf");
    for part in [
        "PB[Ann]", "RE[W+R]", "XY[1]", "C[mine\n", "C[better", ";B[gg]",
    ] {
        assert!(once.contains(part), "no {part} in {once}");
    }
    assert_eq!(folder.read("c.sgf"), once);
}
