use rand::RngExt;
use rand::seq::IteratorRandom;

use super::*;
use crate::rules::Outcome;
use crate::rules::fixtures::random_games;

const SIZES: [(u8, u8); 6] = [(5, 5), (7, 9), (15, 15), (32, 6), (5, 32), (32, 32)];

/// The stones on `position`, set up afresh and in another order.
fn as_game(position: &Position, start: &Game) -> Game {
    let stones = start.size().points().filter_map(|point| {
        let side = Side::BOTH
            .into_iter()
            .find(|&side| position.stones(side).contains(point.into()));
        Some((point, side.map(Stone::from).or(start.stone(point))?))
    });
    Game::from_stones(start.size(), start.rule(), stones, position.to_move()).unwrap()
}

/// Reads a key off the plain board, without any incremental step.
fn read_key(game: &Game, point: Point, direction: usize) -> Key {
    let at = |steps: i16| point.step(DIRECTIONS[direction], steps as i8);
    let is_open = |point| game.size().contains(point) && game.stone(point) != Some(Stone::Dead);
    let walls = Key::empty([1, -1].map(|sign| {
        (1..=5)
            .take_while(|count| is_open(at(sign * count)))
            .count()
    }));
    walls.empty_slots().fold(walls, |key, slot| {
        match game.stone(at(crate::engine::board::pattern::Slot::steps(slot.index()))) {
            Some(Stone::Black) => key.with(slot, Side::Black),
            Some(Stone::White) => key.with(slot, Side::White),
            _ => key,
        }
    })
}

fn assert_matches_rebuild(position: &Position, start: &Game) {
    let game = as_game(position, start);
    let rebuilt = Position::new(&game);
    assert_eq!(position.hash, rebuilt.hash);
    assert_eq!(
        (position.empty, position.empty_count),
        (rebuilt.empty, rebuilt.empty_count)
    );
    let mut threats = Threats::default();
    for point in game.size().points() {
        let cell = Cell::from(point);
        let mut expected = CellState::default();
        if game.stone(point).is_none() {
            for direction in 0..4 {
                expected.keys[direction] = read_key(&game, point, direction);
                expected.shapes = expected
                    .shapes
                    .with_pair(direction, position.patterns.pair(expected.keys[direction]));
            }
            expected.combos = position.combos.of(expected.shapes);
            assert_eq!(
                position.states[cell.index()],
                expected,
                "{point} in {game:?}"
            );
        }
        assert_eq!(position.states[cell.index()].combos, expected.combos);
        threats.update(cell, Default::default(), expected.combos);
    }
    assert_eq!(position.threats, threats);
}

#[test]
fn incremental_state_equals_a_rebuild_after_any_moves_and_undos() {
    for (game, mut random) in random_games(&SIZES, 20) {
        let mut position = Position::new(&game);
        for _ in 0..40 {
            let cell = position.empty_cells().iter().choose(&mut random);
            match (random.random_range(0..10), cell) {
                (0..6, Some(cell)) => position.make(cell),

                _ if position.ply() > 0 => position.undo(),
                _ => continue,
            }
            assert_matches_rebuild(&position, &game);
        }
    }
}

#[test]
fn fives_and_fouls_agree_with_the_referee() {
    let (mut fives, mut fouls, mut false_fouls) = (0, 0, 0);
    for (mut game, _) in random_games(&SIZES, 600) {
        let position = Position::new(&game);
        let side = game.to_move();
        for cell in position.empty_cells().iter() {
            let is_legal = game.play(cell.point()).is_ok();
            let wins = matches!(game.outcome(), Some(Outcome::Win { .. }));
            game.undo();
            assert_eq!(
                position.is_legal(cell),
                is_legal,
                "{} in {game:?}",
                cell.point()
            );
            assert_eq!(
                position.combo(cell, side).is(Class::Five),
                wins,
                "{} in {game:?}",
                cell.point()
            );
            fives += u32::from(wins);
            fouls += u32::from(!is_legal);
            false_fouls += u32::from(is_legal && position.may_be_foul(cell, side));
        }
    }
    assert!(
        fives > 500 && fouls > 200 && false_fouls > 3,
        "{fives} {fouls} {false_fouls}"
    );
}

#[test]
fn cells_near_stones_agree_with_distances() {
    for (game, _) in random_games(&SIZES, 4) {
        let position = Position::new(&game);
        let is_near = |cell: &Cell| {
            game.stones()
                .filter(|&(_, stone)| stone != Stone::Dead)
                .any(|(stone, _)| {
                    let (x, y) = (
                        stone.x.abs_diff(cell.point().x),
                        stone.y.abs_diff(cell.point().y),
                    );
                    x.max(y) <= 2 || (x.max(y) == 3 && (x == 0 || y == 0 || x == y))
                })
        };
        assert_eq!(
            position.near_stones::<true>(),
            position.empty_cells().iter().filter(is_near).collect()
        );
    }
}

#[test]
fn the_hash_tells_rules_sizes_and_turns_apart() {
    let hash = |size: &str, rule, side| {
        Position::new(&Game::from_stones(size.parse().unwrap(), rule, [], side).unwrap()).hash()
    };
    let plain = hash("15", Rule::Caro, Side::Black);
    assert_ne!(plain, hash("15x16", Rule::Caro, Side::Black));
    assert_ne!(plain, hash("15", Rule::CaroExact, Side::Black));
    assert_ne!(plain, hash("15", Rule::Caro, Side::White));
}
