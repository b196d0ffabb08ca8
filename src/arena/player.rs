//! An engine as the user names it: `hard`, `./pbrain-x`, or `name=X nodes=500 wine x.exe`.

use std::path::{self, Path};
use std::process::Command;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{CommandFactory, Parser};
use serde::{Deserialize, Serialize};

use super::answers::Introduction;
use super::terms::{TermOptions, Terms};
use crate::Level;
use crate::rules::quote;

const LONGEST_NAME: usize = 64;

/// One side of a match: what to run, and on what terms.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Player {
    pub name: String,
    /// A program and its arguments, or the name of a level alone.
    pub command: Vec<String>,
    /// Where it runs, if not in the current folder.
    pub folder: Option<String>,
    #[serde(flatten)]
    pub terms: Terms,
    /// Found by a trial start.
    #[serde(skip)]
    pub introduction: Introduction,
}

impl Player {
    /// Reads every engine of a match. Those that would share a name are numbered.
    pub fn parse_all(descriptions: &[String], shared: &TermOptions) -> Result<Vec<Self>> {
        let mut players: Vec<Self> = Vec::new();
        for description in descriptions {
            let mut player = Self::parse(description, shared)
                .with_context(|| format!("engine {}", quote(description)))?;
            let stem = player.name.clone();
            let mut number = 1;
            while players.iter().any(|other| other.name == player.name) {
                number += 1;
                player.name = format!("{stem}-{number}");
            }
            players.push(player);
        }
        Ok(players)
    }

    fn parse(description: &str, shared: &TermOptions) -> Result<Self> {
        let (mut name, mut folder) = (None, None);
        let mut flags = vec![String::new()];
        let mut rest = description.trim();
        while starts_with_option(rest) {
            let word = take_word(&mut rest)?;
            match word.split_once('=') {
                Some(("name", value)) => name = Some(value.to_owned()),
                Some(("folder", value)) => folder = Some(value.to_owned()),
                _ => flags.push(format!("--{word}")),
            }
        }
        let command = split_command(rest)?;
        let name = name.unwrap_or_else(|| default_name(&command));
        ensure!(
            (1..=LONGEST_NAME).contains(&name.chars().count()) && !name.contains(char::is_control),
            "a name has 1 to {LONGEST_NAME} printable characters: set one with name=NAME"
        );
        let own = TermOptions::try_parse_from(flags).map_err(describe_bad_option)?;
        let terms = Terms::new(&own, shared)?;
        Ok(Self {
            name,
            command,
            folder,
            terms,
            introduction: Introduction::default(),
        })
    }

    /// `description` with more `options`, which outrank its own.
    pub fn describe_with(description: &str, options: &str) -> Result<String> {
        let mut rest = description.trim();
        while starts_with_option(rest) {
            take_word(&mut rest)?;
        }
        let own = description.trim().strip_suffix(rest).unwrap_or_default();
        Ok(format!("{own}{options} {rest}"))
    }

    /// Whether both are the same engine, told the same. Neither hears of its time margins.
    pub fn plays_like(&self, other: &Self) -> bool {
        let mut other = other.clone();
        (other.terms.tolerance, other.terms.reserve) = (self.terms.tolerance, self.terms.reserve);
        *self == other
    }

    /// For an engine that cannot start: many look for their files in the current folder.
    pub(super) fn folder_advice(&self) -> String {
        if self.folder.is_some() || is_level(&self.command[0]) {
            return String::new();
        }
        let files = self
            .command
            .iter()
            .map(Path::new)
            .filter(|word| word.is_file());
        let mut folders = files
            .filter_map(Path::parent)
            .filter(|folder| *folder != "" && *folder != ".");
        let folder = folders.next_back().unwrap_or(Path::new("FOLDER")).display();
        format!(". If it must run in its own folder, put folder={folder} before its command")
    }

    /// The command that starts it. A level is played by another copy of this executable.
    pub fn launcher(&self) -> Result<Command> {
        let (program, arguments) = self.command.split_first().context("it has no command")?;
        let mut launcher;
        if is_level(program) {
            launcher = Command::new(std::env::current_exe()?);
            launcher.args(["engine", "--level", program]);
        } else if Path::new(program).is_file() {
            launcher = Command::new(path::absolute(program)?);
        } else {
            launcher = Command::new(program);
        }
        launcher.args(arguments);
        if let Some(folder) = &self.folder {
            ensure!(Path::new(folder).is_dir(), "there is no folder {folder}");
            launcher.current_dir(folder);
        }
        Ok(launcher)
    }
}

fn is_level(word: &str) -> bool {
    word.parse::<Level>().is_ok()
}

fn starts_with_option(text: &str) -> bool {
    let is_key = |key: &str| {
        key.chars()
            .all(|c| c.is_ascii_alphabetic() || "-_".contains(c))
    };
    text.split_once('=').is_some_and(|(key, _)| is_key(key)) && !Path::new(text).is_file()
}

fn describe_bad_option(error: clap::Error) -> anyhow::Error {
    let message = error.to_string();
    let cause = message.lines().next().unwrap_or_default();
    let command = TermOptions::command();
    let keys: Vec<_> = command
        .get_arguments()
        .filter_map(clap::Arg::get_long)
        .collect();
    anyhow!(
        "{}; an engine's options are name, folder, {}",
        cause.trim_start_matches("error: ").replace("'--", "'"),
        keys.join(", ")
    )
}

fn split_command(mut text: &str) -> Result<Vec<String>> {
    ensure!(!text.is_empty(), "it names no program or level");
    if is_level(text) {
        return Ok(vec![text.to_ascii_lowercase()]);
    }
    // A path needs no second layer of quotes, whatever it holds.
    if Path::new(text).is_file() {
        return Ok(vec![text.to_owned()]);
    }
    let mut words = Vec::new();
    while !text.is_empty() {
        words.push(take_word(&mut text)?);
    }
    Ok(words)
}

/// Quotes group as in a shell, but a backslash is an ordinary character, for Windows paths.
fn take_word(text: &mut &str) -> Result<String> {
    let mut word = String::new();
    let mut open_quote = None;
    let mut characters = text.chars();
    for character in characters.by_ref() {
        match (open_quote, character) {
            (None, '"' | '\'') => open_quote = Some(character),
            (None, _) if character.is_whitespace() => break,
            (Some(mark), _) if character == mark => open_quote = None,
            _ => word.push(character),
        }
    }
    if let Some(mark) = open_quote {
        bail!("the quote {mark} is never closed");
    }
    *text = characters.as_str().trim_start();
    Ok(word)
}

/// `wine bin/pbrain-yixin.exe` is called `yixin`.
fn default_name(command: &[String]) -> String {
    let files = command
        .iter()
        .filter_map(|word| word.rsplit(['/', '\\']).next());
    let brain = files.clone().find_map(|file| file.strip_prefix("pbrain-"));
    let file = brain.or(files.into_iter().next()).unwrap_or_default();
    file.trim_end_matches(".exe").to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_group_and_backslashes_stay() {
        let shared = TermOptions::parse_from(["", "--nodes=5", "--info=a=1", "--info=b=2"]);
        let description = r#"nodes=7 info=b='x y' wine "C:\Trò chơi\pbrain-it's.exe" -k=3"#;
        let player = Player::parse(description, &shared).unwrap();
        assert_eq!(
            player.command,
            ["wine", r"C:\Trò chơi\pbrain-it's.exe", "-k=3"]
        );
        assert_eq!(player.name, "it's");
        let info = player.terms.info_lines();
        assert!(
            info.ends_with("INFO max_node 7\nINFO a 1\nINFO b x y\n"),
            "{info}"
        );
    }
}
