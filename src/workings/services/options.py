"""Options as people give them, by flag, argument or form, and the request that they make."""

from collections.abc import Mapping, Sequence
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo

from workings.core.refusals import Ask
from workings.core.requests import Flag
from workings.intake.settings import cause_of

ModelT = TypeVar("ModelT", bound=BaseModel)


class OptionError(ValueError):
    """Options that make no request. `faults` gives each one's field, if it has one, and cause."""

    def __init__(self, faults: Sequence[tuple[str, str]]) -> None:
        super().__init__(
            "; ".join(f"{field}: {cause}" if field else cause for field, cause in faults)
        )
        self.faults = faults


def is_many(annotation: Any) -> bool:
    return get_origin(annotation) is tuple


def item_type(annotation: Any) -> Any:
    """The type of a field's one value, or of each of its many."""
    return (
        get_args(annotation)[0]
        if get_origin(annotation) in (tuple, Union, UnionType)
        else annotation
    )


def metavar_of(field: FieldInfo) -> str | None:
    return next((note.metavar for note in field.metadata if isinstance(note, Flag)), None)


def variable_of(field: str) -> str:
    return f"WORKINGS_{field.strip('_').upper()}"


def request_of(model: type[ModelT], options: Mapping[str, Any]) -> ModelT:
    try:
        return model.model_validate(options)
    except ValidationError as error:
        faults = [
            (str(fault["loc"][0]) if fault["loc"] else "", cause_of(fault))
            for fault in error.errors()
        ]
        raise OptionError(faults) from None


def answered(
    model: type[BaseModel], options: Mapping[str, Any], ask: Ask, answer: str
) -> dict[str, Any]:
    """An answer about one key replaces any earlier one."""
    if not is_many(model.model_fields[ask.field].annotation):
        return {**options, ask.field: answer}
    others = [
        it for it in options.get(ask.field, ()) if not (ask.key and it.startswith(f"{ask.key}="))
    ]
    return {**options, ask.field: [*others, ask.typed(answer)]}
