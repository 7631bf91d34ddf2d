"""Brings every file of a request together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from workings.calculators.tonnage.assembly.exports import export_cases
from workings.calculators.tonnage.assembly.extraction import Export, Extract
from workings.calculators.tonnage.assembly.period_files import period_cases
from workings.calculators.tonnage.assembly.readers import reader_for
from workings.calculators.tonnage.assembly.receipts import with_receipts
from workings.calculators.tonnage.engine.balance import FILE_REFUSED
from workings.calculators.tonnage.engine.case import Case
from workings.calculators.tonnage.inputs.export import Sheet
from workings.calculators.tonnage.inputs.floors import Counted, read_floors
from workings.calculators.tonnage.inputs.period_file import PeriodFile
from workings.calculators.tonnage.inputs.register import Register
from workings.calculators.tonnage.request import BalanceRequest
from workings.core.findings import Finding, Instance, merged
from workings.core.ports import Ports
from workings.core.refusals import Refusal, RefusedError, gathered
from workings.core.text import quoted
from workings.intake.settings import read_settings


def assemble(
    request: BalanceRequest, extracts: Sequence[Extract | Refusal], ports: Ports
) -> Iterator[Case | Refusal]:
    register = read_settings(request.stations, Register) if request.stations else Register()
    floors: list[Counted] = []
    try:
        floors = read_floors(request.floors, request.layout) if request.floors else []
    except RefusedError as error:
        yield from error.refusals  # the totals do not need them

    reader = reader_for(request, ports)
    files = [extract for extract in extracts if isinstance(extract, PeriodFile)]
    exports = [extract for extract in extracts if isinstance(extract, Export)]
    ours = [sheet for export in exports if not export.is_destination for sheet in export.sheets]
    theirs = [sheet for export in exports if export.is_destination for sheet in export.sheets]
    filed = gathered(period_cases(request, register, files, floors, reader))
    cut = gathered(export_cases(request, register, ours, floors, reader)) if ours else []
    yield from (refusal for refusal in (*filed, *cut) if isinstance(refusal, Refusal))
    cases = [case for case in filed if isinstance(case, Case)]
    from_exports = [case for case in cut if isinstance(case, Case)]
    if from_exports:
        # What concerns a whole file is told once, with the first period.
        findings = [f for sheet in (*ours, *theirs) for f in sheet.ledger.books[0].findings]
        findings += _about_the_files(request, extracts, ours)
        from_exports[0] = _with(from_exports[0], findings)
        from_exports = [
            _with(case, list(_refused_files(request, extracts))) for case in from_exports
        ]
    cases = [_with(case, reader.findings()) for case in (*cases, *from_exports)]
    if cases and request.station is None and (ours or len(files) > 1):
        cases[0] = _with(cases[0], list(_silent_stations(register, cases)))
    yield from with_receipts(cases, theirs, request.adopt) if cases and theirs else cases


def _with(case: Case, findings: Sequence[Finding]) -> Case:
    return replace(case, findings=tuple(merged([*case.findings, *findings])))


def _refused_files(
    request: BalanceRequest, extracts: Sequence[Extract | Refusal]
) -> Iterator[Finding]:
    theirs = tuple(source.name for source in request.destination)
    for refusal in extracts:
        if isinstance(refusal, Refusal) and not refusal.where.startswith(theirs):
            message = "A file was refused, so any tickets in it are not in these totals."
            yield Finding(FILE_REFUSED, message, instances=(Instance(refusal.where, refusal.what),))


def _about_the_files(
    request: BalanceRequest, extracts: Sequence[Extract | Refusal], ours: Sequence[Sheet]
) -> Iterator[Finding]:
    for extract in extracts:
        if isinstance(extract, Export) and extract.is_unmapped:
            message = (
                "No pattern in the mapping fits this file, so it was read by its headings alone."
            )
            instance = Instance(extract.sheets[0].source.name, "")
            yield Finding("tonnage.file-unmapped", message, instances=(instance,))
    books = [sheet.ledger.books[0] for sheet in ours]
    if sum(not (book.is_dated or book.has("ticket")) and not book.direction for book in books) > 1:
        message = (
            "Several files have no dates or ticket numbers, so a load that is in two counts twice."
        )
        yield Finding("tonnage.overlap-unknown", message)
    applied = {rule for sheet in ours for rule in sheet.ledger.exclusion.compact().texts()}
    for rule in request.layout.exclude:
        if not any(text.startswith(str(rule)) for text in applied):
            yield Finding(
                "tonnage.exclusion-unused",
                f"No row has {quoted(str(rule))}, so it excludes nothing.",
            )


def _silent_stations(register: Register, cases: Sequence[Case]) -> Iterator[Finding]:
    heard = {case.terms.station for case in cases}
    silent = [
        Instance("", f"{code} {s.name}".strip())
        for code, s in register.stations.items()
        if code not in heard
    ]
    if silent:
        message = "A station in the register has no tickets."
        yield Finding(
            "tonnage.station-without-tickets", message, count=len(silent), instances=tuple(silent)
        )
