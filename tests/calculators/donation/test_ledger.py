"""Expected values are the DeadWeight project's, recomputed by hand, and carriers' own examples."""

from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import workings
from tests.calculators.donation.kit import BOX, ledger, manifest, priced
from tests.kit import WHY
from workings.calculators.donation.inputs.catalogue import ours

LEDGERS = {  # declared, landed, freight, sorting, disposal, storage, net and verdict
    "box": (BOX, {}, "2800.00 645.00 84.00 0.31 4.14 0.00 556.55 BURDENS"),
    "midpoint": (
        BOX,
        {"reading": "midpoint"},
        "2800.00 415.00 168.00 1.18 9.44 127.34 109.04 BURDENS",
    ),
    "harsh": (
        BOX,
        {"reading": "harsh"},
        "2800.00 185.00 252.00 2.35 15.69 254.69 -339.73 BECOMES ASH",
    ),
    "road": (BOX, {"route": "road"}, "2800.00 645.00 16.80 0.31 4.14 0.00 623.75 BURDENS"),
    "local": (BOX, {"local_value": True}, "2800.00 286.50 84.00 0.31 4.14 0.00 198.05 BURDENS"),
    "strips": (
        {"purification-tablets": 1866},
        {},
        "2799.00 2659.05 27.99 0.10 0.09 0.00 2630.87 LANDS",
    ),
    "water": (
        {"bottled-water": 200},
        {},
        "240.00 96.00 315.00 1.18 12.10 0.00 -232.28 BECOMES ASH",
    ),
    "lamps": (
        {"purification-tablets": 500, "solar-lamp": 100},
        {},
        "3250.00 3087.50 67.50 0.25 0.22 0.00 3019.53 LANDS",
    ),
    "prohibited": (
        {"infant-formula": 24, "assorted-medicines": 10},
        {},
        "1232.00 0.00 20.70 0.08 1.32 0.00 -22.10 BECOMES ASH",
    ),
}
TARIFF = """
    [[routes.air]]
    name = "air"
    value = 4.01
    assumption = true
    divisor = 6000
    step_kg = 1
    minimum = 76.69
    breaks = { 45 = 3.00 }
"""
HEAD = "item,quantity,unit_weight_kg,unit_price,class,dimensions\n"


@pytest.mark.parametrize(("lines", "options", "expected"), LEDGERS.values(), ids=LEDGERS)
def test_each_worked_ledger_matches_to_the_cent(lines, options, expected):
    result = priced(lines, **options)
    names = ("declared", "landed", "freight", "sorting", "disposal", "storage", "net")
    assert " ".join([*(result.figures[name].text for name in names), result.verdict]) == expected


def test_cash_and_the_three_better_uses_stand_beside_the_box():
    answer = priced(BOX).answer
    assert (answer["cash_usd"], answer["unusable_weight_kg"]) == ("2240.00", "43.1")
    assert (answer["harsh_net_usd"], answer["readings_agree"]) == ("-339.73", False)
    assert [(it["item"], it["quantity"], it["gain_usd"]) for it in answer["alternatives"]] == [
        ("purification-tablets", 1866, "2074.32"),
        ("solar-lamp", 112, "2035.78"),
        ("thermal-jacket-new", 62, "2009.67"),
    ]


def test_the_best_use_has_no_better_one_and_a_loss_has_no_cash_multiple():
    assert priced({"purification-tablets": 2000}).answer["alternatives"] == []
    assert priced(BOX, reading="harsh").answer["cash_multiple"] is None


@given(
    st.dictionaries(st.sampled_from([it.id for it in ours()]), st.integers(1, 9999), min_size=1),
    st.sampled_from(["air", "road", "sea"]),
    st.sampled_from(["generous", "midpoint", "harsh"]),
    st.booleans(),
)
def test_the_rows_always_add_up_to_the_total(lines, route, reading, local):
    result = priced(lines, route=route, reading=reading, local_value=local)
    *rows, total = (row[1] for row in result.breakdowns["ledger"].rows)
    assert sum(rows) == total == Decimal(result.answer["net_usd"])


def test_the_largest_loss_takes_the_cent_that_rounding_leaves():
    assert ledger(priced({"purification-tablets": 5}))["requested, but unusable"] == "-0.37"


def test_the_sea_route_pays_for_its_road_leg():
    assert priced(BOX, route="sea").answer["net_usd"] == "618.50"


def test_what_cannot_be_accepted_is_said_before_the_verdict(run, tmp_path):
    (tmp_path / "m.csv").write_text("item,quantity\nsolar-lamp,100\ninfant-formula,1\n")
    _, out, _ = run("donation", "price", "m.csv")
    assert out.index("CANNOT BE ACCEPTED") < out.index("LANDS") < out.index("2,313.85")
    assert out.index("Nepal") < out.index("Ledger")


def test_a_row_is_tagged_by_the_rates_that_it_uses():
    rows = {row[0]: row for row in priced(BOX).breakdowns["ledger"].rows}
    assert [label for label, row in rows.items() if row[3]] == ["sorting", "disposal"]
    assert rows["freight: air"][2] == "56 kg × 1.50 USD/kg"
    assert all(it in rows["freight: air"][4] for it in ("1.5 to 4.5", "World Bank", "2009-08"))


def test_requested_goods_are_not_stored():
    assert "storage" not in ledger(priced({"tarpaulin": 10}, reading="harsh"))


@pytest.mark.parametrize(
    ("kg", "size", "usd"),
    [(19, "", "76.69"), (20, "", "80.20"), (14, "60 x 45 x 65", "120.30"), (40, "", "135.00")],
    ids=["minimum", "by weight", "by volume", "next break"],
)
def test_a_carrier_bills_the_chargeable_weight(kg, size, usd):
    result = priced(f"{HEAD}Crate,1,{kg},500,requested,{size}", corridor=TARIFF)
    assert result.figures["freight"].text == usd


def test_a_volume_is_rounded_up_only_where_the_tariff_says():
    crate = f"{HEAD}Crate,1,14,500,requested,30 x 45 x 65"
    assert priced(crate).figures["chargeable_weight"].text == "14.625"
    assert priced(crate, corridor=TARIFF).figures["chargeable_weight"].text == "15"


def test_fees_duty_and_currencies_come_from_the_corridor():
    corridor = """
        routes.road = [{ name = "road", value = 2, currency = "EUR", assumption = true }]
        usd_per.EUR = { value = 1.10, publisher = "A bank", date = 2026-01-15 }
        fees.customs = { value = 120, assumption = true }
        rates.duty = { value = 5, assumption = true }
    """
    rows = ledger(priced(BOX, corridor=corridor))
    assert (rows["freight: road"], rows["customs fee"], rows["duty"]) == (
        "-123.20",
        "-120.00",
        "-140.00",
    )


def test_a_charge_opens_to_the_rate_that_was_charged():
    def inputs(kg):
        result = priced(f"{HEAD}Crate,1,{kg},500,requested,", corridor=TARIFF)
        return [it.text for it in result.figures["freight"].inputs]

    assert (inputs(50), inputs(10)) == (["50", "3.00"], ["10", "4.01", "76.69"])


def test_last_is_the_run_that_was_just_repeated_and_a_rate_is_overridden_in_its_unit():
    for lines, name in ((BOX, "box.csv"), ({"solar-lamp": 1}, "lamp.csv"), (BOX, "box.csv")):
        workings.donation.price(replace(manifest(lines), name=name))
    workings.decide("last", "override", "air_freight", value="2.50 USD/kg", reason=WHY)
    assert workings.show("last")["answer"]["net_usd"] == "500.55"
