"""The board, and the change log."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response

from workings.core.moments import DAY, day_of
from workings.records.changes import Change
from workings.services import registry
from workings.services.projects import Project
from workings.services.record import listings, loading
from workings.services.record.pricing import price_deferred
from workings.services.reporting import Format, Printable
from workings.services.workbench.board import Board, Line, Scale, boards
from workings.web.access import (
    ToChange,
    ToView,
)
from workings.web.rendering import (
    as_json,
    download,
    page,
    see,
)
from workings.web.values import Count, PlausibleDay

api = APIRouter(prefix="/api/projects/{project}")
pages = APIRouter(prefix="/projects/{project}")
_CHANGES_ON_A_PAGE = 100
_MOST_DAYS = 730
_TREND_WIDTH, _TREND_HEIGHT = 96, 28


@api.get("/board")
def get_board(
    project: ToView, scale: Scale | None = None, until: PlausibleDay | None = None
) -> Response:
    """For each calculator, its subjects by periods. A cell holds runs."""

    def line(it: Line) -> dict[str, Any]:
        return vars(it) | {"cells": [map(listings.run_data, cell) for cell in it.cells]}

    return as_json(
        vars(it) | {"lines": map(line, it.lines), "others": map(listings.run_data, it.others)}
        for it in boards(project, scale, until)
    )


@api.get("/changes")
def list_changes(
    project: ToView,
    run: str = "",
    subject: str = "",
    limit: Count = _CHANGES_ON_A_PAGE,
    format: Format = Format.JSON,
) -> Response:
    """Newest first."""
    log = _changes(project, run, subject, limit)
    if format is Format.JSON:
        return as_json(map(listings.change_data, log))
    return download(
        listings.change_log(log, "Changes", project.name).as_(format), "changes", format
    )


@api.post("/changes/prices")
def price_changes(project: ToChange) -> dict[str, int]:
    """Those that were deferred."""
    return {"priced": price_deferred(project)}


@api.get("/overrides")
def list_overrides(project: ToView, format: Format = Format.JSON) -> Response:
    rows = listings.overrides_in(project)
    if format is Format.JSON:
        return as_json(rows)
    return download(
        Printable(partial(listings.overrides_document, rows), list).as_(format), "overrides", format
    )


def _changes(project: Project, run: str, subject: str, most: int) -> list[Change]:
    only = loading.run_named(project, run) if run else None
    return listings.changes_in(project, only, subject, most)


def _bars(trend: Sequence[Decimal | None]) -> Iterator[tuple[float, float, float, float]]:
    """A bar for each period that has a figure, up or down from the middle."""
    largest = float(max((abs(value) for value in trend if value), default=1))
    slot, middle = min(_TREND_WIDTH / max(len(trend), 1), 12), _TREND_HEIGHT / 2
    for place, value in enumerate(trend):
        if value is not None:
            height = max(abs(float(value)) / largest * middle, 0.8)
            yield place * slot, middle - height * (value >= 0), slot * 0.7, height


def _months(board: Board) -> list[date]:
    runs = (*board.others, *(run for line in board.lines for cell in line.cells for run in cell))
    found: Counter[date] = Counter()
    for run in (run for run in runs if run.starts and run.ends):
        days = map(day_of, range(run.starts or 0, run.ends or 0, DAY)[-_MOST_DAYS:])
        found.update(day.replace(day=1) for day in days)
    # A month that a last week merely runs into is not the one to offer first.
    return sorted(found, key=lambda month: (found[month] > 7, month), reverse=True)


@pages.get("/board")
def board_page(
    request: Request, project: ToView, scale: Scale | None = None, until: PlausibleDay | None = None
) -> Response:
    found = [
        (it, registry.calculator(it.calculator).workbench(), _months(it))
        for it in boards(project, scale, until)
    ]
    return page(
        request,
        "board.html",
        boards=found,
        until=until,
        bars=_bars,
        frozen=listings.reports_in(project),
    )


@pages.get("/changes")
def changes_page(
    request: Request,
    project: ToView,
    run: str = "",
    subject: str = "",
    limit: Count = _CHANGES_ON_A_PAGE,
) -> Response:
    return page(
        request,
        "changes.html",
        log=_changes(project, run, subject, limit),
        run=run,
        subject=subject,
        limit=limit,
    )


@pages.post("/changes/prices")
def submit_pricing(project: ToChange) -> Response:
    price_deferred(project)
    return see("projects", project.name, "changes")
