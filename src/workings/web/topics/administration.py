"""Accounts, roles, the spending stops, and the log of all those."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel, Field

from workings.core.documents import Medium
from workings.core.refusals import RefusedError
from workings.records import acts, passwords
from workings.records.accounts import EVERY_PROJECT, Person, Role
from workings.records.spending import DEFAULT_CAPS, Spending, Stop
from workings.services.models import Dollars
from workings.services.options import OptionError
from workings.services.projects import Project
from workings.services.record import keeping
from workings.web.access import (
    Administrator,
    Someone,
    ToAdminister,
)
from workings.web.problems import refusals_in, status_of
from workings.web.rendering import (
    as_json,
    page,
    see,
)
from workings.web.site import Here, Site
from workings.web.values import Words

api, pages = APIRouter(), APIRouter()


class NewAccount(BaseModel):
    name: Words = ""
    password: Words = ""
    administrator: bool = Field(False, description="Of every project. The first account always is.")


class AccountChange(BaseModel):
    closed: bool | None = Field(
        None, description="Closing revokes its access, and deletes no history."
    )
    password: Words = ""
    administrator: bool | None = None


class Grant(BaseModel):
    name: Words
    role: Role | None = Field(None, description="None takes it away.")


class StopChange(BaseModel):
    stop: Stop
    action: Literal["set", "clear"]
    usd: Dollars | None = Field(None, description="For a cap that is set.")
    reason: Words


@api.get("/api/accounts")
def list_accounts(_person: Administrator, site: Here) -> Response:
    return as_json(
        {"name": it.name, "roles": it.roles, "closed": it.is_closed}
        for it in site.accounts.everyone()
    )


@api.post("/api/accounts", status_code=204)
def add_account(person: Administrator, site: Here, new: NewAccount) -> None:
    site.accounts.add(person.name, new.name, new.password, administrator=new.administrator)


@api.patch("/api/accounts/{name}", status_code=204)
def change_account(person: Administrator, site: Here, name: str, change: AccountChange) -> None:
    if change.password:
        site.accounts.set_password(person.name, name, change.password, keeping=person.credential)
    if change.administrator is not None:
        site.accounts.grant(
            person.name, name, EVERY_PROJECT, Role.ADMINISTRATOR if change.administrator else None
        )
    if change.closed is not None:
        site.accounts.set_closed(person.name, name, closed=change.closed)


@api.get("/api/projects/{project}/roles")
def list_roles(project: ToAdminister, site: Here) -> dict[str, Role]:
    return {
        it.name: it.roles[project.name]
        for it in site.accounts.everyone()
        if project.name in it.roles
    }


@api.put("/api/projects/{project}/roles", status_code=204)
def grant_role(project: ToAdminister, site: Here, grant: Grant) -> None:
    site.accounts.grant(project.author, grant.name, project.name, grant.role)


@api.get("/api/projects/{project}/acts")
def list_acts(project: ToAdminister, person: Someone) -> Response:
    """The log of administration: the project's, or for an administrator of every project, all."""
    return as_json(_acts(project, person))


@api.get("/api/spending")
def get_spending(_person: Administrator, site: Here) -> Response:
    return as_json(Spending(site.store).standing())


@api.post("/api/spending", status_code=204)
def change_spending_stop(person: Administrator, site: Here, change: StopChange) -> None:
    ledger, reason = Spending(site.store), change.reason.strip()
    if not reason:
        raise OptionError([("reason", "Say why")])
    if change.action == "clear":
        ledger.clear(change.stop, person.name, reason)
    elif change.stop is Stop.ALARM or (change.stop in DEFAULT_CAPS) != (change.usd is not None):
        raise OptionError(
            [("usd", "Set a cap to an amount in dollars, or the kill switch to none")]
        )
    else:
        ledger.set(change.stop, person.name, reason, change.usd)


@api.get("/api/store")
def verify_store(_person: Administrator, site: Here, head: str = "") -> Response:
    return as_json(keeping.checked(site.store, head)[0].datum)


def _acts(project: Project, person: Person) -> list[acts.Act]:
    with project.store.reading() as connection:
        return acts.latest(connection, None if person.may(Role.ADMINISTRATOR) else project.name)


_PAGE = "/projects/{project}/administration"


@pages.get(_PAGE)
def administration_page(
    request: Request, project: ToAdminister, person: Someone, site: Here
) -> Response:
    return _page(request, project, person, site)


def _page(
    request: Request, project: Project, person: Person, site: Site, status: int = 200, **shown: Any
) -> Response:
    of_everything = person.may(Role.ADMINISTRATOR)
    return page(
        request,
        "administration.html",
        status,
        accounts=site.accounts.everyone() if of_everything else None,
        spending=Spending(site.store).standing() if of_everything else None,
        members=list_roles(project, site),
        acts=_acts(project, person),
        roles=list(Role),
        stops=list(Stop),
        shortest=passwords.SHORTEST,
        **{"typed": None} | shown,
    )


def _done(
    request: Request, project: Project, site: Site, typed: BaseModel, act: Callable[[], None]
) -> Response:
    try:
        act()
    except (RefusedError, OptionError) as error:
        refused = refusals_in(error)
        return _page(
            request,
            project,
            request.state.person,
            site,
            status_of(refused),
            refused=refused,
            typed=typed,
        )
    return see("projects", project.name, "administration")


@pages.post(f"{_PAGE}/roles")
def submit_role(
    request: Request, project: ToAdminister, site: Here, grant: Annotated[Grant, Form()]
) -> Response:
    return _done(request, project, site, grant, partial(grant_role, project, site, grant))


@pages.post(f"{_PAGE}/accounts")
def submit_account(
    request: Request,
    project: ToAdminister,
    person: Administrator,
    site: Here,
    new: Annotated[NewAccount, Form()],
) -> Response:
    return _done(request, project, site, new, partial(add_account, person, site, new))


@pages.post(f"{_PAGE}/accounts/{{name}}")
def submit_account_change(
    request: Request,
    project: ToAdminister,
    person: Administrator,
    site: Here,
    name: str,
    change: Annotated[AccountChange, Form()],
) -> Response:
    return _done(
        request, project, site, change, partial(change_account, person, site, name, change)
    )


@pages.post(f"{_PAGE}/spending")
def submit_stop(
    request: Request,
    project: ToAdminister,
    person: Administrator,
    site: Here,
    change: Annotated[StopChange, Form()],
) -> Response:
    return _done(
        request, project, site, change, partial(change_spending_stop, person, site, change)
    )


@pages.get(f"{_PAGE}/store")
def store_page(
    request: Request, _project: ToAdminister, _person: Administrator, site: Here
) -> Response:
    return page(
        request, "document.html", document=keeping.checked(site.store)[0].document(Medium.PAGE)
    )
