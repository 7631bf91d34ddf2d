"""What a reader makes of prose. It chooses among labels and points at spans; it adds nothing up."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from fractions import Fraction

from workings.core.columns import Coded, Mask
from workings.core.sources import Span
from workings.core.units import Unit


class Meaning(StrEnum):
    STANDS = "stands"
    TURNED_BACK = "turned_back"
    WEIGHED_TWICE = "weighed_twice"
    CANCELLED = "cancelled"
    WRONG_STATION = "wrong_station"
    PARTIAL = "partial"  # some of the load went back, and nobody weighed it
    UNCERTAIN = "uncertain"


REMOVALS = {
    Meaning.TURNED_BACK: "turned back",
    Meaning.WEIGHED_TWICE: "weighed twice",
    Meaning.CANCELLED: "never left",
    Meaning.WRONG_STATION: "another station's ticket",
}


@dataclass(frozen=True)
class TicketReading:
    meaning: Meaning  # the likeliest
    confidence: Fraction
    needs_review: bool = False
    read_by: str = ""  # the reader, or the very model

    @property
    def removes(self) -> bool:
        return self.meaning in REMOVALS

    @property
    def is_open(self) -> bool:
        return self.needs_review or self.meaning in (Meaning.PARTIAL, Meaning.UNCERTAIN)


def meaning_is(readings: Coded[TicketReading | None], meaning: Meaning) -> Mask:
    return readings.where(lambda reading: reading and reading.meaning is meaning)


@dataclass(frozen=True)
class Stated:
    """A weight in a memo. Without a unit, it said only "ton" or "t": the station's own."""

    value: Fraction
    unit: Unit | None


@dataclass(frozen=True)
class MemoClaim:
    """What a memo says about its row's weight, for B-4."""

    count: int | None = None  # of containers or pallets
    each: Stated | None = None
    weights: tuple[Stated, ...] = ()  # every other weight in pounds or kilograms that it gives
    is_net: bool = False  # one of those is given as the load's own
    column_unit: Unit | None = None  # it says that the column is in this unit


class Stance(StrEnum):
    AGREED = "agreed"
    NOT_AGREED = "not_agreed"
    WITHDRAWN = "withdrawn"
    NO_DEDUCTION = "no_deduction"


@dataclass(frozen=True)
class StationReading:
    """What a station note says about a moisture deduction."""

    span: Span
    stance: Stance
    confidence: Fraction
    facility: str | None = None
    rate_pct: Fraction | None = None
    effective: date | None = None
    needs_review: bool = False
    read_by: str = ""
    ends: date | None = None  # the first day on which an agreement no longer applies
