"""The checks on single rows. Each is one finding, with its rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from workings.calculators.tonnage.engine.admission import Basis, Treatment, undated_rows
from workings.calculators.tonnage.engine.doubts import net_disagrees, too_heavy
from workings.calculators.tonnage.engine.ledger import Mark
from workings.calculators.tonnage.engine.tally import Tally
from workings.calculators.tonnage.engine.verdicts import PLACES
from workings.calculators.tonnage.engine.weights import UNREADABLE
from workings.core.columns import Mask
from workings.core.exact import ZERO, fixed
from workings.core.findings import Finding, Instance, Level
from workings.core.moments import NO_MOMENT, day_of
from workings.core.text import folded, quoted

MISSING_WEIGHT = "tonnage.missing-weight"
UNPLACED = "tonnage.unplaced"
# A finding's `rows` and the workbook's tickets are always complete.
_MOST_INSTANCES = {Level.ATTENTION: 1000, Level.NOTICE: 10}


@dataclass(frozen=True)
class RowCheck:
    code: str
    message: str
    rows: Mask
    detail: Callable[[int], str] | None = None  # by default, the weight
    level: Level = Level.ATTENTION
    worth: Callable[[int], Fraction] | None = None  # of a row; by default, its weight
    has_worth: bool = True


def row_checks(tally: Tally) -> Iterator[RowCheck]:
    checks = (*_weights(tally), *_identities(tally), *_left_out(tally), *_theirs(tally))
    return (check for check in checks if check.rows.any())


def as_finding(tally: Tally, check: RowCheck) -> Finding:
    ledger, weight, unit = tally.case.ledger, tally.admission.weight, tally.case.terms.unit
    rows = np.flatnonzero(check.rows)
    largest = rows[np.argsort(-abs(weight.take(rows).roughly(unit)), kind="stable")]
    instances = []
    for row in largest[: _MOST_INSTANCES[check.level]].tolist():
        detail = check.detail(row) if check.detail else str(weight.quantity(row) or "no weight")
        text = ", ".join(filter(None, [ledger.ticket_id(row), detail]))
        instances.append(Instance(str(ledger.span(row)), text))
    has_worth = check.has_worth and (check.rows & weight.known).any()
    if check.worth:
        worth = sum((abs(check.worth(row)) for row in rows.tolist()), ZERO)
    else:
        worth = abs(weight.total(check.rows, unit))
    return Finding(
        code=check.code,
        message=check.message,
        level=check.level,
        count=len(rows),
        worth=fixed(worth, PLACES) if has_worth else None,
        instances=tuple(instances),
        rows=ledger.lines(check.rows),
    )


def _weights(tally: Tally) -> Iterator[RowCheck]:
    case, ledger, admission = tally.case, tally.case.ledger, tally.admission
    counted, unit = admission.counted(), case.terms.unit

    def lacking(row: int) -> str:
        if ledger.weight.units[row] == UNREADABLE:
            taken = ledger.books[ledger.book[row]].taken
            cells = [
                (t.heading, ledger.cells[t.heading][row])
                for t in taken
                if t.field in ("weight", "gross", "tare")
            ]
            return next(
                (f"{h} is {quoted(cell)}" for h, cell in cells if cell.strip()), "unreadable"
            )
        said = (ledger.weight.quantity(row) or ledger.measure.quantity(row), ledger.material[row])
        return ", ".join(map(str, filter(None, said))) or "blank"

    yield RowCheck(
        MISSING_WEIGHT,
        "No usable weight, so not in the totals.",
        admission.treated(Treatment.NO_WEIGHT),
        lacking,
    )
    heaviest = tally.limits.heaviest_load
    yield RowCheck(
        "tonnage.heavy-load",
        f"Heavier than {heaviest}, the limit for one load. Counted as posted.",
        too_heavy(admission, heaviest),
    )

    def both(row: int) -> str:
        pairs = (
            (w.quantity(row), fixed(w.one(row, unit), PLACES))
            for w in (ledger.gross_less_tare, ledger.weight)
        )
        weighed, posted = (f"{weight} ({tons} {unit})" for weight, tons in pairs)
        return f"gross − tare is {weighed}, but the ticket says {posted}"

    yield RowCheck(
        "tonnage.gross-tare-mismatch",
        "Gross − tare is not the net weight. Counted as posted.",
        net_disagrees(case, admission),
        both,
        worth=lambda row: (
            abs(ledger.gross_less_tare.one(row, unit)) - abs(ledger.weight.one(row, unit))
        ),
    )
    yield RowCheck(
        "tonnage.negative-weight",
        "A negative weight. Counted as posted, so a reversal nets off.",
        counted & (admission.weight.amounts < 0),
    )
    unexplained = np.zeros(len(ledger), bool)
    unexplained[[row for row, c in admission.conversions.items() if c.weight is None]] = True
    yield RowCheck(
        "tonnage.memo-disagrees",
        "The weight matches nothing in the row's own memo. Counted as posted (B-4).",
        unexplained & counted,
        lambda row: admission.conversions[row].reason,
    )
    yield RowCheck(
        "tonnage.extra-cells",
        "More cells than headings. Put quotation marks round any cell that holds the separator.",
        ledger.marked(Mark.OVERFLOW) & ~admission.treated(Treatment.OUTSIDE),
    )
    yield RowCheck(
        "tonnage.net-from-gross",
        "No net weight, so gross − tare is used.",
        counted & ledger.marked(Mark.GROSS_LESS_TARE),
        level=Level.NOTICE,
    )


def _identities(tally: Tally) -> Iterator[RowCheck]:
    ledger, admission = tally.case.ledger, tally.admission
    inside = ~admission.treated(Treatment.OUTSIDE)
    yield RowCheck(
        "tonnage.ticket-conflict",
        "Rows share a ticket number and differ. Counted as posted.",
        ledger.marked(Mark.CONFLICT) & admission.counted(),
    )

    def missing(row: int) -> str:
        first, last = int(ledger.number[row]) + 1, int(ledger.number[row] + ledger.gap[row])
        return f"then no {first}" if first == last else f"then no {first} to {last}"

    gaps = (ledger.gap > 0) & inside
    yield RowCheck(
        "tonnage.ticket-gap",
        "A gap in the ticket numbers. The export may leave out voids.",
        gaps,
        missing,
        has_worth=False,
    )
    yield RowCheck(
        "tonnage.overlap",
        "The same ticket appears again, or a later export has replaced it. Counted once.",
        admission.treated(Treatment.OVERLAP),
        level=Level.NOTICE,
    )
    yield RowCheck(
        "tonnage.split-load",
        "One ticket has lines for several materials. All count.",
        ledger.marked(Mark.SPLIT) & admission.counted(),
        level=Level.NOTICE,
    )


def _left_out(tally: Tally) -> Iterator[RowCheck]:
    ledger, admission = tally.case.ledger, tally.admission
    unreadable, undated = ledger.marked(Mark.UNREADABLE), undated_rows(tally.case)

    def wanting(row: int) -> str:
        if unreadable[row]:
            return f"the line cannot be read: {quoted(ledger.memo[row])}"
        if not undated[row]:
            return "no direction"
        heading = next(t.heading for t in ledger.books[ledger.book[row]].taken if t.field == "date")
        return f"{heading} is {quoted(ledger.cells[heading][row])}"

    def day(row: int) -> str:
        return f"{day_of(int(ledger.moment[row]))}, {ledger.weight.quantity(row) or 'no weight'}"

    yield RowCheck(
        UNPLACED,
        "No usable date or direction, so not in the totals. Correct the row.",
        admission.treated(Treatment.UNPLACED),
        wanting,
    )
    yield RowCheck(
        "tonnage.undated",
        "No usable date. Counted, because the period is that of the whole file.",
        undated & admission.counted(),
        wanting,
    )
    yield RowCheck(
        "tonnage.outside-period",
        "Dated outside the period, and not counted.",
        admission.treated(Treatment.OUTSIDE) & (ledger.moment != NO_MOMENT),
        day,
        Level.ATTENTION if tally.case.is_period_file else Level.NOTICE,
    )
    yield RowCheck(
        "tonnage.excluded",
        "Excluded by a rule.",
        admission.treated(Treatment.EXCLUDED),
        ledger.exclusion.__getitem__,
        Level.NOTICE,
    )
    yield RowCheck(
        "tonnage.void",
        "Void, cancelled or a re-weigh record, and excluded (B-5).",
        admission.treated(Treatment.VOID, Treatment.REWEIGH),
        level=Level.NOTICE,
    )


def _theirs(tally: Tally) -> Iterator[RowCheck]:
    """What rests on a person's word rather than on the scale."""
    ledger, admission, terms = tally.case.ledger, tally.admission, tally.case.terms

    def estimate(row: int) -> str:
        given = terms.estimates[folded(ledger.material[row])]
        return f"{ledger.material[row]} at {given.weight} per {given.per} ({given.source})"

    yield RowCheck(
        "tonnage.unweighed",
        "Declared unweighed in the register, and counted apart.",
        admission.treated(Treatment.UNWEIGHED),
        ledger.material.__getitem__,
        Level.NOTICE,
    )
    yield RowCheck(
        "tonnage.estimated",
        "Not weighed: estimated from a weight that the register gives.",
        admission.based(Basis.ESTIMATED),
        estimate,
        Level.NOTICE,
    )
    yield RowCheck(
        "tonnage.supplied",
        "The weight was supplied or adopted by a person.",
        admission.based(Basis.SUPPLIED),
        level=Level.NOTICE,
    )
