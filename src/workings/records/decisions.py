"""Decisions as the store keeps them. None is edited: a withdrawal is an entry of its own."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction
from typing import Any

from sqlalchemy import Connection, Row, func, select

from workings.core.choices import Choice
from workings.core.decisions import Act, Decision
from workings.core.units import Quantity, unit_as_recorded
from workings.records.chain import Chain
from workings.records.tables import decisions, withdrawals

_AS_THEY_ARE = ("key", "state", "label", "original", "note", "moment", "refusal", "threshold")
_WITH_WITHDRAWALS = (
    select(
        decisions, *(withdrawals.c[n].label(f"withdrawn_{n}") for n in ("at", "author", "reason"))
    )
    .outerjoin(withdrawals, withdrawals.c.decision == decisions.c.entry)
    .order_by(decisions.c.entry)
)


@dataclass(frozen=True)
class Withdrawal:
    at: datetime
    author: str
    reason: str


@dataclass(frozen=True)
class Kept:
    calculator: str
    subject: str
    decision: Decision
    withdrawal: Withdrawal | None


def add(chain: Chain, project: str, calculator: str, subject: str, decision: Decision) -> Decision:
    choice, quantity = decision.choice, decision.choice.quantity
    number = chain.append(
        decisions,
        project=project,
        calculator=calculator,
        subject=subject,
        act=decision.act.value,
        place=decision.where,
        author=choice.by,
        reason=choice.why,
        option=choice.option,
        value=str(quantity.value) if quantity else "",
        unit=quantity.unit.name if quantity else "",
        **{name: getattr(decision, name) for name in _AS_THEY_ARE},
    )
    return replace(decision, number=number, at=chain.now)


def withdraw(chain: Chain, number: int, author: str, reason: str) -> None:
    chain.append(withdrawals, decision=number, author=author, reason=reason)


def kept(connection: Connection, **wanted: object) -> Iterator[Kept]:
    """Oldest first. `wanted` gives values for columns."""
    query = _WITH_WITHDRAWALS.where(*(decisions.c[name] == v for name, v in wanted.items()))
    for row in connection.execute(query).all():
        withdrawal = row.withdrawn_at and Withdrawal(*row[-3:])
        yield Kept(row.calculator, row.subject, _decision(row), withdrawal)


def standing(connection: Connection, project: str, calculator: str, subject: str) -> list[Decision]:
    found = kept(connection, project=project, calculator=calculator, subject=subject)
    return [it.decision for it in found if not it.withdrawal]


def last_entry(connection: Connection, project: str, calculator: str, subject: str) -> int:
    """Of the subject's last decision or withdrawal."""
    last = select(func.max(func.coalesce(withdrawals.c.entry, decisions.c.entry))).select_from(
        decisions.outerjoin(withdrawals, withdrawals.c.decision == decisions.c.entry)
    )
    its = {"project": project, "calculator": calculator, "subject": subject}
    return connection.scalar(last.where(*(decisions.c[n] == v for n, v in its.items()))) or 0


def _decision(row: Row[Any]) -> Decision:
    quantity = Quantity(Fraction(row.value), unit_as_recorded(row.unit)) if row.value else None
    return Decision(
        act=Act(row.act),
        choice=Choice(row.author, row.reason, row.option, quantity),
        where=row.place,
        number=row.entry,
        at=row.at,
        **{name: getattr(row, name) for name in _AS_THEY_ARE},
    )
