//! Plays one game between two engines, each in a fresh process.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};

use super::brain::{Brain, Fault};
use super::builds::{Builds, Watch};
use super::game_record::{GameRecord, GameResult, Note, Reason, quote_stderr};
use super::logs::Logs;
use super::settings::MatchSettings;
use super::stopwatch::Stopwatch;
use super::transcript::Transcript;
use crate::rules::{Game, MoveError, Outcome, Point, Side, format_moves};

/// A fault, and the side that committed it.
type Blame = (Side, Fault);

pub(crate) struct Referee<'a> {
    /// Setting this abandons the games in progress, whose records are then worthless.
    pub stop: &'a AtomicBool,
    pub watch: Watch,
    logs: Option<Logs>,
    stopwatch: Stopwatch,
}

impl<'a> Referee<'a> {
    /// Starts each engine once, and fails if one cannot start.
    pub fn new(
        settings: &mut MatchSettings,
        stop: &'a AtomicBool,
        watch: Watch,
        logs: Option<Logs>,
    ) -> Result<Self> {
        let stopwatch = Stopwatch::start()?;
        let game = Game::new(settings.size, settings.rule);
        let transcript = Transcript::new(stopwatch.now(), false);
        for player in &mut settings.players {
            let mut brain = Brain::launch(player, stop, &stopwatch, &transcript)?;
            let introduction = match brain.start(&game) {
                Ok(introduction) => introduction,
                Err(_) if stop.load(Ordering::Relaxed) => break,
                Err(Fault::IgnoredTerms(evidence)) => bail!("{} {evidence}", player.name),
                Err(Fault::Loss(reason, detail)) => bail!(
                    "{} cannot play: {reason} ({detail}){}{}",
                    player.name,
                    player.folder_advice(),
                    quote_stderr(&brain.error_tail())
                ),
            };
            drop(brain);
            player.introduction = introduction;
        }
        watch.forget_written_files();
        Ok(Self {
            stop,
            watch,
            logs,
            stopwatch,
        })
    }

    /// Plays game `number` of the schedule.
    pub fn play(
        &self,
        settings: &MatchSettings,
        number: u32,
        opening: &[Point],
    ) -> Result<GameRecord> {
        let transcript = Transcript::new(self.stopwatch.now(), self.logs.is_some());
        let record = self.referee(settings, number, opening, &transcript);
        if let Some(logs) = &self.logs {
            logs.write(number, &transcript.into_text())?;
        }
        record
    }

    /// Plays a game that is no part of the schedule, and gets no log.
    pub fn play_aside(&self, settings: &MatchSettings, opening: &[Point]) -> Result<GameRecord> {
        let transcript = Transcript::new(self.stopwatch.now(), false);
        self.referee(settings, 1, opening, &transcript)
    }

    fn referee(
        &self,
        settings: &MatchSettings,
        number: u32,
        opening: &[Point],
        transcript: &Transcript,
    ) -> Result<GameRecord> {
        let [first, second] = settings.seats(number);
        self.watch.check()?;
        let launch = |player| Brain::launch(player, self.stop, &self.stopwatch, transcript);
        let refereed = RefereedGame {
            brains: [launch(first)?, launch(second)?],
            game: Game::from_moves(settings.size, settings.rule, opening)?,
            notes: Vec::new(),
        };
        refereed.into_record(settings, number)
    }
}

struct RefereedGame<'a> {
    /// Black, then White. Swap2 may exchange them.
    brains: [Brain<'a>; 2],
    game: Game,
    notes: Vec<Note>,
}

impl RefereedGame<'_> {
    fn into_record(mut self, settings: &MatchSettings, number: u32) -> Result<GameRecord> {
        let opener = settings.swap2.then(|| self.brains[0].player.name.clone());
        let (result, reason, detail, stderr) = match self.play(settings) {
            Ok((result, reason)) => (result, reason, String::new(), Vec::new()),
            Err((loser, Fault::Loss(reason, detail))) => {
                let stderr = reason
                    .is_forfeit()
                    .then(|| self.brains[loser.index()].error_tail());
                (
                    GameResult::won_by(!loser),
                    reason,
                    detail,
                    stderr.unwrap_or_default(),
                )
            }
            Err((side, Fault::IgnoredTerms(evidence))) => bail!(
                "game {number}: {} {evidence}",
                self.brains[side.index()].player.name
            ),
        };
        self.brains.iter_mut().for_each(Brain::dismiss);
        let [black, white] = self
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
            stderr,
            opener,
            opening: self.game.moves().len() - self.notes.len(),
            moves: format_moves(self.game.moves(), settings.size),
            notes: self.notes,
            changed_builds: Builds::default(),
        })
    }

    fn play(&mut self, settings: &MatchSettings) -> Result<(GameResult, Reason), Blame> {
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
    fn open_by_swap2(&mut self) -> Result<(), Blame> {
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
    fn take_swap2_turn(&mut self, side: Side, counts: &[usize]) -> Result<usize, Blame> {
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
        let size = self.game.size();
        let name = point.name(size);
        self.game.play(point).map_err(|error| match error {
            MoveError::Forbidden(_) => {
                Fault::new(Reason::Foul, format!("{name} is forbidden to Black"))
            }
            MoveError::Taken(_) => Fault::new(Reason::Illegal, format!("{name} is already taken")),
            MoveError::OffBoard(..) => {
                Fault::new(Reason::Illegal, format!("{name} is off the {size} board"))
            }
            _ => Fault::new(Reason::Illegal, error),
        })
    }
}
