"""The default reader: the local model, fetched at its first use, or else the rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from workings.calculators.tonnage.engine.case import Facility
from workings.calculators.tonnage.engine.readings import StationReading, TicketReading
from workings.calculators.tonnage.readers.interface import TicketNote
from workings.calculators.tonnage.readers.local.model import Base, Model, ModelUnavailableError
from workings.calculators.tonnage.readers.local.reader import LocalReader
from workings.calculators.tonnage.readers.rules import Rules
from workings.core.findings import Finding
from workings.core.ports import Ports
from workings.core.sources import Span

ReadingT = TypeVar("ReadingT", TicketReading, StationReading)
_BATCH = 256  # notes between one step of the progress bar and the next


def fetched(model: Model, ports: Ports) -> Path:
    """The built encoder's folder. Raises ModelUnavailableError."""
    from workings.calculators.tonnage.readers.local.fetching import fetch

    def announce(base: Base) -> None:
        ports.notice(
            f"Downloading the note reader's base, once: {base.name}, {base.size / 1e6:,.0f} MB,"
            f" {base.licence} licence. None of your data is sent. To do without, add --reader"
            " rules."
        )

    return fetch(model, offline=ports.offline, on_download=announce, on_progress=ports.meter)


class LocalOrRules:
    reads_memos = True

    def __init__(self, model: Model, ports: Ports) -> None:
        self._model, self._ports = model, ports
        self._reader: LocalReader | Rules = LocalReader(model, lambda it: fetched(it, ports))
        self._findings: list[Finding] = []

    @property
    def name(self) -> str:
        return self._reader.name

    def ticket_notes(self, notes: Sequence[TicketNote]) -> Sequence[TicketReading | None]:
        batches = [notes[start : start + _BATCH] for start in range(0, len(notes), _BATCH)]
        readings: list[TicketReading | None] = []
        for batch in self._ports.progress(batches, "Reading notes"):
            readings += self._signed(partial(self._tickets, batch))
        return readings

    def station_notes(
        self, notes: Sequence[Span], facilities: Mapping[str, Facility]
    ) -> Sequence[StationReading]:
        return self._signed(lambda: self._reader.station_notes(notes, facilities))

    def findings(self) -> Sequence[Finding]:
        return self._findings

    def _tickets(self, notes: Sequence[TicketNote]) -> Sequence[TicketReading]:
        return self._reader.ticket_notes(notes)

    def _signed(self, read: Callable[[], Sequence[ReadingT]]) -> list[ReadingT]:
        try:
            readings = read()
        except ModelUnavailableError as error:
            self._reader = Rules()
            message = f"The notes were read by keywords alone, which miss much. {error}"
            self._findings.append(Finding("tonnage.reader-fell-back", message))
            readings = read()
        return [replace(r, read_by=r.read_by or self._model.identity) for r in readings]
