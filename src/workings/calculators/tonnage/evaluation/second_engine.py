"""TB-2026 a second time, to check a key. It shares no code with the engine or the generator.

It takes only period files in their usual layout, with every weight and limit given.
"""

import re
from collections.abc import Collection, Mapping
from decimal import ROUND_HALF_UP, Decimal

_ROW = re.compile(
    r"^\s*(\S+)\s+\d{4}-\d\d-\d\d\s+([\d.]+)\s+(inbound|outbound)\s+POSTED\s*(\S*)(.*)", re.M
)
_EACH = re.compile(r"(\d+) \w+ at ([\d,.]+) (ton|lb) per")
_POUNDS = re.compile(r"([\d,]+) lb")


def rederived(
    text: str, removed: Collection[str], rates: Mapping[str, Decimal]
) -> dict[str, object]:
    """Raises ValueError if the file is not as expected, or lacks a ticket that is `removed`."""
    rows = _ROW.findall(text)
    if unknown := set(removed) - {row[0] for row in rows}:
        raise ValueError(f"No posted ticket is {min(unknown)}")
    totals, cites = {"inbound": Decimal(0), "outbound": Decimal(0)}, list(removed)
    for ticket, column, kind, reference, memo in (row for row in rows if row[0] not in removed):
        tons = _tons(Decimal(column), memo)
        cites += [ticket] * (tons != Decimal(column))
        totals[kind] += tons * (1 - rates.get(reference, Decimal(0)) / 100)
    inbound, outbound = (
        total.quantize(Decimal("0.001"), ROUND_HALF_UP) for total in totals.values()
    )
    return {
        "cites": tuple(sorted(cites)),
        "accepted_movement_tons": inbound - outbound,
        "verdict": _verdict(text, inbound - outbound),
    }


def _tons(column: Decimal, memo: str) -> Decimal:
    if each := _EACH.search(memo):
        product = (
            int(each[1]) * Decimal(each[2].replace(",", "")) / (2000 if each[3] == "lb" else 1)
        )
        return product if column == int(each[1]) else column
    pounds = _POUNDS.search(memo)
    return column / 2000 if pounds and Decimal(pounds[1].replace(",", "")) == column else column


def _verdict(text: str, movement: Decimal) -> str:
    def stated(label: str) -> Decimal:
        line = re.search(rf"^\s*{label}\s+(\d[\d.]*)", text, re.M)
        if line is None:
            raise ValueError(f"The file does not give its {label}")
        return Decimal(line[1])

    if stated("opening floor") + movement < 0:
        return "TICKETS-BROKEN"
    gap = stated("opening floor") + movement - stated("closing floor")
    share, throughput = abs(gap) * 100, stated("weighed throughput")
    if (
        gap
        and abs(gap) >= stated("threshold tons")
        and share >= stated("threshold pct") * throughput
    ):
        return "ESCALATE"
    if share <= stated("tolerance pct") * throughput:
        return "BALANCED"
    return "OUTBOUND-SHORT" if gap > 0 else "INBOUND-SHORT"
