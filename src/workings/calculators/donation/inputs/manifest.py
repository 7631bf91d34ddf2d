"""A manifest, or a whole packing list."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from math import prod

from workings.calculators.donation import refusals
from workings.calculators.donation.engine.case import Class, Item, Line
from workings.calculators.donation.inputs.catalogue import OF_AN_ITEM, Catalogue, class_in
from workings.calculators.donation.inputs.corridor import Corridor
from workings.core.exact import ZERO
from workings.core.findings import Finding, Instance, merged
from workings.core.refusals import RefusedError
from workings.core.sources import Source, Span
from workings.core.text import folded, quoted
from workings.intake.dates import read_day
from workings.intake.numbers import DecimalMark
from workings.intake.refusals import BAD_CELL
from workings.intake.rows import Rows

_ROLES = {
    "item": "items?(?: id| name)?|id|name|article|goods",
    "description": "description|contents",
    "quantity": "quantity|quantite|qty|count|units|number",
    **OF_AN_ITEM,
    "currency": "currency",
    "parcel": "(?:parcel|box|carton)(?: no| number)?",
    "gross": "(?:gross|total)(?: weight)?(?: kg| lbs?)|gross(?: weight)?|total weight",
    "size": "(?:dimensions|size)(?: cm)?",
    "pallets": "pallets?",
    "expiry": "expiry(?: date)?|expires|use by",
    "requester": "requested by",
}
_FORMULA = re.compile(
    r"(?:infant|baby) (?:formula|milk|bottles?)|formula milk|feeding bottle|\bteats?\b"
    r"|breast ?milk substitute|^formula\b"
)
_MEDICINE = re.compile(
    r"medicine|medicat|pharma|\bdrugs?\b|antibiotic|vaccin|insulin|paracetamol|ibuprofen|aspirin|cillin"
)
_HEAVIEST_PARCEL = 50  # kg: PAHO's advice, and WHO's for medicines
_WHOLE = "a whole quantity of one or more"
_WARNINGS = {
    "not-priced": "A row with no quantity was taken for a remark, and was not priced.",
    "formula": (
        "Formula, bottles and teats are never accepted as gifts. Agencies buy them, for the"
        " infants who need them."
    ),
    "medicine-refused": (
        "A medicine must be requested by name, and have a year left on arrival. Give"
        " requested_by, expiry and --arrives."
    ),
    "medicine": (
        "Check the rest of WHO's guidelines: an essential medicine of assured quality, no"
        " returns or samples, and labels that can be read locally."
    ),
    "heavy-parcel": "A parcel is over 50 kg, which is more than can be carried by hand.",
}


@dataclass(frozen=True)
class Manifest:
    source: Source
    lines: tuple[Line, ...]
    findings: tuple[Finding, ...]


def read_manifest(
    source: Source,
    catalogue: Catalogue,
    corridor: Corridor,
    arrives: date | None,
    mark: DecimalMark | None,
) -> Manifest:
    """Raises RefusedError, with every row that is wrong."""
    rows = Rows(source, _ROLES, ["item|description", "quantity"], mark, summed="quantity")
    reader = _Reader(rows, catalogue, corridor, arrives)
    lines = reader.lines()
    return Manifest(source, lines, tuple(merged(reader.findings)))


class _Reader:
    def __init__(
        self, rows: Rows, catalogue: Catalogue, corridor: Corridor, arrives: date | None
    ) -> None:
        self._rows, self._catalogue = rows, catalogue
        self._corridor, self._arrives = corridor, arrives
        self.findings: list[Finding] = []

    def lines(self) -> tuple[Line, ...]:
        rows, parcels = self._rows, defaultdict(list)
        for row in range(len(rows)):
            parcels[folded(rows.text(row, "parcel")) or row].append(row)
        lines = {row: line for its in parcels.values() for row, line in self._parcel(its)}
        for span in rows.remarks:
            if self._catalogue.named(span.text):
                rows.problems.append(BAD_CELL.at(span, cell=quoted(""), wanted=_WHOLE))
            else:
                self._warn("not-priced", span, span.text)
        rows.finish()
        return tuple(lines[row] for row in sorted(lines))

    def _parcel(self, its: list[int]) -> Iterator[tuple[int, Line]]:
        """Its gross weight and its size count once, shared among its lines by their own weights."""
        rows = self._rows
        sides = "three lengths in centimetres, as in 30 x 45 x 65"
        said = (
            {rows.kg(row, "gross") for row in its},
            {rows.read(row, "size", self._cm3, sides) for row in its},
            {rows.number(row, "pallets") for row in its},
        )
        if any(len(values - {None}) > 1 for values in said):
            rows.problems.append(
                refusals.PARCEL_DIFFERS.at(
                    rows.span(its[-1]), parcel=quoted(rows.text(its[0], "parcel"))
                )
            )
        gross, cm3, pallets = (max(filter(None, values), default=None) for values in said)
        lines = {row: line for row in its if (line := self._line(row, is_weighed=bool(gross)))}
        by_weight = all(line.kg for line in lines.values())
        parts = {
            row: line.kg if by_weight else Fraction(line.quantity) for row, line in lines.items()
        }
        if gross and gross > _HEAVIEST_PARCEL and rows.text(its[0], "parcel") and not pallets:
            self._warn("heavy-parcel", rows.span(its[0]), rows.text(its[0], "parcel"))
        for row, line in lines.items():
            share = parts[row] / sum(parts.values())
            kg, floor = gross * share if gross else line.kg, (pallets or ZERO) * share
            yield row, replace(line, kg=kg, cm3=cm3 and cm3 * share, pallets=floor)

    def _cm3(self, text: str) -> Fraction | None:
        sides = [
            self._rows.parsed(side) for side in re.split(r"[x×*]", text.lower().replace("cm", ""))
        ]
        return Fraction(prod(filter(None, sides))) if len(sides) == 3 and all(sides) else None

    def _line(self, row: int, *, is_weighed: bool) -> Line | None:
        rows = self._rows
        quantity = rows.parsed(rows.text(row, "quantity"))
        if not quantity or quantity.denominator > 1:
            rows.fault(row, "quantity", _WHOLE)
        item = self._item(row, is_weighed=is_weighed)
        if item is None or not quantity or quantity.denominator > 1:
            return None
        return Line(
            item=item,
            quantity=int(quantity),
            kg=quantity * item.kg,
            has_own_price=bool(rows.text(row, "price")),
            span=rows.span(row),
        )

    def _item(self, row: int, *, is_weighed: bool) -> Item | None:
        rows, faults = self._rows, len(self._rows.problems)
        name = rows.text(row, "item") or rows.text(row, "description")
        kg, price, kind = rows.kg(row, "weight"), self._price(row), class_in(rows, row)
        kind = kind or (Class.REQUESTED if rows.text(row, "requester") else None)
        if known := self._catalogue.named(name):
            item = replace(known, kg=kg or known.kg, price=known.price if price is None else price)
            item = (
                item if known.kind is Class.PROHIBITED else replace(item, kind=kind or known.kind)
            )
        elif name and (kg or is_weighed) and price is not None and (kind or _is_guarded(name)):
            item = Item(
                id=folded(name).replace(" ", "-"),
                label=name,
                kg=kg or ZERO,
                price=price,
                kind=kind or Class.PROHIBITED,
            )
        else:
            rows.problems += [self._catalogue.unknown(name, rows.span(row))] * (
                len(rows.problems) == faults
            )
            return None
        return self._screened(row, item)

    def _price(self, row: int) -> Fraction | None:
        price = self._rows.number(row, "price")
        try:
            return price and price * self._corridor.in_usd(
                self._rows.text(row, "currency"), self._rows.span(row, "currency")
            )
        except RefusedError as error:
            self._rows.problems += error.refusals
            return None

    def _screened(self, row: int, item: Item) -> Item:
        """Formula is refused whatever its row says, and a medicine unless its row says enough."""
        words = folded(f"{item.label} {self._rows.text(row, 'description')}")
        if _FORMULA.search(words):
            self._warn("formula", self._rows.span(row), item.label)
            return replace(item, kind=Class.PROHIBITED)
        if not _MEDICINE.search(words):
            return item
        expiry = self._rows.read(row, "expiry", _expiry, "one certain date")
        arrives = self._arrives
        lasts = bool(
            expiry
            and arrives
            and (expiry.year - 1, expiry.month, expiry.day) >= arrives.timetuple()[:3]
        )
        is_fit = (
            lasts and item.kind is not Class.PROHIBITED and bool(self._rows.text(row, "requester"))
        )
        self._warn("medicine" if is_fit else "medicine-refused", self._rows.span(row), item.label)
        return replace(item, kind=Class.REQUESTED if is_fit else Class.PROHIBITED)

    def _warn(self, code: str, where: Span, what: str) -> None:
        instance = Instance(str(where), what)
        self.findings.append(Finding(f"donation.{code}", _WARNINGS[code], instances=(instance,)))


def _is_guarded(name: str) -> bool:
    return bool(_FORMULA.search(folded(name)) or _MEDICINE.search(folded(name)))


def _expiry(text: str) -> date | None:
    """A month alone is taken at its first day, which errs on the safe side."""
    return read_day(text) or read_day(f"{text}-01")
