//! How a match stands while it is played, and when it is over.

use anyhow::Result;

use crate::arena::game_record::GameRecord;
use crate::arena::statistics::Verdict;
use crate::arena::summary::{Summary, format_elo};
use crate::arena::tally::{Source, Tally};
use crate::arena::trust::{Stage, Trust};

/// An SPRT gives up once this many pairs in a row, and a whole book of them, were repeats.
const MIN_REPEATS: usize = 10;

pub(super) struct Standing<'a> {
    pub source: Source<'a>,
    pub trust: &'a Trust,
    pub book_length: usize,
    pub tally: Tally,
}

impl Standing<'_> {
    /// Returns the news that an engine is withdrawn, if this game was one forfeit too many.
    pub fn add(&mut self, record: &GameRecord) -> Option<String> {
        self.tally.add(self.source, record);
        let name = record.name(record.forfeiter()?);
        let news = || format!("{name} forfeits too often, and is withdrawn");
        self.is_withdrawn(name).then(news)
    }

    /// Whether both engines of a game are still in the match.
    pub fn needs(&self, number: u32) -> bool {
        let seats = self.source.settings.seats(number);
        !seats.iter().any(|player| self.is_withdrawn(&player.name))
    }

    /// Whether its SPRT needs no more games.
    pub fn is_over(&self) -> bool {
        self.source.settings.sprt.is_some_and(|sprt| {
            sprt.verdict(self.tally.first_duel().pairs) != Verdict::Undecided
                || self.is_stale()
                || self
                    .trust
                    .check_overruns(&self.tally, Stage::Playing, true)
                    .is_err()
        })
    }

    pub fn is_stale(&self) -> bool {
        self.source.settings.sprt.is_some()
            && self.tally.repeats_in_a_row >= self.book_length.max(MIN_REPEATS)
    }

    /// The first engine's results.
    pub fn running_score(&self) -> String {
        let first = &self.tally.entrants[0];
        let [losses, draws, wins] =
            [0, 1, 2].map(|index| first.results[0][index] + first.results[1][index]);
        let mut score = format!("{} +{wins} ={draws} -{losses}", first.name);
        let pairs = self.tally.first_duel().pairs;
        if let Some(sprt) = self.source.settings.sprt {
            score += &format!(", LLR {:.2}", sprt.log_likelihood_ratio(pairs));
        }
        if let Some(elo) = pairs.elo().filter(|_| self.tally.entrants.len() == 2) {
            score += &format!(", Elo {}", format_elo(elo));
        }
        score
    }

    /// The games that were played count, even if an error ended the playing.
    pub fn summary(&self, played: Result<()>) -> Summary {
        let Self {
            source,
            trust,
            tally,
            ..
        } = self;
        let sprt = source.settings.sprt;
        let mut summary = Summary::new(source.settings, tally, sprt, trust, &[source.file.into()]);
        if !summary.has_verdict() {
            summary.missing_games =
                source.settings.schedule().count() as u64 - u64::from(summary.games);
        }
        let stage = summary.stage();
        if let Err(error) = played
            .and(trust.check_forfeits(tally, stage))
            .and(trust.check_overruns(tally, stage, sprt.is_some()))
        {
            summary.reject(&error);
        }
        summary
    }

    fn is_withdrawn(&self, name: &str) -> bool {
        let mut entrants = self.tally.entrants.iter();
        entrants
            .any(|entrant| entrant.name == name && self.trust.is_withdrawn(entrant, Stage::Playing))
    }
}
