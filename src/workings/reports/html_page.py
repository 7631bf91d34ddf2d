"""A document as one HTML page, with no script and nothing fetched."""

from typing import Any

from jinja2 import BaseLoader, ChoiceLoader, Environment, PackageLoader, StrictUndefined

from workings.core.documents import Document
from workings.reports import cells, charts, shapes


def templates(*others: BaseLoader) -> Environment:
    """With any others, which may then use ours."""
    loader = ChoiceLoader([*others, PackageLoader(__package__)])
    found = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    found.filters |= {"printed": cells.printed, "kind": lambda block: type(block).__name__}
    found.globals |= {
        "shapes": shapes,
        "laid_out": charts.picture,
        "numeric_columns": cells.numeric_columns,
    }
    return found


_TEMPLATES = templates()


def render(document: Document) -> bytes:
    return _TEMPLATES.get_template("page.html").render(document=document).encode()


def fragment(document: Document) -> str:
    """For a page that is someone else's, such as a notebook."""
    return _TEMPLATES.get_template("report.html").render(document=document)


def sections(document: Document) -> str:
    """With no heading and no style."""
    macros: Any = _TEMPLATES.get_template("blocks.html").module
    return str(macros.sections(document.sections))
