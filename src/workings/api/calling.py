"""From options, as a user gives them, to a batch of results."""

import logging
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import UnionType
from typing import Any, Union, get_args, get_origin

from pydantic import ValidationError

from workings.api.files import Input, Opener
from workings.api.results import Results
from workings.core.ports import Ports
from workings.core.refusals import Refusal, RefusedError
from workings.core.requests import Request
from workings.core.sources import Source
from workings.intake.settings import cause_of
from workings.services import registry, running
from workings.services.models import ModelOptions, model_options_from, ports_for


class OptionError(ValueError):
    """Options that make no request. `faults` gives each one's field, if it has one, and cause."""

    def __init__(self, faults: Sequence[tuple[str, str]]) -> None:
        super().__init__(
            "; ".join(f"{field}: {cause}" if field else cause for field, cause in faults)
        )
        self.faults = faults


@dataclass(frozen=True)
class Opened:
    options: Mapping[str, Any]  # with sources in place of paths
    paths: Sequence[Path]
    unread: Sequence[Refusal]


def is_many(annotation: Any) -> bool:
    return get_origin(annotation) is tuple


def item_type(annotation: Any) -> Any:
    """The type of a field's one value, or of each of its many."""
    return (
        get_args(annotation)[0]
        if get_origin(annotation) in (tuple, Union, UnionType)
        else annotation
    )


def opened(
    request_type: type[Request], suffixes: Sequence[str], options: Mapping[str, Any]
) -> Opened:
    """Raises RefusedError if a file of settings cannot be opened, or no file of data can."""
    opener = Opener(suffixes)
    values = {name: value for name, value in options.items() if value is not None}
    fields = request_type.model_fields
    # The sources come last, so that a folder of them can hold the other files too.
    for name in sorted(values.keys() & fields.keys(), key=lambda name: (name == "sources", name)):
        annotation, value = fields[name].annotation, values[name]
        if is_many(annotation) and not isinstance(value, list | tuple | Mapping):
            value = values[name] = [value]
        if item_type(annotation) is Source:
            values[name] = opener.many(value) if is_many(annotation) else opener.one(value)
    if opener.unread and not any(
        v and isinstance(v, list) and isinstance(v[0], Source) for v in values.values()
    ):
        raise RefusedError(*opener.unread)
    return Opened(values, opener.paths, opener.unread)


def request_of(request_type: type[Request], options: Mapping[str, Any]) -> Request:
    try:
        request = request_type.model_validate(options)
    except ValidationError as error:
        faults = [
            (str(fault["loc"][0]) if fault["loc"] else "", cause_of(fault))
            for fault in error.errors()
        ]
        raise OptionError(faults) from None
    return request


def is_offline() -> bool:
    return os.environ.get("WORKINGS_OFFLINE", "").lower() in ("1", "true", "yes", "on")


def _warn(text: str) -> None:
    logging.getLogger("workings").warning(text)


def call(name: str, sources: Sequence[Input], options: Mapping[str, Any]) -> Results:
    calculator = registry.calculator(name)
    flat = [
        item
        for given in sources
        for item in (given if isinstance(given, list | tuple) else [given])
    ]
    options = dict(options, sources=flat)
    ports = Ports(_warn, offline=bool(options.pop("offline", None) or is_offline()))
    models = ModelOptions.model_validate(model_options_from(options))
    if models.dry_run:
        raise OptionError([("dry_run", "Only the command has it")])
    ports = ports_for(models, ports)
    files = opened(calculator.request_type, calculator.suffixes, options)
    batch = running.run(
        calculator,
        request_of(calculator.request_type, files.options),
        unread=files.unread,
        ports=ports,
    )
    if not batch.runs:
        raise RefusedError(*batch.refused)
    return Results(batch, files.paths)
