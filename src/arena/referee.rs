//! Plays one game between two engines, each in a fresh process.

use std::sync::atomic::AtomicBool;

use anyhow::Result;

use super::brain::{Brain, Fault};
use super::game_record::{GameRecord, GameResult, Note, Reason};
use super::settings::MatchSettings;
use crate::rules::{Game, MoveError, Outcome, Point, Side, format_moves};

/// A fault, and the side that loses by it.
type Forfeit = (Side, Fault);

/// Plays game `number` of the schedule. If `stop` gets set, the record is worthless.
pub(super) fn play(
    settings: &MatchSettings,
    number: u32,
    opening: &[Point],
    stop: &AtomicBool,
) -> Result<GameRecord> {
    let [first, second] = settings.seats(number);
    let mut refereed = RefereedGame {
        brains: [Brain::launch(first, stop)?, Brain::launch(second, stop)?],
        game: Game::from_moves(settings.size, settings.rule, opening)?,
        notes: Vec::new(),
    };
    let (result, reason, detail) = match refereed.play(settings) {
        Ok((result, reason)) => (result, reason, String::new()),
        Err((loser, fault)) => (GameResult::won_by(!loser), fault.reason, fault.detail),
    };
    refereed.brains.iter_mut().for_each(Brain::dismiss);
    let [black, white] = refereed
        .brains
        .each_ref()
        .map(|brain| brain.player.name.clone());
    Ok(GameRecord {
        game: number,
        black,
        white,
        result,
        reason,
        detail,
        opener: settings.swap2.then(|| first.name.clone()),
        opening: refereed.game.moves().len() - refereed.notes.len(),
        moves: format_moves(refereed.game.moves(), settings.size),
        notes: refereed.notes,
    })
}

struct RefereedGame<'a> {
    /// Black, then White. Swap2 may exchange them.
    brains: [Brain<'a>; 2],
    game: Game,
    notes: Vec<Note>,
}

impl RefereedGame<'_> {
    fn play(&mut self, settings: &MatchSettings) -> Result<(GameResult, Reason), Forfeit> {
        for side in Side::BOTH {
            let started = self.brains[side.index()].start(&self.game);
            started.map_err(|fault| (side, fault))?;
        }
        if settings.swap2 {
            self.open_by_swap2()?;
        }
        let stone_limit = settings.draw_after.map_or(usize::MAX, usize::from);
        while self.game.outcome().is_none() && self.game.moves().len() < stone_limit {
            let side = self.game.to_move();
            self.play_move().map_err(|fault| (side, fault))?;
        }
        Ok(match self.game.outcome() {
            Some(&Outcome::Win { winner, .. }) => (GameResult::won_by(winner), Reason::Five),
            Some(Outcome::Draw) => (GameResult::Draw, Reason::FullBoard),
            _ => (GameResult::Draw, Reason::StoneLimit),
        })
    }

    fn play_move(&mut self) -> Result<(), Fault> {
        let (point, note) = self.brains[self.game.to_move().index()].choose_move(&self.game)?;
        self.place(point)?;
        self.notes.push(note);
        Ok(())
    }

    /// Black places three stones. White then swaps, plays on, or places two and lets Black choose.
    fn open_by_swap2(&mut self) -> Result<(), Forfeit> {
        self.take_swap2_turn(Side::Black, &[3])?;
        let is_swapped = match self.take_swap2_turn(Side::White, &[0, 1, 2])? {
            0 => true,
            1 => false,
            // The sixth stone is White's, so the opener takes White by placing it.
            _ => self.take_swap2_turn(Side::Black, &[0, 1])? == 1,
        };
        if is_swapped {
            self.brains.reverse();
        }
        Ok(())
    }

    /// Returns how many stones `side` placed, which must be one of `counts`.
    fn take_swap2_turn(&mut self, side: Side, counts: &[usize]) -> Result<usize, Forfeit> {
        let blame = |fault| (side, fault);
        let points = self.brains[side.index()]
            .choose_opening(&self.game)
            .map_err(blame)?;
        if !counts.contains(&points.len()) {
            let (placed, before) = (points.len(), self.game.moves().len());
            let detail = format!("Swap2 does not allow adding {placed} to {before} stones");
            return Err(blame(Fault::new(Reason::Illegal, detail)));
        }
        points
            .iter()
            .try_for_each(|&point| self.place(point))
            .map_err(blame)?;
        Ok(points.len())
    }

    fn place(&mut self, point: Point) -> Result<(), Fault> {
        self.game.play(point).map_err(|error| match error {
            MoveError::Forbidden(_) => Fault::new(Reason::Foul, error),
            _ => Fault::new(Reason::Illegal, error),
        })
    }
}
