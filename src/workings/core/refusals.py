"""Saying no, by name: what is refused, why, and what would mend it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from types import ModuleType
from typing import Self, TypeVar

from workings.core.sources import Span

T = TypeVar("T")


class Kind(StrEnum):
    STRUCTURAL = "structural"  # never waivable
    POLICY = "policy"  # waivable with a reason
    EVIDENCE = "evidence"  # waivable by an attestation


@dataclass(frozen=True)
class Ask:
    """A refusal that one answer would lift: the request's field, and what it could be."""

    field: str
    options: tuple[str, ...]
    key: str = ""  # for a field of KEY=VALUE pairs

    def typed(self, answer: str) -> str:
        return f"{self.key}={answer}" if self.key else answer


@dataclass(frozen=True, kw_only=True)
class Refusal:
    """Declared once with `{placeholders}`, and filled in by `at` where it happens."""

    code: str
    kind: Kind = Kind.STRUCTURAL
    what: str
    why: str
    remedy: str
    default: str = ""  # the default that holds a policy's threshold
    attestation: str = ""  # what a waiver of missing evidence must say
    where: str = ""
    worth: str = ""  # what resolving it would give
    ask: Ask | None = None

    def __post_init__(self) -> None:
        if not ("." in self.code and self.what and self.why and self.remedy):
            raise ValueError(f"Refusal {self.code} needs a dotted code, what, why and a remedy.")
        if bool(self.default) != (self.kind is Kind.POLICY):
            raise ValueError(f"Refusal {self.code}: a policy, and only a policy, names a default.")
        if bool(self.attestation) != (self.kind is Kind.EVIDENCE):
            raise ValueError(f"Refusal {self.code}: evidence, and only evidence, is attested.")

    def at(self, where: Span | str, *, ask: Ask | None = None, **facts: object) -> Self:
        return replace(
            self,
            where=str(where),
            ask=ask,
            what=self.what.format_map(facts),
            why=self.why.format_map(facts),
            remedy=self.remedy.format_map(facts),
        )

    def error(
        self, where: Span | str, *, ask: Ask | None = None, **facts: object
    ) -> "RefusedError":
        return RefusedError(self.at(where, ask=ask, **facts))

    def __str__(self) -> str:
        place = f"{self.where}: " if self.where else ""
        return f"{place}{self.what} {self.why} {self.remedy} [{self.code}]"


class RefusedError(Exception):
    """An input that cannot be used, with every reason found."""

    def __init__(self, *refusals: Refusal) -> None:
        super().__init__(*refusals)
        self.refusals = refusals

    def __str__(self) -> str:
        return "\n".join(map(str, self.refusals))


def gathered(items: Iterable[T]) -> list[T | Refusal]:
    """The items, and then the refusals of the error that cut them short, if one did."""
    found: list[T | Refusal] = []
    try:
        found.extend(items)
    except RefusedError as error:
        found += error.refusals
    return found


def declared(kind: type[T], *modules: ModuleType) -> tuple[T, ...]:
    """The refusals or defaults that some modules declare, for the reference."""
    return tuple(v for module in modules for v in vars(module).values() if isinstance(v, kind))
