"""A closing's report: the month, the month before, the year to date, and then each station."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal

from workings.calculators.tonnage.closing import months
from workings.calculators.tonnage.closing.closed import size
from workings.calculators.tonnage.closing.statement import (
    Adjustment,
    Line,
    Statement,
    YearToDate,
    total,
)
from workings.calculators.tonnage.engine.case import Case
from workings.calculators.tonnage.report import overview, wording
from workings.calculators.tonnage.report.attention import attention
from workings.calculators.tonnage.report.document import document as balance_document
from workings.core.archive import Issued
from workings.core.documents import (
    ATTENTION,
    Banner,
    Block,
    Document,
    Medium,
    Paragraph,
    Point,
    Points,
    Section,
    Table,
    Tone,
)
from workings.core.results import Cell, Run
from workings.core.text import counted, listed, quoted

_Row = tuple[str, str, str, Decimal | None, Decimal | None, Decimal | None, str]
_COLUMNS = ("Period", "Station", "Unit", "Inbound", "Outbound", "Imbalance", "Verdict")
_MOST_TICKETS = {Medium.SCREEN: 6, Medium.PAGE: 200}
_PRIOR, _TO_DATE = "Prior-period line", "Year to date"


def document(report: Issued, runs: Sequence[Run[Case]], medium: Medium) -> Document:
    statement, results = Statement.of(report), [run.result for run in runs]
    title, name = "Tonnage closing", months.in_words(statement.month)
    if medium is Medium.TABLE:
        return Document(title, name, [Section("", [Table(_COLUMNS, list(_rows(statement)))])])
    verdict = wording.banner(results[0]) if len(runs) == 1 else overview.banner(results)
    gaps = [Points([Point(gap, Tone.BAD) for gap in statement.gaps])] * bool(statement.gaps)
    sections = [
        Section("", [_standing(report), verdict]),
        Section(ATTENTION, [*gaps, *attention(results, (), medium)]),
        *_totals(statement),
        *_tickets("Changed since this month was closed", statement.restated, medium),
        *_tickets(
            "Changed in earlier months since they were closed", statement.prior_period, medium
        ),
    ]
    footer = ""
    if medium is not Medium.SCREEN:
        balance = balance_document(runs, (), medium)
        rest = [section for section in balance.sections[1:] if section.title != ATTENTION]
        sections += [
            Section(
                f"The balance of {name}", [Paragraph(balance.subtitle, quiet=True)], is_chapter=True
            ),
            *rest,
        ]
        footer = balance.footer + f" Report {report.id}." * bool(report.id)
    return Document(title, name, [section for section in sections if section.blocks], footer)


def _standing(report: Issued) -> Banner:
    if not (report.id and report.at):
        stands = f" Report {report.supersedes[:8]} still stands." * bool(report.supersedes)
        return Banner("DRAFT", f"Nothing is frozen.{stands}", Tone.WARN)
    text = f"By {report.author}, on {report.at:%Y-%m-%d}, as report {report.id[:8]}."
    text += f" It supersedes {report.supersedes[:8]}." * bool(report.supersedes)
    text += f" The reason: {quoted(report.reason, len(report.reason))}" * bool(report.reason)
    return Banner("RESTATED" if report.supersedes else "CLOSED", text, Tone.PLAIN)


def _rows(statement: Statement) -> Iterator[_Row]:
    before = months.before(statement.month)
    yield from (_line(line.month, line) for line in statement.stations)
    yield from (_line("As it was closed", line) for line in statement.superseded)
    yield from (_line(line.month, line) for line in statement.earlier if line.month == before)
    for year in statement.year_to_date:
        tons = (
            year.prior_period_inbound_tons,
            year.prior_period_outbound_tons,
            year.prior_period_imbalance_tons,
        )
        if any(tons):
            yield _PRIOR, year.title, year.unit, *tons, ""
    for year in statement.year_to_date:
        yield (
            _TO_DATE,
            year.title,
            year.unit,
            year.inbound_tons,
            year.outbound_tons,
            year.imbalance_tons,
            "",
        )


def _line(period: str, line: Line) -> _Row:
    verdict = (line.verdict or "withheld") + " (prov.)" * line.provisional
    return (
        period,
        line.title,
        line.unit,
        line.inbound_tons,
        line.outbound_tons,
        line.imbalance_tons,
        verdict,
    )


def _totals(statement: Statement) -> Iterator[Section]:
    rows = list(_rows(statement))
    for unit in dict.fromkeys(row[2] for row in rows):
        its = [row for row in rows if row[2] == unit]
        is_one_station = len({row[1] for row in its}) == 1
        lines = [
            line
            for period in dict.fromkeys(row[0] for row in its)
            for line in _period([row for row in its if row[0] == period])
        ]
        shown = [n for n in range(len(_COLUMNS)) if n != 2 and not (n == 1 and is_one_station)]
        table = Table(
            [_COLUMNS[n] for n in shown],
            [[line[n] for n in shown] for line in lines],
            has_total=True,
        )
        years = [year for year in statement.year_to_date if year.unit == unit]
        whose = f" at {its[0][1]}" if is_one_station and its[0][1] else ""
        yield Section(f"Totals{whose}, in {unit}s", [table, *_notes(statement, years)])


def _period(rows: Sequence[_Row]) -> Iterator[Sequence[Cell]]:
    period = rows[0][0]
    name = months.in_words(period) if period[0].isdigit() else period
    yield from ((name if row is rows[0] else "", *row[1:]) for row in rows)
    if len(rows) > 1:
        tons = (total(column) for column in zip(*(row[3:6] for row in rows), strict=True))
        yield "", "All stations", "", *tons, ""


def _notes(statement: Statement, years: Sequence[YearToDate]) -> Iterator[Block]:
    covered = sorted({month for year in years for month in year.months})
    names = listed(f"{months.first_day(month):%B}" for month in covered)
    notes = [f"The year to date is of {names}."] * bool(covered)
    notes += [
        f"{year.title} is in only {len(year.months)} of them."
        for year in years
        if len(year.months) < len(covered)
    ]
    before = months.before(statement.month)
    if not any(line.month == before for line in statement.earlier):
        notes.append(f"{months.in_words(before)} was not closed.")
    yield Paragraph(" ".join(notes), quiet=True)


def _tickets(title: str, adjustments: Sequence[Adjustment], medium: Medium) -> Iterator[Section]:
    if not adjustments:
        return
    shown = sorted(adjustments, key=size, reverse=True)[: _MOST_TICKETS.get(medium)]
    columns: dict[str, list[Cell]] = {
        "Station": [it.station for it in shown],
        "Day": [it.day or it.month for it in shown],
        "Ticket": [it.ticket for it in shown],
        "Change": [f"{it.kind}: {it.detail}" for it in shown],
        "Inbound": [it.inbound_tons or "" for it in shown],
        "Outbound": [it.outbound_tons or "" for it in shown],
        "Imbalance": [it.imbalance_tons or "" for it in shown],
    }
    if len(set(columns["Station"])) == 1 and medium is not Medium.WORKBOOK:
        del columns["Station"]
    if medium is not Medium.SCREEN:
        columns["Where"] = [it.where for it in shown]
    kinds = listed(
        f"{count:,} {kind}" for kind, count in Counter(it.kind for it in adjustments).items()
    )
    rest = f" The workbook has the other {len(adjustments) - len(shown):,}." * (
        len(shown) < len(adjustments)
    )
    blocks: list[Block] = [
        Table(list(columns), list(zip(*columns.values(), strict=True))),
        Paragraph(f"{counted(len(adjustments), 'change')}: {kinds}.{rest}", quiet=True),
    ]
    yield Section(title, blocks, sheet="Changes")
