//! The command line of `fivestone match`, and the settings and openings that it asks for.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use crate::arena::book::Book;
use crate::arena::player::Player;
use crate::arena::settings::{MatchSettings, Shard};
use crate::arena::statistics::Sprt;
use crate::arena::terms;
use crate::files;
use crate::formats::openings::OpeningReader;
use crate::rules::{Rule, Size};

const AFTER_HELP: &str = "\
An engine is a level (beginner, easy, medium, hard, expert, master) or a command. Before it may
stand name=NAME, folder=FOLDER, and any of the terms as KEY=VALUE, for that engine alone.

Exit code: 0 finished or SPRT passed, 1 SPRT failed, 2 error, 3 SPRT undecided, 130 interrupted.

Examples:
  fivestone match hard expert --rule caro --games 100
  fivestone match master \"name=Rival info=thread_num=1 ./pbrain-rival\" --turn-time 200
  fivestone match ./new ./old --turn-time 20 --sprt 0,20 --out test.jsonl";

/// Play engines or levels against each other
#[derive(clap::Args)]
#[group(id = "match")]
#[command(after_help = AFTER_HELP)]
pub(in crate::cli) struct Arguments {
    /// Two or more; each meets every other
    #[arg(required = true, value_name = "ENGINE")]
    engines: Vec<String>,
    /// Let only the first engine meet the others
    #[arg(long)]
    gauntlet: bool,
    /// freestyle, standard, caro, caro-exact or renju
    #[arg(long, default_value = "freestyle")]
    rule: Rule,
    /// The board, such as 20 or 30x12
    #[arg(long, default_value = "15")]
    size: Size,
    /// Games for each pairing, an even number [default: 100; 2000 with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// Call a game drawn when the board holds this many stones
    #[arg(long, value_name = "STONES", value_parser = value_parser!(u16).range(1..))]
    draw_after: Option<u16>,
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
    /// Stop once the first engine is shown to be ELO1 rather than ELO0 stronger, or the reverse
    #[arg(
        long,
        value_name = "ELO0,ELO1[,ALPHA,BETA]",
        allow_hyphen_values = true
    )]
    sprt: Option<Sprt>,
    /// Play only the Ith of N parts of the schedule
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=512))]
    pub(super) concurrency: u16,
    /// The results file; if it exists, the match goes on from it [default: a new match-N.jsonl]
    #[arg(long, value_name = "FILE")]
    pub(super) out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten, next_help_heading = "Terms")]
    terms: terms::TermOptions,
}

impl Arguments {
    pub(super) fn prepare(&self) -> Result<(MatchSettings, Book)> {
        let usual_games = if self.sprt.is_some() { 2000 } else { 100 };
        let mut settings = MatchSettings {
            rule: self.rule,
            size: self.size,
            players: Player::parse_all(&self.engines, &self.terms)?,
            gauntlet: self.gauntlet,
            games: self.games.unwrap_or(usual_games),
            draw_after: self.draw_after,
            openings: String::new(),
            swap2: self.swap2,
            sprt: self.sprt,
            shard: self.shard,
        };
        settings.check()?;
        let book = self.book(settings.games as usize / 2)?;
        let longest = book.openings.iter().map(Vec::len).max().unwrap_or(0);
        ensure!(
            self.draw_after
                .is_none_or(|stones| usize::from(stones) > longest),
            "--draw-after must be above the {longest} stones of the longest opening"
        );
        settings.openings = book.checksum();
        Ok((settings, book))
    }

    fn book(&self, rounds: usize) -> Result<Book> {
        let mut book = if self.openings.is_empty() && !self.swap2 {
            Book::built_in(self.size, self.rule, rounds)?
        } else {
            Book::default()
        };
        let reader = OpeningReader {
            size: self.size,
            rule: self.rule,
            most_stones: self.opening_stones,
        };
        for path in &self.openings {
            let openings = reader.parse(&files::read_text(path)?);
            book.openings
                .extend(openings.with_context(|| path.display().to_string())?);
        }
        if let Some(seed) = self.seed {
            book.shuffle(seed);
        }
        Ok(book)
    }
}
