"""Frozen copies at unguessable addresses."""

import hashlib
import secrets
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time
from typing import Any

from sqlalchemy import Connection, Row, select

from workings.core.documents import Language, Medium, Section
from workings.records import acts, blobs, changes, passwords
from workings.records.blobs import Blob
from workings.records.reports import Frozen
from workings.records.runs import Listed
from workings.records.store import Store
from workings.records.tables import publications, revocations
from workings.services.projects import Project
from workings.services.record import listings, loading, showing
from workings.services.record.currency import State
from workings.services.reporting import Format, Printable, printable
from workings.services.workbench import refusals
from workings.services.workbench.speaking import worded

_MOST_CHANGES = 200


@dataclass(frozen=True)
class Publication:
    entry: int
    token: str
    at: datetime
    target: str  # a run's id, or a frozen report's
    title: str
    author: str
    password: str  # its hash, if it has one
    expires: datetime | None
    revoked: datetime | None
    html_blob: str
    pdf_blob: str

    @property
    def is_live(self) -> bool:
        return not self.revoked and (self.expires is None or self.expires >= datetime.now(UTC))

    @property
    def pass_(self) -> str:
        """What a reader who gave the password keeps. The hash's salt makes it unguessable."""
        return hashlib.sha256(f"{self.token} {self.password}".encode()).hexdigest()


def copy_of(project: Project, found: Listed | Frozen, language: Language) -> Printable:
    """The report and its change log. It never says that it is current: it will not stay so."""
    report, currency = showing.shown(project, found)
    if isinstance(found, Listed) and currency.state is State.CURRENT:
        report = printable(showing.batch_of(project, found))
    with project.store.reading() as connection:
        its = loading.runs_of(connection, found) if isinstance(found, Frozen) else [found]
        log = [
            it
            for run in its
            for it in changes.log(connection, project.name, series=run.series, most=_MOST_CHANGES)
        ]
    document = report.document(Medium.PAGE)
    (listed,) = listings.change_log(log, "", "").document(Medium.PAGE).sections
    document = replace(document, sections=[*document.sections, Section("Changes", listed.blocks)])
    return Printable(lambda _medium: worded(document, language), list)


def digest_of(copy: Printable) -> str:
    return hashlib.sha256(copy.as_(Format.HTML)).hexdigest()


def publish(
    project: Project,
    found: Listed | Frozen,
    language: Language,
    previewed: str,
    *,
    password: str = "",
    last_day: date | None = None,
) -> Publication:
    """`previewed` is the digest of the copy that the person saw."""
    copy = copy_of(project, found, language)
    expires = datetime.combine(last_day, time(23, 59, 59), UTC) if last_day else None
    if previewed != digest_of(copy):
        raise refusals.NOT_PREVIEWED.error("")
    if expires and expires < datetime.now(UTC):
        raise refusals.EXPIRY_PASSED.error("")
    files = {f"{format}_blob": Blob.of(copy.as_(format)) for format in (Format.HTML, Format.PDF)}
    row = {"token": secrets.token_urlsafe(24), "password": password and passwords.hashed(password)}
    with project.store.writing() as chain:
        row |= {name: blobs.put(chain, blob) for name, blob in files.items()}
        chain.append(
            publications,
            **row,
            project=project.name,
            target=found.id,
            title=found.title,
            author=project.author,
            expires=expires,
        )
        acts.log(chain, project.author, "published a copy", found.title, project.name)
        return _found(chain.connection, token=row["token"])[0]


def published(project: Project, target: str | None = None) -> list[Publication]:
    """The newest first."""
    with project.store.reading() as connection:
        return _found(connection, project=project.name, **({"target": target} if target else {}))


def revoke(project: Project, token: str) -> None:
    """It cannot recall what was downloaded."""
    with project.store.writing() as chain:
        found = _found(chain.connection, project=project.name, token=token)
        if not found:
            raise refusals.NOT_FOUND.error("")
        if not found[0].revoked:
            chain.append(revocations, publication=found[0].entry, author=project.author)
            acts.log(
                chain, project.author, "revoked a published copy", found[0].title, project.name
            )


def at_address(store: Store, token: str) -> Publication:
    with store.reading() as connection:
        found = _found(connection, token=token)
    if not found:
        raise refusals.NOT_FOUND.error("")
    if not found[0].is_live:
        raise refusals.WITHDRAWN.error("")
    return found[0]


def content(store: Store, digest: str) -> bytes:
    with store.reading() as connection:
        return blobs.get(connection, digest)


def _found(connection: Connection, **wanted: object) -> list[Publication]:
    query = (
        select(publications, revocations.c.at.label("revoked"))
        .outerjoin(revocations, revocations.c.publication == publications.c.entry)
        .where(*(publications.c[name] == value for name, value in wanted.items()))
        .order_by(publications.c.entry.desc())
    )
    return list(map(_publication, connection.execute(query)))


def _publication(row: Row[Any]) -> Publication:
    return Publication(
        **{name: value for name, value in row._asdict().items() if name != "project"}
    )
