"""Checks a store against its own chain."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any

from sqlalchemy import Connection, RowMapping, Table, select

from workings.records.blobs import content_of
from workings.records.chain import START, Link, hash_of, head_of
from workings.records.tables import HISTORY, blobs, chain

_MOST_FAULTS = 20


@dataclass(frozen=True)
class Audit:
    head: Link
    faults: tuple[str, ...]  # the first few


def audit(connection: Connection, known_hash: str = "") -> Audit:
    """Entries cut from the end show only against `known_hash`, an earlier head kept elsewhere."""
    faults = list(islice(_faults(connection), _MOST_FAULTS))
    known = select(chain.c.entry).where(
        chain.c.hash.startswith(known_hash.lower(), autoescape=True)
    )
    if known_hash and connection.scalar(known.limit(1)) is None:
        faults.append(f"No entry has the hash {known_hash}: history was cut short or rewritten.")
    return Audit(head_of(connection), tuple(faults))


def in_order(connection: Connection, table: Table, after: int = 0) -> Iterator[list[RowMapping]]:
    """A table's rows, a few at a time, so that a store of any size fits in memory."""
    query = select(table).order_by(table.c.entry).limit(16 if table is blobs else 2000)
    while rows := list(connection.execute(query.where(table.c.entry > after)).mappings()):
        yield rows
        after = rows[-1]["entry"]


def _rows(connection: Connection, table: Table) -> Iterator[tuple[int, str, RowMapping]]:
    for rows in in_order(connection, table):
        yield from ((row["entry"], table.name, row) for row in rows)


def _faults(connection: Connection) -> Iterator[str]:
    streams = (_rows(connection, table) for table in (chain, *HISTORY.values()))
    previous = START
    try:
        for entry, group in groupby(heapq.merge(*streams), lambda item: item[0]):
            rows: dict[str, Any] = {kind: row for _, kind, row in group}
            link = rows.pop(chain.name, None)
            added = (kind for kind in rows if not link or kind != link["kind"])
            yield from (f"Entry {entry}, in {kind}, was added outside the chain." for kind in added)
            if link:
                yield from _fault(previous, link, rows.get(link["kind"]))
                previous = Link(entry, link["hash"])
    except (ValueError, TypeError):  # SQLite lets any value into any column
        yield f"After entry {previous.entry}, a row holds what no entry could."


def _fault(previous: Link, link: RowMapping, row: RowMapping | None) -> Iterator[str]:
    entry, kind = link["entry"], link["kind"]
    if entry != previous.entry + 1:
        yield f"What lay between entries {previous.entry} and {entry} was removed."
    elif row is None:
        yield f"Entry {entry}, in {kind}, was removed."
    elif hash_of(previous.hash, kind, row) != link["hash"] or (
        kind == blobs.name and content_of(row["data"], row["digest"]) is None
    ):
        yield f"Entry {entry}, in {kind}, was changed."
