"""What can be sent, and what the appeal asks for.

Our catalogue's weights and prices are nominal, and are those of the DeadWeight project.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from fractions import Fraction
from functools import cache
from importlib.resources import files

from workings.calculators.donation import refusals
from workings.calculators.donation.engine.case import Class, Item, Range
from workings.calculators.donation.inputs.corridor import Corridor
from workings.core.findings import Finding, Instance
from workings.core.refusals import Refusal, RefusedError
from workings.core.sources import Source, Span
from workings.core.text import folded, listed, quoted
from workings.intake.rows import YES, Rows

OF_AN_ITEM = {
    "weight": (
        r"(?:unit )?(?:weight|wt)(?: each| per unit)?(?: kg| lbs?)?"
        r"|(?:unit )?kg(?: each| per unit)?"
    ),
    "price": (
        r"(?:unit |declared )?(?:price|value|cost)(?: each| per unit)?(?: [a-z]{3})?"
        r"|(?:declared |unit )?usd"
    ),
    "currency": "currency",
    "class": "class|category",
}
_ROLES = {
    "id": "id|item|item id",
    "label": "label|name|description",
    "unit": "unit",
    **OF_AN_ITEM,
    "appeal": "on appeal",
    "low": "local (?:usd )?low",
    "high": "local (?:usd )?high",
}
_NEEDED = ("id", "weight", "price", "class")
_SYMBOLS = {"€": "EUR", "£": "GBP"}


class Catalogue:
    def __init__(self, items: Iterable[Item]) -> None:
        self.items = {folded(item.id): item for item in items}
        every = self.items.values()
        short = {folded(item.label.partition(",")[0]): item for item in every}
        is_unique = len(short) == len(every)
        self._names = (
            (short if is_unique else {}) | {folded(item.label): item for item in every} | self.items
        )

    def named(self, name: str) -> Item | None:
        """By its id or its name, in any case, as one or as many."""
        wanted = folded(name)
        forms = (wanted, wanted.removesuffix("s"), f"{wanted}s")
        return next(filter(None, map(self._names.get, forms)), None)

    def unknown(self, name: str, where: Span) -> Refusal:
        close = get_close_matches(folded(name)[:80], self._names, 9, 0)
        nearest = list(dict.fromkeys(self._names[it].id for it in close))[:3]
        return refusals.UNKNOWN_ITEM.at(
            where, item=quoted(name), nearest=listed(map(quoted, nearest))
        )

    def asking_for(self, appeal: Source) -> tuple["Catalogue", list[Finding]]:
        """Only what it names is requested. Used and prohibited goods keep their class."""
        rows = Rows(appeal, {"item": "item|id|name|label|description"}, ["item"])
        names = {row: rows.text(row, "item") for row in range(len(rows))}
        rows.finish()
        asked = {item.id for item in filter(None, map(self.named, names.values()))}

        def under_it(item: Item) -> Item:
            kind = Class.REQUESTED if item.id in asked else Class.UNSOLICITED
            is_open = item.kind in (Class.REQUESTED, Class.UNSOLICITED)
            return replace(item, is_on_appeal=item.id in asked, kind=kind if is_open else item.kind)

        unknown = tuple(
            Instance(str(rows.span(n)), it) for n, it in names.items() if not self.named(it)
        )
        message = "The appeal asks for what is not in the catalogue. Add it with --catalogue."
        finding = Finding(
            "donation.not-in-catalogue", message, count=len(unknown), instances=unknown
        )
        return Catalogue(map(under_it, self.items.values())), [finding] * bool(unknown)


def class_in(rows: Rows, row: int) -> Class | None:
    by_name = {folded(kind): kind for kind in Class}
    return rows.read(row, "class", lambda text: by_name.get(folded(text)), listed(Class, "or"))


def usd_in(rows: Rows, row: int, role: str, corridor: Corridor) -> Fraction | None:
    """In the row's currency, or else in that of the heading."""
    amount, heading = rows.number(row, role), rows.headings.get("price", "")
    named = re.search(r"[€£]|(?<=[ _(])(?!low|per)[A-Za-z]{3}(?=\)?$)", heading)
    currency = rows.text(row, "currency") or (named[0] if named else "")
    try:
        return amount and amount * corridor.in_usd(
            _SYMBOLS.get(currency, currency), rows.span(row, role)
        )
    except RefusedError as error:
        rows.problems += error.refusals
        return None


def read_catalogue(source: Source, corridor: Corridor) -> list[Item]:
    rows, items = Rows(source, _ROLES, _NEEDED), dict[str, Item]()
    for row in range(len(rows)):
        for role in _NEEDED:
            if not rows.text(row, role):
                rows.fault(row, role, "filled in")
        id, kind = rows.text(row, "id"), class_in(rows, row)
        kg, price = rows.kg(row, "weight"), usd_in(rows, row, "price", corridor)
        ends = sorted(
            it
            for it in (usd_in(rows, row, end, corridor) for end in ("low", "high"))
            if it is not None
        )
        if folded(id) in items:
            rows.fault(row, "id", "an id of its own")
        if kg and kind and price is not None:
            asked = folded(rows.text(row, "appeal"))
            items[folded(id)] = Item(
                id=id,
                label=rows.text(row, "label") or id,
                unit=rows.text(row, "unit") or "item",
                kg=kg,
                price=price,
                kind=kind,
                is_on_appeal=asked in YES if asked else kind is Class.REQUESTED,
                local_price=Range(ends[0], ends[-1]) if ends else None,
            )
    rows.finish()
    return list(items.values())


@cache
def ours() -> list[Item]:
    return read_catalogue(
        Source("catalogue.csv", (files(__package__) / "catalogue.csv").read_bytes()), Corridor()
    )
