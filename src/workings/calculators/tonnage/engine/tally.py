"""A case with its choices applied, and summed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from workings.calculators.tonnage.engine import moisture
from workings.calculators.tonnage.engine.admission import Admission, Ruling, admit
from workings.calculators.tonnage.engine.case import Case, Floor
from workings.calculators.tonnage.engine.doubts import Doubt, doubts_of
from workings.calculators.tonnage.engine.ledger import Direction
from workings.calculators.tonnage.engine.limits import Limits, limits_of
from workings.calculators.tonnage.engine.moisture import InForce
from workings.calculators.tonnage.engine.readings import StationReading
from workings.calculators.tonnage.engine.verdicts import PLACES, Books, Verdict, Yardstick
from workings.core.choices import Choices, Outcome
from workings.core.exact import ZERO, fixed, scaled
from workings.core.figures import Figure

PREVIOUS_CLOSING = "the previous closing"


@dataclass(frozen=True, eq=False)
class Sums:
    """Exact, and before any deduction."""

    inbound: Fraction
    outbound: Mapping[str, Fraction]  # by facility

    def credited(self, deductions: InForce) -> Fraction:
        """B-3: the outbound loads, each facility's less its own deduction."""
        return sum((t * share(code, deductions) for code, t in self.outbound.items()), ZERO)


def share(facility: str, deductions: InForce) -> Fraction | int:
    """How much of a load's scale weight the facility credits."""
    return 1 - deductions[facility].rate_pct / 100 if facility in deductions else 1


def sums_of(case: Case, admission: Admission) -> Sums:
    unit, facility = case.terms.unit, case.ledger.facility
    inbound, outbound = (admission.counted(d) for d in (Direction.INBOUND, Direction.OUTBOUND))
    by_code = admission.weight.totals(facility.codes, outbound, unit)
    by_name = sorted((str(facility.values[code]), tons) for code, tons in by_code.items())
    return Sums(admission.weight.total(inbound, unit), dict(by_name))


@dataclass(frozen=True, eq=False)
class Tally:
    case: Case
    limits: Limits
    admission: Admission
    sums: Sums
    readings: Sequence[StationReading]
    opening: Floor | None
    decided: frozenset[str]  # keys of the doubts that a person has settled

    @cached_property
    def deductions(self) -> InForce:
        return moisture.in_force(self.case, self.readings)

    @cached_property
    def outbound(self) -> Fraction:
        return self.sums.credited(self.deductions)

    @cached_property
    def doubts(self) -> list[Doubt]:
        """Those that are still open."""
        found = doubts_of(self.case, _admitted(self.case)[0], self.limits.heaviest_load)
        return [doubt for doubt in found if doubt.key not in self.decided]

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


def opening_key(case: Case) -> str:
    return f"opening:{case.terms.station}:{case.period.first_day}"


def tally_of(case: Case, choices: Choices) -> Tally:
    limits = limits_of(case, choices)
    admission, sums = _admitted(case)
    readings = list(case.station_readings)
    rulings: list[Ruling] = []
    decided = set()
    answers = any(not key.startswith("tonnage.") for key in choices)
    for doubt in doubts_of(case, admission, limits.heaviest_load) if answers else ():
        choice = choices.get(doubt.key)
        way = choice and next((way for way in doubt.ways if way.name == choice.option), None)
        if way:
            rulings += way.rulings
            readings = [way.reading if way.reading and r is doubt.reading else r for r in readings]
            decided.add(doubt.key)
        elif choice and choice.quantity and doubt.row is not None:
            direction = Direction(case.ledger.direction[doubt.row])
            rulings.append(Ruling(doubt.row, direction or None, choice.quantity))
            decided.add(doubt.key)
    if rulings:
        admission = admission.ruled(rulings)
        sums = sums_of(case, admission)
    return Tally(
        case, limits, admission, sums, readings, _opening(case, choices), frozenset(decided)
    )


@lru_cache(maxsize=1)
def _admitted(case: Case) -> tuple[Admission, Sums]:
    # Pricing computes one case many times over, and this part no choice can change.
    admission = admit(case)
    return admission, sums_of(case, admission)


def _opening(case: Case, choices: Choices) -> Floor | None:
    period, choice = case.period, choices.get(opening_key(case))
    if (
        period.opening is None
        and period.previous_closing
        and choice
        and choice.option == PREVIOUS_CLOSING
    ):
        previous = period.previous_closing
        tons: Figure = previous.tons.by_rule(f"{choice.by}: {choice.why}", "opening")
        return Floor(tons, previous.margin)
    return period.opening


def _tons(floor: Floor | None) -> Fraction:
    return floor.tons.exact if floor else ZERO
