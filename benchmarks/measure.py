"""Times whole processes, side by side."""

import os
import shutil
import subprocess
import sys
import time
import timeit
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


@dataclass(frozen=True)
class InHome:
    """As a command's first word: a WORKINGS_HOME of which it gets a copy."""

    path: Path


def once(command: Sequence[object]) -> Cost:
    with TemporaryDirectory() as home:
        if isinstance(command[0], InHome):
            shutil.copytree(command[0].path, home, dirs_exist_ok=True)
            os.sync()  # or else the command's first commit would wait for the copy
            command = command[1:]
        start = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)),
            stdout=subprocess.DEVNULL,
            env=os.environ | {"WORKINGS_HOME": home},
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"Exit {process.returncode}: {command}")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(seconds, peak_bytes / 1e6)


def side_by_side(commands: Sequence[Sequence[object]], rounds: int) -> list[Cost]:
    """Each command's best time and worst memory. They take turns, and so share any disturbance."""
    turns = [[once(command) for command in commands] for _ in range(rounds)]
    return [
        Cost(min(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
        for costs in zip(*turns, strict=True)
    ]


def in_turn(functions: Sequence[Callable[[], object]], rounds: int) -> list[float]:
    """Each one's best time, in this process."""
    turns = [[timeit.timeit(function, number=1) for function in functions] for _ in range(rounds)]
    return list(map(min, zip(*turns, strict=True)))
