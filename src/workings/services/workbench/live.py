"""The answer to a form as it stands. Nothing is saved."""

from dataclasses import dataclass

from workings.core import wire
from workings.core.documents import Document, Language, Medium
from workings.core.ports import QUIET
from workings.core.refusals import Refusal
from workings.language.narration import Narration
from workings.services import narrating
from workings.services.filed import Filed
from workings.services.options import OptionError, request_of
from workings.services.projects import Project
from workings.services.record.archiving import ProjectArchive
from workings.services.reporting import document_of
from workings.services.workbench import refusals
from workings.services.workbench.drafting import Editor


@dataclass(frozen=True)
class Live:
    refused: tuple[Refusal, ...] = ()
    document: Document | None = None
    told: Narration | None = None


def live(project: Project, editor: Editor, language: Language) -> Live:
    if not (
        editor.workbench.is_live
        and editor.draft.verb == editor.calculator.verb
        and editor.options.get("sources")
    ):
        return Live()
    try:
        request = request_of(editor.request_type, editor.with_sources())
    except OptionError as error:
        return Live(
            tuple(refusals.BAD_REQUEST.at(field, cause=cause) for field, cause in error.faults)
        )
    batch = ProjectArchive(project, editor.calculator, QUIET).batch(request)
    if not batch.runs:
        return Live(tuple(batch.refused))
    told = narrating.narrated(Filed.of(wire.as_data(batch.results[0])), language)
    return Live(tuple(batch.refused), document_of(batch, Medium.PAGE), told)
