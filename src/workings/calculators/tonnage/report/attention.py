"""What needs a person, gravest first, for one period or for many."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from workings.calculators.tonnage.engine.balance import gravest_first
from workings.core.documents import Block, Medium, Paragraph, Point, Points, Tone
from workings.core.findings import Finding, Instance, Level, merged
from workings.core.refusals import Refusal
from workings.core.results import Result
from workings.core.text import listed, quoted
from workings.reports import parts

_EXAMPLES = {Medium.SCREEN: 3, Medium.PAGE: 10, Medium.WORKBOOK: 0}
_MOST_ON_SCREEN = {Level.ATTENTION: 5, Level.NOTICE: 3}


def attention(results: Sequence[Result], refused: Sequence[Refusal], medium: Medium) -> list[Block]:
    examples = _EXAMPLES[medium]
    withheld = [refusal for result in results for refusal in result.refusals]
    points = [
        *parts.refusal_points(refused, examples or 1),
        *parts.refusal_points(withheld, examples if _only_some(results) else 0),
        *_review(results, medium),
    ]
    return _with_findings(points, results, Level.ATTENTION, medium)


def _only_some(results: Sequence[Result]) -> bool:
    """Whether it matters which periods a refusal is about."""
    return len({tuple(r.code for r in result.refusals) for result in results}) > 1


def notices(results: Sequence[Result], medium: Medium) -> list[Block]:
    return _with_findings([], results, Level.NOTICE, medium)


def _with_findings(
    points: list[Point], results: Sequence[Result], level: Level, medium: Medium
) -> list[Block]:
    findings = [(finding, unit) for finding, unit in _findings(results) if finding.level is level]
    shown = findings[: _MOST_ON_SCREEN[level]] if medium is Medium.SCREEN else findings
    examples = _EXAMPLES[medium] if level is Level.ATTENTION else min(_EXAMPLES[medium], 3)
    points = points + [parts.finding_point(finding, unit, examples) for finding, unit in shown]
    blocks: list[Block] = [Points(points)] if points else []
    if rest := findings[len(shown) :]:
        names = (f"{f.code.partition('.')[2].replace('-', ' ')} ({f.count:,})" for f, _ in rest)
        blocks.append(Paragraph(f"Also, in the full report: {listed(names)}.", quiet=True))
    return blocks


def _findings(results: Sequence[Result]) -> list[tuple[Finding, str]]:
    units = dict.fromkeys(result.answer["unit"] for result in results)
    found = [
        (finding, unit)
        for unit in units
        for finding in merged(f for r in results if r.answer["unit"] == unit for f in r.findings)
    ]
    return sorted(found, key=lambda pair: gravest_first(pair[0]))


def _review(results: Sequence[Result], medium: Medium) -> Iterator[Point]:
    items = [
        (item, result.answer["unit"]) for result in results for item in result.answer["review"]
    ]
    if not items:
        return
    items.sort(
        key=lambda pair: (not pair[0]["changes_verdict"], -Decimal(pair[0]["tons_at_stake"] or 0))
    )
    turning = sum(item["changes_verdict"] for item, _ in items)
    which = f" {turning:,} could alone change a verdict." if turning else ""
    # On a screen, an item with no note is left to the finding that lists its row.
    shown = [
        (i, u) for i, u in items if medium is not Medium.SCREEN or i["note"] or i["changes_verdict"]
    ]
    details = [Instance(i["where"], _to_review(i, unit)) for i, unit in shown[: _EXAMPLES[medium]]]
    text = f"The figures use the likeliest reading.{which}"
    yield Point(
        text, Tone.WARN, details, len(items) - len(details), lead=f"{len(items):,} to review:"
    )


def _to_review(item: dict[str, Any], unit: str) -> str:
    stake = f"{Decimal(item['tons_at_stake']):,f} {unit}" if item["tons_at_stake"] else ""
    note = quoted(item["note"], 300) if item["note"] else ""
    return ", ".join(filter(None, (item["ticket_id"], stake, note, item["why"])))
