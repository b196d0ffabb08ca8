//! `fivestone suite` and `fivestone make-suite` through the real binary.
#![cfg(all(unix, feature = "tools"))]

mod tool;

use std::fs;
use std::path::Path;

use fivestone::{Game, Goal, Point, Rule, Solution, SolveOptions, parse_moves, solve};
use serde_json::{Value, json};
use tempfile::TempDir;
use tool::{command, expect, run};

/// Black makes five at l8, which is 11,7.
const FIVE: &str = "freestyle 15 h8a1i8a3j8a5k8g8";
/// No test here may fail on a slow machine's clock.
const UNHURRIED: &str = "--turn-time 60000";

fn folder_with(suite: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("suite.txt"), suite).unwrap();
    folder
}

/// Runs the arena's scripted engine with a habit and its points. Returns the exit code and the output.
fn run_script(folder: &Path, script: &str, options: &str) -> (i32, String) {
    let engine = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/arena/engine.sh");
    let output = command(folder, "suite")
        .args([&format!("sh '{engine}' {script}"), "suite.txt"])
        .args(options.split(' '))
        .output()
        .unwrap();
    let printed = if output.stdout.is_empty() {
        output.stderr
    } else {
        output.stdout
    };
    (
        output.status.code().unwrap(),
        String::from_utf8(printed).unwrap(),
    )
}

#[test]
fn misses_are_listed_and_set_the_exit_code() {
    let folder = folder_with(&format!(
        "{FIVE}; bm l8; kind five\n{FIVE}; am l8; id \"Odd #2\"\n{FIVE}; am a2\n{FIVE}; bm b2"
    ));
    let folder = folder.path();
    let (code, text) = run_script(folder, "plain 11,7", UNHURRIED);
    assert_eq!(code, 1, "{text}");
    for part in [
        "line 2: miss: it played l8",
        "am l8; id Odd #2",
        "solved 2 of 4. Misses: 2.",
    ] {
        assert!(text.contains(part), "{text}");
    }
    for (share, code) in [(50, 0), (51, 1)] {
        let options = format!("{UNHURRIED} --json --concurrency 3 --min-solved {share}");
        let (actual, text) = run_script(folder, "plain 11,7", &options);
        let card: Value = serde_json::from_str(&text).unwrap();
        let results = card["results"].as_array().unwrap().iter();
        let verdicts = Value::from_iter(results.map(|result| result["verdict"].clone()));
        assert_eq!(verdicts, json!(["solved", "missed", "solved", "missed"]));
        assert_eq!((actual, &card["groups"][0]["solved"]), (code, &json!(1)));
    }
}

#[test]
fn a_fault_is_named_and_never_passes() {
    let folder = folder_with("renju 15 h8a1i8a15j7o1j6o15; am b2");
    for (script, options, code, part) in [
        ("crash", UNHURRIED, 3, "fault: crash (exit status: 7"),
        ("hang", "--turn-time 10 --patience 3000", 3, "fault: hang"),
        ("slow", "--turn-time 100", 3, "fault: late"),
        (
            "stubborn 7,7",
            UNHURRIED,
            3,
            "fault: illegal (h8 is already taken)",
        ),
        ("stubborn 9,7", UNHURRIED, 3, "fault: foul (j8 is forbidden"),
        ("unlimited", "--nodes 100", 2, "ignores --nodes 100"),
        ("narrow", UNHURRIED, 2, "unsupported rule"),
    ] {
        let (actual, text) =
            run_script(folder.path(), script, &format!("{options} --min-solved 0"));
        assert!(actual == code && text.contains(part), "{actual}: {text}");
    }
}

#[test]
fn a_silent_engine_that_ignores_its_nodes_is_found_out() {
    let folder = folder_with(&format!("{FIVE}; bm l8"));
    let script = "while read -r word _; do case $word in
        START) echo OK ;; ABOUT) echo name=slow ;; DONE) sleep 1.2; echo 11,7 ;; esac; done";
    fs::write(folder.path().join("slow.sh"), script).unwrap();
    let mut suite = command(folder.path(), "suite --nodes 100");
    let output = suite.args(["sh slow.sh", "suite.txt"]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("ignores --nodes 100"));
}

#[test]
fn too_many_faults_end_the_run() {
    let folder = folder_with(&format!("{FIVE}; bm l8\n").repeat(5));
    let (code, text) = run_script(
        folder.path(),
        "crash",
        &format!("{UNHURRIED} --max-faults 2"),
    );
    assert!(
        code == 3 && text.contains("Faults: 2. Not asked: 3."),
        "{text}"
    );
}

#[test]
fn a_bad_line_is_refused_before_the_engine_starts() {
    for (line, cause) in [
        ("chess 15 h8; bm i9", "not a rule"),
        ("caro 99 h8; bm i9", "from 5 to 32"),
        ("caro 15 h8h8; bm i9", "move 2"),
        ("caro 15 h8i9", "no answer"),
        ("caro 15 bm", "bm has no value"),
        ("caro 15 h8; bm h8", "bm: h8"),
        ("caro 15 h8; bm z9", "bm: z9"),
        ("caro 15 h8; bm i9; bm i8", "bm is given twice"),
        ("caro 15 h8; bm i9; am i9", "both bm and am"),
        ("caro 15 h8; bm i9; kind a b", "\"b\" is not a key"),
        ("caro 15 a1a2b1b2c1c2d1d2e1; bm h8", "ends the game"),
        ("renju 15 h8a1i8a15j7o1j6o15; bm j8", "bm: j8"),
        ("version 2", "has version"),
    ] {
        let folder = folder_with(&format!("# A comment\n{line}\n{FIVE}; bm l8"));
        let (code, text) = run_script(folder.path(), "plain", UNHURRIED);
        let is_named = text.contains("suite.txt: line 2: ") && text.contains(cause);
        assert!(code == 2 && is_named, "{text}");
        assert!(!folder.path().join("ids").exists());
    }
}

#[test]
fn an_untidy_file_reads_like_a_clean_one() {
    let folder = folder_with(
        "\u{feff}Club puzzles\r\n\r\nFREESTYLE\t15x15\tH8 A1 I8 A3 J8 A5 K8 G8\tBM L8 # easy\r\n\
         \"0\",\"30\",\"7,7 0,0 8,7 0,2 9,7 0,4 10,7 6,7\",\"bm 11,7\",,\r\n",
    );
    let suite = format!("suite medium suite.txt {UNHURRIED}");
    expect(folder.path(), &suite, 0, "medium solved 2 of 2.");
    expect(
        folder.path(),
        &format!("{suite} --rule caro"),
        2,
        "no position of caro",
    );
}

/// Checks a line's answers move by move. A win's proof is replayed by the referee. Returns false if
/// the solver left some other first move undecided.
fn check_answers(line: &str) -> bool {
    let fields: Vec<_> = line.split("; ").collect();
    let words: Vec<_> = fields[0].split(' ').collect();
    let (rule, size) = (words[0].parse().unwrap(), words[1].parse().unwrap());
    let game = Game::from_moves(size, rule, &parse_moves(words[2]).unwrap()).unwrap();
    let best = parse_moves(fields[1].strip_prefix("bm ").unwrap()).unwrap();
    if line.ends_with("has one defence") {
        let holds = |&point: &Point| {
            let mut after = game.clone();
            after.play(point).unwrap();
            let report = solve(&after, &SolveOptions::default()).unwrap();
            !matches!(report.solution, Solution::Win(_))
        };
        assert_eq!(
            Vec::from_iter(game.legal_moves().filter(holds)),
            best,
            "{line}"
        );
        return true;
    }
    let mut options = SolveOptions::default();
    options.goal = Goal::EveryFirstMove;
    let report = solve(&game, &options).unwrap();
    let mut wins = Vec::from_iter(report.proofs.iter().map(|proof| proof.steps[0].attack));
    wins.sort();
    assert_eq!(wins, best, "{line}");
    for proof in &report.proofs {
        let mut played = game.clone();
        for point in proof.line(&game) {
            played.play(point).unwrap();
        }
        assert_eq!(played.winner(), Some(game.to_move()), "{line}");
    }
    report.undecided.is_empty()
}

#[test]
fn every_built_in_answer_holds() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/arena/suite");
    let mut undecided = Vec::new();
    for rule in Rule::all() {
        let suite = fs::read_to_string(folder.join(format!("{rule}.txt"))).unwrap();
        let lines: Vec<_> = suite.lines().skip(2).collect();
        assert!(lines.len() >= 40, "{rule}");
        for line in lines {
            assert!(line.starts_with(&format!("{rule} ")), "{line}");
            if !check_answers(line) {
                undecided.push(line.to_owned());
            }
        }
    }
    // The network guides the solver, so a new one can miss a refutation that the suites' own found.
    assert!(undecided.len() <= 5, "{undecided:#?}");
}

/// `hard` and `expert` are left out, since the clock ends their searches.
#[test]
fn a_stronger_level_solves_more_of_the_built_in_suites() {
    let folder = TempDir::new().unwrap();
    let rules = Vec::from_iter(Rule::all().map(|rule| rule.to_string())).join(",");
    let options = format!("--rule {rules} {UNHURRIED} --info seed=1 --concurrency 4 --json");
    let shares = ["beginner", "medium", "master --nodes 10000"].map(|level| {
        let output = command(folder.path(), &format!("suite {level} {options}")).output();
        let card: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
        assert_eq!(card["faults"], 0, "{level}");
        100 * card["solved"].as_u64().unwrap() / card["positions"].as_u64().unwrap()
    });
    assert!(
        shares[0] < shares[1] && shares[1] < 80 && shares[2] >= 95,
        "{shares:?}"
    );
}

#[test]
fn a_defence_that_only_puts_off_the_loss_makes_no_problem() {
    let folder = TempDir::new().unwrap();
    // Only h10 leaves Black no win by threats, and Black then wins by quieter play.
    let lost = "f7e9j11f9h5g5e7e8g9d7g10c6b5g8f8";
    check_answers(&format!("freestyle 15 {lost}; bm h10; id has one defence"));
    fs::write(folder.path().join("game.txt"), format!("{lost}h10")).unwrap();
    let (_, printed) = run(folder.path(), "make-suite game.txt");
    assert!(!printed.contains(&format!("{lost};")), "{printed}");
}

#[test]
fn a_made_suite_is_repeatable_and_right() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    // Both sides have an open three, and Black moves first.
    fs::write(folder.join("game.txt"), "h8c2i8d2j8e2k8l8g8").unwrap();
    let make = || {
        command(folder, "make-suite game.txt --rule standard")
            .output()
            .unwrap()
    };
    let suite = String::from_utf8(make().stdout).unwrap();
    assert_eq!(suite.as_bytes(), make().stdout);
    let start =
        "# fivestone make-suite game.txt --count 10 --nodes 5000 --rule standard\nversion 1\n";
    let lines = suite.strip_prefix(start).unwrap();
    assert!(
        lines.contains("h8c2i8d2j8e2; bm g8 k8; kind win-3-5"),
        "{suite}"
    );
    assert!(lines.lines().all(check_answers), "{suite}");

    fs::write(folder.join("quiet.txt"), "h8i9").unwrap();
    assert_eq!(run(folder, "make-suite quiet.txt").0, 2);
}
