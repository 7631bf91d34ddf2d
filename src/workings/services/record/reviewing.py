"""The open questions of a project, in the order that a person should take them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection

from workings.core.choices import Question, Worth
from workings.core.decisions import Act, Item
from workings.core.results import Run
from workings.records import runs
from workings.records.changes import Change
from workings.records.runs import Filter, Listed
from workings.records.store import Store
from workings.services import registry
from workings.services.projects import Project
from workings.services.record import deciding, loading
from workings.services.record.proposals import Proposal


@dataclass(frozen=True)
class Asked:
    run: Listed
    question: Question

    @property
    def name(self) -> tuple[str, str, str]:
        """The same in a week's run and in its month's."""
        return self.run.calculator, self.run.subject, self.question.key


@dataclass(frozen=True)
class Group:
    """Questions that one answer settles, the weightiest first."""

    members: Sequence[Asked]

    @property
    def first(self) -> Asked:
        return self.members[0]

    @property
    def worth(self) -> Worth:
        worths = [asked.question.worth for asked in self.members]
        changes = [worth.change for worth in worths if worth.change is not None]
        verdicts = dict.fromkeys(verdict for worth in worths for verdict in worth.verdicts)
        return Worth(sum(changes, Decimal()) if changes else None, tuple(verdicts))


class Review:
    """Of the whole project, or of one run's series. It follows each decision as it is made."""

    def __init__(self, project: Project, only: Listed | None = None, words: str = "") -> None:
        self._project = project.called(only.project) if only else project
        self._only, self._words = only, words

    def groups(self) -> list[Group]:
        """Those that could change a verdict come first, and then those that are worth most."""
        once: dict[object, Asked] = {}
        for asked in sorted(self._asked(), key=lambda asked: asked.question.worth.rank):
            once.setdefault(asked.name, asked)
        alike = defaultdict(list)
        for asked in once.values():
            options = tuple(option.name for option in asked.question.options)
            alike[
                asked.run.calculator, asked.run.unit, asked.question.alike or asked.name, options
            ].append(asked)
        return sorted(map(Group, alike.values()), key=lambda group: group.worth.rank)

    def item(self, asked: Asked) -> Item:
        with self._project.store.reading() as connection:
            case = loading.case_of(connection, asked.run)
        return next(registry.calculator(asked.run.calculator).items(case, [asked.question.key]))

    def harmless(self) -> list[Asked]:
        """Questions that cannot change a verdict, however they are answered together."""
        every, store = self._asked(), self._project.store
        harmful = {it.name for it in every if it.question.key not in _harmless(store, it.run)}
        return list({asked.name: asked for asked in every if asked.name not in harmful}.values())

    def answer(
        self,
        members: Sequence[Asked],
        act: Act,
        *,
        option: str = "",
        value: str = "",
        reason: str = "",
    ) -> list[Change]:
        proposals = [(a.run, Proposal(act, a.question.key, option, value)) for a in members]
        return deciding.decide(self._project, proposals, reason)

    def _asked(self) -> list[Asked]:
        wanted = Filter(
            project=self._project.name, words=self._words, only_current=True, only_open=True
        )
        with self._project.store.reading() as connection:
            if self._only:
                current = [
                    runs.current(connection, self._only.project, self._only.series) or self._only
                ]
            else:
                current = list(runs.listed(connection, wanted))
        store = self._project.store
        return [Asked(run, question) for run in current for question in _questions(store, run)]


@lru_cache(maxsize=4096)
def _questions(store: Store, run: Listed) -> Sequence[Question]:
    with store.reading() as connection:
        return loading.result_of(connection, run).questions


@lru_cache(maxsize=4096)
def _harmless(store: Store, listed: Listed) -> frozenset[str]:
    """As many as can be, from the smallest up. Without a verdict, nothing says what is harmless."""
    if listed.verdict is None:
        return frozenset()
    with store.reading() as connection:
        run, calculator = loading.run_of(connection, listed), registry.calculator(listed.calculator)
    questions = sorted(run.result.questions, key=lambda question: question.worth.rank, reverse=True)
    keys = [q.key for q in questions if not q.worth.verdicts and q.worth.change is not None]
    count = bisect_left(
        range(len(keys)), True, key=lambda n: not calculator.is_harmless(run, keys[: n + 1])
    )
    return frozenset(keys[:count])


def lessons(project: Project) -> Mapping[str, bytes]:
    """Files from which a reader could learn what was decided in the project."""
    files: dict[str, bytes] = {}
    with project.store.reading() as connection:
        for name in registry.names():
            current = runs.listed(
                connection, Filter(project=project.name, calculator=name, only_current=True)
            )
            files |= registry.calculator(name).lessons(_decided(connection, current))
    return files


def _decided(connection: Connection, current: Sequence[Listed]) -> Iterator[Run[Any]]:
    for run in current:
        if loading.json_at(connection, run.json_blob)["decisions"]:
            yield loading.run_of(connection, run)
