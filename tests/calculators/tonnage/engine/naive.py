"""TB-2026 a second time, as plainly as it can be written. It shares no code with Workings."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal, localcontext
from itertools import product

KILOGRAMS = {"lb": "0.45359237", "kg": "1", "ton": "907.18474", "tonne": "1000"}


@dataclass(frozen=True)
class Ticket:
    direction: str
    amount: Decimal
    unit: str
    facility: str
    fate: str  # counts, void, turned back, or unsure


@dataclass(frozen=True)
class Station:
    unit: str
    opening: Decimal
    closing: Decimal
    tolerance: Decimal
    threshold_tons: Decimal
    threshold_pct: Decimal
    rate: Decimal  # at facility A


def totals(tickets, station):
    kilograms = {"in": Decimal(0), "out": Decimal(0)}
    with localcontext(prec=80):
        for ticket in tickets:
            if ticket.fate in ("counts", "unsure"):
                weight = ticket.amount * Decimal(KILOGRAMS[ticket.unit])
                if ticket.direction == "out" and ticket.facility == "A":
                    weight = weight * (100 - station.rate) / 100
                kilograms[ticket.direction] += weight
        tons = (total / Decimal(KILOGRAMS[station.unit]) for total in kilograms.values())
        return [total.quantize(Decimal("0.001"), ROUND_HALF_UP) for total in tons]


def verdict(tickets, station):
    """The verdict, and the imbalance that it rests on."""
    inbound, outbound = totals(tickets, station)
    gap = station.opening + inbound - outbound - station.closing
    if station.opening + inbound - outbound < 0:
        return "TICKETS-BROKEN", gap
    if gap == 0:
        return "BALANCED", gap
    with localcontext(prec=80):
        pct = abs(gap) * 100 / inbound if inbound else Decimal("Infinity")
    if abs(gap) >= station.threshold_tons and pct >= station.threshold_pct:
        return "ESCALATE", gap
    if pct <= station.tolerance:
        return "BALANCED", gap
    return "OUTBOUND-SHORT" if gap > 0 else "INBOUND-SHORT", gap


def every_way(tickets, station):
    ways = [([t], []) if t.fate == "unsure" else ([t],) for t in tickets]
    return [verdict([t for kept in way for t in kept], station) for way in product(*ways)]
