use std::fs;

use super::*;
use crate::files::Outputs;
use crate::training::checksum::with_checksum;

const FIRST_VERSION_FILE: &[u8] = include_bytes!("../../../tests/fixtures/selfplay-1.games");

fn read_bytes(bytes: &[u8]) -> anyhow::Result<(GamesHeader, Vec<PlayedGame>)> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    read(file.path())
}

/// Field by field as `docs/games-format.md` has it: an opening move, and then one of a search.
fn written_by_hand(chances: [u16; 3], candidates: &[(u8, u8, i16)]) -> Vec<u8> {
    let header = with_checksum([&b"FIVEGAME\x02\x09\x0f\x0f"[..], &[0; 20]].concat());
    let mut plies = vec![7, 7, 0, 0, 0, 0, 8, 8];
    plies.extend(5000_u32.to_le_bytes());
    plies.extend(chances.map(u16::to_le_bytes).concat());
    plies.push(candidates.len() as u8);
    for &(x, y, score) in candidates {
        plies.extend([[x, y], score.to_le_bytes()].concat());
    }
    let length = (plies.len() as u32).to_le_bytes();
    let game = [&length[..], &[2], &9_u64.to_le_bytes(), &plies].concat();
    [header, with_checksum(game)].concat()
}

#[test]
fn a_file_from_another_program_is_read_and_written_alike() {
    let bytes = written_by_hand([2000, 5000, 3000], &[(6, 8, -40), (8, 8, -55)]);
    let (header, games) = read_bytes(&bytes).unwrap();
    assert_eq!(
        (header.rule, header.size),
        (Rule::CaroExact, Size::default())
    );
    assert_eq!((games[0].number, games[0].winner), (9, Some(Side::Black)));
    let (ply, candidates) = games[0].searches().nth(1).unwrap();
    assert_eq!((ply.played, ply.nodes), (Point::new(8, 8), 5000));
    assert_eq!(
        (ply.chances.expected_score(), ply.chances.draw()),
        (0.45, Some(0.5))
    );
    assert_eq!(
        (candidates[0].point, candidates[1].score),
        (Point::new(6, 8), -55)
    );
    assert_eq!(encode(header, &games), bytes);
}

#[test]
fn a_game_that_cannot_be_is_refused_with_its_cause() {
    let (chances, best) = ([5000, UNKNOWN, 5000], (8, 8, 0));
    assert!(read_bytes(&written_by_hand(chances, &[best])).is_ok());
    for (bytes, cause) in [
        (written_by_hand([1, 2, 3], &[best]), "move 2 do not add up"),
        (written_by_hand(chances, &[]), "0 candidates"),
        (written_by_hand(chances, &[best, (9, 9, 1)]), "not in order"),
        (written_by_hand(chances, &[best, best]), "repeated"),
        (written_by_hand(chances, &[(7, 7, 0)]), "impossible"),
        (written_by_hand(chances, &[(15, 0, 0)]), "impossible"),
        (
            written_by_hand(chances, &[(8, 8, i16::MIN)]),
            "beyond 30000",
        ),
    ] {
        let refusal = format!("{:#}", read_bytes(&bytes).unwrap_err());
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn any_flipped_bit_is_an_error_but_a_cut_costs_only_the_game_in_it() {
    let (header, games) = read_bytes(FIRST_VERSION_FILE).unwrap();
    for bytes in [FIRST_VERSION_FILE.to_vec(), encode(header, &games)] {
        for bit in 0..8 * bytes.len() {
            let mut damaged = bytes.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            assert!(read_bytes(&damaged).is_err(), "bit {bit}");
        }
        for cut in 1..150 {
            let (_, kept) = read_bytes(&bytes[..bytes.len() - cut]).unwrap();
            assert_eq!(kept, games[..2]);
        }
    }
}

#[test]
fn a_damaged_game_that_seems_cut_short_is_an_error_if_a_whole_one_follows() {
    let (header, games) = read_bytes(FIRST_VERSION_FILE).unwrap();
    let mut bytes = encode(header, &games);
    let second = encode(header, &games[..1]).len();
    let too_long = (bytes.len() - second) as u32;
    bytes[second..][..4].copy_from_slice(&too_long.to_le_bytes());
    bytes[second + 14] ^= 0x55;
    let refusal = format!("{:#}", read_bytes(&bytes).unwrap_err());
    assert!(refusal.contains("its length is damaged"), "{refusal}");
}

#[test]
fn a_file_of_version_1_is_read_whole() {
    let (header, games) = read_bytes(FIRST_VERSION_FILE).unwrap();
    assert_eq!(
        (header.rule, header.size, header.nodes, header.seed),
        (Rule::Caro, "19".parse().unwrap(), 300, 5)
    );
    let summary = |game: &PlayedGame| {
        let (ply, best) = game.searches().find(|(ply, _)| ply.nodes > 0).unwrap();
        assert_eq!((ply.played, ply.chances.draw()), (best[0].point, None));
        let percent = (100.0 * ply.chances.expected_score()).round();
        let lengths = (game.plies().len(), game.positions());
        (
            game.number,
            game.winner,
            lengths,
            ply.played,
            best[0].score,
            percent,
        )
    };
    assert_eq!(
        games.iter().map(summary).collect::<Vec<_>>(),
        [
            (0, Some(Side::Black), (27, 8), Point::new(10, 8), -163, 31.0),
            (
                1,
                Some(Side::White),
                (48, 46),
                Point::new(13, 13),
                118,
                64.0
            ),
            (2, Some(Side::Black), (41, 39), Point::new(8, 4), 87, 61.0)
        ]
    );
}

#[test]
fn a_file_of_version_1_is_added_to_with_other_weights() {
    let (old_header, mut games) = read_bytes(FIRST_VERSION_FILE).unwrap();
    let header = GamesHeader {
        weights_checksum: 1,
        ..old_header
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.games");
    fs::write(&path, FIRST_VERSION_FILE).unwrap();
    let output = Outputs::new(false, None::<&str>).resumable(&path).unwrap();
    let mut numbers = Vec::new();
    let mut writer = Writer::open(&output, header, |number| numbers.push(number)).unwrap();
    games.push(games[0].clone());
    writer.append(&games[3]).unwrap();
    assert_eq!(
        (numbers, read(&path).unwrap()),
        (vec![0, 1, 2], (header, games))
    );
}

#[test]
fn games_without_a_searched_move_are_nothing_to_learn_from() {
    let (header, _) = read_bytes(FIRST_VERSION_FILE).unwrap();
    let mut game = PlayedGame::default();
    game.add_unsearched(Point::new(0, 0));
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, encode(header, [&game])).unwrap();
    let refusal = read_to_learn(file.path()).unwrap_err();
    assert!(refusal.to_string().contains("0 nodes"));
}

#[test]
fn a_game_must_end_where_and_as_its_rule_says() {
    let (header, _) = read_bytes(FIRST_VERSION_FILE).unwrap();
    let refusal = |rule, moves: &str, winner| {
        let mut game = PlayedGame {
            winner,
            ..PlayedGame::default()
        };
        for point in crate::parse_moves(moves).unwrap() {
            game.add(
                point,
                1,
                Chances::new(0, None),
                &[Candidate { point, score: 0 }],
            );
        }
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, encode(GamesHeader { rule, ..header }, [&game])).unwrap();
        read_to_learn(file.path()).map_or_else(|error| format!("{error:#}"), |_| String::new())
    };
    let (black, white) = (Some(Side::Black), Some(Side::White));
    let five = "c3 a9 d3 c9 e3 e9 f3 g9 g3";
    assert_eq!(refusal(Rule::Caro, five, black), "");
    assert!(refusal(Rule::Caro, five, None).contains("its result"));
    assert!(refusal(Rule::Caro, &format!("{five} a1"), black).contains("after move 9"));
    let double_three = "f8 a1 g8 a3 h9 a5 h10 a7 h8";
    assert_eq!(refusal(Rule::Renju, double_three, white), "");
    assert!(refusal(Rule::Renju, double_three, black).contains("its result"));
    assert_eq!(refusal(Rule::Caro, double_three, black), "");
}
