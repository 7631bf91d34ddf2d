"""D-3: what a carrier bills."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from workings.calculators.donation.engine.case import Leg, Line
from workings.core.exact import ZERO

_LOADING_METRES = Fraction("0.4")  # of one euro pallet


def chargeable_kg(lines: Sequence[Line], leg: Leg) -> Fraction:
    """The greatest of the actual weight, that of the volume, and that of the floor space.

    A line with no dimensions counts at its actual weight in each.
    """
    weights = [sum((line.kg for line in lines), ZERO)]
    if divisor := leg.divisor:
        weights.append(sum((line.cm3 / divisor if line.cm3 else line.kg for line in lines), ZERO))
    if per_metre := leg.kg_per_loading_metre:
        weights.append(
            sum((line.pallets * _LOADING_METRES * per_metre or line.kg for line in lines), ZERO)
        )
    return ceil(max(weights) / leg.step_kg) * leg.step_kg if leg.step_kg else max(weights)


def charge(kg: Fraction, rate: Fraction, leg: Leg) -> tuple[Fraction, Fraction, Fraction]:
    """The charge, with the weight and rate that give it. A shipper may pay for a heavier break."""
    reached = [its for start, its in sorted(leg.breaks) if start <= kg]
    offers = [(kg, reached[-1] if reached else rate), *(it for it in leg.breaks if it[0] > kg)]
    billed, its_rate = min(offers, key=lambda offer: offer[0] * offer[1])
    return max(billed * its_rate, leg.minimum) if kg else ZERO, billed, its_rate
