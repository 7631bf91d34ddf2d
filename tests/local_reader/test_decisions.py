import re
from fractions import Fraction

import numpy as np
import pytest

from workings.calculators.tonnage.engine.readings import Meaning, Stance, TicketReading
from workings.calculators.tonnage.readers.local import decisions
from workings.calculators.tonnage.readers.local.familiarity import is_unfamiliar
from workings.calculators.tonnage.readers.local.model import Calibration
from workings.calculators.tonnage.readers.local.spans import Pointer, pointer
from workings.calculators.tonnage.readers.local.wording import (
    FIELDS,
    REASONS,
    STATION_LABELS,
    calm,
    ticket_text,
)

LIMITS = Calibration(sure_ticket=0.9, sure_station=0.8)


def scores(labels, **chances):
    return np.log([chances.get(label, 1e-9) for label in labels])


TICKETS = {
    "sure": ({"cancelled": 0.955, "routine": 0.045}, Meaning.CANCELLED, "0.95", False),
    "unsure": ({"cancelled": 0.855, "routine": 0.145}, Meaning.CANCELLED, "0.85", True),
    "reasons for one outcome add up": (
        {"routine": 0.305, "negated": 0.3, "turned_back": 0.395},
        Meaning.STANDS,
        "0.6",
        True,
    ),
    "doubt of the reason alone": (
        {"turned_back": 0.5, "wrong_station": 0.475, "routine": 0.025},
        Meaning.TURNED_BACK,
        "0.97",
        False,
    ),
    "surely a part load": ({"partial": 0.995, "routine": 0.005}, Meaning.PARTIAL, "0.99", True),
}


@pytest.mark.parametrize(("chances", "meaning", "sure", "review"), TICKETS.values(), ids=TICKETS)
def test_ticket_reading(chances, meaning, sure, review):
    reading = decisions.ticket_reading(scores(REASONS, **chances), LIMITS)
    assert reading == TicketReading(meaning, Fraction(sure), review)


def test_routine_remarks_are_expected_oftener_than_in_training():
    limits = Calibration(routine_odds=6, ticket_temperature=2)
    reading = decisions.ticket_reading(2 * scores(REASONS, routine=0.7, cancelled=0.3), limits)
    assert reading == TicketReading(Meaning.STANDS, Fraction("0.93"))  # 4.2 / (4.2 + 0.3)


def test_temperature_two_takes_the_root_of_the_odds():
    assert decisions.chances(np.log([9, 1]), 2) == pytest.approx([0.75, 0.25])


STATIONS = {
    "sure": ("agreed", "2026-03-02", 1.0, Stance.AGREED, False),
    "unsure of a term": ("agreed", "2026-03-02", 0.7, Stance.AGREED, True),
    "a date that reads two ways": ("withdrawn", "03/04/2026", 1.0, Stance.WITHDRAWN, True),
    "which is harmless in a quote": ("not_agreed", "03/04/2026", 1.0, Stance.NOT_AGREED, False),
    "terms of no deduction": ("no_deduction", "", 0.1, Stance.NO_DEDUCTION, False),
    "undecidable": ("unclear", "2026-03-02", 1.0, Stance.NOT_AGREED, True),
}


@pytest.mark.parametrize(
    ("label", "day", "sure", "stance", "review"), STATIONS.values(), ids=STATIONS
)
def test_station_answer(label, day, sure, stance, review):
    pointers = [Pointer("FAC-1", 1), Pointer("2%", 1), Pointer(day, sure)]
    answer = decisions.station_answer(scores(STATION_LABELS, **{label: 1}), pointers, LIMITS)
    assert (answer.stance, answer.needs_review) == (stance, review)


def test_a_long_note_is_settled_only_if_all_of_it_stands():
    stands, removed = (TicketReading(m, Fraction(1)) for m in (Meaning.STANDS, Meaning.CANCELLED))
    assert decisions.whole_ticket([stands, stands]) == stands
    assert decisions.whole_ticket([stands, removed]) == TicketReading(Meaning.CANCELLED, 1, True)
    agreed = decisions.StationAnswer(Stance.AGREED, Fraction(1), False, ("FAC-1", "2%", ""))
    whole = decisions.whole_station([decisions.EMPTY_STATION, agreed])
    assert (whole.stance, whole.words, whole.needs_review) == (Stance.AGREED, agreed.words, True)


POINTERS = {
    "a part of a date is all of it": (
        "effective",
        "from 2 May 2026",
        {"May": 0.9},
        "2 May 2026",
        0.9,
    ),
    "a part of a code": ("facility", "at FAC-2201 today", {"2201": 0.8}, "FAC-2201", 0.8),
    "a rival is doubt": ("rate", "not 4% but 2.5%", {"4": 0.25, "5": 0.8}, "2.5%", 0.6),
    "a repeat is none": ("rate", "3% so three percent", {"3": 0.9, "three": 0.8}, "3%", 0.9),
    "absent": ("rate", "no figure", {"figure": 0.25}, "", 0.75),
}


@pytest.mark.parametrize(
    ("field", "text", "marks", "words", "sure"), POINTERS.values(), ids=POINTERS
)
def test_pointer(field, text, marks, words, sure):
    tokens = list(re.finditer(r"\w+|\S", text))
    offsets, strengths = [t.span() for t in tokens], [marks.get(t[0], 0) for t in tokens]
    found = pointer(FIELDS.index(field), text, offsets, strengths)
    assert (found.words, found.confidence) == (words, pytest.approx(sure))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("load of gyprock", False),
        ("Acme 4471", False),
        ("la carga fue devuelta", True),
        ("拒收", True),
        ("load ~~^^|| of", True),
    ],
)
def test_unfamiliar(text, expected):
    assert is_unfamiliar(text, {"load", "of"}) is expected


def test_wording():
    assert (
        ticket_text("TKT {self} IS A DUPLICATE OF #{other}")
        == "this ticket is a duplicate of another ticket"
    )
    assert calm("İZMİR 2% OFF") == "izmir 2% off"
