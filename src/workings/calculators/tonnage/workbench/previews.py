"""What a dropped file is, and how an export's columns are taken."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from workings.calculators.tonnage.assembly.extraction import Export, Extract, instructions_for
from workings.calculators.tonnage.inputs import headings
from workings.calculators.tonnage.inputs.export import tables_in
from workings.calculators.tonnage.inputs.floors import holds_floors
from workings.calculators.tonnage.inputs.mapping import Field
from workings.calculators.tonnage.inputs.period_file import is_period_file
from workings.calculators.tonnage.request import StationsRequest
from workings.core.columns import Column
from workings.core.refusals import RefusedError
from workings.core.sources import Source
from workings.core.text import clipped
from workings.core.workbench import Preview
from workings.intake.decoding import encoding_of
from workings.intake.settings import parsed
from workings.intake.workbooks import is_workbook

_ROWS, _MOST_SHEETS = 6, 4
_SMALL = 2**20  # no list of floor counts is larger


def field_for(source: Source) -> str:
    if source.name.lower().endswith((".toml", ".json")):
        with suppress(RefusedError):
            if "file" in parsed(source):
                return "mapping"
        return "stations"
    return "floors" if len(source.data) < _SMALL and holds_floors(source) else "sources"


def previews(source: Source, request: StationsRequest, extract: Extract | None) -> list[Preview]:
    found: list[Preview] = []
    if isinstance(extract, Export) and not extract.is_destination:
        found += _as_read(extract)
    elif extract is None:
        with suppress(RefusedError):  # the refusal is told already
            found += _so_far(source, request)
    return found[:_MOST_SHEETS]


def _as_read(export: Export) -> Iterator[Preview]:
    for ledger in (sheet.ledger for sheet in export.sheets):
        book = ledger.books[0]
        its = [
            (h, it)
            for it in book.taken
            for h in (it.heading, *it.heading.split(" + "))
            if h in ledger.cells
        ]
        yield _preview(
            str(book), ledger.cells, {h: it.field for h, it in its}, {h: it.how for h, it in its}
        )


def _so_far(source: Source, request: StationsRequest) -> Iterator[Preview]:
    """Of a file that left something open."""
    given, encoding = instructions_for(source, request), None
    if not is_workbook(source):
        encoding = given.layout("").encoding or encoding_of(source)
        if is_period_file(source, encoding):
            return
    for table in tables_in(source, encoding, given):
        taken: dict[str, str] = {}
        with suppress(RefusedError):
            fields, questions = headings.find_fields(
                table, given.layout(table.grid.sheet).columns, strict=False
            )
            undecided = {Field(question.ask.key) for question in questions if question.ask}
            taken = {h: str(field) for field in fields.keys() - undecided for h in fields[field]}
        yield _preview(str(table.grid.span()), table.columns, taken, {})


def _preview(
    name: str, columns: Mapping[str, Column], taken: dict[str, str], how: dict[str, str]
) -> Preview:
    count = min(_ROWS, *map(len, columns.values()))
    rows = tuple(
        tuple(clipped(column[row], 40) for column in columns.values()) for row in range(count)
    )
    return Preview(name, tuple(columns), rows, taken, how)
