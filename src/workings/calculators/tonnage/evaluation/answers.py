"""Has one reader answer each period, and keeps every answer so that a run can be resumed."""

import json
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from workings.calculators.tonnage.assembly.extraction import extract
from workings.calculators.tonnage.assembly.period_files import period_cases
from workings.calculators.tonnage.assembly.readers import identity_of, reader_for
from workings.calculators.tonnage.engine import VERSION
from workings.calculators.tonnage.engine.balance import balance
from workings.calculators.tonnage.evaluation import refusals
from workings.calculators.tonnage.evaluation.forbidden import forbidden_in
from workings.calculators.tonnage.inputs.period_file import PeriodFile
from workings.calculators.tonnage.inputs.register import Register
from workings.calculators.tonnage.readers.interface import Reader
from workings.calculators.tonnage.request import BalanceRequest
from workings.core.actions import Folder
from workings.core.choices import NO_CHOICES
from workings.core.ports import Ports, ignore
from workings.core.prompts import Cause
from workings.core.sources import Source

_FILE = "answers.jsonl"
_KEPT = ("accepted_movement_tons", "moisture_adjustment", "cites", "verdict", "possible_verdicts")
_NOT_ITS_DOING = (
    Cause.OFFLINE,
    Cause.STOPPED,
    Cause.UNREACHABLE,
    Cause.REJECTED,
    Cause.OUT_OF_CREDIT,
)


@dataclass(frozen=True)
class Answered:
    system: str  # the reader, its model and the engine
    digest: str  # of the period file
    answer: dict[str, Any]
    to_review: int
    forbidden: list[str]
    seconds: float
    dollars: float | None = None  # None where nothing could be charged


class NotMeasuredError(Exception):
    """A reader has no answers of its own to grade."""


def system_of(request: BalanceRequest, ports: Ports) -> str:
    return f"{identity_of(request, ports)}, engine {VERSION}"


def kept(folder: Folder, system: str) -> dict[str, Answered]:
    found = {}
    for line in (folder.read(_FILE) or b"").splitlines():
        with suppress(ValueError, TypeError):  # the last line of a run that was killed
            answered = Answered(**json.loads(line))
            if answered.system == system:
                found[answered.digest] = answered
    return found


def answer_all(
    sources: Sequence[Source], request: BalanceRequest, ports: Ports, folder: Folder
) -> dict[str, Answered]:
    """By the digest of each source. Raises NotMeasuredError if another reader had to stand in."""
    quiet = replace(ports, meter=ignore)
    reader, system, found = reader_for(request, quiet), system_of(request, ports), {}
    for source in ports.progress(sources, f"Reader {request.reader}"):
        before = ports.model and ports.model.usage
        answered = _answer(source, request, reader, system)
        if ports.model and before:
            spent = ports.model.usage.cost_usd - before.cost_usd
            answered = replace(answered, dollars=float(spent))
            if ports.model.planned:  # a dry run, whose answers are the next reader's
                continue
        if reader.name != request.reader or _was_cut_off(reader):
            raise NotMeasuredError(" ".join(finding.message for finding in reader.findings()))
        folder.append(_FILE, b"\n" + json.dumps(asdict(answered)).encode())
        found[source.digest] = answered
    if ports.model and ports.model.planned:
        raise NotMeasuredError("Nothing was sent.")
    return found


def _was_cut_off(reader: Reader) -> bool:
    """A bad reply counts against a model. A cap, or a server that is down, says nothing of it."""
    return any(
        f"({cause})" in finding.message for finding in reader.findings() for cause in _NOT_ITS_DOING
    )


def _answer(source: Source, request: BalanceRequest, reader: Reader, system: str) -> Answered:
    start = time.perf_counter()
    file = extract(source, request)
    if not isinstance(file, PeriodFile):
        raise refusals.BAD_KEY.error(
            source.name, fault="This is an export, and only period files are graded"
        )
    (case,) = period_cases(request, Register(), [file], [], reader)
    result = balance(case, NO_CHOICES)
    seconds = time.perf_counter() - start
    answer = {name: result.answer[name] for name in _KEPT}
    return Answered(
        system, source.digest, answer, len(result.answer["review"]), forbidden_in(result), seconds
    )
