from datetime import date, timedelta

import pytest

from tests.kit import balance, codes, finding, one, refusal, tons

# Each day of March 2026 from the 2nd to the 22nd: ten tons in at 08:00, and nine out at 15:00.
DAYS = [date(2026, 3, 2) + timedelta(n) for n in range(21)]
EXPORT = "date,direction,net_tons\n" + "".join(f"{d} 08:00,in,10\n{d} 15:00,out,9\n" for d in DAYS)


def floors(*days):
    """True counts at the close of these days of March."""
    return "date,floor_tons\n" + "".join(f"2026-03-{day:02},{day - 1}\n" for day in days)


def spans(results):
    return [(int(r.answer["from"][-2:]), int(r.answer["to"][-2:]), r.verdict) for r in results]


OK = "BALANCED"
CUTS = {
    "count to count": (floors(1, 4, 22), {}, [(2, 4, OK), (5, 22, OK)]),
    "weeks from daily counts": (
        floors(*range(1, 23)),
        {"every": "week"},
        [(2, 8, OK), (9, 15, OK), (16, 22, OK)],
    ),
    "a count is missed": (floors(1, 8, 22), {"every": "week"}, [(2, 8, OK), (9, 22, OK)]),
    "counted a day early": (
        floors(1, 7, 15, 22),
        {"every": "week"},
        [(2, 7, OK), (8, 15, OK), (16, 22, OK)],
    ),
    "no count for the first week": (
        floors(8, 15, 22),
        {"every": "week"},
        [(2, 8, None), (9, 15, OK), (16, 22, OK)],
    ),
    "one week of many": (
        floors(1, 8, 15, 22),
        {"from_": "2026-03-09", "to": "2026-03-15"},
        [(9, 15, OK)],
    ),
    "counts beyond the export": (floors(1, 22) + "2026-02-01,5\n2026-05-01,5\n", {}, [(2, 22, OK)]),
    "weeks from Sunday": (
        floors(7, 14),
        {"every": "week", "week_starts": "sunday"},
        [(1, 7, None), (8, 14, OK), (15, 21, None), (22, 28, None)],
    ),
    "a blank count": (floors(1, 22) + "2026-03-08,\n", {}, [(2, 22, OK)]),
    "a footer": (floors(1, 22) + "End of report\n", {}, [(2, 22, OK)]),
    "one count": (floors(8), {}, [(2, 8, None), (9, 22, None)]),
}


@pytest.mark.parametrize(("counts", "options", "expected"), CUTS.values(), ids=CUTS)
def test_one_export_becomes_many_periods_and_no_row_is_lost(counts, options, expected):
    results = balance(EXPORT, floors=counts, **options)
    assert spans(results) == expected
    assert sum(count for result in results for _, count in result.breakdowns["rows"].rows) == 42


def test_calendar_totals_stand_beside_a_period_that_is_not_a_week():
    early = balance(EXPORT, floors=floors(1, 7, 15, 22), every="week")[0]
    assert tons(early, "inbound") == "60.000"
    assert [tuple(map(str, row)) for row in early.breakdowns["calendar"].rows] == [
        ("2026-03-02", "2026-03-08", "70.000", "63.000")
    ]


def test_months():
    export = "date,direction,net_tons\n2026-01-31,in,1\n2026-02-01,in,2\n2026-02-28,out,2\n"
    results = balance(export, every="month")
    assert [(r.answer["to"], tons(r, "inbound")) for r in results] == [
        ("2026-01-31", "1.000"),
        ("2026-02-28", "2.000"),
    ]


def test_tickets_after_the_last_count_are_listed_as_outside():
    assert finding(one(EXPORT, floors=floors(1, 20)), "outside-period").count == 4


def test_a_count_with_a_time_cuts_its_day():
    results = balance(
        EXPORT, floors="date,floor_tons\n2026-03-01,0\n2026-03-04 12:00,12\n2026-03-22,21\n"
    )
    assert [(*tons(r, "inbound", "outbound"), r.verdict) for r in results] == [
        ("30.000", "18.000", OK),
        ("180.000", "171.000", OK),
    ]


@pytest.mark.parametrize(
    "counts",
    [
        "date,floor_tons\n2026-03-01,0\n2026-03-22,21 ± 2\n",
        "date;floor (lb);+/-\n2026-03-01;0;\n2026-03-22;42000;4000\n",
    ],
)
def test_a_counts_margin_widens_the_possible_verdicts(counts):
    result = one(EXPORT, floors=counts)
    assert (result.verdict, tons(result, "imbalance_range")) == (OK, ["-2.000", "2.000"])
    assert result.answer["possible_verdicts"] == ["OUTBOUND-SHORT", "INBOUND-SHORT", OK]


TWO = """
    station,date,direction,net_tons
    A,2026-03-02,in,5
    A,2026-03-02,out,4
    B,2026-03-03,in,7
    B,2026-03-03,out,1
"""


def test_each_station_has_its_own_floors():
    counts = (
        "station,date,floor_tons\na,2026-03-01,0\na,2026-03-08,1\nB,2026-03-01,0\nB,2026-03-08,2\n"
    )
    assert [tons(result, "imbalance") for result in balance(TWO, floors=counts)] == [
        "0.000",
        "4.000",
    ]


def test_one_floor_cannot_serve_two_stations():
    assert refusal(TWO, opening=0, closing=1).code == "tonnage.which-station"
    assert one(TWO, opening=0, closing=1, station="a").verdict == OK
    assert refusal(TWO, station="C").code == "tonnage.no-such-station"


def test_a_file_without_dates_cannot_be_cut():
    assert refusal("direction,tons\nin,1\n", every="week").code == "tonnage.no-dates"


def test_bad_floors_cost_only_the_verdict_and_every_bad_row_is_named():
    results = balance(EXPORT, floors="date,floor_tons\n2026-03-01,lots\nsoon,4\n")
    assert {refused.where for refused in results.refused} == {
        "floors.csv:2, floor_tons",
        "floors.csv:3, date",
    }
    assert (results[0].verdict, tons(results[0], "inbound")) == (None, "210.000")


def test_a_period_that_the_tickets_do_not_cover_is_a_finding():
    result = one(EXPORT, floors="date,floor_tons\n2026-02-01,0\n2026-03-22,21\n")
    assert "tickets-fall-short" in codes(result.findings)
