"""The `rules` reader: keywords and patterns, with no model."""

from collections.abc import Mapping, Sequence

from workings.calculators.tonnage.engine.case import Facility
from workings.calculators.tonnage.engine.readings import StationReading, TicketReading
from workings.calculators.tonnage.readers.interface import TicketNote
from workings.core.sources import Span


class Rules:
    """Its patterns take a while to compile, so they are imported only if there is a note."""

    name = "rules"
    reads_memos = True

    def ticket_notes(self, notes: Sequence[TicketNote]) -> Sequence[TicketReading | None]:
        from workings.calculators.tonnage.readers.ticket_rules import read_ticket_note

        return [read_ticket_note(note) for note in notes]

    def station_notes(
        self, notes: Sequence[Span], facilities: Mapping[str, Facility]
    ) -> Sequence[StationReading]:
        from workings.calculators.tonnage.readers.station_rules import read_station_note

        return [reading for note in notes if (reading := read_station_note(note, facilities))]
