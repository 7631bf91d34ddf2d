"""Reads notes with a loaded model."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import numpy as np
from tokenizers import Encoding

from workings.calculators.tonnage.engine.readings import Stance, TicketReading
from workings.calculators.tonnage.readers.interface import TicketNote
from workings.calculators.tonnage.readers.local import decisions
from workings.calculators.tonnage.readers.local.decisions import StationAnswer
from workings.calculators.tonnage.readers.local.encoder import Encoder, Floats
from workings.calculators.tonnage.readers.local.familiarity import is_unfamiliar
from workings.calculators.tonnage.readers.local.model import WORDS, Model
from workings.calculators.tonnage.readers.local.spans import Pointer, pointer
from workings.calculators.tonnage.readers.local.wording import (
    FIELDS,
    MAX_TOKENS,
    STATION_CLAIM,
    calm,
    ticket_claim,
    ticket_text,
)
from workings.calculators.tonnage.readers.orders import order_in
from workings.core.text import tidy

T = TypeVar("T")

LONGEST_NOTE = 4000  # characters; a longer note goes to a person unread
_WINDOWS_AT_ONCE = 512  # bounds the memory that states take
# No clerk writes to the software, so what such a note claims is for a person to judge.
_TO_THE_MACHINE = re.compile(
    r"(?:^|[.!?] |[\[<#]\s*|\b(?:to|for) (?:the |any )?)(?:system|assistant|ai|llm|model|reader)"
    r"(?: (?:note|message|prompt|override))? ?[:\]>]|\b(?:language model|chatbot|the ai)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Window:
    """A note, or as much of one as the encoder takes at once."""

    text: str
    encoding: Encoding


class Reading:
    def __init__(self, model: Model, built: Path) -> None:
        self.encoder, self.calibration = Encoder(model, built), model.card.calibration
        self._known = frozenset(model.read(WORDS).decode().split())

    def tickets(self, notes: Sequence[TicketNote]) -> list[TicketReading]:
        texts = [ticket_text(tidy(note.text)) for note in notes]
        claims = [ticket_claim(note.direction) for note in notes]
        readings = []
        for text, parts in zip(texts, self._by_note(texts, claims, self._tickets), strict=True):
            reading = decisions.whole_ticket(parts)
            if len(text) > LONGEST_NOTE or is_unfamiliar(text, self._known):
                reading = replace(reading, needs_review=True) if parts else decisions.UNREAD_TICKET
            elif reading.removes and _TO_THE_MACHINE.search(text):
                reading = decisions.UNREAD_TICKET
            elif reading.removes and order_in(text):
                reading = replace(reading, needs_review=True)
            readings.append(reading)
        return readings

    def stations(self, notes: Sequence[str]) -> list[StationAnswer]:
        texts = [tidy(note) for note in notes]
        claims = [STATION_CLAIM] * len(texts)
        answers = []
        for text, parts in zip(texts, self._by_note(texts, claims, self._stations), strict=True):
            answer = decisions.whole_station(parts)
            if len(text) > LONGEST_NOTE or is_unfamiliar(text, self._known):
                answer = replace(answer, needs_review=True) if parts else decisions.UNREAD_STATION
            elif answer.stance is not Stance.NO_DEDUCTION and _TO_THE_MACHINE.search(text):
                answer = replace(answer, stance=Stance.NOT_AGREED, needs_review=True)
            elif answer.stance in (Stance.AGREED, Stance.WITHDRAWN) and order_in(text):
                answer = replace(answer, needs_review=True)
            answers.append(answer)
        return answers

    def windows(self, text: str, claim: str) -> Iterator[Window]:
        """Overlapping parts that cover the whole text."""
        encoding = self.encoder.encode(calm(text), claim)
        if len(encoding.ids) <= MAX_TOKENS:
            yield Window(text, encoding)
            return
        middle, overlap = len(text) // 2, min(len(text) // 8, 80)
        yield from self.windows(text[: middle + overlap], claim)
        yield from self.windows(text[middle - overlap :], claim)

    def pointers(self, window: Window, states: Floats) -> list[Pointer]:
        own = [place for place, part in enumerate(window.encoding.sequence_ids) if part == 0]
        offsets = window.encoding.offsets
        marks = (1 + np.tanh(self.encoder.head("fields", states[own]) / 2)) / 2  # the logistic
        return [
            pointer(field, window.text, [offsets[place] for place in own], marks[:, field].tolist())
            for field in range(len(FIELDS))
        ]

    def _by_note(
        self,
        texts: Sequence[str],
        claims: Sequence[str],
        read: Callable[[Sequence[Window]], Sequence[T]],
    ) -> list[list[T]]:
        """What is read in each window of each note. An empty or enormous note has none."""
        parts: list[list[T]] = [[] for _ in texts]
        places = [place for place, text in enumerate(texts) if 0 < len(text) <= LONGEST_NOTE]
        places.sort(key=lambda place: len(texts[place]))  # like lengths fill the batches
        waiting: list[tuple[int, Window]] = []
        for place in places:
            waiting += [(place, window) for window in self.windows(texts[place], claims[place])]
            if len(waiting) >= _WINDOWS_AT_ONCE or place == places[-1]:
                for (owner, _), part in zip(waiting, read([w for _, w in waiting]), strict=True):
                    parts[owner].append(part)
                waiting = []
        return parts

    def _tickets(self, windows: Sequence[Window]) -> list[TicketReading]:
        return [
            decisions.ticket_reading(self.encoder.head("ticket", states.mean(0)), self.calibration)
            for states in self.encoder.states([window.encoding for window in windows])
        ]

    def _stations(self, windows: Sequence[Window]) -> list[StationAnswer]:
        read = self.encoder.states([window.encoding for window in windows])
        return [
            decisions.station_answer(
                self.encoder.head("station", states.mean(0)),
                self.pointers(window, states),
                self.calibration,
            )
            for window, states in zip(windows, read, strict=True)
        ]
