"""scripts/teacher, on the processor. FIVESTONE names the `fivestone` program."""

import math
import os
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch

import targets
from files import encode_teacher, read_teacher
from fit import Store, read_new_games
from games import CERTAIN, HEADER, BadInputError, Reader, encode, sealed
from label import SOFTENING, ask, candidates_of, vote, with_chances
from network import DIRECTIONS, Outputs, Teacher, input_planes
from positions import Batch, Positions, symmetries

SCRIPT = Path(targets.__file__).parent
SIDE = 9
FIRST_GAME = HEADER.size + 4


def run(*words, code=0):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, check=False)
    assert done.returncode == code, done.stderr
    return done.stderr


def teacher(*words, code=0):
    return run(sys.executable, SCRIPT, *words, code=code)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    path = tmp_path_factory.mktemp("games") / "played.games"
    options = f"--rule freestyle --size {SIDE} --nodes 100 --games 30".split()
    run(os.environ["FIVESTONE"], "selfplay", *options, "--out", path)
    return path


@pytest.fixture
def games(played):
    return Reader(played).read()


def test_games_are_written_as_they_were_read(played, games):
    _, *written = encode(games, games.searches, games.best[games.moves["nodes"] > 0])
    assert len(written) == 30
    assert b"".join(written) == played.read_bytes()[FIRST_GAME:]


def test_a_growing_file_gives_each_game_once(played, games, tmp_path):
    data, path = played.read_bytes(), tmp_path / "growing.games"
    path.write_bytes(data[:FIRST_GAME])
    reader, moves = Reader(path), []
    for length in [*range(FIRST_GAME, len(data), 333), len(data), len(data)]:
        path.write_bytes(data[:length])
        moves.append(reader.read().moves)
    assert np.array_equal(np.concatenate(moves), games.moves)


def test_no_file_gets_the_places_that_are_drawn_most(played):
    training = Store()
    read_new_games([Reader(played) for _ in range(8)], training, Store())
    positions = training.boards[SIDE]
    later = positions.games[len(positions) // 2 :]
    assert 0.35 < (later < len(positions.rules) // 2).float().mean() < 0.65


def test_a_faulty_file_is_refused_with_its_fault(played, tmp_path):
    data, path = played.read_bytes(), tmp_path / "faulty.games"

    def with_game(*plies, result=1):
        body = b"".join(plies)
        return data + sealed(struct.pack("<IBQ", len(body), result, 0) + body)

    def ply(x=1, win=CERTAIN, best=1, score=0):
        return struct.pack("<BBI3HBBBh", x, 0, 100, win, 0, 0, 1, best, 0, score)

    for faulty, message in [
        (b"h8 i9", "not a games file"),
        (data[:20], "header .* is damaged"),
        (sealed(data[:10] + b"\x0a" + data[11 : HEADER.size]), "square board"),
        (data[:60] + b"\xff\xff" + data[62:], "game at byte 36 .* is damaged"),
        (data[:38] + b"\x7f" + data[39:], "game at byte 36 .* is damaged"),
        (with_game(ply(), result=7), "damaged"),
        (with_game(ply(x=SIDE)), f"move 1 of the game at byte {len(data)} .* off the board"),
        (with_game(ply()[:-1]), "cut short"),
        (with_game(ply(), ply(best=2)), "used twice"),
        (with_game(ply(), ply(x=2)), "move 2 .* used twice"),
        (with_game(ply(win=1)), "do not add up"),
        (with_game(ply(score=-32_768)), "score beyond"),
    ]:
        path.write_bytes(faulty)
        with pytest.raises(BadInputError, match=message):
            Reader(path).read()


def test_a_score_is_blended_with_the_later_ones_and_the_result(games):
    blended, own = targets.expected_scores(games, 0.7), targets.expected_scores(games, 0)
    assert len(set(games.results)) > 1
    for end, length, result in zip(games.ends, games.lengths, games.results, strict=True):
        for_black = result / 2
        for ply in reversed(range(end - length, end)):
            if games.moves["nodes"][ply] == 0:
                break
            is_black = (ply - end + length) % 2 == 0
            later = for_black if is_black else 1 - for_black
            share = 0 if abs(games.best["score"][ply]) > 29_000 else 0.7
            assert blended[ply] == pytest.approx((1 - share) * own[ply] + share * later)
            for_black = blended[ply] if is_black else 1 - blended[ply]


def test_the_planes_count_the_unblocked_rows_through_a_cell(games):
    positions = Positions.of(games, games.moves["nodes"] > 0)
    batch = Batch(positions, torch.arange(0, len(positions), 150), symmetries(SIDE))
    planes = input_planes(batch).numpy()
    assert planes[..., :2].sum((1, 2, 3)).tolist() == batch.stones.tolist()
    assert planes[..., 0].sum((1, 2)).tolist() == (batch.stones // 2).tolist()
    expected = np.zeros((len(planes), SIDE, SIDE, len(DIRECTIONS), 2, 4))
    for board, y, x, direction, side in np.ndindex(expected.shape[:-1]):
        dx, dy = DIRECTIONS[direction]
        row = [(y + steps * dy, x + steps * dx) for steps in range(5)]
        if all(0 <= number < SIDE for cell in row for number in cell):
            stones = sum(planes[board][cell][:2] for cell in row).astype(int)
            if 0 < stones[side] < 5 and stones[1 - side] == 0:
                for cell in row:
                    expected[board][cell][direction, side, stones[side] - 1] += planes[board][cell][
                        2
                    ]
    assert expected.any()
    assert np.array_equal(planes[..., 3:35], expected.reshape(-1, SIDE, SIDE, 32))


def test_votes_follow_the_softened_policy_even_for_unlikely_moves():
    torch.manual_seed(1)
    shares = torch.tensor([0.002, 0.7, 0, 0.28, 0.018])
    votes = vote((shares.log() / SOFTENING).repeat(20_000, 1))
    assert (votes.flatten().bincount() / votes.numel()).tolist() == pytest.approx(shares, rel=0.1)


def test_a_move_is_turned_back_from_the_image_that_the_teacher_saw(games):
    def clairvoyant(batch):
        return Outputs(torch.zeros(len(batch.waits), 4), 100.0 * (batch.waits == 0), None)

    opinions = ask(clairvoyant, games)
    assert (opinions.votes.T == games.cells(games.moves)[games.moves["nodes"] > 0]).all()


def test_candidates_are_scored_by_their_votes_but_a_proven_move_stays(games):
    searched = games.best[games.moves["nodes"] > 0]
    votes = np.tile([3] * 2 + [10] * 24 + [80] * 6, (len(searched), 1))
    candidates, counts = candidates_of(games, votes)
    assert set(counts) == {1, 3}
    for best, listed in zip(searched.tolist(), np.split(candidates, counts.cumsum()), strict=False):
        scores = [best[2] + round(30 * math.log(tally / 24)) for tally in (24, 6, 2)]
        voted = list(zip([1, 8, 3], [1, 8, 0], scores, strict=True))
        assert listed.tolist() == ([best] if abs(best[2]) > 29_000 else voted)


def test_the_teacher_has_half_the_say_except_in_a_proven_position(games):
    is_searched, is_proven = games.moves["nodes"] > 0, targets.is_proven(games)
    searches = with_chances(games, np.tile([0, 0, 0.8, 0.9], (is_searched.sum(), 1)))
    assert is_proven.any()
    assert np.array_equal(searches[is_proven], games.searches[is_proven])
    win, draw, loss = (searches[name] / CERTAIN for name in ("win", "draw", "loss"))
    is_open, own = is_searched & ~is_proven, targets.expected_scores(games, 0.7)
    assert (win + draw / 2)[is_open] == pytest.approx((0.4 + own / 2)[is_open], abs=2e-4)
    assert (win + draw + loss)[is_open] == pytest.approx(1)


def test_a_student_learns_from_the_labels_and_nothing_is_overwritten(played, tmp_path):
    fitted, folder = tmp_path / "teacher.pt", tmp_path / "labelled"
    fit = ["fit", played, "--minutes", 0.01, "--stages", 1, "--channels", 16, "--out", fitted]
    label = ["label", played, "--teacher", fitted, "--out"]
    assert "training losses" in teacher(*fit)
    assert "30 games" in teacher(*label, folder)
    train = ["train", folder / played.name, "--epochs", 1, "--out", tmp_path / "student.weights"]
    assert "epoch 1 of 1" in run(os.environ["FIVESTONE"], *train)

    before = [path.read_bytes() for path in (played, fitted)]
    assert "exists" in teacher(*fit, code=2)
    assert "exists" in teacher(*label, played.parent, code=2)
    assert before == [path.read_bytes() for path in (played, fitted)]

    data, renju = before[0], tmp_path / "renju.games"
    renju.write_bytes(sealed(data[:9] + b"\x04" + data[10 : HEADER.size]) + data[FIRST_GAME:])
    assert "not learnt" in teacher("label", renju, *label[2:], folder, code=2)


def test_a_damaged_or_foreign_teacher_is_refused(tmp_path):
    data, path = encode_teacher(Teacher(1, 16), {(8, SIDE)}), tmp_path / "teacher.pt"
    path.write_bytes(data)
    assert read_teacher(path)[1] == {(8, SIDE)}
    for faulty in b"hello", data[:-1], data[:9000] + bytes(16) + data[9016:]:
        path.write_bytes(faulty)
        with pytest.raises(BadInputError, match="not a teacher|damaged"):
            read_teacher(path)
