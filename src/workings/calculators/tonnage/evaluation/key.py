"""The right answer for each period."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from pydantic import ValidationError

from workings.calculators.tonnage.engine.verdicts import Verdict
from workings.calculators.tonnage.evaluation import refusals
from workings.calculators.tonnage.evaluation.second_engine import rederived
from workings.core.refusals import Refusal, RefusedError
from workings.core.sources import Source, Span
from workings.core.text import quoted
from workings.intake.decoding import text_of
from workings.intake.settings import Day, Settings, cause_of

CLEAN = "clean"


class Moisture(Settings):
    effective_date: Day
    facility_code: str
    rate_pct: Decimal


class Key(Settings):
    """A person labels what the notes mean. The last three follow, and are checked if given."""

    file: str
    family: str = "unnamed"
    removed: tuple[str, ...] = ()
    moisture_adjustment: Moisture | None = None
    cites: tuple[str, ...] | None = None
    accepted_movement_tons: Decimal | None = None
    verdict: Verdict | None = None


@dataclass(frozen=True)
class Labelled:
    source: Source
    key: Key


def key_lines(periods: Iterable[Labelled]) -> bytes:
    keys = (period.key.model_dump(mode="json", warnings=False) for period in periods)
    return "".join(json.dumps(key) + "\n" for key in keys).encode()


def labelled(sources: Sequence[Source], key: Source) -> list[Labelled]:
    keys = {entry.file: entry for entry in _keys(key)}
    unlabelled = [source.name for source in sources if source.name not in keys]
    if unlabelled:
        raise RefusedError(
            *(
                refusals.BAD_KEY.at(key.name, fault=f"No line is for {quoted(name)}")
                for name in unlabelled
            )
        )
    return [Labelled(source, keys[source.name]) for source in sources]


def _keys(source: Source) -> Iterator[Key]:
    for number, line in enumerate(text_of(source).split("\n"), start=1):
        try:
            if line.strip():
                yield Key.model_validate_json(line)
        except ValidationError as error:
            fault = error.errors()[0]
            where = Span(source.name, number, column=".".join(map(str, fault["loc"])))
            raise refusals.BAD_KEY.error(where, fault=cause_of(fault)) from None


def checked(periods: Sequence[Labelled]) -> list[Labelled]:
    """Each key, whole, as a second implementation derives it from the file and its labels."""
    whole, problems = [], list[Refusal]()
    for period in periods:
        key, moisture = period.key, period.key.moisture_adjustment
        rates = {moisture.facility_code: moisture.rate_pct} if moisture else {}
        try:
            derived = rederived(text_of(period.source), key.removed, rates)
        except ValueError as error:
            problems.append(refusals.BAD_KEY.at(key.file, fault=error))
            continue
        given = {
            "cites": key.cites and tuple(sorted(key.cites)),
            "accepted_movement_tons": key.accepted_movement_tons,
            "verdict": key.verdict,
        }
        problems += [
            refusals.BAD_KEY.at(
                key.file, fault=f"The key's {name} is {given[name]}, but its labels give {value}"
            )
            for name, value in derived.items()
            if given[name] not in (None, value)
        ]
        whole.append(replace(period, key=Key.model_validate(dict(key) | derived)))
    if problems:
        raise RefusedError(*problems)
    return whole
