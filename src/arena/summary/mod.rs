//! What a set of games shows, as one JSON object or as text.

mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::Error;
use serde::Serialize;
use serde_with::{As, DisplayFromStr};

use crate::arena::builds::EngineFile;
use crate::arena::game_record::Reason;
use crate::arena::settings::{MatchSettings, Shard};
use crate::arena::statistics::{self, Estimate, Pentanomial, Sprt, Verdict};
use crate::arena::tally::{Duel, ForfeitedGame, Results, Tally};
use crate::arena::trust::{Stage, Trust};
use crate::rules::{Rule, Size};
pub(crate) use text::format_elo;

#[derive(Serialize)]
pub(crate) struct Summary {
    format: &'static str,
    version: u32,
    #[serde(with = "As::<DisplayFromStr>")]
    pub rule: Rule,
    #[serde(with = "As::<DisplayFromStr>")]
    pub size: Size,
    files: Vec<String>,
    pub games: u32,
    /// Scheduled, and not played. A test that has its verdict needs no more.
    pub missing_games: u64,
    /// Those of which there is no game at all.
    #[serde(with = "As::<Vec<DisplayFromStr>>")]
    pub missing_shards: Vec<Shard>,
    pub players: Vec<Standing>,
    pairings: Vec<Pairing>,
    pub sprt: Option<SprtState>,
    black_score: Option<f64>,
    sweeps: Sweeps,
    forfeited_games: Vec<ForfeitedGame>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    changes: BTreeSet<EngineFile>,
    /// Why the match stopped, or its result cannot be trusted.
    pub error: Option<String>,
}

/// The pairs in which one colour won both games.
#[derive(Serialize)]
struct Sweeps {
    black: u32,
    white: u32,
    openings: Vec<SweptOpening>,
}

#[derive(Serialize)]
struct SweptOpening {
    moves: String,
    winner: String,
}

#[derive(Serialize)]
pub(crate) struct Standing {
    pub name: String,
    games: u32,
    points: f64,
    pub rating: Option<Estimate>,
    forfeits: BTreeMap<Reason, u32>,
    pub withdrawn: bool,
    moves: u32,
    overruns: u32,
    overrun_ms: u64,
    longest_move_ms: u64,
    mean_move_ms: Option<f64>,
    mean_depth: Option<f64>,
    nodes_per_second: Option<f64>,
    score_as_black: Option<f64>,
    score_as_white: Option<f64>,
}

/// From the point of view of `first`. The estimates count only complete pairs of new games.
#[derive(Serialize)]
struct Pairing {
    first: String,
    second: String,
    wins: u32,
    draws: u32,
    losses: u32,
    pentanomial: Pentanomial,
    repeated_pairs: u32,
    score: Option<Estimate>,
    elo: Option<Estimate>,
    normalised_elo: Option<Estimate>,
    superiority: Option<f64>,
}

#[derive(Serialize)]
pub(crate) struct SprtState {
    #[serde(flatten)]
    test: Sprt,
    llr: f64,
    bounds: [f64; 2],
    pub verdict: Verdict,
    forfeits: u32,
}

impl Summary {
    pub fn new(
        settings: &MatchSettings,
        tally: &Tally,
        sprt: Option<Sprt>,
        trust: &Trust,
        files: &[PathBuf],
    ) -> Self {
        let name = |index: usize| tally.entrants[index].name.clone();
        let pairings: Vec<_> = (tally.duels.iter())
            .map(|(&seats, &duel)| Pairing::new(seats.map(name), duel))
            .collect();
        let ratings = ratings(tally, trust);
        let players = tally.entrants.iter().enumerate().map(|(index, entrant)| {
            let points = pairings
                .iter()
                .filter_map(|pairing| Some((pairing.points_of(&entrant.name)?, pairing.games())));
            Standing {
                name: entrant.name.clone(),
                games: points.clone().map(|(_, games)| games).sum(),
                points: points.fold(0.0, |total, (points, _)| total + points),
                rating: ratings.get(&index).copied(),
                forfeits: entrant.forfeits.clone(),
                withdrawn: trust.is_withdrawn(entrant, Stage::Ended),
                moves: entrant.moves,
                overruns: entrant.overruns,
                overrun_ms: entrant.overrun_ms,
                longest_move_ms: entrant.longest_move_ms,
                mean_move_ms: entrant.ms.value(),
                mean_depth: entrant.depth.value(),
                nodes_per_second: entrant.nodes_a_ms.value().map(|speed| 1000.0 * speed),
                score_as_black: share(entrant.results[0]),
                score_as_white: share(entrant.results[1]),
            }
        });
        let pairs = tally.first_duel().pairs;
        let as_black = [0, 1, 2].map(|index| {
            tally
                .entrants
                .iter()
                .map(|entrant| entrant.results[0][index])
                .sum()
        });
        let swept = tally
            .swept_openings
            .iter()
            .map(|(moves, side)| SweptOpening {
                moves: moves.clone(),
                winner: side.to_string().to_lowercase(),
            });
        Self {
            black_score: share(as_black),
            sweeps: Sweeps {
                black: tally.sweeps[0],
                white: tally.sweeps[1],
                openings: swept.collect(),
            },
            forfeited_games: tally.forfeited_games.clone(),
            changes: tally.changes.clone(),
            missing_games: 0,
            missing_shards: Vec::new(),
            error: None,
            format: "fivestone-summary",
            version: 1,
            rule: settings.rule,
            size: settings.size,
            files: files
                .iter()
                .map(|path| path.display().to_string())
                .collect(),
            games: pairings.iter().map(Pairing::games).sum(),
            players: players.collect(),
            pairings,
            sprt: sprt.map(|test| SprtState {
                test,
                llr: test.log_likelihood_ratio(pairs),
                bounds: test.bounds(),
                verdict: test.verdict(pairs),
                forfeits: tally
                    .entrants
                    .iter()
                    .map(|entrant| entrant.forfeit_count())
                    .sum(),
            }),
        }
    }

    pub fn has_verdict(&self) -> bool {
        self.sprt
            .as_ref()
            .is_some_and(|sprt| sprt.verdict != Verdict::Undecided)
    }

    pub fn stage(&self) -> Stage {
        if self.has_verdict() {
            Stage::Decided
        } else {
            Stage::Ended
        }
    }

    /// Games that cannot be trusted decide no test.
    pub fn reject(&mut self, error: &Error) {
        self.error = Some(format!("{error:#}"));
        if let Some(sprt) = &mut self.sprt {
            sprt.verdict = Verdict::Undecided;
        }
    }

    /// The players, strongest first, and then those that were withdrawn.
    pub fn ranking(&self) -> Vec<&Standing> {
        let key = |player: &Standing| player.rating.map_or(player.points, |rating| rating.value);
        let mut ranking: Vec<_> = self.players.iter().collect();
        ranking.sort_by(|one, other| key(other).total_cmp(&key(one)));
        ranking.sort_by_key(|player| player.withdrawn);
        ranking
    }
}

/// By the entrants' indices. A withdrawn engine's games would only blur the ratings of the rest.
fn ratings(tally: &Tally, trust: &Trust) -> BTreeMap<usize, Estimate> {
    let all = 0..tally.entrants.len();
    let rated: Vec<_> = all
        .filter(|&index| !trust.is_withdrawn(&tally.entrants[index], Stage::Ended))
        .collect();
    let place = |index| rated.binary_search(index).ok();
    let duels = tally.duels.iter();
    let duels: Vec<_> = duels
        .filter_map(|([one, other], duel)| Some(([place(one)?, place(other)?], duel.pairs)))
        .collect();
    let ratings = (rated.len() > 1).then(|| statistics::ratings(rated.len(), &duels));
    rated
        .iter()
        .copied()
        .zip(ratings.flatten().unwrap_or_default())
        .collect()
}

impl Pairing {
    fn new(
        [first, second]: [String; 2],
        Duel {
            games,
            pairs,
            repeated_pairs,
        }: Duel,
    ) -> Self {
        let [losses, draws, wins] = games;
        Self {
            first,
            second,
            wins,
            draws,
            losses,
            pentanomial: pairs,
            score: pairs.score(),
            elo: pairs.elo(),
            normalised_elo: pairs.normalised_elo(),
            repeated_pairs,
            superiority: pairs.superiority(),
        }
    }

    fn games(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// The points of the player called `name`, if it is one of the two.
    fn points_of(&self, name: &str) -> Option<f64> {
        let sides = [(&self.first, self.wins), (&self.second, self.losses)];
        let (_, wins) = sides.into_iter().find(|(player, _)| *player == name)?;
        Some(f64::from(wins) + f64::from(self.draws) / 2.0)
    }
}

/// Of the points.
fn share([losses, draws, wins]: Results) -> Option<f64> {
    let games = f64::from(losses + draws + wins);
    (games > 0.0).then(|| (f64::from(wins) + f64::from(draws) / 2.0) / games)
}
