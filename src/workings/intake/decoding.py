"""Bytes to text."""

import io

from workings.core.sources import Source
from workings.intake import refusals

_USUAL = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


def encoding_of(source: Source) -> str:
    import chardet

    if not source.data:
        raise refusals.EMPTY.error(source.name)
    found = chardet.detect(
        source.data, max_bytes=len(source.data), include_encodings=_USUAL, compat_names=False
    )
    if found["encoding"] is None:
        raise refusals.NOT_TEXT.error(source.name, encoding="UTF-8, UTF-16 or Windows-1252")
    return found["encoding"]


def lines_of(source: Source, encoding: str) -> io.TextIOWrapper:
    """A stream of lines with their own endings, so that no decoded copy of the file is held."""
    return io.TextIOWrapper(io.BytesIO(source.data), encoding, newline="")


def text_of(source: Source, encoding: str | None = None) -> str:
    """The whole text, with every line ending as a line feed."""
    encoding = encoding or encoding_of(source)
    try:
        return io.TextIOWrapper(io.BytesIO(source.data), encoding).read()
    except UnicodeError:
        raise refusals.NOT_TEXT.error(source.name, encoding=encoding) from None
