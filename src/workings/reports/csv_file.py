"""A document's table as CSV that Excel opens rightly."""

import csv
import io
from decimal import Decimal

from workings.core.documents import Document, Table
from workings.core.results import Cell
from workings.core.text import tidy, visible


def render(document: Document) -> bytes:
    blocks = (block for section in document.sections for block in section.blocks)
    table = next(block for block in blocks if isinstance(block, Table))
    stream = io.StringIO()
    csv.writer(stream).writerows(map(_cell, row) for row in (table.columns, *table.rows))
    return stream.getvalue().encode("utf-8-sig")  # without the mark, Excel assumes Windows-1252


def _cell(cell: Cell) -> Cell:
    if isinstance(cell, Decimal):
        return f"{cell:f}"
    if isinstance(cell, str):
        # A spreadsheet would run it as a formula (OWASP, "CSV Injection").
        return f"'{tidy(cell)}" if tidy(cell).startswith(("=", "+", "-", "@")) else visible(cell)
    return cell
