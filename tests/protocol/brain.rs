//! The engine as a child process.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

pub const ENGINE: &str = env!("CARGO_BIN_EXE_pbrain-fivestone");
/// Only a hang takes this long.
const TIMEOUT: Duration = Duration::from_secs(120);

/// The engine can make five at 4,0. If it does not, the opponent makes five at 4,4.
pub const RACE: &str = "0,0,1\n0,4,2\n1,0,1\n1,4,2\n2,0,1\n2,4,2\n3,0,1\n3,4,2\n";
/// A balanced position, so that only a limit or a command ends its search.
pub const QUIET: &str = "BOARD\n2,2,2\n3,3,1\n12,12,2\nDONE\n";

pub struct Brain {
    child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
    /// Every `MESSAGE` so far, without that word.
    pub messages: Vec<String>,
}

impl Brain {
    pub fn new() -> Self {
        Self::launch(Command::new(ENGINE))
    }

    /// With one pipe for stdout and stderr, as under Piskvork.
    pub fn launch(mut command: Command) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        if command.get_envs().next().is_none() {
            command.env_remove("RUST_LOG");
        }
        let mut child = command
            .stdin(Stdio::piped())
            .stderr(writer.try_clone().unwrap())
            .stdout(writer)
            .spawn()
            .unwrap();
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(reader)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Self {
            input: child.stdin.take(),
            child,
            lines,
            messages: Vec::new(),
        }
    }

    pub fn send(&mut self, text: impl AsRef<[u8]>) {
        self.input
            .as_mut()
            .unwrap()
            .write_all(text.as_ref())
            .unwrap();
    }

    /// The next line of any kind; `None` when the engine has closed its output.
    pub fn line(&mut self) -> Option<String> {
        let line = match self.lines.recv_timeout(TIMEOUT) {
            Err(RecvTimeoutError::Timeout) => panic!("the engine hangs"),
            received => received.ok()?,
        };
        // The engine survives a panic, but no test may.
        assert!(!line.contains("internal error"), "{line}");
        self.messages
            .extend(line.strip_prefix("MESSAGE ").map(String::from));
        Some(line)
    }

    /// The next line that a manager acts on.
    pub fn answer(&mut self) -> Option<String> {
        std::iter::from_fn(|| self.line())
            .find(|line| !line.starts_with("MESSAGE ") && !line.starts_with("INFO "))
    }

    pub fn ask(&mut self, text: impl AsRef<[u8]>) -> String {
        self.send(text);
        self.answer().expect("the engine exited")
    }

    /// Waits until a search is under way, and long enough for what follows not to be one script
    /// with it. It needs `show_detail`.
    pub fn await_search(&mut self) {
        while !self.line().unwrap().starts_with("MESSAGE REALTIME") {}
        std::thread::sleep(Duration::from_millis(300));
    }

    /// Closes the input, and returns the remaining answers after a clean exit.
    pub fn finish(&mut self) -> Vec<String> {
        self.input = None;
        let answers = std::iter::from_fn(|| self.answer()).collect();
        assert!(self.child.wait().unwrap().success());
        answers
    }

    /// The value of `key` in the last summary.
    pub fn reported(&self, key: &str) -> Option<&str> {
        let summary = self
            .messages
            .iter()
            .rfind(|message| message.starts_with("level "))?;
        summary.split(' ').skip_while(|&word| word != key).nth(1)
    }
}

impl Drop for Brain {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// The answers to a whole script, which is played at a small node limit.
pub fn answers(script: impl AsRef<[u8]>) -> Vec<String> {
    let mut brain = Brain::new();
    brain.send([b"INFO max_node 300\n", script.as_ref()].concat());
    brain.finish()
}

pub fn is_move(answer: &str) -> bool {
    answer.parse::<fivestone::Point>().is_ok()
}
