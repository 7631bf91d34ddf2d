"""A table that a person types in a form. Its CSV file keeps what was typed, right or wrong."""

import csv
import io
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from workings.core.refusals import RefusedError
from workings.core.sources import Source
from workings.core.workbench import Entry, Row
from workings.intake.decoding import text_of

_MOST_ROWS = 400  # past this, a file is easier than a form


@dataclass(frozen=True)
class TypedTable:
    file: str
    entries: Sequence[Entry]
    needed: Collection[str]  # columns that are written even when they are empty

    def read(self, source: Source | None) -> list[Row] | None:
        """None for a file of another shape."""
        if source is None:
            return []
        try:
            headings, *rows = filter(None, csv.reader(io.StringIO(text_of(source))))
        except (RefusedError, csv.Error, ValueError):
            return None
        is_ours = {entry.name for entry in self.entries}.issuperset(headings)
        if is_ours and len(rows) <= _MOST_ROWS and all(len(row) == len(headings) for row in rows):
            return [dict(zip(headings, row, strict=True)) for row in rows]
        return None

    def write(self, was: Source | None, rows: Sequence[Row]) -> Source | None:
        names = (entry.name for entry in self.entries)
        used = [it for it in names if it in self.needed or any(row[it] for row in rows)]
        stream = io.StringIO()
        writer = csv.DictWriter(stream, used, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
        return Source(was.name if was else self.file, stream.getvalue().encode()) if rows else None
