//! `fivestone play` through the real binary, as far as that goes without a terminal.
#![cfg(feature = "tools")]

use std::process::Command;

fn refusal(arguments: &[&str]) -> String {
    let home = tempfile::tempdir().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_fivestone"))
        .env("FIVESTONE_HOME", home.path())
        .arg("play")
        .args(arguments)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(output.stdout, b"");
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn without_a_terminal_it_says_so_and_touches_nothing() {
    let flags = ["--level", "Hard", "--side", "O", "--click-twice"];
    assert!(refusal(&flags).contains("needs a terminal"));
}

#[test]
fn a_bad_flag_is_answered_with_the_good_values() {
    assert!(refusal(&["--level", "best"]).contains("beginner, easy"));
    assert!(refusal(&["--size", "40"]).contains("from 5 to 32"));
}
