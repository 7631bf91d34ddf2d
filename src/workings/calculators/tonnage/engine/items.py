"""All that a person can decide in a case: any row or note, the floors, and our default limits."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np

from workings.calculators.tonnage.engine import defaults, refusals
from workings.calculators.tonnage.engine.case import Case, Floor
from workings.calculators.tonnage.engine.choosing import FLOORS, PREVIOUS_CLOSING, as_read
from workings.calculators.tonnage.engine.doubts import REMOVED, note_ways
from workings.calculators.tonnage.engine.keys import absence_key, floor_key, note_keys
from workings.calculators.tonnage.engine.ledger import Direction
from workings.calculators.tonnage.engine.limits import limits_of
from workings.core.choices import NO_CHOICES
from workings.core.columns import rows_where
from workings.core.decisions import Item
from workings.core.defaults import Default
from workings.core.figures import Assumed, Figure
from workings.core.items import default_item, refusal_item
from workings.core.moments import NO_MOMENT, day_of
from workings.core.refusals import declared
from workings.core.text import folded, tidy

NO_COUNT = "no count"
_SLIP = 10  # times the heaviest load: a weight past this was meant in pounds or kilograms
_NO_FLOOR = {"opening": refusals.NO_OPENING, "closing": refusals.NO_CLOSING}
_PLACE = re.compile(r"(?:(?P<book>.+):|(?:row|line) ?)(?P<line>\d{1,9})", re.I)


def items_of(case: Case, keys: Collection[str] | None) -> Iterator[Item]:
    yield from (item for item, _ in _few(case) if keys is None or item.key in keys)
    read, heaviest = as_read(case), limits_of(case, NO_CHOICES).heaviest_load
    for key in keys or ():
        if (row := read.keys.row(key)) is not None:
            yield _row(case, key, row, tuple(read.ways(row, heaviest)))


def keys_named(case: Case, name: str) -> list[str]:
    """By a ticket's number, a place such as tickets.csv:41, or the name of a floor or a limit."""
    ledger, wanted = case.ledger, folded(name)
    few = [item.key for item, names in _few(case) if wanted in map(folded, names)]
    if few or not wanted:
        return few
    rows = ledger.ticket.compact().convert(lambda ticket: folded(ticket) == wanted, bool)
    if not rows.any() and wanted.isdecimal() and len(wanted) < 18:
        rows = ledger.number == int(wanted)
    if not rows.any() and (place := _PLACE.fullmatch(tidy(name))):
        books = [folded(place["book"] or str(book)) == folded(str(book)) for book in ledger.books]
        rows = np.array(books)[ledger.book] & (ledger.line == int(place["line"]))
    keys = [as_read(case).keys.key(row) for row in rows_where(rows)]
    # A ticket's void line, or its copy in a second export, is not what a person means.
    return [item.key for item in items_of(case, keys) if item.options] or keys[:1]


def _row(case: Case, key: str, row: int, options: tuple[str, ...]) -> Item:
    ledger, admission = case.ledger, as_read(case).admission
    direction, moment = Direction(ledger.direction[row]), int(ledger.moment[row])
    facts = (
        None if moment == NO_MOMENT else day_of(moment),
        direction.name.lower() if direction else None,
        admission.weight.quantity(row) or "no weight",
        tidy(ledger.material[row]),
        admission.label(row),
    )
    unnumbered = ", ".join(map(str, filter(None, (*facts[:3], tidy(ledger.vehicle[row])))))
    heaviest = limits_of(case, NO_CHOICES).heaviest_load
    return Item(
        key=key,
        label=f"ticket {ticket}" if (ticket := ledger.ticket_id(row)) else f"a load ({unnumbered})",
        original=", ".join(map(str, filter(None, facts))),
        where=str(ledger.span(row)),
        note=tidy(ledger.note[row]),
        cells={heading: column[row] for heading, column in ledger.cells.items()},
        options=options,
        exclusion=REMOVED if REMOVED in options else "",
        unit=case.terms.unit if direction and options else None,
        most=_SLIP * heaviest.in_(case.terms.unit).exact if heaviest else None,
        moment=case.period.start if moment == NO_MOMENT else moment,
    )


def _few(case: Case) -> Iterator[tuple[Item, tuple[str, ...]]]:
    """All but the rows, each with what a person might call it."""
    for name in FLOORS:
        yield _floor(case, name), (name, f"{name} floor", _NO_FLOOR[name].code, f"no {name}")
    for direction in case.absent:
        way = direction.name.lower()
        refusal = refusals.NO_DIRECTION.at("", direction=way)
        names = (way, f"no {way}", refusal.code, refusal.code.partition(".")[2])
        yield refusal_item(absence_key(case, direction), refusal), names
    for key, reading in note_keys(case):
        span = reading.span
        note = Item(
            key=key,
            label="a station note",
            original=f"read as {reading.stance}",
            where=str(span),
            note=tidy(span.text),
            options=tuple(str(way.name) for way in note_ways(reading)),
            moment=case.period.start,
            recurs=True,
        )
        yield note, (str(span), f"line {span.line}", "station note")
    ours = {default.name: default for default in declared(Default, defaults)}
    limit: Figure | None
    for limit in vars(limits_of(case, NO_CHOICES)).values():
        if limit and isinstance(limit.origin, Assumed):
            default = ours[limit.origin.default]
            yield default_item(default, limit, case.period.start), (limit.name, default.label)
        elif limit:
            original = f"{limit}, {limit.origin}, and so no default"
            yield Item(key=limit.name, label=limit.name, original=original), (limit.name,)


def _floor(case: Case, name: str) -> Item:
    counted: Floor | None = getattr(case.period, name)
    item = Item(
        key=floor_key(case, name),
        label=f"the {name} floor",
        original=str(counted.tons) if counted else NO_COUNT,
        state=str(counted.tons.exact) if counted else "",
        unit=case.terms.unit,
        recurs=True,
    )
    if counted:
        return item
    offered = name == "opening" and case.period.previous_closing
    options = (NO_COUNT, PREVIOUS_CLOSING) if offered else ()
    return replace(item, options=options, refusal=_NO_FLOOR[name].at("", offer=""))
