"""What a person's choices do to a case's rows, notes and floors."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from workings.calculators.tonnage.engine.admission import Ruling, admit
from workings.calculators.tonnage.engine.case import Case, Floor
from workings.calculators.tonnage.engine.doubts import Doubt, Way, doubts_of, note_ways, row_ways
from workings.calculators.tonnage.engine.keys import (
    RowKeys,
    absence_key,
    floor_key,
    note_keys,
    opens_on_a_closing,
)
from workings.calculators.tonnage.engine.ledger import Direction
from workings.calculators.tonnage.engine.readings import StationReading
from workings.calculators.tonnage.engine.sums import Sums, sums_of
from workings.calculators.tonnage.engine.verdicts import PLACES
from workings.core.choices import Choice, Choices
from workings.core.decisions import WAIVED, is_waived
from workings.core.figures import Figure, Supplied

FLOORS = ("opening", "closing")
PREVIOUS_CLOSING = "the previous closing"


class AsRead:
    """All that no choice can change. Pricing computes one case many times over, and shares this."""

    def __init__(self, case: Case) -> None:
        self.case, self.admission, self.keys = case, admit(case), RowKeys(case)
        self._doubts: dict[Figure | None, dict[str, Doubt]] = {}

    @cached_property
    def sums(self) -> Sums:
        return sums_of(self.case, self.admission)

    def doubts(self, heaviest: Figure | None) -> dict[str, Doubt]:
        if heaviest not in self._doubts:
            found = doubts_of(self.case, self.admission, self.keys, heaviest)
            self._doubts[heaviest] = {doubt.key: doubt for doubt in found}
        return self._doubts[heaviest]

    def ways(self, row: int, heaviest: Figure | None) -> dict[str, Way]:
        """Those of the row's doubt, if it has one, and then those of any row."""
        doubt = self.doubts(heaviest).get(self.keys.key(row))
        ways = {way.name: way for way in doubt.ways} if doubt else {}
        for way in row_ways(self.case, self.admission, row):
            ways.setdefault(way.name, way)
        return ways


as_read = lru_cache(maxsize=1)(AsRead)


@dataclass(frozen=True)
class Chosen:
    rulings: tuple[Ruling, ...]
    readings: tuple[StationReading, ...]
    settled: frozenset[str]  # the keys of doubts that need no more asking


def chosen(read: AsRead, choices: Choices, heaviest: Figure | None) -> Chosen:
    by_key = dict(_rulings(read, choices, heaviest))
    # A word on one row outranks a word on all the rows that share its number.
    rulings = [r for its in sorted(by_key.values(), key=len, reverse=True) for r in its]
    settled, readings = set(by_key), []
    for key, reading in note_keys(read.case):
        way = next((w for w in note_ways(reading) if w.name == _option(key, choices)), None)
        readings.append(replace(way.reading or reading, needs_review=False) if way else reading)
        settled |= {key} if way else set()
    if left_out := {ruling.row for ruling in rulings if ruling.direction is None}:
        for doubt in read.doubts(heaviest).values():
            twins = {ruling.row for way in doubt.ways for ruling in way.rulings}
            if len(twins) > 1 >= len(twins - left_out):
                settled.add(doubt.key)
    return Chosen(tuple(rulings), tuple(readings), frozenset(settled))


def _option(key: str, choices: Choices) -> str | None:
    return choices[key].option if key in choices else None


def _rulings(
    read: AsRead, choices: Choices, heaviest: Figure | None
) -> Iterator[tuple[str, tuple[Ruling, ...]]]:
    for key, choice in sorted(choices.items()):
        row = read.keys.row(key)
        if row is None or not (ways := read.ways(row, heaviest)):
            continue
        direction = Direction(read.case.ledger.direction[row])
        if choice.option in ways:
            yield key, ways[choice.option].rulings
        elif choice.quantity and direction:
            yield key, (Ruling(row, direction, choice.quantity),)


def with_floors(case: Case, choices: Choices) -> Case:
    """With the floors that a person gave, and without the absences that they attested."""
    if not choices:
        return case
    opening, closing = (_floor(case, name, choices.get(floor_key(case, name))) for name in FLOORS)
    previous = opening if opens_on_a_closing(case) else case.period.previous_closing
    return replace(
        case,
        period=replace(case.period, opening=opening, closing=closing, previous_closing=previous),
        absent=tuple(way for way in case.absent if not is_waived(absence_key(case, way), choices)),
    )


def _floor(case: Case, name: str, choice: Choice | None) -> Floor | None:
    counted: Floor | None = getattr(case.period, name)
    previous = case.period.previous_closing
    if choice and choice.quantity:
        why = f"attested, not counted. {choice.why}" if choice.option == WAIVED else choice.why
        tons = Figure.given(name, choice.quantity, Supplied(choice.by, why))
        return Floor(tons.in_(case.terms.unit).rounded(PLACES))
    if choice and choice.option == PREVIOUS_CLOSING and previous and not counted:
        return Floor(previous.tons.by_rule(f"{choice.by}: {choice.why}", name), previous.margin)
    return counted
