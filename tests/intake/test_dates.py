from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from workings.core.columns import Column
from workings.core.moments import NO_MOMENT, time_of
from workings.core.refusals import RefusedError
from workings.core.sources import Span
from workings.intake.dates import read_dates


def read(*cells, **options):
    moments = read_dates(Column.of(cells), Span("f.csv"), **options).moments.tolist()
    return [None if moment == NO_MOMENT else time_of(moment) for moment in moments]


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-13",
        "2026/3/13",
        "20260313",
        "13/03/2026",
        "3/13/26",
        "13.03.2026",
        "13-Mar-26",
        "13 mars 2026",
        "Fri, March 13th, 2026",
        " 13 MAR 2026 ",
        "46094",
    ],
)
def test_spellings_of_a_day(text):
    assert read(text) == [datetime(2026, 3, 13)]


@pytest.mark.parametrize(
    ("text", "hour", "minute"),
    [
        ("2026-03-13T16:45:00Z", 16, 45),
        ("2026-03-13 16:45:00.000000 UTC", 16, 45),
        ("3/13/2026 4:45 PM", 16, 45),
        ("3/13/2026 12:05 a.m.", 0, 5),
        ("3/13/2026 12:05 PM", 12, 5),
        ("46094.75", 18, 0),
    ],
)
def test_times_are_taken_as_written(text, hour, minute):
    assert read(text) == [datetime(2026, 3, 13, hour, minute)]


@pytest.mark.parametrize(
    "text", ["", "March 2026", "2026-02-30", "13/13/2026", "2026-03-13 25:00", "n/a", "9" * 500]
)
def test_what_is_not_a_date_has_none(text):
    assert read(text) == [None]


def test_one_row_settles_the_order_for_all():
    assert read("11/03/2026", "13/03/2026")[0] == datetime(2026, 3, 11)
    assert read("11/03/2026", "03/13/2026")[0] == datetime(2026, 11, 3)


@pytest.mark.parametrize("cells", [["11/03/2026"], ["13/03/2026", "03/14/2026"]])
def test_an_order_that_is_open_or_mixed_is_asked(cells):
    with pytest.raises(RefusedError, match="--date-order"):
        read(*cells)


def test_a_zone_moves_only_the_stamps_that_give_an_offset():
    stamps = "2026-03-09T02:00Z", "2026-03-09 02:00+01:00", "2026-03-09 02:00"
    moved = read(*stamps, zone=ZoneInfo("America/Chicago"))  # five hours behind since the 8th
    assert moved == [datetime(2026, 3, 8, 21), datetime(2026, 3, 8, 20), datetime(2026, 3, 9, 2)]


def test_a_time_column_joins_its_date():
    assert read("2026-03-13", times=Column.of(["4:45 pm"])) == [datetime(2026, 3, 13, 16, 45)]
