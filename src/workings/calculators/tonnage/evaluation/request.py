"""What a user may ask of an evaluation."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

from workings.calculators.tonnage.request import ModelReads, ReaderName
from workings.core.requests import Flag, Request
from workings.core.sources import Source

_COUNT = Flag("N")
_FREE = (ReaderName.PANEL, ReaderName.COLUMNS, ReaderName.RULES, ReaderName.LOCAL)


class EvaluateRequest(Request):
    key: Source | None = Field(None, description="The labels of your own period files.")
    reader: tuple[ReaderName, ...] = Field((), description="By default, all that cost nothing.")
    reader_model: Annotated[Path | None, Flag("DIR")] = Field(
        None, description="A model folder for the local reader."
    )
    model_reads: ModelReads = Field(ModelReads.ALL, description="For the model reader.")
    seed: Annotated[int, _COUNT] = Field(2026, description="Of the generated corpus.")
    periods: Annotated[int, _COUNT] = Field(
        168, ge=1, le=20_000, description="How many to plant a fault or a decoy in."
    )
    clean: Annotated[int, _COUNT] = Field(
        300, ge=0, le=20_000, description="How many clean ones to add."
    )
    resume: bool = Field(False, description="Keep the answers that are already in the folder.")
    rescore: bool = Field(
        False, description="Only grade those answers again: read nothing, and spend nothing."
    )
    check: bool = Field(
        False,
        description="Exit with 1 if the folder's corpus is not the seed's, byte for byte, or if an"
        " alarm is raised.",
    )

    @model_validator(mode="after")
    def _is_labelled(self) -> Self:
        if bool(self.sources) != bool(self.key):
            raise ValueError("give your own period files together with their key, or neither")
        return self

    @property
    def readers(self) -> tuple[ReaderName, ...]:
        return tuple(dict.fromkeys(self.reader)) or _FREE
