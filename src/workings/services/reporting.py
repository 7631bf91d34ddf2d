"""Turns a batch into a report, in any format."""

import json
from enum import StrEnum
from importlib import import_module

from workings.core import wire
from workings.core.documents import Document, Medium
from workings.services.running import Batch


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    HTML = "html"
    PDF = "pdf"
    XLSX = "xlsx"


SUFFIXES: dict[str, Format] = {
    f".{format}": format for format in Format if format is not Format.TEXT
}
SUFFIXES |= {".txt": Format.TEXT, ".jsonl": Format.JSON, ".htm": Format.HTML}
# Each renderer is imported only when it is used: some bring a large library.
_RENDERERS = {
    Format.TEXT: ("terminal", Medium.SCREEN),
    Format.CSV: ("csv_file", Medium.TABLE),
    Format.HTML: ("html_page", Medium.PAGE),
    Format.PDF: ("pdf_file", Medium.PAGE),
    Format.XLSX: ("workbook", Medium.WORKBOOK),
}


def document_of(batch: Batch, medium: Medium) -> Document:
    return batch.calculator.document(batch.runs, batch.refused, medium)


def report(batch: Batch, format: Format) -> bytes:
    if format is Format.JSON:
        return "".join(json.dumps(wire.as_data(result)) + "\n" for result in batch.results).encode()
    module, medium = _RENDERERS[format]
    rendered: bytes = import_module(f"workings.reports.{module}").render(document_of(batch, medium))
    return rendered
