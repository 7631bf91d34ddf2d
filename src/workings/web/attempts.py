"""Limits on guessing passwords. They are counted in memory, by each server."""

import threading
import time
from collections.abc import Callable

from workings.services.workbench import refusals

MINUTES = 15
# One guesser is stopped long before the account's owner, elsewhere, would be.
MOST_FOR_BOTH, MOST_FROM_AN_ADDRESS, MOST_FOR_A_NAME = 5, 50, 100


class Attempts:
    def __init__(self) -> None:
        self._made: list[tuple[float, str, str]] = []
        self._lock = threading.Lock()

    def tried(self, name: str, address: str, is_right: Callable[[], bool]) -> bool:
        """A try is counted before it is checked, so that many at once gain nothing."""
        with self._lock:
            now = time.monotonic()
            self._made = [it for it in self._made if it[0] > now - 60 * MINUTES]
            counts = {
                MOST_FOR_BOTH: sum(it[1:] == (name, address) for it in self._made),
                MOST_FROM_AN_ADDRESS: sum(it[2] == address for it in self._made),
                MOST_FOR_A_NAME: sum(it[1] == name for it in self._made),
            }
            if any(count >= most for most, count in counts.items()):
                raise refusals.TOO_MANY_TRIES.error("", minutes=MINUTES)
            self._made.append((now, name, address))
        if not is_right():
            return False
        with self._lock:
            self._made = [it for it in self._made if it[1:] != (name, address)]
        return True
