//! PlayOK's game records. The moves alternate between two seats, which `Black` and `White` name;
//! the Swap2 opening settles who has which colour. Rows count from the bottom.
//!
//! ```text
//! [Black "ann"]
//! [White "bob"]
//! [GameType "61,15"]
//!
//! 1. h8 i9 2. j8 white 3. -- k9 1-0      bob takes White, and ann skips a turn so that he can move
//! ```

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

use super::parsed_game::ParsedGame;
use super::text::{self, Excerpt};
use super::tree::{GameResult, GameTree};
use super::{ReadOptions, numbering, sgf};
use crate::rules::{MoveNumber, Notation, Rows, Rule, Side, Turn, quote};

const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];
/// The number of stones in a Swap2 opening to which the second seat has added two.
const LONG_OPENING: usize = 5;

enum Token {
    Turn(Turn),
    /// A seat takes this colour.
    Choice(Side),
}

pub(super) fn is_header(line: &str) -> bool {
    header(line).is_some()
}

/// A game begins at a header that follows moves. If a game has no moves, the next one begins where
/// its first header key is repeated.
pub(super) fn split_games(text: &str) -> Vec<Range<usize>> {
    let mut first_key = None;
    text::sections(text, |line| {
        let Some((key, _)) = header(line) else {
            first_key = None;
            return false;
        };
        let is_start = first_key.as_ref().is_none_or(|first| *first == key);
        first_key.get_or_insert(key);
        is_start
    })
}

pub(super) fn parse(excerpt: Excerpt, options: &ReadOptions) -> Result<ParsedGame> {
    let mut game = ParsedGame {
        rule: Some(Rule::Standard),
        ..ParsedGame::default()
    };
    let (mut tokens, mut numbers) = (Vec::new(), Vec::new());
    for (number, line) in excerpt.lines() {
        let result = match header(line) {
            Some((key, value)) => read_header(&mut game, &key, value),
            None => {
                let size = game.size.or(options.size).unwrap_or_default();
                let rows = Rows::Bottom;
                let notation = *game.notation.insert(Notation { size, rows });
                let stated = line.split_whitespace().find_map(GameResult::of_points);
                game.tree.facts.result = stated.or(game.tree.facts.result);
                add_tokens(&mut tokens, &mut numbers, line, notation)
            }
        };
        result.with_context(|| format!("line {number}"))?;
    }
    numbering::check(&numbers, tokens.len())?;
    let (turns, first_seat) = assign_colours(&tokens)?;
    game.tree.add_line(GameTree::ROOT, Side::Black, turns)?;
    if first_seat == Side::White {
        let facts = &mut game.tree.facts;
        facts.names.reverse();
        if let Some(GameResult::Win(winner, _)) = &mut facts.result {
            *winner = !*winner;
        }
    }
    Ok(game)
}

/// The key in lower case, and the value.
fn header(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.strip_prefix('[')?.strip_suffix(']')?.split_once('"')?;
    Some((
        key.trim().to_ascii_lowercase(),
        value.trim_end().strip_suffix('"')?,
    ))
}

fn read_header(game: &mut ParsedGame, key: &str, value: &str) -> Result<()> {
    let (facts, value) = (&mut game.tree.facts, text::trim(value));
    match key {
        "black" => facts.names[0] = value.into(),
        "white" => facts.names[1] = value.into(),
        "result" => facts.result = GameResult::of_points(value),
        "event" if value != "?" => facts.event = value.into(),
        "date" => facts.date = value.replace('.', "-"),
        "site" => {
            let place = format!("PC[{}]", sgf::escape(value));
            game.tree[GameTree::ROOT].notes_mut().other += &place;
        }
        "gametype" => game.size = Some(value.rsplit(',').next().unwrap_or(value).parse()?),
        _ => {}
    }
    Ok(())
}

fn add_tokens(
    tokens: &mut Vec<Token>,
    numbers: &mut Vec<MoveNumber>,
    line: &str,
    notation: Notation,
) -> Result<()> {
    let words = line.split_whitespace();
    for word in words.filter(|word| !RESULTS.contains(word)) {
        let bare = word.rsplit('.').next().unwrap_or(word);
        let choice = Side::BOTH
            .into_iter()
            .find(|side| bare.eq_ignore_ascii_case(&side.to_string()));
        let moves = choice.map_or(word, |_| &word[..word.len() - bare.len()]);
        let Ok(typed) = notation.parse_typed(moves) else {
            bail!("{} is not a move like h8", quote(word));
        };
        numbers.extend(typed.numbers.into_iter().map(|number| MoveNumber {
            turns_before: tokens.len() + number.turns_before,
            ..number
        }));
        tokens.extend(typed.turns.into_iter().map(Token::Turn));
        tokens.extend(choice.map(Token::Choice));
    }
    Ok(())
}

/// The turns without those that were skipped only to keep the seats in step, and the first seat's colour.
fn assign_colours(tokens: &[Token]) -> Result<(Vec<Turn>, Side)> {
    let (mut turns, mut first_seat) = (Vec::new(), None);
    for (index, token) in tokens.iter().enumerate() {
        // Turns the first seat's colour into that of this token's seat, and the other way round.
        let convert = |side: Side| if index % 2 == 0 { side } else { !side };
        let is_due = first_seat.is_none_or(|first| convert(first) == Side::BOTH[turns.len() % 2]);
        match *token {
            Token::Choice(side) => {
                let is_in_time = first_seat.is_none() && turns.len() <= LONG_OPENING;
                ensure!(is_in_time, "a colour is chosen after the opening");
                first_seat = Some(convert(side));
            }
            Token::Turn(None) if !is_due || (first_seat.is_none() && index == LONG_OPENING) => {}
            Token::Turn(turn) => {
                ensure!(
                    is_due,
                    "move {} is made out of turn",
                    turns.iter().flatten().count() + 1
                );
                turns.push(turn);
            }
        }
    }
    Ok((turns, first_seat.unwrap_or(Side::Black)))
}
