//! The options of every command that has engines play, and what they set up.

mod advice;
mod engine;
mod limits;

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, ensure};
use clap::value_parser;

pub(super) use self::advice::with_advice;
pub(super) use self::engine::{add_engine_options, parse_player};
pub(super) use self::limits::LimitOptions;
use super::input;
use crate::arena::openings::Book;
use crate::arena::play::{BuildWatcher, Logs, Referee};
use crate::arena::settings::{Adjudication, MatchSettings, Player, Shard};
use crate::arena::summary::FaultLimits;
use crate::files::{OutputFolder, Outputs};
use crate::formats::openings::OpeningReader;
use crate::rules::{Game, Rule, Size};

#[derive(clap::Args)]
pub(super) struct GameOptions {
    /// freestyle, standard, caro, caro-exact or renju
    #[arg(long, default_value = "freestyle")]
    rule: Rule,
    /// The board, such as 20 or 30x12
    #[arg(long, default_value = "15")]
    size: Size,
    /// Call a game drawn when the board holds this many stones
    #[arg(long, value_name = "STONES", value_parser = value_parser!(u16).range(1..))]
    draw_after: Option<u16>,
    /// Call a game won once both engines have given one side this score for this many moves
    #[arg(long, value_name = "SCORE,MOVES[,STONES]")]
    adjudicate_win: Option<Adjudication>,
    /// Call a game drawn once both have stayed within this score, with at least this many stones
    #[arg(long, value_name = "SCORE,MOVES[,STONES]")]
    adjudicate_draw: Option<Adjudication>,
    /// An offset, pos or .psq file to use instead of the built-in openings; may be repeated
    #[arg(long, value_name = "FILE")]
    openings: Vec<PathBuf>,
    /// Cut the openings from files to this many stones
    #[arg(long, value_name = "N", requires = "openings")]
    opening_stones: Option<usize>,
    /// Shuffle the openings with this seed, or on a small board generate others
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Let the engines open by the Swap2 rule
    #[arg(long, conflicts_with = "openings")]
    swap2: bool,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=512))]
    pub concurrency: u16,
    /// Write the exchange with the engines into this folder, a file for each game
    #[arg(long, value_name = "FOLDER")]
    logs: Option<PathBuf>,
    #[command(flatten)]
    pub faults: FaultOptions,
    #[command(flatten, next_help_heading = "Terms")]
    limits: LimitOptions,
}

#[derive(clap::Args)]
pub(super) struct FaultOptions {
    /// An engine that forfeits more than this share of its games is withdrawn, which is an error
    #[arg(long, value_name = "PERCENT", default_value_t = 10, value_parser = value_parser!(u8).range(..=100))]
    max_forfeits: u8,
    /// The most by which the engines' shares of moves that overran their time may differ
    #[arg(long, value_name = "PERCENT", default_value_t = 25, value_parser = value_parser!(u8).range(..=100))]
    max_overruns: u8,
    /// Go on although an engine's files have changed, and record the change
    #[arg(long)]
    pub allow_changes: bool,
}

impl FaultOptions {
    pub fn limits(&self) -> FaultLimits {
        FaultLimits {
            max_forfeits: self.max_forfeits,
            max_overruns: self.max_overruns,
        }
    }
}

impl GameOptions {
    /// For a round robin, without its openings.
    pub fn settings(&self, engines: &[String], games: u32) -> Result<MatchSettings> {
        Ok(MatchSettings {
            rule: self.rule,
            size: self.size,
            players: engine::parse_players(engines, &self.limits)?,
            gauntlet: false,
            games,
            draw_after: self.draw_after,
            adjudicate_win: self.adjudicate_win,
            adjudicate_draw: self.adjudicate_draw,
            openings: String::new(),
            swap2: self.swap2,
            sprt: None,
            shard: Shard::WHOLE,
        })
    }

    /// The run's outputs, and the folder for its logs. Other outputs may lie in that folder.
    pub fn outputs(
        &self,
        force: bool,
        settings: &MatchSettings,
        other_input: Option<&PathBuf>,
    ) -> Result<(Outputs, Option<OutputFolder>)> {
        let engines = settings.players.iter().flat_map(Player::files);
        let engines = engines.map(|(_, path)| path);
        let inputs = self.openings.iter().chain(other_input).cloned();
        let outputs = Outputs::new(force, inputs.chain(engines));
        let logs = self.logs.as_deref().map(|path| outputs.folder(path));
        let logs = logs.transpose()?;
        Ok((outputs, logs))
    }

    /// Also sets the book's label in `settings`.
    pub fn book(&self, settings: &mut MatchSettings) -> Result<Book> {
        let book = match self.openings.is_empty() && !self.swap2 {
            true => Book::built_in(self.size, self.rule, settings.games as usize / 2, self.seed)?,
            false => self.read_openings()?,
        };
        settings.openings = book.label();
        let longest = book.openings.iter().map(Vec::len).max().unwrap_or(0);
        ensure!(
            self.draw_after
                .is_none_or(|stones| usize::from(stones) > longest),
            "--draw-after must be above the {longest} stones of the longest opening"
        );
        Ok(book)
    }

    /// Starts each engine once, and fails if one cannot start.
    pub fn referee<'a>(
        &self,
        settings: &MatchSettings,
        stop: &'a AtomicBool,
        logs: Option<Logs>,
    ) -> Result<Referee<'a>> {
        let watcher = BuildWatcher::new(&settings.players, self.faults.allow_changes)?;
        let game = Game::new(settings.size, settings.rule);
        Referee::new(&settings.players, &game, stop, watcher, logs)
    }

    fn read_openings(&self) -> Result<Book> {
        let reader = OpeningReader {
            size: self.size,
            rule: self.rule,
            max_stones: self.opening_stones,
        };
        let mut all = Vec::new();
        for path in &self.openings {
            let openings = reader.parse(&input::read_text(path)?);
            all.extend(openings.with_context(|| path.display().to_string())?);
        }
        Ok(Book::new(all, self.seed))
    }
}
