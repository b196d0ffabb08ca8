//! A summary in words.

use std::fmt;

use super::{Pairing, SprtState, Standing, Summary, Sweeps};
use crate::arena::builds::EngineFile;
use crate::arena::statistics::Estimate;
use crate::arena::tally::ForfeitedGame;
use crate::formats::text::printable;

const SWEEPS_SHOWN: usize = 5;
const FORFEITS_SHOWN: usize = 20;

impl Summary {
    fn write_missing(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.missing_games > 0 {
            writeln!(
                formatter,
                "Scheduled games that are missing: {}",
                self.missing_games
            )?;
        }
        if !self.missing_shards.is_empty() {
            let shards: Vec<_> = self
                .missing_shards
                .iter()
                .map(ToString::to_string)
                .collect();
            writeln!(formatter, "Shards that are missing: {}", shards.join(", "))?;
        }
        Ok(())
    }

    fn write_cross_table(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let ranking = self.ranking();
        let widths = ranking
            .iter()
            .map(|player| printable(&player.name).chars().count());
        let width = widths.fold("Engine".len(), usize::max);
        write!(
            formatter,
            "\n #  {:width$}  {:22}  Games",
            "Engine", "Rating (95% interval)"
        )?;
        (1..=ranking.len()).try_for_each(|rank| write!(formatter, "{rank:7}"))?;
        for (rank, player) in (1..).zip(&ranking) {
            let Standing { name, games, .. } = player;
            let unrated = if player.withdrawn {
                "withdrawn"
            } else {
                "unknown"
            };
            let rating = player.rating.map_or(unrated.to_owned(), format_elo);
            let shown = printable(name);
            write!(
                formatter,
                "\n{rank:2}  {shown:width$}  {rating:22}{games:7}"
            )?;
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

    fn write_play(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Some(black_score) = self.black_score else {
            return Ok(());
        };
        for player in &self.players {
            let figures = [
                player
                    .score_as_black
                    .map(|score| format!("{} as Black", percent(score))),
                player
                    .score_as_white
                    .map(|score| format!("{} as White", percent(score))),
                player.mean_move_ms.map(|ms| format!("{ms:.0} ms a move")),
                player.mean_depth.map(|depth| format!("depth {depth:.1}")),
                player
                    .nodes_per_second
                    .map(|speed| format!("{speed:.0} nodes a second")),
                Some(player.describe_overruns()),
            ];
            let figures: Vec<_> = figures.into_iter().flatten().collect();
            writeln!(
                formatter,
                "{}: {}",
                printable(&player.name),
                figures.join(", ")
            )?;
        }
        let Sweeps {
            black,
            white,
            openings,
        } = &self.sweeps;
        writeln!(
            formatter,
            "Black scored {}. Openings swept by Black: {black}, by White: {white}",
            percent(black_score)
        )?;
        for opening in openings.iter().take(SWEEPS_SHOWN) {
            writeln!(formatter, "  {} ({})", opening.moves, opening.winner)?;
        }
        if openings.len() > SWEEPS_SHOWN {
            writeln!(formatter, "  and more, which --json lists")?;
        }
        Ok(())
    }

    fn write_forfeits(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let counts = self.players.iter().flat_map(|player| {
            let forfeits = player.forfeits.iter();
            forfeits.map(|(reason, count)| format!("{} {count} ({reason})", player.name))
        });
        match counts.collect::<Vec<_>>().join(", ").as_str() {
            "" => writeln!(formatter, "Forfeits: none")?,
            list => writeln!(formatter, "Forfeits: {}", printable(list))?,
        }
        for forfeit in self.forfeited_games.iter().take(FORFEITS_SHOWN) {
            let ForfeitedGame {
                file,
                game,
                engine,
                reason,
                detail,
            } = forfeit;
            let file = if self.files.len() > 1 {
                format!("{file}, ")
            } else {
                String::new()
            };
            let line = format!("{file}game {game}: {engine}, {reason} ({detail})");
            writeln!(formatter, "  {}", printable(&line))?;
        }
        if self.forfeited_games.len() > FORFEITS_SHOWN {
            writeln!(formatter, "  and more, which --json lists")?;
        }
        Ok(())
    }
}

impl Standing {
    fn describe_overruns(&self) -> String {
        match (self.overruns, self.moves, self.overrun_ms) {
            (0, ..) => "no overruns".to_owned(),
            (overruns, moves, ms) => {
                format!("overruns in {overruns} of {moves} moves ({ms} ms in all)")
            }
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            formatter,
            "{} games of {} on {}",
            self.games, self.rule, self.size
        )?;
        self.write_missing(formatter)?;
        for pairing in &self.pairings {
            write!(formatter, "\n{pairing}")?;
        }
        if self.players.len() > 2 {
            self.write_cross_table(formatter)?;
        }
        writeln!(formatter)?;
        self.write_play(formatter)?;
        self.write_forfeits(formatter)?;
        for EngineFile { engine, file } in &self.changes {
            let line = format!("{engine} was not one engine throughout: {file} changed");
            writeln!(formatter, "{}", printable(&line))?;
        }
        if let Some(SprtState {
            test,
            llr,
            bounds: [lower, upper],
            verdict,
            forfeits,
        }) = self.sprt
        {
            let caveat = match forfeits {
                0 => String::new(),
                _ => format!(", with forfeits: {forfeits}"),
            };
            writeln!(
                formatter,
                "SPRT of {} against {} Elo: {verdict}, LLR {llr:.2} ({lower:.2} to {upper:.2}){caveat}",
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
            printable(&self.first),
            printable(&self.second),
            self.wins,
            self.draws,
            self.losses,
            self.pentanomial.0
        )?;
        if self.repeated_pairs > 0 {
            writeln!(
                formatter,
                "  pairs left out, since they repeat a game: {}",
                self.repeated_pairs
            )?;
        }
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
        )?;
        match self.normalised_elo {
            Some(elo) => writeln!(formatter, "  normalised Elo {}", format_elo(elo)),
            None => Ok(()),
        }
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
