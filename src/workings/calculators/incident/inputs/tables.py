"""The tables that people keep, under their own headings, as entries."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from workings.calculators.incident import refusals
from workings.core.refusals import Refusal
from workings.core.sources import Source
from workings.core.text import folded, listed, quoted
from workings.intake.dates import DateOrder, is_day
from workings.intake.rows import Rows

_ENERGY, _POWER = "(?: (?:in )?[km]?wh)?", "(?: (?:in )?[km]?w)?"
_PCT, _TIME = "(?: pct| percent| %)?", "(?: time| at| by| date ?time| next day)?"
_LEVEL = "(?:soc|state of charge|charge|battery|level|progress)(?: level)?"
_THING = "(?:unit|vehicle|van|bus|truck|car|job|asset|fleet|session)"
_LIMIT = "(?: rate| charge| charging| power){0,2}"
# Where a role has an `_also`, that serves only if the role itself has no column.
UNITS = {
    "id": f"id|{_THING} (?:id|no|number)",
    "id_also": f"{_THING}|name",
    "id_also_also": "reg|registration|plate|licen[cs]e plate|vin",
    "size": (
        f"size{_ENERGY}|(?:estimated |usable )?(?:battery |pack )?(?:capacity|size){_ENERGY}"
        "|battery [km]?wh"
    ),
    "start_pct": (
        f"(?:start|initial|current|present|arrival)(?: {_LEVEL})?(?: pct| percent)|(?:(?:start"
        f"|initial|current|present|arrival) )?{_LEVEL}(?: (?:at |on )?(?:start|now|arrival"
        f"|in))?{_PCT}"
    ),
    "required_pct": (
        f"(?:required|target|needed|min|minimum)(?: {_LEVEL})?{_PCT}|(?:departure"
        f"|end) {_LEVEL}{_PCT}|{_LEVEL} (?:at )?(?:required|target|needed|departure|end|out){_PCT}"
    ),
    "need": (
        f"(?:need|energy|demand|work)(?: needed| required| requested)?{_ENERGY}|[km]?wh(?: needed"
        "| required)?"
    ),
    "deadline": f"(?:deadline|due|depart(?:s|ure)?|leaves?|ready|out|time out){_TIME}",
    "arrives": f"(?:arrives|arrival|returns?|back|plug in|available|time in){_TIME}",
    "shared_limit": f"(?:shared|ac){_LIMIT}(?: limit| max)?{_POWER}|max ac{_LIMIT}{_POWER}",
    "fast_limit": f"(?:fast|dc){_LIMIT}(?: limit| max)?{_POWER}|max dc{_LIMIT}{_POWER}",
    "limit": f"max(?:imum)? requested{_LIMIT}{_POWER}|(?:rate |power )?limit{_POWER}",
    "limit_also": f"max(?:imum)?{_LIMIT}{_POWER}",
    "priority": "(?:is )?(?:priority|urgent|critical)",
    "rostered": "(?:rostered|assigned)(?: to| resource| charger| post)?|plug|charger|post|bay|node",
}
RESOURCES = {
    "id": "id|(?:resource|charger|post|point|node) (?:id|no|number)",
    "id_also": "resource|charger|post|charge ?point|node|name",
    "kind": "kind|type",
    "rating": f"(?:rating|rate|(?:max |rated )?power){_POWER}|[km]?w",
    "working": "working|status|state|in service|available",
}
TARIFF = {
    "start": "(?:start|from|time)(?: time)?",
    "end": "(?:end|to|until)(?: time)?",
    "price": (
        r"(?:unit )?(?:price|rate|cost)(?: (?!p\b|pence|c\b|cents?\b|ct\b)[a-z]{3})?(?: per)?"
        r"(?: [km]wh)?"
    ),
}
LEVELS = {role: it for role, it in UNITS.items() if role.startswith(("id", "start", "deadline"))}
_NUMBERS = ("size", "need", "limit", "rating", "pct", "price")
_IN_THOUSANDS = {"wh": 1e-3, "w": 1e-3, "mwh": 1e3, "mw": 1e3}
_SUFFIX = re.compile(r" ?(%|[km]?wh?)$|^[£€]", re.I)
_YES = "yes y true 1 x oui vrai high working ok online available up"
_NO = "no n false 0 non faux low normal standard failed faulted fault down offline broken"
_WORDS: dict[str, dict[str, object]] = {
    "kind": {"ac": "shared", "slow": "shared", "dc": "fast", "rapid": "fast"},
    "priority": dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False),
}
_WORDS["working"] = _WORDS["priority"] | {"in service": True, "out of service": False}


@dataclass(frozen=True)
class Entry:
    said: dict[str, Any]
    where: str
    headings: Mapping[str, str]  # by setting

    def place(self, setting: str) -> str:
        return self.where + f", {self.headings.get(setting, setting)}" * (setting != "top level")


@dataclass(frozen=True)
class Reading:
    columns: Collection[tuple[str, str]] = ()  # roles and headings that a user has matched
    day: date | None = None
    order: DateOrder | None = None


def entries_in(
    source: Source, roles: Mapping[str, str], reading: Reading
) -> tuple[list[Entry], list[Refusal]]:
    """With every cell that cannot be read. Raises RefusedError if the table cannot."""
    named = {role: re.escape(folded(it)) for role, it in reading.columns if role in roles}
    totalled = next((role for role in ("size", "rating") if role in roles), "")
    rows = Rows(
        source, named | {r: it for r, it in roles.items() if r not in named}, (), summed=totalled
    )
    for role in named.keys() - rows.headings.keys():
        raise refusals.NO_SUCH_COLUMN.error(
            source.name, heading=quoted(dict(reading.columns)[role])
        )
    used = {role.partition("_also")[0]: role for role in sorted(rows.headings, reverse=True)}
    if not used.keys() & {"id", "price"}:
        needed = "id" if "id" in roles else "price"
        raise refusals.NO_ROLE.error(
            source.name, role=needed, roles=listed(r for r in roles if "_also" not in r)
        )
    times = {
        role: _dated(rows, role, reading.order) for role in used.keys() & {"arrives", "deadline"}
    }
    days = times.get("arrives") or times.get("deadline") or [None] * len(rows)
    headings = {name: rows.headings[role] for name, role in used.items()}
    entries = []
    for row, at in enumerate(days):
        if not (reading.day and at and at.date() != reading.day):
            cells = {
                name: (times.get(role) and times[role][row]) or _cell(rows, row, role)
                for name, role in used.items()
            }
            entries.append(Entry(dict(_settings(cells)), str(rows.span(row)), headings))
    remarks = [
        Entry({"id": it.text}, str(it), headings) for it in rows.remarks if " " not in it.text
    ]
    return _in_per_cent(entries) + remarks, rows.problems


def _dated(rows: Rows, role: str, order: DateOrder | None) -> list[datetime | None]:
    has_days = any(is_day(rows.text(row, role)) for row in range(min(len(rows), 20)))
    return rows.times(role, order) if has_days else []


def _cell(rows: Rows, row: int, role: str) -> object:
    text = rows.text(row, role)
    if not text or not any(word in role for word in _NUMBERS):
        return _WORDS.get(role, {}).get(folded(text), text.lower() if role == "kind" else text)
    own = _SUFFIX.search(text)
    unit = ((own and own[1]) or folded(rows.headings[role]).rpartition(" ")[2]).lower()
    sign = -1 if role == "price" and text.startswith("-") else 1
    bare = _SUFFIX.sub("", text.removeprefix("-") if sign < 0 else text)
    value = rows.read(row, role, lambda _: rows.parsed(bare), "one certain number of zero or more")
    scale = _IN_THOUSANDS.get(unit, 1)
    return value and sign * float(value) * (1 / scale if role == "price" else scale)


def _settings(cells: dict[str, object]) -> Iterator[tuple[str, object]]:
    for name, value in sorted(cells.items(), key=lambda it: it[0] != "limit"):
        if value not in (None, ""):
            names = ("shared_limit", "fast_limit") if name == "limit" else (name,)
            yield from ((it, value) for it in names)


def _in_per_cent(entries: list[Entry]) -> list[Entry]:
    """A workbook holds 85% as 0.85, and no fleet's levels are all one per cent or less."""
    levels = [(it.said, name) for it in entries for name in it.said if name.endswith("_pct")]
    values = [said[name] for said, name in levels]
    if values and max(values) <= 1 and any(0 < it < 1 for it in values):
        for said, name in levels:
            said[name] = round(100 * said[name], 9)
    return entries
