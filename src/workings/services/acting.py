"""Performs any of a calculator's actions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from workings.core.actions import Action, Done, Folder, Reported
from workings.core.archive import Issued
from workings.core.calculator import AnyCalculator
from workings.core.ports import Ports
from workings.core.refusals import Refusal
from workings.core.requests import Request
from workings.services import issuing
from workings.services.projects import RecordOptions
from workings.services.reporting import Printable

if TYPE_CHECKING:
    from workings.services.record.archiving import ProjectArchive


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
    if action.folder:
        return _performed(calculator, action.run(request, ports, folder), None)
    from workings.services.record.archiving import opened_archive

    return perform_in(opened_archive(calculator, record, ports), action, request)


def perform_in(archive: "ProjectArchive", action: Action, request: Request) -> Performed:
    """An action that keeps no files."""
    return _performed(archive.calculator, action.run(request, archive.ports, _NoFolder()), archive)


class _NoFolder:
    def read(self, name: str) -> None:
        return None

    def write(self, name: str, data: bytes) -> None:
        raise TypeError("This action named no folder.")

    append = write


def _performed(
    calculator: AnyCalculator, done: Done | Reported, archive: "ProjectArchive | None"
) -> Performed:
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
