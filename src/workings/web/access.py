"""Who is asking, and what they may reach. A route gets a project only through these."""

from typing import Annotated, Any

from fastapi import Depends, Path, Request
from fastapi.security import HTTPBearer

from workings.records.accounts import EVERY_PROJECT, Person, Role
from workings.records.reports import Frozen
from workings.records.runs import Listed
from workings.services.projects import Project, ProjectName
from workings.services.record import loading
from workings.services.workbench import refusals
from workings.web.site import Here

_KEY = HTTPBearer(auto_error=False, description="An API key. A server with no accounts needs none.")


def _person(request: Request, _documented: Annotated[Any, Depends(_KEY)]) -> Person:
    person: Person | None = request.state.person
    if person is None:
        raise refusals.NOT_SIGNED_IN.error("")
    return person


Someone = Annotated[Person, Depends(_person)]


def require(person: Person, role: Role, project: str = EVERY_PROJECT) -> None:
    """To a stranger, a project that exists is like one that does not."""
    if project != EVERY_PROJECT and not person.may(Role.VIEWER, project):
        raise refusals.NOT_FOUND.error("")
    if not person.may(role, project):
        raise refusals.NOT_ALLOWED.error("", role=role)


def _project_for(role: Role) -> Any:
    def allowed(project: Annotated[ProjectName, Path()], person: Someone, site: Here) -> Project:
        if not project:
            raise refusals.NOT_FOUND.error("")
        require(person, role, project)
        return Project(site.store, project, person.name, is_confined=True)

    return Depends(allowed)


ToView = Annotated[Project, _project_for(Role.VIEWER)]
ToChange = Annotated[Project, _project_for(Role.ANALYST)]
ToAdminister = Annotated[Project, _project_for(Role.ADMINISTRATOR)]


def _administrator(person: Someone) -> Person:
    require(person, Role.ADMINISTRATOR)
    return person


def _recorded(
    id: Annotated[str, Path(description="A run's id, or a frozen report's.")], project: ToView
) -> Listed | Frozen:
    return loading.named(project, id)


Administrator = Annotated[Person, Depends(_administrator)]
Recorded = Annotated[Listed | Frozen, Depends(_recorded)]


def _run(found: Recorded, project: ToView) -> Listed:
    return loading.only_run(project, found)


OneRun = Annotated[Listed, Depends(_run)]
