//! The options of every command that has engines play, and what they set up.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use crate::arena::adjudication::Adjudication;
use crate::arena::book::Book;
use crate::arena::builds::Watch;
use crate::arena::player::Player;
use crate::arena::referee::Referee;
use crate::arena::settings::{MatchSettings, Shard};
use crate::arena::terms::TermOptions;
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
    /// Shuffle the openings with this seed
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
    pub trust: TrustOptions,
    #[command(flatten, next_help_heading = "Terms")]
    terms: TermOptions,
}

/// What a result may rest on.
#[derive(clap::Args)]
pub(super) struct TrustOptions {
    /// It is an error if an engine forfeits more than this share of its games
    #[arg(long, value_name = "PERCENT", default_value_t = 10, value_parser = value_parser!(u8).range(..=100))]
    pub max_forfeits: u8,
    /// Go on although an engine's files have changed
    #[arg(long)]
    pub allow_changes: bool,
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

    /// Also enters its checksum. `begun_with` is the one of the file that the run goes on from.
    pub fn book(&self, settings: &mut MatchSettings, begun_with: Option<&str>) -> Result<Book> {
        let is_built_in = self.openings.is_empty() && !self.swap2;
        let mut book = self.shuffled(match is_built_in {
            true => Book::built_in(self.size, self.rule, settings.games as usize / 2)?,
            false => self.read_openings()?,
        });
        settings.openings = book.checksum();
        if let Some(checksum) =
            begun_with.filter(|&checksum| is_built_in && checksum != settings.openings)
        {
            // Generated openings follow the engine and the length of the match, so any will do.
            if !Book::is_generated(self.size) {
                book = self.shuffled(Book::former(self.size, self.rule)?);
            }
            if Book::is_generated(self.size) || book.checksum() == checksum {
                settings.openings = checksum.to_owned();
            }
        }
        let longest = book.openings.iter().map(Vec::len).max().unwrap_or(0);
        ensure!(
            self.draw_after
                .is_none_or(|stones| usize::from(stones) > longest),
            "--draw-after must be above the {longest} stones of the longest opening"
        );
        Ok(book)
    }

    /// It has seen every engine start.
    pub fn referee<'a>(
        &'a self,
        settings: &mut MatchSettings,
        stop: &'a AtomicBool,
    ) -> Result<Referee<'a>> {
        let watched = if self.trust.allow_changes {
            &[]
        } else {
            &settings.players[..]
        };
        let mut referee = Referee {
            stop,
            logs: self.logs.as_deref(),
            watch: Watch::over(watched)?,
        };
        referee.try_engines(settings)?;
        if let Some(folder) = referee.logs {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot write into {}", folder.display()))?;
        }
        Ok(referee)
    }

    fn read_openings(&self) -> Result<Book> {
        let reader = OpeningReader {
            size: self.size,
            rule: self.rule,
            most_stones: self.opening_stones,
        };
        let mut book = Book::default();
        for path in &self.openings {
            let openings = reader.parse(&super::input::read_text(path)?);
            book.openings
                .extend(openings.with_context(|| path.display().to_string())?);
        }
        Ok(book)
    }

    fn shuffled(&self, mut book: Book) -> Book {
        if let Some(seed) = self.seed {
            book.shuffle(seed);
        }
        book
    }
}
