"""The Forkcast project's rules. Each unit in turn takes the slot that would finish it soonest.

Its scheduler sees the whole night: when each unit will really leave, and if a repair will come.
"""

from math import inf

import numpy as np

from workings.calculators.incident.engine.nights import Bounds, Conditions, Nights, Sessions
from workings.calculators.incident.engine.plans import queue
from workings.core.columns import Floats, Integers

BOUNDS = Bounds(need=(0.82, 1.22), deadline=25, least_rate=0.72)


def play(given: Conditions) -> Nights:
    scheduler = _Scheduler(given)
    for units in queue(given.site, given.plan, given.ready_by):
        scheduler.place(units)
    return scheduler.nights


def _shares(given: Conditions) -> Floats:
    """The cap is split among all shared resources in service, busy or not."""
    working = [n for n, it in enumerate(given.site.resources) if it.is_working]
    rated, cap = (given.rating * given.is_shared)[working].sum(), given.site.cap
    return np.where(given.is_shared, cap / rated if cap is not None and rated > cap else 1, 1)


class _Scheduler:
    def __init__(self, given: Conditions) -> None:
        self.given, self.trial, self.shares = given, np.arange(given.trials), _shares(given)
        self.free, self.swaps = given.opens.copy(), np.zeros(given.trials, int)
        self.nights = Nights(np.zeros(given.need.shape), *np.zeros((3, given.trials)))

    def place(self, units: Integers) -> None:
        """One unit of each trial."""
        given, buffer, its = self.given, self.given.site.buffer, (units, self.trial)
        need, target, ready_by = given.need[its], given.target[its], given.ready_by[its]
        start = np.maximum(self.free, given.arrives[units])
        rate = given.top_rate[units].T * given.pace * self.shares[:, None]
        stock = (buffer.stock if buffer else 0) - self.nights.from_buffer
        offer = np.where(given.is_buffer[:, None], np.minimum(target, stock), target)
        with np.errstate(divide="ignore", invalid="ignore"):  # under a cap of nothing
            finish = start + 60 * need / rate
        score = np.where(
            offer + given.tolerance >= need, finish, 1e6 + 100 * (need - offer) + start
        )
        score[(start >= ready_by) | (need <= given.tolerance) | (offer <= 0) | (rate <= 0)] = inf
        trial = np.flatnonzero(score.min(axis=0) < inf)
        best = score.argmin(axis=0)[trial], trial
        end = np.minimum(start[best] + 60 * offer[best] / rate[best], ready_by[trial])
        free = end + given.swap[self.swaps[trial], trial]
        self._supply(Sessions(trial, units[trial], best[0], start[best], end, free), rate[best])

    def _supply(self, stay: Sessions, rate: Floats) -> None:
        given, nights, trial = self.given, self.nights, stay.trial
        minutes, is_hired = stay.end - stay.start, given.is_buffer[stay.slot]
        self.free[stay.slot, trial] = stay.free
        self.swaps[trial] += 1
        nights.delivered[stay.unit, trial] = rate * minutes / 60
        nights.from_buffer[trial] += is_hired * rate * minutes / 60
        price = given.cost_until(stay.end) - given.cost_until(stay.start)
        nights.site_cost[trial] += ~is_hired * rate * price
        nights.capped[trial] += minutes * (1 - self.shares[stay.slot])
        nights.is_called_out = nights.from_buffer > 0
        nights.sessions.append(stay)
        load = rate * given.is_shared[stay.slot]
        nights.load_steps += [(stay.start, load), (stay.end, -load)]
