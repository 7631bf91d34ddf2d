"""A ticket is its station, series and number. This finds the rows that share one, and the gaps."""

from dataclasses import replace
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workings.calculators.tonnage.engine import refusals
from workings.calculators.tonnage.engine.ledger import NO_NUMBER, Ledger, Mark, Status
from workings.core.columns import Column, Integers, Mask, groups, ranks
from workings.core.moments import DAY, NO_MOMENT
from workings.core.refusals import Ask
from workings.core.text import folded, listed
from workings.core.units import KILOGRAM

SUFFIXED = "#"  # stands for the number in a series such as 502R, which has no run to have gaps in
_TEXT_FIELDS = ("material", "facility", "reference", "vehicle", "memo", "note")
_ABOUT_THE_EXPORT = ("column ", "unnamed", "export", "print", "run date", "row", "index")


class Overlap(StrEnum):
    """What equal rows without numbers are, when they come from different files."""

    ONCE = "once"
    ALL = "all"


def identified(ledger: Ledger, overlap: Overlap | None) -> Ledger:
    """The ledger with its overlaps, split loads, conflicts and gaps marked."""
    marks, twins = ledger.marks.copy(), np.zeros(len(ledger), np.int32)
    has_id = ledger.number != NO_NUMBER
    runs = _runs(ledger, has_id)
    identity = groups(ledger.station.codes, runs, ledger.series.codes, ledger.number)
    is_live = ~ledger.marked(Mark.OVERLAP)
    is_ticket = has_id & is_live & (ledger.status != Status.REWEIGH)
    shared = _sharing(identity, np.flatnonzero(is_ticket))
    if len(shared):
        again = ranks(groups(identity[shared], *_content(ledger, shared))) > 0
        marks[shared[again]] |= Mark.OVERLAP.value
        shared = _sharing(identity, shared[~again])
        # A reversal may carry the number of the ticket that it reverses.
        sign = ledger.weight.amounts[shared] < 0
        load = groups(identity[shared], sign)
        line = groups(load, ledger.material.codes[shared])
        conflict = np.bincount(line)[line] > 1
        # The same weight from another file is the same line renamed, sooner than a second line.
        weighed = groups(load, ledger.weight.amounts[shared])
        firsts = ranks(groups(weighed, ledger.book[shared])) == 0
        renamed = (np.bincount(weighed, firsts) > 1)[weighed] & ~conflict
        line, conflict = (
            np.where(renamed, line.max(initial=0) + 1 + weighed, line),
            conflict | renamed,
        )
        marks[shared[conflict]] |= Mark.CONFLICT.value
        marks[shared[~conflict & (np.bincount(load)[load] > 1)]] |= Mark.SPLIT.value
        twins[shared[conflict]] = line[conflict] + 1
    marks[_exported_twice(ledger, ~has_id & is_live, overlap)] |= Mark.OVERLAP.value
    return replace(ledger, marks=marks, twins=twins, gap=_gaps(ledger, runs))


def _sharing(group: Integers, rows: Integers) -> Integers:
    """Those of `rows` whose group holds another of them."""
    return rows[np.bincount(group[rows])[group[rows]] > 1]


def _kinds(ledger: Ledger) -> Integers:
    """Books that may number their tickets apart: other sheets, or one direction each."""
    kinds = list(dict.fromkeys((book.sheet, book.direction) for book in ledger.books))
    of_book = [kinds.index((book.sheet, book.direction)) for book in ledger.books]
    return np.array(of_book, np.int16)[ledger.book]


def _runs(ledger: Ledger, has_id: Mask) -> Integers:
    """Each kind of book is a series of its own if most of one's numbers recur for other loads."""
    kinds = _kinds(ledger)
    if kinds.any():
        identity = groups(ledger.station.codes, ledger.series.codes, ledger.number)
        load = groups(identity, ledger.moment // DAY, ledger.direction)
        rows = np.flatnonzero(has_id)
        firsts = rows[ranks(groups(identity, kinds)[rows]) == 0]
        recurring = _sharing(identity, firsts[ranks(load[firsts]) == 0])
        size = kinds.max() + 1
        clashes, sizes = (
            np.bincount(kinds[which], minlength=size) for which in (recurring, firsts)
        )
        if (2 * clashes > sizes).any():
            return kinds
    return np.zeros(len(ledger), np.int8)


def _content(ledger: Ledger, rows: Integers) -> list[NDArray[Any]]:
    """Keys that are equal for equal rows, in all that every one of their files says."""
    books = [ledger.books[n] for n in np.unique(ledger.book[rows])]
    untimed = ledger.marked(Mark.UNTIMED)[rows].any()
    mapped = {taken.heading for book in books for taken in book.taken}
    columns: list[Column] = [
        getattr(ledger, f) for f in _TEXT_FIELDS if all(b.has(f) for b in books)
    ]
    columns += [
        column
        for heading, column in ledger.cells.items()
        if heading not in mapped
        and all(heading in book.headings for book in books)
        and not folded(heading).startswith(_ABOUT_THE_EXPORT)
    ]
    return [
        ledger.moment[rows] // (DAY if untimed else 60),  # Excel drops seconds when it saves
        ledger.direction[rows],
        ledger.status[rows],
        ledger.weight.take(rows).roughly(KILOGRAM).round(6),
        *(column.take(rows).compact().map(_plain).codes for column in columns),
    ]


def _plain(cell: str) -> str:
    # Excel also drops a number's trailing zeros.
    return folded(cell.rstrip("0").rstrip(".") if "." in cell else cell)


def _exported_twice(ledger: Ledger, unnumbered: Mask, overlap: Overlap | None) -> Integers:
    """Rows without numbers that another file has too. Within one file, equal rows all count."""
    rows = np.flatnonzero(unnumbered & (ledger.moment != NO_MOMENT))
    if overlap is Overlap.ALL or len(ledger.books) == 1 or not len(rows):
        return rows[:0]
    content = groups(ledger.station.codes[rows], *_content(ledger, rows))
    nth = ranks(groups(content, ledger.book[rows]))
    again = rows[ranks(groups(content, nth)) > 0]
    if len(again) and overlap is None:
        files = listed(str(ledger.books[n]) for n in np.unique(ledger.book[rows]))
        ask = Ask("overlap", tuple(Overlap))
        raise refusals.OVERLAP_UNKNOWN.error(files, ask=ask, rows=f"{len(again):,}")
    return again


def _gaps(ledger: Ledger, runs: Integers) -> Integers:
    """How many numbers are missing after each row, in each series, before any filter."""
    in_a_run = ledger.series.convert(lambda series: SUFFIXED not in series, bool)
    rows = np.flatnonzero((ledger.number != NO_NUMBER) & in_a_run)
    gap = np.zeros(len(ledger), np.int64)
    if len(rows) < 2:
        return gap
    series, number, station = (
        ledger.series.codes[rows],
        ledger.number[rows],
        ledger.station.codes[rows],
    )
    series = series.astype(np.int64) * (int(runs.max()) + 1) + runs[rows]
    order = np.lexsort((number, series))
    same = (np.diff(series[order]) == 0) & (np.diff(number[order]) == 0)
    if (same & (np.diff(station[order]) != 0)).any():  # or else the stations share one series
        series = series * (int(station.max()) + 1) + station
        order = np.lexsort((number, series))
    missing = np.where(np.diff(series[order]) == 0, np.diff(number[order]) - 1, 0).clip(0)
    # From the last of one station's or book's numbers to the first of another's is no gap.
    kinds = _kinds(ledger)[rows]
    owner: Integers = (station.astype(np.int64) * (int(kinds.max()) + 1) + kinds)[order]
    if owner.any():
        owner = groups(series[order], owner)
        missing[
            (ranks(owner[::-1])[::-1] == 0)[:-1] & (ranks(owner) == 0)[1:] & (missing > len(rows))
        ] = 0
    gap[rows[order[:-1]]] = missing
    return gap
