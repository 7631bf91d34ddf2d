"""One incident at one site: everything that its plans are compared from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from workings.calculators.incident.engine.changes import Change, Topic
from workings.calculators.incident.engine.habits import DEFAULTS, Habits
from workings.calculators.incident.engine.plans import Plan
from workings.calculators.incident.engine.simulator import Method, Simulator
from workings.calculators.incident.engine.site import Site
from workings.core.choices import Choices, default_or_chosen
from workings.core.figures import Figure, Read
from workings.core.findings import Finding
from workings.core.sources import Span
from workings.core.units import Quantity

USE, IGNORE = "use", "ignore"


@dataclass(frozen=True, kw_only=True)
class Nouns:
    units: str = "units"
    resources: str = "resources"
    buffer: str = "buffer"
    quantity: str = "kWh"
    rate: str = "kW"
    currency: str = "USD"


@dataclass(frozen=True)
class Search:
    """What a search left. Its figures are simulated again, so a replay need not search."""

    tried: int
    frontier: tuple[Plan, ...]
    pick: Plan


@dataclass(frozen=True, kw_only=True)
class Case:
    name: str
    source: str = field(compare=False)
    digest: str  # of the site file; empty for one of our examples
    is_synthetic: bool
    nouns: Nouns
    saved: Site
    changes: tuple[Change, ...] = ()
    habits: Mapping[str, Fraction]  # those that the site gives
    plans: tuple[Plan, ...]  # doing nothing first
    method: Method
    search: Search | None = None
    findings: tuple[Finding, ...] = ()

    def changes_under(self, choices: Choices) -> list[Change]:
        ignored = {key for key, choice in choices.items() if choice.option == IGNORE}
        kept = (it for it in self.changes if not (it.said and it.key in ignored))
        return sorted(kept, key=lambda it: list(Topic).index(it.topic))

    def site(self, choices: Choices) -> Site:
        site = self.saved
        for change in self.changes_under(choices):
            site = change.applied_to(site)
        return site

    def habit(self, name: str, choices: Choices) -> Figure:
        default = DEFAULTS[name]
        if name not in self.habits:
            return default_or_chosen(name, default, choices).in_(default.quantity.unit)
        given = Quantity(self.habits[name], default.quantity.unit)
        return Figure.given(name, given, Read(Span(self.source, column=f"habits.{name}")))

    def habits_under(self, choices: Choices) -> Habits:
        return Habits(**{name: float(self.habit(name, choices).exact) for name in DEFAULTS})

    def simulator(self, choices: Choices, method: Method | None = None) -> Simulator:
        return Simulator(self.site(choices), self.habits_under(choices), method or self.method)
