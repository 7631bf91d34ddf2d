"""The ways in which `assemble` may reach beyond its files. Whoever runs it fills them in."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

Progress = Callable[[Sequence[Any], str], Iterable[Any]]  # yields the items, as it shows them done


def _unseen(items: Sequence[Any], _doing: str) -> Iterable[Any]:
    return items


def _unheard(_text: str) -> None:
    pass


@dataclass(frozen=True)
class Ports:
    notice: Callable[[str], None] = _unheard
    progress: Progress = _unseen
    offline: bool = False  # no connection may be made


QUIET = Ports()
