//! `fivestone tune`: SPSA over pairs of games.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::Ordering;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail};
use clap::value_parser;

use super::arena_options::{GameOptions, add_engine_options, keep_names, with_advice};
use super::interrupt::{INTERRUPTED, stop_on_interrupt};
use super::progress::Progress;
use super::{input, output};
use crate::arena::openings::Book;
use crate::arena::play::{DataFolders, Logs, Referee};
use crate::arena::results::{GameRecord, GameSource};
use crate::arena::summary::{Stage, Tally};
use crate::arena::tuning::{
    Effects, Parameter, Perturbation, TuningRun, find_ignored_parameters, plot, read_parameters,
};
use crate::files::{self, Output};
use crate::jobs;

const PAIRS_BETWEEN_PICTURES: u32 = 100;

/// Tune an engine's INFO parameters by playing it against itself (SPSA)
#[derive(clap::Args)]
#[command(
    after_help = "Each line of the file is NAME, START, LOWEST, HIGHEST, STEP and optionally a learning rate.

Example:
  fivestone tune ./pbrain-mine parameters.txt --pairs 10000 --turn-time 20 --svg paths.svg"
)]
pub(super) struct Arguments {
    /// As for `fivestone match`
    engine: String,
    /// The file that lists the parameters
    parameters: PathBuf,
    /// Pairs of games to play
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..=500_000))]
    pairs: u32,
    /// The state of the run; if it exists, the run goes on from it
    #[arg(long, value_name = "FILE", default_value = "tuning.json")]
    out: PathBuf,
    /// Draw each parameter's path, now and then and at the end
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Tune parameters that seem to have no effect, and replace other runs' logs and any picture
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    options: GameOptions,
}

/// Where a run is kept.
struct TuningFiles {
    state: Output,
    picture: Option<Output>,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    tune(arguments).map_err(with_advice)
}

fn tune(arguments: &Arguments) -> Result<ExitCode> {
    let Arguments { options, out, .. } = arguments;
    let svg = &arguments.svg;
    let parameters = read_parameters(&input::read_text(&arguments.parameters)?);
    let parameters = parameters.with_context(|| arguments.parameters.display().to_string())?;
    let engines = [arguments.engine.clone(), arguments.engine.clone()];
    let mut settings = options.settings(&engines, 2 * arguments.pairs)?;
    let (mut outputs, logs) =
        options.outputs(arguments.force, &settings, Some(&arguments.parameters))?;
    let files = TuningFiles {
        state: outputs.resumable(out)?,
        picture: svg.as_ref().map(|svg| outputs.picture(svg)).transpose()?,
    };
    let in_out = || out.display().to_string();
    let earlier = out
        .exists()
        .then(|| TuningRun::read(&files::read_text(out)?).with_context(in_out));
    let earlier = earlier.transpose()?;
    let book = options.book(&mut settings)?;
    let mut state = TuningRun::new(settings, parameters);
    if let Some(earlier) = earlier {
        keep_names(&mut state.settings, &engines, &earlier.settings)?;
        state.resume(earlier).with_context(in_out)?;
    }

    let games = state.pairs_played.saturating_mul(2).saturating_add(1)..=2 * arguments.pairs;
    let logs = logs.map(|folder| Logs::claim(&outputs, folder, &state.id, games));
    let stop = stop_on_interrupt()?;
    let folders = DataFolders::claim(&outputs, out, &state.id, &state.settings)?;
    let referee = options.referee(&state.settings, &stop, logs.transpose()?, folders)?;
    referee.watcher.check_against(&state.history)?;
    if state.pairs_played < arguments.pairs {
        if !arguments.force {
            check_effects(&state, &referee, &book)?;
        }
        // A run that is killed in its first pair must keep its id, or it could not replace its logs.
        files.save(&state)?;
        play(options, &mut state, &referee, &book, &files)?;
    }

    let lines = state
        .current()
        .map(|(parameter, value)| parameter.line(value) + "\n");
    output::print(lines.collect::<String>())?;
    files.draw(&state)?;
    let info = |name: &str, value| format!("info={name}={value}");
    let engine = add_engine_options(&arguments.engine, &list_values(&state, info, " "))?;
    output::remark(format_args!("For a match: {}", shlex::try_quote(&engine)?));
    if state.pairs_played < arguments.pairs {
        output::remark("Interrupted. The same command goes on.");
        return Ok(ExitCode::from(INTERRUPTED));
    }
    Ok(ExitCode::SUCCESS)
}

fn check_effects(state: &TuningRun, referee: &Referee, book: &Book) -> Result<()> {
    output::remark("Checking that each parameter has an effect");
    match find_ignored_parameters(state, referee, book)? {
        _ if referee.stop.load(Ordering::Relaxed) => {}
        Effects::Ignored(names) if names.is_empty() => {}
        Effects::Ignored(names) => bail!(
            "the engine seems to ignore {}: no other value changed a move, a score or a node count. \
             Check the spelling, and that this build takes it as INFO. --force goes on all the same",
            names.join(", ")
        ),
        Effects::Unknown(reason) => {
            output::remark(format_args!("note: cannot tell, since {reason}"))
        }
    }
    Ok(())
}

fn play(
    options: &GameOptions,
    state: &mut TuningRun,
    referee: &Referee,
    book: &Book,
    files: &TuningFiles,
) -> Result<()> {
    let numbers = state.pairs_played + 1..=state.pairs();
    let mut progress = Progress::new(state.pairs() as usize, state.pairs_played as usize, "pairs");
    let state = Mutex::new(state);
    let state = || state.lock().unwrap_or_else(PoisonError::into_inner);
    let mut tally = Tally::default();
    let play = |number: u32| {
        let perturbation = state().perturbation(number);
        let game = |game| referee.play(&perturbation.settings, game, book.opening(number - 1));
        let games = [game(2 * number - 1)?, game(2 * number)?];
        Ok((perturbation, games))
    };
    let collect = |(perturbation, games): (Perturbation, [GameRecord; 2])| {
        progress.print_above(games.iter().filter_map(GameRecord::describe_forfeit));
        let source = GameSource::new(&perturbation.settings, files.state.path());
        games.iter().for_each(|game| tally.add(source, game));
        let mut state = state();
        // A run whose last pair is saved has succeeded, so it is judged before that.
        let is_last = state.pairs_played + 1 == state.pairs();
        let stage = if is_last {
            Stage::Ended
        } else {
            Stage::Playing
        };
        options.faults.limits().check_forfeits(&tally, stage)?;
        state.update(&perturbation, &games);
        state.history.update(&referee.watcher.builds());
        files.save(&state)?;
        if state.pairs_played.is_multiple_of(PAIRS_BETWEEN_PICTURES) {
            files.draw(&state)?;
        }
        let pair = |name: &str, value| format!("{name} {value}");
        progress.advance(list_values(&state, pair, ", "));
        Ok(ControlFlow::Continue(()))
    };
    let threads = options.concurrency.into();
    jobs::run(threads, referee.stop, numbers, play, collect)
}

impl TuningFiles {
    fn save(&self, state: &TuningRun) -> Result<()> {
        self.state.write(serde_json::to_string(state)? + "\n")
    }

    fn draw(&self, state: &TuningRun) -> Result<()> {
        self.picture
            .iter()
            .try_for_each(|picture| picture.write(plot::draw(state)))
    }
}

fn list_values(state: &TuningRun, format: fn(&str, String) -> String, separator: &str) -> String {
    let one =
        |(parameter, value): (&Parameter, _)| format(&parameter.name, parameter.format(value));
    state.current().map(one).collect::<Vec<_>>().join(separator)
}
