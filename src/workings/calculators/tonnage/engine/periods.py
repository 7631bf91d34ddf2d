"""Cuts a station's time into periods, by its floor counts and by the calendar."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import StrEnum
from itertools import pairwise

from workings.calculators.tonnage.engine.case import Floor, Period
from workings.core.moments import day_of, moment_of

Window = tuple[int, int]  # from the first moment up to, but not including, the second


class Every(StrEnum):
    WEEK = "week"
    MONTH = "month"


class Weekday(StrEnum):
    MONDAY = "monday"
    TUESDAY = "tuesday"
    WEDNESDAY = "wednesday"
    THURSDAY = "thursday"
    FRIDAY = "friday"
    SATURDAY = "saturday"
    SUNDAY = "sunday"


@dataclass(frozen=True)
class Count:
    """The floor at one moment. A plain count both closes a period and opens the next."""

    closes: Floor | None = None
    opens: Floor | None = None


@dataclass(frozen=True)
class Cut:
    period: Period
    calendar: tuple[Window, ...] = ()  # what was asked for, where the period is not just that


def calendar(span: Window, every: Every, week_starts: Weekday) -> Iterator[Window]:
    """The whole weeks or months that cover `span`."""
    day = day_of(span[0])
    if every is Every.WEEK:
        day -= timedelta((day.weekday() - list(Weekday).index(week_starts)) % 7)
    else:
        day = day.replace(day=1)
    while moment_of(day) < span[1]:
        following = (
            day + timedelta(7) if every is Every.WEEK else (day + timedelta(31)).replace(day=1)
        )
        yield moment_of(day), moment_of(following)
        day = following


def between_counts(
    span: Window, counts: Mapping[int, Count], *, firm: tuple[bool, bool]
) -> list[Window]:
    """From count to count. An end of `span` that is not `firm` gives way to a count."""
    start, end = span
    loose_start = max((m for m in counts if m <= start), default=min(counts, default=start))
    loose_end = min((m for m in counts if m >= end), default=max(counts, default=end))
    first, last = start if firm[0] else loose_start, end if firm[1] else loose_end
    if first >= last:  # fewer than two counts near the tickets: no balance, so leave none out
        first, last = span
    return list(pairwise([first, *sorted(m for m in counts if first < m < last), last]))


def cuts(windows: Sequence[Window], counts: Mapping[int, Count]) -> list[Cut]:
    """A balance needs a count at each end, so each boundary moves to the count nearest to it.

    A window that no such period touches is left as it is, with whatever floors it has.
    """
    edges = {edge for window in windows for edge in window}
    balanced = list(pairwise(sorted({_nearest(edge, counts) for edge in edges}))) if counts else []
    found = []
    for start, end in balanced:
        touched = tuple(w for w in windows if w[0] < end and start < w[1])
        if touched:
            found.append(
                Cut(period_of((start, end), counts), () if touched == ((start, end),) else touched)
            )
    covered = {window for cut in found for window in cut.calendar} | set(balanced)
    found += [Cut(period_of(window, counts)) for window in windows if window not in covered]
    return sorted(found, key=lambda cut: cut.period.start or 0)


def _nearest(edge: int, counts: Mapping[int, Count]) -> int:
    return edge if edge in counts else min(counts, key=lambda moment: (abs(moment - edge), moment))


def period_of(window: Window, counts: Mapping[int, Count]) -> Period:
    first, last = (counts.get(edge, Count()) for edge in window)
    return Period(
        *window,
        opening=_named(first.opens, "opening"),
        closing=_named(last.closes, "closing"),
        previous_closing=_named(first.closes, "previous_closing"),
    )


def _named(floor: Floor | None, name: str) -> Floor | None:
    return floor and replace(floor, tons=replace(floor.tons, name=name))
