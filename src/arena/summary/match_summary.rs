//! The figures of a match or a report. The fields' names are the keys of its JSON output.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Context, Error, Result, ensure};
use serde::Serialize;
use serde_with::{As, DisplayFromStr};

use super::anchor::RatingAnchor;
use super::fault_limits::{FaultLimits, Stage};
use super::league::LeagueSummary;
use super::tally::{ForfeitedGame, PairingTotals, PlayerTotals, Sweeps, Tally};
use super::wdl::Wdl;
use crate::arena::results::{EngineFile, Reason};
use crate::arena::settings::{MatchSettings, Shard};
use crate::arena::statistics::{self, Estimate, Pentanomial, Sprt, Verdict};
use crate::formats::text::printable;
use crate::rules::{Rule, Size, quote};

#[derive(Serialize)]
pub(crate) struct Summary {
    format: &'static str,
    version: u32,
    #[serde(with = "As::<DisplayFromStr>")]
    pub rule: Rule,
    #[serde(with = "As::<DisplayFromStr>")]
    pub size: Size,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub league: Option<LeagueSummary>,
    pub files: Vec<String>,
    pub games: u32,
    /// Scheduled, and not played. A test that has its verdict needs no more.
    pub missing_games: u64,
    /// Those of which there is no game at all.
    #[serde(with = "As::<Vec<DisplayFromStr>>")]
    pub missing_shards: Vec<Shard>,
    pub players: Vec<PlayerSummary>,
    /// Without one, the ratings average zero.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchor: Option<RatingAnchor>,
    pub pairings: Vec<PairingSummary>,
    pub sprt: Option<SprtSummary>,
    pub black_score: Option<f64>,
    pub sweeps: Sweeps,
    pub forfeited_games: Vec<ForfeitedGame>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub changes: BTreeSet<EngineFile>,
    /// Why the match stopped, or its result cannot be trusted.
    pub error: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct PlayerSummary {
    pub name: String,
    pub games: u32,
    points: f64,
    pub rating: Option<Estimate>,
    pub forfeits: BTreeMap<Reason, u32>,
    pub withdrawn: bool,
    pub moves: u32,
    pub overruns: u32,
    pub overrun_ms: u64,
    longest_move_ms: u64,
    pub mean_move_ms: Option<f64>,
    pub mean_depth: Option<f64>,
    pub nodes_per_second: Option<f64>,
    pub score_as_black: Option<f64>,
    pub score_as_white: Option<f64>,
}

/// From the point of view of `first`. The estimates count only complete pairs that repeat no game.
#[derive(Serialize)]
pub(crate) struct PairingSummary {
    pub first: String,
    pub second: String,
    #[serde(flatten)]
    pub results: Wdl,
    pub pentanomial: Pentanomial,
    pub repeated_pairs: u32,
    pub score: Option<Estimate>,
    pub elo: Option<Estimate>,
    pub normalised_elo: Option<Estimate>,
    pub superiority: Option<f64>,
}

#[derive(Serialize)]
pub(crate) struct SprtSummary {
    #[serde(flatten)]
    pub test: Sprt,
    pub llr: f64,
    pub bounds: [f64; 2],
    pub verdict: Verdict,
    pub forfeits: u32,
}

impl Summary {
    pub fn new(
        settings: &MatchSettings,
        tally: &Tally,
        sprt: Option<Sprt>,
        fault_limits: FaultLimits,
        files: &[PathBuf],
    ) -> Self {
        let is_withdrawn = |player: &PlayerTotals| fault_limits.is_withdrawn(player, Stage::Ended);
        let mut players: Vec<_> = (tally.players.iter())
            .map(|player| PlayerSummary::new(player, is_withdrawn(player)))
            .collect();
        add_ratings(&mut players, tally, None);
        let name = |index: usize| players[index].name.clone();
        let pairings = (tally.pairings.iter())
            .map(|(&indices, &totals)| PairingSummary::new(indices.map(name), totals))
            .collect();
        let pairs = tally.first_pairing().pairs;
        Self {
            format: "fivestone-summary",
            version: 1,
            rule: settings.rule,
            size: settings.size,
            league: LeagueSummary::of(std::slice::from_ref(settings)),
            files: files
                .iter()
                .map(|path| path.display().to_string())
                .collect(),
            games: tally.black_results.games(),
            missing_games: 0,
            missing_shards: Vec::new(),
            players,
            anchor: None,
            pairings,
            sprt: sprt.map(|test| SprtSummary {
                test,
                llr: test.log_likelihood_ratio(pairs),
                bounds: test.bounds(),
                verdict: test.verdict(pairs),
                forfeits: tally.players.iter().map(PlayerTotals::forfeit_count).sum(),
            }),
            black_score: tally.black_results.score(),
            sweeps: tally.sweeps.clone(),
            forfeited_games: tally.forfeited_games.clone(),
            changes: tally.changes.clone(),
            error: None,
        }
    }

    /// Rates the players again, by their distance from the `anchor`.
    pub fn anchor_to(&mut self, anchor: &RatingAnchor, tally: &Tally) -> Result<()> {
        let names: Vec<_> = self.players.iter().map(|it| it.name.as_str()).collect();
        let name = quote(&anchor.name);
        let index = names.iter().position(|&other| other == anchor.name);
        let index = index.with_context(|| {
            let names = printable(&names.join(", "));
            format!("the anchor {name} is none of the engines, which are {names}")
        })?;
        ensure!(
            !self.players[index].withdrawn,
            "the anchor {name} was withdrawn for its forfeits, and has no rating"
        );
        ensure!(
            self.players[index].rating.is_some(),
            "no ratings to tie to {name}: pairs of games must connect all the engines"
        );
        add_ratings(&mut self.players, tally, Some(index));
        for player in &mut self.players {
            player.rating = player.rating.map(|lead| lead.map(|elo| elo + anchor.elo));
        }
        self.anchor = Some(anchor.clone());
        Ok(())
    }

    /// An anchored rating is no lead, so it has no plus sign.
    pub fn format_rating(&self, player: &PlayerSummary) -> String {
        match (player.rating, &self.anchor) {
            (None, _) if player.withdrawn => "withdrawn".to_owned(),
            (None, _) => "unknown".to_owned(),
            (_, Some(anchor)) if anchor.name == player.name => format!("{} (anchor)", anchor.elo),
            (Some(rating), Some(_)) => format_elo(rating).replace('+', ""),
            (Some(rating), None) => format_elo(rating),
        }
    }

    pub fn stage(&self) -> Stage {
        match &self.sprt {
            Some(sprt) if sprt.verdict != Verdict::Undecided => Stage::Decided,
            _ => Stage::Ended,
        }
    }

    /// Records the error, and withholds the SPRT's verdict.
    pub fn reject(&mut self, error: &Error) {
        self.error = Some(format!("{error:#}"));
        if let Some(sprt) = &mut self.sprt {
            sprt.verdict = Verdict::Undecided;
        }
    }

    /// The players, strongest first, and then those that were withdrawn.
    pub fn ranking(&self) -> Vec<&PlayerSummary> {
        let key =
            |player: &PlayerSummary| player.rating.map_or(player.points, |rating| rating.value);
        let mut ranking: Vec<_> = self.players.iter().collect();
        ranking.sort_by(|one, other| key(other).total_cmp(&key(one)));
        ranking.sort_by_key(|player| player.withdrawn);
        ranking
    }
}

/// A withdrawn engine gets no rating, since its games would only blur the ratings of the rest.
fn add_ratings(players: &mut [PlayerSummary], tally: &Tally, anchor: Option<usize>) {
    let rated: Vec<_> = (0..players.len())
        .filter(|&index| !players[index].withdrawn)
        .collect();
    if rated.len() < 2 {
        return;
    }
    let place = |index| rated.binary_search(index).ok();
    let pairings: Vec<_> = (tally.pairings.iter())
        .filter_map(|([one, other], totals)| Some(([place(one)?, place(other)?], totals.pairs)))
        .collect();
    let anchor = anchor.as_ref().and_then(place);
    let ratings = statistics::ratings(rated.len(), &pairings, anchor).unwrap_or_default();
    for (&index, rating) in rated.iter().zip(ratings) {
        players[index].rating = Some(rating);
    }
}

impl PlayerSummary {
    fn new(totals: &PlayerTotals, withdrawn: bool) -> Self {
        Self {
            name: totals.name.clone(),
            games: totals.results.games(),
            points: totals.results.points(),
            rating: None,
            forfeits: totals.forfeits.clone(),
            withdrawn,
            moves: totals.moves,
            overruns: totals.overruns,
            overrun_ms: totals.overrun_ms,
            longest_move_ms: totals.longest_move_ms,
            mean_move_ms: totals.ms.value(),
            mean_depth: totals.depth.value(),
            nodes_per_second: totals.nodes_per_ms.value().map(|speed| 1000.0 * speed),
            score_as_black: totals.by_side[0].score(),
            score_as_white: totals.by_side[1].score(),
        }
    }
}

impl PairingSummary {
    fn new([first, second]: [String; 2], totals: PairingTotals) -> Self {
        let pairs = totals.pairs;
        Self {
            first,
            second,
            results: totals.games,
            pentanomial: pairs,
            repeated_pairs: totals.repeated_pairs,
            score: pairs.score(),
            elo: pairs.elo(),
            normalised_elo: pairs.normalised_elo(),
            superiority: pairs.superiority(),
        }
    }

    /// The share of the points that `player` took from `opponent`, if this is their pairing.
    pub fn score_of(&self, player: &str, opponent: &str) -> Option<f64> {
        match [&*self.first, &*self.second] {
            names if names == [player, opponent] => self.results.score(),
            names if names == [opponent, player] => self.results.reversed().score(),
            _ => None,
        }
    }
}

/// `+35 (-10 to +82)`.
pub(crate) fn format_elo(elo: Estimate) -> String {
    // Adding zero turns a rounded -0 into 0.
    let [value, low, high] = [elo.value, elo.low, elo.high].map(|elo| elo.round() + 0.0);
    format!("{value:+} ({low:+} to {high:+})")
}
