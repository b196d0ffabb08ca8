//! The command line of `fivestone match`, and the settings that it asks for.

use anyhow::{Result, ensure};

use super::run::RunOptions;
use crate::arena::settings::{League, MAX_GAMES, MatchSettings, Shard};
use crate::arena::statistics::Sprt;

const AFTER_HELP: &str = "\
An engine is a level (beginner, easy, medium, hard, expert, master), a rating such as elo=1800, or a
command. Before it may stand name=NAME, folder=FOLDER, and any of the terms as KEY=VALUE, for that
engine alone.

Exit code: 0 finished or SPRT passed, 1 SPRT failed, 2 error, 3 SPRT undecided, 130 interrupted.

Examples:
  fivestone match hard expert --rule caro --games 100
  fivestone match master \"name=Rival info=thread_num=1 ./pbrain-rival\" --turn-time 200
  fivestone match ./pbrain-mine master --league fastgame --time-scale 0.1
  fivestone match ./new ./old --turn-time 20 --sprt 0,20 --out test.jsonl";

/// Play engines or levels against each other
#[derive(clap::Args)]
#[group(id = "match")]
#[command(after_help = AFTER_HELP)]
pub(in crate::cli) struct Arguments {
    /// Two or more; each meets every other
    #[arg(required = true, value_name = "ENGINE")]
    pub(super) engines: Vec<String>,
    /// Let only the first engine meet the others
    #[arg(long)]
    gauntlet: bool,
    /// Games for each pairing, an even number; raise it to go on with a finished match [default: 100; 24 in a league; 2000 with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// Stop once the first engine is shown to be ELO1 rather than ELO0 stronger, or the reverse
    #[arg(
        long,
        value_name = "ELO0,ELO1[,ALPHA,BETA]",
        allow_hyphen_values = true
    )]
    sprt: Option<Sprt>,
    /// Play only the Ith of N parts of the schedule
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Show the match on a page of this machine while it plays [default: on a free port]
    #[cfg(feature = "server")]
    #[arg(long, value_name = "PORT", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "0")]
    pub(super) watch: Option<u16>,
    #[command(flatten)]
    pub(super) run: RunOptions,
}

impl Arguments {
    pub(super) fn settings(&self) -> Result<MatchSettings> {
        #[cfg(feature = "server")]
        if let Some(port) = self.engines.iter().find(|it| it.parse::<u16>().is_ok()) {
            ensure!(self.watch.is_none(), "for a port, write --watch={port}");
        }
        let default_games = match (self.sprt, self.run.options.league) {
            (Some(_), _) => 2000,
            (None, Some(_)) => League::GAMES,
            (None, None) => 100,
        };
        let games = self.games.unwrap_or(default_games);
        ensure!(
            MatchSettings::is_game_count(games),
            "--games must be an even number from 2 to {MAX_GAMES}: \
             each opening is played from both sides"
        );
        let settings = MatchSettings {
            gauntlet: self.gauntlet,
            sprt: self.sprt,
            shard: self.shard,
            ..self.run.options.settings(&self.engines, games)?
        };
        settings.check()?;
        if self.sprt.is_some() {
            ensure!(self.engines.len() == 2, "--sprt takes exactly two engines");
            ensure!(
                self.shard == Shard::WHOLE,
                "a shard cannot decide an SPRT: give --sprt to `fivestone report` instead"
            );
        }
        Ok(settings)
    }
}
