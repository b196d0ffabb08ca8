//! `fivestone match`: plays the games that the results file does not hold yet.

mod arguments;
mod standing;

use std::fs::File;
use std::io::ErrorKind;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use fxhash::{FxHashMap, FxHashSet};

pub(super) use self::arguments::Arguments;
use self::standing::Standing;
use super::interrupt::{INTERRUPTED, stop_on_interrupt};
use super::output;
use super::progress::Progress;
use crate::arena::book::Book;
use crate::arena::logs::Logs;
use crate::arena::referee::Referee;
use crate::arena::results::{ResultsReader, Writer};
use crate::arena::run_id::RunId;
use crate::arena::settings::MatchSettings;
use crate::arena::tally::{Source, Tally};
use crate::formats::openings::Opening;
use crate::jobs;

/// The games that the results file held at the start.
#[derive(Default)]
struct Recalled {
    numbers: FxHashSet<u32>,
    /// By round. Generated openings follow the engine, and a round that was begun keeps its own.
    openings: FxHashMap<u32, Opening>,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let (options, mut settings) = (&arguments.options, arguments.settings()?);
    let (mut outputs, logs) = options.outputs(arguments.force, &settings, None)?;
    let named = arguments.out.as_deref();
    let out = named.map(|path| outputs.resumable(path)).transpose()?;
    let earlier = named
        .filter(|path| path.exists())
        .map(ResultsReader::open_if_begun);
    let mut earlier = earlier.transpose()?.flatten();
    let book = options.book(
        &mut settings,
        earlier.as_ref().map(|reader| &reader.settings),
    )?;

    let (mut tally, mut recalled) = (Tally::default(), Recalled::default());
    tally.enter_all(&settings);
    if let Some((reader, path)) = earlier.as_mut().zip(named) {
        settings.keep_margins_of(&reader.settings);
        reader.check_continued_by(&settings)?;
        recalled = recall(reader, path, &settings, &mut tally)?;
    }
    let run = earlier
        .as_ref()
        .map_or_else(RunId::random, |reader| reader.run.clone());
    let logs = logs.map(|folder| Logs::claim(&outputs, folder, &run, recalled.missing(&settings)));
    let stop = stop_on_interrupt()?;
    let referee = options.referee(&mut settings, &stop, logs.transpose()?)?;

    let out = out.map_or_else(|| outputs.resumable(&create_new_file()?), Ok)?;
    let path = out.path();
    let mut writer = match earlier {
        Some(reader) => {
            referee.watch.check_against(&reader.history)?;
            Writer::resume(&out, reader, &settings)?
        }
        None => Writer::start(&out, &run, &settings, &referee.watch.builds())?,
    };
    output::remark(match recalled.numbers.len() {
        0 => format!("Results go to {}", path.display()),
        games => format!("{} already holds {games} games", path.display()),
    });
    if (1..settings.games as usize / 2).contains(&book.openings.len()) {
        output::remark("note: openings will repeat, and a game that repeats is no new evidence");
    }

    let mut standing = Standing {
        source: Source {
            series: 0,
            settings: &settings,
            file: path,
        },
        trust: &options.trust,
        book_length: book.openings.len(),
        tally,
    };
    let games = Games {
        referee: &referee,
        book: &book,
        recalled: &recalled,
    };
    let played = games.play(options.concurrency, &mut standing, &mut writer);
    standing.tally.changes = writer.history.changes.clone();
    if let Err(error) = &played
        && let Err(failure) = writer.stop(error)
    {
        output::remark(format_args!(
            "note: the file does not record the stop: {failure:#}"
        ));
    }

    let summary = standing.summary(played);
    let code = output::conclude(&summary, arguments.json)?;
    if standing.is_stale() {
        output::remark("The games only repeat themselves: the test needs more openings.");
    }
    if standing.is_over() || summary.games as usize == settings.schedule().count() {
        return Ok(code);
    }
    output::remark(format_args!(
        "Interrupted. To go on, repeat the command with --out {}",
        path.display()
    ));
    Ok(ExitCode::from(INTERRUPTED))
}

fn recall(
    reader: &mut ResultsReader,
    file: &Path,
    settings: &MatchSettings,
    tally: &mut Tally,
) -> Result<Recalled> {
    let mut recalled = Recalled::default();
    while let Some(record) = reader.next_game()? {
        if recalled.numbers.insert(record.game) {
            tally.add(
                Source {
                    series: 0,
                    settings,
                    file,
                },
                &record,
            );
        }
        if Book::is_generated(&settings.openings) {
            let round = settings.round(record.game);
            recalled.openings.insert(round, record.opening_moves());
        }
    }
    Ok(recalled)
}

impl Recalled {
    fn missing(&self, settings: &MatchSettings) -> impl Iterator<Item = u32> {
        settings
            .schedule()
            .filter(|number| !self.numbers.contains(number))
    }
}

/// The games that are still to be played.
struct Games<'a> {
    referee: &'a Referee<'a>,
    book: &'a Book,
    recalled: &'a Recalled,
}

impl Games<'_> {
    fn play(&self, concurrency: u16, standing: &mut Standing, writer: &mut Writer) -> Result<()> {
        if standing.is_over() {
            return Ok(());
        }
        let Self {
            referee,
            book,
            recalled,
        } = *self;
        let settings = standing.source.settings;
        let mut progress =
            Progress::new(settings.schedule().count(), recalled.numbers.len(), "games");
        let standing = Mutex::new(standing);
        let standing = || standing.lock().unwrap_or_else(PoisonError::into_inner);
        let numbers = recalled
            .missing(settings)
            .filter(|&number| standing().needs(number));
        let play = |number| {
            let round = settings.round(number);
            let begun = recalled.openings.get(&round);
            referee.play(
                settings,
                number,
                begun.map_or(book.opening(round), |moves| moves),
            )
        };
        jobs::run(
            concurrency.into(),
            referee.stop,
            numbers,
            play,
            |mut record| {
                let mut standing = standing();
                // One of its engines may have been withdrawn meanwhile.
                if standing.needs(record.game) {
                    writer.append(&mut record, &referee.watch.builds())?;
                    progress.mention(record.describe_forfeit());
                    progress.mention(standing.add(&record));
                    progress.advance(standing.running_score());
                }
                Ok(match standing.is_over() {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                })
            },
        )
    }
}

/// Creating the file settles which of two matches started together gets the name.
fn create_new_file() -> Result<PathBuf> {
    let mut number = 1;
    loop {
        let path = PathBuf::from(format!("match-{number}.jsonl"));
        match File::create_new(&path) {
            Ok(_) => return Ok(path),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(error).context("cannot create a results file here"),
        }
    }
}
