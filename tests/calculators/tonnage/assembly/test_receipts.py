from tests.kit import balance, codes, finding, one, refusal, tons

OURS = """
    ticket,date,direction,net_tons,truck,destination,note
    101,2026-03-02,in,39,,,
    102,2026-03-02,out,20,T1,Larkfield,
    103,2026-03-03,out,21,T2,Larkfield,
    104,2026-03-04,out,22,T1,Larkfield,
    105,2026-03-05,out,,T3,Larkfield,
    106,2026-03-05,out,9,T4,Moss End,
    107,2026-03-06,out,19,T5,Larkfield,Cancelled and never left
    108,2026-03-08,out,23,T2,Larkfield,
"""
THEIRS = """
    Ticket,Date,Truck,Reference,Net Tons
    L1,2026-03-02,T1,102,20.2
    L2,2026-03-03,T2,103,20.0
    L3,2026-03-05,T3,105,18.5
    L4,2026-03-06,T5,107,19.0
    L5,2026-03-09,T2,,23.1
    L6,2026-03-07,T9,,17.0
"""


def named(result, code):
    return [instance.text.split(",")[0] for instance in finding(result, code).instances]


def test_loads_are_matched_by_reference_and_then_suggested():
    result = one(OURS, destination=THEIRS)
    assert named(result, "destination-differs") == ["103"]  # 102 is exactly on the tolerance
    assert named(result, "match-suggested") == ["108"]
    assert named(result, "unmatched-load") == ["104"]  # 106 went elsewhere
    assert named(result, "unmatched-receipt") == ["L6"]
    assert named(result, "arrived-anyway") == ["107"]
    (row,) = result.breakdowns["destination"].rows
    assert tuple(map(str, row)) == ("Larkfield", "3", "64.000", "63.300", "-0.700", "1", "-1.000")


def test_the_tolerance_can_be_set():
    assert "destination-differs" not in codes(
        one(OURS, destination=THEIRS, match_tolerance_pct=5).findings
    )


def test_a_match_crosses_the_end_of_a_period():
    first, second = balance(OURS + "    109,2026-03-10,in,1,,,\n", destination=THEIRS, every="week")
    assert named(first, "match-suggested") == ["108"]
    assert second.findings == ()


def test_a_person_may_adopt_the_destinations_weight_only_for_an_unweighed_load():
    assert tons(one(OURS, destination=THEIRS), "outbound") == "95.000"
    adopted = one(OURS, destination=THEIRS, adopt="105")
    assert (tons(adopted, "outbound"), adopted.answer["provisional"]) == ("113.500", False)
    assert refusal(OURS, destination=THEIRS, adopt="103").code == "tonnage.cannot-adopt"
