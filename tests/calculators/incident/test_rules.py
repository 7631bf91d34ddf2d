"""Closed forms, a SimPy model, and the faults that have been reported in other simulators."""

from math import e, sqrt

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import simpy_peer
from tests.calculators.incident.kit import case_of, compared, nothing, played, site
from tests.kit import codes
from workings.calculators.incident.engine.outlook import all_sessions
from workings.core.choices import NO_CHOICES

both = pytest.mark.parametrize("rules", ["default", "reference"])
HIRE = [{"name": "Hire", "hire": True}]
BUFFER = {"outlets": 2, "rating": 50, "stock": 100, "notice_minutes": 0, "call_out": 5}
FAILED = [{"id": "P1", "rating": 10, "working": False}]


@both
def test_two_posts_under_a_cap(rules):
    four = site([10] * 4, posts=2, cap=10, habits={"swap_minutes": 30})
    assert nothing(compared(four, rules=rules), "on_time_pct", "unmet", "cost") == (
        "50.0",
        "5.0",
        "35.00",
    )


@both
@pytest.mark.parametrize(
    ("one", "share", "sd"),
    [
        (site([50], "05:18", habits={"need_sd_pct": 6}), 0.84134, sqrt(0.84134 * 0.15866)),
        (
            site([10, 10], "02:28", habits={"swap_minutes": 18, "swap_delay_minutes": 10}),
            1 - 0.5 / e,
            sqrt((1 - 1 / e) / e) / 2,
        ),
    ],
    ids=["a normal need", "an exponential swap"],
)
def test_a_closed_form_holds_within_four_standard_errors(rules, one, share, sd):
    (pct,) = nothing(compared(one, rules=rules, trials=20_000), "on_time_pct")
    assert float(pct) / 100 == pytest.approx(share, abs=4 * sd / sqrt(20_000))


@both
def test_identical_plans_differ_by_exactly_zero(rules):
    noisy = site([14, 9, 16], habits={"need_sd_pct": 9}, plans=[{"name": "A"}, {"name": "B"}])
    plan = compared(noisy, rules=rules).answer["plans"][1]
    assert (plan["gain_interval"], plan["nights_worse_pct"]) == (["0.0", "0.0"], "0.0")
    assert 0 < float(plan["on_time_pct"]) < 100


@pytest.mark.parametrize("example", ["depot", "compute"])
@pytest.mark.parametrize("plan", [0, 1])
def test_simpy_agrees_within_sampling_error(example, plan):
    case = case_of(example=example, trials=5000)
    simulator, its = case.simulator(NO_CHOICES), case.plans[plan]
    assert simpy_peer.errors_apart(simulator, its, simpy_peer.nights(simulator, its, 600)) < 4


@settings(max_examples=25)
@given(st.lists(st.integers(1, 90), min_size=1, max_size=8), st.integers(0, 25), st.integers(0, 2))
def test_no_plan_passes_the_cap_and_the_gap_is_unmet(needs, cap, plan):
    plans = [{"name": "Urgent", "order": "urgent"}, {"name": "Small", "order": "smallest"}]
    case = case_of(site(needs, posts=3, cap=cap, plans=plans, taper={"50": 40}), trials=3)
    _, nights = played(case, plan)
    assert np.cumsum([step for _, step in nights.load_steps], axis=0).max() <= cap + 1e-9
    assert nights.delivered.sum(axis=0).max() <= min(4 * cap, sum(needs)) + 1e-6
    assert nights.site_cost == pytest.approx(nights.delivered.sum(axis=0))


def test_a_buffer_gives_only_what_is_left_after_losses():
    buffer = BUFFER | {"efficiency_pct": 90}
    _, nights = played(case_of(site([80, 80], buffer=buffer, plans=HIRE, resources=FAILED)), 1)
    assert (nights.delivered.sum(axis=0).max(), nights.site_cost.max()) == (pytest.approx(90), 0)


def test_a_unit_that_the_buffer_left_short_goes_back_to_a_post():
    _, nights = played(case_of(site([110], buffer=BUFFER, plans=HIRE), trials=1), 1)
    assert all_sessions(nights).end.tolist() == pytest.approx([120, 180])


@pytest.mark.parametrize(("rules", "is_blind"), [("default", True), ("reference", False)])
def test_what_is_hidden_does_not_change_the_opening_queue(rules, is_blind):
    def opening(**hidden):
        stays = all_sessions(played(case, 1, **hidden)[1])
        first = stays.start == case.saved.now
        return sorted(zip(stays.trial[first], stays.unit[first], strict=True))

    case = case_of(example="depot", rules=rules, trials=30)
    draws = case.simulator(NO_CHOICES).draws
    assert (opening() == opening(deadline=-draws.deadline)) is is_blind
    assert (opening() == opening(repaired=0 * draws.repaired, buffer=draws.buffer + 3)) is is_blind


def test_a_units_night_does_not_depend_on_the_others():
    def draws(*ids, trials):
        return (
            case_of(site([{"id": it, "need": 1} for it in ids]), trials=trials).simulator({}).draws
        )

    few, many = draws("B", trials=5), draws("A", "B", trials=9)
    assert (few.swap[0].tolist(), few.need[0].tolist()) == (
        many.swap[1, :5].tolist(),
        many.need[1, :5].tolist(),
    )


def test_an_impossible_unit_fails_alone():
    result = compared(site([900, 10], posts=2))
    assert nothing(result, "on_time_pct", "units_at_risk", "unmet") == ("50.0", ["U1"], "860.0")
    assert codes(result.findings) == {"cannot-be-served", "few-trials"}


def test_a_long_stay_and_one_across_midnight_keep_their_length():
    assert nothing(compared(site([60], "01:00+1", rating=2))) == ("0.0", "10.0")
    late = site([{"need": 60, "arrives": "23:00"}], "02:00", now="20:00")
    assert nothing(compared(late)) == ("0.0", "30.0")


def test_the_last_of_many_visits_gets_what_the_first_did_and_idle_hours_are_explained():
    clock = [f"{n % 24:02}:{{}}+{n // 24}".format for n in range(120)]
    visits = [{"need": 20, "arrives": at("00"), "deadline": at("30")} for at in clock]
    case = case_of(site(visits, cap=5, habits={"swap_minutes": 6}), trials=1)
    assert played(case)[1].delivered[:, 0].tolist() == pytest.approx([2.5] * 120)
    hours = case.simulator(NO_CHOICES).usage(case.plans[0]).hours
    assert list(map(float, hours.values())) == [30, 30, 11.9, 47.6, 0]


@pytest.mark.parametrize(
    ("needs", "settings", "unmet"),
    [
        ([50], {"posts": 2, "cap": 10}, "10.0"),
        ([50], {"efficiency_pct": 80}, "18.0"),
        (
            [{"size": 40, "start_pct": 0, "required_pct": 100}],
            {"taper": {"50": 50, "70": 25}},
            "11.0",
        ),
        ([10, 30], {"staffed": ["03:00-05:00"]}, "20.0"),
        ([10, 30], {"staffed": ["22:00-01:30"]}, "0.0"),
        ([{"need": 50, "shared_limit": 7}], {}, "22.0"),
        (
            [50],
            {
                "resources": FAILED,
                "repair": {"chance_pct": 100, "earliest": "03:00", "latest": "03:00"},
            },
            "40.0",
        ),
    ],
    ids=["an idle post", "losses", "taper", "no staff", "staff", "a unit's limit", "a repair"],
)
def test_a_night_worked_by_hand(needs, settings, unmet):
    assert nothing(compared(site(needs, **settings)), "unmet") == (unmet,)


def test_the_tariff_is_weighted_by_time_and_a_gap_in_it_is_named():
    prices = [{"start": "23:00", "price": 0.1}, {"start": "01:00", "end": "03:00", "price": 0.3}]
    result = compared(site([25], tariff=prices))
    assert (nothing(result, "cost"), result.figures["extra_cost"].state) == (
        ("5.50",),
        "provisional",
    )


@pytest.mark.parametrize(
    ("settings", "constraint"),
    [
        ({"staffed": ["03:00-05:00"]}, "staff"),
        ({"cap": 2}, "queue"),
        ({"rating": 9}, "utilisation"),
    ],
)
def test_the_binding_constraint(settings, constraint):
    assert nothing(compared(site([10, 30], **settings)), "constraint") == (constraint,)
