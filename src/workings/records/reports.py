"""Frozen reports: the very bytes that were issued, in each format."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, select

from workings.core.archive import Issued
from workings.records import blobs
from workings.records.blobs import Blob
from workings.records.chain import Chain
from workings.records.runs import starts_with
from workings.records.tables import reports

_AS_THEY_ARE = ("id", "name", "at", "author", "reason", "supersedes")
_LINKS = ("runs", "draws_on", "amends")


@dataclass(frozen=True)
class Frozen:
    project: str
    calculator: str
    issued: Issued
    files: Mapping[str, str]  # each format's blob
    request_blob: str

    @property
    def id(self) -> str:
        return self.issued.id

    @property
    def title(self) -> str:
        return self.issued.name


def add(chain: Chain, report: Frozen) -> None:
    issued = report.issued
    chain.append(
        reports,
        project=report.project,
        calculator=report.calculator,
        files=json.dumps(report.files),
        request_blob=report.request_blob,
        **{name: json.dumps(getattr(issued, name)) for name in _LINKS},
        data_blob=blobs.put(chain, Blob.of(json.dumps(issued.data).encode())),
        **{name: getattr(issued, name) for name in _AS_THEY_ARE},
    )


def frozen(connection: Connection, prefix: str = "", **wanted: object) -> list[Frozen]:
    """Oldest first. `wanted` gives values for columns."""
    query = select(reports).filter_by(**wanted).order_by(reports.c.entry)
    rows = connection.execute(query.where(starts_with(reports.c.id, prefix))).all()
    return [
        Frozen(
            row.project,
            row.calculator,
            _issued(connection, row._asdict()),
            json.loads(row.files),
            row.request_blob,
        )
        for row in rows
    ]


def _issued(connection: Connection, row: Mapping[str, Any]) -> Issued:
    said = {name: row[name] for name in _AS_THEY_ARE}
    said |= {name: tuple(json.loads(row[name])) for name in _LINKS}
    return Issued(data=json.loads(blobs.get(connection, row["data_blob"])), **said)
