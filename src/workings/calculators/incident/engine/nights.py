"""What a plan is played on, and what comes of it. Arrays have a column for each trial."""

from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

import numpy as np

from workings.calculators.incident.engine.draws import Draws
from workings.calculators.incident.engine.habits import Habits
from workings.calculators.incident.engine.plans import Plan
from workings.calculators.incident.engine.site import DAY, Kind, Site
from workings.core.columns import Floats, Integers, Mask

SLACK = 1e-6  # for floating point
_MOST_SDS, _LEAST_RATE = 4, 0.05


class Bounds(NamedTuple):
    need: tuple[float, float]
    deadline: float
    least_rate: float

    @classmethod
    def of(cls, habits: Habits) -> "Bounds":
        need, rate = _MOST_SDS * habits.need_sd_pct, _MOST_SDS * habits.rate_sd_pct
        return cls(
            (max(1 - need / 100, 0), 1 + need / 100),
            _MOST_SDS * habits.deadline_sd_minutes,
            max((habits.rate_pct - rate) / 100, _LEAST_RATE),
        )


class Conditions:
    """The draws, in a site's own terms. Slots are its resources, and then the buffer's outlets."""

    def __init__(
        self, site: Site, plan: Plan, habits: Habits, draws: Draws, bounds: Bounds
    ) -> None:
        self.site, self.plan = plan.applied_to(site), plan
        self.trials, self.tolerance = draws.trials, habits.tolerance + SLACK
        self._set_units(habits, draws, bounds)
        self._set_slots(habits, draws, bounds)
        swap = habits.swap_minutes + habits.swap_delay_minutes * draws.swap
        self.swap = np.minimum(swap, max(habits.swap_longest_minutes, habits.swap_minutes))
        self.end = max(float(self.ready_by.max()), site.now) + 1
        self._tariff = _cumulative(site, self.end)

    def _set_units(self, habits: Habits, draws: Draws, bounds: Bounds) -> None:
        site = self.site
        self.factor = np.clip(1 + habits.need_sd_pct / 100 * draws.need, *bounds.need)
        self.need = np.array([[unit.need] for unit in site.units]) * self.factor
        self.target = np.maximum(self.plan.targets(site)[:, None] * self.factor, self.need)
        jitter = habits.deadline_sd_minutes * draws.deadline
        self.ready_by = np.array([[unit.deadline - habits.ready_minutes] for unit in site.units])
        self.ready_by = self.ready_by + np.clip(jitter, -bounds.deadline, bounds.deadline)
        self.arrives = np.array([site.there_from(unit) for unit in site.units], float)

    def _set_slots(self, habits: Habits, draws: Draws, bounds: Bounds) -> None:
        site, buffer, repair = self.site, self.site.buffer, self.site.repair
        outlets = [buffer.rating] * buffer.outlets if buffer else []
        self.rating = np.array([*(it.rating for it in site.resources), *outlets])
        self.is_buffer = np.arange(len(self.rating)) >= len(site.resources)
        self.is_shared = ~self.is_buffer
        self.is_shared[self.is_shared] = [it.kind is Kind.SHARED for it in site.resources]
        limits = np.array([(it.fast_limit or inf, it.shared_limit or inf) for it in site.units])
        self.top_rate = np.minimum(self.rating, limits[:, self.is_shared.astype(int)])  # unit, slot
        pace = (habits.rate_pct + habits.rate_sd_pct * draws.rate[: len(self.rating)]) / 100
        self.pace = np.clip(pace, bounds.least_rate, 1)
        self.opens = np.full(self.pace.shape, float(site.now))
        mended = np.full(self.trials, inf)
        if repair and repair.latest >= site.now:
            earliest = max(repair.earliest, site.now)
            at = earliest + (repair.latest - earliest) * draws.repaired_at
            mended = np.where(draws.repaired < repair.chance, at, inf)
        self.opens[[n for n, it in enumerate(site.resources) if not it.is_working]] = mended
        if buffer:
            delay = np.maximum(buffer.delay_sd * draws.buffer, 0) + buffer.let_down
            self.opens[self.is_buffer] = buffer.expected(site.now) + delay

    def cost_until(self, minutes: Floats) -> Floats:
        """Of one unit an hour, since the first midnight."""
        return np.interp(minutes, *self._tariff)


def _cumulative(site: Site, end: float) -> tuple[Floats, Floats]:
    days = range(-2, int(end // DAY) + 2)
    steps = [(day * DAY + start, price or 0) for day in days for start, price in site.tariff]
    minutes, prices = np.array(steps or [(0, 0)], float).T
    return minutes, np.concatenate([[0], np.cumsum(np.diff(minutes) * prices[:-1] / 60)])


class Sessions(NamedTuple):
    """Units' stays on slots, with an element for each."""

    trial: Integers
    unit: Integers
    slot: Integers
    start: Floats
    end: Floats
    free: Floats  # when the swap after it is done


@dataclass
class Nights:
    delivered: Floats  # for each unit
    site_cost: Floats
    from_buffer: Floats
    capped: Floats  # minutes of slots' time that the cap took
    is_called_out: Mask | bool = False
    sessions: list[Sessions] = field(default_factory=list)
    load_steps: list[tuple[Floats, Floats]] = field(default_factory=list)  # when, and by how much
