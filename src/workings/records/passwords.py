"""Passwords, kept only as Argon2id hashes."""

import threading
import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from workings.records import refusals

SHORTEST, LONGEST = 12, 1024
_HASHER = PasswordHasher()  # RFC 9106's second recommended option
_AT_ONCE = threading.Semaphore(2)  # each takes 64 MB


def hashed(password: str) -> str:
    if not SHORTEST <= len(password) <= LONGEST:
        raise refusals.BAD_PASSWORD.error("", least=SHORTEST, most=f"{LONGEST:,}")
    with _AT_ONCE:
        return _HASHER.hash(_typed(password))


def matches(hash: str | None, password: str) -> bool:
    """It takes as long with no hash, so that time does not tell which accounts exist."""
    try:
        with _AT_ONCE:
            return _HASHER.verify(hash or _decoy(), _typed(password)) and bool(hash)
    except VerificationError:
        return False


@cache
def _decoy() -> str:
    return _HASHER.hash("")


def _typed(password: str) -> bytes:
    """Keyboards differ in how they send an accent."""
    return unicodedata.normalize("NFKC", password).encode("utf-8", "replace")
