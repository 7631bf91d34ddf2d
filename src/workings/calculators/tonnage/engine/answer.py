"""The flat fields of a result. Decimals are strings, and what is withheld is null."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from math import prod
from typing import Any

import numpy as np

from workings.calculators.tonnage.engine.admission import Basis, Treatment
from workings.calculators.tonnage.engine.case import Deduction
from workings.calculators.tonnage.engine.outlook import Priced, outlook_of
from workings.calculators.tonnage.engine.readings import REMOVALS, StationReading, TicketReading
from workings.calculators.tonnage.engine.sums import sums_of
from workings.calculators.tonnage.engine.tally import Tally
from workings.calculators.tonnage.engine.weights import Weights
from workings.core.choices import Outcome
from workings.core.columns import rows_where
from workings.core.exact import fixed, places_of
from workings.core.figures import Figure
from workings.core.text import quoted

_FIGURES = {
    "opening_tons": "opening",
    "inbound_tons": "inbound",
    "outbound_tons": "outbound",
    "closing_tons": "closing",
    "accepted_movement_tons": "accepted_movement",
    "throughput_tons": "throughput",
    "imbalance_tons": "imbalance",
    "imbalance_pct": "imbalance_pct",
    "disposal_tons": "disposal",
    "recovery_tons": "recovery",
    "unclassified_tons": "unclassified",
    "diversion_pct": "diversion_pct",
    "diversion_denominator_tons": "classified_outbound",
}


def answer_of(
    tally: Tally, figures: Mapping[str, Figure], review: Sequence[Priced], *, provisional: bool
) -> dict[str, Any]:
    case, period, outlook = tally.case, tally.case.period, outlook_of(tally)
    books = tally.books(tally.sums.inbound, tally.outbound)
    deductions = [_deduction(d) for _, d in sorted(tally.deductions.items())]
    readings = _readings(tally)
    days = [day.isoformat() if day else None for day in (period.first_day, period.last_day)]
    return {
        "period_id": period.id or "/".join(filter(None, [case.terms.station, *days])) or None,
        "station": case.terms.station or None,
        "from": days[0],
        "to": days[1],
        "unit": case.terms.unit.name,
        "verdict": tally.outcome.verdict and str(tally.outcome.verdict),
        "default_limits": tally.limits.are_default,
        "provisional": provisional,
        "unaccounted_side": tally.yardstick.side(books) if tally.can_be_struck else None,
        **{key: figures[name].text if name in figures else None for key, name in _FIGURES.items()},
        "imbalance_range_tons": outlook.imbalance_range
        and list(map(_text, outlook.imbalance_range)),
        "possible_verdicts": list(map(str, outlook.verdicts)),
        "moisture_adjustment": deductions[0] if deductions else None,
        "moisture_adjustments": deductions,
        "on_scale_weights": _on_scale_weights(tally),
        "as_ticketed": _as_ticketed(tally),
        "cites": list(_cites(tally)),
        "review": [_review_item(tally, item) for item in review],
        "reader": case.reader,
        "read_by": dict(sorted(Counter(reading.read_by for reading in readings).items())),
        # The chance that all are right, if each were so independently of the others.
        "confidence": round(prod(sorted(float(r.confidence) for r in readings), start=1.0), 3),
    }


def _text(value: Decimal | None) -> str | None:
    return None if value is None else f"{value:f}"


def _outcome(outcome: Outcome) -> dict[str, str | None]:
    return {
        "imbalance_tons": _text(outcome.value),
        "verdict": outcome.verdict and str(outcome.verdict),
    }


def _deduction(deduction: Deduction) -> dict[str, str]:
    return {
        "effective_date": deduction.effective.isoformat(),
        "facility_code": deduction.facility,
        "rate_pct": f"{fixed(deduction.rate_pct, places_of(deduction.rate_pct, least=2)):f}",
    }


def _on_scale_weights(tally: Tally) -> dict[str, str | None] | None:
    """The balance with no moisture deduction."""
    if not tally.deductions:
        return None
    return _outcome(tally.outcome_at(tally.sums.inbound, tally.sums.credited({})))


def _as_ticketed(tally: Tally) -> dict[str, str | None] | None:
    """The balance with no weight that a person supplied."""
    admission = tally.admission
    theirs = admission.based(Basis.ESTIMATED) | admission.based(Basis.SUPPLIED)
    if not theirs.any():
        return None
    posted = tally.case.ledger.weight
    weight = Weights(
        np.where(theirs, posted.amounts, admission.weight.amounts),
        np.where(theirs, posted.units, admission.weight.units),
    )
    sums = sums_of(tally.case, replace(admission, weight=weight))
    return _outcome(tally.outcome_at(sums.inbound, sums.credited(tally.deductions)))


def _cites(tally: Tally) -> Iterator[dict[str, str | None]]:
    case, ledger, admission = tally.case, tally.case.ledger, tally.admission
    removed = admission.treated(Treatment.REMOVED)
    for row in rows_where(removed | admission.based(Basis.CONVERTED)):
        reading = case.readings[row]
        if removed[row] and reading:
            rule, reason = "B-1", f"{REMOVALS[reading.meaning]}: {quoted(ledger.note[row], 500)}"
        else:
            rule, reason = "B-4", admission.conversions[row].reason
        yield {
            "ticket_id": ledger.ticket_id(row),
            "line": case.verbatim[row],
            "rule": rule,
            "reason": reason,
            "where": str(ledger.span(row)),
        }


def _review_item(tally: Tally, item: Priced) -> dict[str, Any]:
    doubt = item.doubt
    return {
        "ticket_id": None if doubt.row is None else tally.case.ledger.ticket_id(doubt.row),
        "note": doubt.span.text,
        "reading": str(doubt.ways[0].name),
        "why": doubt.why,
        "tons_at_stake": _text(item.worth.change),
        "changes_verdict": bool(item.worth.verdicts),
        "where": str(doubt.span),
    }


def _readings(tally: Tally) -> list[TicketReading | StationReading]:
    """One for each distinct note that bears on the balance: equal notes are read alike."""
    case = tally.case
    matters = tally.admission.treated(Treatment.COUNTED, Treatment.REMOVED)
    rows = np.flatnonzero(matters & case.readings.where(bool))
    _, firsts = np.unique(case.ledger.note.codes[rows], return_index=True)
    return [*filter(None, map(case.readings.__getitem__, rows[firsts])), *case.station_readings]
