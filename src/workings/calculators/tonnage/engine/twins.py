"""Keeps one load from being taken out twice: by two notes, or by a note and a reversal."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from workings.calculators.tonnage.engine.ledger import Ledger, Mark, Status
from workings.calculators.tonnage.engine.readings import Meaning, TicketReading, meaning_is
from workings.core.columns import Coded, Mask, groups, rows_where
from workings.core.moments import DAY
from workings.core.text import folded

Readings = Coded[TicketReading | None]
_NUMBER = re.compile(r"(?<![\d.:/])\d{1,18}(?![\d:/]|\.\d)")


def reconciled(ledger: Ledger, readings: Readings) -> tuple[Ledger, Readings]:
    live = (
        (ledger.status == Status.POSTED)
        & ~ledger.marked(Mark.OVERLAP)
        & ledger.exclusion.is_blank()
    )
    marks, twins = ledger.marks.copy(), ledger.twins.copy()
    kept = []
    for group, rows in enumerate(_mutual_duplicates(ledger, readings, live), start=1):
        kept.append(rows[0])
        twins[rows] = -group
        marks[rows] &= ~np.uint8(Mark.CONFLICT)
    removed = readings.where(lambda reading: reading and reading.removes)
    # A gross below its tare is two weighings swapped, and reverses nothing.
    swapped = ledger.marked(Mark.GROSS_LESS_TARE) & (ledger.weight.amounts < 0)
    marks[swapped] |= Mark.UNPAIRED.value
    for reversal, original in _reversals(ledger, removed, live & ~swapped):
        if original is None:
            marks[reversal] |= Mark.UNPAIRED.value
        else:
            kept += [reversal, original]
    changes: dict[int, TicketReading | None] = {
        row: replace(reading, meaning=Meaning.STANDS)
        for row in kept
        if (reading := readings[row]) and reading.removes
    }
    for row in _sole_survivors(ledger, readings, live):
        if reading := readings[row]:
            changes[row] = replace(reading, meaning=Meaning.STANDS, needs_review=True)
    return replace(ledger, marks=marks, twins=twins), readings.with_(changes)


def _mutual_duplicates(ledger: Ledger, readings: Readings, live: Mask) -> Iterator[list[int]]:
    """B-1: sets of rows that all call themselves the extra weighing. The one to keep is first."""
    said = meaning_is(readings, Meaning.WEIGHED_TWICE) & live
    rows = rows_where(said)
    if len(rows) < 2:
        return
    cited = {row: _cited(ledger, row) for row in rows}
    named = set().union(*cited.values())
    others = live & ~said
    is_named = np.isin(ledger.number, [number for _, number in named])
    standing = {_identity(ledger, row) for row in rows_where(others & is_named)}
    by_identity = defaultdict(list)
    for row in rows:
        by_identity[_identity(ledger, row)].append(row)

    sets = {row: [row] for row in rows}
    first_alike: dict[object, int] = {}
    for row in rows:
        partners = [other for identity in cited[row] for other in by_identity.get(identity, ())]
        for other in partners or [first_alike.setdefault(_look(ledger, row), row)]:
            if sets[other] is not sets[row]:
                merged = sets[row] + sets[other]
                sets |= dict.fromkeys(merged, merged)

    def precedence(row: int) -> tuple[int, ...]:
        points = not cited[row].isdisjoint(by_identity)
        return points, ledger.number[row], ledger.weight.amounts[row]

    for members in {id(members): members for members in sets.values() if len(members) > 1}.values():
        # Where another weighing of the load stands, all of these are extra.
        if any(cited[row] & standing for row in members):
            continue
        if any(_identity(ledger, row) in named for row in members) or not _has_like(
            ledger, members[0], others
        ):
            yield sorted(members, key=precedence)


def _sole_survivors(ledger: Ledger, readings: Readings, live: Mask) -> list[int]:
    """Rows that call themselves the duplicate of a ticket that is itself void."""
    rows = rows_where(meaning_is(readings, Meaning.WEIGHED_TWICE) & live)
    cited = {row: _cited(ledger, row) for row in rows}
    is_named = np.isin(ledger.number, [number for found in cited.values() for _, number in found])
    void, standing = (
        {_identity(ledger, row) for row in rows_where(is_named & which)}
        for which in (ledger.status == Status.VOID, live)
    )
    return [row for row in rows if cited[row] & void and not cited[row] & standing]


def _has_like(ledger: Ledger, row: int, others: Mask) -> bool:
    alike = rows_where(others & (ledger.weight.amounts == ledger.weight.amounts[row]))
    return any(_look(ledger, other) == _look(ledger, row) for other in alike)


def _identity(ledger: Ledger, row: int) -> tuple[int, int]:
    return int(ledger.station.codes[row]), int(ledger.number[row])


def _cited(ledger: Ledger, row: int) -> set[tuple[int, int]]:
    """The other tickets that a row's note may be naming."""
    station, own = _identity(ledger, row)
    return {(station, n) for n in map(int, _NUMBER.findall(ledger.note[row])) if n != own}


def _look(ledger: Ledger, row: int) -> tuple[object, ...]:
    """What two weighings of one load would have in common."""
    numbers = (ledger.station.codes, ledger.direction, ledger.weight.amounts)
    return (
        *(int(n[row]) for n in numbers),
        int(ledger.moment[row]) // DAY,
        folded(ledger.vehicle[row]),
    )


def _reversals(ledger: Ledger, removed: Mask, live: Mask) -> Iterator[tuple[int, int | None]]:
    """B-5: each negative row, with the ticket that it nets off if there is one."""
    amounts = ledger.weight.amounts
    negative = live & (amounts < 0)
    if not negative.any():
        return
    rows = np.flatnonzero(live & np.isin(abs(amounts), -amounts[negative]))
    alike = defaultdict(list)
    keys = groups(ledger.station.codes[rows], ledger.direction[rows], abs(amounts[rows]))
    for key, row in zip(keys.tolist(), rows.tolist(), strict=True):
        alike[key].append(row)
    for members in alike.values():
        originals = [row for row in members if not negative[row]]
        for reversal in (row for row in members if negative[row]):
            original = _original(ledger, reversal, originals, removed)
            if original is not None:
                originals.remove(original)
            yield reversal, original


def _original(ledger: Ledger, reversal: int, originals: list[int], removed: Mask) -> int | None:
    """Of the tickets with the opposite weight, the one that a reversal most likely undoes."""
    words = f"{ledger.note[reversal]} {ledger.reference[reversal]} {ledger.memo[reversal]}"
    named = {int(ledger.number[reversal]), *map(int, _NUMBER.findall(words))}

    def unlikeness(row: int) -> tuple[int, ...]:
        return (
            int(ledger.number[row]) not in named,
            ledger.vehicle[row] != ledger.vehicle[reversal],
            not removed[row],
            abs(ledger.moment[row] - ledger.moment[reversal]),
            ledger.number[row],
        )

    return min(originals, key=unlikeness, default=None)
