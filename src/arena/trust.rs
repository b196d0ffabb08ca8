//! What a result may rest on: few forfeits, and no engine that lives on overruns.

use anyhow::{Result, bail, ensure};
use clap::value_parser;

use super::tally::{Entrant, Tally};

/// Shares are taken of at least this many games and moves, so that one mishap ends nothing.
/// A verdict gets no such grace.
const MIN_GAMES: u32 = 20;
const MIN_MOVES: u32 = 200;

#[derive(clap::Args)]
pub(crate) struct Trust {
    /// An engine that forfeits more than this share of its games is withdrawn, which is an error
    #[arg(long, value_name = "PERCENT", default_value_t = 10, value_parser = value_parser!(u8).range(..=100))]
    max_forfeits: u8,
    /// In an SPRT, the most by which the engines' shares of moves that overran their time may differ
    #[arg(long, value_name = "PERCENT", default_value_t = 25, value_parser = value_parser!(u8).range(..=100))]
    max_overruns: u8,
    /// Go on although an engine's files have changed, and record the change
    #[arg(long)]
    pub allow_changes: bool,
}

impl Trust {
    pub fn is_withdrawn(&self, entrant: &Entrant) -> bool {
        self.forfeits_too_often(entrant, false)
    }

    pub fn check_forfeits(&self, tally: &Tally, has_verdict: bool) -> Result<()> {
        let entrants = tally.entrants.iter();
        let broken = entrants.filter(|entrant| self.forfeits_too_often(entrant, has_verdict));
        let counts = broken.map(|entrant| {
            let (name, forfeits, games) = (&entrant.name, entrant.forfeit_count(), entrant.games());
            format!("{name} has forfeited {forfeits} of {games} games")
        });
        let counts = counts.collect::<Vec<_>>().join(" and ");
        ensure!(
            counts.is_empty(),
            "{counts}, which is over {}%: such results say little about strength. \
             --max-forfeits allows more",
            self.max_forfeits
        );
        Ok(())
    }

    /// For the two engines of an SPRT. A busy machine delays both, so only the difference counts.
    pub fn check_overruns(&self, tally: &Tally, has_verdict: bool) -> Result<()> {
        let [one, other] = &tally.entrants[..] else {
            return Ok(());
        };
        let percent = |entrant: &Entrant| {
            let moves = entrant.moves.max(if has_verdict { 1 } else { MIN_MOVES });
            100.0 * f64::from(entrant.overruns) / f64::from(moves)
        };
        for (one, other) in [(one, other), (other, one)] {
            if percent(one) - percent(other) > self.max_overruns.into() {
                bail!(
                    "{} overran its time in {} of {} moves, and {} in {} of {}: \
                     they are not on equal terms. --max-overruns allows more",
                    one.name,
                    one.overruns,
                    one.moves,
                    other.name,
                    other.overruns,
                    other.moves
                );
            }
        }
        Ok(())
    }

    fn forfeits_too_often(&self, entrant: &Entrant, has_verdict: bool) -> bool {
        let games = entrant.games().max(if has_verdict { 0 } else { MIN_GAMES });
        100 * u64::from(entrant.forfeit_count()) > u64::from(self.max_forfeits) * u64::from(games)
    }
}
