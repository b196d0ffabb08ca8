//! A summary in words.

use std::fmt;

use crate::arena::results::EngineFile;
use crate::arena::summary::{PairingSummary, PlayerSummary, Summary, Wdl, format_elo};
use crate::formats::text::printable;

const SWEEPS_SHOWN: usize = 5;
const FORFEITS_SHOWN: usize = 20;
const MORE: &str = "  and more, which --json lists";

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            out,
            "{} games of {} on {}",
            self.games, self.rule, self.size
        )?;
        write_league(out, self)?;
        write_missing(out, self)?;
        for pairing in &self.pairings {
            write_pairing(out, pairing)?;
        }
        if self.players.len() > 2 || self.anchor.is_some() {
            write_cross_table(out, self)?;
        }
        writeln!(out)?;
        if let Some(black_score) = self.black_score {
            for player in &self.players {
                write_player(out, player)?;
            }
            write_colours(out, self, black_score)?;
        }
        write_forfeits(out, self)?;
        for EngineFile { engine, file } in &self.changes {
            let line = format!("{engine} was not one engine throughout: {file} changed");
            writeln!(out, "{}", printable(&line))?;
        }
        write_sprt(out, self)
    }
}

fn write_league(out: &mut fmt::Formatter, summary: &Summary) -> fmt::Result {
    let Some(league) = &summary.league else {
        return Ok(());
    };
    write!(out, "League: {}", league.name)?;
    if !league.changed_terms.is_empty() {
        write!(
            out,
            ", with changes to: {}",
            league.changed_terms.join(", ")
        )?;
    }
    writeln!(out)
}

fn write_missing(out: &mut fmt::Formatter, summary: &Summary) -> fmt::Result {
    let (games, shards) = (summary.missing_games, &summary.missing_shards);
    if games > 0 {
        writeln!(out, "Scheduled games that are missing: {games}")?;
    }
    if !shards.is_empty() {
        let shards: Vec<_> = shards.iter().map(ToString::to_string).collect();
        writeln!(out, "Shards that are missing: {}", shards.join(", "))?;
    }
    Ok(())
}

fn write_pairing(out: &mut fmt::Formatter, pairing: &PairingSummary) -> fmt::Result {
    let (first, second) = (printable(&pairing.first), printable(&pairing.second));
    let Wdl {
        wins,
        draws,
        losses,
    } = pairing.results;
    let (pairs, repeated) = (pairing.pentanomial.0, pairing.repeated_pairs);
    writeln!(
        out,
        "\n{first} against {second}: {wins} won, {draws} drawn, {losses} lost; pairs {pairs:?}"
    )?;
    if repeated > 0 {
        writeln!(
            out,
            "  pairs left out, since they repeat a game: {repeated}"
        )?;
    }
    if let (Some(score), Some(elo), Some(superiority)) =
        (pairing.score, pairing.elo, pairing.superiority)
    {
        let [score, low, high] = [score.value, score.low, score.high].map(percent);
        writeln!(
            out,
            "  score {score} ({low} to {high}), Elo {}, likelihood of superiority {}",
            format_elo(elo),
            percent(superiority)
        )?;
    }
    if let Some(elo) = pairing.normalised_elo {
        writeln!(out, "  normalised Elo {}", format_elo(elo))?;
    }
    Ok(())
}

fn write_cross_table(out: &mut fmt::Formatter, summary: &Summary) -> fmt::Result {
    let ranking = summary.ranking();
    let names = ranking.iter().map(|player| printable(&player.name));
    let width = names.fold("Engine".len(), |width, name| {
        width.max(name.chars().count())
    });
    write!(
        out,
        "\n #  {:width$}  Rating (95% interval)   Games",
        "Engine"
    )?;
    (1..=ranking.len()).try_for_each(|rank| write!(out, "{rank:7}"))?;
    for (rank, player) in (1..).zip(&ranking) {
        let rating = summary.format_rating(player);
        let (name, games) = (printable(&player.name), player.games);
        write!(out, "\n{rank:2}  {name:width$}  {rating:22}{games:7}")?;
        for opponent in &ranking {
            let mut pairings = summary.pairings.iter();
            let score = pairings.find_map(|pairing| pairing.score_of(&player.name, &opponent.name));
            write!(out, "{:>7}", score.map_or("-".to_owned(), percent))?;
        }
    }
    writeln!(out)
}

fn write_player(out: &mut fmt::Formatter, player: &PlayerSummary) -> fmt::Result {
    let score_as = |side, score: Option<f64>| Some(format!("{} as {side}", percent(score?)));
    let overruns = match (player.overruns, player.moves, player.overrun_ms) {
        (0, ..) => "no overruns".to_owned(),
        (count, moves, ms) => format!("overruns in {count} of {moves} moves ({ms} ms in all)"),
    };
    let figures = [
        score_as("Black", player.score_as_black),
        score_as("White", player.score_as_white),
        player.mean_move_ms.map(|ms| format!("{ms:.0} ms a move")),
        player.mean_depth.map(|depth| format!("depth {depth:.1}")),
        (player.nodes_per_second).map(|speed| format!("{speed:.0} nodes a second")),
        Some(overruns),
    ];
    let figures: Vec<_> = figures.into_iter().flatten().collect();
    writeln!(out, "{}: {}", printable(&player.name), figures.join(", "))
}

fn write_colours(out: &mut fmt::Formatter, summary: &Summary, black_score: f64) -> fmt::Result {
    let (score, sweeps) = (percent(black_score), &summary.sweeps);
    writeln!(
        out,
        "Black scored {score}. Openings swept by Black: {}, by White: {}",
        sweeps.black, sweeps.white
    )?;
    for opening in sweeps.openings.iter().take(SWEEPS_SHOWN) {
        let moves = match opening.moves.as_str() {
            "" => "the empty board",
            moves => moves,
        };
        writeln!(out, "  {moves} ({})", opening.winner)?;
    }
    if sweeps.openings.len() > SWEEPS_SHOWN {
        writeln!(out, "{MORE}")?;
    }
    Ok(())
}

fn write_forfeits(out: &mut fmt::Formatter, summary: &Summary) -> fmt::Result {
    let counts = summary.players.iter().flat_map(|player| {
        let forfeits = player.forfeits.iter();
        forfeits.map(|(reason, count)| format!("{} {count} ({reason})", player.name))
    });
    match counts.collect::<Vec<_>>().join(", ").as_str() {
        "" => writeln!(out, "Forfeits: none")?,
        list => writeln!(out, "Forfeits: {}", printable(list))?,
    }
    for forfeit in summary.forfeited_games.iter().take(FORFEITS_SHOWN) {
        let mut line = format!(
            "game {}: {}, {} ({})",
            forfeit.game, forfeit.engine, forfeit.reason, forfeit.detail
        );
        if summary.files.len() > 1 {
            line = format!("{}, {line}", forfeit.file);
        }
        writeln!(out, "  {}", printable(&line))?;
    }
    if summary.forfeited_games.len() > FORFEITS_SHOWN {
        writeln!(out, "{MORE}")?;
    }
    Ok(())
}

fn write_sprt(out: &mut fmt::Formatter, summary: &Summary) -> fmt::Result {
    let Some(sprt) = &summary.sprt else {
        return Ok(());
    };
    let (test, [lower, upper]) = (sprt.test, sprt.bounds);
    write!(
        out,
        "SPRT of {} against {} Elo: {}, LLR {:.2} ({lower:.2} to {upper:.2})",
        test.elo0, test.elo1, sprt.verdict, sprt.llr
    )?;
    if sprt.forfeits > 0 {
        write!(out, ", with forfeits: {}", sprt.forfeits)?;
    }
    writeln!(out)
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
