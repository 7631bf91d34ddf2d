"""Public files, against totals that were computed from them with the standard library alone."""

from fractions import Fraction

import pytest

from tests.kit import balance, codes, finding, one, refusals, tons
from workings.core.units import POUND, TON, Quantity

AUSTIN = {"column": {"date": "report_date"}, "weight_unit": "lb", "direction": "inbound"}
JUNE = {"from_": "2021-06-07", "to": "2021-06-13"}


@pytest.fixture
def data(shared):
    return shared / "tonnage" / "data"


def pounds(results):
    rows = results.rows("inbound")
    return sum(Quantity(Fraction(row["Counted tons"]), TON).in_(POUND) for row in rows)


def test_the_published_period(data):
    expected = {
        "period_id": "TBR-0009",
        "station": "TS-2266",
        "from": "2026-07-06",
        "to": "2026-07-12",
        "unit": "ton",
        "inbound_tons": "1418.000",
        "outbound_tons": "1488.500",
        "accepted_movement_tons": "-70.500",
        "imbalance_tons": "17.468",
        "imbalance_pct": "1.23",
        "unaccounted_side": "outbound",
        "verdict": "OUTBOUND-SHORT",
        "disposal_tons": "978.250",
        "recovery_tons": "510.250",
        "moisture_adjustment": None,
        "cites": [],
        "review": [],
        "provisional": False,
        "imbalance_range_tons": ["17.468", "17.468"],
        "possible_verdicts": ["OUTBOUND-SHORT"],
    }
    answer = one(data / "TBR-0009.txt").answer
    assert {key: answer[key] for key in expected} == expected


def test_austin_asks_all_its_questions_at_once(data):
    asked = codes(refusals(data / "austin_loads_2021_mar_jun.csv"))
    assert asked == {"which-column", "no-weight-unit", "no-direction"}


def test_austin(data):
    results = balance(data / "austin_loads_2021_mar_jun.csv", **AUSTIN)
    assert pounds(results) == Fraction("212884875.5394")
    assert [finding(results[0], code).count for code in ("missing-weight", "heavy-load")] == [
        735,
        4,
    ]
    assert len(repr(results).splitlines()) <= 40


def test_a_week_in_austin_by_each_date(data):
    path = data / "austin_loads_2021_mar_jun.csv"
    by_report = balance(path, **AUSTIN, **JUNE)
    assert pounds(by_report) == Fraction("11976620.298")
    landfill = by_report[0].breakdowns["facility"].rows[0]
    assert (landfill[0], landfill[1] + landfill[5], str(landfill[2])) == (
        "TDS LANDFILL",
        423,
        "3249.185",
    )
    assert pounds(balance(path, **AUSTIN | {"column": {"date": "load_time"}}, **JUNE)) == Fraction(
        "12032280.298"
    )


def test_the_austin_workbook(data):
    path = data / "austin_loads_500.xlsx"
    results = balance(path, **AUSTIN)
    assert pounds(results) == 913_290
    assert finding(results[0], "missing-weight").count == 3
    assert [item["ticket_id"] for item in results[0].answer["review"]] == ["895578"]
    assert pounds(balance(path, **AUSTIN, from_="2008-06-30", to="2008-07-06")) == 231_000


def test_two_stations_in_one_file(data):
    results = balance(data / "metro_inbound_loads_2023.csv", direction="inbound")
    found = [
        (r.answer["station"], r.figures["inbound"].origin.count, tons(r, "inbound"))
        for r in results
    ]
    assert found == [("Metro Central", 2379, "3969.620"), ("Metro South", 3619, "4180.620")]


@pytest.mark.parametrize(
    ("wheel", "loads", "totals", "weight"),
    [("Mr.", 344, 62, "1122.450"), ("Professor", 51, 27, "96.440"), ("Captain", 9, 9, "13.780")],
)
def test_baltimore(data, wheel, loads, totals, weight):
    path = data / "trash_wheel_loads_2014_2019.xlsx"
    result = one(path, sheet=f"{wheel} Trash Wheel", direction="outbound")
    assert (tons(result, "outbound"), result.figures["outbound"].origin.count) == (weight, loads)
    assert finding(result, "printed-total-agrees").count == totals


def test_stirling(data):
    path = data / "stirling_route_days_2018_2020.csv"
    whole, week = (
        one(path, direction="inbound"),
        one(path, direction="inbound", from_="2019-06-03", to="2019-06-09"),
    )
    assert (tons(whole, "inbound"), tons(week, "inbound"), week.answer["unit"]) == (
        "70053.900",
        "820.460",
        "tonne",
    )


@pytest.mark.parametrize(
    ("column", "weight"), [("tonnes-input", "379741.440"), ("tonnes-output", "359087.400")]
)
def test_scottish_site_returns(data, column, weight):
    path = data / "sepa_council_transfer_stations_2019.csv"
    columns = {"weight": column, "station": "none", "status": "none"}
    assert tons(one(path, column=columns, direction="inbound"), "inbound") == weight
