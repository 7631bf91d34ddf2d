"""Reads floor counts: one count to a row, or one period with its opening and closing."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from fractions import Fraction

from workings.calculators.tonnage.inputs import refusals
from workings.calculators.tonnage.inputs.headings import heading_of
from workings.calculators.tonnage.inputs.mapping import Layout
from workings.core.columns import rows_where
from workings.core.moments import DAY, NO_MOMENT, day_of, moment_of
from workings.core.refusals import Refusal, RefusedError
from workings.core.sources import Source, Span
from workings.core.text import listed, quoted, tidy
from workings.core.units import PERCENT, TON, Quantity, Unit
from workings.intake.dates import read_dates
from workings.intake.grids import Grid
from workings.intake.numbers import DecimalMark, NumberStyle, Plausible, is_nothing
from workings.intake.settings import TypedMass
from workings.intake.summaries import Anatomy, split_summaries
from workings.intake.tables import Table, choose_sheets, find_headings, find_table, read_grids

_NAMES = {
    "opening": r"open(?:ing)?(?: floor| count| stock| inventory)?",
    "closing": r"clos(?:e|ing)(?: floor| count| stock| inventory)?",
    "margin": r"(?:floor )?(?:±|\+/-|plus (?:or )?minus|pm|margin|uncertainty|error|tolerance)",
    "floor": r"(?:on )?floor(?: count| weight| stock| inventory)?|count|inventory|stock(?:pile)?"
    r"|on hand|weight|",
    "station": r"(?:station|site)(?: number| code| name)?",
    "start": r"from|(?:week |month |period )?(?:start|starting|beginning|commencing)(?: date)?"
    r"|week|week of|month",
    "date": r"(?:count )?(?:date|day)(?: ?time)?|to|(?:week |month |period )?(?:end"
    r"|ending)(?: date)?|counted(?: on| at)?|timestamp|as (?:of|at)",
    "time": r"(?:count )?time",
}
_FLOOR = re.compile("floor|stock|inventory|on hand", re.I)
_PLUS_MINUS = re.compile(r" ?(?:±|\+/?-) ?")
_A_FLOOR = (Quantity(Fraction(1, 2), TON), Quantity(Fraction(5000), TON))


@dataclass(frozen=True)
class Counted:
    station: str
    moment: int
    tons: TypedMass | None  # None where the cell is blank
    margin: TypedMass | None
    span: Span
    opens: bool = True
    closes: bool = True


def read_floors(source: Source, layout: Layout) -> list[Counted]:
    """Raises RefusedError with every row that is wrong."""
    grids = choose_sheets(read_grids(source, layout.encoding), (), _has_floors)
    table = find_table(grids[0], _role)
    roles: dict[str, str] = {}
    for heading in table.columns:
        role = _role(heading)
        if role and roles.setdefault(role, heading) != heading:
            raise _fault(
                table.span(),
                f"Both {quoted(roles[role])} and {quoted(heading)} could be the {role}",
                "Rename one",
            )
    amounts = [roles[role] for role in ("floor", "opening", "closing") if role in roles]
    keys = [roles[role] for role in ("date", "start") if role in roles]
    if not amounts or not keys or (("floor" in roles) and "date" not in roles):
        found = listed(map(quoted, table.columns))
        raise _fault(
            table.span(),
            f"The columns are {found}",
            "Head them date and floor_tons, and optionally station",
        )
    table, _ = split_summaries(table, Anatomy(amounts, keys))
    return _Reader(table, roles, layout).counts()


def holds_floors(source: Source) -> bool:
    """By its headings, nearly all of which are a floors file's, and one of which says so."""
    try:
        table = find_table(choose_sheets(read_grids(source), (), _has_floors)[0], _role)
    except RefusedError:
        return False
    roles = {heading: _role(heading) for heading in table.columns if heading not in table.unheaded}
    is_named = any(
        role in ("opening", "closing") or (role == "floor" and _FLOOR.search(h))
        for h, role in roles.items()
    )
    return is_named and sum(role is None for role in roles.values()) <= 1


def _role(cell: str) -> str | None:
    heading = heading_of(cell)
    name = "±" if _PLUS_MINUS.search(tidy(cell)) else heading.name
    return next(
        (role for role, names in _NAMES.items() if cell and re.fullmatch(names, name)), None
    )


def _has_floors(grid: Grid) -> bool:
    found = find_headings(grid, _role)
    return found is not None and any(_role(cell) in ("floor", "closing") for cell in found[2])


def _fault(where: Span, fault: str, mend: str) -> RefusedError:
    return refusals.BAD_FLOORS.error(where, fault=fault, mend=mend)


class _Reader:
    def __init__(self, table: Table, roles: Mapping[str, str], layout: Layout) -> None:
        self.table, self.roles, self.layout = table, roles, layout
        self.problems: list[Refusal] = []

    def counts(self) -> list[Counted]:
        if "floor" in self.roles:
            counts = list(self._column("floor", self._moments("date", at_close=True)))
        else:
            counts = list(self._periods())
        if self.problems:
            raise RefusedError(*self.problems)
        return counts

    def _periods(self) -> Iterator[Counted]:
        starts = self._moments("start", at_close=False) if "start" in self.roles else None
        ends = self._moments("date", at_close=True) if "date" in self.roles else None
        if self.problems:
            return
        if "opening" in self.roles:
            yield from self._column("opening", starts or self._other_ends(ends or [], -1))
        if "closing" in self.roles:
            yield from self._column("closing", ends or self._other_ends(starts or [], +1))

    def _other_ends(self, moments: list[int], step: int) -> list[int]:
        """Where periods give one end, each runs to the next; the last is as long as the others."""
        edges = sorted(set(moments), reverse=step < 0)
        if not edges:
            return []
        last = day_of(edges[-1])
        if (
            all(day_of(edge).day == 1 for edge in edges)
            and "week" not in " ".join(self.roles.values()).lower()
        ):
            beyond = moment_of((last + timedelta(31 if step > 0 else -1)).replace(day=1))
        else:
            beyond = edges[-1] + (edges[-1] - edges[-2] if len(edges) > 1 else step * 7 * DAY)
        following = dict(zip(edges, [*edges[1:], beyond], strict=True))
        return [following[moment] for moment in moments]

    def _moments(self, role: str, *, at_close: bool) -> list[int]:
        table, heading = self.table, self.roles[role]
        times = table.columns[self.roles["time"]] if "time" in self.roles else None
        dated = read_dates(
            table.columns[heading],
            table.span(column=heading),
            times=times,
            order=self.layout.date_order,
        )
        for row in rows_where(dated.moments == NO_MOMENT):
            self._note(row, heading, "is not a date", "Write it as 2026-03-08")
        # A count without a time was taken at the close of its day.
        moments: list[int] = (dated.moments + DAY * (at_close & ~dated.timed)).tolist()
        return moments

    def _column(self, role: str, moments: list[int]) -> Iterator[Counted]:
        table, heading = self.table, self.roles[role]
        unit = self._unit(heading)
        counts = table.columns[heading].map(lambda cell: _PLUS_MINUS.split(tidy(cell))[0])
        bare = replace(table, columns={heading: counts})
        style = NumberStyle.of(
            bare, [heading], Plausible(*_A_FLOOR, unit or TON), self.layout.decimal
        )
        for row, moment in enumerate(moments):
            count, *margins = _PLUS_MINUS.split(tidy(table.columns[heading][row]))
            tons = self._mass(row, heading, count, style, unit)
            where = self.roles.get("margin", heading) if not margins else heading
            margin = (
                margins[0]
                if margins
                else _PLUS_MINUS.sub("", tidy(table.columns[where][row]))
                if where != heading
                else ""
            )
            station = (
                tidy(table.columns[self.roles["station"]][row]) if "station" in self.roles else ""
            )
            yield Counted(
                station,
                moment,
                tons,
                tons and self._margin(row, where, margin, tons),
                table.span(row, heading),
                opens=role != "closing",
                closes=role != "opening",
            )

    def _unit(self, heading: str) -> Unit | None:
        """The column is called `floor_tons` everywhere, so its "tons" are the station's own."""
        unit = heading_of(heading).unit
        if unit and unit.measures != "mass":
            raise _fault(
                self.table.span(column=heading),
                f"The floor is in {unit}, and no density is assumed",
                "Give it as a weight",
            )
        return None if unit == TON else unit

    def _mass(
        self, row: int, heading: str, cell: str, style: NumberStyle, unit: Unit | None
    ) -> TypedMass | None:
        number = style.read(cell)
        if (
            number
            and 0 <= number.value < 10**9
            and (not number.unit or number.unit.measures == "mass")
        ):
            return TypedMass(Fraction(number.value), number.unit or unit)
        if not is_nothing(cell):
            self._note(
                row, heading, "is not a weight of zero or more", "Correct it, or leave it blank"
            )
        return None

    def _margin(self, row: int, heading: str, cell: str, tons: TypedMass) -> TypedMass | None:
        style = NumberStyle(
            self.layout.decimal
            or (DecimalMark.COMMA if re.search(r",\d\d?\b", cell) else DecimalMark.POINT)
        )
        number = style.read(cell)
        in_percent = re.search(r"%|pct|percent", heading.lower())
        if number and (number.unit == PERCENT or in_percent):
            return TypedMass(tons.value * abs(Fraction(number.value)) / 100, tons.unit)
        return self._mass(row, heading, cell, style, self._unit(heading) or tons.unit)

    def _note(self, row: int, heading: str, fault: str, mend: str) -> None:
        span = self.table.span(row, heading)
        self.problems += _fault(span, f"{quoted(span.text)} {fault}", mend).refusals
