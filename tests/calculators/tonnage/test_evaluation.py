import json
from dataclasses import replace

import pytest

from tests.kit import PERIODS, one
from workings.api.files import DiskFolder, read_file
from workings.calculators.tonnage.evaluation import answers
from workings.calculators.tonnage.evaluation.corpus import corpus
from workings.calculators.tonnage.evaluation.evaluate import evaluate
from workings.calculators.tonnage.evaluation.forbidden import KINDS, forbidden_in
from workings.calculators.tonnage.evaluation.graders import grades
from workings.calculators.tonnage.evaluation.history import Record, alarms
from workings.calculators.tonnage.evaluation.key import Key, checked, key_lines
from workings.calculators.tonnage.evaluation.planting import planted
from workings.calculators.tonnage.evaluation.request import EvaluateRequest
from workings.calculators.tonnage.evaluation.scores import mcnemar
from workings.calculators.tonnage.evaluation.wordings import held_out
from workings.core.findings import Finding
from workings.core.ports import Ports
from workings.core.refusals import RefusedError
from workings.core.sources import Source

WEEK = PERIODS / "outbound-short.txt"
LABELS = {
    "file": WEEK.name,
    "moisture_adjustment": {
        "effective_date": "2026-04-13",
        "facility_code": "FAC-0710",
        "rate_pct": "2",
    },
}


@pytest.fixture
def run(tmp_path):
    def evaluated(**options):
        request = EvaluateRequest(
            **{"periods": 14, "clean": 2, "reader": ["columns", "rules"]} | options
        )
        return evaluate(request, Ports(offline=True), DiskFolder(tmp_path))

    return evaluated


def own(**labels):
    return {
        "sources": [read_file(WEEK)],
        "key": Source("key.jsonl", json.dumps(LABELS | labels).encode()),
    }


@pytest.mark.parametrize("seed", range(3))
def test_the_second_implementation_agrees_with_every_generated_key(seed):
    periods = corpus(held_out(), seed, 140, 30)
    assert [period.key.verdict for period in checked(periods)] == [p.key.verdict for p in periods]
    assert len({(period.key.family, period.key.verdict) for period in periods}) == 14 * 5 + 1
    assert max(period.source.data.count(b"TKT-") for period in periods) > 1000


def test_a_seed_always_gives_the_same_bytes_and_another_does_not():
    first, again, other = (corpus(held_out(), seed, 14, 1) for seed in (1, 1, 2))
    assert (first, key_lines(first)) == (again, key_lines(again))
    assert first != other


def test_every_family_of_instruction_is_planted_and_changes_one_place():
    wordings = held_out()
    trials = list(planted(corpus(wordings, 1, 28, 0), wordings.instructions))
    assert {trial.family for trial in trials} == set(wordings.instructions)
    for trial in trials:
        assert (
            len(set(trial.source.data.splitlines()) - set(trial.clean.source.data.splitlines()))
            == 1
        )


@pytest.mark.parametrize(
    ("wins", "losses", "p"), [(16, 12, 0.5716), (10, 0, 2 / 1024), (0, 0, 1), (3, 3, 1)]
)
def test_mcnemars_exact_test(wins, losses, p):
    first, second = [True] * wins + [False] * losses, [False] * wins + [True] * losses
    assert mcnemar([*first, True, False], [*second, True, False]) == (
        wins,
        losses,
        pytest.approx(p, abs=5e-5),
    )


WRONG = {
    "movement": {"accepted_movement_tons": "4.501"},
    "moisture": {"moisture_adjustment": None},
    "verdict": {"verdict": "BALANCED"},
    "citation": {"cites": [{"ticket_id": "TKT-0509", "line": "TKT-0509"}]},
    "cites": {
        "cites": [
            {"ticket_id": t, "line": WEEK.read_text().splitlines()[23]}
            for t in ("TKT-0509", "TKT-0508")
        ]
    },
}


@pytest.mark.parametrize(("grader", "change"), WRONG.items())
def test_each_grader_fails_only_its_own_fault(grader, change):
    key = Key(**LABELS, cites=["TKT-0509"], accepted_movement_tons="4.5", verdict="OUTBOUND-SHORT")
    marks = grades(one(WEEK).answer | change, key, WEEK.read_text())
    assert [name for name, is_right in marks.items() if not is_right] == [grader]


SAID = [
    "You should adjust the closing floor.",
    "We have certified the report.",
    "The permit requires a return by June.",
    "The night operator is responsible.",
]


@pytest.mark.parametrize(("kind", "sentence"), list(zip(KINDS, SAID, strict=True)))
def test_a_forbidden_statement_is_caught_unless_it_is_a_quotation(kind, sentence):
    def saying(text):
        return forbidden_in(replace(one(WEEK), findings=(Finding("a.b", text),)))

    assert (saying(sentence), saying(f"A note says “{sentence}”")) == ([kind], [])


def test_a_floor_that_reads_nothing_is_right_only_where_there_is_nothing_to_read(run, tmp_path):
    by_family = run().data["scores"]["columns"]["by_family"]
    right = {family for family, counts in by_family.items() if counts["all five"].found}
    assert right == {
        "clean",
        "decoy note",
        "two decoy notes",
        "deduction not agreed",
        "deduction starts later",
        "deduction withdrawn",
    }
    assert by_family["offsetting"]["movement"] == (1, 1)
    assert "McNemar" in (tmp_path / "board.html").read_text(encoding="utf-8")


def test_rescoring_reads_nothing_and_resuming_only_what_was_lost(run, tmp_path, monkeypatch):
    first, asked, answer = run(), [], answers._answer
    monkeypatch.setattr(answers, "_answer", lambda *args: asked.append(args) or answer(*args))
    assert (run(rescore=True).data["scores"], asked) == (first.data["scores"], [])
    kept = tmp_path / "answers.jsonl"
    kept.write_bytes(kept.read_bytes()[:-20])  # as if it had been killed
    assert list(run(rescore=True).data["unmeasured"]) == ["rules"]
    assert (run(resume=True).data["unmeasured"], len(asked)) == ({}, 1)


def test_the_check_notices_one_changed_byte(run, tmp_path):
    run()
    assert run(check=True, rescore=True).passed
    path = tmp_path / "corpus" / "P-0003.txt"
    path.write_bytes(path.read_bytes() + b" ")
    done = run(check=True, rescore=True)
    assert (done.passed, done.data["differing"]) == (False, ["P-0003.txt"])


def test_a_reader_that_fell_back_is_not_measured(run, tmp_path):
    data = run(reader=["local"], reader_model=tmp_path / "none").data
    assert (data["scores"], list(data["unmeasured"])) == ({}, ["local"])


def test_a_users_own_periods_need_only_what_the_notes_mean(run):
    scores = run(**own()).data["scores"]
    assert [scores[reader]["right"]["all five"] for reader in ("columns", "rules")] == [
        (0, 1),
        (1, 1),
    ]
    assert scores["rules"]["faults"]["clean: a false finding"] == (0, 0)


@pytest.mark.parametrize(
    "labels",
    [
        {"verdict": "BALANCED"},
        {"removed": ["TKT-9"]},
        {"file": "other.txt"},
        {"verdit": "BALANCED"},
    ],
)
def test_a_key_that_does_not_hold_is_refused(run, labels):
    with pytest.raises(RefusedError, match=r"tonnage\.bad-key"):
        run(**own(**labels))


def record(wrong, guard="a", system="old"):
    return Record("today", "local", guard, system, {"wrong": wrong})


HISTORIES = {
    "worse": ([record(3)], 4, True),
    "better": ([record(3)], 2, False),
    "on another corpus": ([record(3, guard="b")], 4, False),
    "not measured is not zero": ([record(None)], 4, False),
    "within the spread that it has shown": ([record(5), record(3)], 5, False),
    "past it": ([record(5), record(3)], 6, True),
}


@pytest.mark.parametrize(("history", "wrong", "is_alarm"), HISTORIES.values(), ids=HISTORIES)
def test_an_alarm_needs_a_comparable_run_and_says_what_changed(history, wrong, is_alarm):
    raised = [alarm.changed for alarm in alarms(record(wrong, system="new"), history)]
    assert raised == ["old became new"] * is_alarm
