"""Accounts, work in progress, and published copies."""

from sqlalchemy import Integer, LargeBinary, Text

from workings.records.migrations.building import TIME, columns, history, replaceable

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    history(
        "publications",
        columns(Text, "token project target title author password"),
        columns(TIME, "expires?"),
        refers={"html_blob": "blobs.digest", "pdf_blob": "blobs.digest"},
        unique=["token"],
    )
    history(
        "revocations",
        columns(Text, "author"),
        refers={"publication": "publications.entry"},
        unique=["publication"],
    )
    history("acts", columns(Text, "author project act detail"), refers={})
    replaceable("accounts", "key", columns(Text, "key name password"), columns(TIME, "closed?"))
    replaceable("roles", "account project", columns(Text, "account project role"))
    replaceable(
        "credentials",
        "id",
        columns(Text, "id account kind label secret"),
        columns(TIME, "at expires?"),
    )
    replaceable(
        "drafts",
        "id",
        columns(Text, "id project calculator verb author options state step outcome doing"),
        columns(Integer, "percent attempts"),
        columns(TIME, "at"),
    )
    replaceable(
        "uploads", "draft digest", columns(Text, "draft digest"), columns(LargeBinary, "data")
    )
    replaceable(
        "remembered", "project calculator key", columns(Text, "project calculator key options")
    )
