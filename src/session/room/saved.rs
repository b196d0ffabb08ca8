//! A game as a room stores it.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::rules::{Game, Rule, Size, format_moves, parse_moves};

#[derive(Serialize, Deserialize)]
struct SavedGame {
    size: Size,
    rule: Rule,
    moves: String,
}

serde_with::serde_conv!(pub(super) GameAsMoves, Game, save, load);

fn save(game: &Game) -> SavedGame {
    let (size, rule) = (game.size(), game.rule());
    let moves = format_moves(game.moves(), size);
    SavedGame { size, rule, moves }
}

fn load(SavedGame { size, rule, moves }: SavedGame) -> Result<Game> {
    Ok(Game::from_moves(size, rule, &parse_moves(&moves)?)?)
}
