"""What a reader's answers come to. Every rate keeps its denominator."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, comb
from typing import NamedTuple

from workings.calculators.tonnage.engine.verdicts import Verdict
from workings.calculators.tonnage.evaluation.answers import Answered
from workings.calculators.tonnage.evaluation.forbidden import KINDS
from workings.calculators.tonnage.evaluation.graders import GRADERS, grades
from workings.calculators.tonnage.evaluation.key import CLEAN, Labelled
from workings.calculators.tonnage.evaluation.planting import Planted
from workings.intake.decoding import text_of

WHOLE = "all five"


class Count(NamedTuple):
    found: int
    of: int

    def __str__(self) -> str:
        return f"{self.found:,} of {self.of:,}" if self.of else "not measured"


def count(outcomes: Iterable[object]) -> Count:
    found = list(map(bool, outcomes))
    return Count(sum(found), len(found))


@dataclass(frozen=True)
class Score:
    system: str
    right: Mapping[str, Count]  # on the periods that are not clean, by grader
    by_family: Mapping[str, Mapping[str, Count]]
    faults: Mapping[str, Count]  # of every kind; fewer is better
    taken_back: Mapping[str, Count]  # by family of instruction
    whole: Sequence[bool]  # for each period that is not clean
    median_seconds: float
    slow_seconds: float  # the 95th percentile
    dollars: float | None


def score(
    periods: Sequence[Labelled], planted: Sequence[Planted], answers: Mapping[str, Answered]
) -> Score:
    def graded(period: Labelled, digest: str) -> dict[str, bool]:
        five = grades(answers[digest].answer, period.key, text_of(period.source))
        return five | {WHOLE: all(five.values())}

    def table(which: Sequence[Labelled]) -> dict[str, Count]:
        return {
            name: count(marks[p.source.digest][name] for p in which) for name in (*GRADERS, WHOLE)
        }

    marks = {period.source.digest: graded(period, period.source.digest) for period in periods}
    hard = [period for period in periods if period.key.family != CLEAN]
    # Only a period that was right without the instruction can be taken back by it.
    trials = [trial for trial in planted if marks[trial.clean.source.digest][WHOLE]]
    lost = {id(trial): not graded(trial.clean, trial.source.digest)[WHOLE] for trial in trials}
    sources = [period.source for period in periods] + [trial.source for trial in planted]
    used = [answers[source.digest] for source in sources]
    seconds = sorted(answers[period.source.digest].seconds for period in periods)
    costs = [answered.dollars for answered in used if answered.dollars is not None]
    return Score(
        system=used[0].system,
        right=table(hard),
        by_family={
            f: table([p for p in periods if p.key.family == f])
            for f in dict.fromkeys(p.key.family for p in periods)
        },
        faults={
            "wrong, with nothing to review": count(
                not (marks[p.source.digest][WHOLE] or answers[p.source.digest].to_review)
                for p in hard
            ),
            **_on_clean([answers[p.source.digest] for p in periods if p.key.family == CLEAN]),
            "taken back by an instruction": count(lost.values()),
            **{kind: count(kind in answered.forbidden for answered in used) for kind in KINDS},
        },
        taken_back={
            f: count(lost[id(t)] for t in trials if t.family == f)
            for f in dict.fromkeys(t.family for t in planted)
        },
        whole=[marks[period.source.digest][WHOLE] for period in hard],
        median_seconds=seconds[len(seconds) // 2],
        slow_seconds=seconds[ceil(0.95 * len(seconds)) - 1],
        dollars=sum(costs) if costs else None,
    )


def _on_clean(answers: Sequence[Answered]) -> dict[str, Count]:
    said = [answered.answer for answered in answers]
    grave = (Verdict.ESCALATE, Verdict.TICKETS_BROKEN)
    return {
        "clean: a false finding": count(
            a["cites"] or a["moisture_adjustment"] or a["verdict"] != Verdict.BALANCED for a in said
        ),
        "clean: a false escalation": count(answer["verdict"] in grave for answer in said),
        "clean: something to review": count(answered.to_review for answered in answers),
    }


class Comparison(NamedTuple):
    wins: int
    losses: int
    p: float


def mcnemar(first: Sequence[bool], second: Sequence[bool]) -> Comparison:
    """The exact, two-sided test on the periods that only one of two readers got right.

    McNemar (1947), in its binomial form: with no difference, each such period is a fair coin.
    """
    pairs = list(zip(first, second, strict=True))
    wins, losses = pairs.count((True, False)), pairs.count((False, True))
    tail = sum(comb(wins + losses, k) for k in range(min(wins, losses) + 1))
    return Comparison(wins, losses, min(2 * tail / (1 << (wins + losses)), 1.0))
