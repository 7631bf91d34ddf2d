"""Signing in, and one's own password, sign-ins and API keys."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field

from workings.core.refusals import RefusedError
from workings.core.text import tidy
from workings.records import passwords
from workings.records.accounts import SIGN_IN_LASTS, Kind, Person
from workings.services.workbench import refusals
from workings.web.access import (
    Someone,
)
from workings.web.guard import COOKIE
from workings.web.problems import status_of
from workings.web.rendering import (
    as_json,
    page,
    see,
    within_the_site,
)
from workings.web.site import Here, Site, client_of
from workings.web.values import Words

api, pages = APIRouter(), APIRouter()


class NewKey(BaseModel):
    label: Words = Field("", description="What it is for.")


class NewPassword(BaseModel):
    current: Words = ""
    password: Words = ""


def _check(request: Request, site: Site, name: str, password: str) -> None:
    is_right = partial(site.accounts.has_password, name, password)
    if not site.attempts.tried(tidy(name).casefold(), client_of(request), is_right):
        raise refusals.WRONG_PASSWORD.error("")


@api.get("/api/account")
def get_account(person: Someone, site: Here) -> Response:
    return as_json(
        {
            "name": person.name,
            "roles": person.roles,
            "credentials": site.accounts.credentials_of(person.name),
        }
    )


@api.post("/api/account/keys", status_code=201)
def make_key(person: Someone, site: Here, new: NewKey) -> dict[str, str]:
    """It has its account's roles, and is shown only this once."""
    return {"key": site.accounts.issue(person.name, person.name, Kind.KEY, new.label)}


@api.delete("/api/account/credentials/{credential}", status_code=204)
def revoke_credential(person: Someone, site: Here, credential: str) -> None:
    """A sign-in or an API key."""
    site.accounts.revoke(person.name, person.name, credential)


@api.put("/api/account/password", status_code=204)
def change_password(request: Request, person: Someone, site: Here, new: NewPassword) -> None:
    """It ends every other sign-in."""
    _check(request, site, person.name, new.current)
    site.accounts.set_password(person.name, person.name, new.password, keeping=person.credential)


@pages.get("/sign-in")
def sign_in_page(request: Request, next: str = "/") -> Response:
    if request.state.person:
        return RedirectResponse(within_the_site(next), 303)
    return page(request, "sign_in.html", next=next, name="")


@pages.post("/sign-in")
def sign_in(
    request: Request,
    site: Here,
    name: Annotated[Words, Form()] = "",
    password: Annotated[Words, Form()] = "",
    next: str = "/",
) -> Response:
    try:
        _check(request, site, name, password)
    except RefusedError as error:
        return page(
            request,
            "sign_in.html",
            status_of(error.refusals),
            next=next,
            name=name,
            refused=error.refusals,
        )
    label = f"{client_of(request)}, {request.headers.get('user-agent', '')}"
    token, seconds = (
        site.accounts.issue(name, name, Kind.SIGN_IN, label),
        int(SIGN_IN_LASTS.total_seconds()),
    )
    response = RedirectResponse(within_the_site(next), 303)
    response.set_cookie(COOKIE, token, seconds, httponly=True, secure=site.is_secure)
    return response


@pages.post("/sign-out")
def sign_out(person: Someone, site: Here) -> Response:
    revoke_credential(person, site, person.credential)
    response = see("sign-in")
    response.delete_cookie(COOKIE)
    return response


@pages.get("/account")
def account_page(request: Request, person: Someone, site: Here) -> Response:
    return _page(request, person, site)


def _page(
    request: Request, person: Person, site: Site, status: int = 200, **shown: Any
) -> Response:
    held = site.accounts.credentials_of(person.name)
    return page(
        request,
        "account.html",
        status,
        credentials=held,
        shortest=passwords.SHORTEST,
        **{"key": "", "changed": False} | shown,
    )


@pages.post("/account/keys")
def submit_key(
    request: Request, person: Someone, site: Here, new: Annotated[NewKey, Form()]
) -> Response:
    return _page(request, person, site, key=make_key(person, site, new)["key"])


@pages.post("/account/credentials/{credential}/revocation")
def submit_revocation(person: Someone, site: Here, credential: str) -> Response:
    revoke_credential(person, site, credential)
    return see("account")


@pages.post("/account/password")
def submit_password(
    request: Request, person: Someone, site: Here, new: Annotated[NewPassword, Form()]
) -> Response:
    try:
        change_password(request, person, site, new)
    except RefusedError as error:
        return _page(request, person, site, status_of(error.refusals), refused=error.refusals)
    return _page(request, person, site, changed=True)
