"""The months that are closed, and later exports held against them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np

from workings.calculators.tonnage.assembly.timeline import LONG_WEEKEND
from workings.calculators.tonnage.closing import months
from workings.calculators.tonnage.closing.statement import Adjustment, Line, Statement, added
from workings.calculators.tonnage.engine.amendments import (
    REDATED_WITHIN,
    Amendment,
    Comparison,
    compared,
)
from workings.calculators.tonnage.engine.case import Case, Floor, Period
from workings.core.archive import Archive, in_force
from workings.core.figures import Figure, Supplied
from workings.core.findings import Finding, Instance
from workings.core.moments import DAY, day_of
from workings.core.refusals import Refusal

DECIDED = "decided"
AMENDED = "tonnage.closed-month-differs"
_MOST_INSTANCES = 50


class Closed:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.reports = in_force(archive.issued())
        self._statements = {report.id: Statement.of(report) for report in archive.issued()}
        self.compared = {id for statement in self._statements.values() for id in statement.compared}
        self._run = cache(archive.run)

    def lines(self, month: str) -> tuple[Line, ...]:
        return self._statements[self.reports[month].id].stations if month in self.reports else ()

    def against(self, line: Line, case: Case) -> Comparison | None:
        """None unless the case has tickets of the line's station, in or near its month."""
        (start, end), moment = months.window_of(line.month), case.ledger.moment
        is_near = (moment >= start - REDATED_WITHIN) & (moment < end + REDATED_WITHIN)
        if case.is_period_file or not (line.is_of(case.terms.station) and is_near.any()):
            return None
        closed = self._run(line.run)
        return compared(closed.case, closed.choices, case)

    def adjustments(self, line: Line, cases: Iterable[Case]) -> Iterator[Adjustment]:
        for case in cases:
            comparison = self.against(line, case)
            yield from (
                _adjustment(line, it) for it in (comparison.amendments if comparison else ())
            )

    def is_repeated(self, line: Line, cases: Iterable[Case]) -> bool:
        """Whether the cases hold the line's month again: every day on which it had loads."""
        ledger, (start, end) = self._run(line.run).case.ledger, months.window_of(line.month)
        moments = ledger.moment[(ledger.moment >= start) & (ledger.moment < end)]
        days = {str(day_of(day * DAY)) for day in np.unique(moments // DAY).tolist()}
        comparisons = filter(None, (self.against(line, case) for case in cases))
        return not days or any(days <= it.days for it in comparisons)

    def known(self, line: Line) -> list[Adjustment]:
        """The tickets that the last report after the line's month listed against it."""
        listing = [it for it in self._statements.values() if it.speaks_of(line.run)]
        last = listing[-1].prior_period if listing else ()
        return [it for it in last if it.run == line.run and it.kind != DECIDED]

    def prior_period(self, month: str, cases: Sequence[Case]) -> tuple[list[Adjustment], list[str]]:
        """All that has changed in the months before, and the later runs of them that were read."""
        found, read = [], []
        for line in (line for name in self.reports if name < month for line in self.lines(name)):
            later = list(cases)
            is_followed = is_repeated_in(month, line.month)
            if is_followed and (id := self.archive.successor(line.run)) and id not in self.compared:
                read.append(id)
                later.insert(0, self._run(id).case)
            its = self.known(line) if is_followed else []
            for comparison in filter(None, (self.against(line, case) for case in later)):
                its = _brought_up_to_date(line, its, comparison)
            found += [*its, *(self._decided(line) if is_followed else ())]
        return found, read

    def as_decided(self, line: Line) -> Line:
        now = self.archive.redecided(line.run)
        return Line.of(line.month, now) if now else line

    def _decided(self, line: Line) -> Iterator[Adjustment]:
        now = self.as_decided(line)
        inbound, outbound = (
            _more(line.inbound_tons, now.inbound_tons),
            _more(line.outbound_tons, now.outbound_tons),
        )
        imbalance = _more(line.imbalance_tons, now.imbalance_tons, unknown=inbound - outbound)
        if inbound or outbound or imbalance:
            yield Adjustment(
                **_about(line),
                kind=DECIDED,
                detail="decisions made or withdrawn since the closing",
                inbound_tons=inbound,
                outbound_tons=outbound,
                imbalance_tons=imbalance,
            )

    def revisers(self, month: str) -> Iterator[str]:
        """The ids of the later reports whose own exports changed what is listed against a month."""
        runs, last = self.reports[month].runs, set[Adjustment]()
        for id, statement in self._statements.items():
            if any(map(statement.speaks_of, runs)):
                listed = {
                    it for it in statement.prior_period if it.run in runs and it.kind != DECIDED
                }
                yield from [id] * (listed != last)
                last = listed


def _more(was: Decimal | None, now: Decimal | None, unknown: Decimal = Decimal()) -> Decimal:
    return unknown if was is None or now is None else now - was


def is_repeated_in(month: str, earlier: str) -> bool:
    """Whether a month's report gives an earlier one's figures."""
    return earlier == months.before(month) or months.year_of(month) <= earlier < month


def _brought_up_to_date(
    line: Line, known: Sequence[Adjustment], comparison: Comparison
) -> list[Adjustment]:
    """The later export has the last word on each ticket that it names, and each day it repeats."""
    named = {(it.ticket, it.day) for it in comparison.amendments}
    kept = (
        it
        for it in known
        if (it.ticket, it.day) not in named and str(it.day) not in comparison.repeated
    )
    return [*kept, *(_adjustment(line, it) for it in comparison.amendments)]


def _about(line: Line) -> dict[str, Any]:
    return {"month": line.month, "station": line.station, "unit": line.unit, "run": line.run}


def _adjustment(line: Line, amendment: Amendment) -> Adjustment:
    return Adjustment(
        **_about(line),
        kind=str(amendment.kind),
        ticket=amendment.ticket,
        day=amendment.day,
        where=amendment.where,
        detail=amendment.detail,
        inbound_tons=amendment.inbound,
        outbound_tons=amendment.outbound,
        imbalance_tons=amendment.inbound - amendment.outbound,
    )


def with_amendments(items: Iterable[Case | Refusal], archive: Archive) -> Iterator[Case | Refusal]:
    """Tells any balance what was closed: where its tickets differ, and the last floor."""
    closed = Closed(archive)
    for item in items:
        if isinstance(item, Case):
            period = _with_last_closing(closed, item)
            item = replace(item, period=period, findings=(*item.findings, *_findings(closed, item)))
        yield item


def _with_last_closing(closed: Closed, case: Case) -> Period:
    """A month's first period, if it has no opening, is offered the floor that was closed."""
    period, unit = case.period, case.terms.unit
    if period.opening or period.previous_closing or not (period.first_day and period.start):
        return period
    month, moment = months.month_of(period.first_day), case.ledger.moment
    start = months.window_of(month)[0]
    if period.start - start > LONG_WEEKEND or ((moment >= start) & (moment < period.start)).any():
        return period
    for line in map(closed.as_decided, closed.lines(months.before(month))):
        if (
            line.is_of(case.terms.station)
            and line.unit == unit.name
            and line.closing_tons is not None
        ):
            origin = Supplied(f"the closing of {line.month}", "carried forward")
            tons = Figure("previous_closing", Fraction(line.closing_tons), unit, origin)
            return replace(period, previous_closing=Floor(tons, Fraction(line.closing_margin_tons)))
    return period


def _findings(closed: Closed, case: Case) -> Iterator[Finding]:
    for line in (line for month in closed.reports for line in closed.lines(month)):
        if its := sorted(closed.adjustments(line, [case]), key=size, reverse=True):
            yield Finding(
                AMENDED,
                f"Tickets differ from those with which {months.in_words(line.month)} was closed.",
                count=len(its),
                worth=added(map(size, its)) if line.unit == case.terms.unit.name else None,
                instances=tuple(
                    Instance(it.where, f"{it.ticket} {it.kind}: {it.detail}")
                    for it in its[:_MOST_INSTANCES]
                ),
            )


def size(adjustment: Adjustment) -> Decimal:
    return abs(adjustment.inbound_tons) + abs(adjustment.outbound_tons)
