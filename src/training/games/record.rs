//! One game as bytes. `docs/games-format.md` gives the layouts.

use std::io::Read;

use anyhow::{Context, Result, ensure};
use fxhash::FxHashSet;

use super::{CERTAIN, Candidate, Chances, GamesHeader, MAX_CANDIDATES, PlayedGame, UNKNOWN};
use crate::rules::{Point, Side, Size};
use crate::training::checksum::{checked_body, with_checksum};

/// It has one score for each move, and no candidates.
pub(super) const FIRST_VERSION: u8 = 1;
pub(super) const VERSION: u8 = 2;

/// Before a game's plies, in version 1 and in version 2.
const HEAD_BYTES: [usize; 2] = [12, 13];
const MAX_PLY_BYTES: usize = 13 + 4 * MAX_CANDIDATES;
const CHECKSUM_BYTES: usize = 4;

pub(super) fn encode(game: &PlayedGame) -> Vec<u8> {
    let mut plies = Vec::new();
    for (ply, candidates) in game.searches() {
        let Chances { win, draw } = ply.chances;
        let loss = CERTAIN - win - if draw == UNKNOWN { 0 } else { draw };
        plies.extend([ply.played.x, ply.played.y]);
        plies.extend(ply.nodes.to_le_bytes());
        if ply.nodes > 0 {
            plies.extend([win, draw, loss].map(u16::to_le_bytes).as_flattened());
            plies.push(candidates.len() as u8);
            for Candidate { point, score } in candidates {
                plies.extend([point.x, point.y].into_iter().chain(score.to_le_bytes()));
            }
        }
    }
    let length = (plies.len() as u32).to_le_bytes();
    let (result, number) = ([game.half_points()], game.number.to_le_bytes());
    with_checksum([&length[..], &result, &number, &plies].concat())
}

/// The game and its length in bytes; `None` at the end of the file, even in mid-game.
pub(super) fn read(
    input: &mut impl Read,
    version: u8,
    header: GamesHeader,
) -> Result<Option<(PlayedGame, usize)>> {
    let head_bytes = head_bytes(version);
    let mut bytes = Vec::new();
    if input.take(head_bytes as u64).read_to_end(&mut bytes)? < head_bytes {
        return Ok(None);
    }
    let length = stated_length(&bytes, version)?;
    let max_ply_bytes = match version {
        FIRST_VERSION => 4,
        _ => MAX_PLY_BYTES,
    };
    ensure!(
        length <= header.size.area() * max_ply_bytes,
        "it is damaged"
    );
    let rest = length + CHECKSUM_BYTES;
    bytes.reserve(rest);
    if input.take(rest as u64).read_to_end(&mut bytes)? < rest {
        // Passing the game over would then lose whole games.
        let is_damaged = holds_later_game(&bytes, version) || holds_shorter_game(bytes, version);
        ensure!(!is_damaged, "its length is damaged");
        return Ok(None);
    }
    let fields = Fields(checked_body(&bytes).context("it is damaged")?);
    let game = match version {
        FIRST_VERSION => decode_first_version(fields, header.nodes)?,
        _ => decode(fields)?,
    };
    check_points(&game, header.size)?;
    Ok(Some((game, bytes.len())))
}

fn head_bytes(version: u8) -> usize {
    HEAD_BYTES[usize::from(version - FIRST_VERSION)]
}

/// Of a game's plies, in bytes.
fn stated_length(game: &[u8], version: u8) -> Result<usize> {
    Ok(match version {
        FIRST_VERSION => 4 * usize::from(Fields(game).short()?),
        _ => u32::from_le_bytes(Fields(game).take()?) as usize,
    })
}

/// Whether another game begins within one that seems cut short, and passes its checksum.
fn holds_later_game(bytes: &[u8], version: u8) -> bool {
    let body_at = |start: usize| {
        let length = stated_length(&bytes[start..], version).ok()?;
        let end = length.checked_add(start + head_bytes(version) + CHECKSUM_BYTES)?;
        checked_body(bytes.get(start..end)?)
    };
    (1..bytes.len()).any(|start| body_at(start).is_some())
}

/// Whether a game that seems cut short passes its checksum with a shorter length.
fn holds_shorter_game(mut bytes: Vec<u8>, version: u8) -> bool {
    let fixed_bytes = head_bytes(version) + CHECKSUM_BYTES;
    (fixed_bytes..=bytes.len()).any(|end| {
        let length = end - fixed_bytes;
        match version {
            FIRST_VERSION => bytes[..2].copy_from_slice(&(length as u16 / 4).to_le_bytes()),
            _ => bytes[..4].copy_from_slice(&(length as u32).to_le_bytes()),
        }
        checked_body(&bytes[..end]).is_some()
    })
}

fn decode(mut fields: Fields) -> Result<PlayedGame> {
    let _length: [u8; 4] = fields.take()?;
    let mut game = fields.result_and_number()?;
    while !fields.0.is_empty() {
        let (played, nodes) = (fields.point()?, u32::from_le_bytes(fields.take()?));
        if nodes == 0 {
            game.add_unsearched(played);
            continue;
        }
        let number = game.plies.len() + 1;
        let [win, draw, loss] = [fields.short()?, fields.short()?, fields.short()?];
        let known = [win, if draw == UNKNOWN { 0 } else { draw }, loss].map(u32::from);
        ensure!(
            known.iter().sum::<u32>() == u32::from(CERTAIN),
            "the chances of its move {number} do not add up to {CERTAIN}"
        );
        let [count] = fields.take()?;
        ensure!(
            (1..=MAX_CANDIDATES).contains(&count.into()),
            "its move {number} has {count} candidates, not 1 to {MAX_CANDIDATES}"
        );
        let candidates = (0..count).map(|_| fields.candidate());
        let candidates = candidates.collect::<Result<Vec<_>>>()?;
        ensure!(
            candidates.is_sorted_by(|better, worse| better.score >= worse.score),
            "the candidates of its move {number} are not in order of score"
        );
        game.add(played, nodes, Chances { win, draw }, &candidates);
    }
    Ok(game)
}

fn decode_first_version(mut fields: Fields, nodes: u64) -> Result<PlayedGame> {
    let [_, _, unsearched] = fields.take()?;
    let mut game = fields.result_and_number()?;
    let nodes = nodes.clamp(1, u32::MAX.into()) as u32;
    while !fields.0.is_empty() {
        let best @ Candidate { point, score } = fields.candidate()?;
        if game.plies.len() < unsearched.into() {
            game.add_unsearched(point);
        } else {
            game.add(point, nodes, Chances::new(score.into(), None), &[best]);
        }
    }
    Ok(game)
}

fn check_points(game: &PlayedGame, size: Size) -> Result<()> {
    let mut taken = FxHashSet::default();
    for (index, (ply, candidates)) in game.searches().enumerate() {
        let is_free = |point| size.contains(point) && !taken.contains(&point);
        let is_fit = |(place, candidate): (usize, &Candidate)| {
            let mut better = candidates[..place].iter();
            is_free(candidate.point) && better.all(|other| other.point != candidate.point)
        };
        let number = index + 1;
        ensure!(is_free(ply.played), "its move {number} is impossible");
        ensure!(
            candidates.iter().enumerate().all(is_fit),
            "its move {number} has a candidate that is impossible or repeated"
        );
        taken.insert(ply.played);
    }
    Ok(())
}

/// The bytes that are still to be read. Numbers are little-endian.
pub(super) struct Fields<'a>(pub &'a [u8]);

impl Fields<'_> {
    pub fn take<const LENGTH: usize>(&mut self) -> Result<[u8; LENGTH]> {
        let split = self.0.split_first_chunk();
        let (&field, rest) = split.context("it ends in the middle of a move")?;
        self.0 = rest;
        Ok(field)
    }

    fn short(&mut self) -> Result<u16> {
        self.take().map(u16::from_le_bytes)
    }

    fn point(&mut self) -> Result<Point> {
        self.take().map(|[x, y]| Point::new(x, y))
    }

    fn candidate(&mut self) -> Result<Candidate> {
        let (point, score) = (self.point()?, i16::from_le_bytes(self.take()?));
        ensure!(
            score.unsigned_abs() <= 30_000,
            "its score {score} is beyond 30000"
        );
        Ok(Candidate { point, score })
    }

    /// As a game without moves.
    fn result_and_number(&mut self) -> Result<PlayedGame> {
        let [half_points] = self.take()?;
        let winners = [Some(Side::White), None, Some(Side::Black)];
        let winner = winners.get(usize::from(half_points));
        Ok(PlayedGame {
            winner: *winner.context("its result is impossible")?,
            number: u64::from_le_bytes(self.take()?),
            ..PlayedGame::default()
        })
    }
}
