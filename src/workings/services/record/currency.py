"""Whether a report is current, outdated, or cannot be checked."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import Connection

from workings.core.moves import moves
from workings.core.text import listed
from workings.records import changes, reports, runs
from workings.records.reports import Frozen
from workings.records.runs import Listed
from workings.services import registry
from workings.services.record import loading


class State(StrEnum):
    CURRENT = "current"
    OUTDATED = "outdated"
    UNCHECKED = "cannot be checked"


@dataclass(frozen=True)
class Currency:
    state: State
    why: str
    is_superseded: bool = False

    def __str__(self) -> str:
        return f"{self.state.capitalize()}. {self.why}"


NOT_HERE = Currency(State.UNCHECKED, "It is not in this store, so later changes are not known.")


def currency_of(connection: Connection, found: Listed | Frozen) -> Currency:
    if isinstance(found, Listed):
        its, faults = [found], [] if found.is_current else [_replaced(connection, found)]
    else:
        its, faults = list(loading.runs_of(connection, found)), list(_overtaken(connection, found))
    if faults:
        return Currency(State.OUTDATED, " ".join(faults[:3]), _is_superseded(connection, found))
    if found.calculator not in registry.names():
        return Currency(State.UNCHECKED, f"Its calculator, {found.calculator}, is not installed.")
    version = registry.calculator(found.calculator).version
    if others := {run.version for run in its} - {version}:
        why = (
            f"It was made by engine {listed(sorted(others))}, and this is {version}. Run it again."
        )
        return Currency(State.UNCHECKED, why)
    return Currency(State.CURRENT, "Nothing recorded since has changed it.")


def _is_superseded(connection: Connection, found: Listed | Frozen) -> bool:
    return isinstance(found, Frozen) and bool(
        reports.frozen(connection, project=found.project, supersedes=found.issued.id)
    )


def _replaced(connection: Connection, run: Listed) -> str:
    (last,) = changes.log(connection, run.project, series=run.series, most=1)
    if last.after is None:
        return f"It was set aside on {last.at:%Y-%m-%d}, by {last.author}."
    return (
        f"Run {last.after[:8]} replaced {run.id[:8]} on {last.at:%Y-%m-%d} ({last.author}:"
        f" {last.cause})."
    )


def _overtaken(connection: Connection, report: Frozen) -> Iterator[str]:
    ours = report.issued
    for other in reports.frozen(connection, project=report.project, calculator=report.calculator):
        theirs = other.issued
        if theirs.supersedes == ours.id:
            yield f"Report {theirs.id[:8]} superseded it on {theirs.at:%Y-%m-%d}."
            return
        if theirs.supersedes in ours.draws_on:
            yield f"It repeats figures of {theirs.name}, which {theirs.id[:8]} has restated."
        if ours.id in theirs.amends:
            yield f"The report for {theirs.name} lists changes to it."
    for run in loading.runs_of(connection, report):
        its = (run, runs.at_entry(connection, run.current or run.entry))
        if not run.is_current and moves(*(loading.json_at(connection, r.json_blob) for r in its)):
            yield _replaced(connection, run)
