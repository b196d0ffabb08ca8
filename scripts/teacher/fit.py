"""Fitting the teacher to games, for a given time."""

import math
import random
import time
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

import targets
from games import BadInputError, Reader
from network import Convolution, Teacher
from positions import DEVICE, Batch, Positions, batch_size, symmetries

LEARNING_RATE = 0.002
WEIGHT_DECAY = 0.1
MAX_GRADIENT = 2.0
WARM_UP_STEPS = 100
# The last part of the time, in which the learning rate falls to zero.
DECAY_SHARE = 0.7
# Beside the policy's 1, in the order of `targets.values`.
VALUE_WEIGHTS = (1.5, 3.0, 2.0, 0.5)
# Where the next plies go is of no use later, but it gives far more to learn from than one move.
SOON_PLIES = 8
SOON_WEIGHT = 0.03
# Only one in this many drawish positions is learnt from.
DRAWISH_SHARE = 4
# One game in this many is never trained on, and gives the validation loss.
VALIDATION_SHARE = 100
VALIDATION_BATCHES = 30
# Between two readings of the files.
ROUND_SECONDS = 40


class Store:
    """Positions by the side of their board."""

    def __init__(self) -> None:
        self.boards: dict[int, Positions] = {}

    def __len__(self) -> int:
        return sum(map(len, self.boards.values()))

    def lengths(self) -> dict[int, int]:
        return {side: len(positions) for side, positions in self.boards.items()}

    def add(self, side: int, positions: Positions) -> None:
        if side in self.boards:
            self.boards[side].extend(positions)
        else:
            self.boards[side] = positions

    def losses(self, teacher: Teacher) -> Tensor:
        """Of a random batch: each value's, then the policy's, then that of the next plies."""
        [side] = random.choices(list(self.boards), list(map(len, self.boards.values())))
        positions = self.boards[side]
        # Later positions are drawn more often, since they have had less time to be seen.
        places = torch.rand(batch_size(side), dtype=torch.float64, device=DEVICE) ** (2 / 3)
        indices = (places * len(positions)).long().clamp(max=len(positions) - 1)
        batch = Batch(positions, indices, symmetries(side))
        outputs = teacher(batch)

        entropy = functional.binary_cross_entropy_with_logits
        values = entropy(outputs.values, positions.values[indices], reduction="none")
        is_best = batch.cells == positions.best_cells[indices, None]
        policy = -(outputs.policy.log_softmax(1) * is_best).sum(1) * positions.has_policy[indices]
        owners = torch.stack([batch.is_ours, ~batch.is_ours], 2)
        is_soon = owners & (batch.waits < SOON_PLIES)[..., None]
        soon = entropy(outputs.soon, is_soon.float(), reduction="none").sum(2) * ~batch.is_taken
        return torch.column_stack([values, policy, soon.sum(1)]).mean(0)


def read_new_games(readers: list[Reader], training: Store, validation: Store) -> None:
    known = [(store, store.lengths()) for store in (training, validation)]
    for games in (reader.read() for reader in readers if reader.path.exists()):
        is_kept = np.random.default_rng().integers(DRAWISH_SHARE, size=len(games.moves)) == 0
        is_used = games.is_searched & (is_kept | ~targets.is_drawish(games))
        # By a hash of the moves, so that it does not matter where or when a game is read.
        hashes = np.bincount(games.game_of_ply, games.cells(games.moves) * games.stones_before_ply)
        is_held_out = hashes[games.game_of_ply] % VALIDATION_SHARE == VALIDATION_SHARE - 1
        for store, plies in (training, is_used & ~is_held_out), (validation, is_used & is_held_out):
            if plies.any():
                store.add(games.side, Positions.of(games, plies))
    # Later positions are drawn more often, which must not favour the files that are named last.
    for store, lengths in known:
        for side, positions in store.boards.items():
            positions.shuffle_from(lengths.get(side, 0))


def optimisers_for(teacher: Teacher) -> list[torch.optim.Optimizer]:
    kernels = [part.weight for part in teacher.modules() if isinstance(part, Convolution)]
    others = [weights for weights in teacher.parameters() if id(weights) not in map(id, kernels)]
    return [
        torch.optim.Muon(kernels, weight_decay=WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=WEIGHT_DECAY, fused=True),
    ]


def fit(teacher: Teacher, readers: list[Reader], seconds: float) -> Iterator[str]:
    """Yields a report after each round. Games that join the files meanwhile are learnt too."""
    training, validation, optimisers = Store(), Store(), optimisers_for(teacher)
    weights = torch.tensor([*VALUE_WEIGHTS, 1, SOON_WEIGHT], device=DEVICE)
    end, steps = time.monotonic() + seconds, 0
    while steps == 0 or time.monotonic() < end:
        read_new_games(readers, training, validation)
        if not training:
            raise BadInputError("the files hold no searched move")
        round_end = min(time.monotonic() + ROUND_SECONDS, end)
        losses: list[Tensor] = []
        while not losses or time.monotonic() < round_end:
            steps += 1
            loss = training.losses(teacher)
            torch.autograd.backward(loss @ weights)
            losses.append(loss.detach())
            torch.nn.utils.clip_grad_norm_(teacher.parameters(), MAX_GRADIENT)
            left = max(end - time.monotonic(), 0) / seconds
            share = min(steps / WARM_UP_STEPS, left / DECAY_SHARE, 1)
            for optimiser in optimisers:
                optimiser.param_groups[0]["lr"] = share * LEARNING_RATE
                optimiser.step()
                optimiser.zero_grad()
        report = f"step {steps}, {len(training)} positions; training {described(losses)}"
        if validation:
            with torch.no_grad():
                losses = [validation.losses(teacher) for _ in range(VALIDATION_BATCHES)]
            report += f"; validation {described(losses)}"
        yield report


def described(losses: list[Tensor]) -> str:
    *_, value, draw, policy, _ = torch.stack(losses).mean(0).tolist()
    if not math.isfinite(value + draw + policy):
        raise FloatingPointError("the teacher's losses have overflowed")
    return f"losses: value {value:.4f}, draw {draw:.4f}, policy {policy:.4f}"
