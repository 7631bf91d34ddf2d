"""A calculator's flags, made from the fields of its request."""

from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any

import click

from workings.api.calling import OptionError, is_many, item_type, request_of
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
            type=None if kind is bool else values,
            is_flag=kind is bool,
            multiple=many,
            metavar=metavar,
            help=field.description,
            envvar=None if many else variable_of(name),  # a list would be split at every space
        )


def offline_option() -> click.Option:
    return click.Option(
        ["--offline"],
        is_flag=True,
        envvar=variable_of("offline"),
        help="Make no connection at all.",
    )


def request_from(request: type[Request], options: Mapping[str, Any]) -> Request:
    try:
        return request_of(request, options)
    except OptionError as error:
        faults = (
            f"{flag_of(field)}: {cause}." if field else f"{cause}." for field, cause in error.faults
        )
        raise click.UsageError("\n".join(faults)) from None
