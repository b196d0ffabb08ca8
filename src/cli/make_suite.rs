//! `fivestone make-suite`: prints the problems that the solver finds in games.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use anyhow::{Result, ensure};
use clap::value_parser;

use super::game_files::{GameReader, list_files};
use super::interrupt::{INTERRUPTED, stop_on_interrupt};
use super::output;
use super::progress::Progress;
use crate::arena::suite::{SuiteMaker, VERSION_LINE, format_problem};
use crate::formats::text::printable;
use crate::formats::{ReadOptions, Record};
use crate::rules::{Game, Rule, Size};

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
        let (size, rule, mut games) = (self.size, self.rule, Vec::new());
        let mut reader = GameReader::new(ReadOptions {
            size,
            rule,
            ..ReadOptions::default()
        });
        reader.read_files(&list_files(&self.files)?, None, &mut |found| {
            let (place, Record { game, .. }) = found?;
            // A suite's line is a plain list of moves.
            if game.rewound_to(0) == Game::new(game.size(), game.rule())
                && !game.turns().contains(&None)
            {
                games.push(game);
            } else {
                output::remark(format_args!(
                    "note: {place} is left out, since it has a pass or set-up stones"
                ));
            }
            Ok(())
        })?;
        Ok(games)
    }
}
