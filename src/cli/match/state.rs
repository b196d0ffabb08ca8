//! How a match stands while it is played, and when it is over.

use anyhow::Result;

use crate::arena::results::{GameRecord, GameSource};
use crate::arena::statistics::Verdict;
use crate::arena::summary::{FaultLimits, RatingRun, Stage, Summary, Tally, Wdl, format_elo};
use crate::cli::arena_options::with_advice;

/// An SPRT gives up once this many pairs in a row, and a whole book of them, were repeats.
const MIN_REPEATS: usize = 10;

pub(super) struct MatchState<'a> {
    pub source: GameSource<'a>,
    pub fault_limits: FaultLimits,
    pub book_length: usize,
    pub tally: Tally,
    pub rating_run: RatingRun,
}

impl MatchState<'_> {
    /// Returns a message if this game gets an engine withdrawn.
    pub fn add(&mut self, record: &GameRecord) -> Option<String> {
        self.tally.add(self.source, record);
        self.rating_run.add(self.source.settings, record);
        let name = record.name(record.forfeiter()?);
        let message = || format!("{name} forfeits too often, and is withdrawn");
        self.is_withdrawn(name).then(message)
    }

    /// Whether both engines of a game are still in the match.
    pub fn needs(&self, number: u32) -> bool {
        let seats = self.source.settings.seats(number);
        !seats.iter().any(|player| self.is_withdrawn(&player.name))
    }

    /// Whether more games would tell nothing.
    pub fn is_decided(&self) -> bool {
        self.is_sprt_over() || self.rating_run.beyond().is_some()
    }

    /// Whether it is an SPRT that has its verdict, or that more games cannot give one.
    fn is_sprt_over(&self) -> bool {
        self.source.settings.sprt.is_some_and(|sprt| {
            sprt.verdict(self.tally.first_pairing().pairs) != Verdict::Undecided
                || self.only_repeats()
                || self
                    .fault_limits
                    .check_overruns(&self.tally, Stage::Playing, true)
                    .is_err()
        })
    }

    pub fn only_repeats(&self) -> bool {
        self.source.settings.sprt.is_some()
            && self.tally.repeats_in_a_row >= self.book_length.max(MIN_REPEATS)
    }

    /// The first engine's results.
    pub fn running_score(&self) -> String {
        let first = &self.tally.players[0];
        let Wdl {
            wins,
            draws,
            losses,
        } = first.results;
        let mut score = format!("{} +{wins} ={draws} -{losses}", first.name);
        if let Some(rating) = self.rating_run.estimate() {
            return format!("{score}, rated {:.0}", rating.value);
        }
        let pairs = self.tally.first_pairing().pairs;
        if let Some(sprt) = self.source.settings.sprt {
            score += &format!(", LLR {:.2}", sprt.log_likelihood_ratio(pairs));
        }
        if let Some(elo) = pairs.elo().filter(|_| self.tally.players.len() == 2) {
            score += &format!(", Elo {}", format_elo(elo));
        }
        score
    }

    /// The games that were played count, even if an error stopped the match.
    pub fn summary(&self, played: Result<()>) -> Summary {
        let Self {
            source,
            fault_limits,
            tally,
            ..
        } = self;
        let sprt = source.settings.sprt;
        let mut summary = Summary::new(
            source.settings,
            tally,
            sprt,
            *fault_limits,
            &[source.file.into()],
        );
        let stage = summary.stage();
        if stage != Stage::Decided {
            summary.missing_games =
                source.settings.schedule().count() as u64 - u64::from(summary.games);
        }
        if let Err(error) = played
            .and(fault_limits.check_forfeits(tally, stage))
            .and(fault_limits.check_overruns(tally, stage, sprt.is_some()))
        {
            summary.reject(&with_advice(error));
        }
        summary
    }

    fn is_withdrawn(&self, name: &str) -> bool {
        let mut players = self.tally.players.iter();
        players.any(|player| {
            player.name == name && self.fault_limits.is_withdrawn(player, Stage::Playing)
        })
    }
}
