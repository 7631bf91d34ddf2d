"""What every reader is asked, and the two that read nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from workings.calculators.tonnage.engine.case import Facility
from workings.calculators.tonnage.engine.ledger import Direction
from workings.calculators.tonnage.engine.readings import StationReading, TicketReading
from workings.core.findings import Finding
from workings.core.sources import Span

SELF, OTHER = "{self}", "{other}"


@dataclass(frozen=True)
class TicketNote:
    """A note in plain characters, with its row's own id as SELF and any other ticket's as OTHER."""

    text: str
    direction: Direction


class Reader(Protocol):
    reads_memos: bool  # whether B-4's arithmetic is done

    @property
    def name(self) -> str: ...

    def ticket_notes(self, notes: Sequence[TicketNote]) -> Sequence[TicketReading | None]:
        """One reading for each note; no two notes are equal. None is a note not read."""

    def station_notes(
        self, notes: Sequence[Span], facilities: Mapping[str, Facility]
    ) -> Sequence[StationReading]:
        """The readings of the notes that speak of a deduction, in the notes' order."""

    def findings(self) -> Sequence[Finding]:
        """What a user should know about how the notes have been read so far."""


class Columns:
    """Takes the columns at face value."""

    name = "columns"
    reads_memos = False

    def ticket_notes(self, notes: Sequence[TicketNote]) -> Sequence[TicketReading | None]:
        return [None] * len(notes)

    def station_notes(
        self, notes: Sequence[Span], facilities: Mapping[str, Facility]
    ) -> Sequence[StationReading]:
        return []

    def findings(self) -> Sequence[Finding]:
        return []


class SitePanel(Columns):
    """Repeats the site system's own balance. An export has none, and is read as by `Columns`."""

    name = "panel"
