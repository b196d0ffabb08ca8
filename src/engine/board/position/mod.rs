//! The fast board: make and undo, with every empty cell's shapes kept up to date.

mod cell;
mod fouls;
mod line;
#[cfg(test)]
mod tests;
mod threats;
mod zobrist;

use crate::engine::board::pattern::{Class, ComboTable, Key, Patterns, Shape, ShapeCombo, Shapes};
use crate::rules::{DIRECTIONS, Game, Point, Rule, Side, Size, Stone};
pub(crate) use cell::{Cell, CellSet};
use line::LineView;
use threats::Threats;

/// The most moves that a search makes on top of the game that a position was built from.
pub(crate) const MAX_PLY: usize = 160;

/// What is known of a cell. While it is occupied its keys and shapes are not updated: moves are
/// undone in order, so they are right again by the time it is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct CellState {
    keys: [Key; 4],
    shapes: Shapes,
    combos: [ShapeCombo; 2],
}

/// An empty cell that has a move in one of its segments, and its state before that move.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Neighbour {
    state: CellState,
    cell: Cell,
    direction: u8,
}

/// A move, and what it takes to undo it.
#[derive(Clone)]
struct MadeMove {
    cell: Cell,
    hash_before: u64,
    combos_before: [ShapeCombo; 2],
    /// How many of `neighbours` are in use.
    length: usize,
    neighbours: [Neighbour; 8 * Key::RADIUS],
    /// A bit for each neighbour that was or is a threat.
    threatening: u64,
}

impl MadeMove {
    #[inline]
    fn threatening(&self) -> impl Iterator<Item = &Neighbour> {
        let mut bits = self.threatening;
        std::iter::from_fn(move || {
            let place = std::num::NonZero::new(bits)?.trailing_zeros();
            bits &= bits - 1;
            Some(&self.neighbours[place as usize])
        })
    }
}

#[derive(Clone)]
pub(crate) struct Position {
    rule: Rule,
    size: Size,
    patterns: &'static Patterns,
    combos: &'static ComboTable,
    states: Box<[CellState; Cell::COUNT]>,
    threats: Threats,
    stones: [CellSet; 2],
    empty: CellSet,
    empty_count: usize,
    to_move: Side,
    hash: u64,
    /// By ply. Entries from `ply` on are left over, and are written again.
    history: Vec<MadeMove>,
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

    /// A board with only the walls: the edge and the dead stones.
    fn without_stones(game: &Game) -> Self {
        let (size, rule) = (game.size(), game.rule());
        let mut position = Self {
            rule,
            size,
            patterns: Patterns::of(rule),
            combos: ComboTable::table(),
            states: Box::new([CellState::default(); _]),
            threats: Threats::default(),
            stones: Default::default(),
            empty: CellSet::default(),
            empty_count: 0,
            to_move: Side::Black,
            hash: zobrist::empty_board(size, rule),
            history: Vec::new(),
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
                    let state = &mut position.states[Cell::from(point).index()];
                    state.keys[direction] = key;
                    state.shapes = state
                        .shapes
                        .with_pair(direction, position.patterns.pair(key));
                }
            }
        }
        for cell in position.empty.iter() {
            let state = &mut position.states[cell.index()];
            state.combos = position.combos.of(state.shapes);
        }
        position
    }

    /// Makes the moves so far part of the game: they can no longer be undone.
    pub fn settle(&mut self) {
        self.earlier = [self.recent(0), self.recent(1)];
        self.ply = 0;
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
        if self.ply == self.history.len() {
            self.grow_history();
        }
        let (side, patterns, combos) = (self.to_move, self.patterns, self.combos);
        let (made, states) = (&mut self.history[self.ply], &mut *self.states);
        (made.cell, made.hash_before) = (cell, self.hash);

        let centre = &mut states[cell.index()];
        made.combos_before = std::mem::take(&mut centre.combos);
        let neighbour_slots = centre.keys.map(|key| key.empty_slots().mirrored());
        let mut length = 0;
        for (direction, slots) in neighbour_slots.into_iter().enumerate() {
            for slot in slots {
                let cell = cell.centre_of(direction, slot);
                let (state, neighbour) = (&mut states[cell.index()], &mut made.neighbours[length]);
                neighbour.state = *state;
                (neighbour.cell, neighbour.direction) = (cell, direction as u8);
                let key = state.keys[direction].with(slot, side);
                state.keys[direction] = key;
                state.shapes = state.shapes.with_pair(direction, patterns.pair(key));
                length += 1;
            }
        }
        // A loop of its own lets the loads of many cells overlap. Which are threats is
        // unpredictable, so it has no branch.
        let mut threatening = 0;
        for neighbour in made.neighbours[..length].iter().rev() {
            let state = &mut states[neighbour.cell.index()];
            let (old, new) = (state.combos, combos.of(state.shapes));
            state.combos = new;
            threatening = 2 * threatening + u64::from(Threats::concerns(old, new));
        }
        (made.length, made.threatening) = (length, threatening);

        self.threats
            .update(cell, made.combos_before, Default::default());
        for &Neighbour { state, cell, .. } in made.threatening() {
            self.threats
                .update(cell, state.combos, states[cell.index()].combos);
        }

        self.stones[side.index()].toggle(cell);
        self.empty.toggle(cell);
        self.empty_count -= 1;
        self.hash ^= zobrist::stone(cell, side.into());
        self.pass();
        self.ply += 1;
        self.nodes += 1;
    }

    #[cold]
    fn grow_history(&mut self) {
        self.history.push(MadeMove {
            cell: Cell::default(),
            hash_before: 0,
            combos_before: Default::default(),
            length: 0,
            neighbours: [Neighbour::default(); _],
            threatening: 0,
        });
    }

    /// Takes back the last move.
    pub fn undo(&mut self) {
        self.ply -= 1;
        let made = &self.history[self.ply];
        let side = !self.to_move;
        (self.to_move, self.hash) = (side, made.hash_before);
        let cell = made.cell;

        let states = &mut *self.states;
        for &Neighbour { state, cell, .. } in made.threatening() {
            self.threats
                .update(cell, states[cell.index()].combos, state.combos);
        }
        self.threats
            .update(cell, Default::default(), made.combos_before);
        states[cell.index()].combos = made.combos_before;
        for neighbour in &made.neighbours[..made.length] {
            states[neighbour.cell.index()] = neighbour.state;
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

    /// Corrects the count for moves that were made but not searched, or the reverse.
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

    /// The hash before the last move, even one that cannot be undone.
    pub fn previous_hash(&self) -> Option<u64> {
        let stone = zobrist::stone(self.recent(0)?, (!self.to_move).into());
        Some(self.hash ^ stone ^ zobrist::WHITE_TO_MOVE)
    }

    /// The hash as it was at an earlier ply, or is at this one.
    #[inline]
    pub fn hash_at(&self, ply: usize) -> u64 {
        if ply == self.ply {
            self.hash
        } else {
            self.history[ply].hash_before
        }
    }

    /// The move from `ply` to the next.
    #[inline]
    pub fn played(&self, ply: usize) -> Cell {
        self.history[ply].cell
    }

    /// The cells whose keys that move changed, each with the direction of that key.
    #[inline]
    pub fn neighbours(&self, ply: usize) -> impl Iterator<Item = (Cell, usize)> {
        let made = &self.history[ply];
        let neighbours = made.neighbours[..made.length].iter();
        neighbours.map(|neighbour| (neighbour.cell, usize::from(neighbour.direction) % 4))
    }

    /// Those of them whose combos are no longer as they were before that move.
    #[inline]
    pub fn changed_combos(&self, ply: usize) -> impl Iterator<Item = Cell> {
        let made = &self.history[ply];
        made.neighbours[..made.length]
            .iter()
            .filter(|old| old.state.combos != self.states[old.cell.index()].combos)
            .map(|neighbour| neighbour.cell)
    }

    /// The last move for an `age` of 0, the one before for 1.
    #[inline]
    pub fn recent(&self, age: usize) -> Option<Cell> {
        match self.ply.checked_sub(age + 1) {
            Some(ply) => Some(self.history[ply].cell),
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
        self.states[cell.index()].shapes.of(side)
    }

    #[inline]
    pub fn key(&self, cell: Cell, direction: usize) -> Key {
        self.states[cell.index()].keys[direction]
    }

    #[inline]
    pub fn combo(&self, cell: Cell, side: Side) -> ShapeCombo {
        self.states[cell.index()].combos[side.index()]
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
