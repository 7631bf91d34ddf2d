"""What a user asks of a calculator. Described once: flags and API arguments come from it."""

from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict

from workings.core.sources import Source


@dataclass(frozen=True)
class Flag:
    """How a field is typed on the command line, where its name and type do not say."""

    metavar: str


class Request(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    sources: tuple[Source, ...] = ()
