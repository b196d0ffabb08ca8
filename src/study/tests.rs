use super::*;
use crate::engine::Engine;
use crate::{Game, Level, Limits, ReadOptions, Record, Rule, Score, Size, parse_moves};

pub(super) fn analyst(nodes: u64) -> Analyst<'static> {
    Analyst::new(
        Engine::new(),
        Limits::of_nodes(nodes),
        Box::leak(Box::new(())),
    )
}

pub(super) fn game(rule: Rule, moves: &str) -> Game {
    Game::from_moves(Size::default(), rule, &parse_moves(moves).unwrap()).unwrap()
}

/// Between two weak levels, so it is full of faults. One player passes once.
fn careless_game(rule: Rule, seed: u64) -> Game {
    let (mut game, mut engine) = (game(rule, "h8"), Engine::new());
    engine.set_seed(Some(seed));
    while !game.is_over() && game.moves().len() < 40 {
        engine.set_level(
            [Level::Beginner, Level::Medium][(seed as usize + game.to_move().index()) % 2],
        );
        let report = engine.think(&game, &Limits::default(), &mut ()).unwrap();
        game.play(report.best_move()).unwrap();
        if game.moves().len() == 3 && seed == 0 {
            game.pass();
        }
    }
    game
}

#[test]
fn a_review_never_contradicts_itself() {
    let mut remarks = 0;
    for (rule, seed) in Rule::ALL
        .into_iter()
        .flat_map(|rule| (0..3).map(move |seed| (rule, seed)))
    {
        let game = careless_game(rule, seed);
        let review = review(&game, 1000);
        assert_eq!(review.moves.len(), game.moves().len());
        for [this, next] in review
            .moves
            .array_windows()
            .filter(|[this, next]| this.side != next.side)
        {
            assert_eq!(this.after, next.before.backed_up(), "{this:?}");
        }
        for reviewed in &review.moves {
            assert_eq!(
                reviewed.best == reviewed.played,
                reviewed.before == reviewed.after,
                "{reviewed:?}"
            );
            assert!(reviewed.before >= reviewed.after, "{reviewed:?}");
            let has_remark = review
                .judgements()
                .any(|(judged, _)| judged.number == reviewed.number);
            assert!(has_remark || reviewed.before.is_loss() || !reviewed.after.is_loss());
        }
        for (reviewed, judgement) in review.judgements() {
            remarks += 1;
            assert!(
                matches!(judgement, Judgement::AllowedWin | Judgement::TurningPoint)
                    || reviewed.before.winning_chance() > 0.1
            );
            let position = game.rewound_to(reviewed.number - 1);
            let as_played = [&[reviewed.played], &reviewed.reply[..]].concat();
            for (line, score) in [
                (&reviewed.line, reviewed.before),
                (&as_played, reviewed.after),
            ] {
                if let Score::Mate(plies) = score {
                    let winner = position.clone().followed_by(line).unwrap().winner();
                    assert_eq!(
                        winner,
                        Some(if plies > 0 {
                            reviewed.side
                        } else {
                            !reviewed.side
                        }),
                        "{reviewed:?}"
                    );
                }
            }
        }
        let mut tree = Record::new(game.clone()).tree;
        review.write_into(&mut tree, game.size().into()).unwrap();
        let sgf = tree.to_sgf();
        let glyphs = sgf.matches("BM[").chain(sgf.matches("DO[]"));
        assert_eq!(glyphs.count(), review.judgements().count());
        let again = Record::read(sgf.as_bytes(), &ReadOptions::default()).unwrap();
        let kept = Review::of_tree(&again.tree).unwrap();
        assert_eq!(
            (again.game, format!("{kept:?}")),
            (game, format!("{review:?}"))
        );
    }
    assert!(remarks > 15);
}

#[test]
fn whoever_was_outplayed_gets_a_remark() {
    // White is lost from the start, resigns an even game, or runs out of time in one.
    for (file, remarks) in [
        ("(;AB[fh:ih];W[eh];B[jh])", 1),
        ("(;RU[caro]RE[B+R];B[hh];W[ii];B[gi])", 1),
        ("(;RU[caro]RE[B+T];B[hh];W[ii];B[gi])", 0),
    ] {
        let Record { game, tree, .. } =
            Record::read(file.as_bytes(), &ReadOptions::default()).unwrap();
        let mut review = review(&game, 1000);
        review.take_result(&game, &tree.facts);
        let found: Vec<_> = review
            .judgements()
            .map(|(it, kind)| (it.side, kind))
            .collect();
        assert_eq!(
            found,
            vec![(crate::Side::White, Judgement::TurningPoint); remarks],
            "{file}"
        );
    }
}

#[test]
fn a_proven_line_goes_on_to_the_five() {
    for rule in Rule::ALL {
        let game = game(rule, "a1h8a15i8o1j7o15j6a8");
        for line in analyst(100_000).lines(&game, 2) {
            if let Score::Mate(plies) = line.score {
                assert!(line.moves.len() <= plies as usize);
                assert!(game.clone().followed_by(&line.moves).unwrap().is_over());
            }
        }
    }
    let fork = game(Rule::Freestyle, "h8a1i8a15j7o1j6o15");
    let lines = analyst(5000).lines(&fork, 1);
    assert_eq!((lines[0].score, lines[0].moves.len()), (Score::Mate(5), 5));
}

#[test]
fn the_defences_to_an_open_three_are_its_ends() {
    let three = game(Rule::Freestyle, "f15o1g15h1h15");
    let (lines, unscored) = analyst(100_000).defences(&three);
    let mut moves: Vec<_> = lines.iter().map(|line| line.moves[0]).collect();
    moves.sort();
    assert_eq!((moves, unscored), (parse_moves("e15 i15").unwrap(), vec![]));

    let open_four = game(Rule::Freestyle, "f15o1g15h1h15a1i15");
    assert!(analyst(100_000).defences(&open_four).0.is_empty());
}
