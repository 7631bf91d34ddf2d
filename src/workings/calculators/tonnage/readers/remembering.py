"""Reads equal notes once, however many files they are in."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from workings.calculators.tonnage.engine.case import Facility
from workings.calculators.tonnage.engine.readings import StationReading, TicketReading
from workings.calculators.tonnage.readers.interface import Reader, TicketNote
from workings.core.findings import Finding
from workings.core.sources import Span


class Remembering:
    def __init__(self, reader: Reader) -> None:
        self._reader, self.reads_memos = reader, reader.reads_memos
        self._tickets: dict[TicketNote, TicketReading | None] = {}
        self._stations: dict[tuple[Facility, ...], dict[str, StationReading | None]] = {}

    @property
    def name(self) -> str:
        return self._reader.name

    def ticket_notes(self, notes: Sequence[TicketNote]) -> Sequence[TicketReading | None]:
        if new := [note for note in dict.fromkeys(notes) if note not in self._tickets]:
            self._tickets |= zip(new, self._reader.ticket_notes(new), strict=True)
        return [self._tickets[note] for note in notes]

    def station_notes(
        self, notes: Sequence[Span], facilities: Mapping[str, Facility]
    ) -> Sequence[StationReading]:
        known = self._stations.setdefault(tuple(facilities.values()), {})
        if new := {note.text: note for note in notes if note.text not in known}:
            readings = self._reader.station_notes(list(new.values()), facilities)
            known |= dict.fromkeys(new) | {reading.span.text: reading for reading in readings}
        return [replace(reading, span=note) for note in notes if (reading := known[note.text])]

    def findings(self) -> Sequence[Finding]:
        return self._reader.findings()
