//! `fivestone make-suite`: prints the problems that the solver finds in games.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use super::interrupt::{INTERRUPTED, stop_on_interrupt};
use super::output;
use super::progress::Progress;
use crate::arena::results::{MergedResults, ResultsReader};
use crate::arena::suite::{SuiteMaker, VERSION_LINE, format_problem};
use crate::files;
use crate::formats::text::printable;
use crate::formats::{GameFile, ReadOptions};
use crate::rules::{Game, Rule, Size, parse_moves};

/// Make a test suite from games: forced wins and only defences, proven by the solver
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivestone make-suite match-1.jsonl > suite.txt")]
pub(super) struct Arguments {
    /// Results files, or game files such as .psq and SGF
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Positions of each kind, for each rule
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u16).range(1..=300))]
    count: u16,
    /// The most nodes for each question to the solver
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u64).range(100..=100_000_000))]
    nodes: u64,
    /// Unless a file states it: freestyle, standard, caro, caro-exact or renju [default: freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// Unless a file states it: such as 19 or 30x12 [default: 15]
    #[arg(long)]
    size: Option<Size>,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let games = arguments.read_games()?;
    let stop = stop_on_interrupt()?;
    let mut maker = SuiteMaker::new(arguments.count.into(), arguments.nodes);
    let mut progress = Progress::new(games.len(), 0, "games");
    for game in games.iter().take_while(|_| !stop.load(Ordering::Relaxed)) {
        maker.add_game(game);
        progress.advance(format!("{} found", maker.found()));
    }
    drop(progress);
    ensure!(
        maker.found() > 0,
        "found no position: give more games, or raise --nodes"
    );
    for rule in Rule::all().filter(|&rule| games.iter().any(|game| game.rule() == rule)) {
        let (kinds, count) = (maker.short_kinds(rule).join(", "), arguments.count);
        if !kinds.is_empty() {
            output::remark(format_args!(
                "note: {rule} has fewer than {count} of {kinds}"
            ));
        }
    }
    let lines = maker.into_problems().map(|it| format_problem(&it) + "\n");
    let (command, lines) = (arguments.command(), lines.collect::<String>());
    output::print(format_args!("# {command}\n{VERSION_LINE}\n{lines}"))?;
    Ok(match stop.load(Ordering::Relaxed) {
        true => ExitCode::from(INTERRUPTED),
        false => ExitCode::SUCCESS,
    })
}

impl Arguments {
    /// The command that makes the same suite again.
    fn command(&self) -> String {
        let files = self.files.iter().map(|path| {
            let name = printable(&path.to_string_lossy());
            format!(" {}", shlex::try_quote(&name).unwrap_or_default())
        });
        let options = [
            Some(format!(" --count {} --nodes {}", self.count, self.nodes)),
            self.rule.map(|rule| format!(" --rule {rule}")),
            self.size.map(|size| format!(" --size {size}")),
        ];
        let words: String = files.chain(options.into_iter().flatten()).collect();
        format!("fivestone make-suite{words}")
    }

    fn read_games(&self) -> Result<Vec<Game>> {
        let is_results = |path: &PathBuf| ResultsReader::is_results_file(path);
        let (results, others): (Vec<_>, Vec<_>) = self.files.iter().cloned().partition(is_results);
        let mut games = Vec::new();
        MergedResults::read(&results, |source, record| {
            let (size, rule) = (source.settings.size, source.settings.rule);
            games.push(Game::from_moves(size, rule, &parse_moves(&record.moves)?)?);
            Ok(())
        })?;
        for path in &others {
            let bytes = files::read_bytes(path)?;
            let read = self.read_game_file(path, &bytes);
            games.extend(read.with_context(|| path.display().to_string())?);
        }
        Ok(games)
    }

    fn read_game_file(&self, path: &Path, bytes: &[u8]) -> Result<Vec<Game>> {
        let file = GameFile::decode(bytes)?;
        let (all, mut games) = (file.games(self.size)?, Vec::new());
        for index in 0..all.count() {
            let options = ReadOptions {
                size: self.size,
                rule: self.rule,
                index,
                ..ReadOptions::default()
            };
            let game = all.record(&options)?.game;
            // A suite's line is a plain list of moves.
            if game.rewound_to(0) == Game::new(game.size(), game.rule())
                && !game.turns().contains(&None)
            {
                games.push(game);
            } else {
                output::remark(format_args!(
                    "note: game {} of {} is left out, since it has a pass or set-up stones",
                    index + 1,
                    path.display()
                ));
            }
        }
        Ok(games)
    }
}
