"""The record of one project, as a calculator sees it: what was issued, and the runs behind it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Protocol

from workings.core.refusals import Refusal
from workings.core.requests import Request
from workings.core.results import Run


@dataclass(frozen=True, kw_only=True)
class Issued:
    """A report that is frozen once it has an id. A later one of the same name supersedes it."""

    name: str
    data: Mapping[str, Any]  # as JSON holds it
    runs: tuple[str, ...]
    reason: str = ""
    supersedes: str = ""
    draws_on: tuple[str, ...] = ()  # earlier reports, whose figures it repeats
    amends: tuple[str, ...] = ()  # earlier reports, whose figures it shows to have changed
    # The archive fills in the rest.
    id: str = ""
    author: str = ""
    at: datetime | None = None


class Archive(Protocol):
    """Any use may raise RefusedError."""

    def issued(self) -> Sequence[Issued]:
        """Oldest first, as they stood when this was first asked."""

    def options(self, id: str) -> dict[str, Any]:
        """The request that a report or a run was made from, as it was given."""

    def run(self, id: str) -> Run[Any]: ...

    def successor(self, id: str) -> str | None:
        """The id of the run that has replaced this one, if any has."""

    def redecided(self, id: str) -> Run[Any] | None:
        """The run's case under the decisions that stand today, if those are others."""

    def cases(self, request: Request) -> Sequence[Any]:
        """To look at: nothing is computed or recorded."""

    def calculate(self, request: Request) -> tuple[Sequence[Run[Any]], Sequence[Refusal]]:
        """Under the standing decisions. The refusals are of inputs that gave no result."""

    def record(
        self, request: Request, runs: Sequence[Run[Any]], cause: str, reason: str = ""
    ) -> Sequence[Run[Any]]:
        """The runs as they were recorded: someone may have decided something meanwhile."""

    def issue(self, draft: Issued, request: Request, runs: Sequence[Run[Any]]) -> Issued:
        """Refused if another report was issued since `issued` was read."""


def in_force(issued: Sequence[Issued]) -> dict[str, Issued]:
    """By name, without those that were superseded."""
    return dict(sorted({report.name: report for report in issued}.items()))
