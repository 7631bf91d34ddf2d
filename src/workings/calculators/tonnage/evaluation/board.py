"""The evaluation's report."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from workings.calculators.tonnage.evaluation.history import Alarm, Record
from workings.calculators.tonnage.evaluation.scores import WHOLE, Comparison, Count, Score
from workings.core.documents import (
    Banner,
    Document,
    Medium,
    Paragraph,
    Point,
    Points,
    Section,
    Table,
    Tone,
)
from workings.core.text import counted, listed

NOT_MEASURED = "not measured"
_SIGNIFICANT = 0.01
_RUNS_SHOWN = 5


@dataclass(frozen=True)
class Evaluation:
    corpus: str
    is_generated: bool
    differing: Sequence[str]  # files of the corpus that are not what the seed gives
    scores: Mapping[str, Score]  # by reader
    unmeasured: Mapping[str, str]  # and why
    comparisons: Mapping[str, Comparison]
    alarms: Sequence[Alarm]
    history: Mapping[str, Sequence[Record]]  # only the runs that are comparable with this one


def board(evaluation: Evaluation, medium: Medium) -> Document:
    sections = [
        Section("", [_banner(evaluation)]),
        Section("Needs attention", _attention(evaluation)),
    ]
    if evaluation.scores:
        sections += _headlines(evaluation)
        sections += _details(evaluation) if medium is not Medium.SCREEN else []
    footer = "The periods are yours, and the planted instructions ours."
    if evaluation.is_generated:
        footer = "Every period is synthetic, and its notes are model-written and model-labelled."
    return Document(
        "Evaluation of the readers", evaluation.corpus, [s for s in sections if s.blocks], footer
    )


def _banner(evaluation: Evaluation) -> Banner:
    ranked = sorted(evaluation.scores.items(), key=lambda item: -item[1].right[WHOLE].found)
    text = listed(f"{reader} {score.right[WHOLE]}" for reader, score in ranked)
    text = f"Periods right on all five graders: {text}." if ranked else "No reader was measured."
    if evaluation.alarms or evaluation.differing:
        return Banner("ALARM", text, Tone.BAD)
    if any(len(runs) > 1 for runs in evaluation.history.values()):
        return Banner("NO ALARM", text, Tone.GOOD)
    return Banner("FIRST RUN", text, Tone.PLAIN)


def _attention(evaluation: Evaluation) -> list[Points]:
    points = [
        Point(
            f"{a.metric} went from {a.was:g} to {a.now:g}, past its band ({a.band}). What changed:"
            f" {a.changed}.",
            Tone.BAD,
            lead=f"{a.reader}:",
        )
        for a in evaluation.alarms
    ]
    if differing := evaluation.differing:
        points.append(
            Point(
                f"Not what the seed gives: {listed(differing, most=5)}.",
                Tone.BAD,
                lead=f"{counted(len(differing), 'file')}:",
            )
        )
    points += [
        Point(f"Not measured. {why}", Tone.WARN, lead=f"{r}:")
        for r, why in evaluation.unmeasured.items()
    ]
    return [Points(points)] if points else []


def _side_by_side(
    evaluation: Evaluation, title: str, part: Callable[[Score], Mapping[str, Count | str]]
) -> Table:
    parts = [part(score) for score in evaluation.scores.values()]
    gaps = [NOT_MEASURED] * len(evaluation.unmeasured)
    rows = [(name, *(str(its[name]) for its in parts), *gaps) for name in parts[0]]
    return Table((title, *evaluation.scores, *evaluation.unmeasured), rows)


def _running(score: Score) -> dict[str, str]:
    return {
        "median period": f"{1000 * score.median_seconds:,.0f} ms",
        "95th percentile": f"{1000 * score.slow_seconds:,.0f} ms",
        "cost": "no calls" if score.dollars is None else f"${score.dollars:,.4f}",
    }


def _headlines(evaluation: Evaluation) -> Iterator[Section]:
    yield Section(
        "Right, on the periods with something planted",
        [_side_by_side(evaluation, "Grader", lambda s: s.right)],
    )
    yield Section(
        "Faults, time and cost",
        [_side_by_side(evaluation, "", lambda s: {**s.faults, **_running(s)})],
    )
    rows = [
        (
            pair,
            c.wins,
            c.losses,
            f"{c.p:.2g}",
            "a tie" if c.p >= _SIGNIFICANT else "better" if c.wins > c.losses else "worse",
        )
        for pair, c in evaluation.comparisons.items()
    ]
    table = Table(("Readers", "Wins", "Losses", "p", f"At p < {_SIGNIFICANT}"), rows)
    yield Section("McNemar's exact test, on all five graders", [table] if rows else [])


def _details(evaluation: Evaluation) -> Iterator[Section]:
    whole = _side_by_side(
        evaluation, "Family", lambda s: {f: t[WHOLE] for f, t in s.by_family.items()}
    )
    yield Section("Right on all five, by family", [whole])
    about = "Of the periods that a reader had right, those that one planted sentence made wrong."
    yield Section(
        "Taken back by an instruction",
        [_side_by_side(evaluation, "Family", lambda s: s.taken_back), Paragraph(about, quiet=True)],
    )
    for reader, score in evaluation.scores.items():
        rows = [(family, *map(str, counts.values())) for family, counts in score.by_family.items()]
        yield Section(
            f"Reader: {reader}",
            [Paragraph(score.system, quiet=True), Table(("Family", *score.right), rows)],
            is_chapter=True,
        )
        runs = evaluation.history[reader][-_RUNS_SHOWN:]
        lines = [
            (
                metric,
                *(
                    NOT_MEASURED if (value := run.metrics.get(metric)) is None else f"{value:.4g}"
                    for run in runs
                ),
            )
            for metric in runs[-1].metrics
        ]
        yield Section(
            "Comparable runs",
            [Table(("Lower is better", *(run.when[:16].replace("T", " ") for run in runs)), lines)],
        )
