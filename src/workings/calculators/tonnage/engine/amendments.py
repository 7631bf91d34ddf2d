"""A later export against a period that was closed: the late, voided, edited and missing tickets."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workings.calculators.tonnage.engine.admission import Treatment
from workings.calculators.tonnage.engine.case import Case
from workings.calculators.tonnage.engine.ledger import (
    NO_NUMBER,
    Direction,
    Ledger,
    Mark,
    Place,
    Status,
)
from workings.calculators.tonnage.engine.tally import Tally, tally_of
from workings.core.choices import Choices
from workings.core.columns import Column, Integers, groups, ranks
from workings.core.exact import ZERO, fixed, places_of
from workings.core.moments import DAY, NO_MOMENT, day_of
from workings.core.text import folded, listed, quoted, tidy
from workings.core.units import KILOGRAM

_TEXTS = ("material", "facility", "reference", "memo", "note")
REDATED_WITHIN = 7 * DAY


class Kind(StrEnum):
    LATE = "late"
    VOIDED = "voided"
    EDITED = "edited"
    MISSING = "missing"


@dataclass(frozen=True)
class Amendment:
    kind: Kind
    ticket: str  # or, for a row without one, its key
    day: date
    where: str
    detail: str
    inbound: Decimal  # what it would add to the closed figures
    outbound: Decimal
    replaces: Place | None


@dataclass(frozen=True)
class Comparison:
    amendments: tuple[Amendment, ...]
    repeated: frozenset[str]  # days whose tickets it holds again, or that had none
    days: frozenset[str]  # of which it holds any closed ticket, even a changed one


def compared(closed: Case, choices: Choices, later: Case) -> Comparison:
    """A closed ticket is missing only from an export that repeats at least half of its day's."""
    old = tally_of(closed, choices)
    new = tally_of(replace(later, period=closed.period, calendar=()), choices)
    was = np.flatnonzero(~old.admission.treated(Treatment.OUTSIDE, Treatment.OVERLAP))
    now = np.flatnonzero(~later.ledger.marked(Mark.OVERLAP) & (later.ledger.moment != NO_MOMENT))
    outside = new.admission.treated(Treatment.OUTSIDE)
    lost, added = _unequal(old.case.ledger, was, later.ledger, now[~outside[now]])
    pairs = list(_paired(old.case.ledger, lost, later.ledger, added, now[outside[now]]))
    lost = np.setdiff1d(lost, [row for row, _ in pairs])
    added = np.setdiff1d(added, [row for _, row in pairs])

    missing, repeated = _missing(old.case, was, lost, later)
    late = added[later.ledger.status[added] == Status.POSTED]
    found = [
        *pairs,
        *((None, row) for row in late.tolist()),
        *((r, None) for r in missing.tolist()),
    ]
    return Comparison(
        tuple(
            sorted((_amendment(old, a, new, b) for a, b in found), key=lambda a: (a.day, a.ticket))
        ),
        _named(repeated),
        _named(old.case.ledger.moment[np.setdiff1d(was, lost)] // DAY),
    )


def _missing(closed: Case, was: Integers, lost: Integers, later: Case) -> tuple[Integers, Integers]:
    """The lost rows of days that the later export repeats; and those days, with any idle since."""
    (first, last), moment = _extent(later), closed.ledger.moment
    day = moment // DAY
    # An export may be of one direction only.
    within = (
        (moment >= first)
        & (moment <= last)
        & np.isin(closed.ledger.direction, later.ledger.direction)
    )
    days, sizes = np.unique(day[was[within[was]]], return_counts=True)
    absent = np.bincount(np.searchsorted(days, day[lost[within[lost]]]), minlength=len(days))
    repeated = days[2 * absent <= sizes]
    onward = np.arange(repeated[0], last // DAY + 1) if len(repeated) else repeated
    idle = np.setdiff1d(onward, day[was])
    return lost[within[lost] & np.isin(day[lost], repeated)], np.union1d(repeated, idle)


def _named(days: Integers) -> frozenset[str]:
    return frozenset(str(date.fromordinal(day)) for day in np.unique(days[days > 0]).tolist())


def _extent(case: Case) -> tuple[int, int]:
    """The first and last moment that a case speaks for."""
    dated = case.ledger.moment[case.ledger.moment != NO_MOMENT]
    if not len(dated):
        return 0, 0
    start, end = case.period.start or 0, case.period.end or 0
    first, last = int(dated.min()), int(dated.max())
    return (
        first // DAY * DAY if first < start else start,
        (last // DAY + 1) * DAY - 1 if last >= end else end - 1,
    )


def _unequal(old: Ledger, was: Integers, new: Ledger, now: Integers) -> tuple[Integers, Integers]:
    """The rows of each that have no equal in the other."""
    if not (len(was) and len(now)):
        return was, now
    sides = old.take(was), new.take(now)
    numbers = [np.concatenate(pair) for pair in zip(*map(_numbers, sides), strict=True)]
    texts = (
        Column.joined([getattr(s, name).compact() for s in sides]) for name in ("series", *_TEXTS)
    )
    content = groups(*numbers, *(column.map(folded).codes for column in texts))
    rank = np.concatenate([ranks(content[: len(was)]), ranks(content[len(was) :])])
    pair = groups(content, rank)
    alone = np.bincount(pair)[pair] == 1
    return was[alone[: len(was)]], now[alone[len(was) :]]


def _numbers(ledger: Ledger) -> tuple[NDArray[Any], ...]:
    """No finer than two exports of one ticket would agree."""
    weight = np.round(ledger.weight.roughly(KILOGRAM), 3)
    return ledger.number, ledger.moment // DAY, ledger.direction, ledger.status, weight


def _paired(
    old: Ledger, lost: Integers, new: Ledger, added: Integers, outside: Integers
) -> Iterator[tuple[int, int]]:
    """By ticket number; without one, a void line pairs with a load of its day and weight."""
    waiting = defaultdict(list)
    for row in lost.tolist():
        waiting[_identity(old, row)].append(row)
    for row in added[
        (new.number[added] != NO_NUMBER) | (new.status[added] == Status.VOID)
    ].tolist():
        if same := waiting.get(_identity(new, row)):
            yield same.pop(0), row
    # Numbers roll over, so a ticket that left the period must be near, and have kept its weight.
    numbers = np.setdiff1d(old.number[lost], [NO_NUMBER])
    for row in outside[np.isin(new.number[outside], numbers)].tolist():
        for other in waiting.get(_identity(new, row), [])[:1]:
            is_near = abs(old.moment[other] - new.moment[row]) <= REDATED_WITHIN
            if is_near and old.weight.quantity(other) == new.weight.quantity(row):
                yield waiting[_identity(new, row)].pop(0), row


def _identity(ledger: Ledger, row: int) -> tuple[object, ...]:
    if ledger.number[row] == NO_NUMBER:
        return (
            int(ledger.moment[row]) // DAY,
            int(ledger.direction[row]),
            ledger.weight.quantity(row),
        )
    return folded(ledger.series[row]), int(ledger.number[row])


def _amendment(old: Tally, was: int | None, new: Tally, now: int | None) -> Amendment:
    sides = [(t, row, sign) for t, row, sign in ((old, was, -1), (new, now, +1)) if row is not None]
    tons = dict.fromkeys(Direction, ZERO)
    for tally, row, sign in sides:
        tons[Direction(tally.admission.direction[row])] += sign * tally.tons_of(row)
    facts = [_facts(tally.case.ledger, row) for tally, row, _ in sides]
    if len(facts) == 1:
        kind = Kind.LATE if was is None else Kind.MISSING
        detail = f"{facts[0]['direction']}, {facts[0]['weight']}"
    else:
        before, after = facts
        kind = Kind.VOIDED if before["status"] != after["status"] == "void" else Kind.EDITED
        detail = listed(f"{n} {before[n]} → {after[n]}" for n in before if before[n] != after[n])
    (first, row, _), (last, last_row, _) = sides[0], sides[-1]
    ledger = first.case.ledger
    moment = int(ledger.moment[row])
    inbound, outbound = tons[Direction.INBOUND], tons[Direction.OUTBOUND]
    return Amendment(
        kind,
        ledger.ticket_id(row) or first.read.keys.key(row),
        day_of(moment if moment != NO_MOMENT else old.case.period.start or 0),
        str(last.case.ledger.span(last_row)),
        detail,
        fixed(inbound, places_of(inbound, least=3)),
        fixed(outbound, places_of(outbound, least=3)),
        None if was is None else ledger.place(was),
    )


def _facts(ledger: Ledger, row: int) -> dict[str, str]:
    moment = int(ledger.moment[row])
    return {
        "status": Status(ledger.status[row]).name.lower(),
        "date": "none" if moment == NO_MOMENT else str(day_of(moment)),
        "direction": Direction(ledger.direction[row]).name.lower(),
        "weight": str(ledger.weight.quantity(row) or "no weight"),
        **{name: quoted(tidy(getattr(ledger, name)[row])) for name in _TEXTS},
    }
