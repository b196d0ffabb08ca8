//! An engine in a match: its command, its limits and its files.

use std::fs::File;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::limits::EngineLimits;
use crate::Level;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Player {
    pub name: String,
    /// A program and its arguments, or the name of a level alone.
    pub command: Vec<String>,
    /// Where it runs, if not in the current folder.
    pub folder: Option<String>,
    #[serde(flatten)]
    pub limits: EngineLimits,
}

impl Player {
    /// Compares all but the time margins, which an engine is not told.
    pub fn plays_like(&self, other: &Self) -> bool {
        let mut other = other.clone();
        other.limits.tolerance = self.limits.tolerance;
        other.limits.reserve = self.limits.reserve;
        *self == other
    }

    /// Adds `INFO key value`, unless there is no value or the user has chosen one.
    pub fn with_info(mut self, key: &str, value: Option<impl ToString>) -> Self {
        let mut keys = self.limits.info.keys();
        if let Some(value) = value.filter(|_| !keys.any(|own| own.eq_ignore_ascii_case(key))) {
            self.limits.info.insert(key.to_owned(), value.to_string());
        }
        self
    }

    /// A level is played by another copy of this executable.
    pub fn process_command(&self) -> Result<Command> {
        let (program, arguments) = self.command.split_first().context("it has no command")?;
        let mut command;
        if is_level(program) {
            command = Command::new(std::env::current_exe()?);
            command.args(["engine", "--level", program]);
        } else if Path::new(program).is_file() {
            command = Command::new(path::absolute(program)?);
        } else {
            command = Command::new(program);
        }
        command.args(arguments);
        if let Some(folder) = &self.folder {
            ensure!(Path::new(folder).is_dir(), "there is no folder {folder}");
            command.current_dir(folder);
        }
        Ok(command)
    }

    /// A lone word that is no program may be a mistyped level.
    pub fn failure_to_start(&self) -> String {
        let command = self.command.join(" ");
        let is_word = command.chars().all(char::is_alphanumeric);
        match command.parse::<Level>() {
            Err(error) if is_word && which::which(&command).is_err() => {
                format!("{error}; cannot start {command} as a program either")
            }
            _ => format!("cannot start {command}"),
        }
    }

    /// Its executable and the files that its arguments or `INFO` values name, each with that word.
    pub fn files(&self) -> Vec<(String, PathBuf)> {
        let folder = Path::new(self.folder.as_deref().unwrap_or("."));
        let program = self.process_command().ok().and_then(|command| {
            let path = which::which_in(command.get_program(), std::env::var_os("PATH"), folder);
            Some((self.command[0].clone(), path.ok()?))
        });
        let words = self.command[1..].iter().chain(self.limits.info.values());
        // A file may also follow an equals sign, as in `weights=FILE`.
        let words =
            words.flat_map(|word| [Some(&**word), word.split_once('=').map(|(_, value)| value)]);
        let others = words
            .flatten()
            .map(|word| (word.to_owned(), folder.join(word)));
        (program.into_iter().chain(others))
            .filter(|(_, path)| path.is_file() && File::open(path).is_ok())
            .collect()
    }
}

pub(crate) fn is_level(word: &str) -> bool {
    word.parse::<Level>().is_ok()
}
