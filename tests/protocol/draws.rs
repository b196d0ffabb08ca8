//! Contempt, and a referee's draw at a number of stones.

use crate::brain::Brain;

/// A level position of exact Caro, in which a draw is likely.
const LEVEL: &str = "7,7,1\n8,8,2\n8,6,1\n6,8,2\n7,8,1\n7,6,2\n";
/// Black has three stones together, and White's are far away.
const AHEAD: &str = "7,7,1\n0,0,2\n8,8,1\n14,0,2\n9,7,1\n0,14,2\n";

/// The search's move, depth and score. A score that is no number counts as the greatest.
fn search(info: &str, stones: &str, command: &str) -> (String, [i32; 2]) {
    let mut brain = Brain::new();
    let board = if command.is_empty() {
        "BOARD"
    } else {
        "YXBOARD"
    };
    let settings = format!("INFO rule caro-exact\nINFO max_node 5000\n{info}\n");
    brain.send(format!(
        "{settings}START 15\n{board}\n{stones}DONE\n{command}\n"
    ));
    let point = brain.finish().pop().unwrap();
    let number = |key| brain.reported(key).unwrap().parse().unwrap_or(i32::MAX);
    (point, ["depth", "score"].map(number))
}

#[test]
fn contempt_acts_in_a_match_or_when_asked_for_and_never_in_analysis() {
    let play = |info| search(info, LEVEL, "");
    let (neutral, bold) = (play(""), play("INFO contempt 40"));
    assert_ne!(neutral, bold);
    // A likely draw at a tenth of a point would be worth far less.
    assert!(
        (neutral.1[1] - bold.1[1]).abs() < 100,
        "{neutral:?}, {bold:?}"
    );
    assert_eq!(play("INFO game_type 1"), play("INFO contempt 15"));
    assert_eq!(play("INFO game_type 1\nINFO contempt 0"), neutral);
    assert_eq!(play("INFO contempt 41"), neutral);
    assert_eq!(play("YXSHOWINFO\nINFO contempt 40").0, neutral.0);
    let analyse = |info| search(info, LEVEL, "YXNBEST 1");
    assert_eq!(analyse("INFO game_type 1\nINFO contempt 40"), analyse(""));
}

#[test]
fn a_lead_is_worth_nothing_if_the_game_is_drawn_before_a_five() {
    let score = |stones| search(&format!("INFO draw_after {stones}"), AHEAD, "").1[1];
    assert_eq!(score(0), i32::MAX, "a forced win");
    assert_eq!(score(9), 0);
    assert_eq!(score(6), score(0), "the game has gone past its limit");
    for contempt in [-40, 40] {
        let info = format!("INFO contempt {contempt}\nINFO draw_after 9");
        assert_eq!(search(&info, AHEAD, "").1[1], 0);
    }
}

#[test]
fn a_short_win_is_played_when_a_vcf_would_come_too_late() {
    let stones = "6,8,1 6,5,2 9,7,1 6,6,2 8,8,1 9,8,2 7,9,1 6,10,2 8,10,1 5,7,2 8,7,1 8,9,2 \
                  10,7,1 11,7,2 10,6,1 11,5,2 10,8,1 10,5,2 ";
    let mut brain = Brain::new();
    brain.send(format!(
        "INFO rule renju\nINFO max_node 50000\nINFO draw_after 25\nSTART 15\nBOARD\n{}DONE\n",
        stones.replace(' ', "\n")
    ));
    assert_eq!(brain.finish().pop().unwrap(), "8,6");
    assert_eq!(brain.reported("mate").unwrap(), "7");
}
