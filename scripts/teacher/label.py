"""Labelling games with the teacher's opinion of each position."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

import targets
from games import CANDIDATE, CERTAIN, MATE, MAX_CANDIDATES, Array, Games, encode
from network import Teacher
from positions import DEVICE, Batch, Positions, batch_size, symmetries

# `fivestone train` sharpens a policy of several moves by as much as this softens it.
SOFTENING = 0.7
# A candidate that scores this much less than another is e times less likely.
TEMPERATURE = 30
# Of an expected score. The rest is from the game, since a search sees tactics that a teacher misses.
TEACHER_SHARE = 0.5


class Opinions(NamedTuple):
    """By position."""

    # As `targets.values` has them.
    values: Array
    # Cells in rising order, each as often as its share of the policy.
    votes: Array


def vote(policy: Tensor) -> Tensor:
    """Systematic sampling. Unlike a list of the best moves, it is fair to the unlikely ones."""
    totals = (SOFTENING * policy).softmax(1).cumsum(1)
    offsets = torch.rand(len(policy), 1, device=DEVICE).clamp(0.001, 0.999)
    marks = (torch.arange(MAX_CANDIDATES, device=DEVICE) + offsets) / MAX_CANDIDATES
    return torch.searchsorted(totals, marks * totals[:, -1:])


@torch.no_grad()
def ask(teacher: Teacher, games: Games) -> Opinions:
    """About the position before each searched ply. There must be one."""
    positions, images = Positions.of(games, games.is_searched), symmetries(games.side)
    values, votes, size = [], [], batch_size(games.side)
    for start in range(0, len(positions), size):
        # The last batch is filled up, since the network is compiled for one size.
        indices = torch.arange(start, start + size, device=DEVICE) % len(positions)
        batch = Batch(positions, indices, images)
        outputs = teacher(batch)
        values.append(outputs.values.sigmoid())
        votes.append(vote(outputs.policy.scatter(1, batch.cells, outputs.policy)).short())
    return Opinions(*(torch.cat(part)[: len(positions)].cpu().numpy() for part in (values, votes)))


def relabelled(games: Games, opinions: Opinions) -> Iterator[bytes]:
    """A games file in which the teacher's opinions stand in for the searches."""
    searches = with_chances(games, opinions.values)
    candidates, counts = candidates_of(games, opinions.votes)
    searches["count"][games.is_searched] = counts
    return encode(games, searches, candidates)


def with_chances(games: Games, values: Array) -> Array:
    """The games' searches with the teacher's chances. A proven result stays as it is."""
    is_searched, searches = games.is_searched, games.searches.copy()
    is_open = is_searched & ~targets.is_proven(games)
    *_, taught, draw = values[is_open[is_searched]].T
    own = targets.expected_scores(games, targets.STUDENT_TD_LAMBDA)[is_open]
    score = own + TEACHER_SHARE * (taught - own)
    draw = np.minimum(draw, 2 * np.minimum(score, 1 - score))
    win, draw = np.floor(CERTAIN * (score - draw / 2)), np.floor(CERTAIN * draw)
    for name, chance in ("win", win), ("draw", draw), ("loss", CERTAIN - win - draw):
        searches[name][is_open] = chance
    return searches


def candidates_of(games: Games, votes: Array) -> tuple[Array, Array]:
    """The candidates of all the searched plies in one list, and how many each ply has."""
    is_searched = games.is_searched
    # A proven score holds only for the search's own move.
    is_proven, own = targets.is_proven(games)[is_searched], games.cells(games.best)[is_searched]
    votes = np.where(is_proven[:, None], own.astype(votes.dtype)[:, None], votes)
    is_new = np.diff(votes, axis=1, prepend=-1) != 0
    positions = is_new.nonzero()[0]
    tallies = np.diff(np.flatnonzero(is_new), append=votes.size)
    order = np.lexsort((-tallies, positions))
    cells, tallies = votes[is_new][order], tallies[order]
    most = tallies[np.searchsorted(positions, positions)]
    # The search's score stays, since it tells `fivestone train` what is proven or hopeless.
    best = games.best["score"][is_searched][positions]
    candidates = np.zeros(len(cells), CANDIDATE)
    candidates["y"], candidates["x"] = np.divmod(cells, games.side)
    candidates["score"] = (best + TEMPERATURE * np.log(tallies / most)).round().clip(min=-MATE)
    return candidates, is_new.sum(1)
