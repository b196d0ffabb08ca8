//! The fast board: make and undo, with every empty cell's shapes kept up to date.

mod cell;
mod fouls;
mod line;
#[cfg(test)]
mod tests;
mod threats;
mod zobrist;

use crate::engine::board::pattern::{Class, Key, Mix, Mixes, Patterns, Shape, Shapes};
use crate::rules::{DIRECTIONS, Game, Point, Rule, Side, Size, Stone};
pub(crate) use cell::{Cell, CellSet};
use line::LineView;
use threats::Threats;

/// The most moves that can be made on top of the game that a position was built from.
pub(crate) const MAX_PLY: usize = 160;

/// What is known of a cell. While it is occupied its keys and shapes stand still: moves are
/// undone in order, so they are right again by the time it is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Spot {
    keys: [Key; 4],
    shapes: Shapes,
    mixes: [Mix; 2],
}

/// A cell whose shapes a move changed.
#[derive(Clone, Copy, Default)]
struct Change {
    cell: Cell,
    old_shapes: Shapes,
    old: [Mix; 2],
    new: [Mix; 2],
}

/// A move, and what it takes to undo it.
#[derive(Clone)]
struct Step {
    cell: Cell,
    hash_before: u64,
    length: usize,
    /// The cell itself and its 40 neighbours.
    changes: [Change; 1 + 8 * Key::RADIUS],
}

#[derive(Clone)]
pub(crate) struct Position {
    rule: Rule,
    size: Size,
    patterns: &'static Patterns,
    mixes: &'static Mixes,
    spots: Box<[Spot; Cell::COUNT]>,
    threats: Threats,
    stones: [CellSet; 2],
    empty: CellSet,
    empty_count: usize,
    to_move: Side,
    hash: u64,
    steps: Vec<Step>,
    ply: usize,
    /// The game's last two stones, newest first.
    earlier: [Option<Cell>; 2],
    nodes: u64,
}

impl Position {
    pub fn new(game: &Game) -> Self {
        let mut position = Self::without_stones(game);
        for (point, stone) in game.stones() {
            let side = match stone {
                Stone::Black => Side::Black,
                Stone::White => Side::White,
                Stone::Dead => continue,
            };
            position.give_turn_to(side);
            position.make(point.into());
            position.settle();
        }
        position.give_turn_to(game.to_move());
        position.nodes = 0;
        position
    }

    /// Only the walls: the edge and the dead stones.
    fn without_stones(game: &Game) -> Self {
        let (size, rule) = (game.size(), game.rule());
        let step = Step {
            cell: Cell::default(),
            hash_before: 0,
            length: 0,
            changes: [Change::default(); _],
        };
        let mut position = Self {
            rule,
            size,
            patterns: Patterns::of(rule),
            mixes: Mixes::table(),
            spots: Box::new([Spot::default(); _]),
            threats: Threats::default(),
            stones: Default::default(),
            empty: CellSet::default(),
            empty_count: 0,
            to_move: Side::Black,
            hash: zobrist::empty_board(size, rule),
            steps: vec![step; MAX_PLY],
            ply: 0,
            earlier: [None; 2],
            nodes: 0,
        };
        let is_open = |point: Point| size.contains(point) && game.stone(point) != Some(Stone::Dead);
        for point in size.points() {
            if is_open(point) {
                position.empty.insert(point.into());
                position.empty_count += 1;
            } else {
                position.hash ^= zobrist::stone(point.into(), Stone::Dead);
            }
        }
        for (direction, step) in DIRECTIONS.into_iter().enumerate() {
            let starts_line = |&point: &Point| is_open(point) && !is_open(point.step(step, -1));
            for start in size.points().filter(starts_line) {
                let line = (0..).map(|steps| start.step(step, steps));
                let length = line.clone().take_while(|&point| is_open(point)).count();
                for (before, point) in line.take(length).enumerate() {
                    let after = length - 1 - before;
                    let key = Key::empty([after.min(Key::RADIUS), before.min(Key::RADIUS)]);
                    let spot = &mut position.spots[Cell::from(point).index()];
                    spot.keys[direction] = key;
                    spot.shapes = spot
                        .shapes
                        .with_pair(direction, position.patterns.pair(key));
                }
            }
        }
        for cell in position.empty.iter() {
            let spot = &mut position.spots[cell.index()];
            spot.mixes = position.mixes.of(spot.shapes);
        }
        position
    }

    /// Makes the moves so far part of the game: they can no longer be undone.
    pub fn settle(&mut self) {
        self.earlier = [self.recent(0), self.recent(1)];
        self.ply = 0;
    }

    /// Lifts the limit of [`MAX_PLY`], so that moves can be made until the board is full.
    pub fn allow_any_depth(&mut self) {
        let plies = MAX_PLY.max(self.ply + self.empty_count);
        self.steps.resize(plies, self.steps[0].clone());
    }

    /// Asks something of the position with the other side to move. The network must not be asked.
    pub fn after_pass<Answer>(&mut self, ask: impl FnOnce(&mut Self) -> Answer) -> Answer {
        self.pass();
        let answer = ask(self);
        self.pass();
        answer
    }

    fn give_turn_to(&mut self, side: Side) {
        if self.to_move != side {
            self.pass();
        }
    }

    /// A second pass undoes the first.
    #[inline]
    pub fn pass(&mut self) {
        self.to_move = !self.to_move;
        self.hash ^= zobrist::WHITE_TO_MOVE;
    }

    /// Plays an empty cell for the side to move.
    pub fn make(&mut self, cell: Cell) {
        debug_assert!(self.is_empty(cell));
        let (side, patterns) = (self.to_move, self.patterns);
        let step = &mut self.steps[self.ply];
        (step.cell, step.hash_before) = (cell, self.hash);

        // Whether a neighbour's shapes change is unpredictable, so each is written to the list
        // and then kept or overwritten, without a branch.
        let centre = self.spots[cell.index()];
        let mut length = 1;
        for direction in 0..4 {
            for slot in centre.keys[direction].empty_slots().mirrored() {
                let neighbour = cell.observer(direction, slot);
                let spot = &mut self.spots[neighbour.index()];
                let key = spot.keys[direction].with(slot, side);
                let (old_shapes, pair) = (spot.shapes, patterns.pair(key));
                spot.keys[direction] = key;
                spot.shapes = old_shapes.with_pair(direction, pair);
                let change = &mut step.changes[length];
                (change.cell, change.old_shapes) = (neighbour, old_shapes);
                length += usize::from(pair != old_shapes.pair(direction));
            }
        }
        step.length = length;

        let mut remix = |change: &mut Change, spot: &mut Spot, new| {
            (change.old, change.new, spot.mixes) = (spot.mixes, new, new);
            if Threats::concerns(change.old, new) {
                self.threats.update(change.cell, change.old, new);
            }
        };
        (step.changes[0].cell, step.changes[0].old_shapes) = (cell, centre.shapes);
        remix(
            &mut step.changes[0],
            &mut self.spots[cell.index()],
            [Mix::default(); 2],
        );
        for change in &mut step.changes[1..length] {
            let spot = &mut self.spots[change.cell.index()];
            remix(change, spot, self.mixes.of(spot.shapes));
        }

        self.stones[side.index()].toggle(cell);
        self.empty.toggle(cell);
        self.empty_count -= 1;
        self.hash ^= zobrist::stone(cell, side.into());
        self.pass();
        self.ply += 1;
        self.nodes += 1;
    }

    /// Takes back the last move.
    pub fn undo(&mut self) {
        self.ply -= 1;
        let step = &self.steps[self.ply];
        let side = !self.to_move;
        (self.to_move, self.hash) = (side, step.hash_before);
        let cell = step.cell;

        for change in &step.changes[..step.length] {
            let spot = &mut self.spots[change.cell.index()];
            (spot.shapes, spot.mixes) = (change.old_shapes, change.old);
            if Threats::concerns(change.new, change.old) {
                self.threats.update(change.cell, change.new, change.old);
            }
        }
        let keys = self.spots[cell.index()].keys;
        for (direction, key) in keys.into_iter().enumerate() {
            for slot in key.empty_slots().mirrored() {
                let key = &mut self.spots[cell.observer(direction, slot).index()].keys[direction];
                *key = key.without(slot, side);
            }
        }
        self.stones[side.index()].toggle(cell);
        self.empty.toggle(cell);
        self.empty_count += 1;
    }

    /// Makes a move, asks something of the result, and undoes it.
    #[inline]
    pub fn after<Answer>(&mut self, cell: Cell, ask: impl FnOnce(&mut Self) -> Answer) -> Answer {
        self.make(cell);
        let answer = ask(self);
        self.undo();
        answer
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn to_move(&self) -> Side {
        self.to_move
    }

    /// How many moves can be undone.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// How many moves have been made, undone or not.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// For moves that are made but not searched.
    pub fn set_nodes(&mut self, nodes: u64) {
        self.nodes = nodes;
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    #[inline]
    pub fn hash_after(&self, cell: Cell) -> u64 {
        self.hash ^ zobrist::stone(cell, self.to_move.into()) ^ zobrist::WHITE_TO_MOVE
    }

    /// The hash as it was at an earlier ply, or is at this one.
    #[inline]
    pub fn hash_at(&self, ply: usize) -> u64 {
        if ply == self.ply {
            self.hash
        } else {
            self.steps[ply].hash_before
        }
    }

    /// The move from `ply` to the next.
    #[inline]
    pub fn played(&self, ply: usize) -> Cell {
        self.steps[ply].cell
    }

    /// The cells whose shapes that move changed.
    #[inline]
    pub fn reshaped(&self, ply: usize) -> impl Iterator<Item = Cell> {
        let step = &self.steps[ply];
        step.changes[..step.length].iter().map(|change| change.cell)
    }

    /// The last move for an `age` of 0, the one before for 1.
    #[inline]
    pub fn recent(&self, age: usize) -> Option<Cell> {
        match self.ply.checked_sub(age + 1) {
            Some(ply) => Some(self.steps[ply].cell),
            None => self.earlier[age - self.ply],
        }
    }

    #[inline]
    pub fn is_empty(&self, cell: Cell) -> bool {
        self.empty.contains(cell)
    }

    pub fn is_full(&self) -> bool {
        self.empty_count == 0
    }

    pub fn empty_count(&self) -> usize {
        self.empty_count
    }

    pub fn empty_cells(&self) -> &CellSet {
        &self.empty
    }

    pub fn stones(&self, side: Side) -> &CellSet {
        &self.stones[side.index()]
    }

    /// The empty cells within two steps of a stone, and with `FAR` also three steps along a line.
    #[inline]
    pub fn near_stones<const FAR: bool>(&self) -> CellSet {
        let mut stones = self.stones[0];
        stones |= &self.stones[1];
        let mut near = stones.surroundings::<FAR>();
        near &= &self.empty;
        near
    }

    /// What a stone of `side` would make of each line through an empty cell.
    #[inline]
    pub fn shapes(&self, cell: Cell, side: Side) -> [Shape; 4] {
        self.spots[cell.index()].shapes.of(side)
    }

    #[inline]
    pub fn key(&self, cell: Cell, direction: usize) -> Key {
        self.spots[cell.index()].keys[direction]
    }

    #[inline]
    pub fn mix(&self, cell: Cell, side: Side) -> Mix {
        self.spots[cell.index()].mixes[side.index()]
    }

    /// Whether `side` has a cell of exactly this class, from the double three up.
    #[inline]
    pub fn has(&self, side: Side, class: Class) -> bool {
        self.threats.count(side, class) > 0
    }

    /// The cells of exactly this class, from the double three up.
    #[inline]
    pub fn cells(&self, side: Side, class: Class) -> &CellSet {
        self.threats.cells(side, class)
    }

    /// One of the four lines through a cell.
    #[inline]
    pub fn line(&self, cell: Cell, direction: usize) -> LineView {
        LineView {
            cell,
            direction,
            key: self.key(cell, direction),
            patterns: self.patterns,
        }
    }
}
