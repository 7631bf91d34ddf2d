"""Open questions: as data for programs, and as documents for the person who answers them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from workings.core import wire
from workings.core.choices import Option, Outcome
from workings.core.decisions import Item
from workings.core.documents import (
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
from workings.core.text import counted, listed
from workings.records.changes import Change
from workings.services.record.listings import flat_table
from workings.services.record.reviewing import Asked, Group
from workings.services.reporting import Printable

_ON_SCREEN = 10


def queue(groups: Sequence[Group], project: str) -> Printable:
    rows = [
        _data(asked, number)
        for number, group in enumerate(groups, start=1)
        for asked in group.members
    ]
    return Printable(partial(_queue_document, groups, rows, project), lambda: map(wire.plain, rows))


def _data(asked: Asked, group: int) -> dict[str, Any]:
    question, run = asked.question, asked.run
    return {
        "group": group,
        "run": run.id,
        "subject": run.title,
        "key": question.key,
        "where": question.where,
        "about": question.about,
        "options": [option.name for option in question.options],
        "worth": question.worth.change,
        "unit": run.unit,
        "could_give": question.worth.verdicts,
    }


def _queue_document(
    groups: Sequence[Group], rows: Sequence[dict[str, Any]], project: str, medium: Medium
) -> Document:
    blocks: list[Block] = [Paragraph("Nothing needs a person.")]
    if medium in (Medium.TABLE, Medium.WORKBOOK):
        blocks = [flat_table(rows, list(rows[0]) if rows else ["key"])]
    elif groups:
        shown = groups[:_ON_SCREEN] if medium is Medium.SCREEN else groups
        rest = Paragraph(f"And {len(groups) - len(shown):,} more, in --format csv.", quiet=True)
        blocks = [Points(list(map(_point, shown))), *[rest] * (len(shown) < len(groups))]
    return Document(counted(len(rows), "open question"), project, [Section("", blocks)])


def _point(group: Group) -> Point:
    asked, others = group.first, len(group.members) - 1
    question = asked.question
    options = listed((option.name for option in question.options), "or")
    details = [
        Instance(
            f"{asked.run.id[:8]} {question.key}", ", ".join(filter(None, (question.where, options)))
        )
    ]
    alike = f" And {others:,} with the same note." * bool(others)
    tone = Tone.BAD if group.worth.verdicts else Tone.WARN
    return Point(question.about + alike, tone, details, lead=f"{worth_of(group)}:")


def worth_of(group: Group) -> str:
    worth = group.worth
    size = "Worth unknown" if worth.change is None else f"{worth.change:,f} {group.first.run.unit}"
    return size + f", and could give {listed(worth.verdicts, 'or')}" * bool(worth.verdicts)


def card(group: Group, item: Item, left: int) -> Document:
    """One question, with its source row and what each answer would give."""
    asked = group.first
    cells = " · ".join(f"{heading}: {cell}" for heading, cell in item.cells.items() if cell.strip())
    about: list[Block] = [
        Points(
            [
                Point(
                    asked.question.about,
                    Tone.BAD if group.worth.verdicts else Tone.WARN,
                    lead=f"{worth_of(group)}:",
                )
            ]
        )
    ]
    about += [Paragraph(f"{item.where}  {cells}".strip(), quiet=True)] * bool(item.where or cells)
    if others := group.members[1:]:
        places = listed((other.question.where for other in others), most=4)
        about.append(
            Paragraph(f"Your answer also settles {len(others):,} with the same note: {places}.")
        )
    rows = [
        _option(number, option, asked.run.unit)
        for number, option in enumerate(asked.question.options, start=1)
    ]
    gives = "Gives, for this one alone" if others else "Gives"
    sections = [Section("", about), Section("", [Table(("Key", "Answer", gives), rows)])]
    return Document(f"{left:,} left", asked.run.title, sections)


def _option(number: int, option: Option, unit: str) -> tuple[str, str, str]:
    name = option.name + " (as it is read)" * (number == 1)
    return f"[{number}]", name, _outcome(option.outcome, unit) if option.outcome else ""


def _outcome(outcome: Outcome, unit: str) -> str:
    value = None if outcome.value is None else f"{outcome.value:,f} {unit}"
    return ", ".join(filter(None, (value, outcome.verdict))) or "no verdict"


def moved(change: Change) -> str:
    """The answer's move, on one line."""
    return f"{change.title}: {'; '.join(map(str, change.moves[:2])) or change.pricing}"
