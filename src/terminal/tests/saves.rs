//! What is kept between runs, and what happens when it cannot be.

use std::fs;

use tempfile::tempdir;

use super::user::{User, X_WINS, against, friends};
use crate::formats::{ReadOptions, Record};
use crate::session::SettingChanges;
use crate::{Level, Point, Rule};

/// A save in format 1, as release 0.1 wrote it.
const FORMAT_1: &str = include_str!("../../../tests/fixtures/play-1.json");

#[test]
fn a_restart_in_mid_game_brings_everything_back() {
    let home = tempdir().unwrap();
    let mut user = User::start(home.path(), friends(Rule::Caro));
    user.play(X_WINS).press("n").play("c3 d4 h8");
    let screen = user.screen();
    drop(user);

    let mut user = User::start(home.path(), SettingChanges::default());
    assert_eq!(user.screen(), screen);
    user.press("uuu").play(X_WINS).sees("X 2, O 0");
    drop(user);

    let mut user = User::start(home.path(), SettingChanges::default());
    user.sees("X 2, O 0").press("u\n").sees("X 2, O 0");
}

#[test]
fn a_restart_during_the_computers_turn_lets_it_move() {
    let home = tempdir().unwrap();
    User::start(home.path(), against(Level::Easy)).press("\n");
    User::start(home.path(), SettingChanges::default()).sees("Move 2: O");
}

#[test]
fn the_first_format_is_read_as_editors_save_it_and_written_as_promised() {
    let edited = format!("\u{feff}\n{FORMAT_1}").replace('\n', "\r\n");
    for content in [FORMAT_1, &edited.replace(": \"c", ": \" C")] {
        let home = tempdir().unwrap();
        let path = home.path().join("play.json");
        fs::write(&path, content).unwrap();
        let mut user = User::start(home.path(), SettingChanges::default());
        user.sees("won 3, lost 4").sees("Move 3: X s19");
        assert_eq!(fs::read_to_string(path).unwrap(), FORMAT_1);
    }
}

#[test]
fn flags_for_another_game_ask_before_the_saved_one_is_given_up() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("play.json"), FORMAT_1).unwrap();
    let start = |changes| User::start(home.path(), changes);
    start(against(Level::Easy)).sees("(easy)").sees("Move 3");
    start(friends(Rule::Renju)).sees("Give up").press("q");
    start(friends(Rule::Renju)).press("n").sees("Rule: caro");
    start(friends(Rule::Renju)).sees("Move 3").click("[y]");
    start(SettingChanges::default())
        .sees("Rule: renju")
        .does_not_see("Move");
}

#[test]
fn each_damaged_save_is_set_aside_under_a_name_of_its_own() {
    let home = tempdir().unwrap();
    let damaged = [
        &FORMAT_1[..60],
        "",
        "\0\0\0",
        "[1]",
        &FORMAT_1.replace("k11", "j10"),
        &FORMAT_1.replace("hard", "grandmaster"),
    ];
    for content in damaged {
        fs::write(home.path().join("play.json"), content).unwrap();
        let mut user = User::start(home.path(), SettingChanges::default());
        user.sees("damaged, so it was set aside");
        user.press("\n").play("h8").sees("Move 2");
        user.does_not_see("Not saved");
    }
    for (number, content) in (1..).zip(damaged) {
        let aside = home.path().join(format!("play-damaged-{number}.json"));
        assert_eq!(fs::read_to_string(aside).unwrap(), content);
    }
}

#[test]
fn a_save_from_a_newer_version_is_left_alone() {
    let home = tempdir().unwrap();
    let (path, newer) = (home.path().join("play.json"), r#"{"version": 4}"#);
    fs::write(&path, newer).unwrap();
    let mut user = User::start(home.path(), friends(Rule::Caro));
    user.play("h8 i9").sees("Not saved").sees("newer Fivestone");
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
    assert_eq!(user.app.into_exit_messages()[1], "The moves were: h8i9");
}

#[test]
fn a_second_copy_plays_without_touching_the_first_ones_save() {
    let home = tempdir().unwrap();
    let mut first = User::start(home.path(), friends(Rule::Caro));
    let mut second = User::start(home.path(), SettingChanges::default());
    first.play("h8").does_not_see("Not saved");
    second.play("a1 b2").sees("Not saved: another");
    drop(first);
    second.play("c3");
    User::start(home.path(), SettingChanges::default()).sees("Move 1: X h8");
}

#[test]
#[cfg(unix)]
fn a_failed_save_keeps_the_old_one_and_is_made_up_for() {
    let home = tempdir().unwrap();
    let [folder, away] = ["data", "away"].map(|name| home.path().join(name));
    let saved = || fs::read_to_string(folder.join("play.json")).unwrap();
    let mut user = User::start(&folder, friends(Rule::Caro));
    user.play("h8");
    fs::rename(&folder, &away).unwrap();
    user.play("i9").sees("Not saved: cannot write");
    fs::rename(&away, &folder).unwrap();
    assert!(saved().contains("\"h8\""));
    user.play("j10").does_not_see("Not saved");
    assert!(saved().contains("\"h8i9j10\""));
}

#[test]
fn a_psq_file_never_replaces_another() {
    let home = tempdir().unwrap();
    let path = |number| home.path().join(format!("fivestone-{number}.psq"));
    fs::write(path(1), "older").unwrap();
    let mut user = User::start(home.path(), friends(Rule::Caro));
    user.play("h8 a2").press("s").sees("To review it: review");
    assert_eq!(fs::read_to_string(path(1)).unwrap(), "older");
    let psq = Record::read(&fs::read(path(2)).unwrap(), &ReadOptions::default()).unwrap();
    assert_eq!(psq.game.moves(), [Point::new(7, 7), Point::new(0, 1)]);
    assert_eq!(psq.game.rule(), Rule::Caro);
}
