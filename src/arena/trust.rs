//! What a result may rest on: few forfeits, and no engine that lives on overruns.

use anyhow::{Result, bail, ensure};
use clap::value_parser;

use super::tally::{Entrant, Tally};

/// Shares are taken of at least this many games and moves while more are to come.
const MIN_GAMES: u32 = 20;
const MIN_MOVES: u32 = 200;
/// In a shorter match, one busy moment of the machine could make up the share.
const MIN_MOVES_AT_THE_END: u32 = 100;

/// How far the games have come. The further, the less a mishap is excused.
#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Playing,
    Ended,
    /// An SPRT has its verdict.
    Decided,
}

#[derive(clap::Args)]
pub(crate) struct Trust {
    /// An engine that forfeits more than this share of its games is withdrawn, which is an error
    #[arg(long, value_name = "PERCENT", default_value_t = 10, value_parser = value_parser!(u8).range(..=100))]
    max_forfeits: u8,
    /// The most by which the engines' shares of moves that overran their time may differ
    #[arg(long, value_name = "PERCENT", default_value_t = 25, value_parser = value_parser!(u8).range(..=100))]
    max_overruns: u8,
    /// Go on although an engine's files have changed, and record the change
    #[arg(long)]
    pub allow_changes: bool,
}

impl Trust {
    pub fn is_withdrawn(&self, entrant: &Entrant, stage: Stage) -> bool {
        let forfeits = entrant.forfeit_count();
        let games = match stage {
            Stage::Playing => entrant.games().max(MIN_GAMES),
            Stage::Ended if forfeits == 1 && entrant.sound_games > 0 => {
                entrant.games().max(MIN_GAMES)
            }
            Stage::Ended | Stage::Decided => entrant.games(),
        };
        100 * u64::from(forfeits) > u64::from(self.max_forfeits) * u64::from(games)
    }

    pub fn check_forfeits(&self, tally: &Tally, stage: Stage) -> Result<()> {
        let entrants = tally.entrants.iter();
        let broken = entrants.filter(|entrant| self.is_withdrawn(entrant, stage));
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

    /// A busy machine delays every engine, so only differences count. An SPRT looks for small gains
    /// and counts every overrun. Other matches let rivals stop a little after their time.
    pub fn check_overruns(&self, tally: &Tally, stage: Stage, is_sprt: bool) -> Result<()> {
        let overruns = |entrant: &Entrant| match is_sprt {
            true => entrant.overruns,
            false => entrant.long_overruns,
        };
        let min_moves = match stage {
            Stage::Playing => MIN_MOVES,
            Stage::Ended => MIN_MOVES_AT_THE_END,
            Stage::Decided => 1,
        };
        let percent = |entrant: &Entrant| {
            100.0 * f64::from(overruns(entrant)) / f64::from(entrant.moves.max(min_moves))
        };
        let mut entrants: Vec<_> = tally.entrants.iter().filter(|it| it.moves > 0).collect();
        entrants.sort_by(|one, other| percent(one).total_cmp(&percent(other)));
        if let [best, .., worst] = entrants[..]
            && percent(worst) - percent(best) > self.max_overruns.into()
        {
            bail!(
                "{} overran its time in {} of {} moves, and {} in {} of {}: \
                 they are not on equal terms. --max-overruns allows more",
                worst.name,
                overruns(worst),
                worst.moves,
                best.name,
                overruns(best),
                best.moves
            );
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::game_record::Reason;

    const TRUST: Trust = Trust {
        max_forfeits: 10,
        max_overruns: 25,
        allow_changes: false,
    };

    #[test]
    fn only_a_single_forfeit_beside_sound_games_is_excused_at_the_end() {
        for (games, forfeits, sound_games, is_withdrawn) in [
            (2, 1, 1, false),
            (2, 1, 0, true),
            (2, 2, 0, true),
            (10, 2, 8, true),
            (20, 2, 18, false),
        ] {
            let entrant = Entrant {
                results: [[games, 0, 0], [0; 3]],
                forfeits: [(Reason::Crash, forfeits)].into(),
                sound_games,
                ..Entrant::default()
            };
            assert_eq!(
                TRUST.is_withdrawn(&entrant, Stage::Ended),
                is_withdrawn,
                "{forfeits} of {games}"
            );
            assert!(!TRUST.is_withdrawn(&entrant, Stage::Playing));
        }
    }

    #[test]
    fn a_match_ends_in_an_error_only_if_one_engine_has_a_habit_of_long_overruns() {
        for (moves, long_overruns, is_fair) in [
            (50, [0, 50, 0], false),
            (1000, [0, 0, 300], false),
            (20, [0, 10, 0], true),
            (1000, [300, 400, 500], true),
        ] {
            let mut tally = Tally::default();
            tally
                .entrants
                .extend(long_overruns.map(|long_overruns| Entrant {
                    moves,
                    long_overruns,
                    ..Entrant::default()
                }));
            tally.entrants[0].overruns = moves;
            let checked = TRUST.check_overruns(&tally, Stage::Ended, false);
            assert_eq!(checked.is_ok(), is_fair, "{long_overruns:?} of {moves}");
        }
    }
}
