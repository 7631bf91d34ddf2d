"""Our outbound loads against the destination's own tickets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

import numpy as np

from workings.calculators.tonnage.engine.admission import Treatment
from workings.calculators.tonnage.engine.case import Matching, Receipt
from workings.calculators.tonnage.engine.row_checks import RowCheck, as_finding
from workings.calculators.tonnage.engine.tally import Tally
from workings.calculators.tonnage.engine.totals import BLANK
from workings.calculators.tonnage.engine.verdicts import PLACES
from workings.core.columns import Mask
from workings.core.exact import ZERO, fixed
from workings.core.findings import Finding, Instance, Level
from workings.core.results import Breakdown


def destination_checks(tally: Tally) -> Iterator[RowCheck]:
    matching, admission = tally.case.matching, tally.admission
    if matching is None:
        return
    moved = admission.treated(Treatment.COUNTED, Treatment.NO_WEIGHT, Treatment.UNWEIGHED)

    def rows(which: Iterable[int]) -> Mask:
        mask = np.zeros(len(moved), bool)
        mask[list(which)] = True
        return mask

    def both(row: int) -> str:
        ours, theirs = admission.weight.quantity(row), matching.receipts[row]
        return (
            f"ours {ours or 'not weighed'}; theirs {theirs.weight} ({theirs.ticket or theirs.span})"
        )

    receipts = matching.receipts
    checks = [
        RowCheck(
            "tonnage.unmatched-load",
            "An outbound load has no ticket at the destination.",
            rows(matching.unmatched) & moved,
        ),
        RowCheck(
            "tonnage.destination-differs",
            "The destination's weight differs from ours by more than"
            f" {tally.limits.match_tolerance_pct}.",
            rows(
                row for row, gap in differences(tally, matching).items() if _beyond(tally, row, gap)
            ),
            both,
        ),
        RowCheck(
            "tonnage.arrived-anyway",
            "The destination has a ticket for a load that is not counted here.",
            rows(receipts)
            & admission.treated(Treatment.REMOVED, Treatment.VOID, Treatment.SET_ASIDE),
            both,
        ),
        RowCheck(
            "tonnage.weighed-at-destination",
            "Not weighed here, but weighed at the destination. To use its weight, add --adopt"
            " TICKET.",
            rows(row for row in receipts if receipts[row].weight)
            & admission.treated(Treatment.NO_WEIGHT),
            both,
        ),
        RowCheck(
            "tonnage.match-suggested",
            "Matched at the destination by vehicle, date and weight alone: a suggestion.",
            rows(row for row in receipts if not receipts[row].by_reference) & moved,
            both,
            Level.NOTICE,
        ),
    ]
    yield from (check for check in checks if check.rows.any())


def destination_findings(tally: Tally) -> Iterator[Finding]:
    matching, unit = tally.case.matching, tally.case.terms.unit
    if matching is None:
        return
    for check in destination_checks(tally):
        finding = as_finding(tally, check)
        if check.code == "tonnage.destination-differs":  # worth the differences, not the loads
            gaps = (
                abs(gap) for row, gap in differences(tally, matching).items() if check.rows[row]
            )
            finding = replace(finding, worth=fixed(sum(gaps, ZERO), PLACES))
        yield finding
    if matching.strays:
        tons = (stray.weight.in_(unit) for stray in matching.strays if stray.weight)
        yield Finding(
            "tonnage.unmatched-receipt",
            "The destination has a ticket that is none of our outbound loads.",
            count=len(matching.strays),
            worth=fixed(sum(tons, ZERO), PLACES),
            instances=tuple(Instance(str(s.span), _described(s)) for s in matching.strays),
        )


def differences(tally: Tally, matching: Matching) -> Mapping[int, Fraction]:
    """Theirs less ours, for each counted load that both sides weighed."""
    admission, unit = tally.admission, tally.case.terms.unit
    return {
        row: receipt.weight.in_(unit) - admission.weight.one(row, unit)
        for row, receipt in matching.receipts.items()
        if receipt.weight and admission.treatment[row] == Treatment.COUNTED
    }


def by_facility(tally: Tally, matching: Matching) -> Breakdown:
    unit, loads = tally.case.terms.unit, defaultdict(list)
    for row, gap in differences(tally, matching).items():
        ours = tally.admission.weight.one(row, unit)
        loads[tally.case.ledger.facility[row] or BLANK].append(
            (ours, gap, _beyond(tally, row, gap))
        )
    rows = []
    for facility, matched in sorted(loads.items()):
        ours = sum((tons for tons, _, _ in matched), ZERO)
        gap = sum((gap for _, gap, _ in matched), ZERO)
        beyond = [gap for _, gap, is_beyond in matched if is_beyond]
        here, there = fixed(ours, PLACES), fixed(ours + gap, PLACES)
        excess = fixed(sum(beyond, ZERO), PLACES)
        rows.append((facility, len(matched), here, there, there - here, len(beyond), excess))
    return Breakdown(
        "At the destination",
        "Loads that both scales weighed. A difference is theirs less ours.",
        (
            "Facility",
            "Matched",
            "Ours",
            "Theirs",
            "Difference",
            "Beyond tolerance",
            "Their difference",
        ),
        tuple(rows),
    )


def _beyond(tally: Tally, row: int, gap: Fraction) -> bool:
    allowed, ours = (
        tally.limits.match_tolerance_pct,
        tally.admission.weight.one(row, tally.case.terms.unit),
    )
    return allowed is not None and 100 * abs(gap) > allowed.exact * abs(ours)


def _described(receipt: Receipt) -> str:
    return ", ".join(str(part) for part in (receipt.ticket, receipt.day, receipt.weight) if part)
