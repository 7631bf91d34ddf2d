"""A comparison's tables."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from workings.calculators.incident.engine.case import Case
from workings.calculators.incident.engine.choosing import Comparison
from workings.calculators.incident.engine.outlook import Difference, Usage, all_sessions, settled
from workings.calculators.incident.engine.plans import queue
from workings.calculators.incident.engine.probing import levers_of, what_ifs
from workings.calculators.incident.engine.site import clock
from workings.core.exact import fixed
from workings.core.figures import Simulated
from workings.core.results import Breakdown

Row = Sequence[Any]  # of cells, and of fractions that are given to one decimal
_LEVERS = ("Lever", "Alone", "Alone, at 95%", "In the plan", "In the plan, at 95%")
_WORK = ("Place", "Unit", "On", "From", "Until", "Due", "Now, %", "Then, %", "On time, %")


def origin_of(field: str, case: Case) -> Simulated:
    return Simulated(field, f"the {case.method.rules} rules", case.method.seed, case.method.trials)


def breakdowns(case: Case, compared: Comparison, usage: Sequence[Usage]) -> dict[str, Breakdown]:
    def table(title: str, columns: Iterable[str], rows: Iterable[Row]) -> Breakdown:
        cells = (tuple(fixed(it, 1) if isinstance(it, Fraction) else it for it in r) for r in rows)
        return Breakdown(title, str(origin_of(title, case)), tuple(columns), tuple(cells))

    simulator, plans, names = compared.simulator, compared.plans, [it.name for it in compared.plans]
    sites, hours = dict(what_ifs(simulator.site)), usage[0].hours
    stressed = (
        (plan.name, *(simulator.outlook(plan, it).on_time_pct for it in sites.values()))
        for plan in plans
    )
    levers = (
        (compared.plan.said(it.name), *_gain(it.alone), *_gain(it.in_the_plan))
        for it in levers_of(compared.plan, simulator)
    )
    loads = ((at, *(it.load[n][1] for it in usage)) for n, (at, _) in enumerate(usage[0].load))
    tables = {
        "levers": table("Levers", _LEVERS, levers),
        "what_ifs": table("What-ifs", ("Plan", *sites), stressed),
        "futures": table("Futures", ("On time, %", *names), _futures(compared)),
        "units": table("Units", ("Unit", *names), _chances(compared)),
        "hours": table(
            "Hours", ("", *names), ((it, *(u.hours[it] for u in usage)) for it in hours)
        ),
        "load": table("Load", ("Minute", *names), loads),
        "work": table("Order of work", _WORK, _work(compared)),
    }
    if case.search:
        outlooks = ((it, simulator.outlook(it)) for it in case.search.frontier)
        frontier = ((str(plan), it.on_time_pct, fixed(it.cost, 2)) for plan, it in outlooks)
        tables["frontier"] = table("Frontier", ("Levers", "On time, %", "Cost"), frontier)
        retrials = (
            (
                str(it.seed),
                it.pick.on_time_pct,
                *_gain(it.difference),
                fixed(it.pick.cost - it.rival.cost, 2),
            )
            for it in compared.retrials
        )
        columns = ("Fresh seed", "On time, %", "Gain", "At 95%", "Extra cost")
        tables["retrials"] = table("Retrials", columns, retrials)
    return tables


def interval_of(difference: Difference) -> list[Decimal]:
    return [fixed(end, 1) for end in difference.interval or ()]


def _gain(difference: Difference) -> tuple[Fraction, str]:
    return difference.points, " to ".join(map(str, interval_of(difference)))


def _futures(compared: Comparison) -> Iterator[Row]:
    """The nights on which each share was on time."""
    outlooks, size = compared.outlooks, len(compared.simulator.site.units) + 1
    for ready, nights in enumerate(
        zip(*(np.bincount(it.ready, minlength=size) for it in outlooks), strict=True)
    ):
        if any(nights):
            yield outlooks[0].pct(Fraction(ready)), *map(int, nights)


def _chances(compared: Comparison) -> Iterator[Row]:
    outlooks = compared.outlooks
    for n, unit in enumerate(compared.simulator.site.units):
        yield unit.id, *(it.chance([n]) for it in outlooks)


def _work(compared: Comparison) -> Iterator[Row]:
    """On the expected night. Those that need nothing, or are never reached, come last."""
    given, nights = compared.simulator.expected_night(compared.plan)
    site, stays, outlook = given.site, all_sessions(nights), compared.outlook
    slots = [it.id for it in site.resources]
    slots += (f"hired {n}" for n in range(1, len(given.rating) - len(slots) + 1))
    place = np.argsort(queue(site, given.plan, given.ready_by)[:, 0])

    def row(n: int, *stay: str) -> Row:
        unit = site.units[n]
        then = unit.start_pct + 100 * nights.delivered[n, 0] / unit.size
        levels = (settled(it, 1) for it in (unit.start_pct, then))
        return int(place[n]) + 1, unit.id, *stay, clock(unit.deadline), *levels, outlook.chance([n])

    for n in np.lexsort([place[stays.unit], stays.start.round(3)]):
        yield row(
            int(stays.unit[n]), slots[stays.slot[n]], clock(stays.start[n]), clock(stays.end[n])
        )
    for n in sorted(set(range(len(site.units))) - set(stays.unit.tolist()), key=lambda n: place[n]):
        yield row(n, "not reached" if given.need[n, 0] > given.tolerance else "not needed", "", "")
