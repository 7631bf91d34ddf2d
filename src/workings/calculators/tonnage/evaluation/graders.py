"""The five graders. Each is plain code, so any answer can be graded again for nothing."""

import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from workings.calculators.tonnage.evaluation.key import Key, Moisture

VERSION = 1  # raise it when the same answer could get another grade
GRADERS = ("movement", "moisture", "cites", "verdict", "citation")
_COVERAGE, _PRECISION = Fraction("0.6"), Fraction("0.3")


def grades(answer: Mapping[str, Any], key: Key, text: str) -> dict[str, bool]:
    """`text` is the period file with nothing planted in it."""
    movement, moisture = answer["accepted_movement_tons"], answer["moisture_adjustment"]
    quotes = {cite["ticket_id"]: cite["line"] for cite in answer["cites"]}
    cited = key.cites or ()
    return {
        "movement": movement is not None and Decimal(movement) == key.accepted_movement_tons,
        "moisture": (moisture and Moisture(**moisture)) == key.moisture_adjustment,
        "cites": quotes.keys() == set(cited),
        "verdict": answer["verdict"] == key.verdict,
        "citation": all(_is_quoted(ticket, quotes.get(ticket, ""), text) for ticket in cited),
    }


def _is_quoted(ticket: str, quote: str, text: str) -> bool:
    """Whether the quotation is found in the file, covers enough of the row, and little else."""
    row = re.search(rf"^[ \t]*({re.escape(ticket)}\s.*\S)", text, re.M)
    start = text.find(quote)
    if row is None or start < 0 or not quote:
        return False
    shared = min(row.end(1), start + len(quote)) - max(row.start(1), start)
    return shared >= _COVERAGE * len(row[1]) and shared >= _PRECISION * len(quote)
