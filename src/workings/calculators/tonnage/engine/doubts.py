"""The rows and notes that need a person, and every way that each could be decided."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from workings.calculators.tonnage.engine import moisture
from workings.calculators.tonnage.engine.admission import Admission, Basis, Ruling, Treatment
from workings.calculators.tonnage.engine.case import Case
from workings.calculators.tonnage.engine.keys import RowKeys, note_keys
from workings.calculators.tonnage.engine.ledger import Direction, Mark
from workings.calculators.tonnage.engine.readings import Meaning, Stance, StationReading, meaning_is
from workings.core.columns import Mask, rows_where
from workings.core.figures import Figure
from workings.core.sources import Span
from workings.core.text import tidy
from workings.core.units import TON

STANDS, REMOVED = "stands", "removed"
_PARTIAL, _UNCLEAR = "part of the load went back, and was not weighed", "the note is unclear"
ABOUT_THE_NOTE = (_PARTIAL, _UNCLEAR)
# In each of weights.MASSES: what rounding the three printed weights can leave between them.
_ROUNDING = np.array([0.0101, 0.0101 / 0.907, 1.01 / 2000, 1.01 / 907])


@dataclass(frozen=True)
class Way:
    name: str
    rulings: tuple[Ruling, ...] = ()
    reading: StationReading | None = None  # in place of the doubt's own


@dataclass(frozen=True)
class Doubt:
    """The figures use the first of `ways`."""

    key: str
    span: Span  # its text is the note, if there is one
    why: str
    ways: tuple[Way, ...]
    row: int | None = None  # None for a station note
    any_part: bool = False  # the true weight may be anything from nothing to what is posted
    reading: StationReading | None = None
    is_hole: bool = False  # a missing weight, which nothing bounds


def too_heavy(admission: Admission, heaviest: Figure | None) -> Mask:
    heavy = np.zeros(len(admission.treatment), bool)
    if heaviest is not None:
        weight, limit = admission.weight, heaviest.exact
        near = abs(weight.roughly(heaviest.unit)) > float(limit) * 0.999
        for row in rows_where(near & admission.based(Basis.SCALE)):
            heavy[row] = abs(weight.one(row, heaviest.unit)) > limit
    return heavy


def net_disagrees(case: Case, admission: Admission) -> Mask:
    """Gross − tare is not the net. The lines of a split load often repeat the whole truck's."""
    ledger = case.ledger
    rows = admission.based(Basis.SCALE) & ledger.gross_less_tare.known & ~ledger.marked(Mark.SPLIT)
    if not rows.any():
        return rows
    gap = abs(abs(ledger.weight.roughly(TON)) - abs(ledger.gross_less_tare.roughly(TON)))
    coarser = np.minimum(ledger.weight.units, ledger.gross_less_tare.units).clip(0, 3)
    rows &= gap > _ROUNDING[coarser]
    return rows


def row_ways(case: Case, admission: Admission, row: int) -> list[Way]:
    """What a person may say of any row that could count. The first is how it stands."""
    treatment, direction = admission.treatment[row], Direction(case.ledger.direction[row])
    removal = Way(REMOVED, (Ruling(row, None),))
    if treatment == Treatment.COUNTED:
        return [Way(STANDS), removal]
    if treatment in (Treatment.NO_WEIGHT, Treatment.UNWEIGHED):
        return [Way("no weight"), removal]
    counting = [Way(STANDS, (Ruling(row, direction),))]
    if not direction:
        both = (Direction.INBOUND, Direction.OUTBOUND)
        counting = [Way(way.name.lower(), (Ruling(row, way),)) for way in both]
    if treatment == Treatment.REMOVED:
        return [Way(REMOVED), *counting]
    return [Way("not counted"), *counting, removal] if treatment == Treatment.UNPLACED else []


def note_ways(reading: StationReading) -> list[Way]:
    other = moisture.other_way(reading)
    return [Way(reading.stance), *([Way(other.stance, reading=other)] if other else [])]


def doubts_of(
    case: Case, admission: Admission, keys: RowKeys, heaviest: Figure | None
) -> list[Doubt]:
    """No row is in two doubts, so that they can be decided apart."""
    finder = _Finder(case, admission, keys)
    twins = list(finder.twins())
    return [*twins, *finder.rows(heaviest), *finder.holes(), *finder.station_notes()]


class _Finder:
    def __init__(self, case: Case, admission: Admission, keys: RowKeys) -> None:
        self.case, self.ledger, self.admission, self.keys = case, case.ledger, admission, keys
        self.open_note = case.readings.where(lambda reading: reading and reading.is_open)
        self.free = admission.treated(Treatment.COUNTED, Treatment.REMOVED, Treatment.UNPLACED)

    def twins(self) -> Iterator[Doubt]:
        """Rows that share a number and differ, or that call each other duplicates."""
        ledger, members = self.ledger, defaultdict(list)
        placed = self.free & ~self.admission.treated(Treatment.UNPLACED)
        conflict = ledger.marked(Mark.CONFLICT)
        settled = conflict & self.admission.treated(Treatment.REMOVED) & ~self.open_note
        for row in rows_where(placed & ~settled & (ledger.twins != 0)):
            members[int(ledger.twins[row])].append(row)
        explained = set(ledger.twins[settled].tolist())
        for group, rows in members.items():
            rows.sort(key=lambda row: (ledger.number[row], ledger.weight.amounts[row]))
            if conflict[rows[0]] and (len(rows) > 1 or group not in explained):
                why = "another row has the same ticket number, and differs"
            elif len(rows) > 1 and self._differ(rows):
                why = "each row calls the other a duplicate"
            else:
                continue
            self.free[rows] = False
            ways = [Way(f"only {self._label(n, rows)}", self._only(n, rows)) for n in rows]
            if len(rows) == 1:
                ways = [Way(REMOVED, self._only(None, rows))]
            elif self.open_note[rows].any():
                ways.append(Way("all count", tuple(map(self._counts, rows))))
            yield self._doubt(rows[-1], why, [Way(STANDS), *ways])

    def rows(self, heaviest: Figure | None) -> Iterator[Doubt]:
        ledger, admission = self.ledger, self.admission
        partial = meaning_is(self.case.readings, Meaning.PARTIAL)
        heavy, disagrees = too_heavy(admission, heaviest), net_disagrees(self.case, admission)
        unplaced = admission.treated(Treatment.UNPLACED) & admission.weight.known
        causes = {
            _PARTIAL: partial,
            _UNCLEAR: self.open_note & ~partial,
            f"heavier than {heaviest}": heavy,
            "gross − tare is not the net weight": disagrees,
            "negative, and reverses no ticket": ledger.marked(Mark.UNPAIRED) & admission.counted(),
            "the row has more cells than headings": ledger.marked(Mark.OVERFLOW),
            "its date or direction is missing": unplaced,
        }
        doubtful = np.logical_or.reduce(list(causes.values())) & self.free & admission.weight.known
        for row in rows_where(doubtful):
            why = "; ".join(cause for cause, rows in causes.items() if rows[row])
            ways = row_ways(self.case, admission, row)
            if disagrees[row] and (weighed := ledger.gross_less_tare.quantity(row)):
                direction = Direction(ledger.direction[row])
                ways.append(Way("gross − tare", (Ruling(row, direction, weighed),)))
            any_part = bool((partial[row] or heavy[row]) and not unplaced[row])
            yield self._doubt(row, why, ways, any_part=any_part)

    def holes(self) -> Iterator[Doubt]:
        matching = self.case.matching
        for row in rows_where(self.admission.treated(Treatment.NO_WEIGHT)):
            ways = row_ways(self.case, self.admission, row)
            receipt = matching.receipts.get(row) if matching else None
            if receipt and receipt.weight:
                ruling = Ruling(row, Direction.OUTBOUND, receipt.weight)
                ways.append(Way("the destination's weight", (ruling,)))
            yield self._doubt(row, "it has no weight", ways, is_hole=True)

    def station_notes(self) -> Iterator[Doubt]:
        for key, reading in note_keys(self.case):
            if moisture.is_open(reading):
                ways = tuple(note_ways(reading))
                why = "it is unclear whether a deduction applies"
                if len(ways) == 1 and reading.stance in (Stance.AGREED, Stance.WITHDRAWN):
                    why = "a deduction's facility, rate or effective date is missing"
                yield Doubt(key, reading.span, why, ways, reading=reading)

    def _differ(self, rows: Sequence[int]) -> bool:
        weights: set[tuple[Fraction, int]] = {
            (self.admission.weight.one(row, TON), int(self.ledger.direction[row])) for row in rows
        }
        return len(weights) > 1 or bool(self.open_note[list(rows)].any())

    def _counts(self, row: int) -> Ruling:
        return Ruling(row, Direction(self.ledger.direction[row]))

    def _only(self, kept: int | None, rows: Sequence[int]) -> tuple[Ruling, ...]:
        return tuple(self._counts(row) if row == kept else Ruling(row, None) for row in rows)

    def _label(self, row: int, rows: Sequence[int]) -> str:
        weight = self.admission.weight.quantity(row)
        return f"row {rows.index(row) + 1} ({self.ledger.ticket_id(row)}, {weight})"

    def _doubt(
        self,
        row: int,
        why: str,
        ways: Sequence[Way],
        *,
        any_part: bool = False,
        is_hole: bool = False,
    ) -> Doubt:
        span = self.ledger.span(row, tidy(self.ledger.note[row]))
        return Doubt(self.keys.key(row), span, why, tuple(ways), row, any_part, is_hole=is_hole)
