"""B-1, B-4 and B-5: which rows count, and at what weight. Every row gets one treatment."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from workings.calculators.tonnage.engine.case import Case, Estimate
from workings.calculators.tonnage.engine.conversions import Conversion, conversion
from workings.calculators.tonnage.engine.ledger import Direction, Mark, Status
from workings.calculators.tonnage.engine.weights import LARGEST, Weights
from workings.core.columns import Integers, Mask, rows_where
from workings.core.moments import NO_MOMENT
from workings.core.text import folded
from workings.core.units import LOAD, Quantity


class Treatment(IntEnum):
    """A row gets the first of these that fits it."""

    OUTSIDE = 0
    EXCLUDED = 1
    OVERLAP = 2
    REWEIGH = 3
    VOID = 4
    REMOVED = 5
    SET_ASIDE = 6
    UNPLACED = 7
    UNWEIGHED = 8
    NO_WEIGHT = 9
    COUNTED = 10

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Treatment.OUTSIDE: "outside the period",
    Treatment.EXCLUDED: "excluded by rule",
    Treatment.OVERLAP: "repeated or replaced",
    Treatment.REWEIGH: "re-weigh record",
    Treatment.VOID: "void",
    Treatment.REMOVED: "removed on its note",
    Treatment.SET_ASIDE: "set aside by a person",
    Treatment.UNPLACED: "no date or direction",
    Treatment.UNWEIGHED: "declared unweighed",
    Treatment.NO_WEIGHT: "no weight",
    Treatment.COUNTED: "counted",
}


class Basis(IntEnum):
    SCALE = 0
    CONVERTED = 1
    ESTIMATED = 2  # by a person, in the register
    SUPPLIED = 3  # by a person, for this row


@dataclass(frozen=True)
class Ruling:
    """A person's word on one row: the direction in which it counts, if any, and its weight."""

    row: int
    direction: Direction | None
    weight: Quantity | None = None


@dataclass(frozen=True, eq=False)
class Admission:
    treatment: Integers
    direction: Integers
    weight: Weights
    basis: Integers
    conversions: Mapping[int, Conversion]

    def treated(self, *treatments: Treatment) -> Mask:
        rows: Mask = np.logical_or.reduce([self.treatment == t.value for t in treatments])
        return rows

    def counted(self, direction: Direction | None = None) -> Mask:
        counted = self.treated(Treatment.COUNTED)
        if direction is not None:
            counted &= self.direction == direction.value
        return counted

    def label(self, row: int) -> str:
        return Treatment(self.treatment[row]).label

    def based(self, basis: Basis) -> Mask:
        rows: Mask = self.counted() & (self.basis == basis.value)
        return rows

    def ruled(self, rulings: Iterable[Ruling]) -> "Admission":
        rulings = list(rulings)
        if not rulings:
            return self
        weight = self.weight.with_({r.row: r.weight for r in rulings if r.weight})
        treatment, direction, basis = (
            a.copy() for a in (self.treatment, self.direction, self.basis)
        )
        known = weight.known
        for ruling in rulings:
            row = ruling.row
            if ruling.direction is None:
                if treatment[row] != Treatment.REMOVED:
                    treatment[row] = Treatment.SET_ASIDE
                continue
            treatment[row] = Treatment.COUNTED if known[row] else Treatment.NO_WEIGHT
            direction[row] = ruling.direction
            if ruling.weight:
                basis[row] = Basis.SUPPLIED
        return replace(self, treatment=treatment, direction=direction, weight=weight, basis=basis)


def admit(case: Case) -> Admission:
    """The ledger by the rules, by the likeliest reading of each note, and by the register."""
    ledger = case.ledger
    conversions = _conversions(case)
    changes = {
        Basis.CONVERTED: {row: c.weight for row, c in conversions.items() if c.weight},
        Basis.ESTIMATED: _estimates(case),
        Basis.SUPPLIED: _adoptions(case),
    }
    weight, basis = ledger.weight, np.zeros(len(ledger), np.int8)
    for kind, weights in changes.items():
        weight = weight.with_(weights)
        basis[list(weights)] = kind

    outside, undated = _placing(case)
    declared = ledger.material.convert(lambda name: folded(name) in case.terms.unweighed, bool)
    tests = {
        Treatment.OUTSIDE: outside,
        Treatment.EXCLUDED: ~ledger.exclusion.is_blank(),
        Treatment.OVERLAP: ledger.marked(Mark.OVERLAP),
        Treatment.REWEIGH: ledger.status == Status.REWEIGH.value,
        Treatment.VOID: ledger.status == Status.VOID.value,
        Treatment.REMOVED: case.readings.where(lambda reading: reading and reading.removes),
        Treatment.UNPLACED: undated | (ledger.direction == Direction.UNKNOWN.value),
        Treatment.UNWEIGHED: declared & ~weight.known,
        Treatment.NO_WEIGHT: ~weight.known,
    }
    treatment = np.full(len(ledger), Treatment.COUNTED, np.int8)
    for fits, rows in reversed(tests.items()):
        treatment[rows] = fits
    return Admission(treatment, ledger.direction, weight, basis, conversions)


def undated_rows(case: Case) -> Mask:
    """Rows without a date, in a file that has dates."""
    ledger = case.ledger
    is_dated = np.array([book.is_dated for book in ledger.books])
    undated: Mask = (ledger.moment == NO_MOMENT) & is_dated[ledger.book]
    return undated


def _placing(case: Case) -> tuple[Mask, Mask]:
    """The rows that are outside the period, and those that may or may not be."""
    ledger, period = case.ledger, case.period
    nowhere = np.zeros(len(ledger), bool)
    if period.start is None or period.end is None or period.is_span:
        return nowhere, nowhere
    inside = (ledger.moment >= period.start) & (ledger.moment < period.end)
    # A period file's heading vouches for a row whose own date cannot be read.
    return ~inside & (ledger.moment != NO_MOMENT), nowhere if case.is_period_file else undated_rows(
        case
    )


def _conversions(case: Case) -> dict[int, Conversion]:
    weight, found = case.ledger.weight, {}
    for row in rows_where(case.claims.where(bool) & weight.known):
        column, claim = weight.quantity(row), case.claims[row]
        if column and claim and (outcome := conversion(column, claim, case.terms.unit)):
            found[row] = outcome
    return found


def _estimates(case: Case) -> dict[int, Quantity]:
    """The register's weights, for rows that have none. We supply none of our own."""
    ledger, estimates, found = case.ledger, case.terms.estimates, {}
    if estimates:
        listed = ledger.material.convert(lambda name: folded(name) in estimates, bool)
        for row in rows_where(listed & (~ledger.weight.known | (ledger.weight.amounts == 0))):
            measure = (ledger.weight if ledger.weight.amounts[row] else ledger.measure).quantity(
                row
            )
            if weight := _estimate(estimates[folded(ledger.material[row])], measure):
                found[row] = weight
    return found


def _estimate(estimate: Estimate, measure: Quantity | None) -> Quantity | None:
    if measure and measure.unit.measures == estimate.per.measures:
        weight = estimate.weight.value * measure.in_(estimate.per)
        return Quantity(weight, estimate.weight.unit) if abs(weight) < LARGEST else None
    return estimate.weight if estimate.per == LOAD else None


def _adoptions(case: Case) -> dict[int, Quantity]:
    matching = case.matching
    if matching is None:
        return {}
    return {row: w for row in sorted(matching.adopted) if (w := matching.receipts[row].weight)}
