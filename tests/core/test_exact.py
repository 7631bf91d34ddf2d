from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from workings.core.exact import apportioned, fixed, rounded


@given(st.decimals(-(10**9), 10**9, places=4), st.integers(0, 4))
def test_rounding_agrees_with_the_decimal_module(value, places):
    assert fixed(Fraction(value), places) == value.quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def test_a_small_loss_never_prints_as_minus_zero():
    assert str(fixed(Fraction("-0.0004"), 3)) == "0.000"


@given(st.lists(st.fractions(-100, 100, max_denominator=9999), min_size=1, max_size=8))
def test_apportioned_parts_add_up_and_stay_near(parts):
    shares = apportioned(parts, 2)
    assert sum(shares) == rounded(sum(parts), 2)
    assert all(abs(a - b) <= Fraction(1, 100) for a, b in zip(shares, parts, strict=True))
