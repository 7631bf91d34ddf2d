import json

import pytest

from tests.kit import (
    EMPTY_FLOORS,
    WEEK,
    codes,
    file,
    finding,
    one,
    period_file,
    refusal,
    refusals,
    tons,
)

EXPORT = """
    ticket,date,direction,net_tons,qty,material,destination
    1,2026-03-02,in,30,,MSW,
    2,2026-03-02,in,,4,Mattress,
    3,2026-03-02,in,,,Sweepings,
    4,2026-03-03,out,20,,MSW,Larkfield Landfill
    5,2026-03-03,out,5,,Wood,moss
    6,2026-03-03,out,5,,Metal,Scrap Yard
"""
FACILITIES = """
    facilities.LARK = { name = "Larkfield Landfill", disposition = "disposal" }
    facilities.MOSS.disposition = "recovery"
"""


def test_diversion_has_its_denominator_and_leaves_out_what_is_unclassified():
    result = one(EXPORT, stations=FACILITIES)
    assert tons(result, "disposal", "recovery", "unclassified", "diversion_denominator") == (
        "20.000",
        "5.000",
        "5.000",
        "25.000",
    )
    assert result.answer["diversion_pct"] == "20.00"


def test_unweighed_and_estimated_materials_leave_nothing_provisional():
    register = """
        materials.sweepings.unweighed = true
        materials.mattress = { weight = "500 lb", per = "item", source = "Weighed in January" }
    """
    result = one(EXPORT, stations=register, **EMPTY_FLOORS)
    assert (tons(result, "inbound"), result.answer["provisional"]) == ("31.000", False)
    assert "Weighed in January" in finding(result, "estimated").instances[0].text
    assert result.answer["as_ticketed"] == {"imbalance_tons": "0.000", "verdict": "BALANCED"}


def test_a_weight_for_each_cubic_yard_needs_a_volume():
    register = 'materials.brush = { weight = "0.1 ton", per = "cubic yard", source = "A table" }'
    result = one("direction,net,unit,material\nin,30,yd,Brush\nin,2,EA,Brush\n", stations=register)
    assert (tons(result, "inbound"), finding(result, "missing-weight").count) == ("3.000", 1)


def test_periods_in_a_json_register():
    week = {
        "from": "2026-03-02",
        "to": "2026-03-08",
        "id": "W10",
        "opening": 5,
        "closing": "8000 lb",
        "throughput": 50,
    }
    register = file(json.dumps({"stations": {"QL": {"periods": [week]}}}), "stations.json")
    for options in ({}, WEEK):
        answer = one(EXPORT, stations=register, **options).answer
        assert [answer[k] for k in ("period_id", "station", "imbalance_tons", "imbalance_pct")] == [
            "W10",
            "QL",
            "1.000",
            "2.00",
        ]


def test_flags_outrank_the_register_which_outranks_a_period_file():
    source = period_file(
        "T-1 2026-03-02 100.000 inbound POSTED", closing="109.000", master="tolerance pct 0.25"
    )
    register = "stations.TS-1.tolerance_pct = 1"
    assert one(source).verdict == "OUTBOUND-SHORT"
    assert one(source, stations=register).verdict == "BALANCED"
    assert (
        "0.25% here; 1.00% is used"
        in finding(one(source, stations=register), "register-differs").instances[0].text
    )
    assert one(source, stations=register, tolerance_pct="0.9").verdict == "OUTBOUND-SHORT"


def test_a_registered_station_with_no_tickets_is_a_finding():
    result = one(
        "station,direction,tons\nquarry lane,in,1\n",
        stations='[stations.QL]\nname = "Quarry Lane"\n[stations.HB]',
    )
    assert (
        result.answer["station"],
        finding(result, "station-without-tickets").instances[0].text,
    ) == ("QL", "HB")


def test_every_wrong_setting_is_named_by_its_path():
    register = """
        tolerance = 1
        materials.tyres.weight = "20 lb"
        [[stations.QL.deductions]]
        facility = "LARK"
        rate_pct = 140
        effective = 2026-01-01
    """
    places = {refused.where for refused in refusals(EXPORT, stations=register)}
    assert places == {
        f"stations.toml, {path}"
        for path in ("tolerance", "materials.tyres", "stations.QL.deductions[1].rate_pct")
    }


@pytest.mark.parametrize("text", ["a = ", '{"a": }', "{" + '"a":{' * 5000])
def test_bad_syntax(text):
    assert codes([refusal(EXPORT, stations=text)]) == {"bad-syntax"}
