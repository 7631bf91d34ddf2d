"""Names for rows, notes and floors that survive a new export. Stored decisions rest on them, so
they must never change.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from workings.calculators.tonnage.engine.case import Case
from workings.calculators.tonnage.engine.ledger import NO_NUMBER, Direction, Mark
from workings.calculators.tonnage.engine.readings import StationReading
from workings.core.columns import Integers
from workings.core.figures import Read, with_inputs
from workings.core.fingerprints import fingerprint
from workings.core.moments import time_of
from workings.core.text import folded, tidy

_SIEVE_DIGITS = 6
_SCATTER = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing: Knuth, volume 3, section 6.4


class RowKeys:
    """A row's content, and its rank among equal rows.

    A key starts with a hash of the row's numbers, which is made for all rows at once. So a row is
    found from its key without reading the text of the others.
    """

    def __init__(self, case: Case) -> None:
        self._station, self._ledger = folded(case.terms.station), case.ledger
        self._keys: dict[int, str] = {}
        self._rows: dict[str, int] = {}
        self._opened: set[int] = set()

    def key(self, row: int) -> str:
        self._open(int(self._sieve[row]))
        return self._keys[row]

    def row(self, key: str) -> int | None:
        start = key[:_SIEVE_DIGITS]
        if start and not start.strip("0123456789abcdef"):
            self._open(int(start, 16))
        return self._rows.get(key)

    @cached_property
    def _sieve(self) -> Integers:
        mixed = np.zeros(len(self._ledger), np.uint64)
        for numbers in self._numbers:
            mixed = (mixed ^ numbers.astype(np.uint64)) * _SCATTER
        return (mixed >> np.uint64(64 - 4 * _SIEVE_DIGITS)).astype(np.int32)

    @property
    def _numbers(self) -> tuple[Integers, ...]:
        ledger = self._ledger
        weight = ledger.weight
        minute = ledger.moment // 60  # Excel drops seconds when it saves, and leading zeros
        return minute, ledger.number, ledger.direction, ledger.status, weight.amounts, weight.units

    @cached_property
    def _sorted(self) -> tuple[Integers, Integers]:
        # The second copy of a row ranks last, so that an overlapping export renames nothing.
        order = np.lexsort((self._ledger.marked(Mark.OVERLAP), self._sieve))
        return order, self._sieve[order]

    def _open(self, sieve: int) -> None:
        if sieve in self._opened:
            return
        order, sieves = self._sorted
        first, last = sieves.searchsorted(np.array([sieve, sieve + 1], sieves.dtype))
        ranks: Counter[str] = Counter()
        for row in order[first:last].tolist():
            content = f"{sieve:0{_SIEVE_DIGITS}x}{fingerprint(self._content(row))[:10]}"
            ranks[content] += 1
            self._keys[row] = key = f"{content}-{ranks[content]}"
            self._rows[key] = row
        self._opened.add(sieve)

    def _content(self, row: int) -> str:
        ledger = self._ledger
        # As the file spells the facility: a register may give it a code later.
        taken = ledger.books[ledger.book[row]].taken
        facility = [ledger.cells.get(t.heading) for t in taken if t.field == "facility"]
        who = (
            (ledger.ticket, ledger.vehicle) if ledger.number[row] == NO_NUMBER else (ledger.series,)
        )
        names = (*who, ledger.material, ledger.reference, *filter(None, facility))
        return "\n".join(
            (
                self._station,
                *(str(int(numbers[row])) for numbers in self._numbers),
                *(tidy(prose[row]) for prose in (ledger.memo, ledger.note)),
                *(folded(column[row]) for column in names),
            )
        )


def note_keys(case: Case) -> Iterator[tuple[str, StationReading]]:
    ranks: Counter[str] = Counter()
    for reading in case.station_readings:
        content = fingerprint(folded(case.terms.station), tidy(reading.span.text))[:16]
        ranks[content] += 1
        yield f"{content}-{ranks[content]}", reading


def floor_key(case: Case, name: str) -> str:
    """`name` is opening or closing. A count that closes one period and opens the next has one."""
    if name == "closing":
        return f"closing@{_when(case, case.period.end)}"
    return f"{'closing' if opens_on_a_closing(case) else name}@{_when(case, case.period.start)}"


def opens_on_a_closing(case: Case) -> bool:
    opening, previous = case.period.opening, case.period.previous_closing
    if not (
        opening and previous and replace(previous.tons, name=opening.tons.name) == opening.tons
    ):
        return False
    return any(isinstance(figure.origin, Read) for figure in with_inputs([opening.tons]))


def absence_key(case: Case, direction: Direction) -> str:
    period = case.period
    return f"no-{direction.name.lower()}@{_when(case, period.start)}/{_when(case, period.end)}"


def _when(case: Case, moment: int | None) -> str:
    """What has no dates is known by its files."""
    if moment is None:
        return fingerprint([book.digest for book in case.ledger.books])[:12]
    return time_of(moment).isoformat().removesuffix("T00:00:00")
