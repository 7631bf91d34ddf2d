"""A form whose parts depend on the calculator, and so cannot be declared."""

from pathlib import PureWindowsPath
from typing import Annotated, Any

from fastapi import Depends, Request

from workings.core.sources import Source
from workings.core.text import clipped
from workings.records.chain import storable
from workings.services.workbench.drafting import MOST_FILES
from workings.services.workbench.fields import Sent

_MOST_FIELDS = 20_000
_FILE = {"type": "string", "format": "binary"}
DESCRIBED: dict[str, Any] = {
    "requestBody": {
        "description": (
            "Each part is named for a field: see /api/calculators. Parts named `files` are"
            " sorted by what they hold."
        ),
        "content": {
            "multipart/form-data": {
                "schema": {
                    "type": "object",
                    "properties": {"files": {"type": "array", "items": _FILE}},
                    "additionalProperties": {"type": "string"},
                }
            }
        },
    }
}


async def _sent(request: Request) -> Sent:
    sent: list[tuple[str, str | Source]] = []
    async with request.form(max_files=MOST_FILES, max_fields=_MOST_FIELDS) as form:
        for name, part in form.multi_items():
            if isinstance(part, str):
                sent.append((name, storable(part)))
            elif part.filename:  # a browser sends a nameless part for a picker that was left empty
                file = storable(clipped(PureWindowsPath(part.filename).name, 200))
                sent.append((name, Source(file or "file", await part.read())))
    return sent


Uploaded = Annotated[Sent, Depends(_sent)]
