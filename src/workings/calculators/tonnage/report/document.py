"""Chooses the sections for the medium, and for one period or many."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from workings.calculators.tonnage.engine.case import Case
from workings.calculators.tonnage.engine.ledger import Book
from workings.calculators.tonnage.engine.verdicts import Verdict
from workings.calculators.tonnage.report import data, overview, period, wording
from workings.core.documents import Document, Medium, Paragraph, Point, Points, Section, Table
from workings.core.refusals import Refusal
from workings.core.results import Run
from workings.core.text import counted, listed

_MOST_CHAPTERS = 60  # past this, a period that is settled and balanced has only its line
_BOOKS_ON_SCREEN = 2


def document(runs: Sequence[Run[Case]], refused: Sequence[Refusal], medium: Medium) -> Document:
    sections = [section for section in _sections(runs, refused, medium) if section.blocks]
    first = runs[0].result
    if medium is Medium.SCREEN:
        footer = (
            "Nothing is adjusted, estimated, certified or blamed."
            " For the full report, add --output report.html."
        )
    else:
        names = (name for run in runs for name in run.result.answer["read_by"])
        readers = listed(dict.fromkeys(names)) or runs[0].case.reader
        which = f" Result {first.id}." if len(runs) == 1 else ""
        footer = f"Procedure TB-2026. Notes read by {readers}. {wording.NEVER}{which}"
    return Document("Tonnage balance", _subtitle(runs), sections, footer)


def _subtitle(runs: Sequence[Run[Case]]) -> str:
    if len(runs) == 1:
        return runs[0].result.subject
    stations = {run.case.terms.title for run in runs}
    days = sorted(filter(None, (run.result.answer[end] for run in runs for end in ("from", "to"))))
    who = stations.pop() if len(stations) == 1 else counted(len(stations), "station")
    return ", ".join(filter(None, (who, f"{days[0]} to {days[-1]}" if days else "undated")))


def _sections(
    runs: Sequence[Run[Case]], refused: Sequence[Refusal], medium: Medium
) -> Iterator[Section]:
    runs = sorted(runs, key=lambda run: (run.case.terms.station, run.case.period.start or 0))
    results = [run.result for run in runs]
    if medium is Medium.TABLE:
        yield Section("", [data.answers(results)])
    elif medium is Medium.SCREEN:
        *sections, last = (
            period.on_screen(runs[0]) if len(runs) == 1 else overview.on_screen(results)
        )
        sections.append(Section("", [*last.blocks, *_sources_in_brief(runs)]))
        books = _books(runs)
        yield from (_by_row(s, str(books[0][0])) for s in sections) if len(books) == 1 else sections
    else:
        if len(runs) == 1:
            yield from period.on_a_page(runs[0], refused)
        else:
            yield from overview.on_a_page(results, refused, medium)
        yield _sources(runs)
        yield from data.sheets(runs) if medium is Medium.WORKBOOK else _chapters(runs)


def _by_row(section: Section, book: str) -> Section:
    """With only one file, a place needs only its row."""

    def shorter(point: Point) -> Point:
        places = (replace(d, where=d.where.replace(f"{book}:", "row ", 1)) for d in point.details)
        return replace(point, details=list(places))

    blocks = [
        Points(list(map(shorter, b.points))) if isinstance(b, Points) else b for b in section.blocks
    ]
    return replace(section, blocks=blocks)


def _chapters(runs: Sequence[Run[Case]]) -> Iterator[Section]:
    for run in runs if len(runs) > 1 else ():
        is_quiet = run.result.verdict == Verdict.BALANCED and not run.result.answer["provisional"]
        if not (is_quiet and len(runs) > _MOST_CHAPTERS):
            yield from period.on_a_page(run, (), as_chapter=True)


def _books(runs: Sequence[Run[Case]]) -> list[tuple[Book, bool]]:
    """Each file or sheet once, and whether it is a period file."""
    books = {
        (book.name, book.digest, book.sheet): (book, run.case.is_period_file)
        for run in runs
        for book in run.case.ledger.books
    }
    return list(books.values())


def _sources_in_brief(runs: Sequence[Run[Case]]) -> Iterator[Paragraph]:
    ways: dict[str, list[Book]] = {}
    for book in (book for book, is_period_file in _books(runs) if not is_period_file):
        ways.setdefault(wording.how_read(book), []).append(book)
    for how, books in list(ways.items())[:_BOOKS_ON_SCREEN]:
        others = f" and {counted(len(books) - 1, 'other')}" if len(books) > 1 else ""
        yield Paragraph(f"{books[0]}{others}: {how}.", quiet=True)


def _sources(runs: Sequence[Run[Case]]) -> Section:
    rows = [
        (
            str(book),
            book.records,
            "a period file" if is_period_file else f"{wording.how_read(book)}; {book.format}",
            book.digest[:12],
        )
        for book, is_period_file in _books(runs)
    ]
    return Section("Sources", [Table(("File", "Rows", "How it was read", "SHA-256"), rows)])
