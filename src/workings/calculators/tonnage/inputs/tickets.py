"""From a table of tickets to a ledger. Every question that the table raises is asked at once."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise
from zoneinfo import ZoneInfo

import numpy as np

from workings.calculators.tonnage.engine.ledger import (
    Book,
    Direction,
    Ledger,
    Mark,
    Status,
    Taken,
)
from workings.calculators.tonnage.engine.weights import PLACES, Weights
from workings.calculators.tonnage.inputs import codes, refusals
from workings.calculators.tonnage.inputs.headings import heading_of
from workings.calculators.tonnage.inputs.mapping import Field, Layout, Negative, Way
from workings.calculators.tonnage.inputs.numbering import read_numbers
from workings.calculators.tonnage.inputs.weighing import Weighing, read_weighing
from workings.core.columns import Column, Integers, Mask, repeated
from workings.core.moments import DAY, NO_MOMENT
from workings.core.refusals import Ask, Refusal, RefusedError
from workings.core.text import folded, tidy
from workings.intake.dates import Dated, DateOrder, read_dates
from workings.intake.numbers import NumberStyle
from workings.intake.tables import Table

_ORDERS = {
    DateOrder.DMY: "day first",
    DateOrder.MDY: "month first",
    DateOrder.YMD: "year first",
    None: "",
}


@dataclass(frozen=True)
class Tickets:
    ledger: Ledger
    style: NumberStyle


def read_tickets(table: Table, headings: Mapping[Field, Sequence[str]], layout: Layout) -> Tickets:
    fields = {field: names[0] for field, names in headings.items()}
    exclusion = _exclusions(table, layout)
    matter = exclusion.is_blank() & ~table.overflows
    problems: list[Refusal] = []
    status = _nothing(table)
    with _noting(problems):
        status = _statuses(table, headings, layout, matter)
    matter &= status == Status.POSTED
    with _noting(problems):
        weighing = read_weighing(table, fields, layout, matter)
    with _noting(problems):
        direction = _directions(table, fields, layout, matter)
    with _noting(problems):
        dated = _dates(table, fields, layout)
    if problems:
        raise RefusedError(*problems)
    direction, weight = _signed(table, direction, weighing.weight, layout, matter)
    series, number = read_numbers(table, fields)

    def text(field: Field, given: str | None = None) -> Column:
        if field not in fields:
            return Column.filled(given or "", len(table))
        return _joined([table.columns[heading] for heading in headings[field]])

    def name(field: Field, given: str | None = None) -> Column:
        return text(field, given).map(tidy)

    # A file has one place for words more often than two, and then it serves for both.
    memo, note = (
        text(f if f in fields else other)
        for f, other in ((Field.MEMO, Field.NOTE), (Field.NOTE, Field.MEMO))
    )
    untimed = ~dated.timed & (dated.moments != NO_MOMENT)
    marks = (
        untimed * Mark.UNTIMED
        + weighing.from_gross * Mark.GROSS_LESS_TARE
        + (table.overflows | _split_in_two(table, fields, weight)) * Mark.OVERFLOW
    )
    ledger = Ledger(
        books=(_book(table, headings, layout, weighing, dated),),
        book=_nothing(table),
        line=table.lines,
        # With no time, at noon: after a morning's count, and before an evening's.
        moment=dated.moments + untimed * (DAY // 2),
        direction=direction,
        status=status,
        marks=marks.astype(np.uint8),
        weight=weight,
        gross_less_tare=weighing.gross_less_tare,
        measure=weighing.measure,
        number=number,
        twins=_nothing(table),
        gap=_nothing(table),
        ticket=text(Field.TICKET),
        series=series,
        station=name(Field.STATION, layout.station),
        facility=name(Field.FACILITY, layout.facility),
        material=name(Field.MATERIAL),
        reference=text(Field.REFERENCE),
        vehicle=text(Field.VEHICLE),
        memo=memo,
        note=note,
        exclusion=exclusion,
        cells=table.columns,
    )
    return Tickets(ledger, weighing.style)


@contextmanager
def _noting(problems: list[Refusal]) -> Iterator[None]:
    try:
        yield
    except RefusedError as error:
        problems += error.refusals


def _nothing(table: Table) -> Integers:
    return repeated(0, len(table), np.int8)


def _joined(columns: Sequence[Column]) -> Column:
    if len(columns) == 1:
        return columns[0]
    return Column.of(". ".join(filter(str.strip, cells)) for cells in zip(*columns, strict=True))


def _exclusions(table: Table, layout: Layout) -> Column:
    """For each row, the first rule that excludes it."""
    rule = np.zeros(len(table), np.uint16) if layout.exclude else _nothing(table)
    for place, exclusion in reversed(list(enumerate(layout.exclude, start=1))):
        if heading := table.heading(exclusion.column):
            cells = table.columns[heading].map(folded)
            rule[cells.convert(folded(exclusion.value).__eq__, bool)] = place
    names = ["", *map(str, layout.exclude)]
    return Column(np.array(names, np.dtypes.StringDType()), rule)


def _statuses(
    table: Table, headings: Mapping[Field, Sequence[str]], layout: Layout, matter: Mask
) -> Integers:
    """A row does not count if any of its columns says so."""
    said = [codes.kinds(table, heading) for heading in headings.get(Field.DIRECTION, ())]
    for heading in headings.get(Field.STATUS, ()):
        # A reversal that is written as a negative weight needs no explaining.
        reversal = table.columns[heading].convert(codes.is_reversal, bool)
        if reversal.any() and Field.WEIGHT in headings:
            negative = re.compile(r"[-−(]").search
            matter = matter & ~(
                reversal & table.columns[headings[Field.WEIGHT][0]].convert(negative, bool)
            )
        said.append(codes.read_statuses(table, heading, layout.status_codes, matter))
    for heading in headings.get(Field.VOID, ()):
        name = heading_of(heading).name
        said.append(codes.read_voids(table, heading, name, layout.status_codes, matter))
    return reduce(np.maximum, said, _nothing(table))


def _whole_file(table: Table, layout: Layout) -> Direction:
    return (
        codes.DIRECTIONS[layout.direction]
        if layout.direction
        else codes.direction_named(table.grid.sheet)
    )


def _directions(
    table: Table, fields: Mapping[Field, str], layout: Layout, matter: Mask
) -> Integers:
    given = _whole_file(table, layout)
    if Field.DIRECTION in fields:
        read = codes.read_directions(table, fields[Field.DIRECTION], layout.direction_codes, matter)
        return np.where(read == Direction.UNKNOWN, given.value, read).astype(np.int8)
    if layout.negative is Negative.OUTBOUND:
        given = given or Direction.INBOUND
    if not given:
        raise refusals.NO_DIRECTION_COLUMN.error(table.span(), ask=Ask("direction", tuple(Way)))
    return repeated(given, len(table), np.int8)


def _signed(
    table: Table, direction: Integers, weight: Weights, layout: Layout, matter: Mask
) -> tuple[Integers, Weights]:
    """Some systems write what leaves as a negative weight."""
    outbound, negative = direction == Direction.OUTBOUND, weight.amounts < 0
    if layout.negative is Negative.OUTBOUND:
        if not outbound.any():
            outbound = negative
            direction = np.where(negative, Direction.OUTBOUND, direction).astype(np.int8)
        return direction, replace(
            weight, amounts=np.where(outbound, -weight.amounts, weight.amounts)
        )
    loads = outbound & matter & (weight.amounts != 0)
    if layout.negative is None and loads.sum() > 1 and negative[loads].all():
        ask = Ask("negative", tuple(Negative))
        raise refusals.WHAT_IS_NEGATIVE.error(table.span(int(loads.argmax())), ask=ask)
    return direction, weight


def _dates(table: Table, fields: Mapping[Field, str], layout: Layout) -> Dated:
    if Field.DATE not in fields:
        return Dated(
            repeated(NO_MOMENT, len(table), np.int64), repeated(False, len(table), bool), None
        )
    return read_dates(
        table.columns[fields[Field.DATE]],
        table.span(column=fields[Field.DATE]),
        times=table.columns[fields[Field.TIME]] if Field.TIME in fields else None,
        order=layout.date_order,
        zone=ZoneInfo(layout.time_zone) if layout.time_zone else None,
    )


def _split_in_two(table: Table, fields: Mapping[Field, str], weight: Weights) -> Mask:
    """`14,600` without quotation marks is 14, and a remark of 600."""
    after = dict(pairwise(table.columns)).get(fields.get(Field.WEIGHT, ""))
    if (
        table.grid.delimiter != ","
        or after is None
        or after not in (fields.get(Field.NOTE), fields.get(Field.MEMO))
    ):
        return repeated(False, len(table), bool)
    is_group = table.columns[after].convert(re.compile(r"\d{3}(?:\.\d+)?").fullmatch, bool)
    split: Mask = (
        is_group & (weight.amounts % 10**PLACES == 0) & (weight.amounts < 1000 * 10**PLACES)
    )
    return split


def _book(
    table: Table,
    headings: Mapping[Field, Sequence[str]],
    layout: Layout,
    weighing: Weighing,
    dated: Dated,
) -> Book:
    grid = table.grid
    how = {taken.field: taken.how for taken in weighing.taken}
    how[Field.DATE] = ", ".join(filter(None, [_ORDERS[dated.order], layout.time_zone]))
    names = {field: " + ".join(names) for field, names in headings.items()}
    taken = [Taken(str(field), heading, how.get(field, "")) for field, heading in names.items()]
    direction = Direction.UNKNOWN if Field.DIRECTION in headings else _whole_file(table, layout)
    if direction:
        taken.append(Taken(str(Field.DIRECTION), "", f"all {direction.name.lower()}, as given"))
    settled = {"columns": layout.columns | names, "date_order": dated.order or layout.date_order}
    separator = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "bars"}.get(grid.delimiter)
    return Book(
        name=grid.source.name,
        digest=grid.source.digest,
        sheet=grid.sheet,
        format=f"{grid.encoding}, {separator}" if separator else grid.encoding or "workbook",
        headings=tuple(table.columns),
        taken=tuple(taken),
        direction=direction,
        is_dated=Field.DATE in headings,
        records=len(table),
        mapping=layout.model_copy(update=settled).as_toml(),
    )
