//! An engine as the user names it: `hard`, `./pbrain-x`, or `name=X nodes=500 wine x.exe`.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{CommandFactory, Parser};

use super::limits::LimitOptions;
use super::name::default_name;
use crate::arena::settings::{MatchSettings, Player, is_level};
use crate::rules::quote;
use crate::{Level, Rating};

const MAX_NAME_LENGTH: usize = 64;

/// Engines that would share a name are numbered.
pub(super) fn parse_players(arguments: &[String], shared: &LimitOptions) -> Result<Vec<Player>> {
    let mut players: Vec<Player> = Vec::new();
    for argument in arguments {
        let mut player = parse_player(argument, shared)
            .with_context(|| format!("engine {}", quote(argument)))?;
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

/// An engine without `name=` keeps the name under which it began, which another release may have chosen.
pub(in crate::cli) fn keep_names(
    settings: &mut MatchSettings,
    arguments: &[String],
    begun: &MatchSettings,
) -> Result<()> {
    let players = settings.players.iter_mut().zip(&begun.players);
    for ((player, begun), argument) in players.zip(arguments) {
        let (options, _) = split_options(argument)?;
        let is_named = options.iter().any(|option| option.starts_with("name="));
        if !is_named && player.command == begun.command {
            player.name.clone_from(&begun.name);
        }
    }
    Ok(())
}

/// An engine's `argument` with more `options`, which outrank its own.
pub(in crate::cli) fn add_engine_options(argument: &str, options: &str) -> Result<String> {
    let (_, command) = split_options(argument)?;
    let own = argument.trim().strip_suffix(command).unwrap_or_default();
    Ok(format!("{own}{options} {command}"))
}

pub(in crate::cli) fn parse_player(argument: &str, shared: &LimitOptions) -> Result<Player> {
    let (options, command) = split_options(argument)?;
    let (mut name, mut folder, mut rating) = (None, None, None);
    // The first word stands for the program's name, which clap skips.
    let mut flags = vec![String::new()];
    for option in options {
        match option.split_once('=') {
            Some(("name", value)) => name = Some(value.to_owned()),
            Some(("folder", value)) => folder = Some(value.to_owned()),
            Some(("elo", value)) => rating = Some(value.parse::<Rating>()?),
            _ => flags.push(format!("--{option}")),
        }
    }
    let command = match rating {
        Some(rating) if command.is_empty() => vec![Level::Rated(rating).to_string()],
        Some(_) if is_level(command) => bail!("elo= takes the place of a level: give only one"),
        _ => split_command(command)?,
    };
    if let Some(rating) = rating.filter(|_| !is_level(&command[0])) {
        flags.push(format!("--info=elo={rating}"));
    }
    let name = name.unwrap_or_else(|| default_name(&command));
    ensure!(
        (1..=MAX_NAME_LENGTH).contains(&name.chars().count()) && !name.contains(char::is_control),
        "a name has 1 to {MAX_NAME_LENGTH} printable characters: set one with name=NAME"
    );
    let own = LimitOptions::try_parse_from(flags).map_err(describe_bad_option)?;
    let limits = shared.resolve(&own)?;
    // A level would pass over such a line, and be measured at another strength than was meant.
    for (key, value) in limits.info.iter().filter(|_| is_level(&command[0])) {
        if key.eq_ignore_ascii_case("elo") {
            value.parse::<Rating>().context("INFO elo")?;
        }
    }
    Ok(Player {
        name,
        command,
        folder,
        limits,
    })
}

/// The leading `KEY=VALUE` words, and the command after them.
fn split_options(argument: &str) -> Result<(Vec<String>, &str)> {
    let (mut options, mut rest) = (Vec::new(), argument.trim());
    while starts_with_option(rest) {
        options.push(take_word(&mut rest)?);
    }
    Ok((options, rest))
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
    let command = LimitOptions::command();
    let keys: Vec<_> = command
        .get_arguments()
        .filter_map(clap::Arg::get_long)
        .collect();
    anyhow!(
        "{}; an engine's options are name, folder, elo, {}",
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
    Level::rating_in(text).transpose()?;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_group_and_backslashes_stay() {
        let shared = LimitOptions::parse_from(["", "--nodes=5", "--info=a=1", "--info=b=2"]);
        let description = r#"nodes=7 info=b='x y' wine "C:\Trò chơi\pbrain-it's.exe" -k=3"#;
        let player = parse_player(description, &shared).unwrap();
        assert_eq!(
            player.command,
            ["wine", r"C:\Trò chơi\pbrain-it's.exe", "-k=3"]
        );
        assert_eq!(player.name, "it's");
        let info = player.limits.info_lines();
        assert!(
            info.ends_with("INFO max_node 7\nINFO a 1\nINFO b x y\n"),
            "{info}"
        );
    }

    #[test]
    fn only_the_default_tolerance_has_a_reserve() {
        let shared = LimitOptions::parse_from(["", "--match-time=1000"]);
        for (argument, margins) in [
            ("easy", (100, 250)),
            ("turn-time=20 easy", (5, 250)),
            ("tolerance=7 easy", (7, 0)),
        ] {
            let limits = parse_player(argument, &shared).unwrap().limits;
            assert_eq!((limits.tolerance, limits.reserve), margins, "{argument}");
        }
    }
}
