"""What a user may ask of a balance. Each field is a flag, and an argument in Python."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field as Described
from pydantic import model_validator

from workings.calculators.tonnage.engine.identity import Overlap
from workings.calculators.tonnage.engine.ledger import Place
from workings.calculators.tonnage.engine.periods import Every, Weekday
from workings.calculators.tonnage.inputs.mapping import (
    Exclusion,
    Field,
    Layout,
    Negative,
    Standing,
    TimeZone,
    Way,
)
from workings.calculators.tonnage.inputs.register import StationUnit
from workings.core.requests import Flag, Request
from workings.core.sources import Source
from workings.intake.dates import DateOrder
from workings.intake.numbers import DecimalMark
from workings.intake.settings import Day, Encoding, Mass, MassUnit, Pairs, Percent, Settings


class ReaderName(StrEnum):
    LOCAL = "local"
    MODEL = "model"
    RULES = "rules"
    COLUMNS = "columns"
    PANEL = "panel"


class ModelReads(StrEnum):
    ALL = "all"
    REVIEW = "review"


_DATE, _WEIGHT, _PCT = Flag("DATE"), Flag("WEIGHT"), Flag("PERCENT")


class _Days(Request):
    from_: Annotated[Day | None, _DATE] = Described(
        None, description="The first day. By default, the first ticket's."
    )
    to: Annotated[Day | None, _DATE] = Described(None, description="The last day, included.")
    every: Every | None = Described(None, description="Balance each week or month.")
    week_starts: Annotated[Weekday | None, Flag("DAY")] = Described(
        None, description="Monday, unless set here or in the register."
    )


class StationsRequest(Request):
    """All but which days to balance."""

    opening: Annotated[Mass | None, _WEIGHT] = Described(
        None, description="The floor at the start, in the station's unit unless one is typed."
    )
    closing: Annotated[Mass | None, _WEIGHT] = Described(None, description="The floor at the end.")
    floors: Source | None = Described(
        None, description="Floor counts, which cut an export into periods."
    )
    stations: Source | None = Described(None, description="The station register, in TOML or JSON.")
    station: Annotated[str | None, Flag("NAME")] = Described(
        None, description="Names the station of files that do not, and picks one where they do."
    )
    unit: Annotated[StationUnit | None, Flag("ton|tonne")] = Described(
        None, description="The station's unit."
    )
    tolerance_pct: Annotated[Percent | None, _PCT] = Described(
        None, description="An imbalance within this share of throughput is balanced."
    )
    threshold_tons: Annotated[Mass | None, _WEIGHT] = Described(
        None, description="Escalate at this weight, if also at --threshold-pct."
    )
    threshold_pct: Annotated[Percent | None, _PCT] = Described(
        None, description="Escalate at this share, if also at --threshold-tons."
    )
    heaviest_load: Annotated[Mass | None, _WEIGHT] = Described(
        None, description="A heavier load counts as posted, and goes to review."
    )
    by: Annotated[tuple[str, ...], Flag("COLUMN")] = Described(
        (), description="Also give loads and tons by this column."
    )
    reader: ReaderName = Described(ReaderName.LOCAL, description="Who reads the notes.")
    reader_model: Annotated[Path | None, Flag("DIR")] = Described(
        None, description="A model folder that you carried over or trained, for the local reader."
    )
    model_reads: ModelReads = Described(
        ModelReads.ALL, description="Every note, or only what the local reader sends to review."
    )

    inbound: tuple[Source, ...] = Described((), description="A file of inbound tickets only.")
    outbound: tuple[Source, ...] = Described((), description="A file of outbound tickets only.")
    destination: tuple[Source, ...] = Described(
        (), description="A landfill's or recycler's own tickets, to match with our loads."
    )
    match_tolerance_pct: Annotated[Percent | None, _PCT] = Described(
        None, description="How far the destination's weight may be from ours."
    )
    adopt: Annotated[tuple[str, ...], Flag("TICKET")] = Described(
        (), description="Use the destination's weight for this unweighed load."
    )

    mapping: Source | None = Described(None, description="Saved settings for reading exports.")
    column: Annotated[Pairs[Field, str], Flag("FIELD=HEADER")] = Described(
        (), description=f"Which column holds a field: {', '.join(Field)}."
    )
    exclude: Annotated[Pairs[str, str], Flag("COLUMN=VALUE")] = Described(
        (), description="Leave out rows that never touch the floor."
    )
    status_code: Annotated[Pairs[str, Standing], Flag("CODE=posted|void")] = Described(
        (), description="What a status code means."
    )
    direction_code: Annotated[Pairs[str, Way], Flag("CODE=inbound|outbound")] = Described(
        (), description="What a direction code means."
    )
    direction: Way | None = Described(None, description="For files that do not say.")
    weight_unit: Annotated[MassUnit | None, Flag("lb|kg|ton|tonne")] = Described(
        None, description="For columns that do not say."
    )
    negative: Negative | None = Described(None, description="What a negative weight means.")
    overlap: Overlap | None = Described(
        None, description="How to count equal rows without numbers that two files share."
    )
    date_order: DateOrder | None = Described(None, description="Day or month first.")
    time_zone: Annotated[TimeZone | None, Flag("ZONE")] = Described(
        None, description="Move times that give an offset to this zone."
    )
    decimal: DecimalMark | None = Described(None, description="The decimal mark.")
    sheet: Annotated[tuple[str, ...], Flag("NAME")] = Described(
        (), description="A workbook's sheet to read, or all."
    )
    encoding: Annotated[Encoding | None, Flag("NAME")] = Described(
        None, description="If it is not UTF-8, UTF-16 or Windows-1252."
    )

    @model_validator(mode="after")
    def _has_a_destination(self) -> Self:
        if self.adopt and not self.destination:
            raise ValueError("a weight can be adopted only from a destination's file")
        return self

    @property
    def has_tickets(self) -> bool:
        return bool(self.sources or self.inbound or self.outbound)

    @property
    def layout(self) -> Layout:
        """The flags that a mapping could also hold."""
        alike = Layout.model_fields.keys() & StationsRequest.model_fields.keys() - {"exclude"}
        return Layout.model_construct(
            columns=dict(self.column),
            status_codes=dict(self.status_code),
            direction_codes=dict(self.direction_code),
            exclude=tuple(Exclusion(column=column, value=value) for column, value in self.exclude),
            **{name: getattr(self, name) for name in alike},
        )


class BalanceRequest(StationsRequest, _Days):
    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if not self.has_tickets:
            raise ValueError("give at least one period file or export")
        if self.from_ and self.to and self.to < self.from_:
            raise ValueError(f"the last day, {self.to}, is before the first, {self.from_}")
        return self


class Carried(Settings):
    """The floor at which a station closed the month before."""

    station: str
    month: str
    tons: Mass
    margin: Mass


class MonthRequest(BalanceRequest):
    """One period for each station, whatever counts fall inside it. Only a closing makes one."""

    carried: tuple[Carried, ...] = ()
    replaced: tuple[Place, ...] = ()  # in a restatement, the rows that a later export changed
