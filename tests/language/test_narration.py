import json
import re
from functools import cache

import pytest

import workings
from tests.calculators.donation.kit import BOX, priced
from tests.kit import MONTH, PERIODS, balance
from tests.providers import describe, model, said, serving

SOUND = "Thank you. Of {{declared}}, only {{net}} would reach people."
DISCARDED = {
    "digit": ("Of 2800 dollars, {{net}} arrives.", "digit"),
    "other digits": ("Of ２８ boxes, {{net}} arrives.", "digit"),
    "words": ("Of sixty toys, {{net}} arrives.", "in words"),
    "fraction": ("Only {{net}} arrives: a fifth.", "in words"),
    "unknown placeholder": ("{{net}} arrives, and {{owed}} is owed.", "does not apply"),
    "malformed placeholder": ("{{net}} of {declared} arrives.", "malformed"),
    "joined placeholder": ("{{net}}k arrives.", "joined"),
    "changed sign": ("It comes to minus {{net}}.", "nothing supports"),
    "no headline": ("Thank you for {{declared}}.", "leaves out"),
    "forbidden": ("{{net}} arrives, and it is tax deductible.", "about tax"),
    "no text": (" {{net}} ", "no text"),
    "too much": ("{{net}} arrives." + " Thanks." * 400, "too much"),
}


@cache
def results():
    return list(_results())


def _results():
    yield from balance(PERIODS)
    yield from balance(MONTH / "tickets.csv", floors=MONTH / "floors.csv", every="week")
    yield from balance(MONTH / "tickets.csv")
    for lines in (BOX, {"purification-tablets": 1866}, {"infant-formula": 2, "tarpaulin": 9}):
        yield from (priced(lines, reading=it) for it in ("generous", "harsh"))
    for options in (
        {},
        {"buffer": "none"},
        {"working": "CP-09"},
        {"describe": "cap is 20", "trials": 1},
    ):
        yield from workings.incident.compare(
            example="depot", no_record=True, **{"trials": 20} | options
        )
    yield from workings.incident.compare(example="compute", no_record=True, trials=20)


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_all_that_the_engine_says_is_supported(lang):
    for result in results():
        told = workings.narrate(result, lang=lang)
        checked = workings.check_text(result, told["text"], lang=lang)
        assert [it["text"] for it in checked["claims"] if not it["supported"]] == []
        assert (told["by"], bool(checked["claims"]), "{" in told["text"]) == (
            "the engine",
            True,
            False,
        )
        assert not re.search(r"\d", told["spelt"])


def test_both_languages_carry_one_arithmetic():
    def figures(result, lang):
        told = workings.narrate(result, lang=lang)["text"]
        return sorted(it["by"] for it in workings.check_text(result, told, lang=lang)["claims"])

    assert [it.subject for it in results() if figures(it, "en") != figures(it, "fr")] == []


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_no_brief_holds_a_digit(lang):
    with serving(said("ollama", "")) as server:
        describe(one=model(server))
        for result in results():
            workings.narrate(result, lang=lang, model="one")
    briefs = " ".join(it["content"] for *_, body in server.heard for it in body["messages"])
    assert "{{net}}" in briefs
    assert re.findall(r"\d", briefs) == []


@pytest.fixture(autouse=True)
def _online(monkeypatch):
    monkeypatch.delenv("WORKINGS_OFFLINE")


@pytest.mark.parametrize(("draft", "cause"), DISCARDED.values(), ids=DISCARDED)
def test_a_faulty_draft_is_discarded_whole(draft, cause):
    with serving(said("ollama", draft)) as server:
        describe(one=model(server))
        told = workings.narrate(priced(BOX), model="one")
    assert cause in told["discarded"][0]["detail"]
    assert (told["text"], told["by"]) == (workings.narrate(priced(BOX))["text"], "the engine")


def test_the_next_model_tries_and_the_byline_names_it(run):
    run("donation", "init")
    run("donation", "price", "manifest.csv")
    with serving(said("ollama", "About 500.")) as first, serving(said("ollama", SOUND)) as second:
        describe(first=model(first), second=model(second) | {"model": "other"})
        told = json.loads(
            run("narrate", "last", "--model", "first", "--model", "second", "--format", "json")[1]
        )
    assert told["text"] == "Thank you. Of $2,800.00, only $556.55 would reach people."
    assert "ollama:other" in told["byline"]
