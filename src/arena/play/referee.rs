//! Plays one game between two engines, or asks one for a single move, each in a fresh process.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};
use fxhash::FxHashMap;

use super::answers::AboutReply;
use super::build_watcher::BuildWatcher;
use super::connection::{Connection, Fault};
use super::data_folders::DataFolders;
use super::logs::Logs;
use super::stopwatch::Stopwatch;
use super::transcript::Transcript;
use crate::Rating;
use crate::arena::results::{Builds, GameRecord, Note, Reason, Winner, quote_stderr};
use crate::arena::settings::{MatchSettings, Player};
use crate::rules::{Game, MoveError, Outcome, Point, Side, format_moves};

/// A fault, and the side that committed it.
type SideFault = (Side, Fault);

#[derive(Debug, thiserror::Error)]
#[error("{} cannot play: {cause}{stderr}", player.name)]
pub(crate) struct FailedStart {
    pub player: Player,
    pub cause: String,
    /// Quoted, each line after a line break.
    pub stderr: String,
}

/// What an engine does when it is asked for a single move.
pub(crate) enum Reply {
    /// A legal move, within the limits.
    Move(Point, Note),
    /// What would lose a game.
    Fault {
        reason: Reason,
        detail: String,
        stderr: Vec<String>,
    },
}

pub(crate) struct Referee<'a> {
    /// Setting this abandons the games in progress, whose records are then worthless.
    pub stop: &'a AtomicBool,
    pub watcher: BuildWatcher,
    /// The names of the engines that fail to start with `INFO seed`, and so get none.
    pub unseeded: Vec<String>,
    folders: DataFolders,
    logs: Option<Logs>,
    stopwatch: Stopwatch,
    /// By the engine's name, as found by the trial start.
    about_replies: FxHashMap<String, AboutReply>,
}

impl<'a> Referee<'a> {
    /// Starts each engine once, on the board and rule of `game`, and fails if one cannot start.
    pub fn new(
        players: &[Player],
        game: &Game,
        stop: &'a AtomicBool,
        watcher: BuildWatcher,
        logs: Option<Logs>,
    ) -> Result<Self> {
        let stopwatch = Stopwatch::start()?;
        let transcript = Transcript::new(stopwatch.now(), false);
        let mut about_replies = FxHashMap::default();
        for player in players {
            let reply = AboutReply::Standard;
            let mut engine = Connection::launch(player, reply, stop, &stopwatch, &transcript)?;
            match engine.start(game) {
                Ok(()) => about_replies.insert(player.name.clone(), engine.about_reply),
                Err(_) if stop.load(Ordering::Relaxed) => break,
                Err(Fault::Fatal(error)) => return Err(error),
                Err(Fault::Loss(reason, detail)) => bail!(FailedStart {
                    player: player.clone(),
                    cause: format!("{reason} ({detail})"),
                    stderr: quote_stderr(&engine.stderr_tail()),
                }),
            };
        }
        watcher.forget_written_files();
        Ok(Self {
            stop,
            watcher,
            unseeded: Vec::new(),
            folders: DataFolders::default(),
            logs,
            stopwatch,
            about_replies,
        })
    }

    /// Like [`Self::new`], and also finds the engines that take no seed.
    pub fn for_match(
        settings: &MatchSettings,
        folders: DataFolders,
        stop: &'a AtomicBool,
        watcher: BuildWatcher,
        logs: Option<Logs>,
    ) -> Result<Self> {
        let with_folder = |player: &Player| player.clone().with_info("folder", folders.of(player));
        let players: Vec<_> = settings.players.iter().map(with_folder).collect();
        let game = Game::new(settings.size, settings.rule);
        let mut referee = Self::new(&players, &game, stop, watcher, logs)?;
        referee.folders = folders;
        let transcript = Transcript::new(referee.stopwatch.now(), false);
        for player in settings.players.iter().filter(|_| settings.seed.is_some()) {
            let player = referee.for_game(player, settings, 1);
            let started = referee.launch(&player, &transcript)?.start(&game);
            if started.is_err() && !stop.load(Ordering::Relaxed) {
                referee.unseeded.push(player.name);
            }
        }
        Ok(referee)
    }

    /// Plays game `number` of the schedule.
    pub fn play(
        &self,
        settings: &MatchSettings,
        number: u32,
        opening: &[Point],
    ) -> Result<GameRecord> {
        let transcript = Transcript::new(self.stopwatch.now(), self.logs.is_some());
        let record = self.play_with_transcript(settings, number, opening, &transcript);
        if let Some(logs) = &self.logs {
            logs.write(number, &transcript.into_text())?;
        }
        record
    }

    /// Like [`Self::play`], with the second player set to the rating `dial`.
    pub fn play_dial(
        &self,
        settings: &MatchSettings,
        number: u32,
        opening: &[Point],
        dial: Rating,
    ) -> Result<GameRecord> {
        let mut settings = settings.clone();
        settings.players[1] = settings.players[1].clone().with_info("elo", Some(dial));
        Ok(GameRecord {
            dial: Some(dial),
            ..self.play(&settings, number, opening)?
        })
    }

    /// Plays a game that is no part of the schedule, and gets no log.
    pub fn play_unlogged(&self, settings: &MatchSettings, opening: &[Point]) -> Result<GameRecord> {
        let transcript = Transcript::new(self.stopwatch.now(), false);
        self.play_with_transcript(settings, 1, opening, &transcript)
    }

    /// Asks `player` for its move in `game`.
    pub fn ask(&self, player: &Player, game: &Game) -> Result<Reply> {
        self.watcher.check()?;
        let transcript = Transcript::new(self.stopwatch.now(), false);
        let mut engine = self.launch(player, &transcript)?;
        let reply = engine.start(game).and_then(|()| {
            let (point, note) = engine.choose_move(game)?;
            place(&mut game.clone(), point).map(|()| Reply::Move(point, note))
        });
        match reply {
            Ok(reply) => Ok(reply),
            Err(Fault::Loss(reason, detail)) => Ok(Reply::Fault {
                reason,
                detail,
                stderr: engine.stderr_tail(),
            }),
            Err(Fault::Fatal(error)) => Err(error),
        }
    }

    /// With the `INFO` lines that the stored settings lack, since they differ by game or by machine.
    fn for_game(&self, player: &Player, settings: &MatchSettings, number: u32) -> Player {
        let seed = settings.game_seed(number);
        let seed = seed.filter(|_| !self.unseeded.contains(&player.name));
        let player = player.clone().with_info("folder", self.folders.of(player));
        player.with_info("seed", seed)
    }

    fn launch<'s>(
        &'s self,
        player: &'s Player,
        transcript: &'s Transcript,
    ) -> Result<Connection<'s>> {
        let reply = self.about_replies.get(&player.name).copied();
        let reply = reply.unwrap_or(AboutReply::Standard);
        Connection::launch(player, reply, self.stop, &self.stopwatch, transcript)
    }

    fn play_with_transcript(
        &self,
        settings: &MatchSettings,
        number: u32,
        opening: &[Point],
        transcript: &Transcript,
    ) -> Result<GameRecord> {
        let seats = settings.seats(number);
        let [first, second] = &seats.map(|player| self.for_game(player, settings, number));
        self.watcher.check()?;
        let launch = |player| self.launch(player, transcript);
        let game = RunningGame {
            engines: [launch(first)?, launch(second)?],
            game: Game::from_moves(settings.size, settings.rule, opening)?,
            notes: Vec::new(),
        };
        game.into_record(settings, number)
    }
}

struct RunningGame<'a> {
    /// Black, then White. Swap2 may exchange them.
    engines: [Connection<'a>; 2],
    game: Game,
    notes: Vec<Note>,
}

impl RunningGame<'_> {
    fn into_record(mut self, settings: &MatchSettings, number: u32) -> Result<GameRecord> {
        let opener = settings.swap2.then(|| self.engines[0].player.name.clone());
        let (result, reason, detail, stderr) = match self.play(settings) {
            Ok((result, reason)) => (result, reason, String::new(), Vec::new()),
            Err((loser, Fault::Loss(reason, detail))) => {
                let stderr = match reason.is_forfeit() {
                    true => self.engines[loser.index()].stderr_tail(),
                    false => Vec::new(),
                };
                (Winner::of(!loser), reason, detail, stderr)
            }
            Err((_, Fault::Fatal(error))) => return Err(error.context(format!("game {number}"))),
        };
        self.engines.iter_mut().for_each(Connection::send_end);
        let [black, white] = self
            .engines
            .each_ref()
            .map(|engine| engine.player.name.clone());
        Ok(GameRecord {
            game: number,
            black,
            white,
            result,
            reason,
            detail,
            stderr,
            opener,
            dial: None,
            opening: self.game.moves().len() - self.notes.len(),
            moves: format_moves(self.game.moves(), settings.size),
            notes: self.notes,
            changed_builds: Builds::default(),
        })
    }

    fn play(&mut self, settings: &MatchSettings) -> Result<(Winner, Reason), SideFault> {
        for (side, engine) in Side::BOTH.into_iter().zip(&mut self.engines) {
            engine.start(&self.game).map_err(|fault| (side, fault))?;
        }
        if settings.swap2 {
            self.open_by_swap2()?;
        }
        let stone_limit = settings.draw_after.map_or(usize::MAX, usize::from);
        while self.game.outcome().is_none() && self.game.moves().len() < stone_limit {
            if let Some(result) = self.adjudicate(settings) {
                return Ok((result, Reason::Adjudicated));
            }
            let side = self.game.to_move();
            self.play_move().map_err(|fault| (side, fault))?;
        }
        Ok(match self.game.outcome() {
            Some(&Outcome::Win { winner, .. }) => (Winner::of(winner), Reason::Five),
            Some(Outcome::OnlyFouls) => {
                let fault = Fault::new(Reason::Foul, "Black has only forbidden points left");
                return Err((Side::Black, fault));
            }
            Some(Outcome::Draw) => (Winner::Nobody, Reason::FullBoard),
            _ => (Winner::Nobody, Reason::StoneLimit),
        })
    }

    fn adjudicate(&self, settings: &MatchSettings) -> Option<Winner> {
        // Each engine scores for itself, so every other score is negated.
        let leads = || {
            let notes = self.notes.iter().rev().zip([1, -1].into_iter().cycle());
            notes.map_while(|(note, sign)| Some(sign * note.lead()?))
        };
        let (win, draw) = (settings.adjudicate_win, settings.adjudicate_draw);
        let stones = self.game.moves().len();
        if win.is_some_and(|rule| rule.is_won(leads(), stones)) {
            return Some(Winner::of(!self.game.to_move()));
        }
        let is_drawn = draw.is_some_and(|rule| rule.is_drawn(leads(), stones));
        is_drawn.then_some(Winner::Nobody)
    }

    fn play_move(&mut self) -> Result<(), Fault> {
        let (point, note) = self.engines[self.game.to_move().index()].choose_move(&self.game)?;
        place(&mut self.game, point)?;
        self.notes.push(note);
        Ok(())
    }

    /// Black places three stones. White then swaps, plays on, or places two and lets Black choose.
    fn open_by_swap2(&mut self) -> Result<(), SideFault> {
        self.take_swap2_turn(Side::Black, &[3])?;
        let is_swapped = match self.take_swap2_turn(Side::White, &[0, 1, 2])? {
            0 => true,
            1 => false,
            // The sixth stone is White's, so the opener takes White by placing it.
            _ => self.take_swap2_turn(Side::Black, &[0, 1])? == 1,
        };
        if is_swapped {
            self.engines.reverse();
        }
        Ok(())
    }

    /// Returns how many stones `side` placed, which must be one of `counts`.
    fn take_swap2_turn(&mut self, side: Side, counts: &[usize]) -> Result<usize, SideFault> {
        let by_side = |fault| (side, fault);
        let points = self.engines[side.index()]
            .choose_opening(&self.game)
            .map_err(by_side)?;
        if !counts.contains(&points.len()) {
            let (placed, before) = (points.len(), self.game.moves().len());
            let detail = format!("Swap2 does not allow adding {placed} to {before} stones");
            return Err(by_side(Fault::new(Reason::Illegal, detail)));
        }
        points
            .iter()
            .try_for_each(|&point| place(&mut self.game, point))
            .map_err(by_side)?;
        Ok(points.len())
    }
}

fn place(game: &mut Game, point: Point) -> Result<(), Fault> {
    let size = game.size();
    let name = point.name(size);
    game.play(point).map_err(|error| match error {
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
