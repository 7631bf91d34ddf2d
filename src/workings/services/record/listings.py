"""Runs, changes and decisions: as data for programs, and as documents for people."""

from collections.abc import Collection, Sequence
from decimal import Decimal
from functools import partial
from statistics import mode
from typing import Any

from workings.core import wire
from workings.core.decisions import Act
from workings.core.documents import (
    Block,
    Document,
    Medium,
    Paragraph,
    Point,
    Points,
    Section,
    Table,
    Tone,
)
from workings.core.findings import Instance
from workings.core.moves import VERDICT
from workings.core.text import counted, folded, quoted
from workings.records import changes, decisions, reports, runs
from workings.records.changes import Change, Pricing
from workings.records.runs import Filter, Listed
from workings.records.store import Store
from workings.services.projects import Project
from workings.services.reporting import Printable

Row = dict[str, Any]
_MOVES_ON_SCREEN = 3
_OF_A_RUN = (
    "id",
    "at",
    "project",
    "calculator",
    "version",
    "subject",
    "title",
    "verdict",
    "figure",
    "value",
    "unit",
    "questions",
)
_OVERRIDES = (
    "number", "at", "calculator", "subject", "act", "label", "where", "original", "note", "outcome",
    "author", "reason", "refusal", "threshold", "worth", "unit", "large", "withdrawn_at",
    "withdrawn_by", "withdrawn_because",
)  # fmt: skip


def runs_in(project: Project, wanted: Filter, most: int | None) -> list[Row]:
    """The newest first."""
    with project.store.reading() as connection:
        found = runs.listed(connection, wanted, most)
    return list(map(run_data, found))


def run_data(run: Listed) -> Row:
    return {name: getattr(run, name) for name in _OF_A_RUN} | {
        "subject": run.subject_title,
        "current": run.is_current,
    }


def projects_in(store: Store) -> list[str]:
    with store.reading() as connection:
        return runs.projects(connection)


def reports_in(project: Project) -> list[Row]:
    with project.store.reading() as connection:
        issued = [report.issued for report in reports.frozen(connection, project=project.name)]
    later = {report.supersedes: report.id for report in issued}
    said = ("id", "at", "name", "author", "reason")
    return [
        {n: getattr(r, n) for n in said} | {"superseded_by": later.get(r.id)}
        for r in reversed(issued)
    ]


def changes_in(project: Project, run: Listed | None, words: str, most: int | None) -> list[Change]:
    with project.store.reading() as connection:
        name, series = (run.project, run.series) if run else (project.name, None)
        return changes.log(connection, name, series=series, words=words, most=most)


def changes_numbered(project: Project, numbers: Collection[int] | None) -> list[Change]:
    if not numbers:
        return []
    with project.store.reading() as connection:
        return changes.log(connection, project.name, numbers=numbers)


def change_data(change: Change) -> Row:
    said = ("number", "at", "author", "title", "cause", "reason", "before", "after", "moves")
    return {name: wire.plain(getattr(change, name)) for name in said} | {
        "pricing": change.pricing.name.lower(),
        "unpriced_because": _unpriced(change) if change.pricing is not Pricing.UNMOVED else None,
        "large": change.is_large,
    }


def overrides_in(project: Project, run: Listed | None = None, words: str = "") -> list[Row]:
    """Every decision but a confirmation, oldest first, with its worth on the day."""
    with project.store.reading() as connection:
        its = {"calculator": run.calculator, "subject": run.subject} if run else {}
        kept = [
            it
            for it in decisions.kept(connection, project=project.name, **its)
            if folded(words) in folded(it.subject)
        ]
        log = changes.log(connection, project.name, only_decided=True)
        titles = {
            subject: runs.listed(connection, Filter(project=project.name, subject=subject), 1)[
                0
            ].subject_title
            for subject in {it.subject for it in kept}
        }
    worths = {n: (effect, change.unit) for change in log for n, effect in change.effects.items()}
    rows = []
    for it in (it for it in kept if it.decision.act is not Act.CONFIRM):
        (effect, unit), gone = worths.get(it.decision.number, (None, None)), it.withdrawal
        said = wire.decision_data(it.decision) | {
            "calculator": it.calculator,
            "subject": titles[it.subject],
            "worth": effect and effect.change,
            "unit": unit,
            "large": bool(effect and effect.is_large),
            "withdrawn_at": gone and gone.at,
            "withdrawn_by": gone and gone.author,
            "withdrawn_because": gone and gone.reason,
        }
        rows.append({name: said[name] for name in _OVERRIDES})
    return rows


def overrides_document(rows: Sequence[Row], medium: Medium) -> Document:
    columns: Sequence[str] = _OVERRIDES
    if medium in (Medium.SCREEN, Medium.PAGE):
        columns = (
            "number",
            "subject",
            "act",
            "label",
            "outcome",
            "worth",
            "author",
            "reason",
            "withdrawn_by",
        )
    return _document("Overrides", counted(len(rows), "decision"), flat_table(rows, columns))


def runs_document(
    rows: Sequence[Row], frozen: Sequence[Row], project: str, medium: Medium
) -> Document:
    if medium is Medium.TABLE:
        return _document("Runs", project, flat_table(rows, (*_OF_A_RUN, "current")))
    usual = mode(row["figure"] for row in rows) if rows else "Answer"
    lines = [
        (
            row["id"][:8],
            row["title"],
            (row["verdict"] or "–") if row["current"] else "outdated",
            row["value"] and Decimal(row["value"]),
            row["unit"] + f" ({row['figure']})" * (row["figure"] != usual),
            row["questions"] or "",
            *[row["at"].date()] * (medium is not Medium.SCREEN),
        )
        for row in rows
    ]
    columns = (
        "Run",
        "Of",
        "Verdict",
        usual.capitalize(),
        "",
        "Open",
        *["Recorded"] * (medium is not Medium.SCREEN),
    )
    table = Table(columns, lines)
    sections = [Section("", [table if lines else Paragraph("No run fits.")])]
    if frozen:
        issued = [
            (
                r["id"][:8],
                r["at"].date(),
                r["name"],
                r["author"],
                f"superseded by {r['superseded_by'][:8]}" if r["superseded_by"] else "",
            )
            for r in frozen
        ]
        sections.append(
            Section("Frozen reports", [Table(("Report", "Issued", "For", "By", ""), issued)])
        )
    return Document("Runs", project, sections)


def change_log(log: Sequence[Change], title: str, subtitle: str) -> Printable:
    return Printable(partial(_log_document, log, title, subtitle), lambda: map(change_data, log))


def _log_document(log: Sequence[Change], title: str, subtitle: str, medium: Medium) -> Document:
    if medium in (Medium.TABLE, Medium.WORKBOOK):
        rows = [change_data(c) | {"moves": c.moves} for c in log]
        columns = (
            "number",
            "at",
            "author",
            "title",
            "cause",
            "reason",
            "before",
            "after",
            "pricing",
            "large",
            "moves",
        )
        return _document(title, subtitle, flat_table(rows, columns))
    return _document(
        title,
        subtitle,
        Points(list(map(change_point, log))) if log else Paragraph("Nothing is recorded."),
    )


def change_point(change: Change) -> Point:
    ids = " → ".join(id[:8] for id in (change.before, change.after) if id)
    reason = f" {quoted(change.reason, 4000)}" if change.reason else ""
    moved = [str(move) for move in change.moves[:_MOVES_ON_SCREEN]]
    if rest := len(change.moves) - len(moved):
        moved.append(f"and {rest:,} more")
    details = [
        Instance(ids, change.title),
        *(Instance("", text) for text in moved or [_unpriced(change) or ""]),
    ]
    is_grave = change.is_large or any(move.figure == VERDICT for move in change.moves)
    text = f"{change.cause}.{reason}" + " A large change." * change.is_large
    lead = f"{change.at:%Y-%m-%d %H:%M} UTC, {change.author}:"
    return Point(
        text,
        Tone.WARN if is_grave else Tone.GOOD if change.before else Tone.PLAIN,
        details,
        lead=lead,
    )


def _unpriced(change: Change) -> str | None:
    how = {
        Pricing.DEFERRED: ". Run: workings log --price",
        Pricing.DECLINED: f". {change.declined}",
    }
    return None if change.moves else f"{change.pricing}{how.get(change.pricing, '')}"


def flat_table(rows: Sequence[Row], columns: Sequence[str]) -> Table:
    def cell(value: Any) -> Any:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, list | tuple):
            return "; ".join(map(str, value))
        return value if isinstance(value, Decimal) else wire.plain(value)

    return Table(columns, [[cell(row[name]) for name in columns] for row in rows])


def _document(title: str, subtitle: str, block: Block) -> Document:
    return Document(title, subtitle, [Section("", [block])])
