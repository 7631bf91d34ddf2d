from fractions import Fraction

import pytest

from workings.calculators.tonnage.engine.verdicts import Books, Verdict, Yardstick

LIMITS = Yardstick(Fraction("0.5"), Fraction(21), Fraction(2))
CASES = {  # imbalance and inbound, in thousandths of a ton
    "exactly on tolerance": (5_000, 1_000_000, Verdict.BALANCED, "none"),
    "exactly on it, the other way": (-5_000, 1_000_000, Verdict.BALANCED, "none"),
    "just past it, though it prints as 0.50%": (
        5_001,
        1_000_000,
        Verdict.OUTBOUND_SHORT,
        "outbound",
    ),
    "the share alone is not enough": (-20_999, 1_000_000, Verdict.INBOUND_SHORT, "inbound"),
    "the weight alone is not enough": (39_999, 2_000_000, Verdict.OUTBOUND_SHORT, "outbound"),
    "on the weight, past the share": (21_000, 1_000_000, Verdict.ESCALATE, "outbound"),
    "on the share, past the weight": (-40_000, 2_000_000, Verdict.ESCALATE, "inbound"),
    "no throughput, no gap": (0, 0, Verdict.BALANCED, "none"),
    "no throughput, the least gap": (1, 0, Verdict.OUTBOUND_SHORT, "outbound"),
    "no throughput, a heavy gap": (21_000, 0, Verdict.ESCALATE, "outbound"),
}


@pytest.mark.parametrize(("gap", "inbound", "verdict", "side"), CASES.values(), ids=CASES)
def test_the_verdict_is_the_first_rule_that_matches(gap, inbound, verdict, side):
    books = Books(opening=100_000, inbound=inbound, outbound=inbound, closing=100_000 - gap)
    assert (LIMITS.zone(books).verdict, LIMITS.side(books)) == (verdict, side)


def test_tickets_are_broken_only_below_zero():
    assert LIMITS.zone(Books(1, 10, 11, 0)).verdict is Verdict.BALANCED
    assert LIMITS.zone(Books(1, 10, 12, 0)).verdict is Verdict.TICKETS_BROKEN
    assert LIMITS.side(Books(1, 10, 12, 0)) is None
