"""Plays any plan, on one set of draws."""

from dataclasses import dataclass
from enum import StrEnum

from workings.calculators.incident.engine import dispatch, draws, reference
from workings.calculators.incident.engine.habits import Habits
from workings.calculators.incident.engine.nights import Bounds, Conditions, Nights
from workings.calculators.incident.engine.outlook import Outlook, Usage
from workings.calculators.incident.engine.plans import Plan
from workings.calculators.incident.engine.site import Site


class Rules(StrEnum):
    DEFAULT = "default"
    REFERENCE = "reference"


@dataclass(frozen=True)
class Method:
    rules: Rules = Rules.DEFAULT
    seed: int = 20260728
    trials: int = 500


class Simulator:
    def __init__(self, site: Site, habits: Habits, method: Method) -> None:
        self.site, self.habits, self.method = site, habits, method
        self._is_reference = method.rules is Rules.REFERENCE
        drawn = draws.in_sequence if self._is_reference else draws.keyed
        self.draws = drawn(site, method.seed, method.trials)
        self._played: dict[tuple[Plan, Site], Outlook] = {}

    def outlook(self, plan: Plan, what_if: Site | None = None) -> Outlook:
        """A what-if has the site's own units and resources, and so meets the same nights."""
        site = what_if or self.site
        key = plan, site if plan.hire else site.as_promised()
        if key not in self._played:
            self._played[key] = Outlook.of(*self.play(*key, self.draws))
        return self._played[key]

    def usage(self, plan: Plan) -> Usage:
        played = self.play(plan, self.site, self.draws, is_traced=True)
        return Usage.of(*played, self._played.setdefault((plan, self.site), Outlook.of(*played)))

    def expected_night(self, plan: Plan) -> tuple[Conditions, Nights]:
        return self.play(plan, self.site, draws.expected(self.site))

    def play(
        self, plan: Plan, site: Site, on: draws.Draws, *, is_traced: bool = False
    ) -> tuple[Conditions, Nights]:
        bounds = reference.BOUNDS if self._is_reference else Bounds.of(self.habits)
        given = Conditions(site, plan, self.habits, on, bounds)
        if self._is_reference:
            return given, reference.play(given)
        return given, dispatch.play(given, self.orders(plan, site), is_traced=is_traced)

    def orders(self, plan: Plan, site: Site) -> dispatch.Orders:
        foreseen = draws.expected(site)
        return dispatch.orders_for(
            Conditions(site.as_promised(), plan, self.habits, foreseen, Bounds.of(self.habits))
        )
