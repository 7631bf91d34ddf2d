"""The checks on a period as a whole: its floors, its throughput and its deductions."""

from collections.abc import Iterator
from datetime import timedelta

from workings.calculators.tonnage.engine import moisture
from workings.calculators.tonnage.engine.admission import Treatment
from workings.calculators.tonnage.engine.case import Deduction
from workings.calculators.tonnage.engine.ledger import Direction, Mark, Status
from workings.calculators.tonnage.engine.readings import Stance
from workings.calculators.tonnage.engine.tally import Tally
from workings.calculators.tonnage.engine.verdicts import PLACES
from workings.core.exact import ZERO, fixed, rounded
from workings.core.figures import Figure, Read
from workings.core.findings import Finding, Instance, Level
from workings.core.moments import DAY
from workings.core.text import quoted
from workings.core.units import PERCENT, Quantity

_LONGEST_CLOSURE = timedelta(days=6)
_LOADS_TO_COINCIDE = 10  # with fewer, totals that match exactly are no surprise


def period_findings(tally: Tally) -> Iterator[Finding]:
    for check in (
        _continuity,
        _throughput,
        _coverage,
        _timed_counts,
        _copied_side,
        _nothing_moved,
        _deductions,
    ):
        yield from check(tally)


def _at(figure: Figure, text: str) -> tuple[Instance]:
    where = str(figure.origin.span) if isinstance(figure.origin, Read) else ""
    return (Instance(where, text),)


def _continuity(tally: Tally) -> Iterator[Finding]:
    opening, previous = tally.opening, tally.case.period.previous_closing
    if opening and previous and opening.tons.exact != previous.tons.exact:
        yield Finding(
            "tonnage.opening-differs",
            "The opening floor is not the previous period's closing.",
            worth=fixed(abs(opening.tons.exact - previous.tons.exact), PLACES),
            instances=_at(opening.tons, f"opens at {opening.tons}; closed at {previous.tons}"),
        )


def _throughput(tally: Tally) -> Iterator[Finding]:
    """B-6. A load that was turned back was still weighed, so either total supports it."""
    case, stated = tally.case, tally.case.period.throughput
    if stated is None or Direction.INBOUND in case.absent:
        return
    ledger, unit = case.ledger, case.terms.unit
    posted = (ledger.direction == Direction.INBOUND) & (ledger.status == Status.POSTED)
    posted &= ~tally.admission.treated(Treatment.OUTSIDE, Treatment.OVERLAP, Treatment.EXCLUDED)
    totals = [weight.total(posted, unit) for weight in (ledger.weight, tally.admission.weight)]
    gap = min(abs(stated.exact - rounded(total, PLACES)) for total in (tally.sums.inbound, *totals))
    if gap:
        admitted = fixed(tally.sums.inbound, PLACES)
        yield Finding(
            "tonnage.throughput-unsupported",
            "The ledger does not support the stated throughput. Percentages still use it (B-6).",
            worth=fixed(gap, PLACES),
            instances=_at(stated, f"stated {stated}; admitted inbound is {admitted:,} {unit}"),
        )


def _coverage(tally: Tally) -> Iterator[Finding]:
    period, reach = tally.case.period, tally.case.reach
    if not (reach and period.first_day and period.last_day and tally.can_be_struck):
        return
    if max(reach[0] - period.first_day, period.last_day - reach[1]) > _LONGEST_CLOSURE:
        yield Finding(
            "tonnage.tickets-fall-short",
            f"The tickets run only from {reach[0]} to {reach[1]}. An export may be missing.",
            instances=(Instance("", tally.case.terms.title),) * bool(tally.case.terms.title),
        )


def _timed_counts(tally: Tally) -> Iterator[Finding]:
    ledger, period = tally.case.ledger, tally.case.period
    days = [edge // DAY for edge in (period.start, period.end) if edge and edge % DAY]
    for day in days:
        rows = (
            ledger.marked(Mark.UNTIMED) & (ledger.moment // DAY == day) & tally.admission.counted()
        )
        if rows.any():
            yield Finding(
                "tonnage.untimed-on-count-day",
                "The floor was counted during a day whose tickets have no time. They are taken at"
                " noon.",
                count=int(rows.sum()),
                worth=fixed(tally.admission.weight.total(rows, tally.case.terms.unit), PLACES),
                rows=ledger.lines(rows),
            )


def _copied_side(tally: Tally) -> Iterator[Finding]:
    many = tally.admission.counted().sum() >= _LOADS_TO_COINCIDE
    if many and tally.sums.inbound == tally.sums.credited({}) > 0:
        message = "Inbound and outbound are exactly equal. One may have been copied from the other."
        yield Finding("tonnage.sides-equal", message, Level.NOTICE)


def _nothing_moved(tally: Tally) -> Iterator[Finding]:
    if not tally.admission.treated(Treatment.COUNTED, Treatment.NO_WEIGHT).any():
        yield Finding(
            "tonnage.nothing-counted", "No ticket counts in this period. An export may be missing."
        )


def _deductions(tally: Tally) -> Iterator[Finding]:
    case, first_day = tally.case, tally.case.period.first_day
    noted = list(moisture.agreed_in(tally.readings))
    later = [
        d for d in (*case.terms.deductions, *noted) if first_day is None or d.effective > first_day
    ]
    yield from _about(
        tally,
        "tonnage.deduction-starts-later",
        "A moisture deduction was not yet in force on the first day, and is not applied (B-3).",
        later,
    )
    if first_day:
        outranked = [
            deduction
            for code, deduction in moisture.latest(noted, first_day).items()
            if deduction.rate_pct != tally.deductions[code].rate_pct
        ]
        yield from _about(
            tally,
            "tonnage.deduction-outranked",
            "A note gives another moisture rate than the register, which outranks it (B-3).",
            outranked,
        )
    unreached = [d for code, d in tally.deductions.items() if code not in tally.sums.outbound]
    if tally.sums.outbound.keys() - case.terms.facilities.keys() or any(
        d.facility not in case.terms.facilities for d in unreached
    ):
        yield from _about(
            tally,
            "tonnage.deduction-reaches-no-load",
            "A moisture deduction is in force, but no load names its facility. Check the spelling.",
            unreached,
        )
    refused = [r for r in tally.readings if r.stance is Stance.NOT_AGREED and not r.needs_review]
    if refused:
        yield Finding(
            "tonnage.deduction-not-agreed",
            "A moisture deduction was not agreed, and is not applied (B-3).",
            Level.NOTICE,
            len(refused),
            instances=tuple(Instance(str(r.span), quoted(r.span.text, 300)) for r in refused),
        )


def _about(tally: Tally, code: str, message: str, deductions: list[Deduction]) -> Iterator[Finding]:
    if deductions:
        tons = (tally.sums.outbound.get(d.facility, ZERO) * d.rate_pct / 100 for d in deductions)
        instances = tuple(
            Instance(
                str(d.span), f"{Quantity(d.rate_pct, PERCENT)} at {d.facility} from {d.effective}"
            )
            for d in deductions
        )
        yield Finding(
            code,
            message,
            Level.ATTENTION,
            len(instances),
            fixed(sum(tons, ZERO), PLACES) or None,
            instances,
        )
