//! `fivestone match`: plays the games that the results file does not hold yet.

mod arguments;

use std::fs::File;
use std::io::ErrorKind;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use fxhash::{FxHashMap, FxHashSet};

pub(super) use self::arguments::Arguments;
use super::interrupt::{INTERRUPTED, stop_on_interrupt};
use super::output;
use super::progress::Progress;
use crate::arena::results::Writer;
use crate::arena::runner;
use crate::arena::settings::MatchSettings;
use crate::arena::statistics::Verdict;
use crate::arena::summary::{Summary, format_elo};
use crate::arena::tally::Tally;
use crate::rules::parse_moves;

/// An SPRT gives up once this many pairs in a row, and a whole book of them, were repeats.
const FEWEST_REPEATS: usize = 10;

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let (options, (mut settings, book)) = (&arguments.options, arguments.prepare()?);
    let stop = stop_on_interrupt()?;
    let referee = options.referee(&mut settings, &stop)?;

    let path = arguments.out.clone().map_or_else(claim_new_file, Ok)?;
    let mut tally = Tally::default();
    tally.enter_all(&settings);
    // A round that was begun keeps its opening, even if the book is a new one.
    let (mut recalled, mut begun) = (FxHashSet::default(), FxHashMap::default());
    let is_new_book = book.checksum() != settings.openings;
    let mut writer = Writer::open(&path, &settings, referee.watch.builds(), |record| {
        if recalled.insert(record.game) {
            tally.add(0, settings.size, &record);
        }
        if is_new_book && let Ok(mut moves) = parse_moves(&record.moves) {
            moves.truncate(record.opening);
            begun.insert(settings.round(record.game), moves);
        }
    })?;
    output::remark(match recalled.len() {
        0 => format!("Results go to {}", path.display()),
        games => format!("{} already holds {games} games", path.display()),
    });
    if (1..settings.games as usize / 2).contains(&book.openings.len()) {
        output::remark("note: openings will repeat, and a game that repeats is no new evidence");
    }

    let max_forfeits = options.trust.max_forfeits.into();
    let is_stale = |tally: &Tally| {
        settings.sprt.is_some() && tally.repeats_in_a_row >= book.openings.len().max(FEWEST_REPEATS)
    };
    let is_over = |tally: &Tally| {
        let verdict = settings
            .sprt
            .map(|sprt| sprt.verdict(tally.first_duel().pairs));
        verdict.is_some_and(|verdict| verdict != Verdict::Undecided)
            || is_stale(tally)
            || tally.check_forfeits(max_forfeits, false).is_err()
    };
    if !is_over(&tally) {
        let mut progress = Progress::new(settings.schedule().count(), recalled.len(), "games");
        let missing = settings
            .schedule()
            .filter(|number| !recalled.contains(number));
        let play = |number| {
            let round = settings.round(number);
            referee.play(
                &settings,
                number,
                begun.get(&round).map_or(book.opening(round), |moves| moves),
            )
        };
        runner::run(options.concurrency, &stop, missing, play, |record| {
            writer.append(&record)?;
            tally.add(0, settings.size, &record);
            progress.mention(record.describe_forfeit());
            progress.advance(running_score(&settings, &tally));
            Ok(if is_over(&tally) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        })?;
    }

    let summary = Summary::new(
        &settings,
        &tally,
        settings.sprt,
        std::slice::from_ref(&path),
    );
    tally.check_forfeits(max_forfeits, summary.has_verdict())?;
    let code = output::conclude(&summary, arguments.json)?;
    if is_stale(&tally) {
        output::remark("The games only repeat themselves: the test needs more openings.");
    }
    if is_over(&tally) || summary.games as usize == settings.schedule().count() {
        return Ok(code);
    }
    output::remark(format_args!(
        "Interrupted. To go on, repeat the command with --out {}",
        path.display()
    ));
    Ok(ExitCode::from(INTERRUPTED))
}

/// The first engine's results.
fn running_score(settings: &MatchSettings, tally: &Tally) -> String {
    let first = &tally.entrants[0];
    let [losses, draws, wins] =
        [0, 1, 2].map(|index| first.results[0][index] + first.results[1][index]);
    let mut score = format!("{} +{wins} ={draws} -{losses}", first.name);
    let pairs = tally.first_duel().pairs;
    if let Some(sprt) = settings.sprt {
        score += &format!(", LLR {:.2}", sprt.log_likelihood_ratio(pairs));
    }
    if let Some(elo) = pairs.elo().filter(|_| tally.entrants.len() == 2) {
        score += &format!(", Elo {}", format_elo(elo));
    }
    score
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
