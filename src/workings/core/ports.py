"""The ways in which `assemble` may reach beyond its files. Whoever runs it fills them in."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Protocol, TypeVar

from workings.core.prompts import Planned, Prompt, Reply, Tokens, Usage

T = TypeVar("T")

Progress = Callable[[Sequence[Any], str], Iterable[Any]]  # yields the items, as it shows them done


def _unseen(items: Sequence[Any], _doing: str) -> Iterable[Any]:
    return items


def _unheard(_text: str) -> None:
    pass


class Model(Protocol):
    """Language models, in the order that they are tried."""

    @property
    def names(self) -> Sequence[str]: ...

    @property
    def usage(self) -> Usage:
        """All that was used since this port was made."""

    @property
    def planned(self) -> Sequence[Planned]:
        """The calls that a dry run held back."""

    def ask(self, prompts: Sequence[Prompt[T]]) -> Sequence[Reply[T]]:
        """One reply for each prompt. A model's failure is in the reply, and is never raised."""


class ReplyCache(Protocol):
    def get(self, key: str) -> str | None: ...

    def put(self, key: str, model: str, reply: str) -> None: ...


class SpendingLedger(Protocol):
    def reserve(self, model: str, purpose: str, usd: Decimal) -> int:
        """The reservation's number. Raises RefusedError if a stop forbids the call."""

    def settle(self, reservation: int, usd: Decimal, tokens: Tokens) -> None:
        """Replace the reservation with the cost. One that is never settled stays spent."""


@dataclass(frozen=True)
class Ports:
    notice: Callable[[str], None] = _unheard
    progress: Progress = _unseen
    offline: bool = False  # no connection may be made
    model: Model | None = None


QUIET = Ports()
