use rand::RngExt;
use rand::seq::IteratorRandom;

use super::*;
use crate::game::Rule;
use crate::game::fixtures::random_games;

#[test]
fn the_evaluator_gives_the_sum_of_the_features_after_any_moves_and_undos() {
    for (game, mut random) in random_games(&[(6, 9), (15, 15), (20, 20)], 10) {
        let weights = Weights::embedded(game.rule());
        let weight = |feature: usize| i32::from(weights.list()[feature]);
        let mut position = Position::new(&game);
        let mut evaluator = Evaluator::new(&weights, &position);
        for _ in 0..60 {
            let Some(cell) = position.empty_cells().iter().choose(&mut random) else {
                break;
            };
            let danger = Danger::of(&position);
            let section = Section::of(&position, danger);
            let sum: i32 = section.value_features(&position).map(weight).sum();
            if random.random_bool(0.4) && sum.abs() < 25_000 {
                assert_eq!(evaluator.value(&position, danger), sum / VALUE_UNIT);
            }
            let score: i32 = section
                .policy_features(&position, cell)
                .map(weight)
                .iter()
                .sum();
            assert_eq!(evaluator.move_scorer(&position, danger)(cell), score);
            match random.random_range(0..10) {
                0..4 if position.ply() > 0 => position.undo(),

                _ => position.make(cell),
            }
        }
    }
}

#[test]
fn each_embedded_file_is_for_its_rule_and_survives_a_round_trip() {
    for rule in Rule::ALL {
        let weights = Weights::embedded(rule);
        assert_eq!(weights.rule(), rule);
        assert_eq!(
            Weights::decode(&weights.encode()).unwrap().list(),
            weights.list()
        );
    }
}

#[test]
fn a_wrong_or_damaged_file_is_refused_with_its_cause() {
    let good = Weights::embedded(Rule::Caro).encode();
    let refusal = |bytes: &[u8]| Weights::decode(bytes).err().unwrap().to_string();
    let with = |place: usize, byte| [&good[..place], &[byte], &good[place + 1..]].concat();
    assert!(refusal(b"Piskvorky 15x15").contains("not a Fivestone weights file"));
    assert!(refusal(&with(8, 9)).contains("version 9"));
    assert!(refusal(&with(500, !good[500])).contains("damaged"));
    assert!(refusal(&good[..good.len() / 2]).contains("damaged"));
    assert!(refusal(&good[..11]).contains("cut short"));
}
