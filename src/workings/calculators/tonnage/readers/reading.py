"""Puts a ledger's notes to a reader, each distinct note once."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import count
from string import digits

import numpy as np

from workings.calculators.tonnage.engine.case import Terms
from workings.calculators.tonnage.engine.ledger import Direction, Ledger, Status
from workings.calculators.tonnage.engine.readings import (
    MemoClaim,
    Stance,
    StationReading,
    TicketReading,
)
from workings.calculators.tonnage.readers.interface import OTHER, SELF, Reader, TicketNote
from workings.calculators.tonnage.readers.memos import claim_in
from workings.calculators.tonnage.readers.terms import last_day_in
from workings.core.columns import Coded, Mask, groups
from workings.core.sources import Span
from workings.core.text import tidy

_ID = re.compile(
    r"(?<![\w.:/$-])(?P<word>(?:ticket|tkt|docket|tix)\.? (?:no\.? ?|number )?)?#?"
    r"(?P<series>[A-Za-z]{1,6}[-/]?)?(?P<number>\d{1,18})(?![\w:/%-]|[.,]\d)",
    re.I,
)
_NEAR = 2000  # a bare number this close to the row's own is taken for another ticket's


def read_notes(ledger: Ledger, reader: Reader, wanted: Mask) -> Coded[TicketReading | None]:
    rows = np.flatnonzero(wanted & (ledger.status == Status.POSTED) & ~ledger.note.is_blank())
    if not len(rows):
        return Coded.filled(None, len(ledger))
    # Only a note with a digit in it can name a ticket, and so read differently on another row.
    has_digit = ledger.note.convert(re.compile(r"\d").search, bool)[rows]
    alike = groups(ledger.note.codes[rows], ledger.direction[rows], np.where(has_digit, rows, -1))
    _, firsts = np.unique(alike, return_index=True)
    index: defaultdict[TicketNote, int] = defaultdict(count(1).__next__)
    places = np.array([index[note_of(ledger, row)] for row in rows[firsts].tolist()], np.int32)
    codes = np.zeros(len(ledger), np.int32)
    codes[rows] = places[alike]
    return Coded.of([None, *reader.ticket_notes(list(index))], codes)


def read_memos(ledger: Ledger, reader: Reader) -> Coded[MemoClaim | None]:
    if not reader.reads_memos:
        return Coded.filled(None, len(ledger))
    return Coded.of(map(claim_in, ledger.memo.texts()), ledger.memo.codes)


def note_of(ledger: Ledger, row: int) -> TicketNote:
    own, series = int(ledger.number[row]), ledger.series[row].strip("-/# ").lower()

    def placeholder(match: re.Match[str]) -> str:
        number, prefix = int(match["number"]), (match["series"] or "").strip("-/").lower()
        bare = (
            not prefix
            and len(match["number"]) >= 3
            and own >= 0
            and abs(number - own) <= min(_NEAR, own // 10)
        )
        if match["word"] or bare or (prefix and prefix in (series, "tkt")):
            return SELF if number == own else OTHER
        return match[0]

    text = _ID.sub(placeholder, tidy(ledger.note[row]))
    if any(map(str.isdigit, station := ledger.station[row])):
        text = re.sub(rf"\b{re.escape(station)}\b", "our own station", text, flags=re.I)
    return TicketNote(text, Direction(ledger.direction[row]))


def read_station_notes(
    notes: Sequence[Span], terms: Terms, reader: Reader
) -> Iterator[StationReading]:
    """With what no reader is asked about: when an agreement ends, and whose it is."""
    for reading in reader.station_notes(notes, terms.facilities):
        text = reading.span.text
        if reading.stance is Stance.AGREED:
            last_day = last_day_in(text)
            if last_day and reading.effective and last_day > reading.effective:
                reading = replace(reading, ends=last_day + timedelta(1))
            # Codes that look like this station's: TS-2266 and TS-9999.
            named = re.findall(rf"\b{re.escape(terms.station.rstrip(digits))}\d+\b", text)
            if terms.station.strip(digits) and named and terms.station not in named:
                reading = replace(reading, stance=Stance.NOT_AGREED, needs_review=True)
        yield reading
