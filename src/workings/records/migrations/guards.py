"""Has the database itself refuse to change or remove history."""

from collections.abc import Sequence

from alembic import op

_MESSAGE = "'history is append-only'"


def append_only(table: str, unique: Sequence[str] = ()) -> None:
    """`unique` are the columns of the table's unique constraint, if it has one."""
    if op.get_bind().dialect.name == "postgresql":
        op.execute(
            "CREATE OR REPLACE FUNCTION append_only() RETURNS trigger LANGUAGE plpgsql"
            f" AS $$ BEGIN RAISE EXCEPTION {_MESSAGE}; END $$"
        )
        op.execute(
            f"CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {table}"
            " FOR EACH STATEMENT EXECUTE FUNCTION append_only()"
        )
        return
    # SQLite's REPLACE removes a row without running its DELETE trigger.
    keys = (" AND ".join(f"{c} = NEW.{c}" for c in key) for key in (["entry"], unique) if key)
    replaces = " OR ".join(f"EXISTS (SELECT 1 FROM {table} WHERE {key})" for key in keys)
    for event, when in (("update", "1"), ("delete", "1"), ("insert", replaces)):
        op.execute(
            f"CREATE TRIGGER {table}_{event} BEFORE {event} ON {table} WHEN {when}"
            f" BEGIN SELECT RAISE(ABORT, {_MESSAGE}); END"
        )
