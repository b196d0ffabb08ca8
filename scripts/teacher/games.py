"""Files of games as arrays. docs/games-format.md gives the layout."""

import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

MAGIC = b"FIVEGAME"
VERSION = 2
HEADER = struct.Struct("<8s4BQQI")
GAME_HEAD = struct.Struct("<IBQ")
CHECKSUM = struct.Struct("<I")
MOVE = np.dtype([("x", "u1"), ("y", "u1"), ("nodes", "<u4")])
SEARCH = np.dtype([("win", "<u2"), ("draw", "<u2"), ("loss", "<u2"), ("count", "u1")])
CANDIDATE = np.dtype([("x", "u1"), ("y", "u1"), ("score", "<i2")])

# The rules' numbers in a header.
RULES = (0, 1, 4, 8, 9)
CERTAIN = 10_000
UNKNOWN = 65_535
MAX_CANDIDATES = 32
MATE = 30_000
SIDES = range(5, 33)
NEVER = np.iinfo(np.int16).max


class BadInputError(Exception):
    """Its message is for the user."""


@dataclass
class Games:
    """Games of one rule on one square board."""

    rule: int
    side: int
    # By game. A result is Black's, in half points.
    lengths: Array
    results: Array
    # By ply, game after game. The last two are zero where a move was not searched.
    moves: Array
    searches: Array
    best: Array

    @cached_property
    def is_searched(self) -> Array:
        return np.asarray(self.moves["nodes"] > 0)

    @cached_property
    def ends(self) -> Array:
        return np.cumsum(self.lengths)

    @cached_property
    def game_of_ply(self) -> Array:
        return np.repeat(np.arange(len(self.lengths)), self.lengths)

    @cached_property
    def stones_before_ply(self) -> Array:
        starts = np.repeat(self.ends - self.lengths, self.lengths)
        return np.asarray(np.arange(len(self.moves)) - starts)

    @cached_property
    def orders(self) -> Array:
        """By game and cell: how many stones came before the one there."""
        orders = np.full((len(self.lengths), self.side**2), NEVER, np.int16)
        orders[self.game_of_ply, self.cells(self.moves)] = self.stones_before_ply
        return orders

    def cells(self, points: Array) -> Array:
        return np.asarray(points["y"].astype(np.int64) * self.side + points["x"])


class Reader:
    """Follows a file that `fivestone selfplay` may still be adding to."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.offset = HEADER.size + CHECKSUM.size
        with path.open("rb") as file:
            header = file.read(self.offset)
        if not header.startswith(MAGIC):
            raise BadInputError(f"{path} is not a games file")
        if len(header) < self.offset or sealed(header[: HEADER.size]) != header:
            raise BadInputError(f"the header of {path} is damaged")
        _, version, self.rule, self.side, height, *_ = HEADER.unpack_from(header)
        if version != VERSION:
            raise BadInputError(f"{path} has version {version}, and a teacher needs {VERSION}")
        if self.rule not in RULES or self.side != height or self.side not in SIDES:
            raise BadInputError(f"{path} needs a known rule and a square board of 5 to 32")

    def read(self) -> Games:
        """The whole games that have come since the last call."""
        with self.path.open("rb") as file:
            file.seek(self.offset)
            data = file.read()
        spans = np.array(list(self._spans(data)), np.int64).reshape(-1, 3)
        starts, ends, results = spans.T
        # Spare bytes, so that the last ply can be read as if it had a search.
        padded = np.frombuffer(data + bytes(32), np.uint8)
        places = _ply_places(padded, starts, ends)
        moves = _records(padded, places, MOVE)
        searches = _records(padded, places + MOVE.itemsize, SEARCH)
        best = _records(padded, places + MOVE.itemsize + SEARCH.itemsize, CANDIDATE)
        searches[moves["nodes"] == 0] = best[moves["nodes"] == 0] = 0
        lengths = np.searchsorted(places, ends) - np.searchsorted(places, starts)
        games = Games(self.rule, self.side, lengths, results, moves, searches, best)
        is_cut = places + _ply_bytes(searches["count"]) > np.repeat(ends, lengths)
        for fault, plies in {"is cut short": is_cut, **_faults(games)}.items():
            if plies.any():
                game, ply = games.game_of_ply[plies][0], games.stones_before_ply[plies][0]
                byte = self.offset + starts[game] - GAME_HEAD.size
                where = f"move {ply + 1} of the game at byte {byte} of {self.path}"
                raise BadInputError(f"{where} {fault}")
        if len(ends):
            self.offset += int(ends[-1]) + CHECKSUM.size
        return games

    def _spans(self, data: bytes) -> Iterator[tuple[int, int, int]]:
        """Where each game's plies start and end, and its result."""
        most_bytes = MOVE.itemsize + SEARCH.itemsize + MAX_CANDIDATES * CANDIDATE.itemsize
        place = 0
        while place + GAME_HEAD.size <= len(data):
            length, result, _ = GAME_HEAD.unpack_from(data, place)
            end = place + GAME_HEAD.size + length
            if length <= self.side**2 * most_bytes and end + CHECKSUM.size > len(data):
                return
            if result > 2 or sealed(data[place:end]) != data[place : end + CHECKSUM.size]:
                byte = self.offset + place
                raise BadInputError(f"the game at byte {byte} of {self.path} is damaged")
            yield place + GAME_HEAD.size, end, result
            place = end + CHECKSUM.size


def _faults(games: Games) -> dict[str, Array]:
    """The plies that have each fault. The rules of play are left to `fivestone train`."""
    is_searched, points = games.is_searched, (games.moves, games.best)
    is_outside = np.any([each[axis] >= games.side for each in points for axis in "xy"], axis=0)
    if is_outside.any():
        return {"has a point that is off the board": is_outside}
    orders, stones = games.orders, games.stones_before_ply
    played, best = (orders[games.game_of_ply, games.cells(each)] for each in points)
    win, draw, loss = (games.searches[name].astype(int) for name in ("win", "draw", "loss"))
    total = win + np.where(draw == UNKNOWN, 0, draw) + loss
    counts, scores = games.searches["count"], games.best["score"]
    return {
        "has no candidate, or too many": is_searched & ((counts < 1) | (counts > MAX_CANDIDATES)),
        "has a point that is used twice": (played != stones) | (is_searched & (best < stones)),
        f"has chances that do not add up to {CERTAIN}": is_searched & (total != CERTAIN),
        f"has a score beyond {MATE}": (scores < -MATE) | (scores > MATE),
    }


def _ply_places(data: Array, starts: Array, ends: Array) -> Array:
    """A ply's length depends on its content, so this steps through all games at once."""
    found, places = [starts[:0]], starts
    while (is_left := places < ends).any():
        places, ends = places[is_left], ends[is_left]
        found.append(places)
        is_searched = _records(data, places, MOVE)["nodes"] > 0
        count = _records(data, places + MOVE.itemsize, SEARCH)["count"]
        places = places + _ply_bytes(np.where(is_searched, count, 0))
    return np.sort(np.concatenate(found))


def _ply_bytes(candidate_counts: Array) -> Array:
    search = SEARCH.itemsize + CANDIDATE.itemsize * candidate_counts.astype(np.int64)
    return MOVE.itemsize + np.where(candidate_counts > 0, search, 0)


def _records(data: Array, places: Array, record: np.dtype[Any]) -> Array:
    return np.asarray(_at_every_byte(data, record)[places])


def _at_every_byte(data: Array, record: np.dtype[Any]) -> Array:
    """A view in which a record starts at each byte."""
    count = max(len(data) - record.itemsize + 1, 0)
    return np.ndarray((count,), record, data, strides=(1,))


def sealed(data: bytes) -> bytes:
    return data + CHECKSUM.pack(zlib.crc32(data))


def encode(games: Games, searches: Array, candidates: Array) -> Iterator[bytes]:
    """A file of `games` with other searches. `candidates` lists those of all plies in turn."""
    counts = searches["count"].astype(np.int64)
    places = np.concatenate([[0], np.cumsum(_ply_bytes(counts))])
    data = np.zeros(places[-1], np.uint8)
    _at_every_byte(data, MOVE)[places[:-1]] = games.moves
    after_move = places[:-1] + MOVE.itemsize
    _at_every_byte(data, SEARCH)[after_move[counts > 0]] = searches[counts > 0]
    ranks = np.arange(len(candidates)) - np.repeat(np.cumsum(counts) - counts, counts)
    firsts = np.repeat(after_move + SEARCH.itemsize, counts)
    _at_every_byte(data, CANDIDATE)[firsts + ranks * CANDIDATE.itemsize] = candidates

    # No ply has more nodes than the header, so that all count the same.
    nodes = int(games.moves["nodes"].max(initial=0))
    yield sealed(HEADER.pack(MAGIC, VERSION, games.rule, games.side, games.side, nodes, 0, 0))
    spans = zip(places[games.ends - games.lengths], places[games.ends], games.results, strict=True)
    for number, (start, end, result) in enumerate(spans):
        yield sealed(GAME_HEAD.pack(end - start, result, number) + data[start:end].tobytes())
