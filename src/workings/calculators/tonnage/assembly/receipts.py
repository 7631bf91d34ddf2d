"""Matches the destinations' tickets with the loads of every case, across the ends of periods."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import numpy as np

from workings.calculators.tonnage.assembly.standing import facility_code
from workings.calculators.tonnage.engine.case import Case, Matching, Receipt
from workings.calculators.tonnage.engine.identity import Overlap, identified
from workings.calculators.tonnage.engine.ledger import Direction, Ledger
from workings.calculators.tonnage.engine.matching import pair_loads
from workings.calculators.tonnage.inputs import refusals
from workings.calculators.tonnage.inputs.export import Sheet
from workings.core.columns import Column
from workings.core.refusals import RefusedError
from workings.core.text import folded, quoted


def with_receipts(
    cases: Sequence[Case], sheets: Sequence[Sheet], adopt: Sequence[str]
) -> list[Case]:
    loads = [np.flatnonzero(case.ledger.direction == Direction.OUTBOUND) for case in cases]
    ours = Ledger.joined(
        [replace(c.ledger, cells={}).take(rows) for c, rows in zip(cases, loads, strict=True)]
    )
    removed = [
        c.readings.where(lambda r: r and r.removes)[rows]
        for c, rows in zip(cases, loads, strict=True)
    ]
    pairing = pair_loads(ours, _theirs(cases, sheets), np.concatenate(removed))
    wanted = {folded(ticket): ticket for ticket in adopt}
    adopted = {
        load
        for load, receipt in pairing.receipts.items()
        if receipt.weight and not ours.weight.known[load] and folded(ours.ticket[load]) in wanted
    }
    if left := wanted.keys() - {folded(ours.ticket[load]) for load in adopted}:
        raise RefusedError(
            *(refusals.CANNOT_ADOPT.at("", ticket=quoted(wanted[t])) for t in sorted(left))
        )

    strays: list[list[Receipt]] = [[] for _ in cases]
    for stray in pairing.strays:
        distances = [_days_from(case, stray.day) for case in cases]
        strays[distances.index(min(distances))].append(stray)
    unmatched, matched, first = set(pairing.unmatched), [], 0
    for case, rows, unknown in zip(cases, loads, strays, strict=True):
        own = dict(enumerate(rows.tolist(), start=first))
        first += len(rows)
        matching = Matching(
            receipts={row: pairing.receipts[n] for n, row in own.items() if n in pairing.receipts},
            unmatched=tuple(row for n, row in own.items() if n in unmatched),
            strays=tuple(unknown),
            adopted=frozenset(row for n, row in own.items() if n in adopted),
        )
        matched.append(replace(case, matching=matching))
    return matched


def _theirs(cases: Sequence[Case], sheets: Sequence[Sheet]) -> Ledger:
    facilities = {code: f for case in cases for code, f in case.terms.facilities.items()}
    ledger = Ledger.joined([sheet.ledger for sheet in sheets])
    # To a landfill, the "site" on its tickets is itself.
    names = (name or site for name, site in zip(ledger.facility, ledger.station, strict=True))
    facility = Column.of(names).map(lambda name: facility_code(name, facilities))
    ledger = replace(
        ledger,
        facility=facility,
        station=facility,
        series=ledger.series.map(str),
        material=ledger.material.spelt_alike(),
    )
    return identified(ledger, Overlap.ONCE)


def _days_from(case: Case, day: date | None) -> int:
    first, last = case.period.first_day, case.period.last_day
    if day is None or first is None or last is None:
        return 0
    return max((first - day).days, (day - last).days, 0)
