//! Holds the examples of the README and the docs to what the programs really do.
//!
//! In a `console` block, a line that begins with `$ ` is a command for `sh`, which goes on over lines
//! that end in `\`. The lines after it are all that it prints, and `...` stands for any lines. Times and
//! speeds are not compared. A page's blocks run in order, in a new folder with a copy of `docs/examples`.
//!
//! A command in an `sh` block takes too long to run, or needs a person. Only its options are checked.
//!
//! `DOCS=arena.md cargo test --test docs` tests one page.
#![cfg(all(unix, feature = "server"))]

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

use regex::Regex;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).unwrap()
}

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(Path::new(ROOT).join(folder)).unwrap();
    entries.map(|entry| entry.unwrap().path())
}

/// Each page's path and text.
fn pages() -> Vec<(PathBuf, String)> {
    let wanted = env::var("DOCS").unwrap_or(".md".into());
    let pages: Vec<_> = (files_in("").chain(files_in("docs")))
        .filter(|path| path.to_string_lossy().ends_with(&wanted))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect();
    assert!(!pages.is_empty(), "no page is named {wanted}");
    pages
}

/// The code blocks in this language, with continued lines joined.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let block = regex(&format!("(?ms)^```{language}\n(.*?)^```"));
    let blocks = block.captures_iter(page);
    blocks.map(|found| found[1].replace("\\\n", "")).collect()
}

/// Whether the command succeeded, and what it printed.
fn run(folder: &Path, command: &str) -> (bool, String) {
    let programs = Path::new(env!("CARGO_BIN_EXE_fivestone")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let output = Command::new("sh")
        .args(["-c", &format!("exec 2>&1\n{command}")])
        .current_dir(folder)
        .env("PATH", path)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    (output.status.success(), printed)
}

/// Without times and speeds, or the spaces that line them up.
fn comparable(text: &str) -> String {
    static TIMING: LazyLock<Regex> = LazyLock::new(|| {
        regex(r#"(?i)\d[\d.,]*[kM]? ?(ms|s|n/s|nodes/s)\b|(time|time_ms|tm|nps|speed)"?:? ?[\d.]+"#)
    });
    let text = TIMING.replace_all(text, "TIMING");
    let words = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ") + "\n";
    text.trim_end().lines().map(words).collect()
}

fn agrees(shown: &str, printed: &str) -> bool {
    let pattern = |line: &str| match line {
        "..." => "(.*\n)*".into(),
        _ => regex::escape(line) + "\n",
    };
    let lines: String = comparable(shown).lines().map(pattern).collect();
    regex(&format!("^{lines}$")).is_match(&comparable(printed))
}

#[test]
fn only_times_and_left_out_lines_may_differ() {
    assert!(agrees("h8 in 5 ms\n...\nend", "h8 in  120 ms\na\nb\nend\n"));
    assert!(!agrees("h8 in 5 ms", "h9 in 5 ms"));
    assert!(!agrees("5 stones", "6 stones"));
    assert!(!agrees("", "an error"));
}

#[test]
fn the_examples_print_what_the_docs_show() {
    let mut faults = Vec::new();
    for (path, page) in pages() {
        let folder = tempfile::tempdir().unwrap();
        let examples = folder.path().join("docs/examples");
        fs::create_dir_all(&examples).unwrap();
        for file in files_in("docs/examples") {
            fs::copy(&file, examples.join(file.file_name().unwrap())).unwrap();
        }
        let session = blocks(&page, "console").concat();
        for example in regex(r"(?m)^\$ ").split(&session).skip(1) {
            let (command, shown) = example.split_once('\n').unwrap();
            let (_, printed) = run(folder.path(), command);
            if !agrees(shown, &printed) {
                faults.push(format!(
                    "{} should show:\n$ {command}\n{printed}",
                    path.display()
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_options_of_the_other_commands_exist() {
    // From the program's name to a comment, a pipe, a redirection or the next command.
    let call = regex(r#"(?m)(?:^|&& |\| )(fivestone (?:"[^"\n]*"|'[^'\n]*'|[^#|<>&;\n])*)"#);
    let folder = tempfile::tempdir().unwrap();
    for (path, page) in pages() {
        for found in call.captures_iter(&blocks(&page, "sh").concat()) {
            let (is_accepted, printed) = run(folder.path(), &format!("{} --help", &found[1]));
            assert!(is_accepted, "{}: {}\n{printed}", path.display(), &found[1]);
        }
    }
}

#[test]
fn links_between_pages_lead_somewhere() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase();
        regex(r"[^\w -]").replace_all(&words, "").replace(' ', "-")
    };
    let mut broken = Vec::new();
    for (path, page) in pages() {
        for link in regex(r"\]\(([^):#]*)(?:#([^)]*))?\)").captures_iter(&page) {
            let target = match &link[1] {
                "" => path.clone(),
                name => path.with_file_name(name),
            };
            let has_heading = |wanted: regex::Match| {
                let text = fs::read_to_string(&target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                headings.any(|heading| anchor(heading) == wanted.as_str())
            };
            if !target.exists() || !link.get(2).is_none_or(has_heading) {
                broken.push(format!("{}: {}", path.display(), &link[0]));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}
