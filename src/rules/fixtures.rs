//! Boards for tests: drawn in text, or random from a seed.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::board::Board;
use super::{Game, Point, Rule, Side, Size, Stone};

/// A board drawn with `X`, `O`, `#` for a dead stone and `.`; spaces are ignored.
/// Any other character marks an empty point. The drawing's border is the board's edge, except
/// that a drawing under five rows high gets empty rows below.
pub(crate) struct Drawing {
    size: Size,
    points: Vec<(Point, char)>,
}

impl Drawing {
    pub fn new(text: &str) -> Self {
        let rows = text.lines().filter(|row| !row.trim().is_empty());
        let points: Vec<_> = (0..)
            .zip(rows)
            .flat_map(|(y, row)| {
                let marks = row.chars().filter(|mark| !mark.is_whitespace());
                (0..)
                    .zip(marks)
                    .map(move |(x, mark)| (Point::new(x, y), mark))
            })
            .collect();
        let (corner, _) = points[points.len() - 1];
        let size = Size::new(corner.x + 1, (corner.y + 1).max(Size::SHORTEST_SIDE)).unwrap();
        Self { size, points }
    }

    pub fn game(&self, rule: Rule, to_move: Side) -> Game {
        let stones = self.points.iter().filter_map(|&(point, mark)| match mark {
            'X' => Some((point, Stone::Black)),
            'O' => Some((point, Stone::White)),
            '#' => Some((point, Stone::Dead)),
            _ => None,
        });
        Game::from_stones(self.size, rule, stones, to_move).unwrap()
    }

    /// The points drawn as `mark`, row by row.
    pub fn marked(&self, mark: char) -> Vec<Point> {
        let marked = self.points.iter().filter(|&&(_, drawn)| drawn == mark);
        marked.map(|&(point, _)| point).collect()
    }
}

/// `count` random boards of every rule, each with its random generator for further choices.
/// Stones are laid in short streaks, so that threats and fouls are common. No board holds a five.
pub(crate) fn random_games(
    sizes: &[(u8, u8)],
    count: u64,
) -> impl Iterator<Item = (Game, Xoshiro256PlusPlus)> {
    (0..count * Rule::ALL.len() as u64).map(move |seed| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let rule = Rule::ALL[seed as usize % Rule::ALL.len()];
        let (width, height) = sizes[random.random_range(0..sizes.len())];
        let game = random_game(Size::new(width, height).unwrap(), rule, &mut random);
        (game, random)
    })
}

fn random_game(size: Size, rule: Rule, random: &mut Xoshiro256PlusPlus) -> Game {
    let (mut board, mut stones) = (Board::new(size), Vec::new());
    let has_dead_stones = random.random_bool(0.3);
    for _ in 0..random.random_range(1..size.area() / 5) {
        let start = Point::new(
            random.random_range(0..size.width()),
            random.random_range(0..size.height()),
        );
        let direction = super::DIRECTIONS[random.random_range(0..4)];
        let side = Side::BOTH[random.random_range(0..2)];
        let is_dead = has_dead_stones && random.random_bool(0.15);
        for _ in 0..random.random_range(1..4) {
            let point = start.step(direction, random.random_range(0..4));
            if board.is_empty(point)
                && super::referee::winning_row(&board, point, side, rule).is_none()
            {
                let stone = if is_dead { Stone::Dead } else { side.into() };
                board.set(point, Some(stone));
                stones.push((point, stone));
            }
        }
    }
    Game::from_stones(size, rule, stones, Side::BOTH[random.random_range(0..2)]).unwrap()
}
