"""The report on a consignment."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from workings.calculators.donation.engine.case import Case
from workings.calculators.donation.engine.ledger import Verdict
from workings.calculators.donation.engine.rates import CORRIDOR
from workings.core.documents import (
    ATTENTION,
    Banner,
    Block,
    Document,
    Medium,
    Paragraph,
    Section,
    Step,
    Table,
    Tone,
    Waterfall,
)
from workings.core.exact import fixed, places_of
from workings.core.findings import Level
from workings.core.refusals import Refusal
from workings.core.results import Cell, Result, Run
from workings.core.text import counted, listed, quoted
from workings.core.workbench import WHERE
from workings.reports import parts

TONES: dict[str | None, Tone] = {
    Verdict.LANDS: Tone.GOOD,
    Verdict.BURDENS: Tone.WARN,
    Verdict.ASH: Tone.BAD,
}
LINE_COLUMNS = (WHERE, "Item", "Quantity", "Class", "Unit price", "Declared", "Weight, kg")
_IN_A_TABLE = (
    "route",
    "reading",
    "verdict",
    "declared_usd",
    "landed_usd",
    "handling_usd",
    "net_usd",
    "cash_usd",
    "weight_kg",
)
_FOOTER = (
    "A donor who pays the freight could have given that too. It is taken off the goods, and"
    " not added to the cash."
)


def document(runs: Sequence[Run[Case]], refused: Sequence[Refusal], medium: Medium) -> Document:
    sections = [Section("", [_summary(runs)])] * (medium is Medium.TABLE or len(runs) > 1)
    sections += parts.refused_sections(refused, medium)
    if medium is not Medium.TABLE and (len(runs) == 1 or medium is not Medium.SCREEN):
        sections += (
            it
            for run in runs
            for it in _sections(run, medium, as_chapter=len(runs) > 1)
            if it.blocks
        )
    subtitle = runs[0].result.subject if len(runs) == 1 else counted(len(runs), "manifest")
    return Document("What a donation delivers", subtitle, sections, _FOOTER)


def _summary(runs: Sequence[Run[Case]]) -> Table:
    def cells(run: Run[Case]) -> list[Cell]:
        said = (run.result.answer[key] for key in _IN_A_TABLE)
        return [
            run.case.name,
            "; ".join(run.result.answer["prohibited"]),
            *(
                Decimal(it) if key.endswith(("usd", "kg")) else it
                for key, it in zip(_IN_A_TABLE, said, strict=True)
            ),
        ]

    return Table(("manifest", "prohibited", *_IN_A_TABLE), list(map(cells, runs)))


def _sections(run: Run[Case], medium: Medium, *, as_chapter: bool) -> Iterator[Section]:
    result = run.result
    ledger: Any = result.breakdowns["ledger"]
    yield Section(result.subject * as_chapter, list(_head(result)), is_chapter=as_chapter)
    yield Section(ATTENTION, parts.findings_blocks(result, Level.ATTENTION, "USD", medium))
    steps = [
        Step(label, usd, is_total=not multiplication)
        for label, usd, multiplication, *_ in ledger.rows
    ]
    brief = Table(ledger.columns[:4], [row[:4] for row in ledger.rows], has_total=True)
    yield Section(
        "Ledger, in USD", [brief] if medium is Medium.SCREEN else [Waterfall(steps, "USD"), brief]
    )
    yield Section("For the same money", list(_instead(result)))
    if medium is not Medium.SCREEN:
        sourced = [(row[0], row[4]) for row in ledger.rows if row[4]]
        yield Section(
            "The rates behind each row",
            [Paragraph(f"{label.capitalize()}. {text}", quiet=True) for label, text in sourced],
        )
        yield Section("Manifest", [Table(LINE_COLUMNS, list(lines_of(run.case, "all")))])
        yield Section("Rates that we assumed", parts.defaults_blocks(result, "USD"))
        yield Section("Where each figure comes from", [parts.figure_table(result.figures)])
    yield Section("", parts.findings_blocks(result, Level.NOTICE, "USD", medium))


def _head(result: Result) -> Iterator[Block]:
    answer, figures = result.answer, result.figures
    if answer["prohibited"]:
        yield Banner(
            "CANNOT BE ACCEPTED",
            f"It holds {listed(map(quoted, answer['prohibited']), most=4)}.",
            Tone.BAD,
        )
    text = (
        f"Of {figures['declared']} declared, {figures['net']} is delivered"
        f" ({figures['efficiency_pct']})."
    )
    if result.verdict == Verdict.ASH:
        text = (
            f"Of {figures['declared']} declared, nothing is delivered: it costs the response"
            f" {_usd(answer['net_usd'].lstrip('-'))}."
        )
    ends = [
        f"{_usd(answer[f'{end}_net_usd'])} ({answer[f'{end}_verdict']})"
        for end in ("harsh", "generous")
    ]
    text += f" The harsh reading gives {ends[0]}, and the generous {ends[1]}."
    text += f" The journey takes {counted(answer['days'], 'day')}." if answer["days"] else ""
    yield Banner(answer["verdict"], text, TONES[result.verdict])
    if not answer["corridor"]:
        yield Paragraph(
            f"This is our default corridor, {CORRIDOR} in Nepal, whose freight rates date"
            " from 2009. For your own, add --corridor."
        )
    elif answer["default_rates"]:
        yield Paragraph(
            "Where your corridor gives no rate, that of our default corridor in Nepal was used."
        )


def _instead(result: Result) -> Iterator[Block]:
    figures, better = result.figures, result.answer["alternatives"]
    multiple = (
        f" That is {figures['cash_multiple']} as much as the goods."
        if "cash_multiple" in figures
        else ""
    )
    yield Paragraph(f"Given as cash, {figures['cash']} would arrive.{multiple}")
    if "appeal_shares" in figures and figures["appeal_shares"].decimal:
        yield Paragraph(
            f"Handling costs {figures['handling']}, which is"
            f" {figures['appeal_shares'].decimal:,f} times the appeal's budget for one"
            " person."
        )
    rows = [
        (
            it["label"],
            it["quantity"],
            Decimal(it["net_usd"]),
            Decimal(it["gain_usd"]),
            it["verdict"],
        )
        for it in better
    ]
    yield (
        Table(("Send instead", "Quantity", "Delivers", "Gain", "Verdict"), rows)
        if rows
        else Paragraph("Nothing else on the appeal would deliver more.")
    )


def _usd(text: str) -> str:
    return f"{Decimal(text):,f} USD"


def lines_of(case: Case, selection: str) -> Iterator[tuple[Cell, ...]]:
    for line in case.lines_in(selection):
        money = (
            fixed(it, places_of(it, least=2, most=4)) for it in (line.item.price, line.declared)
        )
        yield (
            str(line.span),
            line.item.label,
            line.quantity,
            str(line.item.kind),
            *money,
            fixed(line.kg, 3),
        )
