"""One case for each period file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from workings.calculators.tonnage.assembly.notes import annotated, order_findings
from workings.calculators.tonnage.assembly.standing import Standing, facility_code, place
from workings.calculators.tonnage.engine.case import Case, Facility, Floor, Period
from workings.calculators.tonnage.engine.periods import Window, period_of
from workings.calculators.tonnage.engine.verdicts import PLACES
from workings.calculators.tonnage.inputs.floors import Counted
from workings.calculators.tonnage.inputs.period_file import PeriodFile
from workings.calculators.tonnage.inputs.register import Register
from workings.calculators.tonnage.readers.interface import Reader, SitePanel
from workings.calculators.tonnage.readers.orders import order_in
from workings.calculators.tonnage.request import BalanceRequest
from workings.core.figures import Figure, Read
from workings.core.findings import Finding, Instance
from workings.core.moments import DAY, moment_of
from workings.core.text import folded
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
    for file in files:
        code = register.code_of(file.station)
        unit = TONNE if file.unit in (TONNE, KILOGRAM) else TON
        standing = Standing.of(request, register, code, unit)
        own = [c for c in floors if folded(register.code_of(c.station)) in ("", folded(code))]
        previous = closings.get((folded(file.station), _window(file)[0]))
        yield _case(file, standing, own, previous, reader)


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
    terms = replace(terms, **{name: getattr(terms, name) or master.get(name) for name in _LIMITS})  # type: ignore[arg-type]
    used = {name: getattr(terms, name) for name in _LIMITS} | {
        "throughput": standing.throughput(window)
    }
    used |= {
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
    station_readings = tuple(reader.station_notes(file.notes, terms.facilities))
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
