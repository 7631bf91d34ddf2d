"""The station register: limits, facilities, floors, agreed deductions and unweighed materials."""

from fractions import Fraction
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, PlainValidator, model_validator

from workings.calculators.tonnage.engine.case import Disposition
from workings.calculators.tonnage.engine.periods import Weekday
from workings.core.text import folded, quoted
from workings.core.units import (
    CUBIC_METRE,
    CUBIC_YARD,
    GALLON,
    ITEM,
    LOAD,
    TON,
    TONNE,
    Unit,
    unit_named,
)
from workings.intake.settings import Day, Mass, MassUnit, Percent, Settings


def _station_unit(unit: Unit) -> Unit:
    if unit not in (TON, TONNE):
        raise ValueError("a station's unit is ton or tonne")
    return unit


def _per(value: Any) -> Unit:
    unit = unit_named(str(value))
    if unit is None or unit not in (LOAD, ITEM, CUBIC_YARD, CUBIC_METRE, GALLON):
        raise ValueError(
            f"{quoted(str(value))} is not load, item, cubic yard, cubic metre or gallon"
        )
    return unit


StationUnit = Annotated[MassUnit, AfterValidator(_station_unit)]


class FacilityEntry(Settings):
    name: str = ""
    disposition: Disposition | None = None


class MaterialEntry(Settings):
    unweighed: bool = False
    weight: Mass | None = None
    per: Annotated[Unit, PlainValidator(_per)] = LOAD
    source: str = ""

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if self.unweighed == (self.weight is not None):
            raise ValueError("give either unweighed = true or a weight")
        if self.weight and not self.source.strip():
            raise ValueError("a weight needs its source: who says so, or where it is published")
        return self


class DeductionEntry(Settings):
    facility: str
    rate_pct: Percent
    effective: Day
    until: Day | None = None  # its last day
    source: str = ""


def _one_a_day(deductions: tuple[DeductionEntry, ...]) -> tuple[DeductionEntry, ...]:
    rates: dict[object, Fraction] = {}
    for it in deductions:
        if rates.setdefault((folded(it.facility), it.effective), it.rate_pct) != it.rate_pct:
            raise ValueError(f"{it.facility} has two rates that take effect on {it.effective}")
    return deductions


class PeriodEntry(Settings):
    from_: Day = Field(alias="from")
    to: Day
    id: str = ""
    opening: Mass | None = None
    closing: Mass | None = None
    throughput: Mass | None = None

    @model_validator(mode="after")
    def _runs_forward(self) -> Self:
        if self.to < self.from_:
            raise ValueError("the period ends before it starts")
        return self


class Shared(Settings):
    """What may be set for one station, or at the top of the register for all."""

    unit: StationUnit | None = None
    tolerance_pct: Percent | None = None
    threshold_tons: Mass | None = None
    threshold_pct: Percent | None = None
    heaviest_load: Mass | None = None
    match_tolerance_pct: Percent | None = None
    week_starts: Weekday | None = None
    facilities: dict[str, FacilityEntry] = {}
    materials: dict[str, MaterialEntry] = {}
    deductions: Annotated[tuple[DeductionEntry, ...], AfterValidator(_one_a_day)] = ()


class StationEntry(Shared):
    name: str = ""
    periods: tuple[PeriodEntry, ...] = ()


class Register(Shared):
    format: Literal[1] = 1
    stations: dict[str, StationEntry] = {}

    def code_of(self, station: str) -> str:
        """The register's code for a station that is known by its code or its name."""
        wanted = folded(station)
        named = (
            code for code, s in self.stations.items() if wanted in (folded(code), folded(s.name))
        )
        return next(named, station) if wanted else station

    def entry(self, code: str) -> StationEntry:
        """A station's own settings, over those for all."""
        own = self.stations.get(code, StationEntry())
        merged = {}
        for name in Shared.model_fields:
            shared, its = getattr(self, name), getattr(own, name)
            if isinstance(its, dict):
                merged[name] = shared | its
            else:
                merged[name] = (
                    shared + its if isinstance(its, tuple) else shared if its is None else its
                )
        return own.model_copy(update=merged)
