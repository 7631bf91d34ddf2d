"""What a calculator returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any, Generic, TypeVar

from workings.core.choices import Choices, Outcome, PricedDefault, Question
from workings.core.decisions import Decided, Effect
from workings.core.figures import Figure, State, with_inputs
from workings.core.findings import Finding
from workings.core.refusals import Refusal
from workings.core.units import Quantity

Cell = str | int | Decimal | date | None
THROUGH = " through "  # in an identifier, for all the numbers from one to another
CaseT = TypeVar("CaseT")


@dataclass(frozen=True)
class Breakdown:
    """Many small figures with one origin: totals by material, the steps of a bridge."""

    title: str
    origin: str
    columns: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]


@dataclass(frozen=True, kw_only=True)
class Result:
    subject: str
    answer: Mapping[str, Any]  # flat fields, as JSON holds them
    figures: Mapping[str, Figure]
    headline: tuple[str, ...]  # the figures that a reader came for, the main one first
    verdict: str | None = None
    questions: tuple[Question, ...] = ()
    findings: tuple[Finding, ...] = ()
    refusals: tuple[Refusal, ...] = ()
    breakdowns: Mapping[str, Breakdown] = field(default_factory=dict)
    # Beside its figures, what prose about it may cite.
    quantities: Mapping[str, Quantity] = field(default_factory=dict)
    identifiers: tuple[str, ...] = ()
    dates: tuple[date, ...] = ()
    # The service that runs a calculator fills in the rest.
    defaults: tuple[PricedDefault, ...] = ()
    decisions: tuple[Decided, ...] = ()
    decided_in_all: Effect | None = None
    calculator: str = ""
    version: str = ""
    id: str = ""

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.figures[self.headline[0]].decimal, self.verdict)

    @property
    def unit(self) -> str:
        """Of the main figure."""
        return self.figures[self.headline[0]].unit.name

    @property
    def withholds_headline(self) -> bool:
        return any(self.figures[name].state is State.WITHHELD for name in self.headline)


@dataclass(frozen=True)
class Run(Generic[CaseT]):
    """A result with all that produced it."""

    case: CaseT
    choices: Choices
    result: Result


def by_name(figures: Sequence[Figure | None]) -> dict[str, Figure]:
    """The figures for a result, closed under "is derived from" so that each can be opened."""
    named: dict[str, Figure] = {}
    for figure in with_inputs(filter(None, figures)):
        known = named.setdefault(figure.name, figure)
        if not figure.name or (known is not figure and known != figure):
            raise ValueError(f"Each figure needs a name of its own: {figure.name!r} is not one.")
    return named
