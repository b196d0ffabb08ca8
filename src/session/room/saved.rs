//! A room as JSON. The database that holds it has the version.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Offer, Player, Room};
use crate::rules::{Game, format_moves, parse_moves};

#[derive(Serialize, Deserialize)]
struct Saved {
    size: String,
    rule: String,
    moves: String,
    secrets: [Option<String>; 2],
    black: Player,
    earlier_wins: [u32; 2],
    resigned: Option<Player>,
    offer: Option<(Player, Offer)>,
}

impl Room {
    pub fn save(&self) -> String {
        let size = self.game.size();
        let saved = Saved {
            size: size.to_string(),
            rule: self.game.rule().to_string(),
            moves: format_moves(self.game.moves(), size),
            secrets: self.secrets.clone(),
            black: self.black,
            earlier_wins: self.earlier_wins,
            resigned: self.resigned,
            offer: self.offer,
        };
        serde_json::to_string(&saved).expect("it holds only text and numbers")
    }

    pub fn load(text: &str) -> Result<Self> {
        let saved: Saved = serde_json::from_str(text)?;
        let moves = parse_moves(&saved.moves)?;
        Ok(Self {
            game: Game::from_moves(saved.size.parse()?, saved.rule.parse()?, &moves)?,
            secrets: saved.secrets,
            black: saved.black,
            earlier_wins: saved.earlier_wins,
            resigned: saved.resigned,
            offer: saved.offer,
        })
    }
}
