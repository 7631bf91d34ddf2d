"""The chain and its history, the spending ledger, and the reply cache."""

from collections.abc import Sequence
from typing import Any

from alembic import op
from sqlalchemy import (
    BigInteger,
    Column,
    Date,
    DateTime,
    ForeignKey,
    Integer,
    LargeBinary,
    PrimaryKeyConstraint,
    Text,
    UniqueConstraint,
)

from workings.records.migrations.guards import append_only

revision = "0001"
down_revision = None

_TIME = DateTime(timezone=True)


def _columns(kind: Any, names: str) -> list[Column[Any]]:
    """A name that ends in a question mark may be null."""
    return [Column(name.rstrip("?"), kind, nullable=name.endswith("?")) for name in names.split()]


def _history(
    name: str,
    *columns: list[Column[Any]],
    refers: dict[str, str],
    unique: Sequence[str] = (),
    indexes: Sequence[str] = (),
) -> None:
    references = (
        Column(
            column.rstrip("?"),
            Integer if target.endswith(".entry") else Text,
            ForeignKey(target, name=f"fk_{name}_{column.rstrip('?')}"),
            nullable=column.endswith("?"),
            autoincrement=False,
        )
        for column, target in ({"entry": "chain.entry"} | refers).items()
    )
    op.create_table(
        name,
        *references,
        *(column for group in (_columns(_TIME, "at"), *columns) for column in group),
        PrimaryKeyConstraint("entry", name=f"pk_{name}"),
        *([UniqueConstraint(*unique, name="_".join(("uq", name, *unique)))] if unique else []),
    )
    for index in map(str.split, indexes):
        op.create_index("_".join(("ix", name, *index)), name, index)
    append_only(name, unique)


def upgrade() -> None:
    op.create_table(
        "chain",
        Column("entry", Integer, autoincrement=False),
        *_columns(Text, "kind hash"),
        PrimaryKeyConstraint("entry", name="pk_chain"),
    )
    append_only("chain")
    _record()
    _spending()
    op.create_table(
        "replies",
        *_columns(Text, "key model reply"),
        *_columns(_TIME, "at"),
        PrimaryKeyConstraint("key", name="pk_replies"),
    )


def _record() -> None:
    _history(
        "blobs",
        _columns(Text, "digest"),
        _columns(BigInteger, "size"),
        _columns(LargeBinary, "data"),
        refers={},
        unique=["digest"],
    )
    _history(
        "runs",
        _columns(Text, "id project calculator version subject series title unit verdict? value?"),
        _columns(Text, "subject_title figure"),
        _columns(BigInteger, "starts? ends?"),
        _columns(Integer, "questions"),
        refers={f"{name}_blob": "blobs.digest" for name in ("case", "result", "json", "request")},
        unique=["id", "project"],
        indexes=["project subject entry", "project entry"],
    )
    _history(
        "decisions",
        _columns(Text, "project calculator subject act key state label place original note"),
        _columns(Text, "author reason option value unit refusal threshold"),
        _columns(BigInteger, "moment?"),
        refers={},
        indexes=["project calculator subject"],
    )
    _history(
        "withdrawals",
        _columns(Text, "author reason"),
        refers={"decision": "decisions.entry"},
        unique=["decision"],
    )
    _history(
        "changes",
        _columns(Text, "project series author cause reason decided"),
        refers={"earlier?": "runs.entry", "later": "runs.entry"},
        indexes=["project series entry", "project entry"],
    )
    _history(
        "prices",
        _columns(Text, "moves declined"),
        refers={"change": "changes.entry"},
        unique=["change"],
    )
    _history(
        "reports",
        _columns(Text, "id project calculator name author reason supersedes"),
        _columns(Text, "runs draws_on amends files"),
        refers={"data_blob": "blobs.digest", "request_blob": "blobs.digest"},
        unique=["id", "project"],
    )


def _spending() -> None:
    _history(
        "reservations",
        _columns(Date, "day"),
        _columns(Text, "model purpose"),
        _columns(BigInteger, "nanodollars"),
        refers={},
    )
    _history(
        "settlements",
        _columns(BigInteger, "nanodollars input_tokens output_tokens"),
        refers={"reservation": "reservations.entry"},
        unique=["reservation"],
    )
    _history(
        "stop_changes",
        _columns(Text, "stop action author reason"),
        _columns(BigInteger, "nanodollars?"),
        refers={},
    )
    op.create_table(
        "daily_spending",
        *_columns(Date, "day"),
        *_columns(BigInteger, "nanodollars"),
        PrimaryKeyConstraint("day", name="pk_daily_spending"),
    )
