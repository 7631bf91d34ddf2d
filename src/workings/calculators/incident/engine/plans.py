"""A plan is a set of levers. With none pulled, it is doing nothing."""

from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import Any

import numpy as np

from workings.calculators.incident.engine.site import Kind, Site
from workings.core.columns import Floats, Integers

_PRIORITY_MINUTES = 150


class Order(StrEnum):
    ROSTER = "roster"  # as listed, with those rostered to a failed resource last
    URGENT = "urgent"  # least slack first
    DEADLINE = "deadline"
    SMALLEST = "smallest"


@dataclass(frozen=True, kw_only=True)
class Plan:
    name: str = field(default="", compare=False)
    hire: bool = False
    order: Order = Order.ROSTER
    margin: float | None = None  # points above what is required; with none, it fills up
    first: tuple[str, ...] = ()
    cap: float | None = None
    overtime: bool = False  # swaps are staffed at all hours
    cost: float = 0.0  # of those last two, and of anything else

    @property
    def levers(self) -> dict[str, Any]:
        """Those that are pulled."""
        pulled = (it for it in fields(self) if getattr(self, it.name) != it.default)
        return {it.name: getattr(self, it.name) for it in pulled if it.name not in ("name", "cost")}

    def without(self, lever: str) -> "Plan":
        return replace(self, **{lever: getattr(NOTHING, lever)})

    def applied_to(self, site: Site) -> Site:
        return replace(
            site,
            buffer=site.buffer if self.hire else None,
            cap=self.cap_at(site),
            staffed=() if self.overtime else site.staffed,
        )

    def raises_the_cap(self, site: Site) -> bool:
        return self.cap is not None and site.cap is not None and self.cap > site.cap

    def cap_at(self, site: Site) -> float | None:
        is_barred = site.is_cap_imposed and self.raises_the_cap(site)
        return site.cap if self.cap is None or is_barred else self.cap

    def targets(self, site: Site) -> Floats:
        """What each unit is to be given, on paper."""
        margin = 100 if self.margin is None else self.margin
        return np.array([it.quantity_to(min(it.required_pct + margin, 100)) for it in site.units])

    def said(self, lever: str) -> str:
        return {
            "hire": "hire",
            "order": f"{self.order} order",
            "margin": f"stop {self.margin or 0:g} points above the need",
            "first": f"{' and '.join(self.first)} first",
            "cap": f"cap of {self.cap or 0:g}",
            "overtime": "overtime",
        }[lever]

    def __str__(self) -> str:
        return "; ".join(map(self.said, self.levers)) or "no lever"


NOTHING = Plan(name="Do nothing")


def queue(site: Site, plan: Plan, ready_by: Floats) -> Integers:
    """Units' indices in order, for each column of the times at which they are thought to leave."""
    shared = [it.rating for it in site.resources if it.kind is Kind.SHARED]
    usual_rate, failed = max(shared or [it.rating for it in site.resources]), set(site.failed)
    targets = plan.targets(site)[:, None]
    head_start = np.array([[_PRIORITY_MINUTES * unit.is_priority] for unit in site.units])
    keys = {
        Order.ROSTER: np.array([[unit.rostered in failed] for unit in site.units]),
        Order.URGENT: ready_by - 60 * targets / usual_rate - head_start,
        Order.DEADLINE: ready_by - head_start,
        Order.SMALLEST: targets,
    }
    named = {id: place - len(plan.first) for place, id in enumerate(plan.first)}
    ahead = np.array([[named.get(unit.id, 0)] for unit in site.units])
    return np.lexsort(np.broadcast_arrays(keys[plan.order], ahead, ready_by)[:2], axis=0)
