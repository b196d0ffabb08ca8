use std::collections::HashSet;
use std::mem;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use super::fixtures::{Drawing, random_games};
use super::*;

/// The rules under which X wins by playing `*`.
fn winning_rules(text: &str) -> Vec<u8> {
    let drawing = Drawing::new(text);
    let wins = |&rule: &Rule| {
        let mut game = drawing.game(rule, Side::Black);
        game.play(drawing.marked('*')[0]).is_ok() && game.outcome().is_some()
    };
    Rule::ALL.into_iter().filter(wins).map(Rule::code).collect()
}

#[test]
fn each_rule_has_its_own_wins() {
    assert_eq!(winning_rules(".XX*XX."), [0, 1, 8, 9, 4]);
    assert_eq!(winning_rules("OXX*XXO"), [0, 1, 4]);
    assert_eq!(winning_rules("OXX*XXXO"), [0, 8]);
    assert_eq!(winning_rules("O.XX*XXO"), [0, 1, 8, 9, 4]);
    assert_eq!(winning_rules(".XX*X.X"), [0_u8; 0]);
}

#[test]
fn the_edge_and_dead_stones_block_nothing() {
    assert_eq!(winning_rules("XX*XXO").len(), 5);
    assert_eq!(winning_rules("#XX*XXO").len(), 5);
    assert_eq!(winning_rules("XX*#XX"), [0_u8; 0]);
}

#[test]
fn white_wins_renju_with_six() {
    let drawing = Drawing::new("OO*OOO.");
    let mut game = drawing.game(Rule::Renju, Side::White);
    game.play(drawing.marked('*')[0]).unwrap();
    let row = (0..6).map(|x| Point::new(x, 0)).collect();
    assert_eq!(
        game.outcome(),
        Some(&Outcome::Win {
            winner: Side::White,
            row
        })
    );
}

#[test]
fn renju_forbids_exactly_the_marked_points() {
    let boards = [
        "XX*XXX.",
        "X.X*X.X",
        ". . . . . . . .
         . . . . . . . .
         . . * X X . . .
         . . X . O . . .
         . . X O . . . .
         . . . . . . . .
         . . . . . . . .",
        // One of the threes has no room to become a straight four.
        ". . . . . . . .
         . . . . . . . .
         O . . X X . O .
         . . X . O . . .
         . . X O . . . .
         . . . . . . . .
         . . . . . . . .",
    ];
    for text in boards {
        let drawing = Drawing::new(text);
        let game = drawing.game(Rule::Renju, Side::Black);
        let fouls: Vec<_> = game
            .size()
            .points()
            .filter(|&point| game.is_forbidden(point))
            .collect();
        assert_eq!(fouls, drawing.marked('*'), "{text}");
    }
}

#[test]
fn a_full_board_is_a_draw_until_a_move_is_undone() {
    let drawing = Drawing::new("XXOOX\nOOXXO\nXXOOX\nOOXXO\nXXOO*");
    let mut game = drawing.game(Rule::Freestyle, Side::Black);
    let before = game.clone();
    game.play(Point::new(4, 4)).unwrap();
    assert_eq!(game.outcome(), Some(&Outcome::Draw));
    assert_eq!(game.undo(), Some(Point::new(4, 4)));
    assert_eq!(game, before);
    assert_eq!(game.undo(), None);
}

#[test]
fn rules_are_read_by_name_and_by_bit_mask() {
    let read = |text: &str| text.parse().ok();
    assert_eq!(read(" CARO-exact "), Some(Rule::CaroExact));
    assert_eq!(read("2"), Some(Rule::Freestyle));
    assert_eq!(read("10"), Some(Rule::Caro));
    assert_eq!(read("13"), Some(Rule::Renju));
    assert_eq!(read("16"), None);
    assert_eq!(read("-1"), None);
}

#[test]
fn sizes_are_read_within_their_limits() {
    assert_eq!("30 X 12".parse().ok(), Size::new(30, 12));
    assert_eq!("15 15".parse().ok(), Size::new(15, 15));
    for text in ["4", "33", "15x", "", "271"] {
        assert!(text.parse::<Size>().is_err(), "{text}");
    }
}

#[test]
fn moves_are_read_in_every_spelling() {
    let moves = [Point::new(7, 7), Point::new(8, 11)];
    for text in ["h8i12", "\u{feff} H8, I12\r\n", "7,7 8, 11"] {
        assert_eq!(parse_moves(text).unwrap(), moves, "{text}");
    }
    assert_eq!(format_moves(&moves, Size::default()), "h8i12");
    assert_eq!(format_moves(&moves, Size::new(27, 15).unwrap()), "7,7 8,11");
}

#[test]
fn a_bad_move_is_named_by_its_number() {
    assert!(
        parse_moves("h8i0")
            .unwrap_err()
            .to_string()
            .starts_with("move 2:")
    );
    let error = Game::from_moves(Size::default(), Rule::Caro, &parse_moves("h8i9h8").unwrap());
    assert_eq!(
        error.unwrap_err().to_string(),
        "move 3 (h8): its point is already taken"
    );
}

#[test]
fn a_printed_board_reads_back_however_it_is_saved() {
    for (game, _) in random_games(&[(5, 7), (15, 15), (26, 6), (32, 32)], 8) {
        let printed = game.to_string();
        let saved = format!("\u{feff}\n{}\n", printed.to_lowercase()).replace('\n', "\r\n");
        for text in [&printed, &saved] {
            let read = Game::from_diagram(text, game.rule(), game.to_move()).unwrap();
            assert_eq!(read.to_string(), printed);
        }
    }
}

#[test]
fn a_bad_diagram_is_refused_by_cause() {
    for (text, cause) in [
        (".....\n..?..", "line 2: \"..?..\" is not a row"),
        (".....\n\n....", "line 3: it has 4 points"),
        (".....", "\"5x1\" is not a board size"),
        ("", "not a board size"),
    ] {
        let error = Game::from_diagram(text, Rule::Caro, Side::Black).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn black_loses_with_only_fouls_left() {
    let drawing = Drawing::new("XXX*XXO\nOOXXOXX\nOOOXOOX\nXOXOOOO\nXXXOOOX");
    let game = drawing.game(Rule::Renju, Side::Black);
    assert_eq!(game.outcome(), Some(&Outcome::OnlyFouls));
    assert_eq!((game.is_over(), game.winner()), (true, Some(Side::White)));

    // A game file may go on with the foul, or with a pass.
    let foul = drawing.marked('*')[0];
    let mut fouled = game.clone().replay(&[Some(foul)]).unwrap();
    assert_eq!(fouled.outcome(), Some(&Outcome::Foul));
    fouled.undo();
    assert_eq!(fouled, game);
    assert_eq!(game.replay(&[None]).unwrap().outcome(), None);

    let game = drawing.game(Rule::Renju, Side::White);
    assert_eq!((game.is_over(), game.winner()), (false, None));
}

#[test]
fn a_game_has_an_outcome_exactly_when_no_move_is_left() {
    let (mut outcomes, mut random) = (HashSet::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    let size = Size::new(7, 5).unwrap();
    for _ in 0..300 {
        let mut game = Game::new(size, Rule::Renju);
        loop {
            let next = game.legal_moves().choose(&mut random);
            assert_eq!(game.outcome().is_none(), next.is_some(), "{game}");
            assert_eq!(game.is_over(), next.is_none(), "{game}");
            let is_won = game.outcome().is_some_and(|it| *it != Outcome::Draw);
            assert_eq!(game.winner().is_some(), is_won, "{game}");
            let Some(point) = next else { break };
            game.play(point).unwrap();
        }
        outcomes.extend(game.outcome().map(mem::discriminant));
    }
    assert_eq!(outcomes.len(), 3, "a win, a draw and only fouls all occur");
}

#[test]
fn movers_alternate_from_whoever_began() {
    let mut game = Drawing::new("X....").game(Rule::Caro, Side::White);
    for x in 1..4 {
        game.play(Point::new(x, 0)).unwrap();
        assert_eq!(game.mover(0), Side::White);
        assert_eq!(
            Some(game.mover(usize::from(x) - 1)),
            game.owner(Point::new(x, 0))
        );
    }
}
