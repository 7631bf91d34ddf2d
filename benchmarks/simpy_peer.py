"""The default rules as a SimPy user would write them: a process for each slot, one night at a time.

It does no work that it need not. It draws its own numbers, is handed the queue, and keeps only the
on-time count, the shortfall and the cost. It has no taper, losses, arrivals or staffed hours.
"""

import random
from bisect import bisect_right
from dataclasses import dataclass
from math import inf

import numpy as np
import simpy

from workings.calculators.incident.engine.site import DAY, Kind


@dataclass(slots=True, eq=False)
class Van:
    need: float
    target: float
    leaves: float
    limits: tuple
    kept_until: float
    got: float = 0.0


class Night:
    def __init__(self, site, habits, vans, tariff, rng):
        self.env = simpy.Environment(site.now)
        self.site, self.habits, self.tariff, self.rng, self.vans = site, habits, tariff, rng, vans
        self.waiting = [van for van in vans if van.need > habits.tolerance]
        self.stock, self.cost = site.buffer.stock if site.buffer else 0.0, 0.0
        self.asks = {"shared": {}, "fast": {}, "buffer": {}}  # by process
        self.idle, self.granted, self.drawing, self.drawn_at = set(), 1.0, 0.0, 0.0
        repair, buffer = site.repair, site.buffer
        is_mended = repair and rng.random() < repair.chance
        mended = rng.uniform(repair.earliest, repair.latest) if is_mended else inf
        for it in sorted(site.resources, key=lambda it: -it.rating):
            if it.is_working or is_mended:
                kind = "shared" if it.kind is Kind.SHARED else "fast"
                self.env.process(self.slot(kind, it.rating, site.now if it.is_working else mended))
        if buffer:
            arrives = buffer.expected(site.now) + max(0, rng.gauss(0, buffer.delay_sd))
            for _ in range(buffer.outlets):
                self.env.process(self.slot("buffer", buffer.rating, arrives))

    def slot(self, kind, rating, opens):
        env, habits = self.env, self.habits
        pace = min(self.rng.gauss(habits.rate_pct, habits.rate_sd_pct) / 100, 1)
        yield env.timeout(opens - env.now)
        while kind != "buffer" or self.stock > 1e-6:
            van, soonest = self.next_for(kind)
            if van is None:
                self.idle.add(env.active_process)
                try:
                    yield env.timeout(soonest - env.now) if soonest < inf else env.event()
                except simpy.Interrupt:
                    continue
                finally:
                    self.idle.discard(env.active_process)
                continue
            self.waiting.remove(van)
            yield from self.charge(kind, van, min(rating, van.limits[kind == "shared"]) * pace)
            if van.got < van.need - habits.tolerance and env.now < van.leaves - 1e-6:
                self.waiting = [it for it in self.vans if it is van or it in self.waiting]
                while self.idle:
                    self.idle.pop().interrupt()
            delay = self.rng.expovariate(1 / habits.swap_delay_minutes)
            yield env.timeout(min(habits.swap_minutes + delay, habits.swap_longest_minutes))

    def next_for(self, kind):
        now, soonest = self.env.now, inf
        for van in self.waiting:
            start = max(van.kept_until, now) if kind == "shared" else now
            if start < van.leaves:
                if start <= now + 1e-9:
                    return van, now
                soonest = min(soonest, start)
        return None, soonest

    def charge(self, kind, van, asks):
        env, me = self.env, self.env.active_process
        self.asks[kind][me] = asks
        self.share(kind)
        while van.got < van.target - 1e-6 and env.now < van.leaves - 1e-6:
            rate, began = asks * self.granted if kind == "shared" else asks, env.now
            minutes = min(60 * (van.target - van.got) / rate, van.leaves - began)
            if kind == "buffer":
                if self.stock <= 1e-6:
                    break
                minutes = min(minutes, 60 * self.stock / sum(self.asks[kind].values()))
            try:  # noqa: SIM105, since `suppress` is slower
                yield env.timeout(minutes)
            except simpy.Interrupt:
                pass
            van.got += rate * (env.now - began) / 60
            if kind == "buffer":
                self.draw_down()
            else:
                self.cost += rate * (self.tariff(env.now) - self.tariff(began))
        del self.asks[kind][me]
        self.share(kind)

    def draw_down(self):
        now = self.env.now
        self.stock -= self.drawing * (now - self.drawn_at) / 60
        self.drawing, self.drawn_at = sum(self.asks["buffer"].values()), now

    def share(self, kind):
        """Others are woken only if what they get has changed."""
        was, total = self.granted, sum(self.asks["shared"].values())
        self.granted = min(1, self.site.cap / total) if total else 1
        if kind == "buffer":
            self.draw_down()
        if kind == "buffer" or self.granted != was:
            for other in self.asks[kind]:
                if other is not self.env.active_process:
                    other.interrupt()


def tariff_of(site):
    steps = [
        (day * DAY + start, price or 0) for day in range(-1, 4) for start, price in site.tariff
    ]
    starts, paid = [start for start, _ in steps], [0.0]
    for (start, price), following in zip(steps, starts[1:], strict=False):
        paid.append(paid[-1] + price * (following - start) / 60)

    def until(minute):
        n = bisect_right(starts, minute) - 1
        return paid[n] + steps[n][1] * (minute - starts[n]) / 60

    return until


def errors_apart(simulator, plan, theirs):
    """In standard errors: the widest gap between the two, in any of the three means."""
    given, played = simulator.play(plan, simulator.site, simulator.draws)
    short = np.maximum(given.need - played.delivered, 0)
    ours = np.array([(short <= given.tolerance).sum(axis=0), short.sum(axis=0), played.site_cost]).T
    variance = ours.var(axis=0) / len(ours) + np.var(theirs, axis=0) / len(theirs)
    return (abs(ours.mean(axis=0) - np.mean(theirs, axis=0)) / np.sqrt(variance)).max()


def nights(simulator, plan, trials, seed=1):
    """For each: the units on time, what was unmet, and the cost of the site's own supply."""
    site, habits, orders = simulator.site, simulator.habits, simulator.orders(plan, simulator.site)
    site, rng, targets = plan.applied_to(site), random.Random(seed), plan.targets(site).tolist()
    tariff, kept, found = tariff_of(site), orders.kept_until.tolist(), []
    queue = [(site.units[n], site.units[n].need, targets[n], kept[n]) for n in orders.queue]
    for _ in range(trials):
        vans = []
        for unit, need, target, kept_until in queue:
            factor = rng.gauss(1, habits.need_sd_pct / 100)
            leaves = rng.gauss(unit.deadline - habits.ready_minutes, habits.deadline_sd_minutes)
            limits = unit.fast_limit or inf, unit.shared_limit or inf
            vans.append(Van(need * factor, target * factor, leaves, limits, kept_until))
        night = Night(site, habits, vans, tariff, rng)
        night.env.run()
        short = [max(van.need - van.got, 0) for van in vans]
        found.append((sum(it <= habits.tolerance for it in short), sum(short), night.cost))
    return found
