"""Results go to standard output; progress, notices and errors to standard error."""

import io
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from typing import TYPE_CHECKING, Any

import click

from workings.core.refusals import Refusal
from workings.core.text import visible

if TYPE_CHECKING:
    from rich.console import Console

    from workings.services.running import Progress


class Exit(IntEnum):
    CHECK_FAILED = 1
    REFUSED = 3
    OUR_FAULT = 70


def forgive_encodings() -> None:
    """A pipe gets UTF-8. An old console shows what it can, and never fails on the rest."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def screen() -> "Console":
    from rich.console import Console

    from workings.reports.terminal import WIDTH

    return Console(width=None if sys.stdout.isatty() else WIDTH, highlight=False)


def notice(text: str) -> None:
    click.echo(visible(text), err=True)


def tell(refusals: Iterable[Refusal]) -> None:
    for refusal in refusals:
        notice(f"Refused: {refusal}")


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()


@contextmanager
def progress() -> Iterator["Progress"]:
    """A bar on a terminal, which is drawn only once the work has proved long."""
    if not sys.stderr.isatty():
        yield lambda items, _doing: items
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, TimeElapsedColumn
    from rich.progress import Progress as Bar

    columns = "{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    bar = Bar(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task("")

    def tracked(items: Sequence[Any], doing: str) -> Iterator[Any]:
        bar.update(task, description=doing, completed=0, total=len(items))
        for item in items:
            yield item
            bar.advance(task)

    timer = threading.Timer(0.5, bar.start)
    timer.start()
    try:
        yield tracked
    finally:
        timer.cancel()
        timer.join()
        if bar.live.is_started:
            bar.stop()
