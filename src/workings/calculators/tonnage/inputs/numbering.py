"""Takes a ticket's id apart into its series and number."""

import re
from collections.abc import Mapping, Sequence
from itertools import repeat

import numpy as np

from workings.calculators.tonnage.engine.identity import SUFFIXED
from workings.calculators.tonnage.engine.ledger import NO_NUMBER
from workings.calculators.tonnage.inputs.mapping import Field
from workings.core.columns import Column, ColumnBuilder, Integers, repeated
from workings.core.text import tidy
from workings.intake.tables import Table

_BATCH = 1024
_DIGITS = "0123456789"
is_mangled = re.compile(r"\d(?:[.,]\d+)?E\+\d\d", re.I).fullmatch  # as Excel saves a long number


def read_numbers(table: Table, fields: Mapping[Field, str]) -> tuple[Column, Integers]:
    """`TKT-0189` is number 189 of the series `TKT-`."""
    if Field.TICKET not in fields:
        return Column.filled("", len(table)), repeated(NO_NUMBER, len(table), np.int64)
    tickets = table.columns[fields[Field.TICKET]]
    numbers, prefixes = np.empty(len(tickets.values), np.int64), ColumnBuilder()
    for start in range(0, len(numbers), _BATCH):
        series, found = _numbered(tickets.values[start : start + _BATCH].tolist())
        numbers[start : start + len(found)] = found
        prefixes.extend(series)
    column = prefixes.column().map(lambda prefix: tidy(prefix).upper()).take(tickets.codes)
    if Field.SERIES in fields:
        pairs = zip(table.columns[fields[Field.SERIES]], column, strict=True)
        column = Column.of(map("".join, pairs)).map(lambda series: tidy(series).upper())
    number = numbers[tickets.codes]
    number[(number == 0) & column.is_blank()] = NO_NUMBER  # as CASH is, 0 is written for none
    return column, number


def _numbered(tickets: Sequence[str]) -> tuple[Sequence[str], Sequence[int]]:
    """The same as `_number` for each, but several times as fast where all end in a number."""
    series = list(map(str.rstrip, tickets, repeat(_DIGITS)))
    digits = list(map(str.removeprefix, tickets, series))
    if (
        all(digits)
        and max(map(len, digits)) <= 18
        and not any(s.endswith((".", ",", "+")) for s in set(series))
    ):
        return series, list(map(int, digits))
    pairs = list(map(_number, tickets))
    return [prefix for prefix, _ in pairs], [number for _, number in pairs]


def _number(ticket: str) -> tuple[str, int]:
    # A spreadsheet may have made 1001 into 1001.0 or 1,001.
    plain = re.sub(r"(?<=\d)\.0+$|(?<=\d),(?=\d{3}\b)", "", tidy(ticket))
    parts = re.fullmatch(r"(.*?)(?<![0-9])([0-9]{1,18})([^0-9]*)", plain[:200])
    if parts is None or is_mangled(plain):
        return "", NO_NUMBER
    return parts[1] + (SUFFIXED + parts[3] if parts[3] else ""), int(parts[2])
