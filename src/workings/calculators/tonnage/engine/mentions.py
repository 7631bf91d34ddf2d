"""What prose about a balance may cite, beside its figures."""

from collections.abc import Iterator, Mapping
from datetime import date
from fractions import Fraction
from typing import Any

import numpy as np

from workings.calculators.tonnage.engine.admission import Treatment
from workings.calculators.tonnage.engine.ledger import NO_NUMBER, Ledger
from workings.calculators.tonnage.engine.tally import Tally
from workings.core.moments import DAY, NO_MOMENT
from workings.core.results import THROUGH
from workings.core.units import Quantity

_PROCEDURE = ("TB-2026", *(f"B-{n}" for n in range(1, 8)))
_MOST_RUNS = 500  # of ticket numbers; past these, only the tickets that the result cites


def quantities_of(tally: Tally, answer: Mapping[str, Any]) -> dict[str, Quantity]:
    least, most = answer["imbalance_range_tons"] or (None, None)
    tons = {
        "the least imbalance": least,
        "the greatest imbalance": most,
        "the imbalance on scale weights": (answer["on_scale_weights"] or {}).get("imbalance_tons"),
        "the imbalance as ticketed": (answer["as_ticketed"] or {}).get("imbalance_tons"),
    }
    return {
        name: Quantity(Fraction(text), tally.case.terms.unit) for name, text in tons.items() if text
    }


def identifiers_of(tally: Tally, answer: Mapping[str, Any]) -> tuple[str, ...]:
    case, terms = tally.case, tally.case.terms
    facilities = (name for it in terms.facilities.values() for name in (it.code, it.name))
    cited = (item["ticket_id"] for item in (*answer["cites"], *answer["review"]))
    names = (
        case.period.id,
        terms.station,
        terms.name,
        *facilities,
        *_PROCEDURE,
        *cited,
        *_tickets(case.ledger),
    )
    return tuple(dict.fromkeys(filter(None, names)))


def _tickets(ledger: Ledger) -> Iterator[str]:
    """Each unbroken run of numbers, by its ends."""
    rows = np.flatnonzero(ledger.number != NO_NUMBER)
    rows = rows[np.lexsort((ledger.number[rows], ledger.series.codes[rows]))]
    breaks = np.flatnonzero(
        (np.diff(ledger.number[rows]) > 1) | (np.diff(ledger.series.codes[rows]) != 0)
    )
    if len(rows) > 0 and len(breaks) < _MOST_RUNS:
        for first, last in zip(rows[[0, *breaks + 1]], rows[[*breaks, -1]], strict=True):
            yield THROUGH.join(dict.fromkeys(ledger.ticket_id(row) or "" for row in (first, last)))


def dates_of(tally: Tally) -> tuple[date, ...]:
    """Its ends, the days on which it has tickets, and those on which its deductions began."""
    period, moment = tally.case.period, tally.case.ledger.moment
    inside = moment[(moment != NO_MOMENT) & ~tally.admission.treated(Treatment.OUTSIDE)]
    days = map(date.fromordinal, np.unique(inside // DAY).tolist())
    effective = (it.effective for it in tally.deductions.values())
    return tuple(sorted({*filter(None, (period.first_day, period.last_day)), *days, *effective}))
