"""Finds the table in a grid: its headings, and the rows that lie under them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from workings.core.columns import Column, Integers, Mask, Rows, repeated, rows_where
from workings.core.refusals import Ask
from workings.core.sources import Source, Span
from workings.core.text import folded, listed, quoted, tidy
from workings.core.units import unit_named
from workings.intake import refusals
from workings.intake.delimited import read_delimited
from workings.intake.grids import Grid
from workings.intake.workbooks import is_workbook, read_workbook

ALL_SHEETS = "all"
_HEADER_ROWS = 50
_NUMERAL = re.compile(r"[-+(]?\d[\d\s.,:/'()-]*")

Recogniser = Callable[[str], object]  # whether a cell is a heading that the caller knows


@dataclass(frozen=True)
class Skipped:
    span: Span
    why: str


@dataclass(frozen=True)
class Table:
    """Every row of the grid is a row of the table, its headings, `skipped`, or empty."""

    grid: Grid
    columns: dict[str, Column]
    rows: Integers  # of the grid
    overflows: Mask  # rows with more cells than there are headings
    heading_row: int | None
    unheaded: tuple[str, ...] = ()
    skipped: tuple[Skipped, ...] = ()

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def lines(self) -> Integers:
        return self.grid.lines[self.rows]

    def span(self, row: int | None = None, column: str = "") -> Span:
        """A cell, a whole row, or with no row a heading."""
        if row is None:
            return self.grid.span(self.heading_row, column)
        text = self.columns[column][row] if column else _as_text(self.cells(row))
        return self.grid.span(self.rows[row], column, text)

    def cells(self, row: int) -> list[str]:
        return [column[row] for column in self.columns.values()]

    def heading(self, name: str) -> str | None:
        """The heading that a person means by `name`."""
        forms = (name, f"column {name}")
        return next((h for f in forms for h in self.columns if folded(h) == folded(f)), None)

    def without(self, reasons: dict[int, str]) -> "Table":
        """With these rows moved to `skipped`, and no trace of their text in the columns."""
        kept = np.delete(np.arange(len(self)), list(reasons)) if reasons else slice(None)
        skipped = (Skipped(self.span(row), why) for row, why in reasons.items())
        return replace(self.take(kept), skipped=(*self.skipped, *skipped))

    def take(self, rows: Rows) -> "Table":
        columns = {name: column.take(rows).compact() for name, column in self.columns.items()}
        return replace(self, columns=columns, rows=self.rows[rows], overflows=self.overflows[rows])


def read_grids(source: Source, encoding: str | None = None) -> list[Grid]:
    return read_workbook(source) if is_workbook(source) else [read_delimited(source, encoding)]


def choose_sheets(
    grids: Sequence[Grid], wanted: Sequence[str], is_candidate: Callable[[Grid], bool]
) -> list[Grid]:
    """The sheets that were named, or else the only one that could be meant."""
    if not grids[0].sheet:
        return list(grids)
    by_name = {folded(grid.sheet): grid for grid in grids}
    names = list(dict.fromkeys(map(folded, wanted)))
    if wanted and (ALL_SHEETS not in names or ALL_SHEETS in by_name):
        for name in wanted:
            if folded(name) not in by_name:
                sheets = listed(quoted(grid.sheet) for grid in grids)
                raise refusals.NO_SUCH_SHEET.error(
                    grids[0].source.name, sheet=quoted(name), sheets=sheets
                )
        return [by_name[name] for name in names]
    filled = [grid for grid in grids if len(grid)] or [grids[0]]
    candidates = list(filter(is_candidate, filled)) or filled
    if len(candidates) > 1 and not wanted:
        sheets_found = [grid.sheet for grid in candidates]
        raise refusals.WHICH_SHEET.error(
            grids[0].source.name,
            ask=Ask("sheet", (*sheets_found, ALL_SHEETS)),
            sheets=listed(map(quoted, sheets_found)),
        )
    return candidates


def find_headings(grid: Grid, knows: Recogniser) -> tuple[int, int, list[str]] | None:
    """The first and last row of the headings, and the headings themselves."""
    head = [[tidy(cell) for cell in grid.row(n)] for n in range(min(len(grid), _HEADER_ROWS))]

    def merit(row: int) -> tuple[int, int, int]:
        cells = list(filter(None, head[row]))
        numerals = sum(bool(_NUMERAL.fullmatch(cell)) for cell in cells)
        if not cells or 2 * numerals >= len(cells):
            return 0, 0, 0
        # A title may hold one word that we know, as "Scale tickets" does.
        return _known(cells, knows) if len(cells) > 1 else 0, len(cells) - numerals, -row

    row = max(range(len(head)), key=merit, default=None)
    if row is None or merit(row) == (0, 0, 0):
        return None
    known = merit(row)[0]
    for first in (row, row - 1):
        if first >= 0 and first + 1 < len(head):
            upper, lower = head[first], head[first + 1]
            joined = [_joined(*pair) for pair in zip(upper, lower, strict=True)]
            if _continues(upper, lower, gains=_known(joined, knows) - known):
                return first, first + 1, joined
    return row, row, head[row]


def _known(cells: Sequence[str], knows: Recogniser) -> int:
    return sum(bool(knows(cell)) for cell in cells)


def _continues(upper: Sequence[str], lower: Sequence[str], gains: int) -> bool:
    """Whether two rows are one row of headings: names over units, or names split in two."""
    below = [cell for cell in lower if cell.strip("-()[]")]
    if any(char.isdigit() for cell in below if not unit_named(cell) for char in cell):
        return False
    if not below or sum(map(bool, upper)) < 2:
        return False
    return gains > 0 or (gains == 0 and any(map(unit_named, below)))


def _joined(upper: str, lower: str) -> str:
    return f"{upper} {lower if lower.strip('-()[]') else ''}".strip()


def find_table(grid: Grid, knows: Recogniser) -> Table:
    blanks = [column.is_blank() for column in grid.columns]
    filled = ~np.logical_and.reduce(blanks) if blanks else np.zeros(0, bool)
    if not filled.any():
        raise refusals.EMPTY.error(grid.span())
    found = find_headings(grid, knows)
    if found is None:
        raise refusals.NO_HEADER.error(grid.span(), rows=_HEADER_ROWS)
    first, last, headings = found
    reasons = dict.fromkeys(rows_where(filled[:first]), "above the headings")
    reasons |= dict.fromkeys(_repeats(grid, first, last), "repeated headings")
    filled[: last + 1] = filled[list(reasons)] = False
    rows = np.flatnonzero(filled).astype(np.int32)

    used = [n for n, heading in enumerate(headings) if heading or not blanks[n][rows].all()]
    width = 1 + max(n for n, heading in enumerate(headings) if heading)
    # Excel marks an unheaded column's place with an empty heading. Cells past that are spills.
    spills = [n for n in used if n >= width] if _ends_at(grid, first, width) else []
    overflows = repeated(False, len(rows), bool)
    if spills:
        overflows = ~np.logical_and.reduce([blanks[n][rows] for n in spills])
    names = _named(headings)
    body = rows if len(rows) != len(grid) - last - 1 else slice(last + 1, None)
    columns = {names[n]: grid.columns[n].take(body) for n in used if n not in spills}
    if spills:
        columns[names[width - 1]] = _rejoined(grid, rows, overflows, width - 1)
    return Table(
        grid=grid,
        columns=columns,
        rows=rows,
        overflows=overflows,
        heading_row=first,
        unheaded=tuple(names[n] for n in used if not headings[n] and n not in spills),
        skipped=tuple(
            Skipped(grid.span(row, text=_as_text(grid.row(row))), why)
            for row, why in reasons.items()
        ),
    )


def _ends_at(grid: Grid, row: int, width: int) -> bool:
    return grid.widths is not None and bool(grid.widths[row] == width)


def _rejoined(grid: Grid, rows: Integers, overflows: Mask, last: int) -> Column:
    """The last column, with the cells that an unquoted separator split off from it."""
    texts = (grid.row(row)[last:] for row in rows[overflows].tolist())
    whole = Column.of(grid.delimiter.join(cells).rstrip(grid.delimiter) for cells in texts)
    order = np.arange(len(rows))
    order[overflows] = len(rows) + np.arange(len(whole))
    return Column.joined([grid.columns[last].take(rows), whole]).take(order)


def _repeats(grid: Grid, first: int, last: int) -> list[int]:
    """The rows that repeat the headings, as at the top of each printed page."""
    repeats = []
    for row in {first, last}:
        cells = grid.row(row)
        key = next(n for n, cell in enumerate(cells) if cell.strip())
        spellings = {s for cell in cells if cell for s in (cell, cell.upper(), cell.lower())}
        column = grid.columns[key]
        alike = column.values >= min(spellings)  # which rules out numbers and dates at once
        alike[alike] = [text in spellings for text in column.values[alike].tolist()]
        alike = alike[column.codes]
        wanted = [folded(cell) for cell in cells]
        for other in (last + 1 + n for n in rows_where(alike[last + 1 :])):
            found = [folded(cell) for cell in grid.row(other)]
            if found == wanted:
                repeats.append(other)
            elif len({*found} & {*wanted} - {""}) > max(len({*wanted} - {""}) / 2, 1):
                raise refusals.HEADER_CHANGES.error(grid.span(other))
    return sorted(repeats)


def _named(headings: Sequence[str]) -> list[str]:
    """Headings that are all different. A column without one goes by its letter."""
    names: list[str] = []
    for place, heading in enumerate(headings):
        letters = _letters(place)
        name = heading or f"column {letters}"
        names.append(f"{name} (column {letters})" if folded(name) in map(folded, names) else name)
    return names


def _letters(place: int) -> str:
    return (_letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def _as_text(cells: Sequence[str]) -> str:
    return ", ".join(filter(None, map(tidy, cells)))
