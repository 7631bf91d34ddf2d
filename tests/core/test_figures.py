from fractions import Fraction

import pytest

from workings.core.figures import Figure, State, Supplied, Withheld
from workings.core.results import by_name
from workings.core.units import PERCENT, POUND, TON, TONNE, Quantity, UnitError, unit_named

GIVEN = Supplied("a test", "to have a figure")


def figure(name, value, unit=TON, holes=()):
    return Figure(name, Fraction(value), unit, GIVEN, holes=holes)


def test_there_is_no_figure_without_an_origin():
    with pytest.raises(TypeError, match="no origin"):
        Figure("a", Fraction(1), TON, None)


@pytest.mark.parametrize(("value", "origin"), [(None, GIVEN), (Fraction(0), Withheld("a.b"))])
def test_only_a_refusal_can_leave_a_figure_without_a_value(value, origin):
    with pytest.raises(ValueError, match="withheld"):
        Figure("a", value, TON, origin)


def test_arithmetic_writes_its_own_formula():
    a, b, c, rate = figure("a", 10), figure("b", 4), figure("c", 2), figure("rate", 50, PERCENT)
    d = (a - (b + c) * rate).by_rule("R-1", "d")
    assert (d.value, str(d.origin)) == (7, "a − ((b + c) × rate) (R-1)")
    assert [operand.name for operand in d.inputs] == ["a", "b", "c", "rate"]
    assert str(d.percent_of(a)) == "70.00%"


def test_what_rests_on_a_withheld_or_provisional_figure_is_so_too():
    assert (figure("a", 1) + Figure.withheld("b", TON, "a.b")).state is State.WITHHELD
    total = figure("a", 1) + figure("b", 1, holes=("a.hole",))
    assert (total.state, total.holes) == (State.PROVISIONAL, ("a.hole",))


def test_units_never_mix_unasked():
    with pytest.raises(UnitError):
        figure("a", 1) + figure("b", 1, TONNE)
    with pytest.raises(UnitError):
        Quantity(Fraction(1), TON).in_(PERCENT)


def test_a_short_ton_is_as_nist_defines_it():
    assert Quantity(Fraction(1), TON).in_(TONNE) == Fraction("0.90718474")
    assert Quantity(Fraction(1), TON).in_(POUND) == 2000


def test_a_unit_is_never_read_by_its_prefix():
    assert (unit_named("MT"), unit_named("kt"), unit_named("Lbs.")) == (TONNE, None, POUND)


def test_two_figures_cannot_share_a_name():
    with pytest.raises(ValueError, match="name of its own"):
        by_name([figure("a", 1), figure("a", 2)])
