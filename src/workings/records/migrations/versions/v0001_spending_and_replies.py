"""The spending ledger, its stops, and the reply cache."""

from alembic import op
from sqlalchemy import (
    BigInteger,
    Column,
    Date,
    DateTime,
    ForeignKeyConstraint,
    Integer,
    PrimaryKeyConstraint,
    Text,
)

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "reservations",
        Column("id", Integer),
        Column("at", DateTime(timezone=True), nullable=False),
        Column("day", Date, nullable=False),
        Column("model", Text, nullable=False),
        Column("purpose", Text, nullable=False),
        Column("nanodollars", BigInteger, nullable=False),
        PrimaryKeyConstraint("id", name="pk_reservations"),
    )
    op.create_table(
        "settlements",
        Column("reservation", Integer),
        Column("at", DateTime(timezone=True), nullable=False),
        Column("nanodollars", BigInteger, nullable=False),
        Column("input_tokens", BigInteger, nullable=False),
        Column("output_tokens", BigInteger, nullable=False),
        PrimaryKeyConstraint("reservation", name="pk_settlements"),
        ForeignKeyConstraint(["reservation"], ["reservations.id"], "fk_settlements_reservation"),
    )
    op.create_table(
        "stop_changes",
        Column("id", Integer),
        Column("at", DateTime(timezone=True), nullable=False),
        Column("stop", Text, nullable=False),
        Column("action", Text, nullable=False),
        Column("nanodollars", BigInteger),
        Column("author", Text, nullable=False),
        Column("reason", Text, nullable=False),
        PrimaryKeyConstraint("id", name="pk_stop_changes"),
    )
    op.create_table(
        "daily_spending",
        Column("day", Date),
        Column("nanodollars", BigInteger, nullable=False),
        PrimaryKeyConstraint("day", name="pk_daily_spending"),
    )
    op.create_table(
        "replies",
        Column("key", Text),
        Column("at", DateTime(timezone=True), nullable=False),
        Column("model", Text, nullable=False),
        Column("reply", Text, nullable=False),
        PrimaryKeyConstraint("key", name="pk_replies"),
    )
