"""Measures a model on a folder of labelled notes, on the runtime that users have."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from training.marking import Mark, station_mark, ticket_mark
from training.notes import LabelError, station_notes, ticket_notes
from workings.calculators.tonnage.readers.interface import TicketNote
from workings.calculators.tonnage.readers.local.fetching import fetch
from workings.calculators.tonnage.readers.local.model import SHIPPED, Model, ModelUnavailableError
from workings.calculators.tonnage.readers.local.reader import LocalReader
from workings.calculators.tonnage.readers.local.reading import Reading
from workings.calculators.tonnage.readers.local.wording import MEANING_OF_REASON
from workings.calculators.tonnage.readers.orders import without_orders
from workings.calculators.tonnage.readers.unordered import Unordered

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def report(model: Model, folder: Path, *, errors: bool = False) -> str:
    tickets, stations = ticket_notes(folder), station_notes(folder)
    reading = Reading(model, fetch(model))
    started = time.perf_counter()
    notes = [TicketNote(note.text, note.direction) for note in tickets]
    readings = Unordered(LocalReader(model)).ticket_notes(notes)
    pace = len(tickets) / (time.perf_counter() - started)
    answers = reading.stations([without_orders(note.text) for note in stations])
    marks = list(map(ticket_mark, tickets, readings)), list(map(station_mark, stations, answers))
    lines = [
        model.identity,
        "",
        *table(*marks),
        f"- Ticket notes a second, loading included: {pace:.0f}",
    ]
    if errors:
        missed = [
            m
            for kind in marks
            for m in kind
            if not m.is_right and (m.is_clear or not m.is_reviewed)
        ]
        lines += ["", *(f"{mark.note}\n    {mark.reading}" for mark in missed)]
    return "\n".join(lines)


def table(tickets: Sequence[Mark], stations: Sequence[Mark]) -> list[str]:
    lines = [
        "| | Right, by likeliest reading | Sent to review | Wrong and not sent to review |",
        "|---|---|---|---|",
        _row(
            "Hard ticket notes",
            [m for m in tickets if m.note.reason != "routine"],
        ),
        _row("Routine remarks", [m for m in tickets if m.note.reason == "routine"]),
        _row("Station notes, all three fields", stations),
        "",
    ]
    for title, marks in {
        "Undecidable and part-load ticket notes": [m for m in tickets if not m.is_clear],
        "Undecidable station notes": [m for m in stations if not m.is_clear],
    }.items():
        lines.append(f"- {title} sent to review: {_share(marks, lambda mark: mark.is_reviewed)}")
    removed = [mark for mark in tickets if mark.is_right and mark.reading.removes]
    reasons = _share(removed, lambda m: m.reading.meaning is MEANING_OF_REASON[m.note.reason])
    return [*lines, f"- Right removals with the right reason: {reasons}"]


def _row(title: str, marks: Sequence[Mark]) -> str:
    clear = [mark for mark in marks if mark.is_clear]
    tests = (lambda m: m.is_right, lambda m: m.is_reviewed, lambda m: m.is_silently_wrong)
    return f"| {title} | {' | '.join(_share(clear, test) for test in tests)} |"


def _share(marks: Sequence[Mark], test: Callable[[Mark], bool]) -> str:
    count = sum(map(test, marks))
    return f"{count / len(marks):.1%} ({count} of {len(marks)})" if marks else "not measured"


@click.command()
@click.argument("folder", type=FOLDER)
@click.option("--model", type=FOLDER, default=SHIPPED, help="A model folder; ours by default.")
@click.option("--errors", is_flag=True, help="List the notes that were read wrongly.")
def main(folder: Path, model: Path, errors: bool) -> None:
    """Measure the reader on the labelled notes in FOLDER."""
    try:
        click.echo(report(Model(model), folder, errors=errors))
    except (LabelError, ModelUnavailableError) as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
