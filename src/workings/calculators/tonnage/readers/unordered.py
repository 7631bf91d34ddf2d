"""Keeps a note's orders from deciding anything, whoever the reader is.

A note that gives an order is read twice, with it and without. The figures use the reading without.
If the two differ, a person decides, because what looked like an order may have been a fact.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from workings.calculators.tonnage.engine.case import Facility
from workings.calculators.tonnage.engine.readings import (
    Meaning,
    Stance,
    StationReading,
    TicketReading,
)
from workings.calculators.tonnage.readers.interface import Reader, TicketNote
from workings.calculators.tonnage.readers.orders import facts_alone, without_orders
from workings.core.findings import Finding
from workings.core.sources import Span
from workings.core.text import tidy

_IN_EFFECT = (Stance.AGREED, Stance.WITHDRAWN)


class Unordered:
    def __init__(self, reader: Reader) -> None:
        self._reader, self.reads_memos = reader, reader.reads_memos

    @property
    def name(self) -> str:
        return self._reader.name

    def ticket_notes(self, notes: Sequence[TicketNote]) -> Sequence[TicketReading | None]:
        plain = [replace(note, text=facts_alone(note.text)) for note in notes]
        asked = [note for note in dict.fromkeys((*notes, *plain)) if note.text]
        read = dict(zip(asked, self._reader.ticket_notes(asked), strict=True))
        return [_ticket(read.get(a), read.get(b)) for a, b in zip(notes, plain, strict=True)]

    def station_notes(
        self, notes: Sequence[Span], facilities: Mapping[str, Facility]
    ) -> Sequence[StationReading]:
        plain = [
            note
            if (text := without_orders(note.text)) == tidy(note.text)
            else replace(note, text=text)
            for note in notes
        ]
        asked = [note for note in dict.fromkeys((*notes, *plain)) if note.text]
        read = {reading.span: reading for reading in self._reader.station_notes(asked, facilities)}
        pairs = zip(notes, plain, strict=True)
        return [r for note, rest in pairs if (r := _station(note, read.get(note), read.get(rest)))]

    def findings(self) -> Sequence[Finding]:
        return self._reader.findings()


def _ticket(whole: TicketReading | None, plain: TicketReading | None) -> TicketReading | None:
    if whole is None or whole is plain:
        return plain
    if plain and plain.meaning is Meaning.UNCERTAIN and whole.meaning is Meaning.WEIGHED_TWICE:
        return replace(whole, needs_review=True)  # only the order says which of two to keep
    plain = plain or TicketReading(Meaning.STANDS, Fraction(1), read_by=whole.read_by)
    differs = whole.removes != plain.removes or (whole.is_open and not plain.removes)
    return replace(plain, needs_review=True) if differs else plain


def _station(
    note: Span, whole: StationReading | None, plain: StationReading | None
) -> StationReading | None:
    if whole and whole is not plain and whole.stance in _IN_EFFECT and whole.facility:
        if plain is None or plain.stance is not whole.stance:
            return replace(whole, stance=Stance.NOT_AGREED, needs_review=True)
        if (plain.rate_pct, plain.effective) != (whole.rate_pct, whole.effective):
            return replace(plain, span=note, needs_review=True)
    return plain and replace(plain, span=note)
