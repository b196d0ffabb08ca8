use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::Role::{Guest, Host};
use super::RoomCommand::{Agree, Ask, Decline, Resign};
use super::*;
use crate::engine::Random;
use crate::rules::{Rule, Size, parse_moves};

fn terms(clock: &str) -> ContestTerms {
    ContestTerms {
        size: Size::default(),
        rule: Rule::Caro,
        swap2: false,
        clock: clock.parse().ok(),
    }
}

fn seated(terms: ContestTerms) -> Room {
    let mut room = Room::new(terms, Host);
    room.seats.sit("host", None);
    room.seats.sit("guest", None);
    room
}

fn room_after(moves: &str) -> Room {
    let mut room = seated(terms(""));
    room.play(moves);
    room
}

impl Room {
    fn send(&mut self, player: Role, command: RoomCommand) -> Result<(), RoomError> {
        self.apply(player, command, Absence::None)
    }

    fn play(&mut self, moves: &str) {
        for point in parse_moves(moves).unwrap() {
            let ply = self.contest.game().moves().len();
            let player = Role::BOTH.into_iter().find(|&it| self.may_act(it)).unwrap();
            self.send(player, RoomCommand::Play { point, ply }).unwrap();
        }
    }
}

#[test]
fn a_free_seat_goes_to_the_first_and_a_key_moves_a_seat() {
    let mut seats = Seats::default();
    let seated = ["a", "a", "b", "c", "b"].map(|secret| seats.sit(secret, None));
    assert_eq!(
        seated,
        [Some(Host), Some(Host), Some(Guest), None, Some(Guest)]
    );
    seats.provide_key("b", || "key".into());
    assert_eq!(
        [seats.sit("c", Some("other")), seats.sit("a", Some("key"))],
        [None, None]
    );
    assert_eq!(seats.sit("c", Some("key")), Some(Guest));
    assert_eq!(
        (seats.role_of("b"), seats.sit("b", Some("key"))),
        (None, Some(Guest))
    );
    seats.free(Guest);
    assert_eq!(seats.sit("c", Some("key")), None);
}

#[test]
fn an_undo_needs_the_others_consent_and_lapses_with_a_move() {
    let mut room = room_after("h8i9j8k9");
    room.send(Host, Ask(Offer::Undo)).unwrap();
    for command in [Agree(Offer::Undo), Ask(Offer::Undo)] {
        assert_eq!(room.send(Host, command), Err(RoomError::NotNow));
    }
    assert_eq!(room.send(Guest, Ask(Offer::Undo)), Err(RoomError::NotNow));
    room.send(Guest, Agree(Offer::Undo)).unwrap();
    assert_eq!(room, room_after("h8i9"));

    let point = Point::new(0, 0);
    assert_eq!(
        room.send(Host, RoomCommand::Play { point, ply: 4 }),
        Err(RoomError::NotNow)
    );
    room.send(Guest, Ask(Offer::Undo)).unwrap();
    room.play("a1");
    assert_eq!(room.send(Host, Agree(Offer::Undo)), Err(RoomError::NotNow));
}

#[test]
fn a_rematch_outranks_an_undo_and_swaps_sides() {
    let mut room = room_after("a1a2b1b2c1c2d1d2e1");
    room.send(Guest, Ask(Offer::Undo)).unwrap();
    room.send(Host, Ask(Offer::Rematch)).unwrap();
    assert_eq!(room.send(Guest, Ask(Offer::Undo)), Err(RoomError::NotNow));
    room.send(Guest, Ask(Offer::Rematch)).unwrap();
    assert!(room.may_act(Guest) && room.contest.game().moves().is_empty());
    room.send(Guest, Resign).unwrap();
    assert_eq!(Role::BOTH.map(|player| room.wins(player)), [2, 0]);
}

#[test]
fn an_offer_of_a_draw_outlasts_its_makers_move_and_is_not_repeated_at_once() {
    let mut room = room_after("h8i9");
    room.send(Host, Ask(Offer::Draw)).unwrap();
    room.play("a1");
    room.send(Guest, Decline).unwrap();
    assert_eq!(room.send(Host, Ask(Offer::Draw)), Err(RoomError::NotNow));
    room.play("a2");
    room.send(Host, Ask(Offer::Draw)).unwrap();
    room.send(Guest, Agree(Offer::Draw)).unwrap();
    assert_eq!(
        (room.contest.early_end(), room.wins(Host)),
        (Some(EarlyEnd::Drawn), 0)
    );
}

#[test]
fn what_may_be_claimed_depends_on_the_game_and_on_the_wait() {
    use Claim::{NoResult, Seat, Win};
    for (moves, absence, allowed) in [
        ("h8i9", Absence::None, &[][..]),
        ("h8i9", Absence::Short, &[]),
        ("h8i9", Absence::Long, &[Win, NoResult, Seat]),
        ("h8", Absence::Short, &[Seat]),
        ("h8", Absence::Long, &[Seat]),
        ("a1a2b1b2c1c2d1d2e1", Absence::Short, &[Seat]),
    ] {
        for claim in [Win, NoResult, Seat] {
            let (mut room, before) = (room_after(moves), room_after(moves));
            let result = room.apply(Host, RoomCommand::Claim(claim), absence);
            assert_eq!(
                result.is_ok(),
                allowed.contains(&claim),
                "{moves} {absence:?} {claim:?}"
            );
            let has_won = result.is_ok() && claim == Win;
            assert_eq!(
                (room.wins(Host), room.wins(Guest)),
                (before.wins(Host) + u32::from(has_won), 0)
            );
            assert_eq!(room.seats.are_taken(), result.is_err() || claim != Seat);
            assert_eq!(
                room.contest.is_over(),
                before.contest.is_over() || (result.is_ok() && moves != "h8")
            );
        }
    }
}

#[test]
fn the_clock_waits_for_the_guest_and_runs_out_at_its_deadline() {
    let seconds = Duration::from_secs;
    let mut room = Room::new(terms("1+0"), Host);
    room.seats.sit("host", None);
    room.play("h8");
    room.advance_to(seconds(500));
    room.seats.sit("guest", None);
    assert_eq!(room.deadline(), Some(seconds(560)));
    room.send(Host, Ask(Offer::Undo)).unwrap();
    room.advance_to(seconds(559));
    assert_eq!(room.deadline(), Some(seconds(560)));
    room.advance_to(seconds(560));
    assert_eq!(
        (room.wins(Host), room.offer, room.deadline()),
        (1, None, None)
    );
}

#[test]
fn a_room_of_the_last_release_is_read_whole() {
    let mut room = room_after("h8i9");
    room.send(Host, Ask(Offer::Undo)).unwrap();
    let stored = concat!(
        r#"{"size":"15x15","rule":"caro","moves":"h8i9","secrets":["host","guest"],"#,
        r#""black":"host","earlier_wins":[0,0],"resigned":null,"offer":["host","undo"]}"#
    );
    assert_eq!(serde_json::from_str::<Room>(stored).unwrap(), room);
}

#[test]
fn an_error_changes_nothing_and_every_state_survives_a_save() {
    let mut random = Random::seed_from_u64(1);
    for (swap2, clock) in [(false, ""), (true, "0.2+1")] {
        let (size, rule, mut now) = (Size::new(6, 5).unwrap(), Rule::Renju, Duration::ZERO);
        let mut room = seated(ContestTerms {
            size,
            rule,
            swap2,
            ..terms(clock)
        });
        for _ in 0..10_000 {
            let offer = *[Offer::Undo, Offer::Rematch, Offer::Draw]
                .choose(&mut random)
                .unwrap();
            let command = match random.random_range(0..200) {
                0 => Resign,
                1..4 => RoomCommand::Claim(
                    *[Claim::Win, Claim::NoResult, Claim::Seat]
                        .choose(&mut random)
                        .unwrap(),
                ),
                4..10 => Decline,
                10..30 => Ask(offer),
                30..50 => Agree(offer),
                50..60 => RoomCommand::Take(*[Mark::X, Mark::O].choose(&mut random).unwrap()),
                60..70 => RoomCommand::AddTwo,
                _ => RoomCommand::Play {
                    point: Point::new(random.random_range(0..7), random.random_range(0..5)),
                    ply: room.contest.game().moves().len() + random.random_range(0..10) / 9,
                },
            };
            now += Duration::from_millis(random.random_range(0..500));
            room.advance_to(now);
            room.seats.sit(&now.as_millis().to_string(), None);
            let (before, player) = (room.clone(), *Role::BOTH.choose(&mut random).unwrap());
            if room.apply(player, command, Absence::Long).is_err() {
                assert_eq!(room, before, "{command:?}");
            }
            let json = serde_json::to_string(&room).unwrap();
            assert_eq!(serde_json::from_str::<Room>(&json).unwrap(), room);
        }
        assert!(Role::BOTH.iter().all(|&player| room.wins(player) > 0));
    }
}
