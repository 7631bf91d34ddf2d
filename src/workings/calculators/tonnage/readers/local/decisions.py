"""From the heads' scores to a reading, and whether a person should see it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import prod

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workings.calculators.tonnage.engine.readings import Meaning, Stance, TicketReading
from workings.calculators.tonnage.readers import terms
from workings.calculators.tonnage.readers.local.model import Calibration
from workings.calculators.tonnage.readers.local.spans import Pointer
from workings.calculators.tonnage.readers.local.wording import (
    MEANING_OF_REASON,
    OPEN,
    OUTCOME_OF_REASON,
    REASONS,
    STANCE_OF_LABEL,
    STATION_LABELS,
)

_OUTCOMES = np.array(OUTCOME_OF_REASON)
_IS_ROUTINE = np.array(REASONS) == "routine"


@dataclass(frozen=True)
class StationAnswer:
    """A station note's reading, with its terms still in the note's own words."""

    stance: Stance
    confidence: Fraction
    needs_review: bool
    words: tuple[str, ...] = ("", "", "")  # for each of `wording.FIELDS`


EMPTY_TICKET = TicketReading(Meaning.STANDS, Fraction(1))
UNREAD_TICKET = TicketReading(Meaning.UNCERTAIN, Fraction(0), needs_review=True)
EMPTY_STATION = StationAnswer(Stance.NO_DEDUCTION, Fraction(1), needs_review=False)
UNREAD_STATION = StationAnswer(Stance.NO_DEDUCTION, Fraction(0), needs_review=True)


def chances(scores: ArrayLike, temperature: float) -> NDArray[np.float64]:
    cooled = np.asarray(scores, np.float64) / temperature
    odds: NDArray[np.float64] = np.exp(cooled - cooled.max())
    return odds / float(odds.sum())


def outcome_chances(scores: ArrayLike, temperature: float) -> NDArray[np.float64]:
    return np.bincount(_OUTCOMES, chances(scores, temperature)).astype(np.float64)


def ticket_reading(scores: ArrayLike, calibration: Calibration) -> TicketReading:
    """Confidence is in what happens to the tons, whichever reason gives that outcome."""
    temperature = calibration.ticket_temperature
    shift = temperature * np.log(calibration.routine_odds)  # Saerens et al. (2002)
    outcomes = outcome_chances(np.add(scores, shift * _IS_ROUTINE), temperature)
    outcome = int(outcomes.argmax())
    reason = REASONS[np.where(outcome == _OUTCOMES, scores, -np.inf).argmax()]
    confidence = float(outcomes[outcome])
    needs_review = outcome == OPEN or confidence < calibration.sure_ticket
    return TicketReading(MEANING_OF_REASON[reason], _rounded(confidence), needs_review)


def station_answer(
    scores: ArrayLike, pointers: Sequence[Pointer], calibration: Calibration
) -> StationAnswer:
    """Confidence is in the stance and all three terms together."""
    labels = chances(scores, calibration.station_temperature)
    stance, confidence = STANCE_OF_LABEL[STATION_LABELS[labels.argmax()]], float(labels.max())
    if stance is not Stance.NO_DEDUCTION:
        confidence *= prod(each.confidence for each in pointers)
    _, rate, day = words = tuple(each.words for each in pointers)
    unparsed = (rate and not terms.rate_in(rate)) or (day and not terms.day_in(day))
    needs_review = (
        stance is None
        or confidence < calibration.sure_station
        or (bool(unparsed) and stance in (Stance.AGREED, Stance.WITHDRAWN))
    )
    return StationAnswer(stance or Stance.NOT_AGREED, _rounded(confidence), needs_review, words)


def whole_ticket(parts: Sequence[TicketReading]) -> TicketReading:
    """One window may undo another, so a long note is settled only if all of it stands."""
    if len(parts) <= 1:
        return parts[0] if parts else EMPTY_TICKET
    telling = [part for part in parts if part.is_open or part.removes]
    if not telling:
        return min(parts, key=lambda part: part.confidence)
    likeliest = max(telling, key=lambda part: (part.removes, part.confidence))
    return replace(likeliest, needs_review=True)


def whole_station(parts: Sequence[StationAnswer]) -> StationAnswer:
    """Likewise, a long station note is settled only if none of it speaks of a deduction."""
    if len(parts) <= 1:
        return parts[0] if parts else EMPTY_STATION
    telling = [p for p in parts if p.needs_review or p.stance is not Stance.NO_DEDUCTION]
    if not telling:
        return min(parts, key=lambda part: part.confidence)
    likeliest = max(telling, key=lambda part: (sum(map(bool, part.words)), part.confidence))
    return replace(likeliest, needs_review=True)


def _rounded(confidence: float) -> Fraction:
    return Fraction(int(100 * confidence), 100)
