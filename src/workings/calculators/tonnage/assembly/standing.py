"""What is settled about a station. Flags outrank the register, which outranks a period file."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from fractions import Fraction

from workings.calculators.tonnage.engine.case import Deduction, Estimate, Facility, Floor, Terms
from workings.calculators.tonnage.engine.periods import Count, Window
from workings.calculators.tonnage.engine.verdicts import PLACES
from workings.calculators.tonnage.inputs import refusals
from workings.calculators.tonnage.inputs.floors import Counted
from workings.calculators.tonnage.inputs.register import PeriodEntry, Register, StationEntry
from workings.calculators.tonnage.request import BalanceRequest, Carried
from workings.core.exact import ZERO
from workings.core.figures import Figure, Origin, Read, Supplied
from workings.core.moments import DAY, moment_of
from workings.core.sources import Span
from workings.core.text import folded
from workings.core.units import PERCENT, Quantity, Unit
from workings.intake.settings import TypedMass

LIMITS = (
    "tolerance_pct",
    "threshold_tons",
    "threshold_pct",
    "heaviest_load",
    "match_tolerance_pct",
)


@dataclass(frozen=True)
class Standing:
    """One station, as the flags and the register have it."""

    request: BalanceRequest
    code: str
    entry: StationEntry
    unit: Unit

    @classmethod
    def of(cls, request: BalanceRequest, register: Register, code: str, unit: Unit) -> "Standing":
        """`unit` is the one that its files suggest."""
        entry = register.entry(code)
        return cls(request, code, entry, request.unit or entry.unit or unit)

    def terms(self, facilities: Mapping[str, Facility], name: str = "") -> Terms:
        """`facilities` are a period file's own."""
        materials = {folded(name): material for name, material in self.entry.materials.items()}
        facilities = self.facilities(facilities)
        return Terms(
            station=self.code,
            name=self.entry.name or name,
            unit=self.unit,
            facilities=facilities,
            deductions=tuple(self._deductions(facilities)),
            unweighed=frozenset(name for name, material in materials.items() if material.unweighed),
            estimates={
                name: Estimate(self._registered(material.weight), material.per, material.source)
                for name, material in materials.items()
                if material.weight
            },
            **{name: self._limit(name) for name in LIMITS},
        )

    def facilities(self, own: Mapping[str, Facility]) -> dict[str, Facility]:
        merged = dict(own)
        for code, entry in self.entry.facilities.items():
            was = own.get(code, Facility(code))
            merged[code] = Facility(
                code, entry.name or was.name, entry.disposition or was.disposition
            )
        return merged

    def counts(self, counted: Iterable[Counted]) -> dict[int, Count]:
        """From a floors file, and over those the register's."""
        counts: dict[int, Count] = {}
        for count in counted:
            floor = None
            if count.tons:
                floor = self._floor(count.tons.quantity(self.unit), Read(count.span), count.margin)
            if floor or count.opens != count.closes:
                _refuse_twice(counts.get(count.moment), count, floor)
                place(
                    counts,
                    count.moment,
                    opens=floor if count.opens else None,
                    closes=floor if count.closes else None,
                )
        for (start, end), period in self.periods().items():
            place(counts, start, opens=self._stated_floor(period, "opening"))
            place(counts, end, closes=self._stated_floor(period, "closing"))
        return counts

    def periods(self) -> dict[Window, PeriodEntry]:
        return {(moment_of(p.from_), moment_of(p.to) + DAY): p for p in self.entry.periods}

    def throughput(self, window: Window) -> Figure | None:
        period = self.periods().get(window)
        if period is None or period.throughput is None:
            return None
        return self.tons(
            "throughput",
            self._registered(period.throughput),
            self._read(f"throughput from {period.from_}"),
        )

    def typed_floor(self, name: str) -> Floor | None:
        typed: TypedMass | None = getattr(self.request, name)
        return self._floor(typed.quantity(self.unit), _typed(name)) if typed else None

    def carried_floor(self, carried: Iterable[Carried]) -> Floor | None:
        for its in carried:
            if folded(its.station) == folded(self.code):
                origin = Supplied(f"the closing of {its.month}", "carried forward")
                return self._floor(its.tons.quantity(self.unit), origin, its.margin)
        return None

    def tons(self, name: str, weight: Quantity, origin: Origin) -> Figure:
        return Figure.given(name, weight, origin).in_(self.unit).rounded(PLACES)

    def _floor(self, weight: Quantity, origin: Origin, margin: TypedMass | None = None) -> Floor:
        either_way = margin.quantity(self.unit).in_(self.unit) if margin else ZERO
        return Floor(self.tons("floor", weight, origin), either_way)

    def _stated_floor(self, period: PeriodEntry, name: str) -> Floor | None:
        stated: TypedMass | None = getattr(period, name)
        if stated is None:
            return None
        origin = self._read(f"{name}, {period.from_} to {period.to}")
        return self._floor(self._registered(stated), origin)

    def _registered(self, weight: TypedMass) -> Quantity:
        return weight.quantity(self.entry.unit or self.unit)

    def _limit(self, name: str) -> Figure | None:
        typed, registered = getattr(self.request, name), getattr(self.entry, name)
        value: Fraction | TypedMass | None = registered if typed is None else typed
        if value is None:
            return None
        if isinstance(value, Fraction):
            quantity = Quantity(value, PERCENT)
        else:
            quantity = self._registered(value) if typed is None else value.quantity(self.unit)
        return Figure.given(name, quantity, self._read(name) if typed is None else _typed(name))

    def _deductions(self, facilities: Mapping[str, Facility]) -> Iterator[Deduction]:
        for entry in self.entry.deductions:
            span = replace(self._read(f"deduction from {entry.effective}").span, text=entry.source)
            ends = entry.until and entry.until + timedelta(1)
            yield Deduction(
                facility_code(entry.facility, facilities),
                entry.rate_pct,
                entry.effective,
                span,
                ends,
            )

    def _read(self, setting: str) -> Read:
        register = self.request.stations
        return Read(
            Span(register.name if register else "", column=f"{self.code} {setting}".strip())
        )


def facility_code(name: str, facilities: Mapping[str, Facility]) -> str:
    """The code of a facility that is known by its code or its name, or else the name as it is."""
    wanted = folded(name)
    known = (code for code, f in facilities.items() if wanted in (folded(code), folded(f.name)))
    return next(known, name) if wanted else name


def place(
    counts: dict[int, Count],
    moment: int,
    *,
    opens: Floor | None = None,
    closes: Floor | None = None,
) -> None:
    was = counts.get(moment, Count())
    counts[moment] = Count(closes or was.closes, opens or was.opens)


def _typed(name: str) -> Supplied:
    return Supplied("the user", f"given as --{name.replace('_', '-')}")


def _refuse_twice(was: Count | None, count: Counted, floor: Floor | None) -> None:
    earlier = was and (was.opens if count.opens else was.closes)
    if earlier and floor and earlier.tons.value != floor.tons.value:
        fault = f"This floor was counted twice at the same time, as {earlier.tons} and {floor.tons}"
        raise refusals.BAD_FLOORS.error(
            count.span, fault=fault, mend="Keep one, or give each its time"
        )
