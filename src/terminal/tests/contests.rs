//! Clocks, offers of a draw, and Swap2.

use std::fs;
use std::time::Duration;

use tempfile::tempdir;

use super::user::{User, against, friends};
use crate::session::SettingChanges;
use crate::{Level, Rule};

#[test]
fn a_clock_stands_still_off_the_board_and_ends_the_game() {
    let home = tempdir().unwrap();
    let timed = SettingChanges {
        clock: Some("1+2".parse().ok()),
        ..friends(Rule::Caro)
    };
    let pass = |user: &mut User, seconds| {
        user.app.pass_time(Duration::from_secs(seconds));
        user.wait();
    };
    let mut user = User::start(home.path(), timed);
    pass(&mut user, 30);
    pass(user.play("h8"), 20);
    pass(user.sees("X 1:02").sees("O 0:40").press("o"), 20);
    drop(user);

    let mut user = User::start(home.path(), SettingChanges::default());
    pass(user.sees("O 0:40"), 40);
    user.sees("X wins!").sees("O ran out of time.");
    user.press("u").sees("The game is over").press("s");
    let saved = fs::read_to_string(home.path().join("fivestone-1.psq")).unwrap();
    assert!(saved.contains("Result B+T"), "{saved}");
}

#[test]
fn a_draw_needs_the_others_consent() {
    let home = tempdir().unwrap();
    let mut user = User::start(home.path(), friends(Rule::Caro));
    user.play("h8").press("dn").sees("The draw is declined.");
    user.press("dy").sees("A draw by agreement.");
    user.sees("X 0, O 0").press("u").sees("O to move");

    let home = tempdir().unwrap();
    let mut user = User::start(home.path(), against(Level::Easy));
    user.play("a1").press("d").wait().sees("is declined.");
}

#[test]
fn swap2_is_played_step_by_step() {
    let home = tempdir().unwrap();
    let swap2 = |changes| SettingChanges {
        swap2: Some(true),
        ..changes
    };
    let mut user = User::start(home.path(), swap2(friends(Rule::Caro)));
    user.sees("First player: X, 1 of 3").play("h8 i9 a1");
    user.sees("Second player: choose").play("b2");
    user.sees("Finish this step").click("Add two stones");
    user.play("b2 c3").does_not_see("Add two stones").press("2");
    user.sees("O first player").sees("O to move");

    let home = tempdir().unwrap();
    let mut user = User::start(home.path(), swap2(against(Level::Master)));
    user.play("h8 a1 i8")
        .sees("X computer")
        .sees("Your move (O)");
}
