"""Subjects by periods: the current runs of a project, at a glance."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from enum import StrEnum
from itertools import groupby

from workings.core.moments import DAY, day_of
from workings.records import runs
from workings.records.runs import Filter, Listed
from workings.services import registry
from workings.services.projects import Project

COLUMNS = 6
_MOST_RUNS, _MOST_OTHERS = 20_000, 30


class Scale(StrEnum):
    WEEK = "week"
    MONTH = "month"


_DAYS = {Scale.WEEK: range(1, 15), Scale.MONTH: range(15, 46)}


@dataclass(frozen=True)
class Line:
    subject: str
    unit: str
    cells: Sequence[Sequence[Listed]]  # the runs of each column
    trend: Sequence[Decimal | None]  # the figure in each period of the year, up to the last column
    cumulative: Decimal | None
    counted: int  # how many of those periods have the figure: the rest are not zero
    questions: int


@dataclass(frozen=True)
class Board:
    calculator: str
    scale: Scale
    scales: Sequence[Scale]  # that have any run
    columns: Sequence[date]  # each one's first day
    starts: Sequence[date]  # the first day of any run in each
    earlier: date | None  # the last column of the page before
    lines: Sequence[Line]
    others: Sequence[Listed]  # undated, or of another length


def boards(project: Project, scale: Scale | None = None, until: date | None = None) -> list[Board]:
    with project.store.reading() as connection:
        current = runs.listed(
            connection, Filter(project=project.name, only_current=True), _MOST_RUNS
        )
    by_calculator = {
        name: [run for run in current if run.calculator == name]
        for name in (it.name for it in registry.calculators())
    }
    return [_board(name, its, scale, until) for name, its in by_calculator.items() if its]


def _board(
    calculator: str, current: Sequence[Listed], scale: Scale | None, until: date | None
) -> Board:
    """`current` is newest first."""
    scales = Counter(filter(None, map(_scale_of, current)))
    if scale is None or scale not in scales:
        scale = max(Scale, key=scales.__getitem__)
    placed = {run: _column_of(run, scale) for run in current if _scale_of(run) is scale}
    every = sorted({day for day in placed.values() if day <= (until or day)})
    columns, figure = every[-COLUMNS:], registry.calculator(calculator).workbench().cumulative
    shown = sorted(
        (run for run in placed if every and placed[run] <= every[-1]),
        key=lambda run: (run.subject, run.unit),
    )
    lines = []
    for (_, unit), group in groupby(shown, lambda run: (run.subject, run.unit)):
        its = list(group)
        year = _apart([run for run in its if placed[run].year == every[-1].year])
        trend = [Decimal(run.value) if run.value and run.figure == figure else None for run in year]
        known = [value for value in trend if value is not None]
        cells = [sorted((run for run in its if placed[run] == day), key=_start) for day in columns]
        questions = sum(run.questions for run in its)
        lines.append(
            Line(
                its[0].subject_title,
                unit,
                cells,
                trend,
                sum(known, Decimal()) if known else None,
                len(known),
                questions,
            )
        )
    others = [run for run in current if _scale_of(run) is None][:_MOST_OTHERS]
    starts = [day_of(min(_start(run) for run in placed if placed[run] == day)) for day in columns]
    earlier = every[-COLUMNS - 1] if len(every) > COLUMNS else None
    return Board(
        calculator,
        scale,
        [it for it in Scale if it in scales],
        columns,
        starts,
        earlier,
        lines,
        others,
    )


def _scale_of(run: Listed) -> Scale | None:
    if run.starts is None or run.ends is None:
        return None
    days = -(-(run.ends - run.starts) // DAY)
    return next((scale for scale, lengths in _DAYS.items() if days in lengths), None)


def _column_of(run: Listed, scale: Scale) -> date:
    """By its middle, so that stations whose weeks start on different days line up."""
    day = day_of(((run.starts or 0) + (run.ends or 0) - 1) // 2)
    return day - timedelta(day.weekday()) if scale is Scale.WEEK else day.replace(day=1)


def _apart(newest_first: Sequence[Listed]) -> list[Listed]:
    """Of periods that overlap, only the newest: no ton may be added twice."""
    kept: list[Listed] = []
    for run in newest_first:
        if all((run.ends or 0) <= _start(it) or (it.ends or 0) <= _start(run) for it in kept):
            kept.append(run)
    return sorted(kept, key=_start)


def _start(run: Listed) -> int:
    return run.starts or 0
