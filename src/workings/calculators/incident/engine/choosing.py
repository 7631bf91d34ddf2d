"""Which plan to take, and the search for a better one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from workings.calculators.incident.engine import splitmix
from workings.calculators.incident.engine.case import Case, Search
from workings.calculators.incident.engine.outlook import Difference, Outlook
from workings.calculators.incident.engine.plans import Order, Plan
from workings.calculators.incident.engine.simulator import Rules, Simulator
from workings.core.choices import Choices

FOUND = "Found by search"
_MARGINS = (None, 0.0, 1.5, 3.0, 6.0, 10.0)
_ROUNDS, _MOVES, _FRESH_SEEDS = 3, 6, 3


def best_of(outlooks: Sequence[Outlook]) -> int:
    """Of those under a point from the most on time, the cheapest; of equals, the first."""
    most = max(it.on_time_pct for it in outlooks)
    close = [n for n, it in enumerate(outlooks) if most - it.on_time_pct < 1]
    return min(close, key=lambda n: outlooks[n].cost)


def search(
    simulator: Simulator, named: Sequence[Plan], each: Callable[[list[Plan]], Iterator[Plan]] = iter
) -> Search:
    """Every order, fill and hire; then moving units at risk to the front, while that helps.

    Levers with a cost of their own are tried only as the named plans have them.
    """
    site, tried = simulator.site, dict[Plan, Outlook]()

    def best_after(plans: list[Plan]) -> Plan:
        for plan in each(plans):
            tried.setdefault(plan, simulator.outlook(plan))
        simplest_first = sorted(tried, key=lambda it: len(it.levers) + len(it.first))
        return simplest_first[best_of([tried[it] for it in simplest_first])]

    paid_for = dict.fromkeys(Plan(cap=it.cap, overtime=it.overtime, cost=it.cost) for it in named)
    grid = product(paid_for, (False, True)[: 1 + bool(site.buffer)], Order, _MARGINS)
    pick = best_after([*named, *(replace(it, hire=h, order=o, margin=m) for it, h, o, m in grid)])
    for _ in range(_ROUNDS):
        late = (site.units[n].id for n in tried[pick].at_risk[:_MOVES])
        moves = [replace(pick, first=(*pick.first, id)) for id in late if id not in pick.first]
        was, pick = pick, best_after(moves)
        if pick == was:
            break
    frontier: list[Plan] = []
    for plan in sorted(tried, key=lambda it: (tried[it].cost, -tried[it].on_time_pct)):
        if not frontier or tried[plan].on_time_pct > tried[frontier[-1]].on_time_pct:
            frontier.append(plan)
    return Search(len(tried), tuple(frontier), replace(pick, name=FOUND))


@dataclass(frozen=True)
class Retrial:
    """The search's pick against the best named plan, on nights that the search never saw."""

    seed: int
    rival: Outlook
    pick: Outlook

    @property
    def holds(self) -> bool:
        return best_of([self.rival, self.pick]) == 1

    @property
    def difference(self) -> Difference:
        return Difference.between(self.rival, self.pick)


@dataclass(frozen=True)
class Comparison:
    simulator: Simulator
    plans: Sequence[Plan]  # with the search's pick, if every retrial holds
    retrials: Sequence[Retrial] = ()

    @classmethod
    def of(cls, case: Case, choices: Choices) -> "Comparison":
        named = cls(case.simulator(choices), case.plans)
        if case.search is None:
            return named
        pick, retrials = case.search.pick, []
        for number in range(_FRESH_SEEDS):
            seed = splitmix.fnv(f"{number} fresh {case.method.seed}".encode()) % 2**31
            fresh = case.simulator(choices, replace(case.method, seed=seed))
            retrials.append(Retrial(seed, fresh.outlook(named.plan), fresh.outlook(pick)))
        is_confirmed = pick not in case.plans and all(it.holds for it in retrials)
        return cls(named.simulator, [*case.plans, *[pick] * is_confirmed], retrials)

    @property
    def outlooks(self) -> list[Outlook]:
        return list(map(self.simulator.outlook, self.plans))

    @property
    def best(self) -> int:
        """A tie goes to doing nothing, though the reference gives it to the last plan."""
        if self.simulator.method.rules is Rules.REFERENCE:
            return len(self.plans) - 1 - best_of(self.outlooks[::-1])
        return best_of(self.outlooks)

    @property
    def plan(self) -> Plan:
        return self.plans[self.best]

    @property
    def outlook(self) -> Outlook:
        return self.outlooks[self.best]
