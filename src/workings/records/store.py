"""The store's connection and transactions. All that is particular to SQLite is in this file."""

import threading
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import stamina
from sqlalchemy import URL, Connection, Engine, column, create_engine, inspect, select, table
from sqlalchemy.exc import DBAPIError

from workings.records import refusals
from workings.records.tables import REVISION

_BUSY_SECONDS = 30


class Store:
    """It is made, or brought up to date, at its first use. Any use may raise RefusedError."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "store.sqlite"
        self._engine: Engine | None = None
        self._opening = threading.Lock()

    def reading(self) -> AbstractContextManager[Connection]:
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[Connection]:
        """One at a time, across processes: what is read in it is still so when it commits."""
        return self._transaction("BEGIN IMMEDIATE")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        try:
            with _begun(self._opened(), begin) as connection:
                yield connection
        except DBAPIError as error:
            raise refusals.CANNOT_USE.error(str(self.path), cause=error.orig) from None
        except OSError as error:
            raise refusals.CANNOT_USE.error(str(self.path), cause=error.strerror) from None

    def _opened(self) -> Engine:
        with self._opening:
            if self._engine is None:
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                engine = create_engine(
                    URL.create("sqlite", database=str(self.path)),
                    connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None},
                    max_overflow=-1,
                )
                weakref.finalize(self, engine.dispose)
                self._upgrade(engine)
                self._engine = engine
            return self._engine

    def _upgrade(self, engine: Engine) -> None:
        with _begun(engine, "BEGIN") as connection:
            found = _revision(connection)
        if found > REVISION:
            raise refusals.TOO_NEW.error(str(self.path), found=found, known=REVISION)
        if found < REVISION:
            from alembic import command
            from alembic.config import Config

            _use_wal(engine)
            with _begun(engine, "BEGIN IMMEDIATE") as connection:
                config = Config(attributes={"connection": connection})
                config.set_main_option("script_location", "workings.records:migrations")
                command.upgrade(config, "head")


@contextmanager
def _begun(engine: Engine, begin: str) -> Iterator[Connection]:
    with engine.begin() as connection:
        connection.exec_driver_sql("PRAGMA foreign_keys = ON")
        connection.exec_driver_sql(begin)
        yield connection


def _revision(connection: Connection) -> str:
    if not inspect(connection).has_table("alembic_version"):
        return ""
    versions = table("alembic_version", column("version_num"))
    return str(connection.scalar(select(versions)) or "")


@stamina.retry(on=lambda error: "database is locked" in str(error), wait_jitter=0.1)
def _use_wal(engine: Engine) -> None:
    """SQLite does not wait for the lock that this takes, as it does for others."""
    with engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
