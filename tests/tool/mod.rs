//! Runs the real `fivestone`.

use std::path::Path;
use std::process::Command;

pub fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fivestone"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

/// The exit code, and all that was printed.
pub fn run(folder: &Path, arguments: &str) -> (i32, String) {
    let output = command(folder, arguments).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[track_caller]
pub fn expect(folder: &Path, arguments: &str, code: i32, text: &str) {
    let (actual, printed) = run(folder, arguments);
    assert!(
        actual == code && printed.contains(text),
        "{actual}: {printed}"
    );
}
