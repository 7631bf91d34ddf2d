"""Labelled notes, read from tab-separated files."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from workings.calculators.tonnage.engine.ledger import Direction
from workings.calculators.tonnage.readers.local.wording import FIELDS, REASONS, STATION_LABELS
from workings.core.text import tidy

DATA = Path(__file__).parent / "data"
DIRECTIONS = ("inbound", "outbound")


class LabelError(ValueError):
    """A line of a notes file that cannot be learnt from."""


@dataclass(frozen=True)
class TicketNote:
    reason: str
    direction: Direction
    text: str


@dataclass(frozen=True)
class StationNote:
    label: str
    fields: tuple[str, ...]  # facility, rate and effective date, as written; empty if absent
    text: str


def ticket_notes(folder: Path) -> list[TicketNote]:
    """Every note under `folder` in `ticket_notes*.tsv` or `ticket_notes/*.tsv`."""
    notes = []
    for place, (reason, direction, text) in _rows(folder, "ticket_notes", columns=3):
        _require_one_of(REASONS, reason, place)
        _require_one_of(DIRECTIONS, direction, place)
        notes.append(TicketNote(reason, Direction[direction.upper()], text))
    return notes


def station_notes(folder: Path) -> list[StationNote]:
    """Every note under `folder` in `station_notes*.tsv` or `station_notes/*.tsv`."""
    notes = []
    for place, (label, *fields, text) in _rows(folder, "station_notes", columns=5):
        _require_one_of(STATION_LABELS, label, place)
        for name, field in zip(FIELDS, fields, strict=True):
            if field and not occurrences(field, text):
                raise LabelError(f"{place}: the {name} {field!r} is not in the note. Copy it.")
        notes.append(StationNote(label, tuple(fields), text))
    return notes


def occurrences(field: str, text: str) -> list[tuple[int, int]]:
    """Where a field stands in its note: `2%` is not found inside `12%` or `1.2%`."""
    pattern = rf"(?<!\d)(?<!\d\.){re.escape(field)}(?!\d)"
    return [match.span() for match in re.finditer(pattern, text)] if field else []


def _rows(folder: Path, kind: str, columns: int) -> Iterator[tuple[str, list[str]]]:
    for path in sorted([*folder.glob(f"{kind}*.tsv"), *folder.glob(f"{kind}/*.tsv")]):
        for number, line in enumerate(path.read_text("utf-8-sig").splitlines(), start=1):
            if not line.strip():
                continue
            place, cells = f"{path}:{number}", [tidy(cell) for cell in line.split("\t")]
            if len(cells) != columns:
                raise LabelError(f"{place}: {len(cells)} columns. Give {columns}, with tabs.")
            yield place, cells


def _require_one_of(allowed: tuple[str, ...], given: str, place: str) -> None:
    if given not in allowed:
        raise LabelError(f"{place}: {given!r} is not known. Use one of {', '.join(allowed)}.")
