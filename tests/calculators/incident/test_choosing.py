import json
from dataclasses import replace

import pytest

import workings
from tests.calculators.incident.kit import case_of, compared, site
from tests.kit import WHY, codes
from workings.calculators.incident.engine.case import Search
from workings.calculators.incident.engine.choosing import Comparison
from workings.calculators.incident.engine.plans import Plan


def test_the_cheapest_of_the_best_is_recommended():
    plans = [
        {"name": "Dear", "cap": 20, "cost": 90},
        {"name": "Cheap", "cap": 15, "cost": 10},
        {"name": "Too little", "cap": 11, "cost": 1},
    ]
    answer = compared(site([30, 30], posts=2, cap=5, plans=plans)).answer
    assert [it["on_time_pct"] for it in answer["plans"]] == ["0.0", "100.0", "100.0", "0.0"]
    assert (answer["recommended"], answer["extra_cost"]) == ("Cheap", "50.00")
    assert answer["plans"][0]["constraint"] == "cap"


def test_a_search_finds_the_best_order_and_a_replay_repeats_it(tmp_path):
    crowded = site([35, 10, 10, 10], plans=[{"name": "Keep"}])
    answer = compared(crowded, search=True, no_record=False).answer
    assert (answer["recommended"], answer["on_time"]) == ("Found by search", "75.0")
    assert (answer["search"]["pick"], answer["search"]["confirmed"]) == ("smallest order", True)
    workings.pack("last", tmp_path / "pack.zip")
    assert workings.verify(tmp_path / "pack.zip")["passed"]


def test_a_pick_that_fails_on_fresh_seeds_is_left_out():
    case = case_of(site([10, 10, 35], plans=[{"name": "Keep"}]))
    compared = Comparison.of(replace(case, search=Search(1, (), Plan(first=("U3",)))), {})
    assert [it.name for it in compared.plans] == ["Keep"]
    assert len({case.method.seed, *(it.seed for it in compared.retrials)}) == 4


def test_an_assumed_habit_is_priced_and_can_be_overridden():
    bare = site([39], habits={"ready_minutes": 0})
    bare = replace(bare, data=bare.data.replace(b"ready_minutes = 0\n", b""))
    result = compared(bare, no_record=False)
    assert (result.answer["on_time"], str(result.defaults[0].worth.change)) == ("0.0", "100.0")
    workings.decide("last", "override", "ready_minutes", value="5 minutes", reason=WHY)
    assert workings.show("last")["answer"]["on_time"] == "100.0"


def test_a_third_domain_is_only_data(run, tmp_path):
    nouns = {"units": "tankers", "resources": "pumps", "quantity": "barrel", "rate": "bph"}
    (tmp_path / "port.toml").write_bytes(site([30, 30], nouns=nouns, currency="nok").data)
    _, out, _ = run("incident", "compare", "port.toml")
    told = json.loads(run("narrate", "last", "--format", "json")[1])["text"]
    assert all(it in out and it in told for it in ("tankers", "barrel"))
    assert not any(it in out + told for it in ("van", "kWh", "job", "post"))
    assert workings.check_text("last", "20 barrels go unmet, for 40 NOK.")["passed"]
    assert not workings.check_text("last", "20 kWh go unmet.")["passed"]


def test_every_format_is_written_and_an_example_can_be_packed(run):
    for suffix in ("html", "pdf", "xlsx", "csv"):
        words = ("--example", "depot", "--trials", 20, "--search", "-o", f"plans.{suffix}")
        assert run("incident", "compare", *words)[0] == 0
    run("pack", "last", "-o", "pack.zip")
    assert run("verify", "pack.zip")[0] == 0


def test_no_plan_can_raise_the_cap_that_is_given_for_tonight():
    yard = site([30, 30], posts=2, cap=10, plans=[{"name": "More", "cap": 20}])
    free, held = compared(yard), compared(yard, cap=5)
    assert [it.answer["plans"][1]["unmet"] for it in (free, held)] == ["0.0", "40.0"]
    assert [it.findings[0].code for it in (free, held)] == [
        "incident.free-lever",
        "incident.cap-holds",
    ]


@pytest.mark.parametrize(("rules", "name"), [("default", "Do nothing"), ("reference", "Reorder")])
def test_a_tie_goes_to_doing_nothing(rules, name):
    assert compared(site([10]), rules=rules).answer["recommended"] == name


def test_a_search_that_a_decision_has_overtaken_says_so():
    bare = site([39, 5])
    bare = replace(bare, data=bare.data.replace(b"ready_minutes = 0\n", b""))
    assert "old-search" not in codes(compared(bare, search=True, no_record=False).findings)
    workings.decide("last", "override", "ready_minutes", value="5 minutes", reason=WHY)
    assert "incident.old-search" in [it["code"] for it in workings.show("last")["findings"]]


def test_a_unit_that_leaves_before_it_could_start_is_not_put_down_to_the_queue():
    result = compared(site([{"need": 1, "arrives": "03:50"}], habits={"ready_minutes": 15}))
    assert result.answer["plans"][0]["constraint"] == "deadlines"
    assert "15 minutes before a deadline" in result.findings[0].message
