"""Tells the rows that record something from the subtotals, titles and footers among them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workings.core.columns import Column, Mask, repeated, rows_where
from workings.core.sources import Span
from workings.core.text import folded, tidy
from workings.intake.dates import MONTHS, is_day
from workings.intake.numbers import is_number
from workings.intake.tables import Table

PRINTED_TOTAL, REMARK = "a printed total", "not a record"
_TOTAL = r"(?:sub ?|sous )?total[s]?|totaux|sum"
_ANY_TOTAL = re.compile(rf"\b(?:{_TOTAL})\b")
_OF_WHAT = "|".join(
    [r"grand|da(?:il)?y|(?:week|month|year)(?:ly)?|period|page|(?:in|out)(?:bound)?|\d+", *MONTHS]
)
_ONLY_TOTAL = re.compile(rf"(?:(?:{_OF_WHAT}) ){{0,3}}(?:{_TOTAL})(?: (?:for|of|general)\b.*)?")
_CARRIED = re.compile(
    r"(?:balance )?(?:(?:brought|carried) (?:forward|fwd|over)|[bc] f(?:wd)?)|balance forward"
)
_STATISTIC = re.compile(r"(?:\w+ )?(?:average|avg|mean|median|count|min|max|minimum|maximum)\b.*")
_STEMS = ("tota", "sum", "forward")


@dataclass(frozen=True)
class PrintedTotal:
    span: Span  # its text is the whole row
    amount: str
    position: int  # how many records come before it


@dataclass(frozen=True)
class Anatomy:
    """What the caller knows of a record."""

    amounts: Sequence[str]  # the first of these is the one that gets totalled
    keys: Sequence[str]  # columns that a record fills, such as its number and date
    number: str | None = None  # the key that numbers it
    prose: Sequence[str] = ()  # columns in which the word "total" means nothing


def split_summaries(table: Table, anatomy: Anatomy) -> tuple[Table, list[PrintedTotal]]:
    """The table with only its records, and the totals that were printed among them."""
    reasons: dict[int, str] = {}
    totals = []
    for row in rows_where(_suspects(table, anatomy)):
        cells = {name: tidy(column[row]) for name, column in table.columns.items()}
        amount = cells[anatomy.amounts[0]]
        if _is_total(cells, anatomy):
            if is_number(amount):
                totals.append(PrintedTotal(table.span(row), amount, row - len(reasons)))
            reasons[row] = PRINTED_TOTAL if is_number(amount) else REMARK
        elif _is_remark(cells, anatomy):
            reasons[row] = REMARK
    return table.without(reasons), totals


def _suspects(table: Table, anatomy: Anatomy) -> Mask:
    """A quick sieve, so that only a few rows are looked at one by one."""
    suspect = np.zeros(len(table), bool)
    for name in anatomy.keys or table.columns:
        suspect |= table.columns[name].is_blank()
    suspect |= np.logical_and.reduce([table.columns[name].is_blank() for name in anatomy.amounts])
    for name, column in table.columns.items():
        if name not in anatomy.prose and name not in anatomy.amounts:
            suspect |= _may_say_total(column)
    return suspect


def _may_say_total(column: Column) -> Mask:
    text = "\n".join(column.texts()).lower()
    if not any(stem in text for stem in _STEMS):
        return repeated(False, len(column), bool)
    return column.convert(re.compile("|".join(_STEMS), re.I).search, bool)


def _is_total(cells: dict[str, str], anatomy: Anatomy) -> bool:
    labels = {name for name, cell in cells.items() if _ANY_TOTAL.search(folded(cell))}
    keys = [key for key in anatomy.keys if cells[key] and key not in labels]
    others = [c for name, c in cells.items() if c and name not in {*labels, *anatomy.amounts}]
    if anatomy.keys and not keys:
        # With none of a record's keys, a bare number is a total too.
        bare = len(anatomy.keys) > 1 and all(map(is_number, others))
        return bool(labels) or (bare and is_number(cells[anatomy.amounts[0]]))
    labels -= set(anatomy.prose)
    if not labels or (anatomy.number in keys and len(keys) >= min(2, len(anatomy.keys))):
        return False  # a customer may be called Total Waste Services
    if len(keys) < len(anatomy.keys) or 2 * len(others) < len(cells) - len(labels) - 1:
        return True
    return any(_ONLY_TOTAL.fullmatch(folded(cells[name])) for name in labels)


def _is_remark(cells: dict[str, str], anatomy: Anatomy) -> bool:
    """A footer or page title: a few words where a record would have keys and an amount."""
    filled = [cell for cell in cells.values() if cell]
    keys = [cells[key] for key in anatomy.keys if cells[key]]
    if filled and _CARRIED.fullmatch(folded(filled[0])):
        return True
    if len(keys) == len(anatomy.keys) > 1:
        return False
    if _STATISTIC.fullmatch(folded(filled[0])) if filled else True:
        return len(keys) <= 1
    if any(is_number(cells[name]) for name in anatomy.amounts):
        return False
    if len(filled) == 1 and len(anatomy.keys) == 1 and keys and is_day(keys[0]):
        return False  # a record with nothing else to it
    number = cells[anatomy.number] if anatomy.number else ""
    if " " not in number and any(map(str.isdigit, number)):
        return False
    return len(filled) <= (3 if number or len(keys) <= 1 < len(anatomy.keys) else 1)
