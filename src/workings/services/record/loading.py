"""Finds what was recorded, and opens it."""

import json
import re
from collections.abc import Sequence
from typing import Any, TypeVar

from sqlalchemy import Connection

from workings.core.decisions import choices_of
from workings.core.results import Result, Run
from workings.core.text import listed, quoted, tidy
from workings.records import blobs, codec, drafts, reports, runs
from workings.records.reports import Frozen
from workings.records.runs import Filter, Listed
from workings.services import refusals, registry
from workings.services.projects import Project

T = TypeVar("T")
_PREFIX = re.compile(r"[0-9a-f]{1,64}")
_MOST_FITTING = 200
LAST = "last"


def named(project: Project, name: str) -> Listed | Frozen:
    """By any unique start of an id, as `last`, or by a frozen report's name."""
    wanted = tidy(name).lower()
    if wanted == LAST:
        return _latest(project)
    with project.store.reading() as connection:
        if by_name := reports.frozen(connection, project=project.name, name=wanted):
            return by_name[-1]
        found: list[Listed | Frozen] = []
        if _PREFIX.fullmatch(wanted):
            found += runs.with_prefix(connection, wanted, _MOST_FITTING)
            found += reports.frozen(connection, wanted)
    own = [one for one in found if one.project == project.name]
    found = own if own or project.is_confined else found
    if not found:
        raise refusals.NO_SUCH_RUN.error("", name=quoted(name))
    if len(found) > 1:
        raise refusals.WHICH_RUN.error(
            "", name=quoted(name), fitting=listed(map(_told, found), most=5)
        )
    return found[0]


def run_named(project: Project, name: str) -> Listed:
    return only_run(project, named(project, name))


def current_of(project: Project, run: Listed) -> Listed:
    """The run that stands in its place by now, or else itself."""
    with project.store.reading() as connection:
        return runs.current(connection, run.project, run.series) or run


def only_run(project: Project, found: Listed | Frozen) -> Listed:
    if isinstance(found, Listed):
        return found
    with project.store.reading() as connection:
        its = runs_of(connection, found)
    if len(its) > 1:
        raise refusals.NOT_ONE_RUN.error("", name=found.issued.name, runs=listed(map(_told, its)))
    return its[0]


def call_it_last(connection: Connection, project: str, series: str) -> None:
    """To repeat a run adds nothing to the record, and yet makes it the one that a person means."""
    drafts.remember(connection, {"series": series}, project=project, calculator="", key=LAST)


def _latest(project: Project) -> Listed:
    with project.store.reading() as connection:
        last = drafts.recalled(connection, project=project.name, calculator="", key=LAST)
        if current := runs.current(connection, project.name, last.get("series", "")):
            return current
        found = runs.listed(connection, Filter(project=project.name, only_current=True), 1)
    if not found:
        raise refusals.NOTHING_RECORDED.error(str(project.store), project=quoted(project.name))
    return found[0]


def _told(found: Listed | Frozen) -> str:
    return f"{found.id[:8]} ({found.title}, in the project {found.project})"


def runs_of(connection: Connection, report: Frozen) -> Sequence[Listed]:
    return [
        *filter(None, (runs.with_id(connection, report.project, id) for id in report.issued.runs))
    ]


def json_at(connection: Connection, digest: str) -> dict[str, Any]:
    data: dict[str, Any] = json.loads(blobs.get(connection, digest))
    return data


def case_of(connection: Connection, run: Listed) -> Any:
    return _opened(connection, run, registry.calculator(run.calculator).case_type, run.case_blob)


def result_of(connection: Connection, run: Listed) -> Result:
    return _opened(connection, run, Result, run.result_blob)


def run_of(connection: Connection, run: Listed) -> Run[Any]:
    result = result_of(connection, run)
    return Run(case_of(connection, run), choices_of(result.decisions), result)


def _opened(connection: Connection, run: Listed, kind: type[T], digest: str) -> T:
    try:
        return codec.decoded(kind, blobs.get(connection, digest))
    except ValueError:
        raise refusals.CANNOT_OPEN_RUN.error(run.id[:8], version=run.version) from None


def results_in(project: Project, found: Listed | Frozen) -> dict[str, dict[str, Any]]:
    """As they were printed, by subject."""
    with project.store.reading() as connection:
        its = runs_of(connection, found) if isinstance(found, Frozen) else [found]
        return {run.subject_title: json_at(connection, run.json_blob) for run in its}
