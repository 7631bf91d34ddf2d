"""Holds each run against the last one that measured the same thing."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime

from workings.calculators.tonnage.evaluation import graders
from workings.calculators.tonnage.evaluation.scores import Score
from workings.core.actions import Folder

_FILE = "history.jsonl"
LATENCY, COST = "median seconds", "dollars"
_LEAST_DRIFT = 2.0  # the same work on a busy machine can take twice as long
_COST_BAND = 1.1


@dataclass(frozen=True)
class Record:
    """Every metric is better when lower. None is "not measured", and is never differenced."""

    when: str
    reader: str
    guard: str  # the corpus and the graders: if either differs, runs are not comparable
    system: str
    metrics: Mapping[str, float | None]


@dataclass(frozen=True)
class Alarm:
    reader: str
    metric: str
    was: float
    now: float
    band: str
    changed: str


def record_of(reader: str, corpus: str, score: Score) -> Record:
    misses = {f"wrong: {name}": c.of - c.found if c.of else None for name, c in score.right.items()}
    faults = {name: c.found if c.of else None for name, c in score.faults.items()}
    metrics = {**misses, **faults, LATENCY: score.median_seconds, COST: score.dollars}
    when = datetime.now(UTC).isoformat(timespec="seconds")
    return Record(when, reader, f"{corpus}, graders {graders.VERSION}", score.system, metrics)


def read_history(folder: Folder) -> list[Record]:
    records = []
    for line in (folder.read(_FILE) or b"").splitlines():
        with suppress(ValueError, TypeError):
            records.append(Record(**json.loads(line)))
    return records


def keep(folder: Folder, record: Record) -> None:
    folder.append(_FILE, b"\n" + json.dumps(asdict(record)).encode())


def comparable(record: Record, history: Sequence[Record]) -> list[Record]:
    return [old for old in history if (old.reader, old.guard) == (record.reader, record.guard)]


def alarms(record: Record, history: Sequence[Record]) -> Iterator[Alarm]:
    """A count is allowed only the spread that the same system has shown from run to run."""
    earlier = comparable(record, history)
    if not earlier:
        return
    last = earlier[-1]
    repeats = [old for old in earlier if old.system == last.system]
    changed = "nothing" if last.system == record.system else f"{last.system} became {record.system}"
    for metric, now in record.metrics.items():
        was = last.metrics.get(metric)
        if now is None or was is None:
            continue
        seen = [value for old in repeats if (value := old.metrics.get(metric)) is not None]
        if metric in (LATENCY, COST):
            drift = max(seen) / min(seen) if min(seen) else 1
            factor = max(drift, _LEAST_DRIFT if metric == LATENCY else _COST_BAND)
            limit, band = was * factor, f"{factor:.1f} times"
        else:
            spread = max(seen) - min(seen)
            limit, band = was + spread, f"{spread:g} more" if spread else "exact"
        if now > limit:
            yield Alarm(record.reader, metric, was, now, band, changed)
