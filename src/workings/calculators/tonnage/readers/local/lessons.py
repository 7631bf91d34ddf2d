"""Notes that a person has reviewed, in the files that `python -m training` learns from."""

import re
from collections.abc import Iterable, Iterator

from workings.calculators.tonnage.engine.case import Case
from workings.calculators.tonnage.engine.choosing import as_read
from workings.calculators.tonnage.engine.doubts import REMOVED, STANDS
from workings.calculators.tonnage.engine.keys import note_keys
from workings.calculators.tonnage.engine.ledger import Direction
from workings.calculators.tonnage.engine.readings import Meaning, StationReading, TicketReading
from workings.calculators.tonnage.readers.reading import note_of
from workings.calculators.tonnage.readers.terms import DATE, RATE, day_in, rate_in
from workings.core.decisions import Act, Decision
from workings.core.results import Run
from workings.core.text import tidy

_Lesson = tuple[str, ...]


def lessons(runs: Iterable[Run[Case]]) -> dict[str, bytes]:
    tickets: set[_Lesson] = set()
    stations: set[_Lesson] = set()
    for run in runs:
        notes = dict(note_keys(run.case))
        for decision in (d.decision for d in run.result.decisions if not d.has_lapsed):
            if decision.key in notes:
                stations.update(_station_note(run.case, notes[decision.key], decision))
            else:
                tickets.update(_ticket_note(run.case, decision))
    files = {"ticket_notes.tsv": tickets, "station_notes.tsv": stations}
    return {
        name: "".join("\t".join(line) + "\n" for line in sorted(lines)).encode()
        for name, lines in files.items()
        if lines
    }


def _ticket_note(case: Case, decision: Decision) -> Iterator[_Lesson]:
    row = as_read(case).keys.row(decision.key)
    if row is not None and (reading := case.readings[row]):
        note = note_of(case.ledger, row)
        if note.direction and (reason := _reason(reading, note.direction, decision)):
            yield reason, note.direction.name.lower(), note.text


def _reason(reading: TicketReading, direction: Direction, decision: Decision) -> str | None:
    """A person says whether a load counts. Why it does not is the reader's likeliest reason."""
    if reading.meaning is Meaning.PARTIAL and decision.choice.option != REMOVED:
        return Meaning.PARTIAL
    if decision.act not in (Act.CONFIRM, Act.OVERTURN):
        return None  # a row may be excluded, or weighed again, whatever its note says
    if decision.choice.option == REMOVED:
        likeliest = Meaning.TURNED_BACK if direction is Direction.INBOUND else Meaning.CANCELLED
        return reading.meaning if reading.removes else likeliest
    return "harmless_keyword" if decision.choice.option == STANDS else None


def _station_note(case: Case, reading: StationReading, decision: Decision) -> Iterator[_Lesson]:
    """Only if each term that was read can be pointed at."""
    text, facility = tidy(reading.span.text), case.terms.facilities.get(reading.facility or "")
    names = filter(None, (reading.facility, facility.name if facility else None))
    found = (
        (match[0] for name in names for match in re.finditer(re.escape(name), text, re.I)),
        (match[0] for match in RATE.finditer(text) if rate_in(match[0]) == reading.rate_pct),
        (match[0] for match in DATE.finditer(text) if day_in(match[0]) == reading.effective),
    )
    fields = [next(words, "") for words in found]
    terms = reading.facility, reading.rate_pct, reading.effective
    if list(map(bool, fields)) == list(map(bool, terms)):
        yield decision.choice.option, *fields, text
