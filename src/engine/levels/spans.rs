//! The evaluation of `hard` and `expert`: a six-cell span slides along every line of the board,
//! and a table gives what each span is worth.

use crate::engine::board::{Cell, Position};
use crate::rules::{DIRECTIONS, Point, Rule, Side};

const LENGTH: usize = 6;
const SPANS: usize = 1 << (2 * LENGTH);

/// A cell's two bits in a span. The stones are 1 and 2.
const EMPTY: u8 = 0;
const WALL: u8 = 3;

/// By stones in the middle four cells, when both ends are empty: `.XX.X.`
const OPEN: [i32; 5] = [0, 2, 14, 90, 900];
/// By stones in five cells that hold nothing else: `OXX.X.`
const CLOSED: [i32; 6] = [0, 0, 3, 20, 110, 0];
/// The side to move gets to use its shapes first.
const TEMPO_PERCENT: i32 = 130;

fn stone(side: Side) -> u8 {
    1 + side.index() as u8
}

pub(super) struct SpanEval {
    /// By span: its worth to Black and to White.
    worths: Vec<[i32; 2]>,
    /// Every line, one after another, with walls between them.
    track: Vec<u8>,
    /// By cell: its four places on the track.
    places: Vec<[usize; 4]>,
}

impl SpanEval {
    pub fn new(position: &Position) -> Self {
        let worths = (0..SPANS).map(|span| {
            let cells = std::array::from_fn(|cell| (span >> (2 * cell)) as u8 & WALL);
            Side::BOTH.map(|side| worth(cells, side, position.rule()))
        });
        let mut eval = Self {
            worths: worths.collect(),
            track: vec![WALL],
            places: vec![[0; 4]; Cell::COUNT],
        };
        let size = position.size();
        for (direction, step) in DIRECTIONS.into_iter().enumerate() {
            for start in size
                .points()
                .filter(|point| !size.contains(point.step(step, -1)))
            {
                let line = (0..)
                    .map(|count| start.step(step, count))
                    .take_while(|&point: &Point| size.contains(point));
                for cell in line.map(Cell::from) {
                    eval.places[cell.index()][direction] = eval.track.len();
                    let owner = Side::BOTH
                        .into_iter()
                        .find(|&side| position.stones(side).contains(cell));
                    eval.track.push(
                        owner.map_or(if position.is_empty(cell) { EMPTY } else { WALL }, stone),
                    );
                }
                eval.track.push(WALL);
            }
        }
        eval
    }

    pub fn set(&mut self, cell: Cell, owner: Option<Side>) {
        for place in self.places[cell.index()] {
            self.track[place] = owner.map_or(EMPTY, stone);
        }
    }

    pub fn evaluate(&self, to_move: Side) -> i32 {
        let (mut span, mut sums) = (SPANS - 1, [0; 2]);
        for &cell in &self.track {
            span = (span << 2 | usize::from(cell)) % SPANS;
            sums = [0, 1].map(|side| sums[side] + self.worths[span][side]);
        }
        sums[to_move.index()] * TEMPO_PERCENT / 100 - sums[(!to_move).index()]
    }
}

fn worth(cells: [u8; LENGTH], side: Side, rule: Rule) -> i32 {
    let stones = |part: &[u8]| {
        let is_free = part
            .iter()
            .all(|&cell| cell == EMPTY || cell == stone(side));
        is_free.then(|| part.iter().filter(|&&cell| cell != EMPTY).count())
    };
    if let (EMPTY, Some(count), EMPTY) = (cells[0], stones(&cells[1..5]), cells[5]) {
        return OPEN[count];
    }
    let closed = |part: &[u8], beside: u8| match stones(part) {
        // Filling these five would make six.
        Some(_) if beside == stone(side) && !rule.wins(side, 6, false) => 0,
        // In Caro one more opposing stone would leave the five blocked at both ends.
        Some(count) if beside == stone(!side) && rule.is_caro() => CLOSED[count] * 2 / 3,
        Some(count) => CLOSED[count],
        None => 0,
    };
    closed(&cells[..5], cells[5]).max(closed(&cells[1..], cells[0]))
}
