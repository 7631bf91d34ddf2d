"""Reads a ticket's note by keywords and patterns, clause by clause.

A clause may say that the load did not move, or that it did. One about another load, or about a
receipt or a card, says nothing. The last clause that says something decides.
"""

import re
from collections.abc import Iterator
from fractions import Fraction

from workings.calculators.tonnage.engine.ledger import Direction
from workings.calculators.tonnage.engine.readings import Meaning, TicketReading
from workings.calculators.tonnage.readers import wordings
from workings.calculators.tonnage.readers.interface import TicketNote

# How often each kind of reading is right on the training notes, to the nearest twentieth.
_SAYS_NOTHING = Fraction("0.55")
_SAYS_IT_MOVED = Fraction("0.75")
_SAYS_IT_DID_NOT = Fraction("0.70")
_DOUBTFUL = Fraction("0.50")

_CLAUSE_END = re.compile(r"[.;:!?]+(?:\s|$)|, | - |\b(?=but |however |although |then |so )")


def read_ticket_note(note: TicketNote) -> TicketReading:
    text = wordings.spelt_out(note.text)
    if wordings.UNSURE.search(text) and not wordings.SETTLED.search(text):
        return TicketReading(Meaning.UNCERTAIN, _DOUBTFUL)
    said = list(_statements(text, note.direction))
    removals = [meaning for meaning in said if meaning is not Meaning.STANDS]
    if wordings.PART.search(text) and wordings.WENT_BACK.search(text):
        return TicketReading(Meaning.PARTIAL, _DOUBTFUL)
    if not removals:
        return TicketReading(Meaning.STANDS, _SAYS_IT_MOVED if said else _SAYS_NOTHING)
    if wordings.UNDONE.search(text) and said[-1] is Meaning.STANDS:
        return TicketReading(Meaning.STANDS, _SAYS_IT_MOVED)
    # A load that was weighed twice, or tipped elsewhere, did tip: that is no contradiction.
    about_the_record = removals[-1] in (Meaning.WEIGHED_TWICE, Meaning.WRONG_STATION)
    if said[-1] is Meaning.STANDS and (wordings.THIS_STANDS.search(text) or not about_the_record):
        return TicketReading(
            Meaning.STANDS, _DOUBTFUL, needs_review=not wordings.THIS_STANDS.search(text)
        )
    return TicketReading(removals[-1], _SAYS_IT_DID_NOT)


def _statements(text: str, direction: Direction) -> Iterator[Meaning]:
    about_another = False
    for clause in filter(None, map(str.strip, _CLAUSE_END.split(text))):
        this, another = wordings.THIS.search(clause), wordings.ANOTHER.search(clause)
        cue = _first_cue(clause, direction)
        # A clause keeps the subject of the one before it, unless it names its own before its cue.
        subjects = [
            s for s in (this, another) if s and (cue is None or s.start() <= cue[1].start())
        ]
        if subjects:
            about_another = min(subjects, key=lambda s: s.start()) is another
        elif another and cue and wordings.OF_ANOTHER.match(clause, cue[1].end()):
            about_another = True
        if wordings.THIS_STANDS.search(clause):
            yield Meaning.STANDS
        elif about_another:
            if wordings.IS_THE_KEEPER.search(clause):
                yield Meaning.WEIGHED_TWICE
                about_another = False
        elif cue:
            yield from _meant(clause, *cue)
        elif wordings.MOVED[direction].search(clause):
            yield Meaning.STANDS


def _first_cue(clause: str, direction: Direction) -> tuple[Meaning, re.Match[str]] | None:
    cues = [
        (meaning, match)
        for meaning, pattern in wordings.CUES[direction].items()
        if (match := pattern.search(clause))
    ]
    return min(cues, key=lambda cue: cue[1].start(), default=None)


def _meant(clause: str, meaning: Meaning, cue: re.Match[str]) -> Iterator[Meaning]:
    before, after = clause[: cue.start()], clause[cue.end() :]
    if wordings.HARMLESS_BEFORE.search(before) or wordings.HARMLESS_AFTER.match(after):
        return
    yield Meaning.STANDS if wordings.DENIED.search(before) else meaning
