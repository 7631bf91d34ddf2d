"""The `rules` reader: keywords and patterns, with no model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from workings.calculators.tonnage.engine.case import Facility
from workings.calculators.tonnage.engine.readings import StationReading, TicketReading
from workings.calculators.tonnage.readers.interface import TicketNote
from workings.core.findings import Finding
from workings.core.sources import Span


class Rules:
    """Its patterns take a while to compile, so they are imported only if there is a note."""

    name = "rules"
    reads_memos = True

    def ticket_notes(self, notes: Sequence[TicketNote]) -> Sequence[TicketReading]:
        from workings.calculators.tonnage.readers.ticket_rules import read_ticket_note

        return [replace(read_ticket_note(note), read_by=self.name) for note in notes]

    def station_notes(
        self, notes: Sequence[Span], facilities: Mapping[str, Facility]
    ) -> Sequence[StationReading]:
        from workings.calculators.tonnage.readers.station_rules import read_station_note

        readings = filter(None, (read_station_note(note, facilities) for note in notes))
        return [replace(reading, read_by=self.name) for reading in readings]

    def findings(self) -> Sequence[Finding]:
        return []
