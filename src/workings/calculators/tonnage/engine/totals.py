"""Loads and tons by material, facility, day or any column."""

from collections.abc import Callable, Iterator
from datetime import date
from typing import Any

import numpy as np

from workings.calculators.tonnage.engine.admission import Treatment
from workings.calculators.tonnage.engine.ledger import Direction
from workings.calculators.tonnage.engine.tally import Tally, tally_of
from workings.calculators.tonnage.engine.verdicts import PLACES
from workings.core.choices import Choices
from workings.core.columns import Column, Integers, Mask
from workings.core.exact import ZERO, fixed
from workings.core.moments import DAY, NO_MOMENT
from workings.core.results import Breakdown, Cell
from workings.core.text import tidy

MEASURES = ("Loads in", "Inbound", "Loads out", "Outbound", "Not weighed")
BLANK = "(blank)"
_ORIGIN = "Sums of the admitted rows, before any moisture deduction. Each line is rounded alone."


def breakdowns_of(tally: Tally) -> Iterator[tuple[str, Breakdown]]:
    ledger, admission = tally.case.ledger, tally.admission
    moved = admission.treated(Treatment.COUNTED, Treatment.NO_WEIGHT, Treatment.UNWEIGHED)
    if (moved & ~ledger.material.is_blank()).any():
        yield "material", _by_text(tally, "material", ledger.material, moved)
    # An inbound load that names no facility is no gap in the table.
    bound = moved & ~(ledger.facility.is_blank() & (admission.direction == Direction.INBOUND.value))
    if (bound & ~ledger.facility.is_blank()).any():
        names = ledger.facility.map(tally.case.terms.facility_name)
        yield "facility", _by_text(tally, "facility", names, bound)
    dated = moved & (ledger.moment != NO_MOMENT)
    if dated.any():
        first = int(ledger.moment[dated].min()) // DAY
        days = np.where(dated, ledger.moment // DAY - first, 0)
        rows = _lines(tally, days, dated, lambda day: date.fromordinal(first + day))
        yield "day", Breakdown("By day", _ORIGIN, ("Day", *MEASURES), tuple(rows))
    for heading in tally.case.totals_by:
        column = ledger.cells[heading].compact().spelt_alike()
        yield f"by {heading}", _by_text(tally, heading, column, moved)


def treatments_of(tally: Tally) -> Breakdown:
    """What became of every row."""
    counts = np.bincount(tally.admission.treatment, minlength=len(Treatment)).tolist()
    order = (Treatment.COUNTED, *list(Treatment)[:-1])
    rows = tuple((t.label, counts[t]) for t in order if counts[t] or t is Treatment.COUNTED)
    return Breakdown("Rows", "Every row has one treatment.", ("Treatment", "Rows"), rows)


def calendar_of(tally: Tally, choices: Choices) -> Breakdown:
    """The weeks or months that a period from count to count stands in for."""
    rows = []
    for case in tally.case.calendar:
        window = tally_of(case, choices)
        tons = (fixed(total, PLACES) for total in (window.sums.inbound, window.outbound))
        rows.append((case.period.first_day, case.period.last_day, *tons))
    origin = "No floor count lies on these boundaries, so there are totals and no balance."
    return Breakdown("Calendar totals", origin, ("From", "To", "Inbound", "Outbound"), tuple(rows))


def _by_text(tally: Tally, name: str, column: Column, moved: Mask) -> Breakdown:
    rows = _lines(tally, column.codes, moved, lambda code: tidy(column.values[code]) or BLANK)
    ordered = sorted(rows, key=lambda row: (-(row[2] + row[4]), row[0]))
    return Breakdown(f"By {name}", _ORIGIN, (name[0].upper() + name[1:], *MEASURES), tuple(ordered))


def _lines(
    tally: Tally, group: Integers, moved: Mask, label: Callable[[int], Cell]
) -> Iterator[tuple[Any, ...]]:
    admission = tally.admission
    counted = admission.counted() & moved
    # One bin for each group and direction; that of no direction holds the loads not weighed.
    bins = group.astype(np.int64) * len(Direction) + np.where(counted, admission.direction, 0)
    tons = admission.weight.totals(bins, counted, tally.case.terms.unit)
    size = (int(group[moved].max(initial=0)) + 1) * len(Direction)
    loads = np.bincount(bins[moved], minlength=size).reshape(-1, len(Direction))
    for number in np.flatnonzero(loads.any(axis=1)).tolist():
        unweighed, loads_in, loads_out = loads[number].tolist()
        tons_in, tons_out = (
            fixed(tons.get(number * len(Direction) + direction, ZERO), PLACES)
            for direction in (Direction.INBOUND, Direction.OUTBOUND)
        )
        yield label(number), loads_in, tons_in, loads_out, tons_out, unweighed
