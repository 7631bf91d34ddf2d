"""A calculator's flags, made from the fields of its request."""

from collections.abc import Iterator
from enum import Enum
from typing import Any

import click

from workings.api.calling import is_many, item_type
from workings.core.requests import Flag, Request
from workings.core.sources import Source


def flag_of(field: str) -> str:
    return "--" + field.strip("_").replace("_", "-")


def variable_of(field: str) -> str:
    return f"WORKINGS_{field.strip('_').upper()}"


def parameters_of(request: type[Request]) -> Iterator[click.Parameter]:
    yield click.Argument(
        ["sources"], metavar="[PATH]...", nargs=-1, type=click.Path(readable=False)
    )
    for name, field in request.model_fields.items():
        if name == "sources":
            continue
        kind = item_type(field.annotation)
        metavar = next((note.metavar for note in field.metadata if isinstance(note, Flag)), None)
        values: click.ParamType[Any] = click.STRING
        if kind is Source:
            values, metavar = click.Path(readable=False), "FILE"
        elif isinstance(kind, type) and issubclass(kind, Enum):
            values = click.Choice([member.value for member in kind], case_sensitive=False)
        many = is_many(field.annotation)
        yield click.Option(
            [flag_of(name), name],
            type=values,
            multiple=many,
            metavar=metavar,
            help=field.description,
            envvar=None if many else variable_of(name),  # a list would be split at every space
        )
