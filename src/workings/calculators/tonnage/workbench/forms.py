"""Floor counts and the register, as forms. Each keeps what was typed, right or wrong."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import tomli_w

from workings.calculators.tonnage.engine.case import Disposition
from workings.core.refusals import RefusedError
from workings.core.sources import Source
from workings.core.workbench import Entry, Form, Row
from workings.intake.settings import parsed
from workings.intake.typed import TypedTable

_DAY = "YYYY-MM-DD"
_STATION = Entry("station", "Station", "any")
_COUNTS = (
    _STATION,
    Entry("date", "Counted at the close of", _DAY),
    Entry("floor_tons", "On the floor"),
    Entry("margin", "Give or take"),
)
COUNTS = TypedTable("floors.csv", _COUNTS, ("date", "floor_tons"))


@dataclass(frozen=True)
class _InTheRegister:
    """One kind of row, for every station. A row that names none is for all."""

    entries: Sequence[Entry]
    table: str = ""  # under which a station keeps them, if they are not its own settings
    key: str = ""  # the entry by which that table has them, if it is no list

    def read(self, source: Source | None) -> list[Row] | None:
        try:
            return [
                {"station": station, **{name: str(value) for name, value in row.items()}}
                for station, settings in _stations(parsed(source) if source else {})
                for row in self._rows(settings, is_named=bool(station))
            ]
        except (RefusedError, AttributeError, TypeError, ValueError):
            return None

    def _rows(self, settings: dict[str, Any], *, is_named: bool) -> list[dict[str, Any]]:
        if not self.table:
            own = {
                entry.name: settings[entry.name] for entry in self.entries if entry.name in settings
            }
            return [own] if own or is_named else []
        if self.key:
            return [{self.key: key, **row} for key, row in settings.get(self.table, {}).items()]
        return list(settings.get(self.table, ()))

    def write(self, was: Source | None, rows: Sequence[Row]) -> Source | None:
        register = parsed(was) if was else {}
        for _, settings in _stations(register):
            for name in [self.table] if self.table else [entry.name for entry in self.entries]:
                settings.pop(name, None)
        for row in rows:
            said = {name: value for name, value in row.items() if value}
            station = said.pop("station", "")
            self._put(_settings_of(register, station), said)
        named = {row["station"] for row in rows}
        stations = {
            code: its for code, its in register.pop("stations", {}).items() if its or code in named
        }
        register |= {"stations": stations} if stations else {}
        return _register_file(register)

    def _put(self, settings: dict[str, Any], said: dict[str, str]) -> None:
        if not self.table:
            settings |= said
        elif self.key:
            settings.setdefault(self.table, {})[said.pop(self.key, said.get("name", ""))] = said
        else:
            settings.setdefault(self.table, []).append(said)

    def form(self, name: str, title: str, help: str) -> Form:
        return Form(name, title, help, "stations", (_STATION, *self.entries), self.read, self.write)


def with_settings(was: Source | None, by_station: Mapping[str, Row]) -> Source | None:
    register = parsed(was) if was else {}
    for station, settings in by_station.items():
        _settings_of(register, station).update(settings)
    return _register_file(register)


def _settings_of(register: dict[str, Any], station: str) -> dict[str, Any]:
    return register.setdefault("stations", {}).setdefault(station, {}) if station else register


def _register_file(register: dict[str, Any]) -> Source | None:
    text = tomli_w.dumps(_without_nulls(register))
    return Source("stations.toml", text.encode()) if register else None


def _stations(register: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    yield "", register
    yield from register.get("stations", {}).items()


def _without_nulls(value: Any) -> Any:
    """A register in JSON may have them, and TOML has none."""
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return (
        [_without_nulls(it) for it in value if it is not None] if isinstance(value, list) else value
    )


_LIMITS = (
    Entry("name", "Name"),
    Entry("unit", "Unit", options=("ton", "tonne")),
    Entry("tolerance_pct", "Tolerance, %"),
    Entry("threshold_tons", "Escalate at, weight"),
    Entry("threshold_pct", "Escalate at, %"),
    Entry("heaviest_load", "Heaviest load"),
)
_DEDUCTIONS = (
    Entry("facility", "Facility"),
    Entry("rate_pct", "Rate, %"),
    Entry("effective", "Effective", _DAY),
    Entry("until", "Last day"),
    Entry("source", "Agreed in"),
)
_FACILITIES = (
    Entry("code", "Code"),
    Entry("name", "Name"),
    Entry("disposition", "Counts as", options=tuple(Disposition)),
)
FORMS = (
    Form(
        "floors",
        "Floor counts",
        "A balance runs from one count to the next.",
        "floors",
        _COUNTS,
        COUNTS.read,
        COUNTS.write,
    ),
    _InTheRegister(_LIMITS).form(
        "limits", "Stations and limits", "A limit that is left empty falls to our default."
    ),
    _InTheRegister(_DEDUCTIONS, "deductions").form(
        "deductions", "Agreed moisture deductions", "One that is entered here outranks any note."
    ),
    _InTheRegister(_FACILITIES, "facilities", "code").form(
        "facilities", "Facilities", "The diversion rate is made from these."
    ),
)
