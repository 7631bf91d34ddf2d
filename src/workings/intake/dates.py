"""Dates and times as people type them. One column has one order of day and month."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from enum import StrEnum
from functools import lru_cache
from itertools import islice

import numpy as np

from workings.core.columns import Column, ColumnBuilder, Integers, Mask
from workings.core.moments import DAY, NO_MOMENT, moment_of, time_of
from workings.core.refusals import Ask
from workings.core.sources import Span
from workings.core.text import folded, quoted, tidy
from workings.intake import refusals


class DateOrder(StrEnum):
    DMY = "dmy"
    MDY = "mdy"


_MONTH_NAMES = (
    "january jan janvier janv",
    "february feb fevrier fevr fev",
    "march mar mars",
    "april apr avril avr",
    "may mai",
    "june jun juin",
    "july jul juillet juil",
    "august aug aout",
    "september sep sept septembre",
    "october oct octobre",
    "november nov novembre",
    "december dec decembre",
)
MONTHS = {name: n for n, names in enumerate(_MONTH_NAMES, start=1) for name in names.split()}
_FILLER = re.compile(
    r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|[a-z]+di|dimanche|st|nd|rd|th|er|of|the|at|le"
)
_TOKEN = re.compile(r"[0-9]+|[a-z]+")
_SERIAL = re.compile(r"[2-7][0-9]{4}(?:[.,][0-9]+)?")  # Excel's day numbers, 1954 to 2119
_EXCEL_EPOCH = datetime(1899, 12, 30)
_CLOCK = re.compile(
    r"(?P<hour>\d\d?):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d)(?:[.,]\d+)?)?"
    r" ?(?:(?P<half>[ap])\.?m\.?)? ?(?P<zone>z|utc|gmt|[-+]\d\d(?::?\d\d)?|[a-z]{2,3}t)?",
    re.I | re.ASCII,
)
_NO_CLOCK, _BAD_CLOCK = -1, -2
_LONGEST = 64


def read_day(text: str, order: DateOrder | None = None) -> date | None:
    """A date with no time. With no `order`, one that could be two dates is None."""
    if order is None:
        days = {read_day(text, order) for order in DateOrder} - {None}
        return days.pop() if len(days) == 1 else None
    text = tidy(text)
    if _SERIAL.fullmatch(text):
        return (_EXCEL_EPOCH + timedelta(int(text[:5]))).date()
    tokens = [t for t in _TOKEN.findall(folded(text)) if not _FILLER.fullmatch(t)]
    if len(text) > _LONGEST:
        return None
    if len(tokens) == 1 and len(tokens[0]) == 8:
        tokens = [tokens[0][:4], tokens[0][4:6], tokens[0][6:]]
    if len(tokens) != 3:
        return None
    first, second, third = tokens
    if len(first) == 4 and first.isdigit():
        year, month, day = first, second, third
    elif first in MONTHS or (order is DateOrder.MDY and second not in MONTHS):
        month, day, year = first, second, third
    else:
        day, month, year = first, second, third
    with suppress(ValueError, OverflowError):
        century = {2: 2000 if year < "69" else 1900, 4: 0}.get(len(year))
        if century is not None and 1900 < century + int(year) < 2200:
            return date(century + int(year), MONTHS.get(month) or int(month), int(day))
    return None


def is_day(text: str) -> bool:
    """Whether a cell holds a date, with or without a time."""
    return any(read_day(_split(text)[0], order) for order in DateOrder)


def is_clock(text: str) -> bool:
    return _read_clock(text) >= 0


def settle_order(days: Iterable[str], where: Span) -> DateOrder:
    """Day or month first, from all of a column's dates. Raises RefusedError if they do not say."""
    only: dict[DateOrder, str] = {}
    either = None
    for text in days:
        dmy, mdy = (read_day(text, order) for order in DateOrder)
        if dmy and mdy:
            either = either or (text if dmy != mdy else None)
        elif dmy or mdy:
            only.setdefault(DateOrder.DMY if dmy else DateOrder.MDY, text)
    if len(only) == 1 or not (only or either):
        return next(iter(only), DateOrder.DMY)
    example = " beside ".join(map(quoted, only.values())) or quoted(either or "")
    ask = Ask("date_order", tuple(DateOrder))
    raise refusals.WHICH_DATE_ORDER.error(where, ask=ask, example=example)


@dataclass(frozen=True)
class Dated:
    """A column of dates. A row without a time is at midnight; one without a date, at NO_MOMENT."""

    moments: Integers
    timed: Mask
    order: DateOrder | None  # if it mattered


def read_dates(
    dates: Column,
    where: Span,
    *,
    times: Column | None = None,
    order: DateOrder | None = None,
    zone: tzinfo | None = None,
) -> Dated:
    """Dates are taken as written; with `zone`, those that give their own offset are moved to it."""
    days, clocks = _split_column(dates)
    settled = order or settle_order(days.texts(), where)
    moments = days.convert(lambda text: _midnight(text, settled), np.int64)
    seconds = clocks.convert(_read_clock, np.int32)
    moments[seconds == _BAD_CLOCK] = NO_MOMENT
    if times is not None:
        seconds = np.where(seconds > 0, seconds, times.convert(_read_clock, np.int32))
    timed = (seconds >= 0) & (moments != NO_MOMENT)
    moments[timed] += seconds[timed]
    if zone is not None:
        for row in np.flatnonzero(timed).tolist():
            moments[row] = _in_zone(int(moments[row]), clocks[row], zone)
    mattered = any(len({read_day(text, o) for o in DateOrder}) > 1 for text in days.texts())
    return Dated(moments, timed, settled if mattered else None)


def _split(text: str) -> tuple[str, str]:
    """The date and the time in one cell."""
    colon = text.find(":")
    if colon < 1:
        if _SERIAL.fullmatch(text) and len(text) > 5:
            minutes, second = divmod(min(round(float(f".{text[6:]}") * DAY), DAY - 1), 60)
            return text[:5], f"{minutes // 60}:{minutes % 60:02}:{second:02}"
        return text, ""
    start = colon - 2 if text[colon - 2 : colon].isdigit() else colon - 1
    return text[: start - 1] if start else "", text[start:]


def _split_column(dates: Column) -> tuple[Column, Column]:
    """Nearly every stamp is unique, but its day and its time are not, so each is read once."""
    days, clocks = ColumnBuilder(), ColumnBuilder()
    halves = map(_split, dates.texts())
    while batch := list(islice(halves, 4096)):
        for builder, cells in zip((days, clocks), zip(*batch, strict=True), strict=True):
            builder.extend(cells)
    return days.column().map(str).take(dates.codes), clocks.column().map(str).take(dates.codes)


def _midnight(text: str, order: DateOrder) -> int:
    day = read_day(text, order)
    return NO_MOMENT if day is None else moment_of(day)


def _read_clock(text: str) -> int:
    """Seconds since midnight."""
    clock = _CLOCK.fullmatch(text) or _CLOCK.fullmatch(tidy(text))
    if clock is None:
        return _BAD_CLOCK if text else _NO_CLOCK
    hours, minute, second, half, _ = clock.groups()
    hour = int(hours)
    if half and hour <= 12:
        hour = hour % 12 + (12 if half in "pP" else 0)
    return hour * 3600 + int(minute) * 60 + int(second or 0) if hour < 24 else _BAD_CLOCK


def _in_zone(moment: int, clock: str, zone: tzinfo) -> int:
    written = _written_zone(clock)
    if written is None:
        return moment
    return moment_of(time_of(moment).replace(tzinfo=written).astimezone(zone))


@lru_cache(maxsize=1 << 17)
def _written_zone(clock: str) -> tzinfo | None:
    match = _CLOCK.fullmatch(tidy(clock))
    name = ((match and match["zone"]) or "").lower().replace(":", "")
    if name in ("z", "utc", "gmt"):
        return UTC
    if not name.startswith(("+", "-")):
        return None  # an abbreviation such as CST names more than one zone
    offset = timedelta(hours=int(name[1:3]) % 24, minutes=int(name[3:] or 0) % 60)
    return timezone(-offset if name[0] == "-" else offset)
