"""The store's tables, in types that SQLite and PostgreSQL share. Each change needs a migration.

Times are in UTC. Money is in whole billionths of a dollar, because SQLite has no exact decimal.
"""

from sqlalchemy import (
    BigInteger,
    Column,
    Date,
    DateTime,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
)

REVISION = "0001"  # of the last migration

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
    }
)

# History: rows are only ever added.
reservations = Table(
    "reservations",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", DateTime(timezone=True), nullable=False),
    Column("day", Date, nullable=False),
    Column("model", Text, nullable=False),
    Column("purpose", Text, nullable=False),
    Column("nanodollars", BigInteger, nullable=False),
)
settlements = Table(
    "settlements",
    metadata,
    Column("reservation", ForeignKey(reservations.c.id), primary_key=True),
    Column("at", DateTime(timezone=True), nullable=False),
    Column("nanodollars", BigInteger, nullable=False),
    Column("input_tokens", BigInteger, nullable=False),
    Column("output_tokens", BigInteger, nullable=False),
)
stop_changes = Table(
    "stop_changes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", DateTime(timezone=True), nullable=False),
    Column("stop", Text, nullable=False),
    Column("action", Text, nullable=False),  # set or clear
    Column("nanodollars", BigInteger),  # of a cap that is set
    Column("author", Text, nullable=False),
    Column("reason", Text, nullable=False),
)

# Not history: these rows are replaced.
daily_spending = Table(  # the sums of the above, so that a reservation reads no history
    "daily_spending",
    metadata,
    Column("day", Date, primary_key=True),
    Column("nanodollars", BigInteger, nullable=False),
)
replies = Table(
    "replies",
    metadata,
    Column("key", Text, primary_key=True),
    Column("at", DateTime(timezone=True), nullable=False),
    Column("model", Text, nullable=False),
    Column("reply", Text, nullable=False),
)
