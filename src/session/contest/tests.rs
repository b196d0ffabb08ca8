//! The clock's rules are tested on a fake clock: time passes only by `elapse`.

use super::*;
use crate::rules::Side::{Black, White};
use crate::rules::parse_moves;

fn contest(swap2: bool, clock: &str) -> Contest {
    Contest::new(ContestTerms {
        size: Size::default(),
        rule: Rule::Caro,
        swap2,
        clock: clock.parse().ok(),
    })
}

/// Each word is moves, a choice, or the seconds that pass.
fn after(mut contest: Contest, script: &str) -> Contest {
    for word in script.split_whitespace() {
        let acts = match word {
            "X" => vec![Act::Take(Black)],
            "O" => vec![Act::Take(White)],
            "+2" => vec![Act::AddTwo],
            _ if let Ok(seconds) = word.parse() => {
                contest.elapse(Duration::from_secs_f64(seconds));
                continue;
            }
            _ => Vec::from_iter(parse_moves(word).unwrap().into_iter().map(Act::Play)),
        };
        acts.into_iter().for_each(|act| contest.act(act).unwrap());
    }
    contest
}

fn seconds(contest: &Contest) -> [f64; 2] {
    Side::BOTH.map(|side| contest.time_left(side).unwrap().as_secs_f64())
}

#[test]
fn the_player_on_turn_is_charged_from_the_first_stone_and_gains_the_increment() {
    for (script, left) in [
        ("999", [60.0, 60.0]),
        ("999 h8", [62.0, 60.0]),
        ("h8 10", [62.0, 50.0]),
        ("h8 10 i9 0.5 0.25", [61.25, 52.0]),
        ("a1a2b1b2c1c2d1d2e1 999", [70.0, 68.0]),
    ] {
        assert_eq!(
            seconds(&after(contest(false, "1+2"), script)),
            left,
            "{script}"
        );
    }
    assert!(!after(contest(false, ""), "h8 1e9").is_over());
}

#[test]
fn a_player_loses_when_no_time_is_left_and_the_increment_comes_too_late() {
    assert!(!after(contest(false, "1+2"), "h8 59.999").is_over());
    let mut lost = after(contest(false, "1+2"), "h8 60 999");
    assert_eq!(lost.result().unwrap().to_string(), "B+T");
    assert_eq!((seconds(&lost), lost.running_clock()), ([62.0, 0.0], None));
    assert!(lost.act(Act::Play(Point::new(0, 0))).is_err() && !lost.take_back_end());
}

#[test]
fn an_undo_gives_back_no_time_and_keeps_no_increment() {
    let played = after(contest(false, "1+2"), "h8 10 i9 5 j9 1");
    let (undone, acts) = played.undone(|home| home == White).unwrap();
    assert_eq!((seconds(&undone), acts.len()), ([57.0, 49.0], 2));
    let late = after(contest(false, "1+2"), "h8 59.5 i9");
    assert_eq!(seconds(&late.undone(|_| true).unwrap().0)[1], 2.0);
}

#[test]
fn swap2_passes_the_turn_and_the_clocks_follow_the_players() {
    let place = |number, count| Stage::Place { number, count };
    let choose = |may_add_two| Stage::Choose { may_add_two };
    // With the home side of the player on turn, and the opener's side.
    for (script, stage, player, opener) in [
        ("a1b1", place(3, 3), Black, Black),
        ("a1b1c1", choose(true), White, Black),
        ("a1b1c1 O", Stage::Play, White, Black),
        ("a1b1c1 X", Stage::Play, Black, White),
        ("a1b1c1 +2 d1", place(2, 2), White, Black),
        ("a1b1c1 +2 d1e1", choose(false), Black, Black),
        ("a1b1c1 +2 d1e1 X", Stage::Play, White, Black),
        ("a1b1c1 +2 d1e1 O f1", Stage::Play, White, White),
    ] {
        let game = after(contest(true, ""), script);
        let found = (game.stage(), game.home(game.on_turn()), game.home(Black));
        assert_eq!(found, (stage, player, opener), "{script}");
    }
    let swapped = after(contest(true, "1+2"), "a1 1 b1 2 c1 10 X 4");
    assert_eq!(seconds(&swapped), [52.0, 55.0]);
    let mut choosing = after(contest(true, ""), "a1b1c1 +2 d1e1");
    for act in [Act::Play(Point::new(7, 7)), Act::AddTwo] {
        assert_eq!(choosing.act(act), Err(ActError::WrongStage));
    }
}

#[test]
fn every_act_of_swap2_can_be_taken_back_and_made_again() {
    for script in [
        "a1b1c1 X d1e1",
        "a1b1c1 O d1",
        "a1b1c1 +2 d1e1 O f1",
        "a1b1c1 +2 d1e1 X f1",
    ] {
        let mut game = after(contest(true, "1+2"), script);
        while let Some((earlier, acts)) = game.undone(|_| true) {
            let mut again = earlier.clone();
            again.act(acts[0]).unwrap();
            assert_eq!(std::mem::replace(&mut game, earlier), again, "{script}");
        }
        assert_eq!(game, contest(true, "1+2"));
    }
}

#[test]
fn every_clock_reads_back_from_its_text() {
    for seconds in (1..200).chain([10_799, 10_800]) {
        let clock: TimeControl = format!("{}+7", f64::from(seconds) / 60.0).parse().unwrap();
        assert_eq!(
            (clock.base().as_secs(), clock.to_string().parse()),
            (seconds as u64, Ok(clock))
        );
    }
    assert_eq!(" 10 ".parse::<TimeControl>().unwrap().to_string(), "10+0");
    for text in ["", "0+5", "-1", "181", "5+181", "5+1.5", "nan", "5+3+1"] {
        assert!(text.parse::<TimeControl>().is_err(), "{text}");
    }
}
