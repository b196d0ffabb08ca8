//! `fivestone match`: plays the games that the results file does not hold yet.

mod arguments;
mod progress;

use std::fs::File;
use std::io::ErrorKind;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use fxhash::FxHashSet;

pub(super) use self::arguments::Arguments;
use self::progress::Progress;
use super::interrupt::{INTERRUPTED, stop_on_interrupt};
use super::output;
use crate::arena::results::Writer;
use crate::arena::runner::Runner;
use crate::arena::statistics::Verdict;
use crate::arena::summary::Summary;
use crate::arena::tally::Tally;

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let (settings, book) = arguments.prepare()?;
    let stop = stop_on_interrupt()?;
    let runner = Runner {
        settings: &settings,
        book: &book,
        concurrency: arguments.concurrency,
        stop: &stop,
    };
    runner.try_engines()?;

    let path = arguments.out.clone().map_or_else(claim_new_file, Ok)?;
    let mut tally = Tally::default();
    tally.enter_all(&settings);
    let mut recalled = FxHashSet::default();
    let mut writer = Writer::open(&path, &settings, |record| {
        if recalled.insert(record.game) {
            tally.add(0, &record);
        }
    })?;
    match recalled.len() {
        0 => output::remark(format_args!("Results go to {}", path.display())),
        games => output::remark(format_args!(
            "{} already holds {games} games",
            path.display()
        )),
    }
    if (1..settings.games as usize / 2).contains(&book.openings.len()) {
        output::remark("note: openings will repeat, so the intervals may be too narrow");
    }

    let is_decided = |tally: &Tally| {
        let verdict = settings
            .sprt
            .map(|sprt| sprt.verdict(tally.first_duel().pairs));
        verdict.is_some_and(|verdict| verdict != Verdict::Undecided)
    };
    if !is_decided(&tally) {
        let progress = Progress::new(&settings, recalled.len());
        let missing = settings
            .schedule()
            .filter(|number| !recalled.contains(number));
        runner.run(missing, |record| {
            writer.append(&record)?;
            tally.add(0, &record);
            progress.advance(&record, &tally);
            Ok(match is_decided(&tally) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            })
        })?;
    }

    let summary = Summary::new(
        &settings,
        &tally,
        settings.sprt,
        std::slice::from_ref(&path),
    );
    let code = output::conclude(&summary, arguments.json)?;
    if is_decided(&tally) || summary.games as usize == settings.schedule().count() {
        return Ok(code);
    }
    output::remark(format_args!(
        "Interrupted. To go on, repeat the command with --out {}",
        path.display()
    ));
    Ok(ExitCode::from(INTERRUPTED))
}

/// Creating the file settles which of two matches started together gets the name.
fn claim_new_file() -> Result<PathBuf> {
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
