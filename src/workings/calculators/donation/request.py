"""What a user may ask. Each field is a flag, and an argument in Python."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from workings.calculators.donation.engine.case import Reading
from workings.core.requests import Flag, Request
from workings.core.sources import Source
from workings.intake.numbers import DecimalMark
from workings.intake.settings import Day


class PriceRequest(Request):
    route: Annotated[str, Flag("air|road|sea")] = Field(
        "", description="Or a route of your own corridor. By default, its first."
    )
    reading: Reading = Field(
        Reading.GENEROUS, description="Which end of each range to take. By default, the kindest."
    )
    local_value: bool = Field(
        False, description="Value the goods at what they cost where they arrive."
    )
    corridor: Source | None = Field(None, description="Your own routes and rates, in TOML or JSON.")
    catalogue: Source | None = Field(None, description="Your own items, which are added to ours.")
    appeal: Source | None = Field(None, description="A table of the items that were asked for.")
    arrives: Annotated[Day | None, Flag("DATE")] = Field(
        None, description="The day of arrival, for the shelf life of medicines."
    )
    decimal: DecimalMark | None = Field(None, description="The decimal mark.")

    @model_validator(mode="after")
    def _has_a_manifest(self) -> Self:
        if not self.sources:
            raise ValueError("give at least one manifest")
        return self


class NotariseRequest(PriceRequest):
    index: Annotated[int | None, Flag("N")] = Field(
        None, ge=0, description="Refuse unless this is the next entry's number."
    )
