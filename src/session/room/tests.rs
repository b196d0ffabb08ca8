use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::Player::{Guest, Host};
use super::*;
use crate::engine::Random;
use crate::rules::parse_moves;

fn room_after(moves: &str) -> Room {
    let mut room = Room::new(Size::default(), Rule::Caro, Host, "host".into());
    room.seat("guest");
    for (ply, point) in parse_moves(moves).unwrap().into_iter().enumerate() {
        room.apply(Player::BOTH[ply % 2], Action::Play { point, ply })
            .unwrap();
    }
    room
}

#[test]
fn the_first_visitor_takes_the_free_seat_and_later_ones_watch() {
    let mut room = Room::new(Size::default(), Rule::Caro, Guest, "a".into());
    assert_eq!(room.seat("a"), Some(Host));
    assert!(!room.has_joined(Guest));
    let seats = ["b", "c", "b", "a"].map(|secret| room.seat(secret));
    assert_eq!(seats, [Some(Guest), None, Some(Guest), Some(Host)]);
}

#[test]
fn an_undo_needs_the_others_consent_and_lapses_with_a_move() {
    let mut room = room_after("h8i9j8k9");
    room.apply(Host, Action::Ask(Offer::Undo)).unwrap();
    for action in [Action::Agree(Offer::Undo), Action::Ask(Offer::Undo)] {
        assert_eq!(room.apply(Host, action), Err(Objection::NotNow));
    }
    room.apply(Guest, Action::Agree(Offer::Undo)).unwrap();
    assert_eq!(room, room_after("h8i9"));

    let point = Point::new(0, 0);
    assert_eq!(
        room.apply(Host, Action::Play { point, ply: 4 }),
        Err(Objection::NotNow)
    );
    room.apply(Guest, Action::Ask(Offer::Undo)).unwrap();
    room.apply(Host, Action::Play { point, ply: 2 }).unwrap();
    assert_eq!(
        room.apply(Host, Action::Agree(Offer::Undo)),
        Err(Objection::NotNow)
    );
}

#[test]
fn a_rematch_swaps_sides_and_keeps_the_score() {
    let mut room = room_after("a1a2b1b2c1c2d1d2e1");
    room.apply(Guest, Action::Ask(Offer::Rematch)).unwrap();
    room.apply(Host, Action::Agree(Offer::Rematch)).unwrap();
    assert!(room.may_play(Guest) && room.game().moves().is_empty());
    room.apply(Guest, Action::Resign).unwrap();
    assert_eq!(Player::BOTH.map(|player| room.wins(player)), [2, 0]);
}

#[test]
fn an_objection_changes_nothing_and_every_state_survives_a_save() {
    let mut random = Random::seed_from_u64(1);
    let mut room = Room::new(Size::new(6, 5).unwrap(), Rule::Renju, Host, "host".into());
    room.seat("guest");
    for _ in 0..10_000 {
        let offer = *[Offer::Undo, Offer::Rematch].choose(&mut random).unwrap();
        let action = match random.random_range(0..200) {
            0 => Action::Resign,
            1..10 => Action::Decline,
            10..30 => Action::Ask(offer),
            30..50 => Action::Agree(offer),
            _ => Action::Play {
                point: Point::new(random.random_range(0..7), random.random_range(0..5)),
                ply: room.game().moves().len() + random.random_range(0..10) / 9,
            },
        };
        let before = room.clone();
        if room
            .apply(*Player::BOTH.choose(&mut random).unwrap(), action)
            .is_err()
        {
            assert_eq!(room, before, "{action:?}");
        }
        assert_eq!(Room::load(&room.save()).unwrap(), room);
    }
    assert!(Player::BOTH.iter().all(|&player| room.wins(player) > 0));
}
