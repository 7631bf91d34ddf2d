"""B-3: which moisture deductions are in force."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from workings.calculators.tonnage.engine.case import Case, Deduction
from workings.calculators.tonnage.engine.readings import Stance, StationReading

InForce = dict[str, Deduction]  # by facility


def as_deduction(reading: StationReading) -> Deduction | None:
    """The deduction that a note describes, agreed or not, if it gives all three terms."""
    if reading.facility is None or reading.rate_pct is None or reading.effective is None:
        return None
    return Deduction(
        reading.facility, reading.rate_pct, reading.effective, reading.span, reading.ends
    )


def in_force(case: Case, readings: Sequence[StationReading]) -> InForce:
    """Agreed, and effective by the first day. The latest wins, and the register outranks notes."""
    first_day = case.period.first_day
    if first_day is None:
        return {}
    return latest(list(agreed_in(readings)), first_day) | latest(case.terms.deductions, first_day)


def agreed_in(readings: Sequence[StationReading]) -> Iterator[Deduction]:
    """The notes' agreed deductions, each ending where a note withdraws it."""
    withdrawals = [(n, r) for n, r in enumerate(readings) if r.stance is Stance.WITHDRAWN]
    for place, reading in enumerate(readings):
        deduction = as_deduction(reading)
        if reading.stance is not Stance.AGREED or deduction is None:
            continue
        ends = [
            withdrawal.effective or deduction.effective
            for later, withdrawal in withdrawals
            if withdrawal.facility == deduction.facility
            # An undated withdrawal speaks of what was written before it.
            and (
                withdrawal.effective >= deduction.effective
                if withdrawal.effective
                else later > place
            )
        ]
        yield replace(deduction, ends=min(filter(None, (*ends, deduction.ends)), default=None))


def latest(deductions: Sequence[Deduction], first_day: date) -> InForce:
    started = sorted((d for d in deductions if d.effective <= first_day), key=lambda d: d.effective)
    newest = {deduction.facility: deduction for deduction in started}
    return {code: d for code, d in newest.items() if d.ends is None or d.ends > first_day}


def other_way(reading: StationReading) -> StationReading | None:
    """The reading that a person might prefer, if the note gives enough to compute with."""
    if reading.stance is Stance.WITHDRAWN:
        return replace(reading, stance=Stance.NO_DEDUCTION)
    if as_deduction(reading) is None:
        return None
    return replace(
        reading, stance=Stance.NOT_AGREED if reading.stance is Stance.AGREED else Stance.AGREED
    )


def is_open(reading: StationReading) -> bool:
    """Unsure, or an agreement or withdrawal that lacks one of its terms."""
    if reading.stance is Stance.WITHDRAWN and reading.facility is None:
        return True
    return reading.needs_review or (reading.stance is Stance.AGREED and not as_deduction(reading))
