"""A recorded run or a frozen report, again."""

from dataclasses import replace
from functools import partial

from workings.core.documents import Banner, Document, Medium, Section, Tone
from workings.records import blobs
from workings.records.reports import Frozen
from workings.records.runs import Listed
from workings.reports import parts
from workings.services import issuing, registry
from workings.services.filed import Filed
from workings.services.projects import Project
from workings.services.record import loading
from workings.services.record.currency import NOT_HERE, Currency, State, currency_of
from workings.services.reporting import Format, Printable, document_of
from workings.services.running import Batch

_TONES = {State.CURRENT: Tone.GOOD, State.OUTDATED: Tone.BAD, State.UNCHECKED: Tone.WARN}


def batch_of(project: Project, run: Listed) -> Batch:
    with project.store.reading() as connection:
        return Batch(registry.calculator(run.calculator), [loading.run_of(connection, run)], ())


def shown(project: Project, found: Listed | Frozen) -> tuple[Printable, Currency]:
    """A frozen report is given as it was issued, until it is superseded: then it says so."""
    with project.store.reading() as connection:
        currency = currency_of(connection, found)
        if isinstance(found, Frozen):
            runs = [loading.run_of(connection, run) for run in loading.runs_of(connection, found)]
            again = issuing.printable(registry.calculator(found.calculator), found.issued, runs)
            files = {format: blobs.get(connection, blob) for format, blob in found.files.items()}
            if currency.is_superseded:
                files = {format: files[format] for format in (Format.JSON, Format.CSV)}
                again = Printable(partial(_stamped_again, again, currency), again.data)
            return replace(again, frozen=files), currency
        data = loading.json_at(connection, found.json_blob)

    def document(medium: Medium) -> Document:
        return _stamped(document_of(batch_of(project, found), medium), currency)

    return Printable(document, lambda: [data]), currency


def shown_from_a_file(filed: Filed) -> tuple[Printable, Currency]:
    table = parts.figure_table(filed.figures)
    document = _stamped(Document(filed.subject, filed.id[:8], [Section("", [table])]), NOT_HERE)
    return Printable(lambda _medium: document, lambda: [filed.data]), NOT_HERE


def _stamped_again(report: Printable, currency: Currency, medium: Medium) -> Document:
    return _stamped(report.document(medium), currency)


def _stamped(document: Document, currency: Currency) -> Document:
    stamp = Section("", [Banner(currency.state.upper(), currency.why, _TONES[currency.state])])
    return replace(document, sections=[stamp, *document.sections])
