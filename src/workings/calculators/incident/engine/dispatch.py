"""The default rules. Whenever a slot is free, it takes the first unit in the queue that is there.

Nothing is decided on what has yet to happen. All trials step together, each to its next event.
"""

from dataclasses import dataclass
from math import inf

import numpy as np

from workings.calculators.incident.engine import reference
from workings.calculators.incident.engine.nights import SLACK, Conditions, Nights, Sessions
from workings.calculators.incident.engine.plans import queue
from workings.calculators.incident.engine.site import DAY
from workings.core.columns import Floats, Integers, Mask

PATIENCE = 60  # minutes past its turn for which a unit is kept for a fast or hired slot
_EMPTY = -1  # in place of the unit on a slot


@dataclass(frozen=True)
class Orders:
    """Given at the start, and the same on every night."""

    queue: Integers
    kept_until: Floats  # for each unit: no shared slot may take it before


def orders_for(foreseen: Conditions) -> Orders:
    """Foresight does no harm on the expected night, so the reference's scheduler routes that."""
    kept_until = np.full(len(foreseen.need), -inf)
    if (foreseen.opens[~foreseen.is_shared] < inf).any():
        for stay in reference.play(foreseen).sessions:
            kept_until[stay.unit] = np.where(
                foreseen.is_shared[stay.slot], -inf, stay.start + PATIENCE
            )
    return Orders(queue(foreseen.site, foreseen.plan, foreseen.ready_by)[:, 0], kept_until)


def play(given: Conditions, orders: Orders, *, is_traced: bool = False) -> Nights:
    """Only a trace has the load, and the time that the cap took."""
    yard = _Yard(given, orders, is_traced)
    yard.open()
    with np.errstate(divide="ignore", invalid="ignore"):  # an idle slot is never done
        while yard.step():
            pass
    return yard.nights


class _Yard:
    """Arrays of slots or units by trials are flat, since one index is far quicker than two."""

    def __init__(self, given: Conditions, orders: Orders, is_traced: bool) -> None:
        site, trials = given.site, given.trials
        self.given, self.trials, self.shape = given, trials, given.opens.shape
        self.is_traced = is_traced
        self.nights = Nights(np.zeros(given.need.shape), *np.zeros((3, trials)))
        self.nights.is_called_out = bool(site.buffer and site.buffer.let_down < inf)
        self.stock = site.buffer.stock if site.buffer else 0.0
        hired = site.buffer.efficiency if site.buffer else 1
        self.efficiency = np.where(given.is_buffer, hired, site.efficiency)
        self.levels, self.shares = np.array([(-inf, 1), *site.taper, (inf, 0)]).T
        self.start_pct, self.size = np.array([(it.start_pct, it.size) for it in site.units]).T

        # The queue: a row for each trial, in the order of the queue.
        self.queue, self.place = orders.queue, np.argsort(orders.queue)
        self.offered = np.stack([given.arrives, np.maximum(given.arrives, orders.kept_until)])
        self.offered = self.offered[:, self.queue]  # to other slots, and to shared ones
        # When each leaves. One that is not waiting is as good as gone.
        waiting = np.where(given.need > given.tolerance, given.ready_by, -inf)
        self.waits_until = np.ascontiguousarray(waiting[self.queue].T)
        self.waiting = (self.waits_until > site.now).sum(axis=1)

        self.now = np.full(trials, float(site.now))
        self.paid_to, self.load = given.cost_until(self.now), np.zeros(trials)
        self.until = given.opens.flatten()  # it is free, or its unit leaves
        self.on = np.full(self.until.shape, _EMPTY)
        self.since = self.until.copy()  # it was taken, or is free
        self.asks, self.goal = np.zeros((2, len(self.until)))
        self.left = np.full(self.until.shape, inf)  # to draw before the goal, which is as delivered
        self.groups = np.array([given.is_shared, given.is_buffer, ~given.is_buffer], float)
        # Of slots that are free at once, the fastest chooses first.
        self.by_rank = np.argsort(-given.rating, kind="stable")[::-1]
        self.rank = np.argsort(self.by_rank).astype(np.uint8)[:, None]

    def open(self) -> None:
        """No time passes while the slots that are free at the start are filled."""
        for slot in self.by_rank[::-1]:
            if len(trial := np.flatnonzero(self.until.reshape(self.shape)[slot] <= self.now)):
                self._take_the_next(np.full(len(trial), slot), trial)

    def step(self) -> bool:
        slots = self._advance()
        trial = np.flatnonzero(self.now < self.given.end)
        slot = slots[trial]
        is_busy = self.on[slot * self.trials + trial] >= 0
        if is_busy.any():
            self._end_a_stage(slot[is_busy], trial[is_busy])
        if not is_busy.all():
            self._take_the_next(slot[~is_busy], trial[~is_busy])
        return bool(len(trial))

    def _advance(self) -> Integers:
        """To each trial's next event. Gives the slot whose event it is."""
        given, nights, outlets = (
            self.given,
            self.nights,
            slice(len(self.given.site.resources), None),
        )
        asks, left = self.asks.reshape(self.shape), self.left.reshape(self.shape)
        shared, hired, own = self.groups @ asks
        granted = np.fmin((inf if given.site.cap is None else given.site.cap) / shared, 1)
        rate = asks * np.where(given.is_shared[:, None], granted, 1)
        due = left / rate
        if self.stock:
            lasts = np.maximum(self.stock - nights.from_buffer, 0) / hired
            np.fmin(due[outlets], np.where(asks[outlets] > 0, lasts, inf), out=due[outlets])
        due *= 60
        due += self.now
        np.fmin(due, self.until.reshape(self.shape), out=due)
        first = due.min(axis=0)
        then = np.minimum(np.maximum(first, self.now), given.end)
        hours, load, paid_to = (then - self.now) / 60, shared * granted, given.cost_until(then)
        rate *= hours
        left -= rate
        nights.from_buffer += hired * hours
        nights.site_cost += (own - shared + load) * (paid_to - self.paid_to)
        if self.is_traced:
            nights.capped += 60 * hours * (1 - granted) * (self.groups[0] @ (asks > 0))
            nights.load_steps.append((self.now, load - self.load))
        self.now, self.load, self.paid_to = then, load, paid_to
        slots: Integers = self.by_rank.take(((due == first) * self.rank).max(axis=0))
        return slots

    def _is_dry(self, slot: Integers, trial: Integers) -> Mask:
        return self.given.is_buffer[slot] & (self.nights.from_buffer[trial] > self.stock - SLACK)

    def _take_the_next(self, slot: Integers, trial: Integers) -> None:
        now = self.now[trial]
        offered = self.offered.take(self.given.is_shared[slot].astype(int), axis=0)
        can_wait = self.waits_until.take(trial, axis=0) > now[:, None]
        can_wait[self._is_dry(slot, trial)] = False
        is_there = can_wait & (offered <= now[:, None])
        place = is_there.argmax(axis=1)
        if not (finds := is_there[np.arange(len(place)), place]).all():
            soonest = np.where(can_wait[~finds], offered[~finds], inf).min(axis=1)
            self._wait(slot[~finds], trial[~finds], soonest)
            slot, trial, place = slot[finds], trial[finds], place[finds]
        cell, unit = slot * self.trials + trial, self.queue[place]
        self.until[cell], self.waits_until[trial, place] = self.waits_until[trial, place], -inf
        self.waiting[trial] -= 1
        self.on[cell], self.since[cell] = unit, self.now[trial]
        self._begin_a_stage(slot, trial, unit)

    def _wait(self, slot: Integers, trial: Integers, until: Floats) -> None:
        """So does every free slot of its kind, since it would find the same."""
        kinds = self.given.is_shared + 2 * self.given.is_buffer
        cells = np.arange(len(kinds))[:, None] * self.trials + trial
        waits = (kinds[:, None] == kinds[slot]) & (self.on[cells] < 0)
        waits &= self.until[cells] <= self.now[trial]
        self.until[cells[waits]] = np.broadcast_to(until, waits.shape)[waits]

    def _begin_a_stage(self, slot: Integers, trial: Integers, unit: Integers) -> None:
        """It lasts to the unit's target, or to the taper's next step."""
        given, cell, its = self.given, slot * self.trials + trial, unit * self.trials + trial
        got, goal = self.nights.delivered.take(its), given.target.take(its)
        asks = given.top_rate[unit, slot] * given.pace.take(cell)
        if given.site.taper:
            per_point = self.size[unit] * given.factor.take(its) / 100
            step = np.searchsorted(self.levels, self.start_pct[unit] + (got + SLACK) / per_point)
            goal = np.minimum(goal, (self.levels[step] - self.start_pct[unit]) * per_point)
            asks *= self.shares[step - 1]
        self.goal[cell], self.asks[cell] = goal, asks
        self.left[cell] = (goal - got) / self.efficiency[slot]

    def _end_a_stage(self, slot: Integers, trial: Integers) -> None:
        given, cell, now = self.given, slot * self.trials + trial, self.now[trial]
        unit = self.on[cell]
        its = unit * self.trials + trial
        got = self.goal[cell] - self.left[cell] * self.efficiency[slot]
        self.nights.delivered.put(its, got)
        stays = (got < given.target.take(its) - SLACK) & (now < self.until[cell])
        if stays.any():
            is_dry = self._is_dry(slot, trial)
            is_short = stays & is_dry & (got < given.need.take(its) - given.tolerance)
            self._send_back(trial[is_short], unit[is_short])
            stays &= ~is_dry
            self._begin_a_stage(slot[stays], trial[stays], unit[stays])
            slot, trial, unit, cell, its, now = (
                a[~stays] for a in (slot, trial, unit, cell, its, now)
            )
        free = staffed_from(given.site.staffed, now) + given.swap.take(its)
        self.nights.sessions.append(Sessions(trial, unit, slot, self.since[cell], now, free))
        self.on[cell], self.asks[cell], self.left[cell], self.since[cell] = _EMPTY, 0, inf, free
        self.until[cell] = np.where(self.waiting.take(trial), free, inf)

    def _send_back(self, trial: Integers, unit: Integers) -> None:
        """A unit on which the buffer ran dry rejoins the queue, and idle slots look again."""
        self.waits_until[trial, self.place[unit]] = self.given.ready_by[unit, trial]
        self.waiting[trial] += 1
        until, since, on = (it.reshape(self.shape) for it in (self.until, self.since, self.on))
        until[:, trial] = np.where(on[:, trial] == _EMPTY, since[:, trial], until[:, trial])


def staffed_from(hours: tuple[tuple[int, int], ...], minutes: Floats) -> Floats:
    """The first moment, from each of these on, at which someone can make a swap."""
    waits = [
        np.where((minutes - start) % DAY < end - start, 0, (start - minutes) % DAY)
        for start, end in hours
    ]
    return minutes + np.min(waits, axis=0) if waits else minutes
