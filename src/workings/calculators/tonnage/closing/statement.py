"""What a closing freezes: the month, the months before it, and what has changed in those since."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from workings.calculators.tonnage.closing.months import year_of
from workings.calculators.tonnage.engine.case import Case
from workings.calculators.tonnage.engine.tally import tally_of
from workings.calculators.tonnage.engine.verdicts import PLACES
from workings.calculators.tonnage.report.wording import tons
from workings.core import wire
from workings.core.archive import Issued
from workings.core.exact import fixed
from workings.core.results import Run
from workings.core.text import folded

_NOTHING = Decimal("0.000")


@dataclass(frozen=True, kw_only=True)
class Line:
    """One station's month. A withheld figure is None."""

    month: str
    station: str
    title: str
    unit: str
    run: str
    inbound_tons: Decimal | None
    outbound_tons: Decimal | None
    imbalance_tons: Decimal | None
    closing_tons: Decimal | None
    closing_margin_tons: Decimal
    verdict: str | None
    provisional: bool

    @classmethod
    def of(cls, month: str, run: Run[Case]) -> "Line":
        result, terms = run.result, run.case.terms
        closing = tally_of(run.case, run.choices).case.period.closing
        return cls(
            month=month,
            station=terms.station,
            title=terms.title,
            unit=terms.unit.name,
            run=result.id,
            inbound_tons=tons(result, "inbound"),
            outbound_tons=tons(result, "outbound"),
            imbalance_tons=tons(result, "imbalance"),
            closing_tons=tons(result, "closing"),
            closing_margin_tons=fixed(closing.margin, PLACES) if closing else _NOTHING,
            verdict=result.answer["verdict"],
            provisional=result.answer["provisional"],
        )

    def is_of(self, station: str) -> bool:
        return folded(station) == folded(self.station)


@dataclass(frozen=True, kw_only=True)
class Adjustment:
    """What one ticket, or the decisions made since, would add to a closed month."""

    month: str
    station: str
    unit: str
    run: str  # as it was closed
    kind: str
    ticket: str = ""
    day: date | None = None
    where: str = ""
    detail: str
    inbound_tons: Decimal
    outbound_tons: Decimal
    imbalance_tons: Decimal


@dataclass(frozen=True, kw_only=True)
class YearToDate:
    """Of the calendar year's closed months. The totals include the prior-period line."""

    station: str
    title: str
    unit: str
    months: tuple[str, ...]
    prior_period_inbound_tons: Decimal
    prior_period_outbound_tons: Decimal
    prior_period_imbalance_tons: Decimal
    inbound_tons: Decimal | None
    outbound_tons: Decimal | None
    imbalance_tons: Decimal | None


@dataclass(frozen=True, kw_only=True)
class Statement:
    month: str
    stations: tuple[Line, ...] = ()
    earlier: tuple[Line, ...] = ()  # the month before, and the year's others
    prior_period: tuple[Adjustment, ...] = ()
    year_to_date: tuple[YearToDate, ...] = ()
    superseded: tuple[Line, ...] = ()  # this month, as it was closed before
    restated: tuple[Adjustment, ...] = ()  # the tickets that differ from that
    gaps: tuple[str, ...] = ()
    compared: tuple[str, ...] = ()  # later runs of closed months, which are not compared again

    @classmethod
    def of(cls, report: Issued) -> "Statement":
        return _adapter().validate_python(report.data)

    def with_runs(self, runs: Sequence[Run[Case]]) -> "Statement":
        """With all that follows from the month's own runs."""
        stations = tuple(Line.of(self.month, run) for run in runs)
        year = [it for it in (*self.earlier, *stations) if year_of(it.month) == year_of(self.month)]
        return replace(
            self, stations=stations, year_to_date=tuple(_to_date(year, self.prior_period))
        )

    def speaks_of(self, run: str) -> bool:
        return run in {it.run for it in self.earlier} | {it.run for it in self.prior_period}

    def has_the_figures_of(self, other: "Statement") -> bool:
        """For the month itself, whichever files they came from."""
        ours, theirs = ([replace(line, run="") for line in it.stations] for it in (self, other))
        return ours == theirs

    def as_data(self) -> dict[str, Any]:
        data: dict[str, Any] = wire.plain(self)
        return data


@cache
def _adapter() -> TypeAdapter[Statement]:
    return TypeAdapter(Statement)


def total(tons: Iterable[Decimal | None]) -> Decimal | None:
    """Missing is not zero."""
    parts = list(tons)
    return None if None in parts else added(filter(None, parts))


def added(tons: Iterable[Decimal]) -> Decimal:
    return fixed(Fraction(sum(tons)), PLACES)


def _to_date(year: Sequence[Line], prior_period: Sequence[Adjustment]) -> Iterator[YearToDate]:
    for station, unit in sorted({(folded(line.station), line.unit) for line in year}):
        lines = [line for line in year if line.is_of(station) and line.unit == unit]
        runs = {line.run for line in lines}
        inbound = added(it.inbound_tons for it in prior_period if it.run in runs)
        outbound = added(it.outbound_tons for it in prior_period if it.run in runs)
        imbalance = added(it.imbalance_tons for it in prior_period if it.run in runs)
        yield YearToDate(
            station=lines[-1].station,
            title=lines[-1].title,
            unit=unit,
            months=tuple(line.month for line in lines),
            prior_period_inbound_tons=inbound,
            prior_period_outbound_tons=outbound,
            prior_period_imbalance_tons=imbalance,
            inbound_tons=total([inbound, *(line.inbound_tons for line in lines)]),
            outbound_tons=total([outbound, *(line.outbound_tons for line in lines)]),
            imbalance_tons=total([imbalance, *(line.imbalance_tons for line in lines)]),
        )
