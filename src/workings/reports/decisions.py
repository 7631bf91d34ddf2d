"""What people decided, on any calculator's report. Waivers and lapsed decisions stand apart."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from workings.core.decisions import Act, Decided, Decision, Effect
from workings.core.documents import (
    ATTENTION,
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
from workings.core.findings import Instance
from workings.core.results import Cell, Result
from workings.core.text import counted, listed, quoted

_Made = tuple[Result, Decided]
_ON_SCREEN, _ON_A_PAGE = 3, 200
_SHEET = "Decisions"
_LAPSED = "the row or note has changed, or is gone, so it no longer applies"


def with_decisions(document: Document, results: Sequence[Result], medium: Medium) -> Document:
    made = [(result, decided) for result in results for decided in result.decisions]
    if not made or medium is Medium.TABLE:
        return document
    made.sort(key=lambda pair: _largest_first(pair[1].effect))
    ours = [Section("Decisions", list(_summary(results, made)))]
    if medium is not Medium.SCREEN:
        ours += _tables(made, medium, with_subject=len(results) > 1)
    sections = list(document.sections)
    after = next((n for n, section in enumerate(sections[:2]) if section.title == ATTENTION), 0) + 1
    return replace(document, sections=[*sections[:after], *ours, *sections[after:]])


def effect_in_words(effect: Effect, unit: str) -> str:
    moved = f"{effect.change:+,f} {unit}" if effect.change else ""
    turned = f"{effect.was or 'no verdict'} → {effect.now or 'no verdict'}" * (
        effect.was != effect.now
    )
    return ", ".join(filter(None, (moved, turned))) or "no change"


def original_of(decision: Decision) -> str:
    return " ".join(filter(None, (decision.original, decision.note and quoted(decision.note, 500))))


def _largest_first(effect: Effect | None) -> tuple[bool, bool, Decimal]:
    return (
        effect is None,
        not (effect and effect.is_large),
        -abs((effect.change if effect else None) or Decimal()),
    )


def _summary(results: Sequence[Result], made: Sequence[_Made]) -> Iterator[Block]:
    standing = {d.decision.number: d.decision for _, d in made if not d.has_lapsed}.values()
    if standing:
        acts = Counter(decision.act for decision in standing)
        who = listed(dict.fromkeys(decision.choice.by for decision in standing), most=4)
        what = listed(f"{count:,} to {act}" for act, count in acts.items())
        text = f"{counted(len(standing), 'decision')} by {who}: {what}."
        if len(results) == 1 and (in_all := results[0].decided_in_all):
            text += f" In all: {effect_in_words(in_all, results[0].unit)}."
        yield Paragraph(text)
    large = [pair for pair in made if pair[1].effect and pair[1].effect.is_large]
    points = [
        _point("large:", "A person's change moves the answer far, or turns it.", large),
        *_large_together(results),
        _point(
            "waived:",
            "A waiver does not supply what was missing.",
            [p for p in made if _is_waiver(p[1])],
        ),
        _point("lapsed:", f"{_LAPSED.capitalize()}.", [p for p in made if p[1].has_lapsed]),
    ]
    if points := [point for point in points if point.details]:
        yield Points(points)


def _point(lead: str, text: str, made: Sequence[_Made]) -> Point:
    details = [
        Instance(
            "", str(d.decision) + (f" ({effect_in_words(d.effect, r.unit)})" if d.effect else "")
        )
        for r, d in made[:_ON_SCREEN]
    ]
    return Point(text, Tone.WARN, details, len(made) - len(details), lead=f"{len(made):,} {lead}")


def _large_together(results: Sequence[Result]) -> Iterator[Point]:
    for result in results:
        in_all = result.decided_in_all
        if (
            in_all
            and in_all.is_large
            and not any(d.effect and d.effect.is_large for d in result.decisions)
        ):
            detail = Instance(result.subject, effect_in_words(in_all, result.unit))
            yield Point(
                "No one change is large, but their sum is.",
                Tone.WARN,
                [detail],
                lead="Large together:",
            )


def _is_waiver(decided: Decided) -> bool:
    return decided.decision.act is Act.WAIVE and not decided.has_lapsed


def _tables(made: Sequence[_Made], medium: Medium, *, with_subject: bool) -> Iterator[Section]:
    kinds: dict[str, list[_Made]] = {
        "What was decided": [],
        "Waivers": [],
        "Decisions that have lapsed": [],
    }
    decided, waived, lapsed = kinds.values()
    for pair in made:
        (lapsed if pair[1].has_lapsed else waived if _is_waiver(pair[1]) else decided).append(pair)
    columns = ("Of", "Decision", "As it was read", "Worth", "By", "Reason")[not with_subject :]
    for title, some in kinds.items():
        shown = some if medium is Medium.WORKBOOK else some[:_ON_A_PAGE]
        blocks: list[Block] = [Table(columns, [_row(*pair)[not with_subject :] for pair in shown])]
        if len(shown) < len(some):
            blocks.append(
                Paragraph(f"And {len(some) - len(shown):,} more, in the workbook.", quiet=True)
            )
        if some:
            yield Section(title, blocks, sheet=_SHEET)


def _row(result: Result, decided: Decided) -> tuple[Cell, ...]:
    decision, effect = decided.decision, decided.effect
    threshold = f", against a threshold of {decision.threshold}" if decision.threshold else ""
    worth = effect_in_words(effect, result.unit) + " (large)" * effect.is_large if effect else None
    return (
        result.subject,
        f"{decision}{threshold}",
        original_of(decision),
        worth,
        decision.choice.by + (f", {decision.at:%Y-%m-%d}" if decision.at else ""),
        decision.choice.why,
    )
