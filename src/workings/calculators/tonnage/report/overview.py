"""The report on many periods, or many stations."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import groupby
from typing import Any

from workings.calculators.tonnage.engine.totals import MEASURES
from workings.calculators.tonnage.engine.verdicts import Verdict
from workings.calculators.tonnage.report import wording
from workings.calculators.tonnage.report.attention import attention, notices
from workings.calculators.tonnage.report.period import totals_on_screen
from workings.calculators.tonnage.report.wording import tons, total_tons
from workings.core.documents import (
    ATTENTION,
    BandChart,
    Banner,
    Block,
    Mark,
    Medium,
    Section,
    Table,
)
from workings.core.refusals import Refusal
from workings.core.results import Breakdown, Cell, Result
from workings.core.text import counted, listed
from workings.reports import parts

_PERIODS_ON_SCREEN = 8
_STRIPS_ON_SCREEN = 3
_GRAVITY = (
    Verdict.TICKETS_BROKEN,
    Verdict.ESCALATE,
    Verdict.OUTBOUND_SHORT,
    Verdict.INBOUND_SHORT,
    None,
    Verdict.BALANCED,
)


def on_screen(results: Sequence[Result]) -> Iterator[Section]:
    yield Section("", [banner(results)])
    yield Section(ATTENTION, attention(results, (), Medium.SCREEN))
    gravest = sorted(range(len(results)), key=lambda n: _gravity(results[n]))[:_PERIODS_ON_SCREEN]
    blocks: list[Block] = [periods([results[n] for n in sorted(gravest)], results, Medium.SCREEN)]
    title = "Periods"
    if len(gravest) < len(results):
        title = f"The {len(gravest)} periods that most need a look"
        charts = list(_charts(results))
        blocks += [chart for _, chart in charts] if len(charts) <= _STRIPS_ON_SCREEN else []
    yield Section(f"{title}{_in_unit(results)}", blocks)
    yield from totals_on_screen(
        _added_up(results), with_material=len(results) <= _PERIODS_ON_SCREEN // 2
    )
    in_brief = [*wording.diversion(results), wording.accounting(results)]
    yield Section("", [*notices(results, Medium.SCREEN), *in_brief])


def on_a_page(
    results: Sequence[Result], refused: Sequence[Refusal], medium: Medium
) -> Iterator[Section]:
    yield Section("", [banner(results)])
    yield Section(ATTENTION, attention(results, refused, medium))
    if medium is Medium.PAGE:
        for station, chart in _charts(results):
            yield Section(f"Imbalance at {station}" if station else "Imbalance", [chart])
    table = periods(results, results, medium)
    yield Section(f"Periods{_in_unit(results)}", [table, *wording.diversion(results)])
    for name, breakdown in _added_up(results).items():
        if name != "day":
            yield Section(f"{breakdown.title}{_in_unit(results)}", parts.as_table(breakdown, 40))
    yield Section("What became of each row", [wording.accounting(results)])


def banner(results: Sequence[Result]) -> Banner:
    verdicts = Counter(result.verdict for result in results)
    worst = min(verdicts, key=_GRAVITY.index)
    counts = [f"{verdicts[v]:,} {v or 'with no verdict'}" for v in _GRAVITY if verdicts[v]]
    provisional = sum(result.answer["provisional"] for result in results)
    defaults = any(result.verdict and result.answer["default_limits"] for result in results)
    text = f"Of {counted(len(results), 'period')}, {listed(counts)}"
    text += ", against default limits." if defaults else "."
    if provisional:
        text += f" {provisional:,} {'is' if provisional == 1 else 'are'} provisional."
    return Banner(worst or wording.NO_VERDICT, text, wording.TONES[worst])


def periods(shown: Sequence[Result], every: Sequence[Result], medium: Medium) -> Table:
    """A line for each of `shown`, and the total of `every` if they share a unit."""
    one_unit = bool(_in_unit(every))
    columns: dict[str, list[Cell]] = {
        "Station": [result.answer["station"] for result in shown],
        "From": [_day(result.answer["from"]) for result in shown],
        "To": [_day(result.answer["to"]) for result in shown],
        "Unit": [None if one_unit else result.answer["unit"] for result in shown],
    }
    if len({result.answer["station"] for result in every}) == 1:
        del columns["Station"]
    elif medium is Medium.SCREEN:
        del columns["To"]
    summed = {"Inbound": "inbound", "Outbound": "outbound", "Imbalance": "imbalance"}
    for title, name in (*summed.items(), ("%", "imbalance_pct")):
        columns[title] = [tons(result, name) for result in shown]
    columns["As ticketed"] = [_beside(result, "as_ticketed") for result in shown]
    if medium is not Medium.SCREEN:
        columns["On scale weights"] = [_beside(result, "on_scale_weights") for result in shown]
    columns["Verdict"] = [
        (r.verdict or "withheld") + " (prov.)" * r.answer["provisional"] for r in shown
    ]
    columns = {
        title: cells for title, cells in columns.items() if any(cell is not None for cell in cells)
    }
    rows = [list(row) for row in zip(*columns.values(), strict=True)]
    if one_unit:
        total = [total_tons(every, summed[title]) if title in summed else "" for title in columns]
        rows.append([total[0] or f"All {len(every):,}", *total[1:]])
    return Table(list(columns), rows, has_total=one_unit)


def _beside(result: Result, key: str) -> str | None:
    """The other imbalance, with its verdict where that differs."""
    other = result.answer[key]
    if not (other and other["verdict"]):
        return None
    verdict = other["verdict"] if other["verdict"] != result.verdict else ""
    return f"{other['imbalance_tons'] or ''} {verdict}".strip()


def _day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None


def _in_unit(results: Sequence[Result]) -> str:
    units = {result.answer["unit"] for result in results}
    return f", in {units.pop()}s" if len(units) == 1 else ""


def _gravity(result: Result) -> tuple[int, bool, Decimal]:
    short = result.verdict in (Verdict.OUTBOUND_SHORT, Verdict.INBOUND_SHORT)
    rank = _GRAVITY.index(Verdict.INBOUND_SHORT if short else result.verdict)
    return rank, not result.answer["provisional"], -abs(tons(result, "imbalance") or Decimal())


def _charts(results: Sequence[Result]) -> Iterator[tuple[str, BandChart]]:
    for (station, unit), group in groupby(
        results, lambda r: (r.answer["station"], r.answer["unit"])
    ):
        marks = [
            Mark(
                r.answer["from"] or "",
                tons(r, "imbalance"),
                tons(r, "tolerance"),
                wording.TONES[r.verdict],
            )
            for r in group
        ]
        if sum(mark.value is not None for mark in marks) > 1:
            legend = f"Imbalance in {unit}s, by first day. The green band is the tolerance"
            legend += "; × is no balance." if any(mark.value is None for mark in marks) else "."
            yield station or "", BandChart(marks, unit, legend)


def _added_up(results: Sequence[Result]) -> dict[str, Breakdown]:
    if not _in_unit(results):
        return {}
    names = dict.fromkeys(name for result in results for name in result.breakdowns)
    totals = {}
    for name in (name for name in names if name not in ("bridge", "rows", "day")):
        tables = [result.breakdowns[name] for result in results if name in result.breakdowns]
        if name == "calendar":
            labelled = (_calendar_rows(result) for result in results if name in result.breakdowns)
            rows = tuple(dict.fromkeys(row for its_rows in labelled for row in its_rows))
            totals[name] = replace(tables[0], columns=("Station", *tables[0].columns), rows=rows)
            continue
        total: Any = parts.added_up(tables)
        if total.columns[1:] == MEASURES:
            total = replace(total, rows=tuple(sorted(total.rows, key=lambda row: -row[2] - row[4])))
        totals[name] = total
    return totals


def _calendar_rows(result: Result) -> list[tuple[Cell, ...]]:
    return [(result.answer["station"], *row) for row in result.breakdowns["calendar"].rows]
