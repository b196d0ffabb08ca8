//! Plays the games of a match that its results file does not hold yet.

use std::fs::File;
use std::io::ErrorKind;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use fxhash::{FxHashMap, FxHashSet};

use super::state::MatchState;
use crate::arena::openings::Book;
use crate::arena::play::{DataFolders, Logs, Referee};
use crate::arena::results::{GameRecord, GameSource, ResultsReader, ResultsWriter, RunId};
use crate::arena::settings::MatchSettings;
use crate::arena::summary::{RatingRun, Summary, Tally};
use crate::cli::arena_options::{GameOptions, keep_names, with_advice};
use crate::cli::interrupt::{INTERRUPTED, stop_on_interrupt};
use crate::cli::output;
use crate::cli::progress::Progress;
use crate::formats::openings::Opening;
use crate::jobs;

#[derive(clap::Args)]
pub(in crate::cli) struct RunOptions {
    /// The results file; if it exists, the games go on from it [default: a new, numbered file]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace the logs of another run
    #[arg(long)]
    force: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub options: GameOptions,
}

/// A match that has ended, by its schedule, a verdict, an error or an interruption.
pub(in crate::cli) struct PlayedMatch {
    pub path: PathBuf,
    pub summary: Summary,
    pub rating_run: RatingRun,
    pub only_repeats: bool,
    pub is_finished: bool,
}

impl PlayedMatch {
    /// `code` if the match is finished. Otherwise it says how to go on.
    pub fn exit_code(&self, code: ExitCode) -> ExitCode {
        if self.is_finished {
            return code;
        }
        output::remark(format_args!(
            "Interrupted. To go on, repeat the command with --out {}",
            self.path.display()
        ));
        ExitCode::from(INTERRUPTED)
    }
}

/// The games that the results file held at the start.
#[derive(Default)]
struct PlayedGames {
    numbers: FxHashSet<u32>,
    /// By round. Another version generates other openings, but a pair must share one.
    openings: FxHashMap<u32, Opening>,
}

impl RunOptions {
    /// `engines` are the players as the user gave them. A new file is named `STEM-N.jsonl`.
    /// `on_start` gets its path before the first game.
    pub fn play(
        &self,
        mut settings: MatchSettings,
        engines: &[String],
        stem: &str,
        on_start: &mut dyn FnMut(&Path) -> Result<()>,
    ) -> Result<PlayedMatch> {
        let options = &self.options;
        let (mut outputs, logs) = options.outputs(self.force, &settings, None)?;
        let named = self.out.as_deref();
        let out = named.map(|path| outputs.resumable(path)).transpose()?;
        let earlier = named
            .filter(|path| path.exists())
            .map(ResultsReader::open_if_begun);
        let mut earlier = earlier.transpose()?.flatten();
        let book = options.book(&mut settings)?;

        let (mut tally, mut rating_run) = (Tally::default(), RatingRun::new());
        let mut played_before = PlayedGames::default();
        if let Some(reader) = &earlier {
            let (begun, is_seeded) = (&reader.header.settings, settings.seed.is_some());
            keep_names(&mut settings, engines, begun)?;
            settings.keep_defaults_of(begun);
            reader.check_continued_by(&settings)?;
            if is_seeded && settings.seed.is_none() {
                output::remark(
                    "note: this match began without a seed for each game, and goes on so",
                );
            }
        }
        tally.add_players(&settings);
        if let Some((reader, file)) = earlier.as_mut().zip(named) {
            let source = GameSource::new(&settings, file);
            played_before = PlayedGames::read(reader, &settings, |record| {
                tally.add(source, record);
                rating_run.add(&settings, record);
            })?;
        }
        let run = earlier
            .as_ref()
            .map_or_else(RunId::random, |reader| reader.run.clone());
        let logs = logs
            .map(|folder| Logs::claim(&outputs, folder, &run, played_before.missing(&settings)));
        let stop = stop_on_interrupt()?;
        let unnamed = format!("{stem}-N.jsonl");
        let beside = named.unwrap_or(Path::new(&unnamed));
        let folders = DataFolders::claim(&outputs, beside, &run, &settings)?;
        let referee = options.referee(&settings, &stop, logs.transpose()?, folders)?;

        let out = out.map_or_else(|| outputs.resumable(&create_new_file(stem)?), Ok)?;
        let path = out.path();
        let mut writer = match earlier {
            Some(reader) => {
                referee.watcher.check_against(&reader.history)?;
                ResultsWriter::resume(&out, reader, &settings)?
            }
            None => ResultsWriter::start(&out, &run, &settings, &referee.watcher.builds())?,
        };
        output::remark(match played_before.numbers.len() {
            0 => format!("Results go to {}", path.display()),
            games => format!("{} already holds {games} games", path.display()),
        });
        on_start(path)?;
        if (1..settings.games as usize / 2).contains(&book.openings.len()) {
            output::remark(
                "note: openings will repeat, and a game that repeats is no new evidence",
            );
        }

        let mut state = MatchState {
            source: GameSource::new(&settings, path),
            fault_limits: options.faults.limits(),
            book_length: book.openings.len(),
            tally,
            rating_run,
        };
        let played = play_missing_games(
            &referee,
            options.concurrency,
            &book,
            &played_before,
            &mut state,
            &mut writer,
        )
        .map_err(with_advice);
        state.tally.changes = writer.history.changes.clone();
        if let Err(error) = &played
            && let Err(failure) = writer.stop(error)
        {
            output::remark(format_args!(
                "note: the file does not record the stop: {failure:#}"
            ));
        }

        let summary = state.summary(played);
        Ok(PlayedMatch {
            path: path.to_owned(),
            only_repeats: state.only_repeats(),
            is_finished: state.is_decided()
                || summary.games as usize == settings.schedule().count(),
            summary,
            rating_run: state.rating_run,
        })
    }
}

impl PlayedGames {
    /// Also passes each to `count`, once.
    fn read(
        reader: &mut ResultsReader,
        settings: &MatchSettings,
        mut count: impl FnMut(&GameRecord),
    ) -> Result<Self> {
        let mut played = Self::default();
        while let Some(record) = reader.next_game()? {
            if played.numbers.insert(record.game) {
                count(&record);
            }
            if Book::is_generated(&settings.openings) {
                let round = settings.round(record.game);
                played.openings.insert(round, record.opening_moves());
            }
        }
        Ok(played)
    }

    fn missing(&self, settings: &MatchSettings) -> impl Iterator<Item = u32> {
        settings
            .schedule()
            .filter(|number| !self.numbers.contains(number))
    }
}

fn play_missing_games(
    referee: &Referee,
    concurrency: u16,
    book: &Book,
    played_before: &PlayedGames,
    state: &mut MatchState,
    writer: &mut ResultsWriter,
) -> Result<()> {
    if state.is_decided() {
        return Ok(());
    }
    let settings = state.source.settings;
    let mut progress = Progress::new(
        settings.schedule().count(),
        played_before.numbers.len(),
        "games",
    );
    let state = Mutex::new(state);
    let state = || state.lock().unwrap_or_else(PoisonError::into_inner);
    let numbers = played_before
        .missing(settings)
        .filter(|&number| state().needs(number));
    let play = |number| {
        let round = settings.round(number);
        let begun = played_before.openings.get(&round);
        let opening = begun.map_or(book.opening(round), |moves| moves);
        if !settings.is_rating_run {
            return referee.play(settings, number, opening);
        }
        let dial = state().rating_run.opponent(round);
        referee.play_dial(settings, number, opening, dial)
    };
    let collect = |mut record: GameRecord| {
        let mut state = state();
        // One of its engines may have been withdrawn meanwhile.
        if state.needs(record.game) {
            writer.append(&mut record, &referee.watcher.builds())?;
            progress.print_above(record.describe_forfeit());
            progress.print_above(state.add(&record));
            progress.advance(state.running_score());
        }
        Ok(match state.is_decided() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        })
    };
    jobs::run(concurrency.into(), referee.stop, numbers, play, collect)
}

/// Creating the file settles which of two matches started together gets the name.
fn create_new_file(stem: &str) -> Result<PathBuf> {
    let mut number = 1;
    loop {
        let path = PathBuf::from(format!("{stem}-{number}.jsonl"));
        match File::create_new(&path) {
            Ok(_) => return Ok(path),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(error).context("cannot create a results file here"),
        }
    }
}
