"""One case for each period file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from workings.calculators.tonnage.assembly.notes import annotated, order_findings
from workings.calculators.tonnage.assembly.standing import Standing, facility_code, place
from workings.calculators.tonnage.engine.case import Case, Facility, Floor, Period
from workings.calculators.tonnage.engine.periods import Window, period_of
from workings.calculators.tonnage.engine.verdicts import PLACES
from workings.calculators.tonnage.inputs import refusals
from workings.calculators.tonnage.inputs.floors import Counted
from workings.calculators.tonnage.inputs.period_file import PeriodFile
from workings.calculators.tonnage.inputs.register import Register
from workings.calculators.tonnage.readers.interface import Reader, SitePanel
from workings.calculators.tonnage.readers.orders import order_in
from workings.calculators.tonnage.readers.reading import read_station_notes
from workings.calculators.tonnage.request import BalanceRequest
from workings.core.figures import Figure, Read
from workings.core.findings import Finding, Instance
from workings.core.moments import DAY, moment_of
from workings.core.text import folded, listed
from workings.core.units import KILOGRAM, PERCENT, TON, TONNE, Unit

_LIMITS = ("tolerance_pct", "threshold_tons", "threshold_pct")
_CUT_SHORT = Finding(
    "tonnage.file-ends-early", "Nothing follows the ledger. The file may have been cut short."
)


def period_cases(
    request: BalanceRequest,
    register: Register,
    files: Sequence[PeriodFile],
    floors: Sequence[Counted],
    reader: Reader,
) -> Iterator[Case]:
    closings = {(folded(f.station), _window(f)[1]): f.master.get("closing") for f in files}
    if len(files) > 1 and (request.opening or request.closing):
        raise refusals.WHICH_PERIOD.error("")
    seen: dict[str, list[PeriodFile]] = {}
    for file in files:
        code = register.code_of(file.station)
        earlier = seen.setdefault(folded(code), [])
        findings = (*_repeated(file, earlier), *_unused_options(request, register, file))
        earlier.append(file)
        unit = TONNE if file.unit in (TONNE, KILOGRAM) else TON
        standing = Standing.of(request, register, code, unit)
        own = [c for c in floors if folded(register.code_of(c.station)) in ("", folded(code))]
        previous = closings.get((folded(file.station), _window(file)[0]))
        case = _case(file, standing, own, previous, reader)
        yield replace(case, findings=(*case.findings, *findings))


def _repeated(file: PeriodFile, earlier: Sequence[PeriodFile]) -> Iterator[Finding]:
    for other in earlier:
        if other.first_day <= file.last_day and file.first_day <= other.last_day:
            message = (
                "Another file covers some of the same days, so a total of both counts them twice."
            )
            instance = Instance(
                str(other.ledger.books[0]), f"{other.first_day} to {other.last_day}"
            )
            yield Finding("tonnage.period-repeated", message, instances=(instance,))
            return


def _unused_options(
    request: BalanceRequest, register: Register, file: PeriodFile
) -> Iterator[Finding]:
    known = {*map(folded, file.ledger.cells), "material", "facility", "day"}
    unused = {
        "--from": request.from_ not in (None, file.first_day),
        "--to": request.to not in (None, file.last_day),
        "--every": request.every,
        "--station": request.station
        and folded(register.code_of(request.station))
        not in map(folded, (register.code_of(file.station), file.name)),
        "--by": not known.issuperset(map(folded, request.by)),
    }
    if flags := listed(flag for flag, is_unused in unused.items() if is_unused):
        message = f"A period file has its own station, dates and columns, so {flags} did nothing."
        yield Finding("tonnage.option-unused", message)


def _window(file: PeriodFile) -> Window:
    return moment_of(file.first_day), moment_of(file.last_day) + DAY


def _in(figure: Figure, unit: Unit) -> Figure:
    return figure if figure.unit == PERCENT else figure.in_(unit)


def _case(
    file: PeriodFile,
    standing: Standing,
    floors: Sequence[Counted],
    previous: Figure | None,
    reader: Reader,
) -> Case:
    unit, window = standing.unit, _window(file)
    master = {name: _in(figure, unit) for name, figure in file.master.items()}
    master |= {name: master[name].rounded(PLACES) for name in master if name not in _LIMITS}
    terms = standing.terms(file.facilities, file.name)
    period = _period(file, standing, floors, master)
    if previous and not period.previous_closing:
        closed = replace(previous.in_(unit).rounded(PLACES), name="previous_closing")
        period = replace(period, previous_closing=Floor(closed))
    limits: dict[str, Any] = {name: getattr(terms, name) or master.get(name) for name in _LIMITS}
    terms = replace(terms, **limits)
    used: dict[str, Any] = limits | {
        "throughput": standing.throughput(window),
        "opening": period.opening and period.opening.tons,
        "closing": period.closing and period.closing.tons,
    }

    facility = file.ledger.facility.map(lambda name: facility_code(name, terms.facilities))
    ledger = replace(file.ledger, facility=facility, material=file.ledger.material.spelt_alike())
    read = annotated(ledger, standing.request, reader)
    orders = [
        *read.ordered(np.arange(len(ledger))),
        *((n, what) for n in file.notes if (what := order_in(n.text))),
    ]
    panel = file.panel and replace(
        file.panel, figures={n: _site(f, unit) for n, f in file.panel.figures.items()}
    )
    station_readings = tuple(read_station_notes(file.notes, terms, reader))
    return Case(
        terms=terms,
        period=period,
        ledger=read.ledger,
        reader=reader.name,
        readings=read.readings,
        claims=read.claims,
        station_readings=station_readings,
        is_period_file=True,
        panel=panel,
        repeats_panel=reader.name == SitePanel.name,
        totals_by=tuple(h for h in ledger.cells if folded(h) in map(folded, standing.request.by)),
        verbatim=file.verbatim,
        findings=(
            *_outranked(file, master, used, terms.facilities),
            *order_findings(orders),
            *[_CUT_SHORT] * file.ends_early,
        ),
    )


def _site(figure: Figure, unit: Unit) -> Figure:
    return figure if figure.unit == PERCENT else figure.in_(unit).rounded(PLACES)


def _period(
    file: PeriodFile, standing: Standing, floors: Sequence[Counted], master: Mapping[str, Figure]
) -> Period:
    window = _window(file)
    counts = standing.counts(floors)
    place(counts, window[0], opens=standing.typed_floor("opening"))
    place(counts, window[1], closes=standing.typed_floor("closing"))
    period = period_of(window, counts)
    opening, closing = (
        Floor(master[name]) if name in master else None for name in ("opening", "closing")
    )
    return replace(
        period,
        id=file.id,
        opening=period.opening or opening,
        closing=period.closing or closing,
        throughput=standing.throughput(window) or master.get("throughput"),
    )


def _outranked(
    file: PeriodFile,
    master: Mapping[str, Figure],
    used: Mapping[str, Figure | None],
    facilities: Mapping[str, Facility],
) -> Iterator[Finding]:
    """Where the register, a floors file or a flag gives another figure than the file's own."""
    instances = [
        Instance(str(own.origin.span), f"{name.replace('_', ' ')} is {own} here; {other} is used")
        for name, own in master.items()
        if (other := used.get(name))
        and _in(other, own.unit).value != own.value
        and isinstance(own.origin, Read)
    ]
    instances += [
        Instance(
            str(file.ledger.books[0]),
            f"{code} is {own.disposition} here; {facilities[code].disposition} is used",
        )
        for code, own in file.facilities.items()
        if own.disposition and own.disposition != facilities[code].disposition
    ]
    if instances:
        message = (
            "The period file differs from the register or from what was given, which outranks it."
        )
        yield Finding(
            "tonnage.register-differs", message, count=len(instances), instances=tuple(instances)
        )
