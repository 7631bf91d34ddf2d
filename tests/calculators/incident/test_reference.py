"""Expected values are the Forkcast project's, or come from a separate writing of its rules."""

import numpy as np
import pytest

from tests.calculators.incident.kit import compared
from workings.calculators.incident.engine import splitmix

TABLE = {  # on time, at risk, unmet, the site's cost and the response's
    ("depot", 0, None): "60.9 9 413.1 135.62 0.00",
    ("depot", 1, None): "97.2 1 2.2 128.18 379.39",
    ("depot", 1, "23:45"): "86.7 8 14.5 131.10 373.06",
    ("depot", 1, "none"): "41.9 14 253.5 136.56 0.00",
    ("compute", 0, None): "57.8 14 492.5 151.11 0.00",
    ("compute", 1, None): "94.7 3 6.6 140.27 483.00",
    ("compute", 1, "22:25"): "85.6 9 22.7 142.75 475.35",
}


def test_the_generator_gives_the_public_vectors():
    first, second = splitmix.outputs(np.array([0, 1234567], np.uint64), 3).tolist()
    assert first == [16294208416658607535, 7960286522194355700, 487617019471545679]
    assert second == [6457827717110365317, 3203168211198807973, 9817491932198370423]
    prefix = (20260728).to_bytes(8, "little") + "trial".encode("utf-16-le")
    assert splitmix.fnv_of_each(prefix, 1).tolist() == [10971362990440969392]


@pytest.mark.parametrize(("example", "plan", "buffer"), TABLE)
def test_the_results_table(example, plan, buffer):
    answer = compared(example=example, rules="reference", trials=500, buffer=buffer).answer
    fields = ("on_time_pct", "at_risk", "unmet", "site_cost", "response_cost")
    assert " ".join(str(answer["plans"][plan][it]) for it in fields) == TABLE[example, plan, buffer]


def test_the_paired_interval_the_levers_and_the_what_ifs():
    result = compared(example="depot", rules="reference", trials=500)
    assert (result.answer["recommended"], result.verdict) == ("Hire and reorder", "LOW RISK")
    low, high = map(float, result.answer["plans"][1]["gain_interval"])
    assert (result.answer["gain"], (high - low) / 2) == (
        "36.3",
        pytest.approx(1.96 * 0.28, abs=0.06),
    )
    assert list(map(str, result.breakdowns["what_ifs"].rows[1][1:3])) == ["86.7", "41.9"]
    assert float(result.breakdowns["levers"].rows[0][3]) == pytest.approx(97.15 - 41.9, abs=0.11)
    assert str(result.figures["plan_1_unmet"].origin).endswith(
        "reference rules: 500 trials, seed 20260728"
    )
