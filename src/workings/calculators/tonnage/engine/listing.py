"""Every ticket with its original columns, its treatment and its counted tons."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from workings.calculators.tonnage.engine.admission import Basis, Treatment
from workings.calculators.tonnage.engine.case import Case
from workings.calculators.tonnage.engine.destination import destination_checks
from workings.calculators.tonnage.engine.ledger import Direction
from workings.calculators.tonnage.engine.readings import REMOVALS, StationReading, TicketReading
from workings.calculators.tonnage.engine.row_checks import row_checks
from workings.calculators.tonnage.engine.tally import Tally
from workings.calculators.tonnage.engine.verdicts import PLACES
from workings.core.columns import Mask, rows_where
from workings.core.exact import fixed, places_of
from workings.core.results import Cell
from workings.core.sources import Span
from workings.core.workbench import WHERE

OURS = (WHERE, "Treatment", "Counted as", "Counted tons", "Checks")


def tickets_of(tally: Tally, which: Mask | None = None) -> Iterator[dict[str, Cell]]:
    """Counted tons keep their digits and bear any deduction, so that they sum to the totals."""
    ledger, admission = tally.case.ledger, tally.admission
    flags = defaultdict(list)
    for check in (*row_checks(tally), *destination_checks(tally)):
        for row in rows_where(check.rows):
            flags[row].append(check.code.removeprefix("tonnage."))
    for doubt in tally.doubts:
        if doubt.row is not None and not doubt.is_hole:
            flags[doubt.row].append("review")
    rows = np.arange(len(ledger)) if which is None else np.flatnonzero(which)
    headings = [source_heading(heading) for heading in ledger.cells]
    cells = zip(*(column.take(rows) for column in ledger.cells.values()), strict=True)
    for row, original in zip(rows.tolist(), cells, strict=True):
        is_counted = admission.treatment[row] == Treatment.COUNTED
        direction = Direction(admission.direction[row])
        tons = tally.tons_of(row)
        ours: tuple[Cell, ...] = (
            str(ledger.span(row)),
            _treatment(tally, row),
            direction.name.lower() if is_counted else None,
            None
            if admission.treatment[row] in _UNKNOWN
            else fixed(tons, places_of(tons, least=PLACES)),
            ", ".join(flags.get(row, ())),
        )
        yield dict(zip((*OURS, *headings), (*ours, *original), strict=True))


def source_heading(heading: str) -> str:
    return f"{heading} (source)" if heading in OURS else heading


_UNKNOWN = (Treatment.NO_WEIGHT, Treatment.UNWEIGHED)


def _treatment(tally: Tally, row: int) -> str:
    treatment, reading = Treatment(tally.admission.treatment[row]), tally.case.readings[row]
    if treatment is Treatment.REMOVED and reading:
        return f"removed: {REMOVALS[reading.meaning]}"
    if treatment is Treatment.EXCLUDED:
        return f"excluded: {tally.case.ledger.exclusion[row]}"
    basis = Basis(tally.admission.basis[row])
    if treatment is Treatment.COUNTED and basis is not Basis.SCALE:
        return f"counted, {basis.name.lower()}"
    return treatment.label


def readings_of(case: Case) -> Iterator[dict[str, Cell]]:
    """Each note that was read, the tickets' and then the station's."""
    ledger = case.ledger
    for row in rows_where(case.readings.where(bool)):
        if ticket := case.readings[row]:
            yield _reading(ledger.span(row, ledger.note[row]), ticket.meaning, ticket)
    for note in case.station_readings:
        rate = note.rate_pct and fixed(note.rate_pct, places_of(note.rate_pct))
        terms = {"facility": note.facility, "rate_pct": rate or None, "effective": note.effective}
        yield _reading(note.span, note.stance, note) | terms


def _reading(span: Span, label: str, reading: TicketReading | StationReading) -> dict[str, Cell]:
    return {
        "where": str(span),
        "note": span.text,
        "reading": str(label),
        "confidence": fixed(reading.confidence, 3),
        "to_review": int(reading.needs_review),
        "read_by": reading.read_by,
    }
