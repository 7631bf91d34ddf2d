from datetime import time

import pytest

from tests.calculators.incident.kit import case_of, compared, nothing, refused, site
from tests.kit import codes, file, workbook

YARD = site([1], now="22:00")
FLEETS = {  # two vans that each need 40 kWh, by 02:00 and by 05:00
    "ours": "id,size,start_pct,required_pct,deadline\nA,80,30,80,02:00\nB,100,40,80,05:00",
    "theirs": (
        "Vehicle,Battery (kWh),SoC %,Target SoC,Departure\nA,80,30%,80%,2:00 AM\nB,100,40%,80%,5am"
    ),
    "semicolons": (
        "Fleet list\n\nReg;Capacity;SoC;Target;Leaves\nA;80,0 kWh;30;80;2h00\nB;100;40;80;0500"
    ),
    "dated": "id,energy_wh,departure\nA,40000,2026-03-14 02:00\nB,40000,2026-03-14T05:00",
    "workbook": workbook(
        Vans=[
            ["Van", "Capacity", "SoC", "Target", "Due"],
            ["A", 80, 0.3, 0.8, time(2)],
            ["B", 100, 0.4, 0.8, time(5)],
        ]
    ),
}


@pytest.mark.parametrize("fleet", FLEETS.values(), ids=FLEETS)
def test_a_fleet_list_as_people_keep_it(fleet):
    assert nothing(compared(YARD, units=fleet), "units_at_risk", "unmet") == (["B"], "10.0")


def test_a_heading_can_be_named_and_what_is_missing_filled_in():
    yard = site([1], now="22:00", every_unit={"size": 80, "required_pct": 100})
    units = "Plate,Juice,Off at\nA,25,02:00"
    result = compared(yard, units=units, column=["start_pct=Juice", "deadline=off at"])
    assert nothing(result, "unmet") == ("20.0",)
    assert codes(refused(yard, units=units, column=["need=Thirst"])) == {"no-such-column"}


def test_tables_of_resources_and_prices():
    resources = "Charger,Type,Power (W),Status\nC1,AC,7000,OK\nC2,DC,50000,Faulted"
    result = compared(
        site([40]), resources=resources, tariff="From,Price\n00:00,£0.10\n02:00,-0.05"
    )
    assert (nothing(result, "unmet", "cost"), result.answer["failed"]) == (("12.0", "0.70"), ["C2"])


def test_a_day_of_the_epfl_file(shared):
    sessions = shared / "incident/data/epfl_sessions.csv"
    plugs = [{"id": f"CCS{n}", "rating": 172.5} for n in (1, 2)]
    station = site([1], resources=plugs, cap=172.5, plans=[{"name": "As it was", "margin": 0}])
    rows = [it.split(",") for it in sessions.read_text().splitlines() if ",2022-11-11T" in it[:22]]
    result = compared(station, units=sessions, day="2022-11-11")
    work = result.breakdowns["work"].rows
    assert sorted((it[1], it[3]) for it in work) == sorted((it[0], it[2][-5:]) for it in rows)
    delivered = sum(float(it[5]) for it in rows) / 1000  # at a price of one
    assert float(result.answer["plans"][1]["cost"]) == pytest.approx(delivered, rel=0.1)
    assert "--day" in refused(station, units=sessions)[0].remedy


def test_every_malformed_row_is_refused_by_its_line():
    rows = (
        "A,80,130,80,02:00",
        "B,80,30,80,late",
        "C,,30,80,02:00",
        "a,80,30,80,02:00",
        "D,-8,3,8,02:00",
        "E",
    )
    found = refused(YARD, units="\n".join(("id,size,soc,target,due", *rows)))
    assert sorted({int(it.where.split(":")[1][0]) for it in found}) == [2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize(
    ("settings", "options", "words"),
    [
        ({"plans": [{"name": "A", "hire": True}]}, {}, "plans[1]: The site says nothing"),
        ({"plans": [{"name": "A", "first": ["U9"]}]}, {}, "The nearest are “U1”"),
        ({"plans": [{"name": "A", "overtime": True}] * 2}, {}, "twice"),
        ({"units": "fleet.csv"}, {}, "flag of this name"),
        ({"units": []}, {}, "--units"),
        (
            {"units": [{"id": n, "need": 1, "deadline": "04:00"} for n in range(501)]},
            {},
            "over 500",
        ),
        (
            {"units": [{"id": n, "need": 1, "deadline": "04:00"} for n in range(99)]},
            {"trials": 9000},
            "at most 5,050",
        ),
        ({"efficiency_pct": 0.9}, {}, "per cent"),
        ({"cap": float("nan")}, {}, "cap"),
        ({"taper": {"80": 50}}, {"rules": "reference"}, "cannot model a taper"),
        ({}, {"failed": "P7"}, "no “P7”"),
        ({}, {"levels": "id,level\nU1,120"}, "levels.csv:2, level"),
    ],
)
def test_what_is_refused_before_any_trial(settings, options, words):
    assert words in str(*refused(site([1], **settings), **options))


@pytest.mark.parametrize(("now", "unmet"), [("01:00", "30.0"), ("23:30", "15.0"), ("21:00", "0.0")])
def test_planning_from_now_keeps_tonights_deadlines(now, unmet):
    yard = site([{"size": 100, "start_pct": 0, "required_pct": 90}], now="22:00")
    assert nothing(compared(yard, now=now, levels="van,soc\nu1,30"), "unmet") == (unmet,)


def test_ids_are_matched_as_people_type_them():
    case = case_of(
        example="depot", failed=["cp3, CP 04"], working=["cp-9"], levels=file("id,level\nev7,5")
    )
    assert (case.site({}).failed, case.site({}).units[6].start_pct) == (["CP-03", "CP-04"], 5)
