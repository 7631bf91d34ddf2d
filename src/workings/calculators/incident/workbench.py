"""The form by which a manager, on a phone, says what has happened at a saved site."""

from collections.abc import Mapping, Sequence

from pydantic import ValidationError

from workings.calculators.incident import assembly, report
from workings.calculators.incident.engine.site import Site
from workings.calculators.incident.request import CompareRequest
from workings.core.refusals import RefusedError
from workings.core.sources import Source
from workings.core.text import folded
from workings.core.workbench import Entry, Form, Offers, Options, Workbench
from workings.intake.typed import TypedTable

_BY_NAME = {
    "levels": ("level", "soc"),
    "tariff": ("tariff", "price"),
    "resources": ("resource", "charger", "post", "node"),
}
_OF_THE_SITE = ("sources", "units", "resources", "tariff", "column")
_LEVELS = (Entry("id", "Unit"), Entry("level", "Level now, %", is_number=True))


def field_for(source: Source) -> str:
    words = folded(source.name).split()
    if words[-1:] in (["toml"], ["json"]):
        return "sources"
    stems = {word.removesuffix("s") for word in words}
    return next((field for field, its in _BY_NAME.items() if stems.intersection(its)), "units")


def _saved(options: Options) -> Site | None:
    given = {it: options[it] for it in (*_OF_THE_SITE, "day", "date_order") if options.get(it)}
    try:
        request = CompareRequest.model_validate(given | {"now": "00:00", "trials": 1})
        return assembly.extract(request.sources[0], request).case.saved
    except (RefusedError, ValidationError):
        return None  # the page says why


def _offers(options: Options) -> Offers:
    site = _saved(options)
    if site is None:
        return Offers()
    working = [it.id for it in site.resources if it.is_working]
    ticks: Mapping[str, Sequence[str]] = {"failed": working, "working": site.failed}
    return Offers(
        ticks, {"levels": [{"id": it.id, "level": f"{it.start_pct:g}"} for it in site.units]}
    )


def workbench() -> Workbench:
    table = TypedTable("levels.csv", _LEVELS, ("id", "level"))
    help = "One that is left empty keeps its saved level, shown in grey."
    return Workbench(
        title="Response plans",
        source="Site",
        takes="A site file, with any tables of units, resources and prices.",
        first=("now", "failed", "working", "describe", "search"),
        forms=[Form("levels", "Present levels", help, "levels", _LEVELS, table.read, table.write)],
        offers=_offers,
        again="Plan from the saved site",
        field_for=field_for,
        of_a_project=_OF_THE_SITE,
        rows="Order of work",
        our_columns=("On",),
        tones=report.TONES,
    )
