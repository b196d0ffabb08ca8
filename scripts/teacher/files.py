"""The teacher's file, and writing any file safely."""

import io
import os
from collections.abc import Iterable
from pathlib import Path

import torch

from games import CHECKSUM, BadInputError, sealed
from network import Teacher
from positions import DEVICE

VERSION = 1
SIGNATURE = b"FIVETUTR" + bytes([VERSION])

# Each rule and side that a teacher has learnt.
Boards = set[tuple[int, int]]


def check_new(path: Path) -> None:
    if os.path.lexists(path):
        raise BadInputError(f"{path} exists: delete it, or give another --out")
    if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise BadInputError(f"{path.parent} is not a folder that can be written in")


def write_whole(path: Path, parts: Iterable[bytes], *, is_new: bool) -> None:
    """By way of a draft, since a games file that is cut short would pass for a whole one."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.fivestone-scratch")
    try:
        with draft.open("wb") as file:
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        if is_new:
            check_new(path)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def encode_teacher(teacher: Teacher, boards: Boards) -> bytes:
    shape = {"stages": len(teacher.stages), "channels": len(teacher.stem.weight)}
    body = io.BytesIO()
    torch.save({**shape, "boards": sorted(boards), "weights": teacher.state_dict()}, body)
    return sealed(SIGNATURE + body.getvalue())


def read_teacher(path: Path) -> tuple[Teacher, Boards]:
    with path.open("rb") as file:
        if file.read(len(SIGNATURE)) != SIGNATURE:
            raise BadInputError(f"{path} is not a teacher of version {VERSION}")
        rest = file.read()
    body = rest[: -CHECKSUM.size]
    if sealed(SIGNATURE + body) != SIGNATURE + rest:
        raise BadInputError(f"the teacher {path} is damaged")
    saved = torch.load(io.BytesIO(body), DEVICE, weights_only=True)
    teacher = Teacher(saved["stages"], saved["channels"])
    teacher.load_state_dict(saved["weights"])
    return teacher, set(saved["boards"])
