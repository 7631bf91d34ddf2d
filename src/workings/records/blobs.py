"""Files, cases and results, each kept once, compressed, under its SHA-256."""

import hashlib
from dataclasses import dataclass

import zstandard
from sqlalchemy import Connection, bindparam, select

from workings.records import refusals
from workings.records.chain import Chain
from workings.records.tables import blobs

_ENTRY = select(blobs.c.entry).where(blobs.c.digest == bindparam("digest"))


@dataclass(frozen=True)
class Blob:
    """Ready to be stored. Making one takes time, so it is done before the store is locked."""

    digest: str
    size: int
    data: bytes

    @classmethod
    def of(cls, content: bytes) -> "Blob":
        return cls(
            hashlib.sha256(content).hexdigest(), len(content), zstandard.compress(content, 1)
        )


def put(chain: Chain, blob: Blob) -> str:
    if not has(chain.connection, blob.digest):
        chain.append(blobs, **vars(blob))
    return blob.digest


def has(connection: Connection, digest: str) -> bool:
    return connection.scalar(_ENTRY, {"digest": digest}) is not None


def get(connection: Connection, digest: str) -> bytes:
    content = content_of(connection.scalar(select(blobs.c.data).filter_by(digest=digest)), digest)
    if content is None:
        raise refusals.DAMAGED.error("", fault=f"the file {digest[:12]} is missing or was changed")
    return content


def content_of(data: bytes | None, digest: str) -> bytes | None:
    """None unless it is what the digest says."""
    try:
        content = zstandard.decompress(data or b"")
    except (zstandard.ZstdError, MemoryError, TypeError):
        return None
    return content if hashlib.sha256(content).hexdigest() == digest else None
