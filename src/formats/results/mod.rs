//! The games of a results file, which `fivestone match` writes: JSON Lines, with the settings first.
//!
//! This reads only what a game's tree needs. The arena reads the rest, and checks the schedule.

mod note;
mod outcome;

use std::collections::BTreeSet;
use std::iter;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

pub(crate) use self::note::Note;
pub(crate) use self::outcome::{Reason, Winner};
use super::error::check_game_count;
use super::parsed_game::ParsedGame;
use super::text::{self, Excerpt, printable};
use super::tree::{Facts, GameTree, Step};
use super::{FormatError, ReadOptions, Record};
use crate::rules::{Rule, Side, Size, parse_moves};

pub(crate) const FORMAT: &str = "fivestone-results";
pub(crate) const VERSION: u32 = 1;

#[derive(Clone, Copy, Deserialize)]
pub(crate) struct MatchTerms {
    pub size: Size,
    pub rule: Rule,
}

/// The keys of a game's line that its tree holds.
#[derive(Deserialize)]
pub(crate) struct MatchGame {
    pub game: u32,
    pub black: String,
    pub white: String,
    pub result: Winner,
    pub reason: Reason,
    #[serde(default)]
    pub detail: String,
    pub opening: usize,
    pub moves: String,
    pub notes: Vec<Note>,
}

#[derive(Deserialize)]
struct FirstLine {
    version: u32,
    settings: MatchTerms,
}

pub(super) fn is_format_of(text: &str) -> bool {
    let first_line = text::numbered_lines(text).next().unwrap_or_default().1;
    first_line.starts_with('{') && first_line.contains(FORMAT)
}

/// A line that repeats another counts once. A last line that a kill cut short is passed over.
pub(super) fn split_games(text: &str) -> Result<(MatchTerms, Vec<Range<usize>>)> {
    let mut lines = text::lines_with_ranges(text);
    let (_, first_line) = lines.next().unwrap_or_default();
    let FirstLine { version, settings } = serde_json::from_slice(first_line.as_bytes())
        .ok()
        .context("this is not the first line of a results file")?;
    ensure!(
        version == VERSION,
        "its format is version {version}, and this program reads {VERSION}"
    );
    let (mut games, mut seen) = (Vec::new(), BTreeSet::new());
    for (range, line) in lines {
        let is_whole = text[range.clone()].ends_with('\n') || parse_line(line).is_ok();
        if is_whole && seen.insert(line) {
            games.push(range);
            check_game_count(games.len())?;
        }
    }
    Ok((settings, games))
}

pub(super) fn parse(excerpt: Excerpt, terms: MatchTerms) -> Result<ParsedGame> {
    let parsed = parse_line(text::trim(excerpt.text)).and_then(|game| game.parse(terms));
    parsed.with_context(|| format!("line {}", excerpt.lines_before + 1))
}

fn parse_line(line: &str) -> Result<MatchGame> {
    let game = serde_json::from_slice(line.as_bytes());
    game.ok().context("this is not a game")
}

impl MatchGame {
    pub fn into_record(
        self,
        terms: MatchTerms,
        options: &ReadOptions,
    ) -> Result<Record, FormatError> {
        Record::from_parsed(self.parse(terms).map_err(FormatError::malformed)?, options)
    }

    fn parse(self, terms: MatchTerms) -> Result<ParsedGame> {
        let moves = parse_moves(&self.moves)?;
        ensure!(
            moves.len().checked_sub(self.opening) == Some(self.notes.len()),
            "its notes do not match its moves"
        );
        let mut tree = GameTree::new(terms.size, terms.rule);
        let mut comment = format!("game {}: {}", self.game, self.reason);
        if !self.detail.is_empty() {
            comment += &format!(" ({})", printable(&self.detail));
        }
        tree.facts = Facts {
            names: [self.black, self.white].map(|name| printable(&name).trim().into()),
            result: Some(self.result.by(self.reason)),
            comment,
            ..Facts::default()
        };
        let notes = iter::repeat_n(None, self.opening).chain(self.notes.iter().map(Some));
        let sides = Side::BOTH.into_iter().cycle();
        let mut node = GameTree::ROOT;
        for ((point, side), note) in moves.into_iter().zip(sides).zip(notes) {
            node = tree.add(node, Step::Move(side, Some(point)))?;
            if let Some(note) = note {
                let notes = tree[node].notes_mut();
                notes.evaluation = Some(note.evaluation(terms.size));
                notes.remark = note.to_string();
            }
        }
        Ok(ParsedGame {
            size: Some(terms.size),
            rule: Some(terms.rule),
            tree,
            ..ParsedGame::default()
        })
    }
}
