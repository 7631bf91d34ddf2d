"""One station's periods, and which of its rows each must account for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from workings.calculators.tonnage.assembly.standing import Standing, place
from workings.calculators.tonnage.engine.case import Floor, Period
from workings.calculators.tonnage.engine.periods import (
    Count,
    Cut,
    Weekday,
    Window,
    between_counts,
    calendar,
    cuts,
    period_of,
)
from workings.calculators.tonnage.inputs import refusals
from workings.calculators.tonnage.inputs.floors import Counted
from workings.calculators.tonnage.request import MonthRequest
from workings.core.columns import Integers
from workings.core.moments import DAY, NO_MOMENT, moment_of

LONG_WEEKEND = 3 * DAY


def cuts_of(
    standing: Standing, moments: Integers, floors: Sequence[Counted], where: str
) -> list[Cut]:
    """`moments` are those of the station's dated tickets, in order."""
    request, counts = standing.request, standing.counts(floors)
    first = moment_of(request.from_) if request.from_ else None
    last = moment_of(request.to) + DAY if request.to else None
    if not (len(moments) or isinstance(request, MonthRequest)):
        return [Cut(_stated(standing, _undated(standing, counts, first, last, where)))]
    start = first or min(int(moments[0]) // DAY * DAY, last - DAY if last else int(moments[0]))
    end = last or max(int(moments[-1]) // DAY * DAY, start) + DAY
    opening, closing = standing.typed_floor("opening"), standing.typed_floor("closing")
    is_whole = not (counts or request.every or first or last)
    if opening:
        place(counts, start, opens=opening)
    if closing:
        place(counts, end, closes=closing)
    if isinstance(request, MonthRequest):
        return [
            Cut(
                _stated(
                    standing,
                    _month((start, end), counts, moments, standing.carried_floor(request.carried)),
                )
            )
        ]
    firm = bool(first or opening), bool(last or closing)
    if request.every:
        week_starts = request.week_starts or standing.entry.week_starts or Weekday.MONDAY
        windows = list(calendar((start, end), request.every, week_starts))
        windows = [
            (max(a, start) if firm[0] else a, min(b, end) if firm[1] else b) for a, b in windows
        ]
    else:
        windows = between_counts((start, end), counts, firm=firm)
    found = [
        replace(cut, period=replace(_stated(standing, cut.period), is_span=is_whole))
        for cut in cuts(windows, counts)
    ]
    return [cut for cut in found if _is_worth_a_result(cut.period, moments)] or found[:1]


def _month(
    window: Window, counts: dict[int, Count], moments: Integers, carried: Floor | None
) -> Period:
    opening, closing = (_count_at(edge, counts, moments) for edge in window)
    first = Count(carried or opening.closes, opening.opens or carried)
    return period_of(window, {window[0]: first, window[1]: closing})


def _count_at(edge: int, counts: dict[int, Count], moments: Integers) -> Count:
    """Friday's count serves for Sunday night, if no load moved in between."""
    for moment in sorted(counts, key=lambda moment: abs(moment - edge)):
        earlier, later = np.searchsorted(moments, sorted((moment, edge)))
        if abs(moment - edge) <= LONG_WEEKEND and earlier == later:
            return counts[moment]
    return Count()


def _undated(
    standing: Standing, counts: dict[int, Count], first: int | None, last: int | None, where: str
) -> Period:
    """A file without dates is one period."""
    edges = sorted(counts)
    if len(edges) == 2 and not (first or last):
        first, last = edges
    if standing.request.every or (standing.request.floors and not (first and last)):
        raise refusals.NO_DATES.error(where)
    window = (first or 0, last or 1)
    place(counts, window[0], opens=standing.typed_floor("opening"))
    place(counts, window[1], closes=standing.typed_floor("closing"))
    return replace(period_of(window, counts), start=first, end=last)


def _stated(standing: Standing, period: Period) -> Period:
    window = (period.start or 0, period.end or 0)
    entry = standing.periods().get(window)
    return replace(period, id=entry.id, throughput=standing.throughput(window)) if entry else period


def _is_worth_a_result(period: Period, moments: Integers) -> bool:
    first, last = np.searchsorted(moments, [period.start or 0, period.end or 0])
    return bool(last > first or (period.opening and period.closing))


def shares(found: Sequence[Cut], rows: Integers, moments: Integers) -> Iterator[Integers]:
    """Each period's rows. One that is in no period goes with the period before it, or the first.

    A row without a date goes with the row above it.
    """
    if len(found) == 1:
        yield rows
        return
    dated = np.where(moments != NO_MOMENT, np.arange(len(rows)), 0)
    starts = [cut.period.start or 0 for cut in found[1:]]
    owner = np.searchsorted(starts, moments[np.maximum.accumulate(dated)], side="right")
    order = np.argsort(owner, kind="stable")
    yield from np.split(rows[order], np.searchsorted(owner[order], np.arange(1, len(found))))


def within(window: Window, rows: Integers, moments: Integers) -> Integers:
    return rows[(moments >= window[0]) & (moments < window[1])]
