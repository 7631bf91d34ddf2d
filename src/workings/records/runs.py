"""Runs as the store lists them. The runs of one scope are a series, and its last is current."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, bindparam, func, or_, select

from workings.records.tables import changes, runs


@dataclass(frozen=True)
class Listed:
    entry: int
    at: datetime
    id: str
    project: str
    calculator: str
    version: str
    subject: str
    subject_title: str
    series: str
    title: str
    starts: int | None
    ends: int | None
    verdict: str | None
    figure: str  # the main one
    value: str | None
    unit: str
    questions: int
    case_blob: str
    result_blob: str
    json_blob: str
    request_blob: str
    current: int | None  # the entry of its series' current run, unless that was set aside

    @property
    def is_current(self) -> bool:
        return self.current == self.entry


@dataclass(frozen=True, kw_only=True)
class Filter:
    project: str | None = None
    calculator: str | None = None
    subject: str | None = None
    words: str = ""  # of its title, in any case
    verdict: str | None = None
    starts: int | None = None  # with `ends`, moments that its period must touch
    ends: int | None = None
    only_current: bool = False
    only_open: bool = False


def _last_of(project: Any, series: Any) -> Any:
    its = select(changes.c.later).where(changes.c.project == project, changes.c.series == series)
    return its.order_by(changes.c.entry.desc()).limit(1).scalar_subquery()


_CURRENT = _last_of(runs.c.project, runs.c.series)
_LISTED = select(*(runs.c[field.name] for field in fields(Listed)[:-1]), _CURRENT)
_BY_ID = _LISTED.where(runs.c.project == bindparam("project"), runs.c.id == bindparam("id"))
_BY_ENTRY = _LISTED.where(runs.c.entry == bindparam("entry"))
_BY_SERIES = _LISTED.where(runs.c.entry == _last_of(bindparam("project"), bindparam("series")))


def _rows(
    connection: Connection, query: Select[*tuple[Any, ...]], **values: object
) -> list[Listed]:
    return [Listed(*row) for row in connection.execute(query, values)]


def with_id(connection: Connection, project: str, id: str) -> Listed | None:
    return next(iter(_rows(connection, _BY_ID, project=project, id=id)), None)


def at_entry(connection: Connection, entry: int) -> Listed:
    return _rows(connection, _BY_ENTRY, entry=entry)[0]


def current(connection: Connection, project: str, series: str) -> Listed | None:
    return next(iter(_rows(connection, _BY_SERIES, project=project, series=series)), None)


def with_prefix(connection: Connection, prefix: str, most: int) -> list[Listed]:
    """In any project."""
    return _rows(connection, _LISTED.where(starts_with(runs.c.id, prefix)).limit(most))


def starts_with(id: ColumnElement[str], prefix: str) -> ColumnElement[bool]:
    """As a range, which an index serves in both databases. Ids are in hexadecimal."""
    return id.between(prefix, prefix.ljust(64, "f"))


def listed(connection: Connection, wanted: Filter, most: int | None = None) -> Sequence[Listed]:
    """The newest first."""
    query = _LISTED.order_by(runs.c.entry.desc()).limit(most)
    for name in ("project", "calculator", "subject"):
        if (value := getattr(wanted, name)) is not None:
            query = query.where(runs.c[name] == value)
    if wanted.verdict:
        query = query.where(func.lower(runs.c.verdict) == wanted.verdict.lower())
    if wanted.words:
        query = query.where(runs.c.title.icontains(wanted.words, autoescape=True))
    if wanted.starts is not None:
        query = query.where(or_(runs.c.ends > wanted.starts, runs.c.ends.is_(None)))
    if wanted.ends is not None:
        query = query.where(or_(runs.c.starts < wanted.ends, runs.c.starts.is_(None)))
    if wanted.only_open:
        query = query.where(runs.c.questions > 0)
    if wanted.only_current:
        query = query.where(runs.c.entry == _CURRENT)
    return _rows(connection, query)


def projects(connection: Connection) -> list[str]:
    """One step through the index for each, where DISTINCT would read every run."""
    names: list[str] = []
    first = select(func.min(runs.c.project))
    while (
        name := connection.scalar(first.where(runs.c.project > "".join(names[-1:])))
    ) is not None:
        names.append(name)
    return names
