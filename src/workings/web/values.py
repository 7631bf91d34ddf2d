"""Values that several routes take, within bounds that every store and calendar can hold."""

from datetime import date
from typing import Annotated

from fastapi import Query
from pydantic import AfterValidator, Field

from workings.records.chain import storable

PlausibleDay = Annotated[date, Field(ge=date(1900, 1, 1), le=date(2999, 12, 31))]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Words = Annotated[str, Field(max_length=10_000), AfterValidator(storable)]
Made = Annotated[list[Count] | None, Query(max_length=20)]  # the changes that were just made
Prose = Annotated[str, AfterValidator(storable)]
