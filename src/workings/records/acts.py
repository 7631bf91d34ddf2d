"""The log of administration: accounts, roles, keys, published copies and the spending stops."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, select

from workings.core.text import dollars
from workings.records import spending
from workings.records.chain import Chain
from workings.records.tables import acts

_MOST = 500


@dataclass(frozen=True)
class Act:
    at: datetime
    author: str
    project: str
    act: str
    detail: str


def log(chain: Chain, author: str, act: str, detail: str, project: str = "") -> None:
    chain.append(acts, author=author, project=project, act=act, detail=detail)


def latest(connection: Connection, project: str | None = None) -> list[Act]:
    """Of one project, or of everything."""
    query = select(acts).order_by(acts.c.entry.desc()).limit(_MOST)
    rows = connection.execute(query if project is None else query.filter_by(project=project))
    found = [Act(row.at, row.author, row.project, row.act, row.detail) for row in rows]
    for it in reversed(spending.changes_in(connection)) if project is None else ():
        amount = "" if it.usd is None else f" {dollars(it.usd)}"
        found.append(
            Act(
                it.at,
                it.author,
                "",
                f"{it.action} a spending stop",
                f"{it.stop}{amount}: {it.reason}",
            )
        )
    return sorted(found, key=lambda act: act.at, reverse=True)[:_MOST]
