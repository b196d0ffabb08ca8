use super::puzzle::PuzzleTask;
use super::tests::{analyst, game};
use super::{AnalysisBoard, Edit, Review, Way, review};
use crate::formats::tree::Glyph;
use crate::rules::{Mark, Rule, Size, parse_moves};
use crate::{ReadOptions, Record};

fn board(file: &str) -> AnalysisBoard {
    let tree = Record::read(file.as_bytes(), &ReadOptions::default())
        .unwrap()
        .tree;
    let node = tree.main_end();
    AnalysisBoard { tree, node }
}

fn play(board: &mut AnalysisBoard, moves: &str) {
    for point in parse_moves(moves).unwrap() {
        board.edit(Edit::Play(point)).unwrap();
    }
}

/// The SGF after its rule, on one line.
fn text(board: &AnalysisBoard) -> String {
    board
        .tree
        .to_sgf()
        .replace('\n', "")
        .split_once("RU[freestyle]")
        .unwrap()
        .1
        .into()
}

#[test]
fn a_move_after_a_game_is_a_variation_until_it_is_promoted() {
    let mut board = board("a1 b2");
    play(&mut board, "c3 d4");
    board.go(Way::Game);
    play(&mut board, "e5");
    assert_eq!(text(&board), ";B[aa];W[bb](;)(;B[cc];W[dd])(;B[ee]))");
    board.edit(Edit::Promote).unwrap();
    assert_eq!(text(&board), ";B[aa];W[bb](;)(;B[ee])(;B[cc];W[dd]))");
    let mut promoted = board.clone();
    promoted.edit(Edit::MakeMainLine).unwrap();
    assert_eq!(text(&promoted), ";B[aa];W[bb](;B[ee])(;B[cc];W[dd]))");
    for _ in 0..2 {
        board.edit(Edit::Delete).unwrap();
        board.go(Way::Alternative);
    }
    assert_eq!(text(&board), ";B[aa];W[bb])");
}

#[test]
fn on_an_empty_board_the_moves_make_the_game_and_its_result() {
    let mut board = board("(;)");
    play(&mut board, "a1a2b1b2c1c2d1d2e1");
    assert!(text(&board).starts_with("RE[B+]FSDRAFT[1];B[aa];W[ab]"));
    board.edit(Edit::Delete).unwrap();
    assert_eq!(
        (
            board.tree.game().unwrap().moves().len(),
            board.tree.facts.result
        ),
        (8, None)
    );
}

#[test]
fn stones_that_are_set_up_leave_the_moves_alone() {
    let put = |name: &str, mark| Edit::Put {
        point: name.parse().unwrap(),
        mark,
    };
    let mut board = board("a1 b2 c3");
    board.go(Way::Back);
    for edit in [
        put("a1", Some(Mark::O)),
        put("b2", None),
        Edit::GiveMove(Mark::O),
    ] {
        board.edit(edit).unwrap();
    }
    play(&mut board, "e5");
    board.go(Way::Back);
    board.edit(put("f6", Some(Mark::X))).unwrap();
    assert_eq!(
        text(&board),
        ";B[aa];W[bb](;B[cc])(;AW[aa]AE[bb]PL[W](;W[ee])(;AB[ff]PL[W])))"
    );
    assert!(board.edit(Edit::Size(Size::new(5, 5).unwrap())).is_err());
}

#[test]
fn an_illegal_variation_can_be_seen_and_deleted_but_not_promoted() {
    let mut board = board("(;B[aa](;W[bb];B[cc])(;W[aa];B[dd]))");
    for way in [Way::Back, Way::Alternative, Way::End] {
        board.go(way);
    }
    assert!(board.position().is_err() && board.last_legal_position().moves().len() == 1);
    assert!(board.clone().edit(Edit::MakeMainLine).is_err());
    board.go(Way::Back);
    board.edit(Edit::Delete).unwrap();
    assert_eq!(text(&board), ";B[aa];W[bb];B[cc])");
}

#[test]
fn a_second_review_replaces_the_first_and_leaves_what_people_wrote() {
    let mut board = board("a1 a15 b1 b15 c1 c15 d1 d15 o8 e15");
    board.go(Way::Back);
    board.edit(Edit::Comment("Oops".into())).unwrap();
    let found = review(&board.tree.game().unwrap(), 1000);
    let reviewed = |board: &mut AnalysisBoard| {
        found
            .write_into(&mut board.tree, Size::default().into())
            .unwrap();
        board.tree.to_sgf()
    };
    let once = reviewed(&mut board);
    assert!(
        once.contains("B[oh]BM[2]C[Oops\n\nMove 9, X o8, missed a win"),
        "{once}"
    );
    assert_eq!(reviewed(&mut self::board(&once)), once);

    let mut marked = board.clone();
    marked.edit(Edit::Glyph(Some(Glyph::Bad))).unwrap();
    for (mut board, end) in [(board, "B[oh]C[Oops]"), (marked, "B[oh]BM[1]C[Oops]")] {
        board.edit(Edit::Rule(Rule::Caro)).unwrap();
        assert!(board.tree.to_sgf().contains(end) && Review::of_tree(&board.tree).is_none());
    }
}

#[test]
fn a_puzzle_takes_every_move_that_does_the_job() {
    let three = "f15o1g15h1h15";
    for (moves, task, answers) in [
        (format!("{three}a1"), PuzzleTask::Win, "e15 i15"),
        (three.into(), PuzzleTask::Resist, "e15 i15"),
        ("a1o1b1o3c1o5d1".into(), PuzzleTask::Hold, "e1"),
    ] {
        let (position, answers) = (game(Rule::Freestyle, &moves), parse_moves(answers).unwrap());
        for point in parse_moves("e15 i15 e1 o9").unwrap() {
            let (is_right, line) = task
                .attempt(&position, point, &mut analyst(20_000))
                .unwrap();
            assert_eq!(is_right, answers.contains(&point), "{moves} {point}");
            assert!(position.clone().followed_by(&line.moves).is_ok());
        }
    }
}
