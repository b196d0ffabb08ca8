//! How many forfeits and overruns of time a result may rest on.

use anyhow::{Result, bail, ensure};

use super::tally::{PlayerTotals, Tally};

/// While a match goes on, an engine counts as having played at least this many games and moves.
/// So an early fault does not make a large share.
const MIN_GAMES: u32 = 20;
const MIN_MOVES: u32 = 200;
/// In a shorter match, one busy moment of the machine could make up the share.
const MIN_MOVES_AT_THE_END: u32 = 100;

/// How far a match has come. Each stage is stricter about faults than the one before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    Playing,
    Ended,
    /// An SPRT has its verdict.
    Decided,
}

#[derive(Clone, Copy)]
pub(crate) struct FaultLimits {
    /// In percent of an engine's games. One that forfeits more is withdrawn.
    pub max_forfeits: u8,
    /// In percentage points between two engines' shares of moves that overran their time.
    pub max_overruns: u8,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum TooManyFaults {
    #[error("{counts}, which is over {percent}%: such results say little about strength")]
    Forfeits { counts: String, percent: u8 },
    #[error("{0}: they are not on equal terms")]
    Overruns(String),
}

impl FaultLimits {
    pub fn is_withdrawn(&self, player: &PlayerTotals, stage: Stage) -> bool {
        let forfeits = player.forfeit_count();
        let is_lone_mishap = forfeits == 1 && player.games_without_forfeit > 0;
        let min_games = match stage {
            Stage::Playing => MIN_GAMES,
            Stage::Ended if is_lone_mishap => MIN_GAMES,
            Stage::Ended | Stage::Decided => 0,
        };
        let games = player.results.games().max(min_games);
        100 * u64::from(forfeits) > u64::from(self.max_forfeits) * u64::from(games)
    }

    pub fn check_forfeits(&self, tally: &Tally, stage: Stage) -> Result<()> {
        let players = tally.players.iter();
        let withdrawn = players.filter(|player| self.is_withdrawn(player, stage));
        let counts = withdrawn.map(|player| {
            let (forfeits, games) = (player.forfeit_count(), player.results.games());
            format!("{} has forfeited {forfeits} of {games} games", player.name)
        });
        let counts = counts.collect::<Vec<_>>().join(" and ");
        let percent = self.max_forfeits;
        ensure!(
            counts.is_empty(),
            TooManyFaults::Forfeits { counts, percent }
        );
        Ok(())
    }

    /// A busy machine delays every engine, so only differences count. An SPRT looks for small gains
    /// and counts every overrun. Other matches let rivals stop a little after their time.
    pub fn check_overruns(&self, tally: &Tally, stage: Stage, is_sprt: bool) -> Result<()> {
        let overruns = |player: &PlayerTotals| match is_sprt {
            true => player.overruns,
            false => player.long_overruns,
        };
        let min_moves = match stage {
            Stage::Playing => MIN_MOVES,
            Stage::Ended => MIN_MOVES_AT_THE_END,
            Stage::Decided => 1,
        };
        let percent = |player: &PlayerTotals| {
            100.0 * f64::from(overruns(player)) / f64::from(player.moves.max(min_moves))
        };
        let mut players: Vec<_> = tally.players.iter().filter(|it| it.moves > 0).collect();
        players.sort_by(|one, other| percent(one).total_cmp(&percent(other)));
        if let [best, .., worst] = players[..]
            && percent(worst) - percent(best) > self.max_overruns.into()
        {
            bail!(TooManyFaults::Overruns(format!(
                "{} overran its time in {} of {} moves, and {} in {} of {}",
                worst.name,
                overruns(worst),
                worst.moves,
                best.name,
                overruns(best),
                best.moves
            )));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::results::Reason;
    use crate::arena::summary::wdl::Wdl;

    const LIMITS: FaultLimits = FaultLimits {
        max_forfeits: 10,
        max_overruns: 25,
    };

    #[test]
    fn only_a_single_forfeit_beside_clean_games_is_excused_at_the_end() {
        for (games, forfeits, games_without_forfeit, is_withdrawn) in [
            (2, 1, 1, false),
            (2, 1, 0, true),
            (2, 2, 0, true),
            (10, 2, 8, true),
            (20, 2, 18, false),
        ] {
            let player = PlayerTotals {
                results: Wdl {
                    losses: games,
                    ..Wdl::default()
                },
                forfeits: [(Reason::Crash, forfeits)].into(),
                games_without_forfeit,
                ..PlayerTotals::default()
            };
            assert_eq!(
                LIMITS.is_withdrawn(&player, Stage::Ended),
                is_withdrawn,
                "{forfeits} of {games}"
            );
            assert!(!LIMITS.is_withdrawn(&player, Stage::Playing));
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
                .players
                .extend(long_overruns.map(|long_overruns| PlayerTotals {
                    moves,
                    long_overruns,
                    ..PlayerTotals::default()
                }));
            tally.players[0].overruns = moves;
            let checked = LIMITS.check_overruns(&tally, Stage::Ended, false);
            assert_eq!(checked.is_ok(), is_fair, "{long_overruns:?} of {moves}");
        }
    }
}
