"""Findings: what a person should know about an answer. A finding withholds nothing."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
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
    # These name files, and renaming a file changes no result's id.
    instances: tuple[Instance, ...] = field(default=(), compare=False)  # the largest, in order
    rows: tuple[str, ...] = field(default=(), compare=False)  # all, as ranges for each source

    @property
    def where(self) -> str:
        return self.instances[0].where if self.instances else ""


def merged(findings: Iterable[Finding]) -> list[Finding]:
    """One finding for each cause, from those of many files or periods."""
    causes: dict[tuple[str, str], list[Finding]] = {}
    for finding in findings:
        causes.setdefault((finding.code, finding.message), []).append(finding)
    return [
        replace(
            alike[0],
            count=sum(finding.count for finding in alike),
            worth=sum(worths, Decimal())
            if (worths := [f.worth for f in alike if f.worth is not None])
            else None,
            instances=tuple(instance for finding in alike for instance in finding.instances),
            rows=tuple(rows for finding in alike for rows in finding.rows),
        )
        for alike in causes.values()
    ]
