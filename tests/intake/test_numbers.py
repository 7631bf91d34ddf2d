from decimal import Decimal
from fractions import Fraction

import pytest

from workings.core.refusals import RefusedError
from workings.core.sources import Span
from workings.core.units import KILOGRAM, POUND, TON, TONNE, Quantity
from workings.intake.numbers import DecimalMark, Plausible, read_number, read_quantity, settle_mark

POINT, COMMA = DecimalMark


@pytest.mark.parametrize(
    ("text", "mark", "value", "unit"),
    [
        ("1,250.5", POINT, "1250.5", None),
        ("1.250,5", COMMA, "1250.5", None),
        ("1\u202f250,5", COMMA, "1250.5", None),
        ("1'250.5", POINT, "1250.5", None),
        ("(3.20)", POINT, "-3.2", None),
        ("3.2-", POINT, "-3.2", None),
        ("−3.2", POINT, "-3.2", None),
        (".5", POINT, "0.5", None),
        ("1.46E+04", POINT, "14600", None),
        ("１２", POINT, "12", None),
        ("840kg", POINT, "840", KILOGRAM),
        ("(14,600 lbs.)", POINT, "-14600", POUND),
        ("7,5 t", COMMA, "7.5", TONNE),
    ],
)
def test_numbers_as_typed(text, mark, value, unit):
    assert read_number(text, mark) == (Decimal(value), unit)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "-",
        "1,5",
        "1,23,456",
        "1.2.3",
        "nan",
        "inf",
        "#N/A",
        "about 9",
        "9 cows",
        "(3",
        "3-4",
        "1e999",
    ],
)
def test_what_is_not_a_number_is_not_made_into_one(text):
    assert read_number(text, POINT) is None


def mark_of(cells, unit, delimiter):
    truck = Plausible(Quantity(Fraction(50), KILOGRAM), Quantity(Fraction(200), TONNE), unit)
    return settle_mark(dict.fromkeys(cells, 1), truck, delimiter, Span("f.csv"))


SETTLED = {
    "one cell speaks for the column": (["8,125", "7,5"], TON, ";", COMMA),
    "one slip does not": (["8.1", "7.5", "6,5"], TON, ";", POINT),
    "no truck weighs 45 pounds": (["45,000"], POUND, ";", POINT),
    "nor 14 kilograms": (["14.600"], KILOGRAM, ";", COMMA),
    "nor eight thousand tons": (["8,125"], TON, "\t", COMMA),
    "commas between cells, points in decimals": (["60,000"], KILOGRAM, ",", POINT),
    "daily sums are not trucks": (["980", "1,418"], TON, ",", POINT),
}


@pytest.mark.parametrize(("cells", "unit", "delimiter", "mark"), SETTLED.values(), ids=SETTLED)
def test_a_column_settles_its_decimal_mark(cells, unit, delimiter, mark):
    assert mark_of(cells, unit, delimiter) is mark


@pytest.mark.parametrize("cells", [["60,000"], ["7.5", "6,5"]])
def test_it_asks_when_both_readings_survive(cells):
    with pytest.raises(RefusedError, match="--decimal point or --decimal comma"):
        mark_of(cells, KILOGRAM, ";")


def test_a_typed_quantity():
    assert read_quantity("12,5 tonne") == (Fraction("12.5"), TONNE)
    assert read_quantity("1.250") == (Fraction("1.25"), None)
    with pytest.raises(ValueError, match=r"could be 1250 or 1\.250"):
        read_quantity("1,250")
