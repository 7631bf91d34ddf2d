"""The limits that apply to a case: the station's own, or else ours."""

from dataclasses import dataclass, replace

from workings.calculators.tonnage.engine import defaults
from workings.calculators.tonnage.engine.case import Case
from workings.core.choices import Choices, default_or_chosen
from workings.core.defaults import Default
from workings.core.figures import Assumed, Figure


@dataclass(frozen=True)
class Limits:
    tolerance_pct: Figure
    threshold_tons: Figure
    threshold_pct: Figure
    heaviest_load: Figure | None
    match_tolerance_pct: Figure | None

    @property
    def for_verdict(self) -> tuple[Figure, ...]:
        return self.tolerance_pct, self.threshold_tons, self.threshold_pct

    @property
    def are_default(self) -> bool:
        return any(isinstance(limit.origin, Assumed) for limit in self.for_verdict)


def limits_of(case: Case, choices: Choices) -> Limits:
    terms = case.terms

    def limit(name: str, default: Default) -> Figure:
        figure: Figure = getattr(terms, name) or default_or_chosen(name, default, choices)
        if figure.unit == defaults.STATION_UNIT:
            return replace(figure, unit=terms.unit)
        return figure.in_(terms.unit) if figure.unit.measures == "mass" else figure

    weighs_loads = terms.heaviest_load or not case.is_period_file
    return Limits(
        limit("tolerance_pct", defaults.TOLERANCE),
        limit("threshold_tons", defaults.THRESHOLD_TONS),
        limit("threshold_pct", defaults.THRESHOLD_PCT),
        limit("heaviest_load", defaults.HEAVIEST_LOAD) if weighs_loads else None,
        limit("match_tolerance_pct", defaults.MATCH_TOLERANCE) if case.matching else None,
    )
