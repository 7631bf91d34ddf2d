"""A column of weights, each kept exactly as written, in its own unit."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import lcm

import numpy as np
from numpy.typing import NDArray

from workings.core import units
from workings.core.columns import Integers, Mask, Rows, repeated, taken
from workings.core.exact import ZERO, scaled
from workings.core.units import Quantity, Unit

MASSES = (units.TON, units.TONNE, units.POUND, units.KILOGRAM)
# A ticket may hold a count or a volume where a weight should be.
UNITS = (*MASSES, units.ITEM, units.LOAD, units.CUBIC_YARD, units.CUBIC_METRE, units.GALLON)
BLANK, UNREADABLE = -1, -2
PLACES = 9
LARGEST = 10**9  # so that billionths fit 64 bits
_HALF = 31  # sums are made in two halves of this many bits, and so cannot overflow


@dataclass(frozen=True, eq=False)
class Weights:
    amounts: Integers  # billionths of the unit
    units: Integers  # a place in UNITS, or BLANK or UNREADABLE

    @classmethod
    def blank(cls, length: int) -> "Weights":
        return cls(repeated(0, length, np.int64), repeated(BLANK, length, np.int8))

    @property
    def known(self) -> Mask:
        return (self.units >= 0) & (self.units < len(MASSES))

    def take(self, rows: Rows) -> "Weights":
        return Weights(taken(self.amounts, rows), taken(self.units, rows))

    def with_(self, changes: Mapping[int, Quantity]) -> "Weights":
        if not changes:
            return self
        amounts, codes = self.amounts.copy(), self.units.copy()
        amounts[list(changes)] = [scaled(weight.value, PLACES) for weight in changes.values()]
        codes[list(changes)] = [UNITS.index(weight.unit) for weight in changes.values()]
        return Weights(amounts, codes)

    def quantity(self, row: int) -> Quantity | None:
        code = int(self.units[row])
        if code < 0:
            return None
        return Quantity(Fraction(int(self.amounts[row]), 10**PLACES), UNITS[code])

    def one(self, row: int, unit: Unit) -> Fraction:
        """What one row adds to a total: nothing, if its weight is not known."""
        code = int(self.units[row])
        if not 0 <= code < len(MASSES):
            return ZERO
        factors, denominator = _factors(unit)
        return Fraction(int(self.amounts[row]) * factors[code], denominator)

    def roughly(self, unit: Unit) -> NDArray[np.float64]:
        """For sorting and screening, never for a figure."""
        factors, denominator = _factors(unit)
        sizes = np.zeros(len(UNITS) - UNREADABLE)
        sizes[: len(MASSES)] = [factor / denominator for factor in factors]
        return self.amounts * sizes[self.units]

    def total(self, rows: Mask, unit: Unit) -> Fraction:
        return self.totals(repeated(0, len(rows), np.int8), rows, unit).get(0, ZERO)

    def totals(self, group: Integers, rows: Mask, unit: Unit) -> dict[int, Fraction]:
        """The exact sum of the known weights of `rows`, for each group that has any."""
        chosen = np.flatnonzero(rows & self.known)
        if not len(chosen):
            return {}
        keys = group[chosen].astype(np.int64) * len(MASSES) + self.units[chosen]
        amounts = self.amounts[chosen]
        present = np.bincount(keys)
        high, low = np.zeros((2, len(present)), np.int64)
        np.add.at(high, keys, amounts >> _HALF)
        np.add.at(low, keys, amounts & (2**_HALF - 1))
        factors, denominator = _factors(unit)
        sums: dict[int, int] = {}
        for key in np.flatnonzero(present).tolist():
            number, code = divmod(key, len(MASSES))
            amount = (int(high[key]) << _HALF) + int(low[key])
            sums[number] = sums.get(number, 0) + amount * factors[code]
        return {number: Fraction(amount, denominator) for number, amount in sums.items()}


def _factors(unit: Unit) -> tuple[list[int], int]:
    """Whole numbers that turn billionths of each mass into `unit`, over one denominator."""
    return _factors_by_name(unit.name)


@cache
def _factors_by_name(name: str) -> tuple[list[int], int]:
    unit = next(mass for mass in MASSES if mass.name == name)
    ratios = [mass.size / unit.size for mass in MASSES]
    common = lcm(*(ratio.denominator for ratio in ratios))
    return [int(ratio * common) for ratio in ratios], common * 10**PLACES
