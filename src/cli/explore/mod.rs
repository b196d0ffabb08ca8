//! `fivestone explore`: many games as one tree, with each move's count and results.

mod outline;
mod output;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use self::outline::Outline;
use super::ERROR;
use super::game_files::{GameReader, list_files};
use super::output::{print, remark};
use crate::files::Outputs;
use crate::formats::{GameFile, ReadOptions};
use crate::rules::{Notation, Rows, Rule, Size};
use crate::study::explorer::{Explorer, PlayedLine};

/// Merge games into one tree, and show each move's count and results
#[derive(clap::Args)]
#[command(after_help = "Transpositions and mirror images count as one position.

Examples:
  fivestone explore my-games match-1.jsonl
  fivestone explore games.sgf --moves h8i9 --depth 2
  fivestone explore games.sgf --depth 12 --min-games 5 --sgf book.sgf")]
pub(super) struct Arguments {
    /// Game files, results files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Begin at the position after these moves, such as h8i9
    #[arg(
        long,
        value_name = "MOVES",
        default_value = "",
        hide_default_value = true
    )]
    moves: String,
    /// How many moves deep to go
    #[arg(long, value_name = "N", default_value_t = 6)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    depth: u16,
    /// Show only moves that were played this often [default: in one of 50 games]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    min_games: Option<u32>,
    /// For games that state none: freestyle, standard, caro, caro-exact or renju [default: freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// For games that state none: such as 19 or 30x12 [default: 15]
    #[arg(long)]
    size: Option<Size>,
    /// Where row 1 is, in the moves that are typed and printed
    #[arg(long, default_value = "top", ignore_case = true)]
    rows: Rows,
    /// Print one JSON object, on one line, for each board and rule
    #[arg(long)]
    json: bool,
    /// Write the tree, with the counts as comments
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Let --sgf replace a file that exists
    #[arg(long)]
    force: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let files = list_files(&arguments.files)?;
    let mut outputs = Outputs::new(arguments.force, &files);
    let sgf = arguments.sgf.as_ref().map(|path| outputs.file(path));
    let sgf = sgf.transpose()?;
    let (mut explorers, has_failed) = arguments.gather(&files)?;

    let outlines = explorers.iter_mut().map(|it| arguments.outline(it));
    let (outlines, misfits): (Vec<_>, Vec<_>) = outlines.partition(Result::is_ok);
    for error in misfits.into_iter().filter_map(Result::err) {
        // The moves may fit only some of the boards and rules.
        ensure!(!outlines.is_empty(), error);
        remark(format_args!("note: some games are left out: {error:#}"));
    }
    let mut outlines: Vec<_> = outlines.into_iter().flatten().collect();
    outlines.sort_by_key(|outline| std::cmp::Reverse(outline.count.games));
    for outline in &outlines {
        outline.check_length()?;
    }
    let texts = outlines.iter().map(|outline| match arguments.json {
        true => outline.json().to_string() + "\n",
        false => outline.to_string(),
    });
    let printed = print(Vec::from_iter(texts).join(if arguments.json { "" } else { "\n" }));
    if let Some(sgf) = sgf {
        let trees = outlines.iter().map(|it| Ok(it.tree()?.to_sgf()));
        sgf.write(trees.collect::<Result<String>>()?)?;
    }
    printed.map(|()| ExitCode::from(if has_failed { ERROR } else { 0 }))
}

impl Arguments {
    fn options(&self, size: Option<Size>, rule: Option<Rule>) -> ReadOptions {
        let rows = self.rows;
        ReadOptions {
            size,
            rule,
            rows,
            ..ReadOptions::default()
        }
    }

    /// An explorer for each board and rule, and whether some game could not be read.
    fn gather(&self, files: &[PathBuf]) -> Result<(Vec<Explorer>, bool)> {
        let (mut explorers, mut has_failed, mut diagrams) = (Vec::<Explorer>::new(), false, 0);
        let mut add = |line: PlayedLine| {
            let known = explorers.iter().position(|it| it.takes(&line));
            let index = known.unwrap_or_else(|| {
                explorers.push(Explorer::new(line.size, line.rule));
                explorers.len() - 1
            });
            explorers[index].add(&line);
        };
        let mut reader = GameReader::new(self.options(self.size, self.rule));
        reader.read_files(files, None, &mut |found| {
            match found {
                Ok((_, record)) => diagrams += u64::from(!PlayedLine::each_of(&record, &mut add)),
                Err(error) => {
                    remark(format_args!("error: {error:#}"));
                    has_failed = true;
                }
            }
            Ok(())
        })?;
        if diagrams > 0 {
            remark(format_args!(
                "note: games left out, since they do not begin with X on the empty board: {diagrams}"
            ));
        }
        ensure!(!explorers.is_empty(), "there is no game to explore");
        Ok((explorers, has_failed))
    }

    fn outline(&self, explorer: &mut Explorer) -> Result<Outline> {
        let (size, rows) = (explorer.size, self.rows);
        let options = self.options(Some(size), Some(explorer.rule));
        let typed = GameFile::typed(self.moves.clone(), Some(size));
        let start = typed
            .and_then(|it| it.record(&options))
            .context("--moves")?
            .game;
        ensure!(
            (start.size(), start.rule()) == (size, explorer.rule),
            "--moves is not for {size} under the {} rule",
            explorer.rule
        );
        let (notation, depth) = (Notation { size, rows }, self.depth.into());
        Ok(Outline::new(
            explorer,
            start,
            notation,
            depth,
            self.min_games,
        ))
    }
}
