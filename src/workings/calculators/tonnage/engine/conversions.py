"""B-4: a weight column that holds a count, or pounds, is converted from its row's own memo."""

from dataclasses import dataclass
from fractions import Fraction

from workings.calculators.tonnage.engine.readings import MemoClaim, Stated
from workings.calculators.tonnage.engine.weights import LARGEST
from workings.core.units import TON, TONNE, Quantity, Unit

_PRINTING = Quantity(Fraction("0.0055"), TON)  # the most that two decimals of a tonne can hide
_LEAST_POUNDS = 1000  # a smaller number may well be tons that someone has converted already


@dataclass(frozen=True)
class Conversion:
    weight: Quantity | None  # None: the column and the memo disagree, and the column stands
    reason: str


def conversion(column: Quantity, claim: MemoClaim, unit: Unit) -> Conversion | None:
    """None where the memo agrees with the column, or says nothing that bears on it."""
    own = column.unit if column.unit in (TON, TONNE) else unit
    stated = [_quantity(weight, own) for weight in claim.weights]
    doubt = f"the memo gives {stated[0]}" if claim.is_net else ""
    if claim.count and claim.each:
        each = _quantity(claim.each, own)
        product = Quantity(claim.count * each.value, each.unit)
        working = f"{claim.count} × {each} = {product}"
        if column.value == claim.count and product.in_(column.unit) != column.value:
            weight = product if product.value < LARGEST else None
            return Conversion(weight, f"the column is a count: {working}")
        if _agrees(column, product):
            return None
        stated.append(product)
        doubt = f"the memo gives {working}"
    elif claim.count and column.value == claim.count:
        doubt = "it equals the memo's count, but the memo gives no weight for each"
    if any(_agrees(column, weight) for weight in stated):
        return None
    in_unit = [w.unit for w in stated if w.value == column.value and w.unit not in (TON, TONNE)]
    if claim.column_unit and claim.column_unit != column.unit:
        in_unit += [claim.column_unit] if column.value >= _LEAST_POUNDS else []
        doubt = doubt or f"the memo speaks of {claim.column_unit}, but gives no such figure"
    if in_unit:
        weight = Quantity(column.value, in_unit[0])
        return Conversion(weight, f"the column is in {weight.unit}: {weight}")
    return Conversion(None, f"the column says {column}; {doubt}") if doubt else None


def _quantity(stated: Stated, own: Unit) -> Quantity:
    return Quantity(stated.value, stated.unit or own)


def _agrees(column: Quantity, weight: Quantity) -> bool:
    return abs(column.in_(TON) - weight.in_(TON)) <= _PRINTING.value
