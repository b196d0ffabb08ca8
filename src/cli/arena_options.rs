//! The options of every command that has engines play, and what they set up.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use super::input;
use crate::arena::adjudication::Adjudication;
use crate::arena::book::Book;
use crate::arena::builds::{Watch, files_of};
use crate::arena::logs::Logs;
use crate::arena::player::Player;
use crate::arena::referee::Referee;
use crate::arena::settings::{MatchSettings, Shard};
use crate::arena::terms::TermOptions;
use crate::arena::trust::Trust;
use crate::files::{OutputFolder, Outputs};
use crate::formats::openings::OpeningReader;
use crate::rules::{Rule, Size};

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
    pub trust: Trust,
    #[command(flatten, next_help_heading = "Terms")]
    terms: TermOptions,
}

impl GameOptions {
    /// For a round robin, without its openings.
    pub fn settings(&self, engines: &[String], games: u32) -> Result<MatchSettings> {
        Ok(MatchSettings {
            rule: self.rule,
            size: self.size,
            players: Player::parse_all(engines, &self.terms)?,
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
        let engines = settings
            .players
            .iter()
            .flat_map(files_of)
            .map(|(_, path)| path);
        let inputs = self.openings.iter().chain(other_input).cloned();
        let outputs = Outputs::new(force, inputs.chain(engines));
        let logs = self.logs.as_deref().map(|path| outputs.folder(path));
        let logs = logs.transpose()?;
        Ok((outputs, logs))
    }

    /// Also enters its label. `begun` is from the file that the run goes on from.
    pub fn book(
        &self,
        settings: &mut MatchSettings,
        begun: Option<&MatchSettings>,
    ) -> Result<Book> {
        let is_built_in = self.openings.is_empty() && !self.swap2;
        let mut book = match is_built_in {
            true => Book::built_in(self.size, self.rule, settings.games as usize / 2, self.seed)?,
            false => self.read_openings()?,
        };
        if let Some(begun) = begun.filter(|begun| is_built_in && begun.openings != book.label()) {
            let former = Book::former(self.size, self.rule, self.seed).ok();
            book = former
                .filter(|former| former.label() == begun.openings)
                .unwrap_or(book);
        }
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
        settings: &mut MatchSettings,
        stop: &'a AtomicBool,
        logs: Option<Logs>,
    ) -> Result<Referee<'a>> {
        let watch = Watch::over(&settings.players, self.trust.allow_changes)?;
        Referee::new(settings, stop, watch, logs)
    }

    fn read_openings(&self) -> Result<Book> {
        let reader = OpeningReader {
            size: self.size,
            rule: self.rule,
            most_stones: self.opening_stones,
        };
        let mut all = Vec::new();
        for path in &self.openings {
            let openings = reader.parse(&input::read_text(path)?);
            all.extend(openings.with_context(|| path.display().to_string())?);
        }
        Ok(Book::new(all, self.seed))
    }
}
