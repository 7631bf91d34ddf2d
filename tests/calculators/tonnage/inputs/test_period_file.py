import re

import pytest

from tests.kit import PERIODS, balance, codes, file, finding, one, period_file, refusal, tons

EXAMPLES = {  # worked by hand from the files
    "balanced": ("BALANCED", "0.900", ["TKT-0504"]),
    "outbound-short": ("OUTBOUND-SHORT", "6.500", ["TKT-0509"]),
    "inbound-short": ("INBOUND-SHORT", "-5.750", ["TKT-0516"]),
    "escalate": ("ESCALATE", "24.500", ["TKT-0527"]),
    "tickets-broken": ("TICKETS-BROKEN", None, ["TKT-0530"]),
}
WEEK = (PERIODS / "outbound-short.txt").read_text()


@pytest.mark.parametrize(("name", "expected"), EXAMPLES.items())
def test_the_examples_reach_each_verdict(name, expected):
    result = one(PERIODS / f"{name}.txt")
    cited = [cite["ticket_id"] for cite in result.answer["cites"]]
    assert (result.verdict, tons(result, "imbalance"), cited) == expected


RETYPED = {
    "UTF-16, CRLF": file(WEEK.replace("\n", "\r\n"), encoding="utf-16"),
    "tabs": file(re.sub(" {2,}", "\t", WEEK).replace("\tNOTE", "\t\tNOTE")),
    "no indentation": file(re.sub(r"(?m)^ +", "", WEEK)),
    "lower case": file(WEEK.lower().replace("fac-", "FAC-")),
    "hard spaces": file(WEEK.replace(" ", "\xa0")),
    "decimal commas": file(re.sub(r"(?m)(\d)\.(\d+)(?=  | *$)", r"\1,\2", WEEK)),
    "day first": file(re.sub(r"2026-04-(\d\d)", r"\1/04/2026", WEEK)),
    "a row out of line": file(WEEK.replace("  TKT-0512", "        TKT-0512")),
    "a wrapped memo": file(WEEK.replace("14 ctr at", "14 ctr\n" + " " * 70 + "at")),
    "pasted from a chat": file(f"```text\n{WEEK}```\n"),
    "a wrapped station note": file(WEEK.replace(", with effect", ",\n  with effect")),
}


@pytest.mark.parametrize("source", RETYPED.values(), ids=RETYPED)
def test_a_period_file_as_people_save_it(source):
    assert tons(one(source), "inbound", "outbound", "imbalance") == ("453.500", "449.000", "6.500")


def test_notes_may_wrap_repeat_or_go_untagged_and_void_rows_are_never_cited():
    ledger = """
        T-1  2026-03-02  5.000  inbound  POSTED  HR-1  MSW
            NOTE: Paid cash
            NOTE: Cylinders in it, so it went back
                  out the gate still full.
        T-22222  2026-03-02  7.000  inbound  POSTED  HR-2  MSW
            Turned away.
        T-3  2026-03-02  9.000  inbound  VOID  HR-3  MSW, 9 ctr at 2 ton per ctr
            NOTE: Load rejected.
        T-4  2026-03-02  0.400  re-weigh  POSTED  HR-3  correction
        T-5  2026-03-03  1,250.000  inbound  POSTED
    """
    result = one(period_file(ledger))
    assert tons(result, "inbound") == "1250.000"
    assert [cite["ticket_id"] for cite in result.answer["cites"]] == ["T-1", "T-22222"]


def test_a_line_that_cannot_be_read_is_a_hole_and_a_blank_weight_another():
    result = one(period_file("T-1  2026-03-02  inbound  POSTED\nT-2  2026-03-02  5.000  POSTED"))
    assert {"missing-weight", "unplaced"} <= codes(result.findings)
    assert result.answer["provisional"]


def test_a_comma_among_points_is_a_slip_and_not_a_thousand_times_the_weight():
    assert finding(one(file(WEEK.replace("195.000", "195,000"))), "missing-weight").count == 1


def test_what_cannot_apply_to_period_files_is_said():
    assert "--to" in finding(one(WEEK, to="2026-04-14"), "option-unused").message
    assert "period-repeated" in codes(balance(WEEK, WEEK)[1].findings)
    assert refusal(WEEK, WEEK, opening=1).code == "tonnage.which-period"


def test_the_panel_is_no_input_but_the_bridge_starts_from_it():
    changed = one(file(WEEK.replace("-64.500", "999.000")))
    assert (changed.verdict, tons(changed, "imbalance")) == ("OUTBOUND-SHORT", "6.500")
    steps = [(row[0], str(row[-1])) for row in one(file(WEEK)).breakdowns["bridge"].rows]
    assert steps == [
        ("The site system's figure", "-64.500"),
        ("Converted from the memo (B-4)", "63.000"),
        ("Moisture, 2.00% at FAC-0710 (B-3)", "8.000"),
        ("Our figure", "6.500"),
    ]
    assert str(changed.breakdowns["bridge"].rows[1][-1]) == "-1063.500"


def test_the_two_readers_that_read_nothing():
    source = file(WEEK.replace("-64.500", "999.000"))
    assert tons(one(source, reader="panel"), "imbalance") == "999.000"
    assert tons(one(source, reader="columns"), "inbound", "outbound") == ("390.500", "457.000")


def test_a_stated_throughput_is_used_and_questioned():
    ledger = "T-1 2026-03-02 100.000 inbound POSTED\nT-2 2026-03-02 99.000 outbound POSTED"
    result = one(period_file(ledger, master="weighed throughput 400.000 ton"))
    assert (result.answer["imbalance_pct"], result.verdict) == ("0.25", "BALANCED")
    assert finding(result, "throughput-unsupported").worth == 300


def test_a_floor_that_was_not_counted_withholds_only_the_verdict():
    result = one(period_file("T-1 2026-03-02 9.000 inbound POSTED", opening="not counted"))
    assert (result.verdict, tons(result, "inbound"), codes(result.refusals)) == (
        None,
        "9.000",
        {"no-opening"},
    )


def test_each_opening_is_held_against_the_previous_closing():
    before = PERIODS / "balanced.txt"
    assert "opening-differs" not in codes(balance(before, file(WEEK))[1].findings)
    assert (
        finding(balance(before, file(WEEK.replace("46.000", "41.000")))[1], "opening-differs").worth
        == 5
    )


BROKEN = {
    "a floor in words": (WEEK.replace("46.000", "plenty"), ":9"),
    "a negative floor": (WEEK.replace("46.000", "-46.000"), ":9"),
    "a floor by volume": (WEEK.replace("46.000   ton", "46.000   cubic yards"), ":9"),
    "backwards": (WEEK.replace("to 2026-04-19", "to 2026-04-01"), ":4"),
    "two periods": (WEEK + WEEK, ":48"),
    "no ledger": (WEEK[: WEEK.index("SCALE TICKET")], "tickets.csv"),
}


@pytest.mark.parametrize(("text", "place"), BROKEN.values(), ids=BROKEN)
def test_a_broken_period_file_is_refused_at_its_line(text, place):
    refused = refusal(text)
    assert refused.code == "tonnage.bad-period-file"
    assert refused.where.endswith(place)
