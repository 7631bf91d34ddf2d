"""How a table's cells are printed, wherever they are printed."""

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from workings.core.documents import Step, Table
from workings.core.results import Cell
from workings.core.text import visible

_SPACES = re.compile(r"[^\S\xa0]+")  # a no-break space holds a French number together


def printed(cell: Cell) -> str:
    if cell is None:
        return "–"
    if isinstance(cell, Decimal | int):
        return f"{cell:,f}" if isinstance(cell, Decimal) else f"{cell:,}"
    return _SPACES.sub(" ", visible(str(cell))).strip()


def signed(step: Step) -> str:
    return printed(step.value) if step.is_total else f"{step.value:+,f}"


def numeric_columns(table: Table, rows: Sequence[Sequence[Cell]]) -> list[bool]:
    """Which columns are set flush right."""
    return [
        not any(isinstance(row[n], str | date) and row[n] for row in rows)
        for n in range(len(table.columns))
    ]
