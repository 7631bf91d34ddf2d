"""What every request to one server shares."""

from dataclasses import dataclass, field
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, Request

from workings.language.voices import Voice
from workings.records.accounts import EVERY_PROJECT, Accounts, Person
from workings.records.store import Store
from workings.services.projects import DEFAULT
from workings.services.record import listings
from workings.services.workbench.worker import Worker
from workings.web.attempts import Attempts

LOOPBACK = frozenset({"127.0.0.1", "::1", "localhost"})


@dataclass(frozen=True)
class Site:
    store: Store
    worker: Worker
    host: str = "127.0.0.1"  # that it listens on
    url: str = ""  # at which a proxy offers it
    offline: bool = False
    voice: Voice | None = None
    attempts: Attempts = field(default_factory=Attempts)

    @property
    def accounts(self) -> Accounts:
        return Accounts(self.store)

    @property
    def is_private(self) -> bool:
        """Only this machine can reach it."""
        return self.host in LOOPBACK and not self.url

    @property
    def origin(self) -> str:
        parts = urlsplit(self.url.lower())
        default_port = {"http": ":80", "https": ":443"}.get(parts.scheme, "")
        return f"{parts.scheme}://{parts.netloc.removesuffix(default_port)}" if self.url else ""

    @property
    def is_secure(self) -> bool:
        return self.origin.startswith("https:")

    def projects_of(self, person: Person) -> list[str]:
        recorded = (
            [DEFAULT, *listings.projects_in(self.store)] if EVERY_PROJECT in person.roles else []
        )
        return [name for name in dict.fromkeys((*person.roles, *recorded)) if name != EVERY_PROJECT]


def client_of(request: Request) -> str:
    return request.client.host if request.client else ""


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


Here = Annotated[Site, Depends(site_of)]
