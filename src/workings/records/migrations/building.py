"""How migrations make tables. What a released migration makes of these must never change."""

from collections.abc import Sequence
from typing import Any

from alembic import op
from sqlalchemy import (
    Column,
    DateTime,
    ForeignKey,
    Integer,
    PrimaryKeyConstraint,
    Text,
    UniqueConstraint,
)

from workings.records.migrations.guards import append_only

TIME = DateTime(timezone=True)


def columns(kind: Any, names: str) -> list[Column[Any]]:
    """A name that ends in a question mark may be null."""
    return [Column(name.rstrip("?"), kind, nullable=name.endswith("?")) for name in names.split()]


def history(
    name: str,
    *groups: list[Column[Any]],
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
        *(column for group in (columns(TIME, "at"), *groups) for column in group),
        PrimaryKeyConstraint("entry", name=f"pk_{name}"),
        *([UniqueConstraint(*unique, name="_".join(("uq", name, *unique)))] if unique else []),
    )
    for index in map(str.split, indexes):
        op.create_index("_".join(("ix", name, *index)), name, index)
    append_only(name, unique)


def replaceable(name: str, key: str, *groups: list[Column[Any]]) -> None:
    its = (column for group in groups for column in group)
    op.create_table(name, *its, PrimaryKeyConstraint(*key.split(), name=f"pk_{name}"))
