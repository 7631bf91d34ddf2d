"""Sets a model's temperatures and review thresholds, on notes that it was not trained on."""

from collections.abc import Callable, Sequence

import numpy as np

from training.marking import Mark, station_mark, ticket_mark
from training.notes import LabelError, StationNote, TicketNote
from workings.calculators.tonnage.readers.local import decisions
from workings.calculators.tonnage.readers.local.encoder import Floats
from workings.calculators.tonnage.readers.local.fetching import fetch
from workings.calculators.tonnage.readers.local.model import Calibration, Model
from workings.calculators.tonnage.readers.local.reading import Reading, Window
from workings.calculators.tonnage.readers.local.wording import (
    OUTCOME_OF_REASON,
    REASONS,
    STATION_CLAIM,
    STATION_LABELS,
    ticket_claim,
    ticket_text,
)

TEMPERATURES = np.geomspace(
    1, 4, 29
)  # none below 1: a few hundred notes cannot justify more confidence
THRESHOLDS = np.arange(50, 100) / 100
# Half of the share that may be wrong in silence, because a threshold flatters the notes it is
# chosen on. Below the floor a note is reviewed even if no such note was seen to be wrong.
TICKETS_SILENT, STATIONS_SILENT, FLOOR = 0.005, 0.0075, 0.95
# Routine remarks are an eighth of the training notes. This takes them for 3 in 4 real ones.
ROUTINE_ODDS = 20.0


def calibrate(model: Model, tickets: Sequence[TicketNote], stations: Sequence[StationNote]) -> None:
    """Rewrites the model's card."""
    if not (tickets and stations):
        raise LabelError("Calibration needs development notes of both kinds. Add some.")
    reading = Reading(model, fetch(model))
    settings = _for_tickets(reading, tickets) | _for_stations(reading, stations)
    model.card.model_copy(update={"calibration": Calibration(**settings)}).write(model.folder)


def _for_tickets(reading: Reading, notes: Sequence[TicketNote]) -> dict[str, float]:
    windows = [_whole(reading, ticket_text(n.text), ticket_claim(n.direction)) for n in notes]
    states = reading.encoder.states([window.encoding for window in windows])
    scores = _scores(reading, "ticket", states)
    truths = [OUTCOME_OF_REASON[REASONS.index(note.reason)] for note in notes]
    temperature = _temperature(decisions.outcome_chances, scores, truths)
    fitted = {"ticket_temperature": temperature, "routine_odds": ROUTINE_ODDS}

    def marks(least: float) -> list[Mark]:
        trial = Calibration(**fitted, sure_ticket=least)
        return list(map(ticket_mark, notes, (decisions.ticket_reading(s, trial) for s in scores)))

    return fitted | {"sure_ticket": _threshold(marks, TICKETS_SILENT)}


def _for_stations(reading: Reading, notes: Sequence[StationNote]) -> dict[str, float]:
    windows = [_whole(reading, note.text, STATION_CLAIM) for note in notes]
    states = reading.encoder.states([window.encoding for window in windows])
    scores, pointers = (
        _scores(reading, "station", states),
        list(map(reading.pointers, windows, states)),
    )
    truths = [STATION_LABELS.index(note.label) for note in notes]
    temperature = _temperature(decisions.chances, scores, truths)

    def marks(least: float) -> list[Mark]:
        trial = Calibration(station_temperature=temperature, sure_station=least)
        return [
            station_mark(note, decisions.station_answer(each, found, trial))
            for note, each, found in zip(notes, scores, pointers, strict=True)
        ]

    return {"station_temperature": temperature, "sure_station": _threshold(marks, STATIONS_SILENT)}


def _whole(reading: Reading, text: str, claim: str) -> Window:
    window, *more = reading.windows(text, claim)
    if more:
        raise LabelError(f"The note {text[:40]!r}... is too long to calibrate on. Shorten it.")
    return window


def _scores(reading: Reading, head: str, states: Sequence[Floats]) -> list[Floats]:
    return [reading.encoder.head(head, each.mean(0)) for each in states]


def _temperature(
    chances: Callable[[Floats, float], np.ndarray], scores: Sequence[Floats], truths: Sequence[int]
) -> float:
    """The one under which the labels are likeliest."""

    def likelihood(temperature: float) -> float:
        pairs = zip(scores, truths, strict=True)
        return np.log([chances(each, temperature)[truth] for each, truth in pairs]).sum()

    return round(float(max(TEMPERATURES, key=likelihood)), 3)


def _threshold(marks: Callable[[float], list[Mark]], allowed: float) -> float:
    """The lowest that keeps silent errors within the allowance; failing that, the highest."""
    for least in THRESHOLDS[THRESHOLDS >= FLOOR]:
        if np.mean([m.is_silently_wrong for m in marks(least) if m.is_clear]) <= allowed:
            break
    return float(least)
