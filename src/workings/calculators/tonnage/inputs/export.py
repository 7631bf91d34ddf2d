"""Reads a scale house's export: CSV, TSV, XLSX or XLS."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from workings.calculators.tonnage.engine.ledger import NO_NUMBER, Direction, Ledger
from workings.calculators.tonnage.inputs import codes, headings, refusals
from workings.calculators.tonnage.inputs.mapping import NO_COLUMN, Entry, Field, Layout, layout_for
from workings.calculators.tonnage.inputs.numbering import is_mangled
from workings.calculators.tonnage.inputs.printed_totals import total_findings
from workings.calculators.tonnage.inputs.shapes import with_direction
from workings.calculators.tonnage.inputs.tickets import read_tickets
from workings.core.columns import rows_where
from workings.core.findings import Finding, Instance, Level
from workings.core.refusals import RefusedError
from workings.core.sources import Source
from workings.core.text import folded, quoted
from workings.intake.delimited import verbatim
from workings.intake.grids import Grid
from workings.intake.summaries import PRINTED_TOTAL, Anatomy, split_summaries
from workings.intake.tables import Table, choose_sheets, find_headings, find_table, read_grids


@dataclass(frozen=True)
class Sheet:
    """One table of tickets, and the way back to its rows as they were written."""

    ledger: Ledger
    source: Source
    encoding: str
    delimiter: str

    def verbatim(self, lines: Collection[int]) -> Mapping[int, str]:
        if self.delimiter:
            return verbatim(self.source, self.encoding, self.delimiter, lines)
        rows = np.searchsorted(self.ledger.line, list(lines)).tolist()
        cells = self.ledger.cells.values()
        return {
            line: ",".join(c[row] for c in cells) for line, row in zip(lines, rows, strict=True)
        }


@dataclass(frozen=True)
class Instructions:
    """All that was said about how to read one file."""

    flags: Layout
    entries: Sequence[Entry]  # from a saved mapping, which the flags outrank
    sheets: Sequence[str]
    is_only_file: bool  # so a column that was named must be in it
    may_be_empty: bool = False

    def layout(self, sheet: str) -> Layout:
        return layout_for(self.entries, sheet).under(self.flags)


def read_export(source: Source, encoding: str | None, given: Instructions) -> list[Sheet]:
    tables = tables_in(source, encoding, given)
    strict, where = given.is_only_file and len(tables) == 1, tables[0].grid.span()
    sheets = [_sheet(tables.pop(0), given, strict=strict) for _ in range(len(tables))]
    if not given.may_be_empty and not any(len(sheet.ledger) for sheet in sheets):
        raise refusals.NO_TICKETS.error(where)
    return sheets


def tables_in(source: Source, encoding: str | None, given: Instructions) -> list[Table]:
    def table_in(grid: Grid) -> Table:
        named = {folded(heading) for heading in given.layout(grid.sheet).columns.values()}
        return find_table(grid, lambda cell: headings.is_known(cell) or folded(cell) in named)

    wanted = given.sheets or [entry.sheet for entry in given.entries if entry.sheet]
    return list(map(table_in, choose_sheets(read_grids(source, encoding), wanted, _has_weights)))


def _has_weights(grid: Grid) -> bool:
    found = find_headings(grid, headings.is_known)
    return (
        found is not None
        and sum(map(bool, found[2])) > 1
        and any(map(headings.is_weight, found[2]))
    )


def _sheet(table: Table, given: Instructions, *, strict: bool) -> Sheet:
    grid = table.grid
    layout = given.layout(grid.sheet)
    table = with_direction(table, layout)
    fields, questions = headings.find_fields(table, layout.columns, strict=strict)
    absent = [rule for rule in layout.exclude if not table.heading(rule.column)]
    if strict and absent:
        raise RefusedError(
            *(headings.no_such_column(table, rule.column, "an exclusion") for rule in absent)
        )
    table, totals = split_summaries(table, _anatomy(fields))
    try:
        tickets = read_tickets(table, fields, layout)
    except RefusedError as error:
        # Of what the first candidates raise, this much holds whichever column is meant.
        open_fields = {question.ask.key for question in questions if question.ask}
        holds = not open_fields - {Field.DATE, Field.TICKET, Field.STATION}
        questions += [r for r in error.refusals if holds and not (open_fields and "date" in r.code)]
    if questions:
        raise RefusedError(*questions)
    findings = [
        *_about_the_table(table, fields, layout),
        *_about_the_rows(tickets.ledger, layout),
        *total_findings(tickets.ledger, totals, tickets.style),
    ]
    book = replace(tickets.ledger.books[0], findings=tuple(findings))
    return Sheet(replace(tickets.ledger, books=(book,)), grid.source, grid.encoding, grid.delimiter)


def _anatomy(fields: Mapping[Field, Sequence[str]]) -> Anatomy:
    def of(*wanted: Field) -> list[str]:
        return [heading for field in wanted for heading in fields.get(field, ())]

    return Anatomy(
        amounts=of(Field.WEIGHT, Field.GROSS, Field.TARE),
        keys=of(Field.TICKET, Field.DATE, Field.DIRECTION),
        number=next(iter(of(Field.TICKET)), None),
        prose=of(Field.MEMO, Field.NOTE),
    )


def _about_the_table(
    table: Table, fields: Mapping[Field, Sequence[str]], layout: Layout
) -> Iterator[Finding]:
    skipped = [line for line in table.skipped if line.why != PRINTED_TOTAL]
    if skipped:
        yield Finding(
            "tonnage.skipped-lines",
            "A title, footer or repeated heading, and no ticket.",
            Level.NOTICE,
            len(skipped),
            instances=tuple(Instance(str(line.span), quoted(line.span.text)) for line in skipped),
        )
    used = {heading for names in fields.values() for heading in names}
    for heading in (heading for heading in table.unheaded if heading not in used):
        rows = np.flatnonzero(~table.columns[heading].is_blank())
        if len(rows):
            yield Finding(
                "tonnage.unheaded-column",
                f"Text in {heading}, which has no heading, was not read. For notes, add --column"
                f" note={heading.split()[-1]}.",
                Level.NOTICE,
                len(rows),
                instances=(
                    Instance(
                        str(table.span(int(rows[0]))), quoted(table.columns[heading][rows[0]])
                    ),
                ),
            )
    absent = {name for name in layout.columns.values() if not headings.headings_named(table, name)}
    if absent - {NO_COLUMN}:
        yield Finding(
            "tonnage.column-absent",
            "A column that was named is not in this file, so it was read by its own headings.",
            instances=tuple(
                Instance(str(table.span()), quoted(name)) for name in sorted(absent - {NO_COLUMN})
            ),
        )


def _about_the_rows(ledger: Ledger, layout: Layout) -> Iterator[Finding]:
    def finding(code: str, message: str, rows: list[int]) -> list[Finding]:
        instances = tuple(
            Instance(str(ledger.span(row)), ledger.ticket[row]) for row in rows[:1000]
        )
        return [Finding(code, message, count=len(rows), instances=instances)] if rows else []

    yield from finding(
        "tonnage.numbers-lost",
        "A spreadsheet has rounded these ticket numbers, so they are taken as having none.",
        [row for row in rows_where(ledger.number == NO_NUMBER) if is_mangled(ledger.ticket[row])],
    )
    if layout.direction:
        others = ~np.isin(ledger.direction, (codes.DIRECTIONS[layout.direction], Direction.UNKNOWN))
        yield from finding(
            "tonnage.direction-differs",
            f"The file was given as {layout.direction}, but these rows say otherwise, and count as"
            " they say.",
            rows_where(others),
        )
