"""Accounts, their roles, and the sign-ins and API keys that stand for them."""

import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from sqlalchemy import Connection, delete, insert, or_, select, update

from workings.core.text import clipped, quoted, tidy
from workings.records import acts, passwords, refusals
from workings.records.chain import Chain, storable
from workings.records.store import Store
from workings.records.tables import accounts, credentials, roles

EVERY_PROJECT = "*"
SIGN_IN_LASTS = timedelta(days=14)
_LONGEST_NAME = 100


class Role(StrEnum):
    """Each may do all that those before it may."""

    VIEWER = "viewer"
    ANALYST = "analyst"
    ADMINISTRATOR = "administrator"


class Kind(StrEnum):
    SIGN_IN = "sign-in"
    KEY = "API key"


@dataclass(frozen=True)
class Person:
    name: str
    roles: Mapping[str, Role]  # by project
    is_closed: bool = False
    credential: str = ""  # the id of the one that they came with

    def may(self, role: Role, project: str = EVERY_PROJECT) -> bool:
        held = (self.roles.get(name) for name in (project, EVERY_PROJECT))
        return any(it in list(Role)[list(Role).index(role) :] for it in held)


@dataclass(frozen=True)
class Credential:
    id: str
    kind: str
    label: str
    at: datetime


class Accounts:
    """`by` is whoever acts, for the log. Whether they may is not asked here."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def exist(self) -> bool:
        with self._store.reading() as connection:
            return connection.scalar(select(accounts.c.key).limit(1)) is not None

    def everyone(self) -> list[Person]:
        with self._store.reading() as connection:
            return _everyone(connection)

    def add(self, by: str, name: str, password: str, *, administrator: bool = False) -> None:
        """The first account administers everything, since nobody else could."""
        name = storable(tidy(name))
        if not 0 < len(name) <= _LONGEST_NAME or "/" in name or not name.strip("."):
            raise refusals.BAD_NAME.error("", most=_LONGEST_NAME)
        row = {"key": _key(name), "name": name, "password": passwords.hashed(password)}
        with self._store.writing() as chain:
            keys = set(chain.connection.scalars(select(accounts.c.key)))
            if row["key"] in keys:
                raise refusals.NAME_TAKEN.error("", name=quoted(name))
            chain.connection.execute(insert(accounts), row)
            acts.log(chain, by, "added an account", name)
            if administrator or not keys:
                _grant(chain, by, name, EVERY_PROJECT, Role.ADMINISTRATOR)

    def grant(self, by: str, name: str, project: str, role: Role | None) -> None:
        with self._store.writing() as chain:
            _grant(chain, by, _named(chain.connection, name), project, role)
            _require_an_administrator(chain.connection)

    def set_closed(self, by: str, name: str, *, closed: bool) -> None:
        """Closing revokes every sign-in and key, and deletes no history."""
        with self._store.writing() as chain:
            name = _change(chain, name, closed=chain.now if closed else None)
            acts.log(chain, by, "closed an account" if closed else "reopened an account", name)
            if closed:
                chain.connection.execute(delete(credentials).filter_by(account=_key(name)))
                _require_an_administrator(chain.connection)

    def set_password(self, by: str, name: str, password: str, *, keeping: str = "") -> None:
        """It ends every sign-in but `keeping`."""
        hash = passwords.hashed(password)
        with self._store.writing() as chain:
            name = _change(chain, name, password=hash)
            others = delete(credentials).filter_by(account=_key(name), kind=Kind.SIGN_IN.value)
            chain.connection.execute(others.where(credentials.c.id != keeping))
            acts.log(chain, by, "changed a password", name)

    def has_password(self, name: str, password: str) -> bool:
        with self._store.reading() as connection:
            hash = connection.scalar(
                select(accounts.c.password).filter_by(key=_key(name), closed=None)
            )
        return passwords.matches(hash, password)

    def issue(self, by: str, name: str, kind: Kind, label: str) -> str:
        """The secret, which is never stored, and so is shown only now."""
        id, secret, label = (
            secrets.token_hex(8),
            secrets.token_urlsafe(32),
            storable(clipped(label, 120)),
        )
        with self._store.writing() as chain:
            name = _named(chain.connection, name)
            chain.connection.execute(delete(credentials).where(credentials.c.expires < chain.now))
            row = {
                "id": id,
                "account": _key(name),
                "kind": kind.value,
                "label": label,
                "secret": _hash(secret),
            }
            expires = chain.now + SIGN_IN_LASTS if kind is Kind.SIGN_IN else None
            chain.connection.execute(
                insert(credentials).values(**row, at=chain.now, expires=expires)
            )
            if kind is Kind.KEY:
                acts.log(chain, by, "made an API key", f"{name}: {label}")
        return f"wk_{id}_{secret}"

    def holder(self, token: str, kind: Kind) -> Person | None:
        id, _, secret = token.removeprefix("wk_").partition("_")
        is_live = or_(credentials.c.expires.is_(None), credentials.c.expires > datetime.now(UTC))
        held = select(credentials.c.account).filter_by(
            id=storable(id), kind=kind.value, secret=_hash(secret)
        )
        with self._store.reading() as connection:
            key = connection.scalar(held.where(is_live))
            person = _person(connection, key, id) if key else None
        return None if person is None or person.is_closed else person

    def credentials_of(self, name: str) -> list[Credential]:
        held = select(credentials).filter_by(account=_key(name)).order_by(credentials.c.at.desc())
        with self._store.reading() as connection:
            return [
                Credential(row.id, row.kind, row.label, row.at) for row in connection.execute(held)
            ]

    def revoke(self, by: str, name: str, id: str) -> None:
        gone = delete(credentials).filter_by(account=_key(name), id=storable(id))
        with self._store.writing() as chain:
            row = chain.connection.execute(
                gone.returning(credentials.c.kind, credentials.c.label)
            ).first()
            if row is None:
                raise refusals.NO_SUCH_CREDENTIAL.error("")
            act = "revoked an API key" if row.kind == Kind.KEY else "ended a sign-in"
            acts.log(chain, by, act, f"{_named(chain.connection, name)}: {row.label}")


def _key(name: str) -> str:
    return storable(tidy(name).casefold())


def _hash(secret: str) -> str:
    """A secret of 256 random bits needs no slow hash."""
    return hashlib.sha256(secret.encode("utf-8", "replace")).hexdigest()


def _named(connection: Connection, name: str) -> str:
    found: str | None = connection.scalar(select(accounts.c.name).filter_by(key=_key(name)))
    if found is None:
        raise refusals.NO_SUCH_ACCOUNT.error("", name=quoted(name))
    return found


def _change(chain: Chain, name: str, **values: object) -> str:
    chain.connection.execute(update(accounts).filter_by(key=_key(name)).values(values))
    return _named(chain.connection, name)


def _person(connection: Connection, key: str, credential: str = "") -> Person:
    account = connection.execute(select(accounts).filter_by(key=key)).one()
    held = connection.execute(select(roles).filter_by(account=key).order_by(roles.c.project))
    return Person(
        account.name,
        {row.project: Role(row.role) for row in held},
        bool(account.closed),
        credential,
    )


def _everyone(connection: Connection) -> list[Person]:
    keys = connection.scalars(select(accounts.c.key).order_by(accounts.c.key)).all()
    return [_person(connection, key) for key in keys]


def _grant(chain: Chain, by: str, name: str, project: str, role: Role | None) -> None:
    its = {"account": _key(name), "project": project}
    chain.connection.execute(delete(roles).filter_by(**its))
    if role:
        chain.connection.execute(insert(roles).values(**its, role=role.value))
    acts.log(chain, by, f"gave the role of {role}" if role else "took away a role", name, project)


def _require_an_administrator(connection: Connection) -> None:
    if not any(it.may(Role.ADMINISTRATOR) and not it.is_closed for it in _everyone(connection)):
        raise refusals.LAST_ADMINISTRATOR.error("")
