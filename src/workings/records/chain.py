"""The hash chain over all history. Each entry's hash covers its row and the hash before it."""

import hashlib
import json
from collections.abc import Mapping
from datetime import UTC, date, datetime
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, insert, select

from workings.records.tables import chain


class Link(NamedTuple):
    entry: int
    hash: str


START = Link(0, "0" * 64)


def head_of(connection: Connection) -> Link:
    last = select(chain.c.entry, chain.c.hash).order_by(chain.c.entry.desc()).limit(1)
    return Link(*(connection.execute(last).first() or START))


def hash_of(previous: str, kind: str, row: Mapping[Any, Any]) -> str:
    """Nulls are left out, so that a column added later changes no hash. A blob has its digest."""
    said = {str(name): v for name, v in row.items() if v is not None and name != "data"}
    text = json.dumps([previous, kind, said], sort_keys=True, separators=(",", ":"), default=_text)
    return hashlib.sha256(text.encode()).hexdigest()


def _text(value: object) -> str:
    return value.isoformat() if isinstance(value, date) else repr(value)


def storable(text: str) -> str:
    """Neither database holds half of a surrogate pair, and PostgreSQL holds no NUL."""
    return text.encode("utf-8", "replace").decode().replace("\0", "\ufffd")


class Chain:
    """The only way to add to history. It lasts for one transaction."""

    def __init__(self, connection: Connection) -> None:
        self.connection, self.now = connection, datetime.now(UTC).replace(microsecond=0)

    @cached_property
    def head(self) -> Link:
        return head_of(self.connection)

    def append(self, table: Table, **values: Any) -> int:
        """The new entry's number."""
        entry = self.head.entry + 1
        row = {name: storable(v) if isinstance(v, str) else v for name, v in values.items()}
        row = {"entry": entry, "at": self.now, **row}
        self.head = Link(entry, hash_of(self.head.hash, table.name, row))
        self.connection.execute(insert(chain), {"kind": table.name, **self.head._asdict()})
        self.connection.execute(insert(table), row)
        return entry
