//! No run of lines makes the engine panic, hang or play an illegal move.

use fivestone::{Game, Point, Rule, Side, Size, Stone};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::brain::{Brain, answers, is_move};

const LEVELS: [&str; 6] = ["beginner", "easy", "medium", "hard", "expert", "master"];

fn noise(random: &mut Random) -> Vec<u8> {
    const WORDS: [&str; 34] = [
        "START",
        "START 6",
        "RECTSTART",
        "RESTART",
        "BEGIN",
        "BEGIN",
        "TURN",
        "TURN",
        "BOARD",
        "YXBOARD",
        "SWAP2BOARD",
        "DONE",
        "DONE",
        "DONE",
        "TAKEBACK",
        "PLAY",
        "ABOUT",
        "YXSTOP",
        "YXNBEST",
        "YXSHOWFORBID",
        "YXSHOWINFO",
        "YXHASHCLEAR",
        "INFO rule",
        "INFO level",
        "INFO timeout_turn",
        "INFO time_left",
        "INFO timeout_match",
        "INFO time_increment",
        "INFO max_depth",
        "INFO max_memory",
        "INFO hash_size",
        "INFO show_detail",
        "INFO pondering",
        "",
    ];
    const VALUES: [&str; 12] = [
        "",
        "0",
        "1",
        "4",
        "8",
        "9",
        "-1",
        "32",
        "18446744073709551615",
        "auto",
        "expert",
        "1e9",
    ];
    let mut line = WORDS.choose(random).unwrap().as_bytes().to_vec();
    let (x, y) = (random.random_range(0..7), random.random_range(0..7));
    line.push(b' ');
    line.extend(match random.random_range(0..10) {
        0..4 => VALUES.choose(random).unwrap().as_bytes().to_vec(),
        4..7 => format!("{x},{y}").into(),
        7..9 => format!("{x},{y},{}", random.random_range(0..5)).into(),
        _ => (0..x).map(|_| random.random()).collect(),
    });
    line.push(b'\n');
    line
}

#[test]
fn noise_gets_only_well_formed_answers_and_the_engine_listens_to_the_end() {
    for seed in 0..30 {
        let mut random = Random::seed_from_u64(seed);
        let script: Vec<u8> = (0..400)
            .flat_map(|_| noise(&mut random))
            .chain(*b"DONE\nABOUT\n")
            .collect();
        let answers = answers(script);
        assert!(answers.last().unwrap().starts_with("name="), "seed {seed}");
        for answer in answers {
            let is_known = ["ERROR ", "UNKNOWN ", "FORBID ", "name="]
                .iter()
                .any(|start| answer.starts_with(start));
            assert!(
                is_known || answer == "OK" || answer == "SWAP" || answer.split(' ').all(is_move),
                "seed {seed}: {answer}"
            );
        }
    }
}

/// The engine's stones are listed with 1, as in `BOARD`.
fn position(size: Size, rule: Rule, stones: &[(Point, u8)]) -> Game {
    let count = |field| stones.iter().filter(|stone| stone.1 == field).count();
    let first = stones
        .iter()
        .find(|stone| stone.1 != 3)
        .map(|stone| stone.1);
    let is_black = count(1) == count(2) || (count(1) + 1 != count(2) && first == Some(1));
    let side = if is_black { Side::Black } else { Side::White };
    let colour = |field| [side.into(), (!side).into(), Stone::Dead][usize::from(field) - 1];
    Game::from_stones(
        size,
        rule,
        stones.iter().map(|&(point, field)| (point, colour(field))),
        side,
    )
    .unwrap()
}

#[test]
fn every_move_is_legal_whatever_commands_came_before() {
    let mut brain = Brain::new();
    let mut moves = 0;
    for seed in 0..150 {
        let mut random = Random::seed_from_u64(seed);
        let size = Size::new(
            random.random_range(5..10),
            *[5, 7, 9, 32].choose(&mut random).unwrap(),
        )
        .unwrap();
        assert_eq!(
            brain.ask(format!(
                "INFO max_node 200\nINFO seed {seed}\nRECTSTART {},{}\n",
                size.width(),
                size.height()
            )),
            "OK"
        );
        let mut stones: Vec<(Point, u8)> = Vec::new();
        for _ in 0..30 {
            let rule: Rule = ["0", "1", "4", "4", "8", "9"]
                .choose(&mut random)
                .unwrap()
                .parse()
                .unwrap();
            brain.send(format!(
                "INFO rule {rule}\nINFO level {}\n",
                LEVELS.choose(&mut random).unwrap()
            ));
            let point = Point::new(
                random.random_range(0..=size.width()),
                random.random_range(0..size.height()),
            );
            let taken = stones.iter().position(|stone| stone.0 == point);
            let mut wanted = stones.clone();
            wanted.push((point, 2));
            let request = match (random.random_range(0..5), taken) {
                (0, Some(place)) => {
                    stones.remove(place);
                    assert_eq!(brain.ask(format!("TAKEBACK {point}\n")), "OK");
                    continue;
                }
                (1, None) => {
                    wanted.last_mut().unwrap().1 = random.random_range(1..=3);
                    let listed: String = wanted
                        .iter()
                        .map(|(point, field)| format!("{point},{field}\n"))
                        .collect();
                    format!("BOARD\n{listed}DONE\n")
                }
                _ => format!("TURN {point}\n"),
            };
            let answer = brain.ask(request);
            if taken.is_some() || !size.contains(point) || wanted.len() == size.points().count() {
                assert!(answer.starts_with("ERROR "), "seed {seed}: {answer}");
                continue;
            }
            let (game, played) = (position(size, rule, &wanted), answer.parse().unwrap());
            let must_foul = size.points().all(|point| game.check(point).is_err());
            assert!(
                game.check(played).is_ok() || (must_foul && game.is_forbidden(played)),
                "seed {seed}: {played} in {game:?}"
            );
            stones = wanted;
            stones.push((played, 1));
            moves += 1;
        }
    }
    assert!(moves > 2000, "{moves}");
}
