"""Publishing a frozen copy, and reading one."""

import hmac
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel, Field

from workings.core.documents import Language, Medium
from workings.core.refusals import RefusedError
from workings.records import passwords
from workings.records.reports import Frozen
from workings.records.runs import Listed
from workings.services.projects import Project
from workings.services.reporting import Format
from workings.services.workbench import publishing, refusals
from workings.services.workbench.publishing import Publication
from workings.web.access import (
    Recorded,
    ToChange,
)
from workings.web.problems import status_of
from workings.web.rendering import (
    address,
    as_json,
    download,
    fragment,
    language_of,
    page,
    see,
)
from workings.web.site import Here, Site, client_of
from workings.web.values import PlausibleDay, Words

api, pages = APIRouter(), APIRouter()
_IN_A_PROJECT = "/projects/{project}"
_PASS = "workings_pass"
_FROZEN_PAGE = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; base-uri"
        " 'none'; form-action 'none'"
    )
}


class Terms(BaseModel):
    previewed: Words = Field(description="The digest that the preview gave.")
    lang: Language = Language.ENGLISH
    password: Words = ""
    last_day: PlausibleDay | None = Field(None, description="In UTC. By default, it never expires.")


def _data(request: Request, site: Site, it: Publication) -> dict[str, Any]:
    base = site.origin or str(request.base_url).rstrip("/")
    said = {
        name: getattr(it, name)
        for name in ("token", "at", "target", "title", "author", "expires", "revoked")
    }
    return said | {
        "address": base + address("shared", it.token),
        "has_password": bool(it.password),
        "live": it.is_live,
    }


def _published(project: Project, found: Listed | Frozen, terms: Terms) -> Publication:
    return publishing.publish(
        project,
        found,
        terms.lang,
        terms.previewed,
        password=terms.password,
        last_day=terms.last_day,
    )


@api.get(f"/api{_IN_A_PROJECT}/runs/{{id}}/publication")
def preview_publication(
    project: ToChange, found: Recorded, lang: Language = Language.ENGLISH
) -> dict[str, str]:
    copy = publishing.copy_of(project, found, lang)
    return {"digest": publishing.digest_of(copy), "html": copy.as_(Format.HTML).decode()}


@api.post(f"/api{_IN_A_PROJECT}/runs/{{id}}/publication", status_code=201)
def publish(
    request: Request, project: ToChange, found: Recorded, terms: Terms, site: Here
) -> Response:
    return as_json(_data(request, site, _published(project, found, terms)), 201)


@api.get(f"/api{_IN_A_PROJECT}/publications")
def list_publications(request: Request, project: ToChange, site: Here) -> Response:
    return as_json(_data(request, site, it) for it in publishing.published(project))


@api.delete(f"/api{_IN_A_PROJECT}/publications/{{token}}", status_code=204)
def revoke_publication(project: ToChange, token: str) -> None:
    """The address stops working. It cannot recall what was downloaded."""
    publishing.revoke(project, token)


def _preview_page(
    request: Request, project: Project, found: Listed | Frozen, status: int = 200, **shown: Any
) -> Response:
    copy = publishing.copy_of(project, found, language_of(request))
    shown = {
        "document": copy.document(Medium.PAGE),
        "digest": publishing.digest_of(copy),
        "last_day": None,
    } | shown
    return page(request, "publish.html", status, found=found, shortest=passwords.SHORTEST, **shown)


@pages.get(f"{_IN_A_PROJECT}/runs/{{id}}/publication")
def preview_page(request: Request, project: ToChange, found: Recorded) -> Response:
    return _preview_page(request, project, found)


@pages.post(f"{_IN_A_PROJECT}/runs/{{id}}/publication")
def submit_publication(
    request: Request, project: ToChange, found: Recorded, terms: Annotated[Terms, Form()]
) -> Response:
    try:
        _published(project, found, terms)
    except RefusedError as error:
        return _preview_page(
            request,
            project,
            found,
            status_of(error.refusals),
            refused=error.refusals,
            last_day=terms.last_day,
        )
    return see("projects", project.name, "publications")


@pages.get(f"{_IN_A_PROJECT}/publications")
def publications_page(request: Request, project: ToChange, site: Here) -> Response:
    copies = [_data(request, site, it) for it in publishing.published(project)]
    return page(request, "publications.html", copies=copies, is_private=site.is_private)


@pages.post(f"{_IN_A_PROJECT}/publications/{{token}}/revocation")
def submit_revocation(project: ToChange, token: str) -> Response:
    publishing.revoke(project, token)
    return see("projects", project.name, "publications")


@pages.get("/shared/{token}")
def shared_page(request: Request, token: str, site: Here, pdf: bool = False) -> Response:
    copy = publishing.at_address(site.store, token)
    if copy.password and not hmac.compare_digest(
        request.cookies.get(_PASS, "").encode(), copy.pass_.encode()
    ):
        return page(request, "unlock.html", person=None)
    if pdf:
        return download(publishing.content(site.store, copy.pdf_blob), copy.title, Format.PDF)
    notice = fragment(request, "shared.html", copy=copy).encode()
    html = publishing.content(site.store, copy.html_blob).replace(b"<body>", b"<body>" + notice, 1)
    return Response(html, media_type="text/html", headers=_FROZEN_PAGE)


@pages.post("/shared/{token}")
def unlock(
    request: Request, token: str, site: Here, password: Annotated[Words, Form()] = ""
) -> Response:
    copy = publishing.at_address(site.store, token)
    if not site.attempts.tried(
        f"/{token}", client_of(request), partial(passwords.matches, copy.password, password)
    ):
        return page(request, "unlock.html", 401, person=None, refused=[refusals.WRONG_KEY])
    response = see("shared", token)
    response.set_cookie(
        _PASS, copy.pass_, path=address("shared", token), httponly=True, secure=site.is_secure
    )
    return response
