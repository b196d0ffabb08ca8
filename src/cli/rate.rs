//! `fivestone rate`: a match against the dial, which follows the engine's results.

use std::fmt;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use serde::Serialize;

use super::arena_options::{LimitOptions, parse_player, with_advice};
use super::r#match::{PlayedMatch, RunOptions};
use super::output;
use crate::Rating;
use crate::arena::settings::{League, MatchSettings};
use crate::arena::statistics::Estimate;
use crate::arena::summary::{Beyond, Wdl};
use crate::formats::text::printable;
use crate::rules::{Rule, Size};

/// Each game tells it its rating. It counts nodes, so its clock only has to notice a hang.
const DIAL: &str = "name=dial turn-time=60000 master";
/// More would narrow the interval far below the error of the dial itself.
const MAX_RATING_GAMES: u32 = 10_000;
const BEYOND_THE_RANGE: u8 = 1;
const UNRATED: u8 = 3;

const AFTER_HELP: &str = "\
The terms are those of --league fastgame, unless you name another league, a rule or a board.
They limit the engine alone. The dial plays the same on every clock.

Exit code: 0 rated, 1 surely beyond the dial's range, 2 error, 3 too few results, 130 interrupted.

Examples:
  fivestone rate ./pbrain-mine --concurrency 4
  fivestone rate \"python3 toy.py\" --time-scale 0.1 --games 100 --out toy.jsonl";

/// Find an engine's rating, by games against opponents of known strength
#[derive(clap::Args)]
#[group(id = "rate")]
#[command(after_help = AFTER_HELP)]
#[command(mut_arg("size", |size| size.help("The board, such as 15 or 30x12 [default: the league's, or else 15]")))]
#[command(mut_arg("turn_time", |time| time.help("Time for each move [default: the league's, or else as in a match]")))]
pub(super) struct Arguments {
    /// A command or a level, as in a match
    engine: String,
    /// The most games, an even number; raise it to go on with a finished run
    #[arg(long, value_name = "N", default_value_t = 200)]
    games: u32,
    #[command(flatten)]
    run: RunOptions,
}

/// The fields' names are the keys of the JSON output.
#[derive(Serialize)]
struct RatingSummary {
    format: &'static str,
    version: u32,
    engine: String,
    rule: Rule,
    size: Size,
    file: String,
    games: u32,
    #[serde(flatten)]
    results: Wdl,
    forfeits: u32,
    is_finished: bool,
    rating: Option<Estimate>,
    beyond: Option<Beyond>,
    error: Option<String>,
}

pub(super) fn run(mut arguments: Arguments) -> Result<ExitCode> {
    arguments.run.options.prefer_league(League::FASTGAME);
    let played = play(&arguments).map_err(with_advice)?;
    let summary = RatingSummary::of(&played);
    match arguments.run.json {
        true => output::print(serde_json::to_string(&summary)? + "\n")?,
        false => output::print(&summary)?,
    }
    if let Some(error) = summary.error {
        bail!("{error}");
    }
    Ok(played.exit_code(match (summary.rating, summary.beyond) {
        (Some(_), _) => ExitCode::SUCCESS,
        (None, Some(_)) => ExitCode::from(BEYOND_THE_RANGE),
        (None, None) => ExitCode::from(UNRATED),
    }))
}

fn play(arguments: &Arguments) -> Result<PlayedMatch> {
    ensure!(
        MatchSettings::is_game_count(arguments.games) && arguments.games <= MAX_RATING_GAMES,
        "--games must be an even number from 2 to {MAX_RATING_GAMES}"
    );
    let engines = std::slice::from_ref(&arguments.engine);
    let mut settings = MatchSettings {
        is_rating_run: true,
        ..arguments.run.options.settings(engines, arguments.games)?
    };
    let dial = parse_player(DIAL, &LimitOptions::default())?;
    ensure!(
        settings.players[0].name != dial.name,
        "the name {} is taken: set another with name=NAME",
        dial.name
    );
    settings.players.push(dial);
    arguments
        .run
        .play(settings, engines, "rating", &mut |_| Ok(()))
}

impl RatingSummary {
    fn of(played: &PlayedMatch) -> Self {
        let (summary, run) = (&played.summary, &played.rating_run);
        let is_trusted = summary.error.is_none();
        let beyond = run.beyond().filter(|_| is_trusted);
        let engine = &summary.players[0];
        Self {
            format: "fivestone-rating",
            version: 1,
            engine: engine.name.clone(),
            rule: summary.rule,
            size: summary.size,
            file: played.path.display().to_string(),
            games: run.results.games(),
            results: run.results,
            forfeits: engine.forfeits.values().sum(),
            is_finished: played.is_finished,
            rating: run.estimate().filter(|_| is_trusted && beyond.is_none()),
            beyond,
            error: summary.error.clone(),
        }
    }
}

impl fmt::Display for RatingSummary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            games,
            rule,
            size,
            forfeits,
            ..
        } = self;
        let Wdl {
            wins,
            draws,
            losses,
        } = self.results;
        let (engine, min, max) = (printable(&self.engine), Rating::MIN, Rating::MAX);
        writeln!(
            formatter,
            "{games} games of {rule} on {size} against the dial: \
             {wins} won, {draws} drawn, {losses} lost, {forfeits} of them by forfeit"
        )?;
        match (self.rating, self.beyond) {
            (Some(Estimate { value, low, high }), _) => {
                let so_far = if self.is_finished { "" } else { " so far" };
                writeln!(
                    formatter,
                    "{engine} is rated {value:.0} ({low:.0} to {high:.0}){so_far}"
                )?;
                if !(f64::from(min.get())..=f64::from(max.get())).contains(&value) {
                    writeln!(
                        formatter,
                        "That is beyond the dial's range of {min} to {max}, so it is less sure."
                    )?;
                }
                Ok(())
            }
            (_, Some(Beyond::Above)) => {
                writeln!(
                    formatter,
                    "{engine} is above {max}, beyond the dial's range"
                )
            }
            (_, Some(Beyond::Below)) => {
                writeln!(
                    formatter,
                    "{engine} is below {min}, beyond the dial's range"
                )
            }
            _ if self.error.is_some() => writeln!(formatter, "{engine} gets no rating"),
            _ => writeln!(
                formatter,
                "{engine} gets no rating until it has both won and lost a game"
            ),
        }
    }
}
