use super::gate::Gate;
use super::progress::Progress;
use super::replay::{CHUNK, Game, Replay, Window};
use super::schedule::{Schedule, next_nodes};
use crate::rules::{Point, Rule, Side, Size};
use crate::training::games::{Header, PlayedGame, sealed};
use crate::training::model::{Model, VETERAN_RATE};
use crate::training::snapshot;

fn game(rule: Rule, winner: Option<Side>) -> Game {
    let header = Header {
        rule,
        size: Size::default(),
        nodes: 100,
        seed: 0,
        weights_checksum: 0,
    };
    let played = PlayedGame {
        number: 0,
        opening: 0,
        winner,
        moves: vec![(Point::new(0, 0), 0), (Point::new(1, 1), 0)],
    };
    (header, played)
}

#[test]
fn the_window_and_its_files_stay_within_their_bound() {
    let folder = tempfile::tempdir().unwrap();
    let mut replay = Replay::load(folder.path(), Window::default(), CHUNK).unwrap();
    for _ in 0..12 {
        for _ in 0..CHUNK / 3 {
            replay.add(game(Rule::Caro, None), None);
        }
        replay.save().unwrap();
        replay.prune().unwrap();
        assert!(replay.plies <= CHUNK && folder.path().read_dir().unwrap().count() <= 2);
    }
    assert_eq!(
        Replay::load(folder.path(), replay.window, CHUNK)
            .unwrap()
            .plies,
        CHUNK
    );
}

#[test]
fn games_that_no_snapshot_counted_never_come_back() {
    let folder = tempfile::tempdir().unwrap();
    let load = |window| Replay::load(folder.path(), window, u64::MAX).unwrap();
    let mut killed = load(Window::default());
    killed.add(game(Rule::Caro, None), None);
    let counted = killed.window;
    killed.add(game(Rule::Renju, None), None);
    killed.save().unwrap();

    let mut resumed = load(counted);
    resumed.add(game(Rule::Caro, None), None);
    resumed.save().unwrap();
    assert_eq!((resumed.plies, load(resumed.window).plies), (4, 4));
}

#[test]
fn a_gate_promotes_by_one_match_and_rates_by_the_other() {
    let result = |candidate_wins: [bool; 2], earlier| {
        let mut gate = Gate::new((6, 2000));
        for pair in 0..gate.pairs {
            let winner = |side: Side| {
                if candidate_wins[Gate::opponent(pair)] {
                    side
                } else {
                    !side
                }
            };
            gate.record(&Side::BOTH.map(|side| game(Rule::Caro, Some(winner(side)))));
        }
        gate.result(earlier, 0.0)
    };
    let first = [result([false, true], &[])];
    assert!(!first[0].is_promoted && first[0].is_anchor && first[0].rating.value > 0.0);
    let second = result([true, false], &first);
    assert!(second.is_promoted && !second.is_anchor && second.rating.value == 0.0);
}

#[test]
fn the_last_cycle_ends_with_the_run() {
    let rounds = |cycle: u32, run: u32| {
        let mut schedule = Schedule::new(false);
        (0..run).position(|round| {
            schedule.advance(1.0 / f64::from(cycle), 1.0 / f64::from(run - round));
            schedule.done >= 1.0
        })
    };
    assert_eq!(
        [10, 20, 100].map(|run| rounds(16, run)),
        [Some(9), Some(19), Some(15)]
    );
}

#[test]
fn inherited_weights_learn_slowly_until_the_window_is_large() {
    let rate = |is_novice, window_plies| {
        let mut schedule = Schedule::new(is_novice);
        schedule.steps = 1_000_000;
        schedule.owe(100, 10_000);
        schedule.lesson(window_plies).1[0]
    };
    let windows = [300_000, 30_000_000, 90_000_000];
    assert_eq!(
        windows.map(|plies| rate(false, plies)),
        [0.1, 1.0, 1.0].map(|share| share * VETERAN_RATE)
    );
    assert_eq!(rate(true, windows[0]), rate(true, windows[2]));
}

#[test]
fn labels_get_dearer_only_when_a_cycle_gains_little() {
    assert_eq!(
        [
            next_nodes(400, 30.0),
            next_nodes(400, 2.0),
            next_nodes(19_000, -5.0)
        ],
        [400, 600, 20_000]
    );
}

/// A real one is megabytes, so its floats are made up. Their order shows in the weights.
#[test]
fn a_snapshot_of_format_2_is_read_whole() {
    let progress = include_str!("../../../tests/fixtures/progress-1.json").trim_end();
    let length = (progress.len() as u32).to_le_bytes();
    let mut bytes = [b"FIVESNAP\x02", &length[..], progress.as_bytes()].concat();
    let floats = (0..3_740_552).map(|place| (place % 251 - 125) as f32 / 512.0);
    bytes.extend(floats.flat_map(f32::to_le_bytes));
    let folder = tempfile::tempdir().unwrap();
    let [old, new] = ["old", "new"].map(|name| folder.path().join(name));
    std::fs::write(&old, sealed(bytes)).unwrap();

    let blank = |progress: &Progress| Model::new(&progress.rules(), None, 0);
    let (progress, mut model) = snapshot::read(&old, blank).unwrap();
    assert_eq!(model.export().checksum(), 2_382_313_269);
    snapshot::write(&new, &progress, &mut model).unwrap();
    assert!(std::fs::read(new).unwrap() == std::fs::read(old).unwrap());
}
