"""The searched positions of many games, kept on the GPU."""

from dataclasses import dataclass, fields
from functools import cache
from typing import Self

import numpy as np
import torch
from torch import Tensor

import targets
from games import RULES, Array, Games

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# Cells in a batch: 3,072 boards of 15 by 15 keep a large GPU busy.
BATCH_CELLS = 225 * (3072 if DEVICE.type == "cuda" else 32)


@dataclass
class Positions:
    """All on boards of one size. A position is a game and a count of its stones."""

    # By game: its index in RULES, and `Games.orders`.
    rules: Tensor
    orders: Tensor
    # By position.
    games: Tensor
    stones: Tensor
    values: Tensor
    best_cells: Tensor
    has_policy: Tensor

    @classmethod
    def of(cls, games: Games, plies: Array) -> Self:
        """The positions before these plies."""
        by_game = [np.full(len(games.lengths), RULES.index(games.rule)), games.orders]
        by_ply = [
            games.game_of_ply,
            games.stones_before_ply,
            targets.values(games),
            games.cells(games.best),
            targets.has_policy(games),
        ]
        arrays = by_game + [array[plies] for array in by_ply]
        return cls(*(torch.from_numpy(array).to(DEVICE) for array in arrays))

    def __len__(self) -> int:
        return len(self.games)

    def extend(self, other: Self) -> None:
        other.games += len(self.rules)
        for field in fields(self):
            both = [getattr(positions, field.name) for positions in (self, other)]
            setattr(self, field.name, torch.cat(both))

    def shuffle_from(self, start: int) -> None:
        order = start + torch.randperm(len(self) - start, device=DEVICE)
        for column in self.games, self.stones, self.values, self.best_cells, self.has_policy:
            column[start:] = column[order]


def batch_size(side: int) -> int:
    return BATCH_CELLS // side**2


@cache
def symmetries(side: int) -> Tensor:
    """For each of a board's eight images, the cell that each of its cells shows."""
    cells = torch.arange(side * side, device=DEVICE).view(side, side)
    images = [board.rot90(turns) for board in (cells, cells.T) for turns in range(4)]
    return torch.stack(images).flatten(1)


class Batch:
    """Some positions, each in a random one of its images."""

    def __init__(self, positions: Positions, indices: Tensor, images: Tensor) -> None:
        games, self.stones = positions.games[indices], positions.stones[indices]
        self.rules = positions.rules[games]
        self.cells = images[torch.randint(len(images), indices.shape, device=DEVICE)]
        # By cell: the plies until its stone is played. Negative if it is on the board.
        self.waits = positions.orders[games].gather(1, self.cells) - self.stones[:, None]
        self.is_taken = self.waits < 0
        self.is_ours = self.waits % 2 == 0
