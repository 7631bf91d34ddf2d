import json

import pytest
from click.testing import CliRunner

import workings
from tests.kit import WHY, recorded
from workings.cli import console
from workings.cli.review import review

# 2,019 tons came in and 10 are allowed either way. The imbalance is 0 as the tickets are read.
TICKETS = """
    ticket,date,direction,net_tons,note
    1,2026-03-02,in,1985,
    2,2026-03-03,out,2019,
    3,2026-03-04,in,4,Not sure this one tipped
    4,2026-03-04,in,4,NOT SURE this one tipped
    5,2026-03-04,in,20,Maybe it went back out?
    6,2026-03-04,in,6,Unclear whether it was unloaded
"""


@pytest.fixture(autouse=True)
def _week():
    recorded(TICKETS, heaviest_load=9000, opening=100, closing=100)


@pytest.fixture
def typing(monkeypatch):
    monkeypatch.setattr(console, "can_ask", lambda: True)
    return lambda keys: CliRunner().invoke(review, input=keys, catch_exceptions=False).output


def still_open(run):
    lines = run("review", "--format", "json")[1].splitlines()
    return [(item["group"], item["about"][0]) for item in map(json.loads, lines)]


def test_what_could_change_the_verdict_comes_first_and_equal_notes_go_together(run):
    assert sorted(still_open(run)) == [(1, "5"), (2, "3"), (2, "4"), (3, "6")]


def test_only_what_is_harmless_together_is_accepted_at_once(run):
    run("review", "--accept-harmless")  # 4 + 4 is within the tolerance, and 4 + 4 + 6 is not
    assert still_open(run) == [(1, "5"), (2, "6")]


def test_each_key_is_saved_and_shows_the_answer_move(typing, run):
    said = typing(f"2Too short\n{WHY}\n?1q")
    assert "net_tons: 20" in said
    assert "The reason has 2 words." in said
    assert "imbalance down 20.000 ton" in said
    assert still_open(run) == [(1, "6")]


def test_equal_notes_can_be_taken_apart_and_a_weight_given(typing, run):
    typing(f"sesv2000 lb\n{WHY}\nq")
    assert workings.show("last")["answer"]["inbound_tons"] == "2016.000"
    assert len(still_open(run)) == 3
