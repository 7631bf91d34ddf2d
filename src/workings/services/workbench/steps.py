"""Takes a draft one step: a look at its files, a preview, or the calculation itself."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from workings.core import wire
from workings.core.documents import Language, Medium
from workings.core.fingerprints import fingerprint
from workings.core.ports import Ports
from workings.core.refusals import Refusal, RefusedError
from workings.core.requests import Request
from workings.core.text import folded
from workings.core.workbench import Preview
from workings.records import blobs, drafts
from workings.records.drafts import Draft, State, Step
from workings.reports import html_page
from workings.services.acting import perform_in
from workings.services.options import OptionError, request_of
from workings.services.projects import Project
from workings.services.record import requests
from workings.services.record.archiving import ProjectArchive
from workings.services.workbench import fields, refusals
from workings.services.workbench.drafting import Editor, Outcome
from workings.services.workbench.speaking import worded


def taken(project: Project, draft: Draft, ports: Ports) -> Draft:
    """Taking a step twice does no harm: the same work has the same id."""
    notices: list[str] = []
    stepper = _Stepper(project, Editor(project, draft), replace(ports, notice=notices.append))
    try:
        outcome = stepper.outcome()
    except OptionError as error:
        outcome = replace(Outcome.of(draft), faults=tuple(error.faults))
    return replace(
        draft,
        options=stepper.editor.options,
        outcome=wire.plain(replace(outcome, notices=tuple(dict.fromkeys(notices)))),
        state=State.DONE if outcome.runs or outcome.issued else State.EDITING,
    )


class _Stepper:
    def __init__(self, project: Project, editor: Editor, ports: Ports) -> None:
        self.editor, self._project = editor, project
        self._archive = ProjectArchive(project, editor.calculator, ports)
        self._whose = {"project": project.name, "calculator": editor.calculator.name}

    def outcome(self) -> Outcome:
        editor, looked = self.editor, self._looked()
        is_first_sight = bool(looked.layout) and looked.layout != editor.outcome.layout
        if (
            is_first_sight
            and not editor.outcome.is_reopened
            and (known := self._recalled(looked.layout))
        ):
            editor.options = known | editor.options
            looked = replace(self._looked(), recalled=True)
        action = fields.actions_of(editor.calculator).get(editor.draft.verb)
        # Files that have no columns to check, and leave nothing open, need no second press.
        is_plain = not (looked.previews or looked.refusals or action)
        if editor.draft.step is Step.CHECK or (editor.draft.step is Step.LOOK and not is_plain):
            return looked
        try:
            done = self._acted(looked) if action else self._calculated(looked)
        except RefusedError as error:
            return replace(looked, refusals=error.refusals)
        if done.runs or done.issued:
            self._remember(done.layout)
        return done

    def _request(self, **more: Any) -> Request:
        return request_of(self.editor.request_type, self.editor.with_sources() | more)

    def _looked(self) -> Outcome:
        calculator, request = self.editor.calculator, self._request()
        previews: list[Preview] = []
        refused: list[Refusal] = []
        for source in self._archive.ports.progress(calculator.sources(request), "Reading"):
            try:
                extract = calculator.extract(source, request)
            except RefusedError as error:
                extract = None
                refused += error.refusals
            previews += self.editor.workbench.previews(source, request, extract)
        layouts = {tuple(map(folded, it.headings)): it for it in reversed(previews)}
        layout = fingerprint(sorted(layouts))[:32] if layouts else ""
        is_recalled = self.editor.outcome.recalled and layout == self.editor.outcome.layout
        return Outcome(
            previews=tuple(reversed(layouts.values())),
            refusals=tuple(dict.fromkeys(refused)),
            layout=layout,
            recalled=is_recalled,
            is_reopened=self.editor.outcome.is_reopened,
        )

    def _calculated(self, looked: Outcome) -> Outcome:
        is_wary = self.editor.draft.step is not Step.ANYWAY
        if self.editor.draft.step is Step.PREVIEW or (is_wary and looked.questions):
            return looked
        request = self._request()
        runs, refused = self._archive.calculate(request)
        outcome = replace(looked, refusals=tuple(refused))
        if not runs or (is_wary and refused):
            return replace(outcome, is_partial=bool(runs))
        return replace(
            outcome, runs=tuple(run.result.id for run in self._archive.record(request, runs, ""))
        )

    def _acted(self, looked: Outcome) -> Outcome:
        action = fields.actions_of(self.editor.calculator)[self.editor.draft.verb]
        seen, is_preview = self.editor.outcome.data, self.editor.draft.step is Step.PREVIEW
        done = (
            perform_in(self._archive, action, self._request(**{fields.PREVIEW: True}))
            if is_preview or seen
            else None
        )
        if (
            done
            and not (is_preview or done.issued)
            and done.printable.datum["data"] != seen["data"]
        ):
            done = replace(done, refused=[refusals.CHANGED_SINCE])
        elif done is None or not is_preview:
            done = perform_in(self._archive, action, self._request())
        if done.issued:
            return replace(looked, refusals=(), issued=done.issued.id)
        documents = {it: worded(done.printable.document(Medium.SCREEN), it) for it in Language}
        report = {str(language): html_page.sections(it) for language, it in documents.items()}
        return replace(
            looked, refusals=tuple(done.refused), report=report, data=done.printable.datum
        )

    def _kinds(self, layout: str) -> dict[str, Sequence[str]]:
        """The fields that are remembered for these files, by the key that they are kept under."""
        workbench = self.editor.workbench
        files = (file["file"] for field, file in self.editor.files() if field == "sources")
        names = sorted({re.sub(r"\d+", "", folded(name)) for name in files})
        return {layout: workbench.of_a_layout, fingerprint(layout, names)[:32]: workbench.of_a_name}

    def _recalled(self, layout: str) -> dict[str, Any]:
        known: dict[str, Any] = {}
        with self._project.store.reading() as connection:
            for key in self._kinds(layout):
                known |= drafts.recalled(connection, **self._whose, key=key)
        return {name: value for name, value in known.items() if name in self.editor.fields}

    def _remember(self, layout: str) -> None:
        workbench, options = self.editor.workbench, self.editor.options
        with self._project.store.writing() as chain:
            for key, names in {**self._kinds(layout), "": workbench.of_a_project}.items():
                its = {name: options[name] for name in names if name in options}
                # Its files must be in the record, since an upload is not kept for long.
                files = requests.files_in(its)
                if (its or key) and all(blobs.has(chain.connection, digest) for digest in files):
                    drafts.remember(chain.connection, its, **self._whose, key=key)
