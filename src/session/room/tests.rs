use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::Role::{Guest, Host};
use super::*;
use crate::engine::Random;
use crate::rules::parse_moves;

fn room_after(moves: &str) -> Room {
    let mut room = Room::new(Size::default(), Rule::Caro, Host, "host".into());
    room.join("guest");
    for (ply, point) in parse_moves(moves).unwrap().into_iter().enumerate() {
        room.apply(Role::BOTH[ply % 2], RoomCommand::Play { point, ply })
            .unwrap();
    }
    room
}

#[test]
fn the_first_visitor_takes_the_free_seat_and_later_ones_watch() {
    let mut room = Room::new(Size::default(), Rule::Caro, Guest, "a".into());
    assert_eq!(room.join("a"), Some(Host));
    assert!(!room.has_joined(Guest));
    let seats = ["b", "c", "b", "a"].map(|secret| room.join(secret));
    assert_eq!(seats, [Some(Guest), None, Some(Guest), Some(Host)]);
}

#[test]
fn an_undo_needs_the_others_consent_and_lapses_with_a_move() {
    let mut room = room_after("h8i9j8k9");
    room.apply(Host, RoomCommand::Ask(Offer::Undo)).unwrap();
    for command in [
        RoomCommand::Agree(Offer::Undo),
        RoomCommand::Ask(Offer::Undo),
    ] {
        assert_eq!(room.apply(Host, command), Err(RoomError::NotNow));
    }
    room.apply(Guest, RoomCommand::Agree(Offer::Undo)).unwrap();
    assert_eq!(room, room_after("h8i9"));

    let point = Point::new(0, 0);
    assert_eq!(
        room.apply(Host, RoomCommand::Play { point, ply: 4 }),
        Err(RoomError::NotNow)
    );
    room.apply(Guest, RoomCommand::Ask(Offer::Undo)).unwrap();
    room.apply(Host, RoomCommand::Play { point, ply: 2 })
        .unwrap();
    assert_eq!(
        room.apply(Host, RoomCommand::Agree(Offer::Undo)),
        Err(RoomError::NotNow)
    );
}

#[test]
fn a_rematch_swaps_sides_and_keeps_the_score() {
    let mut room = room_after("a1a2b1b2c1c2d1d2e1");
    room.apply(Guest, RoomCommand::Ask(Offer::Rematch)).unwrap();
    room.apply(Host, RoomCommand::Agree(Offer::Rematch))
        .unwrap();
    assert!(room.may_play(Guest) && room.game().moves().is_empty());
    room.apply(Guest, RoomCommand::Resign).unwrap();
    assert_eq!(Role::BOTH.map(|player| room.wins(player)), [2, 0]);
}

#[test]
fn the_stored_form_keeps_its_keys() {
    let mut room = room_after("h8i9");
    room.apply(Host, RoomCommand::Ask(Offer::Undo)).unwrap();
    assert_eq!(
        serde_json::to_string(&room).unwrap(),
        concat!(
            r#"{"size":"15x15","rule":"caro","moves":"h8i9","secrets":["host","guest"],"#,
            r#""black":"host","earlier_wins":[0,0],"resigned":null,"offer":["host","undo"]}"#
        )
    );
}

#[test]
fn an_error_changes_nothing_and_every_state_survives_a_save() {
    let mut random = Random::seed_from_u64(1);
    let mut room = Room::new(Size::new(6, 5).unwrap(), Rule::Renju, Host, "host".into());
    room.join("guest");
    for _ in 0..10_000 {
        let offer = *[Offer::Undo, Offer::Rematch].choose(&mut random).unwrap();
        let command = match random.random_range(0..200) {
            0 => RoomCommand::Resign,
            1..10 => RoomCommand::Decline,
            10..30 => RoomCommand::Ask(offer),
            30..50 => RoomCommand::Agree(offer),
            _ => RoomCommand::Play {
                point: Point::new(random.random_range(0..7), random.random_range(0..5)),
                ply: room.game().moves().len() + random.random_range(0..10) / 9,
            },
        };
        let before = room.clone();
        if room
            .apply(*Role::BOTH.choose(&mut random).unwrap(), command)
            .is_err()
        {
            assert_eq!(room, before, "{command:?}");
        }
        let json = serde_json::to_string(&room).unwrap();
        assert_eq!(serde_json::from_str::<Room>(&json).unwrap(), room);
    }
    assert!(Role::BOTH.iter().all(|&player| room.wins(player) > 0));
}
