"""Exports that give the direction by their shape. Each gets a column that spells it out."""

import re
from dataclasses import replace

import numpy as np

from workings.calculators.tonnage.inputs import codes
from workings.calculators.tonnage.inputs.headings import has_field, heading_of
from workings.calculators.tonnage.inputs.mapping import Field, Layout, Way
from workings.core.columns import Column, Integers, Mask, rows_where
from workings.core.text import folded
from workings.intake.numbers import DecimalMark, read_number
from workings.intake.tables import Table

_DIRECTION = "Direction (implied)"
_WAYS = Column.of(["", Way.INBOUND, Way.OUTBOUND])  # in the order of Direction
_PADDING = re.compile(r"\b(?:net|weight|total|loads?|tickets?|transactions?|waste|material)\b")


def with_direction(table: Table, layout: Layout) -> Table:
    named = layout.columns.get(Field.DIRECTION, _DIRECTION)
    if named != _DIRECTION or has_field(table, Field.DIRECTION):
        return table
    return _side_by_side(table, layout) or _in_sections(table) or table


def _direction_in(words: str) -> int:
    return codes.direction_named(_PADDING.sub("", words).strip())


def _with(table: Table, directions: Integers) -> Table:
    return replace(table, columns=table.columns | {_DIRECTION: _WAYS.take(directions)})


def _side_by_side(table: Table, layout: Layout) -> Table | None:
    """Tons In beside Tons Out; or Weight In and Weight Out, which are one truck's weighings."""
    headings = {name: heading_of(name) for name in table.columns}
    weights = [n for n, h in headings.items() if h.unit or re.search("net|weight", h.name)]
    sides = [[name for name in weights if _direction_in(headings[name].name) == d] for d in (1, 2)]
    if [len(side) for side in sides] != [1, 1]:
        return None
    (first,), (second,) = sides
    arriving, leaving = (table.columns[name].convert(_size, float) for name in (first, second))
    both = (arriving > 0) & (leaving > 0)
    if "weight" in headings[first].name and 2 * both.sum() > len(table):
        # A truck that arrives heavier than it leaves has brought something in.
        implied = np.where(both, np.where(arriving >= leaving, 1, 2), 0)
        return None if layout.direction else _with(table, implied)
    if table.heading(layout.columns.get(Field.WEIGHT, _DIRECTION)) or has_field(
        table, Field.TARE, tier=0
    ):
        return None
    if headings[first].unit != headings[second].unit:
        return None
    is_out = ~table.columns[second].is_blank() & ~((leaving == 0) & (arriving > 0))
    is_in = ~table.columns[first].is_blank() & ~((arriving == 0) & (leaving > 0))
    return _stacked(table, (first, second), is_in, is_out)


def _stacked(table: Table, sides: tuple[str, str], is_in: Mask, is_out: Mask) -> Table:
    """One row for each weight, so that a row with both becomes two."""
    places = np.flatnonzero(np.column_stack([is_in | ~is_out, is_out]))
    rows, side = np.divmod(places, 2)
    weights = Column.joined([table.columns[name] for name in sides]).take(rows + side * len(table))
    stacked = table.take(rows)
    columns = {name: column for name, column in stacked.columns.items() if name not in sides}
    unit = heading_of(sides[0]).unit
    columns[f"Net weight ({unit})" if unit else "Net weight"] = weights.compact()
    return _with(replace(stacked, columns=columns), (side + 1) * (is_in | is_out)[rows])


def _size(cell: str) -> float:
    """Only to compare two weighings, which share their decimal mark whichever it is."""
    number = read_number(cell, DecimalMark.POINT) or read_number(cell, DecimalMark.COMMA)
    return abs(float(number.value)) if number else np.nan


def _in_sections(table: Table) -> Table | None:
    """Lines that say only INBOUND or OUTBOUND, each above its own rows."""
    filled = sum(~column.is_blank() for column in table.columns.values())
    alone = (table.span(row) for row in rows_where(np.asarray(filled) == 1))
    spans = [*alone, *(line.span for line in table.skipped)]
    starts = {span.line or 0: way for span in spans if (way := _direction_in(folded(span.text)))}
    if len(set(starts.values())) < 2:
        return None
    lines = sorted(starts)
    directions = np.array([0, *(starts[line] for line in lines)])
    own = np.searchsorted(lines, table.lines, side="right")
    return _with(table, np.where(np.isin(table.lines, lines), 0, directions[own]))
