"""What differs between two results, or between two frozen reports' results."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Any

from workings.core import wire
from workings.core.documents import Document, Medium, Paragraph, Point, Points, Section, Table
from workings.core.moves import Move, moves
from workings.core.results import Cell
from workings.services.reporting import Printable

Side = Mapping[str, Mapping[str, Any]]  # results as JSON holds them, by subject
_NOTHING: Mapping[str, Any] = {
    "headline": [],
    "figures": {},
    "verdict": "not present",
    "decisions": [],
}


def difference(before: Side, after: Side) -> Printable:
    """One result is compared with one, whatever their subjects. More are paired by subject."""
    pairs = {
        name: (before.get(name, _NOTHING), after.get(name, _NOTHING)) for name in (*before, *after)
    }
    if len(before) == len(after) == 1:
        (was,), (now,) = before.values(), after.values()
        pairs = {"": (was, now)}
    moved = [
        replace(move, figure=f"{name}: {move.figure}") if name else move
        for name, pair in pairs.items()
        for move in moves(*pair)
    ]
    decided = [point for pair in pairs.values() for point in _decisions_between(*pair)]
    ids = (" ".join(result["id"] for result in side.values()) for side in (before, after))
    data = dict(zip(("before", "after"), ids, strict=True), moves=wire.plain(moved))
    return Printable(partial(_document, before, after, moved, decided), lambda: [data])


def _document(
    before: Side, after: Side, moved: Sequence[Move], decided: Sequence[Point], medium: Medium
) -> Document:
    rows = [
        (m.figure, str(m.way), _number(m.before), _number(m.after), m.change, m.unit) for m in moved
    ]
    table = Table(("Figure", "Went", "Before", "After", "Change", "Unit"), rows)
    sides = [
        Paragraph(f"{word} {result['id'][:8]}: {result['subject']}", quiet=True)
        for word, side in (("From", before), ("To", after))
        for result in side.values()
    ]
    blocks = [*sides, table if rows or medium is Medium.TABLE else Paragraph("No figure moved.")]
    sections = [Section("", blocks), *[Section("Decisions", [Points(decided)])] * bool(decided)]
    return Document("Difference", "", sections)


def _decisions_between(before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterator[Point]:
    was, now = (
        {d["number"]: d for d in r["decisions"] if not d["lapsed"]} for r in (before, after)
    )
    for lead, ours, theirs in (("Now:", now, was), ("No longer:", was, now)):
        for d in (d for number, d in ours.items() if number not in theirs):
            yield Point(
                f"{d['act']} {d['label']}, {d['outcome']}, by {d['author']}. {d['reason']}",
                lead=lead,
            )


def _number(text: str) -> Cell:
    return Decimal(text) if text.lstrip("-").replace(".", "", 1).isdecimal() else text
