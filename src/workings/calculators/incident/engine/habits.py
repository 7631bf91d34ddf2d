"""How a site's nights vary. Where a site does not say, we assume, and price the assumption."""

from dataclasses import dataclass
from fractions import Fraction

from workings.core.defaults import Basis, Confidence, Default
from workings.core.units import MINUTE, PERCENT, Quantity, Unit, unit_as_recorded


@dataclass(frozen=True, kw_only=True)
class Habits:
    need_sd_pct: float
    deadline_sd_minutes: float
    rate_pct: float
    rate_sd_pct: float
    swap_minutes: float
    swap_delay_minutes: float
    swap_longest_minutes: float
    ready_minutes: float
    tolerance: float


def _assumed(name: str, label: str, values: str, unit: Unit, why: str) -> tuple[str, Default]:
    value, *alternatives = map(Fraction, values.split())
    return name, Default(
        name=f"incident.{name}",
        label=label,
        quantity=Quantity(value, unit),
        alternatives=tuple(alternatives),
        basis=Basis.JUDGEMENT,
        confidence=Confidence.LOW,
        reasoning=why,
        source="It is the Forkcast project's figure for an invented depot, and was not measured.",
        displaced_by="Your own, under habits in the site file.",
    )


DEFAULTS = dict(
    (
        _assumed("need_sd_pct", "Spread of needs", "6 3 12", PERCENT, "Gauges and routes vary."),
        _assumed(
            "deadline_sd_minutes", "Spread of deadlines", "6 0 15", MINUTE, "Few leave on the dot."
        ),
        _assumed("rate_pct", "Share of rating", "94 85 100", PERCENT, "A rating is a best case."),
        _assumed("rate_sd_pct", "Spread of rates", "5 0 10", PERCENT, "No two supply alike."),
        _assumed("swap_minutes", "Shortest swap", "18 5 30", MINUTE, "A swap is done by hand."),
        _assumed(
            "swap_delay_minutes", "Mean delay of a swap", "10 0 30", MINUTE, "Staff are often busy."
        ),
        _assumed(
            "swap_longest_minutes", "Longest swap", "75 120", MINUTE, "Someone notices in the end."
        ),
        _assumed("ready_minutes", "Time to get ready", "15 0 30", MINUTE, "Checks come first."),
        _assumed(
            "tolerance",
            "Shortfall that is let pass",
            "0.5 0 2",
            unit_as_recorded("of the quantity"),
            "A gauge cannot show less.",
        ),
    )
)
