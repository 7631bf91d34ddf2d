"""Runs a calculator on a request. One bad file costs only itself."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from workings.core.calculator import AnyCalculator, Run
from workings.core.choices import NO_CHOICES, Choice, Choices, PricedDefault, Worth
from workings.core.figures import Assumed
from workings.core.fingerprints import fingerprint
from workings.core.ports import QUIET, Ports
from workings.core.refusals import Refusal, RefusedError, gathered
from workings.core.requests import Request
from workings.core.results import Result
from workings.core.units import Quantity

_ID_LENGTH = 32


@dataclass(frozen=True)
class Batch:
    calculator: AnyCalculator
    runs: Sequence[Run[Any]]
    refused: Sequence[Refusal]  # inputs that gave no result

    @property
    def results(self) -> list[Result]:
        return [run.result for run in self.runs]

    @property
    def is_whole(self) -> bool:
        return not (self.refused or any(result.withholds_headline for result in self.results))


def run(
    calculator: AnyCalculator,
    request: Request,
    choices: Choices = NO_CHOICES,
    *,
    unread: Sequence[Refusal] = (),
    ports: Ports = QUIET,
) -> Batch:
    """`unread` are the files that could not even be opened."""
    extracts: list[Any] = list(unread)
    for source in ports.progress(calculator.sources(request), "Reading"):
        try:
            with _timed(f"Reading {source.name}"):
                extracts.append(calculator.extract(source, request))
        except RefusedError as error:
            extracts += error.refusals
    with _timed("Assembling the cases"):
        assembled = gathered(calculator.assemble(request, extracts, ports))
    refused = [item for item in (*extracts, *assembled) if isinstance(item, Refusal)]
    cases = [item for item in assembled if not isinstance(item, Refusal)]
    del extracts  # the cases hold what is still needed of them
    with _timed("Computing"):
        runs = [calculate(calculator, case, choices) for case in ports.progress(cases, "Computing")]
    return Batch(calculator, runs, list(dict.fromkeys(refused)))


@contextmanager
def _timed(step: str) -> Iterator[None]:
    started = time.perf_counter()
    yield
    logging.getLogger(__name__).info("%s: %.2f s", step, time.perf_counter() - started)


def calculate(calculator: AnyCalculator, case: Any, choices: Choices = NO_CHOICES) -> Run[Any]:
    """One result, with its id and what each of its defaults is worth."""
    result = calculator.compute(case, choices)
    identity = fingerprint(calculator.name, calculator.version, case, choices)
    priced = sorted(_priced_defaults(calculator, case, choices, result), key=lambda d: d.worth.rank)
    stamped = replace(
        result,
        calculator=calculator.name,
        version=calculator.version,
        id=identity[:_ID_LENGTH],
        defaults=tuple(priced),
    )
    return Run(case, choices, stamped)


def _priced_defaults(
    calculator: AnyCalculator, case: Any, choices: Choices, result: Result
) -> Iterator[PricedDefault]:
    """By running the engine again with each of a default's alternatives."""
    figures = result.figures.values()
    assumed = {f.origin.default: f for f in figures if isinstance(f.origin, Assumed)}
    used = [default for default in calculator.defaults if default.name in assumed]
    if not used:
        return
    present = calculator.outcome(case, choices)
    for default in used:
        quantities = (Quantity(value, default.quantity.unit) for value in default.alternatives)
        what_ifs = (
            {**choices, default.name: Choice("Workings", "what if", quantity=q)} for q in quantities
        )
        worth = Worth.between(present, (calculator.outcome(case, what_if) for what_if in what_ifs))
        yield PricedDefault(default.name, default.label, str(assumed[default.name]), worth)
