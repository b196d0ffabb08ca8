//! Merges games by position, and counts the moves that were played from each. Positions are one
//! whatever the order of their moves, and however the board is turned or mirrored.

use rand::{Rng, SeedableRng};

use super::result_count::ResultCount;
use crate::engine::Random;
use crate::engine::order::sort_by_int;
use crate::formats::Record;
use crate::formats::tree::{GameResult, GameTree};
use crate::rules::{Game, Point, Rule, Side, Size, Turn};

/// A square board has them all. Any other has the first four.
const SYMMETRIES: usize = 8;

/// A game from the empty board, Black's turn first.
pub(crate) struct PlayedLine {
    pub size: Size,
    pub rule: Rule,
    pub turns: Vec<Turn>,
    pub result: Option<GameResult>,
}

/// The games of one board and rule.
pub(crate) struct Explorer {
    pub size: Size,
    pub rule: Rule,
    /// A Zobrist key for each point and side, and last the one for White's turn.
    keys: Vec<u64>,
    /// For Black, by game.
    results: Vec<ResultCount>,
    visits: Vec<Visit>,
    is_sorted: bool,
}

/// A game's passing through a position.
#[derive(Clone, Copy)]
struct Visit {
    key: u64,
    game: u32,
    /// The move made there, in the orientation that gives the key.
    next: Option<Point>,
}

/// A position's hash in each orientation. The least is its key.
#[derive(Clone, Copy)]
pub(crate) struct Hashes([u64; SYMMETRIES]);

/// The results are Black's.
pub(crate) struct ExploredPosition {
    pub count: ResultCount,
    /// The most played first.
    pub moves: Vec<(Point, ResultCount)>,
}

impl PlayedLine {
    /// Calls `visit` with the game that was played, or with every line of a library. Returns false
    /// if the game does not begin on the empty board.
    pub fn each_of(record: &Record, mut visit: impl FnMut(Self)) -> bool {
        let (tree, game) = (&record.tree, &record.game);
        let line = |turns, result| Self {
            size: tree.size,
            rule: tree.rule,
            turns,
            result,
        };
        if record.is_library {
            let is_leaf = |&node: &_| node != GameTree::ROOT && tree[node].children().is_empty();
            let lines = tree.preorder().filter(is_leaf);
            let lines = lines.filter_map(|leaf| tree.sequence(leaf).ok());
            lines.for_each(|sequence| visit(line(sequence.turns, None)));
        } else if game.stones().count() == game.moves().len() && game.mover(0) == Side::Black {
            visit(line(game.turns(), tree.facts.result.clone()));
        } else {
            return false;
        }
        true
    }
}

impl Hashes {
    pub fn key(self) -> u64 {
        self.0.into_iter().fold(u64::MAX, u64::min)
    }
}

impl Explorer {
    pub fn new(size: Size, rule: Rule) -> Self {
        let mut random = Random::seed_from_u64(0);
        Self {
            size,
            rule,
            keys: (0..=2 * size.area()).map(|_| random.next_u64()).collect(),
            results: Vec::new(),
            visits: Vec::new(),
            is_sorted: true,
        }
    }

    /// Whether the line is for this board and rule.
    pub fn takes(&self, line: &PlayedLine) -> bool {
        (line.size, line.rule) == (self.size, self.rule)
            && line
                .turns
                .iter()
                .flatten()
                .all(|&it| self.size.contains(it))
    }

    /// The line must be one that it [takes](Self::takes).
    pub fn add(&mut self, line: &PlayedLine) {
        let (game, mut hashes) = (self.results.len() as u32, Hashes([0; SYMMETRIES]));
        let sides = Side::BOTH.into_iter().cycle();
        for (&turn, side) in line.turns.iter().chain([&None]).zip(sides) {
            let next = turn.map(|point| self.canonical(hashes, point));
            let key = hashes.key();
            self.visits.push(Visit { key, game, next });
            hashes = self.after(hashes, side, turn);
        }
        (self.results).push(ResultCount::of(line.result.as_ref(), Side::Black));
        self.is_sorted = false;
    }

    pub fn hashes_of(&self, position: &Game) -> Hashes {
        let mut hashes = Hashes([0; SYMMETRIES]);
        for (point, _) in position.stones() {
            let owner = position.owner(point).unwrap_or(Side::Black);
            hashes = self.with_stone(hashes, owner, point);
        }
        match position.to_move() {
            Side::Black => hashes,
            Side::White => self.after(hashes, Side::Black, None),
        }
    }

    pub fn after(&self, hashes: Hashes, side: Side, turn: Turn) -> Hashes {
        let hashes = turn.map_or(hashes, |point| self.with_stone(hashes, side, point));
        Hashes(hashes.0.map(|hash| hash ^ self.keys[self.keys.len() - 1]))
    }

    /// Moves that mirror each other in this position count as one.
    pub fn position(&mut self, hashes: Hashes) -> ExploredPosition {
        if !std::mem::replace(&mut self.is_sorted, true) {
            self.visits.sort_unstable_by_key(|visit| visit.key);
        }
        let key = hashes.key();
        let later = &self.visits[self.visits.partition_point(|visit| visit.key < key)..];
        let mut count = ResultCount::default();
        let mut moves: Vec<(Point, ResultCount)> = Vec::new();
        for visit in later.iter().take_while(|visit| visit.key == key) {
            let result = self.results[visit.game as usize];
            count.add(result);
            match moves
                .iter_mut()
                .find(|(point, _)| Some(*point) == visit.next)
            {
                Some((_, count)) => count.add(result),
                None => moves.extend(visit.next.map(|point| (point, result))),
            }
        }
        for (point, _) in &mut moves {
            let symmetries = self.orientations(hashes);
            let originals = symmetries.map(|symmetry| self.original(*point, symmetry));
            *point = originals.max().unwrap_or(*point);
        }
        sort_by_int(&mut moves, |(Point { x, y }, count)| {
            (-i64::from(count.games) << 16) + i64::from(u16::from_be_bytes([*x, *y]))
        });
        ExploredPosition { count, moves }
    }

    fn with_stone(&self, mut hashes: Hashes, side: Side, point: Point) -> Hashes {
        for (symmetry, hash) in hashes.0.iter_mut().enumerate() {
            let Point { x, y } = self.image(point, symmetry);
            let place = usize::from(y) * usize::from(self.size.width()) + usize::from(x);
            *hash ^= self.keys[2 * place + side.index()];
        }
        hashes
    }

    /// The symmetries that give the key. There are several if the position is symmetric.
    fn orientations(&self, hashes: Hashes) -> impl Iterator<Item = usize> + use<> {
        let key = hashes.key();
        (0..SYMMETRIES).filter(move |&symmetry| hashes.0[symmetry] == key)
    }

    fn canonical(&self, hashes: Hashes, point: Point) -> Point {
        let images = self.orientations(hashes).map(|it| self.image(point, it));
        images.min().unwrap_or(point)
    }

    /// The bits of `symmetry` flip x, flip y, and then swap the two.
    fn image(&self, point: Point, symmetry: usize) -> Point {
        self.swapped(self.flipped(point, symmetry), symmetry)
    }

    fn original(&self, image: Point, symmetry: usize) -> Point {
        self.flipped(self.swapped(image, symmetry), symmetry)
    }

    fn flipped(&self, Point { x, y }: Point, symmetry: usize) -> Point {
        let flip = |bit, place, length| match symmetry & bit {
            0 => place,
            _ => length - 1 - place,
        };
        Point::new(
            flip(1, x, self.size.width()),
            flip(2, y, self.size.height()),
        )
    }

    fn swapped(&self, point: Point, symmetry: usize) -> Point {
        match symmetry & 4 != 0 && self.size.width() == self.size.height() {
            true => Point::new(point.y, point.x),
            false => point,
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand::seq::SliceRandom;

    use super::*;

    /// The board turned and mirrored in every way that keeps its shape.
    fn images(size: Size, moves: &[Point]) -> Vec<Vec<Point>> {
        let (right, bottom) = (size.width() - 1, size.height() - 1);
        let mut all = vec![moves.to_vec()];
        let mut double = |map: &dyn Fn(&Point) -> Point| {
            let mapped = all.iter().map(|moves| moves.iter().map(map).collect());
            all.extend(Vec::from_iter(mapped));
        };
        double(&|it| Point::new(right - it.x, it.y));
        double(&|it| Point::new(it.x, bottom - it.y));
        if right == bottom {
            double(&|it| Point::new(it.y, it.x));
        }
        all
    }

    fn stones(moves: &[Point]) -> Vec<(usize, Point)> {
        let mut stones: Vec<_> = (0..2).cycle().zip(moves.iter().copied()).collect();
        stones.sort();
        stones
    }

    #[test]
    fn the_counts_are_those_of_comparing_every_game_in_every_orientation() {
        let mut random = Random::seed_from_u64(1);
        for size in ["5x5", "6x6", "5x6"].map(|text| text.parse::<Size>().unwrap()) {
            let (rule, mut games) = (Rule::Freestyle, Vec::new());
            let mut explorer = Explorer::new(size, rule);
            for _ in 0..300 {
                let is_inner = |it: &Point| (1..5).contains(&it.x) && (1..4).contains(&it.y);
                let mut moves: Vec<_> = size.points().filter(is_inner).collect();
                moves.shuffle(&mut random);
                moves.truncate(random.random_range(0..6));
                let result: GameResult =
                    ["B+", "W+R", "0", "Void"][games.len() % 4].parse().unwrap();
                explorer.add(&PlayedLine {
                    size,
                    rule,
                    turns: moves.iter().copied().map(Some).collect(),
                    result: Some(result.clone()),
                });
                games.push((moves, ResultCount::of(Some(&result), Side::Black)));
            }
            // The games that reach the position, and with `next` only those that go on so.
            let count = |position: &[Point], next: Option<Point>| {
                let mut count = ResultCount::default();
                for (moves, result) in games.iter().filter(|it| it.0.len() >= position.len()) {
                    let fits = |image: &Vec<Point>| {
                        stones(&image[..position.len()]) == stones(position)
                            && (next.is_none() || image.get(position.len()) == next.as_ref())
                    };
                    if images(size, moves).iter().any(fits) {
                        count.add(*result);
                    }
                }
                count
            };
            for (moves, _) in &games[..40] {
                let position = &moves[..moves.len().min(random.random_range(0..4))];
                let game = Game::from_moves(size, rule, position).unwrap();
                let found = explorer.position(explorer.hashes_of(&game));
                assert_eq!(found.count, count(position, None));
                for &(point, results) in &found.moves {
                    assert_eq!(results, count(position, Some(point)));
                }
                let going_on = games.iter().filter(|(moves, _)| {
                    let fits = |it: &Vec<_>| stones(&it[..position.len()]) == stones(position);
                    moves.len() > position.len() && images(size, moves).iter().any(fits)
                });
                let listed: u32 = found.moves.iter().map(|(_, count)| count.games).sum();
                assert_eq!(listed as usize, going_on.count());
            }
        }
    }
}
