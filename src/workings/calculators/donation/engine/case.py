"""One consignment on one route: everything that it is priced from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from workings.core.exact import ZERO
from workings.core.findings import Finding
from workings.core.sources import Span
from workings.core.units import Unit

USD, PER_KG = Unit("USD", "USD"), Unit("USD/kg", "USD/kg")


class Reading(StrEnum):
    GENEROUS = "generous"  # costs low, and benefits high
    MIDPOINT = "midpoint"
    HARSH = "harsh"


class Class(StrEnum):
    REQUESTED = "requested"
    UNSOLICITED = "unsolicited"
    USED_CLOTHING = "used-clothing"
    PROHIBITED = "prohibited"


@dataclass(frozen=True)
class Range:
    low: Fraction
    high: Fraction

    def read(self, reading: Reading, *, is_cost: bool) -> Fraction:
        if reading is Reading.MIDPOINT:
            return (self.low + self.high) / 2
        return self.low if is_cost == (reading is Reading.GENEROUS) else self.high


@dataclass(frozen=True, kw_only=True)
class Rate:
    name: str
    range: Range
    unit: Unit
    is_cost: bool = True
    publisher: str = ""
    title: str = ""
    date: str = ""
    is_assumption: bool = False
    span: Span | None = None  # in a user's corridor; without one, it is our default


@dataclass(frozen=True, kw_only=True)
class Leg:
    name: str
    rate: Rate
    divisor: Fraction | None = None  # cubic centimetres that are billed as a kilogram
    kg_per_loading_metre: Fraction | None = None
    step_kg: Fraction | None = None  # the weight is rounded up to this
    minimum: Fraction = ZERO
    breaks: tuple[tuple[Fraction, Fraction], ...] = ()  # from this weight on, this rate
    days: int | None = None


@dataclass(frozen=True, kw_only=True)
class Item:
    id: str
    label: str
    unit: str = "item"
    kg: Fraction
    price: Fraction
    kind: Class
    is_on_appeal: bool = False
    local_price: Range | None = None


@dataclass(frozen=True, kw_only=True)
class Line:
    item: Item  # with the row's own price and class, where it has them
    quantity: int
    kg: Fraction  # of the whole line
    cm3: Fraction | None = None
    pallets: Fraction = ZERO
    has_own_price: bool = False
    span: Span = field(default=Span(""))

    @property
    def declared(self) -> Fraction:
        return self.quantity * self.item.price


@dataclass(frozen=True, kw_only=True)
class Case:
    name: str = field(compare=False)
    digest: str
    lines: tuple[Line, ...]
    route: str
    legs: tuple[Leg, ...]
    reading: Reading
    values_locally: bool = False
    rates: Mapping[str, Rate]
    fees: tuple[Rate, ...] = ()
    corridor: str = ""  # empty for our default
    appeal: tuple[Item, ...] = ()  # what the same money could buy instead
    findings: tuple[Finding, ...] = ()

    def lines_in(self, selection: str) -> list[Line]:
        """Those of one class, or "all"."""
        return [line for line in self.lines if selection in ("all", line.item.kind)]
