"""What a pack holds, and under which names (docs/packs.md)."""

import hashlib
import inspect
import json
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

from workings.core import wire
from workings.core.archive import Issued
from workings.core.calculator import AnyCalculator
from workings.core.documents import Document, Section, Table
from workings.core.results import Run
from workings.reports import csv_file
from workings.services import issuing, reference
from workings.services.reporting import Format, printable
from workings.services.running import Batch

FORMAT = 1
INDEX, ISSUED, REFERENCE = "pack.json", "issued.json", "reference.json"
REPORTS = {f"report.{format}": format for format in (Format.HTML, Format.PDF)}
_UNSAFE = re.compile(r"[^A-Za-z0-9._-]+")


@dataclass(frozen=True)
class File:
    name: str
    sha256: str
    member: str | None  # None if it was left out


@dataclass(frozen=True)
class Index:
    format: int
    calculator: str
    title: str
    runs: tuple[str, ...]
    report: str | None  # the id of the frozen report that it holds
    sources: tuple[File, ...]
    packed_by: str
    packed_at: datetime
    workings: str
    build: str
    outdated_by: str = ""  # what had overtaken it when it was packed


def source_member(name: str, digest: str) -> str:
    """A name that is safe on any system, and that sha256sum need not escape."""
    return f"sources/{digest[:12]}-{_UNSAFE.sub('_', name)[-80:].rstrip('.')}"


def run_member(id: str, name: str) -> str:
    return f"runs/{id}/{name}"


def as_json(value: object) -> bytes:
    return json.dumps(wire.plain(value), indent=1).encode() + b"\n"


def derived(
    calculator: AnyCalculator, runs: Sequence[Run[Any]], issued: Issued | None
) -> Iterator[tuple[str, bytes]]:
    """The members that follow from the runs, so that the same build can make them again."""
    batch = Batch(calculator, runs, ())
    report = issuing.printable(calculator, issued, runs) if issued else printable(batch)
    yield from ((name, report.as_(format)) for name, format in REPORTS.items())
    for run in runs:
        table = Table.of(list(calculator.readings(run.case)))
        yield (
            run_member(run.result.id, "readings.csv"),
            csv_file.render(Document("", "", [Section("", [table])])),
        )
    used = {default.name for run in runs for default in run.result.defaults}
    yield (
        REFERENCE,
        as_json([reference.described(d) for d in calculator.defaults if d.name in used]),
    )


def build_of(calculator: AnyCalculator) -> str:
    """A hash of all that shapes a report's bytes."""
    digest = hashlib.sha256(
        f"{version('reportlab')} {version('jinja2')} {zlib.ZLIB_RUNTIME_VERSION}".encode()
    )
    for folder in (Path(wire.__file__).parents[1], Path(inspect.getfile(type(calculator))).parent):
        for path in sorted(p for p in folder.rglob("*") if p.suffix in (".py", ".html", ".css")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
