"""An append-only register of priced consignments. It moves no money.

Each entry is a frozen report, so it is in the store's own chain, and can be packed and anchored.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from workings.calculators.donation import refusals
from workings.calculators.donation.engine.case import Case, Class
from workings.calculators.donation.engine.ledger import CENTS, Ledger, verdict_on
from workings.calculators.donation.request import NotariseRequest
from workings.core import wire
from workings.core.actions import Done, Reported
from workings.core.archive import Archive, Issued
from workings.core.documents import (
    Banner,
    Block,
    Document,
    Paragraph,
    Point,
    Points,
    Section,
    Table,
    Tone,
)
from workings.core.exact import fixed, scaled
from workings.core.fingerprints import fingerprint
from workings.core.refusals import RefusedError
from workings.core.results import Cell, Run
from workings.core.text import quoted

_MOST_LINES, _LONGEST_ID = 8, 32
_START = "0" * 64


def manifest_hash(case: Case) -> str:
    """As the DeadWeight project hashes one. A price is in cents, or null for the catalogue's."""
    ordered = sorted(case.lines, key=lambda line: (line.item.id, line.quantity, line.item.price))
    lines = [
        [it.item.id, it.quantity, scaled(it.item.price, CENTS) if it.has_own_price else None]
        for it in ordered
    ]
    said = {
        "v": 1,
        "mode": case.route,
        "bias": case.reading,
        "valueLocally": case.values_locally,
        "lines": lines,
    }
    return hashlib.sha256(
        json.dumps(said, separators=(",", ":"), ensure_ascii=False).encode()
    ).hexdigest()


def entry_for(run: Run[Case], index: int, previous: str) -> dict[str, Any]:
    """Priced afresh, whatever the run's own result says."""
    case, ledger = run.case, Ledger(run.case, run.choices)
    dearest = sorted(case.lines, key=lambda line: (-line.declared, line.item.id))[:_MOST_LINES]
    entry = {
        "index": index,
        "previous": previous,
        "declared_cents": scaled(ledger.declared.exact, CENTS),
        "net_cents": scaled(ledger.net.exact, CENTS),
        "grams": scaled(ledger.weight.exact, 3),
        "route": case.route,
        "reading": str(case.reading),
        "verdict": str(ledger.verdict),
        "prohibited": len(case.lines_in(Class.PROHIBITED)),
        "manifest_hash": manifest_hash(case),
        "terms_hash": fingerprint(
            case.legs, case.rates, case.fees, [line.item for line in case.lines], run.choices
        ),
        "lines": [[line.item.id, line.quantity] for line in dearest],
    }
    return entry | {"hash": wire.digest_of(entry)}


def _faults(entry: Mapping[str, Any]) -> Iterator[str]:
    if not 0 < len(entry["lines"]) <= _MOST_LINES or entry["declared_cents"] <= 0:
        yield "it declares no value"
    for id, quantity in entry["lines"]:
        if not 0 < len(id.encode()) <= _LONGEST_ID or quantity <= 0:
            yield f"the id {quoted(id)} is too long"
    if entry["verdict"] != verdict_on(
        Fraction(entry["declared_cents"]), Fraction(entry["net_cents"])
    ):
        yield "its verdict contradicts its amounts"


def notarise(request: NotariseRequest, archive: Archive) -> Reported:
    entries = archive.issued()
    if request.index not in (None, len(entries)):
        raise refusals.NOT_NEXT.error("", next=len(entries), index=request.index)
    runs, refused = archive.calculate(request)
    if refused:
        raise RefusedError(*refused)
    previous = entries[-1].data["hash"] if entries else _START
    if len(runs) > 1:
        raise refusals.CANNOT_ENTER.error("", cause="there are several manifests")
    for fault in _faults(entry_for(runs[0], len(entries), previous)):
        raise refusals.CANNOT_ENTER.error("", cause=fault)
    (run,) = archive.record(request, runs, "priced for the register")
    draft = Issued(
        name=f"entry-{len(entries)}",
        data=entry_for(run, len(entries), previous),
        runs=(run.result.id,),
    )
    return Reported(archive.issue(draft, request, [run]), [run])


def register(archive: Archive) -> Done:
    """Every entry, each priced again from its recorded manifest and rates."""
    entries, faults, previous = archive.issued(), [], _START
    for index, entry in enumerate(entries):
        again = entry_for(archive.run(entry.runs[0]), index, previous)
        differing = [
            f"{key} is not what repricing gives"
            for key in again
            if again[key] != entry.data.get(key)
        ]
        faults += [f"Entry {index}: {fault}." for fault in differing or _faults(entry.data)]
        previous = entry.data["hash"]
    totals = {
        f"{name}_cents": sum(it.data[f"{name}_cents"] for it in entries)
        for name in ("declared", "net")
    }
    listed = [{"id": it.id, "signer": it.author, "at": it.at, **it.data} for it in entries]
    data = {
        "passed": not faults,
        "count": len(entries),
        **totals,
        "faults": faults,
        "entries": listed,
    }
    return Done(
        lambda _medium: _document(entries, totals, faults), wire.plain(data), passed=not faults
    )


def _usd(cents: int) -> Decimal:
    return fixed(Fraction(cents, 100), CENTS)


def _cells(entry: Issued) -> list[Cell]:
    amounts = (_usd(entry.data[name]) for name in ("declared_cents", "net_cents"))
    verdict = entry.data["verdict"] + "; CANNOT BE ACCEPTED" * bool(entry.data["prohibited"])
    return [entry.name, entry.at and entry.at.date(), entry.author, verdict, *amounts]


def _document(
    entries: Sequence[Issued], totals: Mapping[str, int], faults: Sequence[str]
) -> Document:
    blocks: list[Block] = [
        Banner(
            "WHOLE", "Every entry follows the one before it, and reprices to the cent.", Tone.GOOD
        )
    ]
    if faults:
        blocks = [
            Banner("BROKEN", "An entry is not what its manifest gives.", Tone.BAD),
            Points([Point(it, Tone.BAD) for it in faults]),
        ]
    rows = list(map(_cells, entries))
    total: list[Cell] = [f"All {len(entries):,}", "", "", "", *map(_usd, totals.values())]
    table = Table(
        ("Entry", "Date", "By", "Verdict", "Declared", "Delivers"), [*rows, total], has_total=True
    )
    return Document("Register of donations", "", [Section("", [*blocks, table])])


def stamped(entry: Issued, report: Document) -> Document:
    day = entry.at and entry.at.date()
    banner = Banner("ENTERED", f"By {entry.author}, on {day}, as {entry.name}.", Tone.PLAIN)
    section = Section("", [banner, Paragraph(f"SHA-256 {entry.data['hash']}", quiet=True)])
    return replace(report, sections=[section, *report.sections])
