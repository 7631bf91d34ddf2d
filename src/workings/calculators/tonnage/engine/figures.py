"""The figures of a balance, each with its origin."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from workings.calculators.tonnage.engine import refusals
from workings.calculators.tonnage.engine.case import Disposition, Floor
from workings.calculators.tonnage.engine.ledger import Direction
from workings.calculators.tonnage.engine.sums import share
from workings.calculators.tonnage.engine.tally import Tally
from workings.calculators.tonnage.engine.verdicts import PLACES, Verdict
from workings.core.columns import Mask
from workings.core.exact import ZERO, apportioned
from workings.core.figures import Figure, Read, Summed
from workings.core.refusals import Refusal
from workings.core.results import by_name
from workings.core.units import PERCENT, Quantity

UNCLASSIFIED = "unclassified"
_TO = "loads to "


def figures_of(tally: Tally, holes: tuple[str, ...]) -> dict[str, Figure]:
    """`holes` are the findings that keep the totals provisional."""
    case = tally.case
    opening = _floor(tally, "opening", tally.opening, refusals.NO_OPENING)
    closing = _floor(tally, "closing", case.period.closing, refusals.NO_CLOSING)
    inbound = _total(tally, "inbound", Direction.INBOUND, tally.sums.inbound, holes).rounded(PLACES)
    outbound, *moisture = _outbound(tally, holes)
    throughput = case.period.throughput or inbound.by_rule("B-6", "throughput")
    figures = [
        opening,
        inbound,
        outbound,
        closing,
        *moisture,
        (inbound - outbound).by_rule("B-2", "accepted_movement"),
        (opening + inbound - outbound).by_rule("TS-1", "expected_closing"),
        throughput,
        (throughput * tally.limits.tolerance_pct).by_rule("B-7", "tolerance"),
        *tally.limits.for_verdict,
    ]
    if tally.outcome.verdict is not Verdict.TICKETS_BROKEN:
        imbalance = (opening + inbound - outbound - closing).by_rule("B-2", "imbalance")
        figures.append(imbalance)
        if throughput.value is None or throughput.value > 0:
            figures.append(imbalance.percent_of(throughput).by_rule("B-6", "imbalance_pct"))
    if outbound.value is not None:
        figures += _dispositions(tally, holes)
    site = case.panel.figures.values() if case.panel else ()
    return by_name([*figures, *site])


def selected(tally: Tally, selection: str) -> Mask:
    """The rows that a total sums."""
    if selection == "inbound":
        return tally.admission.counted(Direction.INBOUND)
    rows, facility = tally.admission.counted(Direction.OUTBOUND), tally.case.ledger.facility
    if selection.startswith(_TO):
        rows &= facility.convert(selection.removeprefix(_TO).__eq__, bool)
    elif selection != "outbound":
        rows &= facility.convert(lambda code: disposition_of(tally, code) == selection, bool)
    return rows


def disposition_of(tally: Tally, code: str) -> str:
    facility = tally.case.terms.facilities.get(code)
    return (facility and facility.disposition) or UNCLASSIFIED


def _floor(tally: Tally, name: str, floor: Floor | None, refusal: Refusal) -> Figure:
    return floor.tons if floor else Figure.withheld(name, tally.case.terms.unit, refusal.code)


def _summed(
    tally: Tally, name: str, tons: Fraction, holes: tuple[str, ...], rule: str = "B-1"
) -> Figure:
    rows = selected(tally, name)
    origin = Summed(rule, name, int(rows.sum()), tally.case.ledger.extent(rows))
    return Figure(name, tons, tally.case.terms.unit, origin, PLACES, holes)


def _total(
    tally: Tally, name: str, direction: Direction, tons: Fraction, holes: tuple[str, ...]
) -> Figure:
    if direction in tally.case.absent:
        return Figure.withheld(name, tally.case.terms.unit, refusals.NO_DIRECTION.code)
    return _summed(tally, name, tons, holes)


def _outbound(tally: Tally, holes: tuple[str, ...]) -> list[Figure]:
    """B-3. The outbound total and, with a deduction in force, what it took off."""
    weighed = _total(tally, "outbound", Direction.OUTBOUND, tally.sums.credited({}), holes)
    if not tally.deductions or weighed.value is None:
        return [weighed.rounded(PLACES)]
    weighed = credited = replace(weighed, name="outbound_weighed")
    for code, deduction in sorted(tally.deductions.items()):
        loads = _summed(tally, _TO + code, tally.sums.outbound.get(code, ZERO), holes)
        rate = Quantity(deduction.rate_pct, PERCENT)
        credited -= loads * Figure.given(f"moisture rate at {code}", rate, Read(deduction.span))
    outbound = credited.by_rule("B-3", "outbound").rounded(PLACES)
    # From the two totals as they are printed, so that the three figures add up.
    deducted = (weighed - outbound).by_rule("B-3", "moisture_deduction")
    return [outbound, replace(deducted, value=weighed.rounded(PLACES).exact - outbound.exact)]


def _dispositions(tally: Tally, holes: tuple[str, ...]) -> Iterator[Figure]:
    """Where the credited outbound went, and the share of it that was recovered."""
    exact = dict.fromkeys((*Disposition, UNCLASSIFIED), ZERO)
    for code, tons in tally.sums.outbound.items():
        exact[disposition_of(tally, code)] += tons * share(code, tally.deductions)
    parts = apportioned(list(exact.values()), PLACES)
    rule = "B-1, less B-3" if tally.deductions else "B-1"
    disposal, recovery, unclassified = (
        _summed(tally, str(name), tons, holes, rule)
        for name, tons in zip(exact, parts, strict=True)
    )
    yield from (disposal, recovery, unclassified)
    classified = (disposal + recovery).by_rule("diversion", "classified_outbound")
    if classified.exact > 0:
        yield recovery.percent_of(classified).by_rule("diversion", "diversion_pct")
