"""The teacher: a residual network that sees the whole board.

Tensors are laid out as (position, row, column, channel), which the GPU's convolutions prefer.
"""

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from games import RULES
from positions import DEVICE, Batch
from targets import TD_LAMBDAS

PRECISION = torch.bfloat16 if DEVICE.type == "cuda" else torch.float32
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))
# More than there are planes: a multiple of 16 is faster.
INPUTS = 48
BLOCKS_IN_STAGE = 3
POOLED = 32
BRANCH_SCALE = 0.25


class Outputs(NamedTuple):
    """Logits."""

    # As `targets.values` has them.
    values: Tensor
    # By cell: that it is the best move, and that each side will soon play there.
    policy: Tensor
    soon: Tensor


def sum_of_five(planes: Tensor, direction: tuple[int, int], outside: int) -> Tensor:
    """For each cell, the sum over the five cells that have it in their middle."""
    side, (x, y) = planes.shape[-1], direction
    padded = functional.pad(planes, (2, 2, 2, 2), value=outside)
    shifted = [
        padded.narrow(-2, 2 + steps * y, side).narrow(-1, 2 + steps * x, side)
        for steps in range(-2, 3)
    ]
    return sum(shifted[1:], shifted[0])


def input_planes(batch: Batch) -> Tensor:
    """The stones, the rule and the colour to move. And for each empty cell, side and direction:
    how many unblocked rows of five through the cell have one, two, three and four stones."""
    count, side, blocked = len(batch.waits), math.isqrt(batch.waits.shape[1]), 8
    owners = torch.stack([batch.is_ours, ~batch.is_ours], 1)
    stones = (owners & batch.is_taken[:, None]).view(count, 2, side, side).to(torch.int8)
    is_empty = ~batch.is_taken.view(count, 1, side, side)
    sizes = torch.arange(1, 5, dtype=torch.int8, device=DEVICE).view(4, 1, 1)
    planes = [stones, is_empty]
    for direction in DIRECTIONS:
        fives = sum_of_five(stones + blocked * stones.flip(1), direction, blocked)
        by_size = (fives[:, :, None] == sizes).flatten(1, 2).to(torch.int8)
        planes.append(sum_of_five(by_size, direction, 0) * is_empty)
    rule = batch.rules[:, None] == torch.arange(len(RULES), device=DEVICE)
    flags = torch.cat([rule, batch.stones[:, None] % 2 == 0], 1)
    planes.append(flags[:, :, None, None].expand(-1, -1, side, side))
    joined = torch.cat(planes, 1).permute(0, 2, 3, 1)
    return functional.pad(joined, (0, INPUTS - joined.shape[-1])).contiguous().to(PRECISION)


def normalised(trunk: Tensor) -> Tensor:
    return functional.rms_norm(trunk, trunk.shape[-1:], eps=1e-5)


def pool(planes: Tensor) -> Tensor:
    """The mean is scaled as if the board had 15 by 15 cells."""
    return torch.cat([planes.sum((1, 2)) / 225, planes.amax((1, 2))], 1)


class Convolution(nn.Module):
    """3 by 3. Its weights are a matrix, since the Muon optimiser takes nothing else."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(outputs, 9 * inputs) / math.sqrt(9 * inputs))

    def forward(self, planes: Tensor) -> Tensor:
        kernel = self.weight.view(len(self.weight), 3, 3, -1).permute(0, 3, 1, 2)
        convolved = functional.conv2d(planes.permute(0, 3, 1, 2), kernel, padding=1)
        return convolved.permute(0, 2, 3, 1)


class Stage(nn.Module):
    """Residual blocks. The first also hears of the whole board, where any threat matters."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.to_pool = nn.Linear(channels, POOLED, bias=False)
        self.from_pool = nn.Linear(2 * POOLED, channels)
        self.firsts = nn.ModuleList(Convolution(channels, channels) for _ in range(BLOCKS_IN_STAGE))
        self.seconds = nn.ModuleList(Convolution(channels, channels) for _ in self.firsts)

    def forward(self, trunk: Tensor) -> Tensor:
        for block, (first, second) in enumerate(zip(self.firsts, self.seconds, strict=True)):
            inputs = normalised(trunk).to(PRECISION)
            hidden = first(inputs)
            if block == 0:
                pooled = pool(self.to_pool(inputs).relu())
                hidden = hidden + self.from_pool(pooled)[:, None, None]
            trunk = trunk + BRANCH_SCALE * second(hidden.relu())
        return trunk


class Teacher(nn.Module):
    def __init__(self, stages: int, channels: int) -> None:
        super().__init__()
        self.stem = Convolution(INPUTS, channels)
        self.stages = nn.ModuleList(Stage(channels) for _ in range(stages))
        self.to_heads = nn.Linear(channels, 2 * POOLED)
        # More outputs than are used: a multiple of 8 is faster.
        self.cell_head = nn.Linear(2 * POOLED, 8, bias=False)
        self.value_head = nn.Sequential(
            nn.Linear(4 * POOLED, channels), nn.ReLU(), nn.Linear(channels, len(TD_LAMBDAS) + 1)
        )
        self.to(DEVICE)
        if DEVICE.type == "cuda":
            torch.backends.cudnn.benchmark = True
            # All stages share one compiled program, which is made far sooner than one for the whole.
            for stage in self.stages:
                stage.compile(dynamic=False)

    def forward(self, batch: Batch) -> Outputs:
        planes = input_planes(batch)
        with torch.autocast(DEVICE.type, PRECISION, enabled=DEVICE.type == "cuda"):
            trunk = self.stem(planes)
            for stage in self.stages:
                trunk = stage(trunk)
            features = self.to_heads(normalised(trunk)).relu()
            by_cell, pooled = self.cell_head(features), pool(features)
        by_cell = by_cell.flatten(1, 2).float()
        policy = by_cell[..., 0].masked_fill(batch.is_taken, -1e4)
        return Outputs(self.value_head(pooled.float()), policy, by_cell[..., 1:3])
