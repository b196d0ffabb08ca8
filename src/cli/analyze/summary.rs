//! What the reviews of one player's games add up to.

use std::collections::BTreeSet;
use std::fmt::{self, Formatter};

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::analysis::Analysis;
use super::json;
use crate::cli::game_files::GamePlace;
use crate::formats::Record;
use crate::formats::text::printable;
use crate::rules::{Mark, Notation, Side, quote};
use crate::study::wording::remark;
use crate::study::{Judgement, ResultCount, ReviewedMove};

const VERSION: u32 = 1;
const WORST_MOMENTS: usize = 5;
/// How many of the games' players an error lists.
const LISTED_NAMES: usize = 10;
/// Each kind of fault, with its name in the text and its key in JSON.
const FAULTS: [(Judgement, &str, &str); 4] = [
    (Judgement::MissedWin, "Missed wins", "missed_wins"),
    (
        Judgement::LostTheGame,
        "Moves that lost the game",
        "losing_moves",
    ),
    (Judgement::Mistake, "Mistakes", "mistakes"),
    (Judgement::AllowedWin, "Forced wins let in", "allowed_wins"),
];

pub(super) struct PlayerSummary<'a> {
    name: &'a str,
    /// By the side that the player had.
    results: [ResultCount; 2],
    moves: usize,
    /// In the order of [`FAULTS`].
    faults: [usize; FAULTS.len()],
    /// The costliest first.
    worst: Vec<Moment>,
    pub was_interrupted: bool,
}

struct Moment {
    place: Option<GamePlace>,
    notation: Notation,
    reviewed: ReviewedMove,
    judgement: Judgement,
}

/// The sides that `player` had. The letter case of the name does not matter.
pub(super) fn sides_of(player: &str, record: &Record) -> impl Iterator<Item = Side> {
    let player = player.trim().to_lowercase();
    let name = |side: Side| record.names[side.index()].as_deref().map(str::to_lowercase);
    (Side::BOTH.into_iter()).filter(move |&side| name(side).as_ref() == Some(&player))
}

pub(super) fn check_player<'a>(
    player: &str,
    games: impl Iterator<Item = &'a Record>,
) -> Result<()> {
    let mut names = BTreeSet::new();
    for record in games {
        if sides_of(player, record).next().is_some() {
            return Ok(());
        }
        names.extend(record.names.iter().flatten());
    }
    let listed = Vec::from_iter(names.iter().take(LISTED_NAMES).map(|name| quote(name)));
    match (listed.join(", "), names.len() - listed.len()) {
        (listed, _) if listed.is_empty() => bail!("--player: the games name no players"),
        (listed, 0) => bail!(
            "{} played none of the games: their players are {listed}",
            quote(player)
        ),
        (listed, more) => bail!(
            "{} played none of the games: their players are {listed} and {more} more",
            quote(player)
        ),
    }
}

impl<'a> PlayerSummary<'a> {
    pub fn new(name: &'a str) -> Self {
        Self {
            name,
            results: Default::default(),
            moves: 0,
            faults: Default::default(),
            worst: Vec::new(),
            was_interrupted: false,
        }
    }

    /// A game whose review was cut short is left out.
    pub fn add(&mut self, analysis: &Analysis) {
        let Some(review) = analysis
            .review
            .as_ref()
            .filter(|_| !analysis.was_interrupted)
        else {
            return;
        };
        for side in sides_of(self.name, &analysis.record) {
            let result = analysis.record.tree.facts.result.as_ref();
            self.results[side.index()].add(ResultCount::of(result, side));
            self.moves += review.moves.iter().filter(|it| it.side == side).count();
            for (reviewed, judgement) in review.judgements().filter(|(it, _)| it.side == side) {
                for (count, (kind, ..)) in self.faults.iter_mut().zip(FAULTS) {
                    // A move that lost the game may have missed a win as well.
                    let is_also = kind == Judgement::MissedWin && reviewed.is_missed_win();
                    *count += usize::from(kind == judgement || is_also);
                }
                self.worst.push(Moment {
                    place: analysis.place.clone(),
                    notation: analysis.notation,
                    reviewed: reviewed.clone(),
                    judgement,
                });
            }
        }
        (self.worst).sort_by(|one, other| other.reviewed.cost().total_cmp(&one.reviewed.cost()));
        self.worst.truncate(WORST_MOMENTS);
    }

    pub fn json(&self) -> Value {
        let faults = FAULTS.iter().zip(self.faults);
        let faults = faults.map(|(&(.., key), count)| (key, count));
        let moment = |moment: &Moment| {
            let mut found = json::reviewed_move(&moment.reviewed, moment.notation);
            found["file"] = json!(moment.place.as_ref().and_then(json::file));
            found["game"] = json!(moment.place.as_ref().map(|place| place.number));
            found["judgement"] = json!(moment.judgement);
            found
        };
        json!({
            "format": "fivestone-player-summary",
            "version": VERSION,
            "player": self.name,
            "results": self.total(),
            "as_black": self.results[0],
            "as_white": self.results[1],
            "moves": self.moves,
            "faults": Value::from_iter(faults),
            "worst": Value::from_iter(self.worst.iter().map(moment)),
            "interrupted": self.was_interrupted,
        })
    }

    fn total(&self) -> ResultCount {
        let [mut total, as_white] = self.results;
        total.add(as_white);
        total
    }
}

impl fmt::Display for PlayerSummary<'_> {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        let scope = if self.was_interrupted {
            ", from the reviews that were finished"
        } else {
            ""
        };
        writeln!(formatter, "Summary for {}{scope}\n", printable(self.name))?;
        writeln!(formatter, "        Games    Won  Drawn   Lost  No result")?;
        let [as_black, as_white] = self.results;
        for (label, count) in [
            ("As X", as_black),
            ("As O", as_white),
            ("All", self.total()),
        ] {
            let ResultCount {
                games,
                wins,
                draws,
                losses,
            } = count;
            let open = games - wins - draws - losses;
            writeln!(
                formatter,
                "  {label:4}{games:7}{wins:7}{draws:7}{losses:7}{open:11}"
            )?;
        }
        writeln!(formatter, "\nFaults in {} moves:", self.moves)?;
        for ((_, label, _), count) in FAULTS.iter().zip(self.faults) {
            writeln!(formatter, "  {label:26}{count:5}")?;
        }
        if !self.worst.is_empty() {
            writeln!(formatter, "\nThe worst moments:")?;
        }
        for moment in &self.worst {
            let place = moment.place.as_ref().map(|it| printable(&it.to_string()));
            if let Some(place) = place.filter(|place| !place.is_empty()) {
                writeln!(formatter, "  {place}")?;
            }
            let words = remark(&moment.reviewed, moment.judgement, moment.notation, Mark::X);
            writeln!(formatter, "    {words}")?;
        }
        Ok(())
    }
}
