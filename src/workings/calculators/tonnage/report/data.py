"""The tables for a spreadsheet: one line for each period, and the sheets of the workbook."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from workings.calculators.tonnage.engine.case import Case
from workings.calculators.tonnage.engine.listing import OURS, source_heading, tickets_of
from workings.calculators.tonnage.engine.tally import tally_of
from workings.calculators.tonnage.engine.totals import MEASURES
from workings.core.documents import Section, Table
from workings.core.results import Cell, Result, Run
from workings.reports import parts

_WORDS = (
    "period_id",
    "station",
    "from",
    "to",
    "unit",
    "verdict",
    "provisional",
    "unaccounted_side",
)
_NUMBERS = (
    *("opening_tons", "inbound_tons", "outbound_tons", "closing_tons", "accepted_movement_tons"),
    *("throughput_tons", "imbalance_tons", "imbalance_pct", "disposal_tons", "recovery_tons"),
    *("unclassified_tons", "diversion_pct"),
)
_LISTS = (
    "imbalance_low_tons",
    "imbalance_high_tons",
    "possible_verdicts",
    "cites",
    "review",
    "findings",
    "refusals",
    "id",
)
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,11})(?:\.\d{1,9})?")
_PERIOD = ("Station", "From")


def answers(results: Sequence[Result]) -> Table:
    return Table((*_WORDS, *_NUMBERS, *_LISTS), [tuple(_answer(result)) for result in results])


def _answer(result: Result) -> Iterator[Cell]:
    answer = result.answer
    for key in _WORDS:
        yield str(answer[key]).lower() if isinstance(answer[key], bool) else answer[key]
    for text in (
        *(answer[key] for key in _NUMBERS),
        *(answer["imbalance_range_tons"] or (None, None)),
    ):
        yield text and Decimal(text)
    yield "; ".join(answer["possible_verdicts"])
    yield "; ".join(
        f"{c['ticket_id'] or c['where']} {c['rule']} {c['reason']}" for c in answer["cites"]
    )
    yield "; ".join(
        f"{item['ticket_id'] or item['where']}: {item['why']}" for item in answer["review"]
    )
    yield "; ".join(f"{finding.code} ({finding.count})" for finding in result.findings)
    yield "; ".join(refusal.code for refusal in result.refusals)
    yield result.id


def sheets(runs: Sequence[Run[Case]]) -> Iterator[Section]:
    results = [run.result for run in runs]

    def sheet(
        name: str, columns: Sequence[str], rows: Callable[[Result], Iterable[Sequence[Cell]]]
    ) -> Section:
        lines = ((*_period(result), *row) for result in results for row in rows(result))
        return Section(name, [Table((*_PERIOD, *columns), lines)], sheet=name)

    yield Section("Periods", [answers(results)], sheet="Periods")
    yield Section("Tickets", [_tickets(runs)], sheet="Tickets")
    yield sheet(
        "Review",
        ("Ticket", "Where", "Why", "Note", "Read as", "Tons at stake", "Changes the verdict"),
        _review,
    )
    yield sheet(
        "Findings", parts.FINDING_COLUMNS, lambda result: parts.finding_rows(result.findings)
    )
    yield sheet("Cites", ("Ticket", "Where", "Rule", "Reason", "Row"), _cites)
    yield sheet(
        "Bridge",
        ("Cause", "Rows", "Inbound", "Outbound", "Imbalance, or in less out"),
        _rows_of("bridge"),
    )
    yield sheet("Totals", ("By", "Name", *MEASURES), _totals)
    for name in ("destination", "calendar"):
        if first := next((r.breakdowns[name] for r in results if name in r.breakdowns), None):
            yield sheet(name.capitalize(), first.columns, _rows_of(name))
    yield sheet("Figures", parts.FIGURE_COLUMNS, lambda result: parts.figure_rows(result.figures))


def _period(result: Result) -> tuple[Cell, Cell]:
    first_day = result.answer["from"]
    return result.answer["station"], first_day and date.fromisoformat(first_day)


def _rows_of(name: str) -> Callable[[Result], Iterable[Sequence[Cell]]]:
    return lambda result: result.breakdowns[name].rows if name in result.breakdowns else ()


def _totals(result: Result) -> Iterator[Sequence[Cell]]:
    for breakdown in result.breakdowns.values():
        if breakdown.columns[1:] == MEASURES:
            yield from ((breakdown.columns[0], *row) for row in breakdown.rows)


def _review(result: Result) -> Iterator[Sequence[Cell]]:
    for item in result.answer["review"]:
        words = (item[key] for key in ("ticket_id", "where", "why", "note", "reading"))
        yield (
            *words,
            item["tons_at_stake"] and Decimal(item["tons_at_stake"]),
            "yes" if item["changes_verdict"] else "no",
        )


def _cites(result: Result) -> Iterator[Sequence[Cell]]:
    for cite in result.answer["cites"]:
        yield [cite[key] for key in ("ticket_id", "where", "rule", "reason", "line")]


def _tickets(runs: Sequence[Run[Case]]) -> Table:
    headings = list(dict.fromkeys(source_heading(h) for run in runs for h in run.case.ledger.cells))

    def rows() -> Iterator[Sequence[Cell]]:
        for run in runs:
            period, weights = _period(run.result), _weight_headings(run.case)
            for ticket in tickets_of(tally_of(run.case, run.choices)):
                own = (_original(ticket, heading, weights) for heading in headings)
                yield *own, *(ticket[name] for name in OURS), *period

    return Table((*headings, *OURS, "Period's station", "Period from"), rows())


def _weight_headings(case: Case) -> set[str]:
    """Those whose cells, where they are plain numbers, mean the same to a spreadsheet."""
    taken = [
        t
        for book in case.ledger.books
        for t in book.taken
        if t.field in ("weight", "gross", "tare")
    ]
    return {t.heading for t in taken} - {t.heading for t in taken if "comma" in t.how}


def _original(ticket: Mapping[str, Cell], heading: str, weights: set[str]) -> Cell:
    cell: Any = ticket.get(heading)
    return Decimal(cell) if heading in weights and cell and _PLAIN_NUMBER.fullmatch(cell) else cell
