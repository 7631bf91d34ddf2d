"""The `model` reader. What no model reads goes to the next reader."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from workings.calculators.tonnage.engine import moisture
from workings.calculators.tonnage.engine.case import Facility
from workings.calculators.tonnage.engine.readings import (
    Meaning,
    Stance,
    StationReading,
    TicketReading,
)
from workings.calculators.tonnage.readers.interface import Reader, TicketNote
from workings.calculators.tonnage.readers.model import prompts, replies
from workings.core.findings import Finding
from workings.core.ports import Model
from workings.core.prompts import Failure, Prompt
from workings.core.sources import Span

NoteT = TypeVar("NoteT", TicketNote, Span)
ReadingT = TypeVar("ReadingT", TicketReading, StationReading)

LONGEST_NOTE = 8000  # characters; a longer note is never cut, and goes whole to the next reader


class ModelReader:
    """With `only_review`, the next reader goes first, and a model is asked about its doubts.

    A doubt is then settled only if the two agree.
    """

    name = "model"
    reads_memos = True

    def __init__(self, model: Model, next_reader: Reader, *, only_review: bool = False) -> None:
        self._model, self._next, self._only_review = model, next_reader, only_review
        self._failures: dict[Failure, None] = {}

    def ticket_notes(self, notes: Sequence[TicketNote]) -> Sequence[TicketReading | None]:
        first = self._next_on_tickets(notes) if self._only_review else {}
        asked = [n for n in notes if not self._only_review or ((r := first[n]) and r.is_open)]
        read = self._ask({note: _ticket_prompt(note) for note in asked})
        for note, reading in read.items():
            if (earlier := first.get(note)) and not _tickets_agree(earlier, reading):
                read[note] = replace(reading, needs_review=True)
        rest = self._next_on_tickets([n for n in notes if n not in read and n not in first])
        readings = {**first, **rest, **read}
        return [readings[note] for note in notes]

    def station_notes(
        self, notes: Sequence[Span], facilities: Mapping[str, Facility]
    ) -> Sequence[StationReading]:
        first = self._next_on_stations(notes, facilities) if self._only_review else {}
        asked = [n for n, r in first.items() if moisture.is_open(r)] if self._only_review else notes
        read = self._ask({note: _station_prompt(note, facilities) for note in asked})
        for note, reading in read.items():
            if note in first and not _stations_agree(first[note], reading):
                read[note] = replace(reading, needs_review=True)
        unread = [] if self._only_review else [note for note in notes if note not in read]
        readings = first | self._next_on_stations(unread, facilities) | read
        return [
            reading
            for reading in filter(None, map(readings.get, notes))
            if reading.stance is not Stance.NO_DEDUCTION or reading.needs_review
        ]

    def findings(self) -> Sequence[Finding]:
        failed = (
            Finding(
                "tonnage.model-failed",
                f"{failure.model} left notes to the next reader ({failure.cause})."
                f" {failure.detail}",
            )
            for failure in self._failures
        )
        return [*failed, *self._next.findings()]

    def _ask(self, asked: Mapping[NoteT, Prompt[ReadingT]]) -> dict[NoteT, ReadingT]:
        notes = [note for note in asked if note.text.strip() and len(note.text) <= LONGEST_NOTE]
        read = {}
        for note, reply in zip(notes, self._model.ask([asked[n] for n in notes]), strict=True):
            self._failures |= dict.fromkeys(reply.failures)
            if reply.value:
                read[note] = replace(reply.value, read_by=reply.model)
        return read

    def _next_on_tickets(
        self, notes: Sequence[TicketNote]
    ) -> dict[TicketNote, TicketReading | None]:
        readings = self._next.ticket_notes(notes) if notes else []
        return {n: r and self._signed(r) for n, r in zip(notes, readings, strict=True)}

    def _next_on_stations(
        self, notes: Sequence[Span], facilities: Mapping[str, Facility]
    ) -> dict[Span, StationReading]:
        readings = self._next.station_notes(notes, facilities) if notes else []
        return {reading.span: self._signed(reading) for reading in readings}

    def _signed(self, reading: ReadingT) -> ReadingT:
        return replace(reading, read_by=reading.read_by or self._next.name)


def _ticket_prompt(note: TicketNote) -> Prompt[TicketReading]:
    text = prompts.as_data(direction=note.direction.name.lower(), note=note.text)
    accept = partial(replies.ticket_reading, note.text)
    return Prompt("ticket_note", prompts.TICKET, text, accept, prompts.TICKET_SCHEMA)


def _station_prompt(note: Span, facilities: Mapping[str, Facility]) -> Prompt[StationReading]:
    text = prompts.as_data(note=replies.plain(note.text))
    accept = partial(replies.station_reading, note, facilities)
    return Prompt("station_note", prompts.STATION, text, accept, prompts.STATION_SCHEMA)


def _tickets_agree(one: TicketReading, other: TicketReading) -> bool:
    return (one.removes and other.removes) or one.meaning is other.meaning is Meaning.STANDS


def _stations_agree(earlier: StationReading, later: StationReading) -> bool:
    """The later one may find a term that the earlier one missed."""
    terms = ("stance", "facility", "rate_pct", "effective")
    return all(getattr(earlier, term) in (None, getattr(later, term)) for term in terms)
