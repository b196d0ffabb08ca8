//! `fivestone analyze`: the best lines of a position, and the review of games.

mod analysis;
mod arguments;
mod files;
mod job;
mod json;
mod picture;
mod summary;
mod text;

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use self::analysis::Analysis;
pub(super) use self::arguments::Arguments;
use self::files::ReviewFiles;
use self::job::GameJob;
use self::summary::PlayerSummary;
use super::game_files::GamePlace;
use super::input::{Input, Selection};
use super::interrupt::{INTERRUPTED, stop_on_interrupt};
use super::{ERROR, output, weights};
use crate::arena::results::ResultsReader;
use crate::formats::Record;
use crate::{Weights, jobs};

/// The games to analyse.
struct Batch {
    games: Vec<(Option<GamePlace>, Record)>,
    has_several_files: bool,
    /// Whether some game could not be read or analysed.
    has_failed: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let stop = stop_on_interrupt()?;
    let is_interrupted = &|| stop.load(Ordering::Relaxed);
    let inputs = arguments.input.files()?;
    let mut outputs = Input::outputs(arguments.force, &inputs, &arguments.weights);
    let svg = arguments.svg.as_ref().map(|path| outputs.picture(path));
    let sgf = arguments.sgf.as_ref().map(|path| outputs.file(path));
    let (svg, sgf) = (svg.transpose()?, sgf.transpose()?);
    let mut files = ReviewFiles::new(svg.as_ref(), sgf.as_ref());

    let weights = arguments.weights.read()?;
    let batch = arguments.read_batch(&inputs, weights.as_ref())?;
    if sgf.is_some() {
        arguments.input.note_later_moves_left_out();
    }
    let mut summary = arguments.player.as_deref().map(PlayerSummary::new);
    // Several games get a thread each, and a single game gets them all.
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let workers = usize::from(arguments.threads)
        .min(batch.games.len())
        .min(cores);
    let analyse = |(place, record): (_, Record)| {
        let job = GameJob {
            arguments,
            weights: weights::for_rule(weights.as_ref(), record.game.rule())?,
            is_alone: workers == 1,
            is_interrupted,
        };
        Ok(job.analyse(record, place, batch.has_several_files))
    };
    let (mut printed, mut gap) = (Ok(()), "");
    // A closed pipe ends the run only if no SGF is wanted.
    let collect = |analysis: Analysis| {
        if printed.is_ok() {
            printed = arguments.print(
                || json::document(&analysis),
                format_args!("{gap}{analysis}"),
            );
        }
        gap = "\n";
        files.add(&analysis);
        summary.iter_mut().for_each(|it| it.add(&analysis));
        Ok(match printed.is_ok() || files.wants_more_games() {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        })
    };
    let games = batch.games.into_iter().enumerate();
    let games = games.take_while(|&(index, _)| index == 0 || !is_interrupted());
    jobs::run_in_order(workers, games.map(|(_, game)| game), analyse, collect)?;
    files.finish()?;
    if let Some(mut summary) = summary {
        summary.was_interrupted = is_interrupted();
        printed =
            printed.and_then(|()| arguments.print(|| summary.json(), format_args!("\n{summary}")));
    }
    match printed {
        Err(error) if !output::is_closed(&error) => Err(error),
        _ if is_interrupted() => Ok(INTERRUPTED.into()),
        _ if batch.has_failed => Ok(ERROR.into()),
        _ => Ok(ExitCode::SUCCESS),
    }
}

impl Arguments {
    /// The number of the one game that is wanted, or `None` for all.
    fn wanted_game(&self, files: &[PathBuf]) -> Result<Option<usize>> {
        let has_folder = self.input.words.iter().any(|word| Path::new(word).is_dir());
        let is_many = files.len() > 1 || (has_folder && !files.is_empty());
        let is_match = || {
            files
                .iter()
                .any(|file| ResultsReader::is_results_file(file))
        };
        let wanted = match self.input.game {
            Some(Selection::One(number)) => {
                ensure!(
                    files.len() <= 1,
                    "--game {number} picks a game of one file, not of several"
                );
                Some(number.get())
            }
            None if !is_many && self.player.is_none() && !is_match() => Some(1),
            _ => None,
        };
        ensure!(
            wanted.is_some() || self.svg.is_none(),
            "--svg draws one game, not all"
        );
        Ok(wanted)
    }

    /// Of many games, one that cannot be analysed is named and skipped.
    fn read_batch(&self, files: &[PathBuf], weights: Option<&Arc<Weights>>) -> Result<Batch> {
        let (mut games, mut has_failed) = (Vec::new(), false);
        match self.wanted_game(files)? {
            Some(number) => games.push((None, self.input.read_one(files, number)?.1)),
            None => self.input.read_games(files, None, &mut |found| {
                let checked = found.and_then(|(place, record)| {
                    weights::for_rule(weights, record.game.rule()).context(place.clone())?;
                    Ok((Some(place), record))
                });
                match checked {
                    Ok(game) => games.push(game),
                    Err(error) => {
                        output::remark(format_args!("error: {error:#}"));
                        has_failed = true;
                    }
                }
                Ok(())
            })?,
        }
        ensure!(!games.is_empty(), "there is no game to analyse");
        if let Some(player) = &self.player {
            summary::check_player(player, games.iter().map(|(_, record)| record))?;
            games.retain(|(_, record)| summary::sides_of(player, record).next().is_some());
        }
        Ok(Batch {
            games,
            has_several_files: files.len() > 1,
            has_failed,
        })
    }

    fn print(&self, json: impl FnOnce() -> Value, text: impl Display) -> Result<()> {
        let printed = match self.json {
            true => writeln!(io::stdout(), "{}", json()),
            false => write!(io::stdout(), "{text}"),
        };
        printed.context("cannot write the output")
    }
}
