"""A backup is a SQLite store of its own, so the same migrations bring an old one up to date."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, delete, insert, select

from workings.records import refusals
from workings.records.audit import Audit, audit, in_order
from workings.records.chain import START, Link, head_of
from workings.records.databases import SQLite
from workings.records.store import Store
from workings.records.tables import HISTORY, REPLACEABLE, chain, uploads

_SQLITE = b"SQLite format 3\0"


def back_up(store: Store, path: Path) -> Audit:
    """Of one moment, whatever is being written. The file appears whole or not at all."""
    with TemporaryDirectory(prefix=".backup-", dir=path.parent) as folder:
        partial = Path(folder) / path.name
        copy = Store(SQLite(partial))
        try:
            with store.reading() as source, copy.writing() as target:
                _copy(source, target.connection, START)
                checked = audit(target.connection)
        finally:
            copy.close()
        partial.chmod(0o600)
        partial.replace(path)
    return checked


def restore(path: Path, store: Store) -> int:
    """How many entries were added. The store may hold nothing that the backup does not."""
    with path.open("rb") as file:
        if file.read(len(_SQLITE)) != _SQLITE:
            raise refusals.NOT_A_BACKUP.error(str(path))
    with TemporaryDirectory() as folder:
        backup = Store(_Copy(path, Path(folder)))
        try:
            with backup.reading() as source:
                checked = audit(source)
                if checked.head == START:
                    raise refusals.NOT_A_BACKUP.error(str(path))
                if checked.faults:
                    raise refusals.DAMAGED.error(str(path), fault=checked.faults[0].rstrip("."))
                return checked.head.entry - _catch_up(source, store).entry
        finally:
            backup.close()


class _Copy(SQLite):
    """Opening a store may migrate it, and a backup must stay as it is."""

    def __init__(self, original: Path, folder: Path) -> None:
        super().__init__(shutil.copyfile(original, folder / "backup.sqlite"))
        self._original = original
        if Path(f"{original}-wal").exists():  # a store's own file, with its latest entries here
            shutil.copyfile(f"{original}-wal", f"{self.path}-wal")

    def __str__(self) -> str:
        return str(self._original)


def _catch_up(source: Connection, store: Store) -> Link:
    with store.writing() as target:
        had = target.head
        theirs = source.scalar(select(chain.c.hash).filter_by(entry=had.entry))
        if had != START and theirs != had.hash:
            raise refusals.NOT_EMPTY.error(str(store))
        if had != head_of(source):
            _copy(source, target.connection, had)
    return had


def _copy(source: Connection, target: Connection, after: Link) -> None:
    for table in (chain, *HISTORY.values()):
        for rows in in_order(source, table, after.entry):
            target.execute(insert(table), list(map(dict, rows)))
    for table in REPLACEABLE:
        target.execute(delete(table))
        for some in (
            source.execute(select(table)).mappings().partitions(4 if table is uploads else 2000)
        ):
            target.execute(insert(table), list(map(dict, some)))
