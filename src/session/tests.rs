//! Whole games are tested through the terminal. These hold for any front end.

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::engine::Random;
use crate::rules::{Mark, Point, Rule, Side, Size};

fn random_command(session: &Session, random: &mut Random) -> SessionCommand {
    let point = Point::new(random.random_range(0..7), random.random_range(0..5));
    let legal = session.view().game.legal_moves().choose(random);
    match random.random_range(0..200) {
        0 => SessionCommand::Configure(PlaySettings {
            opponent: Opponent::ALL[random.random_range(0..2)],
            side: Side::BOTH[random.random_range(0..2)],
            size: Size::new(6, 5).unwrap(),
            rule: Rule::ALL[random.random_range(0..Rule::ALL.len())],
            click_twice: random.random(),
            first_mark: [Mark::X, Mark::O][random.random_range(0..2)],
            alternates: random.random(),
            swap2: random.random(),
            clock: ["", "0.1+1"][random.random_range(0..2)].parse().ok(),
            ..PlaySettings::default()
        }),
        1..3 => SessionCommand::NewGame,
        3..20 => SessionCommand::GiveUp(random.random_bool(0.3)),
        20..26 => SessionCommand::Undo,
        26..29 => SessionCommand::Redo,
        29 => SessionCommand::Resign,
        30..35 => SessionCommand::Hint,
        35..45 => SessionCommand::Take(Side::BOTH[random.random_range(0..2)]),
        45..48 => SessionCommand::AddTwo,
        48 => SessionCommand::OfferDraw,
        49..52 => SessionCommand::Decide(Decision::Draw(random.random())),
        52..56 => SessionCommand::Decide(Decision::TakesBlack(random.random())),
        56..58 => SessionCommand::Decide(Decision::Opening([
            point,
            legal.unwrap_or(point),
            Point::new(0, 0),
        ])),
        58..62 => SessionCommand::Elapse(std::time::Duration::from_millis(
            random.random_range(0..4000),
        )),
        62..70 => SessionCommand::Click(point),
        70..130 => SessionCommand::Answer(legal.unwrap_or(point)),
        _ => SessionCommand::Play(legal.unwrap_or(point)),
    }
}

#[test]
fn an_error_changes_nothing_and_every_state_survives_a_save() {
    let (mut session, mut random) = (Session::default(), Random::seed_from_u64(1));
    for _ in 0..30_000 {
        let (before, command) = (session.clone(), random_command(&session, &mut random));
        if session.apply(command).is_err() {
            assert_eq!(session, before, "{command:?}");
        }
        let loaded = Session::load(&session.save()).unwrap();
        let [view, again] = [session.view(), loaded.view()];
        assert_eq!(
            (view.contest, view.settings, view.score, view.status),
            (again.contest, again.settings, again.score, again.status)
        );
    }
    let score = session.view().score;
    assert!(score.wins + score.losses > 0 && score.x_wins + score.o_wins > 0);
}

#[test]
fn a_person_cannot_move_for_the_computer_nor_the_computer_for_a_person() {
    let (mut session, [first, second]) = (Session::default(), [7, 8].map(|x| Point::new(x, 7)));
    assert_eq!(
        session.apply(SessionCommand::Answer(first)),
        Err(SessionError::NotNow)
    );
    session.apply(SessionCommand::Play(first)).unwrap();
    assert_eq!(
        session.apply(SessionCommand::Play(second)),
        Err(SessionError::NotNow)
    );
    session.apply(SessionCommand::Answer(second)).unwrap();
    assert_eq!(
        session.apply(SessionCommand::Undo),
        Ok(Effect::Undone(first))
    );
}

#[test]
fn players_who_alternate_go_first_in_turn_and_friends_keep_their_marks() {
    let alternating = |opponent| {
        let mut session = Session::default();
        let settings = PlaySettings {
            opponent,
            alternates: true,
            ..PlaySettings::default()
        };
        session.apply(SessionCommand::Configure(settings)).unwrap();
        session
    };
    let mut session = alternating(Opponent::Computer);
    session.apply(SessionCommand::NewGame).unwrap();
    session
        .apply(SessionCommand::Play(Point::new(7, 7)))
        .unwrap();
    session.apply(SessionCommand::NewGame).unwrap();
    session.apply(SessionCommand::GiveUp(true)).unwrap();
    assert_eq!(session.view().status, GameStatus::ComputerToMove);

    let mut session = alternating(Opponent::Friend);
    for wins in [(1, 0), (1, 1), (2, 1)] {
        for point in crate::parse_moves("a1a2b1b2c1c2d1d2e1").unwrap() {
            session.apply(SessionCommand::Play(point)).unwrap();
        }
        let score = session.view().score;
        assert_eq!((score.x_wins, score.o_wins), wins);
        session.apply(SessionCommand::NewGame).unwrap();
    }
}

#[test]
fn a_matched_rating_follows_each_result_that_stands_and_stays_in_range() {
    let mut session = Session::default();
    let configure = |session: &mut Session, changes| {
        let settings = session.view().settings.with(changes);
        session.apply(SessionCommand::Configure(settings)).unwrap();
    };
    let next_game = |session: &mut Session, commands: &[SessionCommand]| {
        for &command in commands.iter().chain(&[SessionCommand::NewGame]) {
            session.apply(command).unwrap();
        }
        session.view().settings.level.to_string()
    };
    let choose = |name: &str, matches_strength| SettingChanges {
        level: name.parse().ok(),
        matches_strength,
        ..SettingChanges::default()
    };
    let turn = |x| {
        [
            SessionCommand::Play(Point::new(x, 0)),
            SessionCommand::Answer(Point::new(x, 5)),
        ]
    };
    let win = &Vec::from_iter((0..5).flat_map(turn))[..9];
    let (resign, undo) = (SessionCommand::Resign, SessionCommand::Undo);

    configure(&mut session, choose("elo850", None));
    assert_eq!(next_game(&mut session, win), "elo850");
    configure(&mut session, choose("", Some(true)));
    assert_eq!(next_game(&mut session, win), "elo950");
    assert_eq!(next_game(&mut session, &[resign, undo]), "elo950");
    assert_eq!(next_game(&mut session, &[resign]), "elo850");
    assert_eq!(next_game(&mut session, &[resign]), "elo800");
    configure(&mut session, choose("master", None));
    assert_eq!(next_game(&mut session, &[resign]), "master");
    configure(&mut session, choose("", Some(true)));
    assert_eq!(next_game(&mut session, win), "elo2400");
}

fn session_with(changes: SettingChanges, moves: &str) -> Session {
    let mut session = Session::default();
    let settings = session.view().settings.with(changes);
    session.apply(SessionCommand::Configure(settings)).unwrap();
    for point in crate::parse_moves(moves).unwrap() {
        let is_answer = session.view().status == GameStatus::ComputerToMove;
        let command = if is_answer {
            SessionCommand::Answer
        } else {
            SessionCommand::Play
        };
        session.apply(command(point)).unwrap();
    }
    session
}

#[test]
fn after_a_swap_the_score_follows_the_player() {
    let changes = SettingChanges {
        swap2: Some(true),
        ..SettingChanges::default()
    };
    let mut session = session_with(changes, "a1b2c3");
    session
        .apply(SessionCommand::Decide(Decision::TakesBlack(true)))
        .unwrap();
    let view = session.view();
    assert_eq!(
        (view.computer, view.status),
        (Some(Side::Black), GameStatus::PersonToMove)
    );
    session.apply(SessionCommand::Resign).unwrap();
    assert_eq!(
        (session.view().status, session.view().score.losses),
        (GameStatus::Won(Side::Black), 1)
    );
    assert_eq!(
        session.record().names[0].as_deref(),
        Some("Fivestone medium")
    );
}

#[test]
fn the_computer_thinks_within_its_clock() {
    let changes = SettingChanges {
        clock: Some("0.1+0".parse().ok()),
        ..SettingChanges::default()
    };
    assert_eq!(
        session_with(changes, "h8")
            .view()
            .request
            .unwrap()
            .time
            .as_millis(),
        300
    );
}

#[test]
fn the_computer_takes_a_draw_only_when_it_should() {
    for (moves, agrees) in [("a1h8a3i9", false), ("h8a1i8a15j8o1", true)] {
        let mut session = session_with(SettingChanges::default(), moves);
        session.apply(SessionCommand::OfferDraw).unwrap();
        let request = session.view().request.unwrap();
        let (engine, limits) = (&mut crate::Engine::new(), &crate::Limits::default());
        let decision = request
            .question
            .unwrap()
            .decide(&request.game, engine, limits, &mut ());
        session
            .apply(SessionCommand::Decide(decision.unwrap()))
            .unwrap();
        assert_eq!(
            session.view().status == GameStatus::Drawn,
            agrees,
            "{moves}"
        );
    }
}

#[test]
fn blocking_both_ends_is_switched_off_to_the_rule_before_it() {
    for rule in [Rule::Freestyle, Rule::Standard, Rule::Renju] {
        let start = PlaySettings {
            rule,
            ..PlaySettings::default()
        };
        let mut settings = start;
        settings.toggle_block_both_ends();
        assert!(settings.rule.is_caro());
        settings.toggle_block_both_ends();
        assert_eq!(settings, start);
    }
}
