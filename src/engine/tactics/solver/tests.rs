use rand::seq::{IteratorRandom, SliceRandom};

use super::*;
use crate::rules::fixtures::random_games;
use crate::rules::{Game, Outcome, Point, Stone};

/// The same question, put to the referee alone, with every empty point tried for both sides.
struct BruteForce {
    threats: Attack,
    known: FxHashMap<Vec<Option<Stone>>, bool>,
}

/// Stones are added out of turn and without regard to fouls.
fn with(game: &Game, stone: Option<(Point, Stone)>, to_move: Side) -> Game {
    let stones = game.stones().chain(stone);
    Game::from_stones(game.size(), game.rule(), stones, to_move).unwrap()
}

fn children(game: &Game) -> impl Iterator<Item = Game> {
    game.legal_moves().map(|point| {
        let mut child = game.clone();
        child.play(point).unwrap();
        child
    })
}

fn is_won(game: &Game) -> bool {
    matches!(game.outcome(), Some(Outcome::Win { .. }))
}

fn has_five(game: &Game) -> bool {
    children(game).any(|child| is_won(&child))
}

impl BruteForce {
    fn threatens(&self, game: &Game) -> bool {
        let attacker = !game.to_move();
        let is_open_four = |game: Game| {
            let mut empty = game
                .size()
                .points()
                .filter(|&point| game.stone(point).is_none());
            has_five(&with(&game, None, attacker))
                && empty.all(|point| {
                    has_five(&with(&game, Some((point, (!attacker).into())), attacker))
                })
        };
        let passed = with(game, None, attacker);
        has_five(&passed) || (self.threats == Attack::Vct && children(&passed).any(is_open_four))
    }

    fn wins(&mut self, game: &Game) -> bool {
        let stones: Vec<_> = game
            .size()
            .points()
            .map(|point| game.stone(point))
            .collect();
        if let Some(&wins) = self.known.get(&stones) {
            return wins;
        }
        let wins = has_five(game)
            || children(game).any(|attacked| {
                !has_five(&attacked)
                    && self.threatens(&attacked)
                    && children(&attacked).all(|defended| self.wins(&defended))
            });
        self.known.insert(stones, wins);
        wins
    }
}

/// Positions with so few empty cells that brute force can cope. For each rule there are wins by
/// fours and wins that need a three; and each of those again after its first move, and with a
/// further defending stone, which may or may not spoil it.
pub(crate) fn small_problems() -> Vec<Game> {
    const MOST_CELLS: usize = 11;
    const OF_EACH_KIND: usize = 4;
    let first_move = |game: &Game, threats| match solve(&mut Position::new(game), threats, 500) {
        Solution::Win(line) if line.len() >= 5 => Some(line[0]),
        _ => None,
    };
    let mut counts = [[0; 2]; 5];
    let mut problems = Vec::new();
    for (mut game, mut random) in random_games(&[(7, 7), (8, 8)], 2000) {
        let by_fours = first_move(&game, Attack::Vcf).is_some();
        let threats = if by_fours { Attack::Vcf } else { Attack::Vct };
        let count = &mut counts[game.rule() as usize][usize::from(by_fours)];
        if *count == OF_EACH_KIND || first_move(&game, threats).is_none() {
            continue;
        }
        let mut empty: Vec<_> = game
            .size()
            .points()
            .filter(|&point| game.stone(point).is_none())
            .collect();
        empty.shuffle(&mut random);
        let mut left = empty.len();
        for point in empty {
            let smaller = with(&game, Some((point, Stone::Dead)), game.to_move());
            if left > MOST_CELLS && first_move(&smaller, threats).is_some() {
                (game, left) = (smaller, left - 1);
            }
        }
        if left <= MOST_CELLS {
            *count += 1;
            let (us, point) = (
                game.to_move(),
                game.legal_moves().choose(&mut random).unwrap(),
            );
            problems.push(with(&game, Some((point, (!us).into())), us));
            problems.push(with(
                &game,
                Some((first_move(&game, threats).unwrap(), us.into())),
                !us,
            ));
            problems.push(game);
        }
    }
    assert_eq!(counts, [[OF_EACH_KIND; 2]; 5]);
    problems
}

#[test]
fn the_solver_agrees_with_brute_force_in_every_rule() {
    for game in small_problems() {
        for threats in [Attack::Vcf, Attack::Vct] {
            let expected = BruteForce {
                threats,
                known: FxHashMap::default(),
            }
            .wins(&game);
            match solve(&mut Position::new(&game), threats, u64::MAX) {
                Solution::Win(line) => {
                    let mut played = game.clone();
                    line.iter().for_each(|&point| played.play(point).unwrap());
                    assert!(
                        expected && is_won(&played) && line.len() % 2 == 1,
                        "{threats:?} in {game:?}"
                    );
                }
                solution => assert_eq!(
                    (expected, solution),
                    (false, Solution::NoWin),
                    "{threats:?} in {game:?}"
                ),
            }
        }
    }
}
