//! The part of the merged tree that is shown.

use anyhow::{Result, ensure};
use fxhash::FxHashMap;

use crate::rules::{Game, Notation, Point, Side};
use crate::study::ResultCount;
use crate::study::explorer::{Explorer, Hashes};

/// Unless the user says otherwise, a move is shown if one of so many games has it.
const RAREST_SHARE: u32 = 50;
const MAX_ROWS: usize = 200_000;

/// The results are Black's.
pub(super) struct Outline {
    pub start: Game,
    pub notation: Notation,
    /// The games that reach the start.
    pub count: ResultCount,
    pub min_games: u32,
    /// Whether a move was too rare to be shown.
    pub has_rarer_moves: bool,
    /// Each move comes before those that follow it.
    pub rows: Vec<Row>,
}

pub(super) struct Row {
    /// The row of the move before it.
    pub parent: Option<usize>,
    /// How many moves lie between the start and this one.
    pub depth: usize,
    pub side: Side,
    pub point: Point,
    pub count: ResultCount,
    /// The row that led to the same position first. The moves from there are not listed again.
    pub same_as: Option<usize>,
}

impl Outline {
    pub fn new(
        explorer: &mut Explorer,
        start: Game,
        notation: Notation,
        max_depth: usize,
        min_games: Option<u32>,
    ) -> Self {
        let hashes = explorer.hashes_of(&start);
        let first = explorer.position(hashes);
        let most_played = first.moves.first().map_or(1, |(_, count)| count.games);
        let usual = first
            .count
            .games
            .div_ceil(RAREST_SHARE)
            .clamp(1, most_played);
        let mut outline = Self {
            notation,
            count: first.count,
            min_games: min_games.unwrap_or(usual),
            has_rarer_moves: false,
            rows: Vec::new(),
            start,
        };
        let mut first_rows = FxHashMap::default();
        let mut waiting = outline.moves_after(explorer, None, hashes);
        while let Some((mut row, hashes)) = waiting.pop().filter(|_| outline.rows.len() <= MAX_ROWS)
        {
            let index = outline.rows.len();
            let first_row = *first_rows.entry(hashes.key()).or_insert(index);
            row.same_as = Some(first_row).filter(|&first_row| first_row != index);
            let goes_on = row.same_as.is_none() && row.depth + 1 < max_depth;
            outline.rows.push(row);
            if goes_on {
                waiting.extend(outline.moves_after(explorer, Some(index), hashes));
            }
        }
        outline
    }

    pub fn check_length(&self) -> Result<()> {
        ensure!(
            self.rows.len() <= MAX_ROWS,
            "the tree is over the limit of {MAX_ROWS} moves: lower --depth, or raise --min-games"
        );
        Ok(())
    }

    /// From the start, up to and with the move of a row.
    pub fn line_to(&self, row: usize) -> Vec<Point> {
        let rows = std::iter::successors(Some(row), |&row| self.rows[row].parent);
        let mut line: Vec<_> = rows.map(|row| self.rows[row].point).collect();
        line.reverse();
        line
    }

    /// The most played last, each with the position that it leads to.
    fn moves_after(
        &mut self,
        explorer: &mut Explorer,
        parent: Option<usize>,
        hashes: Hashes,
    ) -> Vec<(Row, Hashes)> {
        let before = parent.map(|parent| &self.rows[parent]);
        let side = before.map_or(self.start.to_move(), |row| !row.side);
        let depth = before.map_or(0, |row| row.depth + 1);
        let mut moves = explorer.position(hashes).moves;
        let played = moves.len();
        moves.retain(|(_, count)| count.games >= self.min_games);
        self.has_rarer_moves |= moves.len() < played;
        let row = |(point, count)| {
            let row = Row {
                parent,
                depth,
                side,
                point,
                count,
                same_as: None,
            };
            (row, explorer.after(hashes, side, Some(point)))
        };
        moves.into_iter().rev().map(row).collect()
    }
}
