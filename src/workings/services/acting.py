"""Performs any of a calculator's actions."""

from collections.abc import Sequence
from dataclasses import dataclass

from workings.core.actions import Action, Done, Folder
from workings.core.archive import Issued
from workings.core.calculator import AnyCalculator
from workings.core.ports import Ports
from workings.core.refusals import Refusal, RefusedError
from workings.core.requests import Request
from workings.services import issuing
from workings.services.projects import RecordOptions
from workings.services.reporting import Printable


@dataclass(frozen=True)
class Performed:
    printable: Printable
    passed: bool = True
    refused: Sequence[Refusal] = ()
    issued: Issued | None = None


def perform(
    calculator: AnyCalculator,
    action: Action,
    request: Request,
    record: RecordOptions,
    ports: Ports,
    folder: Folder,
) -> Performed:
    """Raises RefusedError if there is nothing to show."""
    archive = None
    if not action.folder:
        from workings.services.record.archiving import opened_archive

        archive, refused = opened_archive(calculator, record, ports)
        if archive is None:
            raise RefusedError(*refused)
    done = action.run(request, archive.ports if archive else ports, folder)
    if isinstance(done, Done):
        return Performed(Printable(done.document, lambda: [done.data]), done.passed)
    if archive is None:
        raise TypeError("An action that keeps files has no archive to issue a report in.")
    report = done.report
    if report.id:
        from workings.services.record import loading, showing

        printable, _ = showing.shown(archive.project, loading.named(archive.project, report.id))
        return Performed(printable, issued=report)
    return Performed(issuing.printable(calculator, report, done.runs), refused=done.refused)
