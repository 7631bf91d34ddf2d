"""B-1 and B-3: the admitted rows, added up."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from workings.calculators.tonnage.engine.admission import Admission
from workings.calculators.tonnage.engine.case import Case
from workings.calculators.tonnage.engine.ledger import Direction
from workings.calculators.tonnage.engine.moisture import InForce
from workings.core.exact import ZERO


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
