"""From files to an answer."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Query, Request, Response

from workings.core import wire
from workings.core.documents import Language, Medium
from workings.records.accounts import Role
from workings.records.drafts import Draft, State, Step
from workings.records.runs import Filter, Listed
from workings.services import narrating, registry
from workings.services.languages import in_language
from workings.services.projects import DEMO, Project
from workings.services.record import listings, loading
from workings.services.reporting import Format, printable
from workings.services.running import Batch
from workings.services.starters import starter_request
from workings.services.workbench import drafting, fields, opening, refusals, reopening
from workings.services.workbench.drafting import Editor, Outcome
from workings.services.workbench.live import live
from workings.web.access import (
    OneRun,
    Someone,
    ToChange,
    ToView,
)
from workings.web.rendering import (
    as_json,
    download,
    language_of,
    page,
    see,
)
from workings.web.site import Here, Site
from workings.web.uploads import DESCRIBED, Uploaded
from workings.web.values import PlausibleDay

api = APIRouter(prefix="/api/projects/{project}")
pages = APIRouter(prefix="/projects/{project}")
_PATIENCE = 2.0  # seconds for which a page waits, before it shows progress instead
_LATEST = 8
_Wait = Annotated[float, Query(ge=0, le=60, description="Seconds to wait for the step to finish.")]


def _begun(project: Project, calculator: str, verb: str | None, sent: fields.Sent) -> Editor:
    found = registry.calculator(calculator)
    if verb not in (None, found.verb, *fields.actions_of(found)):
        raise refusals.NOT_FOUND.error("")
    editor = drafting.begun(project, found, verb or found.verb)
    editor.take(sent)
    return editor


def _edited(project: Project, id: str, sent: fields.Sent) -> Editor:
    editor = Editor(project, drafting.opened(project, id))
    editor.take(sent)
    return editor


def _data(draft: Draft, status: int = 200) -> Response:
    said = ("id", "calculator", "verb", "state", "step", "doing", "percent", "options")
    outcome = wire.plain(Outcome.of(draft))
    told = (
        "faults",
        "previews",
        "refusals",
        "is_partial",
        "notices",
        "recalled",
        "runs",
        "issued",
        "data",
    )
    return as_json(
        {name: getattr(draft, name) for name in said} | {name: outcome[name] for name in told},
        status,
    )


@api.post("/drafts", status_code=201, openapi_extra=DESCRIBED)
def begin_draft(
    project: ToChange,
    calculator: str,
    sent: Uploaded,
    site: Here,
    verb: str | None = None,
    step: Step = Step.CALCULATE,
    wait: _Wait = 0,
) -> Response:
    """Calculates and records in the background. Ask again until it is `done` or `editing`."""
    return _data(site.worker.wake(_begun(project, calculator, verb, sent).saved(step), wait), 201)


@api.get("/drafts")
def list_drafts(project: ToChange) -> list[str]:
    """The ids of the latest that are unfinished."""
    return [draft.id for draft in drafting.unfinished(project)]


@api.get("/drafts/{draft}")
def get_draft(project: ToChange, draft: str) -> Response:
    return _data(drafting.opened(project, draft))


@api.post("/drafts/{draft}", openapi_extra=DESCRIBED)
def edit_draft(
    project: ToChange,
    draft: str,
    sent: Uploaded,
    site: Here,
    step: Step = Step.CALCULATE,
    wait: _Wait = 0,
) -> Response:
    """What is sent replaces what was there. An empty `use.SHA256` removes a file."""
    return _data(site.worker.wake(_edited(project, draft, sent).saved(step), wait))


@api.delete("/drafts/{draft}", status_code=204)
def discard_draft(project: ToChange, draft: str) -> None:
    drafting.discard(project, draft)


@api.get("/drafts/{draft}/report")
def download_all_periods(
    project: ToChange, draft: str, format: Format = Format.HTML, lang: Language = Language.ENGLISH
) -> Response:
    batch = _batch(project, drafting.opened(project, draft))
    return download(in_language(printable(batch), lang).as_(format), batch.calculator.name, format)


@api.post("/runs/{id}/draft", status_code=201)
def draft_from_a_run(project: ToChange, run: OneRun) -> Response:
    """With the files and settings that it was made from."""
    return _data(reopening.from_a_run(project, run).saved(None), 201)


@api.post("/closings", status_code=201)
def draft_a_closing(project: ToChange, calculator: str, month: PlausibleDay) -> Response:
    """With the files and counts of the runs in the month that holds this day."""
    return _data(
        reopening.to_close(project, registry.calculator(calculator), month).saved(None), 201
    )


def _current(project: Project, draft: Draft) -> list[Listed]:
    """Its runs as they now stand: decisions may have replaced them."""
    its = (
        loading.current_of(project, loading.run_named(project, id)) for id in Outcome.of(draft).runs
    )
    return list(its)


def _batch(project: Project, draft: Draft) -> Batch:
    runs = [opening.run_of(project.store, run) for run in _current(project, draft)]
    if not runs:
        raise refusals.NOT_FOUND.error("")
    return Batch(registry.calculator(draft.calculator), runs, Outcome.of(draft).refusals)


def _shown(site: Site, editor: Editor, step: Step) -> Response:
    draft = site.worker.wake(editor.saved(step), _PATIENCE)
    return see("projects", draft.project, "drafts", draft.id)


@pages.get("")
def start_page(request: Request, project: ToView, person: Someone) -> Response:
    calculators = registry.calculators()
    return page(
        request,
        "start.html",
        calculators=calculators,
        saved=[it.name for it in calculators if drafting.has_remembered_files(project, it)],
        has_examples=person.may(Role.ANALYST, DEMO),
        takes_files=person.may(Role.ANALYST, project.name) and project.name != DEMO,
        unfinished=[Editor(project, it) for it in drafting.unfinished(project)]
        if person.may(Role.ANALYST, project.name)
        else [],
        latest=listings.runs_in(project, Filter(project=project.name, only_current=True), _LATEST),
    )


@pages.post("/drafts")
def drop_files(project: ToChange, calculator: str, sent: Uploaded, site: Here) -> Response:
    editor = _begun(project, calculator, None, sent)
    return _shown(site, editor, Step.CHECK if editor.offers.ticks else Step.LOOK)


@pages.post("/examples")
def try_an_example(project: ToChange, calculator: str, site: Here) -> Response:
    if project.name != DEMO:  # invented figures stay out of real records
        raise refusals.NOT_FOUND.error("")
    found = registry.calculator(calculator)
    return _shown(
        site,
        drafting.begun(project, found, found.verb, starter_request(found).given),
        Step.CALCULATE,
    )


@pages.post("/runs/{id}/draft")
def change_the_inputs(project: ToChange, run: OneRun, site: Here) -> Response:
    return _shown(site, reopening.from_a_run(project, run), Step.CHECK)


@pages.post("/closings")
def begin_a_closing(
    project: ToChange, calculator: str, month: Annotated[PlausibleDay, Form()], site: Here
) -> Response:
    return _shown(
        site, reopening.to_close(project, registry.calculator(calculator), month), Step.PREVIEW
    )


@pages.post("/drafts/{draft}")
def submit_draft(project: ToChange, draft: str, sent: Uploaded, site: Here) -> Response:
    pressed = dict(sent).get("step")
    if pressed == "discard":
        drafting.discard(project, draft)
        return see("projects", project.name)
    return _shown(
        site, _edited(project, draft, sent), next((it for it in Step if it == pressed), Step.CHECK)
    )


def _live(request: Request, project: Project, editor: Editor) -> dict[str, Any]:
    now = live(project, editor, language_of(request))
    return {"live": now, "told": now.told and narrating.as_data(now.told)}


@pages.post("/drafts/{draft}/live")
def answer_as_it_is_typed(
    request: Request, project: ToChange, draft: str, sent: Uploaded
) -> Response:
    return page(request, "live.html", **_live(request, project, _edited(project, draft, sent)))


@pages.get("/drafts/{draft}")
def draft_page(request: Request, project: ToChange, draft: str, edit: bool = False) -> Response:
    found = drafting.opened(project, draft)
    outcome = Outcome.of(found)
    if found.is_busy:
        return page(request, "working.html", draft=found)
    if found.state is not State.DONE or edit:
        editor = Editor(project, found)
        return page(
            request, "draft.html", editor=editor, outcome=outcome, **_live(request, project, editor)
        )
    if outcome.issued or (len(outcome.runs) == 1 and not outcome.refusals):
        return see("projects", project.name, "runs", outcome.issued or outcome.runs[0])
    document = printable(_batch(project, found)).document(Medium.SCREEN)
    listed = _current(project, found)
    return page(
        request,
        "batch.html",
        draft=found,
        listed=listed,
        document=document,
        refused=outcome.refusals,
    )
