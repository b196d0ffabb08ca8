//! Wins, draws, the rules, undo and hints.

use ratatui::style::Modifier;
use tempfile::tempdir;

use super::user::{User, X_WINS, against, friends};
use crate::session::SettingChanges;
use crate::{Level, Rule, Side, Size};

#[test]
fn a_win_is_struck_through_and_counted_once_however_often_it_is_undone() {
    let home = tempdir().unwrap();
    let mut user = User::start(home.path(), friends(Rule::Freestyle));
    user.play(X_WINS).sees("X wins!").sees("─X─X─X─X─X─");
    assert!(user.cell("i8").modifier.contains(Modifier::CROSSED_OUT));
    assert!(!user.cell("i9").modifier.contains(Modifier::CROSSED_OUT));
    user.play("a1").sees("The game is over").sees("X 1, O 0");
    user.press("u").sees("X to move").sees("X 0, O 0");
    user.play("g8").sees("X 1, O 0");
    user.press("n").does_not_see("Move").sees("X 1, O 0");
    user.play("a1")
        .play(X_WINS)
        .sees("O wins!")
        .sees("X 1, O 1");
}

#[test]
fn a_draw_is_announced_and_not_counted() {
    let home = tempdir().unwrap();
    let changes = SettingChanges {
        size: Size::new(5, 5),
        ..friends(Rule::Freestyle)
    };
    User::start(home.path(), changes)
        .play("a1 c1 b1 d1 e1 a2 c2 b2 d2 e2 a3 c3 b3 d3 e3 a4 c4 b4 d4 e4 a5 c5 b5 d5 e5")
        .sees("A draw")
        .sees("X 0, O 0");
}

#[test]
fn a_row_that_does_not_count_is_explained() {
    let blocked = "h8 g8 i8 m8 j8 a1 k8 a3 l8";
    let six = "h8 a1 i8 a3 j8 a5 k8 a7 m8 a9 l8";
    for (rule, moves, words) in [
        (Rule::Caro, blocked, "five at l8 does not count: both ends"),
        (Rule::Freestyle, blocked, "X wins!"),
        (
            Rule::Standard,
            six,
            "does not count: it is longer than five",
        ),
        (Rule::Caro, six, "X wins!"),
    ] {
        let home = tempdir().unwrap();
        let mut user = User::start(home.path(), friends(rule));
        user.play(moves).sees(words);
        assert_ne!(user.can_read("O to move"), user.can_read("X wins!"));
        assert_eq!(user.can_read("O to move"), user.can_read("does not count"));
    }
}

#[test]
fn a_blocked_five_is_still_explained_after_the_computers_reply() {
    let home = tempdir().unwrap();
    let mut user = User::start(home.path(), friends(Rule::Caro));
    user.play("h8 g8 i8 m8 j8 a1 k8 a3");
    let mut user = user.hand_over_to_easy();
    user.play("l8")
        .sees("Move 10: O")
        .sees("both ends are blocked");
}

#[test]
fn a_forbidden_point_is_marked_and_refused_to_black_alone() {
    let home = tempdir().unwrap();
    let mut user = User::start(home.path(), friends(Rule::Renju));
    user.play("f8 a1 g8 a3 h6 a5 h7 a7");
    assert_eq!(user.cell("h8").symbol(), "!");
    user.play("h8").sees("h8 is forbidden").sees("X to move");
    user.play("f8").sees("f8 is taken").play("o15");
    assert_eq!(user.cell("h8").symbol(), "·");
    user.play("h8").sees("Move 10: O h8");
}

#[test]
fn a_loss_to_the_computer_is_counted() {
    let home = tempdir().unwrap();
    let mut user = User::start(home.path(), against(Level::Medium));
    for corner in "a1 o1 a15 o15 a4 o4 a12 o12 d1 l1 d15 l15".split(' ') {
        user.play(corner);
    }
    user.sees("The computer wins").sees("won 0, lost 1");
    user.press("u").sees("Your move (X)").sees("won 0, lost 0");
}

#[test]
fn a_hint_shows_the_win_and_playing_it_is_counted() {
    let home = tempdir().unwrap();
    let mut user = User::start(home.path(), friends(Rule::Freestyle));
    user.play("h8 g8 i8 a1 j8 a3 k8 a5");
    let mut user = user.hand_over_to_easy();
    user.press("h").sees("Looking for a hint");
    user.wait().sees("Hint: l8").sees("[?]");
    user.press("\n").sees("You win!").sees("won 1, lost 0");
    user.press("u").sees("Move 8").sees("won 0, lost 0");
}

#[test]
fn undo_takes_back_the_reply_too_but_never_the_computers_opening() {
    let home = tempdir().unwrap();
    let changes = SettingChanges {
        side: Some(Side::White),
        ..against(Level::Easy)
    };
    let mut user = User::start(home.path(), changes);
    user.sees("Move 1: X").play("a1").sees("Move 3: X");
    user.click("[u] Undo")
        .sees("Move 1: X")
        .sees("Your move (O)");
    user.press("u").sees("no move of yours").sees("Move 1: X");
}

#[test]
fn the_screen_answers_during_a_search_that_has_no_end() {
    let home = tempdir().unwrap();
    let mut user = User::start(home.path(), against(Level::Master));
    user.app.environment.limits.nodes = None;
    user.press("\n").sees("The computer is thinking");
    user.press("→→\n").sees("(X)·[·]").sees("Move 1: X h8");
    user.press("u")
        .wait()
        .sees("Your move")
        .does_not_see("Move");
}

#[test]
fn with_two_clicks_the_first_only_shows_the_mark() {
    let home = tempdir().unwrap();
    let changes = SettingChanges {
        click_twice: Some(true),
        ..friends(Rule::Freestyle)
    };
    let mut user = User::start(home.path(), changes);
    user.play("h8").sees("[x]").play("c3").sees("X to move");
    assert_eq!(user.cell("h8").symbol(), "·");
    user.play("c3").sees("Move 1: X c3").play("d4").sees("[o]");
}

#[test]
fn black_loses_when_only_a_forbidden_point_is_left() {
    let home = tempdir().unwrap();
    let changes = SettingChanges {
        size: Size::new(7, 5),
        ..friends(Rule::Renju)
    };
    let mut user = User::start(home.path(), changes);
    user.play("a1 g1 b1 a2 c1 b2 e1 e2 f1 a3 c2 b3 d2 c3 f2 e3 g2");
    user.play("f3 d3 b4 g3 d4 a4 e4 c4 f4 a5 g4 b5 d5 c5 e5 g5 f5");
    user.sees("only forbidden points").sees("X 0, O 1");
}

#[test]
fn what_undo_took_back_can_be_played_again_until_a_new_move_is_made() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::start(home.path(), friends(Rule::Caro));
    user.play(X_WINS).press("uu").sees("Score: X 0, O 0");
    user.press("r")
        .sees("Move 8: O k9")
        .click("Redo")
        .sees("Score: X 1, O 0");
    user.press("u")
        .play("a1")
        .press("r")
        .sees("no move to play again");
}

#[test]
fn a_resignation_counts_outlasts_a_restart_and_can_be_taken_back() {
    let home = tempfile::tempdir().unwrap();
    User::start(home.path(), against(Level::Easy))
        .play("h8")
        .press("g")
        .sees("X resigned");
    let mut user = User::start(home.path(), SettingChanges::default());
    user.sees("The computer wins")
        .sees("won 0, lost 1")
        .play("a1")
        .sees("The game is over");
    user.press("u")
        .sees("won 0, lost 0")
        .sees("Your move")
        .sees("Move 2");
}

#[test]
fn weights_that_lack_the_rule_are_named_and_no_other_network_plays() {
    let home = tempdir().unwrap();
    let changes = SettingChanges {
        rule: Some(Rule::Caro),
        ..against(Level::Master)
    };
    let mut user = User::start(home.path(), changes);
    user.app.environment.weights = Some(crate::Weights::embedded(Rule::Renju));
    user.play("h8").wait().sees("The computer cannot move");
    assert_eq!(user.app.session.view().game.moves().len(), 1);
}
