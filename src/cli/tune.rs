//! `fivestone tune`: SPSA over pairs of games.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use clap::value_parser;

use super::arena_options::GameOptions;
use super::interrupt::{INTERRUPTED, stop_on_interrupt};
use super::output;
use super::progress::Progress;
use crate::arena::game_record::GameRecord;
use crate::arena::runner;
use crate::arena::tally::Tally;
use crate::arena::tuning::{Parameter, Run, Trial, plot};
use crate::files::{self, Lock};

/// If the nudges change no move in this many pairs, the engine is probably ignoring them.
const SUSPICIOUS_PAIRS: u32 = 20;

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
    #[command(flatten)]
    options: GameOptions,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let Arguments { options, out, .. } = arguments;
    let parameters = Parameter::parse_all(&super::input::read_text(&arguments.parameters)?);
    let parameters = parameters.with_context(|| arguments.parameters.display().to_string())?;
    arguments
        .svg
        .iter()
        .try_for_each(|path| output::check_path(path, "svg"))?;
    let engines = [arguments.engine.clone(), arguments.engine.clone()];
    let mut settings = options.settings(&engines, 2 * arguments.pairs)?;
    let book = options.book(&mut settings, None)?;
    let stop = stop_on_interrupt()?;
    let referee = options.referee(&mut settings, &stop)?;

    let _lock = Lock::beside(out)?;
    let mut state = Run::new(settings, referee.watch.builds(), parameters);
    if out.exists() {
        state
            .resume(&files::read_text(out)?)
            .with_context(|| out.display().to_string())?;
    }
    let (first, size) = (state.pairs_played + 1, state.settings.size);
    let mut progress = Progress::new(
        arguments.pairs as usize,
        state.pairs_played as usize,
        "pairs",
    );
    let state = Mutex::new(state);
    let state = || state.lock().unwrap_or_else(PoisonError::into_inner);
    let (mut tally, mut has_differed) = (Tally::default(), false);

    let play = |number: u32| -> Result<(Trial, [GameRecord; 2])> {
        let trial = state().trial(number);
        let game = |game| referee.play(&trial.settings, game, book.opening(number - 1));
        let games = [game(2 * number - 1)?, game(2 * number)?];
        Ok((trial, games))
    };
    runner::run(
        options.concurrency,
        &stop,
        first..=arguments.pairs,
        play,
        |(trial, games)| {
            progress.mention(games.iter().filter_map(GameRecord::describe_forfeit));
            games.iter().for_each(|game| tally.add(0, size, game));
            tally.check_forfeits(options.trust.max_forfeits.into(), false)?;
            let mut state = state();
            state.learn(&trial, games.iter().map(|game| lead(&trial, game)).sum());
            arguments.save(&state)?;
            has_differed |= games[0].moves != games[1].moves;
            if !has_differed && state.pairs_played + 1 == first + SUSPICIOUS_PAIRS {
                progress.mention([
                    "note: no move has differed yet; does the engine take these INFO keys?".into(),
                ]);
            }
            progress.advance(describe(
                &state,
                |parameter, value| format!("{} {}", parameter.name, parameter.format(value)),
                ", ",
            ));
            Ok(ControlFlow::Continue(()))
        },
    )?;
    drop(progress);

    let state = state();
    output::print(describe(&state, Parameter::line, "\n") + "\n")?;
    arguments.draw(&state)?;
    let options = describe(
        &state,
        |parameter, value| format!("info={}={}", parameter.name, parameter.format(value)),
        " ",
    );
    output::remark(format_args!("For a match: {options}"));
    if state.pairs_played < arguments.pairs {
        output::remark("Interrupted. The same command goes on.");
        return Ok(ExitCode::from(INTERRUPTED));
    }
    Ok(ExitCode::SUCCESS)
}

impl Arguments {
    fn save(&self, state: &Run) -> Result<()> {
        files::write(&self.out, serde_json::to_string(state)? + "\n")?;
        if state.pairs_played.is_multiple_of(100) {
            self.draw(state)?;
        }
        Ok(())
    }

    fn draw(&self, state: &Run) -> Result<()> {
        self.svg
            .iter()
            .try_for_each(|path| files::write(path, plot::draw(state)))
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
