"""Ids as people type them: `cp3` is CP-03."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from workings.calculators.incident import refusals
from workings.core.refusals import Refusal
from workings.core.text import folded, listed, quoted


def _loosely(id: str) -> str:
    return re.sub(r"(?<!\d)0+(?=\d)", "", folded(id)).replace(" ", "")


class Names:
    def __init__(self, ids: Iterable[str]) -> None:
        self._exact = {folded(id): id for id in ids}
        self._loose: dict[str, list[str]] = {}
        for id in self._exact.values():
            self._loose.setdefault(_loosely(id), []).append(id)

    def get(self, typed: str) -> str | None:
        loose = self._loose.get(_loosely(typed), [])
        return self._exact.get(folded(typed)) or (loose[0] if len(loose) == 1 else None)

    def all_of(self, typed: Iterable[str], where: str, problems: list[Refusal]) -> tuple[str, ...]:
        found = {it: self.get(it) for it in typed}
        for name in (name for name, id in found.items() if id is None):
            close = get_close_matches(folded(name)[:80], self._exact, 3, 0)
            nearest = listed(quoted(self._exact[it]) for it in close)
            problems.append(refusals.UNKNOWN_ID.at(where, id=quoted(name), nearest=nearest))
        return tuple(dict.fromkeys(filter(None, found.values())))
