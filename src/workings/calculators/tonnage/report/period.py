"""The report on one period."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from workings.calculators.tonnage.engine.case import Case
from workings.calculators.tonnage.report import wording
from workings.calculators.tonnage.report.attention import attention, notices
from workings.core.documents import (
    ATTENTION,
    Block,
    Medium,
    Paragraph,
    Point,
    Points,
    Section,
    Step,
    Table,
    Waterfall,
)
from workings.core.findings import Instance
from workings.core.refusals import Refusal
from workings.core.results import Breakdown, Result, Run
from workings.reports import parts

_LINES_ON_A_PAGE = 40
_LINES_ON_SCREEN = 4
_LINES_ASKED_FOR = 15


def on_screen(run: Run[Case]) -> Iterator[Section]:
    result, unit = run.result, run.result.answer["unit"]
    yield Section("", [wording.banner(result)])
    yield Section(ATTENTION, attention([result], (), Medium.SCREEN))
    yield Section(f"Balance, in {unit}s", _balance(result))
    bridge = result.breakdowns.get("bridge")
    if bridge and len(bridge.rows) > 2 and result.verdict:
        yield Section(bridge.title, [_bridge_chart(bridge, unit)])
    yield from totals_on_screen(result.breakdowns, with_material=result.verdict is None)
    in_brief = [*wording.diversion([result]), wording.accounting([result])]
    yield Section("", [*notices([result], Medium.SCREEN), *in_brief])


def totals_on_screen(
    breakdowns: Mapping[str, Breakdown], *, with_material: bool
) -> Iterator[Section]:
    """Those that were asked for, or else, if there is room, those by material."""
    asked = [
        b
        for name, b in breakdowns.items()
        if name.startswith("by ") or name in ("destination", "calendar")
    ]
    for breakdown in asked:
        yield Section(breakdown.title, parts.as_table(breakdown, _LINES_ASKED_FOR))
    if with_material and not asked and "material" in breakdowns:
        yield Section("", parts.as_table(breakdowns["material"], _LINES_ON_SCREEN))


def on_a_page(
    run: Run[Case], refused: Sequence[Refusal], *, as_chapter: bool = False
) -> Iterator[Section]:
    result, unit = run.result, run.result.answer["unit"]
    yield Section(
        result.subject if as_chapter else "", [wording.banner(result)], is_chapter=as_chapter
    )
    yield Section(ATTENTION, attention([result], refused, Medium.PAGE))
    yield Section(f"Balance, in {unit}s", [*_balance(result), *wording.diversion([result])])
    yield Section("Beside the site system's panel", _beside_the_panel(run))
    bridge = result.breakdowns.get("bridge")
    if bridge and len(bridge.rows) > 2:
        table = Table(bridge.columns, bridge.rows, has_total=True)
        yield Section(
            bridge.title, [_bridge_chart(bridge, unit), table] if result.verdict else [table]
        )
    yield Section("Tickets treated differently from the ledger", _cites(result))
    brief = ("material", "facility", "day") if as_chapter else ()
    for name, breakdown in result.breakdowns.items():
        if name not in ("bridge", "rows", *brief):
            blocks = parts.as_table(breakdown, _LINES_ON_A_PAGE)
            yield Section(
                f"{breakdown.title}, in {unit}s", [*blocks, Paragraph(breakdown.origin, quiet=True)]
            )
    yield Section(
        "What became of each row", [wording.accounting([result]), *notices([result], Medium.PAGE)]
    )
    yield Section("Limits that we assumed", parts.defaults_blocks(result, unit))
    if not as_chapter:
        yield Section(
            "Where each figure comes from",
            [parts.figure_table(result.figures)],
        )


def _balance(result: Result) -> list[Block]:
    tons = partial(wording.tons, result)
    opening, inbound, outbound = tons("opening"), tons("inbound"), tons("outbound")
    if opening is None or inbound is None or outbound is None:
        return []
    expected, closing, imbalance = opening + inbound - outbound, tons("closing"), tons("imbalance")
    moisture = tons("moisture_deduction")
    steps = [Step("Opening floor", opening, True), Step("Inbound", inbound)]
    steps.append(Step("Outbound, less moisture" if moisture else "Outbound", 0 - outbound))
    steps.append(Step("Should be on the floor", expected, True))
    if closing is not None and imbalance is not None:
        if imbalance != expected - closing:  # the site's own figures, which need not add up
            return []
        steps += [
            Step("Closing floor, as counted", 0 - closing),
            Step("Imbalance", imbalance, True),
        ]
    return [Waterfall(steps, result.answer["unit"])]


def _bridge_chart(bridge: Breakdown, unit: str) -> Waterfall:
    rows: Any = bridge.rows
    steps = [
        Step(label + (f", {count:,}×" if count else ""), gap) for label, count, *_, gap in rows
    ]
    for end in (0, -1):
        steps[end] = Step(rows[end][0], rows[end][-1], is_total=True)
    return Waterfall(steps, unit)


def _beside_the_panel(run: Run[Case]) -> list[Block]:
    panel, figures = run.case.panel, run.result.figures
    if panel is None:
        return []
    names = {
        "inbound": "Inbound",
        "outbound": "Outbound",
        "imbalance": "Imbalance",
        "imbalance_pct": "Imbalance, %",
    }
    sides = (("Site system", "site_", panel.status), ("Ours", "", run.result.verdict))
    rows = [
        (
            who,
            *(
                figures[prefix + name].decimal if prefix + name in figures else None
                for name in names
            ),
            verdict,
        )
        for who, prefix, verdict in sides
    ]
    return [Table(("", *names.values(), "Verdict"), rows, has_total=True)]


def _cites(result: Result) -> list[Block]:
    cites = result.answer["cites"]
    points = [
        Point(
            f"{cite['reason'][0].upper()}{cite['reason'][1:]}",
            details=[Instance(cite["where"], cite["line"])],
            lead=f"{cite['ticket_id'] or 'A row'}, {cite['rule']}",
        )
        for cite in cites[:_LINES_ON_A_PAGE]
    ]
    rest = len(cites) - len(points)
    more = [Paragraph(f"And {rest:,} more, in the workbook.", quiet=True)] if rest else []
    return [Points(points), *more] if cites else []
