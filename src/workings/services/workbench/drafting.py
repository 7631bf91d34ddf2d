"""A calculation that is being set up: its files, its settings, and what is still open."""

import json
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

from pydantic import TypeAdapter

from workings.core import wire
from workings.core.calculator import AnyCalculator
from workings.core.fingerprints import fingerprint
from workings.core.refusals import Ask, Refusal
from workings.core.sources import Source
from workings.core.workbench import Form, Offers, Preview, Row
from workings.records import drafts
from workings.records.drafts import Draft, State, Step
from workings.services import registry
from workings.services.options import OptionError, answered, request_of
from workings.services.projects import Project
from workings.services.record import requests
from workings.services.workbench import fields, refusals
from workings.services.workbench.fields import Kind, Sent

MOST_FILES = 200


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What the last step came to."""

    faults: tuple[tuple[str, str], ...] = ()  # of the settings: each one's field and cause
    previews: tuple[Preview, ...] = ()
    refusals: tuple[Refusal, ...] = ()
    is_partial: bool = False  # there would be a result without what was refused
    notices: tuple[str, ...] = ()
    layout: str = ""  # names the headings of its files
    recalled: bool = False  # how to read them came from the last time
    is_reopened: bool = False  # it came with all its settings, so none is recalled
    report: Mapping[str, str] = field(default_factory=dict)  # a preview's HTML, by language
    data: Any = None  # and as JSON holds it
    runs: tuple[str, ...] = ()
    issued: str = ""

    @classmethod
    def of(cls, draft: Draft) -> "Outcome":
        return _adapter().validate_python(draft.outcome)

    @property
    def questions(self) -> list[Refusal]:
        return list({refusal.ask: refusal for refusal in self.refusals if refusal.ask}.values())


@cache
def _adapter() -> TypeAdapter[Outcome]:
    return TypeAdapter(Outcome)


def begun(
    project: Project, calculator: AnyCalculator, verb: str, options: Mapping[str, Any] | None = None
) -> "Editor":
    """With `options`, which may hold sources, or else with what the project remembers."""
    draft = Draft(
        id=secrets.token_hex(12),
        project=project.name,
        calculator=calculator.name,
        verb=verb,
        author=project.author,
    )
    editor = Editor(project, draft)
    editor.outcome = Outcome(is_reopened=options is not None)
    if options is None:
        with project.store.reading() as connection:
            options = drafts.recalled(
                connection, project=project.name, calculator=calculator.name, key=""
            )
    for name, value in options.items():
        if name in editor.fields:
            editor.put(name, value)
    return editor


def has_remembered_files(project: Project, calculator: AnyCalculator) -> bool:
    with project.store.reading() as connection:
        options = drafts.recalled(
            connection, project=project.name, calculator=calculator.name, key=""
        )
    return "sources" in options


def opened(project: Project, id: str) -> Draft:
    with project.store.reading() as connection:
        found = drafts.found(connection, id=id, project=project.name)
    if not found:
        raise refusals.NOT_FOUND.error("")
    return found[0]


def unfinished(project: Project) -> list[Draft]:
    with project.store.reading() as connection:
        return [
            it
            for it in drafts.found(connection, 30, project=project.name)
            if it.state is not State.DONE
        ][:5]


def discard(project: Project, id: str) -> None:
    draft = opened(project, id)
    with project.store.writing() as chain:
        drafts.discard(chain.connection, draft.id)


class Editor:
    def __init__(self, project: Project, draft: Draft) -> None:
        self._project, self.draft, self.outcome = project, draft, Outcome.of(draft)
        self.calculator = registry.calculator(draft.calculator)
        self.workbench = self.calculator.workbench()
        self.request_type = fields.request_type_of(self.calculator, draft.verb)
        self.fields = fields.fields_of(self.request_type)
        self.options = dict(draft.options)
        self._new: dict[str, Source] = {}

    @property
    def version(self) -> str:
        return fingerprint(json.dumps(self.draft.options, sort_keys=True))[:16]

    def files(self) -> list[tuple[str, dict[str, str]]]:
        """Each one's field, and its name and hash."""
        held = (
            (n, v)
            for n, v in self.options.items()
            if n in self.fields and self.fields[n].kind is Kind.FILE
        )
        return [
            (name, it)
            for name, value in held
            for it in (value if isinstance(value, list) else [value])
        ]

    def content(self, digest: str) -> bytes:
        if digest in self._new:
            return self._new[digest].data
        with self._project.store.reading() as connection:
            return drafts.content(connection, self.draft, digest)

    def with_sources(self, content: Callable[[str], bytes] | None = None) -> dict[str, Any]:
        return fields.with_the_servers(
            self.request_type, requests.with_sources(self.options, content or self.content)
        )

    def rows_in(self, form: Form) -> Sequence[Row] | None:
        return form.read(self._file(form))

    @cached_property
    def offers(self) -> Offers:
        return self.workbench.offers(self.with_sources()) if self.workbench.offers else Offers()

    def _file(self, form: Form) -> Source | None:
        held = next((file for name, file in self.files() if name == form.field), None)
        return Source(held["file"], self.content(held["sha256"])) if held else None

    def put(self, name: str, value: Any) -> None:
        def kept(item: Any) -> Any:
            if not isinstance(item, Source):
                return item
            self._new[item.digest] = item
            return requests.reference_to(item)

        if isinstance(value, Mapping) and self.fields[name].many:  # as Python gave it
            value = [f"{key}={item}" for key, item in value.items()]
        if value is None or value is False or value == []:
            self.options.pop(name, None)
        else:
            self.options[name] = list(map(kept, value)) if isinstance(value, list) else kept(value)

    def take(self, sent: Sent) -> None:
        """Whatever the form has replaces what was there, and the rest is kept."""
        said = {name: part for name, part in sent if isinstance(part, str)}
        # What someone else has filled in since this form was shown is not emptied by it.
        is_stale = said.get("seen", self.version) != self.version
        for name, value in fields.texts_in(sent, self.fields).items():
            if value is not None or not is_stale:
                self.put(name, value)
        for form in (form for form in self.workbench.forms if f"form.{form.name}" in said):
            self._fill(form, said)
        for ask, answer in (*self._roles(said), *self._answers(said)):
            self.options = answered(self.request_type, self.options, ask, answer)
        self._place_files(said, fields.files_in(sent, self.fields, self.calculator))

    def _fill(self, form: Form, said: Mapping[str, str]) -> None:
        def filled(rows: Iterator[Row]) -> list[Row]:
            whole = (
                {entry.name: row.get(entry.name, "").strip() for entry in form.entries}
                for row in rows
            )
            first = bool(self.offers.rows.get(form.name))  # a name alone was offered, not typed
            return [row for row in whole if any([*row.values()][first:])]

        typed: dict[str, dict[str, str]] = {}
        for name, text in said.items():
            if name.startswith(f"form.{form.name}."):
                number, _, entry = name.removeprefix(f"form.{form.name}.").partition(".")
                typed.setdefault(number, {})[entry] = text
        was, rows = self.rows_in(form), filled(iter(typed.values()))
        if was is not None and filled(iter(was)) != rows:
            written, held = form.write(self._file(form), rows), self.options.get(form.field, [])
            self.put(
                form.field,
                [*filter(None, [written]), *held[1:]] if self.fields[form.field].many else written,
            )

    def _roles(self, said: Mapping[str, str]) -> Iterator[tuple[Ask, str]]:
        """Of the columns that a person has taken for something else. Any given up go first."""
        roles = self.workbench.roles
        changes = [
            (heading, preview.taken.get(heading, ""), role)
            for table, preview in enumerate(self.outcome.previews)
            for column, heading in enumerate(preview.headings)
            if (role := said.get(f"role.{table}.{column}"))
            not in (None, preview.taken.get(heading, ""))
        ]
        if roles:
            yield from ((Ask(roles.field, (), was), roles.unused) for _, was, _ in changes if was)
            yield from ((Ask(roles.field, (), now), heading) for heading, _, now in changes if now)

    def _answers(self, said: Mapping[str, str]) -> Iterator[tuple[Ask, str]]:
        for number, question in enumerate(self.outcome.questions):
            if question.ask and (answer := said.get(f"answer.{number}")):
                yield question.ask, answer

    def _place_files(self, said: Mapping[str, str], added: Sequence[tuple[str, Source]]) -> None:
        """`use.HASH` moves a file to another field, or with nothing removes it."""
        held = self.files()
        moved = [(said.get(f"use.{file['sha256']}", name), name, file) for name, file in held]
        placed: list[tuple[str, Any]] = [
            (now, file) for now, was, file in sorted(moved, key=lambda it: it[0] != it[1])
        ]
        names = {source.name for _, source in added}  # a corrected file replaces its namesake
        placed = [(name, file) for name, file in placed if file["file"] not in names] + list(added)
        if len(placed) > MOST_FILES:
            raise refusals.TOO_LARGE.error("", limit=f"{MOST_FILES} files")
        for name, its in self.fields.items():
            if its.kind is Kind.FILE:
                files = [file for to, file in placed if to == name]
                self.put(name, files if its.many else next(reversed(files), None))

    def saved(self, step: Step | None) -> Draft:
        """And queued for the step, unless a setting is wrong. Nothing that was typed is lost."""
        outcome = replace(self.outcome, faults=(), report={}, runs=(), issued="")
        try:
            request_of(self.request_type, self.with_sources(lambda _digest: b""))
        except OptionError as error:
            outcome = replace(outcome, faults=tuple(error.faults))
        draft = replace(
            self.draft,
            author=self._project.author,
            options=self.options,
            outcome=wire.plain(outcome),
            state=State.QUEUED if step and not outcome.faults else State.EDITING,
            step=step or Step.LOOK,
            doing="",
            percent=0,
            attempts=0,
        )
        with self._project.store.writing() as chain:
            if any(it.is_busy for it in drafts.found(chain.connection, id=draft.id)):
                raise refusals.STILL_WORKING.error("")
            return drafts.save(chain, draft, self._new.values())
