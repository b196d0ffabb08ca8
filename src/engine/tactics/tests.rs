use super::*;
use crate::engine::board::pattern::Class;
use crate::engine::board::{Cell, Position};
use crate::rules::fixtures::{Drawing, random_games};
use crate::rules::{DIRECTIONS, Game, Outcome, Point, Rule, Side};

const SIZES: [(u8, u8); 4] = [(6, 6), (7, 8), (9, 9), (12, 6)];

/// Where O can answer X's threat on a single line, drawn back onto it.
fn parries(line: &str, rule: Rule) -> String {
    let position = Position::new(&Drawing::new(line).game(rule, Side::White));
    let danger = Danger::of(&position);
    if danger == Danger::None {
        return "no threat".into();
    }
    let replies = replies(&position, danger);
    let mark = |(x, drawn)| {
        if replies.contains(Point::new(x, 0).into()) {
            '*'
        } else {
            drawn
        }
    };
    (0..).zip(line.chars()).map(mark).collect()
}

#[test]
fn caro_has_its_own_threats_and_parries() {
    let cases = [
        ("OXXXX....", "OXXXX*...", "OXXXX**.."),
        ("XXXX.....", "XXXX*....", "XXXX*...."),
        ("#XXXX....", "#XXXX*...", "#XXXX*..."),
        ("OXXXX.O", "OXXXX*O", "no threat"),
        ("O.XXXX...", "O.XXXX...", "O.XXXX*.."),
        ("O.XXXX.O", "O.XXXX.O", "O*XXXX*O"),
        ("OXXXX.X..", "OXXXX*X..", "OXXXX*X.."),
        ("....XXX....", "...*XXX*...", "..**XXX**.."),
        ("O.XXX....", "O*XXX**..", "no threat"),
    ];
    for (line, freestyle, caro) in cases {
        assert_eq!(parries(line, Rule::Freestyle), freestyle);
        assert_eq!(parries(line, Rule::Caro), caro);
    }
    assert_eq!(parries("OXXXX.X..", Rule::CaroExact), "no threat");
}

fn makes_five(game: &mut Game, point: Point) -> bool {
    game.play(point).is_ok() && {
        let won = matches!(game.outcome(), Some(Outcome::Win { .. }));
        game.undo();
        won
    }
}

fn after<Answer>(game: &mut Game, point: Point, ask: impl FnOnce(&mut Game) -> Answer) -> Answer {
    game.play(point).unwrap();
    let answer = ask(game);
    game.undo();
    answer
}

fn has_five(game: &mut Game) -> bool {
    // A five touches a stone of its own, which spares the referee most of the board.
    let own = Some(game.to_move().into());
    game.size().points().any(|point| {
        let mut around = DIRECTIONS
            .iter()
            .flat_map(|&step| [point.step(step, 1), point.step(step, -1)]);
        around.any(|next| game.stone(next) == own) && makes_five(game, point)
    })
}

/// The referee checks that `point` wins within `plies` against every legal reply. The fast code
/// only suggests the attacker's next move.
fn confirms(game: &mut Game, point: Point, plies: usize) -> bool {
    if makes_five(game, point) {
        return true;
    }
    plies >= 3
        && after(game, point, |game| {
            let defences: Vec<_> = game.legal_moves().collect();
            game.outcome() != Some(&Outcome::Draw)
                && defences
                    .into_iter()
                    .all(|defence| loses(game, defence, plies - 1))
        })
}

fn loses(game: &mut Game, defence: Point, plies: usize) -> bool {
    after(game, defence, |game| {
        has_five(game)
            || game.outcome().is_none() && {
                let mut position = Position::new(game);
                let likeliest = vcf(&mut position, u64::MAX).map(|win| win.cell);
                let mut tries = likeliest
                    .into_iter()
                    .chain(fours(&position, game.to_move()).iter());
                tries.any(|cell| position.is_legal(cell) && confirms(game, cell.point(), plies - 1))
            }
    })
}

#[test]
fn five_parries_are_exactly_the_moves_that_stop_every_five() {
    let mut checked = 0;
    for (mut game, _) in random_games(&SIZES, 4000) {
        let position = Position::new(&game);
        if Danger::of(&position) != Danger::Five || position.has(game.to_move(), Class::Five) {
            continue;
        }
        let mut found: Vec<_> = five_parries(&position)
            .filter(|&cell| position.is_legal(cell))
            .collect();
        found.sort();
        let moves: Vec<_> = game.legal_moves().collect();
        let stops = moves
            .into_iter()
            .filter(|&point| !after(&mut game, point, has_five));
        assert_eq!(found, stops.map(Cell::from).collect::<Vec<_>>(), "{game:?}");
        checked += 1;
    }
    assert!(checked > 200, "{checked}");
}

#[test]
fn static_wins_and_wins_by_fours_hold_against_every_defence() {
    let mut by_plies = [0; 4];
    for (mut game, _) in random_games(&SIZES, 2000) {
        let mut position = Position::new(&game);
        let win = vcf(&mut position, u64::MAX);
        assert_eq!(win.is_some_and(|win| win.plies == 1), has_five(&mut game));
        if let Some(win) = win.filter(|win| win.plies <= 9) {
            assert!(
                confirms(&mut game, win.cell.point(), win.plies),
                "{win:?} in {game:?}"
            );
            by_plies[(win.plies / 2).min(3)] += 1;
        }
    }
    assert!(by_plies.iter().all(|&count| count > 10), "{by_plies:?}");
}

#[test]
fn every_move_outside_the_replies_loses() {
    let mut by_danger = [0; 4];
    for (mut game, _) in random_games(&SIZES, 2000) {
        let position = Position::new(&game);
        let danger = Danger::of(&position);
        let Some(plies) = danger.plies().filter(|_| !has_five(&mut game)) else {
            continue;
        };
        // Fives and open fours are far commoner than four-threes, and slow to check.
        if by_danger[danger as usize] >= 100 {
            continue;
        }
        let replies = replies(&position, danger);
        let others: Vec<_> = game
            .legal_moves()
            .filter(|&point| !replies.contains(point.into()))
            .collect();
        for point in others {
            assert!(
                loses(&mut game, point, plies),
                "{point} against {danger:?} in {game:?}"
            );
        }
        by_danger[danger as usize] += 1;
    }
    assert!(
        by_danger[1..].iter().all(|&count| count > 20),
        "{by_danger:?}"
    );
}

#[test]
fn a_four_three_does_not_win_when_the_block_is_a_counter_four() {
    let board = |last_row| {
        let rows = "O X X X * . . .\n. . . . X O . .\n. . . . X O . .\n";
        Drawing::new(&format!(
            "{0}{0}{rows}{last_row}\n{0}{0}",
            ". . . . . . . .\n"
        ))
    };
    let win =
        |drawing: Drawing| static_win(&Position::new(&drawing.game(Rule::Freestyle, Side::Black)));
    let fork = board(". . . . . . . .").marked('*')[0].into();
    assert_eq!(
        win(board(". . . . . . . .")),
        Some(Win {
            cell: fork,
            plies: 5
        })
    );
    assert_eq!(win(board(". . . . . O . .")), None);
}
