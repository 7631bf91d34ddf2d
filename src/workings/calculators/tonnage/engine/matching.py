"""Pairs our outbound loads with the destination's tickets, across the ends of periods."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from workings.calculators.tonnage.engine.case import Receipt
from workings.calculators.tonnage.engine.ledger import Direction, Ledger, Mark, Status
from workings.core.columns import Mask, rows_where
from workings.core.moments import DAY, NO_MOMENT, day_of
from workings.core.text import folded
from workings.core.units import TON

# For suggestions: a loaded trailer may stand over a weekend, and two scales rarely differ by more.
_DAYS_ON_THE_ROAD = range(4)
_LIKE_WEIGHT = 0.05
_LIKE_WEIGHT_SAME_TRUCK = 0.25
_CODE = re.compile(r"[A-Za-z]+[-/]?\d{3,}")


@dataclass(frozen=True)
class Pairing:
    receipts: dict[int, Receipt]  # by our row
    unmatched: list[int]
    strays: list[Receipt]


@dataclass(frozen=True)
class _Load:
    row: int
    references: tuple[str, ...]
    day: int | None
    tons: float | None
    vehicle: str
    facility: str


def pair_loads(ours: Ledger, theirs: Ledger, removed: Mask) -> Pairing:
    """By reference first; then, closest first, by vehicle, date and weight.

    A load that is void, or `removed` on its note, can match only by reference.
    """
    outbound = (ours.direction == Direction.OUTBOUND) & _is_live(ours)
    gone = outbound & ~removed & (ours.status == Status.POSTED)
    loads = _loads(ours, gone) + _loads(ours, outbound & ~gone)
    tickets = _loads(theirs, _is_live(theirs) & (theirs.status == Status.POSTED))
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    for load, ticket in _by_reference(loads, tickets):
        if load.row not in pairs and ticket.row not in taken:
            pairs[load.row] = ticket.row
            taken.add(ticket.row)
    certain = set(pairs)

    named = {ticket.facility for ticket in tickets} | {
        load.facility for load in loads if load.row in certain
    }
    served = named & {load.facility for load in loads} - {""}
    waiting = [load for load in loads if gone[load.row] and load.row not in pairs]
    waiting = [load for load in waiting if not served or load.facility in {*served, ""}]
    for load, ticket in _by_likeness(waiting, [t for t in tickets if t.row not in taken]):
        if load.row not in pairs and ticket.row not in taken:
            pairs[load.row] = ticket.row
            taken.add(ticket.row)
    # A landfill's file says nothing of the loads that went to the recycler.
    served |= {load.facility for load in waiting if load.row in pairs}
    return Pairing(
        {row: _receipt(theirs, match, by_reference=row in certain) for row, match in pairs.items()},
        [w.row for w in waiting if w.row not in pairs and (not served or w.facility in served)],
        [
            _receipt(theirs, ticket.row, by_reference=False)
            for ticket in tickets
            if ticket.row not in taken
        ],
    )


def _is_live(ledger: Ledger) -> Mask:
    is_load = ledger.exclusion.is_blank() & (ledger.weight.amounts >= 0)
    live: Mask = is_load & ~ledger.marked(Mark.OVERLAP) & (ledger.status != Status.REWEIGH)
    return live


def _loads(ledger: Ledger, rows: Mask) -> list[_Load]:
    tons, known = ledger.weight.roughly(TON), ledger.weight.known
    return [
        _Load(
            row,
            tuple(
                map(
                    _plain,
                    [ledger.ticket[row], ledger.reference[row], *_CODE.findall(ledger.memo[row])],
                )
            ),
            None if ledger.moment[row] == NO_MOMENT else int(ledger.moment[row]) // DAY,
            float(tons[row]) if known[row] else None,
            _plain(ledger.vehicle[row]),
            ledger.facility[row],
        )
        for row in rows_where(rows)
    ]


def _plain(code: str) -> str:
    return folded(code.removesuffix(".0")).replace(" ", "")


def _by_reference(
    loads: Sequence[_Load], tickets: Sequence[_Load]
) -> Iterator[tuple[_Load, _Load]]:
    """Either side may quote the other's number, or both a manifest.

    Two ticket numbers that are merely equal are a coincidence of two series, unless the
    destination's file has no reference column: then its number is all that it can mean.
    """
    index = defaultdict(list)
    quotes_us = any(any(ticket.references[1:]) for ticket in tickets)
    for ticket in tickets:
        for place, reference in enumerate(ticket.references):
            index[reference].append((ticket, place))
    candidates = [
        (_distance(load, ticket), order, ticket.row, load, ticket)
        for order, load in enumerate(loads)
        for ours, reference in enumerate(load.references)
        # A reference that many tickets share is an account or an order, and names no load.
        if reference and len(index[reference]) <= 3
        for ticket, theirs in index[reference]
        if ours or theirs or (not quotes_us and _distance(load, ticket)[0] <= _DAYS_ON_THE_ROAD[-1])
    ]
    candidates.sort(key=lambda candidate: candidate[:3])
    return (candidate[3:] for candidate in candidates)


def _by_likeness(loads: Sequence[_Load], tickets: Sequence[_Load]) -> Iterator[tuple[_Load, _Load]]:
    by_day = defaultdict(list)
    for ticket in tickets:
        by_day[ticket.day].append(ticket)
    candidates = []
    for load in loads:
        days = [] if load.day is None else [load.day + wait for wait in _DAYS_ON_THE_ROAD]
        for ticket in (ticket for day in days for ticket in by_day[day]):
            wait, unlike = _distance(load, ticket)
            both_named = bool(load.vehicle and ticket.vehicle)
            if both_named and load.vehicle != ticket.vehicle:
                continue
            if unlike <= (_LIKE_WEIGHT_SAME_TRUCK if both_named else _LIKE_WEIGHT):
                # A day's wait counts as much as a difference of one per cent.
                candidates.append(
                    (not both_named, unlike + wait / 100, load.row, ticket.row, load, ticket)
                )
    candidates.sort(key=lambda candidate: candidate[:4])
    return (candidate[4:] for candidate in candidates)


def _distance(load: _Load, ticket: _Load) -> tuple[int, float]:
    """Days apart, and the difference in weight as a share. An unweighed load needs its truck."""
    days = 0 if load.day is None or ticket.day is None else abs(ticket.day - load.day)
    if not load.tons or ticket.tons is None:
        return days, _LIKE_WEIGHT_SAME_TRUCK
    return days, abs(ticket.tons - load.tons) / load.tons


def _receipt(theirs: Ledger, row: int, *, by_reference: bool) -> Receipt:
    moment = int(theirs.moment[row])
    weight = theirs.weight.quantity(row)
    return Receipt(
        theirs.span(row),
        theirs.ticket_id(row) or "",
        None if moment == NO_MOMENT else day_of(moment),
        weight if weight and weight.unit.measures == "mass" else None,
        by_reference,
    )
