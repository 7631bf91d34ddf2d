"""A case with its choices applied, and summed."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from workings.calculators.tonnage.engine import moisture
from workings.calculators.tonnage.engine.admission import Admission, Treatment
from workings.calculators.tonnage.engine.case import Case, Floor
from workings.calculators.tonnage.engine.choosing import AsRead, as_read, chosen, with_floors
from workings.calculators.tonnage.engine.doubts import Doubt
from workings.calculators.tonnage.engine.ledger import Direction
from workings.calculators.tonnage.engine.limits import Limits, limits_of
from workings.calculators.tonnage.engine.moisture import InForce
from workings.calculators.tonnage.engine.readings import StationReading
from workings.calculators.tonnage.engine.sums import Sums, share, sums_of
from workings.calculators.tonnage.engine.verdicts import PLACES, Books, Verdict, Yardstick
from workings.core.choices import Choices, Outcome
from workings.core.exact import ZERO, fixed, scaled


@dataclass(frozen=True, eq=False)
class Tally:
    case: Case  # with the floors that a person gave
    read: AsRead
    limits: Limits
    admission: Admission
    sums: Sums
    readings: Sequence[StationReading]
    settled: frozenset[str]

    @property
    def opening(self) -> Floor | None:
        return self.case.period.opening

    @cached_property
    def deductions(self) -> InForce:
        return moisture.in_force(self.case, self.readings)

    @cached_property
    def outbound(self) -> Fraction:
        return self.sums.credited(self.deductions)

    @cached_property
    def doubts(self) -> list[Doubt]:
        """Those that are still open."""
        found = self.read.doubts(self.limits.heaviest_load).values()
        return [doubt for doubt in found if doubt.key not in self.settled]

    def tons_of(self, row: int) -> Fraction:
        """What a row adds to its side of the balance."""
        admission = self.admission
        if admission.treatment[row] != Treatment.COUNTED:
            return ZERO
        tons = admission.weight.one(row, self.case.terms.unit)
        is_outbound = admission.direction[row] == Direction.OUTBOUND
        return (
            tons * share(self.case.ledger.facility[row], self.deductions) if is_outbound else tons
        )

    @cached_property
    def yardstick(self) -> Yardstick:
        stated = self.case.period.throughput
        throughput = None if stated is None else scaled(stated.exact, PLACES)
        tolerance, tons, pct = (limit.exact for limit in self.limits.for_verdict)
        return Yardstick(tolerance, tons, pct, throughput)

    def books(self, inbound: Fraction, outbound: Fraction) -> Books:
        """B-2: each total is rounded once. A floor that is missing is zero here, and only here."""
        opening, closing = (_tons(floor) for floor in (self.opening, self.case.period.closing))
        return Books(*(scaled(tons, PLACES) for tons in (opening, inbound, outbound, closing)))

    @property
    def can_be_struck(self) -> bool:
        return bool(self.opening and self.case.period.closing and not self.case.absent)

    def outcome_at(self, inbound: Fraction, outbound: Fraction) -> Outcome:
        """The imbalance and verdict that these totals would give."""
        books = self.books(inbound, outbound)
        if self.opening and not self.case.absent and books.on_hand < 0:
            return Outcome(None, Verdict.TICKETS_BROKEN)
        if not self.can_be_struck:
            return Outcome(None, None)
        imbalance = fixed(Fraction(books.imbalance, 10**PLACES), PLACES)
        return Outcome(imbalance, self.yardstick.zone(books).verdict)

    @cached_property
    def outcome(self) -> Outcome:
        return self.outcome_at(self.sums.inbound, self.outbound)


def tally_of(case: Case, choices: Choices) -> Tally:
    read, limits = as_read(case), limits_of(case, choices)
    made = chosen(read, choices, limits.heaviest_load)
    admission = read.admission.ruled(made.rulings)
    sums = sums_of(case, admission) if made.rulings else read.sums
    return Tally(
        with_floors(case, choices), read, limits, admission, sums, made.readings, made.settled
    )


def _tons(floor: Floor | None) -> Fraction:
    return floor.tons.exact if floor else ZERO
