//! A recorded game in the formats that other programs open.

use std::iter;

use anyhow::{Result, ensure};

use super::game_record::{GameRecord, GameResult, Reason};
use super::note::Note;
use crate::arena::settings::MatchSettings;
use crate::formats::psq::Psq;
use crate::formats::sgf::{Node, Sgf};
use crate::rules::{Game, Point, parse_moves};

pub(crate) fn to_psq(settings: &MatchSettings, record: &GameRecord) -> Result<Psq> {
    let moves = noted_moves(settings, record)?;
    let moves = moves.map(|(point, note)| (point, note.map_or(0, |note| note.ms)));
    Ok(Psq {
        size: settings.size,
        moves: moves.collect(),
        names: [record.black.clone(), record.white.clone()],
        rule: settings.rule,
    })
}

pub(crate) fn to_sgf<'a>(settings: &MatchSettings, record: &'a GameRecord) -> Result<Sgf<'a>> {
    // In SGF, T is a win on time and F one by forfeit.
    let suffix = match record.reason {
        Reason::Late | Reason::Hang => "T",
        Reason::Foul => "F",
        reason if reason.is_forfeit() => "F",
        _ => "",
    };
    let result = match record.result {
        GameResult::Black => format!("B+{suffix}"),
        GameResult::White => format!("W+{suffix}"),
        GameResult::Draw => "0".to_owned(),
    };
    let mut comment = format!("game {}: {}", record.game, record.reason);
    if !record.detail.is_empty() {
        comment += &format!(" ({})", record.detail);
    }
    let moves = noted_moves(settings, record)?;
    let nodes = moves.map(|(point, note)| Node {
        comment: note.map(Note::to_string).unwrap_or_default(),
        ..Node::new(Some(point))
    });
    Ok(Sgf {
        set_up: Vec::new(),
        first_mover: crate::Side::Black,
        size: settings.size,
        rule: settings.rule,
        names: [&record.black, &record.white],
        result,
        comment,
        line: nodes.collect(),
    })
}

/// Every move, with its note if it came after the opening.
fn noted_moves<'a>(
    settings: &MatchSettings,
    record: &'a GameRecord,
) -> Result<impl Iterator<Item = (Point, Option<&'a Note>)> + use<'a>> {
    let moves = parse_moves(&record.moves)?;
    Game::from_moves(settings.size, settings.rule, &moves)?;
    ensure!(
        moves.len().checked_sub(record.opening) == Some(record.notes.len()),
        "its notes do not match its moves"
    );
    let notes = iter::repeat_n(None, record.opening).chain(record.notes.iter().map(Some));
    Ok(moves.into_iter().zip(notes))
}
