"""Draws demo.svg, the README's picture: `python docs/demo.py`."""

import io
import re
from pathlib import Path

from rich.console import Console

from workings.core.documents import Medium
from workings.reports.terminal import WIDTH, show
from workings.services import registry, running
from workings.services.reporting import document_of
from workings.services.starters import starter_request

tonnage = registry.calculator("tonnage")
console = Console(record=True, width=WIDTH, file=io.StringIO(), force_terminal=True)
show(document_of(running.run(tonnage, starter_request(tonnage)), Medium.SCREEN), console)
picture = re.sub(r"@font-face \{.*?\}", "", console.export_svg(title="workings demo"), flags=re.S)
Path(__file__).with_suffix(".svg").write_text(picture, encoding="utf-8")
