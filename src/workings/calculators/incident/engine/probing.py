"""What each lever is worth, and how each plan stands up to a worse night."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf

from workings.calculators.incident.engine.changes import Change, Topic, spare
from workings.calculators.incident.engine.outlook import Difference
from workings.calculators.incident.engine.plans import Plan
from workings.calculators.incident.engine.simulator import Simulator
from workings.calculators.incident.engine.site import Repair, Site


@dataclass(frozen=True)
class Lever:
    """Levers work together, so neither worth adds up to the plan's."""

    name: str
    alone: Difference  # against doing nothing
    in_the_plan: Difference  # against the plan without it


def levers_of(plan: Plan, simulator: Simulator) -> Iterator[Lever]:
    nothing, whole = simulator.outlook(Plan()), simulator.outlook(plan)
    for name, value in plan.levers.items():
        alone, without = map(simulator.outlook, (Plan(**{name: value}), plan.without(name)))
        yield Lever(name, Difference.between(nothing, alone), Difference.between(without, whole))


def what_ifs(site: Site) -> Iterator[tuple[str, Site]]:
    if site.buffer:
        yield "Hire an hour late", site.let_down(60.0)
        yield "Hire never comes", site.let_down(inf)
    if failing := min(len(spare(site)) - 1, 2) * bool(spare(site)):
        name = "Two more fail" if failing == 2 else "One more fails"
        yield name, Change(Topic.MORE_FAILED, value=failing).applied_to(site)
    yield "Due half an hour earlier", Change(Topic.EARLIER, value=30).applied_to(site)
    if site.failed and not (site.repair and site.repair.chance == 1):
        midway = (site.now + site.horizon) // 2
        repair = site.repair if site.repair and site.repair.latest >= site.now else None
        certain = replace(repair or Repair(1.0, midway, midway), chance=1.0)
        yield "Repair is certain", replace(site, repair=certain)
