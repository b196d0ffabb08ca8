"""Fits a large network to games, and labels the games again for `fivestone train`.

docs/teacher.md says how to use it.
"""

import argparse
import math
import os
import signal
import sys
from pathlib import Path

from files import check_new, encode_teacher, read_teacher, write_whole
from fit import fit
from games import BadInputError, Reader
from label import ask, relabelled
from network import Teacher
from positions import DEVICE


def minutes(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError("it must be more than 0")
    return float(text)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="scripts/teacher", description=__doc__)
    commands = top.add_subparsers(required=True)
    fitting = commands.add_parser("fit", help="fit a new teacher to games")
    labelling = commands.add_parser("label", help="write games again, with a teacher's labels")
    for command, run, out in (fitting, run_fit, "file"), (labelling, run_label, "folder"):
        command.set_defaults(run=run)
        command.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a games file")
        command.add_argument("--out", required=True, type=Path, help=f"the {out} to write")
    fitting.add_argument("--minutes", type=minutes, default=20, help="how long to fit (default 20)")
    fitting.add_argument(
        "--stages", type=int, choices=range(1, 11), default=4, help="of three blocks (default 4)"
    )
    fitting.add_argument(
        "--channels", type=int, choices=(16, 64, 128, 192, 256), default=128, help="(default 128)"
    )
    labelling.add_argument("--teacher", required=True, type=Path, help="a file that `fit` wrote")
    return top


def run_fit(options: argparse.Namespace) -> None:
    readers = list({path.resolve(): Reader(path) for path in options.files}.values())
    check_new(options.out)
    teacher = Teacher(options.stages, options.channels)
    boards = {(reader.rule, reader.side) for reader in readers}
    for earlier_rounds, report in enumerate(fit(teacher, readers, 60 * options.minutes)):
        write_whole(options.out, [encode_teacher(teacher, boards)], is_new=earlier_rounds == 0)
        print(report, file=sys.stderr)


def run_label(options: argparse.Namespace) -> None:
    readers = {options.out / path.name: Reader(path) for path in options.files}
    if len(readers) < len(options.files):
        raise BadInputError("two of the files have the same name")
    teacher, boards = read_teacher(options.teacher)
    for reader in readers.values():
        if (reader.rule, reader.side) not in boards:
            raise BadInputError(f"the teacher has not learnt the rule and size of {reader.path}")
    if not os.path.lexists(options.out):
        options.out.mkdir(parents=True)
    for out in readers:
        check_new(out)
    for out, reader in readers.items():
        games = reader.read()
        if not games.is_searched.any():
            raise BadInputError(f"{reader.path} holds no searched move")
        write_whole(out, relabelled(games, ask(teacher, games)), is_new=True)
        print(f"{out}: {len(games.lengths)} games", file=sys.stderr)


def main() -> None:
    options = parser().parse_args()
    if DEVICE.type != "cuda":
        print("there is no GPU, so this will be very slow", file=sys.stderr)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        options.run(options)
    except (BadInputError, FloatingPointError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)


main()
