//! What a set of games shows, as one JSON object or as text.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use serde_with::{As, DisplayFromStr};

use super::game_record::Reason;
use super::settings::MatchSettings;
use super::statistics::{self, Estimate, Pentanomial, Sprt, Verdict};
use super::tally::{Duel, Tally};
use crate::rules::{Rule, Size};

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
    pub players: Vec<Standing>,
    pairings: Vec<Pairing>,
    pub sprt: Option<SprtState>,
}

#[derive(Serialize)]
pub(crate) struct Standing {
    pub name: String,
    games: u32,
    points: f64,
    pub rating: Option<Estimate>,
    forfeits: BTreeMap<Reason, u32>,
    longest_move_ms: u64,
}

/// From the point of view of `first`. The estimates count only complete pairs of games.
#[derive(Serialize)]
struct Pairing {
    first: String,
    second: String,
    wins: u32,
    draws: u32,
    losses: u32,
    pentanomial: Pentanomial,
    score: Option<Estimate>,
    elo: Option<Estimate>,
    superiority: Option<f64>,
}

#[derive(Serialize)]
pub(crate) struct SprtState {
    #[serde(flatten)]
    test: Sprt,
    llr: f64,
    bounds: [f64; 2],
    pub verdict: Verdict,
}

impl Summary {
    pub fn new(
        settings: &MatchSettings,
        tally: &Tally,
        sprt: Option<Sprt>,
        files: &[PathBuf],
    ) -> Self {
        let name = |index: usize| tally.entrants[index].name.clone();
        let duels = tally.duels.iter();
        let pairings: Vec<_> = duels
            .clone()
            .map(|(&seats, &duel)| Pairing::new(seats.map(name), duel))
            .collect();
        let duels: Vec<_> = duels.map(|(&seats, duel)| (seats, duel.pairs)).collect();
        let ratings = statistics::ratings(tally.entrants.len(), &duels);
        let players = tally.entrants.iter().enumerate().map(|(index, entrant)| {
            let points = pairings
                .iter()
                .filter_map(|pairing| Some((pairing.points_of(&entrant.name)?, pairing.games())));
            Standing {
                name: entrant.name.clone(),
                games: points.clone().map(|(_, games)| games).sum(),
                points: points.fold(0.0, |total, (points, _)| total + points),
                rating: ratings.as_ref().map(|ratings| ratings[index]),
                forfeits: entrant.forfeits.clone(),
                longest_move_ms: entrant.longest_move_ms,
            }
        });
        let pairs = tally.first_duel().pairs;
        Self {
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
            }),
        }
    }

    /// The players, strongest first.
    pub fn ranking(&self) -> Vec<&Standing> {
        let key = |player: &Standing| player.rating.map_or(player.points, |rating| rating.value);
        let mut ranking: Vec<_> = self.players.iter().collect();
        ranking.sort_by(|one, other| key(other).total_cmp(&key(one)));
        ranking
    }

    fn write_cross_table(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let ranking = self.ranking();
        let widths = ranking.iter().map(|player| player.name.chars().count());
        let width = widths.fold("Engine".len(), usize::max);
        write!(
            formatter,
            "\n #  {:width$}  {:22}  Games",
            "Engine", "Rating (95% interval)"
        )?;
        (1..=ranking.len()).try_for_each(|rank| write!(formatter, "{rank:7}"))?;
        for (rank, player) in (1..).zip(&ranking) {
            let Standing { name, games, .. } = player;
            let rating = player.rating.map_or("unknown".to_owned(), format_elo);
            write!(formatter, "\n{rank:2}  {name:width$}  {rating:22}{games:7}")?;
            for opponent in &ranking {
                let score = self.pairings.iter().find_map(|pairing| {
                    pairing
                        .points_of(&opponent.name)
                        .filter(|_| opponent.name != *name)?;
                    Some(pairing.points_of(name)? / f64::from(pairing.games()))
                });
                write!(formatter, "{:>7}", score.map_or("-".to_owned(), percent))?;
            }
        }
        writeln!(formatter)
    }
}

impl Pairing {
    fn new([first, second]: [String; 2], Duel { games, pairs }: Duel) -> Self {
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

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            formatter,
            "{} games of {} on {}",
            self.games, self.rule, self.size
        )?;
        for pairing in &self.pairings {
            write!(formatter, "\n{pairing}")?;
        }
        if self.players.len() > 2 {
            self.write_cross_table(formatter)?;
        }
        writeln!(formatter)?;
        let forfeits = self.players.iter().flat_map(|player| {
            let forfeits = player.forfeits.iter();
            forfeits.map(|(reason, count)| format!("{} {count} ({reason})", player.name))
        });
        match forfeits.collect::<Vec<_>>().join(", ").as_str() {
            "" => writeln!(formatter, "Forfeits: none")?,
            list => writeln!(formatter, "Forfeits: {list}")?,
        }
        if let Some(SprtState {
            test,
            llr,
            bounds: [lower, upper],
            verdict,
        }) = self.sprt
        {
            writeln!(
                formatter,
                "SPRT of {} against {} Elo: {verdict}, LLR {llr:.2} ({lower:.2} to {upper:.2})",
                test.elo0, test.elo1
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for Pairing {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            formatter,
            "{} against {}: {} won, {} drawn, {} lost; pairs {:?}",
            self.first, self.second, self.wins, self.draws, self.losses, self.pentanomial.0
        )?;
        let (Some(score), Some(elo), Some(superiority)) = (self.score, self.elo, self.superiority)
        else {
            return Ok(());
        };
        let [score, low, high] = [score.value, score.low, score.high].map(percent);
        writeln!(
            formatter,
            "  score {score} ({low} to {high}), Elo {}, likelihood of superiority {}",
            format_elo(elo),
            percent(superiority)
        )
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// `+35 (-10 to +82)`.
pub(crate) fn format_elo(elo: Estimate) -> String {
    // Adding zero turns a rounded -0 into 0.
    let [value, low, high] = [elo.value, elo.low, elo.high].map(|elo| elo.round() + 0.0);
    format!("{value:+} ({low:+} to {high:+})")
}
