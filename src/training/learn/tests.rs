use std::fs;
use std::process::Command;
use std::sync::atomic::AtomicBool;

use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

use super::folder::Folder;
use super::gate::Gate;
use super::progress::RunState;
use super::replay::{CHUNK, ReplayBuffer, ReplayRange};
use super::schedule::{Schedule, doubled_nodes};
use super::*;
use crate::engine::Random;
use crate::engine::board::Position;
use crate::engine::nnue::Evaluator;
use crate::engine::tactics::Danger;
use crate::files::read_weights;
use crate::rules::{Point, Rule, Size, parse_moves};
use crate::training::games::{GamesHeader, PlayedGame, TrainingGame};
use crate::training::model::Model;
use crate::training::snapshot;

fn game(rule: Rule) -> TrainingGame {
    let header = GamesHeader {
        rule,
        size: Size::default(),
        nodes: 100,
        seed: 0,
        weights_checksum: 0,
    };
    let mut played = PlayedGame::default();
    played.add_unsearched(Point::new(0, 0));
    played.add_unsearched(Point::new(1, 1));
    (header, played)
}

#[test]
fn the_window_and_its_files_stay_within_their_bound() {
    let folder = tempfile::tempdir().unwrap();
    let mut replay = ReplayBuffer::load(folder.path(), ReplayRange::default(), CHUNK).unwrap();
    for _ in 0..12 {
        for _ in 0..CHUNK / 3 {
            replay.add(game(Rule::Caro), None);
        }
        replay.save().unwrap();
        replay.prune().unwrap();
        assert!(replay.plies <= CHUNK && folder.path().read_dir().unwrap().count() <= 2);
    }
    assert_eq!(
        ReplayBuffer::load(folder.path(), replay.window, CHUNK)
            .unwrap()
            .plies,
        CHUNK
    );
}

#[test]
fn games_that_no_snapshot_counted_never_come_back() {
    let folder = tempfile::tempdir().unwrap();
    let load = |window| ReplayBuffer::load(folder.path(), window, u64::MAX).unwrap();
    let mut killed = load(ReplayRange::default());
    killed.add(game(Rule::Caro), None);
    let counted = killed.window;
    killed.add(game(Rule::Renju), None);
    killed.save().unwrap();

    let mut resumed = load(counted);
    resumed.add(game(Rule::Caro), None);
    resumed.save().unwrap();
    assert_eq!((resumed.plies, load(resumed.window).plies), (4, 4));
}

/// A gate of the greatest length. `half_points` plays a pair against the best (0) or the anchor (1).
fn played_gate(mut half_points: impl FnMut(usize) -> u8) -> Gate {
    let mut gate = Gate::new(u64::MAX, 2000);
    while !gate.is_over() {
        gate.record(half_points(Gate::opponent(gate.played)));
    }
    gate
}

#[test]
fn a_gate_promotes_by_one_match_and_rates_by_the_other() {
    let first = [played_gate(|opponent| [0, 4][opponent]).result(&[], 0.0)];
    assert!(!first[0].is_promoted && first[0].is_anchor && first[0].rating.value > 0.0);
    let second = played_gate(|opponent| [4, 0][opponent]).result(&first, 0.0);
    assert!(second.is_promoted && !second.is_anchor && second.rating.value == 0.0);
}

#[test]
fn six_won_games_are_no_evidence() {
    let mut gate = Gate::new(1, 2000);
    (0..gate.pairs).for_each(|_| gate.record(4));
    assert!(gate.is_over() && !gate.result(&[], 0.0).is_promoted);
}

#[test]
fn a_gate_keeps_its_error_rates() {
    const TRIALS: usize = 200;
    let random = &mut Random::seed_from_u64(1);
    for samples in [0.0, 0.5] {
        let [weaker, equal, stronger] = [-10.0, 0.0, 20.0].map(|elo: f64| {
            let wins = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)) - samples / 2.0;
            let mut game = || {
                let luck: f64 = random.random();
                u8::from(luck < wins) + u8::from(luck < wins + samples)
            };
            let gates = (0..TRIALS).map(|_| played_gate(|_| game() + game()));
            gates.filter(|gate| gate.is_passed()).count()
        });
        println!("{samples}: {weaker}, {equal} and {stronger} of {TRIALS}");
        assert!(weaker <= TRIALS / 20 && equal <= TRIALS / 10 && stronger >= TRIALS * 4 / 5);
    }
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
fn pretrained_weights_train_once_the_games_are_played_and_the_rate_falls_to_zero() {
    for is_pretrained in [false, true] {
        let (mut schedule, mut all_steps) = (Schedule::new(is_pretrained), Vec::new());
        for _ in 0..4 {
            all_steps.extend(schedule.next_train_steps(1));
            (0..1000).for_each(|_| schedule.count_game(100, 1));
            schedule.advance(0.25, 0.0);
        }
        assert_eq!(all_steps.is_empty(), is_pretrained);
        // Other threads play on while it trains.
        schedule.count_game(100, 1);
        while !schedule.is_trained() {
            all_steps.extend(schedule.next_train_steps(1));
        }
        for pair in all_steps.windows(2) {
            assert!(
                pair[0].samples.end == pair[1].samples.start
                    && pair[0].decay.end == pair[1].decay.start
            );
        }
        let last = all_steps.last().unwrap();
        assert_eq!((last.samples.end, last.decay.end), (4000 * EPOCHS, 1.0));
    }
}

#[test]
fn a_stalled_run_gets_more_nodes_up_to_the_usual_number() {
    assert_eq!([100, 400, 5000].map(doubled_nodes), [200, NODES, 5000]);
}

/// As release 0.1.0 left it: a snapshot of version 2, weights of version 3 and games of version 1.
fn folder_of_release_0_1() -> (TempDir, Folder) {
    let parent = tempfile::tempdir().unwrap();
    let archive = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/learn-2.tar.xz");
    let unpacked = Command::new("tar")
        .args(["-xf", archive])
        .current_dir(&parent)
        .status();
    assert!(unpacked.unwrap().success());
    let folder = Folder::at(&parent.path().join("work"));
    (parent, folder)
}

fn read_snapshot(folder: &Folder) -> (RunState, Model) {
    let blank = |progress: &RunState| Model::new(&progress.rules(), None, 0);
    snapshot::read(&folder.snapshot, blank).unwrap()
}

fn learn_until(parent: &TempDir, games: u64) {
    let options = LearnOptions {
        from: None,
        rules: Vec::new(),
        sizes: Vec::new(),
        nodes: None,
        cycle: None,
        seed: 1,
        window: u64::MAX,
        take: Vec::new(),
    };
    let limits = RunLimits {
        threads: 1,
        deadline: None,
        games: Some(games),
        interrupt: &AtomicBool::new(false),
    };
    learn(&parent.path().join("work"), &options, &limits, &mut |_| {}).unwrap();
}

#[test]
fn a_folder_of_release_0_1_opens_whole_and_goes_on() {
    let (parent, folder) = folder_of_release_0_1();
    let (progress, model) = read_snapshot(&folder);
    let latest = read_weights(&folder.latest).unwrap();
    assert!(model.export().encode() == latest.encode() && !latest.has_draw_output(Rule::Caro));
    let moves = parse_moves("c3d4c4").unwrap();
    let position =
        Position::new(&crate::Game::from_moves(Size::default(), Rule::Caro, &moves).unwrap());
    assert_eq!(
        Evaluator::new(&latest, &position).value(&position, Danger::None),
        -15
    );
    let window =
        |progress: &RunState| ReplayBuffer::load(&folder.games, progress.window, u64::MAX).unwrap();
    let newest = window(&progress).games().last().unwrap().clone();

    learn_until(&parent, 24);
    let (progress, model) = read_snapshot(&folder);
    assert_eq!((progress.schedule.games, progress.gates.len()), (24, 2));
    assert!(
        model.export().has_draw_output(Rule::Caro) && window(&progress).games().contains(&newest)
    );
}

#[test]
fn a_run_of_release_0_1_that_stopped_in_a_gate_goes_on_with_it() {
    let progress = include_str!("../../../tests/fixtures/progress-1.json");
    let gate = serde_json::from_str::<RunState>(progress)
        .unwrap()
        .gate
        .unwrap();
    assert!((gate.played, gate.pairs) == (3, 6) && !gate.is_over());
}

#[test]
fn a_promotion_keeps_the_weights_that_it_replaces_even_if_it_is_done_twice() {
    let (parent, folder) = folder_of_release_0_1();
    let former = fs::read(&folder.best).unwrap();
    let (mut progress, mut model) = read_snapshot(&folder);
    progress.gate = Some(played_gate(|_| 4));
    for _as_after_a_kill in 0..2 {
        snapshot::write(&folder.snapshot, &progress, &mut model).unwrap();
        learn_until(&parent, 0);
        let kept = parent.path().join("work/replaced/before-gate-2.weights");
        assert!(fs::read(kept).unwrap() == former);
        assert!(fs::read(&folder.best).unwrap() == model.export().encode());
    }
}

#[test]
fn a_run_keeps_the_nodes_that_it_was_given_and_a_users_file_among_its_games() {
    let (parent, folder) = folder_of_release_0_1();
    let mine = folder.games.join("000000-mine.games");
    fs::write(&mine, "mine").unwrap();
    let nodes = read_snapshot(&folder).0.orders.nodes;
    learn_until(&parent, 22);
    assert_eq!(read_snapshot(&folder).0.orders.nodes, nodes);
    assert_eq!(fs::read(mine).unwrap(), b"mine");
}
