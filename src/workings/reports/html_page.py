"""A document as one HTML page, with no script and nothing fetched."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from workings.core.documents import Document
from workings.reports import cells, charts

_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"printed": cells.printed, "kind": lambda block: type(block).__name__}
_TEMPLATES.globals |= {"charts": charts, "numeric_columns": cells.numeric_columns}


def render(document: Document) -> bytes:
    return _TEMPLATES.get_template("page.html").render(document=document).encode()


def fragment(document: Document) -> str:
    """For a page that is someone else's, such as a notebook."""
    return _TEMPLATES.get_template("report.html").render(document=document)
