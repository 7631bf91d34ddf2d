"""The spending ledger, and the stops that are read in the same transaction as each reservation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime
from decimal import Decimal
from enum import StrEnum
from math import ceil
from typing import Any

from sqlalchemy import Connection, Row, func, insert, select, update

from workings.core.prompts import Tokens
from workings.core.text import dollars, quoted
from workings.records import refusals
from workings.records.chain import Chain
from workings.records.store import Store
from workings.records.tables import daily_spending, reservations, settlements, stop_changes


class Stop(StrEnum):
    DAILY_CAP = "daily-cap"
    LIFETIME_CAP = "lifetime-cap"
    ALARM = "alarm"
    KILL_SWITCH = "kill-switch"


# Our own choice: low enough that a mistake is cheap.
DEFAULT_CAPS = {Stop.DAILY_CAP: Decimal(5), Stop.LIFETIME_CAP: Decimal(50)}
_SET, _CLEAR = "set", "clear"


@dataclass(frozen=True)
class Change:
    at: datetime
    stop: Stop
    action: str
    usd: Decimal | None
    author: str
    reason: str


@dataclass(frozen=True)
class Line:
    """One model's calls on one day."""

    day: date
    model: str
    calls: int
    unsettled: int  # under way, or of unknown fate: each counts as its whole reservation
    input_tokens: int
    output_tokens: int
    usd: Decimal


@dataclass(frozen=True)
class Standing:
    spent: Mapping[Stop, Decimal]  # against each cap
    caps: Mapping[Stop, Decimal]
    in_force: Mapping[Stop, Change]


def _now() -> datetime:
    return datetime.now(UTC)


class Spending:
    def __init__(self, store: Store, clock: Callable[[], datetime] = _now) -> None:
        self._store, self._clock = store, clock
        self._lowered: dict[Stop, Decimal] = {}

    def lower(self, cap: Stop, usd: Decimal) -> None:
        """For this run alone. A higher figure is refused, so that nobody believes it holds."""
        if usd > (held := self.standing().caps[cap]):
            raise refusals.CAP_RAISED.error(
                "", asked=dollars(usd), period=_period(cap), cap=dollars(held)
            )
        self._lowered[cap] = usd

    def reserve(self, model: str, purpose: str, usd: Decimal) -> int:
        with self._store.writing() as chain:
            today, amount = self._clock().date(), _nanodollars(usd)
            self._check(_standing(chain.connection, today), usd)
            _count(chain.connection, today, amount)
            return chain.append(
                reservations, day=today, model=model, purpose=purpose, nanodollars=amount
            )

    def _check(self, standing: Standing, usd: Decimal) -> None:
        if killed := standing.in_force.get(Stop.KILL_SWITCH):
            raise refusals.KILLED.error("", reason=quoted(killed.reason, 200))
        if not usd:
            return  # the other stops are about money
        if alarm := standing.in_force.get(Stop.ALARM):
            raise refusals.ALARM.error("", reason=quoted(alarm.reason, 200))
        for stop, held in standing.caps.items():
            cap = min(held, self._lowered.get(stop, held))
            if standing.spent[stop] + usd > cap:
                raise refusals.CAP_REACHED.error("", period=_period(stop), cap=dollars(cap))

    def settle(self, reservation: int, usd: Decimal, tokens: Tokens) -> None:
        with self._store.writing() as chain:
            held = chain.connection.execute(select(reservations).filter_by(entry=reservation)).one()
            row = {"input_tokens": tokens.input, "output_tokens": tokens.output}
            chain.append(settlements, reservation=reservation, nanodollars=_nanodollars(usd), **row)
            _count(chain.connection, held.day, _nanodollars(usd) - held.nanodollars)
            if usd > (reserved := _usd(held.nanodollars)):
                reason = (
                    f"A call to {held.model} cost {dollars(usd)},"
                    f" and {dollars(reserved)} was reserved."
                )
                _record(chain, Stop.ALARM, _SET, None, "Workings", reason)

    def set(self, stop: Stop, author: str, reason: str, usd: Decimal | None = None) -> None:
        if (stop in DEFAULT_CAPS) != (usd is not None):
            raise ValueError("A cap, and only a cap, is set to an amount.")
        with self._store.writing() as chain:
            _record(chain, stop, _SET, usd, author, reason)

    def clear(self, stop: Stop, author: str, reason: str) -> None:
        """That stop alone. A cap goes back to its default."""
        with self._store.writing() as chain:
            _record(chain, stop, _CLEAR, None, author, reason)

    def standing(self) -> Standing:
        with self._store.reading() as connection:
            return _standing(connection, self._clock().date())

    def changes(self) -> list[Change]:
        with self._store.reading() as connection:
            return changes_in(connection)

    def lines(self) -> list[Line]:
        asked, settled = reservations.c, settlements.c
        query = (
            select(
                asked.day,
                asked.model,
                func.count(),
                func.count() - func.count(settled.reservation),
                func.coalesce(func.sum(settled.input_tokens), 0),
                func.coalesce(func.sum(settled.output_tokens), 0),
                func.sum(func.coalesce(settled.nanodollars, asked.nanodollars)),
            )
            .select_from(reservations.outerjoin(settlements, settled.reservation == asked.entry))
            .group_by(asked.day, asked.model)
            .order_by(asked.day, asked.model)
        )
        with self._store.reading() as connection:
            return [
                Line(day, model, calls, unsettled, int(read), int(written), _usd(cost))
                for day, model, calls, unsettled, read, written, cost in connection.execute(query)
            ]


def _record(
    chain: Chain, stop: Stop, action: str, usd: Decimal | None, author: str, reason: str
) -> None:
    row = {"stop": stop.value, "action": action, "author": author, "reason": reason}
    chain.append(stop_changes, nanodollars=None if usd is None else _nanodollars(usd), **row)


def _standing(connection: Connection, today: date) -> Standing:
    latest = {change.stop: change for change in changes_in(connection)}
    in_force = {stop: change for stop, change in latest.items() if change.action == _SET}
    caps = DEFAULT_CAPS | {stop: c.usd for stop, c in in_force.items() if c.usd is not None}
    total = select(func.sum(daily_spending.c.nanodollars))
    spent = {
        Stop.DAILY_CAP: _usd(connection.scalar(total.where(daily_spending.c.day == today)) or 0),
        Stop.LIFETIME_CAP: _usd(connection.scalar(total) or 0),
    }
    return Standing(spent, caps, in_force)


def changes_in(connection: Connection) -> list[Change]:
    return list(
        map(_change, connection.execute(select(stop_changes).order_by(stop_changes.c.entry)))
    )


def _change(row: Row[Any]) -> Change:
    usd = None if row.nanodollars is None else _usd(row.nanodollars)
    return Change(row.at, Stop(row.stop), row.action, usd, row.author, row.reason)


def _count(connection: Connection, day: date, nanodollars: int) -> None:
    more = update(daily_spending).values(nanodollars=daily_spending.c.nanodollars + nanodollars)
    if not connection.execute(more.filter_by(day=day)).rowcount:
        connection.execute(insert(daily_spending).values(day=day, nanodollars=nanodollars))


def _period(cap: Stop) -> str:
    return cap.removesuffix("-cap")


def _nanodollars(usd: Decimal) -> int:
    return ceil(usd.scaleb(9))


def _usd(nanodollars: int) -> Decimal:
    return Decimal(nanodollars).scaleb(-9)
