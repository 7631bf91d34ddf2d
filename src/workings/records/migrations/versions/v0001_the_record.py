"""The chain and its history, the spending ledger, and the reply cache."""

from alembic import op
from sqlalchemy import (
    BigInteger,
    Column,
    Date,
    Integer,
    LargeBinary,
    PrimaryKeyConstraint,
    Text,
)

from workings.records.migrations.building import TIME, columns, history
from workings.records.migrations.guards import append_only

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "chain",
        Column("entry", Integer, autoincrement=False),
        *columns(Text, "kind hash"),
        PrimaryKeyConstraint("entry", name="pk_chain"),
    )
    append_only("chain")
    _record()
    _spending()
    op.create_table(
        "replies",
        *columns(Text, "key model reply"),
        *columns(TIME, "at"),
        PrimaryKeyConstraint("key", name="pk_replies"),
    )


def _record() -> None:
    history(
        "blobs",
        columns(Text, "digest"),
        columns(BigInteger, "size"),
        columns(LargeBinary, "data"),
        refers={},
        unique=["digest"],
    )
    history(
        "runs",
        columns(Text, "id project calculator version subject series title unit verdict? value?"),
        columns(Text, "subject_title figure"),
        columns(BigInteger, "starts? ends?"),
        columns(Integer, "questions"),
        refers={f"{name}_blob": "blobs.digest" for name in ("case", "result", "json", "request")},
        unique=["id", "project"],
        indexes=["project subject entry", "project entry"],
    )
    history(
        "decisions",
        columns(Text, "project calculator subject act key state label place original note"),
        columns(Text, "author reason option value unit refusal threshold"),
        columns(BigInteger, "moment?"),
        refers={},
        indexes=["project calculator subject"],
    )
    history(
        "withdrawals",
        columns(Text, "author reason"),
        refers={"decision": "decisions.entry"},
        unique=["decision"],
    )
    history(
        "changes",
        columns(Text, "project series author cause reason decided"),
        refers={"earlier?": "runs.entry", "later?": "runs.entry"},
        indexes=["project series entry", "project entry"],
    )
    history(
        "prices",
        columns(Text, "moves declined"),
        refers={"change": "changes.entry"},
        unique=["change"],
    )
    history(
        "reports",
        columns(Text, "id project calculator name author reason supersedes"),
        columns(Text, "runs draws_on amends files"),
        refers={"data_blob": "blobs.digest", "request_blob": "blobs.digest"},
        unique=["id", "project"],
    )


def _spending() -> None:
    history(
        "reservations",
        columns(Date, "day"),
        columns(Text, "model purpose"),
        columns(BigInteger, "nanodollars"),
        refers={},
    )
    history(
        "settlements",
        columns(BigInteger, "nanodollars input_tokens output_tokens"),
        refers={"reservation": "reservations.entry"},
        unique=["reservation"],
    )
    history(
        "stop_changes",
        columns(Text, "stop action author reason"),
        columns(BigInteger, "nanodollars?"),
        refers={},
    )
    op.create_table(
        "daily_spending",
        *columns(Date, "day"),
        *columns(BigInteger, "nanodollars"),
        PrimaryKeyConstraint("day", name="pk_daily_spending"),
    )
