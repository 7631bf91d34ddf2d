import json
from pathlib import Path

import pytest

import workings
from tests.calculators.incident.described.cases import example, scored
from tests.calculators.incident.kit import compared
from tests.kit import WHY, codes
from tests.providers import describe, model, said, serving
from workings.calculators.incident.inputs.describing.reading import described

TEXT = "Posts 3 and 4 are toast, and we may only draw 45 kW."


def read(text):
    depot = example("depot")
    return described(text, depot.case.saved, depot.nouns)


def test_the_development_cases_stay_read():
    cases = list(scored(Path(__file__).with_name("development.jsonl")))
    assert sum(not (missed or extra) for *_, missed, extra in cases) >= 150


def test_every_value_points_at_its_words():
    for text, *_ in scored(Path(__file__).with_name("development.jsonl")):
        for change in read(text)[0]:
            first, last = map(int, change.said.column.removeprefix("letters ").split("-"))
            assert change.said.text.lower() == text[first - 1 : last].lower() != ""


def test_values_are_held_to_a_site_that_can_exist():
    changes, findings = read(
        "Twelve posts are down. Van 2 is at 140%. Cap is 900 kW. Van 77 is empty."
    )
    assert [(it.value, it.is_clamped) for it in changes] == [(8, True), (100, True), (238, True)]
    assert [it.text for it in findings[0].instances] == ["“Van 77 is empty.”"]


def test_each_reading_is_a_priced_question_that_a_person_can_overturn():
    result = compared(example="depot", describe="Cap cut to 20 kW.", no_record=False)
    (question,) = result.questions
    assert question.worth.verdicts == ("LOW RISK",)
    workings.decide("last", "overturn", question.key, reason=WHY)
    shown = workings.show("last")
    assert (shown["answer"]["plans"], shown["questions"]) == (
        compared(example="depot").answer["plans"],
        [],
    )


@pytest.mark.parametrize(
    ("cap", "reader"), [("45 kW", "ollama:m"), ("5 kW", "rules"), ("60", "rules")]
)
def test_a_model_may_only_point(monkeypatch, cap, reader):
    monkeypatch.delenv("WORKINGS_OFFLINE")
    facts = [
        {
            "topic": "failed",
            "words": "Posts 3 and 4 are toast",
            "subject": "Posts 3 and 4",
            "value": "",
        },
        {"topic": "cap", "words": "only draw 45 kW", "subject": "", "value": cap},
    ]
    with serving(
        said("ollama", json.dumps({"facts": [it | {"denied": False} for it in facts]}))
    ) as server:
        describe(one=model(server))
        result = compared(example="depot", describe=TEXT, model="one")
    assert ("read-by" in codes(result.findings), result.findings[0].message) == (
        True,
        f"It was read by {reader}.",
    )
    assert result.answer["failed"] == ["CP-03", "CP-04", "CP-09"]
    assert ("The cap is 45" in result.answer["changes"]) is (reader != "rules")
