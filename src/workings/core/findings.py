"""Findings: what a person should know about an answer. A finding withholds nothing."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum


class Level(StrEnum):
    ATTENTION = "attention"  # the answer may be wrong, or a source is
    NOTICE = "notice"  # how something was treated


@dataclass(frozen=True, slots=True)
class Instance:
    where: str
    text: str


@dataclass(frozen=True)
class Finding:
    """One cause, however often it occurs."""

    code: str
    message: str
    level: Level = Level.ATTENTION
    count: int = 1
    worth: Decimal | None = None  # in the unit of the result's main figure
    instances: tuple[Instance, ...] = ()  # largest first; `rows` is complete where this is not
    rows: tuple[str, ...] = ()  # for each source, its lines as ranges

    @property
    def where(self) -> str:
        return self.instances[0].where if self.instances else ""
