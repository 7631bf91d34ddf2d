"""Holds the totals that an export prints against the rows that they should sum."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from workings.calculators.tonnage.engine.ledger import Direction, Ledger, Status
from workings.calculators.tonnage.engine.weights import MASSES
from workings.core.exact import fixed
from workings.core.findings import Finding, Instance, Level
from workings.core.text import folded, quoted
from workings.core.units import TON, Unit
from workings.intake.numbers import NumberStyle
from workings.intake.summaries import PrintedTotal

_FLOAT_NOISE = 1e-11  # of a running sum, as a share of it


@dataclass(frozen=True)
class _Checked:
    total: PrintedTotal
    printed: Decimal
    nearest: Decimal
    agrees: bool


def total_findings(
    ledger: Ledger, totals: Sequence[PrintedTotal], style: NumberStyle
) -> Iterator[Finding]:
    if not totals:
        return
    known = ledger.weight.units[ledger.weight.known]
    unit = MASSES[int(np.bincount(known).argmax())] if len(known) else TON
    checked = list(_check(ledger, totals, style, unit))
    wrong = [check for check in checked if not check.agrees]
    if wrong:
        yield Finding(
            "tonnage.printed-total-differs",
            "A total printed in the file is not the sum of its rows. Rows may be missing from it.",
            count=len(wrong),
            instances=tuple(
                Instance(
                    str(c.total.span),
                    f"printed {c.printed:,f}; the rows give {c.nearest:,f} {unit}",
                )
                for c in wrong
            ),
        )
    right = [check.total for check in checked if check.agrees]
    if right:
        yield Finding(
            "tonnage.printed-total-agrees",
            "A subtotal or total printed in the file. It agrees with its rows, and is not counted.",
            Level.NOTICE,
            len(right),
            instances=tuple(Instance(str(total.span), quoted(total.span.text)) for total in right),
        )


def _check(
    ledger: Ledger, totals: Sequence[PrintedTotal], style: NumberStyle, unit: Unit
) -> Iterator[_Checked]:
    """A total may cover the rows since any earlier total, or stand above the rows that it sums."""
    weights = ledger.weight.roughly(unit)
    marks = np.unique([0, *(total.position for total in totals), len(ledger)])
    posted = ledger.status == Status.POSTED
    inbound, outbound = (ledger.direction == d for d in (Direction.INBOUND, Direction.OUTBOUND))
    sides = (np.ones(len(ledger)), inbound, outbound, 1.0 * inbound - outbound)
    views = [_running(weights * side * rows, marks) for rows in (True, posted) for side in sides]
    named = {
        folded(name): (column, code)
        for column in (ledger.material, ledger.station, ledger.facility)
        for code, name in enumerate(column.texts())
        if name
    }
    by_name: dict[str, NDArray[np.float64]] = {}
    for total in totals:
        number = style.read(total.amount)
        if number is None:
            continue
        label = f" {folded(total.span.text)} "
        for name in (n for n in named if f" {n} " in label and n not in by_name):
            column, code = named[name]
            by_name[name] = _running(weights * (column.codes == code), marks)
        running = np.array(views + [sums for name, sums in by_name.items() if f" {name} " in label])
        here = int(np.searchsorted(marks, total.position))
        above = running[:, [here]] - running[:, :here]
        sums = np.hstack(
            [above, running[:, [-1]], running[:, here + 1 : here + 2] - running[:, [here]]]
        )
        scale = float((number.unit or unit).size / unit.size)
        gaps = abs(abs(sums) - abs(float(number.value)) * scale)
        half_digit = scale * 10.0 ** int(number.value.as_tuple().exponent) / 2
        agrees = gaps.min() <= half_digit + _FLOAT_NOISE * abs(running).max()
        likeliest = sums[0, gaps[0].argmin()]
        yield _Checked(total, number.value, fixed(Fraction(float(likeliest)), 3), bool(agrees))


def _running(weights: NDArray[np.float64], marks: NDArray[np.int64]) -> NDArray[np.float64]:
    return np.concatenate([[0.0], np.cumsum(weights)])[marks]
