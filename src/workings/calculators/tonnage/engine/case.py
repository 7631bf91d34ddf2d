"""One station over one period: everything that the balance is computed from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from fractions import Fraction

from workings.calculators.tonnage.engine.ledger import Direction, Ledger
from workings.calculators.tonnage.engine.readings import MemoClaim, StationReading, TicketReading
from workings.core.columns import Coded
from workings.core.exact import ZERO
from workings.core.figures import Figure
from workings.core.findings import Finding
from workings.core.moments import day_of
from workings.core.sources import Span
from workings.core.units import Quantity, Unit


class Disposition(StrEnum):
    DISPOSAL = "disposal"
    RECOVERY = "recovery"


@dataclass(frozen=True)
class Facility:
    code: str
    name: str = ""
    disposition: Disposition | None = None


@dataclass(frozen=True)
class Deduction:
    facility: str
    rate_pct: Fraction
    effective: date
    span: Span
    ends: date | None = None  # the first day on which it no longer applies


@dataclass(frozen=True)
class Estimate:
    """A person's weight for a material that is not weighed."""

    weight: Quantity
    per: Unit
    source: str


@dataclass(frozen=True)
class Terms:
    """What is settled about a station. A limit that is None falls to our default."""

    station: str
    unit: Unit
    name: str = ""
    tolerance_pct: Figure | None = None
    threshold_tons: Figure | None = None
    threshold_pct: Figure | None = None
    heaviest_load: Figure | None = None
    match_tolerance_pct: Figure | None = None
    facilities: Mapping[str, Facility] = field(default_factory=dict)
    deductions: tuple[Deduction, ...] = ()
    unweighed: frozenset[str] = frozenset()  # materials, by their folded names
    estimates: Mapping[str, Estimate] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return _titled(self.station, self.name)

    def facility_name(self, code: str) -> str:
        return _titled(code, self.facilities[code].name if code in self.facilities else "")


def _titled(code: str, name: str) -> str:
    return f"{name} ({code})" if name and code and name != code else code or name


@dataclass(frozen=True)
class Floor:
    tons: Figure
    margin: Fraction = ZERO  # how far off the count may be, either way


@dataclass(frozen=True)
class Period:
    """From the moment `start` up to, but not including, `end`. Undated tickets have neither."""

    start: int | None = None
    end: int | None = None
    opening: Floor | None = None
    closing: Floor | None = None
    previous_closing: Floor | None = None
    throughput: Figure | None = None
    id: str = ""
    is_span: bool = False  # its dates are merely those of its first and last ticket

    @property
    def first_day(self) -> date | None:
        return None if self.start is None else day_of(self.start)

    @property
    def last_day(self) -> date | None:
        return None if self.end is None else day_of(self.end - 1)


@dataclass(frozen=True)
class Panel:
    """The balance as the site system prints it. It is shown beside ours, and is no input to it."""

    figures: Mapping[str, Figure]  # site_inbound, site_outbound, site_imbalance, site_imbalance_pct
    status: str


@dataclass(frozen=True)
class Receipt:
    """A ticket from the destination's own scale."""

    span: Span
    ticket: str
    day: date | None
    weight: Quantity | None
    by_reference: bool = False  # or else it is only suggested for its load


@dataclass(frozen=True)
class Matching:
    receipts: Mapping[int, Receipt]  # by our row
    unmatched: tuple[int, ...]  # our rows that the destination should have, and has not
    strays: tuple[Receipt, ...]  # its tickets that are none of our loads
    adopted: frozenset[int] = frozenset()  # unweighed rows for which a person took its weight


@dataclass(frozen=True, eq=False, kw_only=True)
class Case:
    terms: Terms
    period: Period
    ledger: Ledger  # with the rows outside every period that this one must account for
    reader: str
    readings: Coded[TicketReading | None]
    claims: Coded[MemoClaim | None]
    station_readings: tuple[StationReading, ...] = ()
    absent: tuple[Direction, ...] = ()  # directions that none of the station's files holds
    reach: tuple[date, date] | None = None  # the station's first and last ticket in all its files
    is_period_file: bool = False
    panel: Panel | None = None
    repeats_panel: bool = False
    matching: Matching | None = None
    calendar: tuple["Case", ...] = ()  # weeks or months that this period stands in for
    totals_by: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    verbatim: Mapping[int, str] = field(default_factory=dict, compare=False)  # by row
