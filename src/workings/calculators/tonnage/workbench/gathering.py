"""The inputs for closing a month, from the runs that are on the board for it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from workings.calculators.tonnage.assembly.standing import LIMITS
from workings.calculators.tonnage.engine.case import Case
from workings.calculators.tonnage.engine.verdicts import PLACES
from workings.calculators.tonnage.inputs.mapping import Layout, write_mapping
from workings.calculators.tonnage.workbench.forms import COUNTS, with_settings
from workings.core.exact import fixed
from workings.core.moments import DAY, day_of, time_of
from workings.core.results import Run
from workings.core.sources import Source
from workings.core.workbench import Options, Row

_FILES = ("sources", "inbound", "outbound", "destination")
_OF_ONE_UPLOAD = (*Layout.model_fields, "column", "status_code", "direction_code", "sheet")
_OF_ONE_STATION = ("unit", *LIMITS)
_FLOORS = ("floors", "opening", "closing")


def gathered(runs: Sequence[tuple[Run[Case], Options]]) -> Options:
    """Newest first. Files that were read apart are brought together under a mapping."""
    runs = [(run, options) for run, options in runs if not run.case.is_period_file]
    if not runs:
        return {}
    options = {name: value for _, its in reversed(runs) for name, value in its.items()}
    files = {
        name: list(dict.fromkeys(s for _, its in runs for s in its.get(name, ())))
        for name in _FILES
    }
    if any(its.get(name, []) != files[name] for _, its in runs for name in _FILES):
        options = {n: v for n, v in options.items() if n not in _OF_ONE_UPLOAD} | _mapped(
            runs, files
        )
    if any(
        its.get("opening") or its.get("closing") or its.get("floors") != options.get("floors")
        for _, its in runs
    ):
        counts = {
            (row["station"], row["date"]): row
            for run, _ in reversed(runs)
            for row in _counts(run.case)
        }
        options = {n: v for n, v in options.items() if n not in _FLOORS}
        options["floors"] = COUNTS.write(None, [counts[key] for key in sorted(counts)])
    if any(its.get(name) != options.get(name) for _, its in runs for name in _OF_ONE_STATION):
        options = {n: v for n, v in options.items() if n not in _OF_ONE_STATION}
        options["stations"] = with_settings(options.get("stations"), _typed_limits(runs))
    return {name: value for name, value in options.items() if value}


def _typed_limits(runs: Sequence[tuple[Run[Case], Options]]) -> dict[str, Row]:
    """By station: one station's must not be taken for another's."""
    return {
        run.case.terms.station: {name: str(its[name]) for name in _OF_ONE_STATION if name in its}
        for run, its in reversed(runs)
    }


def _mapped(
    runs: Sequence[tuple[Run[Case], Options]], files: dict[str, list[Source]]
) -> dict[str, Any]:
    """A mapping tells files apart by name, and two stations may both call theirs tickets.csv."""
    every = [source for sources in files.values() for source in sources]
    names = {
        s.digest: f"{s.digest[:6]} {s.name}"
        if sum(it.name == s.name for it in every) > 1
        else s.name
        for s in every
    }
    books = {
        (book.digest, book.sheet): book
        for run, _ in reversed(runs)
        for book in run.case.ledger.books
    }
    mapping = write_mapping(
        [replace(book, name=names[book.digest]) for book in books.values() if book.digest in names]
    )
    renamed = {
        field: [Source(names[s.digest], s.data) for s in sources]
        for field, sources in files.items()
    }
    return {**renamed, "mapping": Source("mapping.toml", mapping)}


def _counts(case: Case) -> Iterator[Row]:
    period, unit = case.period, case.terms.unit
    for moment, floor in ((period.start, period.opening), (period.end, period.closing)):
        if moment and floor:
            yield {
                "station": case.terms.station,
                "date": str(time_of(moment) if moment % DAY else day_of(moment - 1)),
                "floor_tons": f"{floor.tons.text} {unit}",
                "margin": f"{fixed(floor.margin, PLACES)} {unit}" if floor.margin else "",
            }
