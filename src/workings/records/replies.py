"""Models' replies, by a hash of what was asked. The prompt itself is not kept."""

from datetime import UTC, datetime

from sqlalchemy import delete, insert, select

from workings.records.chain import storable
from workings.records.store import Store
from workings.records.tables import replies


class Replies:
    def __init__(self, store: Store) -> None:
        self._store = store

    def get(self, key: str) -> str | None:
        with self._store.reading() as connection:
            reply: str | None = connection.scalar(
                select(replies.c.reply).where(replies.c.key == key)
            )
        return reply

    def put(self, key: str, model: str, reply: str) -> None:
        row = {"key": key, "at": datetime.now(UTC), "model": model, "reply": storable(reply)}
        with self._store.writing() as chain:
            chain.connection.execute(delete(replies).where(replies.c.key == key))
            chain.connection.execute(insert(replies).values(row))
