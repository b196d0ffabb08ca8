//! Plays one game between two engines, each in a fresh process.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};

use super::brain::{Brain, Fault};
use super::builds::Watch;
use super::game_record::{GameRecord, GameResult, Note, Reason, quote_stderr};
use super::settings::MatchSettings;
use super::transcript::Transcript;
use crate::files;
use crate::rules::{Game, MoveError, Outcome, Point, Side, format_moves};

/// A fault, and the side that loses by it.
type Forfeit = (Side, Fault);

pub(crate) struct Referee<'a> {
    /// Setting this abandons the games in progress, whose records are then worthless.
    pub stop: &'a AtomicBool,
    /// The folder for each game's exchange.
    pub logs: Option<&'a Path>,
    pub watch: Watch,
}

impl Referee<'_> {
    /// Starts each engine once, so that one that cannot play is an error before any file is made.
    pub fn try_engines(&mut self, settings: &mut MatchSettings) -> Result<()> {
        let (game, transcript) = (
            Game::new(settings.size, settings.rule),
            Transcript::new(false),
        );
        for player in &mut settings.players {
            let mut brain = Brain::launch(player, self.stop, &transcript)?;
            let introduction = match brain.start(&game) {
                Ok(introduction) => introduction,
                Err(_) if self.stop.load(Ordering::Relaxed) => break,
                Err(Fault { reason, detail }) => {
                    bail!(
                        "{} cannot play: {reason} ({detail}){}",
                        player.name,
                        quote_stderr(&brain.error_tail())
                    )
                }
            };
            drop(brain);
            player.introduction = introduction;
        }
        self.watch.forget_written_files();
        Ok(())
    }

    /// Plays game `number` of the schedule.
    pub fn play(
        &self,
        settings: &MatchSettings,
        number: u32,
        opening: &[Point],
    ) -> Result<GameRecord> {
        let transcript = Transcript::new(self.logs.is_some());
        let [first, second] = settings.seats(number);
        self.watch.check()?;
        let launch = |player| Brain::launch(player, self.stop, &transcript);
        let refereed = RefereedGame {
            brains: [launch(first)?, launch(second)?],
            game: Game::from_moves(settings.size, settings.rule, opening)?,
            notes: Vec::new(),
        };
        let record = refereed.into_record(settings, number);
        if let Some(folder) = self.logs {
            files::write(
                &folder.join(format!("game-{number:04}.log")),
                transcript.into_text(),
            )?;
        }
        Ok(record)
    }
}

struct RefereedGame<'a> {
    /// Black, then White. Swap2 may exchange them.
    brains: [Brain<'a>; 2],
    game: Game,
    notes: Vec<Note>,
}

impl RefereedGame<'_> {
    fn into_record(mut self, settings: &MatchSettings, number: u32) -> GameRecord {
        let opener = settings.swap2.then(|| self.brains[0].player.name.clone());
        let (result, reason, detail, stderr) = match self.play(settings) {
            Ok((result, reason)) => (result, reason, String::new(), Vec::new()),
            Err((loser, Fault { reason, detail })) => (
                GameResult::won_by(!loser),
                reason,
                detail,
                self.brains[loser.index()].error_tail(),
            ),
        };
        self.brains.iter_mut().for_each(Brain::dismiss);
        let [black, white] = self
            .brains
            .each_ref()
            .map(|brain| brain.player.name.clone());
        GameRecord {
            game: number,
            black,
            white,
            result,
            reason,
            detail,
            stderr,
            opener,
            opening: self.game.moves().len() - self.notes.len(),
            moves: format_moves(self.game.moves(), settings.size),
            notes: self.notes,
        }
    }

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
            let (side, stones) = (self.game.to_move(), self.game.moves().len());
            if settings
                .adjudicate_win
                .is_some_and(|rule| rule.is_won(&self.notes, stones))
            {
                return Ok((GameResult::won_by(!side), Reason::Adjudicated));
            }
            if settings
                .adjudicate_draw
                .is_some_and(|rule| rule.is_drawn(&self.notes, stones))
            {
                return Ok((GameResult::Draw, Reason::Adjudicated));
            }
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
