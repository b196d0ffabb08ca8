//! `fivestone tune`: SPSA over pairs of games.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::Ordering;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail};
use clap::value_parser;

use super::arena_options::GameOptions;
use super::input;
use super::interrupt::{INTERRUPTED, stop_on_interrupt};
use super::output;
use super::progress::Progress;
use crate::arena::book::Book;
use crate::arena::game_record::GameRecord;
use crate::arena::logs::Logs;
use crate::arena::player::Player;
use crate::arena::referee::Referee;
use crate::arena::tally::{Source, Tally};
use crate::arena::trust::Stage;
use crate::arena::tuning::{Finding, Parameter, Run, Trial, plot, probe, read_parameters};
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
struct Files {
    state: Output,
    picture: Option<Output>,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let Arguments { options, out, .. } = arguments;
    let parameters = read_parameters(&input::read_text(&arguments.parameters)?);
    let parameters = parameters.with_context(|| arguments.parameters.display().to_string())?;
    let engines = [arguments.engine.clone(), arguments.engine.clone()];
    let mut settings = options.settings(&engines, 2 * arguments.pairs)?;
    let (mut outputs, logs) =
        options.outputs(arguments.force, &settings, Some(&arguments.parameters))?;
    let files = Files {
        state: outputs.resumable(out)?,
        picture: arguments
            .svg
            .as_deref()
            .map(|path| outputs.picture(path))
            .transpose()?,
    };
    let in_out = || out.display().to_string();
    let earlier = out
        .exists()
        .then(|| Run::read(&files::read_text(out)?).with_context(in_out));
    let earlier = earlier.transpose()?;
    let book = options.book(&mut settings, earlier.as_ref().map(|run| &run.settings))?;
    let mut state = Run::new(settings, parameters);
    if let Some(earlier) = earlier {
        state.settings.keep_margins_of(&earlier.settings);
        state.resume(earlier).with_context(in_out)?;
    }

    let games = state.pairs_played.saturating_mul(2).saturating_add(1)..=2 * arguments.pairs;
    let logs = logs.map(|folder| Logs::claim(&outputs, folder, &state.id, games));
    let stop = stop_on_interrupt()?;
    let referee = options.referee(&mut state.settings, &stop, logs.transpose()?)?;
    referee.watch.check_against(&state.history)?;
    if state.pairs_played < arguments.pairs {
        if !arguments.force {
            check_effects(&state, &referee, &book)?;
        }
        // The logs of a first pair that is cut short must belong to a run that can go on.
        files.save(&state)?;
        play(options, &mut state, &referee, &book, &files)?;
    }

    output::print(describe(&state, Parameter::line, "\n") + "\n")?;
    files.draw(&state)?;
    let values = describe(
        &state,
        |parameter, value| format!("info={}={}", parameter.name, parameter.format(value)),
        " ",
    );
    let engine = Player::describe_with(&arguments.engine, &values)?;
    output::remark(format_args!("For a match: {}", shlex::try_quote(&engine)?));
    if state.pairs_played < arguments.pairs {
        output::remark("Interrupted. The same command goes on.");
        return Ok(ExitCode::from(INTERRUPTED));
    }
    Ok(ExitCode::SUCCESS)
}

fn check_effects(state: &Run, referee: &Referee, book: &Book) -> Result<()> {
    output::remark("Checking that each parameter has an effect");
    match probe(state, referee, book)? {
        _ if referee.stop.load(Ordering::Relaxed) => {}
        Finding::Ignored(names) if names.is_empty() => {}
        Finding::Ignored(names) => bail!(
            "the engine seems to ignore {}: no other value changed a move, a score or a node count. \
             Check the spelling, and that this build takes it as INFO. --force goes on all the same",
            names.join(", ")
        ),
        Finding::Unknown(reason) => {
            output::remark(format_args!("note: cannot tell, since {reason}"))
        }
    }
    Ok(())
}

fn play(
    options: &GameOptions,
    state: &mut Run,
    referee: &Referee,
    book: &Book,
    files: &Files,
) -> Result<()> {
    let numbers = state.pairs_played + 1..=state.pairs();
    let mut progress = Progress::new(state.pairs() as usize, state.pairs_played as usize, "pairs");
    let state = Mutex::new(state);
    let state = || state.lock().unwrap_or_else(PoisonError::into_inner);
    let mut tally = Tally::default();
    let play = |number: u32| -> Result<(Trial, [GameRecord; 2])> {
        let trial = state().trial(number);
        let game = |game| referee.play(&trial.settings, game, book.opening(number - 1));
        let games = [game(2 * number - 1)?, game(2 * number)?];
        Ok((trial, games))
    };
    jobs::run(
        options.concurrency.into(),
        referee.stop,
        numbers,
        play,
        |(trial, games)| {
            progress.mention(games.iter().filter_map(GameRecord::describe_forfeit));
            let source = Source {
                series: 0,
                settings: &trial.settings,
                file: files.state.path(),
            };
            games.iter().for_each(|game| tally.add(source, game));
            let mut state = state();
            // A run whose last pair is saved has succeeded, so it is judged before that.
            let is_last = state.pairs_played + 1 == state.pairs();
            let stage = if is_last {
                Stage::Ended
            } else {
                Stage::Playing
            };
            options.trust.check_forfeits(&tally, stage)?;
            state.learn(&trial, games.iter().map(|game| lead(&trial, game)).sum());
            state.history.enter(&referee.watch.builds());
            files.save(&state)?;
            if state.pairs_played.is_multiple_of(PAIRS_BETWEEN_PICTURES) {
                files.draw(&state)?;
            }
            progress.advance(describe(
                &state,
                |parameter, value| format!("{} {}", parameter.name, parameter.format(value)),
                ", ",
            ));
            Ok(ControlFlow::Continue(()))
        },
    )
}

impl Files {
    fn save(&self, state: &Run) -> Result<()> {
        self.state.write(serde_json::to_string(state)? + "\n")
    }

    fn draw(&self, state: &Run) -> Result<()> {
        self.picture
            .iter()
            .try_for_each(|picture| picture.write(plot::draw(state)))
    }
}

/// 1 if the trial's first player won the game, and -1 if it lost.
fn lead(trial: &Trial, game: &GameRecord) -> i32 {
    let is_first = |side| game.name(side) == trial.settings.players[0].name;
    game.loser()
        .map_or(0, |loser| if is_first(loser) { -1 } else { 1 })
}

fn describe(state: &Run, one: impl Fn(&Parameter, f64) -> String, separator: &str) -> String {
    let all = state.parameters.iter().zip(&state.values);
    all.map(|(parameter, &value)| one(parameter, value))
        .collect::<Vec<_>>()
        .join(separator)
}
