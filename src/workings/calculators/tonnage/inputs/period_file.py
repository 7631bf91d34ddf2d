"""Reads the period file that a site system prints: one station, one period, in sections."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from itertools import islice

import numpy as np

from workings.calculators.tonnage.engine.case import Disposition, Facility, Panel
from workings.calculators.tonnage.engine.ledger import Direction, Ledger, Mark
from workings.calculators.tonnage.engine.weights import UNREADABLE
from workings.calculators.tonnage.inputs.mapping import Field, Layout
from workings.calculators.tonnage.inputs.period_lines import (
    Line,
    fault,
    rows_of,
    sections_of,
    station_notes,
    without_headings,
)
from workings.calculators.tonnage.inputs.tickets import read_tickets
from workings.core.columns import Column, repeated
from workings.core.figures import Figure, Read
from workings.core.sources import Source, Span
from workings.core.text import folded, quoted
from workings.core.units import KILOGRAM, PERCENT, POUND, TON, Quantity, Unit, unit_named
from workings.intake import refusals as intake_refusals
from workings.intake.dates import DateOrder, read_day, settle_order
from workings.intake.decoding import lines_of
from workings.intake.grids import Grid
from workings.intake.numbers import DecimalMark, read_number
from workings.intake.tables import Table

_TITLE = re.compile(r"tonnage balance file\b ?(?P<id>\S*)", re.I)
_STATION = re.compile(
    r"\bstation ?: ?(?P<code>(?!period ?:)\S+) ?(?P<name>.*?) ?(?:period ?:|procedure ?:|$)", re.I
)
_PERIOD = re.compile(
    r"\bperiod ?: ?(?P<first>.+?) (?:to|-|through) (?P<last>.+?) ?(?:procedure ?:|$)", re.I
)
_VALUE = re.compile(
    r"(?P<number>[-+(]?\.?\d(?:[\d.,']|e[-+]?\d| (?=\d{3}))*\)?) ?(?P<word>[a-z%]*)(?: .*)?", re.I
)
_NOT_GIVEN = re.compile(
    r"(?:-+|n/?a|none|null|not \w+|missing|unknown|tons?|tonnes?|pct|or more|\(.*\))(?: .*)?|", re.I
)
_MASTER = {
    "opening floor": "opening",
    "closing floor": "closing",
    "weighed throughput": "throughput",
    "tolerance pct": "tolerance_pct",
    "threshold tons": "threshold_tons",
    "threshold pct": "threshold_pct",
}
_PANEL = {
    "inbound tons": "site_inbound",
    "outbound tons": "site_outbound",
    "imbalance pct": "site_imbalance_pct",
    "imbalance": "site_imbalance",
}
_HEADINGS = {
    Field.TICKET: "Ticket",
    Field.DATE: "Date",
    Field.WEIGHT: "Net",
    Field.DIRECTION: "Kind",
    Field.STATUS: "Status",
    Field.REFERENCE: "Ref",
    Field.MEMO: "Memo",
    Field.NOTE: "Note",
}


@dataclass(frozen=True)
class PeriodFile:
    id: str
    station: str
    name: str
    first_day: date
    last_day: date
    unit: Unit  # of its weights
    master: Mapping[str, Figure]
    facilities: Mapping[str, Facility]
    ledger: Ledger
    verbatim: Mapping[int, str]  # by row
    panel: Panel | None
    notes: Sequence[Span]
    ends_early: bool  # nothing follows the ledger


def is_period_file(source: Source, encoding: str) -> bool:
    try:
        head = [folded(line[:200]) for line in islice(lines_of(source, encoding), 60)]
    except UnicodeError:
        raise intake_refusals.NOT_TEXT.error(source.name, encoding=encoding) from None
    return any(
        line.startswith(
            (
                "station and period as",
                "scale ticket ledger as",
                "transfer station tonnage balance file",
            )
        )
        for line in head
    )


def read_period_file(source: Source, encoding: str, layout: Layout) -> PeriodFile:
    sections = sections_of(source, encoding)
    if "ledger" not in sections:
        raise fault(
            source.name, "There is no SCALE TICKET LEDGER section", "Print the file again, whole"
        )
    head = sections[""]
    title, station, period = (_first(pattern, head) for pattern in (_TITLE, _STATION, _PERIOD))
    if not station or not period:
        raise fault(
            source.name,
            "The heading has no line such as “Station: TS-1 Name Period: 2026-07-06 to 2026-07-12”",
            "Add one",
        )
    rows = list(rows_of(sections["ledger"]))
    order = layout.date_order or settle_order(
        [period[0]["first"], period[0]["last"], *(cells[1] for _, cells in rows)], period[1].span
    )
    first_day, last_day = _days(*period, order)
    master = sections.get("master", [])
    unit = _unit(master) or layout.weight_unit or TON
    mark = layout.decimal or _decimal_mark(
        [line.text for line in master] + [cells[2] for _, cells in rows]
    )
    facilities = dict(map(_facility, without_headings(sections.get("facilities", []), "facility")))
    layout = Layout.model_construct(
        weight_unit=unit,
        date_order=order,
        decimal=mark,
        station=station[0]["code"],
        status_codes=layout.status_codes,
        exclude=layout.exclude,
    )
    return PeriodFile(
        id=title[0]["id"] if title else "",
        station=station[0]["code"],
        name=station[0]["name"],
        first_day=first_day,
        last_day=last_day,
        unit=unit,
        master=dict(_figures(master, _MASTER, unit, mark, strict=True)),
        facilities=facilities,
        ledger=_ledger(source, encoding, rows, layout),
        verbatim={row: line.raw.strip() for row, (line, _) in enumerate(rows)},
        panel=_panel(sections.get("panel", []), unit, mark),
        notes=list(station_notes(sections.get("notes", []))),
        ends_early=list(sections)[-1] == "ledger",
    )


def _first(pattern: re.Pattern[str], lines: Sequence[Line]) -> tuple[re.Match[str], Line] | None:
    return next(((match, line) for line in lines if (match := pattern.search(line.text))), None)


def _days(period: re.Match[str], line: Line, order: DateOrder) -> tuple[date, date]:
    first, last = (read_day(period[end], order) for end in ("first", "last"))
    if first is None or last is None or last < first:
        raise fault(
            line.span,
            f"{quoted(period[0])} is not a first and a last day",
            "Write it as 2026-07-06 to 2026-07-12",
        )
    return first, last


def _after(label: str, line: Line) -> str | None:
    return line.text[len(label) :].lstrip(": ") if line.text.lower().startswith(label) else None


def _unit(master: Sequence[Line]) -> Unit | None:
    for line in master:
        if word := _after("tonnage unit", line):
            unit = unit_named(word)
            if unit is None or unit.measures != "mass":
                raise fault(
                    line.span, f"{quoted(word)} is not a unit of weight", "Write ton or tonne"
                )
            return unit
    return None


def _decimal_mark(texts: Sequence[str]) -> DecimalMark:
    """The format has decimals on every figure, so the last mark in a number is the decimal one."""
    marks = [found[-1] for text in texts if (found := re.findall(r"\d([.,])\d", text))]
    return DecimalMark.COMMA if marks.count(",") > marks.count(".") else DecimalMark.POINT


def _figures(
    lines: Sequence[Line], names: Mapping[str, str], unit: Unit, mark: DecimalMark, *, strict: bool
) -> Iterator[tuple[str, Figure]]:
    seen: dict[str, Fraction] = {}
    for line in lines:
        label = next((label for label in names if _after(label, line) is not None), None)
        rest = label and _after(label, line)
        if label is None or rest is None:
            continue
        value = _VALUE.fullmatch(rest)
        number = value and read_number(value["number"], mark)
        if not value or not number or (strict and not 0 <= number.value < 10**9):
            if strict and (value or not _NOT_GIVEN.fullmatch(rest)):
                raise fault(
                    line.span,
                    f"The {label} is {quoted(rest)}, which is not a number of zero or more",
                    "Correct it",
                )
            continue
        if seen.setdefault(label, Fraction(number.value)) != number.value and strict:
            raise fault(line.span, f"The {label} is given twice, differently", "Keep one")
        written = unit_named(value["word"].replace("cubic", "yard"))
        if (
            strict
            and written
            and written.measures != ("ratio" if label.endswith("pct") else "mass")
        ):
            raise fault(
                line.span,
                f"The {label} is {quoted(rest)}, which is in the wrong kind of unit",
                "Correct it",
            )
        own = (
            PERCENT if label.endswith("pct") else written if written in (POUND, KILOGRAM) else unit
        )
        quantity = Quantity(Fraction(number.value), own or unit)
        yield names[label], Figure.given(names[label], quantity, Read(line.span))


def _panel(lines: Sequence[Line], unit: Unit, mark: DecimalMark) -> Panel | None:
    figures = dict(_figures(lines, _PANEL, unit, mark, strict=False))
    status = next(filter(None, (_after("status", line) for line in lines)), "")
    return Panel(figures, status.upper()) if figures or status else None


def _facility(line: Line) -> tuple[str, Facility]:
    code, *words = line.text.split()
    last = folded(words[-1]) if words else ""
    if last in tuple(Disposition):
        return code, Facility(code, " ".join(words[:-1]), Disposition(last))
    return code, Facility(code, " ".join(words))


def _ledger(
    source: Source, encoding: str, rows: Sequence[tuple[Line, list[str]]], layout: Layout
) -> Ledger:
    columns = {
        heading: Column.of(cells[n] for _, cells in rows)
        for n, heading in enumerate(_HEADINGS.values())
    }
    lines = np.array([line.span.line for line, _ in rows], np.int32)
    grid = Grid(source, list(columns.values()), lines, encoding=encoding)
    table = Table(
        grid, columns, np.arange(len(rows)), repeated(False, len(rows), bool), heading_row=None
    )
    ledger = read_tickets(
        table, {field: [heading] for field, heading in _HEADINGS.items()}, layout
    ).ledger
    # Among weights that all have decimals, 280,500 is a slip, and not 280,500 tons.
    slips = columns["Net"].convert(re.compile(r"\d{1,3},\d{3}").fullmatch, bool)
    if layout.decimal is DecimalMark.POINT and layout.weight_unit not in (POUND, KILOGRAM):
        slips &= ~ledger.memo.convert(re.compile(r"\b(?:lbs?|pounds?|kgs?)\b", re.I).search, bool)
        units = np.where(slips, UNREADABLE, ledger.weight.units)
        ledger = replace(ledger, weight=replace(ledger.weight, units=units))
    outbound = ledger.direction == Direction.OUTBOUND
    facility = Column.of(
        ref if is_out else "" for ref, is_out in zip(ledger.reference, outbound, strict=True)
    )
    # A memo starts with the material: "green waste, 34 ctr at 8.250 ton per ctr".
    material = ledger.memo.map(
        lambda memo: re.split(r"[,;]| (?=\d)", memo)[0][:40] if memo[:1].isalpha() else ""
    )
    unreadable = ledger.ticket.is_blank() * np.uint8(Mark.UNREADABLE)
    return replace(ledger, facility=facility, material=material, marks=ledger.marks | unreadable)
