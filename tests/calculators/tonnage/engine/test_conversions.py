import pytest

from tests.kit import codes, one, period_file, tons

CASES = {  # the column, the memo, what counts, and whether that is a finding
    "already tons": ("280.500", "green waste, 34 ctr at 8.250 ton per ctr", "280.500", False),
    "a container count": ("34.000", "green waste, 34 ctr at 8.250 ton per ctr", "280.500", False),
    "one ton each": ("12.000", "12 ctr at 1.000 ton per ctr", "12.000", False),
    "a pallet count": ("12.000", "OCC, 12 pallets @ 1,500 lb each", "9.000", False),
    "the count comes second": ("3.000", "4.5 tons per box, 3 boxes", "13.500", False),
    "a printout in pounds": ("16500.000", "MSW, scale printout 16,500 lb", "8.250", False),
    "pounds already converted": ("8.250", "MSW, scale printout 16,500 lb", "8.250", False),
    "the product in pounds": ("18000.000", "12 pallets at 1,500 lb per pallet", "9.000", False),
    "said to be in pounds": ("16500.000", "MSW, column keyed in pounds", "8.250", False),
    "pounds of something else": ("8.250", "pulled a 40 lb cylinder", "8.250", False),
    "a size is no count": ("20.000", "20 yd dumpster at 3 ton per dumpster", "20.000", False),
    "a count before a size": ("2.000", "2 40 yard containers at 6 ton per ctr", "12.000", False),
    "a limit is no weight": ("12.000", "12 ctr, limit 10 ton per ctr", "12.000", True),
    "thousands of bags": ("1200.000", "1,200 bags at 30 lb each", "18.000", False),
    "matches nothing": ("200.000", "34 ctr at 8.250 ton per ctr", "200.000", True),
    "a count with no weight": ("21.000", "residue, 21 trl", "21.000", True),
}


@pytest.mark.parametrize(("column", "memo", "counted", "is_finding"), CASES.values(), ids=CASES)
def test_a_column_is_converted_only_from_its_own_memo(column, memo, counted, is_finding):
    row = f"T-1  2026-03-02  {column}  inbound  POSTED  HR-1  {memo}"
    result = one(period_file(row))
    assert tons(result, "inbound") == counted
    assert ("memo-disagrees" in codes(result.findings)) is is_finding
    cited = [(cite["rule"], cite["line"]) for cite in result.answer["cites"]]
    assert cited == ([("B-4", row)] if counted != column else [])
