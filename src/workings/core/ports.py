"""The ways in which `assemble` may reach beyond its files. Whoever runs it fills them in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
Meter = Callable[[str, int, int], None]  # what is being done, how much is done, and of how much


def ignore(*_told: object) -> None:
    pass


@dataclass(frozen=True)
class Ports:
    notice: Callable[[str], None] = ignore
    meter: Meter = ignore
    offline: bool = False  # no connection may be made

    def progress(self, items: Sequence[T], doing: str) -> Iterator[T]:
        """The items, each reported to the meter as it is reached."""
        for done, item in enumerate(items):
            self.meter(doing, done, len(items))
            yield item


QUIET = Ports()
