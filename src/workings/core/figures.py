"""Figures, and the origins without which none can be made."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import Self

from workings.core.defaults import Default
from workings.core.exact import fixed, places_of, rounded
from workings.core.sources import Span
from workings.core.text import counted, listed, quoted
from workings.core.units import PERCENT, Quantity, Unit, UnitError, with_unit


@dataclass(frozen=True)
class Read:
    span: Span

    def __str__(self) -> str:
        words = f": {quoted(self.span.text, 200)}" if self.span.text else ""
        return f"read from {self.span}{words}"


@dataclass(frozen=True)
class Supplied:
    by: str
    why: str

    def __str__(self) -> str:
        return f"supplied by {self.by}: {self.why}"


@dataclass(frozen=True)
class Assumed:
    default: str
    source: str

    def __str__(self) -> str:
        return f"our default, {self.default}. {self.source}"


@dataclass(frozen=True)
class Fitted:
    method: str
    low: str
    high: str

    def __str__(self) -> str:
        return f"fitted by {self.method}, between {self.low} and {self.high}"


@dataclass(frozen=True)
class Simulated:
    field: str  # of a trial's outcome
    method: str
    seed: int
    trials: int

    def __str__(self) -> str:
        return f"{self.field}, by {self.method}: {counted(self.trials, 'trial')}, seed {self.seed}"


@dataclass(frozen=True)
class Summed:
    """A total. `selection` names its rows, which the calculator opens on demand."""

    rule: str
    selection: str
    count: int
    rows: tuple[str, ...]  # for each source, the lines that they lie between

    def __str__(self) -> str:
        among = f", among {listed(self.rows, most=4)}" if self.rows else ""
        return f"sum of {counted(self.count, 'row')} ({self.rule}){among}"


@dataclass(frozen=True)
class Derived:
    rule: str
    formula: str
    inputs: tuple["Figure", ...]

    def __str__(self) -> str:
        return f"{self.formula} ({self.rule})"


@dataclass(frozen=True)
class Withheld:
    refusal: str

    def __str__(self) -> str:
        return f"withheld by {self.refusal}"


Origin = Read | Supplied | Assumed | Fitted | Simulated | Summed | Derived | Withheld


class State(StrEnum):
    SETTLED = "settled"
    PROVISIONAL = "provisional"
    WITHHELD = "withheld"


@dataclass(frozen=True)
class Figure:
    """A number with its unit and origin.

    Arithmetic carries all three along: what rests on a withheld figure is withheld, and what
    rests on a provisional one has the same holes. Its outcome is nameless until `by_rule`.
    """

    name: str
    value: Fraction | None
    unit: Unit
    origin: Origin
    places: int = 3  # for printing; `value` keeps every digit
    holes: tuple[str, ...] = ()  # codes of the findings that keep it provisional

    def __post_init__(self) -> None:
        if not isinstance(self.origin, Origin):
            raise TypeError(f"Figure {self.name} has no origin.")
        inputs = self.inputs
        unknowable = isinstance(self.origin, Withheld) or any(i.value is None for i in inputs)
        if (self.value is None) != unknowable:
            raise ValueError(f"Figure {self.name} must lack a value if and only if it is withheld.")

    @classmethod
    def given(cls, name: str, quantity: Quantity, origin: Origin) -> Self:
        return cls(name, quantity.value, quantity.unit, origin, places_of(quantity.value, least=2))

    @classmethod
    def assumed(cls, name: str, default: Default) -> Self:
        return cls.given(name, default.quantity, Assumed(default.name, default.source))

    @classmethod
    def withheld(cls, name: str, unit: Unit, refusal: str) -> Self:
        return cls(name, None, unit, Withheld(refusal))

    @property
    def state(self) -> State:
        if self.value is None:
            return State.WITHHELD
        return State.PROVISIONAL if self.holes else State.SETTLED

    @property
    def exact(self) -> Fraction:
        """The value, where the caller knows that it is not withheld."""
        if self.value is None:
            raise ValueError(f"Figure {self.name} is withheld.")
        return self.value

    @property
    def decimal(self) -> Decimal | None:
        """The value as it is printed."""
        return None if self.value is None else fixed(self.value, self.places)

    @property
    def text(self) -> str | None:
        """The value as JSON holds it."""
        return None if self.value is None else f"{self.decimal:f}"

    @property
    def inputs(self) -> tuple["Figure", ...]:
        return self.origin.inputs if isinstance(self.origin, Derived) else ()

    def __str__(self) -> str:
        return "withheld" if self.value is None else with_unit(f"{self.decimal:,f}", self.unit)

    def __add__(self, other: "Figure") -> "Figure":
        left, right = self._like(other)
        return self._combined(left + right, self.unit, f"{self._term()} + {other._term()}", other)

    def __sub__(self, other: "Figure") -> "Figure":
        left, right = self._like(other)
        formula = f"{self._term()} − {other._term(bracket='+−')}"
        return self._combined(left - right, self.unit, formula, other)

    def __mul__(self, share: "Figure") -> "Figure":
        value = (self.value or 0) * Quantity(share.value or Fraction(), share.unit).in_(PERCENT)
        formula = f"{self._term(bracket='+−')} × {share._term(bracket='+−')}"
        return self._combined(value / 100, self.unit, formula, share)

    def percent_of(self, whole: "Figure") -> "Figure":
        part, total = self._like(whole)
        value = total if whole.value is None else 100 * part / total
        formula = f"{self._term(bracket='+−')} ÷ {whole._term(bracket='+−×÷')}"
        return replace(self._combined(value, PERCENT, formula, whole), places=2)

    def by_rule(self, rule: str, name: str) -> "Figure":
        """This piece of arithmetic as a figure of its own."""
        return replace(self, name=name, origin=Derived(rule, self._term(), self._operands()))

    def in_(self, unit: Unit) -> "Figure":
        """The same figure in another unit. Its origin still shows what was written."""
        value = None if self.value is None else Quantity(self.value, self.unit).in_(unit)
        return replace(self, value=value, unit=unit)

    def rounded(self, places: int) -> "Figure":
        value = None if self.value is None else rounded(self.value, places)
        return replace(self, value=value, places=places)

    def _like(self, other: "Figure") -> tuple[Fraction, Fraction]:
        if self.unit != other.unit:
            raise UnitError(f"{self._term()} is in {self.unit}; {other._term()} in {other.unit}.")
        return self.value or Fraction(), other.value or Fraction()

    def _combined(self, value: Fraction, unit: Unit, formula: str, other: "Figure") -> "Figure":
        inputs = {figure.name: figure for figure in (*self._operands(), *other._operands())}
        return Figure(
            name="",
            value=None if self.value is None or other.value is None else value,
            unit=unit,
            origin=Derived("", formula, tuple(inputs.values())),
            places=max(self.places, other.places),
            holes=tuple(dict.fromkeys(self.holes + other.holes)),
        )

    def _operands(self) -> tuple["Figure", ...]:
        return (self,) if self.name else self.inputs

    def _term(self, bracket: str = "") -> str:
        if self.name or not isinstance(self.origin, Derived):
            return self.name
        formula = self.origin.formula
        return f"({formula})" if any(sign in formula for sign in bracket) else formula


def with_inputs(figures: Iterable[Figure]) -> Iterator[Figure]:
    """The figures and all that they rest on, each after its inputs."""
    for figure in figures:
        yield from with_inputs(figure.inputs)
        yield figure
