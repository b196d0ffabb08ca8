//! A scratch folder to run `fivestone` in.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// Never makes five.
pub const IDLE: &str = "name=idle sh engine.sh plain";
/// Makes five as fast as it can, where `IDLE` never plays.
pub const WINNER: &str = "name=winner sh engine.sh plain 1,9 2,9 3,9 4,9 5,9";
/// One short opening, and time enough for any machine.
pub const MATCH: &str = "match --openings book.txt --out results.jsonl --tolerance 600000";

pub struct Workspace(TempDir);

impl Workspace {
    pub fn new() -> Self {
        let workspace = Self(TempDir::with_prefix("đấu trường ").unwrap());
        workspace.write("engine.sh", include_str!("engine.sh"));
        workspace.write("book.txt", "h8i8\n");
        workspace
    }

    /// Its book has 45 openings, so that scripted games differ.
    pub fn with_many_openings() -> Self {
        let (workspace, mut book) = (Self::new(), String::new());
        for row in 13..=15 {
            book.extend(('a'..='o').map(|column| format!("h8{column}{row}\n")));
        }
        workspace.write("book.txt", book);
        workspace
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// Starts `fivestone` with the words of `line`, and then `more` as they are.
    pub fn start(&self, line: &str, more: &[&str]) -> Child {
        Command::new(env!("CARGO_BIN_EXE_fivestone"))
            .current_dir(&self.0)
            .args(line.split_whitespace())
            .args(more)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    /// Runs it to an exit `code`, and returns its stdout; for an error, its stderr.
    #[track_caller]
    pub fn run(&self, code: i32, line: &str, more: &[&str]) -> String {
        let output = self.start(line, more).wait_with_output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "{line}\n{stdout}{stderr}");
        if code == 2 { stderr } else { stdout }
    }

    #[track_caller]
    pub fn summary(&self, code: i32, line: &str, more: &[&str]) -> Value {
        serde_json::from_str(&self.run(code, &format!("{line} --json"), more)).unwrap()
    }

    /// The summary of a command that fails.
    #[track_caller]
    pub fn summary_of_error(&self, line: &str, more: &[&str]) -> Value {
        let output = self
            .start(&format!("{line} --json"), more)
            .wait_with_output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2), "{output:?}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Expects an error that mentions `cause`.
    #[track_caller]
    pub fn refuse(&self, line: &str, more: &[&str], cause: &str) {
        let message = self.run(2, line, more);
        assert!(message.contains(cause), "{message}");
    }

    /// Plays a match and returns its games.
    #[track_caller]
    pub fn play(&self, options: &str, engines: &[&str]) -> Vec<Value> {
        fs::remove_file(self.path("results.jsonl")).ok();
        self.run(0, &format!("{MATCH} {options}"), engines);
        self.games("results.jsonl")
    }

    /// The games of a results file, in the order of their numbers.
    pub fn games(&self, name: &str) -> Vec<Value> {
        let text = self.read(name);
        let lines = text.lines().skip(1);
        let mut games: Vec<Value> = lines
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        games.sort_by_key(|game| game["game"].as_u64());
        games
    }

    /// Waits until every scripted engine, and all that it started, is dead.
    pub fn expect_no_survivors(&self) {
        let ids = self
            .read("ids")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(",");
        assert!(!ids.is_empty());
        wait_until("the engines are gone", || {
            let states = Command::new("ps")
                .args(["-o", "stat=", "-p", &ids])
                .output()
                .unwrap();
            let states = String::from_utf8(states.stdout).unwrap();
            states
                .split_whitespace()
                .all(|state| state.starts_with('Z'))
        });
    }
}

pub fn wait_until(goal: &str, mut is_reached: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_reached() {
        assert!(
            start.elapsed().as_secs() < 120,
            "gave up waiting until {goal}"
        );
        thread::sleep(Duration::from_millis(10));
    }
}

/// One field of every game, as one JSON array.
pub fn column(games: &[Value], key: &str) -> Value {
    games.iter().map(|game| game[key].clone()).collect()
}

pub fn signal(child: &Child, name: &str) {
    let kill = format!("kill -s {name} {}", child.id());
    Command::new("sh").args(["-c", &kill]).status().unwrap();
}
