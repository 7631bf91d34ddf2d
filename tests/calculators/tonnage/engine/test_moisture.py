import pytest

from tests.kit import codes, one, period_file, tons

LEDGER = """
    T-1 2026-03-02 300.000 inbound POSTED
    T-2 2026-03-03 200.000 outbound POSTED FAC-1
    T-3 2026-03-03 100.000 outbound POSTED FAC-2
    T-4 2026-03-04 50.000 outbound POSTED FAC-1
        NOTE: Cancelled, the trailer never left.
"""


def agreed(rate, facility, effective):
    return (
        f"A moisture deduction of {rate} pct was agreed with {facility}"
        f" on 2026-03-05, with effect from {effective}.\n"
    )


CASES = {
    "on the first day, though signed later": (agreed(2, "FAC-1", "2026-03-02"), "296.000"),
    "a day late": (agreed(2, "FAC-1", "2026-03-03"), "300.000"),
    "by name": (agreed(2, "Moss End", "1 March 2026"), "298.000"),
    "one for each facility": (
        agreed(2, "FAC-1", "2026-03-01") + agreed(5, "FAC-2", "2026-03-01"),
        "291.000",
    ),
    "the latest effective": (
        agreed(3, "FAC-1", "2026-03-01") + agreed(2, "FAC-1", "2026-01-01"),
        "294.000",
    ),
    "a later one that has not begun": (
        agreed(3, "FAC-1", "2026-04-01") + agreed(2, "FAC-1", "2026-01-01"),
        "296.000",
    ),
    "withdrawn": (
        agreed(2, "FAC-1", "2026-01-01")
        + "The moisture deduction at FAC-1 was terminated from 2026-02-01.",
        "300.000",
    ),
    "withdrawn only later": (
        agreed(2, "FAC-1", "2026-01-01") + "The moisture deduction at FAC-1 ends on 2026-04-01.",
        "296.000",
    ),
    "expired": (agreed(2, "FAC-1", "2026-01-01 until 2026-03-01"), "300.000"),
    "on its last day": (agreed(2, "FAC-1", "2026-01-01 until 2026-03-02"), "296.000"),
    "cancelled": (
        agreed(2, "FAC-1", "2026-01-01") + "The FAC-1 deduction was cancelled on 2026-02-03.",
        "300.000",
    ),
    "costed": (
        "FAC-1 costed a moisture deduction of 2 pct from 2026-01-01.\nIt was NOT agreed.",
        "300.000",
    ),
}


@pytest.mark.parametrize(("notes", "outbound"), CASES.values(), ids=CASES)
def test_a_deduction_reduces_admitted_loads_to_its_own_facility(notes, outbound):
    result = one(period_file(LEDGER, notes))
    assert (tons(result, "outbound"), result.answer["review"]) == (outbound, [])


def test_the_report_says_when_the_deduction_alone_changes_the_verdict():
    answer = one(period_file(LEDGER, agreed("2.00", "FAC-1", "2026-03-01"))).answer
    assert answer["moisture_adjustment"] == {
        "effective_date": "2026-03-01",
        "facility_code": "FAC-1",
        "rate_pct": "2.00",
    }
    assert (answer["verdict"], answer["disposal_tons"]) == ("OUTBOUND-SHORT", "196.000")
    assert answer["on_scale_weights"] == {"imbalance_tons": "0.000", "verdict": "BALANCED"}


def test_one_that_names_another_station_goes_to_review():
    result = one(period_file(LEDGER, agreed(2, "FAC-1 for TS-9", "2026-01-01")))
    assert (tons(result, "outbound"), len(result.answer["review"])) == ("300.000", 1)


def test_one_whose_facility_is_misspelt_is_a_finding():
    register = 'deductions = [{ facility = "FAC-11", rate_pct = 1, effective = 2025-01-01 }]'
    assert "deduction-reaches-no-load" in codes(
        one(period_file(LEDGER), stations=register).findings
    )


def test_one_that_starts_later_is_a_finding():
    assert "deduction-starts-later" in codes(
        one(period_file(LEDGER, agreed(2, "FAC-1", "2026-03-03"))).findings
    )


def test_the_register_outranks_a_later_note():
    register = (
        'deductions = [{ facility = "Larkfield Landfill", rate_pct = 1, effective = 2025-01-01 }]'
    )
    result = one(period_file(LEDGER, agreed(2, "FAC-1", "2026-03-01")), stations=register)
    assert tons(result, "outbound") == "298.000"
    assert "deduction-outranked" in codes(result.findings)
