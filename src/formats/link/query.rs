//! The query of a link to our page. It holds a game, one other line, and the position shown.
//!
//! ```text
//! v=1&size=15x15&rule=caro&moves=h8i9j8&variation=h8i8&ply=2
//! ```

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::formats::parsed_game::ParsedGame;
use crate::formats::text::printable;
use crate::formats::tree::{Facts, GameResult, GameTree};
use crate::formats::{FormatError, ReadOptions, Record};
use crate::rules::{Game, Mark, Notation, Rule, Side, Size, Stone, format_moves, parse_moves};

const VERSION: u32 = 1;
/// A link must stay short enough to send.
const MAX_NAME_CHARACTERS: usize = 200;

#[derive(Serialize, Deserialize)]
struct QueryFields {
    v: u32,
    size: Size,
    rule: Rule,
    /// The stones that were set up, and whether White has the first move after them.
    black: Option<String>,
    white: Option<String>,
    white_begins: Option<bool>,
    moves: Option<String>,
    variation: Option<String>,
    /// How many moves are shown. Without it, all are.
    ply: Option<usize>,
    first_mark: Option<Mark>,
    black_name: Option<String>,
    white_name: Option<String>,
    /// Only if the board does not show it.
    result: Option<String>,
}

/// `shown` is a position of `game`, or of another line from its start.
#[cfg_attr(not(feature = "messages"), expect(dead_code))]
pub(crate) fn write(game: &Game, shown: &Game, facts: &Facts) -> String {
    let (start, ply) = (game.rewound_to(0), shown.moves().len());
    let [black, white] = Side::BOTH.map(|side| {
        let stones = start.stones().filter(|&(_, stone)| stone == side.into());
        format_moves(&Vec::from_iter(stones.map(|it| it.0)), start.size())
    });
    let turns = |line: &Game| Notation::from(start.size()).format_turns(&line.turns());
    let filled = |text: String| Some(text).filter(|text| !text.is_empty());
    let name = |name: &String| filled(name.chars().take(MAX_NAME_CHARACTERS).collect());
    let is_in_game = game.rewound_to(ply) == *shown;
    let result = facts.result.as_ref();
    let result = result.filter(|&result| GameResult::of(game).as_ref() != Some(result));
    let query = QueryFields {
        v: VERSION,
        size: start.size(),
        rule: start.rule(),
        black: filled(black),
        white: filled(white),
        white_begins: (start.to_move() == Side::White).then_some(true),
        moves: filled(turns(game)),
        variation: filled(turns(shown)).filter(|_| !is_in_game),
        ply: Some(ply).filter(|&ply| is_in_game && ply < game.moves().len()),
        first_mark: Some(facts.first_mark).filter(|mark| !mark.is_default()),
        black_name: name(&facts.names[0]),
        white_name: name(&facts.names[1]),
        result: result.and_then(|result| name(&result.to_string())),
    };
    serde_urlencoded::to_string(query).expect("it holds only text and numbers")
}

#[cfg_attr(not(feature = "messages"), expect(dead_code))]
pub(crate) fn read(query: &str) -> Result<Record, FormatError> {
    let parsed = parse(query).map_err(FormatError::malformed)?;
    Record::from_parsed(parsed, &ReadOptions::default())
}

pub(super) fn parse(query: &str) -> Result<ParsedGame> {
    let query: QueryFields = serde_urlencoded::from_str(query)?;
    ensure!(
        query.v == VERSION,
        "its format is version {}, and this program reads {VERSION}",
        query.v
    );
    let mut stones = Vec::new();
    for (text, stone) in [(&query.black, Stone::Black), (&query.white, Stone::White)] {
        let points = parse_moves(text.as_deref().unwrap_or_default())?;
        stones.extend(points.into_iter().map(|point| (point, stone)));
    }
    let first = Side::BOTH[usize::from(query.white_begins == Some(true))];
    let start = Game::from_stones(query.size, query.rule, stones, first)?;
    let mut tree = GameTree::of_game(&start)?;

    let turns = |text: &str| Notation::from(query.size).parse_turns(text);
    let moves = turns(&query.moves.unwrap_or_default())?;
    let mut end = tree.add_line(GameTree::ROOT, first, moves)?;
    if let Some(variation) = &query.variation {
        let last = tree.add_line(GameTree::ROOT, first, turns(variation)?)?;
        tree.position(last)?;
        if tree.main_end() != end {
            tree.end_line_at(end)?;
        }
        // A line that only repeats the game's start is no variation.
        if tree.path(last).iter().any(|&it| tree.begins_variation(it)) {
            end = last;
        }
    }
    let next = query
        .ply
        .and_then(|ply| tree.move_nodes(end).get(ply).copied());
    let shown = next.and_then(|next| tree[next].parent()).unwrap_or(end);

    let text = |text: Option<String>| printable(&text.unwrap_or_default()).trim().to_owned();
    let result = Some(text(query.result)).filter(|text| !text.is_empty());
    tree.facts = Facts {
        names: [query.black_name, query.white_name].map(text),
        result: result.and_then(|text| text.parse().ok()),
        first_mark: query.first_mark.unwrap_or_default(),
        ..Facts::default()
    };
    Ok(ParsedGame {
        size: Some(query.size),
        rule: Some(query.rule),
        tree,
        notation: Some(query.size.into()),
        shown: Some(shown),
        ..ParsedGame::default()
    })
}
