"""How to read an export: what the file itself does not say. Typed as flags, or saved in a file."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import PurePath
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import AfterValidator

from workings.calculators.tonnage.engine.ledger import Book
from workings.core.sources import Source
from workings.core.text import folded, quoted
from workings.intake.dates import DateOrder
from workings.intake.numbers import DecimalMark
from workings.intake.settings import Encoding, MassUnit, Settings, read_settings

FORMAT = 1
NO_COLUMN = "none"
ANY_FILE = "*"


class Field(StrEnum):
    TICKET = "ticket"
    SERIES = "series"
    DATE = "date"
    TIME = "time"
    DIRECTION = "direction"
    WEIGHT = "weight"
    GROSS = "gross"
    TARE = "tare"
    UNIT = "unit"
    QUANTITY = "quantity"
    STATUS = "status"
    VOID = "void"
    STATION = "station"
    FACILITY = "facility"
    MATERIAL = "material"
    REFERENCE = "reference"
    VEHICLE = "vehicle"
    MEMO = "memo"
    NOTE = "note"


class Way(StrEnum):
    INBOUND = "inbound"
    OUTBOUND = "outbound"


class Standing(StrEnum):
    POSTED = "posted"
    VOID = "void"
    REWEIGH = "re-weigh"


class Negative(StrEnum):
    OUTBOUND = "outbound"
    REVERSAL = "reversal"


def _zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        raise ValueError(f"{quoted(name)} is not a time zone: try America/Chicago") from None


TimeZone = Annotated[str, AfterValidator(_zone)]


class Exclusion(Settings):
    column: str
    value: str
    reason: str = ""

    def __str__(self) -> str:
        return f"{self.column}={self.value}" + (f" ({self.reason})" if self.reason else "")


class Layout(Settings):
    station: str | None = None
    facility: str | None = None
    direction: Way | None = None
    weight_unit: MassUnit | None = None
    negative: Negative | None = None
    date_order: DateOrder | None = None
    time_zone: TimeZone | None = None
    decimal: DecimalMark | None = None
    encoding: Encoding | None = None
    columns: dict[Field, str] = {}
    status_codes: dict[str, Standing] = {}
    direction_codes: dict[str, Way] = {}
    exclude: tuple[Exclusion, ...] = ()

    def under(self, other: "Layout") -> "Layout":
        """These settings, where `other` does not give its own."""
        merged: dict[str, Any] = {}
        for name in Layout.model_fields:
            mine, theirs = getattr(self, name), getattr(other, name)
            if isinstance(mine, dict):
                merged[name] = mine | theirs
            elif isinstance(mine, tuple):
                merged[name] = tuple({(e.column, e.value): e for e in theirs + mine}.values())
            else:
                merged[name] = mine if theirs is None else theirs
        return Layout.model_construct(**merged)

    def as_toml(self) -> dict[str, Any]:
        settings = {name: getattr(self, name) for name in Layout.model_fields}
        return {name: _plain(value) for name, value in settings.items() if value}


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): str(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [exclusion.model_dump() for exclusion in value]
    return str(value)


class Entry(Layout):
    pattern: str = ANY_FILE
    sheet: str | None = None


class MappingFile(Settings):
    format: Literal[1] = 1
    file: tuple[Entry, ...] = ()

    def entries(self, name: str) -> list[Entry]:
        name = PurePath(name).name.casefold()
        return [entry for entry in self.file if fnmatchcase(name, entry.pattern.casefold())]


@lru_cache(maxsize=1)
def read_mapping(source: Source) -> MappingFile:
    return read_settings(source, MappingFile)


def layout_for(entries: Iterable[Entry], sheet: str) -> Layout:
    """Later entries outrank earlier ones."""
    layout = Layout()
    for entry in entries:
        if not (entry.sheet and sheet) or folded(entry.sheet) == folded(sheet):
            layout = layout.under(entry)
    return layout


def write_mapping(books: Sequence[Book]) -> bytes:
    """A mapping that reads these files again, and next month's, with no flags."""
    import tomli_w

    by_file: dict[str, list[dict[str, Any]]] = {}
    for book in books:
        entry = ({"sheet": book.sheet} if book.sheet else {}) | dict(book.mapping)
        entries = by_file.setdefault(PurePath(book.name).name, [])
        entries += [entry] * (entry not in entries)
    written: list[dict[str, Any]] = []
    for name, entries in by_file.items():
        pattern = _widest_pattern(name, by_file)
        written += [e for entry in entries if (e := {"pattern": pattern} | entry) not in written]
    heading = "# How to read the scale house's exports. Use it with --mapping.\n"
    return (heading + tomli_w.dumps({"format": FORMAT, "file": written})).encode()


def _widest_pattern(name: str, by_file: dict[str, list[dict[str, Any]]]) -> str:
    """Any file, or any with other digits in its name, unless that takes in one read differently."""
    exact = re.sub(r"([*?[])", r"[\1]", name)
    for pattern in (ANY_FILE, re.sub(r"\d+", "*", exact)):
        if all(by_file[other] == by_file[name] for other in by_file if fnmatchcase(other, pattern)):
            return pattern
    return exact
