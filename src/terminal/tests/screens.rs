//! The set-up screen, window sizes, keys and colour.

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::style::{Color, Modifier};
use tempfile::tempdir;

use super::user::{User, X_WINS, friends};
use crate::session::SettingChanges;
use crate::{Rule, Size};

fn friends_on(width: u8, height: u8) -> SettingChanges {
    SettingChanges {
        size: Size::new(width, height),
        ..friends(Rule::Freestyle)
    }
}

#[test]
fn the_first_start_shows_the_set_up_and_its_choices_make_the_game() {
    let home = tempdir().unwrap();
    let mut user = User::start(home.path(), SettingChanges::default());
    user.press("↓←↓↓ ↓→↓←").sees("Board < 18x19 >");
    user.click("off").sees("Block both ends < on >");
    user.click("Play").wait().sees("X computer (easy)");
    user.sees("Rule: caro").sees("Your move (O)").sees("q r ");
}

#[test]
fn the_set_up_can_be_cancelled_and_can_reset_the_score() {
    let home = tempdir().unwrap();
    let mut user = User::start(home.path(), friends(Rule::Freestyle));
    user.play(X_WINS).press("n").play("h8");
    user.press("o→↑→⎋").sees("X 1, O 0").sees("Move 1");
    user.press("o↑→\n").sees("X 0, O 0").sees("Move 1");
}

#[test]
fn nineteen_lines_fit_the_standard_window_and_a_smaller_one_is_told() {
    let home = tempdir().unwrap();
    let mut user = User::start(home.path(), friends_on(19, 19));
    user.play("a1 s19").sees("Move 2: O s19").sees("[q] Quit");
    user.resize(60, 20).sees("it is 60x20, and 73x23 is needed");
    user.press("←\nu").resize(73, 23).sees("Move 2: O s19");
    user.resize(120, 45).play("b18").sees("Move 3: X b18");
}

#[test]
fn every_screen_survives_every_window() {
    for changes in [friends_on(5, 5), friends_on(32, 32), friends_on(27, 5)] {
        let home = tempdir().unwrap();
        let mut user = User::start(home.path(), changes);
        for keys in ["\n", "n", "o"] {
            user.resize(200, 80).press(keys).does_not_see("too small");
            for width in [0, 1, 44, 45, 63, 64, 89, 99] {
                for height in [0, 1, 18, 19, 35, 36] {
                    user.resize(width, height);
                }
            }
            user.resize(40, 10).sees("too small");
        }
    }
}

#[test]
fn a_released_key_does_nothing_and_control_c_quits() {
    let home = tempdir().unwrap();
    let mut user = User::start(home.path(), friends(Rule::Freestyle));
    let release =
        KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, KeyEventKind::Release);
    user.send(Event::Key(release)).sees("X to move");
    user.press("↑↑↑↑↑↑↑↑↑← ").sees("Move 1: X g1");
    user.press("cU").sees("X to move");
    assert!(!user.app.has_quit);
    user.send(Event::Key(KeyEvent::new(
        KeyCode::Char('c'),
        KeyModifiers::CONTROL,
    )));
    assert!(user.app.has_quit);
}

#[test]
fn without_colour_the_sides_and_the_last_move_still_show() {
    let home = tempdir().unwrap();
    let mut user = User::start(home.path(), friends(Rule::Freestyle));
    user.play("h8 i8");
    assert_ne!(user.cell("h8").fg, user.cell("i8").fg);
    user.app.environment.has_colour = false;
    user.press("↓").sees("X(O)");
    assert!(user.cell("i8").modifier.contains(Modifier::REVERSED));
    let mut colours = user.cells().iter().flat_map(|cell| [cell.fg, cell.bg]);
    assert!(colours.all(|colour| colour == Color::Reset));
}

#[test]
fn the_slider_shows_a_levels_rating_and_picks_any_other() {
    let home = tempdir().unwrap();
    let mut user = User::start(home.path(), SettingChanges::default());
    user.press("↓←").sees("rating < 950 >");
    user.press("↓→").sees("rating < 1000 >");
    user.press("↑→←")
        .sees("< 2400+ > 800 ----------------O 2400");
    user.press("↓←←").sees("Level < elo2200 >");
    user.click("---").sees("rating < 800 > 800 O---");
    user.press("←→\n").play("h8").sees("computer (elo900)");
    drop(user);
    User::start(home.path(), SettingChanges::default()).sees("computer (elo900)");
}
