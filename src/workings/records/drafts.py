"""Work in progress in the browser. It outlives the server, and is no part of history."""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

import zstandard
from sqlalchemy import Connection, Row, delete, insert, or_, select, update

from workings.core.sources import Source
from workings.records import blobs
from workings.records.chain import Chain, storable
from workings.records.tables import drafts, remembered, uploads

KEPT_FOR = timedelta(days=30)
_SILENCE = timedelta(seconds=20)  # after which whoever was running it is taken to be gone


class State(StrEnum):
    EDITING = "editing"
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"


class Step(StrEnum):
    CHECK = "check"  # the files, for what they leave open
    LOOK = "look"  # the same, and then calculate if they have nothing to show
    PREVIEW = "preview"  # an action's report
    CALCULATE = "calculate"  # and record, unless an input is refused
    ANYWAY = "anyway"  # calculate and record what can be


@dataclass(frozen=True, kw_only=True)
class Draft:
    id: str
    project: str
    calculator: str
    verb: str
    author: str
    options: Mapping[str, Any] = field(default_factory=dict)  # with each file by its hash
    state: State = State.EDITING
    step: Step = Step.LOOK
    outcome: Mapping[str, Any] = field(default_factory=dict)
    doing: str = ""
    percent: int = 0
    attempts: int = 0
    at: datetime | None = None

    @property
    def is_busy(self) -> bool:
        return self.state in (State.QUEUED, State.RUNNING)


def save(chain: Chain, draft: Draft, files: Iterable[Source] = ()) -> Draft:
    connection, draft = chain.connection, replace(draft, at=chain.now)
    row = vars(draft) | {name: json.dumps(getattr(draft, name)) for name in ("options", "outcome")}
    row = {name: storable(str(v)) if isinstance(v, str) else v for name, v in row.items()}
    if not connection.execute(update(drafts).filter_by(id=draft.id).values(row)).rowcount:
        connection.execute(insert(drafts), row)
        for id in connection.scalars(
            select(drafts.c.id).where(drafts.c.at < chain.now - KEPT_FOR)
        ).all():
            discard(connection, id)
    held = set(connection.scalars(select(uploads.c.digest).filter_by(draft=draft.id)))
    for digest, source in {source.digest: source for source in files}.items():
        if digest not in held:
            data = zstandard.compress(source.data, 1)
            connection.execute(insert(uploads), {"draft": draft.id, "digest": digest, "data": data})
    return draft


def discard(connection: Connection, id: str) -> None:
    connection.execute(delete(uploads).filter_by(draft=id))
    connection.execute(delete(drafts).filter_by(id=id))


def found(connection: Connection, most: int = 1, **wanted: object) -> list[Draft]:
    """The latest first."""
    query = select(drafts).filter_by(**wanted).order_by(drafts.c.at.desc()).limit(most)
    return list(map(_draft, connection.execute(query)))


def content(connection: Connection, draft: Draft, digest: str) -> bytes:
    """Of an upload, or of a file that is in the record already."""
    data = connection.scalar(select(uploads.c.data).filter_by(draft=draft.id, digest=digest))
    return blobs.get(connection, digest) if data is None else zstandard.decompress(data)


def next_waiting(connection: Connection, now: datetime, ours: Collection[str]) -> Draft | None:
    is_abandoned = (drafts.c.state == State.RUNNING.value) & (drafts.c.at < now - _SILENCE)
    query = select(drafts).where(
        or_(drafts.c.state == State.QUEUED.value, is_abandoned), drafts.c.id.not_in(ours)
    )
    return next(map(_draft, connection.execute(query.order_by(drafts.c.at).limit(1)).all()), None)


def still_running(chain: Chain, id: str, doing: str, percent: int) -> None:
    running = update(drafts).filter_by(id=id, state=State.RUNNING.value)
    chain.connection.execute(running.values(at=chain.now, doing=storable(doing), percent=percent))


def remember(connection: Connection, options: Mapping[str, Any], **its: str) -> None:
    """`its` are the project, the calculator and a key."""
    connection.execute(delete(remembered).filter_by(**its))
    connection.execute(insert(remembered), {**its, "options": json.dumps(options)})


def recalled(connection: Connection, **its: str) -> dict[str, Any]:
    return dict(
        json.loads(connection.scalar(select(remembered.c.options).filter_by(**its)) or "{}")
    )


def _draft(row: Row[Any]) -> Draft:
    said: dict[str, Any] = row._asdict() | {"state": State(row.state), "step": Step(row.step)}
    return Draft(**said | {"options": json.loads(row.options), "outcome": json.loads(row.outcome)})
