use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::features::FeatureIndexer;
use super::network::Head;
use super::reference::Reference;
use super::rows::RowTable;
use super::*;
use crate::engine::Random;
use crate::rules::VALUE_UNIT;
use crate::rules::fixtures::random_games;
use crate::rules::{Game, Point, Rule, Size, parse_moves};

/// The value, and every move's score.
fn answers(evaluator: &mut Evaluator, position: &Position) -> (i32, Vec<i32>) {
    let (danger, mut scores) = (Danger::of(position), Vec::new());
    evaluator.score_moves(position, danger, position.empty_cells(), |_, score| {
        scores.push(score)
    });
    (evaluator.value(position, danger), scores)
}

/// Any bits at all, so that sums wrap and saturate.
fn noise(rule: Rule, random: &mut Random) -> Weights {
    let mut rows = RowTable::zero();
    random.fill(bytemuck::cast_slice_mut::<_, u8>(&mut rows[..]));
    let head = || Head::from_numbers(std::iter::repeat_with(|| random.random()));
    Weights::new(&[rule], rows, std::iter::repeat_with(head))
}

#[test]
fn after_any_moves_and_undos_each_processor_agrees_with_a_fresh_portable_evaluator() {
    let games = random_games(&[(6, 9), (15, 15), (32, 32)], 4);
    for (number, (game, mut random)) in games.enumerate() {
        let weights = match number % 2 {
            0 => Weights::embedded(game.rule()),
            _ => noise(game.rule(), &mut random).into(),
        };
        let mut position = Position::new(&game);
        let mut evaluators: Vec<_> = InstructionSet::available()
            .map(|instructions| {
                (
                    instructions,
                    Evaluator::on(instructions, &weights, &position),
                )
            })
            .collect();
        for _ in 0..50 {
            if random.random_bool(0.4) {
                let mut fresh = Evaluator::on(InstructionSet::Portable, &weights, &position);
                let expected = answers(&mut fresh, &position);
                for (instructions, evaluator) in &mut evaluators {
                    assert_eq!(answers(evaluator, &position), expected, "{instructions:?}");
                }
            }
            match position.empty_cells().iter().choose(&mut random) {
                _ if position.ply() > 0 && random.random_bool(0.4) => position.undo(),
                Some(cell) => position.make(cell),
                None => break,
            }
        }
    }
}

#[test]
fn the_value_is_the_same_in_a_mirror_and_on_a_larger_board() {
    let moves = parse_moves("j10k11m10l9k8k12l12").unwrap();
    for rule in Rule::ALL {
        let value = |size: &str, turn: fn(Point) -> Point| {
            let moves: Vec<_> = moves.iter().copied().map(turn).collect();
            let position =
                Position::new(&Game::from_moves(size.parse().unwrap(), rule, &moves).unwrap());
            Evaluator::new(&Weights::embedded(rule), &position)
                .value(&position, Danger::of(&position))
        };
        let far_from_the_edge = value("32", |Point { x, y }| Point::new(x + 4, y + 4));
        assert_ne!(far_from_the_edge, 0);
        assert_eq!(
            value("32", |Point { x, y }| Point::new(y + 5, 26 - x)),
            far_from_the_edge
        );
        assert_eq!(
            value("29x31", |Point { x, y }| Point::new(25 - x, y + 6)),
            far_from_the_edge
        );
    }
}

#[test]
fn the_two_views_of_a_cell_change_places_with_the_colours() {
    let rows = |moves: &str| {
        let game = Game::from_moves(Default::default(), Rule::Caro, &parse_moves(moves).unwrap());
        FeatureIndexer::new(Rule::Caro)
            .rows(&Position::new(&game.unwrap()), Point::new(7, 7).into())
    };
    let swapped = rows("g8h9f8i9").map(|[black, white]| [white, black]);
    assert_ne!(rows("g8h9f8i9"), swapped);
    assert_eq!(rows("h9g8i9f8"), swapped);
}

#[test]
fn on_boards_of_every_size_and_any_fill_the_integers_agree_with_the_floats() {
    let random = &mut Random::seed_from_u64(12);
    for (side, rule) in
        (Size::SHORTEST_SIDE..=Size::LONGEST_SIDE).zip(Rule::ALL.into_iter().cycle())
    {
        let size = Size::new(
            side,
            if side % 3 == 0 {
                random.random_range(5..=32)
            } else {
                side
            },
        )
        .unwrap();
        let (weights, mut position) = (
            Weights::embedded(rule),
            Position::new(&Game::new(size, rule)),
        );
        for percent in [3, 7, 15, 30, 60, 95] {
            while 100 * position.empty_count() > (100 - percent) * size.area() {
                position.make(position.empty_cells().iter().choose(random).unwrap());
                position.settle();
            }
            let (value, scores) = answers(&mut Evaluator::new(&weights, &position), &position);
            let reference = Reference::new(&weights, Variant::of(rule, position.to_move()));
            let plain = reference.answers(&position);
            let draw_chance = Evaluator::new(&weights, &position).draw_chance(&position);
            assert!((draw_chance - plain.draw_chance).abs() < 0.02);
            let check = |integer: i32, unit: i32, float: f64, slack: f64| {
                let error = (f64::from(integer) / f64::from(unit) - float).abs();
                assert!(
                    error < slack + 0.01 * float.abs(),
                    "{rule} {size} {percent}%: {integer} for {float}"
                );
            };
            check(value, VALUE_UNIT, plain.log_odds, 0.05);
            // A score is a sum of terms that may cancel, and rounding grows with the terms.
            let sizes = plain.move_scores.iter().map(|(_, float)| float.abs());
            let slack = 0.25 + 0.01 * sizes.fold(0.0, f64::max);
            for (score, (_, float)) in scores.into_iter().zip(plain.move_scores) {
                check(score, POLICY_UNIT, float, slack);
            }
        }
    }
}

#[test]
fn the_fullest_pool_there_can_be_is_shrunk_and_does_not_wrap() {
    let mut rows = RowTable::zero();
    rows.fill([i8::MAX; _]);
    let mut head: Head<i16> = Head::from_numbers(std::iter::repeat(16));
    head.value[1..].fill([0; _]);
    let weights = Weights::new(&[Rule::Caro], rows, [head]);
    let position = Position::new(&Game::new(Size::LARGEST, Rule::Caro));
    let reference = Reference::new(&weights, Variant::of(Rule::Caro, Side::Black));
    let odds = reference.answers(&position).log_odds;
    let value = Evaluator::new(&weights, &position).value(&position, Danger::None);
    assert!(value > 0 && (f64::from(value) - odds * f64::from(VALUE_UNIT)).abs() < 5.0);
}

#[test]
fn the_built_in_file_is_small_has_every_rule_and_survives_a_round_trip() {
    let file = include_bytes!("built-in.weights");
    let weights = Weights::from_bytes(file).unwrap();
    assert!(weights.encode() == file && file.len() < 5_000_000);
    for rule in Rule::ALL {
        assert!(weights.rules().contains(&rule));
        assert_eq!(Weights::embedded(rule).rules(), [rule]);
    }
}

#[test]
fn a_wrong_or_damaged_file_is_refused_with_its_cause() {
    let good = Weights::embedded(Rule::Caro).encode();
    let refusal = |bytes: &[u8]| Weights::from_bytes(bytes).err().unwrap().to_string();
    let with = |index: usize, byte| [&good[..index], &[byte], &good[index + 1..]].concat();
    assert!(refusal(b"Piskvorky 15x15").contains("not a Fivestone weights file"));
    assert!(refusal(&with(8, 9)).contains("version 9"));
    assert!(refusal(&with(500, !good[500])).contains("damaged"));
    assert!(refusal(&good[..good.len() / 2]).contains("damaged"));
    assert!(refusal(&good[..11]).contains("cut short"));
    let resealed = |mut bytes: Vec<u8>| {
        bytes.truncate(bytes.len() - 4);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        refusal(&bytes)
    };
    assert!(resealed(with(9, 64)).contains("dimensions [64, "));
    assert!(resealed(with(14, 77)).contains("rule is unknown"));
    assert!(resealed(good[..5000].to_vec()).contains("cut short"));
    assert!(resealed([&good[..], &[0]].concat()).contains("too many"));
}

/// The sample is a Caro file of format 2 with every 64th row and no checksum. Here its rows repeat.
fn format_2_file() -> Vec<u8> {
    let sample = include_bytes!("../../../tests/fixtures/weights-2.sample");
    let (header, rest) = sample.split_at(10);
    let (rows, head) = rest.split_at(359 * 32);
    let rows: Vec<_> = rows.iter().copied().cycle().take(22_954 * 32).collect();
    let mut file = [header, &rows, head].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

#[test]
fn weights_of_format_2_keep_their_checksum_and_give_the_same_answers() {
    let weights = Weights::from_bytes(&format_2_file()).unwrap();
    let summary = |weights: &Weights, moves: &str| {
        let game = Game::from_moves(Default::default(), Rule::Caro, &parse_moves(moves).unwrap());
        let position = Position::new(&game.unwrap());
        let (value, scores) = answers(&mut Evaluator::new(weights, &position), &position);
        (value, crc32fast::hash(format!("{scores:?}").as_bytes()))
    };
    let games = ["h8h7j8", "h8h7j8i8j9i7g6j7", "a1b2c1b3d1b4o15n14"];
    assert_eq!(weights.checksum(), 2_469_483_494);
    let released = [
        (-2081, 2_091_325_822),
        (-2801, 1_527_678_973),
        (-5042, 4_235_027_372),
    ];
    assert_eq!(games.map(|moves| summary(&weights, moves)), released);
    let converted = Weights::from_bytes(&weights.encode()).unwrap();
    assert_eq!(games.map(|moves| summary(&converted, moves)), released);
}
