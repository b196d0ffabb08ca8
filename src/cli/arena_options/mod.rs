//! The options of every command that has engines play, and what they set up.

mod advice;
mod engine;
mod limits;
mod name;

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail, ensure};
use clap::value_parser;

pub(super) use self::advice::with_advice;
pub(super) use self::engine::{add_engine_options, keep_names, parse_player};
pub(super) use self::limits::LimitOptions;
use super::{input, output};
use crate::arena::openings::Book;
use crate::arena::play::{BuildWatcher, DataFolders, Logs, Referee};
use crate::arena::settings::{Adjudication, League, MatchSettings, Player, Shard};
use crate::arena::summary::FaultLimits;
use crate::files::{OutputFolder, Outputs};
use crate::formats::openings::OpeningReader;
use crate::rules::{Rule, Size};

#[derive(clap::Args)]
pub(super) struct GameOptions {
    /// freestyle, standard, caro, caro-exact or renju [default: freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, such as 20 or 30x12 [default: 15]
    #[arg(long)]
    size: Option<Size>,
    /// Play under the terms of a Gomocup league: freestyle20, freestyle15, fastgame, standard, renju or caro
    #[arg(long, value_name = "NAME")]
    pub league: Option<League>,
    /// Multiply the league's clocks by this, such as 0.1
    #[arg(long, value_name = "FACTOR", allow_negative_numbers = true)]
    time_scale: Option<f64>,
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
    /// Make the match repeatable: shuffle the openings, and give each game an INFO seed of its own
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Let the engines open by the Swap2 rule
    #[arg(long, conflicts_with = "openings")]
    swap2: bool,
    /// Start every game from the empty board
    #[arg(long, conflicts_with_all = ["openings", "swap2"])]
    empty_board: bool,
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
    /// Takes `league`, unless the user has named a league, or a rule or a board that it does not play.
    pub fn prefer_league(&mut self, league: League) {
        if self.league.is_none() && self.fits(league) {
            self.league = Some(league);
        }
    }

    /// For a round robin, without its openings.
    pub fn settings(&self, engines: &[String], games: u32) -> Result<MatchSettings> {
        let (rule, size) = self.rule_and_size()?;
        let limits = match self.league {
            Some(league) => self
                .limits
                .or_league(league, self.time_scale.unwrap_or(1.0))?,
            None if self.time_scale.is_some() => bail!("--time-scale needs --league"),
            None => self.limits.clone(),
        };
        Ok(MatchSettings {
            league: self.league,
            rule,
            size,
            players: engine::parse_players(engines, &limits)?,
            gauntlet: false,
            is_rating_run: false,
            games,
            draw_after: self.draw_after.or_else(|| self.league?.draw_after),
            adjudicate_win: self.adjudicate_win,
            adjudicate_draw: self.adjudicate_draw,
            openings: String::new(),
            seed: self.seed,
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
        let (rule, size) = (settings.rule, settings.size);
        let book = match self.league {
            _ if self.swap2 || self.empty_board => Book::new(Vec::new(), None),
            _ if !self.openings.is_empty() => self.read_openings(rule, size)?,
            Some(league) => Book::of_league(league, self.seed)?,
            None => Book::built_in(size, rule, settings.games as usize / 2, self.seed)?,
        };
        settings.openings = book.label();
        let longest = book.openings.iter().map(Vec::len).max().unwrap_or(0);
        ensure!(
            settings
                .draw_after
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
        folders: DataFolders,
    ) -> Result<Referee<'a>> {
        let watcher = BuildWatcher::new(&settings.players, self.faults.allow_changes)?;
        let referee = Referee::for_match(settings, folders, stop, watcher, logs)?;
        for name in &referee.unseeded {
            output::remark(format_args!(
                "note: {name} does not take INFO seed, and gets none"
            ));
        }
        Ok(referee)
    }

    /// Other flags outrank a league's terms. These two cannot, since its openings depend on them.
    fn rule_and_size(&self) -> Result<(Rule, Size)> {
        let Some(league) = self.league else {
            return Ok((
                self.rule.unwrap_or(Rule::Freestyle),
                self.size.unwrap_or_default(),
            ));
        };
        let (rule, size) = (league.rule, league.size());
        ensure!(
            self.fits(league),
            "the league {league} plays {rule} on {size}: leave out --rule and --size, or --league"
        );
        Ok((rule, size))
    }

    fn fits(&self, league: League) -> bool {
        self.rule.is_none_or(|rule| rule == league.rule)
            && self.size.is_none_or(|size| size == league.size())
    }

    fn read_openings(&self, rule: Rule, size: Size) -> Result<Book> {
        let reader = OpeningReader {
            size,
            rule,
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
