"""Marks readings against their labels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from training.notes import StationNote, TicketNote
from workings.calculators.tonnage.engine.case import Facility
from workings.calculators.tonnage.engine.readings import REMOVALS, Meaning, Stance, TicketReading
from workings.calculators.tonnage.readers import terms
from workings.calculators.tonnage.readers.local.decisions import StationAnswer
from workings.calculators.tonnage.readers.local.wording import MEANING_OF_REASON, STANCE_OF_LABEL
from workings.core.text import folded


@dataclass(frozen=True)
class Mark:
    note: TicketNote | StationNote
    reading: TicketReading | StationAnswer
    is_clear: bool  # its label is not one that calls for review
    is_right: bool
    is_reviewed: bool

    @property
    def is_silently_wrong(self) -> bool:
        return not (self.is_right or self.is_reviewed)


def ticket_mark(note: TicketNote, reading: TicketReading) -> Mark:
    """Right is removed for removed, and stands for stands. The reason is counted apart."""
    truth = MEANING_OF_REASON[note.reason]
    is_right = reading.removes if truth in REMOVALS else reading.meaning is truth
    is_clear = truth in REMOVALS or truth is Meaning.STANDS
    return Mark(note, reading, is_clear, is_right, reading.is_open)


def station_mark(note: StationNote, answer: StationAnswer) -> Mark:
    """Right is the stance and, unless there is no deduction, all three terms."""
    truth = STANCE_OF_LABEL[note.label]
    is_right = answer.stance is truth and (
        truth is Stance.NO_DEDUCTION or _same_terms(note.fields, answer.words)
    )
    return Mark(note, answer, truth is not None, is_right, answer.needs_review)


def _same_terms(labelled: Sequence[str], found: Sequence[str]) -> bool:
    """As the reader would parse them, at a station that lists the labelled facility."""
    listed = {labelled[0]: Facility(labelled[0], labelled[0])} if labelled[0] else {}
    parsers: list[Callable[[str], object]] = [
        lambda words: terms.facility_named(words, listed),
        terms.rate_in,
        terms.day_in,
    ]
    return all(
        (parse(one) or folded(one)) == (parse(other) or folded(other))
        for parse, one, other in zip(parsers, labelled, found, strict=True)
    )
