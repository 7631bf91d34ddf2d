"""What a plan comes to, over all its nights."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from math import ceil, sqrt

import numpy as np

from workings.calculators.incident.engine.nights import SLACK, Conditions, Nights, Sessions
from workings.core.columns import Floats, Integers
from workings.core.exact import rounded

SAFE = Fraction(9, 10)  # a unit that is on time less often is at risk
_MUCH = 0.15  # of the hours in service: our judgement
_Z_95 = 1.959964
_LOAD_SAMPLES, _LEAST_STEP = 150, 5


class Risk(StrEnum):
    LOW = "LOW RISK"
    MEDIUM = "MEDIUM RISK"
    HIGH = "HIGH RISK"
    CRITICAL = "CRITICAL"


class Constraint(StrEnum):
    QUEUE = "queue"
    STOCK = "stock"
    STAFF = "staff"
    CAP = "cap"
    UTILISATION = "utilisation"
    DEADLINES = "deadlines"


@dataclass(frozen=True)
class Outlook:
    ready: Integers  # for each trial, the units that were on time
    nights_ready: Integers  # for each unit, the trials in which it was
    short: Floats  # for each unit, on average
    site_cost: Fraction
    response_cost: Fraction

    @classmethod
    def of(cls, given: Conditions, nights: Nights) -> "Outlook":
        short, buffer = np.maximum(given.need - nights.delivered, 0), given.site.buffer
        is_ready, response = short <= given.tolerance, given.plan.cost
        if buffer:
            hire = buffer.call_out * nights.is_called_out + buffer.unit_price * nights.from_buffer
            response += hire.mean()
        costs = (settled(it, 2) for it in (nights.site_cost.mean(), response))
        return cls(is_ready.sum(axis=0), is_ready.sum(axis=1), short.mean(axis=1), *costs)

    def pct(self, units: float | Fraction) -> Fraction:
        return settled(100 * units / len(self.nights_ready), 1)

    @property
    def on_time_pct(self) -> Fraction:
        """From whole counts, since a mean can fall exactly on a half."""
        return self.pct(Fraction(int(self.ready.sum()), len(self.ready)))

    def percentile(self, rank: int) -> Fraction:
        return self.pct(float(np.percentile(self.ready, rank)))

    def chance(self, units: list[int]) -> Fraction:
        """That one of these is on time, in per cent."""
        nights = Fraction(int(self.nights_ready[units].sum()), len(units) * len(self.ready))
        return rounded(100 * nights, 1)

    @property
    def at_risk(self) -> list[int]:
        """The likeliest to be late first."""
        order = np.argsort(self.nights_ready, kind="stable").tolist()
        return [n for n in order if int(self.nights_ready[n]) < SAFE * len(self.ready)]

    @property
    def unmet(self) -> Fraction:
        return settled(self.short.sum(), 1)

    @property
    def cost(self) -> Fraction:
        return self.site_cost + self.response_cost

    @property
    def risk(self) -> Risk:
        pct, share = self.on_time_pct, Fraction(len(self.at_risk), len(self.nights_ready))
        if pct >= 92 and share <= Fraction(1, 10):
            return Risk.LOW
        if pct >= 80 and share <= Fraction(1, 4):
            return Risk.MEDIUM
        return Risk.HIGH if pct >= 55 else Risk.CRITICAL


def settled(value: float | Fraction, places: int) -> Fraction:
    """Rounded twice, so that a sum's last bits, which differ by processor, cannot tip a half."""
    return rounded(value if isinstance(value, Fraction) else rounded(Fraction(value), 7), places)


@dataclass(frozen=True)
class Difference:
    """In points of on-time share, night by night."""

    points: Fraction
    interval: tuple[Fraction, Fraction] | None  # at 95%; one trial gives none
    better_pct: Fraction  # of nights
    worse_pct: Fraction

    @classmethod
    def between(cls, base: Outlook, other: Outlook) -> "Difference":
        gains, trials = other.ready - base.ready, len(base.ready)
        mean, interval = Fraction(int(gains.sum()), trials), None
        if trials > 1:
            reach = Fraction(_Z_95 * float(gains.std(ddof=1)) / sqrt(trials))
            interval = base.pct(mean - reach), base.pct(mean + reach)
        shares = (Fraction(100 * int(it.sum()), trials) for it in (gains > 0, gains < 0))
        return cls(base.pct(mean), interval, *(rounded(share, 1) for share in shares))


@dataclass(frozen=True)
class Usage:
    """Where the site's own resources' hours went, on average, and what held the plan back."""

    hours: dict[str, Fraction]
    utilisation_pct: Fraction
    constraint: Constraint
    load: tuple[tuple[int, Fraction], ...]  # the mean of what was shared, at each of these minutes

    @classmethod
    def of(cls, given: Conditions, nights: Nights, outlook: Outlook) -> "Usage":
        site, stays = given.site, all_sessions(nights)
        own, is_own = ~given.is_buffer, ~given.is_buffer[stays.slot]
        start, end, free = (np.minimum(it[is_own], site.horizon) for it in stays[3:])
        busy, swapping = (float(it.sum()) / given.trials for it in (end - start, free - end))
        out = float((np.minimum(given.opens[own], site.horizon) - site.now).sum()) / given.trials
        in_service, capped = (
            own.sum() * (site.horizon - site.now) - out,
            float(nights.capped.mean()),
        )
        minutes = {
            "supplying": busy - capped,
            "held back by the cap": capped,
            "waiting for a swap": swapping,
            "with nothing to supply": in_service - busy - swapping,
            "out of service": out,
        }
        utilisation = settled(100 * busy / in_service if in_service > SLACK else 0, 1)
        is_left_out = (given.need > given.tolerance) & (given.ready_by > given.arrives[:, None])
        is_left_out[stays.unit, stays.trial] = False
        is_short = outlook.unmet > 1
        is_dry = site.buffer and (nights.from_buffer > site.buffer.stock - SLACK).mean() >= 0.5
        holds = {
            Constraint.QUEUE: is_left_out.sum() >= given.trials,
            Constraint.STOCK: is_dry and is_short,
            Constraint.STAFF: site.staffed and is_short and swapping > _MUCH * in_service,
            Constraint.CAP: capped > SLACK and is_short,
            Constraint.UTILISATION: utilisation >= 85,
        }
        constraint = next((name for name, it in holds.items() if it), Constraint.DEADLINES)
        hours = {name: settled(max(it, 0) / 60, 1) for name, it in minutes.items()}
        return cls(hours, utilisation, constraint, _load(given, nights))


def all_sessions(nights: Nights) -> Sessions:
    none = Sessions(*[np.zeros(0, int)] * 3, *[np.zeros(0)] * 3)
    return Sessions(*map(np.concatenate, zip(none, *nights.sessions, strict=True)))


def _load(given: Conditions, nights: Nights) -> tuple[tuple[int, Fraction], ...]:
    now, horizon = given.site.now, given.site.horizon
    step = _LEAST_STEP * ceil((horizon - now) / _LOAD_SAMPLES / _LEAST_STEP)
    minutes = range(now, horizon + 1, step)
    steps = np.zeros(len(minutes) + 1)
    for when, change in nights.load_steps:
        sample = np.minimum(np.ceil((when - now) / step - SLACK), len(minutes)).astype(int)
        steps += np.bincount(sample, change, len(steps))
    means = np.cumsum(steps) / given.trials
    return tuple((minute, settled(mean, 1)) for minute, mean in zip(minutes, means, strict=False))
