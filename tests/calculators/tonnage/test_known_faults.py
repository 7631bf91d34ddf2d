"""Twelve faults that were reported against other software, each with the result it should have."""

from decimal import Decimal

from tests.kit import EMPTY_FLOORS, WEEK, balance, finding, one, refusal, tons


def test_zero_is_not_missing():
    export = """
        ticket,direction,declared_tons,accepted_tons
        101,in,6.40,0
        102,in,5.00,5.00
        103,in,4.00,
    """
    assert refusal(export).code == "tonnage.which-column"
    result = one(export, column={"weight": "accepted_tons"})
    assert tons(result, "inbound") == "5.000"
    assert finding(result, "missing-weight").rows == ("tickets.csv:4",)
    assert result.answer["provisional"]


def test_kilograms_in_a_tonnes_column():
    result = one("ticket,direction,net,unit\n201,in,7.5,tonne\n202,in,840,kg\n")
    assert (tons(result, "inbound"), result.answer["unit"]) == ("8.340", "tonne")


def test_a_rejected_ticket_is_listed_and_not_counted():
    result = one("ticket,direction,net_tons,status\n301,in,8.20,Posted\n302,in,3.10,Rejected\n")
    assert tons(result, "inbound") == "8.200"
    assert finding(result, "void").instances[0].text.startswith("302")


def test_a_tare_applied_the_wrong_way_is_neither_accepted_in_silence_nor_rewritten():
    result = one("ticket,direction,gross_lb,tare_lb,net_lb\n401,in,41200,29000,41200\n")
    assert tons(result, "inbound") == "20.600"
    said = finding(result, "gross-tare-mismatch").instances[0].text
    assert (
        said
        == "401, gross − tare is 12,200 lb (6.100 ton), but the ticket says 41,200 lb (20.600 ton)"
    )


def test_cancelled_entries_inflate_neither_direction():
    export = """
        ticket,direction,net_tons,status
        501,in,30.00,Posted
        502,in,9.00,Cancelled
        502R,out,9.00,Cancelled
        503,out,28.00,Posted
    """
    result = one(export, **EMPTY_FLOORS)
    assert tons(result, "inbound", "outbound", "imbalance") == ("30.000", "28.000", "2.000")
    assert result.answer["imbalance_pct"] == "6.67"


def test_a_lost_opening_is_not_zero_and_the_previous_closing_is_offered():
    export = """
        date,direction,net_tons
        2026-03-03,in,100
        2026-03-04,out,70
        2026-03-10,in,80
        2026-03-11,out,95
    """
    floors = """
        week_start,opening,inbound,outbound,closing
        2026-03-02,10,100,70,40
        2026-03-09,,80,95,25
    """
    first, second = balance(export, floors=floors)
    assert (first.verdict, second.verdict, tons(second, "imbalance")) == ("BALANCED", None, None)
    (refused,) = second.refusals
    assert "closed at 40.000 ton" in refused.remedy
    assert second.questions[0].options[1].outcome.value == Decimal(0)


def test_a_thousands_mark_is_not_a_decimal_mark():
    export = 'ticket,direction,net_lb\n701,in,"14,600"\n702,in,900\n'
    assert tons(one(export, decimal="point"), "inbound") == tons(one(export), "inbound") == "7.750"


def test_real_repeats_both_count():
    export = """
        ticket,date,direction,net_tons,memo
        801,2026-03-03,in,0.18,self-haul
        802,2026-03-03,in,0.18,self-haul
    """
    assert tons(one(export), "inbound") == "0.360"


def test_overlapping_exports_count_once():
    head = "ticket,date,direction,net_tons\n"
    result = one(
        head + "901,2026-03-03,in,4.00\n902,2026-03-04,in,6.00\n",
        head + "902,2026-03-04,in,6.00\n903,2026-03-04,in,2.50\n",
    )
    assert (tons(result, "inbound"), result.figures["inbound"].origin.count) == ("12.500", 3)
    assert finding(result, "overlap").count == 1


def test_day_and_month_never_swap_inside_a_file():
    export = "ticket,date,direction,net_tons\n1001,11/03/2026,in,5.00\n"
    week = {"from_": "2026-03-09", "to": "2026-03-15"}
    assert tons(one(export + "1002,13/03/2026,in,7.00\n", **week), "inbound") == "12.000"
    assert refusal(export, **week).code == "intake.which-date-order"


def test_the_last_day_runs_to_its_end():
    export = """
        ticket,time,direction,net_tons
        1101,2026-03-08 16:45,out,22.00
        1102,2026-03-09 00:00,out,21.00
    """
    result = one(export, **WEEK)
    assert tons(result, "outbound") == "22.000"
    assert finding(result, "outside-period").instances[0].text.startswith("1102")


def test_titles_and_footers_are_listed_and_the_printed_total_is_checked():
    export = """
        Weekly scale report
        From,2026-03-02

        ticket,direction,net_tons
        1201,in,3.25
        1202,in,4.75
        Total,,8.00
        End of report
    """
    result = one(export)
    assert (tons(result, "inbound"), result.figures["inbound"].origin.count) == ("8.000", 2)
    assert [i.where[-1] for i in finding(result, "skipped-lines").instances] == ["1", "2", "8"]
    assert finding(result, "printed-total-agrees").where == "tickets.csv:7"
    assert (
        "printed 8.50"
        in finding(one(export.replace("8.00", "8.50")), "printed-total-differs").instances[0].text
    )
